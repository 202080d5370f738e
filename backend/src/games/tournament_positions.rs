//! The positions that the engine keeps quiet about, because tournament games are being played in them.
//!
//! That holds for everyone, since anyone may be a player in another browser, or be sitting beside one.

use std::collections::HashSet;
use std::sync::Arc;

use arbiter::Game;
use model::{ApiError, ErrorKind};

use super::{Games, Shared};
use crate::record::Record;

/// The lines from this many positions before the present one would still give its best move away.
const EARLIER_PLIES: usize = 2;
/// Before this ply from the usual start, a position is too common to keep from people who are not playing the game.
const FIRST_RARE_PLY: usize = 6;

/// The first ply of a game or a line whose position is kept from someone.
fn first_secret_ply(game: &Game, is_player: bool) -> usize {
    if !game.has_usual_start() {
        0
    } else if is_player {
        1
    } else {
        FIRST_RARE_PLY
    }
}

/// The keys of a game's present position, of the ones just before it, and of those after each legal move.
fn keys_around(game: &Game, first_ply: usize) -> Vec<u64> {
    let latest = first_ply.max(game.ply().saturating_sub(EARLIER_PLIES))..=game.ply();
    let mut keys = Vec::from_iter(latest.map(|ply| game.position(ply).key()));
    if !keys.is_empty() {
        let present = game.now().begin();
        let next = game.now().legal_moves().into_iter().filter_map(|mv| present.branch(0, [mv]).ok());
        keys.extend(next.map(|next| next.now().key()));
    }
    keys
}

fn refusal() -> ApiError {
    ErrorKind::Forbidden.because("The engine gives no help with a tournament game until it is over.")
}

impl Shared {
    /// The tournament games that are being played. The club keeps them all in memory.
    fn running_in_tournaments(&self) -> impl Iterator<Item = Arc<Record>> {
        let records = self.registry.all().into_iter().map(|game| game.view().record);
        records.filter(|record| record.tournament().is_some() && !record.is_over())
    }

    /// Refuses the engine's move in a game that mirrors a tournament game, whose player could copy that move.
    pub(super) fn require_no_mirror(&self, record: &Record) -> Result<(), ApiError> {
        let is_mirrored = |running: Arc<Record>| {
            let is_seated = |seat: &Option<_>| seat.as_ref() == Some(&record.player);
            let is_player = running.player == record.player
                || running.friends().is_some_and(|friends| friends.seats.find(is_seated).is_some());
            running.game.now().key() == record.game.now().key()
                && [&running.game, &record.game]
                    .iter()
                    .all(|game| game.ply() >= first_secret_ply(game, is_player))
        };
        if record.occasion.is_none() && self.running_in_tournaments().any(is_mirrored) {
            Err(refusal())
        } else {
            Ok(())
        }
    }
}

impl Games {
    /// Refuses advice on a line that passes through or beside the present position of a tournament game.
    /// `is_player` says whether the person who asks is playing a game.
    pub(crate) fn require_no_help_in_tournament(
        &self,
        asked: &Game,
        is_player: impl Fn(&Record) -> bool,
    ) -> Result<(), ApiError> {
        let keys_from = |is_player: bool| -> HashSet<u64> {
            (first_secret_ply(asked, is_player)..=asked.ply()).map(|ply| asked.position(ply).key()).collect()
        };
        let asked_keys = [keys_from(false), keys_from(true)];
        for running in self.0.running_in_tournaments() {
            let is_player = is_player(&running);
            let secret = keys_around(&running.game, first_secret_ply(&running.game, is_player));
            if secret.iter().any(|key| asked_keys[usize::from(is_player)].contains(key)) {
                return Err(refusal());
            }
        }
        Ok(())
    }
}
