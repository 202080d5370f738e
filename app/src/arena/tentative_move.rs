//! Shows a move while it is being checked, and then keeps it or takes it back. Lessons, puzzles and "Try
//! again" all work this way.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::Move;

use crate::task::spawn_for;

/// How long a move stays on the board before it is answered or taken back.
pub const PAUSE_MILLIS: u32 = 600;

/// What happens to a tentative move once it has been checked.
pub enum Resolution {
    /// The move stays on the board.
    Keep,
    /// The move is taken back after the pause.
    TakeBack,
    /// After the pause, the move is cleared and this function puts the next position on the board.
    Continue(Box<dyn FnOnce()>),
}

/// A move that is on the board but not in the game.
#[derive(Clone, Copy, Default)]
pub struct TentativeMove {
    shown: RwSignal<Option<Move>>,
    /// Counts changes to `shown`, so that a late answer is not applied to a newer move.
    changes: StoredValue<u32>,
}

impl TentativeMove {
    pub fn shown(self) -> Option<Move> {
        self.shown.get()
    }

    pub fn is_shown(self) -> bool {
        self.shown.read().is_some()
    }

    /// Shows a move without checking it, or clears the move. Any check that is still running is ignored.
    pub fn show(self, mv: Option<Move>) {
        *self.changes.write_value() += 1;
        self.shown.set(mv);
    }

    /// Shows a move at once. When `request` completes, `resolve` decides what happens to the move.
    pub fn begin<T>(
        self,
        mv: Move,
        request: impl Future<Output = T> + 'static,
        resolve: impl FnOnce(T) -> Resolution + 'static,
    ) {
        self.show(Some(mv));
        let change = self.changes.get_value();
        let is_current = move || self.changes.get_value() == change;
        spawn_for(self.shown, async move {
            let answer = request.await;
            if !is_current() {
                return;
            }
            let follow_up = match resolve(answer) {
                Resolution::Keep => return,
                Resolution::TakeBack => Box::new(|| ()),
                Resolution::Continue(follow_up) => follow_up,
            };
            TimeoutFuture::new(PAUSE_MILLIS).await;
            if is_current() {
                self.show(None);
                follow_up();
            }
        });
    }
}
