//! The engine as a player.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arbiter::Effort;
use engine::search::{Clock, Level, Limits, Signals};
use model::{ApiError, ErrorKind, Move, Player};

use super::{Shared, View};
use crate::pool::Priority;
use crate::record::Record;

/// With no clock running, the top level thinks for this long. The others reach their own limits much sooner.
const MOVE_TIME: Duration = Duration::from_millis(1_500);
/// However much is on its clock, a level keeps nobody waiting for longer than this.
const LONGEST_TIMED_MOVE: Duration = Duration::from_secs(10);
/// Kept in hand for storing the move.
const OVERHEAD: Duration = Duration::from_millis(100);
/// The pause before an instant reply takes no more than this share of the clock.
const PAUSE_DIVISOR: u32 = 100;

/// A move that the engine has to find.
pub struct Turn {
    record: Arc<Record>,
    /// `None` for a plain search, with no variety in the opening.
    level: Option<Level>,
    limits: Limits,
    flag_falls_at: Option<Instant>,
}

impl Turn {
    /// `None` if a person is to move.
    pub fn of(view: &View) -> Option<Turn> {
        let (record, flag_falls_at) = (Arc::clone(&view.record), view.flag_falls_at());
        let (level, limits) = match record.players[record.turn()] {
            Player::Human | Player::Open => return None,
            Player::Level(level) => {
                (Some(level), Limits::time(flag_falls_at.map_or(MOVE_TIME, |_| LONGEST_TIMED_MOVE)))
            }
            Player::Custom { depth, millis } => {
                (None, Limits::depth(depth).and(Limits::time(Duration::from_millis(millis.into()))))
            }
        };
        // The first move is free, but in a timed game it must not hold up the start.
        let is_free = record.clock.is_some() && flag_falls_at.is_none();
        let limits = if is_free { limits.and(Limits::time(MOVE_TIME)) } else { limits };
        Some(Turn { record, level, limits, flag_falls_at })
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.flag_falls_at?.saturating_duration_since(Instant::now() + OVERHEAD))
    }

    /// The pause before an instant reply holds no search thread.
    pub(super) async fn choose(self, shared: &Shared) -> Result<Move, ApiError> {
        let is_leisurely = self.level.is_none() && self.limits.time > Some(LONGEST_TIMED_MOVE);
        let priority =
            if self.record.has_human() && !is_leisurely { Priority::Move } else { Priority::Exhibition };
        let pause =
            shared.timings.pace.min(self.time_left().map_or(Duration::MAX, |left| left / PAUSE_DIVISOR));
        let pool = shared.pool.clone();
        let search = shared.pool.run(priority, move |signals| self.search(signals, pool.idle_threads()));
        let (choice, ()) = tokio::join!(search, tokio::time::sleep(pause));
        choice?.ok_or_else(|| ErrorKind::Internal.because("The engine found no move."))
    }

    fn search(&self, signals: &Signals, spare_cores: usize) -> Option<Move> {
        // The clock is read only now, since it has run while the search waited for a thread.
        let mut limits = self.limits;
        limits.clock = self.time_left().zip(self.record.clock.as_ref()).map(|(remaining, clock)| Clock {
            remaining,
            increment: Duration::from_secs(clock.control.increment.into()),
            moves_to_go: None,
        });
        let threads = if self.level == Some(Level::TOP) { 1 + spare_cores } else { 1 };
        self.record.game.choose(Effort { level: self.level, limits, seed: rand::random(), threads }, signals)
    }
}
