//! Sharing out a clock's time among the moves of a game.

use std::time::Duration;

/// A move's share is the time that can be spent, divided by at most this many moves.
const MOVES_WITH_INCREMENT: u32 = 20;
/// With no increment, time that is spent early never comes back, so the shares are smaller.
const MOVES_WITHOUT_INCREMENT: u32 = 30;
/// A hard move may take up to this many shares.
const MOST_SHARES: u32 = 10;
/// The overhead of at most this many later moves is kept back.
const RESERVED_MOVES: u32 = 75;
/// Even when only the reserve is left, a move may use the clock divided by this, so that it is not played
/// blind.
const SMALLEST_SHARE: u32 = 400;

/// A player's clock.
///
/// ```
/// use std::time::Duration;
///
/// use engine::search::{Clock, Limits, Request, Searcher, Signals};
/// use engine::{Game, Position, Variant};
///
/// let mut limits = Limits::default();
/// let remaining = Duration::from_secs(60);
/// limits.clock = Some(Clock { remaining, increment: Duration::ZERO, moves_to_go: None });
///
/// // On the clock, the only legal move is played at once.
/// let game = Game::new(Position::from_fen("k7/8/8/8/8/8/1r6/K6r w", Variant::Sacrifice)?);
/// let report = Searcher::new(1).search(&Request::new(&game, limits), &Signals::default(), |_| {});
/// assert_eq!(report.depth, 1);
/// assert_eq!(report.best_move().unwrap().to_string(), "a1b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left. [`Limits::move_overhead`](super::Limits::move_overhead) allows for delays.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The number of moves until the next time control, if there is one.
    pub moves_to_go: Option<u32>,
}

/// How long one move may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveTime {
    /// No new depth is begun after this time, which the search scales by how hard the choice looks.
    pub soft: Duration,
    /// The search stops at this time, even in the middle of a depth.
    pub hard: Duration,
}

impl Clock {
    /// Returns the time for the next move, if every move also loses `overhead` outside the search.
    pub(super) fn move_time(self, overhead: Duration) -> MoveTime {
        let moves_to_go = self.moves_to_go.map_or(u32::MAX, |moves| moves.max(1));
        let remaining = self.remaining.saturating_sub(overhead);
        // The increment pays for the overhead first. What it cannot pay must come from a reserve.
        let gain_per_move = self.increment.saturating_sub(overhead);
        let loss_per_move = overhead.saturating_sub(self.increment);
        let reserve = loss_per_move.saturating_mul((moves_to_go - 1).min(RESERVED_MOVES));
        let spendable = remaining.saturating_sub(reserve);

        let expects_more_time = !self.increment.is_zero() || self.moves_to_go.is_some();
        let moves = if expects_more_time { MOVES_WITH_INCREMENT } else { MOVES_WITHOUT_INCREMENT };
        let share = (spendable / moves.min(moves_to_go)).saturating_add(gain_per_move / 4 * 3);
        let least = remaining / SMALLEST_SHARE;
        // A depth that runs long has usually found trouble, and is worth many shares to finish.
        let hard = share.saturating_mul(MOST_SHARES).min(spendable / 10 * 7).max(least);
        MoveTime { soft: (share / 5 * 3).clamp(least, hard), hard }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The default of the UCI option `Move Overhead`.
    const OVERHEAD: Duration = Duration::from_millis(10);
    const DELAY: Duration = Duration::from_millis(5);
    const LONGEST_GAME: u32 = 1_000;

    fn clock(remaining_millis: u64, increment_millis: u64) -> Clock {
        let [remaining, increment] = [remaining_millis, increment_millis].map(Duration::from_millis);
        Clock { remaining, increment, moves_to_go: None }
    }

    /// Simulates a game in which each search takes the time that `search` says, and each move is delayed.
    /// Returns the number of moves that are made before the flag falls.
    fn moves_made(mut clock: Clock, mut search: impl FnMut(MoveTime) -> Duration) -> u32 {
        for made in 0..LONGEST_GAME {
            let used = search(clock.move_time(OVERHEAD)) + DELAY;
            let Some(left) = clock.remaining.checked_sub(used) else { return made };
            clock.remaining = left + clock.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves.saturating_sub(1));
        }
        LONGEST_GAME
    }

    #[test]
    fn eight_seconds_last_130_moves_even_if_every_search_runs_to_its_hard_limit() {
        let made = moves_made(clock(8_000, 0), |time| time.hard);
        assert!(made >= 130, "{made}");
    }

    #[test]
    fn eight_seconds_last_200_moves_when_searches_vary_as_in_a_game() {
        for seed in 0..100 {
            let mut rng = Rng::with_seed(seed);
            let made =
                moves_made(clock(8_000, 0), |time| time.soft.mul_f64(0.5 + 3.0 * rng.f64()).min(time.hard));
            assert!(made >= 200, "{made} with seed {seed}");
        }
    }

    #[test]
    fn the_flag_never_falls_if_the_increment_covers_the_delay() {
        for increment in [5, 10, 20, 1_000] {
            assert_eq!(moves_made(clock(1_000, increment), |time| time.hard), LONGEST_GAME, "{increment}");
        }
    }

    #[test]
    fn the_next_time_control_is_always_reached() {
        for moves in [1, 2, 40, 100] {
            let clock = Clock { moves_to_go: Some(moves), ..clock(2_000, 0) };
            assert!(moves_made(clock, |time| time.hard) >= moves, "{moves}");
        }
    }

    #[test]
    fn a_hard_move_may_take_much_of_the_clock_and_a_usual_one_takes_little() {
        for (clock, hard_percent) in
            [(clock(8_000, 0), 30), (clock(4_000, 40), 55), (clock(1_000, 1_000), 69)]
        {
            let time = clock.move_time(OVERHEAD);
            assert_eq!(100 * time.hard.as_micros() / clock.remaining.as_micros(), hard_percent);
        }
        assert_eq!(clock(4_000, 40).move_time(OVERHEAD).soft.as_millis(), 133);
    }

    #[test]
    fn no_clock_allows_more_time_than_it_has() {
        let times = [Duration::ZERO, DELAY, Duration::from_secs(60), Duration::MAX];
        for remaining in times {
            for (increment, overhead) in
                times.into_iter().flat_map(|first| times.map(|second| (first, second)))
            {
                for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                    let time = Clock { remaining, increment, moves_to_go }.move_time(overhead);
                    assert!(time.soft <= time.hard && time.hard <= remaining.saturating_sub(overhead));
                }
            }
        }
    }
}
