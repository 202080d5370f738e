//! The puzzle trainer. Each request carries the moves so far, so nothing is kept but the results.

mod book;
mod training;

use arbiter::chess;
use engine::search::{Limits, Request, Searcher};
use engine::{Game, Square};
use model::{ApiError, ErrorKind, Puzzle, Stage, Theme};

use crate::access::Visitor;
use crate::caller::Caller;
use crate::store::{Attempt, Store};
use book::{BOOK, Entry};

pub struct Trainer<'a> {
    store: &'a Store,
    solver: &'a Visitor,
}

impl Trainer<'_> {
    pub fn of(caller: &Caller) -> Trainer<'_> {
        Trainer { store: &caller.store, solver: &caller.visitor }
    }

    pub fn pose(&self, id: Option<&str>, theme: Option<Theme>) -> Result<Puzzle, ApiError> {
        let entry = match id {
            Some(id) => find(id)?,
            None => training::next(&self.store.attempts(self.solver)?, theme)
                .ok_or_else(|| ErrorKind::NotFound.because("There is no puzzle with that theme."))?,
        };
        self.describe(entry, &chess::up_to(&entry.solution, 0), Stage::Begun)
    }

    /// Judges the last of `moves`. Those before it must be the solution's, replies included.
    pub fn answer(&self, id: &str, moves: &[String]) -> Result<Puzzle, ApiError> {
        let entry = find(id)?;
        let (text, earlier) =
            moves.split_last().ok_or_else(|| ErrorKind::Invalid.because("No move was given."))?;
        let game = follow(entry, earlier)?;
        let after = chess::after(&game, text)?;
        // Any mate will do.
        if after.position().is_checkmate() || after.moves() == entry.solution.moves() {
            self.note(entry, Stage::Solved)?;
            self.describe(entry, &after, Stage::Solved)
        } else if entry.solution.moves().starts_with(after.moves()) {
            self.describe(entry, &chess::up_to(&entry.solution, moves.len() + 1), Stage::Right)
        } else {
            self.note(entry, Stage::Wrong)?;
            self.describe(entry, &game, Stage::Wrong)
        }
    }

    /// The square of the piece to move.
    pub fn hint(&self, id: &str, moves: &[String]) -> Result<Square, ApiError> {
        let entry = find(id)?;
        let ply = follow(entry, moves)?.moves().len();
        self.note(entry, Stage::Wrong)?;
        Ok(entry.solution.moves()[ply].from())
    }

    pub fn reveal(&self, id: &str) -> Result<Puzzle, ApiError> {
        let entry = find(id)?;
        self.note(entry, Stage::Revealed)?;
        self.describe(entry, &entry.solution, Stage::Revealed)
    }

    fn note(&self, entry: &Entry, stage: Stage) -> Result<(), ApiError> {
        let is_solved = stage == Stage::Solved;
        let attempt = Attempt {
            puzzle: entry.id.into(),
            is_clean: is_solved,
            is_solved,
            endings: stage.is_final().into(),
        };
        Ok(self.store.note_attempt(self.solver, attempt)?)
    }

    fn describe(&self, entry: &Entry, game: &Game, stage: Stage) -> Result<Puzzle, ApiError> {
        Ok(Puzzle {
            id: entry.id.into(),
            difficulty: entry.difficulty,
            stage,
            position: arbiter::Game::from(game.clone()).snapshot(),
            themes: if stage.is_final() { entry.themes.clone() } else { Vec::new() },
            sequel: Vec::new(),
            training: training::summary(&self.store.attempts(self.solver)?),
        })
    }
}

/// Adds the moves that collect what a finished puzzle has won.
pub async fn with_sequel(caller: &Caller, puzzle: Puzzle) -> Result<Puzzle, ApiError> {
    const NODES: u64 = 50_000;
    const PLIES: usize = 4;
    if !puzzle.stage.is_final() {
        return Ok(puzzle);
    }
    let game = arbiter::Game::replay(&puzzle.position.line(puzzle.position.ply))?.chess()?.clone();
    let search = caller.search(move |signals| {
        let report = Searcher::new(1).search(&Request::new(&game, Limits::nodes(NODES)), signals, |_| {});
        chess::notation(game.position(), report.line()).take(PLIES).collect()
    });
    // The result is stored already, so a busy engine costs only the sequel.
    Ok(Puzzle { sequel: search.await.unwrap_or_default(), ..puzzle })
}

fn find(id: &str) -> Result<&'static Entry, ApiError> {
    let missing = || ErrorKind::NotFound.because(format!("There is no puzzle with the id '{id:.40}'."));
    BOOK.iter().find(|entry| entry.id == id).ok_or_else(missing)
}

/// The game after some moves, which must be the solution's and leave the solver to move.
fn follow(entry: &Entry, moves: &[String]) -> Result<Game, ApiError> {
    let steps = entry.solution.positions().iter().zip(entry.solution.moves());
    let agreed = steps
        .zip(moves)
        .take_while(|((position, mv), text)| position.parse_move(text).as_ref() == Ok(*mv))
        .count();
    match agreed == moves.len() && agreed % 2 == 0 {
        true => Ok(chess::up_to(&entry.solution, agreed)),
        false => {
            Err(ErrorKind::Conflict.because("The earlier moves must be the puzzle's own, with its replies."))
        }
    }
}
