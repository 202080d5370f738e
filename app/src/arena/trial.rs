//! Showing a move, judging it, and taking it back: what lessons, puzzles and "Try again" have in common.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::Move;

use crate::task::spawn_for;

/// How long a move stays on the board before it is answered or taken back.
pub const PAUSE_MILLIS: u32 = 600;

/// What becomes of a move once it has been judged.
pub enum Verdict {
    /// It stays on the board.
    Keep,
    /// It goes after the pause.
    TakeBack,
    /// After the pause, this puts the position that follows it on the board.
    Continue(Box<dyn FnOnce()>),
}

/// A move that is on the board but not in the game.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    shown: RwSignal<Option<Move>>,
    /// Rises with each change, so that a verdict cannot fall on a later move.
    changes: StoredValue<u32>,
}

impl Trial {
    pub fn shown(self) -> Option<Move> {
        self.shown.get()
    }

    pub fn is_shown(self) -> bool {
        self.shown.read().is_some()
    }

    /// Shows a move that needs no judging, or none. Any verdict that is still to come is dropped.
    pub fn show(self, mv: Option<Move>) {
        *self.changes.write_value() += 1;
        self.shown.set(mv);
    }

    /// Shows a move at once, and lets `judge` decide its fate when the answer to `question` arrives.
    pub fn begin<T>(
        self,
        mv: Move,
        question: impl Future<Output = T> + 'static,
        judge: impl FnOnce(T) -> Verdict + 'static,
    ) {
        self.show(Some(mv));
        let change = self.changes.get_value();
        let is_current = move || self.changes.get_value() == change;
        spawn_for(self.shown, async move {
            let answer = question.await;
            let follow_up = match is_current().then(|| judge(answer)) {
                None | Some(Verdict::Keep) => return,
                Some(Verdict::TakeBack) => Box::new(|| ()),
                Some(Verdict::Continue(follow_up)) => follow_up,
            };
            TimeoutFuture::new(PAUSE_MILLIS).await;
            if is_current() {
                self.show(None);
                follow_up();
            }
        });
    }
}
