//! Self-play without end, which fills a folder with training games of both variants.
//!
//! Every game is drawn from a number. A run takes the numbers after the highest one in the folder, and
//! writes to new files. So no game is played twice, and one network plays all the games of a file.

use std::collections::HashMap;
use std::fs::File;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use engine::eval::Evaluation;
use engine::search::{Limits, Searcher};
use engine::{Game, Position, Variant};
use fastrand::Rng;

use super::records::{self, Record};
use super::self_play::{Player, soft_limits};
use super::{endings, network};
use crate::jobs::{self, Progress};
use crate::openings::{Openings, random_move, reset};

/// The shares of games that start in a won ending, and from a varied opening. The rest have plausible openings.
const ENDING_SHARE: f32 = 0.05;
const VARIED_SHARE: f32 = 0.2;
/// The share of games from an opening that get a branch.
const BRANCH_SHARE: f32 = 0.25;
/// A branch leaves from a position in which neither side leads by more than this many centipawns.
const MAX_BRANCH_LEAD: i32 = 300;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the games. A later run adds to it
    folder: PathBuf,
    /// Play only this variant [default: both, in equal shares]
    #[arg(long)]
    variant: Option<Variant>,
    /// Stop after this many openings [default: never]
    #[arg(long)]
    openings: Option<u32>,
    /// Each move's search finishes the depth in which it passes this many nodes
    #[arg(long, default_value_t = 250)]
    soft_nodes: u64,
    /// Nodes for each move of a game that starts in a won ending
    #[arg(long, default_value_t = 3_000)]
    ending_nodes: u64,
    /// The network that plays sacrifice chess [default: the built-in one]
    #[arg(long)]
    sacrifice_network: Option<PathBuf>,
    /// The network that plays standard chess [default: the built-in one]
    #[arg(long)]
    chess_network: Option<PathBuf>,
    /// The lowest opening number to use. The default is far above the numbers that matches use
    #[arg(long, default_value_t = 1_000_000_000)]
    seed: u32,
    /// Begin new files after this many openings
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    rotate: u32,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let generator = Generator {
        options,
        sacrifice: evaluation(options.sacrifice_network.as_deref())?,
        chess: evaluation(options.chess_network.as_deref())?,
    };
    let _lock = lock(&options.folder)?;
    let Contents { mut positions, next_opening } = Contents::of(&options.folder)?;
    println!("{} holds {positions} positions", options.folder.display());

    let first = next_opening.max(options.seed);
    ensure!(first < u32::MAX, "the folder has used up the opening numbers");
    let end = first.saturating_add(options.openings.unwrap_or(u32::MAX));
    for start in (first..end).step_by(options.rotate as usize) {
        positions += generator.fill_files(start..end.min(start.saturating_add(options.rotate)))?;
        println!("{} holds {positions} positions", options.folder.display());
    }
    Ok(())
}

fn evaluation(network: Option<&Path>) -> Result<Evaluation> {
    match network {
        Some(path) => Ok(Evaluation::Custom(network::read(path)?.into())),
        None => Ok(Evaluation::Network),
    }
}

/// Creates the folder if need be, and keeps other runs out of it until the returned file is closed.
fn lock(folder: &Path) -> Result<File> {
    let file = std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.with_context(|| format!("cannot write to {}", folder.display()))?;
    file.try_lock().with_context(|| format!("another run is writing to {}", folder.display()))?;
    Ok(file)
}

/// What a folder already holds.
#[derive(Default)]
struct Contents {
    positions: usize,
    /// One more than the highest opening number.
    next_opening: u32,
}

impl Contents {
    fn of(folder: &Path) -> Result<Contents> {
        let mut contents = Contents::default();
        for path in records::files_in(folder)? {
            records::scan(&path, 0..u64::MAX, |raw| {
                contents.positions += raw.plies();
                contents.next_opening = contents.next_opening.max(raw.opening.saturating_add(1));
                Ok(())
            })?;
        }
        Ok(contents)
    }
}

struct Generator<'a> {
    options: &'a Options,
    sacrifice: Evaluation,
    chess: Evaluation,
}

