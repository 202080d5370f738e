//! Checks the endgame tables: their counts, and the top level's play from them.

use std::time::Instant;

use anyhow::{Result, ensure};
use checkers::endgames::{Proof, Tables};
use checkers::search::Searcher;
use checkers::{Diagram, Game, Piece, Position, Square};
use engine::Color;
use engine::search::{Level, Limits};
use fastrand::Rng;

use super::engine_move;
use super::files::TablesFolder;
use crate::referee::{Verdict, play_out};

pub fn run(folder: &TablesFolder, games: usize) -> Result<()> {
    let began = Instant::now();
    let tables = folder.open();
    println!("Ready in {:.1} s", began.elapsed().as_secs_f64());
    for (pieces, [lost, drawn, won]) in (2..).zip(tables.census()) {
        println!("{pieces} pieces: {} positions, {won} won, {drawn} drawn, {lost} lost", won + drawn + lost);
    }
    let mut rng = Rng::with_seed(1);
    let mut searcher = Searcher::new(1);
    let mut longest = 0;
    searcher.tables = tables.clone();
    let won = std::iter::repeat_with(|| random_win(&tables, &mut rng)).flatten();
    for start in won.take(games) {
        let mut game = Game::new(start);
        let choose = |game: &Game| engine_move(&mut searcher, Level::TOP, 0, game, Limits::nodes(5_000));
        let verdict = play_out(&mut game, |_, _| None, choose)?;
        ensure!(verdict == Verdict::Win(start.turn()), "{} was not won", start.fen());
        longest = longest.max(game.moves().len());
    }
    println!("The top level won all of {games} won positions against itself, the longest in {longest} plies");
    Ok(())
}

/// Draws a random position of four or five pieces. Returns it only if it has no capture and is won for the
/// side to move.
fn random_win(tables: &Tables, rng: &mut Rng) -> Option<Position> {
    let mut squares = Vec::from_iter(Square::all());
    rng.shuffle(&mut squares);
    let colors = Color::ALL.into_iter().cycle().skip(rng.usize(..2)).take(rng.usize(4..=5));
    let pieces =
        squares.into_iter().zip(colors.map(|color| Piece { color, is_king: rng.u8(..3) > 0 })).collect();
    let position = Position::from_fen(&Diagram { turn: Color::White, pieces }.fen()).ok()?;
    (!position.must_jump() && tables.probe(&position)? == Proof::Win).then_some(position)
}
