//! Runs one `go` command on its own thread, so that the session can still answer `stop` and `isready`.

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

/// A running search. It owns the searcher until it ends, and prints exactly one `bestmove`.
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
    request.only = &options.only;
    request.lines = options.lines;
    let wdl = options.shows_wdl.then(|| game.position().variant());
    let mut shown = Vec::new();
    let show = |report: &Report| {
        output::info(report, wdl);
        shown.truncate(report.rank - 1);
        shown.push(report.clone());
    };
    let seed = RandomState::new().hash_one(());
    let from_book = if options.uses_book { book_move(options.level, seed, &request) } else { None };
    let result = from_book.unwrap_or_else(|| match options.level {
        // At full strength a GUI expects the best move every time, with no variety in the opening.
        Level::TOP => searcher.search(&request, signals, show),
        level => searcher.play(level, seed, &request, signals, show),
    });
    // GUIs expect the last `info` lines to agree with `bestmove`, so print them again if they are out of
    // date.
    if shown.first().is_none_or(|best| (best.nodes, best.best_move()) != (result.nodes, result.best_move())) {
        // The chosen move may have been one of the lower lines, so all the lines are ranked again.
        shown.retain(|line| line.best_move() != result.best_move());
        for (mut line, rank) in [result.clone()].into_iter().chain(shown).zip(1..=options.lines) {
            line.rank = rank;
            line.nodes = result.nodes;
            line.elapsed = result.elapsed;
            output::info(&line, wdl);
        }
    }
    result
}
