//! Sharing a study with a class: its link, the author's live board, and what the pupils have solved.

use leptos::prelude::*;
use model::{Chapter, LessonResult, Pupil, Study, counted};

use super::LiveStudy;
use crate::flow::{Show, live};
use crate::task::spawn_for;
use crate::widgets::{DialogHandle, Icon, Modal, SharedLink, Tool};
use crate::{api, paths};

fn class_switch(study: LiveStudy, label: &'static str) -> impl IntoView {
    view! { <label class="switch">{label}<input type="checkbox" bind:checked=study.is_in_class /></label> }
}

/// The switch with which a pupil follows the author's board, or the author stops showing it.
#[component]
pub(super) fn Following(study: LiveStudy) -> impl IntoView {
    let is_live = move || {
        if study.is_author() { study.is_in_class.get() } else { study.study.read().presentation.is_some() }
    };
    let label = if study.is_author() { "Your class sees this board" } else { "Follow the author's board" };
    view! { <Show when=is_live><div class="caution">{class_switch(study, label)}</div></Show> }
}

/// The "Share" button and its dialog.
#[component]
pub(super) fn ShareDialog(study: LiveStudy) -> impl IntoView {
    let dialog = DialogHandle::default();
    let invitation = RwSignal::new(None);
    let open = move || {
        dialog.open();
        spawn_for(invitation, async move { invitation.set(api::study_link(study.id()).await.ok()) });
    };
    let file = move |name: &str| format!("{}/{name}", paths::study(&study.id()));
    view! {
        <Tool icon=Icon::People label="Share" action=open />
        <Modal dialog title="share-study-title">
            <form method="dialog">
                <h2 id="share-study-title">"Share this study"</h2>
                <SharedLink label="A link to read and solve" invitation />
                <Show when=move || study.is_author()>
                    {class_switch(study, "Show my board live to the class")}
                    {live(move || results(&study.study.read()))}
                </Show>
                <div class="field-row">
                    <a class="button" href=file("worksheet") on:click=move |_| dialog.close()>"Worksheet"</a>
                    <a class="button" href=file("pgn") download="">"Download"</a>
                </div>
                <div class="actions">
                    <button class="button primary">"Close"</button>
                </div>
            </form>
        </Modal>
    }
}

/// A table with a row for each pupil and a column for each lesson.
fn results(study: &Study) -> Option<AnyView> {
    let lessons = Vec::from_iter(study.chapters.iter().zip(1..).filter(|(chapter, _)| chapter.is_lesson));
    if study.pupils.is_empty() || lessons.is_empty() {
        return lessons
            .first()
            .map(|_| view! { <p class="aside">"Nobody has tried a lesson yet."</p> }.into_any());
    }
    let cell = |result: Option<&LessonResult>| {
        let text = result.map(|&LessonResult { is_solved, slips, .. }| match (is_solved, slips) {
            (true, 0) => "Solved".into(),
            (true, _) => format!("Solved, {}", counted(slips, "slip")),
            (false, _) => "Trying".to_owned(),
        });
        view! { <td class="figure" class:solved=result.is_some_and(|result| result.is_solved)>{text}</td> }
    };
    let row = |pupil: &Pupil| {
        let cells = lessons
            .iter()
            .map(|(lesson, _)| cell(pupil.lessons.iter().find(|result| result.chapter == lesson.id)));
        view! { <tr><th scope="row"><bdi>{pupil.name.clone().unwrap_or_else(|| "No name".into())}</bdi></th>{cells.collect_view()}</tr> }
    };
    let heading = |(lesson, number): &(&Chapter, usize)| view! { <th class="figure" title=lesson.name.clone()><bdi>{format!("{number}. {}", lesson.name)}</bdi></th> };
    let table = view! {
        <div class="scrolls" tabindex="0" role="group" aria-label="Who solved what">
            <table class="scores">
                <thead><tr><th>"Pupil"</th>{lessons.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{study.pupils.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    };
    Some(table.into_any())
}
