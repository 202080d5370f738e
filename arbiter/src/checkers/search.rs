//! Running the checkers engine.

use std::sync::LazyLock;

use checkers::eval::Network;
use checkers::search::{Report, Request, Searcher};
use checkers::{Game, Move};
use engine::search::Signals;
use model::Proof;

use crate::analysis::{Effort, EngineInfo, Query, ScoredLine, SearchReport};
use crate::endgames;
use crate::engine_state::{GameSearcher, KeptSearcher};
use crate::moves::GameMove;

impl GameSearcher for Searcher {
    fn with_table(megabytes: usize) -> Searcher {
        Searcher::new(megabytes)
    }

    fn clear_tables(&mut self) {
        self.clear();
    }
}

pub fn choose(
    game: &Game,
    effort: Effort,
    kept: &mut KeptSearcher<Searcher>,
    signals: &Signals,
) -> Option<Move> {
    kept.for_move(effort, |searcher| {
        searcher.tables = endgames::checkers::tables();
        match effort.level {
            Some(level) => searcher.play(level, effort.seed, game, effort.limits, signals),
            None => {
                searcher.search(&Request::new(game, effort.limits), signals, |_| {}).line.first().copied()
            }
        }
    })
}

pub fn analyse(
    game: &Game,
    query: &Query,
    kept: &mut KeptSearcher<Searcher>,
    signals: &Signals,
    progress: &mut dyn FnMut(SearchReport),
) -> SearchReport {
    let only = Vec::from_iter(query.only.iter().filter_map(|mv| mv.as_checkers()));
    let request = Request { game, limits: query.limits, only: &only, lines: query.lines };
    let searcher = kept.get_or_create(query.hash_megabytes);
    searcher.tables = endgames::checkers::tables();
    search_report(&searcher.search(&request, signals, |report| progress(search_report(report))))
}

fn search_report(report: &Report) -> SearchReport {
    let Report { depth, rank, nodes, elapsed, score, .. } = *report;
    let proof = report.proof.map(|proof| match proof {
        checkers::endgames::Proof::Loss => Proof::Loss,
        checkers::endgames::Proof::Draw => Proof::Draw,
        checkers::endgames::Proof::Win => Proof::Win,
    });
    let moves = report.line.iter().copied().map(GameMove::Checkers).collect();
    SearchReport { depth, rank, nodes, elapsed, line: ScoredLine { score, proof, moves } }
}

pub fn engine_info() -> EngineInfo {
    static NETWORK: LazyLock<u32> = LazyLock::new(|| Network::built_in().fingerprint());
    /// Two thirds of the network's own slope, as in chess. A lead of one man then gives winning chances of
    /// about 85%.
    const SLOPE: f64 = 0.017;
    let (table_pieces, building_tables) = endgames::checkers::progress();
    EngineInfo { network: *NETWORK, slope: SLOPE, table_pieces, building_tables }
}
