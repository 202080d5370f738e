//! How games are found: by their words, and by their whole text.

use arbiter::openings::NamedOpening;
use sha2::{Digest, Sha256};

use crate::access::Key;

/// In lower case and plain Latin letters, so that `Reti` and `Réti` find each other.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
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

/// The same for two copies of a game in one person's library, however their lines are broken.
pub fn fingerprint(pgn: &str, creator: Option<&Key>) -> i64 {
    let mut text = Vec::from(creator.map_or("", |key| &key.0));
    text.reserve(pgn.len());
    for word in pgn.split_ascii_whitespace() {
        text.push(b' ');
        text.extend_from_slice(word.as_bytes());
    }
    i64::from_le_bytes(*Sha256::digest(text).first_chunk().expect("a hash has 32 bytes"))
}
