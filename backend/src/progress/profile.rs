//! Changing a player's names.

use model::{ApiError, ErrorKind, GameKind, Profile};

use crate::caller::Caller;
use crate::games::tidy_name;
use crate::record::Record;

/// How many of a player's unfinished games take a new name.
const RENAMED_GAMES: usize = 20;

fn tidy_aliases(aliases: &[String]) -> Result<Vec<String>, ApiError> {
    let mut tidy: Vec<String> = Vec::new();
    for alias in aliases.iter().map(|alias| alias.trim()).filter(|alias| !alias.is_empty()) {
        if !tidy.iter().any(|earlier| earlier.eq_ignore_ascii_case(alias)) {
            tidy.push(alias.into());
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

/// Saves a name in the caller's profile, unless the profile has one.
pub async fn save_name_if_unset(caller: &Caller, name: String) -> Result<(), ApiError> {
    if !name.trim().is_empty() && caller.run(load).await?.name.is_none() {
        save(caller, Some(name), None).await?;
    }
    Ok(())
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
        let profile = Profile {
            name: name.map_or_else(|| Ok(old.name.clone()), |name| tidy_name(Some(&name)))?,
            aliases: tidy_aliases(&aliases.unwrap_or(old.aliases))?,
        };
        caller.spend_new_game()?;
        store.save_profile(&visitor.player, profile.clone())?;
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
