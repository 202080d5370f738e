//! Mines puzzles from games that the engine plays for the purpose, or from files of self-play.

mod candidates;
mod labels;
mod shots;
mod solution;

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use coach::StoredPuzzle;
use engine::Game;
use model::{Theme, Variant};

use crate::jobs::{self, Progress};
use crate::training::records;
use candidates::{Kind, Scout};
use solution::Solver;

const CHECKERS_FILE: &str = "backend/data/puzzles-checkers.epd";

#[derive(clap::Args)]
pub struct Options {
    /// Files of self-play games of sacrifice chess [default: play weaker games, which hold more puzzles]
    #[arg(conflicts_with_all = ["variant", "seed"])]
    files: Vec<PathBuf>,
    /// The file to add to. Its puzzles stay, since people's progress refers to them
    #[arg(
        long,
        default_value = "backend/data/puzzles.epd",
        default_value_if("variant", "checkers", CHECKERS_FILE)
    )]
    output: PathBuf,
    /// sacrifice or checkers. Checkers puzzles are shots, and ignore --kind and --depth
    #[arg(long, default_value_t)]
    variant: Variant,
    #[arg(long, value_enum, default_value_t = Kind::Any)]
    kind: Kind,
    /// The same as --kind sacrifice
    #[arg(long, conflicts_with = "kind")]
    sacrifices: bool,
    /// How many puzzles to add
    #[arg(long, default_value_t = 400)]
    count: usize,
    /// The number of the first game. A number always gives the same game
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many plies the games' players look ahead. A greater depth gives mistakes that are harder to punish
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=20))]
    depth: u32,
    /// Nodes for checking each move
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

fn read(path: &Path, variant: Variant) -> Result<Vec<StoredPuzzle>> {
    let variant = variant.style().puzzles;
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#'));
    lines
        .map(|(line, number)| {
            StoredPuzzle::read(variant, line)
                .with_context(|| format!("{}, line {number}, is not a puzzle", path.display()))
        })
        .collect()
}

/// For each game in the files, the moves that may have left a puzzle.
fn read_candidates(files: &[PathBuf], kind: Kind) -> Result<Vec<Vec<Game>>> {
    ensure!(
        files.is_empty() || kind != Kind::Defence,
        "defences are not mined from files: leave the files out"
    );
    let mut games = Vec::new();
    for file in files {
        records::read(file, |record| {
            ensure!(
                record.variant() == engine::Variant::Sacrifice,
                "puzzles are mined from sacrifice chess only"
            );
            games.push(candidates::turning_points(&record, kind));
            Ok(())
        })?;
    }
    Ok(games)
}

