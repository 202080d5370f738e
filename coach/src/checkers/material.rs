//! The material that a line of play wins.

use checkers::{Game, Move, Position};
use engine::Color;

/// A lost piece is blamed for a fault only if the score falls by at least this many hundredths of a man.
pub const MIN_COST_OF_A_PIECE: i32 = 35;
/// A gain counts if it is still there this many plies later.
const KEPT_PLIES: usize = 3;

/// A count of captured pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pieces {
    pub men: usize,
    pub kings: usize,
}

impl Pieces {
    pub fn count(self) -> usize {
        self.men + self.kings
    }

    /// The pieces' value, in thirds of a man.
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

/// The pieces that a side takes and gives in an exchange from which it comes out ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MaterialWon {
    /// The length of the line up to its last jump.
    pub plies: usize,
    pub taken: Pieces,
    pub given: Pieces,
}

impl MaterialWon {
    /// Returns the first exchange in a line that leaves `color` ahead, if that exchange is over within
    /// `plies`.
    pub fn of(line: &Game, color: Color, plies: usize) -> Option<MaterialWon> {
        let mut exchange = MaterialWon::default();
        let mut first = None::<MaterialWon>;
        for (pair, &mv) in line.positions().windows(2).zip(line.moves()) {
            if first.is_some_and(|first| exchange.plies >= first.plies + KEPT_PLIES && !pair[0].must_jump()) {
                break;
            }
            exchange.add(&pair[0], mv, color);
            if !pair[1].must_jump() {
                first = first.or(Some(exchange)).filter(|_| exchange.profit() > 0);
            }
        }
        first.filter(|first| first.plies <= plies)
    }

    fn add(&mut self, position: &Position, mv: Move, color: Color) {
        self.plies += 1;
        let pieces = if position.turn() == color { &mut self.taken } else { &mut self.given };
        for victim in mv.hops().filter_map(|hop| position.piece_at(hop.over)) {
            if victim.is_king {
                pieces.kings += 1;
            } else {
                pieces.men += 1;
            }
        }
    }

    /// The value taken minus the value given, in thirds of a man. A loss counts as zero.
    pub fn profit(self) -> usize {
        self.taken.worth().saturating_sub(self.given.worth())
    }

    /// Describes the exchange, such as "a man", "two for one" or "a king for a man".
    pub fn in_words(self) -> String {
        match (self.given.count(), self.taken.kings + self.given.kings) {
            (0, _) => self.taken.in_words(),
            (given, 0) => format!("{} for {}", number(self.taken.men), number(given)),
            _ => format!("{} for {}", self.taken.in_words(), self.given.in_words()),
        }
    }
}
