//! A puzzle on the screen.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use model::{Gesture, Puzzle, Stage};

use super::PuzzleSource;
use super::coach::Coach;
use super::progress::Progress;
use super::state::PuzzleState;
use crate::arena::{MoveEntry, ResizeHandle, Step, Stepper};
use crate::board::{Arrow, ArrowStyle, Board};
use crate::flow::live;
use crate::sound::Sounds;
use crate::task::on_change;

/// One puzzle's board and panel. `choose` loads the next puzzle from a source.
#[component]
pub(super) fn Trainer(puzzle: Puzzle, source: PuzzleSource, choose: Callback<PuzzleSource>) -> impl IntoView {
    let id = puzzle.id.clone();
    let bottom = RwSignal::new(puzzle.position.turn);
    let state = PuzzleState::new(puzzle);
    if use_query_map().read_untracked().get_str("finished").is_some() {
        Effect::new(move || untrack(|| state.restore()));
    }
    let sounds = Sounds::current();
    on_change(
        move || (state.scene.read().ply, state.puzzle.read().stage),
        move |&(ply, stage), &(ply_before, stage_before)| {
            if ply > ply_before
                && let Some(mv) = &state.scene.read().last
            {
                sounds.play_move(mv);
            }
            if stage == Stage::Solved && stage != stage_before {
                sounds.play_ending();
            }
        },
    );
    let step = move |step: Step| match step {
        Step::Flip => bottom.update(|bottom| *bottom = !*bottom),
        Step::First => state.go_to(0),
        Step::Previous => state.go_to(state.shown.get().saturating_sub(1)),
        Step::Next => state.go_to(state.shown.get() + 1),
        Step::Last => state.go_to(usize::MAX),
    };
    let arrows = move || {
        let puzzle = state.puzzle.read();
        let hint = state.hint.get().filter(|_| state.can_move());
        let own_mistake = puzzle.mistake.as_ref().map(|(_, played)| played).filter(|_| state.can_move());
        let faulty = puzzle.refutation.last().filter(|_| state.is_refuting.get()).or(own_mistake);
        let circle =
            hint.map(|square| Arrow { gesture: Gesture::plain(square, square), style: ArrowStyle::Best });
        Vec::from_iter(
            faulty
                .map(|mv| Arrow { gesture: mv.gesture(), style: ArrowStyle::FaultyMove })
                .into_iter()
                .chain(circle),
        )
    };
    view! {
        <main class="board-page puzzle" data-puzzle=id>
            <h1 class="unseen">"Puzzles"</h1>
            <div class="arena">
                <div class="board-frame">
                    <Board
                        label="Puzzle board"
                        scene=state.scene
                        options=Memo::new(move |_| state.options())
                        bottom
                        arrows
                        on_move=move |gesture: Gesture| state.play(&gesture.code)
                        on_refusal=move |reason| state.notice.set(Some(reason))
                    />
                    <ResizeHandle />
                </div>
            </div>
            <section class="panel card" aria-label="Puzzle">
                <Coach state source choose />
                <Stepper on_step=step has_earlier=move || { state.shown.get() > 0 } has_later=move || state.shown.get() < state.length()>
                    <MoveEntry on_submit=move |(text, on_accepted)| state.play_text(text, on_accepted) />
                </Stepper>
                <Progress state source choose />
            </section>
            <p class="unseen" aria-live="polite">{live(move || state.scene.read().spoken_move())}</p>
        </main>
    }
}