pub fn run(options: &Options) -> Result<()> {
    let kind = if options.sacrifices { Kind::Sacrifice } else { options.kind };
    let recorded = read_candidates(&options.files, kind)?;
    let games =
        if options.files.is_empty() { options.seed.into()..u64::MAX / 2 } else { 0..recorded.len() as u64 };
    let cannot_write = || format!("cannot write {}", options.output.display());
    let mut file =
        OpenOptions::new().append(true).create(true).open(&options.output).with_context(cannot_write)?;
    if file.metadata()?.len() == 0 {
        writeln!(file, "{}", StoredPuzzle::HEADING)?;
    }
    let mut ids = HashSet::<String>::from_iter(
        read(&options.output, options.variant)?.into_iter().map(|puzzle| puzzle.id),
    );

    let mut added = Vec::new();
    let mut looked_at = 0;
    let mut progress = Progress::new(options.count as u64);
    let work = |searchers: &mut Option<(Scout, Solver)>, index: u64| {
        if options.variant == Variant::Checkers {
            return Ok(shots::mine(index, options.nodes));
        }
        let (scout, solver) =
            searchers.get_or_insert_with(|| (Scout::new(options.depth), Solver::new(options.nodes)));
        let candidates = match recorded.get(index as usize) {
            Some(moves) => scout.promising(moves, kind),
            None => scout.candidates(index, kind),
        };
        // A game gives at most one puzzle, because two from one game usually show the same idea.
        Ok(candidates.into_iter().find_map(|lead_in| {
            let solution = solver.solve(&lead_in, kind)?;
            Some(labels::puzzle(Some(lead_in), solution))
        }))
    };
    jobs::run(games, options.threads, work, |puzzle| {
        looked_at += 1;
        if let Some(puzzle) = puzzle.filter(|puzzle| ids.insert(puzzle.id.clone())) {
            file.write_all(format!("{puzzle}\n").as_bytes()).with_context(cannot_write)?;
            added.push(puzzle);
            progress.advance(format!("{looked_at} games"));
        }
        Ok(if added.len() < options.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    let count = |&theme: &Theme| {
        let count = added.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count();
        (count > 0).then(|| format!("{} {count}", theme.name()))
    };
    progress.print(&format!(
        "{} puzzles from {looked_at} games: {}",
        added.len(),
        Vec::from_iter(Theme::ALL.iter().filter_map(count)).join(", ")
    ));
    Ok(())
}

#[derive(clap::Args)]
pub struct CheckOptions {
    #[arg(
        default_value = "backend/data/puzzles.epd",
        default_value_if("variant", "checkers", CHECKERS_FILE)
    )]
    file: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Nodes for each of the solver's moves
    #[arg(long, default_value_t = 2_000_000)]
    nodes: u64,
    /// Check only one puzzle in this many
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// Searches every step again, and lists the puzzles in which another move comes near the solution.
pub fn check(options: &CheckOptions) -> Result<()> {
    let puzzles =
        Vec::from_iter(read(&options.file, options.variant)?.into_iter().step_by(options.every as usize));
    let mut progress = Progress::new(puzzles.len() as u64);
    let mut unsound = 0;
    let work = |solver: &mut Option<Solver>, index: u64| {
        let StoredPuzzle { id, solution, .. } = &puzzles[index as usize];
        let unclear_ply = match solution {
            arbiter::Game::Chess(solution) => {
                solver.get_or_insert_with(|| Solver::new(options.nodes)).first_unclear_ply(solution)
            }
            arbiter::Game::Checkers(solution) => shots::first_unclear_ply(solution, options.nodes),
        };
        Ok(unclear_ply.map(|ply| format!("{id}: move {} is not clearly best", ply / 2 + 1)))
    };
    jobs::run(0..puzzles.len() as u64, options.threads, work, |message| {
        if let Some(message) = message {
            progress.print(&message);
            unsound += 1;
        }
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    progress.print(&format!("{} of {} puzzles hold", puzzles.len() - unsound, puzzles.len()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use engine::Position;

    use super::*;
    use crate::training::records::Record;

    #[test]
    fn a_file_of_games_is_mined_for_the_kind_asked_for() {
        let start =
            Position::from_fen("2q4k/p5pp/8/4N3/8/8/P4P1P/1R4K1 b", engine::Variant::Sacrifice).unwrap();
        let mut game = Game::new(start);
        for text in ["Qd8", "Nf7+", "Kg8", "Nxd8"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let [games, output] = ["games", "puzzles.epd"].map(|name| folder.path().join(name));
        let record = Record { opening: 0, game, scores: vec![300, 300, -300, 300], white_half_points: 2 };
        record.write(&mut records::resume(&games, |_| Ok(())).unwrap()).unwrap();

        let mine = |flags: &[&str]| {
            let words = [
                "lab",
                "puzzles",
                games.to_str().unwrap(),
                "--output",
                output.to_str().unwrap(),
                "--nodes=60000",
            ];
            let crate::Command::Puzzles(options) = clap::Parser::parse_from(words.iter().chain(flags)) else {
                panic!()
            };
            run(&options).unwrap();
            Vec::from_iter(
                read(&output, Variant::Sacrifice).unwrap().iter().map(|puzzle| puzzle.solution.code(0)),
            )
        };
        assert!(mine(&["--sacrifices"]).is_empty());
        assert_eq!(mine(&[]), ["e5f7"]);
    }
}
