//! The state of the requests that a game has sent to the server.

use std::sync::Arc;

/// How the sending of the last move is going.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Delivery {
    #[default]
    Normal,
    Resending,
    Failed,
}

/// The requests that have been sent and not yet answered.
#[derive(Default)]
pub struct Outbox {
    /// Numbers the moves, so that a late reply to an earlier one is not taken for the pending move's.
    pub moves_sent: u32,
    /// The names of the unanswered requests other than moves, the oldest first.
    pub requests: Vec<&'static str>,
    /// Held while the game is first stored, so that it is stored only once.
    pub storing: Arc<futures::lock::Mutex<()>>,
}
