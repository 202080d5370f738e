//! A study as it changes, for its pupils and for its author's other tabs.

use std::sync::Arc;
use std::time::Duration;

use futures::Stream;
use futures::stream::try_unfold;
use model::{ApiError, Presentation, Study};

use crate::caller::Caller;

/// A feed rests this long after each look, so that a burst of changes makes one message.
const REST: Duration = Duration::from_millis(50);
/// A feed looks this often even if nothing is announced, since a pupil's new name is not.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// Streams a study, now and after every change.
pub fn follow(caller: Caller, id: String) -> impl Stream<Item = Result<Study, ApiError>> {
    let changes = caller.classroom.changes();
    try_unfold((caller, id, changes, None), |(caller, id, mut changes, last)| async move {
        loop {
            if last.is_some() {
                _ = tokio::time::timeout(LONGEST_WAIT, changes.changed()).await;
                tokio::time::sleep(REST).await;
            }
            changes.mark_unchanged();
            let own_id = id.clone();
            let now = caller.run(move |caller| super::get(caller, &own_id)).await?;
            if last.as_ref() != Some(&now) {
                return Ok(Some((now.clone(), (caller, id, changes, Some(now)))));
            }
        }
    })
}

/// Shows the author's board to everyone who follows a study, until this future is dropped. It ends only with an error.
pub async fn present(caller: Caller, id: String, shown: Presentation) -> ApiError {
    /// The author's next move ends one presentation and begins another. The wait keeps pupils from seeing the gap.
    const HANDOVER: Duration = Duration::from_secs(1);

    struct Showing(Caller, String, Arc<Presentation>);

    impl Drop for Showing {
        fn drop(&mut self) {
            let (caller, id, shown) = (self.0.clone(), self.1.clone(), Arc::clone(&self.2));
            tokio::spawn(async move {
                tokio::time::sleep(HANDOVER).await;
                caller.classroom.withdraw(&id, &shown);
            });
        }
    }

    let id = match caller.run(move |caller| super::own(caller, &id)).await {
        Ok(study) => study.id,
        Err(error) => return error,
    };
    let showing = Showing(caller, id, Arc::new(shown));
    showing.0.classroom.present(&showing.1, &showing.2);
    std::future::pending().await
}
