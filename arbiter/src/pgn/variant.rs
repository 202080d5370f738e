//! Works out a game's variant from its tags and its moves.

use model::Variant;

use super::tags::Tags;

/// The `GameType` that PDN gives to English draughts. Its `GameType` for chess is 0.
const ENGLISH_DRAUGHTS: &str = "21";

/// Returns the name and value of the tag that must be written for a variant, given the game's other tags.
pub fn tag(variant: Variant, others: &Tags) -> Option<(&'static str, &'static str)> {
    match variant {
        Variant::Sacrifice => Some(("Variant", "Sacrifice")),
        Variant::Chess if game_type(others) == Ok(None) => None,
        Variant::Chess => Some(("Variant", "Standard")),
        Variant::Checkers => Some(("GameType", ENGLISH_DRAUGHTS)),
    }
}

/// Returns the variant that the tags name, if they name one. The error is a tag's name and what is wrong with
/// that tag.
pub fn stated(tags: &Tags, first_move: Option<&str>) -> Result<Option<Variant>, (&'static str, String)> {
    let Some(name) = tags.known("Variant") else { return game_type(tags) };
    let mut words = name.to_lowercase();
    words.retain(char::is_alphanumeric);
    let is_checkers = || apparent(tags, first_move) == Some(Variant::Checkers);
    match words.trim_end_matches("8x8").trim_end_matches("game").trim_end_matches("chess") {
        "sacrifice" => Ok(Some(Variant::Sacrifice)),
        // These words do not name a game, so a checkers site may use them too.
        "standard" | "normal" | "classical" | "classic" | "fromposition" | "regular" if is_checkers() => {
            game_type(tags)
        }
        "" | "standard" | "normal" | "classical" | "classic" | "fromposition" | "regular" | "orthodox"
        | "odds" | "handicap" | "thematic" | "customposition" | "bullet" | "blitz" | "rapid"
        | "correspondence" => Ok(Some(Variant::Chess)),
        other => match other.trim_end_matches("checkers").trim_end_matches("draughts") {
            "english" | "american" | "americanenglish" | "englishamerican" | "british" | "straight"
            | "angloamerican" | "gayp" | "3move" => Ok(Some(Variant::Checkers)),
            "" if other == "checkers" => Ok(Some(Variant::Checkers)),
            _ => Err(("Variant", format!("the variant '{name:.40}' is not one that Hoplite plays"))),
        },
    }
}

fn game_type(tags: &Tags) -> Result<Option<Variant>, (&'static str, String)> {
    // Some chess sites use this tag for a word, such as "Blitz".
    let first_field = tags.known("GameType").and_then(|value| value.split(',').next()).map(str::trim);
    match first_field.filter(|number| number.parse::<u32>().is_ok_and(|number| number > 0)) {
        None => Ok(None),
        Some(ENGLISH_DRAUGHTS) => Ok(Some(Variant::Checkers)),
        Some(other) => Err((
            "GameType",
            format!("the game type {other:.10} is not English draughts, which is {ENGLISH_DRAUGHTS}"),
        )),
    }
}

/// The variant to try first when no tag names one, or `None` if the game shows no sign of any.
pub fn apparent(tags: &Tags, first_move: Option<&str>) -> Option<Variant> {
    let is_checkers = match (tags.known("FEN"), first_move) {
        (Some(fen), _) => !fen.contains('/') && fen.contains(':'),
        (None, Some(text)) if !text.starts_with('0') || super::words::is_numeric_move(text) => {
            super::words::is_numeric_move(text)
        }
        // A lone `0-0` is a forfeit in any game.
        _ => tags.get("Red").is_some().then_some(true)?,
    };
    Some(if is_checkers { Variant::Checkers } else { Variant::Chess })
}
