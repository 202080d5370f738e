//! A game that has been read and checked, with its tags, comments and variations.

use model::{Item, Move};

use super::cursor::{self, Cursor};
use super::score::Score;
use super::tags::Tags;
use super::written_move::WrittenMove;
use crate::game::Game;

const CHECKED: &str = "a document's moves and variations have been checked";

/// A game whose moves are all legal, with everything that was written about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The tags, except `Result`, `SetUp`, `FEN` and the variant's tag. Those are written from the other
    /// fields.
    pub tags: Tags,
    /// The start position, as a game with no moves.
    pub start: Game,
    /// The moves, comments and variations, in the order of writing.
    pub items: Vec<Item<WrittenMove>>,
    /// The main line. If that has null moves, this game holds only the part after the last one.
    pub game: Game,
    pub score: Score,
}

impl Document {
    fn main_line(&self) -> impl Iterator<Item = &WrittenMove> {
        let mut depth = 0;
        self.items.iter().filter_map(move |item| {
            match item {
                Item::Open => depth += 1,
                Item::Close => depth -= 1,
                Item::Move(written) if depth == 0 => return Some(written),
                _ => {}
            }
            None
        })
    }

    /// The number of plies in the main line.
    pub fn length(&self) -> usize {
        self.main_line().count()
    }

    /// Splits the main line into games, starting a new game after each null move. The list is never empty.
    pub fn main_line_parts(&self) -> Vec<Game> {
        if self.length() == self.game.ply() {
            return vec![self.game.clone()];
        }
        let mut cursor = Cursor::at(self.start.clone());
        let mut parts = Vec::new();
        for written in self.main_line() {
            if cursor::is_null_move(&written.notation) {
                parts.push(cursor.game.clone());
            }
            cursor.play(&written.notation).expect(CHECKED);
        }
        parts.push(cursor.game);
        parts
    }

    /// Returns the items, with each move described in full for the browser.
    pub fn described(&self) -> Vec<Item<Move>> {
        let mut cursor = Cursor::at(self.start.clone());
        let mut outer = Vec::new();
        let visit = |item: &Item<WrittenMove>| {
            match item {
                Item::Move(written) => cursor.play(&written.notation).expect(CHECKED),
                Item::Open => {
                    let branch = cursor.branch().expect(CHECKED);
                    outer.push(std::mem::replace(&mut cursor, branch));
                }
                Item::Close => cursor = outer.pop().expect(CHECKED),
                Item::Glyph(_) | Item::Comment(_) => {}
            }
            item.map(|_| cursor.described())
        };
        self.items.iter().map(visit).collect()
    }
}
