//! Links that lead another browser to a game or to a guest's identity, each with its QR code.

use std::fmt::Write;

use model::{ApiError, ErrorKind, GameId, Invitation, Profile, QrCode};

use crate::caller::Caller;
use crate::players::{BrowserKey, Visitor};

/// The link to a game. With `to_watch`, the link cannot take the game's open seat.
pub fn invitation(caller: &Caller, link: &GameId, to_watch: bool) -> Result<Invitation, ApiError> {
    let record = caller.store.get(link)?;
    let id = match record.friends() {
        Some(friends) if to_watch => &friends.watch_id,
        _ => &record.id,
    };
    let origin = caller.origin();
    let url = format!("{}/game/{id}", origin.url);
    Ok(Invitation { qr: if origin.is_reachable { qr_code(&url) } else { None }, url })
}

/// The link with which a guest becomes the same guest in another browser.
pub fn private_link(caller: &Caller) -> Result<Invitation, ApiError> {
    let visitor = caller.visitor();
    if visitor.is_owner() {
        return Err(
            ErrorKind::Conflict.because("The owner's link is the one that Hoplite prints when it starts.")
        );
    }
    // A link works only for a guest whom the store knows, so that a mistyped one is refused.
    caller.spend_new_game()?;
    caller.store.save_profile(&visitor.player, caller.store.profile(&visitor.player)?)?;
    let url = format!("{}{}/{}", caller.origin().url, Profile::LINK_PATH, caller.secret());
    Ok(Invitation { qr: qr_code(&url), url })
}

/// Checks the secret in a private link that the caller has opened. Returns whether following the link would
/// leave behind games or progress of the caller's own.
pub fn would_leave_data_behind(caller: &Caller, secret: &str) -> Result<bool, ApiError> {
    let visitor = caller.visitor();
    if visitor.is_owner() {
        return Err(
            ErrorKind::Conflict.because("This browser is the owner's. Open a guest's link in another.")
        );
    }
    let guest = Visitor::guest(BrowserKey::of(secret), visitor.client);
    if !caller.store.has_data_of(&guest)? {
        return Err(
            ErrorKind::NotFound.because("That link is nobody's here. Check that all of it was copied.")
        );
    }
    Ok(guest.player != visitor.player && caller.store.has_data_of(visitor)?)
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
