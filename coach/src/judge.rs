//! Judges one move by searching. A verdict depends only on the game so far, because every search is limited
//! by nodes and starts from a cleared state.
//!
//! A move is scored by searching the position after it. That search gives all its nodes to the replies, and so
//! sees more than the search that weighs the move against the others.

use arbiter::openings::is_on_a_named_line;
use arbiter::{EngineState, Game, GameMove, Query, ScoredLine};
use engine::search::{Limits, Score, Signals};
use engine::theory::JudgedMove;
use model::{Credit, Outcome, Proof, Severity};

use crate::grading::{compare_lines, drop_between, is_obvious};
use crate::verdict::{Evidence, Grade, Verdict, severity};
use crate::{checkers, chess};

const HASH_MEGABYTES: usize = 8;
const MIN_LINE_PLIES: usize = 6;
const MAX_LINE_PLIES: usize = 16;
/// A move that loses this many points of winning chances at the first look gets deeper searches.
const SUSPICIOUS: f64 = 3.0;
/// The engine's choice gets a rival if the search after it finds it this many points worse than expected.
const DISAPPOINTING: f64 = 4.0;
/// A move is the only good one if every other move loses at least this many points of winning chances.
const ONLY_MOVE_GAP: f64 = 15.0;

/// How many nodes a [`Judge`] searches.
#[derive(Clone, Copy, Debug)]
pub struct NodeBudget {
    /// The nodes of the first look, which every position gets.
    pub shallow_nodes: u64,
    /// The nodes of each later search, for a move that seems to be a fault.
    pub deep_nodes: u64,
}

impl NodeBudget {
    pub const FULL: NodeBudget = NodeBudget { shallow_nodes: 240_000, deep_nodes: 450_000 };
    pub const QUICK: NodeBudget = NodeBudget { shallow_nodes: 3_000, deep_nodes: 10_000 };
}

/// Searches positions in order to judge moves. One judge can serve any number of games in turn.
pub struct Judge {
    state: EngineState,
    budget: NodeBudget,
}

impl Judge {
    pub fn new(budget: NodeBudget) -> Judge {
        Judge { state: EngineState::default(), budget }
    }

    /// Returns the best line by deep searches. Hints play its first move, and faults are compared with it.
    /// The line is empty if there is no legal move.
    pub fn best(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        let first = self.search_afresh(game, self.budget.deep_nodes, signals);
        let Some(&choice) = first.moves.first().filter(|_| first.proof.is_none()) else { return first };
        if matches!(first.score, Score::Mate(1..)) {
            return first;
        }
        let checked = self.line_after(game, choice, signals);
        let others = other_moves(game, choice);
        let is_settled = drop_between(game, &first, &checked) < DISAPPOINTING;
        if is_settled || others.is_empty() || !game.now().theory().is_empty() {
            return checked;
        }
        self.state.forget();
        let rival = self.search(game, &others, self.budget.deep_nodes, signals).moves[0];
        let rival = self.line_after(game, rival, signals);
        if drop_between(game, &rival, &checked) > 0.0 { rival } else { checked }
    }

    /// Returns the best line by a shallow search.
    pub fn first_look(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.search_afresh(game, self.budget.shallow_nodes, signals)
    }

    /// Returns the best line by a search that is only long enough to see a simple tactic.
    pub(crate) fn glance(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.state.forget();
        self.search(game, &[], (self.budget.shallow_nodes / 4).max(NodeBudget::QUICK.shallow_nodes), signals)
    }

    /// Judges a move, which must be legal in the game's current position.
    pub fn verdict(&mut self, game: &Game, mv: GameMove, signals: &Signals) -> Verdict {
        let looks = [game, &after(game, mv)].map(|game| self.first_look(game, signals));
        self.verdict_from_looks(game, mv, looks, signals)
    }

