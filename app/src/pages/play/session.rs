//! The browser's state of one game: the server's latest snapshot, and the local state on top of it.

use engine::Color;
use leptos::prelude::*;
use model::{GameId, Gesture, Move, Proposal, Snapshot};

use super::outbox::{Delivery, Outbox};
use crate::board::{MoveOptions, Scene, Timing};
use crate::paths;

/// The signals that all parts of the play page share. The user's actions are in `actions`, and the code that
/// sends them is in `requests`.
#[derive(Clone, Copy)]
pub struct Session {
    /// The game as the server last described it.
    pub confirmed: RwSignal<Snapshot>,
    /// A move that is shown, but not yet acknowledged.
    pub pending: RwSignal<Option<Move>>,
    pub premove: RwSignal<Option<Gesture>>,
    /// The earlier ply being looked at; `None` follows the game.
    browsing: RwSignal<Option<usize>>,
    pub hint: RwSignal<Option<Move>>,
    /// The explanation of the hint. It is ignored while there is no hint.
    pub hint_reason: RwSignal<Option<String>>,
    /// Whether a hint or its explanation has been asked for, and has yet to come.
    pub awaits_advice: RwSignal<bool>,
    /// Why the last thing that the user tried did not work.
    pub notice: RwSignal<Option<String>>,
    /// Whether a checkers jump is partly made on the board.
    pub is_jumping: RwSignal<bool>,
    pub is_online: RwSignal<bool>,
    /// The milliseconds since the last snapshot, while a clock is running.
    pub snapshot_age: RwSignal<u32>,
    /// The side at the bottom of the board.
    pub bottom: RwSignal<Color>,
    pub scene: Memo<Scene>,
    pub is_deleted: RwSignal<bool>,
    /// Whether a finished game has just been resumed, by an undo, a restart or playing on.
    pub is_reopened: RwSignal<bool>,
    /// Whether the engine has declined a draw since the user last acted.
    pub is_draw_declined: RwSignal<bool>,
    pub delivery: RwSignal<Delivery>,
    pub(super) outbox: StoredValue<Outbox>,
    /// Called with the id when a fresh game is first stored.
    pub(super) on_stored: Callback<GameId>,
}

impl Session {
    pub fn new(snapshot: Snapshot, on_stored: Callback<GameId>) -> Session {
        let invited = snapshot.open_seat().filter(|_| snapshot.can_join());
        let bottom =
            RwSignal::new(snapshot.own_side().or(invited).unwrap_or(snapshot.variant.style().first_mover));
        let confirmed = RwSignal::new(snapshot);
        let pending = RwSignal::new(None);
        // An imported game is there to be read, so it opens at its start.
        let browsing = RwSignal::new(
            confirmed.with_untracked(|game| (game.tags.is_some() && game.ply > 0).then_some(0)),
        );
        let scene = Memo::new(move |_| {
            let game = confirmed.read();
            let pending = pending.read();
            let moves = game.history.iter().chain(pending.as_ref());
            Scene::replay(&game.start, moves.take(browsing.get().unwrap_or(usize::MAX)))
        });
        Session {
            confirmed,
            pending,
            premove: RwSignal::new(None),
            browsing,
            hint: RwSignal::new(None),
            hint_reason: RwSignal::new(None),
            awaits_advice: RwSignal::new(false),
            notice: RwSignal::new(None),
            is_jumping: RwSignal::new(false),
            is_online: RwSignal::new(true),
            snapshot_age: RwSignal::new(0),
            bottom,
            scene,
            is_deleted: RwSignal::new(false),
            is_reopened: RwSignal::new(false),
            is_draw_declined: RwSignal::new(false),
            delivery: RwSignal::default(),
            outbox: StoredValue::default(),
            on_stored,
        }
    }

    /// The number of moves on the score sheet, a pending one included.
    pub fn ply_count(self) -> usize {
        self.confirmed.read().ply + usize::from(self.pending.read().is_some())
    }

    /// The side to move, once any pending move is counted.
    pub fn turn(self) -> Color {
        self.pending.read().as_ref().map_or_else(|| self.confirmed.read().turn, |mv| mv.after.turn)
    }

    pub fn own_side(self) -> Option<Color> {
        self.confirmed.read().own_side()
    }

    /// The side that would resign: the user's own, or the side to move if they play both.
    pub fn resigner(self) -> Color {
        self.own_side().unwrap_or(self.turn())
    }

