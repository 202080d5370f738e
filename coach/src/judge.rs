//! Judges one move by searching. A verdict depends only on the game so far, because every search is limited
//! by nodes and the engine's state is cleared for each position.

use arbiter::openings::is_on_a_named_line;
use arbiter::{EngineState, Game, GameMove, Query, ScoredLine, SearchReport, chances};
use engine::search::{Limits, Score, Signals};
use engine::theory::JudgedMove;
use model::{Credit, Severity};

use crate::verdict::{Grade, Verdict, severity};
use crate::{checkers, chess};

const HASH_MEGABYTES: usize = 8;
const MAX_LINE_PLIES: usize = 14;
/// A move that loses this many points of winning chances in the shallow search is searched again more deeply.
const SUSPICIOUS: f64 = 3.5;
/// A move is the only good one if every other move loses at least this many points of winning chances.
const ONLY_MOVE_GAP: f64 = 15.0;

/// How many nodes a [`Judge`] searches.
#[derive(Clone, Copy, Debug)]
pub struct NodeBudget {
    /// The nodes of the first search, which every move gets.
    pub shallow_nodes: u64,
    /// The nodes of the second search, for a move that seems to be a fault.
    pub deep_nodes: u64,
}

impl NodeBudget {
    pub const FULL: NodeBudget = NodeBudget { shallow_nodes: 110_000, deep_nodes: 400_000 };
    pub const QUICK: NodeBudget = NodeBudget { shallow_nodes: 3_000, deep_nodes: 10_000 };
}

/// The verdict on a move that is itself the best line.
fn faultless(line: ScoredLine, credit: Credit) -> Verdict {
    Verdict { best: line.clone(), played: line, drop: 0.0, grade: Some(Grade::Credit(credit)) }
}

/// The verdict on a move whose line may be worse than the best one.
fn compare_lines(game: &Game, best: ScoredLine, played: ScoredLine) -> Verdict {
    let drop = drop_between(game, best.score, played.score);
    let severity =
        certain_severity(game, best.score, played.score).max(severity_when_decided(game, &best, &played));
    Verdict { best, played, drop, grade: severity.map(Grade::Fault) }
}

/// Once a game is decided, the winning chances hardly move. Giving material away is still marked as a fault.
fn severity_when_decided(game: &Game, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
    match game {
        Game::Chess(game) => chess::severity_when_decided(game.position(), best, played),
        Game::Checkers(game) => checkers::severity_when_decided(game.position(), best, played),
    }
}

/// Whether the first move of `best` is too obvious to earn credit as the only good move.
fn is_obvious(game: &Game, best: &ScoredLine) -> bool {
    match game {
        Game::Chess(game) => chess::is_obvious(game, best),
        Game::Checkers(game) => checkers::is_obvious(game.position()),
    }
}

fn drop_between(game: &Game, best: Score, other: Score) -> f64 {
    let slope = game.engine().slope;
    (chances(best, slope) - chances(other, slope)).max(0.0)
}

