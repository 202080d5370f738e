//! Says why a chess move is a fault, in one sentence that the verdict's lines support.

use engine::eval::{Topic, explain};
use engine::search::Score;
use engine::{Color, Move, Position};
use model::Motif;

use super::sequence::Sequence;
use super::tactic::Tactic;
use super::words::{self, counted};
use crate::verdict::{Reason, Verdict};

/// Lost material is given as the reason only if the score falls by at least this much for each pawn's worth
/// of it.
const CENTIPAWNS_PER_POINT: i32 = 25;

fn because(motif: Motif, text: String) -> Option<Reason> {
    Some(Reason { motif, text })
}

/// Both of the verdict's lines must have a first move.
pub fn why_wrong(position: &Position, verdict: &Verdict) -> Reason {
    let [best, played] = [&verdict.best, &verdict.played].map(|line| Sequence::of(position, &line.moves));
    let fault =
        Fault { us: position.turn(), scores: [verdict.best.score, verdict.played.score], best, played };
    // A split pair of pawns is easy to see. Material that is lost much later is only a consequence of the
    // split.
    let split =
        fault.pairs().filter(|reason| reason.motif == Motif::SplitPair && fault.played.plies_to_show() > 4);
    (fault.ending().or(split).or_else(|| fault.material()).or_else(|| fault.draw()).or_else(|| fault.pairs()))
        .unwrap_or_else(|| fault.evaluation())
}

/// A bad move. Each of the methods that return a [`Reason`] tests one possible explanation.
struct Fault {
    /// The side that made the move.
    us: Color,
    /// The scores of the best move and of the move played.
    scores: [Score; 2],
    best: Sequence,
    played: Sequence,
}

impl Fault {
    fn first_moves(&self) -> [Move; 2] {
        [&self.best, &self.played].map(|line| line.moves()[0])
    }

    /// The centipawns that the move lost, unless a line ends in mate.
    fn cost(&self) -> Option<i32> {
        match self.scores {
            [Score::Centipawns(kept), Score::Centipawns(left)] => Some(kept - left),
            _ => None,
        }
    }

    fn ending(&self) -> Option<Reason> {
        let after = self.played.at(1);
        if after.legal_moves().is_empty() && !after.is_check() {
            let text =
                format!("This is stalemate: {} has no move, so the game is drawn.", after.turn().title());
            return because(Motif::Draw, text);
        }
        match self.scores {
            [_, Score::Mate(moves @ ..0)] => because(
                Motif::AllowedMate,
                format!("This allows {}.", words::mate(&self.played.rest(), -moves)),
            ),
            [Score::Mate(moves @ 1..), _] => {
                because(Motif::MissedMate, format!("This misses {}.", words::mate(&self.best, moves)))
            }
            _ => None,
        }
    }

    /// Only a repetition, a stalemate or a dead position scores exactly zero.
    fn draw(&self) -> Option<Reason> {
        const CLEAR_LEAD: i32 = 100;
        let reply = self.played.rest().written(3);
        let is_thrown_away = matches!(self.scores, [Score::Centipawns(CLEAR_LEAD..), Score::Centipawns(0)]);
        let rest = if reply.is_empty() {
            "the game is drawn".into()
        } else {
            format!("after {reply} the engine finds only a draw")
        };
        because(Motif::Draw, format!("This throws away your advantage: {rest}.")).filter(|_| is_thrown_away)
    }

    fn material(&self) -> Option<Reason> {
        let [best_gain, played_gain] = [&self.best, &self.played].map(|line| match line.gain() {
            // A pawn or two that are taken late in a line are seldom the point of the line.
            gain @ -2..=2 if line.plies_to_show() > 2 + 2 * gain.unsigned_abs() as usize => 0,
            gain => gain,
        });
        // If the score falls by less than the material suggests, there is compensation for the material.
        if self.cost().is_some_and(|cost| cost < CENTIPAWNS_PER_POINT * (best_gain - played_gain)) {
            None
        } else if played_gain < best_gain.min(0) && -played_gain >= best_gain {
            self.loss()
        } else if best_gain > played_gain.max(0) {
            because(Motif::MissedWin, format!("This misses {}.", words::win(&self.best)))
        } else {
            None
        }
    }

    fn loss(&self) -> Option<Reason> {
        let [_, mv] = self.first_moves();
        let reply = self.played.rest();
        let taker = reply.written(1);
        if let (Some(won), Some(given)) = (self.played.taken(0), self.played.taken(1))
            && reply.moves()[0].to() == mv.to()
            && won.points() - given.points() < (self.played.gain() / 2).min(0)
        {
            return because(
                Motif::BadTrade,
                format!("This gives up the {given} for a {won}: {taker} takes back."),
            );
        }
        let Some((tactic, _)) = Tactic::of(&reply) else {
            let shown = reply.written(self.played.plies_to_show() - 1);
            return because(
                Motif::LostMaterial,
                format!("This loses {} after {shown}.", words::material_won(&self.played, !self.us)),
            );
        };
        let (victim, weakness) = match tactic {
            Tactic::Undefended(victim) => (victim, "undefended"),
            Tactic::TakenByCheaper(victim) => (victim, "attacked by a cheaper piece"),
            Tactic::Outnumbered(victim) => (victim, "attacked more often than it is defended"),
            _ => return because(motif(tactic), format!("This allows {}.", words::win(&reply))),
        };
        let verb = if matches!(tactic, Tactic::Undefended(_)) { "wins" } else { "takes" };
        let exposure = if victim.square != mv.to() {
            format!("This leaves {victim}")
        } else if mv.is_sacrifice() {
            format!("This makes a {} on {}, where it is", victim.role, victim.square)
        } else {
            format!("This puts {victim}, where it is")
        };
        because(Motif::HangingPiece, format!("{exposure} {weakness}: {taker} {verb} it."))
    }

