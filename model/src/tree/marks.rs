//! Laying a review over a tree.

use super::{Node, ROOT, Tree};
use crate::{Credit, CreditedMove, FaultyMove, Move};

/// A review's verdict on a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub glyph: u8,
    pub text: String,
}

impl Node {
    /// A move has one sign of how good it is, and the user's own comes first.
    pub fn glyphs_with_mark(&self) -> Vec<u8> {
        let is_judged = self.glyphs.iter().any(|glyph| (1..=6).contains(glyph));
        let mark = self.mark.as_ref().filter(|_| !is_judged).map(|mark| mark.glyph);
        mark.into_iter().chain(self.glyphs.iter().copied()).collect()
    }
}

impl Tree {
    /// Marks the moves of a game, in place of any earlier marks, and suggests the better lines.
    pub fn mark(&mut self, game: &[Move], faults: &[FaultyMove], credits: &[CreditedMove]) {
        self.unmark();
        let mut put = |ply: usize, mark: Mark, better: &[Move]| {
            if let Some(played) = game.get(..=ply).and_then(|moves| self.follow(ROOT, moves)) {
                self[played].mark = Some(mark);
                self.suggest(self[played].parent, better);
            }
        };
        for FaultyMove { ply, severity, reason, better, .. } in faults {
            put(
                *ply,
                Mark { glyph: severity.glyph(), text: format!("{}. {reason}", severity.name()) },
                better,
            );
        }
        for only in credits.iter().filter(|credited| credited.credit == Credit::Only) {
            put(only.ply, Mark { glyph: Credit::GLYPH, text: "The only good move.".into() }, &[]);
        }
    }

    pub fn unmark(&mut self) {
        for id in 0..self.nodes.len() {
            self[id].mark = None;
            if self[id].is_suggested {
                self.remove(id);
            }
        }
    }
}
