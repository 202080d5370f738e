//! PGN, and its checkers dialect PDN, in and out. One file may hold both.
//!
//! Reading has four steps, each fed by the one before: `decode` turns bytes into lines, `reader`
//! splits them into games, `raw_game` gathers a game's words, and `walk` plays its moves. Only the last
//! asks the rules anything. One game is in memory at a time.
//!
//! The many ways of spelling one thing are known only to `words`, `tags` and `comment`.

mod comment;
mod cursor;
mod decode;
mod header;
mod raw_game;
mod reader;
mod tags;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tolerance_tests;
mod variant;
mod walk;
mod words;
mod writer;

use std::fmt;

use engine::Color;
use model::{Item, Move, StudyText, Variant};

use crate::Game;
use cursor::Cursor;
pub use decode::Lines;
use header::Tag;
use raw_game::{RawGame, Token};
pub use reader::{Entry, Reader};
pub use tags::Tags;
pub use writer::{Written, movetext};

/// Variations may lie inside one another this deep.
pub const MAX_NESTING: usize = 100;
/// The most tags in a game, beside those that every game is written with.
const MAX_TAGS: usize = 200;
/// The most moves in a game with all its variations. Describing them takes about a kilobyte each.
pub const MAX_MOVES: usize = 50_000;
/// The most text in one game's tags and annotations, and again in its moves.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// Escapes can double a tag's length.
const MAX_LINE_BYTES: usize = 3 * MAX_GAME_BYTES;
const CHECKED: &str = "a document has been checked";

/// A game whose moves are all legal, with everything that was written about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// All but `Result`, the variant's, `SetUp` and `FEN`, which the other fields decide.
    pub tags: Tags,
    /// A game with no moves.
    pub start: Game,
    /// The moves, comments and variations, in the order of writing.
    pub items: Vec<Item<Written>>,
    /// The main line, or what follows its last null move if it has any.
    pub game: Game,
    pub score: Score,
}

/// A result as it is written. The first side is the one that moves first from the usual start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    FirstWins,
    SecondWins,
    Draw,
    Unknown,
}

impl Score {
    /// Of a game that has ended.
    pub fn of(variant: Variant, winner: Option<Color>) -> Score {
        match winner {
            Some(winner) if winner == variant.style().first_mover => Score::FirstWins,
            Some(_) => Score::SecondWins,
            None => Score::Draw,
        }
    }

    pub fn winner(self, variant: Variant) -> Option<Color> {
        variant.sides().into_iter().find(|&side| Score::of(variant, Some(side)) == self)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Score::FirstWins => "1-0",
            Score::SecondWins => "0-1",
            Score::Draw => "1/2-1/2",
            Score::Unknown => "*",
        })
    }
}

/// Why a game cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub line: u64,
    pub cause: String,
}

impl ReadError {
    fn at(line: u64, cause: impl Into<String>) -> ReadError {
        ReadError { line, cause: cause.into() }
    }
}

impl Document {
    fn main_line(&self) -> impl Iterator<Item = &Written> {
        self.items
            .iter()
            .scan(0, |depth, item| {
                *depth += i32::from(matches!(item, Item::Open)) - i32::from(matches!(item, Item::Close));
                Some(if let (Item::Move(written), 0) = (item, *depth) { Some(written) } else { None })
            })
            .flatten()
    }

    /// The plies of the main line.
    pub fn length(&self) -> usize {
        self.main_line().count()
    }

    /// The main line as games, with a new one after each null move. There is always a first.
    pub fn main_line_parts(&self) -> Vec<Game> {
        if self.length() == self.game.ply() {
            return vec![self.game.clone()];
        }
        let mut cursor = Cursor::at(self.start.clone());
        let mut parts = Vec::new();
        for written in self.main_line() {
            parts.extend(cursor::is_null_move(&written.notation).then(|| cursor.game.clone()));
            cursor.play(&written.notation).expect(CHECKED);
        }
        parts.push(cursor.game);
        parts
    }

    /// The items, with each move described in full.
    pub fn described(&self) -> Vec<Item<Move>> {
        let mut cursor = Cursor::at(self.start.clone());
        let mut outer = Vec::new();
        let visit = |item: &Item<Written>| {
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

    pub fn parse_all(text: &str) -> impl Iterator<Item = Result<Document, ReadError>> {
        Reader::new(Lines::new(text.as_bytes(), None)).filter_map(|entry| match entry {
            Entry::Game(game) => Some(game.map(|document| *document)),
            Entry::Doubt(_) | Entry::Remark(_) => None,
        })
    }

    /// Reads the first game of a text.
    pub fn parse(text: &str) -> Result<Document, ReadError> {
        Document::parse_all(text)
            .next()
            .unwrap_or_else(|| Err(ReadError::at(1, "there is no game in this text")))
    }

    /// Checks a game that comes as a list of items, exactly as one that comes as text is checked.
    pub fn assemble(
        StudyText { variant, fen, tags, result, items }: StudyText,
    ) -> Result<Document, ReadError> {
        let mut game = RawGame::default();
        let derived = [("Variant", Some(variant.to_string())), ("FEN", fen), ("Result", result)];
        for (name, value) in
            derived.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).chain(tags)
        {
            if !tags::is_name(&name) {
                return Err(ReadError::at(1, format!("'{name:.40}' cannot be the name of a tag")));
            }
            game.add_tag(Tag { line: 1, name, value, follows_blank_line: false });
        }
        for item in items {
            match item {
                Item::Move(text) => game.push(1, Token::Move(text)),
                Item::Glyph(number) => game.push(1, Token::Glyph(number)),
                Item::Comment(text) => {
                    comment::tidy(&text, 1).into_iter().for_each(|text| game.push(1, Token::Comment(text)));
                }
                Item::Open => game.open(1),
                Item::Close => game.close(1),
            }
        }
        game.check().map(|(document, _)| document)
    }
}
