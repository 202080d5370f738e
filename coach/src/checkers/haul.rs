//! What a line of play wins.

use checkers::{Game, Move, Position};
use engine::Color;

/// Beyond this many plies, what a line wins is no longer the doing of its first move.
const HORIZON: usize = 12;

/// The pieces that have changed hands when a side comes out ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haul {
    /// The length of the line up to its last jump.
    pub plies: usize,
    pub taken: usize,
    pub given: usize,
    /// How many of those taken were kings.
    pub kings: usize,
}

impl Haul {
    /// The first exchange in a line that leaves `color` ahead, if the rest of the line keeps it so.
    pub fn of(line: &Game, color: Color) -> Option<Haul> {
        let (mut haul, mut first) = (Haul { plies: 0, taken: 0, given: 0, kings: 0 }, None);
        for (pair, &mv) in line.positions().windows(2).zip(line.moves()).take(HORIZON) {
            haul.add(&pair[0], mv, color);
            if !pair[1].must_jump() {
                first = first.or(mv.is_jump().then_some(haul)).filter(|_| haul.taken > haul.given);
            }
        }
        first
    }

    fn add(&mut self, position: &Position, mv: Move, color: Color) {
        self.plies += 1;
        if position.turn() == color {
            self.taken += mv.captures();
            self.kings += mv
                .hops()
                .filter(|hop| position.piece_at(hop.over).is_some_and(|piece| piece.is_king))
                .count();
        } else {
            self.given += mv.captures();
        }
    }

    pub fn profit(self) -> usize {
        self.taken - self.given
    }

    /// Such as "two for one", or "a man" if nothing was given.
    pub fn in_words(self) -> String {
        let number = |count: usize| {
            let words = ["one", "two", "three", "four", "five", "six"];
            words.get(count - 1).map_or(count.to_string(), |&word| word.into())
        };
        match (self.taken, self.given, self.kings) {
            (_, 1.., _) => format!("{} for {}", number(self.taken), number(self.given)),
            (1, _, 0) => "a man".into(),
            (1, _, _) => "a king".into(),
            (_, _, kings) => format!("{} {}", number(self.taken), if kings == 0 { "men" } else { "pieces" }),
        }
    }
}

/// The length of a line up to the first move in which `color` crowns a man.
pub fn plies_to_crown(line: &Game, color: Color) -> Option<usize> {
    let is_king = |position: &Position, square| position.piece_at(square).is_some_and(|piece| piece.is_king);
    let mut turns = line.positions().windows(2).zip(line.moves());
    let ply = turns.position(|(pair, mv)| {
        pair[0].turn() == color && !is_king(&pair[0], mv.from()) && is_king(&pair[1], mv.to())
    });
    ply.map(|ply| ply + 1)
}
