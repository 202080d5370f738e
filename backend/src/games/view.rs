//! A game at one moment, from which each visitor gets a snapshot of their own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use model::{Clocks, Friends, GameId, Sides, Snapshot, WallBoard};

use super::game_time;
use super::presence::millis;
use crate::players::Visitor;
use crate::record::{Record, text};

#[derive(Clone)]
pub struct View {
    pub(crate) record: Arc<Record>,
    /// The part of a snapshot that is the same for everyone, and changes only with the record. It is many
    /// times the record's size, so it is kept only while someone is following the game.
    common: Option<Arc<Snapshot>>,
    /// Since when the running clock has not been charged. `None` if it is stopped.
    pub ticking_since: Option<Instant>,
    /// In a tournament, when the side to move forfeits unless it has made its first move.
    pub forfeits_at: Option<Instant>,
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
            forfeits_at: None,
            deadlines: Sides::default(),
            thinking: false,
            engine_error: None,
            is_deleted: false,
        }
    }

    /// Keeps the common snapshot while a game that is played here is followed, and drops that snapshot
    /// otherwise.
    pub fn keep_description(&mut self, is_followed: bool) {
        let is_kept = is_followed && self.record.is_played_here();
        self.common = is_kept.then(|| self.common.take().unwrap_or_else(|| Arc::new(common(&self.record))));
    }

    /// The milliseconds used in the current turn, up to a moment.
    pub fn spent(&self, until: Instant) -> Option<u32> {
        let uncharged = self.ticking_since.map_or(0, |since| millis(until.saturating_duration_since(since)));
        Some(self.record.clock()?.spent.saturating_add(uncharged))
    }

    /// The moment up to which a later copy of the record has been charged, if it is in the same turn.
    pub fn charged_at(&self, later: &Record) -> Option<Instant> {
        let charged = later.clock()?.spent.checked_sub(self.record.clock()?.spent)?;
        Some(
            self.ticking_since.filter(|_| later.ply() == self.record.ply())?
                + Duration::from_millis(charged.into()),
        )
    }

    /// When the side to move runs out of time, if its clock is running.
    pub fn flag_falls_at(&self) -> Option<Instant> {
        Some(self.ticking_since? + Duration::from_millis(self.record.clock()?.mover_millis().into()))
    }

    /// Whether a snapshot is made so quickly that a thread which also serves moves may make it.
    pub fn is_quick_to_describe(&self) -> bool {
        self.record.is_played_here() && !self.record.is_long()
    }

    fn clocks(&self) -> Option<Clocks> {
        let clock = self.record.clock()?;
        let turn = self.record.turn();
        let movers =
            self.flag_falls_at().map_or(clock.mover_millis(), |moment| millis(game_time::until(moment)));
        Some(Clocks {
            control: clock.control,
            millis: Sides::from_fn(|color| if color == turn { movers } else { clock.opponent_millis() }),
            running: self.ticking_since.map(|_| turn),
        })
    }

    pub fn wall_board(&self) -> WallBoard {
        let record = &*self.record;
        let last_move = record.ply().checked_sub(1).map(|ply| record.game.played(ply));
        WallBoard {
            id: record.id.clone(),
            variant: record.game.variant(),
            names: Sides::from_fn(|color| record.title(color)),
            ply: record.ply(),
            squares: WallBoard::write_squares(&record.game.now().pieces()),
            last_move: last_move.map(|mv| [mv.from, mv.to]),
            clock: self.clocks(),
        }
    }

    /// The snapshot for a visitor who came by the id `link`.
    pub fn snapshot(&self, link: &GameId, visitor: &Visitor) -> Snapshot {
        let record = &*self.record;
        let is_hidden = self.record.is_hidden_from(link);
        let seats = if is_hidden { Vec::new() } else { record.seats_of(visitor) };
        let turn = record.turn();
        let is_host = record.is_hosted_by(visitor);
        let until = |moment: Instant| millis(game_time::until(moment));
        let opponents_deadline = seats.first().and_then(|&own| self.deadlines[!own]);
        let common = self.common.as_deref().map_or_else(|| common(record), Snapshot::clone);
        let is_waiting = seats == [!turn] && !common.is_over();
        Snapshot {
            id: Some(if is_hidden { link } else { &record.id }.clone()),
            is_host,
            can_undo: is_host && record.can_undo(),
            premoves: if is_waiting { record.game.now().premoves() } else { Vec::new() },
            clock: self.clocks(),
            first_move_millis: self.forfeits_at.map(until),
            friends: record.friends().map(|friends| Friends {
                present: Sides::from_fn(|color| self.deadlines[color].is_none()),
                offers: record.open_offers(),
                declined: friends.declined,
                can_join: !is_hidden && seats.is_empty() && record.open_seat().is_some(),
                can_abort: !seats.is_empty() && record.is_abortable(),
                rematch: friends.rematch.clone(),
                can_take_seat: !is_hidden && record.seat_to_take(visitor).is_some(),
                claim_in_millis: opponents_deadline.filter(|_| record.is_claimable()).map(until),
                abort_in_millis: opponents_deadline
                    .filter(|_| record.is_abortable_after_absence())
                    .map(until),
            }),
            seats,
            thinking: self.thinking,
            engine_error: self.engine_error.clone(),
            ..common
        }
    }
}

fn common(record: &Record) -> Snapshot {
    let (outcome, winner) = record.result();
    let document = record.transcript().and_then(|_| record.document().ok());
    let mut common = Snapshot {
        revision: record.revision,
        names: record.names.clone(),
        outcome,
        winner,
        paused: record.is_paused(),
        is_rated: record.rated_pairing().is_some(),
        aid: record.engine_game().and_then(|game| game.aid),
        odds: record.odds(),
        occasion: record.occasion.clone(),
        ..document.map_or_else(|| record.game.snapshot(), text::snapshot)
    };
    if let Some(players) = record.kind.players() {
        common.white = players.white;
        common.black = players.black;
    }
    if common.is_over() {
        common.legal = Vec::new();
        common.compulsion = None;
    }
    common
}
