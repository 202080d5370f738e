//! The terms on which a player gets the engine's advice: none on a running tournament game, none on a game that
//! they are playing against a friend, and on a rated game only at the cost of its rating.

use arbiter::Game;
use engine::Color;
use model::{Aid, ApiError, ErrorKind, GameId};

use crate::caller::Caller;
use crate::record::Record;

/// Refuses advice on the present position of a tournament game, or of a game that the caller is playing against a
/// friend, and on the lines that go on from there.
pub fn require(caller: &Caller, asked: &Game) -> Result<(), ApiError> {
    caller
        .games
        .require_no_help_in_tournament(asked, |running| !running.seats_of(caller.visitor()).is_empty())?;
    for own in caller.store.unfinished_with_friends(caller.visitor())? {
        if would_help(asked, &own) && caller.games.is_being_played(&own, caller.visitor())? {
            let [white, black] = Color::ALL.map(|color| own.title(color));
            return Err(ErrorKind::Forbidden.because(format!(
                "The engine gives no help with your game against a friend ({white} and {black}) until it is over."
            )));
        }
    }
    Ok(())
}

fn would_help(asked: &Game, own: &Record) -> bool {
    // Every line goes on from the usual start.
    let has_begun = own.ply() > 0 || !own.game.has_usual_start();
    let present = own.game.now().key();
    has_begun && (0..=asked.ply()).any(|ply| asked.position(ply).key() == present)
}

/// Makes the game that some advice is about unrated, if it is a rated game of the caller's that is under way.
/// Until their first move, a player may still look at the evaluation. `plies` is the length of the line that was
/// asked about, which may include a move that is on its way.
pub async fn unrate(caller: &Caller, game: Option<GameId>, aid: Aid, plies: usize) -> Result<(), ApiError> {
    match game {
        Some(id) => caller.games.note_aid(id, caller.visitor().clone(), aid, plies).await,
        None => Ok(()),
    }
}
