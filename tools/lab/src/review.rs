//! Compares the faults that a review finds with the deeper searches of a reference engine, or with the `[%eval]`
//! scores in the games' comments.

use std::collections::HashMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arbiter::chess::up_to;
use arbiter::pgn::{Document, Entry, Lines, Reader};
use arbiter::{GameMove, chances};
use coach::{Judge, NodeBudget, Verdict};
use engine::search::{Score, Signals};
use engine::{Game, Variant};
use model::Item;

use crate::adjudication::{MATE, centipawns};
use crate::jobs::{self, Progress};
use crate::matches::{Player, Spec};

/// The slope of lichess's curve of winning chances, for Stockfish's centipawns.
const SLOPE: f64 = 0.003_682_08;
/// A fault is a false alarm if the reference engine says that the move loses fewer points of winning chances than this.
const FALSE_ALARM: f64 = 2.5;
/// A move is a real mistake if the reference engine says that it loses at least this many points.
const REAL_MISTAKE: f64 = 10.0;

#[derive(clap::Args)]
pub struct Options {
    /// PGN files of standard chess
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The reference engine, as PATH[,Option=value...] [default: the scores in the games' comments]
    #[arg(long, requires = "cache")]
    against: Option<Spec>,
    /// The reference engine's nodes for each position
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
    /// A file that keeps the reference engine's answers, so that another run need not ask again
    #[arg(long)]
    cache: Option<PathBuf>,
    /// List each fault that the review finds, with its reason, and each real mistake that it misses
    #[arg(long)]
    verbose: bool,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// The reference engine's move and its score for the mover, by FEN.
type Opinions = HashMap<String, (String, i32)>;

pub fn run(options: &Options) -> Result<()> {
    let documents = options.files.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?.concat();
    let games = Vec::from_iter(documents.iter().map(|(game, _)| game.clone()));
    let opinions = match options.against.as_ref().zip(options.cache.as_deref()) {
        Some((reference, cache)) => consult(options, reference, cache, &games)?,
        None => documents.into_iter().flat_map(|(_, opinions)| opinions).collect(),
    };

    let began = Instant::now();
    let mut rows = Vec::new();
    let work = |judge: &mut Option<Judge>, index: u64| {
        let (game, signals) = (&games[index as usize], &Signals::default());
        let judge = judge.get_or_insert_with(|| Judge::new(NodeBudget::FULL));
        let looks = Vec::from_iter(
            (0..=game.moves().len()).map(|ply| judge.first_look(&up_to(game, ply).into(), signals)),
        );
        let verdicts = game.moves().iter().enumerate().map(|(ply, &mv)| {
            let looks = [looks[ply].clone(), looks[ply + 1].clone()];
            judge.verdict_from_looks(&up_to(game, ply).into(), GameMove::Chess(mv), looks, signals)
        });
        Ok((game, Vec::from_iter(verdicts)))
    };
    jobs::run(0..games.len() as u64, options.threads, work, |(game, verdicts)| {
        for (ply, verdict) in verdicts.iter().enumerate() {
            let Some(row) = Row::new(game, ply, verdict, &opinions) else { continue };
            if options.verbose && (row.is_marked || row.true_drop >= REAL_MISTAKE) {
                let position = &game.positions()[ply];
                let reason = if row.is_marked {
                    coach::why_wrong(&up_to(game, ply).into(), verdict).in_full()
                } else {
                    "Not marked.".into()
                };
                let played = position.san(game.moves()[ply])?;
                println!(
                    "{:5.1} {:5.1}  {played:7} {reason}  {}",
                    verdict.drop,
                    row.true_drop,
                    position.fen()
                );
            }
            rows.push(row);
        }
        Ok(ControlFlow::Continue(()))
    })?;

    let count = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let share =
        |part: usize, whole: usize| format!("{part} of {whole}, {:.0}%", 100.0 * part as f64 / whole as f64);
    let marks = count(&|row| row.is_marked);
    let mistakes = count(&|row| row.true_drop >= REAL_MISTAKE);
    println!(
        "{} games, {} plies, {:.1} s for each 80",
        games.len(),
        rows.len(),
        80.0 * began.elapsed().as_secs_f64() / rows.len() as f64
    );
    println!("False marks: {}", share(count(&|row| row.is_marked && row.true_drop < FALSE_ALARM), marks));
    println!(
        "Mistakes found: {}",
        share(count(&|row| row.is_marked && row.true_drop >= REAL_MISTAKE), mistakes)
    );
    println!("The slope that fits our scores to its chances: {:.4}", fit_slope(&rows));
    Ok(())
}

/// Reads a file's games of standard chess, each with the scores in its comments.
fn read(path: &Path) -> Result<Vec<(Game, Opinions)>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let bytes = std::fs::read(path).with_context(cannot_read)?;
    let mut games = Vec::new();
    for entry in Reader::new(Lines::new(&bytes[..], None)) {
        let Entry::Game(document) = entry else { continue };
        let Document { game, items, .. } = *document.with_context(cannot_read)?;
        if let arbiter::Game::Chess(game) = game
            && game.position().variant() == Variant::Chess
        {
            let opinions = written_scores(&game, &items);
            games.push((game, opinions));
        }
    }
    Ok(games)
}

/// Collects the `[%eval]` scores of a main line. They are from White's side, and name no move.
fn written_scores<Move>(game: &Game, items: &[Item<Move>]) -> Opinions {
    let score = |comment: &str| {
        let value = comment.split_once("[%eval ")?.1.split([']', ',']).next()?;
        match value.strip_prefix('#') {
            Some(moves) => Some(if moves.starts_with('-') { -MATE } else { MATE }),
            None => Some((100.0 * value.parse::<f64>().ok()?).round() as i32),
        }
    };
    let (mut opinions, mut ply, mut depth) = (Opinions::new(), 0, 0);
    for item in items {
        match (item, game.positions().get(ply)) {
            (Item::Open, _) => depth += 1,
            (Item::Close, _) => depth -= 1,
            (Item::Move(_), _) if depth == 0 => ply += 1,
            (Item::Comment(text), Some(position)) if depth == 0 => {
                opinions.extend(
                    score(text)
                        .map(|score| (position.fen(), (String::new(), position.turn().sign() * score))),
                );
            }
            _ => {}
        }
    }
    opinions
}

/// Returns the reference engine's opinion of every position in the games, from the cache or by asking the engine.
fn consult(options: &Options, reference: &Spec, cache: &Path, games: &[Game]) -> Result<Opinions> {
    const TIMEOUT: Duration = Duration::from_secs(600);
    let cannot_write = || format!("cannot write {}", cache.display());
    let mut file = OpenOptions::new().append(true).create(true).open(cache).with_context(cannot_write)?;
    let parse_cached = |line: &str| match Vec::from_iter(line.split('\t'))[..] {
        [fen, code, score] => Some((fen.into(), (code.into(), score.parse().ok()?))),
        _ => None,
    };
    let mut opinions: Opinions = std::fs::read_to_string(cache)?.lines().filter_map(parse_cached).collect();
    let positions = games.iter().flat_map(|game| (0..=game.moves().len()).map(|ply| up_to(game, ply)));
    let unknown = Vec::from_iter(positions.filter(|game| !opinions.contains_key(&game.position().fen())));
    let mut progress = Progress::new(unknown.len() as u64);
    let work = |player: &mut Option<Player>, index: u64| {
        let game = &unknown[index as usize];
        let limits = format!("nodes {}", options.nodes);
        if game.position().legal_moves().is_empty() {
            let score = if game.position().is_check() { -MATE } else { 0 };
            return Ok((game.position().fen(), ("-".into(), score)));
        } else if player.is_none() {
            *player = Some(Player::start(reference, Variant::Chess)?);
        }
        let (mv, score) =
            player.as_mut().expect("the engine has been started").choose(game, &limits, TIMEOUT)?;
        Ok((game.position().fen(), (mv.to_string(), score.context("the reference engine gave no score")?)))
    };
    jobs::run(0..unknown.len() as u64, options.threads, work, |(fen, (code, score))| {
        writeln!(file, "{fen}\t{code}\t{score}").with_context(cannot_write)?;
        opinions.insert(fen, (code, score));
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(opinions)
}

/// One move, as the review and the reference engine see it.
struct Row {
    /// Whether the review calls the move a fault.
    is_marked: bool,
    our_score: i32,
    /// The mover's winning chances before the move, according to the reference engine.
    true_chances: f64,
    /// The points of those chances that the move lost.
    true_drop: f64,
}

impl Row {
    fn new(game: &Game, ply: usize, verdict: &Verdict, opinions: &Opinions) -> Option<Row> {
        let opinion = |ply: usize| opinions.get(&game.positions()[ply].fen());
        let ((choice, before), (_, after)) = opinion(ply).zip(opinion(ply + 1))?;
        let [true_chances, left] = [*before, -after].map(|score| chances(Score::Centipawns(score), SLOPE));
        let true_drop = if *choice == game.moves()[ply].to_string() { 0.0 } else { true_chances - left };
        let is_marked = verdict.severity().is_some();
        Some(Row { is_marked, our_score: centipawns(verdict.best.score), true_chances, true_drop })
    }
}

/// Fits the slope that turns our scores into the reference engine's chances, by least squares.
fn fit_slope(rows: &[Row]) -> f64 {
    let error = |slope: f64| {
        rows.iter()
            .map(|row| (chances(Score::Centipawns(row.our_score), slope) - row.true_chances).powi(2))
            .sum::<f64>()
    };
    (10..100)
        .map(|step| f64::from(step) / 10_000.0)
        .min_by(|&a, &b| error(a).total_cmp(&error(b)))
        .unwrap_or_default()
}
