//! A game's opening theory: growing it by search, and reading what it has found.

mod extend;
mod frontier;
mod natural;
mod search;
mod tree;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use arbiter::Game;
use fastrand::Rng;
use model::Variant;

use crate::jobs::{self, Progress};
use extend::extend;
use frontier::Visit;
use search::TheorySearcher;
use tree::{EMPTY_ENTRY, Tree, after, value};

/// This many positions are searched before the scores are backed up and the file is saved.
const POSITIONS_PER_ROUND: usize = 16;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search the most promising positions, and add them to a file of theory
    Grow(GrowOptions),
    /// List the natural moves that lose, the likeliest first, each with its refutation
    Traps {
        #[command(flatten)]
        theory: TheoryOptions,
    },
    /// Compare the recommendations in a sample of positions with a fresh search
    Check {
        #[command(flatten)]
        theory: TheoryOptions,
        #[arg(long, default_value_t = 300)]
        positions: usize,
        #[arg(long, default_value_t = 1_500_000)]
        nodes: u64,
        #[arg(long, default_value_t = jobs::all_cores())]
        threads: usize,
    },
}

#[derive(clap::Args)]
pub struct TheoryOptions {
    /// The file of theory. If it exists, growing carries on from where it stopped
    file: PathBuf,
    /// sacrifice or checkers
    #[arg(long, default_value_t)]
    variant: Variant,
}

impl TheoryOptions {
    fn read(&self) -> Result<Tree> {
        Tree::read(self.variant, &self.file)
    }
}

#[derive(clap::Args)]
pub struct GrowOptions {
    #[command(flatten)]
    theory: TheoryOptions,
    /// How many positions the file should hold. The file gets more if the main lines need them
    #[arg(long, default_value_t = 5_000)]
    positions: usize,
    /// A position's search finishes the depth in which it passes this many nodes
    #[arg(long, default_value_t = 1_200_000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Grow(options) => grow(options),
        Command::Traps { theory } => Ok(io::stdout().write_all(traps(&theory.read()?).as_bytes())?),
        Command::Check { theory, positions, nodes, threads } => {
            check(&theory.read()?, *positions, *nodes, *threads)
        }
    }
}

