//! Everything that changes a position. Pieces only ever change through `toggle`.

use super::{
    Bitboard, Color, Move, MoveKind, Piece, Position, Role, Setup, Square, Variant, attacks, zobrist,
};

impl Position {
    /// Lays out a set-up that has one king a side. An en passant square is kept if a capture is legal.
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
            position.offer_en_passant(square);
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

    /// Makes a legal move in `next`, which starts as a copy of this position. Changing the copy where
    /// it lies is quicker than returning it.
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
            next.offer_en_passant(from.offset(us.pawn_step()));
        }
    }

    /// The key, and the key of the pawns and kings, after a plain move or capture, found without
    /// making it. For other moves, and those that change a right, they are wrong.
    #[inline(always)]
    pub(crate) fn likely_keys_after(&self, mv: Move) -> [u64; 2] {
        let piece = self.mover(mv).of(self.turn);
        let victim = self.role_at(mv.to());
        let journey = zobrist::piece(piece, mv.from()) ^ zobrist::piece(piece, mv.to());
        let loss = victim.map_or(0, |role| zobrist::piece(role.of(!self.turn), mv.to()));
        let pawn_journey = if matches!(piece.role, Role::Pawn | Role::King) { journey } else { 0 };
        let pawn_loss = if victim == Some(Role::Pawn) { loss } else { 0 };
        [self.key ^ zobrist::BLACK_TO_MOVE ^ journey ^ loss, self.pawn_king_key ^ pawn_journey ^ pawn_loss]
    }

    /// The position after a null move, which no game allows, but which annotators write to show a
    /// threat or to stand for a move that was lost. A side in check cannot pass.
    pub fn pass(&self) -> Option<Position> {
        (!self.is_check()).then(|| self.after_null_move())
    }

    /// The search's own pass, for a side that is not in check.
    #[inline(always)]
    pub(crate) fn after_null_move(&self) -> Position {
        let mut next = self.clone();
        next.pass_turn();
        next.find_checks_and_pins();
        next
    }

    /// A copy that is blind to checks and pins, for telling why a move was refused.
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

    #[inline(always)]
    fn offer_en_passant(&mut self, square: Square) {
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
            let shields = attacks::between(king, slider) & self.side(us);
            if shields.is_empty() {
                checkers |= slider.bit();
            } else if !shields.has_several() {
                pinned |= shields;
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned);
    }
}
