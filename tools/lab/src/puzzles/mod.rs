//! Mining puzzles from self-play games.

mod solution;
mod themes;

use std::collections::HashSet;
use std::io::ErrorKind;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use engine::search::Searcher;
use engine::{Move, Position, Role, Variant};
use fastrand::Rng;

use crate::jobs::{self, Progress};
use crate::training::records::{self, Record};
use solution::Solution;

const HEADING: &str = "# Written by `lab puzzles`. c0 holds the themes, and c1 the difficulty.\n";
const DIFFICULTIES: usize = 5;
/// By the game's own scores, the solver had no more than the first lead, and now has the second.
const SWING: (i32, i32) = (120, 200);

/// The scores at which a game is not yet decided.
const OPEN_GAME: RangeInclusive<i32> = -900..=300;

#[derive(clap::Args)]
pub struct Options {
    /// Files of self-play games of sacrifice chess
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file to add to. Its puzzles stay, since people's progress refers to them
    #[arg(long, default_value = "server/data/puzzles.epd")]
    output: PathBuf,
    /// How many puzzles to find
    #[arg(long, default_value_t = 400)]
    count: usize,
    /// Look only for puzzles that need a sacrifice, which are rare
    #[arg(long)]
    sacrifices: bool,
    /// Nodes for checking each move
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// Where a candidate comes from. Each source may give up to its percentage of the puzzles.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    BishopSacrifice,
    RookSacrifice,
    Mate,
    Other,
    /// Nothing happened in the game, but a sacrifice could have given check. Few of these are puzzles.
    Overlooked,
}

const SHARES: [(Source, usize); 5] = [
    (Source::BishopSacrifice, 8),
    (Source::RookSacrifice, 27),
    (Source::Mate, 20),
    (Source::Other, 100),
    (Source::Overlooked, 100),
];

