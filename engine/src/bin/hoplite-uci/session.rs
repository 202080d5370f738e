//! The state of a UCI session, and what each command does to it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use engine::eval::{Evaluation, Network};
use engine::search::{Level, Searcher};
use engine::{Game, Position, Variant};

use crate::command::{self, Command, Go};
use crate::job::{Job, JobOptions};
use crate::options::{self, Setting};
use crate::{bench, output};

const NO_POSITION: &str = "there is no position to search, since the last was refused";

pub struct Session {
    game: Game,
    /// Whether the last `position` was refused, so that `game` is not the one that the GUI means.
    is_game_stale: bool,
    shows_wdl: bool,
    uses_book: bool,
    uses_network: bool,
    /// The network from `EvalFile`, which replaces the built-in networks.
    network: Option<Arc<Network>>,
    overhead: Duration,
    level: Level,
    lines: usize,
    /// Created on first use, so that the handshake is instant. It is also `None` while a job owns it.
    searcher: Option<Searcher>,
    job: Option<Job>,
}

impl Session {
    pub fn new() -> Session {
        Session {
            game: Game::new(Position::start(Variant::default())),
            is_game_stale: false,
            shows_wdl: false,
            uses_book: false,
            uses_network: true,
            network: None,
            overhead: options::DEFAULT_OVERHEAD,
            level: Level::TOP,
            lines: 1,
            searcher: None,
            job: None,
        }
    }

    /// Runs one line of input. An invalid line is reported, and the session goes on.
    pub fn handle_line(&mut self, line: &str) -> ControlFlow<()> {
        match Command::parse(line) {
            Ok(Command::Quit) => return ControlFlow::Break(()),
            command => {
                if let Err(error) = command.and_then(|command| self.execute(command)) {
                    output::info_string(error);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Ends any running search, which prints its `bestmove`.
    pub fn stop(&mut self) {
        if let Some(job) = self.job.take() {
            self.searcher = Some(job.finish());
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Uci => identify(),
            Command::IsReady => output::line("readyok"),
            Command::NewGame => self.with_searcher(Searcher::clear),
            Command::SetOption { name, value } => self.apply(Setting::parse(&name, &value)?)?,
            Command::Position { fen, moves } => {
                self.is_game_stale = true;
                self.game = command::read_game(self.game.position().variant(), fen.as_deref(), &moves)?;
                self.is_game_stale = false;
            }
            Command::BadPosition(cause) => {
                self.is_game_stale = true;
                return Err(cause);
            }
            Command::Perft(_) if self.is_game_stale => {
                output::info_string(NO_POSITION);
                output::line("Nodes searched: 0");
            }
            Command::Go(go) => self.go(&go),
            Command::Perft(depth) => output::perft(self.game.position(), depth),
            Command::Stop => self.stop(),
            Command::PonderHit => {
                if let Some(job) = &self.job {
                    job.ponder_hit();
                }
            }
            Command::Display => output::board(self.game.position()),
            Command::Eval => output::evaluation(self.game.position(), &self.evaluation()),
            Command::Bench(depth) => {
                self.stop();
                bench::run(depth, self.evaluation());
            }
            Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    fn evaluation(&self) -> Evaluation {
        if self.uses_network {
            self.network.clone().map_or(Evaluation::Network, Evaluation::Custom)
        } else {
            Evaluation::HandWritten
        }
    }

    fn take_searcher(&mut self) -> Searcher {
        self.stop();
        self.searcher.take().unwrap_or_else(|| Searcher::new(options::DEFAULT_HASH_MEGABYTES))
    }

    fn with_searcher<T>(&mut self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let searcher = self.take_searcher();
        work(self.searcher.insert(searcher))
    }

    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Variant(variant) if variant == self.game.position().variant() => {}
            Setting::Variant(variant) => {
                let position = Position::from_fen(&self.game.position().fen(), variant);
                self.game = Game::new(position.expect("both variants allow the same positions"));
            }
            Setting::HashMegabytes(size) => self
                .with_searcher(|searcher| searcher.resize(size))
                .map_err(|_| format!("there is not enough memory for a {size} MB hash"))?,
            Setting::ClearHash => self.with_searcher(Searcher::clear),
            Setting::Threads(threads) => self
                .with_searcher(|searcher| searcher.try_set_threads(threads))
                .map_err(|_| format!("there is not enough memory for {threads} threads"))?,
            Setting::OwnBook(uses_book) => self.uses_book = uses_book,
            Setting::ShowWdl(shows_wdl) => self.shows_wdl = shows_wdl,
            Setting::UseNetwork(uses_network) => self.uses_network = uses_network,
            Setting::Network(network) => self.network = network,
            Setting::Lines(lines) => self.lines = lines,
            Setting::Ponder => {}
            Setting::Overhead(overhead) => self.overhead = overhead,
            Setting::Skill(level) => self.level = level,
        }
        Ok(())
    }

    fn go(&mut self, go: &Go) {
        let mut searcher = self.take_searcher();
        searcher.set_evaluation(self.evaluation());
        let position = self.game.position();
        if self.is_game_stale {
            output::info_string(NO_POSITION);
        }
        for error in &go.errors {
            output::info_string(error);
        }
        let only = go.search_moves.iter().filter_map(|text| {
            let mv = position.parse_uci(text);
            mv.inspect_err(|error| output::info_string(format!("ignoring searchmove '{text}': {error}"))).ok()
        });
        let limits = go.limits(position.turn(), self.overhead);
        let options = JobOptions {
            game: (!self.is_game_stale).then(|| self.game.clone()),
            shows_wdl: self.shows_wdl,
            limits,
            only: only.collect(),
            level: self.level,
            // Analysis needs a real search, so it ignores the book.
            uses_book: self.uses_book && !go.infinite && limits.mate.is_none() && self.lines == 1,
            lines: self.lines,
            infinite: go.infinite,
            ponder: go.ponder,
        };
        self.job = Some(Job::start(searcher, options));
    }
}

fn identify() {
    output::line(concat!("id name Hoplite ", env!("CARGO_PKG_VERSION")));
    output::line("id author The Hoplite authors");
    for announcement in options::announcements() {
        output::line(announcement);
    }
    output::line("uciok");
}
