//! Finding level starts, and adding them to their file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Game, Position};

use super::kinds::{Candidate, KINDS, Kind, replay};
use crate::adjudication::centipawns;
use crate::jobs;

const HEADER: &str = "# The level starts of sacrifice chess, from `lab starts find`: moves, family, title, \
                      White's score in centipawns, candidate's number.\n";
/// The largest lead in a start, in centipawns.
const LEVEL: i32 = 30;
/// Candidates are judged in batches and then kept in order, so the file does not depend on the threads.
const BATCH: u64 = 24;

#[derive(clap::Args)]
pub struct Options {
    /// The file of starts. A run goes on from where the last one stopped
    #[arg(long, default_value = "arbiter/openings/sacrifice-starts.tsv")]
    file: PathBuf,
    /// How many starts of each kind the file should have. Fewer chess openings than this are level
    #[arg(long, default_value_t = 60)]
    each: usize,
    /// The nodes of the last and deepest search of a start
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
}

/// A search thread's searcher.
struct Judge(Searcher);

impl Default for Judge {
    fn default() -> Judge {
        Judge(Searcher::new(4))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let path = &options.file;
    let opened = File::options().create(true).append(true).open(path);
    let mut file = opened.with_context(|| format!("cannot write {}", path.display()))?;
    let text = fs::read_to_string(path)?;
    if text.is_empty() {
        file.write_all(HEADER.as_bytes())?;
    }
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    let rows = rows.map(|line| Row::read(line).with_context(|| format!("{}: '{line}'", path.display())));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let mut known = HashSet::from_iter(rows.iter().map(|row| row.key));

    for kind in &KINDS {
        let own_rows = rows.iter().filter(|row| row.family == kind.family);
        let mut count = own_rows.clone().count();
        let mut next = own_rows.map(|row| row.number + 1).max().unwrap_or(0);
        while count < options.each && kind.has_candidates_from(next) {
            for (key, line) in judge_batch(kind, next, &known, options.nodes)? {
                if count < options.each && known.insert(key) {
                    file.write_all(line.as_bytes())?;
                    count += 1;
                }
            }
            next += BATCH;
        }
        println!("{}: {count}", kind.family);
    }
    Ok(())
}

/// What a later run needs from a line of the file.
struct Row<'a> {
    key: u64,
    family: &'a str,
    number: u64,
}

impl Row<'_> {
    fn read(line: &str) -> Result<Row<'_>> {
        let fields = <[&str; 5]>::try_from(Vec::from_iter(line.split('\t')));
        let [moves, family, _, _, number] = fields.ok().context("expected five fields")?;
        Ok(Row { key: replay(moves)?.position().key(), family, number: number.parse()? })
    }
}

/// Returns the position's key and the file's line for each new, level candidate in a batch, in order.
fn judge_batch(kind: &Kind, first: u64, known: &HashSet<u64>, nodes: u64) -> Result<Vec<(u64, String)>> {
    let judge = |Judge(searcher): &mut Judge, number: u64| {
        let Candidate { game, title } = kind.candidate(number, searcher)?;
        let key = Some(game.position().key()).filter(|key| !known.contains(key))?;
        let score = level_score(game.position(), searcher, nodes)?;
        let moves = arbiter::Game::from(game).notations().join(" ");
        Some((number, key, format!("{moves}\t{}\t{title}\t{score}\t{number}\n", kind.family)))
    };
    let mut found = Vec::new();
    jobs::run(
        first..first + BATCH,
        jobs::all_cores(),
        |searcher, number| Ok(judge(searcher, number)),
        |start| {
            found.extend(start);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    found.sort();
    Ok(found.into_iter().map(|(_, key, line)| (key, line)).collect())
}

/// Returns the position's score if it is level and calm: a game should not begin in the middle of an
/// exchange. Two shorter searches come first, because most candidates are plainly not level.
fn level_score(position: &Position, searcher: &mut Searcher, nodes: u64) -> Option<i32> {
    let game = Game::new(position.clone());
    searcher.clear();
    let mut score = 0;
    for (nodes, largest_lead) in [(nodes / 100, 2 * LEVEL), (nodes / 10, LEVEL), (nodes, LEVEL)] {
        let report = searcher.search(&Request::new(&game, Limits::nodes(nodes)), &Signals::default(), |_| {});
        let best = report.best_move()?;
        let is_capture = !best.is_sacrifice() && position.removed_by(best).is_some();
        score = centipawns(report.score);
        if score.abs() > largest_lead || is_capture || position.is_check() {
            return None;
        }
    }
    Some(score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_finds_the_same_starts_as_a_whole_one() {
        let folder = tempfile::tempdir().unwrap();
        let find = |name: &str, each: usize| {
            let file = folder.path().join(name);
            run(&Options { file: file.clone(), each, nodes: 2_000 }).unwrap();
            let mut lines = Vec::from_iter(fs::read_to_string(file).unwrap().lines().map(String::from));
            lines.sort();
            lines
        };
        assert_eq!(find("resumed", 1).len(), 1 + KINDS.len());
        assert_eq!(find("resumed", 2), find("whole", 2));
    }
}
