//! Says why a chess move is a fault. The largest concrete loss comes first.

use arbiter::ScoredLine;
use engine::search::Score;
use engine::{Game, Outcome, Position, Role};
use model::{Motif, Proof};

use super::board::{attacks, cheapest_capture, count, distance, exchange_gain};
use super::grading::hanging;
use super::purpose::{aggression, purpose};
use super::sequence::Sequence;
use super::tactic::Tactic;
use super::weakness::Comparison;
use super::win::{Blow, Prize, Win};
use super::words;
use crate::phrases;
use crate::verdict::{Reason, Verdict};

/// Material is given as the reason only if the score falls by at least this much for each pawn's worth of it.
/// Otherwise there is compensation for it.
const CENTIPAWNS_PER_POINT: i32 = 20;
/// A side with this lead is said to be winning.
const WINNING: i32 = 200;

/// Both of the verdict's lines must have a first move.
pub fn why_wrong(game: &Game, verdict: &Verdict) -> Reason {
    let [best, played] =
        [&verdict.best, &verdict.played].map(|line| Sequence::of(game.position(), &line.moves));
    let fault = Fault {
        game,
        verdict,
        lines: Comparison { us: game.position().turn(), best: &best, played: &played },
    };
    // A pair of pawns is worth more than a piece, so splitting one is a larger loss than a pawn or two.
    let splits_pair = fault.lines.lost_pair().is_some_and(|reason| reason.motif == Motif::SplitPair);
    // Likewise, a pawn that is taken by a sacrifice matters less than the attack that follows.
    let attack = fault.attack();
    let has_larger_cause = splits_pair || attack.is_some();
    let [loss, missed] = [fault.loss(), fault.missed()]
        .map(|found| found.filter(|&(points, _)| points >= 3 || !has_larger_cause));
    // A piece that is given away matters more to a player than any win that they did not see.
    let is_loss_larger = match (&loss, &missed) {
        (Some((lost, _)), Some((points, _))) => *lost >= (*points).min(2),
        _ => true,
    };
    let (loss, missed) = (loss.map(|(_, reason)| reason), missed.map(|(_, reason)| reason));
    let with_advice = |reason: Reason| Reason { advice: fault.advice(), ..reason };
    let caused = (fault.draw().or_else(|| fault.allowed_mate()))
        .or(loss.filter(|_| is_loss_larger))
        .or_else(|| fault.ending().filter(|_| missed.is_none() || verdict.best.proof.is_some()));
    (caused.map(with_advice).or(missed))
        .or_else(|| fault.lines.lost_pair().or(attack).map(with_advice))
        .or_else(|| fault.lines.missed_sacrifice())
        .or_else(|| fault.capture().or_else(|| fault.lines.weakness()).map(with_advice))
        .or_else(|| fault.strong_reply().or_else(|| fault.collapse()).map(with_advice))
        .unwrap_or_else(|| Reason::new(Motif::Position, fault.advice(), []))
}

/// A bad move. Each of the methods that return a [`Reason`] tests one possible explanation.
struct Fault<'a> {
    game: &'a Game,
    verdict: &'a Verdict,
    lines: Comparison<'a>,
}

