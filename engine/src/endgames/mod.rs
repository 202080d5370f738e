//! Endgame tables: the distance to mate in every position of up to four pieces, by retrograde analysis. This
//! module is not part of the stable interface.
//!
//! ```
//! use engine::endgames::{Material, Tables};
//! use engine::search::Score;
//! use engine::{Position, Variant};
//!
//! let position = Position::from_fen("8/8/8/8/8/2K5/7R/1k6 w", Variant::Chess)?;
//! let tables = Tables::build(&Material::reachable_from(&position, 3));
//! assert_eq!(tables.probe(&position).unwrap().score(), Score::Mate(3));
//! assert_eq!(tables.probe(&Position::start(Variant::Chess)), None);
//! # Ok::<(), engine::FenError>(())
//! ```

mod layout;
mod lookahead;
mod material;
mod retrograde;
mod table;
mod value;

use std::sync::Arc;

use layout::Placement;
pub use lookahead::Bounds;
pub use material::Material;
pub use table::Table;
pub use value::Value;

use crate::board::{CastlingRights, Position};
use crate::rules::FIFTY_MOVE_PLIES;

/// The most pieces that a table can cover, kings included.
pub const MAX_PIECES: u32 = 4;

/// A set of endgame tables. The default set is empty. Cloning is cheap.
#[derive(Clone)]
pub struct Tables {
    /// The tables by [`Material::code`].
    tables: Vec<Option<Arc<Table>>>,
}

impl Default for Tables {
    fn default() -> Tables {
        Tables { tables: vec![None; Material::CODES] }
    }
}

impl Tables {
    /// Builds these tables. Each must come after those that it depends on.
    pub fn build(materials: &[Material]) -> Tables {
        let add = |tables: Tables, &material| tables.with(Table::build(material, &tables, |_| {}));
        materials.iter().fold(Tables::default(), add)
    }

    /// Returns these tables with `table` added. They must hold those that it depends on.
    #[must_use]
    pub fn with(&self, table: Table) -> Tables {
        let mut all = self.clone();
        let code = table.material().code();
        all.tables[code] = Some(Arc::new(table));
        all
    }

    /// The table for a material, if the set has it.
    pub fn get(&self, material: Material) -> Option<&Table> {
        self.tables[material.code()].as_deref()
    }

    /// Looks up a position's value. A win that the fifty-move count forbids is a draw. If the count only
    /// rules out the quickest mate, the distance is still that of the quickest mate.
    ///
    /// Returns `None` if the set has no table for the position, or if a side may still castle.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        self.probe_with(None, position)
    }

    /// Whether judging this position's moves is sure to be quick. With more pieces it takes a search of a few
    /// plies. With a high fifty-move count it may have to solve a slice again, which can take a second.
    pub fn is_quick_in(&self, position: &Position) -> bool {
        let count = position.halfmove_clock().saturating_add(1);
        position.legal_moves().iter().all(|&mv| {
            let next = position.after(mv);
            let Some((material, placement)) = Placement::of(&next) else { return false };
            let plies = self.get(material).and_then(|table| table.get(placement).plies());
            plies.is_none_or(|plies| count.saturating_add(plies.into()) <= FIFTY_MOVE_PLIES)
        })
    }

    /// Like [`Tables::probe`], but also looks in a table that is being built.
    fn probe_with(&self, unfinished: Option<&Table>, position: &Position) -> Option<Value> {
        let (material, placement) = Placement::of(position)?;
        if material.is_bare_kings() {
            return Some(Value::DRAW);
        } else if position.castling() != CastlingRights::default() {
            return None;
        } else if position.en_passant().is_some() {
            // The tables store no en passant square, but it is gone after any move.
            return position.legal_moves().iter().try_fold(Value::MATED, |best, &mv| {
                Some(best.max(self.probe_with(unfinished, &position.after(mv))?.for_previous_mover()))
            });
        }
        let table = unfinished.filter(|table| table.material() == material).or_else(|| self.get(material))?;
        let value = table.get(placement);
        let plies_left = FIFTY_MOVE_PLIES.saturating_sub(position.halfmove_clock());
        let is_too_far = |plies: Option<u8>| plies.is_some_and(|plies| u32::from(plies) > plies_left);
        let is_forbidden = is_too_far(value.plies()) && is_too_far(table.plies_to_reset(placement, self));
        Some(if is_forbidden { Value::DRAW } else { value })
    }
}
