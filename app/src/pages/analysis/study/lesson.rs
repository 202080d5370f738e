//! A chapter as its pupil sees it, with no engine and no list of moves.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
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
    // When the author begins to show the lesson's moves, the class goes over to the analysis board.
    let navigate = use_navigate();
    let own_chapter = chapter.clone();
    Effect::new(move || {
        if study.followed().is_some_and(|shown| shown.chapter == own_chapter && !shown.moves.is_empty()) {
            let options = NavigateOptions { replace: true, ..Default::default() };
            navigate(&(paths::chapter(&study.id(), &own_chapter) + "&solve=false"), options);
        }
    });
    let above = (!study.is_author()).then(|| {
        view! { <p class="tabs aside">"The author sees your results. "<a href="#pupil">"Your name"</a></p> }.into_any()
    });
    view! {
        <PracticeBoard subject=Subject::Lesson(chapter) first caption above next>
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
        <form id="pupil" class="footer" method="dialog" on:submit=on_submit(save)>
            <p class="aside">"The author sees your name, which lessons you solve, and how many slips you make."</p>
            <div class="join">
                <NameField name />
                <button type="submit" class="button">{live(move || if saved.get() == Some(name.get()) { "Saved" } else { "Save" })}</button>
            </div>
            {requests.notice()}
        </form>
    }
}
