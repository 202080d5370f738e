//! A game of any kind, and what can be worked out from any [`Rules`].

use std::any::Any;
use std::ops::{Deref, DerefMut};

use engine::Color;
use model::{ApiError, ErrorKind, Line, Move, Player, Sides, Snapshot, Start, Variant};

use crate::{Position, Rules, Spelling};

/// The longest game. The fifty-move and forty-move rules end every game before it.
pub const MAX_PLIES: usize = 16_000;

#[derive(Debug)]
pub struct Game(Box<dyn Rules>);

impl Game {
    pub fn new(variant: Variant) -> Game {
        Game::set_up(variant, None).expect("the usual start is valid")
    }

    /// A game from a FEN, or from the usual start. The error is the cause alone, with no full stop.
    pub fn set_up(variant: Variant, fen: Option<&str>) -> Result<Game, String> {
        match variant {
            Variant::Sacrifice => crate::chess::set_up(engine::Variant::Sacrifice, fen),
            Variant::Chess => crate::chess::set_up(engine::Variant::Chess, fen),
            Variant::Checkers => crate::checkers::set_up(fen),
        }
    }

    pub fn replay(line: &Line) -> Result<Game, ApiError> {
        let mut game = Game::set_up(line.variant, line.fen.as_deref())
            .map_err(|cause| ErrorKind::Invalid.because(format!("That FEN cannot be used: {cause}.")))?;
        line.moves.iter().try_for_each(|text| game.make(text, Spelling::Any)).map(|()| game)
    }

    /// Plays the move that a request names.
    pub fn make(&mut self, text: &str, spelling: Spelling) -> Result<(), ApiError> {
        if self.ply() >= MAX_PLIES {
            return Err(
                ErrorKind::TooLarge.because(format!("A game may have at most {MAX_PLIES} half-moves."))
            );
        }
        self.play(text, spelling).map_err(|refusal| refusal.of(text))
    }

    /// This game with one more move, which a request names.
    pub fn after(&self, text: &str) -> Result<Game, ApiError> {
        let mut game = self.clone();
        game.make(text, Spelling::Any).map(|()| game)
    }

    /// This game as it stood after some of its moves.
    pub fn up_to(&self, ply: usize) -> Game {
        let mut game = self.clone();
        (ply..self.ply()).for_each(|_| game.undo());
        game
    }

    /// A game of some moves from the position after `ply` of this one's. It ends before any that is not legal.
    pub fn branch<'a>(&self, ply: usize, codes: impl IntoIterator<Item = &'a String>) -> Game {
        let mut game = self.position(ply).begin();
        _ = codes.into_iter().try_for_each(|code| game.play(code, Spelling::Code));
        game
    }

    /// The game in its own engine's terms, if it is of that kind.
    pub fn downcast<R: Rules>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The current position.
    pub fn now(&self) -> &dyn Position {
        self.position(self.ply())
    }

    pub fn start_fen(&self) -> String {
        self.position(0).frame().fen
    }

    pub fn has_usual_start(&self) -> bool {
        self.start_fen() == Game::new(self.variant()).start_fen()
    }

    pub fn codes(&self) -> Vec<String> {
        (0..self.ply()).map(|ply| self.code(ply)).collect()
    }

    pub fn notations(&self) -> Vec<String> {
        (0..self.ply()).map(|ply| self.notation(ply)).collect()
    }

    pub fn history(&self) -> Vec<Move> {
        (0..self.ply()).map(|ply| self.played(ply)).collect()
    }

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

    /// The snapshot of a game that is not stored, and that has a person on each side.
    pub fn snapshot(&self) -> Snapshot {
        let position = self.now();
        let frame = self.now().frame();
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
            clock: None,
            friends: None,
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
            fault: None,
        }
    }
}

impl<R: Rules> From<R> for Game {
    fn from(rules: R) -> Game {
        Game(Box::new(rules))
    }
}

impl Deref for Game {
    type Target = dyn Rules;

    fn deref(&self) -> &dyn Rules {
        &*self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut dyn Rules {
        &mut *self.0
    }
}

impl Clone for Game {
    fn clone(&self) -> Game {
        self.duplicate()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.variant(), self.start_fen(), self.codes())
            == (other.variant(), other.start_fen(), other.codes())
    }
}
