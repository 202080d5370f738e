//! What the server remembers of a player: who they are, how they are doing, and what awaits them.

use engine::Color;
use engine::search::Level;
use serde::{Deserialize, Serialize};

use crate::{GameId, Motif, Player, Sides, Snapshot, Summary, TimeControl, Variant};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Option<String>,
    /// Their other names in imported games.
    pub aliases: Vec<String>,
}

impl Profile {
    /// A guest's private link is this, a slash and their secret.
    pub const LINK_PATH: &str = "/guest";
    pub const MAX_ALIASES: usize = 20;
    pub const MAX_ALIAS_LETTERS: usize = 200;

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.aliases)
    }

    /// Their side in an imported game, if exactly one player has a name of theirs.
    pub fn side_in(&self, players: &Sides<Option<String>>) -> Option<Color> {
        let is_theirs = |player: &Option<String>| {
            player.as_ref().is_some_and(|player| self.names().any(|name| name.eq_ignore_ascii_case(player)))
        };
        players.find(is_theirs).filter(|&side| !is_theirs(&players[!side]))
    }
}

/// Help that makes a game unrated.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Aid {
    Undo,
    Hint,
    /// The bar, or the analysis board.
    Evaluation,
}

/// What a game was set up with, apart from its position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub variant: Variant,
    pub players: Sides<Player>,
    pub clock: Option<TimeControl>,
}

impl Choices {
    /// With the first move, and no clock.
    pub fn against(level: Level, variant: Variant) -> Choices {
        let first = variant.style().first_mover;
        let players =
            Sides::from_fn(|color| if color == first { Player::Human } else { Player::Level(level) });
        Choices { variant, players, clock: None }
    }

    /// For another game like this one. A spectator gets the usual ones.
    pub fn of(game: &Snapshot) -> Choices {
        let usual = Choices::against(Level::MIDDLE, game.variant).players;
        let own = game.own_side().unwrap_or(game.variant.style().first_mover);
        let players = Sides::from_fn(|color| match game.friends {
            _ if game.seats.is_empty() && !game.is_host => usual[color],
            Some(_) if color == own => Player::Human,
            Some(_) => Player::Open,
            None => game.player(color),
        });
        Choices { variant: game.variant, players, clock: game.clock.map(|clock| clock.control) }
    }
}

/// What the front page offers someone who has been here before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub is_returning: bool,
    pub name: Option<String>,
    /// In the variant that was asked for, once there is a rated game.
    pub rating: Option<i32>,
    pub next_level: Level,
    /// The last that they played in that variant.
    pub last_level: Option<Level>,
    pub last_choices: Option<Choices>,
    /// The latest few, and how many there are.
    pub ongoing: Vec<Summary>,
    pub ongoing_total: usize,
    pub last_finished: Option<Summary>,
    pub is_daily_done: bool,
    pub mistakes_due: usize,
    pub finished_lessons: Vec<String>,
}

/// One player's results in one variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub variant: Variant,
    pub profile: Profile,
    pub is_guest: bool,
    pub rating: i32,
    /// Whether there are too few games for it to mean much.
    pub is_provisional: bool,
    /// The latest rated games, the earliest first.
    pub history: Vec<RatingChange>,
    /// Every level, the weakest first.
    pub opponents: Vec<Opponent>,
    pub next_level: Level,
    /// In the latest reviewed games, the earliest first.
    pub accuracies: Vec<f64>,
    /// The mistakes and blunders in those games, the commonest first.
    pub mistakes: Vec<(Motif, usize)>,
    /// Those that the player has had more than once with one side, the best first.
    pub openings: Vec<OpeningRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingChange {
    /// `None` once the game has been deleted.
    pub game: Option<GameId>,
    /// As PGN writes it.
    pub date: String,
    pub before: i32,
    pub after: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opponent {
    pub level: Level,
    pub rating: i32,
    /// The player's, in rated games.
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningRecord {
    pub name: String,
    pub side: Color,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Tally {
    pub fn count(&mut self, own: Color, winner: Option<Color>) {
        match winner {
            Some(winner) if winner == own => self.won += 1,
            Some(_) => self.lost += 1,
            None => self.drawn += 1,
        }
    }

    pub fn games(self) -> usize {
        self.won + self.drawn + self.lost
    }

    /// From 0 to 1.
    pub fn score(self) -> f64 {
        (self.won as f64 + self.drawn as f64 / 2.0) / self.games().max(1) as f64
    }
}
