//! Adds searched moves to one position of the tree.

use arbiter::Game;
use engine::search::Limits;

use super::frontier::full_width_plies;
use super::natural::natural_moves;
use super::search::TheorySearcher;
use super::tree::Entry;

/// A search adds this many of the best moves to a position.
const LINES: usize = 3;

/// Adds to a position's entry the best of the moves that it lacks, and the natural moves. A position of the
/// first plies gets every move.
pub fn extend(searcher: &mut TheorySearcher, game: &Game, mut entry: Entry, nodes: u64) -> Entry {
    let legal = game.now().legal_moves();
    let unlisted = |entry: &Entry| {
        Vec::from_iter(legal.iter().copied().filter(|&mv| entry.moves.iter().all(|judged| judged.mv != mv)))
    };
    searcher.forget();
    let natural = natural_moves(searcher, game, nodes);
    let lines = if game.ply() < full_width_plies(game.variant()) { legal.len() } else { LINES };
    searcher.forget();
    let best = searcher.best(game, &unlisted(&entry), lines, Limits::soft_nodes(nodes));
    for &(mv, score) in &best {
        entry.push(mv, score, natural.contains(&mv));
    }

    let mut others = unlisted(&entry);
    others.retain(|mv| natural.contains(mv));
    for (mv, score) in searcher.best(game, &others, others.len(), Limits::soft_nodes(nodes / 4)) {
        entry.push(mv, score, true);
    }
    entry.other_moves = best.last().map(|&(_, score)| score).filter(|_| entry.moves.len() < legal.len());
    entry
}
