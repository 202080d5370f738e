//! Deleting many games: saying what would go, asking, and reporting the progress.

use leptos::prelude::*;
use model::{ApiError, Deletion, DeletionPlan, Filter, counted};

use crate::api;
use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::Confirmation;

/// The games that the user wants to delete.
#[derive(Clone)]
pub enum Target {
    Matching(Filter),
    Import(String),
}

impl Target {
    async fn plan(self) -> Result<DeletionPlan, ApiError> {
        match self {
            Target::Matching(filter) => api::plan_deletion(Some(filter), None).await,
            Target::Import(id) => api::plan_deletion(None, Some(id)).await,
        }
    }

    /// Deletes some thousands of the games. With `total`, that many must match.
    async fn step(self, total: Option<usize>) -> Result<Deletion, ApiError> {
        match self {
            Target::Matching(filter) => api::delete_games(filter, total).await,
            Target::Import(id) => api::undo_import(id).await,
        }
    }

    fn why_kept(&self) -> &'static str {
        match self {
            Target::Matching(_) => "shared with another player",
            Target::Import(_) => "edited, reviewed or also in another import",
        }
    }
}

fn question(
    DeletionPlan { games, with_work, chapters, of_guests, kept }: DeletionPlan,
    why_kept: &str,
) -> String {
    let mut text = format!("Delete {} permanently?", counted(games, "game"));
    if with_work > 0 {
        text += &format!(" That includes {with_work} with a review, notes or analysis.");
    }
    if chapters > 0 {
        text += &format!(" Studies will lose {}.", counted(chapters, "chapter"));
    }
    if of_guests > 0 {
        text += &format!(" Guests will lose {}.", counted(of_guests, "game"));
    }
    if kept > 0 {
        text += &format!(" {} will be kept: {why_kept}.", counted(kept, "other game"));
    }
    text
}

/// Repeats the request until the deletion is done, and reports the progress in `notice`. If the user leaves the
/// page, the server finishes by itself.
async fn delete(target: Target, plan: DeletionPlan, notice: RwSignal<Option<String>>) {
    let mut total = 0;
    let end = loop {
        notice.set(Some(format!("Deleting… {total} of {} so far.", counted(plan.games, "game"))));
        match target.clone().step((total == 0).then_some(plan.games + plan.kept)).await {
            Ok(Deletion { deleted, kept, is_done }) => {
                total += deleted;
                match (is_done, kept) {
                    (false, _) => {}
                    (true, 0) => break String::new(),
                    (true, _) => break format!("{} kept: {}.", counted(kept, "game"), target.why_kept()),
                }
            }
            Err(error) => break error.message,
        }
    };
    notice.set(Some(format!("{} deleted. {end}", counted(total, "game"))));
}

/// Asks whether to delete the games of `target`, once the server has counted them. `on_close` is called when the
/// question is answered, and `on_deleted` when the games are gone.
#[component]
pub fn DeletionQuestion(
    target: Target,
    notice: RwSignal<Option<String>>,
    #[prop(into)] on_close: Callback<()>,
    on_deleted: Callback<()>,
) -> impl IntoView {
    let target = StoredValue::new(target);
    let plan = RwSignal::new(None);
    spawn_for(plan, async move {
        match target.get_value().plan().await {
            Ok(counts) => plan.set(Some(counts)),
            Err(error) => {
                notice.set(Some(error.message));
                on_close.run(());
            }
        }
    });
    let ask = move |plan: DeletionPlan| {
        let on_confirm = move || {
            let deletion = delete(target.get_value(), plan, notice);
            spawn_for(notice, async move {
                deletion.await;
                on_deleted.run(());
            });
        };
        view! { <Confirmation question=question(plan, target.read_value().why_kept()) answer="Yes, delete" on_confirm on_close /> }
    };
    live(move || plan.get().map(ask))
}
