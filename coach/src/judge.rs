//! The verdict on one move. It depends on the game so far and on nothing else: every search is limited by
//! nodes, and none remembers another position's.

use arbiter::openings::is_on_a_named_line;
use engine::search::{Limits, Report, Request, Score, Searcher, Signals};
use engine::theory::{self, JudgedMove};
use engine::{Game, Move, Position, Variant};
use model::{Credit, Severity};

use crate::curve::{chances, slope};
use crate::sequence::{Sequence, is_capture};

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

/// A move with the best play after it, and its score for the mover.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredLine {
    pub score: Score,
    pub moves: Vec<Move>,
}

impl ScoredLine {
    /// Its moves in the terms of the API.
    pub fn described(&self, start: &Position) -> Vec<model::Move> {
        let line = Sequence::new(start, &self.moves);
        (0..).zip(line.moves()).map(|(ply, &mv)| arbiter::chess::describe(line.at(ply), mv)).collect()
    }
}

impl From<&Report> for ScoredLine {
    fn from(report: &Report) -> ScoredLine {
        ScoredLine { score: report.score, moves: report.line().iter().take(MAX_LINE).copied().collect() }
    }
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

    fn comparing(position: &Position, best: ScoredLine, played: ScoredLine) -> Verdict {
        let drop = drop_between(position, best.score, played.score);
        let severity = certain_severity(position, best.score, played.score)
            .max(severity_when_decided(position, &best, &played));
        Verdict { best, played, drop, grade: severity.map(Grade::Fault) }
    }
}

fn drop_between(position: &Position, best: Score, other: Score) -> f64 {
    let slope = slope(position.variant());
    (chances(best, slope) - chances(other, slope)).max(0.0)
}

/// A fault must stand with the benefit of the doubt. That grows with the lead, since the engine often prefers one
/// way of winning, or of failing to, to another that is as good.
fn certain_severity(position: &Position, best: Score, played: Score) -> Option<Severity> {
    const LEAST_DOUBT: i32 = 15;
    let at_best = match (best, played) {
        (Score::Centipawns(lead), Score::Centipawns(left)) => {
            Score::Centipawns(left + LEAST_DOUBT + lead.abs() / 4)
        }
        _ => played,
    };
    severity(drop_between(position, best, at_best)).and(severity(drop_between(position, best, played)))
}

/// Once a game is decided the chances hardly move, but a piece or a short mate is still worth a word.
fn severity_when_decided(position: &Position, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
    const SHORT_MATE: i32 = 2;
    const PIECE: i32 = 3;
    const ROOK: i32 = 5;
    const CENTIPAWNS: i32 = 150;
    let gain = |line: &ScoredLine| Sequence::new(position, &line.moves).gain();
    match (best.score, played.score) {
        (Score::Centipawns(_), Score::Mate(moves)) if (-SHORT_MATE..0).contains(&moves) => {
            Some(Severity::Mistake)
        }
        (Score::Mate(1..=SHORT_MATE), Score::Centipawns(_)) => Some(Severity::Inaccuracy),
        (Score::Centipawns(kept @ ..0), Score::Centipawns(left)) if kept - left < CENTIPAWNS => None,
        (Score::Centipawns(..0), Score::Centipawns(_) | Score::Mate(..0)) => {
            match gain(best).min(0) - gain(played) {
                ROOK.. => Some(Severity::Blunder),
                PIECE.. => Some(Severity::Mistake),
                _ => None,
            }
        }
        _ => None,
    }
}

pub struct Judge {
    searcher: Searcher,
    nodes: NodeBudget,
}

impl Judge {
    pub fn new(nodes: NodeBudget) -> Judge {
        Judge { searcher: Searcher::new(HASH_MEGABYTES), nodes }
    }

    /// What a hint plays, and what a fault is held against. It has no moves if there are no legal ones.
    pub fn best(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        (&self.search_afresh(game, self.nodes.scrutiny, signals)).into()
    }

    /// The same with less care, which is enough for a score.
    pub fn glance(&mut self, game: &Game, signals: &Signals) -> ScoredLine {
        (&self.search_afresh(game, self.nodes.glance, signals)).into()
    }

    /// `mv` must be legal.
    pub fn verdict(&mut self, game: &Game, mv: Move, signals: &Signals) -> Verdict {
        let (position, judged) = (game.position(), theory::moves(game.position()));
        if let Some(&own) = judged.iter().find(|own| own.mv == mv) {
            return self.by_theory(game, judged[0], own, signals);
        } else if position.variant() == Variant::Chess && is_named_opening(position, mv) {
            // The theory of standard chess is its table of names.
            let score = self.glance(game, signals).score;
            return Verdict::faultless(ScoredLine { score, moves: vec![mv] }, Credit::Theory);
        }
        match self.compare(game, mv, self.nodes.glance, signals) {
            verdict if verdict.drop < SUSPICIOUS && verdict.severity().is_none() => verdict,
            _ => self.compare(game, mv, self.nodes.scrutiny, signals),
        }
    }

