//! Finding the best set of pairs, by Edmonds's blossom algorithm.

use std::convert::Infallible;

use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::{NodeIndex, UnGraph};

/// The algorithm wants positive weights, so each cost is taken from this.
const CEILING: i128 = 1 << 80;

/// Pairs as many of `count` seats as possible, at the lowest total cost. `cost` is asked about each two seats, the
/// lower first, and returns `None` if they must not meet. The pairs are sorted, and each has its lower seat first.
pub fn cheapest_pairs(
    count: usize,
    mut cost: impl FnMut(usize, usize) -> Option<i128>,
) -> Vec<(usize, usize)> {
    let mut graph = UnGraph::<(), i128>::default();
    let seats: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    for lower in 0..count {
        for higher in lower + 1..count {
            if let Some(cost) = cost(lower, higher) {
                graph.add_edge(seats[lower], seats[higher], CEILING - cost);
            }
        }
    }
    let Ok(pairs) = max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    let mut pairs = Vec::from_iter(pairs.into_iter().map(|(one, other)| (one.min(other), one.max(other))));
    pairs.sort_unstable();
    pairs
}
