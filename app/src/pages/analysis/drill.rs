//! "Try again": replaying one side's mistakes, with the engine's help hidden.

use leptos::prelude::*;
use model::{FaultyMove, Move, sign};

use super::state::AnalysisState;
use crate::api;
use crate::arena::Verdict;
use crate::board::{Arrow, ArrowStyle};
use crate::flow::live;

#[derive(Clone, PartialEq)]
enum Phase {
    Asking,
    Judging,
    /// These three hold the move that they are about, and the first may hold a reason.
    Wrong(String, Option<String>),
    Found(String),
    Shown(String),
}

#[derive(Clone, Copy)]
pub struct Drill {
    state: AnalysisState,
    faults: StoredValue<Vec<FaultyMove>>,
    index: RwSignal<usize>,
    phase: RwSignal<Phase>,
}

impl Drill {
    /// There must be at least one fault.
    pub fn begin(state: AnalysisState, faults: Vec<FaultyMove>) -> Drill {
        state.bottom.set(faults[0].played.piece.color);
        // The button that began it goes away, and must not take the drill's signals along.
        let drill = state.owner.read_value().with(|| Drill {
            state,
            faults: StoredValue::new(faults),
            index: RwSignal::new(0),
            phase: RwSignal::new(Phase::Asking),
        });
        drill.pose(0);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        drill
    }

    fn fault(self) -> FaultyMove {
        self.faults.read_value()[self.index.get()].clone()
    }

    fn pose(self, index: usize) {
        self.index.set(index);
        self.phase.set(Phase::Asking);
        self.state.go_to_ply(self.fault().ply);
    }

    pub fn arrows(self) -> Vec<Arrow> {
        let is_posed = !self.state.trial.is_shown();
        is_posed
            .then(|| Arrow { gesture: self.fault().played.gesture(), style: ArrowStyle::FaultyMove })
            .into_iter()
            .collect()
    }

    pub fn attempt(self, mv: Move) {
        if self.state.trial.is_shown() {
            return;
        }
        self.phase.set(Phase::Judging);
        let notation = mv.notation.clone();
        let question = api::retry(self.state.id(), self.fault().ply, mv.code.clone());
        self.state.trial.begin(mv, question, move |answer| {
            let (phase, verdict) = match answer {
                Ok(retry) if retry.is_good => (Phase::Found(notation), Verdict::Keep),
                Ok(retry) => (Phase::Wrong(notation, retry.reason), Verdict::TakeBack),
                Err(error) => {
                    self.state.complain(&error);
                    (Phase::Asking, Verdict::TakeBack)
                }
            };
            self.phase.set(phase);
            verdict
        });
    }

    fn show(self) {
        let best = self.fault().better.swap_remove(0);
        self.phase.set(Phase::Shown(best.notation.clone()));
        self.state.trial.show(Some(best));
    }
}

#[component]
pub fn DrillCard(drill: Drill, #[prop(into)] on_stop: Callback<()>) -> impl IntoView {
    let count = drill.faults.read_value().len();
    let stop = move || {
        drill.state.trial.show(None);
        on_stop.run(());
    };
    let is_settled = move || matches!(drill.phase.get(), Phase::Found(_) | Phase::Shown(_));
    let is_last = move || drill.index.get() + 1 == count;
    let texts = move || {
        let FaultyMove { ply, played, severity, .. } = drill.fault();
        let fault =
            drill.state.study.read().start.numbered(ply, &played.notation, true) + &sign(severity.glyph());
        match drill.phase.get() {
            Phase::Asking => (
                format!("{fault} was played"),
                format!("Find a better move for {}.", played.piece.color.title()),
            ),
            Phase::Judging => (format!("{fault} was played"), "Let us see…".into()),
            Phase::Wrong(notation, reason) => (
                format!("You can do better than {notation}"),
                reason.unwrap_or_else(|| "Try another move.".into()),
            ),
            Phase::Found(notation) => (format!("{notation} is a good move"), format!("The game had {fault}")),
            Phase::Shown(notation) => {
                (format!("The engine plays {notation}"), format!("The game had {fault}"))
            }
        }
    };
    let onward = move |_| match (is_settled(), is_last()) {
        (false, _) => drill.show(),
        (true, false) => drill.pose(drill.index.get() + 1),
        (true, true) => stop(),
    };
    let onward_label = move || match (is_settled(), is_last()) {
        (false, _) => "Show me",
        (true, false) => "Next mistake",
        (true, true) => "Finish",
    };
    view! {
        <div
            class="coach"
            class:right=move || matches!(drill.phase.get(), Phase::Found(_))
            class:wrong=move || matches!(drill.phase.get(), Phase::Wrong(..))
        >
            <small>{live(move || format!("Try again: {} of {count}", drill.index.get() + 1))}</small>
            <div role="status"><h2>{live(move || texts().0)}</h2><p>{live(move || texts().1)}</p></div>
            <div class="actions">
                <button type="button" class="button" class:primary=is_settled on:click=onward>{onward_label}</button>
                <button type="button" class="button" on:click=move |_| stop()>"Stop"</button>
            </div>
        </div>
    }
}
