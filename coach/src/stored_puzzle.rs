//! A puzzle, and its line in an EPD file.

use std::fmt;

use arbiter::{Game, Spelling};
use engine::shared::without_counters;
use model::{Outcome, Theme, Variant};

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub id: String,
    pub rating: u32,
    pub themes: Vec<Theme>,
    /// The opponent's last move, from the position before it.
    pub lead_in: Option<Game>,
    /// It begins and ends with the solver's move.
    pub solution: Game,
}

fn replay(variant: Variant, fen: &str, moves: &str) -> Option<Game> {
    let mut game = Game::set_up(variant, Some(fen)).ok()?;
    moves.split(' ').try_for_each(|notation| game.play(notation, Spelling::Any)).ok().map(|()| game)
}

impl Exercise {
    pub const HEADING: &str = "# Written by `lab puzzles`. c0 holds the themes, c1 the rating, and c2 the position before and the move from it.";

    /// Its id goes by the position.
    pub fn new(lead_in: Option<Game>, solution: Game, themes: Vec<Theme>, rating: f64) -> Exercise {
        let id = format!("{:08x}", solution.position(0).key() >> 32);
        Exercise { id, rating: (rating / 10.0).round() as u32 * 10, themes, lead_in, solution }
    }

    pub fn read(variant: Variant, line: &str) -> Option<Exercise> {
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
        Some(Exercise {
            id: operand("id")?.into(),
            rating: operand("c1")?.parse().ok()?,
            themes: operand("c0")?.split(' ').map(Theme::named).collect::<Option<_>>()?,
            solution: replay(variant, &start, operand("pv")?)?,
            lead_in,
        })
    }
}

impl fmt::Display for Exercise {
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
        self.lead_in.iter().try_for_each(|game| {
            write!(f, " c2 \"{} {}\";", without_counters(&game.start_fen()), game.notation(0))
        })
    }
}
