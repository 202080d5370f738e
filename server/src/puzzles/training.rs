//! What a person's attempts add up to, and which puzzle they should see next.

use model::{Count, Puzzle, Theme, Training};

use super::book::{BOOK, Entry};
use crate::store::Attempt;

/// A clean solution is a step up, anything else a step down, and this many steps make a level.
const STEPS_PER_LEVEL: u8 = 4;

fn level(attempts: &[Attempt]) -> u8 {
    let top = Puzzle::HARDEST * STEPS_PER_LEVEL - 1;
    let step = |steps: u8, attempt: &Attempt| {
        if attempt.is_clean { top.min(steps + 1) } else { steps.saturating_sub(1) }
    };
    1 + attempts.iter().fold(0, step) / STEPS_PER_LEVEL
}

fn attempt_at<'a>(attempts: &'a [Attempt], entry: &Entry) -> Option<&'a Attempt> {
    attempts.iter().find(|attempt| attempt.puzzle == entry.id)
}

fn with_theme(theme: Option<Theme>) -> impl Iterator<Item = &'static Entry> {
    BOOK.iter().filter(move |entry| theme.is_none_or(|theme| entry.themes.contains(&theme)))
}

pub fn summary(attempts: &[Attempt]) -> Training {
    let count = |theme: Option<Theme>| Count {
        solved: with_theme(theme)
            .filter(|entry| attempt_at(attempts, entry).is_some_and(|attempt| attempt.is_solved))
            .count(),
        total: with_theme(theme).count(),
    };
    Training {
        level: level(attempts),
        streak: attempts.iter().rev().take_while(|attempt| attempt.is_clean).count(),
        all: count(None),
        themes: Theme::ALL.iter().map(|&(theme, ..)| (theme, count(Some(theme)))).collect(),
    }
}

/// One that was left half done, or else a new one near the person's level. When all have been
/// seen they come round again, the unsolved first.
pub fn next(attempts: &[Attempt], theme: Option<Theme>) -> Option<&'static Entry> {
    let level = level(attempts);
    with_theme(theme).min_by_key(|entry| {
        let attempt = attempt_at(attempts, entry);
        let history = attempt.map_or((0, true), |attempt| (attempt.endings, attempt.is_solved));
        // Ids are hashes, so going by them mixes the themes.
        (history, entry.difficulty.abs_diff(level), entry.id)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn difficulty_rises_with_clean_solutions_and_falls_with_failures() {
        let mut attempts = Vec::new();
        let mut play = |is_clean: bool| {
            let entry = next(&attempts, None).unwrap();
            attempts.push(Attempt { puzzle: entry.id.into(), is_clean, is_solved: is_clean, endings: 1 });
            entry.difficulty
        };
        let served = [true, true, true, true, false, true, true].map(&mut play);
        assert_eq!(served, [1, 1, 1, 1, 2, 1, 2]);
        assert_eq!((summary(&attempts).streak, summary(&attempts).all.solved), (2, 6));
    }
}
