//! One endgame table.

use std::sync::OnceLock;

use super::layout::{Layout, Placement};
use super::retrograde::solve;
use super::{Material, Tables, Value};
use crate::board::Position;

/// The value of every position with one material, as if there were no fifty-move rule.
pub struct Table {
    material: Material,
    layout: Layout,
    /// One [`Value`] for each entry, slice after slice.
    bytes: Vec<u8>,
    /// For each slice, values that count the plies to mate or to the next capture or pawn move. They matter
    /// only when the fifty-move count is high, so a slice is solved for them on first use.
    distances_to_reset: Vec<OnceLock<Vec<u8>>>,
}

impl Table {
    /// The number of entries in a material's table, which is also its size in bytes.
    pub fn length(material: Material) -> usize {
        let layout = Layout::new(material);
        layout.slice_count() * layout.slice_length()
    }

    /// Makes a table from what [`Table::bytes`] returned. Returns `None` if the length is wrong.
    pub fn from_bytes(material: Material, bytes: Vec<u8>) -> Option<Table> {
        let layout = Layout::new(material);
        let distances_to_reset = vec![OnceLock::new(); layout.slice_count()];
        (bytes.len() == Table::length(material)).then_some(Table {
            material,
            layout,
            bytes,
            distances_to_reset,
        })
    }

    /// Builds a table. `progress` is called with the share that is done, from 0 to 1.
    ///
    /// # Panics
    /// If `others` lacks a table that a capture or a promotion leads to.
    pub fn build(material: Material, others: &Tables, mut progress: impl FnMut(f64)) -> Table {
        let unsolved = vec![Value::DRAW.0; Table::length(material)];
        let mut table = Table::from_bytes(material, unsolved).expect("the length is right");
        let length = table.layout.slice_length();
        for (done, slice) in table.layout.slices_in_solving_order().into_iter().enumerate() {
            progress(done as f64 / table.layout.slice_count() as f64);
            let values = solve(&table.layout, slice, |next| {
                let value = others.probe_with(Some(&table), next);
                value.expect("the tables that this one depends on are built").for_previous_mover()
            });
            table.bytes[slice * length..][..length].copy_from_slice(&values);
        }
        table
    }

    /// The pieces that the table is for.
    pub fn material(&self) -> Material {
        self.material
    }

    /// The table's contents, for saving.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The position that an index below [`Table::length`] stands for, or `None` if the entry is unused.
    pub fn position(&self, index: usize) -> Option<Position> {
        let length = self.layout.slice_length();
        self.layout.position(self.layout.placement(index / length, index % length))
    }

    /// The slowest win in the table, if it has a win.
    pub fn longest_win(&self) -> Option<Value> {
        self.bytes.iter().map(|&byte| Value(byte)).filter(|value| value.is_win()).min()
    }

    pub(super) fn get(&self, placement: Placement) -> Value {
        let layout = &self.layout;
        let placement = layout.normalised(placement);
        Value(self.bytes[layout.slice(placement) * layout.slice_length() + layout.entry(placement)])
    }

    /// The plies that the winning side needs to give mate or to have the fifty-move count reset, without
    /// giving up the win. `tables` must hold this table and those that it depends on.
    pub(super) fn plies_to_reset(&self, placement: Placement, tables: &Tables) -> Option<u8> {
        let placement = self.layout.normalised(placement);
        let slice = self.layout.slice(placement);
        let distances = self.distances_to_reset[slice].get_or_init(|| {
            solve(&self.layout, slice, |next| {
                match tables.probe(next).expect("the tables that this one depends on are built") {
                    Value::DRAW => Value::DRAW,
                    value if value.is_loss() => Value::win(1),
                    _ => Value::loss(1),
                }
            })
        });
        Value(distances[self.layout.entry(placement)]).plies()
    }
}
