//! A position in 26 bytes, so that the trainer can hold tens of millions in memory.

use super::inputs;
use crate::board::{AttackMap, Bitboard, CastlingRights, Color, Position, Role, Setup, Variant};
use crate::cpu::{self, ChangeList};

/// The parts of a position that the network's inputs depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedBoard {
    /// The occupied squares. A `u64` would add padding.
    occupied: [u8; 8],
    /// Four bits for each piece, in the order of the squares: 8 × colour + role.
    pieces: [u8; 16],
    turn: Color,
    variant: Variant,
}

impl PackedBoard {
    /// Packs a position.
    pub fn of(position: &Position) -> PackedBoard {
        let mut pieces = 0_u128;
        for (index, (_, piece)) in position.pieces().enumerate() {
            pieces |= ((8 * piece.color.index() + piece.role.index()) as u128) << (4 * index);
        }
        PackedBoard {
            occupied: position.occupied().0.to_le_bytes(),
            pieces: pieces.to_le_bytes(),
            turn: position.turn(),
            variant: position.variant(),
        }
    }

    /// Returns the position's variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Appends each input that is on, numbered as the mover sees it and as the opponent does.
    /// Returns the position's stage.
    pub fn append_inputs(&self, list: &mut Vec<[u16; 2]>) -> usize {
        cpu::dispatch_with_vectors(
            #[inline(always)]
            |vectors| {
                let position = self.unpack();
                let features = inputs::features(&position, &AttackMap::of_both_sides(&position));
                let views = [features.views[features.mover], features.views[1 - features.mover]];
                for change in vectors.changes(&[0; _], &features.inputs, &mut ChangeList::new()) {
                    list.push(views.map(|view| (change.index() ^ view) as u16));
                }
                features.stage
            },
        )
    }

    #[inline(always)]
    fn unpack(&self) -> Position {
        let mut board = [None; 64];
        let mut pieces = u128::from_le_bytes(self.pieces);
        for square in Bitboard(u64::from_le_bytes(self.occupied)) {
            let code = pieces as usize % 16;
            board[square.index()] = Some(Role::ALL[code % 8].of(Color::ALL[code / 8]));
            pieces >>= 4;
        }
        let setup = Setup {
            board,
            turn: self.turn,
            castling: CastlingRights::from_iter([]),
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        };
        Position::lay_out(&setup, self.variant)
    }
}
