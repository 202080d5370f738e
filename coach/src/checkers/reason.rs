//! Why a move is a fault, in checkers' own words.

use checkers::Game;
use checkers::eval::Topic;
use engine::Color;
use engine::search::Score;
use model::{Motif, Proof};

use super::haul::{Haul, plies_to_crown};
use super::{follow, written};
use crate::{Reason, Verdict};

/// The least that a piece must cost to be the reason, in hundredths of a man.
pub const LEAST_COST_OF_A_PIECE: i32 = 35;
/// A review shows this much of a line, and what lies further off is seldom the move's doing.
const SHOWN_PLIES: usize = 8;

pub fn why_wrong(game: &Game, verdict: &Verdict) -> Reason {
    let [best, played] = [&verdict.best, &verdict.played].map(|line| follow(game, &line.moves));
    let cost = match [verdict.best.score, verdict.played.score] {
        [Score::Centipawns(kept), Score::Centipawns(left)] => Some(kept - left),
        _ => None,
    };
    let fault = Fault { us: game.position().turn(), cost, best, played };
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

struct Fault {
    us: Color,
    /// In hundredths of a man, unless a line ends the game.
    cost: Option<i32>,
    best: Game,
    played: Game,
}

impl Fault {
    fn material(&self) -> Option<(Motif, String)> {
        // Material that the scores do not bear out has been given for something.
        self.cost.is_none_or(|cost| cost >= LEAST_COST_OF_A_PIECE).then_some(())?;
        let beyond = |line: &Game, other: &Game, color: Color| {
            let haul = Haul::of(line, color, SHOWN_PLIES)?;
            (haul.profit() > Haul::of(other, color, haul.plies + 2).map_or(0, Haul::profit)).then_some(haul)
        };
        if let Some(haul) = beyond(&self.played, &self.best, !self.us) {
            let loss = haul.in_words();
            let reply = written(&self.played, 1..haul.plies);
            return Some(match (haul.given.count(), haul.plies) {
                (1.., _) => (Motif::Shot, format!("This gives {loss} after {reply}.")),
                (_, 2) => (Motif::LostMan, format!("This gives away {loss} to {reply}.")),
                _ => (Motif::LostMan, format!("This loses {loss} after {reply}.")),
            });
        }
        let haul = beyond(&self.best, &self.played, self.us)?;
        let line = written(&self.best, 0..haul.plies);
        let gain = haul.in_words();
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
