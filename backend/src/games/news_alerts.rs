//! Waking the sockets of the players whose game against a friend may have become news.

use model::Sides;
use tokio::sync::broadcast::{Receiver, Sender};

use crate::players::{PlayerId, Visitor};
use crate::record::Record;

/// A socket that falls further behind reads its news afresh.
const BACKLOG: usize = 256;

type Seats = Sides<Option<PlayerId>>;

pub(super) struct NewsDesk(Sender<Seats>);

/// One socket's subscription to the alerts.
pub struct NewsAlerts(Receiver<Seats>);

impl NewsDesk {
    pub fn new() -> NewsDesk {
        NewsDesk(Sender::new(BACKLOG))
    }

    pub fn subscribe(&self) -> NewsAlerts {
        NewsAlerts(self.0.subscribe())
    }

    /// Alerts the players of a game that has changed. A game is news only at its start and after its end.
    pub fn report(&self, record: &Record) {
        if let Some(friends) = record.friends().filter(|_| record.ply() <= 3 || record.is_over()) {
            _ = self.0.send(friends.seats.clone());
        }
    }
}

impl NewsAlerts {
    /// Waits until one of the visitor's games may have become news, or ceased to be.
    pub async fn wait_for(&mut self, visitor: &Visitor) {
        let is_theirs = |seat: &Option<PlayerId>| visitor.ids().any(|id| seat.as_ref() == Some(id));
        while self.0.recv().await.is_ok_and(|seats| seats.find(is_theirs).is_none()) {}
    }
}
