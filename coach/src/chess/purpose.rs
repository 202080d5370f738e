//! What a move does, in words that follow "it": for example "takes the open e-file".

use engine::{Color, Move, MoveKind, Position, Role, Square};

use super::board::{self, attacks, count, distance, file_name, in_danger, rank_for, squares_of};
use super::sequence::Sequence;
use super::tactic::{PlacedPiece, shielded_piece};

/// Says what a line's first move does, and what it prepares. Returns `None` if nothing can be pointed to.
pub fn purpose(line: &Sequence) -> Option<String> {
    let step = Step::first_of(line)?;
    if step.after.is_checkmate() {
        return Some("gives checkmate".into());
    }
    let is_defence = step.defence().is_some_and(|defence| defence.starts_with("defends the pawn"));
    let placement = step.placement().filter(|_| !step.before.is_check() && !is_defence);
    let mut effects = Vec::from_iter([step.main_effect(), step.attack(), placement].into_iter().flatten());
    if effects.is_empty() {
        effects.extend(step.small_gain());
    }
    let mut effects = effects.into_iter().chain(step.preparation());
    let first = effects.next()?;
    Some(effects.next().map_or(first.clone(), |second| format!("{first}, and {second}")))
}

/// Says what a line's first move does to the opponent's pieces, if it is a quiet move that attacks or pins one.
pub fn aggression(line: &Sequence) -> Option<String> {
    let step = Step::first_of(line).filter(|step| line.taken(0).is_none() && !step.after.is_check())?;
    step.attack()
}

/// A line's first move, which "we" make.
struct Step<'a> {
    line: &'a Sequence,
    mv: Move,
    role: Role,
    us: Color,
    before: &'a Position,
    after: &'a Position,
}

