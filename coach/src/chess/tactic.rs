//! Names the tactic by which a line wins material.

use engine::{Color, MoveKind, Position, Role, Square};

use super::board::exchange_gain;
use super::sequence::Sequence;

/// A piece and its square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedPiece {
    pub role: Role,
    pub square: Square,
}

impl PlacedPiece {
    pub(super) fn at(position: &Position, square: Square, color: Color) -> Option<PlacedPiece> {
        position
            .piece_at(square)
            .filter(|piece| piece.color == color)
            .map(|piece| PlacedPiece { role: piece.role, square })
    }

    pub(super) fn all(position: &Position, color: Color) -> impl Iterator<Item = PlacedPiece> {
        position.pieces().filter_map(move |(square, _)| PlacedPiece::at(position, square, color))
    }

    pub(super) fn worth(self) -> i32 {
        if self.role == Role::King { i32::MAX } else { self.role.points() }
    }
}

/// A way of winning material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    /// The first move takes an undefended piece.
    Undefended(PlacedPiece),
    /// The first move takes a piece whose only defender is pinned to the king.
    DefenderIsPinned {
        victim: PlacedPiece,
        defender: PlacedPiece,
    },
    /// The first move takes a piece with a cheaper one.
    TakenByCheaper(PlacedPiece),
    /// The first move takes a piece that has more attackers than defenders.
    Outnumbered(PlacedPiece),
    Fork([PlacedPiece; 2]),
    Pin {
        pinned: PlacedPiece,
        behind: PlacedPiece,
    },
    /// A move attacks a piece that was already pinned.
    AttackOnPinned {
        pinned: PlacedPiece,
        behind: PlacedPiece,
    },
    Skewer {
        front: PlacedPiece,
        behind: PlacedPiece,
    },
    Discovery {
        attacker: PlacedPiece,
        target: PlacedPiece,
    },
    Trap(PlacedPiece),
    Promotion,
}

impl Tactic {
    /// Returns the tactic by which the line's first mover wins material, and the ply of the move that sets it
    /// up.
    pub fn of(line: &Sequence) -> Option<(Tactic, usize)> {
        Tactic::winning(line, Some(line.gain()).filter(|&gain| gain > 0)?, line.plies_to_show())
    }

    /// The squares of the pieces that the tactic is aimed at.
    pub(super) fn squares(self) -> Vec<Square> {
        match self {
            Tactic::Undefended(one)
            | Tactic::TakenByCheaper(one)
            | Tactic::Outnumbered(one)
            | Tactic::Trap(one) => {
                vec![one.square]
            }
            Tactic::DefenderIsPinned { victim: one, defender: other }
            | Tactic::Fork([one, other])
            | Tactic::Pin { pinned: one, behind: other }
            | Tactic::AttackOnPinned { pinned: one, behind: other }
            | Tactic::Skewer { front: one, behind: other }
            | Tactic::Discovery { attacker: one, target: other } => vec![one.square, other.square],
            Tactic::Promotion => Vec::new(),
        }
    }

    /// Like [`Tactic::of`], for a line that is known to gain this much in its first `plies`.
    pub(super) fn winning(line: &Sequence, gain: i32, plies: usize) -> Option<(Tactic, usize)> {
        // The first capture is the tactic if it accounts for most of the gain.
        let plain_capture =
            line.taken(0).filter(|role| 4 * role.points() >= 3 * gain).and_then(|_| capture(line, gain));
        let tactic_at = |ply: usize| Some((AttackingMove::new(line, ply).tactic()?, ply));
        plain_capture.map(|tactic| (tactic, 0)).or_else(|| (0..plies.min(3)).step_by(2).find_map(tactic_at))
    }
}

/// Returns why the piece that the first move takes could not be defended.
fn capture(line: &Sequence, gain: i32) -> Option<Tactic> {
    let position = line.at(0);
    let mv = line.moves()[0];
    let us = position.turn();
    let them = !position.turn();
    let taker = PlacedPiece::at(position, mv.from(), us)?;
    let victim = PlacedPiece::at(position, mv.to(), them)?;
    let defenders = Vec::from_iter(position.attackers_of(victim.square, them));
    let is_pinned = |&square: &Square| {
        shielded_piece(line.at(1), square, us).is_some_and(|behind| behind.role == Role::King)
    };
    if !line.can_recapture(0) && defenders.is_empty() {
        Some(Tactic::Undefended(victim))
    } else if let [defender] = defenders[..]
        && !line.can_recapture(0)
        && is_pinned(&defender)
    {
        Some(Tactic::DefenderIsPinned { victim, defender: PlacedPiece::at(position, defender, them)? })
    } else if taker.worth() < victim.worth() && victim.worth() - taker.worth() >= gain - 1 {
        Some(Tactic::TakenByCheaper(victim))
    } else {
        (position.attackers_of(victim.square, us).count() > defenders.len()
            && exchange_gain(position, mv) > 0)
            .then_some(Tactic::Outnumbered(victim))
    }
}

/// Returns the most valuable piece that the piece on `square` shields from a cheaper piece of `attacker`'s.
pub(super) fn shielded_piece(position: &Position, square: Square, attacker: Color) -> Option<PlacedPiece> {
    let shielded = |from: Square| {
        let behind = PlacedPiece::at(position, position.piece_behind(from, square)?, !attacker)?;
        (behind.worth() > PlacedPiece::at(position, from, attacker)?.worth()).then_some(behind)
    };
    position.attackers_of(square, attacker).filter_map(shielded).max_by_key(|behind| behind.worth())
}

/// One move of the side that wins material, which is called "us" here. A pattern such as a fork counts only
/// if the line goes on to win material by it.
struct AttackingMove<'a> {
    line: &'a Sequence,
    ply: usize,
    after: &'a Position,
    us: Color,
    landing: Square,
}

