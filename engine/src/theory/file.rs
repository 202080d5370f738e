//! The theory's file. It has a line for each position: the FEN without its counters, a tab, and the
//! moves, best first.
//!
//! ```text
//! g2h2r:60 ~e2e4:-120 f2f3:#-9 *:-150
//! ```
//!
//! A score is the mover's, in centipawns, or after `#` in moves to mate. `~` marks a move that a
//! newcomer might try. `*` stands for the moves that are left out, none of which seemed better than its score.

use std::collections::HashMap;

use super::JudgedMove;
use crate::search::Score;

const NATURAL: &str = "~";
const MATE: &str = "#";
const OTHER_MOVES: &str = "*";

/// A theory's text, of which only the lines that are asked for are read.
pub struct TheoryFile<'a>(HashMap<&'a str, &'a str>);

/// What the theory says of one position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry<M> {
    /// Best first.
    pub moves: Vec<JudgedMove<M>>,
    /// The most that any other move seemed to be worth, if there is another.
    pub other_moves: Option<Score>,
}

impl<'a> TheoryFile<'a> {
    /// Indexes the lines of a file.
    pub fn new(text: &'a str) -> TheoryFile<'a> {
        TheoryFile(text.lines().filter_map(|line| line.split_once('\t')).collect())
    }

    /// The entry of a position, which is empty if the position is not in the file.
    ///
    /// # Errors
    /// With the first word of its line that is not a legal move and a score.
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

    /// This entry as a line of the file.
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
