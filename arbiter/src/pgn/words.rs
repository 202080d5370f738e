//! Recognises the words of movetext, in the many ways that people spell them.
//!
//! A *run* is a stretch of text between spaces, such as `12...Nf6!?`. A run holds one or more *words*: here a
//! move number, a move and a glyph. A *sign* is a glyph written as symbols, such as `!?` or `+-`.

use std::borrow::Cow;

use engine::Color;
use model::{SIGNS, Variant};

use super::score::Score;
use super::tags::Tags;

#[derive(Debug, PartialEq)]
pub enum Word {
    /// A move number, with its full stop.
    Number(u32),
    /// A number of up to three digits, with no full stop.
    BareNumber(u32),
    /// Text that may be a move, with figurines and typographic marks turned into ASCII.
    /// Only the rules can tell whether it is a move.
    Move(String),
    Glyph(u8),
    Score(Score),
    /// Something that adds nothing, such as `e.p.`
    Filler,
}

/// The glyph that is written `N`, like a knight.
pub const NOVELTY: u8 = 146;
const ONLY_MOVE: u8 = 7;
/// The characters that may stand between the squares of a checkers move.
const SQUARE_SEPARATORS: [char; 4] = ['-', 'x', 'X', ':'];
/// The longest result, and the longest string of signs after one move.
const MAX_SIGN_BYTES: usize = 32;

/// Splits the first run of a text from the rest. A run ends at a space or a bracket, but goes on over the
/// spaces inside a move or a result, as in `♘ f3`, `18x 9`, `11 - 15` and `1 - 0`.
pub fn first_run(text: &str) -> (&str, &str) {
    let end_from = |from: usize| {
        let is_boundary = |c: char| c.is_whitespace() || matches!(c, '{' | '}' | '(' | ')' | ';' | ',' | '[');
        text[from..].find(is_boundary).map_or(text.len(), |at| from + at)
    };
    let mut end = end_from(text.ceil_char_boundary(1));
    loop {
        let next = text[end..].trim_start_matches([' ', '\u{a0}']);
        if next.len() == text.len() - end || !continues(&text[..end], next) {
            return text.split_at(end);
        }
        end = end_from(text.len() - next.len());
    }
}

/// Whether `next`, which follows a space, is still part of the move or result that `run` begins.
fn continues(run: &str, next: &str) -> bool {
    let is_separator = |c: char| matches!(c, '-' | 'x' | 'X' | ':' | '×' | '–' | '—' | '−');
    let is_digit = |c: char| c.is_ascii_digit() || c == '½';
    // Whether a text starts with the second half of a move or a result, rather than with a move number.
    let is_square = |text: &str| match text.as_bytes() {
        [b'a'..=b'h', b'1'..=b'8', ..] => true,
        _ => text.starts_with(is_digit) && !text.trim_start_matches(is_digit).starts_with(['.', '…']),
    };
    // Both halves must be chess squares, or both must be numbers.
    let is_one_kind = |half: &str, square: &str| {
        half.trim_end_matches(is_digit).ends_with(|c: char| ('a'..='h').contains(&c))
            != square.starts_with(is_digit)
    };
    let (half, square) = match (run.strip_suffix(is_separator), next.strip_prefix(is_separator)) {
        (Some(half), _) => (half.trim_end(), next),
        (None, Some(square)) => (run, square.trim_start()),
        (None, None) => {
            let before_figurine = run.strip_suffix(|letter: char| ('♔'..='♟').contains(&letter));
            return !next.is_empty()
                && before_figurine.is_some_and(|before| before.is_empty() || before.ends_with(['.', '…']));
        }
    };
    half.ends_with(is_digit) && is_square(square) && is_one_kind(half, square)
}

/// Splits a run into its words. An example of a run is `12...Nf6!?$14`.
pub fn split(run: &str) -> impl Iterator<Item = Word> {
    let plain = to_ascii(run);
    let mut at = 0;
    let mut follows_numeric_move = false;
    std::iter::from_fn(move || {
        let rest = Some(&plain[at..]).filter(|rest| !rest.is_empty())?;
        // Checkers books put a star on the only good move, and it does not end the game.
        let is_star = follows_numeric_move && rest.starts_with('*');
        let (word, length) = if is_star { (Word::Glyph(ONLY_MOVE), 1) } else { first_word(rest, at > 0) };
        follows_numeric_move = matches!(&word, Word::Move(text) if is_numeric_move(text));
        at += length;
        Some(word)
    })
}

