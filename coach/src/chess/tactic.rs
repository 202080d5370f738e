//! Naming the tactic by which a line wins material.

use engine::{Color, MoveKind, Position, Role, Square};

use super::sequence::Sequence;

/// A piece where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub role: Role,
    pub square: Square,
}

impl Spot {
    fn at(position: &Position, square: Square, color: Color) -> Option<Spot> {
        position
            .piece_at(square)
            .filter(|piece| piece.color == color)
            .map(|piece| Spot { role: piece.role, square })
    }

    fn all(position: &Position, color: Color) -> impl Iterator<Item = Spot> {
        position.pieces().filter_map(move |(square, _)| Spot::at(position, square, color))
    }

    fn worth(self) -> i32 {
        if self.role == Role::King { i32::MAX } else { self.role.points() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    /// In these four, the first move takes the piece.
    Undefended(Spot),
    DefenderIsPinned {
        victim: Spot,
        defender: Spot,
    },
    TakenByCheaper(Spot),
    Outnumbered(Spot),
    Fork([Spot; 2]),
    Pin {
        pinned: Spot,
        behind: Spot,
    },
    /// The pin was there already.
    AttackOnPinned {
        pinned: Spot,
        behind: Spot,
    },
    Skewer {
        front: Spot,
        behind: Spot,
    },
    Discovery {
        attacker: Spot,
        target: Spot,
    },
    Trap(Spot),
    Promotion,
}

impl Tactic {
    /// The tactic of the side that moves first, and how many moves come before the one that makes it.
    pub fn of(line: &Sequence) -> Option<(Tactic, usize)> {
        let gain = Some(line.gain()).filter(|&gain| gain > 0)?;
        // The first capture is the point if it is most of the gain.
        let plain_capture =
            line.taken(0).filter(|role| 4 * role.points() >= 3 * gain).and_then(|_| capture(line));
        let blow = |ply: usize| Some((Blow::new(line, ply).tactic()?, ply));
        plain_capture
            .map(|tactic| (tactic, 0))
            .or_else(|| (0..line.plies_to_show().min(3)).step_by(2).find_map(blow))
    }
}

/// Why the piece that the first move takes could not be held.
fn capture(line: &Sequence) -> Option<Tactic> {
    let position = line.at(0);
    let mv = line.moves()[0];
    let us = position.turn();
    let them = !position.turn();
    let taker = Spot::at(position, mv.from(), us)?;
    let victim = Spot::at(position, mv.to(), them)?;
    let defenders = Vec::from_iter(position.attackers_of(victim.square, them));
    let is_pinned =
        |&square: &Square| pinner(line.at(1), square, us).is_some_and(|behind| behind.role == Role::King);
    if !line.can_recapture(0) && defenders.is_empty() {
        Some(Tactic::Undefended(victim))
    } else if let [defender] = defenders[..]
        && !line.can_recapture(0)
        && is_pinned(&defender)
    {
        Some(Tactic::DefenderIsPinned { victim, defender: Spot::at(position, defender, them)? })
    } else if taker.worth() < victim.worth() {
        Some(Tactic::TakenByCheaper(victim))
    } else {
        (position.attackers_of(victim.square, us).count() > defenders.len())
            .then_some(Tactic::Outnumbered(victim))
    }
}

/// The most valuable piece that the one on `square` shields from a cheaper piece of `attacker`'s.
fn pinner(position: &Position, square: Square, attacker: Color) -> Option<Spot> {
    let shielded = |from: Square| {
        let behind = Spot::at(position, position.piece_behind(from, square)?, !attacker)?;
        (behind.worth() > Spot::at(position, from, attacker)?.worth()).then_some(behind)
    };
    position.attackers_of(square, attacker).filter_map(shielded).max_by_key(|behind| behind.worth())
}

/// One of the winner's moves. A pattern counts only if the line goes on to collect by it.
struct Blow<'a> {
    line: &'a Sequence,
    ply: usize,
    after: &'a Position,
    us: Color,
    landing: Square,
}

impl Blow<'_> {
    fn new(line: &Sequence, ply: usize) -> Blow<'_> {
        Blow { line, ply, after: line.at(ply + 1), us: line.at(ply).turn(), landing: line.moves()[ply].to() }
    }

    fn tactic(&self) -> Option<Tactic> {
        let promotes = matches!(self.line.moves()[self.ply].kind(), MoveKind::Promotion(_));
        (self.discovery().or_else(|| self.fork()).or_else(|| self.skewer()).or_else(|| self.pin()))
            .or_else(|| self.trap())
            .or((promotes && !self.line.can_recapture(self.ply)).then_some(Tactic::Promotion))
    }

    /// The enemy pieces that ours on `from` attacks.
    fn targets(&self, from: Square) -> impl Iterator<Item = Spot> {
        Spot::all(self.after, !self.us)
            .filter(move |spot| self.after.attackers_of(spot.square, self.us).any(|own| own == from))
    }

    /// The squares of our next move, if it is a capture of more than a pawn.
    fn next_capture(&self) -> Option<(Square, Square)> {
        self.line.taken(self.ply + 2).filter(|&role| role != Role::Pawn)?;
        let mv = self.line.moves()[self.ply + 2];
        Some((mv.from(), mv.to()))
    }

    /// Whether a piece falls to one of our next two moves, wherever it runs.
    fn falls(&self, piece: Spot) -> bool {
        let mut square = piece.square;
        for (ply, mv) in self.line.moves().iter().enumerate().skip(self.ply + 1).take(4) {
            match ply % 2 == self.ply % 2 {
                true if mv.to() == square => return true,
                false if mv.from() == square => square = mv.to(),
                _ => {}
            }
        }
        false
    }

    fn fork(&self) -> Option<Tactic> {
        let (from, to) = self.next_capture().filter(|&(from, _)| from == self.landing)?;
        let forker = Spot::at(self.after, from, self.us)?;
        let is_at_risk = |spot: &Spot| {
            spot.worth() > forker.worth()
                || spot.role != Role::Pawn && self.after.attackers_of(spot.square, !self.us).next().is_none()
        };
        let prize = self.targets(from).find(|spot| spot.square == to)?;
        let other = self
            .targets(from)
            .filter(|&spot| spot != prize)
            .filter(is_at_risk)
            .max_by_key(|spot| spot.worth())?;
        Some(Tactic::Fork(if other.worth() >= prize.worth() { [other, prize] } else { [prize, other] }))
    }

    fn skewer(&self) -> Option<Tactic> {
        let (from, to) = self.next_capture().filter(|&(from, _)| from == self.landing)?;
        let front =
            self.targets(from).find(|front| self.after.piece_behind(from, front.square) == Some(to))?;
        let behind = Spot::at(self.after, to, !self.us)?;
        (front.worth() >= behind.worth()).then_some(Tactic::Skewer { front, behind })
    }

    fn pin(&self) -> Option<Tactic> {
        self.targets(self.landing).filter(|&spot| spot.role != Role::Pawn && self.falls(spot)).find_map(
            |pinned| {
                let behind = pinner(self.after, pinned.square, self.us)
                    .filter(|behind| behind.worth() > pinned.worth())?;
                Some(if self.after.piece_behind(self.landing, pinned.square) == Some(behind.square) {
                    Tactic::Pin { pinned, behind }
                } else {
                    Tactic::AttackOnPinned { pinned, behind }
                })
            },
        )
    }

    fn discovery(&self) -> Option<Tactic> {
        let before = self.line.at(self.ply);
        let vacated = self.line.moves()[self.ply].from();
        Spot::all(self.after, self.us).filter(|own| own.square != self.landing).find_map(|attacker| {
            let uncovered = before.piece_behind(attacker.square, vacated)?;
            let target = self.targets(attacker.square).find(|spot| spot.square == uncovered)?;
            let collects = match target.role {
                Role::King => self.line.taken(self.ply).is_some() || self.next_capture().is_some(),
                _ => self.next_capture() == Some((attacker.square, target.square)),
            };
            collects.then_some(Tactic::Discovery { attacker, target })
        })
    }

    /// The piece is attacked by a cheaper one, and can be taken on every square that it could go to.
    fn trap(&self) -> Option<Tactic> {
        let hunter = Spot::at(self.after, self.landing, self.us).filter(|_| !self.after.is_check())?;
        let has_no_escape = |prey: &Spot| {
            let flights = Vec::from_iter(
                self.after.legal_moves().iter().copied().filter(|mv| mv.from() == prey.square),
            );
            flights.into_iter().all(|flight| Sequence::new(self.after, &[flight]).can_recapture(0))
        };
        let mut prey =
            self.targets(self.landing).filter(|&spot| spot.worth() > hunter.worth() && self.falls(spot));
        prey.find(has_no_escape).map(Tactic::Trap)
    }
}
