//! A game's review: asking for it, and marking its verdicts in the tree.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::tree::ROOT;
use model::{ErrorKind, Report};

use super::drill::Drill;
use super::state::AnalysisState;
use super::walkthrough::Walkthrough;
use crate::api;
use crate::task::{RETRY_MILLIS, on_change, spawn_for};

const POLL_MILLIS: u32 = 300;

/// A guided mode that replaces the panel's tabs while it runs.
#[derive(Clone, Copy)]
pub enum Coaching {
    Walkthrough(Walkthrough),
    Drill(Drill),
}

/// The state of a game's review on the analysis board.
#[derive(Clone, Copy)]
pub struct Reviewer {
    pub state: AnalysisState,
    /// The number of moves judged and the number to judge, while the review runs.
    pub progress: RwSignal<Option<(usize, usize)>>,
    /// Whether the review is waiting for the endgame tables.
    pub awaits_tables: RwSignal<bool>,
    /// The review's report. While the review runs, it covers the moves judged so far.
    pub report: RwSignal<Option<Report>>,
    pub coaching: RwSignal<Option<Coaching>>,
}

impl Reviewer {
    pub fn new(state: AnalysisState, is_asked_for: bool) -> Reviewer {
        let source = state.annotated.read_untracked().source.clone();
        let starts_at_once =
            source.is_some_and(|source| source.is_reviewed || source.can_review && is_asked_for);
        let reviewer = Reviewer {
            state,
            progress: RwSignal::new(starts_at_once.then_some((0, 1))),
            awaits_tables: RwSignal::new(false),
            report: RwSignal::new(None),
            coaching: RwSignal::new(None),
        };
        Effect::new(move || {
            if starts_at_once {
                reviewer.start(false);
            }
        });
        // Saving can turn the board into a different game, which has no review yet.
        on_change(
            move || {
                state
                    .annotated
                    .read()
                    .source
                    .as_ref()
                    .map(|source| (source.id.clone(), source.revision, source.is_reviewed))
            },
            move |now, before| {
                if now != before
                    && !now.as_ref().is_some_and(|(_, _, is_reviewed)| *is_reviewed)
                    && reviewer.progress.read().is_none()
                    && reviewer.report.read().is_some()
                {
                    reviewer.coaching.set(None);
                    reviewer.report.set(None);
                    state.tree.write().unmark();
                }
            },
        );
        reviewer
    }

    /// Asks for the review, and polls until it is done. With `redo`, an outdated review is made again.
    pub fn start(self, redo: bool) {
        self.progress.set(Some((0, 1)));
        spawn_for(self.report, async move {
            loop {
                match api::review(self.state.id(), Some(redo)).await {
                    Ok(model::Review { report: Some(report), .. }) => break self.show(report, true),
                    Ok(review) => {
                        self.awaits_tables.set(review.building_tables.is_some());
                        if self.progress.get() != Some((review.done, review.total)) {
                            self.progress.set(Some((review.done, review.total)));
                            if let Some(report) = review.so_far {
                                self.show(report, false);
                            }
                        }
                    }
                    Err(error) if error.kind == ErrorKind::Unreachable => {
                        TimeoutFuture::new(RETRY_MILLIS).await;
                    }
                    Err(error) => {
                        self.report.set(None);
                        break self.state.show_error(&error);
                    }
                }
                TimeoutFuture::new(POLL_MILLIS).await;
            }
            self.progress.set(None);
        });
    }

    fn show(self, report: Report, is_complete: bool) {
        let game = self.state.game.read_value();
        let fits = (!is_complete || report.chances.len() == game.len() + 1)
            && report.faults.iter().all(|fault| game.get(fault.ply) == Some(&fault.played));
        if !fits {
            self.state
                .notice
                .set(Some("This review is of the saved game, which has different moves.".into()));
        } else if is_complete {
            // The board may be on a line that an earlier report suggested.
            let mut tree = self.state.tree.write();
            let shown = Vec::from_iter(tree.moves_to(self.state.cursor.get()).into_iter().cloned());
            tree.mark(&game, &report.faults, &report.credits);
            tree.score(&game, &report.scores);
            self.state.cursor.set(tree.suggest(ROOT, &shown));
        }
        self.report.set(Some(report).filter(|_| fits));
    }

    /// Returns White's winning chances from the review, if the board shows a position of the game or of a
    /// line that the review suggested.
    pub fn chances(self) -> Option<f64> {
        let tree = self.state.tree.read();
        let game = self.state.game.read_value();
        let report = self.report.read();
        let shown = tree.moves_to(self.state.cursor.get());
        let report = report.as_ref()?;
        let ply = shown.iter().zip(game.iter()).take_while(|(shown, played)| *shown == played).count();
        // A suggested line is best play, so it keeps the chances of the position where it starts.
        let is_best_play = ply == shown.len() || tree[self.state.cursor.get()].is_suggested;
        report.chances.get(ply).copied().filter(|_| is_best_play)
    }
}
