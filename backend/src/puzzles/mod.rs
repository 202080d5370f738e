//! The puzzle trainer. Each request carries the moves so far, so nothing is kept but the results.

mod book;
mod exercise;
mod streak;
mod training;
mod worksheet;

use arbiter::{EngineState, Game, Query};
use engine::Square;
use engine::search::Limits;
use model::{
    ApiError, Difficulty, ErrorKind, LeadIn, Outcome, Puzzle, PuzzleSet, Stage, Theme, Training, Variant,
};

use crate::caller::Caller;
use crate::fair_play;
use crate::pool::wait_briefly_for_tables;
use crate::repertoire::SCHEDULE_PREFIX;
use crate::store::Attempt;
use book::Book;
use exercise::{Alternative, Exercise};
use training::Solver;
pub use worksheet::worksheet;

pub fn training(caller: &Caller, variant: Variant) -> Result<Training, ApiError> {
    let attempts = caller.store.attempts(&caller.visitor().player)?;
    let Mistakes { due, scheduled } = mistakes(caller, variant)?;
    let run = caller.store.streak(&caller.visitor().player, variant)?.run;
    Ok(Solver::of(&attempts, variant).summary(due.len(), scheduled, caller.store.today()?, run))
}

/// The puzzles in "My mistakes" that are played on one kind of board.
struct Mistakes {
    /// The ids of the puzzles that are due for practice. The one that has been due longest comes first.
    due: Vec<String>,
    /// How many more are scheduled for later.
    scheduled: usize,
}

/// Whether the caller has played today's puzzle to its end.
pub(crate) fn is_daily_done(caller: &Caller, variant: Variant) -> Result<bool, ApiError> {
    let daily = Book::of(variant).daily(caller.store.today()?);
    Ok(caller.store.has_ended_puzzle(&caller.visitor().player, &daily.id)?)
}

/// How many of the caller's mistakes on a variant's board are due for practice.
pub(crate) fn count_due_mistakes(caller: &Caller, variant: Variant) -> Result<usize, ApiError> {
    Ok(caller.store.count_due(&caller.visitor().player, |id| is_on_board(id, variant))?)
}

/// Whether a scheduled id is that of a puzzle which is played on the board of a variant.
fn is_on_board(id: &str, variant: Variant) -> bool {
    let mut variants = Variant::ALL.into_iter().filter(|&own| variant.shares_board_with(own));
    // The id of a fault from the player's own game begins with its variant.
    match id.split_once('-') {
        _ if id.starts_with(SCHEDULE_PREFIX) => false,
        Some((name, _)) => variants.any(|own| own.name() == name),
        None => variants.any(|own| Book::of(own).get(id).is_some()),
    }
}

fn no_such_theme() -> ApiError {
    ErrorKind::NotFound.because("There is no puzzle with that theme.")
}

fn mistakes(caller: &Caller, variant: Variant) -> Result<Mistakes, ApiError> {
    let mut mistakes = Mistakes { due: Vec::new(), scheduled: 0 };
    for repetition in caller.store.repetitions(&caller.visitor().player)? {
        if !is_on_board(&repetition.puzzle, variant) {
            continue;
        } else if repetition.is_due {
            mistakes.due.push(repetition.puzzle);
        } else {
            mistakes.scheduled += 1;
        }
    }
    Ok(mistakes)
}

pub fn pose(
    caller: &Caller,
    variant: Variant,
    id: Option<String>,
    set: Option<PuzzleSet>,
    theme: Option<Theme>,
    difficulty: Difficulty,
) -> Result<Puzzle, ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let id = match (id, set) {
        (Some(id), _) => id,
        (_, Some(PuzzleSet::Daily)) => Book::of(variant).daily(store.today()?).id.clone(),
        (_, Some(PuzzleSet::Mistakes)) => {
            mistakes(caller, variant)?.due.into_iter().next().ok_or_else(|| {
                ErrorKind::NotFound.because(
                    "No mistake is due. They come from your reviewed games, and from puzzles that you fail.",
                )
            })?
        }
        (_, Some(PuzzleSet::Streak)) => {
            streak::pose(caller, variant, &Solver::of(&store.attempts(&visitor.player)?, variant))?
        }
        (None, None) => {
            let attempts = store.attempts(&visitor.player)?;
            let solver = Solver::of(&attempts, variant);
            solver.next(theme, difficulty).ok_or_else(no_such_theme)?.id.clone()
        }
    };
    let exercise = Exercise::find(caller, &id)?;
    // On a full disk the puzzle still opens, and the last try goes on.
    _ = store.begin_try(&visitor.player, &id);
    describe(caller, &exercise, &exercise.solution.up_to(0), Stage::Begun)
}