pub fn run(options: &Options) -> Result<()> {
    let mut candidates = Vec::new();
    for file in &options.files {
        records::read(file, |record| {
            ensure!(record.variant() == Variant::Sacrifice, "puzzles are mined from sacrifice chess only");
            candidates.extend(turning_points(&record));
            Ok(())
        })?;
    }
    candidates
        .retain(|candidate| !options.sacrifices || !matches!(candidate.source, Source::Mate | Source::Other));
    Rng::with_seed(1).shuffle(&mut candidates);
    let earlier = match std::fs::read_to_string(&options.output) {
        Err(error) if error.kind() == ErrorKind::NotFound => HEADING.into(),
        text => text.with_context(|| format!("cannot read {}", options.output.display()))?,
    };
    let is_wanted = |solution: &Solution| {
        !earlier.contains(&id(solution))
            && (!options.sacrifices || themes::of(solution).contains(&"sacrifice"))
    };

    let (mut puzzles, mut games_used, mut seen) = (Vec::<Solution>::new(), HashSet::new(), HashSet::new());
    let mut progress = Progress::new(options.count as u64);
    for (source, percent) in SHARES {
        let batch: Vec<_> = candidates.iter().filter(|candidate| candidate.source == source).collect();
        let percent = if options.sacrifices { 100 } else { percent };
        let enough = (puzzles.len() + options.count * percent / 100).min(options.count);
        let work = |searcher: &mut Option<Searcher>, index: u64| {
            let candidate = batch[index as usize];
            let searcher = searcher.get_or_insert_with(|| Searcher::new(4));
            let is_promising =
                source != Source::Overlooked || solution::hints_at_a_sacrifice(searcher, &candidate.position);
            Ok((
                candidate.game,
                is_promising.then(|| Solution::find(searcher, &candidate.position, options.nodes)).flatten(),
            ))
        };
        jobs::run(0..batch.len() as u64, options.threads, work, |(game, solution)| {
            if puzzles.len() >= enough {
                return Ok(ControlFlow::Break(()));
            }
            // Two moments of one game are usually one idea.
            if let Some(solution) = solution
                .filter(is_wanted)
                .filter(|solution| games_used.insert(game) && seen.insert(solution.start.key()))
            {
                puzzles.push(solution);
                progress.advance(String::new());
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }

    puzzles.sort_by_key(|puzzle| (puzzle.hardness, puzzle.start.key()));
    let lines =
        puzzles.iter().enumerate().map(|(rank, puzzle)| epd(puzzle, 1 + rank * DIFFICULTIES / puzzles.len()));
    let text = earlier + &lines.collect::<Result<String>>()?;
    std::fs::write(&options.output, text)
        .with_context(|| format!("cannot write {}", options.output.display()))?;
    let count = |theme: &str| puzzles.iter().filter(|puzzle| themes::of(puzzle).contains(&theme)).count();
    println!(
        "{} puzzles from {} candidates: {} mates, {} with a sacrifice, {} for a bishop",
        puzzles.len(),
        candidates.len(),
        count("mate"),
        count("sacrifice"),
        count("bishop")
    );
    Ok(())
}

struct Candidate {
    game: u32,
    position: Position,
    source: Source,
}

/// The positions in which a game turned, other than by taking back a piece.
fn turning_points(record: &Record) -> Vec<Candidate> {
    let (positions, moves, scores) = (record.game.positions(), record.game.moves(), &record.scores);
    let candidate = |ply: usize| {
        let (position, mv, last) = (&positions[ply], moves[ply], moves[ply - 1]);
        let (before, now) = (i32::from(scores[ply - 2]), i32::from(scores[ply]));
        let has_turned = before <= SWING.0 && now >= SWING.1;
        let gives_check = position.play(mv).is_ok_and(|next| next.is_check());
        let is_recapture = mv.to() == last.to() && is_capture(&positions[ply - 1], last);
        let is_mate = now >= crate::adjudication::MATE;
        let source = match mv.new_role().filter(|_| mv.is_sacrifice()) {
            _ if is_recapture => return None,
            Some(Role::Bishop) if now >= SWING.1 => Source::BishopSacrifice,
            Some(_) if has_turned || gives_check && now >= SWING.1 => Source::RookSacrifice,
            None if has_turned && moves.get(ply + 2).is_some_and(|later| later.is_sacrifice()) => {
                Source::RookSacrifice
            }
            _ if is_mate && before < crate::adjudication::MATE => Source::Mate,
            _ if has_turned => Source::Other,
            _ if OPEN_GAME.contains(&now) && can_check_by_sacrifice(position) => Source::Overlooked,
            _ => return None,
        };
        Some(Candidate { game: record.opening, position: position.clone(), source })
    };
    (2..moves.len()).filter_map(candidate).collect()
}

fn can_check_by_sacrifice(position: &Position) -> bool {
    position
        .legal_moves()
        .iter()
        .any(|&mv| mv.is_sacrifice() && position.play(mv).is_ok_and(|next| next.is_check()))
}

fn is_capture(position: &Position, mv: Move) -> bool {
    !mv.is_sacrifice() && position.removed_by(mv).is_some()
}

fn id(puzzle: &Solution) -> String {
    format!("{:08x}", puzzle.start.key() >> 32)
}

fn epd(puzzle: &Solution, difficulty: usize) -> Result<String> {
    let notation = puzzle.turns().map(|(position, mv)| position.san(mv)).collect::<Result<Vec<_>, _>>()?;
    let fields = puzzle.start.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
    let mate = if puzzle.is_mate() { format!(" dm {};", notation.len().div_ceil(2)) } else { String::new() };
    Ok(format!(
        "{fields} bm {}; pv {};{mate} id \"{}\"; c0 \"{}\"; c1 \"{difficulty}\";\n",
        notation[0],
        notation.join(" "),
        id(puzzle),
        themes::of(puzzle).join(" ")
    ))
}
