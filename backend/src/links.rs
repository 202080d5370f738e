//! Links that lead another browser to a game or to a player, each with its QR code, and what follows when a
//! browser changes its player.

use std::fmt::Write;

use model::{ApiError, ErrorKind, GameId, Invitation, Profile, QrCode};

use crate::caller::Caller;
use crate::players::PlayerId;
use crate::store::ProfileChange;

/// The link to a game. With `to_watch`, the link cannot take the game's open seat.
pub fn invitation(caller: &Caller, link: &GameId, to_watch: bool) -> Result<Invitation, ApiError> {
    let record = caller.store.get(link)?;
    let id = match record.friends() {
        Some(friends) if to_watch => &friends.watch_id,
        _ => &record.id,
    };
    Ok(to_page(caller, &format!("/game/{id}")))
}

/// The link to a page of the site. It has a QR code if another device can reach the server.
pub fn to_page(caller: &Caller, path: &str) -> Invitation {
    let origin = caller.origin();
    let url = origin.url + path;
    Invitation { qr: if origin.is_reachable { qr_code(&url) } else { None }, url }
}

/// The link with which a guest becomes the same guest in another browser.
pub fn private_link(caller: &Caller) -> Result<Invitation, ApiError> {
    require_guest(caller)?;
    // A link works only for a guest whom the store knows, so that a mistyped one is refused.
    caller.spend_new_game()?;
    caller.store.change_profile(&caller.visitor().player, ProfileChange::default())?;
    let url = format!("{}{}/{}", caller.origin().url, Profile::LINK_PATH, caller.secret());
    Ok(Invitation { qr: qr_code(&url), url })
}

/// Refuses the owner, who has no private link.
pub fn require_guest(caller: &Caller) -> Result<(), ApiError> {
    if caller.visitor().is_owner() {
        return Err(ErrorKind::Conflict.because(
            "This browser is the owner's, and private links are for guests. Hoplite prints the owner's link when it starts.",
        ));
    }
    Ok(())
}

/// The guest whom a private link belongs to.
pub fn guest_of(caller: &Caller, secret: &str) -> Result<PlayerId, ApiError> {
    require_guest(caller)?;
    let guest = PlayerId::of_secret(secret);
    if !caller.store.has_data_of(&guest)? {
        return Err(ErrorKind::NotFound
            .because("That link is nobody's here. It has been revoked, or not all of it was copied."));
    }
    Ok(guest)
}

/// Whether the caller is a guest whose games or progress would stay behind if their browser became `other`'s.
pub fn would_leave_data_behind(caller: &Caller, other: &PlayerId) -> Result<bool, ApiError> {
    let visitor = caller.visitor();
    Ok(!visitor.is_owner() && visitor.player != *other && caller.store.has_data_of(&visitor.player)?)
}

/// Refuses while one of the guest's imports runs, since it would go on storing games under their old id.
pub fn require_no_import(caller: &Caller, guest: &PlayerId) -> Result<(), ApiError> {
    if caller.imports.is_running_for(guest) {
        return Err(
            ErrorKind::Conflict.because("One of your imports is still running. Try again when it has ended.")
        );
    }
    Ok(())
}

/// Gives all of a guest's games and progress to another player. The guest's private link then leads nowhere.
pub async fn transfer(caller: &Caller, guest: PlayerId, heir: PlayerId) -> Result<(), ApiError> {
    if guest != heir {
        require_no_import(caller, &guest)?;
        caller.games.transfer(guest, heir).await?;
        caller.careers.clear();
    }
    Ok(())
}

fn qr_code(text: &str) -> Option<QrCode> {
    let code = qrcode::QrCode::new(text).ok()?;
    let size = code.width();
    let mut path = String::new();
    for (y, row) in code.to_colors().chunks(size).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == qrcode::Color::Dark {
                _ = write!(path, "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    Some(QrCode { size, path })
}
