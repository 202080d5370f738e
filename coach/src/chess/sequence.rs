//! A line of play laid out on the board, and the material that changes hands in it.

use std::ops::Range;

use arbiter::GameMove;
use arbiter::chess::notation;
use engine::{Color, Game, Move, MoveKind, Position, Role};

use crate::phrases;

/// Material that changes hands after this many plies is no longer caused by the line's first move.
const HORIZON: usize = 8;

/// Whether a move takes an enemy piece. A sacrifice, which takes a friendly pawn, is not a capture.
pub fn is_capture(position: &Position, mv: Move) -> bool {
    !mv.is_sacrifice() && position.removed_by(mv).is_some()
}

/// Whether a move lands where the game's last move has just captured.
pub fn is_recapture(game: &Game, mv: Move) -> bool {
    let last = game.positions().iter().zip(game.moves()).next_back();
    last.is_some_and(|(before, &last)| last.to() == mv.to() && is_capture(before, last))
}

/// A line of play with all its positions. Material is counted in pawns, for the side that moves first.
#[derive(Clone, Debug)]
pub struct Sequence(Game);

impl Sequence {
    /// Lays out a line that a search has found from `start`. Only the legal start of the line is kept.
    pub fn new(start: &Position, moves: &[Move]) -> Sequence {
        let mut game = Game::new(start.clone());
        _ = moves.iter().try_for_each(|&mv| game.play(mv));
        Sequence(game)
    }

    /// Lays out the moves of a [`ScoredLine`](arbiter::ScoredLine), as [`Sequence::new`] does.
    pub fn of(start: &Position, moves: &[GameMove]) -> Sequence {
        Sequence::new(start, &Vec::from_iter(moves.iter().map_while(|mv| mv.as_chess())))
    }

    pub fn moves(&self) -> &[Move] {
        self.0.moves()
    }

    /// The position after `ply` moves.
    pub fn at(&self, ply: usize) -> &Position {
        &self.0.positions()[ply]
    }

    /// The line without its first move.
    pub fn rest(&self) -> Sequence {
        self.skipping(1)
    }

    /// The line's first `plies` moves.
    pub fn first(&self, plies: usize) -> Sequence {
        Sequence::new(self.at(0), &self.moves()[..plies.min(self.moves().len())])
    }

    /// The line without its first `plies` moves.
    pub fn skipping(&self, plies: usize) -> Sequence {
        let skipped = self.moves().len().min(plies);
        Sequence::new(self.at(skipped), &self.moves()[skipped..])
    }

    /// The enemy piece that the move at `ply` takes.
    pub fn taken(&self, ply: usize) -> Option<Role> {
        let mv = *self.moves().get(ply).filter(|mv| !mv.is_sacrifice())?;
        self.at(ply).removed_by(mv).map(|(_, piece)| piece.role)
    }

    /// The material that the move at `ply` wins. A sacrifice wins nothing, because a pair of pawns is already
    /// worth the piece that it can become.
    pub fn won_by(&self, ply: usize) -> i32 {
        let promoted = match self.moves()[ply].kind() {
            MoveKind::Promotion(choice) => choice.role().points() - 1,
            _ => 0,
        };
        self.taken(ply).map_or(0, Role::points) + promoted
    }

    /// The material that the first mover has won in the first `plies`, minus the material that it has lost.
    pub fn gain_within(&self, plies: usize) -> i32 {
        (0..plies).map(|ply| if ply % 2 == 0 { self.won_by(ply) } else { -self.won_by(ply) }).sum()
    }

    /// Whether no exchange is under way after `ply` moves.
    pub fn is_settled(&self, ply: usize) -> bool {
        match self.moves().get(ply) {
            Some(_) => {
                self.won_by(ply) == 0 && (!self.at(ply).is_check() || ply > 0 && self.won_by(ply - 1) > 0)
            }
            None => ply == 0 || !self.can_recapture(ply - 1),
        }
    }

    /// Whether the piece that moves at `ply` can be taken where it lands.
    pub fn can_recapture(&self, ply: usize) -> bool {
        self.at(ply + 1).legal_moves().iter().any(|reply| reply.to() == self.moves()[ply].to())
    }

    /// The material that the first mover has gained once the line's exchanges are over. A loss is negative.
    pub fn gain(&self) -> i32 {
        let settled = |&ply: &usize| self.is_settled(ply);
        let last =
            (HORIZON..=self.moves().len()).find(settled).or_else(|| (0..=self.moves().len()).rfind(settled));
        self.gain_within(last.unwrap_or(0))
    }

    /// How many plies it takes to show at least three quarters of the line's gain or loss.
    pub fn plies_to_show(&self) -> usize {
        let gain = self.gain();
        let shows = |&ply: &usize| {
            self.is_settled(ply) && (4 * self.gain_within(ply) - 3 * gain) * gain.signum() >= 0
        };
        (0..=self.moves().len()).find(shows).unwrap_or(0)
    }

    /// The role of the piece that moves at `ply`.
    pub fn mover(&self, ply: usize) -> Role {
        self.at(ply).piece_at(self.moves()[ply].from()).map_or(Role::Pawn, |piece| piece.role)
    }

    /// The first position from `ply` on in which no exchange is under way, as its ply.
    pub fn settled_from(&self, ply: usize) -> usize {
        let length = self.moves().len();
        (ply..=length).find(|&ply| self.is_settled(ply)).unwrap_or(length)
    }

    /// Writes the moves in a range of plies, with their numbers.
    pub fn numbered(&self, plies: Range<usize>) -> String {
        let write = |ply: usize| {
            let before = self.at(ply);
            let is_reply = before.turn() == Color::Black;
            phrases::numbered(before.fullmove_number(), is_reply, ply == plies.start, &notation(&self.0, ply))
        };
        Vec::from_iter((plies.start..plies.end.min(self.moves().len())).map(write)).join(" ")
    }

    /// Writes the first `plies` moves in SAN, separated by spaces.
    pub fn written(&self, plies: usize) -> String {
        Vec::from_iter((0..plies.min(self.moves().len())).map(|ply| notation(&self.0, ply))).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use engine::Variant;

    use super::*;

    fn outcome(fen: &str, line: &str) -> (i32, usize) {
        let mut game = Game::new(Position::from_fen(fen, Variant::Sacrifice).unwrap());
        line.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        (Sequence(game.clone()).gain(), Sequence(game).plies_to_show())
    }

    #[test]
    fn an_exchange_counts_only_once_it_is_over() {
        let fen = "4k3/8/4p3/3n4/8/2N5/8/3RK3 w";
        assert_eq!(outcome(fen, "Nxd5"), (0, 0));
        assert_eq!(outcome(fen, "Nxd5 exd5 Rxd5 Ke7"), (1, 3));
        assert_eq!(outcome(fen, "Rxd5 exd5 Kd2"), (-2, 2));
    }

    #[test]
    fn a_sacrifice_wins_nothing_by_itself() {
        assert_eq!(outcome("4k3/7p/8/8/8/8/3PP3/4K3 w", "exd2=R Ke7").0, 0);
    }
}
