//! Showing a review's verdicts in a tree.

use engine::Square;

use super::{Node, ROOT, Tree};
use crate::annotation::MOVE_QUALITY_GLYPHS;
use crate::{Credit, CreditedMove, Evaluation, FaultyMove, Move};

/// A review's verdict on a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub glyph: u8,
    pub text: String,
    /// The squares that the text speaks of.
    pub squares: Vec<Square>,
}

impl Node {
    /// Returns the user's glyphs and the review's. The review's is left out if the user has judged the move.
    pub fn glyphs_with_mark(&self) -> Vec<u8> {
        let is_judged = self.glyphs.iter().any(|glyph| MOVE_QUALITY_GLYPHS.contains(glyph));
        let mark = self.mark.as_ref().filter(|_| !is_judged).map(|mark| mark.glyph);
        mark.into_iter().chain(self.glyphs.iter().copied()).collect()
    }
}

impl Tree {
    /// Marks the moves of a game, in place of any earlier marks, and suggests the better lines.
    pub fn mark(&mut self, game: &[Move], faults: &[FaultyMove], credits: &[CreditedMove]) {
        self.unmark();
        let mut mark_ply = |ply: usize, mark: Mark, better: &[Move]| {
            if let Some(played) = game.get(..=ply).and_then(|moves| self.follow(ROOT, moves)) {
                self[played].mark = Some(mark);
                self.suggest(self[played].parent, better);
            }
        };
        for FaultyMove { ply, severity, reason, squares, better, .. } in faults {
            mark_ply(
                *ply,
                Mark {
                    glyph: severity.glyph(),
                    text: format!("{}. {reason}", severity.name()),
                    squares: squares.clone(),
                },
                better,
            );
        }
        for only in credits.iter().filter(|credited| credited.credit == Credit::Only) {
            let mark = Mark { glyph: Credit::GLYPH, text: "The only good move.".into(), squares: Vec::new() };
            mark_ply(only.ply, mark, &[]);
        }
    }

    /// Gives the moves of a game their scores, which an export writes as `[%eval]`. `scores` begins with the
    /// start position's.
    pub fn score(&mut self, game: &[Move], scores: &[Evaluation]) {
        let mut at = ROOT;
        for (mv, &score) in game.iter().zip(scores.iter().skip(1)) {
            let Some(next) = self.child(at, &mv.code) else { return };
            at = next;
            // Mate on the board has no score.
            self[at].score = Some(score).filter(|_| !mv.notation.ends_with('#'));
        }
    }

    /// Removes every mark and every suggested move.
    pub fn unmark(&mut self) {
        for id in 0..self.nodes.len() {
            self[id].mark = None;
            self[id].score = None;
            if self[id].is_suggested {
                self.remove(id);
            }
        }
    }
}
