//! A puzzle of sacrifice chess, and its line in an EPD file.

use std::fmt;

use engine::{Game, Position, Variant};
use model::Theme;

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

/// A FEN without its move counters.
pub fn epd(position: &Position) -> String {
    Vec::from_iter(position.fen().split(' ').take(4)).join(" ")
}

fn replay(fen: &str, moves: &str) -> Option<Game> {
    let mut game = Game::new(Position::from_fen(fen, Variant::Sacrifice).ok()?);
    for notation in moves.split(' ') {
        game.play(game.position().parse_san(notation).ok()?).ok()?;
    }
    Some(game)
}

fn notation(game: &Game) -> Vec<String> {
    arbiter::chess::notation(&game.positions()[0], game.moves()).collect()
}

impl Exercise {
    pub const HEADING: &str = "# Written by `lab puzzles`. c0 holds the themes, c1 the rating, and c2 the position before and the move from it.";

    pub fn read(line: &str) -> Option<Exercise> {
        let operations = line.splitn(5, ' ').nth(4)?;
        let operand = |name: &str| {
            let found = operations
                .split(';')
                .find_map(|operation| operation.trim().strip_prefix(name)?.strip_prefix(' '));
            found.map(|text| text.trim_matches('"'))
        };
        let lead_in = match operand("c2") {
            Some(text) => Some(text.rsplit_once(' ').and_then(|(fen, mv)| replay(fen, mv))?),
            None => None,
        };
        let start =
            lead_in.as_ref().map_or(line.strip_suffix(operations)?.into(), |game| game.position().fen());
        Some(Exercise {
            id: operand("id")?.into(),
            rating: operand("c1")?.parse().ok()?,
            themes: operand("c0")?.split(' ').map(Theme::named).collect::<Option<_>>()?,
            solution: replay(&start, operand("pv")?)?,
            lead_in,
        })
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, themes) =
            (notation(&self.solution), Vec::from_iter(self.themes.iter().map(|theme| theme.name())));
        write!(f, "{} bm {}; pv {};", epd(&self.solution.positions()[0]), moves[0], moves.join(" "))?;
        if self.solution.position().is_checkmate() {
            write!(f, " dm {};", moves.len().div_ceil(2))?;
        }
        write!(f, " id \"{}\"; c0 \"{}\"; c1 \"{}\";", self.id, themes.join(" "), self.rating)?;
        self.lead_in
            .iter()
            .try_for_each(|game| write!(f, " c2 \"{} {}\";", epd(&game.positions()[0]), notation(game)[0]))
    }
}
