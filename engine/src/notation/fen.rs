//! Forsyth-Edwards Notation. The sacrifice has no state of its own, so both variants share it.

use super::excerpt;
use crate::board::{Castle, CastlingRights, Color, Piece, Position, Role, Setup, Square, Variant};
use crate::rules::InvalidPosition;

/// The FEN of the usual start.
pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a FEN was refused.
///
/// ```
/// use engine::{Color, FenError, InvalidPosition, Position, Variant};
///
/// let error = |fen| Position::from_fen(fen, Variant::Sacrifice).unwrap_err();
/// assert_eq!(error("4k3/8/8/8/8/8/8/4K2 w").to_string(), "rank 1 has 7 squares, not 8");
/// assert_eq!(error("4k3 w").to_string(), "the board has 1 rank, not 8");
/// assert_eq!(error("8/8/8/8/8/8/8/4K3 w"), FenError::Invalid(InvalidPosition::NoKing(Color::Black)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the board has {} rank{}, not 8", .0, plural(*.0))]
    RankCount(usize),
    #[error("rank {rank} has {squares} square{}, not 8", plural(*.squares))]
    RankLength { rank: usize, squares: usize },
    #[error("{letter:?} on rank {rank} is neither a piece nor a count from 1 to 8")]
    UnknownPiece { rank: usize, letter: char },
    #[error("the side to move is missing")]
    MissingTurn,
    #[error("the side to move must be 'w' or 'b', not '{0}'")]
    Turn(String),
    #[error("the castling rights must be '-' or letters from 'KQkq', not '{0}'")]
    Castling(String),
    #[error("the en passant square must be '-' or on rank 3 or 6, not '{0}'")]
    EnPassant(String),
    #[error("the move counters must be whole numbers, not '{0}'")]
    Counter(String),
    #[error("'{0}' follows the last field")]
    TrailingText(String),
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Position {
    /// The usual start position.
    pub fn start(variant: Variant) -> Position {
        Position::from_fen(START_FEN, variant).expect("the start position is valid")
    }

    /// Reads a FEN. The fields after the side to move may be left out.
    ///
    /// Three other spellings are accepted: underscores for spaces, as in a URL; `HAha` for `KQkq`; and an EPD
    /// line, whose operations follow the position.
    ///
    /// Castling rights and an en passant square that the board contradicts are dropped.
    ///
    /// ```
    /// use engine::{Position, Variant};
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/3PP3/4K2R w KQ", Variant::Sacrifice)?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/3PP3/4K2R w K - 0 1");
    ///
    /// let next = position.play(position.parse_move("exd2=R")?)?;
    /// assert_eq!(next.fen(), "4k3/8/8/8/8/8/3R4/4K2R b K - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, or describes a position that cannot be played.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Position, FenError> {
        // Editors on Windows put a byte order mark at the start of a file.
        let fields = fen.trim_start_matches('\u{feff}').split(|c: char| c.is_whitespace() || c == '_');
        let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
        let (fields, operations) = split_off_operations(&fields);
        let operand = |name: &str| operations.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
        let mut fields = fields.iter().copied();
        let mut next = |default: &'static str, operation: &str| {
            fields.next().or_else(|| operand(operation)).unwrap_or(default).trim_end_matches(';')
        };
        let board =
            read_fen_board(Some(next("", "")).filter(|field| !field.is_empty()).ok_or(FenError::Empty)?)?;
        let setup = Setup {
            board,
            turn: read_turn(next("", ""))?,
            castling: read_castling(next("-", ""), &board)?,
            en_passant: read_en_passant(next("-", ""))?,
            halfmove_clock: read_counter(next("0", "hmvc"))?,
            fullmove_number: read_counter(next("1", "fmvn"))?.max(1),
        };
        match fields.next() {
            Some(extra) => Err(FenError::TrailingText(excerpt(extra))),
            None => Ok(setup.validate(variant)?),
        }
    }

    /// Writes the FEN. It has an en passant square only when that capture is legal.
    pub fn fen(&self) -> String {
        let castling: String = self.castling().iter().map(|castle| castle.letter).collect();
        format!(
            "{} {} {} {} {} {}",
            fen_board(|square| self.piece_at(square)),
            if self.turn() == Color::White { 'w' } else { 'b' },
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant().map_or("-", Square::name),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }
}

