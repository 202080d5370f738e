//! Learning from a review: trying another move, and keeping one's faults for "My mistakes".

use arbiter::Game;
use coach::{Judge, NodeBudget, Verdict};
use model::{ApiError, ErrorKind, GameId, Line, Retry, Severity};

use crate::caller::Caller;
use crate::fair_play;
use crate::pool::wait_briefly_for_tables;
use crate::record::{Record, Verdicts};
use crate::store::OwnFault;

/// Keeps the mistakes and blunders of the sides that the caller played.
pub fn keep_own_faults(caller: &Caller, record: &Record, verdicts: &Verdicts) {
    let profile = caller.store.profile(&caller.visitor().player).unwrap_or_default();
    let mut seats = record.seats_of(caller.visitor());
    seats.extend(record.side_of(caller.visitor(), &profile));
    keep_faults(caller, record, verdicts, |ply| seats.contains(&record.game.position(ply).turn()));
}

fn keep_faults(caller: &Caller, record: &Record, verdicts: &Verdicts, is_wanted: impl Fn(usize) -> bool) {
    // What an earlier engine took for a fault may be none.
    let game = &record.game;
    if !verdicts.method.is_current(game) {
        return;
    }
    let faults = puzzles(game, verdicts, is_wanted);
    if !faults.is_empty() {
        // A full disk must not keep a review from being read, and the next reading tries again.
        _ = caller.store.add_faults(record.author(caller.visitor()), &record.id, faults);
    }
}

/// Makes puzzles of a review's mistakes and blunders, at the plies that `is_wanted` accepts.
pub fn puzzles(
    game: &Game,
    verdicts: &Verdicts,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<(String, OwnFault)> {
    let serious = verdicts
        .moves
        .iter()
        .enumerate()
        .filter(|&(ply, verdict)| verdict.severity() >= Some(Severity::Mistake) && is_wanted(ply));
    serious.map(|(ply, verdict)| as_puzzle(game, ply, verdict)).collect()
}

/// Makes a puzzle of a fault. Its id comes from the position, so a mistake that is made in several games is
/// one puzzle.
fn as_puzzle(game: &Game, ply: usize, verdict: &Verdict) -> (String, OwnFault) {
    let earlier = ply.saturating_sub(1);
    let lead_in = Line {
        variant: game.variant(),
        fen: Some(game.position(earlier).frame().fen),
        moves: (earlier..ply).map(|ply| game.code(ply)).collect(),
    };
    let fault = OwnFault { lead_in, played: game.code(ply), better: verdict.best.moves[0].to_string() };
    (format!("{}-{:016x}", game.variant(), game.position(ply).key()), fault)
}

/// Judges another move in a position of a reviewed game.
pub async fn retry(caller: &Caller, id: GameId, ply: usize, code: String) -> Result<Retry, ApiError> {
    let prepare = caller.run(move |caller| {
        let record = caller.store.get(&id)?;
        let verdicts = caller.store.verdicts(&record)?.filter(|_| ply < record.ply());
        let verdicts = verdicts
            .ok_or_else(|| ErrorKind::Conflict.because("That move of the game has not been reviewed."))?;
        let game = record.game.up_to(ply).after(&code)?;
        fair_play::require(caller, &game)?;
        // An imported game does not say which player the caller is, but whoever tries a move again cares
        // about it.
        keep_faults(caller, &record, &verdicts, |own| own == ply && !record.is_played_here());
        Ok((verdicts.moves[ply].clone(), game))
    });
    let (reviewed, tried) = prepare.await?;
    let game = tried.up_to(ply);
    let mv = tried.move_at(ply);
    if mv == reviewed.best.moves[0] {
        Ok(Retry { is_good: true, drop: 0.0, reason: None })
    } else if mv == reviewed.played.moves[0] {
        Ok(answer(&game, &reviewed))
    } else {
        wait_briefly_for_tables(&game).await?;
        caller
            .search(move |signals| answer(&game, &Judge::new(NodeBudget::FULL).verdict(&game, mv, signals)))
            .await
    }
}

fn answer(game: &Game, verdict: &Verdict) -> Retry {
    let reason = coach::why_not(game, verdict);
    Retry { is_good: verdict.severity().is_none(), drop: verdict.drop, reason }
}
