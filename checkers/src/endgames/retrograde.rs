//! Retrograde analysis: solving positions backwards from those whose results are known. It works on one
//! placement of the men at a time.
//!
//! A capture or a man's move is irreversible, so it leads to a position that has already been solved. That
//! leaves only the kings' steps. Results spread backwards along those one ply at a time: a position is won if
//! some move leads to a lost position, and lost if every move leads to a won one. The number of plies is the
//! distance that the forty-move rule limits. Whatever is still undecided at the end is a draw.

use std::mem::take;

use super::Proof;
use super::index::{Material, position, subsets};
use crate::Position;
use crate::game::QUIET_PLIES_TO_DRAW;
use crate::square::{BOARD, rotated};

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Not yet decided. The position is lost once this many more of its moves are known to lose.
    Open(u8),
    Drawn,
    /// Won, with this many plies until a man moves, a piece is captured or the game ends.
    Won(u8),
    /// Lost, with the distance counted as for `Won`.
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
        self.states[self.material.entry(position)].result_and_distance()
    }

    /// The result of each position, in the order of the entries.
    pub fn proofs(&self) -> impl Iterator<Item = Proof> {
        self.states.iter().map(|state| state.result_and_distance().0)
    }
}

impl State {
    fn result_and_distance(self) -> (Proof, u16) {
        match self {
            State::Open(_) | State::Drawn => (Proof::Draw, 0),
            State::Won(plies) => (Proof::Win, plies.into()),
            State::Lost(plies) => (Proof::Loss, plies.into()),
        }
    }

    /// The state of a position when only its irreversible moves have been looked up.
    fn initial(position: &Position, solved: &impl Fn(&Position) -> Proof) -> State {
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
            // A drawing move adds one that is never counted off, so the position can never become lost.
            _ => State::Open(steps + u8::from(best == Some(Proof::Draw))),
        }
    }
}

/// Solves the block with this material and these men, together with the block that has the other side to
/// move. `solved` gives the result of a position after an irreversible move.
pub fn solve(material: Material, men: [u64; 2], solved: impl Fn(&Position) -> Proof) -> [Block; 2] {
    let mut blocks = [(material, men), (material.reversed(), [rotated(men[1]), rotated(men[0])])]
        .map(|(material, men)| Block { material, men, states: Vec::with_capacity(material.block_length()) });
    // For each block, the king placements that were decided at the current distance, and at the next.
    let mut decided = <[Vec<[u64; 2]>; 2]>::default();
    let mut next = <[Vec<[u64; 2]>; 2]>::default();
    for (side, Block { material, men, states }) in blocks.iter_mut().enumerate() {
        let free = BOARD & !(men[0] | men[1]);
        for ours in subsets(free, material.kings[0]) {
            for theirs in subsets(free & !ours, material.kings[1]) {
                let state = State::initial(&position(*men, [ours, theirs]), &solved);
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
                propagate_to_predecessors(&here, is_lost, plies, &mut blocks[1 - side], &mut next[1 - side]);
            }
        }
        decided = take(&mut next);
        if decided.iter().all(Vec::is_empty) {
            break;
        }
    }
    blocks
}

/// Passes the result of `here` back to each position in `earlier` that reaches it by a king's step. The
/// positions that this decides are added to `decided`.
fn propagate_to_predecessors(
    here: &Position,
    is_lost: bool,
    plies: u8,
    earlier: &mut Block,
    decided: &mut Vec<[u64; 2]>,
) {
    let turned = here.passed().as_black();
    let ours = turned.ours & turned.kings;
    let theirs = turned.theirs & turned.kings;
    // Kings move the same way in both directions, so their steps also lead to the earlier positions. An
    // earlier position that had a compulsory capture is never `Open`, so it is left alone.
    Position { ours, theirs: turned.ours & !ours | turned.theirs, ..turned }.each_step(|mv| {
        let kings = [ours ^ mv.from().bit() ^ mv.to().bit(), theirs];
        let state = &mut earlier.states[earlier.material.entry(&position(earlier.men, kings))];
        if let State::Open(moves) = *state {
            *state = match moves {
                _ if is_lost => State::Won(plies),
                1 => State::Lost(plies),
                _ => State::Open(moves - 1),
            };
            if is_lost || moves == 1 {
                decided.push(kings);
            }
        }
    });
}
