//! Turning the text of a request into a game, with errors that a user can act on.

use app::model::{ApiError, ErrorKind, Line};
use engine::{Game, Move, MoveError, Position};

pub fn replay(line: &Line) -> Result<Game, ApiError> {
    let mut game = Game::new(match &line.fen {
        None => Position::start(line.variant),
        Some(fen) => Position::from_fen(fen, line.variant)
            .map_err(|error| ErrorKind::Invalid.because(format!("That FEN cannot be used: {error}.")))?,
    });
    for text in &line.moves {
        let mv = read_move(game.position(), text, Position::parse_move)?;
        game.play(mv).expect("the move was read in this position");
    }
    Ok(game)
}

pub fn read_move(
    position: &Position,
    text: &str,
    parse: fn(&Position, &str) -> Result<Move, MoveError>,
) -> Result<Move, ApiError> {
    parse(position, text).map_err(|error| {
        let verdict = match error {
            MoveError::Illegal(_) => "is illegal",
            MoveError::Ambiguous(_) => "is ambiguous",
            _ => "is not a move",
        };
        ErrorKind::Invalid.because(format!("'{text:.24}' {verdict}: {error}."))
    })
}

/// A game as it stood after some of its moves.
pub fn up_to(game: &Game, ply: usize) -> Game {
    let mut game = game.clone();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}
