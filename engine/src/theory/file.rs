//! The format of a theory file. Each line describes one position: its FEN without the move counters, a tab,
//! and then its moves, best first. The moves look like this:
//!
//! ```text
//! g2h2r:60 ~e2e4:-120 f2f3:#-9 *:-150
//! ```
//!
//! Each word is a move's code and its score for the side that plays it. A score is in centipawns, or in moves
//! to mate after `#`. `~` marks a natural move, which a newcomer might try. `*` stands for all the moves that
//! are not listed, and its score is the best that any of them got.

use std::collections::HashMap;

use super::judged_move::JudgedMove;
use crate::score::Score;

const NATURAL: &str = "~";
const MATE: &str = "#";
const OTHER_MOVES: &str = "*";

/// A theory file, indexed by position. A line is parsed only when its position is looked up.
pub struct TheoryFile<'a>(HashMap<&'a str, &'a str>);

/// What the theory says of one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry<M> {
    /// The judged moves, best first.
    pub moves: Vec<JudgedMove<M>>,
    /// The best score among the moves that are not listed, or `None` if every move is listed.
    pub other_moves: Option<Score>,
}

impl<'a> TheoryFile<'a> {
    /// Indexes the lines of a file.
    pub fn new(text: &'a str) -> TheoryFile<'a> {
        TheoryFile(text.lines().filter_map(|line| line.split_once('\t')).collect())
    }

    /// Parses a position's entry. The entry is empty if the position is not in the file.
    ///
    /// # Errors
    /// Returns the first word of the position's line that is not a legal move with a score.
    pub fn entry<M>(&self, fen: &str, read_move: impl Fn(&str) -> Option<M>) -> Result<Entry<M>, &'a str> {
        let mut entry = Entry { moves: Vec::new(), other_moves: None };
        for word in self.0.get(&*without_counters(fen)).unwrap_or(&"").split_whitespace() {
            let (code, score) = word.split_once(':').ok_or(word)?;
            let score = match score.strip_prefix(MATE) {
                Some(moves) => moves.parse().map(Score::Mate),
                None => score.parse().map(Score::Centipawns),
            };
            let score = score.map_err(|_| word)?;
            if code == OTHER_MOVES {
                entry.other_moves = Some(score);
            } else {
                let mv = read_move(code.trim_start_matches(NATURAL)).ok_or(word)?;
                entry.moves.push(JudgedMove { mv, score, is_natural: code.starts_with(NATURAL) });
            }
        }
        Ok(entry)
    }
}

#[cfg(feature = "tuning")]
impl<M: std::fmt::Display> Entry<M> {
    /// Adds a move at the end.
    pub fn push(&mut self, mv: M, score: Score, is_natural: bool) {
        self.moves.push(JudgedMove { mv, score, is_natural });
    }

    /// Formats this entry as a line of the file.
    pub fn line(&self, fen: &str) -> String {
        let word = |code: String, score: Score| match score {
            Score::Centipawns(centipawns) => format!("{code}:{centipawns}"),
            Score::Mate(moves) => format!("{code}:{MATE}{moves}"),
        };
        let moves = self.moves.iter().map(|judged| {
            word(format!("{}{}", if judged.is_natural { NATURAL } else { "" }, judged.mv), judged.score)
        });
        let words: Vec<String> =
            moves.chain(self.other_moves.map(|score| word(OTHER_MOVES.into(), score))).collect();
        format!("{}\t{}\n", without_counters(fen), words.join(" "))
    }
}

/// A FEN without its move counters.
pub fn without_counters(fen: &str) -> String {
    fen.split(' ').take(4).collect::<Vec<_>>().join(" ")
}
