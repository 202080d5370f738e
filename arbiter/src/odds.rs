//! Games at odds, in which one side starts without a piece.

use engine::Color;
use model::{Odds, Sides, Variant};

use crate::game::Game;

/// The start position without the giver's piece. By custom that is the knight or the rook on the queen's side.
fn fen(odds: Odds, giver: Color) -> String {
    let mut back_ranks = Sides::from_fn(|_| "rnbqkbnr");
    let mut castling = Sides::from_fn(|_| "kq");
    (back_ranks[giver], castling[giver]) = match odds {
        Odds::Knight => ("r1bqkbnr", "kq"),
        Odds::Rook => ("1nbqkbnr", "k"),
        Odds::Queen => ("rnb1kbnr", "kq"),
    };
    format!(
        "{}/pppppppp/8/8/8/8/PPPPPPPP/{} w {}{} - 0 1",
        back_ranks.black,
        back_ranks.white.to_uppercase(),
        castling.white.to_uppercase(),
        castling.black
    )
}

impl Game {
    /// Starts a game in which `giver` lacks a piece. Returns `None` for checkers, which has no such pieces.
    pub fn at_odds(variant: Variant, odds: Odds, giver: Color) -> Option<Game> {
        Game::set_up(variant, Some(&fen(odds, giver))).ok()
    }

    /// The piece that a side started without, if that is all that differs from the usual start.
    pub fn odds_given_by(&self, giver: Color) -> Option<Odds> {
        let start = self.start_fen();
        Odds::ALL.into_iter().find(|&odds| fen(odds, giver) == start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_giver_lacks_one_piece_and_the_game_knows_which() {
        for giver in Color::ALL {
            for (odds, points) in [(Odds::Knight, 3), (Odds::Rook, 5), (Odds::Queen, 9)] {
                let game = Game::at_odds(Variant::Sacrifice, odds, giver).unwrap();
                assert_eq!(game.now().frame().balance, -giver.sign() * points);
                assert_eq!([game.odds_given_by(giver), game.odds_given_by(!giver)], [Some(odds), None]);
            }
        }
        assert!(Game::at_odds(Variant::Checkers, Odds::Rook, Color::White).is_none());
    }
}
