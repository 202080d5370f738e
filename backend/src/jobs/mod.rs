//! Work that outlives the request that started it. These types only keep track of that work, so that a later
//! request can ask how far it has come, or cancel it. `library` and `review` do the work.

mod deletions;
mod imports;
mod review_queues;
mod reviews;

pub use deletions::RunningDeletions;
pub use imports::RunningImports;
pub use review_queues::ReviewQueues;
pub use reviews::{ReviewJob, RunningReviews};
