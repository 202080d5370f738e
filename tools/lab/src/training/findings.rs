//! What self-play games say about the sacrifice, and about what the pieces are worth.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::{Position, Role, Square, eval};

use super::curve::{fit_level_draws, fit_slope};
use super::records::{self, Record};

/// Worth is sampled at these plies, which are mostly middlegames.
const SAMPLED_PLIES: [usize; 4] = [4, 15, 26, 37];

#[derive(clap::Args)]
pub struct Options {
    /// A file of self-play games
    file: PathBuf,
}

#[derive(Default)]
struct Findings {
    /// By White's half-points.
    results: [usize; 3],
    /// White's score in each position, and White's result from 0 to 1.
    forecasts: Vec<(f32, f32)>,
    /// Turns on which a sacrifice was legal.
    chances: usize,
    /// The move number of each sacrifice.
    sacrifices: Vec<u32>,
    bishops: usize,
    checks: usize,
    /// For each thing taken off the board, what the evaluation lost each time.
    worth: BTreeMap<&'static str, Vec<i32>>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut findings = Findings::default();
    // Self-play repeats a game whenever it repeats an opening, and a copy is no further evidence.
    let mut starts = HashSet::new();
    records::read(&options.file, |record| match starts.insert(record.game.positions()[0].key()) {
        true => findings.add(&record),
        false => Ok(()),
    })?;
    ensure!(!findings.forecasts.is_empty(), "the file has no games");
    findings.print();
    Ok(())
}

impl Findings {
    fn add(&mut self, record: &Record) -> Result<()> {
        self.results[usize::from(record.white_half_points)] += 1;
        for (ply, (position, mv, score)) in record.turns().enumerate() {
            self.forecasts.push((score as f32, record.result()));
            self.chances += usize::from(position.legal_moves().iter().any(|mv| mv.is_sacrifice()));
            if mv.is_sacrifice() {
                self.sacrifices.push(position.fullmove_number());
                self.bishops += usize::from(mv.new_role() == Some(Role::Bishop));
                self.checks += usize::from(position.play(mv)?.is_check());
            }
            if SAMPLED_PLIES.contains(&ply) {
                self.weigh(position);
            }
        }
        Ok(())
    }

    /// Single weights overlap, so a piece's worth is what the whole evaluation loses without it.
    fn weigh(&mut self, position: &Position) {
        let whole = eval::explain(position).total;
        for (square, piece) in position.pieces().filter(|(_, piece)| piece.role != Role::King) {
            let neighbour = |files: i8| {
                Square::at(square.file() + files, square.rank())
                    .filter(|&other| position.piece_at(other) == Some(piece))
            };
            let is_alone = !position
                .pieces()
                .any(|(other, twin)| twin == piece && other.file().abs_diff(square.file()) == 1);
            let cases = match (piece.role, neighbour(-1), neighbour(1)) {
                (Role::Pawn, None, None) if is_alone => vec![("pawn with no neighbour", vec![square])],
                (Role::Pawn, _, Some(east)) => {
                    vec![("pair of pawns", vec![square, east]), ("pawn", vec![square])]
                }
                _ => vec![(piece.role.name(), vec![square])],
            };
            for (name, squares) in cases {
                let loss = without(position, &squares)
                    .map(|rest| piece.color.sign() * (whole - eval::explain(&rest).total));
                self.worth.entry(name).or_default().extend(loss);
            }
        }
    }

    fn print(&mut self) {
        let ([lost, drawn, won], games) =
            (self.results.map(|count| count as f64), self.results.iter().sum::<usize>());
        let percent = |part: usize, whole: usize| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
        let score = (won + drawn / 2.0) / games as f64;
        let margin = 1.96 * (((won + drawn / 4.0) / games as f64 - score * score) / games as f64).sqrt();
        println!("{games} games, {} positions", self.forecasts.len());
        let slope = fit_slope(self.forecasts.iter().copied());
        println!("Slope of the winning chances: {slope:.4} a centipawn");
        println!("Draws from level positions: {:.2}", fit_level_draws(&self.forecasts, slope));
        println!("White: +{won} ={drawn} -{lost}, scoring {:.1}% ± {:.1}", 100.0 * score, 100.0 * margin);
        for (name, losses) in &self.worth {
            let mean = losses.iter().map(|&loss| f64::from(loss)).sum::<f64>() / losses.len() as f64;
            println!("Mean worth of a {name}: {mean:.0}");
        }
        let count = self.sacrifices.len();
        if count > 0 {
            self.sacrifices.sort_unstable();
            let quartiles = [1, 2, 3].map(|quarter| self.sacrifices[count * quarter / 4]);
            let rate = percent(count, self.chances);
            println!(
                "Sacrifices: {:.1} a game, on {rate} of the turns that allow one",
                count as f64 / games as f64
            );
            println!(
                "For a bishop: {}; with check: {}",
                percent(self.bishops, count),
                percent(self.checks, count)
            );
            println!("Quartiles of their move numbers: {quartiles:?}");
        }
    }
}

/// The position with some squares emptied, if that is still a valid one.
fn without(position: &Position, squares: &[Square]) -> Option<Position> {
    let board = engine::fen_board(|square| position.piece_at(square).filter(|_| !squares.contains(&square)));
    let turn = &position.turn().name()[..1];
    Position::from_fen(&format!("{board} {turn}"), position.variant()).ok()
}
