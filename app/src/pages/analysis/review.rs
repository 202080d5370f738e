//! A game's review: asking for it, and marking its verdicts in the tree.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::tree::ROOT;
use model::{ErrorKind, Report};

use super::drill::Drill;
use super::state::AnalysisState;
use super::summary::Summary;
use super::walk::Walk;
use crate::api;
use crate::flow::live;
use crate::task::{RETRY_MILLIS, on_change, spawn_for};

const POLL_MILLIS: u32 = 300;

/// What has the panel to itself.
#[derive(Clone, Copy)]
pub enum Coaching {
    Walk(Walk),
    Drill(Drill),
}

#[derive(Clone, Copy)]
pub struct Reviewer {
    pub state: AnalysisState,
    /// Moves judged and moves in all, while the review runs.
    pub progress: RwSignal<Option<(usize, usize)>>,
    /// While it runs, this is on the moves so far.
    pub report: RwSignal<Option<Report>>,
    pub coaching: RwSignal<Option<Coaching>>,
}

impl Reviewer {
    pub fn new(state: AnalysisState, is_asked_for: bool) -> Reviewer {
        let source = state.study.read_untracked().source.clone();
        let starts_at_once =
            source.is_some_and(|source| source.is_reviewed || source.can_review && is_asked_for);
        let reviewer = Reviewer {
            state,
            progress: RwSignal::new(starts_at_once.then_some((0, 1))),
            report: RwSignal::new(None),
            coaching: RwSignal::new(None),
        };
        Effect::new(move || _ = starts_at_once.then(|| reviewer.start(false)));
        // Saving can make it another game, which has no review yet.
        on_change(
            move || {
                state
                    .study
                    .read()
                    .source
                    .as_ref()
                    .map(|source| (source.id.clone(), source.revision, source.is_reviewed))
            },
            move |now, before| {
                if now != before
                    && !now.as_ref().is_some_and(|now| now.2)
                    && reviewer.progress.read().is_none()
                {
                    reviewer.coaching.set(None);
                    reviewer.report.set(None);
                    state.tree.write().unmark();
                }
            },
        );
        reviewer
    }

    /// With `redo`, an outdated review is made again.
    pub fn start(self, redo: bool) {
        self.progress.set(Some((0, 1)));
        spawn_for(self.report, async move {
            loop {
                match api::review(self.state.id(), Some(redo)).await {
                    Ok(model::Review { report: Some(report), .. }) => break self.show(report, true),
                    Ok(review) => {
                        if self.progress.get() != Some((review.done, review.total)) {
                            self.progress.set(Some((review.done, review.total)));
                            review.so_far.into_iter().for_each(|report| self.show(report, false));
                        }
                    }
                    Err(error) if error.kind == ErrorKind::Unreachable => {
                        TimeoutFuture::new(RETRY_MILLIS).await;
                    }
                    Err(error) => {
                        self.report.set(None);
                        break self.state.complain(&error);
                    }
                }
                TimeoutFuture::new(POLL_MILLIS).await;
            }
            self.progress.set(None);
        });
    }

    fn show(self, report: Report, is_whole: bool) {
        let game = self.state.game.read_value();
        let fits = (!is_whole || report.chances.len() == game.len() + 1)
            && report.faults.iter().all(|fault| game.get(fault.ply) == Some(&fault.played));
        if !fits {
            self.state
                .notice
                .set(Some("The review is of the stored game, whose moves are not these.".into()));
        } else if is_whole {
            // The board may be on a line that an earlier report suggested.
            let mut tree = self.state.tree.write();
            let shown = Vec::from_iter(tree.moves_to(self.state.at.get()).into_iter().cloned());
            tree.mark(&game, &report.faults, &report.credits);
            self.state.at.set(tree.suggest(ROOT, &shown));
        }
        self.report.set(Some(report).filter(|_| fits));
    }

    /// White's chances by the review, while the board shows a position of the game or of a line of its own.
    pub fn chances(self) -> Option<f64> {
        let tree = self.state.tree.read();
        let game = self.state.game.read_value();
        let report = self.report.read();
        let shown = tree.moves_to(self.state.at.get());
        let report = report.as_ref()?;
        let ply = shown.iter().zip(game.iter()).take_while(|(shown, played)| *shown == played).count();
        // Best play keeps the chances of the position that it starts from.
        let is_best_play = ply == shown.len() || tree[self.state.at.get()].is_suggested;
        report.chances.get(ply).copied().filter(|_| is_best_play)
    }
}

#[component]
pub fn ReviewTab(reviewer: Reviewer) -> impl IntoView {
    let stage = Memo::new(move |_| (reviewer.report.read().is_some(), reviewer.progress.read().is_some()));
    let counts = move || reviewer.progress.get().unwrap_or((0, 1));
    let progress = move || {
        stage.get().1.then(|| {
            view! {
                <label class="reviewing">
                    "The engine is going through the game…"
                    <progress value=move || counts().0 max=move || counts().1 />
                </label>
            }
        })
    };
    let has_content = Memo::new(move |_| (stage.get().0, stage.get() == (false, false)));
    let content = move || {
        match has_content.get() {
        (true, _) => view! { <Summary reviewer /> }.into_any(),
        (_, true) => view! {
            <div class="waiting">
                <p>"The engine checks every move, shows where the game turned, and says why."</p>
                <button type="button" class="button primary" on:click=move |_| reviewer.start(false)>"Review this game"</button>
            </div>
        }
        .into_any(),
        _ => ().into_any(),
    }
    };
    view! { <div class="review">{live(progress)}{live(content)}</div> }
}
