//! A puzzle on the screen.

use leptos::prelude::*;
use model::{Gesture, Puzzle, Stage};

use super::Selection;
use super::attempt::Attempt;
use super::coach::Coach;
use super::progress::Progress;
use crate::arena::{MoveEntry, ResizeHandle, Step, Stepper};
use crate::board::{Arrow, ArrowStyle, Board};
use crate::flow::live;
use crate::sound::Sounds;
use crate::task::on_change;

/// `choose` goes on to the next puzzle of a selection.
#[component]
pub(super) fn Trainer(puzzle: Puzzle, selection: Selection, choose: Callback<Selection>) -> impl IntoView {
    let id = puzzle.id.clone();
    let bottom = RwSignal::new(puzzle.position.turn);
    let attempt = Attempt::new(puzzle);
    let sounds = Sounds::current();
    on_change(
        move || (attempt.scene.read().ply, attempt.puzzle.read().stage),
        move |&(ply, stage), &(ply_before, stage_before)| {
            attempt.scene.read().last.iter().filter(|_| ply > ply_before).for_each(|mv| sounds.play_move(mv));
            if stage == Stage::Solved && stage != stage_before {
                sounds.play_ending();
            }
        },
    );
    let step = move |step: Step| match step {
        Step::Flip => bottom.update(|bottom| *bottom = !*bottom),
        Step::First => attempt.go_to(0),
        Step::Previous => attempt.go_to(attempt.shown.get().saturating_sub(1)),
        Step::Next => attempt.go_to(attempt.shown.get() + 1),
        Step::Last => attempt.go_to(usize::MAX),
    };
    let arrows = move || {
        let puzzle = attempt.puzzle.read();
        let hint = attempt.hint.get().filter(|_| attempt.can_move());
        let own_mistake = puzzle.mistake.as_ref().map(|(_, played)| played).filter(|_| attempt.can_move());
        let faulty = puzzle.refutation.last().filter(|_| attempt.is_refuting.get()).or(own_mistake);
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
                        scene=attempt.scene
                        options=Memo::new(move |_| attempt.options())
                        bottom
                        arrows
                        on_move=move |gesture: Gesture| attempt.play(&gesture.code)
                    />
                    <ResizeHandle />
                </div>
            </div>
            <section class="panel card" aria-label="Puzzle">
                <Coach attempt selection choose />
                <Stepper on_step=step has_earlier=move || { attempt.shown.get() > 0 } has_later=move || attempt.shown.get() < attempt.length()>
                    <MoveEntry on_submit=move |(text, on_accepted)| attempt.play_text(text, on_accepted) />
                </Stepper>
                <Progress attempt selection choose />
            </section>
            <p class="unseen" aria-live="polite">{live(move || attempt.scene.read().spoken_move())}</p>
        </main>
    }
}
