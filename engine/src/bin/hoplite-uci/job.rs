//! One `go`, on its own thread, so that the session can still hear `stop` and `isready`.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use engine::search::{Level, Limits, Request, Searcher, Signals};
use engine::{Game, Move};

use crate::output;

pub struct Order {
    pub game: Game,
    pub limits: Limits,
    pub only: Vec<Move>,
    pub level: Level,
    pub lines: usize,
    pub infinite: bool,
    pub ponder: bool,
}

/// A running search. It has the searcher until it ends, and prints exactly one `bestmove`.
pub struct Job {
    signals: Arc<Signals>,
    thread: JoinHandle<Searcher>,
}

impl Job {
    pub fn start(mut searcher: Searcher, order: Order) -> Job {
        let signals = Arc::new(Signals::default());
        signals.set_pondering(order.ponder);
        let shared = Arc::clone(&signals);
        let thread = thread::spawn(move || {
            run(&mut searcher, &order, &shared);
            searcher
        });
        Job { signals, thread }
    }

    pub fn ponder_hit(&self) {
        self.signals.set_pondering(false);
        self.thread.thread().unpark();
    }

    /// Stops the search, and waits for its `bestmove`.
    pub fn finish(self) -> Searcher {
        self.signals.stop();
        self.thread.thread().unpark();
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn run(searcher: &mut Searcher, order: &Order, signals: &Signals) {
    let mut request = Request::new(&order.game, order.limits);
    (request.only, request.lines) = (&order.only, order.lines);
    let mut last_shown = None;
    let show = |report: &engine::search::Report| {
        output::info(report);
        if report.rank == 1 {
            last_shown = Some((report.nodes, report.best_move()));
        }
    };
    // At full strength a GUI expects the best move every time, with no variety in the opening.
    let report = match order.level {
        Level::TOP => searcher.search(&request, signals, show),
        level => searcher.play(level, RandomState::new().hash_one(()), &request, signals, show),
    };
    if last_shown != Some((report.nodes, report.best_move())) {
        output::info(&report);
    }
    // The protocol forbids an answer before `stop` or `ponderhit`, even with nothing left to search.
    while !signals.is_stopped() && (order.infinite || signals.is_pondering()) {
        thread::park();
    }
    output::best_move(&report);
}
