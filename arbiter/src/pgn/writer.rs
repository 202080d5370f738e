//! Writing PGN in the standard's export format, in UTF-8.

use std::fmt;

use model::Item;

use super::tags::ROSTER;
use super::{Document, variant};
use crate::Game;

const WIDTH: usize = 79;

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tag = |name: &str, value: &str| {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")
        };
        for (name, unknown) in ROSTER {
            tag(name, self.tags.get(name).unwrap_or(unknown))?;
        }
        tag("Result", &self.score.to_string())?;
        if let Some((name, value)) = variant::tag(self.start.variant(), &self.tags) {
            tag(name, value)?;
        }
        if !self.start.has_usual_start() {
            tag("SetUp", "1")?;
            tag("FEN", &self.start.start_fen())?;
        }
        for (name, value) in &self.tags.0 {
            if !ROSTER.iter().any(|(listed, _)| listed.eq_ignore_ascii_case(name)) {
                tag(name, value)?;
            }
        }
        let mut words = movetext(&self.items, |number| format!("${number}"));
        words.push(self.score.to_string());
        write!(f, "\n{}\n\n", wrap(&words))
    }
}

/// A move as it is printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub(super) number: u32,
    /// Whether it is the first of the two moves with its number.
    pub(super) is_first: bool,
    pub(super) notation: String,
}

impl Written {
    /// The move that was played after `ply` others.
    pub fn of(game: &Game, ply: usize) -> Written {
        Written::at(game, ply, game.notation(ply))
    }

    pub(super) fn at(game: &Game, ply: usize, notation: String) -> Written {
        let before = game.position(ply);
        Written {
            number: before.move_number(),
            is_first: before.turn() == game.variant().style().first_mover,
            notation,
        }
    }
}

pub fn movetext(items: &[Item<Written>], spell_glyph: fn(u8) -> String) -> Vec<String> {
    let (mut words, mut needs_number, mut opening) = (Vec::<String>::new(), true, "");
    for item in items {
        let first = words.len();
        match item {
            Item::Move(Written { number, is_first, notation }) => {
                if *is_first || needs_number {
                    words.push(format!("{number}{}", if *is_first { "." } else { "..." }));
                }
                words.push(notation.clone());
            }
            Item::Glyph(number) => words.push(spell_glyph(*number)),
            Item::Comment(text) => words.extend(format!("{{{text}}}").split(' ').map(String::from)),
            Item::Open => opening = "(",
            Item::Close => words.last_mut().into_iter().for_each(|last| last.push(')')),
        }
        if let Some(word) = words.get_mut(first) {
            word.insert_str(0, std::mem::take(&mut opening));
        }
        needs_number = !matches!(item, Item::Move(_)) && (needs_number || !matches!(item, Item::Glyph(_)));
    }
    words
}

fn wrap(words: &[String]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words {
        // At the start of a line, these would look like a tag and an escape. A no-break space at either
        // end of one would be lost.
        let may_break = !word.starts_with(|c: char| matches!(c, '[' | '%') || c.is_whitespace())
            && !text.ends_with(char::is_whitespace);
        if !text.is_empty() {
            let is_full = may_break && text.len() - line_start + 1 + word.len() > WIDTH;
            text.push(if is_full { '\n' } else { ' ' });
            line_start = if is_full { text.len() } else { line_start };
        }
        text.push_str(word);
    }
    text
}
