//! The puzzles that ship with Hoplite, as `lab puzzles` wrote them.

use std::collections::HashMap;
use std::sync::LazyLock;

use coach::Exercise;

fn read(file: &str) -> Vec<Exercise> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Exercise::read(line).expect("a test reads every puzzle")).collect()
}

pub static BOOK: LazyLock<Vec<Exercise>> = LazyLock::new(|| read(include_str!("../../data/puzzles.epd")));
/// They still open, since links and progress refer to them, but nobody is given one.
static RETIRED: LazyLock<Vec<Exercise>> =
    LazyLock::new(|| read(include_str!("../../data/puzzles-retired.epd")));

pub fn find(id: &str) -> Option<&'static Exercise> {
    static BY_ID: LazyLock<HashMap<&str, &Exercise>> =
        LazyLock::new(|| BOOK.iter().chain(&*RETIRED).map(|puzzle| (&*puzzle.id, puzzle)).collect());
    BY_ID.get(id).copied()
}

pub fn retired() -> &'static [Exercise] {
    &RETIRED
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use coach::Sequence;
    use model::Theme;

    use super::*;

    fn count(theme: Theme) -> usize {
        BOOK.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count()
    }

    #[test]
    fn the_book_is_large_and_varied() {
        let long = BOOK.iter().filter(|puzzle| puzzle.solution.moves().len() > 1).count();
        assert!(BOOK.len() >= 2_000 && 5 * long >= 4 * BOOK.len(), "{long} of {}", BOOK.len());
        assert!(count(Theme::Sacrifice) >= 500 && count(Theme::Bishop) >= 50);
        assert!(Theme::ALL.iter().all(|&(theme, ..)| count(theme) > 0));
        assert!(BOOK.iter().all(|puzzle| puzzle.lead_in.is_some()));
    }

    #[test]
    fn no_id_is_used_twice_and_none_of_the_first_release_is_gone() {
        let ids = HashSet::<&str>::from_iter(BOOK.iter().chain(retired()).map(|puzzle| &*puzzle.id));
        assert_eq!(ids.len(), BOOK.len() + retired().len());
        let released = retired().iter().filter(|puzzle| puzzle.lead_in.is_none());
        assert_eq!(
            released.map(|puzzle| u64::from_str_radix(&puzzle.id, 16).unwrap()).sum::<u64>(),
            920_481_823_986
        );
    }

    #[test]
    fn the_labels_are_true_and_each_solution_makes_its_point() {
        for puzzle in BOOK.iter().chain(retired()) {
            let (moves, has) = (puzzle.solution.moves(), |theme| puzzle.themes.contains(&theme));
            let made = Vec::from_iter(
                moves.iter().step_by(2).filter(|mv| mv.is_sacrifice()).map(|mv| mv.new_role()),
            );
            let facts = [
                !made.is_empty(),
                made.contains(&Some(engine::Role::Bishop)),
                puzzle.solution.position().is_checkmate(),
            ];
            assert_eq!([Theme::Sacrifice, Theme::Bishop, Theme::Mate].map(has), facts, "{}", puzzle.id);
            let gain = Sequence::new(&puzzle.solution.positions()[0], moves).gain_within(moves.len());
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
