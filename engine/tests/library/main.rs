//! Tests of the library, through its public interface.

mod chess;
mod evaluation;
mod levels;
mod notation;
mod properties;
mod reference_data;
mod sacrifice;
mod search;
mod theory;

use engine::search::{Limits, Report, Request, Searcher, Signals};
use engine::{Game, IllegalMove, MoveError, Position, Variant};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn game(variant: Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, variant).unwrap());
    for text in moves.split_whitespace() {
        let mv = game.position().parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        game.play(mv).unwrap();
    }
    game
}

fn chess(fen: &str, moves: &str) -> Game {
    game(Variant::Chess, fen, moves)
}

fn sacrifice(fen: &str, moves: &str) -> Game {
    game(Variant::Sacrifice, fen, moves)
}

#[track_caller]
fn refusal(game: &Game, text: &str) -> IllegalMove {
    match game.position().parse_move(text) {
        Err(MoveError::Illegal(reason)) => reason,
        other => panic!("{text} should be illegal, but gave {other:?}"),
    }
}

fn run_search(game: &Game, limits: Limits) -> Report {
    Searcher::new(2).search(&Request::new(game, limits), &Signals::default(), |_| {})
}

/// The lines of a data file, without comments and blank lines.
fn data_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
