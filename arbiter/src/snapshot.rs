//! A game as the browser draws it.

use engine::Color;
use model::{Player, Sides, Snapshot, Start};

use crate::game::Game;

impl Game {
    /// Describes the start position for the browser.
    pub fn start(&self) -> Start {
        let position = self.position(0);
        Start {
            pieces: position.pieces(),
            move_number: position.move_number(),
            frame: position.frame(),
            variant: self.variant(),
            numbering: position.numbering(),
        }
    }

    /// Returns the snapshot of this game as if it were not stored, and had a person on each side.
    pub fn snapshot(&self) -> Snapshot {
        let position = self.now();
        let frame = position.frame();
        let (outcome, winner) = self.result();
        Snapshot {
            id: None,
            revision: 0,
            variant: self.variant(),
            white: Player::Human,
            black: Player::Human,
            names: Sides::default(),
            seats: Color::ALL.into(),
            is_host: true,
            is_rated: false,
            aid: None,
            odds: None,
            clock: None,
            friends: None,
            occasion: None,
            first_move_millis: None,
            tags: None,
            notes: Vec::new(),
            opening: self.opening().map(Into::into),
            fen: frame.fen,
            ply: self.ply(),
            turn: frame.turn,
            check: frame.check,
            pieces: position.pieces(),
            outcome,
            winner,
            start: self.start(),
            history: self.history(),
            legal: position.legal(),
            compulsion: position.compulsion().map(String::from),
            premoves: Vec::new(),
            can_undo: false,
            thinking: false,
            paused: false,
            engine_error: None,
        }
    }
}
