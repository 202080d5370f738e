//! The other ways in which a whole game may write its moves: with another language's piece letters, or in
//! checkers with the names of the squares. A dialect translates a move into the standard form.

use std::borrow::Cow;

use model::{Numbering, Variant};

use super::cursor::is_null_move;
use crate::checkers::playable_squares;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// English piece letters, or the numbers of checkers squares.
    Standard,
    Language(&'static Language),
    /// English, with `P` before a pawn's move. It is tried last, because `P` is also the Dutch knight.
    PawnLetter,
    /// Checkers squares by name, as in `b6-a5`. On a turned board, the side that moves first is on ranks 1
    /// to 3.
    SquareNames {
        is_turned: bool,
    },
}

#[derive(PartialEq)]
pub struct Language {
    name: &'static str,
    /// The spellings of the king, queen, rook, bishop and knight.
    letters: [&'static [&'static str]; 5],
}

const ENGLISH_LETTERS: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

static LANGUAGES: [Language; 6] = [
    Language { name: "German", letters: [&["K"], &["D"], &["T"], &["L"], &["S"]] },
    Language { name: "French", letters: [&["R"], &["D"], &["T"], &["F"], &["C"]] },
    Language { name: "Spanish", letters: [&["R"], &["D"], &["T"], &["A"], &["C"]] },
    Language { name: "Italian", letters: [&["R"], &["D"], &["T"], &["A"], &["C"]] },
    Language { name: "Dutch", letters: [&["K"], &["D"], &["T"], &["L"], &["P"]] },
    Language { name: "Hungarian", letters: [&["K"], &["V"], &["B"], &["F"], &["H"]] },
];

/// Typists mix Cyrillic letters with the Latin ones that look alike. The `р` of `Кр` is Latin by now.
static RUSSIAN: Language =
    Language { name: "Russian", letters: [&["Кp", "Kp"], &["Ф"], &["Л"], &["С", "C"], &["К", "K"]] };

impl Dialect {
    /// The dialects to try on a game that cannot be played as it is written.
    pub fn others<'a>(variant: Variant, mut moves: impl Iterator<Item = &'a str>) -> Vec<Dialect> {
        if variant == Variant::Checkers {
            return [true, false].map(|is_turned| Dialect::SquareNames { is_turned }).into();
        }
        // A wrong king's move in English is no sign of a Russian knight.
        let russian = moves.any(|text| text.contains(['К', 'Ф', 'Л', 'С'])).then_some(&RUSSIAN);
        LANGUAGES.iter().chain(russian).map(Dialect::Language).chain([Dialect::PawnLetter]).collect()
    }

    /// The name of the dialect's piece letters, if the user should be told that they were used.
    pub fn language(self) -> Option<&'static str> {
        match self {
            Dialect::Language(language) => Some(language.name),
            Dialect::PawnLetter => Some("English, with P for a pawn"),
            Dialect::Standard | Dialect::SquareNames { .. } => None,
        }
    }

    /// Returns a move in the standard form, or `None` if this dialect has no such letter or square.
    pub fn translate(self, text: &str) -> Option<Cow<'_, str>> {
        match self {
            Dialect::Standard => Some(text.into()),
            _ if is_null_move(text) || text.starts_with(['O', 'o', '0']) => Some(text.into()),
            Dialect::PawnLetter => Some(text.strip_prefix(['P', 'p']).unwrap_or(text).into()),
            Dialect::Language(language) => language.translate(text).map(Cow::from),
            Dialect::SquareNames { is_turned } => {
                let names = text.replace(['-', 'x'], "");
                let number = |name: &[u8]| square_number(str::from_utf8(name).ok()?, is_turned);
                let numbers = names.as_bytes().chunks(2).map(|name| Some(number(name)?.to_string()));
                Some(numbers.collect::<Option<Vec<_>>>()?.join("-").into())
            }
        }
    }
}

impl Language {
    fn translate(&self, text: &str) -> Option<String> {
        let text = text.trim_end_matches(['+', '#']);
        let is_file = |letter: char| matches!(letter, 'a'..='h');
        // The new piece of a promotion or a sacrifice follows the last rank.
        let (body, new_piece) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let (piece, squares) = if body.starts_with(is_file) {
            (None, body)
        } else {
            self.split_piece(body).map(|(piece, rest)| (Some(piece), rest))?
        };
        let new_piece = match new_piece.trim_start_matches('=') {
            "" => None,
            letters => Some(self.split_piece(letters).filter(|(_, rest)| rest.is_empty())?.0),
        };
        Some(piece.into_iter().chain(squares.chars()).chain(new_piece).collect())
    }

    /// Returns the English letter of the piece that a text begins with, and the rest of the text.
    fn split_piece<'a>(&self, text: &'a str) -> Option<(char, &'a str)> {
        ENGLISH_LETTERS.into_iter().zip(self.letters).find_map(|(english, spellings)| {
            spellings.iter().find_map(|spelling| {
                let (start, rest) = text.split_at_checked(spelling.len())?;
                start.eq_ignore_ascii_case(spelling).then_some((english, rest))
            })
        })
    }
}

/// The number of a checkers square that has a name such as `e3`.
fn square_number(name: &str, is_turned: bool) -> Option<usize> {
    let number = Numbering(playable_squares()).number(name.parse().ok()?)?;
    Some(if is_turned { turned(number) } else { number })
}

fn turned(number: usize) -> usize {
    33_usize.saturating_sub(number)
}

/// Converts the checkers FEN of a site that turns the board, and calls the side that moves first White.
pub fn unturned_fen(fen: &str) -> String {
    let entry = |entry: &str| {
        let square = entry.trim_start_matches('K');
        let number = square.parse().map(turned).ok().or_else(|| square_number(square, true));
        number.map_or(entry.into(), |number| format!("{}{number}", &entry[..entry.len() - square.len()]))
    };
    let field = |field: &str| {
        let entries = |list: &str| Vec::from_iter(list.split(',').map(entry)).join(",");
        match field.trim().split_at_checked(1) {
            Some(("W", list)) => format!("B{}", entries(list)),
            Some(("B", list)) => format!("W{}", entries(list)),
            _ => field.into(),
        }
    };
    Vec::from_iter(fen.split(':').map(field)).join(":")
}

/// Returns the ways to part the digits of a checkers move that is written with no separator, such as `1115`
/// or `913`.
pub fn unpacked(digits: &str) -> Vec<String> {
    let pairs =
        |digits: &str| Vec::from_iter(digits.as_bytes().chunks(2).map(String::from_utf8_lossy)).join("-");
    match digits.len() {
        2 => vec![format!("{}-{}", &digits[..1], &digits[1..])],
        3 => vec![format!("{}-{}", &digits[..1], &digits[1..]), pairs(digits)],
        _ => vec![pairs(digits)],
    }
}
