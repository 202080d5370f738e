//! The legal moves.

use crate::square::{Direction, Square, squares};
use crate::{Move, Position};

impl Position {
    /// Every legal move. Two paths between the same squares are two moves.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(|mv| moves.push(mv));
        moves
    }

    /// Whether the side to move has a capture, and so may make no other move.
    pub fn must_jump(&self) -> bool {
        self.jumpers() != 0
    }

    /// The steps and single jumps that the waiting side might have after any reply.
    pub fn premoves(&self) -> Vec<Move> {
        let (waiting, mut moves) = (self.passed(), Vec::new());
        let cleared = Position { theirs: 0, ..waiting };
        cleared.each_step(|mv| moves.push(mv));
        for (turn, direction) in Direction::ALL.into_iter().enumerate() {
            let back = direction.reversed();
            let starts =
                waiting.movers(direction) & back.shift(cleared.empty() & back.shift(cleared.empty()));
            moves.extend(squares(starts).map(|from| Move::step(from, from).hopping(turn)));
        }
        moves
    }

    /// The number of ways to play `depth` moves.
    ///
    /// ```
    /// assert_eq!(checkers::Position::START.perft(3), 302);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        let mut leaves = 0;
        match depth {
            0 => leaves = 1,
            1 if self.must_jump() => self.each_move(|_| leaves += 1),
            1 => leaves = self.count_steps().into(),
            _ => self.each_move(|mv| leaves += self.after(mv).perft(depth - 1)),
        }
        leaves
    }

    #[inline]
    pub(crate) fn each_move(&self, mut visit: impl FnMut(Move)) {
        match self.jumpers() {
            0 => self.each_step(visit),
            jumpers => squares(jumpers).for_each(|from| self.finish_jump(Move::step(from, from), &mut visit)),
        }
    }

    pub(crate) fn has_move(&self) -> bool {
        Direction::ALL.into_iter().any(|direction| self.step_targets(direction) != 0) || self.must_jump()
    }

    pub(crate) fn count_steps(&self) -> u32 {
        let targets = Direction::ALL.into_iter().map(|direction| self.step_targets(direction));
        // Until there are kings, two of the four sets are empty.
        targets.filter(|&set| set != 0).map(u64::count_ones).sum()
    }

    /// The pieces that can capture.
    #[inline]
    pub(crate) fn jumpers(&self) -> u64 {
        Direction::ALL
            .into_iter()
            .fold(0, |all, direction| all | direction.reversed().shift(self.prey(direction)))
    }

    /// The enemy pieces that can be captured by a first hop in a direction.
    #[inline]
    pub(crate) fn prey(&self, direction: Direction) -> u64 {
        direction.shift(self.movers(direction)) & self.theirs & direction.reversed().shift(self.empty())
    }

    /// The pieces that may go in a direction: men only forwards, and kings either way.
    #[inline]
    fn movers(&self, direction: Direction) -> u64 {
        if direction.is_forward_for(self.turn) { self.ours } else { self.ours & self.kings }
    }

    #[inline]
    fn step_targets(&self, direction: Direction) -> u64 {
        direction.shift(self.movers(direction)) & self.empty()
    }

    #[inline]
    fn each_step(&self, mut visit: impl FnMut(Move)) {
        for direction in Direction::ALL {
            for to in squares(self.step_targets(direction)) {
                visit(Move::step(Square::first_of(direction.reversed().shift(to.bit())), to));
            }
        }
    }

    /// Visits every way to complete a jump. A man stays a man until its move ends, so one that
    /// reaches the far row has no way on, which is the rule that crowning ends the move.
    fn finish_jump(&self, jump: Move, visit: &mut impl FnMut(Move)) {
        // The piece has left its square, and a king may come back to it.
        let (empty, mut is_complete) = (self.empty() | jump.from().bit(), true);
        for (turn, direction) in Direction::ALL.into_iter().enumerate() {
            let over = direction.shift(jump.to().bit()) & self.theirs & !jump.captured;
            if direction.shift(over) & empty != 0 && self.movers(direction) & jump.from().bit() != 0 {
                is_complete = false;
                self.finish_jump(jump.hopping(turn), visit);
            }
        }
        if is_complete {
            visit(jump);
        }
    }
}
