//! The engine's advice on a position: a hint, live analysis, and the reasons for an evaluation.
//!
//! Each request may name the game that it is `about`. That game becomes unrated before the advice is given.

mod analysis;

use arbiter::Game;
use coach::{Judge, NodeBudget};
use model::{Aid, ApiError, ErrorKind, Explanation, GameId, Line, Move, Remark};

pub use analysis::analyse;

use crate::caller::Caller;
use crate::fair_play;
use crate::pool::wait_briefly_for_tables;

/// Replays a line, and refuses it if advice on it would be unfair to a friend.
async fn replay_if_fair(caller: &Caller, line: Line) -> Result<Game, ApiError> {
    caller
        .run(move |caller| {
            let game = Game::replay(&line)?;
            fair_play::require(caller, &game)?;
            Ok(game)
        })
        .await
}

pub async fn hint(caller: &Caller, line: Line, about: Option<GameId>) -> Result<Move, ApiError> {
    let game = replay_if_fair(caller, line).await?;
    wait_briefly_for_tables(&game.now().begin()).await?;
    let search = caller.search(move |signals| {
        let best = Judge::new(NodeBudget::FULL).best(&game, signals);
        game.branch(game.ply(), best.moves.first().copied())?.history().pop().ok_or_else(no_move)
    });
    let hint = search.await??;
    fair_play::unrate(caller, about, Aid::Hint, 0).await?;
    Ok(hint)
}

/// Explains the hint's move. The search always finds the same move, so the hint itself is not kept.
pub async fn hint_reason(caller: &Caller, line: Line, about: Option<GameId>) -> Result<String, ApiError> {
    let game = replay_if_fair(caller, line).await?;
    wait_briefly_for_tables(&game.now().begin()).await?;
    let search = caller.search(move |signals| {
        let mut judge = Judge::new(NodeBudget::FULL);
        let best = Some(judge.best(&game, signals)).filter(|best| !best.moves.is_empty())?;
        Some(coach::why_best(&mut judge, &game, &best, signals))
    });
    let reason = search.await?.ok_or_else(no_move)?;
    fair_play::unrate(caller, about, Aid::Hint, 0).await?;
    Ok(reason)
}

/// Comments on the move at `ply` of one of the caller's coached games.
pub async fn remark(caller: &Caller, id: GameId, ply: usize) -> Result<Option<Remark>, ApiError> {
    let load = caller.run(move |caller| {
        let record = caller.store.get(&id)?;
        if !record.is_coached() || record.seats_of(caller.visitor()).is_empty() {
            return Err(ErrorKind::Forbidden.because("The coach comments only on your own coached games."));
        } else if ply >= record.ply() {
            return Err(ErrorKind::Conflict.because("That move has not been played."));
        }
        let game = record.game.up_to(ply + 2);
        fair_play::require(caller, &game)?;
        Ok(game)
    });
    let game = load.await?;
    wait_briefly_for_tables(&game).await?;
    caller.search(move |signals| coach::remark(&mut Judge::new(NodeBudget::FULL), &game, ply, signals)).await
}

fn no_move() -> ApiError {
    ErrorKind::Conflict.because("There is no legal move in this position.")
}

pub async fn explain(caller: &Caller, line: Line, about: Option<GameId>) -> Result<Explanation, ApiError> {
    let game = replay_if_fair(caller, line).await?;
    fair_play::unrate(caller, about, Aid::Evaluation, game.ply()).await?;
    caller.search(move |signals| coach::explain(&mut Judge::new(NodeBudget::FULL), &game, signals)).await
}
