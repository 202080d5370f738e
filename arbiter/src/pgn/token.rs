//! The tokens of a game's movetext.

pub enum Token {
    /// A move number.
    Number(u32),
    /// A short number with no full stop after it: a move number, or a checkers move such as `913`.
    BareNumber(u32),
    Move(String),
    /// A numeric annotation glyph, such as 1 for `!`.
    Glyph(u8),
    Comment(String),
    /// The start of a variation, with its offset in the game's bracketed text.
    Open(usize),
    /// The end of a variation, with its offset in the game's bracketed text.
    Close(usize),
}
