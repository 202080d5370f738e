//! Running the chess engine.

use std::sync::LazyLock;

use engine::endgames::Tables;
use engine::eval::Network;
use engine::search::{Report, Request, Searcher, Signals};
use engine::{Game, Move, Position, Variant};

use super::exact;
use crate::analysis::{Effort, EngineInfo, Query, ScoredLine, SearchReport};
use crate::book::book_move;
use crate::endgames;
use crate::engine_state::{GameSearcher, KeptSearcher};
use crate::moves::GameMove;

/// Each search thread has tables of its own. Only this many threads are kept between moves, which limits the
/// memory that a waiting game holds.
const KEPT_THREADS: usize = 2;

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
    let Effort { level, limits, seed, threads } = effort;
    let request = Request::new(game, limits);
    if let Some(mv) = level.and_then(|level| book_move(level, seed, &request)) {
        return Some(mv);
    }
    let threads = if effort.deserves_full_resources() { threads } else { 1 };
    let tables = tables_for_move(game.position(), effort);
    kept.for_move(effort, |searcher| {
        searcher.set_threads(threads);
        let choice = match (tables, level) {
            (Some(tables), _) => {
                let best = exact::search(&tables, &request, searcher, signals, &mut |_| {});
                best.line.moves.first().and_then(|mv| mv.as_chess())
            }
            (None, Some(level)) => searcher.play(level, seed, &request, signals, |_| {}).best_move(),
            (None, None) => searcher.search(&request, signals, |_| {}).best_move(),
        };
        searcher.set_threads(threads.min(KEPT_THREADS));
        choice
    })
}

/// The endgame tables, if they are ready and this move may use them.
fn tables_for_move(position: &Position, effort: Effort) -> Option<Tables> {
    // A game at any level may go on to a hint or a review.
    endgames::chess::prepare_for(position);
    let tables = effort.is_full_strength().then(|| endgames::chess::tables_for(position))??;
    (effort.deserves_full_resources() || tables.is_quick_in(position)).then_some(tables)
}

pub fn analyse(
    game: &Game,
    query: &Query,
    kept: &mut KeptSearcher<Searcher>,
    signals: &Signals,
    progress: &mut dyn FnMut(SearchReport),
) -> SearchReport {
    let only = Vec::from_iter(query.only.iter().filter_map(|mv| mv.as_chess()));
    let mut request = Request::new(game, query.limits);
    request.only = &only;
    request.lines = query.lines;
    let searcher = kept.get_or_create(query.hash_megabytes);
    endgames::chess::prepare_for(game.position());
    match endgames::chess::tables_for(game.position()) {
        Some(tables) => exact::search(&tables, &request, searcher, signals, progress),
        None => search_report(&searcher.search(&request, signals, |report| progress(search_report(report)))),
    }
}

fn search_report(report: &Report) -> SearchReport {
    let Report { depth, rank, nodes, elapsed, score, .. } = *report;
    let moves = report.line().iter().copied().map(GameMove::Chess).collect();
    SearchReport { depth, rank, nodes, elapsed, line: ScoredLine { score, proof: None, moves } }
}

pub fn engine_info(position: &Position) -> EngineInfo {
    static CHESS_NETWORK: LazyLock<u32> = LazyLock::new(|| Network::built_in(Variant::Chess).fingerprint());
    static SACRIFICE_NETWORK: LazyLock<u32> =
        LazyLock::new(|| Network::built_in(Variant::Sacrifice).fingerprint());
    // Lichess fitted a slope of 0.00368 to its players' games, in Stockfish's centipawns. `lab review`
    // converts that slope to our centipawns. There are no human games of sacrifice chess to fit, so its slope
    // is that of chess, scaled by the ratio between the two variants' slopes in self-play.
    let (network, slope) = match position.variant() {
        Variant::Chess => (*CHESS_NETWORK, 0.0059),
        Variant::Sacrifice => (*SACRIFICE_NETWORK, 0.0053),
    };
    let (table_pieces, building_tables) = endgames::chess::progress(position);
    EngineInfo { network, slope, table_pieces, building_tables }
}
