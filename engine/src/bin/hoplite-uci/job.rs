//! One `go`, on its own thread, so that the session can still hear `stop` and `isready`.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use engine::search::{Level, Limits, Report, Request, Searcher, Signals, book_move};
use engine::{Game, Move};

use crate::output;

pub struct JobOptions {
    /// `None` if the last `position` was refused.
    pub game: Option<Game>,
    pub limits: Limits,
    pub only: Vec<Move>,
    pub level: Level,
    pub uses_book: bool,
    pub lines: usize,
    pub shows_wdl: bool,
    pub infinite: bool,
    pub ponder: bool,
}

/// A running search. It has the searcher until it ends, and prints exactly one `bestmove`.
pub struct Job {
    signals: Arc<Signals>,
    thread: JoinHandle<Searcher>,
}

impl Job {
    pub fn start(mut searcher: Searcher, options: JobOptions) -> Job {
        let signals = Arc::new(Signals::default());
        signals.set_pondering(options.ponder);
        let shared = Arc::clone(&signals);
        let thread = thread::spawn(move || {
            run(&mut searcher, &options, &shared);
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

fn run(searcher: &mut Searcher, options: &JobOptions, signals: &Signals) {
    let report = options.game.as_ref().map(|game| search(searcher, game, options, signals));
    // The protocol forbids an answer before `stop` or `ponderhit`, even with nothing left to search.
    while !signals.is_stopped() && (options.infinite || signals.is_pondering()) {
        thread::park();
    }
    output::best_move(report.as_ref().map_or(&[], Report::line));
}

fn search(searcher: &mut Searcher, game: &Game, options: &JobOptions, signals: &Signals) -> Report {
    let mut request = Request::new(game, options.limits);
    (request.only, request.lines) = (&options.only, options.lines);
    let wdl = options.shows_wdl.then(|| game.position().variant());
    let mut shown = Vec::new();
    let show = |report: &Report| {
        output::info(report, wdl);
        shown.truncate(report.rank - 1);
        shown.push(report.clone());
    };
    let seed = RandomState::new().hash_one(());
    let from_book = options.uses_book.then(|| book_move(options.level, seed, &request)).flatten();
    let result = from_book.unwrap_or_else(|| match options.level {
        // At full strength a GUI expects the best move every time, with no variety in the opening.
        Level::TOP => searcher.search(&request, signals, show),
        level => searcher.play(level, seed, &request, signals, show),
    });
    if shown.first().is_none_or(|best| (best.nodes, best.best_move()) != (result.nodes, result.best_move())) {
        // The move may be one of the other lines, so all are ranked again.
        shown.retain(|line| line.best_move() != result.best_move());
        for (mut line, rank) in [result.clone()].into_iter().chain(shown).zip(1..=options.lines) {
            (line.rank, line.nodes, line.elapsed) = (rank, result.nodes, result.elapsed);
            output::info(&line, wdl);
        }
    }
    result
}
