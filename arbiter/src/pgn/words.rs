//! The words of a game's moves, in the many ways that people spell them.

use model::SIGNS;

use super::Score;

#[derive(Debug, PartialEq)]
pub enum Word {
    /// A move number, and whether dots mark it as the reply's.
    Number(u32, bool),
    /// In plain ASCII. Whether it is a move at all is for the rules to say.
    Move(String),
    Glyph(u8),
    Score(Score),
    /// Something that adds nothing, such as `e.p.`
    Filler,
}

/// The glyph that is written `N`, like a knight.
pub const NOVELTY: u8 = 146;
const ONLY_MOVE: u8 = 7;

/// Whether a run ends in a figurine that has come apart from its square, as in `1. ♘ f3`.
pub fn ends_in_loose_figurine(run: &str) -> bool {
    run.strip_suffix(|letter: char| ('♔'..='♟').contains(&letter))
        .is_some_and(|before| before.is_empty() || before.ends_with(['.', '…']))
}

/// Splits a run of text with no spaces or brackets in it, such as `12...Nf6!?$14`, into its words.
pub fn split(run: &str) -> Vec<Word> {
    let plain = plain(run);
    let (mut rest, mut words) = (plain.as_str(), Vec::new());
    while !rest.is_empty() {
        let (word, length) = match words.last() {
            // Checkers books put a star on the only good move, and it does not end the game.
            Some(Word::Move(text)) if rest.starts_with('*') && is_numeric_move(text) => {
                (Word::Glyph(ONLY_MOVE), 1)
            }
            _ => first_word(rest),
        };
        words.push(word);
        rest = &rest[length..];
    }
    words
}

/// A comment on one line, or `None` if it is blank.
pub fn comment(text: &str) -> Option<String> {
    let words =
        text.split(|c: char| c.is_ascii_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    // Braces have no escape, and other programs do not read the `;` comments that could hold a closing one.
    Some(words.collect::<Vec<_>>().join(" ").replace('}', "｝")).filter(|text| !text.is_empty())
}

pub fn score(text: &str) -> Option<Score> {
    const LONGEST: usize = 16;
    if text.len() > LONGEST {
        return None;
    }
    Some(match plain(text).trim_end_matches('.') {
        // Draughts players may count two points for a win.
        "1-0" | "1:0" | "2-0" => Score::FirstWins,
        "0-1" | "0:1" | "0-2" => Score::SecondWins,
        "1/2-1/2" | "1/2:1/2" | "1/2" | "0.5-0.5" | "0,5-0,5" | "=-=" | "1-1" => Score::Draw,
        "*" => Score::Unknown,
        _ => return None,
    })
}

/// Whether a line outside any game begins one that has no tags.
pub fn begins_moves(line: &str) -> bool {
    let line =
        &line[..line.floor_char_boundary(64)].replace(|letter: char| ('♔'..='♟').contains(&letter), "");
    let mut words = line.split(|c: char| c.is_whitespace() || "{(;,".contains(c)).flat_map(split);
    let mut next = || words.find(|word| !matches!(word, Word::Filler | Word::Glyph(_)));
    let is_move = |word: &Word| matches!(word, Word::Move(text) if looks_like_a_move(text));
    match next() {
        Some(Word::Number(..)) if line.contains('.') => next().is_none_or(|word| is_move(&word)),
        Some(Word::Number(..)) => next().is_some_and(|word| is_move(&word)),
        // One pair of numbers is more likely a score or a time of day.
        Some(Word::Move(text)) if is_numeric_move(&text) => next().is_some_and(|word| is_move(&word)),
        Some(word) => {
            is_move(&word) && next().is_none_or(|word| !matches!(word, Word::Move(_)) || is_move(&word))
        }
        None => false,
    }
}

fn looks_like_a_move(text: &str) -> bool {
    let has_square = text.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let has_only_move_letters =
        text.chars().skip(1).all(|letter| "abcdefgh12345678x-=QRBNqrn".contains(letter));
    has_square && has_only_move_letters && text.len() <= 8
        || text.starts_with("O-O")
        || text.starts_with("0-0")
        || is_numeric_move(text)
}

pub fn is_numeric_move(text: &str) -> bool {
    numeric_move_length(text) == Some(text.len())
}

/// The length of a move such as `11-15` or `22x15x8` at the start of a text.
fn numeric_move_length(text: &str) -> Option<usize> {
    const JOINTS: [char; 4] = ['-', 'x', 'X', ':'];
    let run =
        text.split(|c: char| !c.is_ascii_digit() && !JOINTS.contains(&c)).next()?.trim_end_matches(JOINTS);
    let is_square = |number: &str| number.len() <= 2 && number.parse::<u8>().is_ok_and(|number| number > 0);
    (run.contains(JOINTS) && run.split(JOINTS).all(is_square)).then_some(run.len())
}

fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '‐'..='―' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            '†' => plain.push('+'),
            '‡' => plain.push('#'),
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '♔'..='♟' => plain.push(['K', 'Q', 'R', 'B', 'N', 'P'][(letter as usize - '♔' as usize) % 6]),
            '\u{fe0e}' | '\u{fe0f}' | ' ' => {}
            other => plain.push(other),
        }
    }
    plain
}