    /// Judges a move, given the first looks at the positions before and after it. In a review each look serves
    /// two moves.
    pub fn verdict_from_looks(
        &mut self,
        game: &Game,
        mv: GameMove,
        [best, reply]: [ScoredLine; 2],
        signals: &Signals,
    ) -> Verdict {
        let played = joined(game, mv, reply);
        let judged = game.now().theory();
        if let Some(own) = judged.iter().find(|own| own.mv == mv) {
            let verdict = by_theory(game, [(&judged[0], best), (own, played)]);
            return self.with_evidence(game, verdict, signals);
        } else if is_named_opening(game, mv) && Game::new(game.variant()).now().theory().is_empty() {
            // In a variant that has no opening tree, the named openings count as theory.
            return faultless(played, Credit::Theory);
        }
        let mut verdict = compare_lines(game, best, played);
        if verdict.drop >= SUSPICIOUS || verdict.severity().is_some() {
            let best = self.best(game, signals);
            let played = if best.moves[0] == mv { best.clone() } else { self.line_after(game, mv, signals) };
            verdict = compare_lines(game, best, played);
        }
        if verdict.best.moves[0] == mv {
            let is_only = self.is_only_move(game, &verdict.played, signals);
            return faultless(verdict.played, if is_only { Credit::Only } else { Credit::Best });
        }
        self.with_evidence(game, verdict, signals)
    }

    /// Judges `mv` against a move that is known to be best, which a short search might not find. Both must be
    /// legal.
    pub fn verdict_against(
        &mut self,
        game: &Game,
        best: GameMove,
        mv: GameMove,
        signals: &Signals,
    ) -> Verdict {
        let [best, played] = [best, mv].map(|mv| self.line_after(game, mv, signals));
        self.with_evidence(game, compare_lines(game, best, played), signals)
    }

    /// Returns the line in which the opponent answers `line`'s move at `ply` in the obvious way, if the line
    /// itself avoids that answer.
    pub(crate) fn obvious_reply(
        &mut self,
        game: &Game,
        line: &ScoredLine,
        ply: usize,
        signals: &Signals,
    ) -> Option<ScoredLine> {
        let Game::Chess(chess) = game else { return None };
        let reply =
            GameMove::Chess(chess::obvious_reply(&chess::Sequence::of(chess.position(), &line.moves), ply)?);
        let moves = Vec::from_iter(line.moves[..=ply].iter().copied().chain([reply]));
        let games =
            moves.iter().scan(game.clone(), |game, &mv| Some(std::mem::replace(game, after(game, mv))));
        let games = Vec::from_iter(games);
        let end = self.deep_line(&after(games.last()?, reply), signals);
        Some(games.iter().zip(moves).rfold(end, |line, (game, mv)| joined(game, mv, line)))
    }

    /// Adds to a fault the side lines that its reason may need.
    fn with_evidence(&mut self, game: &Game, verdict: Verdict, signals: &Signals) -> Verdict {
        if verdict.severity().is_none() {
            return verdict;
        }
        let side_lines = [(&verdict.played, 1), (&verdict.best, 0)]
            .into_iter()
            .filter_map(|(line, ply)| self.obvious_reply(game, line, ply, signals))
            .collect();
        let threat = match game {
            Game::Chess(game) => chess::threat(game.position(), self, signals)
                .map(|threat| GameMove::Chess(threat.line.moves()[0])),
            Game::Checkers(game) => checkers::threat(game.position(), self, signals)
                .map(|threat| GameMove::Checkers(threat.line.moves()[0])),
        };
        let reply = verdict.played.moves.get(1);
        let ignores_threat =
            threat.zip(reply).is_some_and(|(threat, reply)| threat.to_string() == reply.to_string());
        Verdict { evidence: Evidence { side_lines, ignores_threat }, ..verdict }
    }

    /// Whether every other move is much worse than the first move of `best`, which is not itself obvious.
    fn is_only_move(&mut self, game: &Game, best: &ScoredLine, signals: &Signals) -> bool {
        let others = other_moves(game, best.moves[0]);
        if others.is_empty() || is_obvious(game, best) {
            return false;
        }
        self.state.forget();
        [self.budget.shallow_nodes / 16, self.budget.shallow_nodes].into_iter().all(|nodes| {
            drop_between(game, best, &self.search(game, &others, nodes, signals)) >= ONLY_MOVE_GAP
        })
    }

    /// Returns the line that begins with a move, by a deep search of the position after it.
    fn line_after(&mut self, game: &Game, mv: GameMove, signals: &Signals) -> ScoredLine {
        joined(game, mv, self.deep_line(&after(game, mv), signals))
    }

