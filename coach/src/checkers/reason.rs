//! Says why a checkers move is a fault. The largest concrete loss comes first.

use checkers::{Game, Position};
use engine::Color;
use engine::search::Score;
use model::Motif;

use super::line::{from_ply, lay_out, numbered, plies_to_crown};
use super::material::{MIN_COST_OF_A_PIECE, MaterialWon};
use super::purpose::{is_central, is_king, is_on_the_side, purpose, row_for, safe_moves};
use crate::phrases;
use crate::verdict::{Reason, Verdict};

/// A review shows this many plies of a line. What happens later is seldom caused by the move.
const SHOWN_PLIES: usize = 8;

pub fn why_wrong(position: &Position, verdict: &Verdict) -> Reason {
    let [best, played] = [&verdict.best, &verdict.played].map(|line| lay_out(position, line));
    let fault = Fault { us: position.turn(), verdict, best, played };
    let proof = verdict.best.proof.filter(|&proof| verdict.played.proof != Some(proof));
    let continuation =
        || (fault.best.moves().len() >= 3).then(|| format!("leads to {}", numbered(&fault.best, 1..5)));
    let advice =
        phrases::advice(&numbered(&fault.best, 0..1), proof, purpose(&fault.best).or_else(continuation));
    let with_advice = |reason: Reason| Reason { advice: advice.clone(), ..reason };
    (fault.loss().or_else(|| fault.ending()).map(with_advice).or_else(|| fault.missed_shot()))
        .or_else(|| fault.crowning().or_else(|| fault.weakness()).map(with_advice))
        .unwrap_or_else(|| Reason::new(Motif::Position, advice.clone(), []))
}

/// A bad move. Each method tests one possible explanation.
struct Fault<'a> {
    /// The side that made the move.
    us: Color,
    verdict: &'a Verdict,
    best: Game,
    played: Game,
}

impl Fault<'_> {
    /// What `color` wins in `line`, if that is more than it wins in `other`.
    fn extra_gain(&self, line: &Game, other: &Game, color: Color) -> Option<MaterialWon> {
        // If the score falls by less than the material suggests, there is compensation for the material.
        if let [Score::Centipawns(kept), Score::Centipawns(left)] =
            [self.verdict.best.score, self.verdict.played.score]
            && kept - left < MIN_COST_OF_A_PIECE
        {
            return None;
        }
        let exchange = MaterialWon::of(line, color, SHOWN_PLIES)?;
        let anyway = MaterialWon::of(other, color, exchange.plies + 2).map_or(0, MaterialWon::profit);
        (exchange.profit() > anyway).then_some(exchange)
    }

    fn loss(&self) -> Option<Reason> {
        let exchange = self.extra_gain(&self.played, &self.best, !self.us)?;
        let (loss, reply) = (exchange.in_words(), numbered(&self.played, 1..exchange.plies));
        let this = if self.verdict.evidence.ignores_threat { "This ignores the threat, and" } else { "This" };
        let (motif, text) = match (exchange.given.count(), exchange.plies) {
            (1.., _) => (Motif::Shot, format!("{this} gives {loss} after {reply}.")),
            (_, 2) => (Motif::LostMan, format!("{this} gives away {loss} to {reply}.")),
            _ => (Motif::LostMan, format!("{this} loses {loss} after {reply}.")),
        };
        Some(Reason::new(motif, text, jumped_squares(&self.played, 1, exchange.plies)))
    }

    fn missed_shot(&self) -> Option<Reason> {
        let exchange = self.extra_gain(&self.best, &self.played, self.us)?;
        let text = format!(
            "This misses {}, which takes {}.",
            numbered(&self.best, 0..exchange.plies),
            exchange.in_words()
        );
        Some(Reason::new(Motif::MissedShot, text, jumped_squares(&self.best, 0, exchange.plies)))
    }

    fn ending(&self) -> Option<Reason> {
        let change = phrases::spoiled_ending(self.verdict.best.proof, self.verdict.played.proof)?;
        Some(Reason::new(Motif::Ending, format!("{change}."), []))
    }

    fn crowning(&self) -> Option<Reason> {
        let plies = plies_to_crown(&self.played, !self.us).filter(|&plies| plies <= SHOWN_PLIES)?;
        let text = format!("This lets a man through to crown after {}.", numbered(&self.played, 1..plies));
        let square = self.played.moves()[plies - 1].to().place();
        plies_to_crown(&self.best, !self.us).is_none().then(|| Reason::new(Motif::Crowning, text, [square]))
    }

    /// What the move spoils on the board, if the best move does not spoil it too.
    fn weakness(&self) -> Option<Reason> {
        let [best, mv] = [&self.best, &self.played].map(|line| line.moves()[0]);
        // When pieces are about to come off, a quiet weakness is not the point.
        if self.played.moves().iter().take(4).any(|mv| mv.is_jump()) {
            return None;
        }
        let before = &self.played.positions()[0];
        let enemy_men = before.pieces().filter(|(_, piece)| piece.color != self.us && !piece.is_king).count();
        let leaves_back_row =
            |mv: checkers::Move| row_for(self.us, mv.from()) == 1 && !is_king(before, mv.from());
        let goes_to_side = |mv: checkers::Move| is_on_the_side(mv.to()) && !mv.is_jump();
        let room = |line: &Game| {
            line.positions()
                .get(2)
                .filter(|then| !then.must_jump() && !then.is_threatened())
                .map(|then| safe_moves(then).len())
        };
        let takes_centre = |line: &Game| {
            let reply =
                line.moves().get(1).filter(|reply| is_central(reply.to()) && !is_central(reply.from()))?;
            Some(reply.to()).filter(|_| !line.positions()[2].must_jump())
        };
        let reply = numbered(&self.played, 1..2);
        let (motif, text, square) = if let Some(left) =
            room(&self.played).filter(|&left| left <= 1 && room(&self.best) > Some(left + 1))
        {
            let moves = if left == 0 { "every move of yours allows" } else { "all your moves but one allow" };
            (
                Motif::ShutIn,
                format!("This runs you out of moves: after {reply}, {moves} a jump."),
                self.played.moves()[1].to(),
            )
        } else if leaves_back_row(mv) && !leaves_back_row(best) && enemy_men >= 2 {
            (
                Motif::Crowning,
                format!("This opens {} in your back row, where a man can crown.", mv.from()),
                mv.from(),
            )
        } else if goes_to_side(mv) && !goes_to_side(best) {
            (
                Motif::ShutIn,
                format!("This puts a piece on the side, on {}, where it has fewer moves.", mv.to()),
                mv.to(),
            )
        } else if let Some(square) = takes_centre(&self.played).filter(|_| takes_centre(&self.best).is_none())
        {
            (Motif::Position, format!("This lets {reply} take the centre square {square}."), square)
        } else {
            let answer =
                *self.played.moves().get(1).filter(|&&answer| self.best.moves().get(1) != Some(&answer))?;
            let purpose = purpose(&from_ply(&self.played, 1)).filter(|_| !answer.is_jump())?;
            (Motif::Position, format!("The answer is {reply}, which {purpose}."), answer.to())
        };
        Some(Reason::new(motif, text, [square.place()]))
    }
}

/// The squares that one side jumps over in a line's first `plies`. That side first moves at ply `first`.
fn jumped_squares(line: &Game, first: usize, plies: usize) -> Vec<engine::Square> {
    line.moves()[first..plies]
        .iter()
        .step_by(2)
        .flat_map(|mv| mv.hops())
        .map(|hop| hop.over.place())
        .collect()
}