/// Reads a result such as `1-0`.
pub fn score(text: &str) -> Option<Score> {
    if text.len() > MAX_SIGN_BYTES {
        return None;
    }
    Some(match to_ascii(text).trim_end_matches('.') {
        // Draughts players may count two points for a win.
        "1-0" | "1:0" | "2-0" | "1-O" | "1-o" => Score::FirstWins,
        "0-1" | "0:1" | "0-2" | "O-1" | "o-1" => Score::SecondWins,
        "1/2-1/2" | "1/2:1/2" | "1/2" | "0.5-0.5" | "0,5-0,5" | "=-=" | "1-1" => Score::Draw,
        "*" => Score::Unknown,
        _ => return None,
    })
}

/// Reads a result such as `White wins` or `Drawn`.
pub fn score_in_words(text: &str, variant: Variant, tags: &Tags) -> Option<Score> {
    let text = text.to_lowercase();
    let winner = match text.trim_end_matches('.').split_once(' ') {
        None if ["draw", "drawn"].contains(&&*text) => None,
        Some(("white", "wins" | "win" | "won")) => Some(Color::White),
        Some(("black", "wins" | "win" | "won")) => Some(Color::Black),
        Some(("red", "wins" | "win" | "won")) if variant == Variant::Checkers => Some(tags.color_of_red()),
        _ => return None,
    };
    Some(Score::of(variant, winner))
}

/// Reads the result of a game that one side or both have forfeited. In movetext most of these spellings could
/// also be a sign or a move, so the caller must decide from the context.
pub fn forfeit(text: &str) -> Option<Score> {
    if text.len() > MAX_SIGN_BYTES {
        return None;
    }
    Some(match &*to_ascii(text) {
        "+/-" | "+--" | "+-" | "+:-" | "1F-0F" | "1-0F" | "1-0ff" => Score::FirstWins,
        "-/+" | "--+" | "-+" | "-:+" | "0F-1F" | "0F-1" | "0-1ff" => Score::SecondWins,
        "0-0" | "0:0" | "-/-" | "-:-" | "--" | "---" | "0F-0F" => Score::Unknown,
        _ => return None,
    })
}

/// Whether a line outside any game begins a game that has no tags.
pub fn begins_moves(line: &str) -> bool {
    let line = line[..line.floor_char_boundary(64)].replace(|letter: char| ('♔'..='♟').contains(&letter), "");
    let mut rest = line.split(['{', '(', ';', '[']).next().unwrap_or_default();
    let runs = std::iter::from_fn(|| {
        let run;
        (run, rest) = first_run(Some(rest.trim_start_matches(is_gap)).filter(|rest| !rest.is_empty())?);
        Some(run)
    });
    let mut words = runs.flat_map(split).filter(|word| !matches!(word, Word::Filler | Word::Glyph(_)));
    let is_move = |word: &Word| matches!(word, Word::Move(text) if looks_like_a_move(text));
    let is_annotated = line.contains(['{', '(']);
    match words.next() {
        Some(Word::Number(_) | Word::BareNumber(_)) if line.contains('.') => {
            // A packed move with three digits looks like a number, but the reply has four.
            let word = words.next().and_then(|word| match word {
                Word::BareNumber(100..) => words.next().or(Some(word)),
                word => Some(word),
            });
            word.map_or(!line.contains('('), |word| is_move(&word))
        }
        Some(Word::Number(_) | Word::BareNumber(_)) => words.next().is_some_and(|word| is_move(&word)),
        // One pair of numbers is more likely a score or a time of day.
        Some(Word::Move(text)) if is_numeric_move(&text) => {
            words.next().map_or(is_annotated && text.contains('-'), |word| is_move(&word))
        }
        Some(word) => {
            is_move(&word) && words.next().is_none_or(|word| !matches!(word, Word::Move(_)) || is_move(&word))
        }
        None => false,
    }
}

/// Returns the length of the ordinary words at the start of a text, if nothing but a result or a comment
/// follows them on their line. An example is `Black resigns 1-0`.
pub fn closing_words(text: &str) -> Option<usize> {
    const MAX_WORDS: usize = 40;
    // A move that has lost its rank, such as `Nbxd`, must not pass for a word.
    let is_no_move = |word: &str| {
        word.chars().count() >= 3
            && word.chars().skip(1).any(|letter| !"abcdefghxo".contains(letter))
            && !["mate", "null"].contains(&word)
            && !word.to_lowercase().starts_with("castl")
    };
    let (mut end, mut has_real_word) = (0, text.starts_with("mate in "));
    for _ in 0..MAX_WORDS {
        let rest = text[end..].trim_start_matches(is_gap);
        if rest.is_empty() || rest.starts_with('{') || score(first_run(rest).0).is_some() {
            return has_real_word.then_some(end);
        }
        let run = first_run(rest).0;
        let word = run.trim_end_matches(['.', ':', '!']);
        let is_word = word.starts_with(char::is_alphabetic)
            && word.chars().skip(1).all(|letter| letter.is_lowercase() || matches!(letter, '\'' | '’'));
        // Later words may be figures or dashes, as in `mate in 3`.
        if !(is_word || end > 0 && (run.parse::<u8>().is_ok() || matches!(run, "-" | "–"))) {
            return None;
        }
        has_real_word |= is_word && is_no_move(word);
        end = text.len() - rest.len() + run.len();
    }
    None
}

