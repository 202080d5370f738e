//! The `bench` command: a fixed set of searches. Its node total changes whenever the search or the evaluation
//! does, so it shows whether a change to the code altered the engine's behaviour.

use std::time::Duration;

use engine::eval::Evaluation;
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Game, Position, Variant};

use crate::{options, output};

const DEFAULT_DEPTH: u32 = 10;

/// Openings, middlegames and endings. In the last two, a sacrifice is best if the rules allow it.
const POSITIONS: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "2r2rk1/1r1q1pb1/2n3p1/3p3p/3P1B2/1R3N2/3Q1PPP/1R3RK1 b - - 3 22",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/5pk1/4b1p1/p6p/P2N3P/6P1/5PK1/8 b - - 2 41",
    "4k3/7p/5K2/R7/8/3PP3/8/8 w - - 0 1",
    "8/5R2/k4n2/3N4/3K4/8/3PP3/8 w - - 0 1",
];

pub fn run(depth: Option<u32>, evaluation: Evaluation) {
    let limits = Limits::depth(depth.unwrap_or(DEFAULT_DEPTH));
    let mut searcher = Searcher::new(options::DEFAULT_HASH_MEGABYTES);
    searcher.set_evaluation(evaluation);
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for variant in Variant::ALL {
        for fen in POSITIONS {
            let game = Game::new(Position::from_fen(fen, variant).expect("the bench positions are valid"));
            searcher.clear();
            let report = searcher.search(&Request::new(&game, limits), &Signals::default(), |_| {});
            output::line(format_args!("info string {variant} {fen}: {}", report.nodes));
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
    }
    output::line(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()));
}
