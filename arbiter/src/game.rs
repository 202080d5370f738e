//! A game of any variant: its start position and its moves.

use std::sync::LazyLock;

use engine::Color;
use model::{ApiError, ErrorKind, Line, Move, Outcome, Variant};

use crate::moves::{GameMove, Spelling};
use crate::position::Position;
use crate::refusal::{Refusal, RefusalKind};
use crate::{checkers, chess};

/// The most plies in a game. The fifty-move and forty-move rules end every game sooner.
pub const MAX_PLIES: usize = 16_000;

/// A game of any variant: a start position, and the moves played from it.
///
/// A `ply` argument counts moves from the start, so ply 0 names both the start position and the first move.
/// A method that is given a ply which the game has not reached may panic.
#[derive(Clone, Debug)]
pub enum Game {
    /// A game of standard chess or sacrifice chess.
    Chess(engine::Game),
    Checkers(::checkers::Game),
}

impl Game {
    /// Starts a game from the variant's usual start position.
    pub fn new(variant: Variant) -> Game {
        Game::set_up(variant, None).expect("the usual start is valid")
    }

    /// Starts a game from a FEN, or from the usual start position if there is no FEN.
    ///
    /// # Errors
    /// If the FEN is not valid. The error is the cause alone, with no full stop.
    pub fn set_up(variant: Variant, fen: Option<&str>) -> Result<Game, String> {
        match variant {
            Variant::Sacrifice => chess::set_up(engine::Variant::Sacrifice, fen).map(Game::Chess),
            Variant::Chess => chess::set_up(engine::Variant::Chess, fen).map(Game::Chess),
            Variant::Checkers => checkers::set_up(fen).map(Game::Checkers),
        }
    }

    /// Builds the game that a request describes. Its moves may be codes or notation.
    pub fn replay(line: &Line) -> Result<Game, ApiError> {
        let mut game = Game::set_up(line.variant, line.fen.as_deref()).map_err(unusable_fen)?;
        for text in &line.moves {
            game.make(text, Spelling::Any)?;
        }
        Ok(game)
    }

    pub fn variant(&self) -> Variant {
        match self {
            Game::Chess(game) => game.position().variant().into(),
            Game::Checkers(_) => Variant::Checkers,
        }
    }

    /// The number of moves played, counting both sides'.
    pub fn ply(&self) -> usize {
        match self {
            Game::Chess(game) => game.moves().len(),
            Game::Checkers(game) => game.moves().len(),
        }
    }

