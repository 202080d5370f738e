//! A study around one of its chapters: the bar that leads to the other chapters, and the author's dialogs.

mod board_link;
mod chapters;
mod class;
mod lesson;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_navigate;
use model::{Chapter, ErrorKind, GameId, Presentation, Study, Subscription, Update};

pub use self::board_link::ChapterBar;
use self::chapters::ChaptersDialog;
use self::class::{Following, ShareDialog};
pub use self::lesson::LessonView;
use crate::arena::{connect, take_import_remarks};
use crate::flow::{Show, live};
use crate::paths;
use crate::storage::Storage;
use crate::task::on_change;
use crate::widgets::Icon;

/// A study that is kept up to date over the WebSocket.
#[derive(Clone, Copy)]
struct LiveStudy {
    study: RwSignal<Study>,
    /// The id of the chapter that is on the screen.
    chapter_id: StoredValue<GameId>,
    /// For the author, whether they are showing their board. For anyone else, whether they follow it.
    is_in_class: RwSignal<bool>,
    is_deleted: RwSignal<bool>,
}

impl LiveStudy {
    /// `shown` is what the author's class would see.
    fn new(study: Study, chapter_id: GameId, shown: Signal<Presentation>) -> LiveStudy {
        let (id, is_author) = (study.id.clone(), study.is_author);
        let live = LiveStudy {
            study: RwSignal::new(study),
            chapter_id: StoredValue::new(chapter_id),
            is_in_class: RwSignal::new(false),
            is_deleted: RwSignal::new(false),
        };
        // The tab remembers the choice, since each chapter has a new board.
        let key = StoredValue::new(format!("hoplite-class {id}"));
        Effect::new(move || live.is_in_class.set(Storage::Tab.load(&key.read_value()).unwrap_or(!is_author)));
        on_change(
            move || live.is_in_class.get(),
            move |now, _| _ = Storage::Tab.store(&key.read_value(), now),
        );

        let subscription = Memo::new(move |_| Subscription {
            study: Some(id.clone()),
            present: (is_author && live.is_in_class.get()).then(|| shown.get()),
            ..Subscription::default()
        });
        connect(subscription, RwSignal::new(true), move |update| match update {
            Update::Study(latest) => live.study.set(*latest),
            Update::Error(error) if error.kind == ErrorKind::NotFound => live.is_deleted.set(true),
            _ => {}
        });
        live
    }

    fn id(self) -> String {
        self.study.read_untracked().id.clone()
    }

    fn is_author(self) -> bool {
        self.study.read_untracked().is_author
    }

    /// The chapter that is on the screen, unless it has been deleted.
    fn chapter(self) -> Option<Chapter> {
        self.study.read().chapter(&self.chapter_id.read_value()).cloned()
    }

    /// The author's board, while the user follows it.
    fn followed(self) -> Option<Presentation> {
        self.study.read().presentation.clone().filter(|_| self.is_in_class.get() && !self.is_author())
    }
}

/// The study's name, the list of its chapters, and the buttons for the whole study.
#[component]
fn StudyBar(study: LiveStudy, is_solving: bool) -> impl IntoView {
    let navigate = use_navigate();
    let open = Callback::new(move |chapter: GameId| {
        navigate(&paths::chapter(&study.id(), &chapter), Default::default());
    });
    let followed_chapter = Memo::new(move |_| study.followed().map(|shown| shown.chapter));
    // A pupil is led to each of the author's chapters only once, and may then go on to another by themselves.
    let key = format!("hoplite-followed {}", study.id());
    Effect::new(move || {
        let followed = followed_chapter.get();
        if Storage::Tab.load::<Option<GameId>>(&key).flatten() != followed {
            Storage::Tab.store(&key, &followed);
            if let Some(chapter) = followed.filter(|chapter| *chapter != *study.chapter_id.read_value()) {
                open.run(chapter);
            }
        }
    });
    let choose = move |event| open.run(event_target_value(&event).into());
    let remarks = RwSignal::new(String::new());
    Effect::new(move || remarks.set(take_import_remarks()));
    let name = Memo::new(move |_| study.study.read().name.clone());
    let labels = Memo::new(move |_| {
        let label = |(chapter, number): (&Chapter, usize)| {
            let tick = if chapter.is_lesson && chapter.is_solved && !study.is_author() { " ✓" } else { "" };
            (chapter.id.clone(), format!("{number}. {}{tick}", chapter.name))
        };
        Vec::from_iter(study.study.read().chapters.iter().zip(1..).map(label))
    });
    let option = move |(id, label): (GameId, String)| {
        view! { <option selected=id == *study.chapter_id.read_value() value=id.to_string()>{label}</option> }
    };
    let kind = Memo::new(move |_| study.chapter().map(|chapter| (chapter.is_lesson, chapter.is_solved)));
    let mode = move || {
        let here = paths::chapter(&study.id(), &study.chapter_id.read_value());
        let (icon, label, address) = match kind.get()? {
            (false, _) => (Icon::Restart, "Practise", paths::repertoire(&study.id())),
            (true, _) if !is_solving => (Icon::Target, "Solve", here + "&solve=true"),
            (true, _) if study.is_author() => (Icon::Pencil, "Edit", here),
            (true, true) => (Icon::Lens, "Analyse", here + "&solve=false"),
            (true, false) => return None,
        };
        Some(view! { <a class="tool" href=address>{icon.view()}<span>{label}</span></a> })
    };
    view! {
        <Title text=format!("{}: Hoplite", name.get_untracked()) />
        <div class="study-bar">
            <label class="field">
                <bdi>{live(move || name.get())}</bdi>
                <select aria-label="Chapter" on:change=choose>{live(move || labels.get().into_iter().map(option).collect_view())}</select>
            </label>
            {study.is_author().then(|| view! { <ChaptersDialog study /> })}
            <ShareDialog study />
            {live(mode)}
            <Following study />
            <Show when=move || !remarks.read().is_empty()><p class="caution" role="status">{live(move || remarks.get())}</p></Show>
            <Show when=move || study.is_deleted.get() || kind.get().is_none()>
                <p class="notice" role="alert">"This chapter has been deleted."</p>
            </Show>
        </div>
    }
}