/// Judges the last of `moves`. Those before it must be the solution's, replies included.
pub async fn answer(caller: &Caller, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
    let read = caller.run(move |caller| {
        let (text, earlier) =
            moves.split_last().ok_or_else(|| ErrorKind::Invalid.because("No move was given."))?;
        let exercise = find_for_help(caller, &id)?;
        let game = exercise.follow(earlier)?;
        Ok((game.after(text)?, game, exercise))
    });
    let (after, before, exercise) = read.await?;
    let ply = before.ply();
    let mv = after.move_at(ply);
    // Any mate will do.
    if after.result().0 == Outcome::Checkmate || after == exercise.solution {
        return finish(caller, exercise, after, Stage::Solved).await;
    } else if mv == exercise.solution.move_at(ply) {
        return caller
            .run(move |caller| describe(caller, &exercise, &exercise.solution.up_to(ply + 2), Stage::Right))
            .await;
    }
    wait_briefly_for_tables(&before).await?;
    let own_exercise = exercise.clone();
    let game = before.clone();
    let (comment, refutation, is_slip) =
        match caller.search(move |signals| own_exercise.judge(&game, mv, signals)).await? {
            Alternative::AlsoGood => {
                let engines = exercise.solution.notation(ply);
                let comment = Some(format!("That is good too. The engine plays {engines}."));
                return Ok(Puzzle { comment, ..finish(caller, exercise, after, Stage::Solved).await? });
            }
            Alternative::Slower => {
                (Some("That wins too, but there is a quicker mate.".into()), Vec::new(), false)
            }
            Alternative::Wrong(verdict) => {
                let reason = coach::why_not(&before, &verdict);
                (reason, before.branch(ply, verdict.played.moves.iter().copied().take(2))?.history(), true)
            }
        };
    let refuse = caller.run(move |caller| {
        if is_slip {
            store_result(caller, &exercise, Stage::Wrong)?;
        }
        Ok(Puzzle { comment, refutation, ..describe(caller, &exercise, &before, Stage::Wrong)? })
    });
    refuse.await
}

/// The square of the piece to move.
pub fn hint(caller: &Caller, id: &str, moves: &[String]) -> Result<Square, ApiError> {
    let exercise = find_for_help(caller, id)?;
    let ply = exercise.follow(moves)?.ply();
    store_result(caller, &exercise, Stage::Wrong)?;
    Ok(exercise.solution.played(ply).from)
}

pub async fn reveal(caller: &Caller, id: String) -> Result<Puzzle, ApiError> {
    let exercise = caller.run(move |caller| find_for_help(caller, &id)).await?;
    finish(caller, exercise.clone(), exercise.solution, Stage::Revealed).await
}

/// Finds a puzzle, but refuses a player's own mistake if its position is in their current game against a
/// friend.
fn find_for_help(caller: &Caller, id: &str) -> Result<Exercise, ApiError> {
    let exercise = Exercise::find(caller, id)?;
    fair_play::require(caller, &exercise.solution.up_to(0))?;
    Ok(exercise)
}

/// Ends a puzzle, and adds the moves that would follow.
async fn finish(caller: &Caller, exercise: Exercise, game: Game, stage: Stage) -> Result<Puzzle, ApiError> {
    const NODES: u64 = 50_000;
    const PLIES: usize = 4;
    let end = game.clone();
    let puzzle = caller
        .run(move |caller| {
            store_result(caller, &exercise, stage)?;
            describe(caller, &exercise, &game, stage)
        })
        .await?;
    let search = caller.search(move |signals| {
        let query = Query { hash_megabytes: 1, ..Query::new(Limits::nodes(NODES)) };
        let line = end.analyse(&query, &mut EngineState::default(), signals, &mut |_| {}).line;
        Ok(end.branch(end.ply(), line.moves.into_iter().take(PLIES))?.notations())
    });
    // The result is stored already, so a busy engine costs only the sequel.
    Ok(Puzzle { sequel: search.await.flatten().unwrap_or_default(), ..puzzle })
}

fn store_result(caller: &Caller, exercise: &Exercise, stage: Stage) -> Result<(), ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let is_solved = stage == Stage::Solved && !store.has_slipped(&visitor.player, &exercise.id)?;
    if exercise.rating.is_some() {
        let attempt = Attempt {
            puzzle: exercise.id.clone(),
            // A streak goes on until a miss, so it could only lower a rating.
            is_rated: !streak::record(caller, exercise.solution.variant(), &exercise.id, is_solved)?,
            is_clean: is_solved,
            is_solved,
            endings: stage.is_final().into(),
            day: Some(store.today()?),
        };
        store.record_attempt(&visitor.player, attempt)?;
    }
    if is_solved {
        store.record_success(&visitor.player, exercise.id.clone())?;
    } else {
        store.record_slip(&visitor.player, exercise.id.clone())?;
    }
    Ok(())
}

fn describe(caller: &Caller, exercise: &Exercise, game: &Game, stage: Stage) -> Result<Puzzle, ApiError> {
    let lead_in =
        exercise.lead_in.as_ref().map(|game| LeadIn { start: game.start(), played: game.played(0) });
    Ok(Puzzle {
        id: exercise.id.clone(),
        rating: exercise.rating,
        goal: exercise.goal(),
        lead_in,
        mistake: exercise.mistake.clone(),
        stage,
        position: game.snapshot(),
        themes: if stage.is_final() { exercise.themes.clone() } else { Vec::new() },
        sequel: Vec::new(),
        refutation: Vec::new(),
        comment: None,
        training: training(caller, game.variant())?,
    })
}