impl Generator<'_> {
    /// Plays these openings into one new file for each variant. Returns the number of positions.
    fn fill_files(&self, openings: Range<u32>) -> Result<usize> {
        let mut files = HashMap::new();
        for variant in self.variants() {
            let name = format!("{variant}-{:010}.{}", openings.start, records::EXTENSION);
            files.insert(variant, records::resume(&self.options.folder.join(name), |_| Ok(()))?);
        }
        let began = Instant::now();
        let mut progress = Progress::new(openings.len() as u64);
        let mut positions = 0;
        let work = |searcher: &mut Option<Searcher>, opening: u64| {
            self.play(searcher.get_or_insert_with(|| Searcher::new(1)), opening as u32)
        };
        jobs::run(openings.start.into()..openings.end.into(), self.options.threads, work, |games| {
            for record in games {
                let file = files.get_mut(&record.variant()).expect("each variant has a file");
                record.write(file).context("cannot write a game")?;
                positions += record.scores.len();
            }
            let speed = positions as f64 / began.elapsed().as_secs_f64();
            progress.advance(format!("{positions} positions, {speed:.0} a second"));
            Ok(ControlFlow::Continue(()))
        })?;
        for file in files.values() {
            file.sync_all()?;
        }
        Ok(positions)
    }

    fn variants(&self) -> Vec<Variant> {
        self.options.variant.map_or(Variant::ALL.to_vec(), |variant| vec![variant])
    }

    /// Plays the game with this opening number, and its branch if it has one.
    fn play(&self, searcher: &mut Searcher, opening: u32) -> Result<Vec<Record>> {
        // The opening itself is seeded with the plain number, and these choices must not follow it.
        let rng = &mut Rng::with_seed(!u64::from(opening));
        let variant = rng.choice(self.variants()).expect("there is a variant");
        let evaluation = match variant {
            Variant::Sacrifice => &self.sacrifice,
            Variant::Chess => &self.chess,
        };
        let mut player =
            Player { evaluation, limits: soft_limits(self.options.soft_nodes), cuts_short: true };

        let kind = rng.f32();
        if kind < ENDING_SHARE {
            reset(searcher, Evaluation::HandWritten);
            let game = Game::new(endings::random(variant, searcher, rng));
            player.limits = Limits::nodes(self.options.ending_nodes);
            return Ok(vec![player.finish(searcher, opening, game, Vec::new())?]);
        }
        let openings = if kind < ENDING_SHARE + VARIED_SHARE {
            Openings::Varied(variant)
        } else {
            Openings::Plausible(variant)
        };
        let (game, scores) = openings.lead_in(opening.into(), searcher);
        let mut games = vec![player.finish(searcher, opening, game, scores)?];
        if rng.f32() < BRANCH_SHARE
            && let Some(start) = branch_start(&games[0], rng)
        {
            games.push(player.finish(searcher, opening, Game::new(start), Vec::new())?);
        }
        Ok(games)
    }
}

/// Makes a random move in one of a game's positions. A search meets far more positions of that kind than
/// good games contain.
///
/// The branch is stored as a game of its own that starts after the random move, so its scores and result
/// never reach the targets of earlier positions. It keeps its parent's opening number, so the two are
/// held out together.
fn branch_start(parent: &Record, rng: &mut Rng) -> Option<Position> {
    let undecided = Vec::from_iter(parent.turns().filter(|(_, _, score)| score.abs() <= MAX_BRANCH_LEAD));
    let (position, played, _) = rng.choice(undecided)?;
    let mv = random_move(position, rng).filter(|&mv| mv != played)?;
    let start = position.play(mv).ok()?;
    Game::new(start.clone()).outcome().is_none().then_some(start)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use clap::Parser;

    use super::*;

    fn generate(folder: &Path, openings: &str) -> Result<()> {
        let flags = ["--soft-nodes=20", "--ending-nodes=50", "--rotate=40", "--seed=7", "--threads=1"];
        let words = ["lab", "generate", folder.to_str().unwrap(), "--openings", openings];
        let crate::Command::Generate(options) = crate::Command::parse_from(words.into_iter().chain(flags))
        else {
            panic!()
        };
        run(&options)
    }

    fn games_in(folder: &Path) -> Vec<Record> {
        let mut games = Vec::new();
        for path in records::files_in(folder).unwrap() {
            records::read(&path, |record| {
                assert!(path.file_name().unwrap().to_str().unwrap().starts_with(record.variant().name()));
                games.push(record);
                Ok(())
            })
            .unwrap();
        }
        games
    }

    #[test]
    fn a_run_after_a_kill_adds_only_new_games_of_every_kind() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        generate(folder, "50").unwrap();
        assert_eq!(records::files_in(folder).unwrap().len(), 4);
        let file = File::options().write(true).open(folder.join("chess-0000000007.games")).unwrap();
        file.set_len(file.metadata().unwrap().len() - 3).unwrap();
        File::create(folder.join("chess-0000000057.games")).unwrap();
        generate(folder, "50").unwrap();

        let games = games_in(folder);
        let starts = HashSet::<u64>::from_iter(games.iter().map(|record| record.game.positions()[0].key()));
        assert_eq!(starts.len(), games.len());
        assert_eq!(games.iter().map(|record| record.opening).max(), Some(106));
        assert!(
            games.iter().any(|record| record.game.positions()[0].pieces().count() <= endings::MAX_PIECES)
        );

        let families = Vec::from_iter(games.array_windows().filter(|[a, b]| a.opening == b.opening));
        assert!(families.len() > 5);
        for [parent, branch] in families {
            let start = &branch.game.positions()[0];
            assert!(parent.turns().any(|(position, played, _)| {
                position
                    .legal_moves()
                    .iter()
                    .any(|&mv| mv != played && position.play(mv).as_ref() == Ok(start))
            }));
        }
    }

    #[test]
    fn two_runs_cannot_share_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let _lock = lock(folder.path()).unwrap();
        assert!(generate(folder.path(), "1").unwrap_err().to_string().contains("another run"));
    }
}
