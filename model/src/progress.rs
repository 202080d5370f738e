//! A player's profile, ratings and results, and what the front page shows them.

use engine::Color;
use engine::search::Level;
use serde::{Deserialize, Serialize};

use crate::{Aid, GameId, Motif, Odds, Player, Sides, Snapshot, Summary, TimeControl, Variant};

/// The names by which a player is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Option<String>,
    /// The other names that the player has in imported games.
    pub aliases: Vec<String>,
}

/// The form of a name in which it is compared, so that `Émile` is `émile`.
pub fn name_key(name: &str) -> String {
    name.to_lowercase()
}

impl Profile {
    /// The start of a guest's private link. A slash and the guest's secret follow it.
    pub const LINK_PATH: &str = "/guest";
    /// The start of the owner's link, which is followed likewise by the owner's secret.
    pub const OWNER_LINK_PATH: &str = "/owner";
    /// A guest posts here to revoke their private link.
    pub const REVOKE_PATH: &str = "/revoke-link";
    pub const MAX_ALIASES: usize = 20;
    pub const MAX_ALIAS_LETTERS: usize = 200;

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.aliases)
    }

    /// Returns this player's side in an imported game, if exactly one side has one of their names.
    pub fn side_in(&self, players: &Sides<Option<String>>) -> Option<Color> {
        let is_theirs = |player: &Option<String>| {
            player.as_ref().is_some_and(|player| self.names().any(|name| name_key(name) == name_key(player)))
        };
        players.find(is_theirs).filter(|&side| !is_theirs(&players[!side]))
    }
}

/// The settings of a new game, apart from a FEN to start from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub variant: Variant,
    pub players: Sides<Player>,
    pub clock: Option<TimeControl>,
    pub is_coached: bool,
    pub odds: Option<Odds>,
}

impl Choices {
    /// Returns the choices for an untimed game against a level, in which the person moves first.
    pub fn against(level: Level, variant: Variant) -> Choices {
        let first = variant.style().first_mover;
        let players =
            Sides::from_fn(|color| if color == first { Player::Human } else { Player::Level(level) });
        Choices { variant, players, clock: None, is_coached: false, odds: None }
    }

    /// Returns the choices for another game like this one. A spectator gets the default players.
    pub fn of(game: &Snapshot) -> Choices {
        let usual = Choices::against(Level::MIDDLE, game.variant).players;
        let own = game.own_side().unwrap_or(game.variant.style().first_mover);
        let players = Sides::from_fn(|color| match game.friends {
            _ if game.seats.is_empty() && !game.is_host => usual[color],
            Some(_) if color == own => Player::Human,
            Some(_) => Player::Open,
            None => game.player(color),
        });
        let is_coached = game.is_host && game.aid == Some(Aid::Coach);
        let clock = game.clock.map(|clock| clock.control);
        Choices {
            variant: game.variant,
            players,
            clock,
            is_coached,
            odds: game.odds.filter(|_| game.is_host),
        }
    }
}

/// What the front page shows the caller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Home {
    /// Whether the server has stored anything for the caller.
    pub is_returning: bool,
    pub name: Option<String>,
    /// The caller's rating in the requested variant, once they have a rated game in it.
    pub rating: Option<i32>,
    /// The rating nearest to the caller's that the engine can play at.
    pub matched_rating: i32,
    /// The level that is suggested as the next opponent.
    pub next_level: Level,
    /// The level that the caller last played in the requested variant.
    pub last_level: Option<Level>,
    /// The settings of the caller's last game.
    pub last_choices: Option<Choices>,
    /// The caller's latest few unfinished games.
    pub ongoing: Vec<Summary>,
    /// The number of the caller's unfinished games.
    pub ongoing_total: usize,
    pub last_finished: Option<Summary>,
    /// Whether the caller has done today's puzzle.
    pub is_daily_done: bool,
    /// The number of the caller's mistakes that are due for practice.
    pub mistakes_due: usize,
    /// The caller's repertoires that have moves due for practice.
    pub repertoires_due: Vec<crate::StudySummary>,
    /// The ids of the lessons that the caller has finished.
    pub finished_lessons: Vec<String>,
}

/// One player's results in one variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub variant: Variant,
    pub profile: Profile,
    pub is_guest: bool,
    pub rating: i32,
    /// Whether the rating rests on too few games, or too old ones, to mean much.
    pub is_provisional: bool,
    /// The rating's changes in the latest rated games, the earliest first.
    pub history: Vec<RatingChange>,
    /// Every level, the weakest first.
    pub opponents: Vec<Opponent>,
    /// The level that is suggested as the next opponent.
    pub next_level: Level,
    /// The player's accuracy in the latest reviewed games, the earliest first.
    pub accuracies: Vec<f64>,
    /// The player's mistakes and blunders in the latest reviewed games, counted by motif, the commonest
    /// first.
    pub mistakes: Vec<(Motif, usize)>,
    /// The openings that the player has had more than once with the same side, the best score first.
    pub openings: Vec<OpeningRecord>,
}

/// What one game did to a player's rating.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingChange {
    /// The game's id, or `None` once the game has been deleted.
    pub game: Option<GameId>,
    /// The game's date, as PGN writes it.
    pub date: String,
    pub before: i32,
    pub after: i32,
}

/// A level, and a player's results against it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opponent {
    pub level: Level,
    /// The level's rating.
    pub rating: i32,
    /// The player's results in rated games against the level.
    pub tally: Tally,
}

/// A player's results with one side of one opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningRecord {
    pub name: String,
    pub side: Color,
    pub tally: Tally,
}

/// A player's numbers of wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

impl Tally {
    /// Adds a game in which the player had the side `own`.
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

    /// Returns the player's share of the points, from 0 to 1. A draw is half a point.
    pub fn score(self) -> f64 {
        (self.won as f64 + self.drawn as f64 / 2.0) / self.games().max(1) as f64
    }
}