impl Fault<'_> {
    /// Whether the move costs enough for this much material to be the cause.
    fn is_explained_by(&self, points: i32) -> bool {
        match (self.verdict.best.score, self.verdict.played.score) {
            // In a lost game the score hardly moves.
            (Score::Centipawns(kept), Score::Centipawns(left)) => {
                kept - left >= CENTIPAWNS_PER_POINT * points || points >= 3 && left < -WINNING
            }
            _ => true,
        }
    }

    fn advice(&self) -> String {
        let (best, line) = (self.lines.best, &self.verdict.best);
        let proof = line.proof.filter(|&proof| self.verdict.played.proof != Some(proof));
        match self.best_blow().filter(|_| proof.is_none()) {
            Some(Blow { prize: Prize::MateIn(_), .. }) | None => {
                let continuation =
                    || (best.moves().len() >= 3).then(|| format!("leads to {}", best.numbered(1..5)));
                // The move played has answered the check too.
                let only_answers_check = best.at(0).is_check() && best.taken(0).is_none();
                let purpose = purpose(best)
                    .filter(|_| !only_answers_check)
                    .or_else(|| continuation().filter(|_| proof.is_none()));
                phrases::advice(&best.numbered(0..1), proof, purpose)
            }
            Some(blow) => format!("You had {}.", blow.described()),
        }
    }

    /// What the best move would have won, beyond what the move played wins. Taking back is no win.
    fn best_blow(&self) -> Option<Blow> {
        let blow = Blow::of(self.lines.best, self.verdict.best.score)?;
        let Prize::Material(win) = blow.prize else { return Some(blow) };
        let own = Win::of(self.lines.played, 0).map_or(0, |win| win.points).max(self.lines.played.gain());
        let is_quick = win.points > 1 || win.plies <= 5;
        (win.points > own && is_quick && self.is_explained_by(win.points - own)).then_some(blow)
    }

    fn draw(&self) -> Option<Reason> {
        let (played, them) = (self.lines.played, !self.lines.us);
        let mut game = self.game.clone();
        let plies = 1 + played.moves().iter().take(10).position(|&mv| {
            game.play(mv).is_ok()
                && (game.outcome().is_some() || repeats(game.positions(), self.game.moves().len()))
        })?;
        let is_all_checks = (2..=plies).step_by(2).all(|ply| played.at(ply).is_check());
        let text = match game.outcome() {
            _ if self.verdict.played.score != Score::Centipawns(0) => return None,
            Some(Outcome::Stalemate) if plies == 1 => {
                format!("This is stalemate: {} has no move, so the game is drawn.", them.title())
            }
            Some(Outcome::Repetition) if plies == 1 => {
                "This repeats the position for the third time, so the game is drawn.".into()
            }
            Some(Outcome::Stalemate) => format!("This allows a stalemate, by {}.", played.numbered(1..plies)),
            Some(Outcome::InsufficientMaterial) if plies > 1 => {
                format!("This leaves too little material to mate with, after {}.", played.numbered(1..plies))
            }
            _ if is_all_checks && plies >= 4 => {
                format!("This allows a perpetual check, by {}.", played.numbered(1..plies))
            }
            _ => return None,
        };
        Some(Reason::new(Motif::Draw, text, []))
    }

    /// A result that the endgame tables prove to be spoiled.
    fn ending(&self) -> Option<Reason> {
        let (best, played) = (self.verdict.best.proof, self.verdict.played.proof);
        let change = phrases::spoiled_ending(best, played)?;
        let distance = match (played, self.verdict.played.score) {
            (Some(Proof::Loss), Score::Mate(moves)) => format!(", with mate in {} at the latest", -moves),
            _ => String::new(),
        };
        let result = format!("{change}{distance}.");
        Some(match self.lines.opposition() {
            Some(cause) => {
                Reason { text: format!("{result} {}", cause.text.replacen("This", "It", 1)), ..cause }
            }
            None => Reason::new(Motif::Ending, result, []),
        })
    }

    /// Begins a sentence about the opponent's reply, which may have been threatened already.
    fn allows(&self) -> &'static str {
        if self.verdict.evidence.ignores_threat { "This ignores the threat of" } else { "This allows" }
    }

    fn allowed_mate(&self) -> Option<Reason> {
        let Score::Mate(moves @ ..0) = self.verdict.played.score else { return None };
        let blow = Blow::of(&self.lines.played.rest(), Score::Mate(-moves))
            .filter(|blow| matches!(blow.prize, Prize::MateIn(_)))?;
        Some(Reason::new(
            Motif::AllowedMate,
            format!("{} {}.", self.allows(), blow.described()),
            blow.targets(),
        ))
    }

    /// The points of material that the best move would have won, and the reason that says so.
    fn missed(&self) -> Option<(i32, Reason)> {
        let blow = self.best_blow()?;
        let (motif, points) = match blow.prize {
            Prize::MateIn(_) => (Motif::MissedMate, i32::MAX),
            Prize::Material(win) => (Motif::MissedWin, win.points),
        };
        let aside = side_line(self.game.position(), &self.verdict.evidence.side_lines, self.lines.best, 0);
        Some((
            points,
            Reason::new(motif, format!("This misses {}.{aside}", blow.described()), blow.targets()),
        ))
    }

    /// The points of material that the move loses, and the reason that says so.
    fn loss(&self) -> Option<(i32, Reason)> {
        let Comparison { best, played, .. } = self.lines;
        let unavoidable = Win::of(best, 1).map_or(0, |win| win.points);
        let Some(win) = Win::of(played, 1).filter(|win| win.points > 1 || win.plies <= 6) else {
            return self.unclaimed_piece();
        };
        if win.points <= unavoidable || !self.is_explained_by(win.points - unavoidable) {
            return self.unclaimed_piece();
        }
        let reason = self.how_it_is_lost(win);
        let aside = side_line(self.game.position(), &self.verdict.evidence.side_lines, played, 1);
        Some((win.points, Reason { text: reason.text + &aside, ..reason }))
    }

    /// A piece that is left to be taken. The engine may take it only later, or in a won game have something
    /// stronger still.
    fn unclaimed_piece(&self) -> Option<(i32, Reason)> {
        let Comparison { best, played, .. } = self.lines;
        let (piece, points) = hanging(played)?;
        let capture = Sequence::new(played.at(1), &[cheapest_capture(played.at(1), piece.square)?]);
        let is_lost = matches!(self.verdict.played.score, Score::Centipawns(..-400) | Score::Mate(..0));
        let is_taken = played.moves().iter().take(6).skip(1).step_by(2).any(|mv| mv.to() == piece.square);
        let extra = points - hanging(best).map_or(0, |(_, points)| points);
        let verb = if piece.square == played.moves()[0].to() { "puts" } else { "leaves" };
        let text = format!("This {verb} {piece}, where {} can take it.", capture.written(1));
        (extra >= 3 && (is_lost || is_taken && self.is_explained_by(extra)))
            .then(|| (points, Reason::new(Motif::HangingPiece, text, [piece.square])))
    }

    fn how_it_is_lost(&self, win: Win) -> Reason {
        let Comparison { us, played, .. } = self.lines;
        let (mv, reply) = (played.moves()[0], played.rest());
        let (taker, lost) = (played.numbered(1..2), words::material_won(played, win.plies, !us));
        if played.taken(0).is_some() && reply.moves()[0].to() == mv.to() && win.plies == 2 {
            return Reason::new(
                Motif::BadTrade,
                format!("This gives {lost}: {taker} takes back."),
                [mv.to()],
            );
        }
        let blow = Blow {
            line: reply,
            prize: Prize::Material(Win { plies: win.plies - 1, points: win.points + played.won_by(0) }),
        };
        // A piece that has taken its own worth is traded, and not left hanging.
        let is_traded = blow.line.moves()[0].to() == mv.to() && played.won_by(0) >= played.won_by(1);
        let (victim, weakness) = match blow.tactic().filter(|&(_, ply)| ply > 0 || !is_traded) {
            Some((Tactic::Undefended(victim), _)) => (victim, "undefended".into()),
            Some((Tactic::TakenByCheaper(victim), _)) => {
                (victim, format!("attacked by a {}", played.mover(1)))
            }
            Some((Tactic::Outnumbered(victim), _)) => {
                (victim, "attacked more often than it is defended".into())
            }
            Some((tactic, _)) => {
                let text = format!("{} {}.", self.allows(), blow.described());
                return Reason::new(motif(tactic), text, blow.targets());
            }
            None if words::promotion(played, win.plies).is_some() => {
                let text = format!("This lets a pawn promote, after {}.", played.numbered(1..win.plies));
                return Reason::new(Motif::PassedPawn, text, []);
            }
            None => {
                let cause =
                    if self.verdict.evidence.ignores_threat { "ignores the threat, and " } else { "" };
                let text = format!(
                    "This {cause}loses {lost} after {}{}.",
                    played.numbered(1..win.plies),
                    words::no_recapture(played, win.plies, 1)
                );
                return Reason::new(Motif::LostMaterial, text, blow.targets());
            }
        };
        let exposure = if victim.square == mv.to() && mv.is_sacrifice() {
            format!("This makes a {} on {}, where it is", victim.role, victim.square)
        } else if victim.square == mv.to() {
            format!("This puts {victim}, where it is")
        } else if self.verdict.evidence.ignores_threat {
            format!("This ignores the threat to {victim}, which is")
        } else if attacks(played.at(0), mv.from(), victim.square)
            && !attacks(played.at(1), mv.to(), victim.square)
        {
            format!("This takes a guard away from {victim}, which is now")
        } else {
            format!("This leaves {victim}")
        };
        let outcome = if win.plies == 2 {
            format!("{taker} takes it")
        } else {
            format!("you lose {lost} after {}", played.numbered(1..win.plies))
        };
        Reason::new(Motif::HangingPiece, format!("{exposure} {weakness}: {outcome}."), [victim.square])
    }

    /// A reply that gives up a piece to get at the king, or that begins a run of checks.
    fn attack(&self) -> Option<Reason> {
        let Comparison { us, played, .. } = self.lines;
        let reply = *played.moves().get(1)?;
        let king = played.at(1).king(us);
        let is_offer = exchange_gain(played.at(1), reply) <= -2 && distance(reply.to(), king) <= 2;
        let plies_shown = played.moves().len().min(6);
        let checks = (2..=plies_shown).step_by(2).filter(|&ply| played.at(ply).is_check()).count();
        // An offer may be of the queen itself, but checks that end in a trade of queens are no attack.
        let last_ply = if is_offer { 2 } else { played.moves().len().min(plies_shown + 1) };
        let has_queen = count(played.at(last_ply), !us, Role::Queen) > 0;
        let strength = match self.verdict.played.score {
            Score::Centipawns(left) if left > -WINNING / 2 => return None,
            Score::Centipawns(left) if left > -WINNING => "strong",
            _ => "winning",
        };
        let (allows, first) = (self.allows(), played.numbered(1..2));
        let is_accepted = played.moves().get(2).is_some_and(|answer| answer.to() == reply.to());
        let text = match (is_offer, is_accepted) {
            (true, true) => format!(
                "{allows} {first}, which gives a {} to open up your king. After {}, the attack is {strength}.",
                played.mover(1),
                played.numbered(2..6)
            ),
            (true, false) => {
                let aside = side_line(self.game.position(), &self.verdict.evidence.side_lines, played, 1);
                format!("{allows} {first}, which offers a {} to open up your king.{aside}", played.mover(1))
            }
            (false, _) => {
                format!("{allows} {}, with a {strength} attack on your king.", played.numbered(1..6))
            }
        };
        (has_queen && (is_offer || checks >= 2))
            .then(|| Reason::new(Motif::KingCover, text, [king, reply.to()]))
    }

    /// A reply that takes more than the move took, which the best move would have prevented. Some of the material
    /// may come back later.
    fn capture(&self) -> Option<Reason> {
        let Comparison { best, played, .. } = self.lines;
        let (reply, taken) = (*played.moves().get(1)?, played.taken(1)?);
        let gain = |line: &Sequence| {
            line.at(1).play(reply).map_or(0, |_| exchange_gain(line.at(1), reply)) - line.won_by(0)
        };
        let text = format!("This lets {} take the {taken} on {}.", played.numbered(1..2), reply.to());
        let is_on_its_square = played.at(1).piece_at(reply.to()).is_some();
        (is_on_its_square && gain(played) > gain(best).max(0))
            .then(|| Reason::new(Motif::HangingPiece, text, [reply.to()]))
    }

    /// A reply that attacks something, and that the best move would have prevented.
    fn strong_reply(&self) -> Option<Reason> {
        let Comparison { best, played, .. } = self.lines;
        let reply = *played.moves().get(1)?;
        let is_new = best.at(1).play(reply).is_err()
            || exchange_gain(best.at(1), reply) < exchange_gain(played.at(1), reply);
        let effect = aggression(&played.rest()).filter(|_| is_new && !best.at(1).is_check())?;
        let text = format!("This allows {}, which {effect}.", played.numbered(1..2));
        Some(Reason::new(Motif::Position, text, [reply.to()]))
    }

    /// The line by which a game that could be held is lost, when nothing in it can be named.
    fn collapse(&self) -> Option<Reason> {
        let Comparison { us, played, .. } = self.lines;
        let is_lost = |line: &ScoredLine, lead: i32| {
            matches!(line.score, Score::Centipawns(own) if own <= -lead)
                || matches!(line.score, Score::Mate(..0))
        };
        let text = format!("After {}, {} is winning.", played.numbered(1..6), (!us).title());
        (played.moves().len() > 3
            && is_lost(&self.verdict.played, WINNING)
            && !is_lost(&self.verdict.best, WINNING / 2))
        .then(|| Reason::new(Motif::Position, text, [played.moves()[1].to()]))
    }
}

