//! A set of puzzles to print.

use coach::StoredPuzzle;
use model::{ApiError, Difficulty, Picture, Problem, Theme, Variant, Worksheet};

use super::training::Solver;
use crate::caller::Caller;

/// Two pages of six.
const PUZZLES: usize = 12;

/// Puzzles that suit the caller, the easiest first. Each `number`, counted from 0, gives another set.
pub fn worksheet(
    caller: &Caller,
    variant: Variant,
    theme: Option<Theme>,
    difficulty: Difficulty,
    number: usize,
) -> Result<Worksheet, ApiError> {
    let attempts = caller.store.attempts(&caller.visitor().player)?;
    let solver = Solver::of(&attempts, variant);
    let all = solver.fresh(theme, difficulty);
    let sheets = all.len().div_ceil(PUZZLES).max(1);
    let mut puzzles = all.chunks(PUZZLES).nth(number % sheets).ok_or_else(super::no_such_theme)?.to_vec();
    puzzles.sort_by_key(|puzzle| puzzle.rating);
    let title = format!("{}: {}", variant.title(), theme.map_or("Puzzles", Theme::title));
    Ok(Worksheet { title, problems: puzzles.into_iter().map(problem).collect() })
}

fn problem(StoredPuzzle { rating, themes, solution, .. }: &StoredPuzzle) -> Problem {
    let start = solution.start();
    let side = start.frame.turn;
    let aim = if themes.contains(&Theme::Defence) { "stop the sacrifice" } else { "win" };
    Problem {
        title: format!("Rated {rating}"),
        task: format!("{} to play and {aim}.", side.title()),
        answer: start.numbered_line(0, &solution.notations()),
        picture: Picture { variant: solution.variant(), fen: start.frame.fen, side, shapes: Vec::new() },
    }
}
