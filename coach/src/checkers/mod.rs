//! The coach's knowledge of checkers.

mod haul;
mod reason;

use std::ops::Range;

use arbiter::ScoredLine;
use checkers::eval::{self, Topic};
use checkers::{Game, Move, theory};
use engine::Color;
use engine::search::{Score, Signals};
use model::{Explanation, Proof, Severity, Term, counted};

pub use haul::{Haul, plies_to_crown};

use crate::commentary::{Commentator, Reason};
use crate::{Judge, Verdict};

/// A line from a game's current position. It ends before any move that is not legal.
fn follow(game: &Game, codes: &[String]) -> Game {
    let mut line = Game::new(*game.position());
    _ = codes.iter().try_for_each(|code| line.play(line.position().parse_move(code)?));
    line
}

fn written(line: &Game, plies: Range<usize>) -> String {
    Vec::from_iter(line.moves().iter().take(plies.end).skip(plies.start).map(ToString::to_string)).join(" ")
}

impl Commentator for Game {
    fn why_wrong(&self, verdict: &Verdict) -> Reason {
        reason::why_wrong(self, verdict)
    }

    fn why_best(&self, _: &mut Judge, best: &ScoredLine, _: &Signals) -> String {
        const SOON: usize = 7;
        let position = self.position();
        let line = follow(self, &best.moves);
        let crown = plies_to_crown(&line, position.turn());
        match (Haul::of(&line, position.turn(), SOON), best.proof) {
            (Some(haul), _) if !position.must_jump() => {
                format!("The point is {}, which takes {}.", written(&line, 0..haul.plies), haul.in_words())
            }
            (_, Some(Proof::Win)) => "It wins by force.".into(),
            (_, Some(Proof::Draw)) => "It keeps the draw, and the endgame tables show no more.".into(),
            (_, Some(Proof::Loss)) => {
                "The game is lost against the best play, and this holds out longest.".into()
            }
            _ if position.must_jump() => "Capture is compulsory, and this is the best of the jumps.".into(),
            _ if crown == Some(1) => "It crowns a man.".into(),
            _ if !theory::moves(position).is_empty() => "It is the theory's first choice.".into(),
            _ => format!("It wins nothing at once. The engine expects {}.", written(&line, 0..4)),
        }
    }

    fn explain(&self) -> Explanation {
        let position = self.position();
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
                    ("Crowning", "Men that are far advanced, above all those that nothing can stop.")
                }
                Topic::BackRow => {
                    ("Back row", "Men that stay at home, and keep the other side from crowning.")
                }
                Topic::Centre => ("Centre", "Pieces on the eight middle squares."),
                Topic::Mobility => ("Mobility", "The number of steps to choose from."),
            };
            let detail = (topic == Topic::Material)
                .then(|| format!("Black has {}, and White {}.", forces(Color::Black), forces(Color::White)));
            let [white, black] = Color::ALL.map(|color| topic.score(position, color));
            Term { name: name.into(), meaning: meaning.into(), detail, white, black }
        };
        Explanation {
            terms: Topic::ALL.map(term).into(),
            total: position.turn().sign() * eval::hand_written(position),
            network: position.turn().sign() * eval::evaluate(position),
            uses_network: eval::suits_network(position),
        }
    }

    fn severity_when_decided(&self, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
        const SOON: usize = 4;
        let loss = |line: &ScoredLine| Haul::of(&follow(self, &line.moves), !self.position().turn(), SOON);
        let is_gift = loss(played).is_some() && loss(best).is_none();
        let is_costly = match (best.score, played.score) {
            (Score::Centipawns(kept @ ..-100), Score::Centipawns(left)) => {
                kept - left >= reason::LEAST_COST_OF_A_PIECE
            }
            _ => false,
        };
        (is_gift && is_costly && best.proof.is_none()).then_some(Severity::Mistake)
    }

    /// A capture is, and so is meeting a threat, or the one step among few that gives no piece away.
    fn is_obvious(&self, _: &str) -> bool {
        const FEW: usize = 3;
        let position = self.position();
        let is_calm = |mv: &Move| position.play(*mv).is_ok_and(|next| !next.must_jump());
        position.must_jump()
            || position.is_threatened()
            || position.legal_moves().into_iter().filter(is_calm).count() <= FEW
    }
}