    /// Holds a move against one that is known to be best, which a short search might not find.
    pub fn verdict_against(&mut self, game: &Game, best: Move, mv: Move, signals: &Signals) -> Verdict {
        self.searcher.clear();
        let limits = soft(self.nodes.scrutiny / 2);
        let [best, played] = [best, mv].map(|only| (&self.search(game, &[only], limits, signals)).into());
        Verdict::comparing(game.position(), best, played)
    }

    /// Searches the best move and the one played, from the same position and to the same depth.
    fn compare(&mut self, game: &Game, mv: Move, nodes: u64, signals: &Signals) -> Verdict {
        let best = self.search_afresh(game, nodes, signals);
        if best.best_move() == Some(mv) {
            let credit = if self.is_only_move(game, &best, signals) { Credit::Only } else { Credit::Best };
            return Verdict::faultless((&best).into(), credit);
        }
        let played = self.search(game, &[mv], soft(nodes).and(Limits::depth(best.depth)), signals);
        Verdict::comparing(game.position(), (&best).into(), (&played).into())
    }

    /// The theory's scores come from far deeper searches, so only the lines of a fault are looked for.
    fn by_theory(&mut self, game: &Game, best: JudgedMove, own: JudgedMove, signals: &Signals) -> Verdict {
        let drop = drop_between(game.position(), best.score, own.score);
        let is_playable = |severity: Severity| {
            severity == Severity::Inaccuracy && is_named_opening(game.position(), own.mv)
        };
        let Some(severity) = certain_severity(game.position(), best.score, own.score)
            .filter(|&severity| !is_playable(severity))
        else {
            let [best, played] =
                [best, own].map(|judged| ScoredLine { score: judged.score, moves: vec![judged.mv] });
            return Verdict { best, played, drop, grade: Some(Grade::Credit(Credit::Theory)) };
        };
        let best = ScoredLine { score: best.score, ..self.glance(game, signals) };
        let played = (&self.search(game, &[own.mv], soft(self.nodes.glance), signals)).into();
        Verdict {
            best,
            played: ScoredLine { score: own.score, ..played },
            drop,
            grade: Some(Grade::Fault(severity)),
        }
    }

    /// Getting out of check, or taking something that a glance at the board shows, earns no credit.
    fn is_only_move(&mut self, game: &Game, best: &Report, signals: &Signals) -> bool {
        let (position, mv) = (game.position(), best.line()[0]);
        let mut others = position.legal_moves().to_vec();
        others.retain(|&other| other != mv);
        let is_obvious = is_capture(position, mv)
            && (Sequence::new(position, &[mv]).is_settled(1)
                || game.moves().last().is_some_and(|last| last.to() == mv.to()));
        !others.is_empty() && !position.is_check() && !is_obvious && {
            let second = self.search(game, &others, soft(self.nodes.glance / 6), signals);
            drop_between(position, best.score, second.score) >= ONLY_MOVE_GAP
        }
    }

    /// Where there is theory, its move is the best.
    fn search_afresh(&mut self, game: &Game, nodes: u64, signals: &Signals) -> Report {
        self.searcher.clear();
        let recommended = theory::moves(game.position()).first().map(|judged| judged.mv);
        self.search(game, recommended.as_slice(), soft(nodes), signals)
    }

    fn search(&mut self, game: &Game, only: &[Move], limits: Limits, signals: &Signals) -> Report {
        let mut request = Request::new(game, limits);
        request.only = only;
        self.searcher.search(&request, signals, |_| {})
    }
}

/// Finishes the depth in which `nodes` are passed, unless that depth explodes.
fn soft(nodes: u64) -> Limits {
    Limits::soft_nodes(nodes).and(Limits::nodes(2 * nodes))
}

fn is_named_opening(position: &Position, mv: Move) -> bool {
    let is_named = |position: &Position| is_on_a_named_line(position.variant().into(), position.key());
    is_named(position) && position.play(mv).is_ok_and(|next| is_named(&next))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gift_in_a_lost_game_is_marked_also_when_it_brings_a_mate_into_sight() {
        let position =
            Position::from_fen("1k1r3r/ppq2ppp/2n1bn2/8/8/8/5PPP/3Q2K1 w", Variant::Chess).unwrap();
        let line = |score: Score, moves: &str| {
            let mut game = Game::new(position.clone());
            moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
            ScoredLine { score, moves: game.moves().to_vec() }
        };
        let severity = |moves: &str| {
            Verdict::comparing(
                &position,
                line(Score::Centipawns(-900), "Qe1 h6"),
                line(Score::Mate(-6), moves),
            )
            .severity()
        };
        assert_eq!([severity("Qxd8+ Rxd8 h3"), severity("Qf1 h6")], [Some(Severity::Mistake), None]);
    }
}
