//! The limits on one game of a file, which bound the memory that reading it takes.

/// How deeply variations may be nested.
pub const MAX_NESTING: usize = 100;
/// The most tags in a game, not counting the tags that every game is written with.
pub const MAX_TAGS: usize = 200;
/// The most moves in a game with all its variations. Describing a move takes about a kilobyte.
pub const MAX_MOVES: usize = 50_000;
/// The most text in one game's tags and annotations. Its moves have a separate limit of the same size.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The longest line. It exceeds a game's limit, because escapes can double the length of a tag.
pub const MAX_LINE_BYTES: usize = 3 * MAX_GAME_BYTES;
