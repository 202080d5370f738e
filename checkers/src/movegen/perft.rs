//! Perft: counting move sequences, to compare the generator with published figures. The last ply is counted
//! without making its moves.

use std::hint::select_unpredictable;

use engine::Color;
use engine::shared::dispatch;

use crate::Position;
use crate::square::Direction;

impl Position {
    /// The number of legal move sequences that are `depth` plies long.
    ///
    /// ```
    /// assert_eq!(checkers::Position::START.perft(3), 302);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        dispatch(
            #[inline(always)]
            || {
                let mut leaves = 0;
                match depth {
                    0 => leaves = 1,
                    1 => leaves = self.count_moves().into(),
                    2 => leaves = self.count_replies(),
                    3 => self.each_move(
                        #[inline(always)]
                        |mv| leaves += self.after(mv).count_replies(),
                    ),
                    _ => self.each_move(|mv| leaves += self.after(mv).perft(depth - 1)),
                }
                leaves
            },
        )
    }

    #[inline(always)]
    fn count_replies(&self) -> u64 {
        let mut count = 0;
        self.each_move(
            #[inline(always)]
            |mv| count += u64::from(self.after(mv).count_moves()),
        );
        count
    }

    #[inline(always)]
    fn count_moves(&self) -> u32 {
        match (self.ours & self.kings, self.turn) {
            (0, Color::Black) => self.count_moves_without_kings(Direction::forward(Color::Black)),
            (0, Color::White) => self.count_moves_without_kings(Direction::forward(Color::White)),
            _ => self.count_by_visiting(),
        }
    }

    #[inline(never)]
    fn count_by_visiting(self) -> u32 {
        let mut count = 0;
        self.each_move(|_| count += 1);
        count
    }

    /// Counts the moves of a side that has no kings. It does not branch on whether there is a jump, since the
    /// processor would often mispredict that.
    #[inline(always)]
    fn count_moves_without_kings(&self, [left, right]: [Direction; 2]) -> u32 {
        let lefts = self.landings(self.ours, left);
        let rights = self.landings(self.ours, right);
        let landings = lefts | rights;
        let again_left = self.landings(landings, left);
        let again_right = self.landings(landings, right);
        let again = again_left | again_right;
        // Triple jumps, and double jumps where two men can land on one square, need the general generator.
        if again != 0 && lefts & rights | self.landings(again, left) | self.landings(again, right) != 0 {
            return self.count_by_visiting();
        }
        // A second hop only lengthens a move, unless it can go either way. Then it adds one.
        let origins =
            |ends: u64, direction: Direction| direction.reversed().shift(direction.reversed().shift(ends));
        let forks = origins(again_left, left) & origins(again_right, right);
        let may_step = select_unpredictable(landings == 0, u64::MAX, 0);
        (lefts | self.step_targets(left) & may_step).count_ones()
            + (rights | self.step_targets(right) & may_step).count_ones()
            + forks.count_ones()
    }
}
