//! Writing PGN in the standard's export format, and PDN by the writing rules of PDN 3.0. Both are in UTF-8.

use std::borrow::Cow;
use std::fmt::{self, Write};

use model::{Item, Variant};

use super::comment::{UNSAFE_LINE_STARTS, is_list_marker};
use super::document::Document;
use super::score::Score;
use super::tags::ROSTER;
use super::variant;
use super::written_move::WrittenMove;

const WIDTH: usize = 79;

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tag = |name: &str, value: &str| {
            let is_plain = !value.contains(|c: char| matches!(c, '\\' | '"') || c.is_control());
            let escaped = || value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{}\"]", if is_plain { Cow::from(value) } else { escaped().into() })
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
        let mut text = Movetext::of(&self.items, |number| format!("${number}"), WIDTH);
        // In PDN only `*` may end a game, since a result such as `1-1` looks like a move.
        let ending = if self.start.variant() == Variant::Checkers { Score::Unknown } else { self.score };
        text.add(&ending.to_string(), true);
        write!(f, "\n{}\n\n", text.text)
    }
}

/// Writes moves and annotations without wrapping the lines.
pub fn movetext(items: &[Item<WrittenMove>], spell_glyph: fn(u8) -> String) -> String {
    Movetext::of(items, spell_glyph, usize::MAX).text
}

/// Movetext under construction, wrapped at `width`.
struct Movetext {
    text: String,
    width: usize,
    line_start: usize,
    /// The offset of the space before the last word, if a line may end there.
    last_gap: Option<usize>,
    /// An opening bracket that is waiting to be written directly before the next word.
    opening: &'static str,
}

impl Movetext {
    fn of(items: &[Item<WrittenMove>], spell_glyph: fn(u8) -> String, width: usize) -> Movetext {
        let text = String::with_capacity(7 * items.len());
        let mut out = Movetext { text, width, line_start: 0, last_gap: None, opening: "" };
        let mut needs_number = true;
        let mut word = String::new();
        for item in items {
            match item {
                Item::Move(WrittenMove { number, is_first, notation }) => {
                    if *is_first || needs_number {
                        word.clear();
                        _ = write!(word, "{number}{}", if *is_first { "." } else { "..." });
                        out.add(&word, true);
                    }
                    out.add(notation, true);
                }
                Item::Glyph(number) => out.add(&spell_glyph(*number), true),
                Item::Comment(text) => out.add_comment(&format!("{{{text}}}")),
                Item::Open => out.opening = "(",
                Item::Close => out.extend_word(")"),
            }
            // The second side's move repeats its number after a comment or a variation.
            needs_number = match item {
                Item::Move(_) => false,
                Item::Glyph(_) => needs_number,
                Item::Comment(_) | Item::Open | Item::Close => true,
            };
        }
        out
    }

    /// Adds a comment, and never breaks a line where that would change how the comment is read back.
    fn add_comment(&mut self, comment: &str) {
        if comment.contains('\n') {
            self.add("", true);
            self.break_line();
            for line in comment.split_inclusive('\n') {
                self.text.extend([if line.starts_with(UNSAFE_LINE_STARTS) { " " } else { "" }, line]);
            }
            self.line_start = self.text.rfind('\n').map_or(0, |end| end + 1);
            return;
        }
        for word in comment.split(' ') {
            let is_special = word.starts_with(|c: char| UNSAFE_LINE_STARTS.contains(&c) || c.is_whitespace())
                || is_list_marker(word);
            self.add(word, !is_special && !self.text.ends_with(char::is_whitespace));
        }
    }

    fn add(&mut self, word: &str, may_break: bool) {
        self.last_gap = (may_break && !self.text.is_empty()).then_some(self.text.len());
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(std::mem::take(&mut self.opening));
        self.extend_word(word);
    }

    fn extend_word(&mut self, text: &str) {
        self.text.push_str(text);
        if self.text.len() - self.line_start > self.width {
            self.break_line();
        }
    }

    /// Moves the last word to a new line, if a line may end before that word.
    fn break_line(&mut self) {
        if let Some(gap) = self.last_gap.take() {
            self.text.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }
}
