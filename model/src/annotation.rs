//! A game as it is written down, with comments and variations.

use serde::{Deserialize, Serialize};

/// One element of a game's text. A flat list needs no recursion, however deep the variations go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Item<Move> {
    Move(Move),
    /// A numeric annotation glyph, such as 1 for `!`.
    Glyph(u8),
    Comment(String),
    /// Begins an alternative to the last move.
    Open,
    Close,
}

impl<Move> Item<Move> {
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

/// The signs that stand for glyphs. The first for each number is the one that is shown.
#[rustfmt::skip]
pub const SIGNS: [(&str, u8); 37] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("⩲", 14), ("+/=", 14), ("=+", 15), ("⩱", 15),
    ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("+--", 18), ("-+", 19),
    ("--+", 19), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("⇆", 132), ("∆", 140),
    ("N", 146), ("TN", 146),
];

/// A glyph as it is shown after a move. Those that judge the move touch it, and the rest stand apart.
pub fn sign(glyph: u8) -> String {
    let sign =
        SIGNS.iter().find(|sign| sign.1 == glyph).map_or_else(|| format!("${glyph}"), |sign| sign.0.into());
    if (1..=6).contains(&glyph) { sign } else { format!("\u{a0}{sign}") }
}

/// A comment in pieces, each of which is a command such as `[%clk 0:05:00]`, for programs, or is not.
fn pieces(comment: &str) -> impl Iterator<Item = (&str, bool)> {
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
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((piece, command.is_some()))
    })
}

pub fn without_commands(comment: &str) -> String {
    pieces(comment).filter(|piece| !piece.1).map(|piece| piece.0).collect::<String>().trim().into()
}

/// A comment's commands, each followed by a space.
pub fn commands(comment: &str) -> String {
    pieces(comment).filter(|piece| piece.1).flat_map(|piece| [piece.0, " "]).collect()
}

/// The time left by a comment's `[%clk 0:04:58.3]`, as a clock shows it: `4:58`.
pub fn clock_time(comment: &str) -> Option<String> {
    let command =
        pieces(comment).find_map(|(piece, is_command)| piece.strip_prefix("[%clk").filter(|_| is_command))?;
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
    fn only_a_named_command_is_hidden() {
        let comment = "[%clk 0:05:00] wins [%50 of games] öften [%csl Ra1] [%open";
        assert_eq!(without_commands(comment), "wins [%50 of games] öften  [%open");
        assert_eq!(commands(comment), "[%clk 0:05:00] [%csl Ra1] ");
    }
}
