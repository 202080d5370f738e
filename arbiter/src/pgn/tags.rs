//! Tag pairs, such as `[White "Réti"]`.

use engine::Color;
use model::Variant;

/// The tags that every game is written with, before `Result`, with their values for "unknown".
pub const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// A game's tags as names and values, in their order. Looking up a name ignores its case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Returns a tag's value, unless that is a placeholder such as `?`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.trim_matches(['?', '.', '-', ' ']).is_empty())
    }

    pub fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    /// In checkers, Red plays against White in tournaments, and against Black on a toy set.
    pub(super) fn color_of_red(&self) -> Color {
        if self.known("Red").and(self.known("Black")).is_some() { Color::White } else { Color::Black }
    }

    /// Renames tags such as `P1`, `P2Elo` and `Red` after the colour of their side, unless that name is taken.
    pub(super) fn name_sides_by_color(&mut self, variant: Variant) {
        let [first, second] = variant.sides().map(|side| side.title());
        let red = (variant == Variant::Checkers).then_some(("Red", self.color_of_red().title()));
        for (alias, color) in [("P1", first), ("P2", second)].into_iter().chain(red) {
            if self.get(alias).is_none() {
                continue;
            }
            for at in 0..self.0.len() {
                let detail =
                    self.0[at].0.get(..alias.len()).filter(|start| start.eq_ignore_ascii_case(alias));
                let detail = detail.map(|_| &self.0[at].0[alias.len()..]);
                let Some(detail) = detail.filter(|detail| !detail.starts_with(char::is_lowercase)) else {
                    continue;
                };
                let name = format!("{color}{detail}");
                if self.known(&name).is_none() {
                    // A placeholder such as `[Black "?"]` gives way.
                    let placeholder = self.0.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(&name));
                    placeholder.into_iter().for_each(|(own, _)| own.clear());
                    self.0[at].0 = name;
                }
            }
        }
        self.0.retain(|(name, _)| !name.is_empty());
    }
}

/// Where a text stands in the file. Right after other tags, a sloppier tag is accepted than elsewhere.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    AfterTags,
    Elsewhere,
}

/// The tag names that can begin a game even when the tag has no quotes.
const WELL_KNOWN: [&str; 11] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant", "GameType"];
/// The words that may continue a tag's name after a space, as in `[White Elo 2000]`.
const NAME_ENDINGS: [(&[&str], &[&str]); 6] = [
    (
        &["White", "Black", "Red"],
        &["Elo", "Rating", "Title", "Team", "Club", "Country", "FideId", "USCF", "DWZ"],
    ),
    (&["Event", "UTC"], &["Date", "Time"]),
    (&["Time"], &["Control"]),
    (&["Ply"], &["Count"]),
    (&["Game"], &["Type"]),
    (&["Set"], &["Up"]),
];
const MAX_UNQUOTED_BYTES: usize = 1_024;

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_+#=:-".contains(letter)
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_letter)
}

/// Whether a text begins as a proper tag pair does: a bracket, a name and a quote.
pub fn begins_tag(text: &str) -> bool {
    quoted_start(text, Place::Elsewhere).is_some()
}

/// Reads the start of a tag. Returns the name, the quote that will close the value, and the text after the
/// opening quote.
fn quoted_start(text: &str, place: Place) -> Option<(&str, char, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let is_in_name = |letter: char| {
        is_name_letter(letter) || place == Place::AfterTags && matches!(letter, ' ' | '.' | '/' | '\'')
    };
    let (name, rest) = text.split_at(text.find(|letter: char| !is_in_name(letter))?);
    let mut rest = rest.trim_start().chars();
    // Word processors curl the quotes.
    let closing = match rest.next()? {
        '"' => '"',
        '“' | '”' => '”',
        '„' => '“',
        _ => return None,
    };
    name.starts_with(is_name_letter).then_some((name.trim_end(), closing, rest.as_str()))
}

/// Reads a tag with no quotes, such as `[Round 3]`. Returns the name, the value and the rest of the line.
fn read_unquoted(text: &str, place: Place) -> Option<(String, &str, &str)> {
    let text = text.strip_prefix('[')?;
    let end = closing_bracket(&text[..text.floor_char_boundary(MAX_UNQUOTED_BYTES)])?;
    let inside = text[..end].trim();
    let rest = &text[end + 1..];
    let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let is_likely = WELL_KNOWN.contains(&name)
        || place == Place::AfterTags
            && is_name(name)
            && (name.starts_with(char::is_uppercase)
                || WELL_KNOWN.iter().any(|known| known.eq_ignore_ascii_case(name)));
    let is_among = |words: &[&str], word: &str| words.iter().any(|own| own.eq_ignore_ascii_case(word));
    let longer_name = value.trim().split_once(char::is_whitespace).filter(|(ending, _)| {
        NAME_ENDINGS.iter().any(|(starts, endings)| is_among(starts, name) && is_among(endings, ending))
    });
    let (name, value) =
        longer_name.map_or((name.into(), value), |(ending, value)| ([name, ending].concat(), value));
    let value = value.trim();
    let value = value.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')).unwrap_or(value);
    is_likely.then_some((name, value, rest))
}

/// Finds the end of a bracket that is already open. Brackets may be nested, as in `[Site Wijk [NED]]`.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        match byte {
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// The result of reading text that is meant as a tag.
pub enum TagText<'a> {
    /// The name, the value and the rest of the line.
    Whole(String, String, &'a str),
    Unclosed,
}

/// Reads the tag at the start of a text. With no `place`, only a tag with a plain name and quotes is
/// accepted.
pub fn read_tag(text: &str, place: Option<Place>) -> Option<TagText<'_>> {
    let is_header_start = text.strip_prefix('[')?.starts_with(char::is_uppercase) && place.is_some();
    let quoted = quoted_start(
        text,
        if is_header_start { Place::AfterTags } else { place.unwrap_or(Place::Elsewhere) },
    );
    let Some((name, closing, body)) = quoted else {
        let (name, value, rest) = read_unquoted(text, place?)?;
        return Some(TagText::Whole(name, value.into(), rest));
    };
    let name = name.chars().filter(|&letter| is_name_letter(letter)).collect();
    Some(
        read_value(body, closing)
            .map_or(TagText::Unclosed, |(value, rest)| TagText::Whole(name, value, rest)),
    )
}

/// Reads a value from after its opening quote, and returns the rest of the line too.
///
/// Programs often forget to escape quotes and backslashes. So the value ends only at a quote before a
/// closing bracket. An escaped quote before a bracket ends it only if there is no unescaped one.
fn read_value(body: &str, closing: char) -> Option<(String, &str)> {
    let mut value = String::with_capacity(body.len().min(64));
    let mut fallback = None;
    let mut letters = body.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        let after = |at: usize| body[at + closing.len_utf8()..].trim_start().strip_prefix(']');
        if letter == '\\'
            && let Some((at, escaped)) = letters.next_if(|(_, next)| matches!(next, '"' | '\\'))
        {
            if escaped == closing {
                fallback = after(at).map(|rest| (value.len(), rest)).or(fallback);
                if after(at).is_some_and(|rest| begins_tag(rest.trim_start())) {
                    break;
                }
            }
            value.push(escaped);
        } else if letter == closing
            && let Some(rest) = after(at)
        {
            return Some((value, rest));
        } else {
            value.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    fallback.map(|(length, rest)| (format!("{}\\", &value[..length]), rest))
}
