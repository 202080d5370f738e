//! Maps each position of an endgame table to an index. Positions are always turned so that Black is to move.
//!
//! A table has a *slice* for each combination of material. A slice has a *block* for each placement of the
//! men. A block has an *entry* for each placement of the kings on the remaining squares. Placements in which
//! two men share a square are numbered too, and their blocks are unused.

use engine::Color;

use super::MAX_PIECES;
use crate::Position;
use crate::square::{BOARD, back_row, squares};

/// The squares on which a man may stand: first for the side to move, then for its opponent.
pub const MEN_SQUARES: [u64; 2] = [BOARD & !back_row(Color::White), BOARD & !back_row(Color::Black)];

/// The number of ways to choose `k` of `n` things.
pub fn choose(n: u32, k: u32) -> usize {
    const SIZES: usize = MAX_PIECES as usize + 1;
    static PASCAL: [[u32; SIZES]; 33] = {
        let mut rows = [[0; SIZES]; 33];
        let mut cell = 0;
        while cell < 33 * SIZES {
            rows[cell / SIZES][cell % SIZES] = match (cell / SIZES, cell % SIZES) {
                (_, 0) => 1,
                (0, _) => 0,
                (n, k) => rows[n - 1][k - 1] + rows[n - 1][k],
            };
            cell += 1;
        }
        rows
    };
    PASCAL[n as usize][k as usize] as usize
}

/// Every subset of `within` that has `size` squares, in the order of [`rank`].
pub fn subsets(within: u64, size: u32) -> impl Iterator<Item = u64> + Clone {
    let lowest =
        move |count: u32| squares(within).take(count as usize).fold(0, |set, square| set | square.bit());
    std::iter::successors(Some(lowest(size)), move |&set| {
        // Gosper's hack: the lowest run of squares carries into the next free square, and the rest of the run
        // moves back to the bottom.
        let carried = (set | !within).wrapping_add(set & set.wrapping_neg()) & within;
        (carried != 0).then(|| carried | lowest(size - carried.count_ones()))
    })
}

/// The index of `set` among the subsets of `within` of the same size, in the combinatorial number system.
fn rank(set: u64, within: u64) -> usize {
    squares(set).zip(1..).map(|(square, k)| choose((within & (square.bit() - 1)).count_ones(), k)).sum()
}

/// The numbers of men and kings. Each array has the side to move first, then its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub men: [u32; 2],
    pub kings: [u32; 2],
}

impl Material {
    /// One more than the largest [`Material::code`].
    pub const CODES: usize = (MAX_PIECES as usize).pow(4);

    /// Every combination of this many pieces in which both sides have at least one. Those with fewer men come
    /// first, so crowning a man always leads to an earlier combination.
    pub fn all(pieces: u32) -> Vec<Material> {
        let sides = (1..pieces).map(|ours| [ours, pieces - ours]);
        let mut all = Vec::from_iter(sides.flat_map(|[ours, theirs]| {
            let men =
                (0..=ours).flat_map(move |our_men| (0..=theirs).map(move |their_men| [our_men, their_men]));
            men.map(move |men| Material { men, kings: [ours - men[0], theirs - men[1]] })
        }));
        all.sort_by_key(|material| material.men[0] + material.men[1]);
        all
    }

    pub fn of(position: &Position) -> Material {
        let count = |kind: u64| [position.ours, position.theirs].map(|side| (side & kind).count_ones());
        Material { men: count(!position.kings), kings: count(position.kings) }
    }

    /// A small number that identifies this material.
    pub fn code(self) -> usize {
        self.men.into_iter().chain(self.kings).fold(0, |code, count| code * MAX_PIECES + count) as usize
    }

    /// This material with the other side to move.
    pub fn reversed(self) -> Material {
        Material { men: [self.men[1], self.men[0]], kings: [self.kings[1], self.kings[0]] }
    }

    pub fn block_length(self) -> usize {
        let free = 32 - self.men[0] - self.men[1];
        choose(free, self.kings[0]) * choose(free - self.kings[0], self.kings[1])
    }

    pub fn slice_length(self) -> usize {
        choose(28, self.men[0]) * choose(28, self.men[1]) * self.block_length()
    }

    /// The index within its slice at which a position's block begins. The position must have this material.
    pub fn block_start(self, position: &Position) -> usize {
        let ours = rank(position.ours & !position.kings, MEN_SQUARES[0]);
        let theirs = rank(position.theirs & !position.kings, MEN_SQUARES[1]);
        (ours * choose(28, self.men[1]) + theirs) * self.block_length()
    }

    /// The index of a position within its block. The position must have this material.
    pub fn entry(self, position: &Position) -> usize {
        let free = position.empty() | position.kings;
        let ours = position.ours & position.kings;
        let ways = choose(32 - self.men[0] - self.men[1] - self.kings[0], self.kings[1]);
        rank(ours, free) * ways + rank(position.theirs & position.kings, free & !ours)
    }
}

/// The position with Black to move that has these men and kings.
pub fn position(men: [u64; 2], kings: [u64; 2]) -> Position {
    Position {
        ours: men[0] | kings[0],
        theirs: men[1] | kings[1],
        kings: kings[0] | kings[1],
        ..Position::START
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_the_order_of_their_ranks() {
        for (within, size) in [(BOARD, 0), (BOARD, 3), (MEN_SQUARES[1], 2), (0b1011_0101, 5)] {
            let ranks = subsets(within, size).map(|set| rank(set, within));
            assert!(ranks.eq(0..choose(within.count_ones(), size)), "{size} of {within:b}");
        }
    }
}
