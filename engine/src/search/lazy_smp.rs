//! Lazy SMP: searching on several threads with almost no coordination.
//!
//! Every thread searches the same position, and they share the transposition table. Small differences in
//! timing send them into different parts of the tree, so the helpers fill the table with results that the
//! main thread is about to need. Only the main thread's result is reported.

use std::sync::atomic::AtomicU64;
use std::thread;

use super::limits::Budget;
use super::policy::Breadth;
use super::transposition::TranspositionTable;
use super::worker::{ThreadMemory, Worker};
use super::{Limits, Report, Request, Signals};
use crate::eval::Evaluation;

/// The tables and threads that one search uses. With no helpers, a search starts no thread and allocates
/// nothing.
pub(super) struct SearchThreads<'a> {
    pub table: &'a mut TranspositionTable,
    pub main: &'a mut ThreadMemory,
    pub helpers: &'a mut [ThreadMemory],
    pub evaluation: &'a Evaluation,
}

impl SearchThreads<'_> {
    pub fn run(
        self,
        request: &Request,
        breadth: Breadth,
        budget: Budget,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.table.begin_search();
        for memory in self.helpers.iter_mut().chain([&mut *self.main]) {
            memory.evaluator.begin_search(self.evaluation, request.game.position().variant());
        }
        let table = &*self.table;
        let nodes = &AtomicU64::new(0);
        let mut main = Worker::new(table, nodes, self.main, request.game, budget);
        if self.helpers.is_empty() {
            return main.iterative_deepening(request, breadth, progress);
        }
        let finished = &Signals::default();
        thread::scope(|scope| {
            // The scope waits for the helpers, so they must be stopped even if the main thread panics.
            let _stop = StopOnDrop(finished);
            for memory in self.helpers {
                let mut helper =
                    Worker::new(table, nodes, memory, request.game, Budget::new(Limits::default(), finished));
                // If the system cannot start another thread, the search goes on with fewer.
                _ = thread::Builder::new()
                    .spawn_scoped(scope, move || helper.iterative_deepening(request, breadth, &mut |_| {}));
            }
            main.iterative_deepening(request, breadth, progress)
        })
    }
}

struct StopOnDrop<'a>(&'a Signals);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