    /// Whether the user has made their first move.
    pub fn has_moved(self) -> bool {
        self.confirmed.read().history.iter().take(2).any(|mv| Some(mv.piece.color) == self.own_side())
    }

    /// Whether help would cost the user a rated game.
    pub fn is_rating_at_stake(self) -> bool {
        self.confirmed.with(|game| game.is_rated && game.is_host && !game.is_over())
    }

    pub fn may_offer(self, kind: Proposal) -> bool {
        let game = self.confirmed.read();
        let is_free = game.friends.as_ref().is_some_and(|friends| {
            friends.rematch.is_none()
                && !friends.offers.iter().any(|offer| offer.kind == kind && Some(offer.by) == game.own_side())
        });
        is_free
            && game.is_over() == (kind == Proposal::Rematch)
            && (kind != Proposal::Takeback || self.has_moved())
    }

    pub fn is_browsing(self) -> bool {
        self.browsing.read().is_some()
    }

    /// Whether the user can move at this moment.
    pub fn can_move(self) -> bool {
        let game = self.confirmed.read();
        !game.is_over() && game.seats.contains(&game.turn) && self.pending.read().is_none()
    }

    pub fn options(self) -> MoveOptions {
        let game = self.confirmed.read();
        if game.is_over() || game.seats.is_empty() || self.is_browsing() {
            return MoveOptions::default();
        }
        let side = game.own_side().or(Some(self.turn()));
        if self.pending.read().is_some() {
            MoveOptions { side, timing: Timing::Awaiting, ..MoveOptions::default() }
        } else if self.can_move() {
            MoveOptions::legal(&game)
        } else {
            MoveOptions { side, gestures: game.premoves.clone(), timing: Timing::Premove, compulsion: None }
        }
    }

    /// Shows the position after `ply` moves; any larger number returns to the game.
    pub fn browse(self, ply: usize) {
        self.browsing.set((ply < self.ply_count()).then_some(ply));
    }

    pub fn browse_by(self, plies: isize) {
        let ply = self.scene.read().ply.saturating_add_signed(plies);
        self.browse(ply);
    }

    pub fn show_latest(self) {
        self.browsing.set(None);
    }

    pub fn flip(self) {
        self.bottom.update(|bottom| *bottom = !*bottom);
    }

    /// The address of this game on the analysis board, at the move and from the side that are shown.
    pub fn analysis_path(self) -> Option<String> {
        let id = self.confirmed.read().id.clone()?;
        Some(format!("{}?ply={}&side={}", paths::analysis(&id), self.scene.read().ply, self.bottom.get()))
    }

    /// Applies a snapshot from a reply or a push. The two can arrive in either order.
    pub fn receive(self, snapshot: Snapshot) {
        let revision = self.confirmed.read().revision;
        let ply = self.confirmed.read().ply;
        if snapshot.revision < revision {
            return;
        }
        // An offer can arrive while a move is on its way, and is no reason to take that move back.
        let is_same_position =
            snapshot.ply == ply && snapshot.fen == self.confirmed.read().fen && !snapshot.is_over();
        let was_finished = self.confirmed.with(|game| game.is_over() && game.ply > 0 && game.is_host);
        // The notice that the game was resumed stays until a person moves.
        let is_engines_move = snapshot.ply == ply + 1 && snapshot.player(!snapshot.turn).is_engine();
        if was_finished || !is_same_position && !is_engines_move {
            self.is_reopened.set(was_finished && !snapshot.is_over() && !snapshot.seats.is_empty());
        }
        if snapshot.revision > revision && !is_same_position {
            self.pending.set(None);
            self.delivery.set(Delivery::Normal);
            self.hint.set(None);
            if snapshot.ply < ply || snapshot.is_over() {
                self.premove.set(None);
            }
        }
        if let Some(side) = snapshot.own_side().filter(|_| self.own_side().is_none()) {
            self.bottom.set(side);
        }
        self.confirmed.set(snapshot);
        if let Some(ply) = self.browsing.get() {
            self.browse(ply);
        }
        if self.can_move()
            && let Some(premove) = self.premove.get()
        {
            self.premove.set(None);
            // A premove names only the first hop of a jump. That is enough if exactly one legal jump starts
            // with it.
            let begins_so = |mv: &&Move| {
                mv.from == premove.from && mv.hops.first().is_some_and(|hop| hop.to == premove.to)
            };
            let jumps: Vec<_> =
                self.confirmed.read().legal.iter().filter(begins_so).map(|mv| mv.code.clone()).collect();
            self.play(if let [only] = &jumps[..] { only } else { &premove.code });
        }
    }
}
