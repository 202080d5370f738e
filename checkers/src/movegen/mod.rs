//! Legal move generation. A *step* is a move to an adjacent square. A *jump* is a capturing move, made of one
//! or more *hops*.

mod perft;

use std::hint::select_unpredictable;

use engine::Color;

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

    /// Whether the side not to move would have a capture if it were its turn.
    pub fn is_threatened(&self) -> bool {
        self.threatened() != 0
    }

    /// The possible premoves of the side not to move: the steps and single jumps that it might have after its
    /// opponent's move.
    pub fn premoves(&self) -> Vec<Move> {
        let waiting = self.passed();
        let mut moves = Vec::new();
        let cleared = Position { theirs: 0, ..waiting };
        cleared.each_step(|mv| moves.push(mv));
        for (direction_index, direction) in Direction::ALL.into_iter().enumerate() {
            let back = direction.reversed();
            let starts =
                waiting.movers(direction) & back.shift(cleared.empty() & back.shift(cleared.empty()));
            moves.extend(squares(starts).map(|from| Move::step(from, from).with_hop(direction_index)));
        }
        moves
    }

    /// Calls `visit` with each legal move.
    #[inline(always)]
    pub(crate) fn each_move(&self, mut visit: impl FnMut(Move)) {
        match (self.ours & self.kings, self.turn) {
            (0, Color::Black) => self.each_move_without_kings(Direction::forward(Color::Black), visit),
            (0, Color::White) => self.each_move_without_kings(Direction::forward(Color::White), visit),
            _ if self.must_jump() => self.each_jump(&mut visit),
            _ => self.each_step(visit),
        }
    }

    /// Generates the moves of a side that has no kings, which covers most of the game. Steps and single jumps
    /// in both directions share one loop, because the processor would often mispredict branches between them.
    #[inline(always)]
    fn each_move_without_kings(&self, [left, right]: [Direction; 2], mut visit: impl FnMut(Move)) {
        let lefts = self.landings(self.ours, left);
        let rights = self.landings(self.ours, right);
        // Multiple jumps are rare, and go to the general generator.
        if self.landings(lefts | rights, left) | self.landings(lefts | rights, right) != 0 {
            return self.each_jump(&mut visit);
        }
        let is_jump = lefts | rights != 0;
        let (mut first, mut second) = select_unpredictable(
            is_jump,
            (lefts, rights),
            (self.step_targets(left), self.step_targets(right)),
        );
        while first | second != 0 {
            let (targets, direction) = select_unpredictable(first != 0, (first, left), (second, right));
            let to = targets & targets.wrapping_neg();
            second ^= select_unpredictable(first != 0, 0, to);
            first &= !to;
            visit(Move::single(direction, to, is_jump));
        }
    }

    /// The squares on which `pieces` can land by one hop in a direction.
    #[inline(always)]
    fn landings(&self, pieces: u64, direction: Direction) -> u64 {
        direction.shift(direction.shift(pieces) & self.theirs) & self.empty()
    }

    #[inline(never)]
    fn each_jump(self, visit: &mut impl FnMut(Move)) {
        squares(self.jumpers()).for_each(|from| self.finish_jump(Move::step(from, from), visit));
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
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> u64 {
        Direction::ALL
            .into_iter()
            .fold(0, |all, direction| all | direction.reversed().shift(self.capturable(direction)))
    }

    /// The enemy pieces that can be captured by a first hop in a direction.
    #[inline(always)]
    pub(crate) fn capturable(&self, direction: Direction) -> u64 {
        direction.shift(self.movers(direction)) & self.theirs & direction.reversed().shift(self.empty())
    }

    /// The pieces of the side to move that the other could capture by a first hop.
    #[inline(always)]
    pub(crate) fn threatened(&self) -> u64 {
        let waiting = self.passed();
        Direction::ALL.into_iter().fold(0, |all, direction| all | waiting.capturable(direction))
    }

    /// The squares to which a piece can step without being captured at once.
    #[inline(always)]
    pub(crate) fn safe_steps(&self) -> u64 {
        let waiting = self.passed();
        let reach = |direction: Direction| direction.shift(waiting.movers(direction));
        let mut covered = 0;
        let mut steps = 0;
        for direction in Direction::ALL {
            covered |= reach(direction) & direction.reversed().shift(self.empty());
            // An enemy straight ahead can land where the piece came from.
            steps |= self.step_targets(direction) & !reach(direction.reversed());
        }
        steps & !covered
    }

    /// The pieces that may move in a direction: all of them if it is forwards, and only the kings otherwise.
    #[inline(always)]
    fn movers(&self, direction: Direction) -> u64 {
        if direction.is_forward_for(self.turn) { self.ours } else { self.ours & self.kings }
    }

    #[inline(always)]
    fn step_targets(&self, direction: Direction) -> u64 {
        direction.shift(self.movers(direction)) & self.empty()
    }

    #[inline(always)]
    pub(crate) fn each_step(&self, mut visit: impl FnMut(Move)) {
        for direction in Direction::ALL {
            for to in squares(self.step_targets(direction)) {
                visit(Move::step(Square::first_of(direction.reversed().shift(to.bit())), to));
            }
        }
    }

    /// Visits every way to complete a jump. A man is not crowned until its move ends, so one that reaches the
    /// far row cannot jump on. That is the rule that crowning ends the move.
    fn finish_jump(&self, jump: Move, visit: &mut impl FnMut(Move)) {
        // The piece has left its square, and a king may come back to it.
        let empty = self.empty() | jump.from().bit();
        let mut is_complete = true;
        for (direction_index, direction) in Direction::ALL.into_iter().enumerate() {
            let over = direction.shift(jump.to().bit()) & self.theirs & !jump.captured;
            if direction.shift(over) & empty != 0 && self.movers(direction) & jump.from().bit() != 0 {
                is_complete = false;
                self.finish_jump(jump.with_hop(direction_index), visit);
            }
        }
        if is_complete {
            visit(jump);
        }
    }
}
