//! The tokens of a game's movetext.

pub enum Token {
    /// A move number.
    Number(u32),
    Move(String),
    /// A numeric annotation glyph, such as 1 for `!`.
    Glyph(u8),
    Comment(String),
    /// The start of a variation, with its offset in the game's bracketed text.
    Open(usize),
    /// The end of a variation, with its offset in the game's bracketed text.
    Close(usize),
}