/// The first word, and how many bytes it takes.
fn first_word(text: &str) -> (Word, usize) {
    let span = |text: &str, holds: fn(char) -> bool| text.find(|c| !holds(c)).unwrap_or(text.len());
    let digits = span(text, |c| c.is_ascii_digit());
    if !text.starts_with(|c: char| c.is_ascii_lowercase())
        && let Some(word) = whole_word(text)
    {
        (word, text.len())
    } else if let Some(filler) =
        ["e.p.", "e.p", "ep", "mate", "ch", ".", "+", "#"].iter().find(|filler| text.starts_with(**filler))
    {
        (Word::Filler, filler.len())
    } else if let Some(after) = text.strip_prefix('$')
        && let length = span(after, |c| c.is_ascii_digit())
        && let Ok(number) = after[..length].parse()
    {
        (Word::Glyph(number), 1 + length)
    } else if let length @ 1.. = span(text, |c| matches!(c, '!' | '?')) {
        (whole_word(&text[..length.min(2)]).unwrap_or(Word::Filler), length)
    } else if let Some(length) = numeric_move_length(text) {
        (Word::Move(text[..length].into()), length)
    } else if let Ok(number @ 1..) = text[..digits].parse() {
        let dots = span(&text[digits..], |c| c == '.');
        (Word::Number(number, dots > 1), digits + dots)
    } else {
        let length = move_length(text);
        (Word::Move(tidy_move(&text[..length])), length)
    }
}

fn whole_word(text: &str) -> Option<Word> {
    let sign = || SIGNS.iter().find(|(sign, _)| *sign == text).map(|&(_, number)| Word::Glyph(number));
    let filler = || matches!(text, "+" | "++" | "#").then_some(Word::Filler);
    let score =
        || text.starts_with(['0', '1', '2', '*', '=']).then(|| score(text)).flatten().map(Word::Score);
    score().or_else(sign).or_else(filler)
}

/// A move ends where a glyph, a result or `e.p.` is joined to it.
fn move_length(text: &str) -> usize {
    let ends_here = |&(at, letter): &(usize, char)| {
        let rest = &text[at..];
        matches!(letter, '!' | '?' | '$' | '*')
            || text[..at].ends_with(|c: char| c.is_ascii_digit())
                && (rest.starts_with("e.p") || rest.starts_with("ep"))
            || !matches!(letter, 'a'..='z' | 'A'..='Z' | '0'..='9') && whole_word(rest).is_some()
            || text[..at].ends_with(['+', '#']) && whole_word(rest).is_some()
    };
    text.char_indices().skip(1).find(ends_here).map_or(text.len(), |(at, _)| at)
}

/// Takes out the marks that the engine's reader does not know: `N:f3`, `Nf3:` and `e8/Q`.
fn tidy_move(text: &str) -> String {
    text.replace([':', '/'], "").replace('X', "x")
}
