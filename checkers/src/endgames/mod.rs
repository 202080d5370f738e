//! Endgame tables: the result of every position with few pieces, by retrograde analysis.
//!
//! They hold only win, draw or loss. The way to a win is worked out when a game gets there, by solving again the
//! positions that have the same men.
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

/// The most pieces that a table may have.
pub const MAX_PIECES: u32 = 5;

/// How a game ends for the side to move, with the best play.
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
        [Proof::Win, Proof::Draw, Proof::Loss][self as usize]
    }
}

/// The tables from two pieces up. It starts with none, and is cheap to clone.
#[derive(Clone, Default)]
pub struct Tables {
    tables: Vec<Arc<Table>>,
    /// The blocks with no men are too large to solve within a move's time.
    kings_only: Vec<Arc<[Block; 2]>>,
}

impl Tables {
    /// Builds those for up to this many pieces.
    pub fn build(pieces: u32) -> Tables {
        (2..=pieces.min(MAX_PIECES))
            .fold(Tables::default(), |smaller, _| smaller.with(Table::build(&smaller, |_| {})))
    }

    /// These, and the table with one piece more.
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

    /// Every position with up to this many pieces is in them.
    pub fn pieces(&self) -> u32 {
        self.tables.len() as u32 + 1
    }

    /// For each table, how many positions are lost, drawn and won for the side to move.
    pub fn census(&self) -> impl Iterator<Item = [u64; 3]> {
        self.tables.iter().map(|table| table.census())
    }

    /// The result of a position, as it would be if a piece had just been taken.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Proof> {
        let table = self.tables.get((position.piece_count() as usize).wrapping_sub(2))?;
        Some(if position.ours == 0 { Proof::Loss } else { table.get(position) })
    }

    fn solve(&self, material: Material, men: [u64; 2]) -> Arc<[Block; 2]> {
        Arc::new(solve(material, men, |position| self.probe(position).expect("the tables have it")))
    }

    /// The ways on from a position, if it is in the tables and has a move. Unless the men have moved since the
    /// `last`, this takes no time.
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

pub(crate) struct Distances {
    blocks: Arc<[Block; 2]>,
    /// The block that the opponent faces after a king's step.
    reply: usize,
}

impl Distances {
    /// The result for the side that has moved into a position, under the forty-move rule, and the plies from there
    /// until a man has moved or a piece is taken.
    pub fn after_move(&self, tables: &Tables, next: &Position) -> (Proof, u16) {
        let (proof, plies) = match next.quiet_plies {
            0 => (tables.probe(next).unwrap_or(Proof::Loss), 0),
            _ => self.blocks[self.reply].get(&next.as_black()),
        };
        let is_too_slow = plies > 0 && next.quiet_plies.saturating_add(plies) > QUIET_PLIES_TO_DRAW;
        if is_too_slow { (Proof::Draw, 0) } else { (!proof, plies) }
    }
}
