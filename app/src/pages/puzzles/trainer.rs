//! A puzzle on the screen.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Count, Gesture, Item, Puzzle, Stage, Study, Theme};
use wasm_bindgen::JsValue;

use super::attempt::Attempt;
use crate::arena::{MoveEntry, ResizeHandle, Step, Stepper};
use crate::board::{Arrow, ArrowStyle, Board};
use crate::drafts::open_on_new_board;
use crate::flow::{Show, live};
use crate::paths;
use crate::sound::Sounds;
use crate::task::on_change;

/// `choose` goes on to the next puzzle of a theme.
#[component]
pub fn Trainer(puzzle: Puzzle, theme: Option<Theme>, choose: Callback<Option<Theme>>) -> impl IntoView {
    let (id, bottom) = (puzzle.id.clone(), RwSignal::new(puzzle.position.turn));
    let (attempt, sounds) = (Attempt::new(puzzle), Sounds::current());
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
        _ if attempt.trial.is_shown() => {}
        Step::First => attempt.shown.set(0),
        Step::Previous => attempt.shown.update(|shown| *shown = shown.saturating_sub(1)),
        Step::Next => attempt.shown.set((attempt.shown.get() + 1).min(attempt.length())),
        Step::Last => attempt.shown.set(attempt.length()),
    };
    let circle = move || {
        let square = attempt.hint.get().filter(|_| attempt.can_move());
        Vec::from_iter(
            square.map(|square| Arrow { gesture: Gesture::plain(square, square), style: ArrowStyle::Best }),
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
                        arrows=circle
                        on_move=move |gesture: Gesture| attempt.play(&gesture.code)
                    />
                    <ResizeHandle />
                </div>
            </div>
            <section class="panel card" aria-label="Puzzle">
                <Coach attempt on_next=move || choose.run(theme) />
                <Stepper on_step=step has_earlier=move || { attempt.shown.get() > 0 } has_later=move || attempt.shown.get() < attempt.length()>
                    <MoveEntry on_submit=move |(text, on_accepted)| attempt.play_text(text, on_accepted) />
                </Stepper>
                <Progress attempt theme choose />
            </section>
            <p class="unseen" aria-live="polite">{live(move || attempt.scene.read().spoken_move())}</p>
        </main>
    }
}

#[component]
fn Coach(attempt: Attempt, #[prop(into)] on_next: Callback<()>) -> impl IntoView {
    let Puzzle { difficulty, position: start, .. } = attempt.puzzle.get_untracked();
    let (stage, side) = (Memo::new(move |_| attempt.puzzle.read().stage), start.turn.title());
    let headline = move || match stage.get() {
        Stage::Begun => format!("{side} to play"),
        Stage::Right => "Best move".into(),
        Stage::Wrong => "That is not it".into(),
        Stage::Solved => "Solved".into(),
        Stage::Revealed => "The solution".into(),
    };
    let words = move || match (stage.get(), attempt.hint.get()) {
        (Stage::Solved | Stage::Revealed, _) => {
            let Puzzle { position, sequel, .. } = &*attempt.puzzle.read();
            let solution = position.start.numbered_line(0, position.history.iter().map(|mv| &mv.notation));
            if sequel.is_empty() {
                solution
            } else {
                format!("{solution}, and then {}", position.start.numbered_line(position.ply, sequel))
            }
        }
        (_, Some(square)) => format!("Move the piece on {square}."),
        (Stage::Begun, _) => "Find the move that wins. It may be a sacrifice.".into(),
        (Stage::Right, _) => "Keep going.".into(),
        (Stage::Wrong, _) => "Try something else.".into(),
    };
    let themes = move || {
        attempt.puzzle.read().themes.iter().map(|theme| view! { <li>{theme.title()}</li> }).collect_view()
    };
    let navigate = use_navigate();
    let analyse = Callback::new(move |()| {
        let Puzzle { id, position, .. } = attempt.puzzle.get();
        // The back button returns to this puzzle, and not to the next.
        _ = window().history().map(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("{}?id={id}", paths::PUZZLES)))
        });
        let (variant, start, items) =
            (position.variant, position.start, position.history.into_iter().map(Item::Move).collect());
        let study = Study { source: None, variant, start, tags: Vec::new(), result: "*".into(), items };
        navigate(
            &format!("{}&side={}", open_on_new_board(&study), study.start.frame.turn),
            Default::default(),
        );
    });
    let unless_waiting = move |action: fn(Attempt)| {
        if !attempt.trial.is_shown() {
            attempt.shown.set(attempt.length());
            action(attempt);
        }
    };
    view! {
        <div class="coach" class:right=move || matches!(stage.get(), Stage::Right | Stage::Solved) class:wrong=move || stage.get() == Stage::Wrong>
            <small>{format!("Difficulty {difficulty} of {}", Puzzle::HARDEST)}</small>
            <div role="status"><h2>{live(headline)}</h2><p>{live(words)}</p></div>
            <ul class="themes" aria-label="Themes">{live(themes)}</ul>
            <div role="alert">{live(move || attempt.notice.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
            // The first button stays, so that the keyboard keeps its place from the solution to the next puzzle.
            <div class="actions">
                <button
                    type="button"
                    class="button"
                    class:primary=move || attempt.is_over()
                    on:click=move |_| match attempt.is_over() {
                        true => on_next.run(()),
                        false => unless_waiting(Attempt::reveal),
                    }
                >
                    {live(move || if attempt.is_over() { "Next puzzle" } else { "Show solution" })}
                </button>
                <Show when=move || !attempt.is_over() fallback=move || view! { <button type="button" class="button" on:click=move |_| analyse.run(())>"Analyse"</button> }>
                    <button type="button" class="button" on:click=move |_| unless_waiting(Attempt::ask_for_hint)>"Hint"</button>
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Progress(attempt: Attempt, theme: Option<Theme>, choose: Callback<Option<Theme>>) -> impl IntoView {
    let training = Memo::new(move |_| attempt.puzzle.read().training.clone());
    let option = move |choice: Option<Theme>| {
        let label = move || {
            let Count { solved, total } =
                choice.map_or(training.read().all, |theme| training.read().themes[theme as usize].1);
            format!("{} ({solved} of {total})", choice.map_or("Every theme", Theme::title))
        };
        view! { <option value=choice.map_or("", Theme::name) selected=choice == theme>{label}</option> }
    };
    view! {
        <div class="training">
            <dl>
                <div><dt>"Solved"</dt><dd>{live(move || training.read().all.solved)}</dd></div>
                <div><dt>"Streak"</dt><dd>{live(move || training.read().streak)}</dd></div>
                <div><dt>"Level"</dt><dd>{live(move || training.read().level)}</dd></div>
            </dl>
            <label class="field">
                "Theme"
                <select on:change=move |event| choose.run(Theme::named(&event_target_value(&event)))>
                    {option(None)}
                    {Theme::ALL.map(|(theme, ..)| option(Some(theme)))}
                </select>
            </label>
        </div>
    }
}
