//! A game's review: asking for it, and marking its verdicts in the tree.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{ErrorKind, FaultyMove, Report, without_commands};

use super::drill::Drill;
use super::state::AnalysisState;
use super::summary::Summary;
use super::tree::ROOT;
use crate::api;
use crate::flow::live;
use crate::task::{RETRY_MILLIS, on_change, spawn_for};

const POLL_MILLIS: u32 = 200;

#[derive(Clone, Copy)]
pub struct Reviewer {
    state: AnalysisState,
    /// Positions searched and positions in all, while the review runs.
    progress: RwSignal<Option<(usize, usize)>>,
    report: RwSignal<Option<Report>>,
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
        };
        Effect::new(move || _ = starts_at_once.then(|| reviewer.start()));
        // Saving can make it another game, which has no review yet.
        on_change(
            move || state.study.read().source.as_ref().is_some_and(|source| source.is_reviewed),
            move |&is_reviewed, _| _ = (!is_reviewed).then(|| reviewer.report.set(None)),
        );
        reviewer
    }

    fn start(self) {
        self.progress.set(Some((0, 1)));
        spawn_for(self.report, async move {
            let report = loop {
                match api::review(self.state.id()).await {
                    Ok(review) if review.report.is_some() => break review.report,
                    Ok(review) => self.progress.set(Some((review.done, review.total))),
                    Err(error) if error.kind == ErrorKind::Unreachable => {
                        TimeoutFuture::new(RETRY_MILLIS).await;
                    }
                    Err(error) => {
                        self.state.complain(&error);
                        break None;
                    }
                }
                TimeoutFuture::new(POLL_MILLIS).await;
            };
            self.progress.set(None);
            match report {
                Some(report) if !self.fits(&report) => self
                    .state
                    .notice
                    .set(Some("The review is of the stored game, whose moves are not these.".into())),
                Some(report) => {
                    report.faults.iter().for_each(|fault| self.annotate(fault));
                    self.report.set(Some(report));
                }
                None => {}
            }
        });
    }

    fn fits(self, report: &Report) -> bool {
        let game = self.state.game.read_value();
        report.chances.len() == game.len() + 1
            && report.faults.iter().all(|fault| game.get(fault.ply) == Some(&fault.played))
    }

    /// Writes a verdict and its better line into the tree, except over what the user has said.
    fn annotate(self, fault: &FaultyMove) {
        let mut tree = self.state.tree.write();
        let played = tree.follow(ROOT, &self.state.game.read_value()[..=fault.ply]);
        // A move that has the mark has had all this before, and the user may have pruned it since.
        let Some(played) = played.filter(|&played| !tree[played].glyphs.contains(&fault.severity.glyph()))
        else {
            return;
        };
        let before = tree[played].parent;
        tree.graft(before, &fault.better);
        if tree[played].glyphs.is_empty() {
            tree[played].glyphs.push(fault.severity.glyph());
        }
        if without_commands(&tree[played].comment).is_empty() {
            tree[played].comment += &format!("{}. {} was better.", verdict(fault), fault.better[0].notation);
        }
    }
}

pub fn verdict(fault: &FaultyMove) -> String {
    let reason = match (fault.allows_mate, fault.missed_sacrifice) {
        (true, _) => " that allows mate",
        (_, true) => ", and a missed sacrifice",
        _ => "",
    };
    format!("{}{reason}", fault.severity.name())
}

#[component]
pub fn ReviewTab(state: AnalysisState, reviewer: Reviewer, drill: RwSignal<Option<Drill>>) -> impl IntoView {
    let is_running = Memo::new(move |_| reviewer.progress.read().is_some());
    let content = move || {
        match (reviewer.report.get(), is_running.get()) {
        (Some(report), _) => view! { <Summary state report drill /> }.into_any(),
        (None, true) => {
            let counts = move || reviewer.progress.get().unwrap_or((0, 1));
            view! {
                <label class="waiting">
                    "The engine is going through the game…"
                    <progress value=move || counts().0 max=move || counts().1 />
                </label>
            }
            .into_any()
        }
        (None, false) => view! {
            <div class="waiting">
                <p>"The engine checks every move, and shows where the game turned."</p>
                <button type="button" class="button primary" on:click=move |_| reviewer.start()>"Review this game"</button>
            </div>
        }
        .into_any(),
    }
    };
    view! { <div class="review">{live(content)}</div> }
}