    /// The reasons that concern pairs of pawns and the sacrifice.
    fn pairs(&self) -> Option<Reason> {
        let [best, mv] = self.first_moves();
        // A pair that has become a piece is not lost.
        let kept = |line: &Sequence, plies: usize| {
            line.at(plies.min(line.moves().len())).pawn_pairs(self.us)
                + usize::from(line.moves()[0].is_sacrifice())
        };
        let before = self.played.at(0).pawn_pairs(self.us);
        let better = self.best.written(1);
        let left = self.played.at(1).pawn_pairs(self.us);
        if kept(&self.played, 1) < before.min(kept(&self.best, 1)) {
            let text = match (mv.is_sacrifice(), left) {
                (true, _) => "This sacrifice strands a pawn, so it uses up two of your pairs.".into(),
                (_, 0) => "This splits your last pair, so you can no longer make a rook.".into(),
                _ => format!("This splits a pair of pawns, and leaves you only {}.", counted(left, "pair")),
            };
            because(Motif::SplitPair, text)
        } else if kept(&self.played, 2) < kept(&self.played, 1).min(kept(&self.best, 2)) {
            let text = format!(
                "This lets {} break up a pair before you have made a rook of it.",
                self.played.rest().written(1)
            );
            because(Motif::LostPair, text)
        } else if best.is_sacrifice()
            && let Some(wanted) = best.new_role()
        {
            match mv.new_role().filter(|_| mv.is_sacrifice()) {
                Some(made)
                    if made != wanted
                        && [(best.from(), best.to()), (best.to(), best.from())]
                            .contains(&(mv.from(), mv.to())) =>
                {
                    because(
                        Motif::WrongPiece,
                        format!(
                            "This makes a {made} of a pair that is worth more as a {wanted}, by {better}."
                        ),
                    )
                }
                Some(_) => None,
                None => because(
                    Motif::MissedSacrifice,
                    format!("This passes up {better}, which turns two pawns into a {wanted} at once."),
                ),
            }
        } else {
            None
        }
    }

    /// The reason of last resort: what the move costs, and the topic of the evaluation that suffers most.
    fn evaluation(&self) -> Reason {
        let [best, played] = [&self.best, &self.played].map(|line| {
            let length = line.moves().len();
            (2..=length).find(|&ply| line.is_settled(ply)).unwrap_or(length)
        });
        let change = largest_change(self.played.at(played), self.best.at(best), self.us);
        let cost =
            self.cost().map_or("much".into(), |cost| format!("about {:.1} pawns", f64::from(cost) / 100.0));
        let better = self.best.written(1);
        let reply = self.played.rest().written(played - 1);
        let text = match change.and_then(words::changes) {
            Some([worse, _]) if !reply.is_empty() => {
                format!("This costs {cost}: after {reply}, {worse} than with {better}.")
            }
            None if !reply.is_empty() => {
                format!("This allows {reply}, and leaves you {cost} worse off than {better} would.")
            }
            _ => format!("This leaves you {cost} worse off than {better} would."),
        };
        Reason { motif: Motif::Position, text }
    }
}

fn motif(tactic: Tactic) -> Motif {
    match tactic {
        Tactic::Undefended(_) | Tactic::TakenByCheaper(_) | Tactic::Outnumbered(_) => Motif::HangingPiece,
        Tactic::Fork(_) => Motif::Fork,
        Tactic::Pin { .. } | Tactic::AttackOnPinned { .. } | Tactic::DefenderIsPinned { .. } => Motif::Pin,
        Tactic::Skewer { .. } => Motif::Skewer,
        Tactic::Discovery { .. } => Motif::Discovery,
        Tactic::Trap(_) => Motif::TrappedPiece,
        Tactic::Promotion => Motif::LostMaterial,
    }
}

/// Returns the topic of the hand-written evaluation in which `us` gains most between two positions, if that
/// gain is noticeable.
pub fn largest_change(from: &Position, to: &Position, us: Color) -> Option<Topic> {
    const NOTICEABLE: i32 = 12;
    let gains = explain(from).topics.into_iter().zip(explain(to).topics).map(|(before, after)| {
        (us.sign() * (after.white - after.black - before.white + before.black), after.topic)
    });
    let noticeable = gains.filter(|&(gain, topic)| gain >= NOTICEABLE && words::changes(topic).is_some());
    noticeable.max_by_key(|&(gain, _)| gain).map(|(_, topic)| topic)
}