impl Step<'_> {
    fn first_of(line: &Sequence) -> Option<Step<'_>> {
        let mv = *line.moves().first()?;
        Some(Step {
            line,
            mv,
            role: line.mover(0),
            us: line.at(0).turn(),
            before: line.at(0),
            after: line.at(1),
        })
    }

    /// A capture, a special move, or the answer to an attack.
    fn main_effect(&self) -> Option<String> {
        let (to, role) = (self.mv.to(), self.role);
        let is_taken_back = self.line.moves().get(1).is_some_and(|reply| reply.to() == to);
        Some(match (self.line.taken(0), self.mv.kind(), self.mv.new_role()) {
            (_, MoveKind::Sacrifice(_), Some(made)) => format!("turns two pawns into a {made} on {to}"),
            (None, _, Some(made)) => format!("makes a {made} on {to}"),
            (_, MoveKind::EnPassant, _) => "takes the pawn en passant".into(),
            (Some(taken), ..) if is_taken_back && taken == role => format!("trades {role}s on {to}"),
            (Some(taken), ..) if is_taken_back && taken.points() <= role.points() => {
                format!("gives the {role} for the {taken} on {to}")
            }
            (Some(taken), ..) => format!("takes the {taken} on {to}"),
            (_, MoveKind::Castle, _) => "takes the king out of the centre".into(),
            _ if self.before.is_check() && role == Role::King => "steps out of check".into(),
            _ if self.before.is_check() => format!("blocks the check with the {role}"),
            _ => return self.defence(),
        })
    }

    fn defence(&self) -> Option<String> {
        let still = in_danger(self.after, self.us);
        let is_safe = |square: Square| still.iter().all(|piece| piece.square != square);
        in_danger(self.before, self.us).into_iter().find_map(|piece| {
            if piece.square == self.mv.from() {
                is_safe(self.mv.to()).then(|| format!("moves the attacked {} to safety", piece.role))
            } else {
                let attackers = |position: &Position| position.attackers_of(piece.square, !self.us).count();
                let verb = match attacks(self.after, self.mv.to(), piece.square) {
                    true => "defends",
                    false if attackers(self.after) < attackers(self.before) => "shields",
                    false => "stops the threat to",
                };
                (is_safe(piece.square) && !self.after.is_check()).then(|| format!("{verb} {piece}"))
            }
        })
    }

    /// What the move does to the opponent's pieces.
    fn attack(&self) -> Option<String> {
        let (to, them) = (self.mv.to(), !self.us);
        if self.line.moves().get(1).is_some_and(|reply| reply.to() == to) && self.line.taken(0).is_some() {
            return None;
        } else if self.after.is_check() {
            return Some("gives check".into());
        }
        let is_new_target = |piece: &PlacedPiece| {
            attacks(self.after, to, piece.square) && !attacks(self.before, self.mv.from(), piece.square)
        };
        let pin = PlacedPiece::all(self.after, them).filter(is_new_target).find_map(|piece| {
            let behind = shielded_piece(self.after, piece.square, self.us)?;
            let is_pin = piece.role != Role::Pawn
                && piece.role != self.role
                && behind.worth() > piece.worth()
                && self.after.piece_behind(to, piece.square) == Some(behind.square);
            is_pin.then(|| format!("pins {piece} to {behind}"))
        });
        let mut targets = PlacedPiece::all(self.after, them).filter(is_new_target);
        pin.or_else(|| {
            in_danger(self.after, them)
                .into_iter()
                .find(is_new_target)
                .map(|piece| format!("attacks {piece}"))
        })
        .or_else(|| {
            self.line.taken(0).is_none().then_some(())?;
            let rival = targets.find(|piece| piece.role == self.role)?;
            Some(match self.role {
                Role::Pawn => format!("challenges {rival}"),
                role => format!("offers a trade of {role}s"),
            })
        })
    }

    /// What is good about the square that the piece goes to.
    fn placement(&self) -> Option<String> {
        let (from, to, role) = (self.mv.from(), self.mv.to(), self.role);
        if self.mv.new_role().is_some() || self.line.taken(0).is_some() || self.mv.kind() == MoveKind::Castle
        {
            return None;
        }
        let blocked = board::passed_pawns(self.after, !self.us)
            .into_iter()
            .find(|&pawn| pawn.file() == to.file() && rank_for(self.us, pawn) == rank_for(self.us, to) + 1);
        match role {
            Role::Pawn => self.pawn_move(),
            Role::King if board::has_opposition(self.after) => Some("takes the opposition".into()),
            _ if blocked.is_some() => blocked.map(|pawn| format!("blocks the passed pawn on {pawn}")),
            Role::King => None,
            Role::Knight if board::is_outpost(self.after, self.us, to) => {
                Some(format!("puts the knight on {to}, where no pawn can chase it"))
            }
            Role::Knight | Role::Bishop
                if rank_for(self.us, from) == 1
                    && self.before.fullmove_number() <= 18
                    && board::piece_points(self.before, self.us) > 20 =>
            {
                Some(format!("develops the {role}"))
            }
            Role::Rook if board::reaches_seventh(self.before, self.mv) => {
                Some("brings the rook in among the pawns on their own rank".into())
            }
            Role::Rook if board::takes_open_file(self.before, self.mv) => {
                Some(format!("puts the rook on the open {}", file_name(to)))
            }
            _ => None,
        }
    }

    /// Something to say of a piece's move that does nothing more striking.
    fn small_gain(&self) -> Option<String> {
        match self.role {
            Role::Pawn => None,
            Role::King => self.king_move(),
            _ => self.piece_move(),
        }
    }

    fn pawn_move(&self) -> Option<String> {
        let (from, to, us) = (self.mv.from(), self.mv.to(), self.us);
        let frees = |square: Square| {
            let moves = |position: &Position| board::safe_moves(position, square);
            moves(self.before).zip(moves(self.after)).is_some_and(|(was, is)| was <= 2 && is >= was + 2)
        };
        let supported = squares_of(self.after, us, Role::Pawn).find(|&pawn| {
            attacks(self.after, to, pawn) && self.after.attackers_of(pawn, !us).next().is_some()
        });
        let king = self.after.king(us);
        Some(if self.after.pawn_pairs(us) > self.before.pawn_pairs(us) {
            "puts two pawns side by side, ready to become a rook".into()
        } else if board::passed_pawns(self.after, us).contains(&to) {
            let was_passed = board::passed_pawns(self.before, us).contains(&from);
            (if was_passed { "advances the passed pawn" } else { "makes a passed pawn" }).into()
        } else if let Some(bishop) = squares_of(self.after, us, Role::Bishop).find(|&bishop| frees(bishop)) {
            format!("opens a diagonal for the bishop on {bishop}")
        } else if let Some(pawn) = supported {
            format!("supports the pawn on {pawn}")
        } else if (2..=5).contains(&to.file())
            && (4..=5).contains(&rank_for(us, to))
            && count(self.after, us, Role::Pawn) > 4
        {
            "gains space in the centre".into()
        } else if rank_for(us, king) == 1
            && board::king_cover(self.before, us).iter().filter(|&&pawn| rank_for(us, pawn) == 2).count() == 3
            && distance(from, king) == 1
        {
            format!("gives the king a way out by {from}")
        } else {
            let guarded = Square::ALL.into_iter().filter(|&square| attacks(self.after, to, square));
            let mut wanted =
                guarded.filter(|&square| self.after.piece_at(square).is_none()).filter_map(|square| {
                    let visitors = self
                        .after
                        .attackers_of(square, !us)
                        .filter_map(|at| PlacedPiece::at(self.after, at, !us));
                    let visitor = visitors
                        .into_iter()
                        .find(|piece| matches!(piece.role, Role::Knight | Role::Bishop))?;
                    Some(format!("keeps the {} out of {square}", visitor.role))
                });
            wanted.next()?
        })
    }

    fn king_move(&self) -> Option<String> {
        let (from, to) = (self.mv.from(), self.mv.to());
        if board::piece_points(self.after, !self.us) > 13 || self.before.is_check() {
            return shielded_from(self.before, from, self.us)
                .filter(|_| shielded_from(self.after, to, self.us).is_none())
                .map(|piece| format!("takes the king off the line of {piece}"));
        }
        let is_nearer = |&pawn: &Square| distance(to, pawn) < distance(from, pawn);
        let leads = |&pawn: &Square| {
            (pawn.file() - to.file()).abs() <= 1
                && rank_for(self.us, to) > rank_for(self.us, pawn)
                && rank_for(self.us, from) <= rank_for(self.us, pawn)
        };
        let off_centre = |square: Square| (2 * square.file() - 7).abs() + (2 * square.rank() - 7).abs();
        if let Some(pawn) = board::passed_pawns(self.after, self.us).into_iter().find(leads) {
            Some(format!("puts the king in front of the pawn on {pawn}"))
        } else if let Some(pawn) = board::passed_pawns(self.after, !self.us).into_iter().find(is_nearer) {
            Some(format!("brings the king nearer to the passed pawn on {pawn}"))
        } else if off_centre(to) < off_centre(from) {
            Some("brings the king towards the centre".into())
        } else {
            let pawn = squares_of(self.after, !self.us, Role::Pawn)
                .filter(is_nearer)
                .min_by_key(|&pawn| distance(to, pawn))?;
            Some(format!("brings the king nearer to the pawn on {pawn}"))
        }
    }

    fn piece_move(&self) -> Option<String> {
        let (from, to, role, us) = (self.mv.from(), self.mv.to(), self.role, self.us);
        let is_new = |square: Square| attacks(self.after, to, square) && !attacks(self.before, from, square);
        let is_contested = |piece: &PlacedPiece| {
            piece.role != Role::King
                && is_new(piece.square)
                && self.after.attackers_of(piece.square, us).count() > 1
        };
        let is_under_attack = |piece: &PlacedPiece| {
            piece.role != Role::King
                && is_new(piece.square)
                && self.after.attackers_of(piece.square, !us).next().is_some()
        };
        let king = self.after.king(!us);
        let near_king = Square::ALL.into_iter().find(|&square| distance(square, king) == 1 && is_new(square));
        let behind_passer = board::passed_pawns(self.after, us).into_iter().find(|&pawn| {
            role == Role::Rook
                && pawn.file() == to.file()
                && is_new(pawn)
                && rank_for(us, to) < rank_for(us, pawn)
        });
        let moves = board::safe_moves(self.before, from).zip(board::safe_moves(self.after, to));
        if let Some(pawn) = behind_passer {
            Some(format!("puts the rook behind the passed pawn on {pawn}"))
        } else if let Some(piece) = shielded_from(self.before, from, us).filter(|_| role == Role::Queen) {
            Some(format!("takes the queen off the line of {piece}"))
        } else if let Some(target) = PlacedPiece::all(self.after, !us).find(is_contested) {
            Some(format!("adds to the pressure on {target}"))
        } else if let Some(ward) = PlacedPiece::all(self.after, us).find(is_under_attack) {
            Some(format!("adds a guard to {ward}"))
        } else if let Some(square) = near_king.filter(|_| count(self.after, us, Role::Queen) > 0) {
            Some(format!("aims the {role} at {square}, next to the king"))
        } else if role == Role::Rook
            && from.file() != to.file()
            && !board::has_pawn_on_file(self.after, us, to)
            && board::has_pawn_on_file(self.after, !us, to)
        {
            Some(format!("puts the rook on the half-open {}", file_name(to)))
        } else {
            let (was, is) = moves.filter(|&(was, is)| is >= was + 3)?;
            Some(format!("gives the {role} more room: {is} safe moves in place of {was}"))
        }
    }

    /// Names our next move in the line, if this move makes it possible.
    fn preparation(&self) -> Option<String> {
        let next = *self.line.moves().get(2)?;
        let (then, to) = (self.line.at(2), self.mv.to());
        if self.line.won_by(0) + self.line.won_by(1) > 0 || self.after.is_check() || then.is_check() {
            return None;
        }
        let was_in_reach = next.to() == self.mv.from() || attacks(self.before, self.mv.from(), next.to());
        let is_connected = if next.from() == to {
            !was_in_reach
        } else if self.before.play(next).is_err() {
            next.to() != self.line.moves()[1].from() && next.to() != self.line.moves()[1].to()
        } else {
            attacks(then, to, next.to()) && !was_in_reach && board::exchange_gain(self.before, next) < 0
        };
        is_connected.then(|| format!("prepares {}", self.line.numbered(2..3)))
    }
}

/// An enemy piece that would attack our piece on `square` if one piece between them moved.
fn shielded_from(position: &Position, square: Square, us: Color) -> Option<PlacedPiece> {
    let own = PlacedPiece::at(position, square, us)?;
    PlacedPiece::all(position, !us).filter(|enemy| enemy.worth() < own.worth()).find(|enemy| {
        position.pieces().any(|(shield, piece)| {
            piece.role != Role::Pawn
                && attacks(position, enemy.square, shield)
                && position.piece_behind(enemy.square, shield) == Some(square)
        })
    })
}
