//! The engine as a player.

use std::ops::RangeInclusive;
use std::time::Duration;

use app::model::{ApiError, ErrorKind, Player};
use engine::search::{Level, Limits, Request, Searcher, Signals};
use engine::{Game, Move};

use super::{Record, Venue};
use crate::pool::{HASH_MEGABYTES, Priority};

/// The top level thinks for this long. The others reach their own limits much sooner.
const MOVE_TIME: Duration = Duration::from_millis(1_500);

/// A move that the engine has to find.
pub struct Turn {
    game: Game,
    /// `None` for a plain search, with no variety in the opening.
    level: Option<Level>,
    limits: Limits,
    priority: Priority,
}

impl Turn {
    /// `None` if a person is to move.
    pub fn of(record: &Record) -> Option<Turn> {
        let (level, limits) = match record.mover() {
            Player::Human => return None,
            Player::Level(level) => (Some(level), Limits::time(MOVE_TIME)),
            Player::Custom { depth, millis } => {
                (None, Limits::depth(depth).and(Limits::time(Duration::from_millis(millis.into()))))
            }
        };
        let priority = if record.has_human() { Priority::Move } else { Priority::Exhibition };
        Some(Turn { game: record.game.clone(), level, limits, priority })
    }

    /// The pause before an instant reply holds no search thread.
    pub(super) async fn choose(self, venue: &Venue) -> Result<Move, ApiError> {
        let pool = venue.pool.clone();
        let search = venue.pool.run(self.priority, move |signals| self.search(signals, pool.idle_threads()));
        let (choice, ()) = tokio::join!(search, tokio::time::sleep(venue.pace));
        choice?.ok_or_else(|| ErrorKind::Internal.because("The engine found no move."))
    }

    fn search(&self, signals: &Signals, spare_cores: usize) -> Option<Move> {
        let request = Request::new(&self.game, self.limits);
        let is_full_strength = self.level.is_none_or(|level| level == Level::TOP);
        let mut searcher = Searcher::new(if is_full_strength { HASH_MEGABYTES } else { 0 });
        if self.level == Some(Level::TOP) {
            searcher.set_threads(1 + spare_cores);
        }
        let report = match self.level {
            Some(level) => searcher.play(level, rand::random(), &request, signals, |_| {}),
            None => searcher.search(&request, signals, |_| {}),
        };
        report.best_move()
    }
}

pub fn validate(player: Player) -> Result<(), ApiError> {
    let within = |name: &str, value: u32, range: RangeInclusive<u32>| {
        let message =
            || format!("The {name} must be from {} to {}, not {value}.", range.start(), range.end());
        range.contains(&value).then_some(()).ok_or_else(|| ErrorKind::Invalid.because(message()))
    };
    match player {
        Player::Human | Player::Level(_) => Ok(()),
        Player::Custom { depth, millis } => within("depth", depth, Player::DEPTHS).and(within(
            "thinking time in milliseconds",
            millis,
            Player::MILLIS,
        )),
    }
}
