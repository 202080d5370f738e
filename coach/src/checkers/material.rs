//! What a line of play wins.

use checkers::{Game, Move, Position};
use engine::Color;

/// A gain counts if it is still there this many plies later.
const KEPT_PLIES: usize = 3;

/// Some captured pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pieces {
    pub men: usize,
    pub kings: usize,
}

impl Pieces {
    pub fn count(self) -> usize {
        self.men + self.kings
    }

    /// In thirds of a man.
    fn worth(self) -> usize {
        3 * self.men + 4 * self.kings
    }

    fn in_words(self) -> String {
        let kinds = [(self.men, "a man", "men"), (self.kings, "a king", "kings")]
            .into_iter()
            .filter(|kind| kind.0 > 0);
        let words = kinds.map(
            |(count, one, many)| if count == 1 { one.into() } else { format!("{} {many}", number(count)) },
        );
        Vec::from_iter(words).join(" and ")
    }
}

fn number(count: usize) -> String {
    ["one", "two", "three", "four", "five", "six"]
        .get(count - 1)
        .map_or(count.to_string(), |&word| word.into())
}

/// The pieces that have changed hands when a side comes out ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Haul {
    /// The length of the line up to its last jump.
    pub plies: usize,
    pub taken: Pieces,
    pub given: Pieces,
}

impl Haul {
    /// The first exchange in a line that leaves `color` ahead, if it is over within this many plies.
    pub fn of(line: &Game, color: Color, plies: usize) -> Option<Haul> {
        let mut haul = Haul::default();
        let mut first = None::<Haul>;
        for (pair, &mv) in line.positions().windows(2).zip(line.moves()) {
            if first.is_some_and(|first| haul.plies >= first.plies + KEPT_PLIES && !pair[0].must_jump()) {
                break;
            }
            haul.add(&pair[0], mv, color);
            if !pair[1].must_jump() {
                first = first.or(Some(haul)).filter(|_| haul.profit() > 0);
            }
        }
        first.filter(|first| first.plies <= plies)
    }

    fn add(&mut self, position: &Position, mv: Move, color: Color) {
        self.plies += 1;
        let pieces = if position.turn() == color { &mut self.taken } else { &mut self.given };
        for victim in mv.hops().filter_map(|hop| position.piece_at(hop.over)) {
            *(if victim.is_king { &mut pieces.kings } else { &mut pieces.men }) += 1;
        }
    }

    pub fn profit(self) -> usize {
        self.taken.worth().saturating_sub(self.given.worth())
    }

    /// Such as "a man", "two for one" or "a king for a man".
    pub fn in_words(self) -> String {
        match (self.given.count(), self.taken.kings + self.given.kings) {
            (0, _) => self.taken.in_words(),
            (given, 0) => format!("{} for {}", number(self.taken.men), number(given)),
            _ => format!("{} for {}", self.taken.in_words(), self.given.in_words()),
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
