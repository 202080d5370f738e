//! The puzzles that ship with Hoplite, as `lab puzzles` wrote them.

use std::sync::LazyLock;

use engine::{Game, Position, Variant};
use model::Theme;

pub static BOOK: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("../../data/puzzles.epd").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Entry::read(line).expect("a test reads every puzzle")).collect()
});

pub struct Entry {
    pub id: &'static str,
    pub difficulty: u8,
    pub themes: Vec<Theme>,
    pub solution: Game,
}

impl Entry {
    fn read(line: &'static str) -> Option<Entry> {
        let operations = line.splitn(5, ' ').nth(4)?;
        let operand = |name: &str| {
            let found = operations
                .split(';')
                .find_map(|operation| operation.trim().strip_prefix(name)?.strip_prefix(' '));
            found.map(|text| text.trim_matches('"'))
        };
        let mut solution =
            Game::new(Position::from_fen(line.strip_suffix(operations)?, Variant::Sacrifice).ok()?);
        for notation in operand("pv")?.split(' ') {
            solution.play(solution.position().parse_san(notation).ok()?).ok()?;
        }
        let themes = operand("c0")?.split(' ').map(Theme::named).collect::<Option<_>>()?;
        Some(Entry { id: operand("id")?, difficulty: operand("c1")?.parse().ok()?, themes, solution })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use engine::Role;

    use super::*;

    #[test]
    fn the_book_is_large_and_its_labels_are_true() {
        let (mut sacrifices, mut bishops) = (0, 0);
        for entry in BOOK.iter() {
            let own = || entry.solution.moves().iter().step_by(2).filter(|mv| mv.is_sacrifice());
            let facts = [
                own().count() > 0,
                own().any(|mv| mv.new_role() == Some(Role::Bishop)),
                entry.solution.position().is_checkmate(),
            ];
            assert_eq!(
                [Theme::Sacrifice, Theme::Bishop, Theme::Mate].map(|theme| entry.themes.contains(&theme)),
                facts,
                "{}",
                entry.id
            );
            assert_eq!(entry.solution.moves().len() % 2, 1, "{}", entry.id);
            (sacrifices, bishops) = (sacrifices + usize::from(facts[0]), bishops + usize::from(facts[1]));
        }
        assert!(
            BOOK.len() >= 300 && sacrifices >= 50 && bishops >= 10,
            "{}, {sacrifices}, {bishops}",
            BOOK.len()
        );
        assert_eq!(BOOK.iter().map(|entry| entry.id).collect::<HashSet<_>>().len(), BOOK.len());
        assert!(Theme::ALL.iter().all(|(theme, ..)| BOOK.iter().any(|entry| entry.themes.contains(theme))));
    }
}
