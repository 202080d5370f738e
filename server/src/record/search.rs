//! How games are found: by their words, and by their whole text.

use sha2::{Digest, Sha256};

use crate::access::Key;

/// In lower case and plain Latin letters, so that `Reti` and `Réti` find each other.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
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