/// The severity of a move, if it is still a fault after a margin of error is added to its score. The margin
/// grows with the lead, because in a won or lost position the engine often gives different scores to equally
/// good moves.
fn certain_severity(game: &Game, best: Score, played: Score) -> Option<Severity> {
    const MIN_MARGIN: i32 = 15;
    let with_margin = match (best, played) {
        (Score::Centipawns(lead), Score::Centipawns(left)) => {
            Score::Centipawns(left + MIN_MARGIN + lead.abs() / 4)
        }
        _ => played,
    };
    severity(drop_between(game, best, with_margin)).and(severity(drop_between(game, best, played)))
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

    /// Returns the best line by a deep search. Hints play its first move, and faults are compared with it.
    /// The line is empty if there is no legal move.
    pub fn best(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.search_afresh(game, self.budget.deep_nodes, signals).line
    }

    /// Returns the best line by a shallow search, which is enough for a score.
    pub fn shallow_best(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.search_afresh(game, self.budget.shallow_nodes, signals).line
    }

    /// Judges a move, which must be legal in the game's current position.
    pub fn verdict(&mut self, game: &Game, mv: GameMove, signals: &Signals) -> Verdict {
        let judged = game.now().theory();
        if let Some(own) = judged.iter().find(|own| own.mv == mv) {
            return self.by_theory(game, &judged[0], own, signals);
        } else if is_named_opening(game, mv) && Game::new(game.variant()).now().theory().is_empty() {
            // In a variant that has no opening tree, the named openings count as theory.
            let line = ScoredLine { moves: vec![mv], ..self.shallow_best(game, signals) };
            return faultless(line, Credit::Theory);
        }
        match self.compare(game, mv, self.budget.shallow_nodes, signals) {
            verdict if verdict.drop < SUSPICIOUS && verdict.severity().is_none() => verdict,
            _ => self.compare(game, mv, self.budget.deep_nodes, signals),
        }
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
        self.state.forget();
        let limits = soft_limits(self.budget.deep_nodes / 2);
        let [best, played] = [best, mv].map(|only| self.search(game, &[only], limits, signals).line);
        compare_lines(game, best, played)
    }

    /// Searches the best move and the one played, from the same position and to the same depth.
    fn compare(&mut self, game: &Game, mv: GameMove, nodes: u64, signals: &Signals) -> Verdict {
        let SearchReport { line: best, depth, .. } = self.search_afresh(game, nodes, signals);
        if best.moves[0] == mv {
            let credit = if self.is_only_move(game, &best, signals) { Credit::Only } else { Credit::Best };
            return faultless(best, credit);
        }
        let played = self.search(game, &[mv], soft_limits(nodes).and(Limits::depth(depth)), signals);
        compare_lines(game, best, played.line)
    }

    /// Judges a move by the theory's scores, which come from far deeper searches. Only a fault needs a search
    /// here, to find the lines that explain it.
    fn by_theory(
        &mut self,
        game: &Game,
        best: &JudgedMove<GameMove>,
        own: &JudgedMove<GameMove>,
        signals: &Signals,
    ) -> Verdict {
        let drop = drop_between(game, best.score, own.score);
        let is_playable =
            |severity: Severity| severity == Severity::Inaccuracy && is_named_opening(game, own.mv);
        let Some(severity) =
            certain_severity(game, best.score, own.score).filter(|&severity| !is_playable(severity))
        else {
            let [best, played] = [best, own].map(|judged| ScoredLine {
                score: judged.score,
                proof: None,
                moves: vec![judged.mv],
            });
            return Verdict { best, played, drop, grade: Some(Grade::Credit(Credit::Theory)) };
        };
        let best = ScoredLine { score: best.score, ..self.shallow_best(game, signals) };
        let played = self.search(game, &[own.mv], soft_limits(self.budget.shallow_nodes), signals).line;
        Verdict {
            best,
            played: ScoredLine { score: own.score, ..played },
            drop,
            grade: Some(Grade::Fault(severity)),
        }
    }

    /// Whether every other move is much worse than the first move of `best`, which is not itself obvious.
    fn is_only_move(&mut self, game: &Game, best: &ScoredLine, signals: &Signals) -> bool {
        let mut others = game.now().legal_moves();
        others.retain(|&other| other != best.moves[0]);
        if others.is_empty() || is_obvious(game, best) {
            return false;
        }
        let second = self.search(game, &others, soft_limits(self.budget.shallow_nodes / 6), signals);
        drop_between(game, best.score, second.line.score) >= ONLY_MOVE_GAP
    }

    /// Searches with a cleared state. Where there is theory, only the theory's best move is searched.
    fn search_afresh(&mut self, game: &Game, nodes: u64, signals: &Signals) -> SearchReport {
        self.state.forget();
        let recommended = game.now().theory().into_iter().next().map(|judged| judged.mv);
        self.search(game, recommended.as_slice(), soft_limits(nodes), signals)
    }

    fn search(&mut self, game: &Game, only: &[GameMove], limits: Limits, signals: &Signals) -> SearchReport {
        let query = Query { limits, only, lines: 1, hash_megabytes: HASH_MEGABYTES };
        let mut report = game.analyse(&query, &mut self.state, signals, &mut |_| {});
        report.line.moves.truncate(MAX_LINE_PLIES);
        report
    }
}

/// Limits that let a search finish the depth in which it passes `nodes`, but stop it at twice that number.
fn soft_limits(nodes: u64) -> Limits {
    Limits::soft_nodes(nodes).and(Limits::nodes(2 * nodes))
}

/// Whether a move follows a named opening: the positions before and after it are both on a named line.
fn is_named_opening(game: &Game, mv: GameMove) -> bool {
    let is_named = |game: &Game| is_on_a_named_line(game.variant(), game.now().key());
    is_named(game) && game.branch(game.ply(), [mv]).is_ok_and(|next| is_named(&next))
}

#[cfg(test)]
mod tests {
    use model::Variant;

    use super::*;

    #[test]
    fn giving_material_away_in_a_lost_game_is_marked_even_when_it_brings_a_mate_into_sight() {
        let game = Game::set_up(Variant::Chess, Some("1k1r3r/ppq2ppp/2n1bn2/8/8/8/5PPP/3Q2K1 w")).unwrap();
        let line = |score: Score, moves: &str| {
            let moves = moves.split(' ').fold(game.clone(), |game, text| game.after(text).unwrap()).moves();
            ScoredLine { score, proof: None, moves }
        };
        let severity = |moves: &str| {
            compare_lines(&game, line(Score::Centipawns(-900), "Qe1 h6"), line(Score::Mate(-6), moves))
                .severity()
        };
        assert_eq!([severity("Qxd8+ Rxd8 h3"), severity("Qf1 h6")], [Some(Severity::Mistake), None]);
    }
}
