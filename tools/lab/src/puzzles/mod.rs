//! Mines puzzles from games that the engine plays for the purpose, or from files of self-play.

mod candidates;
pub mod check;
mod labels;
mod rating;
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
use rayon::prelude::*;

use crate::jobs::{self, Progress};
use crate::training::records;
use candidates::{Kind, Scout};
use solution::Solver;

/// The file that holds a variant's puzzles in the product.
fn shipped_file(variant: Variant) -> PathBuf {
    let suffix = if variant == Variant::Sacrifice { String::new() } else { format!("-{variant}") };
    format!("backend/data/puzzles{suffix}.epd").into()
}

#[derive(clap::Args)]
pub struct Options {
    /// Files of self-play games, whose puzzles are harder [default: play weaker games, which hold more puzzles]
    #[arg(conflicts_with = "seed")]
    files: Vec<PathBuf>,
    /// The file to add to. Its puzzles stay, since people's progress refers to them [default: the variant's file in
    /// backend/data]
    #[arg(long)]
    output: Option<PathBuf>,
    /// Checkers puzzles are shots, and ignore --kind, --depth and --min-rating
    #[arg(long, default_value_t)]
    variant: Variant,
    #[arg(long, value_enum, default_value_t = Kind::Any)]
    kind: Kind,
    /// The same as --kind sacrifice
    #[arg(long, conflicts_with = "kind")]
    sacrifices: bool,
    /// Keep only the puzzles that are rated at least this high
    #[arg(long, default_value_t = 0)]
    min_rating: u32,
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
    #[arg(long, default_value_t = 400_000)]
    nodes: u64,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

fn read(path: &Path, variant: Variant) -> Result<Vec<StoredPuzzle>> {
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
fn read_candidates(files: &[PathBuf], variant: Variant, kind: Kind) -> Result<Vec<Vec<Game>>> {
    let mut games = Vec::new();
    for file in files {
        records::read(file, |record| {
            let own = Variant::from(record.variant());
            ensure!(own == variant, "{} holds games of {own}: add --variant {own}", file.display());
            games.push(match kind {
                Kind::Defence => candidates::parried_threats(&record),
                _ => candidates::turning_points(&record, kind),
            });
            Ok(())
        })?;
    }
    Ok(games)
}

pub fn run(options: &Options) -> Result<()> {
    let kind = if options.sacrifices { Kind::Sacrifice } else { options.kind };
    ensure!(
        kind == Kind::Any || options.variant != Variant::Chess,
        "standard chess has no sacrifice: leave out --kind"
    );
    let output = options.output.clone().unwrap_or_else(|| shipped_file(options.variant));
    let recorded = read_candidates(&options.files, options.variant, kind)?;
    let games =
        if options.files.is_empty() { options.seed.into()..u64::MAX / 2 } else { 0..recorded.len() as u64 };
    let cannot_write = || format!("cannot write {}", output.display());
    let mut file = OpenOptions::new().append(true).create(true).open(&output).with_context(cannot_write)?;
    if file.metadata()?.len() == 0 {
        writeln!(file, "{}", StoredPuzzle::HEADING)?;
    }
    let mut ids =
        HashSet::<String>::from_iter(read(&output, options.variant)?.into_iter().map(|puzzle| puzzle.id));

    let mut added = Vec::new();
    let mut looked_at = 0;
    let mut progress = Progress::new(options.count as u64);
    let work = |searchers: &mut Option<(Scout, Solver)>, index: u64| {
        let variant = match options.variant {
            Variant::Sacrifice => engine::Variant::Sacrifice,
            Variant::Chess => engine::Variant::Chess,
            Variant::Checkers => return Ok(shots::mine(index, options.nodes)),
        };
        let (scout, solver) =
            searchers.get_or_insert_with(|| (Scout::new(variant, options.depth), Solver::new(options.nodes)));
        let candidates =
            recorded.get(index as usize).cloned().unwrap_or_else(|| scout.candidates(index, kind));
        // A game gives at most one puzzle, because two from one game usually show the same idea.
        Ok(candidates.into_iter().find_map(|lead_in| {
            let solution = solver.solve(&lead_in, kind, options.min_rating)?;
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
pub struct PuzzleFile {
    /// [default: the variant's file in backend/data]
    file: Option<PathBuf>,
    #[arg(long, default_value_t)]
    variant: Variant,
}

impl PuzzleFile {
    fn path(&self) -> PathBuf {
        self.file.clone().unwrap_or_else(|| shipped_file(self.variant))
    }
}

/// Rates a file's puzzles again, which is needed after a change to the levels.
pub fn rate_again(file: &PuzzleFile) -> Result<()> {
    let mut puzzles = read(&file.path(), file.variant)?;
    puzzles.par_iter_mut().for_each(|puzzle| puzzle.rating = rating::rate(&puzzle.solution));
    let lines = String::from_iter(puzzles.iter().map(|puzzle| puzzle.to_string() + "\n"));
    std::fs::write(file.path(), format!("{}\n{lines}", StoredPuzzle::HEADING))
        .with_context(|| format!("cannot write {}", file.path().display()))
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
