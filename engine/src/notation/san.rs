//! Standard algebraic notation. A sacrifice is written as a capture that promotes: `exd2=R`.

use arrayvec::ArrayVec;

use super::MoveError;
use crate::board::{Bitboard, Castle, Color, Move, Position, Role, Square};
use crate::rules::IllegalMove;

impl Position {
    /// Writes a move in SAN, with `+` for check and `#` for mate.
    ///
    /// ```
    /// use engine::{Position, Variant};
    ///
    /// let position = Position::from_fen("3k4/8/8/8/8/8/3PP3/4K3 w", Variant::Sacrifice)?;
    /// assert_eq!(position.san(position.parse_uci("e2d2r")?)?, "exd2=R+");
    /// assert_eq!(position.san(position.parse_uci("e2d2b")?)?, "exd2=B");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move is not legal here.
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        let mv = self.find_move(mv.from(), mv.to(), mv.new_role())?;
        let mut san = match Castle::of(mv) {
            Some(castle) => (if castle.is_kingside() { "O-O" } else { "O-O-O" }).to_owned(),
            None => self.san_body(mv),
        };
        let next = self.after(mv);
        if next.is_check() {
            san.push(if next.is_checkmate() { '#' } else { '+' });
        }
        Ok(san)
    }

    /// The SAN of a move that does not castle, without the mark for check or mate.
    fn san_body(&self, mv: Move) -> String {
        let role = self.mover(mv);
        let from = mv.from();
        let takes = self.removed_by(mv).is_some();
        let mut san = String::new();
        if role == Role::Pawn {
            if takes {
                san.push(from.file_letter());
            }
        } else {
            // If another piece of the same role can reach the square, name the origin's file, or else its
            // rank, or else both.
            let same_role = self.pieces_of(self.turn(), role) ^ from.bit();
            let rivals = self.legal_moves_between(same_role, mv.to().bit());
            let shares_file = rivals.iter().any(|rival| rival.from().file() == from.file());
            let shares_rank = rivals.iter().any(|rival| rival.from().rank() == from.rank());
            san.push(role.letter());
            if !rivals.is_empty() && (!shares_file || shares_rank) {
                san.push(from.file_letter());
            }
            if shares_file {
                san.push(from.rank_digit());
            }
        }
        if takes {
            san.push('x');
        }
        san.push_str(mv.to().name());
        if let Some(new_role) = mv.new_role() {
            san.push('=');
            san.push(new_role.letter());
        }
        san
    }

    /// Reads a move in SAN. The marks `x`, `=`, `+` and `#` are optional, the origin may be given
    /// more fully than needed, and castling may be written with zeros. A piece's letter may be in lower
    /// case, but a `b` means the bishop only if no pawn's move fits.
    ///
    /// # Errors
    /// If the text is unreadable or ambiguous, or the move is illegal.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let [kingside, queenside] = Castle::both(self.turn()).map(Castle::as_move);
        let is_castling_text = text.bytes().all(|letter| b"O0o-".contains(&letter));
        let castle = match text.bytes().filter(|&letter| letter != b'-').count() {
            2 if is_castling_text => kingside,
            3 if is_castling_text => queenside,
            _ => return self.parse_san_body(text),
        };
        if self.is_legal(castle) { Ok(castle) } else { Err(IllegalMove::CannotCastle.into()) }
    }

    fn parse_san_body(&self, text: &str) -> Result<Move, MoveError> {
        let resolve = |text: &str| self.resolve(&ParsedSan::read(text).ok_or(MoveError::Unreadable)?);
        resolve(text).or_else(|error| match text.strip_prefix('b').map(|rest| resolve(&format!("B{rest}"))) {
            Some(Ok(mv)) => Ok(mv),
            Some(Err(as_bishop)) if error == MoveError::Unreadable => Err(as_bishop),
            _ => Err(error),
        })
    }

    /// Finds the one legal move that fits a parsed SAN text.
    fn resolve(&self, wanted: &ParsedSan) -> Result<Move, MoveError> {
        let ParsedSan { role, to, new_role, .. } = *wanted;
        let candidates = self.pieces_of(self.turn(), role) & wanted.origins;
        let mut moves = self.legal_moves_between(candidates, to.bit());
        // `Kg1` means a single step of the king, so it must not match castling.
        moves.retain(|mv| Castle::of(mv).is_none());
        if let [mv] = moves[..]
            && mv.new_role() == new_role
        {
            return Ok(mv);
        }
        let mut origins: Vec<Square> = moves.iter().map(|mv| mv.from()).collect();
        origins.sort_unstable();
        origins.dedup();
        let moves: Result<Vec<Move>, _> =
            origins.iter().map(|&from| self.find_move(from, to, new_role)).collect();
        match moves?[..] {
            [] => Err(self.why_none_reaches(candidates, role, to).into()),
            [mv] => Ok(mv),
            ref moves => {
                Err(MoveError::Ambiguous(moves.iter().filter_map(|&mv| self.san(mv).ok()).collect()))
            }
        }
    }

    fn why_none_reaches(&self, candidates: Bitboard, role: Role, to: Square) -> IllegalMove {
        candidates
            .into_iter()
            .map(|from| self.why_no_move(from, to))
            .find(|reason| matches!(reason, IllegalMove::KingExposed | IllegalMove::SacrificeNotAllowed))
            .unwrap_or(IllegalMove::NoneReaches(role, to))
    }
}

/// The parts of a SAN text, before they are matched against a position.
struct ParsedSan {
    role: Role,
    origins: Bitboard,
    to: Square,
    new_role: Option<Role>,
}

impl ParsedSan {
    fn read(text: &str) -> Option<ParsedSan> {
        let mut letters = ArrayVec::<char, { "Qa7b8Q".len() }>::new();
        for letter in text.chars().filter(|c| !matches!(c, 'x' | '=' | '-')) {
            letters.try_push(letter).ok()?;
        }
        let new_role =
            if letters.last()?.is_alphabetic() { Some(Role::from_letter(letters.pop()?)?) } else { None };
        let to_rank = rank_of(letters.pop()?)?;
        let to_file = file_of(letters.pop()?)?;
        // A lower-case `b` is read as a file here. A pawn has no letter: `P` is the knight in Dutch.
        let (role, origin) = match letters.split_first() {
            Some((&letter, rest)) if file_of(letter).is_none() => {
                (Role::from_letter(letter).filter(|&role| role != Role::Pawn)?, rest)
            }
            // A pawn's own file is named only when it leaves that file, so `bb3` is no pawn's move.
            Some((&letter, [])) if file_of(letter) == Some(to_file) => return None,
            _ => (Role::Pawn, &letters[..]),
        };
        let origins = match *origin {
            [] if role == Role::Pawn => Bitboard::file(to_file),
            [] => Bitboard::ALL,
            [file, rank] => Square::at(file_of(file)?, rank_of(rank)?)?.bit(),
            [hint] => match file_of(hint) {
                Some(file) => Bitboard::file(file),
                None => Bitboard::relative_rank(Color::White, rank_of(hint)?),
            },
            _ => return None,
        };
        Some(ParsedSan { role, origins, to: Square::at(to_file, to_rank)?, new_role })
    }
}

fn file_of(letter: char) -> Option<i8> {
    ('a'..='h').contains(&letter).then(|| letter as i8 - b'a' as i8)
}

fn rank_of(digit: char) -> Option<i8> {
    ('1'..='8').contains(&digit).then(|| digit as i8 - b'1' as i8)
}
