//! Tournaments, as the pages and scripts see them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use engine::Color;
use engine::search::Level;
use serde::{Deserialize, Serialize};

use crate::{GameId, Placement, Sides, Terms, Variant};

/// How a tournament's players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// Players meet others on the same score, for a fixed number of rounds.
    Swiss,
    /// Everyone meets everyone once.
    RoundRobin,
}

impl System {
    pub fn title(self) -> &'static str {
        match self {
            System::Swiss => "Swiss",
            System::RoundRobin => "Round robin",
        }
    }
}

/// What the organiser chose when they made a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSettings {
    pub terms: Terms,
    pub system: System,
    /// The number of rounds in a Swiss. A round robin ignores it.
    pub rounds: u32,
    /// The seconds from a round's last result to the next round, or `None` if the organiser starts each round.
    pub pause: Option<u32>,
    /// The seconds that each side has for its first move, before it forfeits.
    pub first_move: u32,
    /// The level that plays whenever the number of players is odd.
    pub filler: Option<Level>,
    /// Whether the games are played on real boards, so that none is opened here.
    pub over_the_board: bool,
}

impl TournamentSettings {
    pub const ROUNDS: RangeInclusive<u32> = 1..=20;
    pub const PAUSES: RangeInclusive<u32> = 0..=3_600;
    pub const FIRST_MOVES: RangeInclusive<u32> = 1..=3_600;
    pub const USUAL_FIRST_MOVE: u32 = 120;
}

/// A tournament as one caller sees it. No two of its players have the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub id: String,
    pub name: String,
    pub settings: TournamentSettings,
    /// The players, the best first.
    pub standings: Vec<Entry>,
    /// The rounds that have been paired, each with its top board first.
    pub rounds: Vec<Vec<Pairing>>,
    /// The moves of each round's ballot, with their numbers. The list is empty if games begin at the usual start.
    pub starts: Vec<String>,
    /// The pieces after the latest ballot, which players on real boards have to set up.
    pub start_pieces: Vec<Placement>,
    /// The number of rounds in all. In a round robin, it changes with the players.
    pub total_rounds: usize,
    pub is_over: bool,
    /// Whether the last round has begun, so that no other will be paired.
    pub is_in_last_round: bool,
    /// Whether people may still join, sit out and withdraw. A round robin adds rounds for a latecomer.
    pub takes_entries: bool,
    /// Whether the caller may start rounds and enter results.
    pub is_organiser: bool,
    /// The caller's name, if they have joined.
    pub my_name: Option<String>,
    /// The caller's game, while it is being played.
    pub my_game: Option<GameId>,
    /// The time until the next round starts by itself, in whole seconds.
    pub next_round_in: Option<u32>,
    /// Why the next round did not start by itself.
    pub problem: Option<String>,
}

impl Tournament {
    pub const MAX_PLAYERS: usize = 128;
    pub const MAX_NAME_LETTERS: usize = 60;

    pub fn path(id: &str) -> String {
        format!("/tournament/{id}")
    }

    /// Whether the caller is one of a pairing's players.
    pub fn is_mine(&self, pairing: &Pairing) -> bool {
        self.my_name
            .as_ref()
            .is_some_and(|name| *name == pairing.white || Some(name) == pairing.black.as_ref())
    }

    /// Whether every game of the current round has a result.
    pub fn is_between_rounds(&self) -> bool {
        self.rounds
            .last()
            .into_iter()
            .flatten()
            .all(|pairing| pairing.black.is_none() || pairing.result.is_some())
    }

