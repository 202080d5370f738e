//! The static evaluation of a checkers position, topic by topic.

use arbiter::ScoredLine;
use checkers::Position;
use checkers::eval::{self, Topic};
use engine::Color;
use engine::search::Signals;
use model::{Explanation, Term, counted};

use super::hint::MAX_PLIES_TO_WIN;
use super::line::{from_ply, lay_out, numbered};
use super::purpose::purpose;
use super::shot::{Shot, threat};
use crate::judge::Judge;
use crate::phrases;

pub fn explain(position: &Position) -> Explanation {
    let forces = |color: Color| {
        let own = position.pieces().filter(|(_, piece)| piece.color == color);
        let (kings, men): (Vec<_>, Vec<_>) = own.partition(|(_, piece)| piece.is_king);
        let men = if men.len() == 1 { "1 man".into() } else { format!("{} men", men.len()) };
        if kings.is_empty() { men } else { format!("{men} and {}", counted(kings.len(), "king")) }
    };
    let term = |topic: Topic| {
        let (name, meaning) = match topic {
            Topic::Material => ("Material", "The men and the kings."),
            Topic::Crowning => {
                ("Crowning", "Men that are close to being crowned, especially those that cannot be stopped.")
            }
            Topic::BackRow => ("Back row", "Men that stay at home, and keep the other side from crowning."),
            Topic::Centre => ("Centre", "Pieces on the eight middle squares."),
            Topic::Mobility => ("Mobility", "The number of moves to choose from, not counting jumps."),
        };
        let detail = (topic == Topic::Material)
            .then(|| format!("Black has {}, and White {}.", forces(Color::Black), forces(Color::White)));
        let [white, black] = Color::ALL.map(|color| topic.score(position, color));
        Term { name: name.into(), meaning: meaning.into(), detail, white, black }
    };
    Explanation {
        threats: Vec::new(),
        plans: Vec::new(),
        terms: Topic::ALL.map(term).into(),
        total: position.turn().sign() * eval::hand_written(position),
        network: position.turn().sign() * eval::evaluate(position),
        uses_network: eval::suits_network(position),
    }
}

/// Returns a sentence for each side that can win something, and a plan for each side from the best line.
pub fn outlook(
    position: &Position,
    best: &ScoredLine,
    judge: &mut Judge,
    signals: &Signals,
) -> (Vec<String>, Vec<String>) {
    let line = lay_out(position, best);
    let (mover, waiter) = (position.turn(), !position.turn());
    let threats = [
        position.must_jump().then(|| format!("{} must jump.", mover.title())),
        Shot::of(line.clone(), MAX_PLIES_TO_WIN)
            .map(|shot| format!("{} has {}.", mover.title(), shot.described())),
        threat(position, judge, signals)
            .map(|shot| format!("{} threatens {}.", waiter.title(), shot.described_as_threat())),
    ];
    let plans = [(mover, 0), (waiter, 1)].map(|(side, first)| {
        let plies = (first..line.moves().len().min(4)).step_by(2);
        phrases::plan(
            side,
            first == 0,
            plies.map(|ply| {
                (
                    numbered(&line, if ply == first { ply } else { ply - 1 }..ply + 1),
                    purpose(&from_ply(&line, ply)),
                )
            }),
        )
    });
    (threats.into_iter().flatten().collect(), plans.into_iter().flatten().collect())
}
