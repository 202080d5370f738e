//! The five kinds of stored game, each with the facts that only it has.

use std::sync::Arc;

use model::{Aid, GameKind, Player, Sides};

use super::clock::Clock;
use super::friend_game::FriendGame;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The engine plays one side or both.
    Engine(EngineGame),
    /// Two people play at one board.
    Board { clock: Option<Clock> },
    /// Two people play from different browsers.
    Friend(FriendGame),
    /// The game came from a file. `import` is the id of that import, if the import was recorded.
    Imported { transcript: Transcript, import: Option<String> },
    /// The game was saved from the analysis board.
    Analysis(Transcript),
}

#[derive(Clone, Debug, PartialEq)]
pub struct EngineGame {
    pub players: Sides<Player>,
    pub clock: Option<Clock>,
    /// Whether a game between two engines is on hold.
    pub paused: bool,
    /// The first help that the person took, in a game that would otherwise be rated.
    pub aid: Option<Aid>,
}

/// A game that exists as PGN text. It has no seats, and cannot be continued.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub pgn: Arc<str>,
    pub event: Option<String>,
    /// The opening's code and name, as the text's tags give them.
    pub opening: String,
    /// The plies of the main line up to its last null move. The record's `game` begins after those.
    pub earlier_plies: usize,
}

impl Kind {
    /// The kind's name in the API and in the store.
    pub fn name(&self) -> GameKind {
        match self {
            Kind::Engine(_) => GameKind::Engine,
            Kind::Board { .. } => GameKind::Board,
            Kind::Friend(_) => GameKind::Friend,
            Kind::Imported { .. } => GameKind::Imported,
            Kind::Analysis(_) => GameKind::Analysis,
        }
    }

    /// Who sits on each side. A transcript has no players.
    pub fn players(&self) -> Option<Sides<Player>> {
        match self {
            Kind::Engine(game) => Some(game.players),
            Kind::Board { .. } => Some(Sides::from_fn(|_| Player::Human)),
            Kind::Friend(game) => Some(game.players()),
            Kind::Imported { .. } | Kind::Analysis(_) => None,
        }
    }

    pub fn clock(&self) -> Option<&Clock> {
        match self {
            Kind::Engine(EngineGame { clock, .. })
            | Kind::Board { clock }
            | Kind::Friend(FriendGame { clock, .. }) => clock.as_ref(),
            Kind::Imported { .. } | Kind::Analysis(_) => None,
        }
    }

    pub fn clock_mut(&mut self) -> Option<&mut Clock> {
        match self {
            Kind::Engine(EngineGame { clock, .. })
            | Kind::Board { clock }
            | Kind::Friend(FriendGame { clock, .. }) => clock.as_mut(),
            Kind::Imported { .. } | Kind::Analysis(_) => None,
        }
    }
}