    /// Returns the best line by a deep search. A search that is stopped may know only the first moves of its
    /// line, which are too few for a reason, so shorter searches continue it.
    fn deep_line(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        let mut line = self.search_afresh(game, self.budget.deep_nodes, signals);
        while line.moves.len() < MIN_LINE_PLIES {
            let end = line.moves.iter().fold(game.clone(), |game, &mv| after(&game, mv));
            let sequel = self.search(&end, &[], self.budget.deep_nodes / 4, signals).moves;
            if end.result().0 != Outcome::Ongoing || sequel.is_empty() {
                break;
            }
            line.moves.extend(sequel);
        }
        line
    }

    /// Searches with a cleared state. Where there is theory, only the theory's best move is searched.
    fn search_afresh(&mut self, game: &Game, nodes: u64, signals: &Signals) -> ScoredLine {
        self.state.forget();
        let recommended = game.now().theory().into_iter().next().map(|judged| judged.mv);
        self.search(game, recommended.as_slice(), nodes, signals)
    }

    /// A search finishes the depth in which it passes `nodes`, unless that takes twice as many.
    fn search(&mut self, game: &Game, only: &[GameMove], nodes: u64, signals: &Signals) -> ScoredLine {
        let limits = Limits::soft_nodes(nodes).and(Limits::nodes(2 * nodes));
        let query = Query { limits, only, lines: 1, hash_megabytes: HASH_MEGABYTES };
        let mut line = game.analyse(&query, &mut self.state, signals, &mut |_| {}).line;
        line.moves.truncate(MAX_LINE_PLIES);
        line
    }
}

/// The verdict on a move that is itself the best line.
fn faultless(line: ScoredLine, credit: Credit) -> Verdict {
    Verdict::new(line.clone(), line, 0.0, Some(Grade::Credit(credit)))
}

fn after(game: &Game, mv: GameMove) -> Game {
    let mut next = game.clone();
    next.play(mv).expect("the move is legal");
    next
}

fn other_moves(game: &Game, mv: GameMove) -> Vec<GameMove> {
    Vec::from_iter(game.now().legal_moves().into_iter().filter(|&other| other != mv))
}

/// Puts a move before the opponent's best line, and turns that line's score round.
fn joined(game: &Game, mv: GameMove, reply: ScoredLine) -> ScoredLine {
    let score = match (after(game, mv).result(), reply.score) {
        ((Outcome::Ongoing, _), Score::Centipawns(lead)) => Score::Centipawns(-lead),
        ((Outcome::Ongoing, _), Score::Mate(moves)) => Score::Mate(i32::from(moves <= 0) - moves),
        ((_, winner), _) => {
            let score = if winner.is_some() { Score::Mate(1) } else { Score::Centipawns(0) };
            let proof = reply.proof.map(|_| if winner.is_some() { Proof::Win } else { Proof::Draw });
            return ScoredLine { score, proof, moves: vec![mv] };
        }
    };
    let proof = reply.proof.map(|proof| match proof {
        Proof::Win => Proof::Loss,
        Proof::Draw => Proof::Draw,
        Proof::Loss => Proof::Win,
    });
    ScoredLine { score, proof, moves: [mv].into_iter().chain(reply.moves).collect() }
}

/// Judges a move by the theory's scores, which come from far deeper searches. The best move and the move played
/// each come with a line from a first look, which serves to explain a fault.
fn by_theory(game: &Game, moves: [(&JudgedMove<GameMove>, ScoredLine); 2]) -> Verdict {
    let [best, played] = moves.map(|(judged, line)| ScoredLine { score: judged.score, ..line });
    let drop = drop_between(game, &best, &played);
    let is_playable =
        |severity: Severity| severity == Severity::Inaccuracy && is_named_opening(game, played.moves[0]);
    let fault = severity(drop).filter(|&severity| !is_playable(severity));
    Verdict::new(best, played, drop, Some(fault.map_or(Grade::Credit(Credit::Theory), Grade::Fault)))
}

/// Whether a move follows a named opening: the positions before and after it are both on a named line.
fn is_named_opening(game: &Game, mv: GameMove) -> bool {
    let is_named = |game: &Game| is_on_a_named_line(game.variant(), game.now().key());
    is_named(game) && game.branch(game.ply(), [mv]).is_ok_and(|next| is_named(&next))
}
