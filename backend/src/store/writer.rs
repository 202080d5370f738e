//! The one connection that writes, on a thread of its own.
//!
//! Changes run in the order in which they were sent, but bulk changes give way to the others. All run at the
//! writer's priority and not their sender's, so a move never waits behind a low-priority thread.

use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::StoreError;

/// While other changes keep coming, a bulk change is followed by a rest of this many times its length.
const REST_FACTOR: u32 = 19;
const LONGEST_REST: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    Prompt,
    Bulk,
}

type Change = (Urgency, Box<dyn FnOnce(&mut Connection) + Send>);

/// The queue of changes and the thread that makes them, or `None` once the writer is closed.
#[derive(Default)]
pub struct Writer(Mutex<Option<(mpsc::Sender<Change>, JoinHandle<Connection>)>>);

/// A change that has been asked for.
pub struct Pending<T>(mpsc::Receiver<Result<T, StoreError>>);

impl<T> Pending<T> {
    pub fn wait(self) -> Result<T, StoreError> {
        self.0.recv().map_err(|_| StoreError::Closed)?
    }
}

impl Writer {
    pub fn new(mut connection: Connection) -> Writer {
        let (sender, changes) = mpsc::channel::<Change>();
        let thread = thread::spawn(move || {
            serve(&changes, &mut connection);
            connection
        });
        Writer(Mutex::new(Some((sender, thread))))
    }

    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.start(Urgency::Prompt, work).wait()
    }

    pub fn start<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&mut Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Pending<T> {
        let (answer, result) = mpsc::sync_channel(1);
        let change: Change = (urgency, Box::new(move |connection| _ = answer.send(work(connection))));
        let sender = self.0.lock().as_ref().map(|(sender, _)| sender.clone());
        if let Some(sender) = sender {
            _ = sender.send(change);
        }
        Pending(result)
    }

    /// Finishes the changes that have been asked for, and refuses any more.
    pub fn close(&self) -> Option<Connection> {
        let (sender, thread) = self.0.lock().take()?;
        drop(sender);
        thread.join().ok()
    }
}

fn serve(changes: &mpsc::Receiver<Change>, connection: &mut Connection) {
    let mut bulk = VecDeque::new();
    let mut rest_ends = Instant::now();
    let mut is_in_demand = false;
    loop {
        let timeout =
            if bulk.is_empty() { Duration::MAX } else { rest_ends.saturating_duration_since(Instant::now()) };
        match changes.recv_timeout(timeout) {
            Ok((Urgency::Bulk, change)) => bulk.push_back(change),
            Ok((Urgency::Prompt, change)) => {
                change(connection);
                is_in_demand = true;
            }
            Err(RecvTimeoutError::Timeout) => {
                let began = Instant::now();
                if let Some(change) = bulk.pop_front() {
                    change(connection);
                }
                let factor = if std::mem::take(&mut is_in_demand) { REST_FACTOR } else { 0 };
                rest_ends = Instant::now() + (began.elapsed() * factor).min(LONGEST_REST);
            }
            Err(RecvTimeoutError::Disconnected) => {
                for change in bulk {
                    change(connection);
                }
                return;
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bulk_changes_give_way_and_none_is_lost_on_closing() {
        let writer = Writer::new(Connection::open_in_memory().unwrap());
        let (open, gate) = mpsc::channel::<()>();
        let (note, order) = mpsc::channel();
        writer.start(Urgency::Prompt, move |_| Ok(gate.recv()));
        for (urgency, name) in
            [(Urgency::Bulk, "first batch"), (Urgency::Bulk, "second batch"), (Urgency::Prompt, "move")]
        {
            let note = note.clone();
            writer.start(urgency, move |_| Ok(note.send(name)));
        }
        drop(open);
        writer.close();
        assert_eq!(Vec::from_iter(order.try_iter()), ["move", "first batch", "second batch"]);
    }
}
