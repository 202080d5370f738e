//! The layout of a lesson's page.

use leptos::html::Div;
use leptos::prelude::*;
use leptos_meta::Title;
use model::{Gesture, Snapshot};

use super::Tabs;
use super::state::{Feedback, LessonState};
use crate::arena::keep_current_move_in_view;
use crate::board::{Arrow, Board, Scene};
use crate::course::{Chapter, Lesson};
use crate::flow::live;
use crate::task::on_change;
use crate::widgets::Icon;
use crate::{api, paths};

/// One lesson: its board, its text and task, and the chapter's contents.
#[component]
pub fn LessonView(
    chapter: &'static Chapter,
    index: usize,
    start: Snapshot,
    finished: Vec<String>,
) -> impl IntoView {
    let lesson = chapter.lessons().nth(index).expect("the index is in the chapter");
    let bottom = start.turn;
    let finished = RwSignal::new(finished);
    let state = LessonState::new(lesson, start.clone());
    let LessonState { position, tentative, feedback, hint, .. } = state;
    let scene = Memo::new(move |_| {
        let position = position.read();
        let tried = tentative.shown();
        Scene::replay(&position.start, position.history.iter().chain(&tried))
    });
    let is_solved = Memo::new(move |_| feedback.get() == Feedback::Solved);
    on_change(
        move || is_solved.get(),
        move |&is_solved, _| {
            // The request outlives the page, since the learner may go straight to the next lesson.
            let save = async move {
                match api::finish_lesson(lesson.id.into()).await {
                    Ok(()) => _ = finished.try_update(|finished| finished.push(lesson.id.into())),
                    Err(error) => {
                        _ = feedback.try_set(Feedback::Wrong(format!(
                            "Right, but your progress could not be saved. {error}"
                        )));
                    }
                }
            };
            if is_solved {
                leptos::task::spawn_local(save);
            }
        },
    );
    let words = move || match feedback.get() {
        Feedback::Task(reply) => reply.map(|reply| reply + " ").unwrap_or_default() + state.step().task,
        Feedback::Wrong(words) => words,
        Feedback::Solved => lesson.praise.into(),
    };
    let is_over = move || {
        state.step().replies.is_empty()
            && tentative.shown().is_some_and(|mv| state.step().answer(&mv.notation).is_some())
    };
    let help_or_reset = move |_| if is_over() { state.restart(start.clone()) } else { state.show_answer() };
    let next_lesson = chapter.lessons().nth(index + 1);
    let next = next_lesson.map_or(chapter.next.0.into(), |next| chapter.address_of(next));
    let next_label = if next_lesson.is_some() { "Next lesson" } else { chapter.next.1 };
    // A chapter with lessons before its entry has two starts, and each links to the other.
    let other_start = match index {
        _ if chapter.entry == 0 => None,
        0 => Some(("Already know chess? ", "Go straight to the rule", chapter.entry)),
        _ => (index == chapter.entry).then_some(("New to chess? ", "Meet the pieces first", 0)),
    };
    let other_start = other_start.and_then(|(question, label, index)| {
        let address = chapter.address_of(chapter.lessons().nth(index)?);
        Some(view! { <p class="aside">{question}<a href=address>{label}</a></p> })
    });
    view! {
        <Title text=format!("{}: learn with Hoplite", lesson.title) />
        <main class="board-page course" data-lesson=lesson.id>
            <h1 class="unseen">"Learn"</h1>
            <div class="arena">
                <Tabs current=chapter.path />
                <Board
                    label=format!("Board: {}", lesson.title)
                    scene
                    options=Memo::new(move |_| state.options())
                    bottom
                    arrows=move || Arrow::hint(hint.get())
                    on_move=move |gesture: Gesture| state.play(&gesture)
                    on_refusal=move |reason| feedback.set(Feedback::Wrong(reason))
                    explains_clicks=true
                />
            </div>
            <section class="panel card" aria-label="Lesson">
                <div class="teaching">
                    <small>{format!("Lesson {} of {} · {}", index + 1, chapter.lessons().count(), chapter.variant.title())}</small>
                    <h2>{lesson.title}</h2>
                    <p>{lesson.text}</p>
                    <div class="task" class:solved=is_solved class:wrong=move || matches!(feedback.get(), Feedback::Wrong(_))>
                        {Icon::Tick.view()}
                        <p role="status">{live(words)}</p>
                    </div>
                    <div class="actions">
                        <a class="button" class:primary=is_solved href=next>{next_label}</a>
                        <button type="button" class="button" on:click=help_or_reset>{live(move || if is_over() { "Again" } else { "Show me" })}</button>
                    </div>
                    {other_start}
                </div>
                <Contents chapter current=lesson finished />
            </section>
        </main>
    }
}

/// The list of a chapter's lessons, with the finished ones ticked.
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
    let guide = (chapter.path == paths::LEARN_SACRIFICE).then(|| {
        view! { <h3>"The guide"</h3><ol><li><a href=paths::LEARN_GUIDE>{Icon::Book.view()}"Principles, openings and traps"</a></li></ol> }
    });
    view! { <div class="contents" role="navigation" aria-label="Lessons" node_ref=list>{chapter.sections.iter().map(section).collect_view()}{guide}</div> }
}
