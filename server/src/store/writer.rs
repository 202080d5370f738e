//! The one connection that writes, on a thread of its own.
//!
//! Changes take turns in the order of asking. They run at that thread's priority and not their sender's,
//! so a move never waits for one that is being kept from the cores.

use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::StoreError;

type Change = Box<dyn FnOnce(&mut Connection) + Send>;

/// The default is one that is closed.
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
            changes.into_iter().for_each(|change| change(&mut connection));
            connection
        });
        Writer(Mutex::new(Some((sender, thread))))
    }

    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.start(work).wait()
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Pending<T> {
        let (answer, result) = mpsc::sync_channel(1);
        let change: Change = Box::new(move |connection| _ = answer.send(work(connection)));
        let sender = self.0.lock().as_ref().map(|(sender, _)| sender.clone());
        _ = sender.map(|sender| sender.send(change));
        Pending(result)
    }

    /// Finishes the changes that have been asked for, and refuses any more.
    pub fn close(&self) -> Option<Connection> {
        let (sender, thread) = self.0.lock().take()?;
        drop(sender);
        thread.join().ok()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.close();
    }
}
