//! A lesson on the screen, with its chapter's contents.

use leptos::html::Div;
use leptos::prelude::*;
use leptos_meta::Title;
use model::{Gesture, Snapshot};

use super::Tabs;
use super::attempt::{Attempt, Feedback};
use crate::api;
use crate::arena::keep_current_move_in_view;
use crate::board::{Arrow, Board, Scene};
use crate::course::{Chapter, Lesson};
use crate::flow::live;
use crate::task::on_change;
use crate::widgets::Icon;

#[component]
pub fn LessonView(
    chapter: &'static Chapter,
    place: usize,
    start: Snapshot,
    finished: Vec<String>,
) -> impl IntoView {
    let lesson = chapter.lessons().nth(place).expect("the place is in the chapter");
    let bottom = start.turn;
    let finished = RwSignal::new(finished);
    let attempt = Attempt::new(lesson, start.clone());
    let Attempt { position, trial, feedback, hint, .. } = attempt;
    let scene = Memo::new(move |_| {
        let position = position.read();
        let tried = trial.shown();
        Scene::replay(&position.start, position.history.iter().chain(&tried))
    });
    let is_solved = Memo::new(move |_| feedback.get() == Feedback::Solved);
    on_change(
        move || is_solved.get(),
        move |&is_solved, _| {
            // It outlives the page, since the learner may go straight on.
            let save = async move {
                match api::finish_lesson(lesson.id.into()).await {
                    Ok(()) => _ = finished.try_update(|finished| finished.push(lesson.id.into())),
                    Err(error) => {
                        _ = feedback.try_set(Feedback::Wrong(format!(
                            "Right, but that could not be stored. {error}"
                        )));
                    }
                }
            };
            is_solved.then(|| leptos::task::spawn_local(save));
        },
    );
    let words = move || match feedback.get() {
        Feedback::Task(reply) => reply.map(|reply| reply + " ").unwrap_or_default() + attempt.step().task,
        Feedback::Wrong(words) => words,
        Feedback::Solved => lesson.praise.into(),
    };
    let is_over = move || {
        attempt.step().replies.is_empty()
            && trial.shown().is_some_and(|mv| attempt.step().answer(&mv.notation).is_some())
    };
    let help_or_reset =
        move |_| if is_over() { attempt.restart(start.clone()) } else { attempt.show_answer() };
    let (next, onward) = chapter
        .lessons()
        .nth(place + 1)
        .map_or((chapter.next.0.into(), chapter.next.1), |next| (chapter.address_of(next), "Next lesson"));
    view! {
        <Title text=format!("{}: how to play Hoplite", lesson.title) />
        <main class="board-page course" data-lesson=lesson.id>
            <h1 class="unseen">"How to play"</h1>
            <div class="arena">
                <Tabs current=chapter.path />
                <Board
                    label=format!("Board: {}", lesson.title)
                    scene
                    options=Memo::new(move |_| attempt.options())
                    bottom
                    arrows=move || Arrow::hint(hint.get())
                    on_move=move |gesture: Gesture| attempt.play(&gesture)
                    on_refusal=move |reason| feedback.set(Feedback::Wrong(reason))
                    on_miss=move |(from, to)| attempt.explain_miss(from, to)
                />
            </div>
            <section class="panel card" aria-label="Lesson">
                <div class="teaching">
                    <small>{format!("Lesson {} of {} · {}", place + 1, chapter.lessons().count(), chapter.variant.title())}</small>
                    <h2>{lesson.title}</h2>
                    <p>{lesson.text}</p>
                    <div class="task" class:solved=is_solved class:wrong=move || matches!(feedback.get(), Feedback::Wrong(_))>
                        {Icon::Tick.view()}
                        <p role="status">{live(words)}</p>
                    </div>
                    <div class="actions">
                        <a class="button" class:primary=is_solved href=next>{onward}</a>
                        <button type="button" class="button" on:click=help_or_reset>{live(move || if is_over() { "Again" } else { "Show me" })}</button>
                    </div>
                </div>
                <Contents chapter current=lesson finished />
            </section>
        </main>
    }
}

#[component]
fn Contents(
    chapter: &'static Chapter,
    current: &'static Lesson,
    finished: RwSignal<Vec<String>>,
) -> impl IntoView {
    let list = NodeRef::<Div>::new();
    keep_current_move_in_view(list, || ());
    let entry = move |lesson: &'static Lesson| {
        let is_finished = move || finished.read().iter().any(|id| id == lesson.id);
        view! {
            <li>
                <a href=chapter.address_of(lesson) class:finished=is_finished aria-current=(lesson.id == current.id).then_some("step")>
                    {Icon::Tick.view()}
                    {lesson.title}
                    <span class="unseen">{live(move || is_finished().then_some(", finished"))}</span>
                </a>
            </li>
        }
    };
    let section = move |&(title, lessons): &'static (&str, &[Lesson])| view! { <h3>{title}</h3><ol>{lessons.iter().map(entry).collect_view()}</ol> };
    view! { <div class="contents" role="navigation" aria-label="Lessons" node_ref=list>{chapter.sections.iter().map(section).collect_view()}</div> }
}
