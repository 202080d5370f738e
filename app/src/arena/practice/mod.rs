//! The board on which a lesson, a repertoire or an ending is played through.

mod state;

use leptos::prelude::*;
use model::{Gesture, Practice, RepertoireCounts, Stage, Subject};

use self::state::PracticeState;
use super::{MoveEntry, Step, Stepper};
use crate::board::{Arrow, Board, speak_move};
use crate::flow::live;
use crate::sound::Sounds;
use crate::task::on_change;
use crate::widgets::Icon;

/// A repertoire's line shows this many of its latest moves.
const SHOWN_PLIES: usize = 16;

/// The board, the task, and the buttons. The children come last in the panel.
#[component]
pub fn PracticeBoard(
    subject: Subject,
    first: Practice,
    /// A few words above the title.
    caption: String,
    /// One line that stands above the board.
    #[prop(optional_no_strip)]
    above: Option<AnyView>,
    /// The address and the label of a link to whatever comes next.
    #[prop(optional_no_strip)]
    next: Option<(String, &'static str)>,
    #[prop(into, optional)] on_solved: Option<Callback<()>>,
    children: Children,
) -> impl IntoView {
    let examples = first.position.variant.style().move_examples;
    let state = PracticeState::new(subject, first);
    let PracticeState { practice, refusal, scene, .. } = state;
    let is_flipped = RwSignal::new(false);
    let bottom =
        Signal::derive(move || if is_flipped.get() { !practice.read().side } else { practice.read().side });
    let is_over = Memo::new(move |_| state.is_over());
    let sounds = Sounds::current();
    on_change(
        move || (scene.read().ply, is_over.get()),
        move |&(ply, is_over), &(ply_before, was_over)| {
            if let Some(mv) = scene.read().last.as_ref().filter(|_| ply > ply_before) {
                sounds.play_move(mv);
            }
            if is_over && !was_over {
                sounds.play_ending();
                on_solved.inspect(|on_solved| on_solved.run(()));
            }
        },
    );
    let step = move |step: Step| match step {
        Step::Flip => is_flipped.update(|is_flipped| *is_flipped = !*is_flipped),
        Step::First => state.go_to(0),
        Step::Previous => state.go_to(state.shown.get().saturating_sub(1)),
        Step::Next => state.go_to(state.shown.get() + 1),
        Step::Last => state.go_to(usize::MAX),
    };
    let is_plain = above.is_none();
    let is_wrong = move || refusal.read().as_ref().is_some_and(|refusal| refusal.is_mistake);
    view! {
        <main class="board-page course practice" class:plain=is_plain>
            <h1 class="unseen">"Practice"</h1>
            <div class="arena">
                {above}
                <Board
                    label="Practice board"
                    scene
                    options=Memo::new(move |_| state.options())
                    bottom
                    arrows=move || Arrow::hint(practice.read().hint.clone().filter(|_| state.is_current()))
                    shapes=move || if state.is_current() { practice.read().shapes.clone() } else { Vec::new() }
                    on_move=move |gesture: Gesture| state.play(&gesture.code)
                    on_refusal=move |reason| state.refuse(reason, false)
                />
            </div>
            <section class="panel card" aria-label="Practice">
                <div class="teaching">
                    <small><bdi>{caption}</bdi></small>
                    <h2><bdi>{live(move || practice.read().title.clone())}</bdi></h2>
                    <p class="says" aria-live="polite">{live(move || practice.read().comment.clone())}</p>
                    <div class="task" class:solved=is_over class:wrong=is_wrong>
                        {Icon::Tick.view()}
                        <p role="status">{live(move || refusal.get().map_or_else(|| task(&practice.read()), |refusal| refusal.text))}</p>
                    </div>
                    {state.requests.notice()}
                    <Actions state next />
                    {live(move || practice.read().counts.map(|counts| progress(counts, &practice.read())))}
                </div>
                <Stepper on_step=step has_earlier=move || { state.shown.get() > 0 } has_later=move || state.shown.get() < state.length()>
                    <MoveEntry examples on_submit=move |(text, on_accepted)| state.play_text(text, on_accepted) />
                </Stepper>
                {children()}
            </section>
        </main>
    }
}

/// What the user should do, after the opponent's last move in words.
fn task(Practice { stage, counts, position, task, hint, .. }: &Practice) -> String {
    match (stage, counts) {
        (Stage::Solved, None) => "Well done.".into(),
        (Stage::Solved, Some(counts)) if counts.is_waiting() => "That line is done.".into(),
        (Stage::Solved, Some(_)) => {
            "Nothing more is due today. The front page will say when something is.".into()
        }
        _ => {
            let shown = hint.as_ref().and_then(|hint| position.legal.iter().find(|mv| mv.code == hint.code));
            let last = position.history.last().map(|mv| speak_move(mv, &position.start.numbering) + " ");
            shown.map_or_else(|| last.unwrap_or_default() + task, |mv| format!("Play {}.", mv.notation))
        }
    }
}

/// A repertoire's counts, and the moves that have led to the position.
fn progress(
    RepertoireCounts { due, new, total }: RepertoireCounts,
    practice: &Practice,
) -> impl IntoView + use<> {
    let position = &practice.position;
    let skipped = position.ply.saturating_sub(SHOWN_PLIES);
    let line =
        position.start.numbered_line(skipped, position.history[skipped..].iter().map(|mv| &mv.notation));
    let count = |(label, count): (&'static str, usize)| view! { <div><dt>{label}</dt><dd>{count}</dd></div> };
    view! {
        <dl class="counts">{[("Due", due), ("New", new), ("Known", total - due - new)].map(count)}</dl>
        <p class="aside">{line}</p>
    }
}

#[component]
fn Actions(state: PracticeState, next: Option<(String, &'static str)>) -> impl IntoView {
    let counts = Memo::new(move |_| state.practice.read().counts);
    let is_repertoire = counts.get_untracked().is_some();
    let has_next_line = move || counts.get().is_some_and(RepertoireCounts::is_waiting);
    let is_finished = move || state.is_over() && !has_next_line();
    let label = move || match (state.is_over(), is_repertoire) {
        (false, _) => "Show me",
        (true, true) => "Next line",
        (true, false) => "Again",
    };
    // One button serves every stage, so that it keeps the keyboard focus.
    view! {
        <div class="actions">
            <button
                type="button"
                class="button"
                class:primary=move || state.is_over() && has_next_line()
                hidden=move || is_repertoire && is_finished()
                aria-busy=move || state.requests.busy()
                on:click=move |_| if state.is_over() { state.begin() } else { state.ask_for_hint() }
            >
                {live(label)}
            </button>
            <button type="button" class="button" hidden=move || is_repertoire || state.is_over() on:click=move |_| state.begin()>"Start again"</button>
            {next.map(|(address, label)| view! { <a class="button primary" hidden=move || !is_finished() href=address>{label}</a> })}
        </div>
    }
}
