//! A game at one moment, from which each visitor gets a snapshot of their own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arbiter::pgn::Document;
use model::{Clocks, Friends, Sides, Snapshot};

use super::presence::millis;
use crate::access::Visitor;
use crate::record::{Record, text};

#[derive(Clone)]
pub struct View {
    pub record: Arc<Record>,
    /// The part that is the same for everyone, and changes only with the record. It is many times the
    /// record's size, so it is kept only while someone is following the game.
    common: Option<Arc<Snapshot>>,
    /// Since when the running clock has not been charged. `None` if it is stopped.
    pub ticking_since: Option<Instant>,
    /// When each absent player's game can be claimed.
    pub deadlines: Sides<Option<Instant>>,
    pub thinking: bool,
    pub engine_error: Option<String>,
    pub is_deleted: bool,
}

impl View {
    pub fn new(record: Record) -> View {
        View {
            record: Arc::new(record),
            common: None,
            ticking_since: None,
            deadlines: Sides::default(),
            thinking: false,
            engine_error: None,
            is_deleted: false,
        }
    }

    pub fn keep_description(&mut self, is_followed: bool) {
        self.common =
            is_followed.then(|| self.common.take().unwrap_or_else(|| Arc::new(common(&self.record))));
    }

    /// The milliseconds used in the current turn, up to now.
    pub fn spent(&self) -> Option<u32> {
        let uncharged = self.ticking_since.map_or(0, |since| millis(since.elapsed()));
        Some(self.record.clock.as_ref()?.spent.saturating_add(uncharged))
    }

    /// The moment up to which a later copy of the record has been charged, if it is in the same turn.
    pub fn charged_at(&self, later: &Record) -> Option<Instant> {
        let charged = later.clock.as_ref()?.spent.checked_sub(self.record.clock.as_ref()?.spent)?;
        Some(
            self.ticking_since.filter(|_| later.ply() == self.record.ply())?
                + Duration::from_millis(charged.into()),
        )
    }

    /// When the side to move runs out of time, if its clock is running.
    pub fn flag_falls_at(&self) -> Option<Instant> {
        Some(self.ticking_since? + Duration::from_millis(self.record.clock.as_ref()?.mover().into()))
    }

    pub fn snapshot(&self, visitor: &Visitor) -> Snapshot {
        let (record, seats) = (&*self.record, self.record.seats_of(visitor));
        let (turn, is_host) = (record.turn(), record.is_hosted_by(visitor));
        let until = |moment: Instant| millis(moment.saturating_duration_since(Instant::now()));
        let common = self.common.as_deref().map_or_else(|| common(record), Snapshot::clone);
        let is_waiting = seats == [!turn] && !common.is_over();
        Snapshot {
            is_host,
            can_undo: is_host && record.can_undo(),
            premoves: if is_waiting { record.game.now().premoves() } else { Vec::new() },
            clock: record.clock.as_ref().map(|clock| Clocks {
                control: clock.control,
                millis: Sides::from_fn(|color| match color == turn {
                    true => self.flag_falls_at().map_or(clock.mover(), until),
                    false => clock.waiter(),
                }),
                running: self.ticking_since.map(|_| turn),
            }),
            friends: record.friends.as_ref().map(|friends| Friends {
                present: Sides::from_fn(|color| self.deadlines[color].is_none()),
                offer: record.open_offer(),
                rematch: friends.rematch.clone(),
                claim_in_millis: seats
                    .first()
                    .filter(|_| record.is_claimable())
                    .and_then(|&own| self.deadlines[!own])
                    .map(until),
            }),
            seats,
            thinking: self.thinking,
            fault: self.engine_error.clone(),
            ..common
        }
    }
}

fn common(record: &Record) -> Snapshot {
    let (outcome, winner) = record.result();
    let document = record.pgn.as_deref().and_then(|text| Document::parse(text).ok());
    let mut common = Snapshot {
        id: Some(record.id.clone()),
        revision: record.revision,
        white: record.players.white,
        black: record.players.black,
        names: record.names.clone(),
        outcome,
        winner,
        paused: record.paused,
        ..document.map_or_else(|| record.game.snapshot(), text::snapshot)
    };
    if common.is_over() {
        (common.legal, common.compulsion) = (Vec::new(), None);
    }
    common
}