/// Writes the first field of a FEN, for any arrangement of pieces, valid or not.
///
/// ```
/// use engine::{Color, Role, Square, fen_board};
///
/// let lone_rook = |square| (square == Square::D2).then_some(Role::Rook.of(Color::White));
/// assert_eq!(fen_board(lone_rook), "8/8/8/8/8/8/3R4/8");
/// ```
pub fn fen_board(piece_at: impl Fn(Square) -> Option<Piece>) -> String {
    let mut text = String::new();
    for rank in Square::ALL.chunks(8).rev() {
        let runs = rank.chunk_by(|&a, &b| piece_at(a).is_none() && piece_at(b).is_none());
        text.extend(
            runs.map(|run| piece_at(run[0]).map_or(char::from(b'0' + run.len() as u8), Piece::letter)),
        );
        text.push('/');
    }
    text.pop();
    text
}

/// Reads what [`fen_board`] writes, into a list in the order of [`Square::ALL`].
///
/// # Errors
/// If the text is not eight ranks of eight squares.
pub fn read_fen_board(field: &str) -> Result<[Option<Piece>; 64], FenError> {
    let ranks: Vec<&str> = field.split('/').collect();
    if ranks.len() != 8 {
        return Err(FenError::RankCount(ranks.len()));
    }
    let mut board = [None; 64];
    for (text, rank) in ranks.into_iter().zip((1..=8).rev()) {
        board[8 * (rank - 1)..][..8].copy_from_slice(&read_rank(text, rank)?);
    }
    Ok(board)
}

/// Splits the FEN fields from any EPD operations, such as `bm Re8; id "one";`. Operations may replace the
/// move counters or follow them.
fn split_off_operations<'a>(fields: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    const FIELDS_BEFORE: usize = 4;
    const USUAL_FIRST: [&str; 5] = ["bm", "am", "dm", "id", "c0"];
    let is_word = |field: &&str| field.starts_with(|c: char| c.is_ascii_alphabetic() || c == ';');
    let start =
        fields.iter().skip(FIELDS_BEFORE).position(is_word).map_or(fields.len(), |at| FIELDS_BEFORE + at);
    let is_epd = fields.iter().any(|field| field.contains(';'))
        || fields.get(start).is_some_and(|first| USUAL_FIRST.contains(first));
    fields.split_at(if is_epd { start } else { fields.len() })
}

fn read_rank(text: &str, rank: usize) -> Result<Vec<Option<Piece>>, FenError> {
    let mut squares = Vec::new();
    for letter in text.chars() {
        if let Some(gap @ 1..) = letter.to_digit(10) {
            squares.extend((0..gap).map(|_| None));
        } else {
            let role = Role::from_letter(letter).ok_or(FenError::UnknownPiece { rank, letter })?;
            squares.push(Some(role.of(if letter.is_uppercase() { Color::White } else { Color::Black })));
        }
    }
    if squares.len() == 8 { Ok(squares) } else { Err(FenError::RankLength { rank, squares: squares.len() }) }
}

fn read_turn(field: &str) -> Result<Color, FenError> {
    match field {
        "w" => Ok(Color::White),
        "b" => Ok(Color::Black),
        "" => Err(FenError::MissingTurn),
        _ => Err(FenError::Turn(excerpt(field))),
    }
}

fn read_castling(field: &str, board: &[Option<Piece>; 64]) -> Result<CastlingRights, FenError> {
    // Chess960 FENs name a castling right by the rook's file. Accept that only when the king is on its usual
    // square.
    let is_home = |color: Color, square: Square| board[square.index()] == Some(Role::King.of(color));
    let castle = |letter: char| {
        let letter = match letter {
            'H' if is_home(Color::White, Square::E1) => 'K',
            'A' if is_home(Color::White, Square::E1) => 'Q',
            'h' if is_home(Color::Black, Square::E8) => 'k',
            'a' if is_home(Color::Black, Square::E8) => 'q',
            letter => letter,
        };
        Castle::ALL.into_iter().find(|castle| castle.letter == letter)
    };
    match field {
        "-" => Ok(CastlingRights::default()),
        _ => {
            field.chars().map(castle).collect::<Option<_>>().ok_or_else(|| FenError::Castling(excerpt(field)))
        }
    }
}

fn read_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match field.parse::<Square>() {
        Ok(square) if matches!(square.rank_digit(), '3' | '6') => Ok(Some(square)),
        _ if field == "-" => Ok(None),
        _ => Err(FenError::EnPassant(excerpt(field))),
    }
}

fn read_counter(field: &str) -> Result<u32, FenError> {
    field.parse().map_err(|_| FenError::Counter(excerpt(field)))
}