/// Reads PDN's set-up command, such as `/FEN "B:W18:B14"/`. Returns the FEN and the rest of the text.
pub fn set_up(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.strip_prefix('/')?.trim_start().split_at_checked(3)?;
    let (fen, rest) = rest.trim_start().strip_prefix('"').filter(|_| name == "FEN")?.split_once('"')?;
    Some((fen, rest.trim_start().strip_prefix('/')?))
}

/// Whether any of a game's moves has its piece's letter in lower case, as `nf3` and `bb4` do.
pub fn are_in_lower_case<'a>(mut moves: impl Iterator<Item = &'a str>) -> bool {
    moves.any(|text| {
        let is_piece = matches!(
            text.as_bytes(),
            [b'k' | b'q' | b'r' | b'n', ..]
                | [b'b', b'b' | b'd'..=b'h', ..]
                | [b'b', b'x', b'b' | b'd'..=b'h', ..]
        );
        is_piece && looks_like_a_move(text)
    })
}

/// Whether none of a game's checkers moves has a separator between its squares.
pub fn are_packed<'a>(mut moves: impl Iterator<Item = &'a str>) -> bool {
    moves.all(|text| !looks_like_a_move(text) || is_packed_move(text))
}

/// Whether a character may stand between two runs.
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

pub fn looks_like_a_move(text: &str) -> bool {
    let has_square = text.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    // A piece letter of any language may come first, and a new piece's may come last.
    let squares = text.trim_start_matches(['К', 'K']).trim_end_matches(char::is_uppercase);
    let has_only_move_letters =
        squares.chars().skip(1).all(|letter| "abcdefgh12345678x-=qrn".contains(letter));
    has_square && has_only_move_letters && text.chars().count() <= 9
        || text.starts_with("O-O")
        || text.starts_with("0-0")
        || is_numeric_move(text)
}

pub fn is_numeric_move(text: &str) -> bool {
    numeric_move_length(text) == Some(text.len()) || is_packed_move(text)
}

/// Whether a text is a checkers move with no separator, such as `1115`.
fn is_packed_move(text: &str) -> bool {
    let is_square =
        |pair: &[u8]| matches!(pair, [b'0', b'1'..=b'9'] | [b'1' | b'2', b'0'..=b'9'] | [b'3', b'0'..=b'2']);
    text.len() >= 4 && text.as_bytes().chunks(2).all(is_square)
}

/// The length of a move such as `11-15` or `22x15x8` at the start of a text.
fn numeric_move_length(text: &str) -> Option<usize> {
    let run = text
        .split(|c: char| !c.is_ascii_digit() && !SQUARE_SEPARATORS.contains(&c))
        .next()?
        .trim_end_matches(SQUARE_SEPARATORS);
    let is_square = |number: &str| number.len() <= 2 && number.parse::<u8>().is_ok_and(|number| number > 0);
    (run.contains(SQUARE_SEPARATORS) && run.split(SQUARE_SEPARATORS).all(is_square)).then_some(run.len())
}

/// Replaces figurines and typographic marks by their ASCII forms.
fn to_ascii(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '‐'..='―' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            '†' => plain.push('+'),
            '‡' => plain.push('#'),
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '♙' | '♟' => {}
            '♔'..='♞' => plain.push(['K', 'Q', 'R', 'B', 'N'][(letter as usize - '♔' as usize) % 6]),
            // Russian typists use the Cyrillic letters that look like these.
            'а' => plain.push('a'),
            'с' => plain.push('c'),
            'е' => plain.push('e'),
            'х' => plain.push('x'),
            'р' => plain.push('p'),
            'О' => plain.push('O'),
            '\u{fe0e}' | '\u{fe0f}' | ' ' | '\u{a0}' => {}
            other => plain.push(other),
        }
    }
    plain.into()
}

