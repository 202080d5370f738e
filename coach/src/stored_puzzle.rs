//! A puzzle as the puzzle files store it: one line of EPD.

use std::fmt;

use arbiter::{Game, Spelling};
use engine::shared::without_counters;
use model::{Outcome, Theme, Variant};

/// A puzzle of a puzzle file. It is displayed as its line of EPD.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredPuzzle {
    pub id: String,
    pub rating: u32,
    pub themes: Vec<Theme>,
    /// A game of one move: the opponent's move that leads to the puzzle's position.
    pub lead_in: Option<Game>,
    /// The solution, which begins and ends with a move of the solver's.
    pub solution: Game,
}

fn replay(variant: Variant, fen: &str, moves: &str) -> Option<Game> {
    let mut game = Game::set_up(variant, Some(fen)).ok()?;
    for notation in moves.split(' ') {
        game.make(notation, Spelling::Any).ok()?;
    }
    Some(game)
}

impl StoredPuzzle {
    /// The first line of a puzzle file.
    pub const HEADING: &str = "# Written by `lab puzzles`. c0 holds the themes, c1 the rating, and c2 the position before and the move from it.";

    /// Makes a puzzle whose id comes from its position.
    pub fn new(lead_in: Option<Game>, solution: Game, themes: Vec<Theme>, rating: u32) -> StoredPuzzle {
        let id = format!("{:08x}", solution.position(0).key() >> 32);
        StoredPuzzle { id, rating, themes, lead_in, solution }
    }

    /// Reads a line of a puzzle file. Returns `None` if the line is malformed or has an illegal move.
    pub fn read(variant: Variant, line: &str) -> Option<StoredPuzzle> {
        let (fen, operations) = line.split_once(" bm ")?;
        let operand = |name: &str| {
            let found = operations
                .split(';')
                .find_map(|operation| operation.trim().strip_prefix(name)?.strip_prefix(' '));
            found.map(|text| text.trim_matches('"'))
        };
        let lead_in = match operand("c2") {
            Some(text) => Some(text.rsplit_once(' ').and_then(|(fen, mv)| replay(variant, fen, mv))?),
            None => None,
        };
        let start = lead_in.as_ref().map_or(fen.into(), |game| game.now().frame().fen);
        Some(StoredPuzzle {
            id: operand("id")?.into(),
            rating: operand("c1")?.parse().ok()?,
            themes: operand("c0")?.split(' ').map(Theme::named).collect::<Option<_>>()?,
            solution: replay(variant, &start, operand("pv")?)?,
            lead_in,
        })
    }
}

impl fmt::Display for StoredPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.solution.notations();
        let themes = Vec::from_iter(self.themes.iter().map(|theme| theme.name()));
        write!(
            f,
            "{} bm {}; pv {};",
            without_counters(&self.solution.start_fen()),
            moves[0],
            moves.join(" ")
        )?;
        if self.solution.result().0 == Outcome::Checkmate {
            write!(f, " dm {};", moves.len().div_ceil(2))?;
        }
        write!(f, " id \"{}\"; c0 \"{}\"; c1 \"{}\";", self.id, themes.join(" "), self.rating)?;
        if let Some(lead_in) = &self.lead_in {
            write!(f, " c2 \"{} {}\";", without_counters(&lead_in.start_fen()), lead_in.notation(0))?;
        }
        Ok(())
    }
}