    /// The position after `ply` moves.
    pub fn position(&self, ply: usize) -> Position<'_> {
        match self {
            Game::Chess(game) => Position::Chess(&game.positions()[ply]),
            Game::Checkers(game) => Position::Checkers(&game.positions()[ply]),
        }
    }

    /// The current position.
    pub fn now(&self) -> Position<'_> {
        self.position(self.ply())
    }

    pub fn start_fen(&self) -> String {
        self.position(0).frame().fen
    }

    pub fn has_usual_start(&self) -> bool {
        static USUAL_FENS: LazyLock<[String; Variant::ALL.len()]> =
            LazyLock::new(|| Variant::ALL.map(|variant| Game::new(variant).start_fen()));
        Variant::ALL
            .iter()
            .zip(&*USUAL_FENS)
            .any(|(&variant, fen)| variant == self.variant() && *fen == self.start_fen())
    }

    /// The move that was played at `ply`.
    pub fn move_at(&self, ply: usize) -> GameMove {
        match self {
            Game::Chess(game) => GameMove::Chess(game.moves()[ply]),
            Game::Checkers(game) => GameMove::Checkers(game.moves()[ply]),
        }
    }

    /// The code of the move at `ply`, such as `e2d2r`.
    pub fn code(&self, ply: usize) -> String {
        self.move_at(ply).to_string()
    }

    /// The notation of the move at `ply`, such as `exd2=R`.
    pub fn notation(&self, ply: usize) -> String {
        match self {
            Game::Chess(game) => chess::notation(game, ply),
            Game::Checkers(_) => self.code(ply),
        }
    }

    /// The move at `ply`, described in full for the browser.
    pub fn played(&self, ply: usize) -> Move {
        match self {
            Game::Chess(game) => chess::describe(&game.positions()[ply], game.moves()[ply]),
            Game::Checkers(game) => checkers::describe(&game.positions()[ply], game.moves()[ply]),
        }
    }

    /// A number below `u16::MAX` that tells the move at `ply` from the other legal moves of its position.
    /// The database stores these numbers, so they must never change.
    pub fn move_id(&self, ply: usize) -> u16 {
        match self {
            Game::Chess(game) => chess::move_id(game.moves()[ply]),
            Game::Checkers(game) => checkers::move_id(&game.positions()[ply], game.moves()[ply]),
        }
    }

    /// All the moves played, in order.
    pub fn moves(&self) -> Vec<GameMove> {
        (0..self.ply()).map(|ply| self.move_at(ply)).collect()
    }

    /// The codes of all the moves played.
    pub fn codes(&self) -> Vec<String> {
        (0..self.ply()).map(|ply| self.code(ply)).collect()
    }

    /// The notation of all the moves played.
    pub fn notations(&self) -> Vec<String> {
        (0..self.ply()).map(|ply| self.notation(ply)).collect()
    }

    /// All the moves played, each described in full for the browser.
    pub fn history(&self) -> Vec<Move> {
        (0..self.ply()).map(|ply| self.played(ply)).collect()
    }

    /// Returns how the rules have ended the game, or [`Outcome::Ongoing`], and the winner if there is one.
    pub fn result(&self) -> (Outcome, Option<Color>) {
        match self {
            Game::Chess(game) => chess::result(game),
            Game::Checkers(game) => checkers::result(game),
        }
    }

    /// Whether `color` could still win, however badly the opponent played. The answer is `true` when in
    /// doubt.
    pub fn could_win(&self, color: Color) -> bool {
        match self {
            Game::Chess(game) => chess::could_win(game, color),
            Game::Checkers(_) => true,
        }
    }

    /// Reads a legal move of the current position.
    pub fn parse_move(&self, text: &str, spelling: Spelling) -> Result<GameMove, Refusal> {
        match self {
            Game::Chess(game) => chess::parse_move(game.position(), text, spelling).map(GameMove::Chess),
            Game::Checkers(game) => checkers::parse_move(game.position(), text).map(GameMove::Checkers),
        }
    }

    /// Reads the codes of a line of play that starts from the position after `ply` moves.
    pub fn parse_line(
        &self,
        ply: usize,
        codes: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<GameMove>, Refusal> {
        let mut line = self.position(ply).begin();
        for code in codes {
            line.play_text(code.as_ref(), Spelling::Code)?;
        }
        Ok(line.moves())
    }

    /// Plays a move. Play may go on past a draw.
    ///
    /// # Errors
    /// If the move is not legal in the current position. The game is then unchanged.
    pub fn play(&mut self, mv: GameMove) -> Result<(), Refusal> {
        let other_game = || Refusal::new(RefusalKind::Illegal, mv, "it is a move of another game");
        match self {
            Game::Chess(game) => chess::play(game, mv.as_chess().ok_or_else(other_game)?),
            Game::Checkers(game) => checkers::play(game, mv.as_checkers().ok_or_else(other_game)?),
        }
    }

    pub(crate) fn play_text(&mut self, text: &str, spelling: Spelling) -> Result<(), Refusal> {
        self.play(self.parse_move(text, spelling)?)
    }

    /// Reads and plays a move that has come from outside as text, unless the game has [`MAX_PLIES`] already.
    pub fn make(&mut self, text: &str, spelling: Spelling) -> Result<(), ApiError> {
        if self.ply() >= MAX_PLIES {
            return Err(
                ErrorKind::TooLarge.because(format!("A game may have at most {MAX_PLIES} half-moves."))
            );
        }
        Ok(self.play_text(text, spelling)?)
    }

    /// Returns a copy of this game with one more move, given as a code or in notation.
    pub fn after(&self, text: &str) -> Result<Game, ApiError> {
        let mut game = self.clone();
        game.make(text, Spelling::Any)?;
        Ok(game)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        match self {
            Game::Chess(game) => _ = game.undo(),
            Game::Checkers(game) => _ = game.undo(),
        }
    }

    /// Returns this game as it stood after `ply` moves.
    pub fn up_to(&self, ply: usize) -> Game {
        let mut game = self.clone();
        while game.ply() > ply {
            game.undo();
        }
        game
    }

    /// Returns a new game that starts from the position after `ply` moves, and consists of `moves`.
    ///
    /// # Errors
    /// At the first move that is not legal.
    pub fn branch(&self, ply: usize, moves: impl IntoIterator<Item = GameMove>) -> Result<Game, Refusal> {
        let mut game = self.position(ply).begin();
        for mv in moves {
            game.play(mv)?;
        }
        Ok(game)
    }
}

