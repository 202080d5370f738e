//! The verdict on one move. It depends on the game so far and on nothing else: every search is limited by
//! nodes, and none remembers another position's.

use arbiter::openings::is_on_a_named_line;
use arbiter::{EngineMemory, Finding, Game, Query, ScoredLine, chances};
use engine::search::{Limits, Score, Signals};
use engine::theory::JudgedMove;
use model::{Credit, Severity};

use crate::commentary::commentator;

const HASH_MEGABYTES: usize = 8;
const MAX_LINE: usize = 14;
/// A move that seems at a glance to lose this many points of winning chances is looked at again.
const SUSPICIOUS: f64 = 3.5;
/// Every other move must lose this many for one to be the only move.
const ONLY_MOVE_GAP: f64 = 15.0;

/// The severity of a drop in winning chances. The thresholds are lichess's.
pub fn severity(drop: f64) -> Option<Severity> {
    let thresholds = [(Severity::Blunder, 15.0), (Severity::Mistake, 10.0), (Severity::Inaccuracy, 5.0)];
    thresholds.into_iter().find(|&(_, least)| drop >= least).map(|(severity, _)| severity)
}

/// The nodes for a first look at every move, and for a second at those that seem faulty.
#[derive(Clone, Copy, Debug)]
pub struct NodeBudget {
    pub glance: u64,
    pub scrutiny: u64,
}

impl NodeBudget {
    pub const FULL: NodeBudget = NodeBudget { glance: 110_000, scrutiny: 400_000 };
    pub const QUICK: NodeBudget = NodeBudget { glance: 3_000, scrutiny: 10_000 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Credit(Credit),
    Fault(Severity),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub best: ScoredLine,
    pub played: ScoredLine,
    /// The points of winning chances that the move lost.
    pub drop: f64,
    pub grade: Option<Grade>,
}

impl Verdict {
    pub fn severity(&self) -> Option<Severity> {
        if let Some(Grade::Fault(severity)) = self.grade { Some(severity) } else { None }
    }

    pub fn credit(&self) -> Option<Credit> {
        if let Some(Grade::Credit(credit)) = self.grade { Some(credit) } else { None }
    }

    fn faultless(line: ScoredLine, credit: Credit) -> Verdict {
        Verdict { best: line.clone(), played: line, drop: 0.0, grade: Some(Grade::Credit(credit)) }
    }

    fn comparing(game: &Game, best: ScoredLine, played: ScoredLine) -> Verdict {
        let drop = drop_between(game, best.score, played.score);
        let severity = certain_severity(game, best.score, played.score)
            .max(commentator(game).severity_when_decided(&best, &played));
        Verdict { best, played, drop, grade: severity.map(Grade::Fault) }
    }
}

fn drop_between(game: &Game, best: Score, other: Score) -> f64 {
    let slope = game.engine().slope;
    (chances(best, slope) - chances(other, slope)).max(0.0)
}

/// A fault must stand with the benefit of the doubt. That grows with the lead, since the engine often prefers one
/// way of winning, or of failing to, to another that is as good.
fn certain_severity(game: &Game, best: Score, played: Score) -> Option<Severity> {
    const LEAST_DOUBT: i32 = 15;
    let at_best = match (best, played) {
        (Score::Centipawns(lead), Score::Centipawns(left)) => {
            Score::Centipawns(left + LEAST_DOUBT + lead.abs() / 4)
        }
        _ => played,
    };
    severity(drop_between(game, best, at_best)).and(severity(drop_between(game, best, played)))
}

pub struct Judge {
    memory: EngineMemory,
    nodes: NodeBudget,
}

impl Judge {
    pub fn new(nodes: NodeBudget) -> Judge {
        Judge { memory: EngineMemory::default(), nodes }
    }

    /// What a hint plays, and what a fault is held against. It has no moves if there are no legal ones.
    pub fn best(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.search_afresh(game, self.nodes.scrutiny, signals).line
    }

    /// The same with less care, which is enough for a score.
    pub fn glance(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        self.search_afresh(game, self.nodes.glance, signals).line
    }

    /// `code` must be that of a legal move.
    pub fn verdict(&mut self, game: &Game, code: &str, signals: &Signals) -> Verdict {
        let judged = game.now().theory();
        if let Some(own) = judged.iter().find(|own| own.mv == code) {
            return self.by_theory(game, &judged[0], own, signals);
        } else if is_named_opening(game, code) && Game::new(game.variant()).now().theory().is_empty() {
            // The theory of a game that has no tree is its table of names.
            let line = ScoredLine { moves: vec![code.into()], ..self.glance(game, signals) };
            return Verdict::faultless(line, Credit::Theory);
        }
        match self.compare(game, code, self.nodes.glance, signals) {
            verdict if verdict.drop < SUSPICIOUS && verdict.severity().is_none() => verdict,
            _ => self.compare(game, code, self.nodes.scrutiny, signals),
        }
    }

