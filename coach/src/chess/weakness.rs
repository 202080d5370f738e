//! The quiet faults: what a move spoils on the board when it loses no material.
//!
//! A weakness is blamed only if it appears in the first moves of the line played, and not in those of the best
//! line.

use engine::{Color, MoveKind, Position, Role, Square};
use model::Motif;

use super::board::{self, attacks, count, file_name, in_danger};
use super::sequence::Sequence;
use super::tactic::{PlacedPiece, shielded_piece};
use super::words;
use crate::verdict::Reason;

/// A weakness that takes longer than this to appear is not the move's doing.
const MAX_PLIES: usize = 4;

/// The lines of a move that "we" played, and of the best move.
pub struct Comparison<'a> {
    pub us: Color,
    pub best: &'a Sequence,
    pub played: &'a Sequence,
}

impl Comparison<'_> {
    /// The weakness that a player would see first.
    pub fn weakness(&self) -> Option<Reason> {
        let tests = [
            Self::opposition,
            Self::bad_exchange,
            Self::passed_pawn,
            Self::castling,
            Self::king_cover,
            Self::outpost,
            Self::rook_entry,
            Self::weak_pawn,
            Self::shut_in,
            Self::pin,
            Self::lost_time,
        ];
        tests.into_iter().find_map(|test| test(self))
    }

    /// Finds the first settled position of the line played in which `squares` has grown, if it has not grown so
    /// in the best line. Returns that position's ply, and a square that is new.
    fn growth(&self, squares: impl Fn(&Position) -> Vec<Square>) -> Option<(usize, Square)> {
        let before = squares(self.played.at(0));
        let has_grown = |line: &Sequence, ply: usize| {
            squares(line.at(line.settled_from(ply.min(line.moves().len())))).len() > before.len()
        };
        let last = self.played.settled_from(2.min(self.played.moves().len())).min(MAX_PLIES);
        let ply = (1..=last).find(|&ply| squares(self.played.at(ply)).len() > before.len())?;
        let is_new = |square: &Square| before.iter().all(|old| old.file() != square.file());
        let square = squares(self.played.at(ply)).into_iter().find(is_new)?;
        // If material has changed hands, that is what a player would see.
        let is_even = self.played.gain_within(last) == 0;
        (is_even && has_grown(self.played, last) && !has_grown(self.best, 2)).then_some((ply, square))
    }

    /// Begins a sentence about the position after `plies` moves of the line played.
    fn opening_words(&self, plies: usize) -> String {
        if plies <= 1 { "This".into() } else { format!("After {}, this", self.played.numbered(1..plies)) }
    }

    /// The ply of the opponent's first or second move, if `test` holds for it and for neither of those in the best
    /// line.
    fn entry(&self, test: impl Fn(&Sequence, usize) -> bool) -> Option<usize> {
        let find = |line: &Sequence| {
            [1, 3].into_iter().filter(|&ply| ply < line.moves().len()).find(|&ply| {
                test(line, ply)
                    && line.taken(ply).is_none()
                    && line.moves().get(ply + 1).is_none_or(|next| next.to() != line.moves()[ply].to())
            })
        };
        find(self.played).filter(|_| find(self.best).is_none())
    }

    pub fn opposition(&self) -> Option<Reason> {
        let takes_it = |line: &Sequence| {
            line.moves().len() > 1 && line.mover(1) == Role::King && board::has_opposition(line.at(2))
        };
        (takes_it(self.played) && !takes_it(self.best)).then(|| {
            let text = format!(
                "This gives {} the opposition after {}.",
                (!self.us).title(),
                self.played.numbered(1..2)
            );
            Reason::new(Motif::Opposition, text, Color::ALL.map(|color| self.played.at(2).king(color)))
        })
    }

    fn bad_exchange(&self) -> Option<Reason> {
        let (line, us) = (self.played, self.us);
        let plies =
            (0..line.moves().len().min(MAX_PLIES)).take_while(|&ply| line.taken(ply).is_some()).count();
        let (start, end) = (line.at(0), line.at(plies));
        let lost =
            |color: Color, role: Role| count(start, color, role).saturating_sub(count(end, color, role));
        let is_kept_in_best =
            |role: Role| count(self.best.at(self.best.settled_from(1)), us, role) == count(start, us, role);
        let reply = line.numbered(1..plies);
        let text = if plies < 2 {
            return None;
        } else if lost(us, Role::Knight) + lost(us, Role::Bishop) == 2
            && lost(!us, Role::Rook) == 1
            && lost(us, Role::Rook) == 0
        {
            format!(
                "This gives {} after {reply}, and two pieces do more work than a rook.",
                words::material_won(line, plies, !us)
            )
        } else if board::is_pawn_ending(end)
            && !board::is_pawn_ending(self.best.at(self.best.settled_from(1)))
        {
            format!("This trades the last pieces after {reply}, and the pawn ending is worse for you.")
        } else if lost(us, Role::Queen) == 1 && lost(!us, Role::Queen) == 1 && is_kept_in_best(Role::Queen) {
            let is_behind = us.sign() * end.material_balance() < 0;
            let harm = if is_behind {
                "a trade helps the side with more material"
            } else {
                "you had more to play for with them on"
            };
            format!("This trades the queens after {reply}, and {harm}.")
        } else if lost(us, Role::Bishop) == 1
            && lost(!us, Role::Knight) == 1
            && lost(!us, Role::Bishop) == 0
            && plies == 2
            && count(start, us, Role::Bishop) == 2
            && is_kept_in_best(Role::Bishop)
        {
            format!("This gives one of your two bishops for a knight after {reply}.")
        } else {
            return None;
        };
        Some(Reason::new(Motif::BadTrade, text, [line.moves()[0].to()]))
    }

    fn passed_pawn(&self) -> Option<Reason> {
        let (ply, pawn) = self.growth(|position| board::passed_pawns(position, !self.us))?;
        let text =
            format!("{} gives {} a passed pawn on {pawn}.", self.opening_words(ply), (!self.us).title());
        Some(Reason::new(Motif::PassedPawn, text, [pawn]))
    }

    fn castling(&self) -> Option<Reason> {
        let is_stranded = |line: &Sequence, plies: usize| {
            let plies = plies.min(line.moves().len());
            let has_castled = line.moves()[..plies].iter().step_by(2).any(|mv| mv.kind() == MoveKind::Castle);
            !has_castled
                && !board::may_castle(line.at(plies), self.us)
                && count(line.at(plies), !self.us, Role::Queen) > 0
        };
        let ply = [1, 3]
            .into_iter()
            .find(|&ply| ply <= self.played.moves().len() && is_stranded(self.played, ply))?;
        let king = self.played.at(ply).king(self.us);
        (board::may_castle(self.played.at(0), self.us) && !is_stranded(self.best, 3)).then(|| {
            let text =
                format!("{} leaves your king on {king} with no right to castle.", self.opening_words(ply));
            Reason::new(Motif::KingCover, text, [king])
        })
    }

    fn king_cover(&self) -> Option<Reason> {
        let king = self.played.at(0).king(self.us);
        let cover = board::king_cover(self.played.at(0), self.us);
        let gap = |line: &Sequence, ply: usize| {
            let position = line.at(ply.min(line.moves().len()));
            let now = board::king_cover(position, self.us);
            let is_exposed = position.king(self.us) == king && count(position, !self.us, Role::Queen) > 0;
            cover.iter().copied().find(|pawn| is_exposed && now.iter().all(|left| left.file() != pawn.file()))
        };
        let (ply, pawn) =
            (1..=self.played.moves().len().min(3)).find_map(|ply| Some((ply, gap(self.played, ply)?)))?;
        gap(self.best, 3).is_none().then(|| {
            let text = format!(
                "{} leaves your king without the cover of the pawn that stood on {pawn}.",
                self.opening_words(ply)
            );
            Reason::new(Motif::KingCover, text, [king, pawn])
        })
    }

    fn outpost(&self) -> Option<Reason> {
        let ply = self.entry(|line, ply| {
            line.mover(ply) == Role::Knight
                && board::is_outpost(line.at(ply + 1), !self.us, line.moves()[ply].to())
        })?;
        let square = self.played.moves()[ply].to();
        let text = format!(
            "This lets a knight into {square} by {}, where no pawn can chase it.",
            self.played.numbered(1..ply + 1)
        );
        Some(Reason::new(Motif::Outpost, text, [square]))
    }

    fn rook_entry(&self) -> Option<Reason> {
        let seventh = self.entry(|line, ply| board::reaches_seventh(line.at(ply), line.moves()[ply]));
        let file = self.entry(|line, ply| {
            let mv = line.moves()[ply];
            let is_contested = board::squares_of(line.at(ply), self.us, Role::Rook)
                .any(|rook| rook.file() == mv.to().file());
            ply == 1 && board::takes_open_file(line.at(ply), mv) && !is_contested
        });
        let ply = seventh.or(file)?;
        let (square, moves) = (self.played.moves()[ply].to(), self.played.numbered(1..ply + 1));
        let text = match seventh {
            Some(_) => format!("This lets a rook in among your pawns, on {square}, by {moves}."),
            None => format!(
                "This leaves the open {} to {}'s rook, by {moves}.",
                file_name(square),
                (!self.us).title()
            ),
        };
        Some(Reason::new(Motif::OpenFile, text, [square]))
    }

    fn weak_pawn(&self) -> Option<Reason> {
        if let Some((ply, pawn)) = self.growth(|position| board::doubled_pawns(position, self.us)) {
            let pawns = board::doubled_pawns(self.played.at(ply), self.us)
                .into_iter()
                .filter(|other| other.file() == pawn.file());
            let text = format!("{} doubles your pawns on the {}.", self.opening_words(ply), file_name(pawn));
            return Some(Reason::new(Motif::WeakPawn, text, pawns));
        }
        let (ply, pawn) = self.growth(|position| board::isolated_pawns(position, self.us))?;
        let text =
            format!("{} isolates your pawn on {pawn}: no other pawn can defend it.", self.opening_words(ply));
        Some(Reason::new(Motif::WeakPawn, text, [pawn]))
    }

    fn shut_in(&self) -> Option<Reason> {
        let (mv, before, after) = (self.played.moves()[0], self.played.at(0), self.played.at(1));
        let is_minor = |piece: &PlacedPiece| matches!(piece.role, Role::Knight | Role::Bishop);
        PlacedPiece::all(after, self.us).filter(is_minor).find_map(|piece| {
            let origin = if piece.square == mv.to() { mv.from() } else { piece.square };
            let (was, is) = board::safe_moves(before, origin).zip(board::safe_moves(after, piece.square))?;
            let stays = self
                .played
                .moves()
                .iter()
                .take(MAX_PLIES + 1)
                .skip(1)
                .all(|later| later.from() != piece.square && later.to() != piece.square);
            let room = if is == 0 { "no safe move" } else { "only one safe move" };
            (is <= 1 && was >= is + 2 && stays && mv.new_role().is_none()).then(|| {
                Reason::new(
                    Motif::ShutIn,
                    format!("This shuts in {piece}, which now has {room}."),
                    [piece.square],
                )
            })
        })
    }

    fn pin(&self) -> Option<Reason> {
        let pinned = |line: &Sequence, ply: usize| {
            let (after, from) = (line.at(ply + 1), line.moves()[ply].to());
            PlacedPiece::all(after, self.us)
                .filter(|piece| piece.role != Role::Pawn && piece.role != line.mover(ply))
                .find_map(|piece| {
                    let behind = shielded_piece(after, piece.square, !self.us)
                        .filter(|behind| behind.worth() > piece.worth())?;
                    (attacks(after, from, piece.square)
                        && after.piece_behind(from, piece.square) == Some(behind.square))
                    .then_some((piece, behind))
                })
        };
        let (piece, behind) =
            pinned(self.played, self.entry(|line, ply| ply == 1 && pinned(line, ply).is_some())?)?;
        let text = format!("This allows {}, which pins {piece} to {behind}.", self.played.numbered(1..2));
        Some(Reason::new(Motif::Pin, text, [piece.square, behind.square]))
    }

    fn lost_time(&self) -> Option<Reason> {
        let &[_, reply, retreat, ..] = self.played.moves() else { return None };
        let position = self.played.at(2);
        let chased = in_danger(position, self.us).into_iter().find(|piece| {
            piece.role != Role::Pawn
                && piece.square == retreat.from()
                && attacks(position, reply.to(), piece.square)
        })?;
        (self.played.taken(1).is_none() && self.played.taken(2).is_none()).then(|| {
            let text = format!(
                "This loses time: {} attacks {chased}, which has to move.",
                self.played.numbered(1..2)
            );
            Reason::new(Motif::LostTime, text, [chased.square])
        })
    }
}
