//! Start positions in endings that one side should win. Games from the opening seldom reach them, and a
//! short search seldom wins them, so without these games a network takes them for near draws.

use engine::search::{Limits, Request, Score, Searcher, Signals};
use engine::{Color, Game, Position, Role, Square, Variant, fen_board};
use fastrand::Rng;

use Role::{Bishop, Knight, Pawn, Queen, Rook};

/// The stronger side's pieces and the weaker side's, besides the kings.
const ENDINGS: &[(&[Role], &[Role])] = &[
    (&[Queen], &[Rook]),
    (&[Queen], &[Bishop]),
    (&[Queen], &[Knight]),
    (&[Queen], &[Rook, Pawn]),
    (&[Queen], &[Bishop, Knight]),
    (&[Queen, Rook], &[Queen]),
    (&[Queen, Rook], &[Rook, Rook]),
    (&[Queen, Bishop], &[Rook]),
    (&[Queen, Knight], &[Rook]),
    (&[Rook, Rook], &[Rook]),
    (&[Rook, Rook], &[Bishop]),
    (&[Rook, Rook], &[Knight]),
    (&[Rook, Rook], &[Bishop, Bishop]),
    (&[Rook, Bishop], &[Bishop]),
    (&[Rook, Bishop], &[Knight]),
    (&[Rook, Knight], &[Bishop]),
    (&[Rook, Knight], &[Knight]),
    (&[Rook, Rook, Bishop], &[Rook, Bishop]),
    (&[Rook, Bishop, Bishop], &[Rook]),
    (&[Rook, Bishop, Knight], &[Rook]),
];

/// No position that [`random`] returns has more pieces than this.
pub const MAX_PIECES: usize = 7;

/// Places the pieces of one of the endings at random, so that nothing is won or lost at once.
pub fn random(variant: Variant, judge: &mut Searcher, rng: &mut Rng) -> Position {
    const JUDGE_NODES: u64 = 200;
    let (strong, weak) = ENDINGS[rng.usize(..ENDINGS.len())];
    loop {
        let Some(position) = place(variant, strong, weak, rng) else { continue };
        let mut game = Game::new(position.clone());
        let report =
            judge.search(&Request::new(&game, Limits::soft_nodes(JUDGE_NODES)), &Signals::default(), |_| {});
        let is_calm =
            report.line().iter().all(|&mv| game.position().removed_by(mv).is_none() && game.play(mv).is_ok());
        if is_calm && matches!(report.score, Score::Centipawns(_)) && game.outcome().is_none() {
            return position;
        }
    }
}

/// Puts White's pieces and Black's on random squares. Returns `None` if the position is illegal.
fn place(variant: Variant, white: &[Role], black: &[Role], rng: &mut Rng) -> Option<Position> {
    let mut squares = Square::ALL;
    rng.shuffle(&mut squares);
    let mut pieces = vec![Role::King.of(Color::White), Role::King.of(Color::Black)];
    pieces.extend(white.iter().map(|role| role.of(Color::White)));
    pieces.extend(black.iter().map(|role| role.of(Color::Black)));
    let board = fen_board(|square| {
        squares.iter().zip(&pieces).find(|(at, _)| **at == square).map(|(_, &piece)| piece)
    });
    let turn = if rng.bool() { 'w' } else { 'b' };
    Position::from_fen(&format!("{board} {turn}"), variant).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_starts_well_ahead_in_a_game_that_is_not_over() {
        let mut judge = Searcher::new(1);
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            let position = random(Variant::Sacrifice, &mut judge, &mut rng);
            assert!(position.material_balance() >= 3 && position.pieces().count() <= MAX_PIECES);
            assert_eq!(Game::new(position).outcome(), None);
        }
    }
}
