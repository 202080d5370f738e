//! Refuses the engine's advice to a player during their game against a friend.

use arbiter::Game;
use engine::Color;
use model::{ApiError, ErrorKind};

use crate::caller::Caller;

/// Every game passes through its first positions, so a forgotten game must not block advice on those.
const COMMON_PLIES: usize = 2;
/// A game that stopped within this many plies does not block advice on the games that go on from there.
const OPENING_PLIES: usize = 6;

/// Refuses advice on a game that the caller is playing against a friend.
pub fn require(caller: &Caller, asked: &Game) -> Result<(), ApiError> {
    let own_games = caller.store.unfinished_with_friends(&caller.visitor().browser)?;
    let Some(own) = own_games.iter().find(|own| would_help(asked, &own.game)) else { return Ok(()) };
    let [white, black] = Color::ALL.map(|color| own.title(color));
    Err(ErrorKind::Forbidden.because(format!(
        "The engine gives no help with your game against a friend ({white} and {black}) until it is over."
    )))
}

/// Whether a line ends on a position of a game, or looks ahead from where that game stands.
fn would_help(asked: &Game, own: &Game) -> bool {
    let keys =
        |game: &Game, first: usize| Vec::from_iter((first..=game.ply()).map(|ply| game.position(ply).key()));
    let own_positions = keys(own, if own.has_usual_start() { COMMON_PLIES } else { 0 });
    let looks_ahead = own_positions.len() > OPENING_PLIES && keys(asked, 0).contains(&own.now().key());
    own_positions.contains(&asked.now().key()) || looks_ahead
}
