//! The move generator. It emits only legal moves, by restricting each piece's destinations to those that
//! checks and pins allow.

use super::Sink;
use crate::board::{
    Bitboard, Castle, Color, Move, MoveKind, Position, Promotion, Role, Sacrifice, Square, attacks,
};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// Whether to generate captures of enemy pieces, and promotions.
    tactical: bool,
    /// Whether to generate all other moves, including sacrifices.
    quiet: bool,
    from: Bitboard,
    to: Bitboard,
}

impl Scope {
    pub const ALL: Scope = Scope::between(Bitboard::ALL, Bitboard::ALL);
    pub const TACTICAL: Scope = Scope { quiet: false, ..Scope::ALL };
    pub const QUIET: Scope = Scope { tactical: false, ..Scope::ALL };

    pub const fn between(from: Bitboard, to: Bitboard) -> Scope {
        Scope { tactical: true, quiet: true, from, to }
    }
}

#[inline(always)]
pub(crate) fn generate(position: &Position, scope: Scope, sink: &mut impl Sink) {
    // Each arm is inlined with a constant colour, so pawn directions compile to plain shifts.
    match position.turn() {
        Color::White => Generator::new(position, Color::White, scope).run(sink),
        Color::Black => Generator::new(position, Color::Black, scope).run(sink),
    }
}

