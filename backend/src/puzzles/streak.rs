//! The streak: the puzzles get harder, and the first miss ends the run.

use model::{ApiError, StreakRun, Variant};

use super::book::Book;
use super::training::Solver;
use crate::caller::Caller;
use crate::store::Streak;

const FIRST_RATING: u32 = 700;
const STEP: u32 = 60;

/// The id of the run's puzzle. It stays the same until it is solved or missed, so a reload skips nothing.
pub fn pose(caller: &Caller, variant: Variant, solver: &Solver) -> Result<String, ApiError> {
    let player = &caller.visitor().player;
    let Streak { run, puzzle } = caller.store.streak(player, variant)?;
    if let Some(id) = puzzle.filter(|id| Book::of(variant).get(id).is_some()) {
        return Ok(id);
    }
    let run = if run.is_over { StreakRun { best: run.best, ..StreakRun::default() } } else { run };
    let id = solver.easiest_from(FIRST_RATING + STEP * run.length).id.clone();
    caller.store.save_streak(player, variant, Streak { run, puzzle: Some(id.clone()) })?;
    Ok(id)
}

/// Lengthens or ends the run, if a result is that of its puzzle, and returns whether it is.
pub fn record(caller: &Caller, variant: Variant, id: &str, is_solved: bool) -> Result<bool, ApiError> {
    let player = &caller.visitor().player;
    let Streak { run, puzzle } = caller.store.streak(player, variant)?;
    let is_in_run = puzzle.as_deref() == Some(id);
    if is_in_run {
        let length = run.length + u32::from(is_solved);
        let run = StreakRun { length, is_over: !is_solved, best: run.best.max(length) };
        caller.store.save_streak(player, variant, Streak { run, puzzle: None })?;
    }
    Ok(is_in_run)
}
