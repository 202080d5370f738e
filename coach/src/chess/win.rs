//! What a line wins by force, and what a side threatens to win.

use engine::search::{Score, Signals};
use engine::{Game, Move, Position, Role, Square};

use super::board::{attacks, cheapest_capture, exchange_gain, in_danger};
use super::sequence::{Sequence, is_capture};
use super::tactic::Tactic;
use super::words;
use crate::judge::Judge;

/// A combination that takes longer than this is not something to have seen.
const MAX_PLIES: usize = 10;

/// Material that one side wins in a line, whatever the other side does.
#[derive(Clone, Copy, Debug)]
pub struct Win {
    /// The length of the line up to the last capture.
    pub plies: usize,
    /// The gain, in pawns.
    pub points: i32,
}

impl Win {
    /// Finds what is won by the side that moves at ply `first`, which is 0 or 1. Later gains are left out unless
    /// they follow by force, since the loser might have defended in another way.
    pub fn of(line: &Sequence, first: usize) -> Option<Win> {
        let gain = |plies: usize| if first == 0 { line.gain_within(plies) } else { -line.gain_within(plies) };
        let length = line.moves().len();
        let mut best: Option<Win> = None;
        for ply in (first..length.min(MAX_PLIES)).step_by(2) {
            let is_forcing = match best {
                Some(_) => follows_by_force(line, ply),
                None => ply == first || is_forcing(line, ply),
            };
            if !is_forcing {
                break;
            }
            let is_answered = ply + 1 < length && line.won_by(ply + 1) > 0;
            let plies = ply + 1 + usize::from(is_answered);
            let points = gain(plies);
            // The loser may get a pawn back a little later, but no more.
            let lasts = (plies < length || is_answered || !line.can_recapture(ply))
                && counterplay(line, ply).all(|plies| gain(plies) >= (points - 1).max(1));
            let goes_on = is_answered
                && line.moves().get(plies).is_some_and(|next| next.to() == line.moves()[ply + 1].to());
            if lasts && !goes_on && points > best.map_or(0, |best| best.points + 1) {
                best = Some(Win { plies, points });
            }
        }
        best
    }
}

/// Lists the points, as lengths of the line, at which the loser's next few captures after the winner's move at
/// `ply` have been answered. The list ends at the loser's first quiet move, or where the winner starts an exchange
/// of its own, which it need not do.
fn counterplay(line: &Sequence, ply: usize) -> impl Iterator<Item = usize> {
    const LOSERS_MOVES: usize = 3;
    let length = line.moves().len();
    let winner_begins_exchange =
        move |ply: usize| ply + 1 < length && line.won_by(ply) == 0 && line.won_by(ply + 1) > 0;
    let losers_plies = (ply + 1..length)
        .step_by(2)
        .take(LOSERS_MOVES)
        .take_while(move |&ply| is_forcing(line, ply) && !winner_begins_exchange(ply));
    let is_complete = move |&ply: &usize| ply + 1 < length || !line.can_recapture(ply);
    losers_plies.filter(|&ply| line.won_by(ply) > 0).filter(is_complete).map(move |ply| (ply + 2).min(length))
}

/// Whether a move leaves the opponent little choice: it captures, promotes, checks or attacks a piece.
fn is_forcing(line: &Sequence, ply: usize) -> bool {
    let (mv, after) = (line.moves()[ply], line.at(ply + 1));
    line.won_by(ply) > 0
        || after.is_check()
        || in_danger(after, after.turn())
            .iter()
            .any(|piece| piece.role != Role::Pawn && attacks(after, mv.to(), piece.square))
}

/// Whether a move after a first gain belongs to the same combination: it follows a check or a recapture, or it is
/// a further capture by the same piece.
fn follows_by_force(line: &Sequence, ply: usize) -> bool {
    let [earlier, reply, mv] = [ply - 2, ply - 1, ply].map(|ply| line.moves()[ply]);
    let was_forced = line.at(ply - 1).is_check() || reply.to() == earlier.to();
    (was_forced && is_forcing(line, ply)) || (line.won_by(ply) > 0 && mv.from() == earlier.to())
}

/// A mate or a win of material by a line's first mover.
pub struct Blow {
    pub line: Sequence,
    pub prize: Prize,
}

#[derive(Clone, Copy)]
pub enum Prize {
    MateIn(i32),
    Material(Win),
}

impl Blow {
    pub fn of(line: &Sequence, score: Score) -> Option<Blow> {
        const MAX_MATE: i32 = 7;
        let prize = match score {
            _ if line.moves().is_empty() => return None,
            Score::Mate(moves @ 1..=MAX_MATE) => Prize::MateIn(moves),
            _ => Prize::Material(Win::of(line, 0)?),
        };
        Some(Blow { line: line.clone(), prize })
    }

    pub fn tactic(&self) -> Option<(Tactic, usize)> {
        let Prize::Material(win) = self.prize else { return None };
        Tactic::winning(&self.line, win.points, win.plies)
    }

    /// Describes the blow as a noun phrase: the moves, and then what they do.
    pub fn described(&self) -> String {
        match self.prize {
            Prize::MateIn(moves) => words::mate(&self.line, moves),
            Prize::Material(win) => words::win(&self.line, win, self.tactic()),
        }
    }

    /// The squares of the pieces that the blow is aimed at.
    pub fn targets(&self) -> Vec<Square> {
        let start = self.line.at(0);
        match (self.prize, self.tactic()) {
            (Prize::MateIn(_), _) => vec![start.king(!start.turn())],
            (_, Some((tactic, 0))) => tactic.squares(),
            (Prize::Material(win), _) => {
                let captures = (0..win.plies).step_by(2).filter(|&ply| self.line.taken(ply).is_some());
                let squares = captures.map(|ply| self.line.moves()[ply].to());
                squares
                    .filter(|&square| start.piece_at(square).is_some_and(|piece| piece.color != start.turn()))
                    .collect()
            }
        }
    }
}

/// Returns a quick blow that the side to move can strike.
pub fn quick_blow(position: &Position, judge: &mut Judge, signals: &Signals) -> Option<Blow> {
    const QUICK_PLIES: usize = 4;
    let best = judge.glance(&Game::new(position.clone()).into(), signals);
    Blow::of(&Sequence::of(position, &best.moves), best.score).filter(|blow| match blow.prize {
        Prize::MateIn(moves) => moves <= 3,
        Prize::Material(win) => win.plies <= QUICK_PLIES,
    })
}

/// Returns the blow that the waiting side would strike if it were its turn.
pub fn threat(position: &Position, judge: &mut Judge, signals: &Signals) -> Option<Blow> {
    quick_blow(&position.pass()?, judge, signals)
}

/// Returns the capture that a player would think of first in answer to a line's move at `ply`, if the line has
/// another answer. That capture seems to win material, or at least to take back what was lost.
pub fn obvious_reply(line: &Sequence, ply: usize) -> Option<Move> {
    let answer = *line.moves().get(ply + 1)?;
    let position = line.at(ply + 1);
    let squares = Vec::from_iter(
        position.legal_moves().iter().filter(|&&mv| is_capture(position, mv)).map(|mv| mv.to()),
    );
    let captures = squares.into_iter().filter_map(|square| cheapest_capture(position, square));
    let (gain, reply) = captures.map(|mv| (exchange_gain(position, mv), mv)).max_by_key(|&(gain, _)| gain)?;
    let least = if reply.to() == line.moves()[ply].to() { 2 } else { 3 };
    (gain >= least && reply.to() != answer.to()).then_some(reply)
}
