//! PGN, in and out.
//!
//! Reading has three steps, each fed by the one before: `decode` turns bytes into lines, `reader`
//! splits them into games without knowing any rules, and `check` plays the moves. One game is in
//! memory at a time.

mod check;
mod decode;
mod reader;
mod step;
mod tags;
#[cfg(test)]
mod tests;
mod words;
mod writer;

use std::fmt;

use app::model::{Item, Manuscript};
use engine::{Color, Game, Position};

use check::{Draft, Token};
pub use decode::Lines;
pub use reader::{Entry, Reader};
pub use step::Step;
pub use tags::Tags;
pub use writer::{Written, movetext};

/// Variations may lie inside one another this deep.
pub const MAX_NESTING: usize = 100;
/// The most text in one game, and so in one line or comment.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The fifty-move rule ends every game before this.
pub const MAX_PLIES: usize = 12_000;

/// A game whose moves are all legal, with everything that was written about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// All but `Result`, `Variant`, `SetUp` and `FEN`, which the other fields decide.
    pub tags: Tags,
    pub start: Position,
    /// The moves, comments and variations, in the order of writing.
    pub items: Vec<Item<Step>>,
    /// The main line, or what follows its last null move if it has any.
    pub game: Game,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Win(Color),
    Draw,
    Unknown,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Score::Win(Color::White) => "1-0",
            Score::Win(Color::Black) => "0-1",
            Score::Draw => "1/2-1/2",
            Score::Unknown => "*",
        })
    }
}

/// Why a game cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Flaw {
    pub line: u64,
    pub cause: String,
}

impl Flaw {
    fn at(line: u64, cause: impl Into<String>) -> Flaw {
        Flaw { line, cause: cause.into() }
    }
}

impl Document {
    /// The items, with each move turned into whatever `describe` makes of it and the position before it.
    pub fn describe<T>(&self, mut describe: impl FnMut(&Position, Step) -> T) -> Vec<Item<T>> {
        let (mut before, mut now, mut outer) = (self.start.clone(), self.start.clone(), Vec::new());
        let mut visit = |item: &Item<Step>| {
            match item {
                Item::Move(step) => {
                    let next = step.play(&now).expect("a document's moves are legal");
                    before = std::mem::replace(&mut now, next);
                }
                Item::Open => outer.push((before.clone(), std::mem::replace(&mut now, before.clone()))),
                Item::Close => (before, now) = outer.pop().expect("a document's brackets match"),
                Item::Glyph(_) | Item::Comment(_) => {}
            }
            item.map(|&step| describe(&before, step))
        };
        self.items.iter().map(&mut visit).collect()
    }

    pub fn parse_all(text: &str) -> impl Iterator<Item = Result<Document, Flaw>> {
        Reader::new(Lines::new(text.as_bytes(), None)).filter_map(|entry| match entry {
            Entry::Game(game) => Some(game.map(|document| *document)),
            Entry::Remark(_) => None,
        })
    }

    /// Reads the first game of a text.
    pub fn parse(text: &str) -> Result<Document, Flaw> {
        Document::parse_all(text).next().unwrap_or_else(|| Err(Flaw::at(1, "there is no game in this text")))
    }

    /// Checks a game that comes as a list of items, exactly as one that comes as text is checked.
    pub fn assemble(Manuscript { variant, fen, tags, result, items }: Manuscript) -> Result<Document, Flaw> {
        let mut draft = Draft::default();
        let derived = [("Variant", Some(variant.to_string())), ("FEN", fen), ("Result", result)];
        for (name, value) in
            derived.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).chain(tags)
        {
            if !tags::is_name(&name) {
                return Err(Flaw::at(1, format!("'{name:.40}' cannot be the name of a tag")));
            }
            draft.add_tag(1, &name, value);
        }
        for item in items {
            let item = if let Item::Comment(text) = item {
                words::comment(&text).map(Item::Comment)
            } else {
                Some(item)
            };
            item.into_iter().for_each(|item| draft.push(1, Token::Item(item)));
        }
        draft.check()
    }
}
