//! Storing the board: as notes on its game, or as an analysis of its own. The user's own chapter saves itself.

use std::sync::{Arc, Mutex};

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::tree::Purpose;
use model::{ApiError, ErrorKind, GameId, GameText, Move, Source};

use crate::api;
use crate::drafts::{self, BoardKey, Drafts};
use crate::flow::live;
use crate::pages::analysis::opened::has_fixed_end;
use crate::pages::analysis::state::AnalysisState;
use crate::pages::analysis::whereabouts::Whereabouts;
use crate::storage::Storage;
use crate::task::on_change;
use crate::widgets::Icon;

/// The wait after a save, so that fast typing makes few requests.
const REST_MILLIS: u32 = 150;

/// Whether what is on the board can be saved with the game or the analysis that it was opened from.
fn can_save_in_place(source: &Source) -> bool {
    source.is_writable || source.notes_revision.is_some()
}

/// The board as it was when a save was asked for.
struct Version {
    text: GameText,
    main_line: Vec<Move>,
    is_same_game: bool,
    /// The count of the user's changes.
    edits: u32,
    key: BoardKey,
}

/// Saves over a game. The tab keeps one name for its saves until one is answered, so that a save whose answer was
/// lost, or cut off by a reload, is not taken for someone else's.
async fn save_over(id: GameId, revision: u64, text: GameText) -> Result<Source, ApiError> {
    let key = format!("hoplite-series {id}");
    let series = Storage::Tab.load(&key).unwrap_or_else(drafts::new_id);
    Storage::Tab.store(&key, &series);
    let saved = api::save_analysis(Some(id), Some(revision), Some(series), None, text).await?;
    Storage::Tab.remove(&key);
    Ok(saved)
}

/// Saves a version with the game or analysis that it was opened from, or else as a new analysis. A game can
/// take notes and variations, but a different main line has to be saved as a copy. It also returns why it made a copy.
async fn store(source: Option<Source>, version: &Version) -> Result<(Source, Option<String>), ApiError> {
    let text = version.text.clone();
    let chapter = source.as_ref().filter(|source| source.is_analysis).map(|source| source.id.clone());
    let source = source.filter(can_save_in_place);
    let saved = match source.clone().filter(|source| source.is_analysis || version.is_same_game) {
        Some(Source { id, notes_revision: Some(revision), .. }) => {
            Some(api::save_notes(id, revision, text.items).await)
        }
        Some(Source { id, revision, .. }) => Some(save_over(id, revision, text).await),
        None => None,
    };
    let cause = match saved {
        Some(Err(error)) if matches!(error.kind, ErrorKind::Conflict | ErrorKind::NotFound) => {
            if chapter.is_some() {
                "The chapter was changed or deleted elsewhere"
            } else {
                "The game was changed elsewhere"
            }
        }
        Some(saved) => return Ok((saved?, None)),
        None => "The main line differs from the game",
    };
    let copy = api::save_analysis(None, None, None, chapter, version.text.clone()).await?;
    Ok((copy, source.map(|_| format!("{cause}, so this is saved as a copy."))))
}

/// Saves one version at a time. Its task outlives the board, so a change is saved even if the user leaves at once.
#[derive(Clone, Copy)]
struct Saver {
    state: AnalysisState,
    whereabouts: Whereabouts,
    drafts: Drafts,
    /// The latest version that has yet to be sent.
    waiting: StoredValue<Arc<Mutex<Option<Version>>>>,
    is_saving: RwSignal<bool>,
}

impl Saver {
    fn save(self) {
        let state = self.state;
        let version = Version {
            text: state.game_text(Purpose::Notes),
            main_line: state.tree.read().main_line(),
            is_same_game: state.is_same_game(),
            edits: state.edits.get(),
            key: self.whereabouts.key(),
        };
        let waiting = self.waiting.get_value();
        *waiting.lock().expect("the browser has one thread") = Some(version);
        if std::mem::replace(&mut self.is_saving.write(), true) {
            return;
        }
        let mut source = state.annotated.read().source.clone();
        let source_on_board =
            move || state.annotated.try_with_untracked(|annotated| annotated.source.clone());
        let take = move || waiting.lock().expect("the browser has one thread").take();
        leptos::task::spawn_local(async move {
            let mut saved_key = None;
            while let Some(version) = take() {
                source = source_on_board().unwrap_or(source);
                let answer = store(source.clone(), &version).await;
                source = answer.as_ref().ok().map(|(saved, _)| saved.clone()).or(source);
                saved_key = answer.is_ok().then(|| version.key.clone());
                if !self.is_saving.is_disposed() {
                    untrack(|| self.show(version, answer));
                    saved_key = None;
                }
                TimeoutFuture::new(REST_MILLIS).await;
            }
            self.is_saving.try_set(false);
            // The board has gone, so nothing else will drop its draft.
            if let Some(key) = saved_key {
                self.drafts.discard(&key);
            }
        });
    }

    fn show(self, version: Version, answer: Result<(Source, Option<String>), ApiError>) {
        let state = self.state;
        match answer {
            Ok((source, notice)) => {
                state.save_failure.set(None);
                if notice.is_some() {
                    state.copy_notice.set(notice);
                }
                state.game.set_value(version.main_line);
                // Anything changed meanwhile is still to be saved.
                state.is_changed.set(state.edits.get() != version.edits);
                state.annotated.update(|annotated| {
                    annotated.source = Some(source);
                    annotated.result = version.text.result.unwrap_or_else(|| "*".into());
                });
                self.whereabouts.move_to_saved(&state.id());
                if has_fixed_end(&state.annotated.read()) && state.is_same_game() {
                    state.tree.write().fix_game(&state.game.read_value());
                }
            }
            Err(error) if error.kind == ErrorKind::Unreachable => state.show_error(&error),
            Err(error) => state.save_failure.set(Some(format!("Not saved. {}", error.message))),
        }
        self.whereabouts.keep_draft();
    }
}

/// The "Save" button, which also shows whether there are unsaved changes.
#[component]
pub fn Save(state: AnalysisState, whereabouts: Whereabouts) -> impl IntoView {
    let is_saving = RwSignal::new(false);
    let saver =
        Saver { state, whereabouts, drafts: Drafts::current(), waiting: StoredValue::default(), is_saving };
    let saves_itself = Memo::new(move |_| state.saves_itself());
    let autosave = move || {
        if saves_itself.get() && state.is_online.get() && state.is_changed.get() {
            saver.save();
        }
    };
    on_change(move || (state.edits.get(), state.is_online.get(), saves_itself.get()), move |_, _| autosave());
    // A draft may hold changes that an earlier visit could not save.
    Effect::new(move || untrack(autosave));

    // A line that a link or a review has put on the board is not part of the notes until it is saved.
    let shows_preview = move || state.tree.read()[state.cursor.get()].is_suggested;
    let is_saved = Memo::new(move |_| {
        state.annotated.read().source.as_ref().is_some_and(can_save_in_place)
            && !state.is_changed.get()
            && !shows_preview()
    });
    let save = move |_| {
        if shows_preview() {
            state.edit(|_, _| ());
        }
        if !is_saved.get() {
            saver.save();
        }
    };
    view! {
        <button type="button" class="tool" class:unsaved=state.is_changed aria-disabled=move || is_saved.get().then_some("true") on:click=save>
            {live(move || if is_saved.get() { Icon::Tick } else { Icon::Download }.view())}
            <span>{live(move || if is_saved.get() { "Saved" } else { "Save" })}</span>
        </button>
    }
}