/// The answer to a request whose FEN was refused for this cause.
pub(crate) fn unusable_fen(cause: String) -> ApiError {
    ErrorKind::Invalid.because(format!("That FEN cannot be used: {cause}."))
}

impl Position<'_> {
    /// Returns a new game that starts from this position.
    pub fn begin(self) -> Game {
        match self {
            Position::Chess(position) => Game::Chess(engine::Game::new(position.clone())),
            Position::Checkers(position) => Game::Checkers(::checkers::Game::new(*position)),
        }
    }

    /// Plays a null move, as annotators sometimes do. Returns that move, and a new game that starts after it.
    ///
    /// # Errors
    /// If the game has no null move, or the side to move is in check.
    pub fn pass(self) -> Result<(Move, Game), Refusal> {
        match self {
            Position::Chess(position) => {
                let (mv, next) = chess::pass(position)?;
                Ok((mv, Game::Chess(engine::Game::new(next))))
            }
            Position::Checkers(_) => {
                Err(Refusal::new(RefusalKind::Illegal, chess::NULL_MOVE, "this game has no null move"))
            }
        }
    }
}

impl From<engine::Game> for Game {
    fn from(game: engine::Game) -> Game {
        Game::Chess(game)
    }
}

impl From<::checkers::Game> for Game {
    fn from(game: ::checkers::Game) -> Game {
        Game::Checkers(game)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.variant() == other.variant()
            && self.start_fen() == other.start_fen()
            && self.moves() == other.moves()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_move(variant: Variant, text: &str) -> GameMove {
        Game::new(variant).parse_move(text, Spelling::Any).unwrap()
    }

    #[test]
    fn a_branch_fails_at_an_illegal_move() {
        let game = Game::new(Variant::Chess).after("d4").unwrap();
        let e4 = first_move(Variant::Chess, "e4");
        assert_eq!(game.branch(0, [e4]).unwrap().notations(), ["e4"]);
        let error = ApiError::from(game.branch(0, [e4, e4]).unwrap_err());
        assert_eq!(error, ErrorKind::Invalid.because("'e2e4' is illegal: there is no piece on e2."));
    }

    #[test]
    fn a_move_of_another_game_is_refused() {
        for (variant, mv) in [
            (Variant::Chess, first_move(Variant::Checkers, "11-15")),
            (Variant::Checkers, first_move(Variant::Chess, "e4")),
        ] {
            let mut game = Game::new(variant);
            assert_eq!(game.play(mv).unwrap_err().cause, "it is a move of another game");
            assert_eq!(game.ply(), 0);
        }
    }

    #[test]
    fn a_line_of_codes_is_read_whole_or_not_at_all() {
        let game = Game::new(Variant::Checkers).after("11-15").unwrap().after("22-18").unwrap();
        assert_eq!(game.parse_line(0, game.codes()), Ok(game.moves()));
        assert_eq!(game.parse_line(1, ["22-18", "9-14"]).unwrap_err().kind, RefusalKind::Illegal);
    }

    #[test]
    fn a_refusal_quotes_only_the_start_of_a_long_text() {
        let error = Game::new(Variant::Chess).after(&"é".repeat(99)).unwrap_err();
        assert!(error.message.starts_with(&format!("'{}' is not a move: ", "é".repeat(24))), "{error}");
    }
}