struct Generator<'a> {
    position: &'a Position,
    us: Color,
    king: Square,
    occupied: Bitboard,
    scope: Scope,
    /// The squares in scope that a piece may land on: enemy pieces, empty squares, or both.
    destinations: Bitboard,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    fn new(position: &'a Position, us: Color, scope: Scope) -> Self {
        let occupied = position.occupied();
        let captures = if scope.tactical { position.side(!us) } else { Bitboard::EMPTY };
        let steps = if scope.quiet { !occupied } else { Bitboard::EMPTY };
        let destinations = (captures | steps) & scope.to;
        Generator { position, us, king: position.king(us), occupied, scope, destinations }
    }

    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let checkers = self.position.checkers();
        if self.scope.from.contains(self.king) {
            self.king_steps(sink);
            if self.scope.quiet && checkers.is_empty() {
                self.castles(sink);
            }
        }
        if checkers.has_several() {
            return;
        }
        // A single check is answered by capturing the checking piece or by blocking it.
        let check_mask = checkers
            .first()
            .map_or(Bitboard::ALL, |checker| checker.bit() | attacks::between(self.king, checker));
        self.piece_moves(check_mask, sink);
        self.pawns(check_mask, sink);
        if self.scope.tactical {
            self.en_passant(sink);
        }
        if self.scope.quiet && checkers.is_empty() && self.position.variant().allows_sacrifice() {
            self.sacrifices(sink);
        }
    }

    #[inline(always)]
    fn movers(&self, pieces: Bitboard) -> Bitboard {
        pieces & self.position.side(self.us) & self.scope.from
    }

    #[inline(always)]
    fn is_safe_for_king(&self, square: Square) -> bool {
        // Remove the king from the board, or it would seem to block a ray that it is retreating along.
        self.position.attackers(square, !self.us, self.occupied ^ self.king.bit()).is_empty()
    }

    #[inline(always)]
    fn king_steps(&self, sink: &mut impl Sink) {
        let mut safe = Bitboard::EMPTY;
        for to in attacks::king(self.king) & self.destinations {
            safe |= if self.is_safe_for_king(to) { to.bit() } else { Bitboard::EMPTY };
        }
        sink.push_piece(self.king, safe);
    }

    #[inline(always)]
    fn castles(&self, sink: &mut impl Sink) {
        for castle in Castle::both(self.us) {
            if self.position.castling().allows(castle)
                && self.scope.to.contains(castle.king_to)
                && (attacks::between(castle.king_from, castle.rook_from) & self.occupied).is_empty()
                && self.is_safe_for_king(castle.rook_to)
                && self.is_safe_for_king(castle.king_to)
            {
                sink.push(castle.as_move());
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, check_mask: Bitboard, sink: &mut impl Sink) {
        let position = self.position;
        let targets = self.destinations & check_mask;
        let free = !position.pinned();
        for from in self.movers(position.all(Role::Knight)) & free {
            sink.push_piece(from, attacks::knight(from) & targets);
        }
        for from in self.movers(position.diagonal_sliders()) & free {
            sink.push_piece(from, attacks::bishop(from, self.occupied) & targets);
        }
        for from in self.movers(position.straight_sliders()) & free {
            sink.push_piece(from, attacks::rook(from, self.occupied) & targets);
        }
        for from in self.movers(position.non_pawn_pieces(self.us)) & position.pinned() {
            if let Some(role) = position.role_at(from) {
                let reach = attacks::of(role.of(self.us), from, self.occupied);
                sink.push_piece(from, reach & targets & attacks::ray_through(self.king, from));
            }
        }
    }

    #[inline(always)]
    fn pawns(&self, check_mask: Bitboard, sink: &mut impl Sink) {
        let pawns = self.movers(self.position.all(Role::Pawn));
        let allowed = check_mask & self.scope.to;
        self.pawn_set(pawns & !self.position.pinned(), allowed, sink);
        for pinned in pawns & self.position.pinned() {
            self.pawn_set(pinned.bit(), allowed & attacks::ray_through(self.king, pinned), sink);
        }
    }

    #[inline(always)]
    fn pawn_set(&self, pawns: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let us = self.us;
        let step = self.us.pawn_step();
        let ahead = pawns.forward(us);
        let steps = ahead & !self.occupied;
        let victims = self.position.side(!us) & allowed;
        let west = ahead.west() & victims;
        let east = ahead.east() & victims;

        if self.scope.tactical {
            sink.push_pawns(west & !Bitboard::BACK_RANKS, step - 1, MoveKind::Normal);
            sink.push_pawns(east & !Bitboard::BACK_RANKS, step + 1, MoveKind::Normal);
            if (ahead & Bitboard::BACK_RANKS).any() {
                for (targets, step) in [(steps & allowed, step), (west, step - 1), (east, step + 1)] {
                    for choice in Promotion::ALL {
                        sink.push_pawns(targets & Bitboard::BACK_RANKS, step, MoveKind::Promotion(choice));
                    }
                }
            }
        }
        if self.scope.quiet {
            let doubles = (steps & Bitboard::relative_rank(us, 2)).forward(us) & !self.occupied;
            sink.push_pawns(steps & allowed & !Bitboard::BACK_RANKS, step, MoveKind::Normal);
            sink.push_pawns(doubles & allowed, 2 * step, MoveKind::DoubleStep);
        }
    }

    #[inline(always)]
    fn en_passant(&self, sink: &mut impl Sink) {
        if let Some(to) = self.position.en_passant().filter(|&to| self.scope.to.contains(to)) {
            for from in self.movers(self.position.en_passant_capturers(to)) {
                sink.push(Move::new(from, to, MoveKind::EnPassant));
            }
        }
    }

    /// Generates sacrifices. A sacrifice captures no enemy and fills no empty square, so it never answers a
    /// check. A pinned pawn cannot make one, since it would leave the line of the pin. It can be the victim,
    /// since the new piece takes its place.
    #[inline(always)]
    fn sacrifices(&self, sink: &mut impl Sink) {
        let pawns = self.position.pieces_of(self.us, Role::Pawn);
        let movers = self.movers(pawns) & !self.position.pinned();
        let victims = pawns & self.scope.to;
        for choice in Sacrifice::ALL {
            sink.push_pawns(movers.west() & victims, -1, MoveKind::Sacrifice(choice));
            sink.push_pawns(movers.east() & victims, 1, MoveKind::Sacrifice(choice));
        }
    }
}

impl Position {
    /// The pawns that may legally capture en passant on `to`. The capture removes two pawns from one rank,
    /// which can expose the king in a way that pins do not show. So each capture is tested on the resulting
    /// occupancy.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, to: Square) -> Bitboard {
        let us = self.turn();
        let victim = to.offset(-us.pawn_step()).bit();
        let mut capturers = Bitboard::EMPTY;
        for from in victim.beside() & self.pieces_of(us, Role::Pawn) {
            let occupied = self.occupied() ^ from.bit() ^ victim ^ to.bit();
            if (self.attackers(self.king(us), !us, occupied) & !victim).is_empty() {
                capturers |= from.bit();
            }
        }
        capturers
    }
}
