//! The puzzles that ship with Hoplite, as `lab puzzles` wrote them.

use std::collections::HashMap;
use std::sync::OnceLock;

use coach::StoredPuzzle;
use model::{Theme, Variant};

pub struct Book {
    pub puzzles: Vec<StoredPuzzle>,
    /// Puzzles that nobody is given any more. They still open, since links and attempts refer to them.
    pub retired: Vec<StoredPuzzle>,
    /// Each id's place in the two lists, one after the other.
    places: HashMap<String, usize>,
    /// The places of the puzzles that take turns as the daily puzzle, in the order of their ids.
    daily_places: Vec<usize>,
}

impl Book {
    /// The book for players of a variant.
    pub fn of(variant: Variant) -> &'static Book {
        static BOOKS: [OnceLock<Book>; Variant::ALL.len()] = [const { OnceLock::new() }; Variant::ALL.len()];
        let files = match variant {
            Variant::Sacrifice => {
                [include_str!("../../data/puzzles.epd"), include_str!("../../data/puzzles-retired.epd")]
            }
            Variant::Chess => [include_str!("../../data/puzzles-chess.epd"), ""],
            Variant::Checkers => [include_str!("../../data/puzzles-checkers.epd"), ""],
        };
        BOOKS[variant as usize].get_or_init(|| Book::read(variant, files))
    }

    fn read(variant: Variant, files: [&str; 2]) -> Book {
        let [puzzles, retired] = files.map(|file| {
            let lines = file.lines().filter(|line| !line.starts_with('#'));
            Vec::from_iter(
                lines.map(|line| StoredPuzzle::read(variant, line).expect("a test reads every puzzle")),
            )
        });
        let places = puzzles.iter().chain(&retired).map(|puzzle| puzzle.id.clone()).zip(0..).collect();
        let has_sacrifice = |puzzle: &StoredPuzzle| puzzle.themes.contains(&Theme::Sacrifice);
        let needs_sacrifice = puzzles.iter().any(has_sacrifice);
        let suits =
            |puzzle: &StoredPuzzle| puzzle.solution.ply() > 1 && (has_sacrifice(puzzle) || !needs_sacrifice);
        let mut daily_places = Vec::from_iter((0..puzzles.len()).filter(|&place| suits(&puzzles[place])));
        daily_places.sort_unstable_by_key(|&place| &puzzles[place].id);
        Book { puzzles, retired, places, daily_places }
    }

    /// A day's puzzle, which is the same for everyone: a combination, with a sacrifice if the book has any.
    pub fn daily(&self, day: u64) -> &StoredPuzzle {
        &self.puzzles[self.daily_places[day as usize % self.daily_places.len()]]
    }

    pub fn get(&self, id: &str) -> Option<&StoredPuzzle> {
        self.puzzles.iter().chain(&self.retired).nth(*self.places.get(id)?)
    }
}

/// Finds a puzzle in any book.
pub fn find(id: &str) -> Option<&'static StoredPuzzle> {
    Variant::ALL.into_iter().find_map(|variant| Book::of(variant).get(id))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use coach::chess::Sequence;

    use super::*;

    fn count(variant: Variant, theme: Theme) -> usize {
        Book::of(variant).puzzles.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count()
    }

    #[test]
    fn the_books_are_large_and_varied() {
        for (variant, least) in
            [(Variant::Sacrifice, 2_000), (Variant::Chess, 3_000), (Variant::Checkers, 300)]
        {
            let puzzles = &Book::of(variant).puzzles;
            let long = puzzles.iter().filter(|puzzle| puzzle.solution.ply() > 1).count();
            assert!(puzzles.len() >= least && 5 * long >= 4 * puzzles.len(), "{long} of {}", puzzles.len());
            assert!(puzzles.iter().all(|puzzle| puzzle.lead_in.is_some()));
        }
        let hard = |variant| Book::of(variant).puzzles.iter().filter(|puzzle| puzzle.rating >= 1_800).count();
        assert!(hard(Variant::Chess) >= 600 && hard(Variant::Sacrifice) >= 300);
        assert!(
            count(Variant::Sacrifice, Theme::Sacrifice) >= 500
                && count(Variant::Sacrifice, Theme::Defence) >= 50
                && count(Variant::Sacrifice, Theme::Bishop) >= 50
        );
        assert!(
            Theme::ALL
                .iter()
                .copied()
                .all(|theme| Variant::ALL.iter().any(|&variant| count(variant, theme) > 0))
        );
    }

    #[test]
    fn a_shot_gives_a_piece_forces_every_reply_and_ends_ahead() {
        for StoredPuzzle { id, solution, themes, .. } in &Book::of(Variant::Checkers).puzzles {
            let jumps = Vec::from_iter(solution.history().iter().map(|mv| mv.hops.len()));
            let [taken, given] = [0, 1].map(|first| jumps.iter().skip(first).step_by(2).sum::<usize>());
            assert!(jumps[0] == 0 && jumps.len() % 2 == 1 && taken > given, "{id}");
            assert!(
                jumps.iter().skip(1).step_by(2).all(|&hops| hops > 0)
                    && solution.now().compulsion().is_none(),
                "{id}"
            );
            let labels = [Theme::TwoForOne, Theme::DoubleSacrifice].map(|theme| themes.contains(&theme));
            assert_eq!(labels, [(taken, given) == (2, 1), given > 1], "{id}");
        }
    }

    #[test]
    fn no_id_is_used_twice_and_no_retired_puzzle_is_gone() {
        let all = Variant::ALL.map(Book::of).map(|book| [&book.puzzles, &book.retired]);
        let ids = Vec::from_iter(all.into_iter().flatten().flatten().map(|puzzle| &puzzle.id));
        assert_eq!(HashSet::<_>::from_iter(&ids).len(), ids.len());
        let released = Book::of(Variant::Sacrifice).retired.iter().filter(|puzzle| puzzle.lead_in.is_none());
        assert_eq!(
            released.map(|puzzle| u64::from_str_radix(&puzzle.id, 16).unwrap()).sum::<u64>(),
            920_481_823_986
        );
    }

    #[test]
    fn the_labels_are_true_and_each_solution_makes_its_point() {
        let book = Book::of(Variant::Sacrifice);
        for puzzle in book.puzzles.iter().chain(&book.retired).chain(&Book::of(Variant::Chess).puzzles) {
            let arbiter::Game::Chess(solution) = &puzzle.solution else {
                panic!("{} is not chess", puzzle.id)
            };
            let moves = solution.moves();
            let has = |theme| puzzle.themes.contains(&theme);
            let made = Vec::from_iter(
                moves.iter().step_by(2).filter(|mv| mv.is_sacrifice()).map(|mv| mv.new_role()),
            );
            let facts = [
                !made.is_empty(),
                made.contains(&Some(engine::Role::Bishop)),
                solution.position().is_checkmate(),
            ];
            assert_eq!([Theme::Sacrifice, Theme::Bishop, Theme::Mate].map(has), facts, "{}", puzzle.id);
            let gain = Sequence::new(&solution.positions()[0], moves).gain_within(moves.len());
            assert!(
                moves.len() % 2 == 1
                    && (has(Theme::Mate)
                        || has(Theme::Defence)
                        || gain > i32::from(puzzle.lead_in.is_some())),
                "{}",
                puzzle.id
            );
        }
    }
}
