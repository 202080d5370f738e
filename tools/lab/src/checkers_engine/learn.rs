//! Training the checkers network: self-play and the chess network's trainer, in turn.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use checkers::endgames::{Proof, Tables};
use checkers::eval::{self, INPUTS, LOG_ODDS, Network, OTHER_VIEW};
use checkers::search::{Request, Searcher};
use checkers::{Game, Outcome, Position};
use engine::Color;
use engine::eval::tuning::{self, ActiveInputs, WIDTH};
use engine::search::{Limits, Signals};
use fastrand::Rng;

use super::TablesFolder;
use crate::adjudication::centipawns;
use crate::jobs::{self, Progress};
use crate::training::network::{Data, Recipe, fit};

/// A game is called won when a side has led by this much for this many plies.
const WINNING_LEAD: i32 = 400;
const WINNING_PLIES: usize = 6;
/// It is called drawn when only kings have moved for this many plies, and neither side leads by this much.
const IDLE_PLIES: u16 = 24;
const LEVEL: i32 = 25;

#[derive(clap::Args)]
pub struct Options {
    /// The network to improve. If there is none yet, the hand-written evaluation plays the first games
    file: PathBuf,
    #[arg(long, default_value_t = 1)]
    generations: u32,
    /// Games in each. A generation trains on its own and on those of the earlier ones in this run
    #[arg(long, default_value_t = 50_000)]
    games: u32,
    /// A move's search finishes the depth in which it passes this many nodes
    #[arg(long, default_value_t = 500)]
    nodes: u64,
    /// The number of the first game
    #[arg(long, default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    tables: TablesFolder,
}

pub fn run(options: &Options) -> Result<()> {
    let tables = options.tables.open();
    let mut data = Data::default();
    for generation in 0..u64::from(options.generations) {
        let network = options.file.exists().then(|| super::read_network(&options.file)).transpose()?;
        let first = u64::from(options.seed) + generation * u64::from(options.games);
        let mut progress = Progress::new(options.games.into());
        let work = |searcher: &mut Option<Searcher>, number: u64| {
            let searcher = searcher.get_or_insert_with(|| Searcher::with_network(0, network.clone()));
            Ok((number, Record::play(searcher, &tables, number, options.nodes)?))
        };
        jobs::run(first..first + u64::from(options.games), jobs::all_cores(), work, |(number, record)| {
            record.add_to(&mut data, number as u32, options.recipe);
            progress.advance(format!("{} positions", data.training.list.len()));
            Ok(ControlFlow::Continue(()))
        })?;
        drop(progress);
        let file =
            fit(network.map(widened).transpose()?.as_ref(), &mut data, options.recipe, jobs::all_cores())?;
        std::fs::write(&options.file, narrowed(&file)?)
            .with_context(|| format!("cannot write {}", options.file.display()))?;
    }
    Ok(())
}

/// The positions that were searched, each with its score for White, and White's share of the point.
struct Record {
    turns: Vec<(Position, i32)>,
    result: f32,
}

impl Record {
    fn play(searcher: &mut Searcher, tables: &Tables, number: u64, nodes: u64) -> Result<Record> {
        searcher.clear();
        searcher.tables = tables.clone();
        let mut game = opening(&mut Rng::with_seed(number))?;
        let mut turns = Vec::new();
        let winner = loop {
            if let Some(winner) = ending(&game, tables, &turns) {
                break winner;
            }
            let position = *game.position();
            if let [only] = position.legal_moves()[..] {
                game.play(only)?;
                continue;
            }
            let report =
                searcher.search(&Request::new(&game, Limits::soft_nodes(nodes)), &Signals::default(), |_| {});
            turns.push((position, position.turn().sign() * centipawns(report.score)));
            game.play(report.line[0])?;
        };
        Ok(Record { turns, result: winner.map_or(0.5, |winner| f32::from(winner == Color::White)) })
    }

    fn add_to(&self, data: &mut Data, number: u32, recipe: Recipe) {
        let log_odds = |lead: i32| lead as f32 / LOG_ODDS as f32;
        let targets = recipe.targets.of(self.turns.iter().map(|&(_, score)| log_odds(score)), self.result);
        for ((position, _), target) in self.turns.iter().zip(targets).filter(|((own, _), _)| !own.must_jump())
        {
            let active = ActiveInputs {
                inputs: eval::inputs(position).map(|input| (SPREAD * input) as u16).collect(),
                to_opponent: (SPREAD * OTHER_VIEW) as u16,
                stage: eval::stage(position) as u8,
            };
            let target = 0.5 + position.turn().sign() as f32 * (target - 0.5);
            data.part_for(number).push(&active, target, log_odds(eval::material_lead(position)));
        }
    }
}

/// Some random moves. Most games leave out those that offer a piece, and the rest show what a lead is worth.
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

/// Once the game is over or as good as over: the winner, if there is one.
fn ending(game: &Game, tables: &Tables, turns: &[(Position, i32)]) -> Option<Option<Color>> {
    let position = game.position();
    let recent = turns.last_chunk::<WINNING_PLIES>();
    let holds =
        |test: &dyn Fn(i32) -> bool| recent.is_some_and(|turns| turns.iter().all(|&(_, score)| test(score)));
    match (game.outcome(), tables.probe(position)) {
        (Some(Outcome::Win(winner)), _) => Some(Some(winner)),
        (Some(_), _) | (_, Some(Proof::Draw)) => Some(None),
        (_, Some(proof)) => Some(Some(if proof == Proof::Win { position.turn() } else { !position.turn() })),
        _ if position.quiet_plies() >= IDLE_PLIES && holds(&|score| score.abs() < LEVEL) => Some(None),
        _ => Color::ALL
            .into_iter()
            .find(|color| holds(&|score| color.sign() * score >= WINNING_LEAD))
            .map(Some),
    }
}

/// The trainer's planes have 64 squares, so it is given every second input.
const SPREAD: usize = 2;

fn widened(network: Arc<Network>) -> Result<engine::eval::Network> {
    let numbers = Vec::from_iter(network.numbers());
    let (rows, rest) = numbers.split_at(INPUTS * WIDTH);
    let mut wide = vec![0; tuning::INPUTS * WIDTH];
    wide.chunks_mut(WIDTH)
        .step_by(SPREAD)
        .zip(rows.chunks(WIDTH))
        .for_each(|(to, row)| to.copy_from_slice(row));
    let file = engine::eval::Network::file_of(wide.iter().chain(rest).copied());
    Ok(engine::eval::Network::from_bytes(&file)?)
}

fn narrowed(file: &[u8]) -> Result<Vec<u8>> {
    let numbers = Vec::from_iter(engine::eval::Network::from_bytes(file)?.numbers());
    let (rows, rest) = numbers.split_at(tuning::INPUTS * WIDTH);
    let rows = rows.chunks(WIDTH).step_by(SPREAD).take(INPUTS).flatten();
    Ok(rows.chain(rest).flat_map(|number| number.to_le_bytes()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_comes_back_from_the_trainers_form_unchanged() {
        let wide = widened(Arc::clone(Network::built_in())).unwrap();
        let file = narrowed(&engine::eval::Network::file_of(wide.numbers())).unwrap();
        assert_eq!(Network::from_bytes(&file).unwrap().fingerprint(), Network::built_in().fingerprint());
    }
}
