//! Having many games reviewed, and showing how far that has come.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{Filter, ReviewQueue, counted};

use crate::api;
use crate::flow::live;
use crate::task::{on_change, spawn_for};

const POLL_MILLIS: u32 = 500;

/// The page's copy of the server's queue of reviews.
#[derive(Clone, Copy)]
pub struct Reviews {
    /// `None` while there is nothing to tell the user.
    queue: RwSignal<Option<ReviewQueue>>,
    notice: RwSignal<Option<String>>,
}

impl Reviews {
    /// Finds out whether reviews are under way, and follows them. `refresh` is called as each one ends.
    pub fn follow(notice: RwSignal<Option<String>>, refresh: Callback<()>) -> Reviews {
        let queue = RwSignal::new(None::<ReviewQueue>);
        Effect::new(move || {
            spawn_for(queue, async move {
                let mut is_first = true;
                loop {
                    let is_running = queue.read().as_ref().is_some_and(|queue| queue.waiting > 0);
                    if (is_first || is_running)
                        && let Ok(now) = api::review_queue(None).await
                        && (is_running || now.waiting > 0)
                    {
                        queue.set(Some(now));
                    }
                    is_first = false;
                    TimeoutFuture::new(POLL_MILLIS).await;
                }
            });
        });
        let reviewed = Memo::new(move |_| queue.read().as_ref().map_or(0, |queue| queue.reviewed));
        on_change(move || reviewed.get(), move |_, _| refresh.run(()));
        Reviews { queue, notice }
    }

    pub fn add(self, filter: Filter, on_added: impl FnOnce() + 'static) {
        spawn_for(self.queue, async move {
            match api::review_games(filter).await {
                Ok(queue) => {
                    self.queue.set(Some(queue));
                    on_added();
                }
                Err(error) => self.notice.set(Some(error.message)),
            }
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
    }

    fn cancel(self) {
        spawn_for(self.queue, async move {
            if let Err(error) = api::review_queue(Some(true)).await {
                self.notice.set(Some(error.message));
            }
        });
    }
}

#[component]
pub fn ReviewProgress(reviews: Reviews) -> impl IntoView {
    let queue = Memo::new(move |_| reviews.queue.get());
    let row = move |ReviewQueue { reviewed, waiting, skipped, reason }: ReviewQueue| {
        let (done, total) = (reviewed + skipped, reviewed + skipped + waiting);
        let text = match (waiting, reason) {
            (1.., _) => format!("Reviewing game {} of {total}. You can leave this page.", done + 1),
            (0, None) => format!("{} reviewed.", counted(reviewed, "game")),
            (0, Some(reason)) => {
                format!("{} reviewed, and {skipped} skipped. {reason}", counted(reviewed, "game"))
            }
        };
        view! {
            <div class="prompt">
                <span>{text}</span>
                {(waiting > 0).then(|| view! { <progress aria-label="Reviews" value=done max=total /> })}
                {(waiting > 1).then(|| view! { <button type="button" class="button" on:click=move |_| reviews.cancel()>"Stop"</button> })}
            </div>
        }
    };
    view! { <div class="review-queue" role="status" aria-label="Reviews">{live(move || queue.get().map(row))}</div> }
}
