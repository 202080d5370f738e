//! The puzzle trainer. Each request carries the moves so far, so nothing is kept but the results.

mod book;
mod task;
mod training;

use arbiter::{EngineState, Game, Query};
use engine::Square;
use engine::search::Limits;
use model::{ApiError, ErrorKind, LeadIn, Outcome, Puzzle, PuzzleSet, Stage, Theme, Training, Variant};

use crate::caller::Caller;
use crate::fair_play;
use crate::store::Attempt;
use book::Book;
use task::{Judgement, Task};
use training::Progress;

pub fn training(caller: &Caller, variant: Variant) -> Result<Training, ApiError> {
    let attempts = caller.store.attempts(&caller.visitor().player)?;
    let Mistakes { due, scheduled } = mistakes(caller, variant)?;
    Ok(Progress::of(&attempts, variant).summary(due.len(), scheduled, caller.store.today()?))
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
    let book = Book::of(variant);
    Ok(caller.store.count_due(&caller.visitor().player, |id| is_on_board(id, variant, book))?)
}

/// Whether a puzzle is played on the board of a variant, whose book is `book`.
fn is_on_board(id: &str, variant: Variant, book: &Book) -> bool {
    // The id of a fault from the player's own game begins with its variant.
    match id.split_once('-') {
        Some((name, _)) => name.parse().is_ok_and(|own| variant.shares_board_with(own)),
        None => book.get(id).is_some(),
    }
}

fn mistakes(caller: &Caller, variant: Variant) -> Result<Mistakes, ApiError> {
    let book = Book::of(variant);
    let mut mistakes = Mistakes { due: Vec::new(), scheduled: 0 };
    for repetition in caller.store.repetitions(&caller.visitor().player)? {
        if !is_on_board(&repetition.puzzle, variant, book) {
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
        (None, None) => {
            let next = Progress::of(&store.attempts(&visitor.player)?, variant).next(theme);
            next.ok_or_else(|| ErrorKind::NotFound.because("There is no puzzle with that theme."))?.id.clone()
        }
    };
    let task = Task::find(caller, &id)?;
    describe(caller, &task, &task.solution.up_to(0), Stage::Begun)
}

/// Judges the last of `moves`. Those before it must be the solution's, replies included.
pub async fn answer(caller: &Caller, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
    let read = caller.run(move |caller| {
        let (text, earlier) =
            moves.split_last().ok_or_else(|| ErrorKind::Invalid.because("No move was given."))?;
        let task = find_for_help(caller, &id)?;
        let game = task.follow(earlier)?;
        Ok((game.after(text)?, game, task))
    });
    let (after, before, task) = read.await?;
    let ply = before.ply();
    let mv = after.move_at(ply);
    // Any mate will do.
    if after.result().0 == Outcome::Checkmate || after == task.solution {
        return conclude(caller, task, after, Stage::Solved).await;
    } else if mv == task.solution.move_at(ply) {
        return caller
            .run(move |caller| describe(caller, &task, &task.solution.up_to(ply + 2), Stage::Right))
            .await;
    }
    let own_task = task.clone();
    let game = before.clone();
    let (comment, refutation, is_slip) = match caller
        .search(move |signals| own_task.judge(&game, mv, signals))
        .await?
    {
        Judgement::AlsoGood => {
            let engines = task.solution.notation(ply);
            let comment = Some(format!("That is good too. The engine plays {engines}."));
            return Ok(Puzzle { comment, ..conclude(caller, task, after, Stage::Solved).await? });
        }
        Judgement::Slower => (Some("That wins too, but there is a quicker mate.".into()), Vec::new(), false),
        Judgement::Wrong(verdict) => {
            let reason = coach::why_not(&before, &verdict);
            (reason, before.branch(ply, verdict.played.moves.iter().copied().take(2))?.history(), true)
        }
    };
    let refuse = caller.run(move |caller| {
        is_slip.then(|| note(caller, &task, Stage::Wrong)).transpose()?;
        Ok(Puzzle { comment, refutation, ..describe(caller, &task, &before, Stage::Wrong)? })
    });
    refuse.await
}

/// The square of the piece to move.
pub fn hint(caller: &Caller, id: &str, moves: &[String]) -> Result<Square, ApiError> {
    let task = find_for_help(caller, id)?;
    let ply = task.follow(moves)?.ply();
    note(caller, &task, Stage::Wrong).map(|()| task.solution.played(ply).from)
}

pub async fn reveal(caller: &Caller, id: String) -> Result<Puzzle, ApiError> {
    let task = caller.run(move |caller| find_for_help(caller, &id)).await?;
    conclude(caller, task.clone(), task.solution, Stage::Revealed).await
}

/// One's own mistake may be a position of a game that one is now playing against a friend.
fn find_for_help(caller: &Caller, id: &str) -> Result<Task, ApiError> {
    let task = Task::find(caller, id)?;
    fair_play::require(caller, &task.solution.up_to(0)).map(|()| task)
}

/// Ends a puzzle, and adds the moves that would follow.
async fn conclude(caller: &Caller, task: Task, game: Game, stage: Stage) -> Result<Puzzle, ApiError> {
    const NODES: u64 = 50_000;
    const PLIES: usize = 4;
    let end = game.clone();
    let puzzle = caller
        .run(move |caller| note(caller, &task, stage).and_then(|()| describe(caller, &task, &game, stage)))
        .await?;
    let search = caller.search(move |signals| {
        let query = Query { hash_megabytes: 1, ..Query::new(Limits::nodes(NODES)) };
        let line = end.analyse(&query, &mut EngineState::default(), signals, &mut |_| {}).line;
        Ok(end.branch(end.ply(), line.moves.into_iter().take(PLIES))?.notations())
    });
    // The result is stored already, so a busy engine costs only the sequel.
    Ok(Puzzle { sequel: search.await.flatten().unwrap_or_default(), ..puzzle })
}

fn note(caller: &Caller, task: &Task, stage: Stage) -> Result<(), ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let is_solved = stage == Stage::Solved;
    if task.rating.is_some() {
        let attempt = Attempt {
            puzzle: task.id.clone(),
            is_clean: is_solved,
            is_solved,
            endings: stage.is_final().into(),
        };
        store.note_attempt(&visitor.player, attempt)?;
    }
    if !is_solved {
        store.note_slip(&visitor.player, task.id.clone())?;
    }
    if stage.is_final() {
        store.note_ending(&visitor.player, task.id.clone())?;
    }
    Ok(())
}

fn describe(caller: &Caller, task: &Task, game: &Game, stage: Stage) -> Result<Puzzle, ApiError> {
    let lead_in = task.lead_in.as_ref().map(|game| LeadIn { start: game.start(), played: game.played(0) });
    Ok(Puzzle {
        id: task.id.clone(),
        rating: task.rating,

        goal: task.goal(),
        lead_in,
        mistake: task.mistake.clone(),
        stage,
        position: game.snapshot(),
        themes: if stage.is_final() { task.themes.clone() } else { Vec::new() },
        sequel: Vec::new(),
        refutation: Vec::new(),
        comment: None,
        training: training(caller, game.variant())?,
    })
}
