//! What the analysis board opens and saves.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{GameId, Item, Move, Start, Variant};

/// A game or a position, with its variations and comments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnnotatedGame {
    /// The stored game that the annotated game was opened from, if any.
    pub source: Option<Source>,
    pub variant: Variant,
    pub start: Start,
    /// The PGN tags, each as a name and a value.
    pub tags: Vec<(String, String)>,
    /// The result as PGN writes it, such as `1-0`.
    pub result: String,
    pub items: Vec<Item<Move>>,
    /// What the user should know about how a pasted text was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

impl AnnotatedGame {
    /// The name of the annotated game's download.
    pub fn file_name(&self) -> String {
        let tag = |name: &str| self.tags.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str());
        let stem = file_stem(self.variant.sides().map(|side| tag(side.title())), tag("Event"), tag("Date"));
        format!("{stem}.{}", self.variant.style().format.to_ascii_lowercase())
    }
}

/// The stored game behind an annotated game, and what the caller may do with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub id: GameId,
    pub revision: u64,
    /// Whether `save_study` may replace the game.
    pub is_writable: bool,
    /// Whether the game was saved from the analysis board.
    pub is_analysis: bool,
    /// The id of the study that has the analysis as a chapter. Drafts from before there were studies lack it.
    #[serde(default)]
    pub study: Option<String>,
    pub can_review: bool,
    pub is_reviewed: bool,
    /// The revision of the caller's notes, which is 0 until they are first saved. It is `None` unless the
    /// game was played here and the caller may keep notes on it.
    pub notes_revision: Option<u64>,
    /// The caller's side, if they played exactly one.
    pub side: Option<Color>,
}

/// A [`AnnotatedGame`] as the browser sends it to the server, with its moves as codes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameText {
    pub variant: Variant,
    pub fen: Option<String>,
    #[serde(default)]
    pub tags: Vec<(String, String)>,
    pub result: Option<String>,
    pub items: Vec<Item<String>>,
}

/// What is going on in a position, and the engine's static evaluation of it, which looks at no moves. Scores are
/// in centipawns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// A sentence for each side that can win something at once.
    pub threats: Vec<String>,
    /// What each side does in the engine's best line, the side to move first.
    pub plans: Vec<String>,
    pub terms: Vec<Term>,
    /// The hand-written evaluation, for White. It differs from the sum of the terms in endings that are hard
    /// or easy to win.
    pub total: i32,
    /// The network's score for White, which is the score that the search uses.
    pub network: i32,
    /// Whether the network judges this position. In endings that it has never seen, `network` holds the
    /// hand-written score.
    pub uses_network: bool,
}

/// One term of the hand-written evaluation, with each side's score for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    /// What the term measures, in plain words.
    pub meaning: String,
    /// How the sides differ, where that can be counted on the board.
    pub detail: Option<String>,
    pub white: i32,
    pub black: i32,
}

/// Names a game's file, without the extension: after its players, or else its event, and then its date. The
/// player who moves first is given first.
pub fn file_stem(players: [Option<&str>; 2], event: Option<&str>, date: Option<&str>) -> String {
    const MAX_LETTERS: usize = 24;
    let plain = |text: Option<&str>| {
        let words = text?.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let plain = String::from_iter(Vec::from_iter(words).join("-").chars().take(MAX_LETTERS));
        Some(plain.trim_end_matches('-').to_owned()).filter(|plain| !plain.is_empty())
    };
    let title = match players.map(plain) {
        [Some(first), Some(second)] => Some(format!("{first}-vs-{second}")),
        [first, second] => plain(event).or(first).or(second),
    };
    let title = title.unwrap_or_else(|| "hoplite-game".into());
    plain(date).map_or(title.clone(), |date| format!("{title}-{date}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_for_its_game_and_its_name_holds_no_punctuation() {
        let stem = file_stem([Some("Réti, R."), Some("../\"x\"\r\n")], Some("Vienna"), Some("1910.??.??"));
        assert_eq!(stem, "Réti-R-vs-x-1910");
        assert_eq!(file_stem([Some("?"), None], Some("My lines"), Some("????.??.??")), "My-lines");
        assert_eq!(file_stem([None, None], None, None), "hoplite-game");
    }
}