impl AttackingMove<'_> {
    fn new(line: &Sequence, ply: usize) -> AttackingMove<'_> {
        AttackingMove {
            line,
            ply,
            after: line.at(ply + 1),
            us: line.at(ply).turn(),
            landing: line.moves()[ply].to(),
        }
    }

    fn tactic(&self) -> Option<Tactic> {
        let promotes = matches!(self.line.moves()[self.ply].kind(), MoveKind::Promotion(_));
        (self.discovery().or_else(|| self.fork()).or_else(|| self.skewer()).or_else(|| self.pin()))
            .or_else(|| self.trap())
            .or((promotes && !self.line.can_recapture(self.ply)).then_some(Tactic::Promotion))
    }

    /// The enemy pieces that our piece on `from` attacks.
    fn targets(&self, from: Square) -> impl Iterator<Item = PlacedPiece> {
        PlacedPiece::all(self.after, !self.us)
            .filter(move |piece| self.after.attackers_of(piece.square, self.us).any(|own| own == from))
    }

    /// The square of our piece that captures next, and its victim's, if the victim is more than a pawn. The piece
    /// that has just moved may give one more check on its way to the victim.
    fn next_capture(&self) -> Option<(Square, Square)> {
        let victim = |ply: usize| {
            self.line.taken(ply).filter(|&role| role != Role::Pawn).map(|_| self.line.moves()[ply].to())
        };
        let next = *self.line.moves().get(self.ply + 2)?;
        let checks_first = next.from() == self.landing
            && self.line.at(self.ply + 3).is_check()
            && self.line.moves().get(self.ply + 4).is_some_and(|later| later.from() == next.to());
        let later_victim = || victim(self.ply + 4).filter(|_| checks_first);
        Some((next.from(), victim(self.ply + 2).or_else(later_victim)?))
    }

    /// Whether one of our next two moves takes this piece, even if the piece has moved meanwhile.
    fn is_soon_taken(&self, piece: PlacedPiece) -> bool {
        let mut square = piece.square;
        for (ply, mv) in self.line.moves().iter().enumerate().skip(self.ply + 1).take(4) {
            let is_ours = ply % 2 == self.ply % 2;
            if is_ours && mv.to() == square {
                return true;
            } else if !is_ours && mv.from() == square {
                square = mv.to();
            }
        }
        false
    }

    fn fork(&self) -> Option<Tactic> {
        let (from, to) = self.next_capture().filter(|&(from, _)| from == self.landing)?;
        let forker = PlacedPiece::at(self.after, from, self.us)?;
        let is_at_risk = |piece: &PlacedPiece| {
            piece.worth() > forker.worth()
                || piece.role != Role::Pawn
                    && self.after.attackers_of(piece.square, !self.us).next().is_none()
        };
        let mut forked =
            Vec::from_iter(self.targets(from).filter(|piece| piece.square == to || is_at_risk(piece)));
        // Of three targets, a player thinks of the two most valuable.
        forked.sort_by_key(|piece| -piece.worth());
        let has_victim = forked.iter().any(|piece| piece.square == to);
        forked.first_chunk().copied().filter(|_| has_victim).map(Tactic::Fork)
    }

    fn skewer(&self) -> Option<Tactic> {
        let (from, to) = self.next_capture().filter(|&(from, _)| from == self.landing)?;
        let front =
            self.targets(from).find(|front| self.after.piece_behind(from, front.square) == Some(to))?;
        let behind = PlacedPiece::at(self.after, to, !self.us)?;
        (front.worth() >= behind.worth()).then_some(Tactic::Skewer { front, behind })
    }

    fn pin(&self) -> Option<Tactic> {
        self.targets(self.landing)
            .filter(|&piece| piece.role != Role::Pawn && self.is_soon_taken(piece))
            .find_map(|pinned| {
                let behind = shielded_piece(self.after, pinned.square, self.us)
                    .filter(|behind| behind.worth() > pinned.worth())?;
                Some(if self.after.piece_behind(self.landing, pinned.square) == Some(behind.square) {
                    Tactic::Pin { pinned, behind }
                } else {
                    Tactic::AttackOnPinned { pinned, behind }
                })
            })
    }

    fn discovery(&self) -> Option<Tactic> {
        let before = self.line.at(self.ply);
        let vacated = self.line.moves()[self.ply].from();
        PlacedPiece::all(self.after, self.us).filter(|own| own.square != self.landing).find_map(|attacker| {
            let uncovered = before.piece_behind(attacker.square, vacated)?;
            let target = self.targets(attacker.square).find(|piece| piece.square == uncovered)?;
            let wins_material = match target.role {
                Role::King => self.line.taken(self.ply).is_some() || self.next_capture().is_some(),
                _ => self.next_capture() == Some((attacker.square, target.square)),
            };
            wins_material.then_some(Tactic::Discovery { attacker, target })
        })
    }

    /// Finds a piece that is attacked by a cheaper one, and could be taken on every square that it can move
    /// to.
    fn trap(&self) -> Option<Tactic> {
        let attacker =
            PlacedPiece::at(self.after, self.landing, self.us).filter(|_| !self.after.is_check())?;
        let has_no_escape = |target: &PlacedPiece| {
            let flights = Vec::from_iter(
                self.after.legal_moves().iter().copied().filter(|mv| mv.from() == target.square),
            );
            flights.into_iter().all(|flight| Sequence::new(self.after, &[flight]).can_recapture(0))
        };
        let mut targets = self
            .targets(self.landing)
            .filter(|&piece| piece.worth() > attacker.worth() && self.is_soon_taken(piece));
        targets.find(has_no_escape).map(Tactic::Trap)
    }
}
