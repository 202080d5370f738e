//! The opening theory of sacrifice chess: growing it by search, and reading what it has found.

mod frontier;
mod judge;
mod natural;
mod tree;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::{Color, Move};
use fastrand::Rng;

use crate::jobs::{self, Progress};
use frontier::Visit;
use judge::Judge;
use tree::{Tree, after, start, value};

/// This many positions are searched before the scores are backed up and the file is saved.
const ROUND: usize = 16;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search the most promising positions, and add them to a file of theory
    Grow(Growth),
    /// List the natural moves that lose, the likeliest first, each with its refutation
    Traps { file: PathBuf },
    /// Compare the recommendations in a sample of positions with a fresh search
    Check {
        file: PathBuf,
        #[arg(long, default_value_t = 300)]
        positions: usize,
        #[arg(long, default_value_t = 1_500_000)]
        nodes: u64,
        #[arg(long, default_value_t = jobs::all_cores())]
        threads: usize,
    },
}

#[derive(clap::Args)]
pub struct Growth {
    /// If it exists, the run carries on from where it stopped
    file: PathBuf,
    /// How many positions the file should hold. It gets more if the main lines need them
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
        Command::Grow(growth) => grow(growth),
        Command::Traps { file } => Ok(io::stdout().write_all(traps(&Tree::read(file)?).as_bytes())?),
        Command::Check { file, positions, nodes, threads } => {
            check(&Tree::read(file)?, *positions, *nodes, *threads)
        }
    }
}

fn grow(Growth { file, positions, nodes, threads }: &Growth) -> Result<()> {
    let mut tree = if file.exists() { Tree::read(file)? } else { Tree::default() };
    let mut progress = Progress::new(positions.saturating_sub(tree.len()) as u64);
    loop {
        save(&tree, file)?;
        let mut round = frontier::required(&tree);
        round.extend(frontier::cheapest(&tree, positions.saturating_sub(tree.len()).min(ROUND)));
        let mut keys = HashSet::new();
        round.retain(|visit| keys.insert(visit.position.key()));
        round.truncate(ROUND);
        if round.is_empty() {
            break;
        }
        let known = Vec::from_iter(round.iter().map(|visit| tree.entry(&visit.position).cloned()));
        let search = |judge: &mut Judge, index: u64| {
            let (visit, known) = (&round[index as usize], &known[index as usize]);
            let entry = judge.extend(visit, known.clone().unwrap_or_default(), *nodes);
            Ok((&visit.position, entry, known.is_none(), std::mem::take(&mut judge.nodes_searched)))
        };
        jobs::run(0..round.len() as u64, *threads, search, |(position, entry, is_new, searched)| {
            tree.insert(position.clone(), entry);
            tree.nodes_searched += searched;
            if is_new {
                progress.advance(format!("{} million nodes", tree.nodes_searched / 1_000_000));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        tree.back_up();
    }
    progress.print(&format!("{} positions, from {} nodes of search", tree.len(), tree.nodes_searched));
    progress.print(&format!("The main line: {}", numbered(&tree.main_line(&start()))));
    Ok(())
}

/// The file is replaced whole, so a run can be stopped at any moment.
fn save(tree: &Tree, path: &Path) -> Result<()> {
    let unfinished = path.with_added_extension("part");
    std::fs::write(&unfinished, tree.to_text())
        .and_then(|()| std::fs::rename(&unfinished, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A line for each position that has any: the worst of them with its refutation, its score, and the others.
fn traps(tree: &Tree) -> String {
    let mut text = String::new();
    for Visit { position, line, .. } in frontier::visits(tree) {
        let moves = tree.moves(&position);
        let traps = Vec::from_iter(moves.iter().filter(|judged| judged.is_trap(&moves[0])));
        let Some((worst, others)) = traps.split_last() else { continue };
        let refuted = [line.clone(), vec![worst.mv], tree.main_line(&after(&position, worst.mv))].concat();
        let mut words = Vec::from_iter(numbered(&refuted).split(' ').map(String::from));
        words[line.len()] += "?";
        let others = Vec::from_iter(others.iter().filter_map(|judged| position.san(judged.mv).ok()));
        text += &format!("{}\t{:?}\t{}\n", words.join(" "), worst.score, others.join(" "));
    }
    text
}

/// Where a fresh search prefers another move, a second one scores the recommended move alone.
fn check(tree: &Tree, positions: usize, nodes: u64, threads: usize) -> Result<()> {
    const HALF_A_PAWN: i32 = 50;
    let known = frontier::visits(tree).filter(|visit| tree.entry(&visit.position).is_some());
    let mut sample = Vec::from_iter(known);
    Rng::with_seed(1).shuffle(&mut sample);
    sample.truncate(positions);
    ensure!(!sample.is_empty(), "there are no positions to check");
    let compare = |judge: &mut Judge, index: u64| {
        let Visit { position, line, .. } = &sample[index as usize];
        let (recommended, fresh) = (tree.moves(position)[0], judge.search_afresh(position, &[], nodes));
        let is_same = fresh.best_move() == Some(recommended.mv);
        let alone =
            if is_same { fresh.score } else { judge.search_afresh(position, &[recommended.mv], nodes).score };
        let drift = value(fresh.score) - value(recommended.score);
        Ok((line, is_same, value(fresh.score) - value(alone), drift))
    };
    let (mut progress, mut same, mut near, mut same_score) = (Progress::new(sample.len() as u64), 0, 0, 0);
    jobs::run(0..sample.len() as u64, threads, compare, |(line, is_same, loss, drift)| {
        same += usize::from(is_same);
        near += usize::from(loss <= HALF_A_PAWN);
        same_score += usize::from(drift.abs() <= HALF_A_PAWN);
        if loss > HALF_A_PAWN {
            progress.print(&format!("{loss} centipawns worse after {}", numbered(line)));
        }
        progress.advance(format!("{near} agree"));
        Ok(ControlFlow::Continue(()))
    })?;
    progress.print(&format!(
        "Of {} positions: the same move in {same}, a move within half a pawn in {near}, \
         a score within half a pawn in {same_score}",
        sample.len()
    ));
    Ok(())
}

/// A line from the start, as a book prints it.
fn numbered(line: &[Move]) -> String {
    let (mut position, mut words) = (start(), Vec::new());
    for &mv in line {
        let number = (position.turn() == Color::White).then(|| format!("{}.", position.fullmove_number()));
        words.push(number.unwrap_or_default() + &position.san(mv).expect("the tree's moves are legal"));
        position = after(&position, mv);
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_judges_every_first_move_and_the_next_run_carries_on() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("theory.txt");
        let grow_to = |positions| {
            grow(&Growth { file: file.clone(), positions, nodes: 100, threads: 2 }).unwrap();
            Tree::read(&file).unwrap()
        };
        let first = grow_to(1);
        assert_eq!(first.moves(&start()).len(), 48);
        assert!(
            first.moves(&start()).iter().all(|judged| first.entry(&after(&start(), judged.mv)).is_some())
        );
        assert!(first.main_line(&start()).len() >= 12);

        let second = grow_to(first.len() + 20);
        assert!(second.len() >= first.len() + 20 && second.nodes_searched > first.nodes_searched);
        assert!(
            frontier::visits(&first)
                .all(|visit| second.moves(&visit.position).len() >= first.moves(&visit.position).len())
        );
    }
}
