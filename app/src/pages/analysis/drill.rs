//! "Try again": replaying one side's mistakes, with the engine's help hidden.

use leptos::prelude::*;
use model::{FaultyMove, Move, sign};

use super::state::AnalysisState;
use crate::api;
use crate::arena::Resolution;
use crate::board::{Arrow, ArrowStyle};
use crate::flow::live;

/// How far the user has got with the current mistake.
#[derive(Clone, PartialEq)]
enum Phase {
    Asking,
    Judging,
    /// The notation of the move that the user tried, and the reason it is wrong, if there is one.
    Wrong(String, Option<String>),
    /// The notation of the good move that the user found.
    Found(String),
    /// The notation of the engine's move, which the user asked to see.
    Shown(String),
}

/// The state of "Try again": the mistakes to replay, and the one on the board.
#[derive(Clone, Copy)]
pub struct Drill {
    state: AnalysisState,
    faults: StoredValue<Vec<FaultyMove>>,
    index: RwSignal<usize>,
    phase: RwSignal<Phase>,
}

impl Drill {
    /// Starts at the first of `faults`, which must not be empty.
    pub fn begin(state: AnalysisState, faults: Vec<FaultyMove>) -> Drill {
        state.bottom.set(faults[0].played.piece.color);
        // The board owns the drill's signals, since the button that started it is about to be removed.
        let drill = state.owner.read_value().with(|| Drill {
            state,
            faults: StoredValue::new(faults),
            index: RwSignal::new(0),
            phase: RwSignal::new(Phase::Asking),
        });
        drill.go_to(0);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        drill
    }

    fn fault(self) -> FaultyMove {
        self.faults.read_value()[self.index.get()].clone()
    }

    fn go_to(self, index: usize) {
        self.index.set(index);
        self.phase.set(Phase::Asking);
        self.state.go_to_ply(self.fault().ply);
    }

    pub fn arrows(self) -> Vec<Arrow> {
        if self.state.tentative.is_shown() {
            return Vec::new();
        }
        vec![Arrow { gesture: self.fault().played.gesture(), style: ArrowStyle::FaultyMove }]
    }

    pub fn try_move(self, mv: Move) {
        if self.state.tentative.is_shown() {
            return;
        }
        self.phase.set(Phase::Judging);
        let notation = mv.notation.clone();
        let request = api::retry(self.state.id(), self.fault().ply, mv.code.clone());
        self.state.tentative.begin(mv, request, move |answer| {
            let (phase, resolution) = match answer {
                Ok(retry) if retry.is_good => (Phase::Found(notation), Resolution::Keep),
                Ok(retry) => (Phase::Wrong(notation, retry.reason), Resolution::TakeBack),
                Err(error) => {
                    self.state.show_error(&error);
                    (Phase::Asking, Resolution::TakeBack)
                }
            };
            self.phase.set(phase);
            resolution
        });
    }

    fn show(self) {
        let best = self.fault().better.swap_remove(0);
        self.phase.set(Phase::Shown(best.notation.clone()));
        self.state.tentative.show(Some(best));
    }
}

/// The panel of "Try again": the task, the feedback on a move, and the buttons.
#[component]
pub fn DrillCard(drill: Drill, #[prop(into)] on_stop: Callback<()>) -> impl IntoView {
    let count = drill.faults.read_value().len();
    let stop = move || {
        drill.state.tentative.show(None);
        on_stop.run(());
    };
    let is_settled = move || matches!(drill.phase.get(), Phase::Found(_) | Phase::Shown(_));
    let is_last = move || drill.index.get() + 1 == count;
    let texts = move || {
        let FaultyMove { ply, played, severity, .. } = drill.fault();
        let fault = drill.state.annotated.read().start.numbered(ply, &played.notation, true)
            + &sign(severity.glyph());
        match drill.phase.get() {
            Phase::Asking => (
                format!("{fault} was played"),
                format!("Find a better move for {}.", played.piece.color.title()),
            ),
            Phase::Judging => (format!("{fault} was played"), "Checking your move…".into()),
            Phase::Wrong(notation, reason) => (
                format!("You can do better than {notation}"),
                reason.unwrap_or_else(|| "Try another move.".into()),
            ),
            Phase::Found(notation) => {
                (format!("{notation} is a good move"), format!("The move in the game was {fault}"))
            }
            Phase::Shown(notation) => {
                (format!("The engine plays {notation}"), format!("The move in the game was {fault}"))
            }
        }
    };
    let advance = move |_| match (is_settled(), is_last()) {
        (false, _) => drill.show(),
        (true, false) => drill.go_to(drill.index.get() + 1),
        (true, true) => stop(),
    };
    let advance_label = move || match (is_settled(), is_last()) {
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
                <button type="button" class="button" class:primary=is_settled on:click=advance>{advance_label}</button>
                <button type="button" class="button" on:click=move |_| stop()>"Stop"</button>
            </div>
        </div>
    }
}
