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

/// A comment without commands such as `[%clk 0:05:00]`, which are for programs.
pub fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let start = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.split_once(']').map_or_else(|| format!("[%{part}"), |(_, after)| after.into()));
    format!("{start}{}", rest.collect::<String>()).trim().into()
}