fn grow(GrowOptions { theory, positions, nodes, threads }: &GrowOptions) -> Result<()> {
    let mut tree = if theory.file.exists() { theory.read()? } else { Tree::new(theory.variant) };
    let mut progress = Progress::new(positions.saturating_sub(tree.len()) as u64);
    loop {
        save(&tree, &theory.file)?;
        let mut round = frontier::required(&tree);
        round
            .extend(frontier::cheapest(&tree, positions.saturating_sub(tree.len()).min(POSITIONS_PER_ROUND)));
        let mut keys = HashSet::new();
        round.retain(|visit| keys.insert(visit.key()));
        round.truncate(POSITIONS_PER_ROUND);
        if round.is_empty() {
            break;
        }
        let known = Vec::from_iter(round.iter().map(|visit| tree.entry(&visit.game).cloned()));
        let search = |searcher: &mut TheorySearcher, index: u64| {
            let visit = &round[index as usize];
            let known = &known[index as usize];
            let entry = extend(searcher, &visit.game, known.clone().unwrap_or(EMPTY_ENTRY), *nodes);
            Ok((&visit.game, entry, known.is_none(), std::mem::take(&mut searcher.nodes_searched)))
        };
        jobs::run(0..round.len() as u64, *threads, search, |(game, entry, is_new, searched)| {
            tree.insert(game, entry);
            tree.nodes_searched += searched;
            if is_new {
                progress.advance(format!("{} million nodes", tree.nodes_searched / 1_000_000));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        tree.back_up();
    }
    progress.print(&format!("{} positions, from {} nodes of search", tree.len(), tree.nodes_searched));
    progress.print(&format!("The main line: {}", numbered(&tree.main_line(tree.start())).join(" ")));
    Ok(())
}

/// The file is replaced whole, so a run can be stopped at any moment.
fn save(tree: &Tree, path: &Path) -> Result<()> {
    let unfinished = path.with_added_extension("part");
    std::fs::write(&unfinished, tree.to_text())
        .and_then(|()| std::fs::rename(&unfinished, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a line for each position that has traps: the worst trap with its refutation, that trap's score, and the
/// other traps.
fn traps(tree: &Tree) -> String {
    let mut text = String::new();
    for Visit { game, .. } in frontier::visits(tree) {
        let moves = tree.moves(&game);
        let traps = Vec::from_iter(moves.iter().filter(|judged| judged.is_trap(&moves[0])));
        let Some((worst, others)) = traps.split_last() else { continue };
        let mut words = numbered(&tree.main_line(after(&game, worst.mv)));
        words[game.ply()] += "?";
        let others = Vec::from_iter(others.iter().map(|judged| after(&game, judged.mv).notation(game.ply())));
        text += &format!("{}\t{:?}\t{}\n", words.join(" "), worst.score, others.join(" "));
    }
    text
}

/// Compares the theory's moves with fresh searches. Where a search prefers another move, a second search scores the
/// recommended move alone.
fn check(tree: &Tree, positions: usize, nodes: u64, threads: usize) -> Result<()> {
    let margin = if tree.variant == Variant::Checkers { 15 } else { 50 };
    let known = frontier::visits(tree).filter(|visit| tree.entry(&visit.game).is_some());
    let mut sample = Vec::from_iter(known);
    Rng::with_seed(1).shuffle(&mut sample);
    sample.truncate(positions);
    ensure!(!sample.is_empty(), "there are no positions to check");
    let compare = |searcher: &mut TheorySearcher, index: u64| {
        let game = &sample[index as usize].game;
        let recommended = &tree.moves(game)[0];
        let fresh = searcher.search_afresh(game, &[], nodes);
        let is_same = fresh.moves[0] == recommended.mv;
        let only = std::slice::from_ref(&recommended.mv);
        let alone = if is_same { fresh.score } else { searcher.search_afresh(game, only, nodes).score };
        let drift = value(fresh.score) - value(recommended.score);
        Ok((game, is_same, value(fresh.score) - value(alone), drift))
    };
    let mut progress = Progress::new(sample.len() as u64);
    let mut same = 0;
    let mut near = 0;
    let mut same_score = 0;
    jobs::run(0..sample.len() as u64, threads, compare, |(game, is_same, loss, drift)| {
        same += usize::from(is_same);
        near += usize::from(loss <= margin);
        same_score += usize::from(drift.abs() <= margin);
        if loss > margin {
            progress.print(&format!("{loss} worse after {}", numbered(game).join(" ")));
        }
        progress.advance(format!("{near} agree"));
        Ok(ControlFlow::Continue(()))
    })?;
    progress.print(&format!(
        "Of {} positions: the same move in {same}, a move within {margin} in {near}, \
         a score within {margin} in {same_score}",
        sample.len()
    ));
    Ok(())
}

/// Writes a game's moves with their move numbers.
fn numbered(game: &Game) -> Vec<String> {
    let number = |ply: usize| if ply.is_multiple_of(2) { format!("{}.", ply / 2 + 1) } else { String::new() };
    (0..game.ply()).map(|ply| number(ply) + &game.notation(ply)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_judges_every_first_move_and_the_next_run_carries_on() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("theory.txt");
        let grow_to = |positions| {
            let theory = TheoryOptions { file: file.clone(), variant: Variant::Sacrifice };
            grow(&GrowOptions { theory, positions, nodes: 100, threads: 2 }).unwrap();
            Tree::read(Variant::Sacrifice, &file).unwrap()
        };
        let first = grow_to(1);
        assert_eq!(first.moves(&first.start()).len(), 48);
        assert!(
            first
                .moves(&first.start())
                .iter()
                .all(|judged| first.entry(&after(&first.start(), judged.mv)).is_some())
        );
        assert!(first.main_line(first.start()).ply() >= 12);

        let second = grow_to(first.len() + 20);
        assert!(second.len() >= first.len() + 20 && second.nodes_searched > first.nodes_searched);
        assert!(
            frontier::visits(&first)
                .all(|visit| second.moves(&visit.game).len() >= first.moves(&visit.game).len())
        );
    }
}
