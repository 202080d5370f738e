//! Endgame tables: the result of every position with few pieces, by retrograde analysis.
//!
//! The tables hold only win, draw or loss. When a game reaches them, the distances that lead to a win are
//! found by solving again the positions that have the same men.
//!
//! ```
//! use checkers::Position;
//! use checkers::endgames::{Proof, Tables};
//!
//! let tables = Tables::build(3);
//! assert_eq!(tables.probe(&Position::from_fen("W:WK29,K30:BK1")?), Some(Proof::Win));
//! assert_eq!(tables.probe(&Position::from_fen("W:WK32:BK1")?), Some(Proof::Draw));
//! assert_eq!(tables.probe(&Position::START), None);
//! # Ok::<(), checkers::FenError>(())
//! ```

mod index;
mod retrograde;
mod table;

use std::ops::Not;
use std::sync::Arc;

use index::Material;
use retrograde::{Block, solve};
pub use table::Table;

use crate::Position;
use crate::game::QUIET_PLIES_TO_DRAW;

/// The most pieces that a table can cover.
pub const MAX_PIECES: u32 = 5;

/// The result of a position for the side to move, with best play by both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Proof {
    Loss,
    Draw,
    Win,
}

impl Not for Proof {
    type Output = Proof;

    fn not(self) -> Proof {
        match self {
            Proof::Loss => Proof::Win,
            Proof::Draw => Proof::Draw,
            Proof::Win => Proof::Loss,
        }
    }
}

/// A set of endgame tables, one for each number of pieces from two up. The default set is empty. Cloning is
/// cheap.
#[derive(Clone, Default)]
pub struct Tables {
    tables: Vec<Arc<Table>>,
    /// The solved blocks that have no men. They are kept because they are too large to solve during a move.
    kings_only: Vec<Arc<[Block; 2]>>,
}

impl Tables {
    /// Builds the tables for up to this many pieces.
    pub fn build(pieces: u32) -> Tables {
        (2..=pieces.min(MAX_PIECES))
            .fold(Tables::default(), |smaller, _| smaller.with(Table::build(&smaller, |_| {})))
    }

    /// Returns these tables with `table` added. It must cover one piece more than the largest of them.
    #[must_use]
    pub fn with(&self, table: Table) -> Tables {
        let mut all = self.clone();
        all.tables.push(Arc::new(table));
        for material in Material::all(all.pieces()) {
            if material.men == [0; 2] && material.kings[0] >= material.kings[1] {
                all.kings_only.push(all.solve(material, [0; 2]));
            }
        }
        all
    }

    /// The number of pieces that the largest table covers, or 1 if there are no tables.
    pub fn pieces(&self) -> u32 {
        self.tables.len() as u32 + 1
    }

    /// The table for this number of pieces, if the set has it.
    #[inline]
    pub fn table(&self, pieces: u32) -> Option<&Table> {
        self.tables.get((pieces as usize).wrapping_sub(2)).map(Arc::as_ref)
    }

    /// For each table, how many positions are lost, drawn and won for the side to move.
    pub fn census(&self) -> impl Iterator<Item = [u64; 3]> {
        self.tables.iter().map(|table| table.census())
    }

    /// Looks up the result of a position, as if the forty-move count were zero. Returns `None` if no table
    /// covers it.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Proof> {
        let table = self.table(position.piece_count())?;
        Some(if position.ours == 0 { Proof::Loss } else { table.get(position) })
    }

    fn solve(&self, material: Material, men: [u64; 2]) -> Arc<[Block; 2]> {
        Arc::new(solve(material, men, |position| self.probe(position).expect("the tables have it")))
    }

    /// Works out the distances for the moves of a position. Returns `None` if the position is not in the
    /// tables or has no move. The `last` distances are reused if no man has moved and no piece has been
    /// captured since.
    pub(crate) fn distances(&self, position: &Position, last: Option<&Distances>) -> Option<Distances> {
        self.probe(position).filter(|_| position.has_move())?;
        let position = position.as_black();
        let material = Material::of(&position);
        let men = [position.ours, position.theirs].map(|side| side & !position.kings);
        let is_own = |block: &Block| (block.material, block.men) == (material, men);
        let mut kept = self.kings_only.iter().chain(last.map(|last| &last.blocks));
        let blocks =
            kept.find(|pair| pair.iter().any(is_own)).cloned().unwrap_or_else(|| self.solve(material, men));
        Some(Distances { reply: usize::from(is_own(&blocks[0])), blocks })
    }
}

/// The solved blocks for one placement of the men. They give the distance to the next capture or man's move,
/// which the winning side must shorten to make progress.
pub(crate) struct Distances {
    blocks: Arc<[Block; 2]>,
    /// The index of the block that the opponent faces after a king's step.
    reply: usize,
}

impl Distances {
    /// Returns the result for the side that has just moved into `next`, allowing for the forty-move rule, and
    /// the plies from there to the next capture or man's move.
    pub fn after_move(&self, tables: &Tables, next: &Position) -> (Proof, u16) {
        let (proof, plies) = match next.quiet_plies {
            0 => (tables.probe(next).unwrap_or(Proof::Loss), 0),
            _ => self.blocks[self.reply].get(&next.as_black()),
        };
        let is_too_slow = plies > 0 && next.quiet_plies.saturating_add(plies) > QUIET_PLIES_TO_DRAW;
        if is_too_slow { (Proof::Draw, 0) } else { (!proof, plies) }
    }
}