    /// A row for each entry of the standings, with a cell for each round. A cell has the opponent's row, the
    /// player's colour and the player's result: `3w1` is a win with White against the third player.
    pub fn crosstable(&self) -> Vec<Vec<String>> {
        let rows: HashMap<&str, usize> =
            self.standings.iter().map(|entry| entry.name.as_str()).zip(0..).collect();
        let mut table = vec![vec![String::new(); self.rounds.len()]; self.standings.len()];
        for (round, pairings) in self.rounds.iter().enumerate() {
            for pairing in pairings {
                let Some(&white) = rows.get(pairing.white.as_str()) else { continue };
                let Some(&black) = pairing.black.as_deref().and_then(|name| rows.get(name)) else {
                    table[white][round] = "bye".into();
                    continue;
                };
                let sign = |color| pairing.result.map_or("", |result| result.sign(color));
                table[white][round] = format!("{}w{}", black + 1, sign(Color::White));
                table[black][round] = format!("{}b{}", white + 1, sign(Color::Black));
            }
        }
        table
    }
}

/// One player's line in the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Players who are level on points and on every tie-break share a rank. The engine only fills a seat, and has none.
    pub rank: Option<usize>,
    pub name: String,
    pub points: f64,
    /// The sum of the opponents' points.
    pub buchholz: f64,
    /// The points of the opponents that the player has beaten, and half of those of the ones they drew with.
    pub sonneborn_berger: f64,
    pub wins: usize,
    pub attendance: Attendance,
    pub is_engine: bool,
}

/// Whether a player is paired in the next round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attendance {
    Playing,
    /// The player misses one round, and then plays again.
    SittingOut,
    Withdrawn,
}

/// Two players who meet in a round, or one who has a bye.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub white: String,
    /// `None` for a bye.
    pub black: Option<String>,
    /// The players' points before the round, by which they were paired.
    pub points: Sides<f64>,
    /// `None` for a bye, for a game on a real board, and once the game has been deleted.
    pub game: Option<GameId>,
    pub result: Option<GameResult>,
}

/// The result of a pairing.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum GameResult {
    WhiteWon,
    Drawn,
    BlackWon,
    /// Black did not turn up, so White has the point without playing.
    BlackForfeited,
    WhiteForfeited,
    BothForfeited,
}

impl GameResult {
    /// The result of a game that was played.
    pub fn of(winner: Option<Color>) -> GameResult {
        match winner {
            Some(Color::White) => GameResult::WhiteWon,
            Some(Color::Black) => GameResult::BlackWon,
            None => GameResult::Drawn,
        }
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            GameResult::WhiteWon | GameResult::BlackForfeited => Some(Color::White),
            GameResult::BlackWon | GameResult::WhiteForfeited => Some(Color::Black),
            GameResult::Drawn | GameResult::BothForfeited => None,
        }
    }

    pub fn was_played(self) -> bool {
        matches!(self, GameResult::WhiteWon | GameResult::Drawn | GameResult::BlackWon)
    }

    /// A side's score in half points, which are whole numbers.
    pub fn half_points(self, side: Color) -> u32 {
        if self == GameResult::Drawn { 1 } else { 2 * u32::from(self.winner() == Some(side)) }
    }

    /// A side's result as a crosstable writes it. A forfeit is `+` or `-`.
    pub fn sign(self, side: Color) -> &'static str {
        match (self.was_played(), self.half_points(side)) {
            (true, 0) => "0",
            (true, 1) => "½",
            (true, _) => "1",
            (false, 0) => "-",
            (false, _) => "+",
        }
    }

    /// Both sides' results, such as `1–0`, with the side that moves first in front.
    pub fn score(self, variant: Variant) -> String {
        variant.sides().map(|side| self.sign(side)).join(if self.was_played() { "–" } else { "/" })
    }
}

/// A tournament in the club's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSummary {
    pub id: String,
    pub name: String,
    pub settings: TournamentSettings,
    pub players: usize,
    /// The number of rounds that have been paired.
    pub round: usize,
    pub is_over: bool,
    pub has_joined: bool,
}

/// Writes points as a chess player does: `2½`, `½` or `3`.
pub fn points_text(points: f64) -> String {
    let quarters = (4.0 * points) as u32;
    let fraction = ["", "¼", "½", "¾"][quarters as usize % 4];
    if (1..4).contains(&quarters) { fraction.into() } else { format!("{}{fraction}", quarters / 4) }
}
