//! What a feature needs of a request: who sent it, and the server's resources.

use std::sync::Arc;

use engine::search::Signals;
use model::ApiError;

use crate::access::Visitor;
use crate::blocking::blocking;
use crate::limits::Limits;
use crate::pool::{Lane, Pool};
use crate::store::Store;

#[derive(Clone)]
pub struct Caller {
    pub visitor: Visitor,
    pub store: Arc<Store>,
    pub pool: Pool,
    pub limits: Arc<Limits>,
}

impl Caller {
    /// [`blocking`], with the caller at hand.
    pub fn run<T: Send + 'static, W: FnOnce(&Caller) -> Result<T, ApiError> + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, ApiError>> + use<T, W> {
        let caller = self.clone();
        blocking(move || work(&caller))
    }

    /// Runs one search that the caller waits for, within the caller's limit.
    pub async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let _slot = self.limits.searches.take(self.visitor.client)?;
        self.pool.run(Lane::Hint, None, work).await
    }
}