    /// Holds a move against one that is known to be best, which a short search might not find.
    pub fn verdict_against(&mut self, game: &Game, best: &str, code: &str, signals: &Signals) -> Verdict {
        self.memory.forget();
        let limits = soft(self.nodes.scrutiny / 2);
        let [best, played] = [best, code].map(|only| self.search(game, &[only.into()], limits, signals).line);
        Verdict::comparing(game, best, played)
    }

    /// Searches the best move and the one played, from the same position and to the same depth.
    fn compare(&mut self, game: &Game, code: &str, nodes: u64, signals: &Signals) -> Verdict {
        let Finding { line: best, depth, .. } = self.search_afresh(game, nodes, signals);
        if best.moves[0] == code {
            let credit = if self.is_only_move(game, &best, signals) { Credit::Only } else { Credit::Best };
            return Verdict::faultless(best, credit);
        }
        let played = self.search(game, &[code.into()], soft(nodes).and(Limits::depth(depth)), signals);
        Verdict::comparing(game, best, played.line)
    }

    /// The theory's scores come from far deeper searches, so only the lines of a fault are looked for.
    fn by_theory(
        &mut self,
        game: &Game,
        best: &JudgedMove<String>,
        own: &JudgedMove<String>,
        signals: &Signals,
    ) -> Verdict {
        let drop = drop_between(game, best.score, own.score);
        let is_playable =
            |severity: Severity| severity == Severity::Inaccuracy && is_named_opening(game, &own.mv);
        let Some(severity) =
            certain_severity(game, best.score, own.score).filter(|&severity| !is_playable(severity))
        else {
            let [best, played] = [best, own].map(|judged| ScoredLine {
                score: judged.score,
                proof: None,
                moves: vec![judged.mv.clone()],
            });
            return Verdict { best, played, drop, grade: Some(Grade::Credit(Credit::Theory)) };
        };
        let best = ScoredLine { score: best.score, ..self.glance(game, signals) };
        let played = self.search(game, std::slice::from_ref(&own.mv), soft(self.nodes.glance), signals).line;
        Verdict {
            best,
            played: ScoredLine { score: own.score, ..played },
            drop,
            grade: Some(Grade::Fault(severity)),
        }
    }

    fn is_only_move(&mut self, game: &Game, best: &ScoredLine, signals: &Signals) -> bool {
        let mut others = game.now().codes();
        others.retain(|other| *other != best.moves[0]);
        !others.is_empty() && !commentator(game).is_obvious(&best.moves[0]) && {
            let second = self.search(game, &others, soft(self.nodes.glance / 6), signals);
            drop_between(game, best.score, second.line.score) >= ONLY_MOVE_GAP
        }
    }

    /// Where there is theory, its move is the best.
    fn search_afresh(&mut self, game: &Game, nodes: u64, signals: &Signals) -> Finding {
        self.memory.forget();
        let recommended = game.now().theory().into_iter().next().map(|judged| judged.mv);
        self.search(game, recommended.as_slice(), soft(nodes), signals)
    }

    fn search(&mut self, game: &Game, only: &[String], limits: Limits, signals: &Signals) -> Finding {
        let query = Query { limits, only, lines: 1, hash_megabytes: HASH_MEGABYTES };
        let mut finding = game.analyse(&query, &mut self.memory, signals, &mut |_| {});
        finding.line.moves.truncate(MAX_LINE);
        finding
    }
}

/// Finishes the depth in which `nodes` are passed, unless that depth explodes.
fn soft(nodes: u64) -> Limits {
    Limits::soft_nodes(nodes).and(Limits::nodes(2 * nodes))
}

fn is_named_opening(game: &Game, code: &str) -> bool {
    let is_named = |game: &Game| is_on_a_named_line(game.variant(), game.now().key());
    is_named(game) && game.after(code).is_ok_and(|next| is_named(&next))
}

#[cfg(test)]
mod tests {
    use model::Variant;

    use super::*;

    #[test]
    fn a_gift_in_a_lost_game_is_marked_also_when_it_brings_a_mate_into_sight() {
        let game = Game::set_up(Variant::Chess, Some("1k1r3r/ppq2ppp/2n1bn2/8/8/8/5PPP/3Q2K1 w")).unwrap();
        let line = |score: Score, moves: &str| {
            let moves = moves.split(' ').fold(game.clone(), |game, text| game.after(text).unwrap()).codes();
            ScoredLine { score, proof: None, moves }
        };
        let severity = |moves: &str| {
            Verdict::comparing(&game, line(Score::Centipawns(-900), "Qe1 h6"), line(Score::Mate(-6), moves))
                .severity()
        };
        assert_eq!([severity("Qxd8+ Rxd8 h3"), severity("Qf1 h6")], [Some(Severity::Mistake), None]);
    }
}
