//! The state that the HTTP layer shares between requests.

use std::sync::Arc;
use std::time::Duration;

use backend::Backend;

use crate::sharing::Sharing;

#[derive(Clone)]
pub struct ServerState {
    pub backend: Arc<Backend>,
    pub sharing: Arc<Sharing>,
    /// The time between a WebSocket's heartbeats.
    pub heartbeat: Duration,
}
