//! Training the checkers network: self-play and training, in turn.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use checkers::endgames::Tables;
use checkers::eval::{self, INPUTS, LOG_ODDS, Network, OTHER_VIEW};
use checkers::search::{Request, Searcher};
use checkers::{Game, Position};
use engine::Color;
use engine::eval::tuning::STAGES;
use engine::search::{Limits, Signals};
use fastrand::Rng;

use super::adjudication;
use super::files::{TablesFolder, read_network};
use crate::adjudication::centipawns;
use crate::jobs::{self, Progress};
use crate::referee::{Choice, play_out};
use crate::training::network::{
    InMemory, Label, Recipe, Sample, Shape, Trainer, for_mover, is_held_out, more_decay_for_few_games,
    parse_width, starting_model,
};

const SHAPE: Shape = Shape { planes: INPUTS / 32, squares_per_rank: 4, outputs: STAGES };
/// The integer that stands for 1 in the output weights.
const OUTPUT_ONE: i16 = 64;

#[derive(clap::Args)]
#[command(mut_args(more_decay_for_few_games))]
pub struct Options {
    /// The network to improve. If there is none yet, the hand-written evaluation plays the first games
    file: PathBuf,
    #[arg(long, default_value_t = 1)]
    generations: u32,
    /// Games in each generation. A generation trains on its own and on those of the earlier ones in this run
    #[arg(long, default_value_t = 50_000)]
    games: u32,
    /// A move's search finishes the depth in which it passes this many nodes
    #[arg(long, default_value_t = 500)]
    nodes: u64,
    /// The number of the first game
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The number of hidden neurons [default: the network's, or 128]
    #[arg(long, value_parser = parse_width)]
    width: Option<usize>,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    tables: TablesFolder,
}

pub fn run(options: &Options) -> Result<()> {
    let tables = options.tables.open();
    let mut data = InMemory { training: Vec::new(), held_out: Vec::new() };
    for generation in 0..u64::from(options.generations) {
        let network = if options.file.exists() { Some(read_network(&options.file)?) } else { None };
        let start = network.as_deref().map(Network::to_quantised);
        let model = starting_model(SHAPE, options.width, start.as_ref(), &[OUTPUT_ONE])?;
        let first = u64::from(options.seed) + generation * u64::from(options.games);
        let mut progress = Progress::new(options.games.into());
        let work = |searcher: &mut Option<Searcher>, number: u64| {
            let searcher = searcher.get_or_insert_with(|| Searcher::with_network(0, network.clone()));
            Ok((number, Record::play(searcher, &tables, number, options.nodes)?))
        };
        jobs::run(first..first + u64::from(options.games), jobs::all_cores(), work, |(number, record)| {
            let samples = if is_held_out(number as u32) { &mut data.held_out } else { &mut data.training };
            record.add_to(samples, options.recipe);
            progress.advance(format!("{} positions", data.training.len()));
            Ok(ControlFlow::Continue(()))
        })?;
        drop(progress);
        let mut trainer = Trainer::new(model, options.recipe);
        let trained = trainer.run(&data, jobs::all_cores(), |_| Ok(()))?;
        std::fs::write(&options.file, trained.to_bytes())
            .with_context(|| format!("cannot write {}", options.file.display()))?;
    }
    Ok(())
}

/// A finished self-play game.
struct Record {
    /// The positions that were searched, each with White's score.
    turns: Vec<(Position, i32)>,
    /// White's result, from 0 to 1.
    result: f32,
}

impl Record {
    fn play(searcher: &mut Searcher, tables: &Tables, number: u64, nodes: u64) -> Result<Record> {
        searcher.clear();
        searcher.tables = tables.clone();
        let mut game = opening(&mut Rng::with_seed(number))?;
        let mut turns = Vec::new();
        let adjudicate = |game: &Game, white_scores: &[i32]| {
            let position = game.position();
            adjudication::by_tables(position, tables)
                .or_else(|| adjudication::by_scores(position, white_scores))
        };
        let verdict = play_out(&mut game, adjudicate, |game| {
            let position = *game.position();
            if let [only] = position.legal_moves()[..] {
                return Ok(Choice::unscored(only));
            }
            let report =
                searcher.search(&Request::new(game, Limits::soft_nodes(nodes)), &Signals::default(), |_| {});
            let score = centipawns(report.score);
            turns.push((position, position.turn().sign() * score));
            Ok(Choice { mv: report.line[0], score: Some(score) })
        })?;
        Ok(Record { turns, result: f32::from(verdict.half_points(Color::White)) / 2.0 })
    }

    fn add_to(&self, samples: &mut Vec<CheckersSample>, recipe: Recipe) {
        let targets = recipe.targets.of(self.turns.iter().map(|&(_, score)| log_odds(score)), self.result);
        for (&(position, _), target) in self.turns.iter().zip(targets) {
            if !position.must_jump() {
                samples.push(CheckersSample { position, target: for_mover(target, position.turn()) });
            }
        }
    }
}

fn log_odds(lead: i32) -> f32 {
    lead as f32 / LOG_ODDS as f32
}

#[derive(Clone, Copy)]
struct CheckersSample {
    position: Position,
    target: f32,
}

impl Sample for CheckersSample {
    fn expand(&self, inputs: &mut Vec<[u16; 2]>) -> Label {
        inputs.extend(eval::inputs(&self.position).map(|input| [input as u16, (input ^ OTHER_VIEW) as u16]));
        let offset = log_odds(eval::material_lead(&self.position));
        Label { output: eval::stage(&self.position), offset, target: self.target }
    }
}

/// Plays some random moves. Most openings avoid moves that offer a piece; the rest teach what a lead is worth.
fn opening(rng: &mut Rng) -> Result<Game> {
    let mut game = Game::new(Position::START);
    let is_careful = rng.u8(..4) > 0;
    for _ in 0..rng.usize(5..=12) {
        let mut moves = game.position().legal_moves();
        rng.shuffle(&mut moves);
        let is_safe = |mv: &&checkers::Move| game.position().play(**mv).is_ok_and(|next| !next.must_jump());
        let Some(&mv) = moves.iter().find(is_safe).filter(|_| is_careful).or(moves.first()) else { break };
        game.play(mv)?;
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_widened_by_the_trainer_searches_as_before() {
        let start = Network::built_in().to_quantised();
        let search = |width: usize| {
            let model = starting_model(SHAPE, Some(width), Some(&start), &[OUTPUT_ONE]).unwrap();
            let network = Network::from_bytes(&model.to_quantised().to_bytes()).unwrap();
            let fingerprint = network.fingerprint();
            let game = Game::new(Position::START);
            let mut searcher = Searcher::with_network(1, Some(network.into()));
            let report = searcher.search(&Request::new(&game, Limits::depth(8)), &Signals::default(), |_| {});
            (fingerprint, (report.score, report.nodes))
        };
        let (fingerprint, narrow) = search(128);
        assert_eq!(fingerprint, Network::built_in().fingerprint());
        assert_eq!(search(256).1, narrow);
    }
}