/// Whether the last position has already occurred since the one at `start`.
fn repeats(positions: &[Position], start: usize) -> bool {
    positions[start..]
        .split_last()
        .is_some_and(|(last, earlier)| earlier.iter().any(|other| other.key() == last.key()))
}

/// Says why the obvious answer to `line`'s move at `ply` fails, in a sentence with a space before it. The text is
/// empty if no side line shows that.
pub fn side_line(start: &Position, side_lines: &[ScoredLine], line: &Sequence, ply: usize) -> String {
    let refute = |side_line: &ScoredLine| {
        let whole = Sequence::of(start, &side_line.moves);
        whole
            .moves()
            .get(..=ply)
            .filter(|_| whole.moves().len() > ply + 2)
            .filter(|&start| Some(start) == line.moves().get(..=ply))?;
        let sign = if ply == 0 { 1 } else { -1 };
        let score = match side_line.score {
            Score::Centipawns(lead) => Score::Centipawns(sign * lead),
            Score::Mate(moves) => Score::Mate(sign * moves - 1),
        };
        let sequel = whole.skipping(ply + 2);
        let punishment = match (Blow::of(&sequel, score), score) {
            (Some(blow), _) if !matches!(blow.prize, Prize::Material(win) if win.points < whole.won_by(ply + 1)) => {
                blow.described()
            }
            (_, Score::Centipawns(WINNING..) | Score::Mate(1..)) => {
                format!("{}, and {} is winning", sequel.numbered(0..3), sequel.at(0).turn().title())
            }
            _ => {
                let is_back = |&plies: &usize| {
                    sequel.is_settled(plies) && sequel.gain_within(plies) >= whole.won_by(ply + 1)
                };
                let Some(plies) = (1..=sequel.moves().len().min(7)).find(is_back) else {
                    // The attack's end lies beyond this search, but the longer search has avoided the capture.
                    let text = format!(
                        " The obvious {} runs into {}.",
                        whole.numbered(ply + 1..ply + 2),
                        sequel.numbered(0..3)
                    );
                    return sequel.at(1).is_check().then_some(text);
                };
                format!("{}, which gets the {} back", sequel.numbered(0..plies), whole.taken(ply + 1)?)
            }
        };
        Some(format!(" The obvious {} fails to {punishment}.", whole.numbered(ply + 1..ply + 2)))
    };
    side_lines.iter().find_map(refute).unwrap_or_default()
}

fn motif(tactic: Tactic) -> Motif {
    match tactic {
        Tactic::Undefended(_) | Tactic::TakenByCheaper(_) | Tactic::Outnumbered(_) => Motif::HangingPiece,
        Tactic::Fork(_) => Motif::Fork,
        Tactic::Pin { .. } | Tactic::AttackOnPinned { .. } | Tactic::DefenderIsPinned { .. } => Motif::Pin,
        Tactic::Skewer { .. } => Motif::Skewer,
        Tactic::Discovery { .. } => Motif::Discovery,
        Tactic::Trap(_) => Motif::TrappedPiece,
        Tactic::Promotion => Motif::PassedPawn,
    }
}
