//! A game as it is written down, with comments and variations.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// One element of a game's PGN text. A game is a flat list of items, so deep variations need no recursion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Item<Move> {
    Move(Move),
    /// A numeric annotation glyph, such as 1 for `!`.
    Glyph(u8),
    Comment(String),
    /// Begins a variation, which is an alternative to the last move.
    Open,
    /// Ends the innermost variation.
    Close,
}

impl<Move> Item<Move> {
    /// Converts the move, if this item is one, and copies any other item.
    pub fn map<Other>(&self, convert: impl FnOnce(&Move) -> Other) -> Item<Other> {
        match self {
            Item::Move(mv) => Item::Move(convert(mv)),
            Item::Glyph(number) => Item::Glyph(*number),
            Item::Comment(text) => Item::Comment(text.clone()),
            Item::Open => Item::Open,
            Item::Close => Item::Close,
        }
    }
}

/// Each sign with the number of its glyph. Where a glyph has several signs, the first is the one shown.
#[rustfmt::skip]
pub const SIGNS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("⩲", 14), ("+/=", 14), ("=+", 15), ("⩱", 15),
    ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("+--", 18), ("-+", 19),
    ("--+", 19), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("⇆", 132), ("∆", 140),
    ("N", 146), ("TN", 146), ("○", 26), ("⊕", 138), ("∇", 141), ("⌓", 142), ("≥", 142), (">=", 142),
    ("≤", 143), ("<=", 143), ("RR", 145), ("⇔", 239), ("⇗", 240), ("⊞", 241), ("⟫", 242), ("⟪", 243),
    ("✕", 244), ("⊥", 245),
];

/// The glyphs whose signs stand before their move, such as `⌓` for "better is".
const PREFIX_GLYPHS: RangeInclusive<u8> = 140..=145;

/// Returns the glyph whose sign stands for this one too. The standard has a glyph for each side and each
/// degree of an idea, where books have one sign.
fn with_the_same_sign(glyph: u8) -> u8 {
    match glyph {
        8 => 7,
        9 => 4,
        11 | 12 | 144 => 10,
        20 => 18,
        21 => 19,
        23 => 22,
        24..=29 | 238 => 26,
        30..=35 => 32,
        36..=39 => 36,
        41 => 40,
        42..=47 => 44,
        130..=135 => 132,
        136..=139 => 138,
        other => other,
    }
}

/// The glyphs that say how good a move is: `!`, `?`, `!!`, `??`, `!?` and `?!`.
pub const MOVE_QUALITY_GLYPHS: RangeInclusive<u8> = 1..=6;

/// Returns the text that follows a move for a glyph. A sign of the move's quality, such as `!`, touches the
/// move. Any other sign begins with a no-break space.
pub fn sign(glyph: u8) -> String {
    let sign = match SIGNS.iter().find(|(_, number)| *number == with_the_same_sign(glyph)) {
        Some((sign, _)) => sign.to_string(),
        None => format!("${glyph}"),
    };
    if MOVE_QUALITY_GLYPHS.contains(&glyph) { sign } else { format!("\u{a0}{sign}") }
}

/// Returns a move's text with the signs of its glyphs, each on its proper side.
pub fn with_signs(text: &str, glyphs: &[u8]) -> String {
    let (before, after): (Vec<u8>, Vec<u8>) = glyphs.iter().partition(|glyph| PREFIX_GLYPHS.contains(glyph));
    let before = before.into_iter().map(|glyph| format!("{}\u{a0}", sign(glyph).trim_start()));
    before.chain([text.into()]).chain(after.into_iter().map(sign)).collect()
}

/// A part of a comment: either a command for programs, such as `[%clk 0:05:00]`, or text for people.
pub(crate) struct Segment<'a> {
    pub text: &'a str,
    pub is_command: bool,
}

/// Splits a comment into its commands and the text between them.
pub(crate) fn segments(comment: &str) -> impl Iterator<Item = Segment<'_>> {
    let command_at = |text: &str| {
        let name = text.strip_prefix("[%")?.split([' ', ']']).next()?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        text.find(']').filter(|_| is_name).map(|end| end + 1)
    };
    let mut rest = comment;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?.len_utf8();
        let command = command_at(rest);
        let length = command.unwrap_or_else(|| rest[first..].find("[%").map_or(rest.len(), |at| first + at));
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(Segment { text, is_command: command.is_some() })
    })
}

/// Returns a comment without its commands, such as `[%clk 0:05:00]`.
pub fn without_commands(comment: &str) -> String {
    let prose: String = segments(comment).filter(|part| !part.is_command).map(|part| part.text).collect();
    prose.trim().into()
}

/// Returns a comment's commands, each followed by a space.
pub fn commands(comment: &str) -> String {
    segments(comment).filter(|part| part.is_command).flat_map(|part| [part.text, " "]).collect()
}

/// Returns the time in a comment's `[%clk 0:04:58.3]` command as a clock shows it: `4:58`.
pub fn clock_time(comment: &str) -> Option<String> {
    let command =
        segments(comment).filter(|part| part.is_command).find_map(|part| part.text.strip_prefix("[%clk"))?;
    let time = command.split([']', '.']).next()?.trim();
    let seconds =
        time.split(':').try_fold(0_u32, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    Some(crate::clock_reading(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_time_is_read_as_sites_write_it() {
        let times =
            ["[%eval 1] [%clk 0:04:58.3] good", "[%clk 1:30:00]", "[%clk  9:07 ]", "[%clk soon]", "4:58"];
        assert_eq!(times.map(clock_time).map(Option::unwrap_or_default), ["4:58", "1:30:00", "9:07", "", ""]);
    }

    #[test]
    fn a_glyph_is_shown_as_its_sign() {
        assert_eq!(with_signs("2... Nc6", &[142, 1, 11, 133]).replace('\u{a0}', " "), "⌓ 2... Nc6! = ⇆");
        assert_eq!(sign(199), "\u{a0}$199");
    }

    #[test]
    fn only_a_named_command_is_hidden() {
        let comment = "[%clk 0:05:00] wins [%50 of games] öften [%csl Ra1] [%open";
        assert_eq!(without_commands(comment), "wins [%50 of games] öften  [%open");
        assert_eq!(commands(comment), "[%clk 0:05:00] [%csl Ra1] ");
    }
}
