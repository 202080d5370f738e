//! Retrograde analysis of the positions in which the men stand still.
//!
//! A capture or a man's move cannot be taken back, so it leads to a position that is solved already. That leaves
//! only the kings' steps, and the results spread backwards along those, one ply at a time. The plies that this
//! takes are the distance that the forty-move rule cares about.

use std::mem::take;

use super::Proof;
use super::index::{Material, position, subsets};
use crate::Position;
use crate::game::QUIET_PLIES_TO_DRAW;
use crate::square::{BOARD, rotated};

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is lost once this many more moves are known to lose.
    Open(u8),
    Drawn,
    /// In this many plies a man moves, a piece is taken, or the game ends.
    Won(u8),
    Lost(u8),
}

/// One placement of the men with every placement of the kings, for one side to move.
pub struct Block {
    pub material: Material,
    pub men: [u64; 2],
    states: Vec<State>,
}

impl Block {
    /// The result and the distance, for a position of the block with Black to move.
    pub fn get(&self, position: &Position) -> (Proof, u16) {
        self.states[self.material.entry(position)].verdict()
    }

    /// In the order of the entries.
    pub fn proofs(&self) -> impl Iterator<Item = Proof> {
        self.states.iter().map(|state| state.verdict().0)
    }
}

impl State {
    fn verdict(self) -> (Proof, u16) {
        match self {
            State::Open(_) | State::Drawn => (Proof::Draw, 0),
            State::Won(plies) => (Proof::Win, plies.into()),
            State::Lost(plies) => (Proof::Loss, plies.into()),
        }
    }

    /// What the moves that cannot be taken back say of a position.
    fn at_first(position: &Position, solved: &impl Fn(&Position) -> Proof) -> State {
        let mut best = None;
        let mut steps = 0;
        position.each_move(|mv| match position.after(mv) {
            _ if best == Some(Proof::Win) => {}
            next if next.quiet_plies > 0 => steps += 1,
            next if next.ours == 0 => best = Some(Proof::Win),
            next => best = best.max(Some(!solved(&next))),
        });
        match (best, steps) {
            (Some(Proof::Win), _) => State::Won(1),
            (Some(Proof::Draw), 0) => State::Drawn,
            (_, 0) => State::Lost(best.is_some().into()),
            // A move that draws is one that is never found to lose.
            _ => State::Open(steps + u8::from(best == Some(Proof::Draw))),
        }
    }
}

/// Solves the block with this material and these men, and the one that the other side then faces.
pub fn solve(material: Material, men: [u64; 2], solved: impl Fn(&Position) -> Proof) -> [Block; 2] {
    let mut blocks = [(material, men), (material.reversed(), [rotated(men[1]), rotated(men[0])])]
        .map(|(material, men)| Block { material, men, states: Vec::with_capacity(material.block_length()) });
    // The kings of the positions that were decided at this distance and at the next, for each block.
    let mut decided = <[Vec<[u64; 2]>; 2]>::default();
    let mut next = <[Vec<[u64; 2]>; 2]>::default();
    for (side, Block { material, men, states }) in blocks.iter_mut().enumerate() {
        let free = BOARD & !(men[0] | men[1]);
        for ours in subsets(free, material.kings[0]) {
            for theirs in subsets(free & !ours, material.kings[1]) {
                let state = State::at_first(&position(*men, [ours, theirs]), &solved);
                match state {
                    _ if theirs == 0 => {}
                    State::Lost(0) => decided[side].push([ours, theirs]),
                    State::Won(_) | State::Lost(_) => next[side].push([ours, theirs]),
                    _ => {}
                }
                states.push(state);
            }
        }
    }
    for plies in 1..=QUIET_PLIES_TO_DRAW as u8 {
        for side in 0..2 {
            for kings in take(&mut decided[side]) {
                let here = position(blocks[side].men, kings);
                let is_lost = blocks[side].get(&here).0 == Proof::Loss;
                step_back(&here, is_lost, plies, &mut blocks[1 - side], &mut next[1 - side]);
            }
        }
        decided = take(&mut next);
        if decided.iter().all(Vec::is_empty) {
            break;
        }
    }
    blocks
}

/// Tells the positions from which a king's step leads to a decided one, and lists those that this decides.
fn step_back(here: &Position, is_lost: bool, plies: u8, earlier: &mut Block, decided: &mut Vec<[u64; 2]>) {
    let turned = here.passed().as_black();
    let ours = turned.ours & turned.kings;
    let theirs = turned.theirs & turned.kings;
    // A king's steps back are its steps. Where a capture was compulsory instead, the position is not open.
    Position { ours, theirs: turned.ours & !ours | turned.theirs, ..turned }.each_step(|mv| {
        let kings = [ours ^ mv.from().bit() ^ mv.to().bit(), theirs];
        let state = &mut earlier.states[earlier.material.entry(&position(earlier.men, kings))];
        if let State::Open(moves) = *state {
            *state = match moves {
                _ if is_lost => State::Won(plies),
                1 => State::Lost(plies),
                _ => State::Open(moves - 1),
            };
            decided.extend((is_lost || moves == 1).then_some(kings));
        }
    });
}
