//! The engine as a player.

use std::ops::RangeInclusive;
use std::time::Duration;

use app::model::{ApiError, ErrorKind, Player};
use engine::search::{Level, Limits, Request};
use engine::{Game, Move};

use super::Venue;
use crate::pool::Priority;

/// The top level thinks for this long. The others reach their own limits much sooner.
const MOVE_TIME: Duration = Duration::from_millis(1_500);

pub struct Strength {
    level: Level,
    limits: Limits,
}

/// How the engine plays for this player; `None` for a person.
pub fn strength(player: Player) -> Option<Strength> {
    match player {
        Player::Human => None,
        Player::Level(level) => Some(Strength { level, limits: Limits::time(MOVE_TIME) }),
        Player::Custom { depth, millis } => {
            let limits = Limits::depth(depth).and(Limits::time(Duration::from_millis(millis.into())));
            Some(Strength { level: Level::TOP, limits })
        }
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

/// Chooses the engine's move. The pause before an instant reply holds no search thread.
pub async fn choose(
    venue: &Venue,
    game: Game,
    Strength { level, limits }: Strength,
) -> Result<Move, ApiError> {
    let search = venue.pool.run(Priority::Move, move |searcher, signals| {
        searcher.play(level, rand::random(), &Request::new(&game, limits), signals, |_| {}).best_move()
    });
    let (choice, ()) = tokio::join!(search, tokio::time::sleep(venue.pace));
    choice?.ok_or_else(|| ErrorKind::Internal.because("The engine found no move."))
}