/// Returns the first word of a text, and its length in bytes. `is_joined` says that no space precedes the
/// text.
fn first_word(text: &str, is_joined: bool) -> (Word, usize) {
    let span = |text: &str, holds: fn(u8) -> bool| text.bytes().take_while(|&byte| holds(byte)).count();
    let digits = span(text, |byte| byte.is_ascii_digit());
    let dots = span(&text[digits..], |byte| byte == b'.');
    if is_plain_move(text) {
        (Word::Move(text.into()), text.len())
    } else if let Some(score) =
        text.starts_with(['0', '1', '2', '*', '=', 'O', 'o']).then(|| score(text)).flatten()
    {
        (Word::Score(score), text.len())
    } else if let (1.., Ok(number)) = (dots, text[..digits].parse()) {
        (Word::Number(number), digits + dots)
    } else if let Some(length) = numeric_move_length(text) {
        (Word::Move(text[..length].into()), length)
    } else if let Some(sign) = first_sign(text, is_joined) {
        sign
    } else if let Some(filler) =
        ["e.p.", "e.p", "ep", "mate", "ch", ".", "+", "#"].iter().find(|filler| text.starts_with(**filler))
    {
        (Word::Filler, filler.len())
    } else if text == "-" {
        (Word::Filler, 1)
    } else if digits > 3 {
        (Word::Move(text[..digits].into()), digits)
    } else if let Ok(number) = text[..digits].parse()
        && (number > 0 || text == "0" && !is_joined)
    {
        (Word::BareNumber(number), digits)
    } else {
        let length = move_length(text);
        (Word::Move(tidy_move(&text[..length])), length)
    }
}

/// The fast path: nearly every word of a file is a bare move such as `Nbd7`.
fn is_plain_move(text: &str) -> bool {
    let is_move_letter =
        |byte: u8| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x' | b'K' | b'Q' | b'R' | b'B' | b'N');
    matches!(text.as_bytes(), [.., b'a'..=b'h', b'1'..=b'8'])
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(is_move_letter)
}

/// Returns the longest sign at the start of a text, and its length in bytes.
fn first_sign(text: &str, is_joined: bool) -> Option<(Word, usize)> {
    if let Some(after) = text.strip_prefix('$') {
        let length = after.bytes().take_while(u8::is_ascii_digit).count();
        return Some((Word::Glyph(after[..length].parse().ok()?), 1 + length));
    }
    // `!!!` says no more than `!!`.
    let marks = text.bytes().take_while(|byte| matches!(byte, b'!' | b'?')).count();
    // `N` is a sign only where no square follows it.
    let fits = |sign: &str| {
        text.strip_prefix(sign).is_some_and(|rest| {
            rest.is_empty()
                || marks > 0
                || !sign.is_ascii()
                || is_joined && !rest.starts_with(|c: char| c.is_ascii_lowercase())
                || is_all_signs(rest)
        })
    };
    let &(sign, number) = SIGNS.iter().filter(|(sign, _)| fits(sign)).max_by_key(|(sign, _)| sign.len())?;
    Some((Word::Glyph(number), sign.len().max(marks)))
}

/// Whether a text is nothing but signs, marks of check and full stops, with perhaps a result at its end.
fn is_all_signs(text: &str) -> bool {
    let mut rest = text;
    while !rest.is_empty() && text.len() <= MAX_SIGN_BYTES && score(rest).is_none() {
        let signs = SIGNS.iter().map(|(sign, _)| *sign).chain(["+", "#", "."]);
        let Some(length) = signs.filter(|sign| rest.starts_with(sign)).map(str::len).max() else {
            return rest.starts_with('$');
        };
        rest = &rest[length..];
    }
    text.len() <= MAX_SIGN_BYTES
}

/// Returns the length of the move at the start of a text.
/// A move ends where a sign, a full stop, a result or `e.p.` is joined to it.
fn move_length(text: &str) -> usize {
    let ends_here = |&(at, letter): &(usize, char)| {
        let (before, rest) = text.split_at(at);
        let is_promotion = letter == '=' && rest[1..].starts_with(['Q', 'R', 'B', 'N']);
        matches!(letter, '!' | '?' | '$' | '*' | '.')
            || before.ends_with(|c: char| c.is_ascii_digit())
                && (rest.starts_with("e.p") || rest.starts_with("ep"))
            || (!letter.is_ascii_alphanumeric() && !is_promotion || before.ends_with(['+', '#']))
                && is_all_signs(rest)
    };
    text.char_indices().skip(1).find(ends_here).map_or(text.len(), |(at, _)| at)
}

/// Removes the marks that the engine's move parser does not know, as in `N:f3`, `Nf3:` and `e8/Q`.
fn tidy_move(text: &str) -> String {
    text.replace([':', '/'], "").replace('X', "x")
}
