//! The levels' opening book in standard chess, which is made from the [named openings](crate::openings).
//!
//! The table of names has no statistics, but a main line has many named variations and an oddity has one. So
//! a move's weight follows from the number of named lines that play it. The engine's scores, which
//! `lab book` writes, rule out the lines that lose.

use std::collections::HashMap;
use std::sync::LazyLock;

use engine::search::{Level, Request};
use engine::{Color, Move, Position};
use fastrand::Rng;
use model::Variant;

use crate::game::Game;
use crate::openings;

const SCORES: &str = include_str!("../openings/chess-scores.tsv");
/// A book move loses at most this many centipawns.
const LARGEST_LOSS: i32 = 40;
/// A book move leaves its side at least this score, so that small losses cannot add up to a large one.
const WORST_SCORE: i32 = -50;
/// A move is an oddity, and is never played, if fewer than one in this many of its position's lines have it.
const ODDITY: usize = 60;
/// How many times likelier a move is if it leads towards an opening of the level's repertoire.
const REPERTOIRE_WEIGHT: f64 = 3.0;

/// The openings that a level prefers, by the beginnings of their names.
struct Repertoire {
    white: &'static [&'static str],
    black: &'static [&'static str],
}

impl Repertoire {
    /// Levels 0 and 1 know no openings, and the top level finds its own.
    fn of(level: Level) -> Option<Repertoire> {
        let (white, black): (&[&str], &[&str]) = match level.number() {
            2 => (&["King's Gambit", "Centre Game"], &["Philidor", "Dutch"]),
            3 => (&["Centre Game", "Scotch"], &["Scandinavian", "Queen's Gambit Accepted"]),
            4 => (&["Italian", "Bishop's Opening"], &["Sicilian Defence: Dragon", "Queen's Indian"]),
            5 => (&["London", "Colle", "Torre"], &["French", "Queen's Gambit Declined"]),
            6 => (&["Four Knights", "Ruy Lopez: Exchange"], &["Petrov", "Caro-Kann", "Slav"]),
            7 => (&["Vienna", "Scotch"], &["Sicilian", "King's Indian Defence"]),
            8 => (&["English", "Réti"], &["Caro-Kann", "Nimzo-Indian"]),
            9 => (&["Queen's Gambit", "Catalan"], &["Ruy Lopez", "Grünfeld"]),
            _ => return None,
        };
        Some(Repertoire { white, black })
    }

    fn has(&self, color: Color, name: &str) -> bool {
        let favourites = if color == Color::White { self.white } else { self.black };
        favourites.iter().any(|favourite| name.starts_with(favourite))
    }
}

struct BookMove {
    mv: Move,
    /// The name of each line that plays the move.
    lines: Vec<&'static str>,
}

/// The moves that the levels may play, by the keys of their positions.
static BOOK: LazyLock<HashMap<u64, Vec<BookMove>>> = LazyLock::new(|| {
    let scores = scores();
    let is_sound = |before: &Position, after: &Position| {
        // Each score is for the side to move, so the mover's score after the move is `-after`.
        let both = scores.get(&before.key()).zip(scores.get(&after.key()));
        both.is_some_and(|(before, after)| -after >= WORST_SCORE.max(before - LARGEST_LOSS))
    };
    let mut book = HashMap::<u64, Vec<BookMove>>::new();
    for opening in openings::all(Variant::Chess) {
        let Game::Chess(game) = opening.game(Variant::Chess) else { continue };
        let steps = game.moves().iter().zip(game.positions().windows(2));
        for (&mv, positions) in steps.filter(|(_, positions)| is_sound(&positions[0], &positions[1])) {
            let moves = book.entry(positions[0].key()).or_default();
            match moves.iter_mut().find(|known| known.mv == mv) {
                Some(known) => known.lines.push(opening.name),
                None => moves.push(BookMove { mv, lines: vec![opening.name] }),
            }
        }
    }
    for moves in book.values_mut() {
        let all_lines: usize = moves.iter().map(|known| known.lines.len()).sum();
        moves.retain(|known| known.lines.len() * ODDITY >= all_lines);
    }
    book
});

/// The engine's score for the side to move in each position of the named lines, by the position's key.
fn scores() -> HashMap<u64, i32> {
    let rows = openings::rows(SCORES).map(|mut fields| {
        let score = fields.next().and_then(|score| score.parse().ok()).expect("a line begins with a score");
        (openings::replay(Variant::Chess, fields.next().unwrap_or_default()).now().key(), score)
    });
    rows.collect()
}

