//! The keywords that the library searches, and the fingerprint that finds a duplicate game.

use arbiter::openings::NamedOpening;
use model::{Date, Sides};
use sha2::{Digest, Sha256};

/// Puts a text in lower case and plain Latin letters, so that `Reti` and `Réti` find each other.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// Whether a text has a word that begins with `start` or, with `is_whole`, that equals it.
pub fn has_word(text: &str, start: &str, is_whole: bool) -> bool {
    text.match_indices(start).any(|(at, _)| {
        let is_inside_word =
            start.starts_with(char::is_alphanumeric) && text[..at].ends_with(char::is_alphanumeric);
        let goes_on = text[at + start.len()..].starts_with(char::is_alphanumeric);
        !(is_inside_word || is_whole && goes_on)
    })
}

/// The words by which the library's search finds a game. The two names come first, for sorting by player.
pub fn keywords(titles: &Sides<String>, event: Option<&str>, opening: &str) -> String {
    fold(&format!("{} {} {} {opening}", titles.white, titles.black, event.unwrap_or_default()))
}

/// A PGN date in a form that sorts, such as `2025.02.03` or `2025`. It is empty if the date cannot be read.
pub fn sortable_date(date: &str) -> String {
    Date::read(date).map(Date::key).unwrap_or_default()
}

/// An opening's code and name, and the other ways in which people type its words.
pub fn opening_keywords(opening: Option<NamedOpening>) -> String {
    let Some(NamedOpening { name, eco, .. }) = opening else { return String::new() };
    let name = fold(name);
    let respelled = name.split(' ').filter_map(|word| {
        let other = word.replace('\'', "").replace("defence", "defense").replace("centre", "center");
        (other != word).then_some(other)
    });
    Vec::from_iter(eco.map(fold).into_iter().chain([name.clone()]).chain(respelled)).join(" ")
}

/// A hash that two copies of a game's text share, however their lines are broken.
pub fn fingerprint(pgn: &str) -> i64 {
    let mut text = Vec::with_capacity(pgn.len());
    for word in pgn.split_ascii_whitespace() {
        text.push(b' ');
        text.extend_from_slice(word.as_bytes());
    }
    i64::from_le_bytes(*Sha256::digest(text).first_chunk().expect("a hash has 32 bytes"))
}
