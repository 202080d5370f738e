//! The engine helps nobody with a game that they are playing against a friend.

use arbiter::Game;
use engine::Color;
use model::{ApiError, ErrorKind};

use crate::caller::Caller;

/// Every game passes through the first positions, so a forgotten one must not shut them off.
const COMMON_PLIES: usize = 2;
/// Nor must one that stopped in the opening shut off every game that goes on from there.
const OPENING_PLIES: usize = 6;

/// Refuses advice on a game that the caller is playing against a friend.
pub fn require(caller: &Caller, asked: &Game) -> Result<(), ApiError> {
    let own_games = caller.store.unfinished_with_friends(&caller.visitor().browser)?;
    let helped = own_games.iter().find(|own| would_help(asked, &own.game));
    helped.map_or(Ok(()), |own| {
        let [white, black] = Color::ALL.map(|color| own.title(color));
        Err(ErrorKind::Forbidden.because(format!(
            "The engine gives no help with your game against a friend ({white} and {black}) until it is over."
        )))
    })
}

/// Whether a line ends on a position of a game, or looks ahead from where that game stands.
fn would_help(asked: &Game, own: &Game) -> bool {
    let keys =
        |game: &Game, first: usize| Vec::from_iter((first..=game.ply()).map(|ply| game.position(ply).key()));
    let telling = keys(own, if own.has_usual_start() { COMMON_PLIES } else { 0 });
    let looks_ahead = telling.len() > OPENING_PLIES && keys(asked, 0).contains(&own.now().key());
    telling.contains(&asked.now().key()) || looks_ahead
}