/// Chooses a move for `level` with no search: from the named openings in standard chess, and from the theory
/// in sacrifice chess. Returns `None` if the level is to search instead.
pub fn book_move(level: Level, seed: u64, request: &Request) -> Option<Move> {
    match request.game.position().variant() {
        engine::Variant::Chess => named_move(level, seed, request.game),
        engine::Variant::Sacrifice => engine::search::book_move(level, seed, request)?.best_move(),
    }
}

fn named_move(level: Level, seed: u64, game: &engine::Game) -> Option<Move> {
    let repertoire = Repertoire::of(level)?;
    let (position, earlier) = game.positions().split_last()?;
    // A weak level that knew long lines would be out of character, and stronger than it is rated.
    let known_moves = u32::from(level.number()) + 2;
    let is_repeated = earlier.iter().any(|other| other.key() == position.key());
    if position.fullmove_number() > known_moves || is_repeated {
        return None;
    }
    let weight = |known: &BookMove| {
        let is_favourite = known.lines.iter().any(|name| repertoire.has(position.turn(), name));
        // Without the square root, the two most studied moves would crowd out all the others.
        (known.lines.len() as f64).sqrt() * if is_favourite { REPERTOIRE_WEIGHT } else { 1.0 }
    };
    let moves = BOOK.get(&position.key())?;
    let total_weight: f64 = moves.iter().map(weight).sum();
    // The search draws from the same seed. With the same numbers, its choice would depend on this one.
    let mut lot = Rng::with_seed(seed).fork().f64();
    let drawn = moves.iter().find(|known| {
        lot -= (weight(known) / total_weight).min(largest_share(position.fullmove_number()));
        lot <= 0.0
    });
    Some(drawn?.mv)
}

/// The most often that any one book move is played at this move number. Where the table has only a move or
/// two, every game would otherwise be the same. The rest of the time the level searches, and draws lots among
/// the good moves that it finds.
fn largest_share(move_number: u32) -> f64 {
    match move_number {
        2 => 0.5,
        3..=5 => 0.3,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A level's book moves after a line, with 200 seeds.
    fn replies(level: i64, moves: &str) -> Vec<String> {
        let Game::Chess(game) = openings::replay(Variant::Chess, moves) else { unreachable!() };
        let replies = (0..200).filter_map(|seed| named_move(level.try_into().unwrap(), seed, &game));
        replies.map(|mv| game.position().san(mv).unwrap()).collect()
    }

    fn count(replies: &[String], wanted: &str) -> usize {
        replies.iter().filter(|reply| *reply == wanted).count()
    }

    #[test]
    fn every_position_of_the_named_lines_has_a_score() {
        let scores = scores();
        for opening in openings::all(Variant::Chess) {
            let game = opening.game(Variant::Chess);
            let is_scored = (0..=game.ply()).all(|ply| scores.contains_key(&game.position(ply).key()));
            assert!(is_scored, "run `lab book` to score {}", opening.moves);
        }
    }

    #[test]
    fn every_level_with_a_book_plays_the_main_defences_and_no_oddity() {
        for level in 2..=9 {
            let replies = replies(level, "e4");
            assert_eq!(replies.len(), 200);
            assert!(count(&replies, "c5") >= 20 && count(&replies, "e5") >= 20, "level {level}");
            assert_eq!(count(&replies, "a6") + count(&replies, "b6"), 0, "level {level}");
        }
    }

    #[test]
    fn a_named_line_that_loses_is_not_followed() {
        for (moves, gambit) in
            [("e4 e5 Nf3 Nf6 Nxe5", "Nc6"), ("e4 e5 Nf3 Nc6 Nc3 Nf6", "Nxe5"), ("e4 e5 Nf3", "f5")]
        {
            let replies = replies(9, moves);
            assert!(!replies.is_empty() && count(&replies, gambit) == 0, "{moves}");
        }
    }

    #[test]
    fn a_level_prefers_its_repertoire() {
        assert!(count(&replies(5, "e4"), "e6") > 2 * count(&replies(7, "e4"), "e6"));
        for repertoire in Level::all().filter_map(Repertoire::of) {
            for favourite in repertoire.white.iter().chain(repertoire.black) {
                let mut lines = BOOK.values().flatten().flat_map(|known| &known.lines);
                assert!(lines.any(|name| name.starts_with(favourite)), "{favourite}");
            }
        }
    }

    #[test]
    fn the_book_ends_with_the_levels_memory_and_at_a_repetition() {
        let open_sicilian = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3";
        assert!(replies(2, open_sicilian).is_empty() && !replies(3, open_sicilian).is_empty());
        assert!(replies(9, "Nf3 Nf6 Ng1 Ng8").is_empty());
        assert!([0, 1, 10].iter().all(|&level| replies(level, "").is_empty()));
    }
}
