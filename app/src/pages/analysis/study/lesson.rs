//! A chapter as its pupil sees it, with no engine and no list of moves.

use leptos::prelude::*;
use model::{GameId, Practice, Presentation, Study, Subject};

use super::{LiveStudy, StudyBar};
use crate::arena::PracticeBoard;
use crate::flow::live;
use crate::widgets::{NameField, Requests, on_submit};
use crate::{api, paths};

#[component]
pub fn LessonView(study: Study, chapter: GameId, first: Practice) -> impl IntoView {
    let place = study.chapters.iter().position(|own| own.id == chapter).unwrap_or(0);
    let caption =
        format!("Chapter {} of {} · {}", place + 1, study.chapters.len(), first.position.variant.title());
    let next =
        study.chapters.get(place + 1).map(|next| (paths::chapter(&study.id, &next.id), "Next chapter"));
    let shown = Presentation { chapter: chapter.clone(), moves: Vec::new(), side: first.side };
    let study = LiveStudy::new(study, chapter.clone(), shown.into());
    view! {
        <PracticeBoard subject=Subject::Lesson(chapter) first caption next>
            <StudyBar study is_solving=true />
            {(!study.is_author()).then(PupilName)}
        </PracticeBoard>
    }
}

/// Tells a pupil what the author sees, and lets them give a name.
#[component]
fn PupilName() -> impl IntoView {
    let name = RwSignal::new(String::new());
    let saved = RwSignal::new(None::<String>);
    let requests = Requests::default();
    let save = move || {
        requests.send(async move {
            api::save_profile(Some(name.get()), None).await.map(|_| saved.set(Some(name.get())))
        });
    };
    view! {
        <form class="footer" method="dialog" on:submit=on_submit(save)>
            <p class="aside">"The author sees your name, which lessons you solve, and how many slips you make."</p>
            <div class="join">
                <NameField name />
                <button type="submit" class="button">{live(move || if saved.get() == Some(name.get()) { "Saved" } else { "Save" })}</button>
            </div>
            {requests.notice()}
        </form>
    }
}
