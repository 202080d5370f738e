//! Changing a player's names.

use model::{ApiError, ErrorKind, GameKind, Profile, name_key};
use unicode_normalization::UnicodeNormalization;

use crate::caller::Caller;
use crate::games::tidy_name;
use crate::record::Record;
use crate::store::ProfileChange;

/// How many of a player's unfinished games take a new name.
const RENAMED_GAMES: usize = 20;

fn tidy_aliases(aliases: &[String]) -> Result<Vec<String>, ApiError> {
    let mut tidy: Vec<String> = Vec::new();
    for alias in aliases.iter().map(|alias| alias.trim()).filter(|alias| !alias.is_empty()) {
        let alias: String = alias.nfc().collect();
        if !tidy.iter().any(|earlier| name_key(earlier) == name_key(&alias)) {
            tidy.push(alias.clone());
        }
        if tidy.len() > Profile::MAX_ALIASES || alias.chars().count() > Profile::MAX_ALIAS_LETTERS {
            return Err(ErrorKind::Invalid.because(format!(
                "You may have at most {} other names, of {} letters each.",
                Profile::MAX_ALIASES,
                Profile::MAX_ALIAS_LETTERS
            )));
        }
    }
    Ok(tidy)
}

pub fn load(caller: &Caller) -> Result<Profile, ApiError> {
    Ok(caller.store.profile(&caller.visitor().player)?)
}

/// Changes the parts of the caller's profile that are given. A finished game keeps the name that it was
/// played under.
pub async fn save(
    caller: &Caller,
    name: Option<String>,
    aliases: Option<Vec<String>>,
) -> Result<Profile, ApiError> {
    let change = caller.run(move |caller| {
        let store = &caller.store;
        let visitor = caller.visitor();
        let old = store.profile(&visitor.player)?;
        let change = ProfileChange {
            name: name.map(|name| tidy_name(Some(&name))).transpose()?,
            aliases: aliases.map(|aliases| tidy_aliases(&aliases)).transpose()?,
        };
        caller.spend_new_game()?;
        store.change_profile(&visitor.player, change)?;
        let profile = store.profile(&visitor.player)?;
        let most = if profile.name == old.name { 0 } else { RENAMED_GAMES };
        Ok((profile, store.ongoing_games(visitor, most)?))
    });
    let (profile, ongoing) = change.await?;
    // Changing a timed game would start its clock.
    for game in ongoing.into_iter().rev().filter(|game| game.kind == GameKind::Engine && game.clock.is_none())
    {
        let Some(side) = game.side else { continue };
        let name = profile.name.clone();
        let rename = move |old: &Record| {
            let mut record = old.clone();
            record.names[side] = name;
            Ok(record)
        };
        caller.games.rewrite(game.id, rename).await?;
    }
    Ok(profile)
}
