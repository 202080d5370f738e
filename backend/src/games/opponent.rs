//! The engine as a player.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arbiter::{Effort, EngineState, GameMove, ladder, manners};
use engine::search::{Clock, Level, Limits, Signals};
use model::{ApiError, ErrorKind, Player};

use super::{Shared, View, game_time};
use crate::pool::Lane;
use crate::record::Record;

/// With no clock running, the top level thinks for this long. The others reach their own limits much sooner.
const MOVE_TIME: Duration = Duration::from_millis(1_500);
/// However much is on its clock, a level keeps nobody waiting for longer than this.
const LONGEST_TIMED_MOVE: Duration = Duration::from_secs(10);
/// The engine keeps this much on its clock, since on a busy machine even an instant move takes tens of
/// milliseconds.
const RESERVE: Duration = Duration::from_secs(5);
/// With less time than this to plan with, a move is short enough to run at the priority of a request.
const TIME_TROUBLE: Duration = Duration::from_millis(500);
/// A move may take a thread from a longer search once it has waited 0.2% of its remaining time.
const WAIT_DIVISOR: u32 = 500;
/// The pause before an instant reply takes at most 1% of the remaining time.
const PAUSE_DIVISOR: u32 = 100;

/// The engine does not resign to a person who has less than this on their clock, since they may yet run out.
const SHORT_OF_TIME: Duration = Duration::from_secs(30);

/// What the engine does with its turn.
pub enum Reply {
    Move(GameMove),
    Resignation,
}

/// A move that the engine has to find.
#[derive(Clone)]
pub struct Turn {
    record: Arc<Record>,
    /// The level that plays. `None` is a plain search, with no variety in the opening.
    level: Option<Level>,
    /// The seed of the engine's random choices for this move.
    seed: u64,
    limits: Limits,
    flag_falls_at: Option<Instant>,
}

impl Turn {
    /// The engine's turn in a game, or `None` if a person is to move. `server_seed` makes its choices repeatable.
    pub fn of(view: &View, server_seed: Option<u64>) -> Option<Turn> {
        let record = Arc::clone(&view.record);
        let flag_falls_at = view.flag_falls_at();
        let seed = server_seed.map_or_else(rand::random, |seed| seed ^ record.game.now().key());
        let level_limits = Limits::time(flag_falls_at.map_or(MOVE_TIME, |_| LONGEST_TIMED_MOVE));
        let (level, limits) = match record.engine_game()?.players[record.turn()] {
            Player::Human | Player::Open => return None,
            Player::Level(level) => (Some(level), level_limits),
            Player::Matched(rating) => {
                (Some(ladder::level_for_move(rating, record.game.variant(), seed)), level_limits)
            }
            Player::Custom { depth, millis } => {
                (None, Limits::depth(depth).and(Limits::time(Duration::from_millis(millis.into()))))
            }
        };
        // The first move is free, but in a timed game it must not hold up the start.
        let is_free = record.clock().is_some() && flag_falls_at.is_none();
        let limits = if is_free { limits.and(Limits::time(MOVE_TIME)) } else { limits };
        Some(Turn { record, level, seed, limits, flag_falls_at })
    }

    /// The engine resigns only to a person, only once in a game, and not in a scramble for time.
    fn may_resign(&self) -> bool {
        let is_scramble = self
            .record
            .clock()
            .is_some_and(|clock| Duration::from_millis(clock.opponent_millis().into()) < SHORT_OF_TIME);
        self.record.engine_side().is_some()
            && !self.record.is_replay
            && !is_scramble
            && self.lane() != Lane::TimeTrouble
    }

    /// The time that the search may plan with. With no increment, it must last for a game of any length.
    fn time_left(&self) -> Option<Duration> {
        let left = game_time::until(self.flag_falls_at?);
        let divisor = if self.record.clock()?.control.increment == 0 { 2 } else { 1 };
        Some((left.saturating_sub(RESERVE) / divisor).max(left / 16))
    }

    fn lane(&self) -> Lane {
        if self.time_left().is_some_and(|left| left < TIME_TROUBLE) {
            Lane::TimeTrouble
        } else if self.level.is_some_and(|level| level < Level::TOP) {
            Lane::QuickMove
        } else if !self.record.is_between_engines() || self.record.clock().is_some() {
            Lane::Move
        } else {
            Lane::Exhibition
        }
    }

    /// Finds the move. If the server stands still meanwhile, the search runs out of time without having
    /// thought, and so is made again.
    pub(super) async fn choose(self, shared: &Shared) -> Result<Reply, ApiError> {
        shared.require_no_mirror(&self.record)?;
        let stood_still = game_time::stood_still();
        let choice = self.clone().search_in_pool(shared).await;
        if game_time::stood_still() == stood_still { choice } else { self.search_in_pool(shared).await }
    }

    /// The pause before an instant reply holds no search thread.
    async fn search_in_pool(self, shared: &Shared) -> Result<Reply, ApiError> {
        let share = |divisor: u32| self.time_left().map_or(Duration::MAX, |left| left / divisor);
        let pause = shared.settings.pace.min(share(PAUSE_DIVISOR));
        let max_wait = share(WAIT_DIVISOR).min(self.limits.time.unwrap_or(MOVE_TIME) / 2);
        let pool = shared.pool.clone();
        let states = Arc::clone(&shared.engine_states);
        let began = Instant::now();
        let search = shared.pool.run(self.lane(), Some(max_wait), move |signals| {
            states.with(&self.record.id, |state| {
                self.search(began.elapsed(), pool.idle_cores(), state, signals)
            })
        });
        let (choice, ()) = tokio::join!(search, tokio::time::sleep(pause));
        choice?.ok_or_else(|| ErrorKind::Internal.because("The engine found no move."))
    }

    fn search(
        &self,
        waited: Duration,
        idle_cores: usize,
        state: &mut EngineState,
        signals: &Signals,
    ) -> Option<Reply> {
        if self.may_resign() && manners::resigns(&self.record.game, self.level, signals) {
            return Some(Reply::Resignation);
        }
        // The wait for a thread was part of the move's time, and the clock has run during it.
        let mut limits = self.limits;
        limits.time = limits.time.map(|time| time - waited.min(time / 2));
        limits.clock = self.time_left().zip(self.record.clock()).map(|(remaining, clock)| Clock {
            remaining,
            increment: Duration::from_secs(clock.control.increment.into()),
            moves_to_go: None,
        });
        let threads = if self.level == Some(Level::TOP) { 1 + idle_cores } else { 1 };
        let effort = Effort { level: self.level, limits, seed: self.seed, threads };
        self.record.game.choose(effort, state, signals).map(Reply::Move)
    }
}
