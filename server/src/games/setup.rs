//! Checking what a new game is asked to be.

use std::ops::RangeInclusive;

use app::service::Setup;
use arbiter::Game;
use engine::Color;
use model::{ApiError, ErrorKind, Player, Sides, TimeControl};

use crate::access::Visitor;
use crate::record::{Clock, FriendGame, Record};

pub fn record(Setup { start, players, clock, name }: Setup, creator: &Visitor) -> Result<Record, ApiError> {
    let game = Game::replay(&start)?;
    let name = tidy_name(name.as_deref())?;
    for color in Color::ALL {
        if let Player::Custom { depth, millis } = players[color] {
            within("depth", depth, Player::DEPTHS)?;
            within("thinking time in milliseconds", millis, Player::MILLIS)?;
        }
        if players[color] == Player::Open && players[!color].is_engine() {
            return Err(
                ErrorKind::Invalid.because("An open seat is for a friend to play a person, not the engine.")
            );
        }
    }
    if let Some(TimeControl { base, increment }) = clock {
        within("clock's base time in seconds", base, TimeControl::BASES)?;
        within("increment in seconds", increment, TimeControl::INCREMENTS)?;
    }
    let is_creator = |color: Color| players[color].is_human();
    let seats = Sides::from_fn(|color| is_creator(color).then(|| creator.key.clone()));
    Ok(Record {
        names: Sides::from_fn(|color| name.clone().filter(|_| is_creator(color) && !is_creator(!color))),
        friends: players.find(|&player| player == Player::Open).map(|_| FriendGame::new(seats)),
        clock: clock.map(Clock::new),
        ..Record::new(game, players, creator)
    })
}

/// A name on one line, or `None` if it is blank.
pub fn tidy_name(name: Option<&str>) -> Result<Option<String>, ApiError> {
    let words = name.unwrap_or_default().split(|c: char| c.is_whitespace() || c.is_control());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if name.chars().count() > Player::MAX_NAME_LETTERS {
        return Err(ErrorKind::Invalid
            .because(format!("A name may have at most {} letters.", Player::MAX_NAME_LETTERS)));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn within(name: &str, value: u32, range: RangeInclusive<u32>) -> Result<(), ApiError> {
    let message = || format!("The {name} must be from {} to {}, not {value}.", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(|| ErrorKind::Invalid.because(message()))
}
