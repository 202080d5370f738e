//! Searching a position that is in the endgame tables, or a capture away from them.
//!
//! The tables put bounds on each move's value. Where the bounds are exact, the search only chooses among the
//! drawing moves, so that a drawn ending is still played with purpose. Elsewhere it scores the moves as
//! usual, and a score that the bounds contradict is corrected.

use std::cmp::Reverse;
use std::time::Instant;

use engine::endgames::{Bounds, Tables, Value};
use engine::search::{Limits, Report, Request, Score, Searcher, Signals};
use engine::{Game, Move};
use model::Proof;

use crate::analysis::{ScoredLine, SearchReport};
use crate::moves::GameMove;

/// The nodes for choosing among moves that all draw.
const DRAW_NODES: u64 = 20_000;

/// Answers a request as [`Searcher::search`] does, with the help of the tables. If they know the value of
/// every move, `progress` is called only once for each line.
pub fn search(
    tables: &Tables,
    request: &Request,
    searcher: &mut Searcher,
    signals: &Signals,
    progress: &mut dyn FnMut(SearchReport),
) -> SearchReport {
    let root = Root::new(tables, request);
    let is_exact = root.moves.iter().all(|(_, bounds)| bounds.is_exact());
    let (only, lines) = if is_exact { root.draws_to_order() } else { root.moves_to_score() };
    let mut narrowed = *request;
    narrowed.only = &only;
    narrowed.lines = lines;
    if is_exact {
        narrowed.limits = request.limits.and(Limits::nodes(DRAW_NODES));
    }

    // The search's latest report on each move, best first.
    let mut found = Vec::<Report>::new();
    if !only.is_empty() {
        let mut this_depth = Vec::new();
        let best = searcher.search(&narrowed, signals, |report| {
            this_depth.push(report.clone());
            if report.rank == lines {
                found = std::mem::take(&mut this_depth);
                if !is_exact {
                    root.reports(&found).into_iter().for_each(&mut *progress);
                }
            }
        });
        found.retain(|report| report.best_move() != best.best_move());
        found.insert(0, best);
    }
    let reports = root.reports(&found);
    if is_exact {
        reports.iter().cloned().for_each(progress);
    }
    reports.into_iter().next().unwrap_or_else(|| root.game_over())
}

/// The moves that a request allows, and what the tables prove about them.
struct Root<'a> {
    tables: &'a Tables,
    game: &'a Game,
    moves: Vec<(Move, Bounds)>,
    /// How many lines to report.
    lines: usize,
    started: Instant,
}

/// A move with its final score.
struct Candidate<'a> {
    mv: Move,
    bounds: Bounds,
    score: Score,
    /// The search's report on the move, if it made one.
    found: Option<&'a Report>,
}

impl<'a> Root<'a> {
    fn new(tables: &'a Tables, request: &Request<'a>) -> Root<'a> {
        let started = Instant::now();
        let mut moves = tables.judge_moves(request.game);
        if moves.iter().any(|(mv, _)| request.only.contains(mv)) {
            moves.retain(|(mv, _)| request.only.contains(mv));
        }
        Root { tables, game: request.game, moves, lines: request.lines.max(1), started }
    }

    fn moves_where(&self, is_wanted: impl Fn(Bounds) -> bool) -> Vec<Move> {
        self.moves.iter().filter(|&&(_, bounds)| is_wanted(bounds)).map(|&(mv, _)| mv).collect()
    }

    /// The moves and the number of lines to search when every value is known. The wins are listed first, and
    /// may leave no room for a draw.
    fn draws_to_order(&self) -> (Vec<Move>, usize) {
        let room = self.lines.saturating_sub(self.moves_where(|bounds| bounds.least.is_win()).len());
        let draws = self.moves_where(|bounds| room > 0 && bounds.least == Value::DRAW);
        let lines = room.min(draws.len());
        (draws, lines)
    }

    /// The moves and the number of lines to search when some values are unknown.
    fn moves_to_score(&self) -> (Vec<Move>, usize) {
        let mut moves = self.moves_where(|bounds| !bounds.most.is_loss());
        if moves.is_empty() {
            moves = self.moves_where(|_| true);
        }
        // The search may overrate the moves that draw at best, so it must find enough lines besides those.
        let doubtful = self.moves_where(|bounds| bounds.most == Value::DRAW).len();
        let lines = self.lines.saturating_add(doubtful).min(moves.len());
        (moves, lines)
    }

    /// Combines what the search has found with the bounds, and returns the best lines in order.
    fn reports(&self, found: &[Report]) -> Vec<SearchReport> {
        let search_rank = |mv: Move| found.iter().position(|report| report.best_move() == Some(mv));
        let candidate = |&(mv, bounds): &(Move, Bounds)| {
            let found = search_rank(mv).map(|rank| &found[rank]);
            let score = match found {
                Some(report) => within_bounds(report.score, bounds),
                None => bounds.proven().or((bounds.least == Value::DRAW).then_some(Value::DRAW))?.score(),
            };
            Some(Candidate { mv, bounds, score, found })
        };
        let mut candidates = Vec::from_iter(self.moves.iter().filter_map(candidate));
        candidates.sort_by_key(|own| (Reverse(merit(own.score)), search_rank(own.mv).unwrap_or(usize::MAX)));
        let (depth, nodes) = found.first().map_or((1, 0), |best| (best.depth.max(1), best.nodes));
        let report = |(candidate, rank)| SearchReport {
            line: self.line(candidate),
            depth,
            rank,
            nodes,
            elapsed: self.started.elapsed(),
        };
        candidates.iter().zip(1..).take(self.lines).map(report).collect()
    }

    fn line(&self, &Candidate { mv, bounds, score, found }: &Candidate) -> ScoredLine {
        let proven = bounds.proven();
        let moves = match found {
            Some(report) if !bounds.is_exact() && report.score == score => report.line().to_vec(),
            _ if proven.is_some_and(|value| value != Value::DRAW) => self.tables.line_to_mate(self.game, mv),
            _ => self.tables.drawing_line(self.game, mv, found.map_or(&[], |report| &report.line()[1..])),
        };
        ScoredLine {
            score,
            proof: proven.map(proof),
            moves: moves.into_iter().map(GameMove::Chess).collect(),
        }
    }

    /// The report on checkmate or stalemate.
    fn game_over(&self) -> SearchReport {
        let value = if self.game.position().is_check() { Value::MATED } else { Value::DRAW };
        let line = ScoredLine { score: value.score(), proof: Some(proof(value)), moves: Vec::new() };
        SearchReport { depth: 0, rank: 1, nodes: 0, elapsed: self.started.elapsed(), line }
    }
}

fn proof(value: Value) -> Proof {
    match value {
        Value::DRAW => Proof::Draw,
        _ if value.is_win() => Proof::Win,
        _ => Proof::Loss,
    }
}

/// Moves a search's score to the nearest one that the bounds allow.
fn within_bounds(score: Score, bounds: Bounds) -> Score {
    let mut scores = [bounds.least.score(), score, bounds.most.score()];
    scores.sort_by_key(|&score| merit(score));
    scores[1]
}

/// A key that orders scores from worst to best.
fn merit(score: Score) -> (i32, i32) {
    match score {
        Score::Mate(moves @ 1..) => (1, -moves),
        Score::Centipawns(lead) => (0, lead),
        Score::Mate(moves) => (-1, -moves),
    }
}
