//! Says why a checkers move is a fault, in one sentence that the verdict's lines support.

use checkers::eval::Topic;
use checkers::{Game, Position};
use engine::Color;
use engine::search::Score;
use model::{Motif, Proof};

use super::line::{lay_out, plies_to_crown, written};
use super::material::{MIN_COST_OF_A_PIECE, MaterialWon};
use crate::verdict::{Reason, Verdict};

/// A review shows this many plies of a line. What happens later is seldom caused by the move.
const SHOWN_PLIES: usize = 8;

pub fn why_wrong(position: &Position, verdict: &Verdict) -> Reason {
    let [best, played] = [&verdict.best, &verdict.played].map(|line| lay_out(position, line));
    let cost = match [verdict.best.score, verdict.played.score] {
        [Score::Centipawns(kept), Score::Centipawns(left)] => Some(kept - left),
        _ => None,
    };
    let fault = Fault { us: position.turn(), cost, best, played };
    let (motif, text) = (fault.material())
        .or_else(|| ending(verdict.best.proof, verdict.played.proof?))
        .or_else(|| fault.crowning())
        .unwrap_or_else(|| fault.position());
    Reason { motif, text }
}

fn ending(best: Option<Proof>, played: Proof) -> Option<(Motif, String)> {
    let text = match (best, played) {
        (Some(Proof::Win), Proof::Draw) => {
            "This throws away a won ending: it is now a draw with the best play."
        }
        (Some(Proof::Win), Proof::Loss) => "This turns a won ending into a lost one.",
        (Some(Proof::Draw), Proof::Loss) => "This loses an ending that could have been drawn.",
        (None, Proof::Loss) => "This leads by force to a lost ending.",
        _ => return None,
    };
    Some((Motif::Ending, text.into()))
}

/// A bad move. Each method tests one possible explanation.
struct Fault {
    /// The side that made the move.
    us: Color,
    /// The hundredths of a man that the move lost, unless a line ends the game.
    cost: Option<i32>,
    best: Game,
    played: Game,
}

impl Fault {
    fn material(&self) -> Option<(Motif, String)> {
        // If the score falls by less than the material suggests, there is compensation for the material.
        if self.cost.is_some_and(|cost| cost < MIN_COST_OF_A_PIECE) {
            return None;
        }
        // What `color` wins in `line`, if that is more than it wins in `other`.
        let extra_gain = |line: &Game, other: &Game, color: Color| {
            let exchange = MaterialWon::of(line, color, SHOWN_PLIES)?;
            (exchange.profit()
                > MaterialWon::of(other, color, exchange.plies + 2).map_or(0, MaterialWon::profit))
            .then_some(exchange)
        };
        if let Some(exchange) = extra_gain(&self.played, &self.best, !self.us) {
            let loss = exchange.in_words();
            let reply = written(&self.played, 1..exchange.plies);
            return Some(match (exchange.given.count(), exchange.plies) {
                (1.., _) => (Motif::Shot, format!("This gives {loss} after {reply}.")),
                (_, 2) => (Motif::LostMan, format!("This gives away {loss} to {reply}.")),
                _ => (Motif::LostMan, format!("This loses {loss} after {reply}.")),
            });
        }
        let exchange = extra_gain(&self.best, &self.played, self.us)?;
        let line = written(&self.best, 0..exchange.plies);
        let gain = exchange.in_words();
        Some((Motif::MissedShot, format!("This misses {line}, which takes {gain}.")))
    }

    fn crowning(&self) -> Option<(Motif, String)> {
        let plies = plies_to_crown(&self.played, !self.us).filter(|&plies| plies <= SHOWN_PLIES)?;
        let text = format!("This lets a man through to crown after {}.", written(&self.played, 1..plies));
        plies_to_crown(&self.best, !self.us).is_none().then_some((Motif::Crowning, text))
    }

    fn position(&self) -> (Motif, String) {
        const NOTICEABLE: i32 = 6;
        let lead = |line: &Game, topic: Topic| {
            let settled = line.positions()[1..].iter().find(|position| !position.must_jump());
            let position = settled.unwrap_or(line.position());
            topic.score(position, self.us) - topic.score(position, !self.us)
        };
        let losses = [
            (Topic::BackRow, "weakens your back row"),
            (Topic::Centre, "gives up ground in the centre"),
            (Topic::Mobility, "cramps your pieces"),
        ];
        let losses =
            losses.map(|(topic, words)| (lead(&self.best, topic) - lead(&self.played, topic), words));
        let what = losses.into_iter().max().filter(|&(loss, _)| loss >= NOTICEABLE);
        let what = what.map(|(_, words)| format!("{words}, and ")).unwrap_or_default();
        let cost = match self.cost {
            Some(cost @ ..95) => format!("about {:.1} of a man", f64::from(cost) / 100.0),
            _ => "much".into(),
        };
        (
            Motif::Position,
            format!("This {what}leaves you {cost} worse off than {} would.", self.best.moves()[0]),
        )
    }
}
