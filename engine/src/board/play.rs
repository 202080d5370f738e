//! Everything that changes a position. Every piece is added or removed through `toggle`, which keeps the
//! bitboards and the keys in step.

use super::{
    Bitboard, Color, Move, MoveKind, Piece, Position, Role, Setup, Square, Variant, attacks, zobrist,
};

impl Position {
    /// Builds a position from a setup that has one king for each side. The en passant square is kept only if
    /// the capture is legal.
    pub(crate) fn lay_out(setup: &Setup, variant: Variant) -> Position {
        let turn_key = if setup.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        let variant_key = if variant.allows_sacrifice() { zobrist::SACRIFICE_ALLOWED } else { 0 };
        let mut position = Position {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            roles: [None; 64],
            key: variant_key ^ turn_key ^ zobrist::castling(setup.castling),
            pawn_king_key: variant_key,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number,
            turn: setup.turn,
            castling: setup.castling,
            en_passant: None,
            variant,
        };
        for (square, piece) in Square::ALL.into_iter().zip(setup.board) {
            if let Some(piece) = piece {
                position.put(piece, square);
            }
        }
        position.find_checks_and_pins();
        if let Some(square) = setup.en_passant {
            position.set_en_passant_if_legal(square);
        }
        position
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        self.make_in(&mut next, mv);
        next
    }

    /// Makes a legal move in `next`, which must start as a copy of this position. Changing the copy in place
    /// is faster than returning a new position.
    #[inline(always)]
    pub(crate) fn make_in(&self, next: &mut Position, mv: Move) {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let role = self.mover(mv);
        let captured = self.captured_by(mv);
        next.pass_turn();

        next.take(role.of(us), from);
        if let Some(captured) = captured {
            next.take(captured.of(!us), self.victim_square(mv));
        }
        match mv.kind() {
            _ if mv.is_plain() => next.put(role.of(us), to),
            MoveKind::Normal | MoveKind::DoubleStep | MoveKind::EnPassant => next.put(role.of(us), to),
            MoveKind::Promotion(choice) => next.put(choice.role().of(us), to),
            MoveKind::Sacrifice(choice) => {
                next.take(Role::Pawn.of(us), to);
                next.put(choice.role().of(us), to);
            }
            MoveKind::Castle => {
                let (rook_from, rook_to) = mv.castling_rook().expect("the move castles");
                next.put(role.of(us), to);
                next.take(Role::Rook.of(us), rook_from);
                next.put(Role::Rook.of(us), rook_to);
            }
        }

        if role == Role::Pawn || captured.is_some() {
            next.halfmove_clock = 0;
        }
        next.castling = self.castling.after(mv);
        next.key ^= zobrist::castling(self.castling) ^ zobrist::castling(next.castling);
        next.find_checks_and_pins();
        if mv.kind() == MoveKind::DoubleStep {
            next.set_en_passant_if_legal(from.offset(us.pawn_step()));
        }
    }

    /// Estimates the key and the pawn-and-king key after a move, without making it, for prefetching. The keys
    /// are wrong if the move is not plain, or if it changes the castling rights or the en passant square.
    #[inline(always)]
    pub(crate) fn likely_keys_after(&self, mv: Move) -> [u64; 2] {
        let piece = self.mover(mv).of(self.turn);
        let victim = self.role_at(mv.to());
        let moved = zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to());
        let captured = victim.map_or(0, |role| zobrist::piece(role.of(!self.turn), mv.to()));
        let pawn_king_moved = if matches!(piece.role, Role::Pawn | Role::King) { moved } else { 0 };
        let pawn_captured = if victim == Some(Role::Pawn) { captured } else { 0 };
        [
            self.key ^ zobrist::BLACK_TO_MOVE ^ moved ^ captured,
            self.pawn_king_key ^ pawn_king_moved ^ pawn_captured,
        ]
    }

    /// The position after a null move, in which the side to move passes. No game allows one, but annotators
    /// write it to show a threat or to stand for a missing move. Returns `None` if the side to move is in
    /// check.
    pub fn pass(&self) -> Option<Position> {
        (!self.is_check()).then(|| self.after_null_move())
    }

    /// The position after a null move. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn after_null_move(&self) -> Position {
        let mut next = self.clone();
        next.pass_turn();
        next.find_checks_and_pins();
        next
    }

    /// A copy that records no checks or pins. A move that is legal only in the copy would expose the king.
    pub(crate) fn ignoring_checks_and_pins(&self) -> Position {
        Position { checkers: Bitboard::EMPTY, pinned: Bitboard::EMPTY, ..self.clone() }
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant.take());
    }

    /// Sets the en passant square, if a pawn can legally capture on it.
    #[inline(always)]
    fn set_en_passant_if_legal(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.roles[square.index()] = Some(piece.role);
    }

    #[inline(always)]
    fn take(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.roles[square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role.index()] ^= square.bit();
        self.by_color[piece.color.index()] ^= square.bit();
        let key = zobrist::piece(piece, square);
        self.key ^= key;
        self.pawn_king_key ^= if matches!(piece.role, Role::Pawn | Role::King) { key } else { 0 };
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let us = self.turn;
        let king = self.king(self.turn);
        let mut checkers = self.leapers_attacking(king, !us);
        let mut pinned = Bitboard::EMPTY;
        // Looking through our own pieces finds the sliders that check or pin.
        for slider in self.sliders_seeing(king, self.side(!us)) & self.side(!us) {
            let blockers = attacks::between(king, slider) & self.side(us);
            if blockers.is_empty() {
                checkers |= slider.bit();
            } else if !blockers.has_several() {
                pinned |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = pinned;
    }
}
