//! What self-play games say about the sacrifice.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::Role;

use super::records;

#[derive(clap::Args)]
pub struct Options {
    /// A file of self-play games
    file: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut results, mut plies) = ([0_usize; 3], 0);
    let (mut move_numbers, mut bishops, mut checks, mut chances) = (Vec::new(), 0, 0, 0);
    records::read(&options.file, |record| {
        results[usize::from(record.white_half_points)] += 1;
        plies += record.scores.len();
        for (position, mv, _) in record.turns() {
            chances += usize::from(position.legal_moves().iter().any(|mv| mv.is_sacrifice()));
            if mv.is_sacrifice() {
                move_numbers.push(position.fullmove_number());
                bishops += usize::from(mv.new_role() == Some(Role::Bishop));
                checks += usize::from(position.play(mv)?.is_check());
            }
        }
        Ok(())
    })?;
    let ([lost, drawn, won], games, sacrifices) =
        (results, results.iter().sum::<usize>(), move_numbers.len());
    ensure!(games > 0, "the file has no games");
    let percent = |part: usize, whole: usize| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
    println!("{games} games, {plies} positions");
    println!("White: +{won} ={drawn} -{lost}, scoring {}", percent(2 * won + drawn, 2 * games));
    if sacrifices > 0 {
        move_numbers.sort_unstable();
        let quartiles = [1, 2, 3].map(|quarter| move_numbers[sacrifices * quarter / 4]);
        println!(
            "Sacrifices: {:.1} a game, on {} of the turns that allow one",
            sacrifices as f64 / games as f64,
            percent(sacrifices, chances)
        );
        println!(
            "For a bishop: {}; with check: {}",
            percent(bishops, sacrifices),
            percent(checks, sacrifices)
        );
        println!("Quartiles of their move numbers: {quartiles:?}");
    }
    Ok(())
}
