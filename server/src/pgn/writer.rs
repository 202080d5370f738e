//! Writing PGN in the standard's export format, in UTF-8.

use std::fmt;

use app::model::Item;
use engine::{Color, Position, Variant};

use super::{Document, Step};

const WIDTH: usize = 79;
/// The tags that every game has, before `Result`, with their values for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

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
        let start = &self.start;
        if start.variant() == Variant::Sacrifice {
            tag("Variant", "Sacrifice")?;
        }
        if *start != Position::start(start.variant()) {
            tag("SetUp", "1")?;
            tag("FEN", &start.fen())?;
        }
        for (name, value) in &self.tags.0 {
            if !ROSTER.iter().any(|(listed, _)| listed.eq_ignore_ascii_case(name)) {
                tag(name, value)?;
            }
        }
        let mut words = movetext(&self.describe(Written::of), |number| format!("${number}"));
        words.push(self.score.to_string());
        write!(f, "\n{}\n\n", wrap(&words))
    }
}

/// A move as it is printed.
pub struct Written {
    number: u32,
    side: Color,
    notation: String,
}

impl Written {
    pub fn of(before: &Position, step: Step) -> Written {
        Written {
            number: before.fullmove_number(),
            side: before.turn(),
            notation: step.notation(before).unwrap_or_default(),
        }
    }
}

pub fn movetext(items: &[Item<Written>], spell_glyph: fn(u8) -> String) -> Vec<String> {
    let (mut words, mut needs_number, mut opening) = (Vec::<String>::new(), true, "");
    for item in items {
        let first = words.len();
        match item {
            Item::Move(Written { number, side, notation }) => {
                match side {
                    Color::White => words.push(format!("{number}.")),
                    Color::Black if needs_number => words.push(format!("{number}...")),
                    Color::Black => {}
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
        // At the start of a line, these would look like a tag and an escape.
        let may_break = !word.starts_with(['[', '%']);
        if !text.is_empty() {
            let is_full = may_break && text.len() - line_start + 1 + word.len() > WIDTH;
            text.push(if is_full { '\n' } else { ' ' });
            line_start = if is_full { text.len() } else { line_start };
        }
        text.push_str(word);
    }
    text
}
