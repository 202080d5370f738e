//! How the sacrifice is used: when, with which pawns, and for which piece.

use engine::{Color, Move, Position, Role, Square};

use super::estimate::Evidence;
use crate::training::records::Record;

/// The figures about a side's chances to sacrifice leave out the moves up to this one, where sacrifices are
/// routine.
const OPENING_MOVES: u32 = 5;

type Turn<'a> = (&'a Position, Move);

pub fn evidence(record: &Record) -> Vec<(String, Evidence)> {
    let turns = Vec::from_iter(record.turns().map(|(position, mv, _)| (position, mv)));
    let count = |turns: &[Turn<'_>], is_wanted: &dyn Fn(&Turn) -> bool| {
        turns.iter().filter(|turn| is_wanted(turn)).count()
    };
    let share = |turns: &[Turn<'_>], among: &dyn Fn(&Turn) -> bool, is_wanted: &dyn Fn(&Turn) -> bool| {
        Evidence::percent(count(turns, &|turn| among(turn) && is_wanted(turn)), count(turns, among))
    };
    let is_sacrifice = |(_, mv): &Turn| mv.is_sacrifice();
    let is_bishop = |(_, mv): &Turn| mv.new_role() == Some(Role::Bishop);
    let sacrifices = Vec::from_iter(turns.iter().copied().filter(is_sacrifice));
    let mut chances = turns.clone();
    chances.retain(|(position, _)| {
        position.fullmove_number() > OPENING_MOVES
            && position.legal_moves().iter().any(|mv| mv.is_sacrifice())
    });
    let firsts = Vec::from_iter(
        Color::ALL
            .into_iter()
            .filter_map(|color| sacrifices.iter().copied().find(|turn| turn.0.turn() == color)),
    );

    let by_move =
        |last: u32| share(&sacrifices, &|_| true, &|(position, _)| position.fullmove_number() <= last);
    let first_with =
        |outer_file: i8| share(&firsts, &|_| true, &|&(_, mv)| distance_from_edge(mv) == outer_file);
    let is_threatened = |&(position, _): &Turn| is_pair_attacked(position);
    let is_fianchetto = |&(_, mv): &Turn| [Square::B2, Square::G2, Square::B7, Square::G7].contains(&mv.to());
    let figures = [
        ("Sacrifices by each side", Evidence::Ratio(1.0, vec![(sacrifices.len() as f64, 2.0)])),
        ("Percent of sacrifices made by move 5", by_move(5)),
        ("Percent of sacrifices made by move 10", by_move(10)),
        ("Percent of sacrifices made by move 20", by_move(20)),
        (
            "Percent of chances taken after move 5, with a pair attacked",
            share(&chances, &is_threatened, &is_sacrifice),
        ),
        (
            "Percent of chances taken after move 5, with none attacked",
            share(&chances, &|turn| !is_threatened(turn), &is_sacrifice),
        ),
        ("Percent of first sacrifices with the ab or gh pair", first_with(0)),
        ("Percent of first sacrifices with the bc or fg pair", first_with(1)),
        ("Percent of first sacrifices with the cd or ef pair", first_with(2)),
        ("Percent of first sacrifices with the de pair", first_with(3)),
        ("Percent of later sacrifices with the cd or ef pair", {
            let is_later = |turn: &Turn| firsts.iter().all(|first| !std::ptr::eq(first.0, turn.0));
            share(&sacrifices, &is_later, &|&(_, mv)| distance_from_edge(mv) == 2)
        }),
        ("Percent of sacrifices for a bishop", share(&sacrifices, &|_| true, &is_bishop)),
        ("Percent for a bishop on b2, g2, b7 or g7", share(&sacrifices, &is_fianchetto, &is_bishop)),
        ("Percent for a bishop elsewhere", share(&sacrifices, &|turn| !is_fianchetto(turn), &is_bishop)),
    ];
    figures.map(|(name, evidence)| (name.into(), evidence)).into()
}

/// The number of files between the edge of the board and the outer of a sacrifice's two pawns.
fn distance_from_edge(sacrifice: Move) -> i8 {
    let distance = |square: Square| square.file().min(7 - square.file());
    distance(sacrifice.from()).min(distance(sacrifice.to()))
}

/// Whether the opponent could take a pawn that the mover can now sacrifice.
fn is_pair_attacked(position: &Position) -> bool {
    let own_moves = position.legal_moves();
    let is_paired = |square: Square| own_moves.iter().any(|mv| mv.is_sacrifice() && mv.to() == square);
    position.pass().is_some_and(|passed| passed.legal_moves().iter().any(|mv| is_paired(mv.to())))
}

#[cfg(test)]
mod tests {
    use engine::{Game, Variant};

    use super::*;

    #[test]
    fn a_short_game_is_counted_right() {
        let fen = engine::START_FEN.replace("0 1", "0 6");
        let mut game = Game::new(Position::from_fen(&fen, Variant::Sacrifice).unwrap());
        for text in ["axb2=B", "hxg7=R", "cxd2=R", "Nf6"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let mut figures = evidence(&Record { opening: 0, game, scores: vec![0; 4], white_half_points: 1 });
        let mut figure = |words: &str| {
            figures.iter_mut().find(|(name, _)| name.contains(words)).unwrap().1.estimate().unwrap()[0]
                .round()
        };
        // After the first move, the rooks and the bishop always attack some pair.
        assert_eq!(["pair attacked", "none attacked"].map(&mut figure), [67.0, 100.0]);
        assert_eq!(
            ["first sacrifices with the ab", "later", "on b2", "elsewhere"].map(figure),
            [100.0, 100.0, 50.0, 0.0]
        );
    }
}
