//! A player's puzzle rating and statistics, and the choice of their next puzzle.

use std::collections::HashMap;

use coach::StoredPuzzle;
use model::{Count, Difficulty, PastPuzzle, StreakRun, Theme, Training, Variant};
use skillratings::Outcomes;

use super::book::Book;
use crate::rating::{Rating, after_game, after_rest, new_rating};
use crate::store::Attempt;

const NEWCOMER: Rating = new_rating(1_100.0, 250.0);
/// A puzzle's rating is only an estimate.
const PUZZLE_DEVIATION: f64 = 120.0;
const HISTORY: usize = 24;

/// One player's attempts at the puzzles of one book.
pub struct Solver<'a> {
    book: &'static Book,
    attempts: Vec<&'a Attempt>,
    by_id: HashMap<&'a str, &'a Attempt>,
    rating: u32,
    history: Vec<PastPuzzle>,
}

impl Solver<'_> {
    /// Each first attempt is a game against the puzzle, which only a clean solution wins.
    pub fn of(attempts: &[Attempt], variant: Variant) -> Solver<'_> {
        let book = Book::of(variant);
        let known = Vec::from_iter(
            attempts
                .iter()
                .filter(|attempt| attempt.is_rated)
                .filter_map(|attempt| Some((attempt, book.get(&attempt.puzzle)?))),
        );
        let mut rating = NEWCOMER;
        let mut history = Vec::new();
        let mut last_played = None;
        for (attempt, puzzle) in &known {
            rating = after_rest(rating, last_played, attempt.day);
            last_played = attempt.day;
            let outcome = if attempt.is_clean { Outcomes::WIN } else { Outcomes::LOSS };
            let next = after_game(rating, new_rating(puzzle.rating.into(), PUZZLE_DEVIATION), outcome);
            let change = (next.rating.round() - rating.rating.round()) as i32;
            history.push(PastPuzzle {
                id: puzzle.id.clone(),
                rating: puzzle.rating,
                is_clean: attempt.is_clean,
                change,
            });
            rating = next;
        }
        Solver {
            book,
            attempts: known.iter().map(|&(attempt, _)| attempt).collect(),
            by_id: attempts.iter().map(|attempt| (&*attempt.puzzle, attempt)).collect(),
            rating: rating.rating.round() as u32,
            history: history.into_iter().rev().take(HISTORY).collect(),
        }
    }

    fn count(&self, theme: Option<Theme>) -> Count {
        let is_solved =
            |puzzle: &&StoredPuzzle| self.by_id.get(&*puzzle.id).is_some_and(|attempt| attempt.is_solved);
        let known = self
            .book
            .puzzles
            .iter()
            .chain(self.book.retired.iter().filter(is_solved))
            .filter(|puzzle| has(puzzle, theme));
        Count { solved: known.clone().filter(is_solved).count(), total: known.count() }
    }

    pub fn summary(self, due: usize, waiting: usize, today: u64, streak_run: StreakRun) -> Training {
        Training {
            streak_run,
            rating: self.rating,
            streak: self.attempts.iter().rev().take_while(|attempt| attempt.is_clean).count(),
            all: self.count(None),
            themes: Theme::ALL
                .iter()
                .copied()
                .map(|theme| (theme, self.count(Some(theme))))
                .filter(|(_, count)| count.total > 0)
                .collect(),
            is_daily_done: self
                .by_id
                .get(&*self.book.daily(today).id)
                .is_some_and(|attempt| attempt.endings > 0),
            history: self.history,
            due,
            waiting,
        }
    }

    /// Chooses a puzzle that was left half done, or else a new one that suits the player. When all have been seen they
    /// come round again, the unsolved first.
    pub fn next(&self, theme: Option<Theme>, difficulty: Difficulty) -> Option<&'static StoredPuzzle> {
        // A half-done puzzle would hide the effect of choosing another difficulty.
        let puzzles = if difficulty == Difficulty::Normal {
            self.in_order(theme, difficulty, |attempt| {
                attempt.map_or((0, true), |own| (own.endings, own.is_solved))
            })
        } else {
            self.fresh(theme, difficulty)
        };
        puzzles.first().copied()
    }

    /// Lists the puzzles that suit the player best, with those that they have never tried first.
    pub fn fresh(&self, theme: Option<Theme>, difficulty: Difficulty) -> Vec<&'static StoredPuzzle> {
        self.in_order(theme, difficulty, |attempt| attempt.map(|own| own.endings))
    }

    /// The easiest puzzle that is rated at least `least`, or else the hardest. An untried puzzle comes first.
    pub fn easiest_from(&self, least: u32) -> &'static StoredPuzzle {
        let order = |puzzle: &&'static StoredPuzzle| {
            let tries = self.by_id.get(&*puzzle.id).map(|attempt| attempt.endings);
            (puzzle.rating < least, tries, puzzle.rating.abs_diff(least), &puzzle.id)
        };
        self.book.puzzles.iter().min_by_key(order).expect("a book has puzzles")
    }

    fn in_order<K: Ord>(
        &self,
        theme: Option<Theme>,
        difficulty: Difficulty,
        by_history: impl Fn(Option<&Attempt>) -> K,
    ) -> Vec<&'static StoredPuzzle> {
        const NEAR: u32 = 100;
        let rating = self.rating.saturating_add_signed(difficulty.offset());
        let mut puzzles = Vec::from_iter(self.book.puzzles.iter().filter(|puzzle| has(puzzle, theme)));
        // Ids are hashes, so going by them mixes the themes.
        puzzles.sort_by_cached_key(|puzzle| {
            (
                by_history(self.by_id.get(&*puzzle.id).copied()),
                puzzle.rating.abs_diff(rating) / NEAR,
                &puzzle.id,
            )
        });
        puzzles
    }
}

fn has(puzzle: &StoredPuzzle, theme: Option<Theme>) -> bool {
    theme.is_none_or(|theme| puzzle.themes.contains(&theme))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_get_harder_with_clean_solutions_and_easier_with_failures() {
        let mut attempts = Vec::new();
        let mut play = |is_clean: bool| {
            let puzzle = Solver::of(&attempts, Variant::Sacrifice).next(None, Difficulty::Normal).unwrap();
            attempts.push(Attempt {
                puzzle: puzzle.id.clone(),
                is_rated: true,
                is_clean,
                is_solved: is_clean,
                endings: 1,
                day: None,
            });
            puzzle.rating
        };
        let served = [true, true, true, true, false, false, false, false, false, true, true].map(&mut play);
        assert!(served[0] + 150 < served[4] && served[9] + 100 < served[4], "{served:?}");
        let summary = Solver::of(&attempts, Variant::Sacrifice).summary(0, 0, 0, StreakRun::default());
        assert_eq!((summary.streak, summary.all.solved), (2, 6));
        assert_eq!(
            summary.history.iter().map(|past| past.change).sum::<i32>(),
            summary.rating as i32 - 1_100
        );
    }

    #[test]
    fn each_day_of_a_year_has_another_puzzle() {
        assert_eq!(
            std::collections::HashSet::<&str>::from_iter(
                (0..365).map(|day| &*Book::of(Variant::Sacrifice).daily(day).id)
            )
            .len(),
            365
        );
    }
}
