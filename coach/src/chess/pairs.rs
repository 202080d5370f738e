//! The faults that concern pairs of pawns and the sacrifice.

use engine::{Square, Variant};
use model::Motif;

use super::board::paired_pawns;
use super::sequence::Sequence;
use super::weakness::Comparison;
use crate::phrases::counted;
use crate::verdict::Reason;

impl Comparison<'_> {
    /// A pair that the move splits, or leaves for the opponent to break.
    pub fn lost_pair(&self) -> Option<Reason> {
        // A pair that has become a piece is not lost.
        let kept = |line: &Sequence, plies: usize| {
            line.at(plies.min(line.moves().len())).pawn_pairs(self.us)
                + usize::from(line.moves()[0].is_sacrifice())
        };
        let left = self.played.at(1).pawn_pairs(self.us);
        if kept(self.played, 1) < kept(self.best, 1).min(self.played.at(0).pawn_pairs(self.us)) {
            let text = match (self.played.moves()[0].is_sacrifice(), left) {
                (true, _) => "This sacrifice strands a pawn, so it uses up two of your pairs.".into(),
                (_, 0) => "This splits your last pair, so you can no longer make a rook.".into(),
                _ => format!(
                    "This splits a pair of pawns that could have become a rook, and leaves you {}.",
                    counted(left, "pair")
                ),
            };
            Some(Reason::new(Motif::SplitPair, text, self.parted(0)))
        } else if kept(self.played, 2) < kept(self.played, 1).min(kept(self.best, 2)) {
            let text = format!(
                "This lets {} break up a pair before you have made a rook of it.",
                self.played.numbered(1..2)
            );
            Some(Reason::new(Motif::LostPair, text, self.parted(1)))
        } else {
            None
        }
    }

    /// Our pawns that were beside the square which the move at `ply` has emptied or taken on, and that square.
    fn parted(&self, ply: usize) -> Vec<Square> {
        let mv = self.played.moves()[ply];
        let gap = if ply == 0 { mv.from() } else { mv.to() };
        let is_beside = |pawn: &Square| pawn.rank() == gap.rank() && (pawn.file() - gap.file()).abs() <= 1;
        paired_pawns(self.played.at(ply), self.us).into_iter().filter(is_beside).collect()
    }

    /// A sacrifice that the move passes up, or makes for the wrong piece.
    pub fn missed_sacrifice(&self) -> Option<Reason> {
        let [best, mv] = [self.best, self.played].map(|line| line.moves()[0]);
        let wanted = best
            .new_role()
            .filter(|_| best.is_sacrifice() && self.best.at(0).variant() == Variant::Sacrifice)?;
        let (better, pair) = (self.best.numbered(0..1), [best.from(), best.to()]);
        match mv.new_role().filter(|_| mv.is_sacrifice()) {
            Some(made) if made != wanted && pair.contains(&mv.from()) && pair.contains(&mv.to()) => {
                let text =
                    format!("This makes a {made} of a pair that is worth more as a {wanted}, by {better}.");
                Some(Reason::new(Motif::WrongPiece, text, pair))
            }
            Some(_) => None,
            None => {
                let text = format!("This passes up {better}, which {}.", super::purpose::purpose(self.best)?);
                Some(Reason::new(Motif::MissedSacrifice, text, pair))
            }
        }
    }
}
