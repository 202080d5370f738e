//! Retrograde analysis: solving one slice of a table backwards from the positions whose values are known.
//!
//! A capture or a pawn's move is an *exit*: it leaves the slice for a position that is already solved. The
//! other moves can be taken back, and values spread backwards along them, the shortest distances first. A
//! position is won if some move leads to a lost position, and lost if every move leads to a won one. Whatever
//! is undecided at the end is a draw.

use std::mem::take;

use super::Value;
use super::layout::{Layout, Placement};
use crate::board::{Position, Role, Square, attacks};

#[derive(Clone, Copy)]
struct Entry {
    /// The value of the best move that is known so far.
    best: Value,
    /// The moves within the slice that are not known to lose, each counted by [`Solver::weight`].
    open_moves: u8,
}

struct Solver<'a> {
    layout: &'a Layout,
    slice: usize,
    entries: Vec<Entry>,
    /// For each distance, the entries that are won or lost in that many plies.
    decided: Vec<Vec<u32>>,
}

/// Returns a slice's values, as bytes. `exit_value` is given the position after an exit, and returns the
/// exit's value for the side that made it.
pub fn solve(layout: &Layout, slice: usize, exit_value: impl Fn(&Position) -> Value) -> Vec<u8> {
    let mut solver = Solver {
        layout,
        slice,
        entries: vec![Entry { best: Value::DRAW, open_moves: 0 }; layout.slice_length()],
        decided: vec![Vec::new(); usize::from(Value::DRAW.0)],
    };
    for index in 0..solver.entries.len() {
        solver.look_at_exits(index, &exit_value);
    }
    for plies in 0..Value::DRAW.0 {
        for index in take(&mut solver.decided[usize::from(plies)]) {
            // An entry that wins by an exit may since have found a quicker win.
            if solver.entries[index as usize].best.plies() == Some(plies) {
                solver.tell_predecessors(index as usize);
            }
        }
    }
    let value = |entry: &Entry| if entry.open_moves > 0 { entry.best.max(Value::DRAW) } else { entry.best };
    solver.entries.iter().map(|entry| value(entry).0).collect()
}

impl Solver<'_> {
    /// How much a move counts for. Mirror images share an entry, so a symmetric position has two moves to a
    /// neighbouring entry where that entry has one move back. Counting its moves half makes the two agree.
    fn weight(&self, placement: Placement) -> u8 {
        if self.layout.is_symmetric(placement) { 1 } else { 2 }
    }

    /// Gives an entry the value of its best exit, and counts its other moves.
    fn look_at_exits(&mut self, index: usize, exit_value: &impl Fn(&Position) -> Value) {
        let placement = self.layout.placement(self.slice, index);
        let Some(position) = self.layout.position(placement) else { return };
        let moves = position.legal_moves();
        if moves.is_empty() && !position.is_check() {
            return;
        }
        let weight = self.weight(placement);
        let mut entry = Entry { best: Value::MATED, open_moves: 0 };
        for &mv in moves.iter() {
            if position.mover(mv) == Role::Pawn || position.occupied().contains(mv.to()) {
                entry.best = entry.best.max(exit_value(&position.after(mv)));
            } else {
                entry.open_moves += weight;
            }
        }
        self.entries[index] = entry;
        if entry.best.is_win() || entry.open_moves == 0 {
            self.mark_decided(index);
        }
    }

    fn mark_decided(&mut self, index: usize) {
        if let Some(plies) = self.entries[index].best.plies() {
            self.decided[usize::from(plies)].push(index as u32);
        }
    }

    /// Passes a decided entry's value to each position of the slice that has a move to it.
    fn tell_predecessors(&mut self, index: usize) {
        let layout = self.layout;
        let placement = layout.placement(self.slice, index);
        let value = self.entries[index].best.for_previous_mover();
        let weight = self.weight(placement);
        let occupied = layout.occupied(placement);
        let mover = !placement.turn;
        for (slot, &piece) in layout.pieces[..layout.non_pawns].iter().enumerate() {
            if piece.color != mover {
                continue;
            }
            // These pieces move the same way in both directions.
            let mut origins = attacks::of(piece, placement.squares[slot], occupied) & !occupied;
            if piece.role == Role::King {
                origins &= !attacks::king(placement.squares[placement.turn.index()]);
            }
            let mut earlier = Placement { turn: mover, ..placement };
            if let Some(stride) = layout.stride(placement, slot) {
                earlier.squares[slot] = Square::A1;
                let first = layout.entry(earlier);
                for origin in origins {
                    self.record_move(first + stride * origin.index(), value, weight);
                }
            } else {
                for origin in origins {
                    earlier.squares[slot] = origin;
                    self.record_move(layout.entry(layout.normalised(earlier)), value, weight);
                }
            }
        }
    }

    /// Notes that one of an entry's moves has this value.
    #[inline(always)]
    fn record_move(&mut self, index: usize, value: Value, weight: u8) {
        let entry = &mut self.entries[index];
        // An illegal position has no moves.
        if entry.open_moves == 0 {
            return;
        }
        let is_better = value > entry.best;
        entry.best = entry.best.max(value);
        let is_decided = if value.is_win() {
            is_better
        } else {
            entry.open_moves -= weight;
            entry.open_moves == 0 && entry.best.is_loss()
        };
        if is_decided {
            self.mark_decided(index);
        }
    }
}
