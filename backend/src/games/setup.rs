//! Validating the request for a new game.

use std::fmt::Display;
use std::ops::RangeInclusive;

use arbiter::{Game, ladder};
use engine::Color;
use model::{Aid, ApiError, ErrorKind, Line, Odds, Player, Sides, TimeControl};
use unicode_normalization::UnicodeNormalization;

use crate::players::Visitor;
use crate::record::{Clock, EngineGame, FriendGame, Kind, Record};

/// The choices in a request for a new game.
#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Line,
    pub players: Sides<Player>,
    pub clock: Option<TimeControl>,
    /// The creator's name in this game, in place of the one in their profile.
    pub name: Option<String>,
    pub is_coached: bool,
    pub odds: Option<Odds>,
}

/// Checks a setup, and makes the new game's record.
pub(super) fn record(
    Setup { start, players, clock, name, is_coached, odds }: Setup,
    creator: &Visitor,
) -> Result<Record, ApiError> {
    // The engine's side, if its opponent is a person.
    let engine_side = players.find(|player| player.is_engine()).filter(|&engine| players[!engine].is_human());
    let game = match odds {
        Some(odds) => start_at_odds(&start, odds, engine_side)?,
        None => Game::replay(&start)?,
    };
    let name = tidy_name(name.as_deref())?;
    for color in Color::ALL {
        if let Player::Custom { depth, millis } = players[color] {
            require_within("depth", depth, Player::DEPTHS)?;
            require_within("thinking time in milliseconds", millis, Player::MILLIS)?;
        }
        if let Player::Matched(rating) = players[color] {
            require_within("engine's rating", rating, ladder::range(start.variant))?;
        }
        if players[color] == Player::Open && players[!color].is_engine() {
            return Err(
                ErrorKind::Invalid.because("An open seat is for a friend to play a person, not the engine.")
            );
        }
    }
    check_clock(clock)?;

    if is_coached && engine_side.is_none() {
        return Err(ErrorKind::Invalid.because("The coach helps only a person who plays the engine."));
    }

    let clock = clock.map(Clock::new);
    let is_creator = |color: Color| players[color].is_human();
    let kind = if players.find(|player| player.is_engine()).is_some() {
        Kind::Engine(EngineGame { players, clock, paused: false, aid: is_coached.then_some(Aid::Coach) })
    } else if players.find(|&player| player == Player::Open).is_some() {
        let mut friends = FriendGame::new(clock);
        if let Some(side) = players.find(|player| player.is_human()) {
            friends.seat(side, creator);
        }
        Kind::Friend(friends)
    } else {
        Kind::Board { clock }
    };
    Ok(Record {
        names: Sides::from_fn(|color| name.clone().filter(|_| is_creator(color) && !is_creator(!color))),
        ..Record::new(kind, game, creator.player.clone())
    })
}

pub(crate) fn check_clock(clock: Option<TimeControl>) -> Result<(), ApiError> {
    let Some(TimeControl { base, increment }) = clock else { return Ok(()) };
    require_within("clock's base time in seconds", base, TimeControl::BASES)?;
    require_within("increment in seconds", increment, TimeControl::INCREMENTS)
}

fn start_at_odds(start: &Line, odds: Odds, giver: Option<Color>) -> Result<Game, ApiError> {
    let refusal = |cause: &str| ErrorKind::Invalid.because(cause);
    let giver = giver.ok_or_else(|| refusal("Odds are only for a person who plays the engine."))?;
    if start.fen.is_some() {
        return Err(refusal(
            "A game at odds has a start of its own. Choose either the odds or the position.",
        ));
    }
    Game::at_odds(start.variant, odds, giver).ok_or_else(|| refusal("Checkers cannot be played at odds."))
}

/// Puts a person's name on one line, with single spaces. A blank name is `None`.
pub(crate) fn tidy_name(name: Option<&str>) -> Result<Option<String>, ApiError> {
    tidy_line(name.unwrap_or_default(), Player::MAX_NAME_LETTERS)
}

/// Like [`tidy_name`], for any name of up to `most` letters.
pub(crate) fn tidy_line(name: &str, most: usize) -> Result<Option<String>, ApiError> {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let name: String = name.nfc().collect();
    if name.chars().count() > most {
        return Err(ErrorKind::Invalid.because(format!("A name may have at most {most} letters.")));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

pub(crate) fn require_within<T: Copy + Display + PartialOrd>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), ApiError> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(ErrorKind::Invalid.because(format!(
        "The {name} must be from {} to {}, not {value}.",
        range.start(),
        range.end()
    )))
}
