//! The tree search: principal variation search, with captures resolved before any evaluation.

use super::budget::Budget;
use super::transposition::{Bound, Entry, TranspositionTable};
use crate::eval::evaluate;
use crate::game::QUIET_PLIES_TO_DRAW;
use crate::{Game, Move, Position};

/// The score of a win on the board. Each ply until then takes one off.
const WIN: i32 = 30_000;
pub const INFINITY: i32 = WIN + 1;
const MAX_PLY: i32 = 200;
/// Late move reduction: from this depth, the steps after the first few are searched a ply less at first.
const REDUCTION_DEPTH: i32 = 3;
const UNREDUCED_MOVES: usize = 3;

pub fn is_win_or_loss(score: i32) -> bool {
    score.abs() >= WIN - 2 * MAX_PLY
}

/// Whether a search this deep has seen the game to its end, so that no deeper one could do better.
pub fn is_decided(score: i32, depth: i32) -> bool {
    WIN - score.abs() <= depth
}

/// The table counts a win from the stored position, which may recur at another distance from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if is_win_or_loss(score) { score + score.signum() * plies } else { score }
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// Its place in the generator's order.
    place: u16,
}

pub struct Search<'a> {
    pub budget: Budget<'a>,
    table: TranspositionTable,
    /// The keys of the game's positions, and then of those on the way to the current node.
    keys: Vec<u64>,
    /// The moves of every node on that way, so that no node allocates.
    moves: Vec<Candidate>,
    /// How well each move has done elsewhere, by side and by its squares' numbers.
    history: [[[i32; 33]; 33]; 2],
}

impl<'a> Search<'a> {
    pub fn new(game: &Game, budget: Budget<'a>) -> Search<'a> {
        let (table, keys) = (
            TranspositionTable::for_nodes(budget.reach()),
            game.positions().iter().map(Position::key).collect(),
        );
        Search { budget, table, keys, moves: Vec::new(), history: [[[0; 33]; 33]; 2] }
    }

    /// The position's score for its mover, or `None` once the budget is spent.
    pub fn visit(&mut self, position: &Position, depth: i32, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.budget.spend()?;
        let key = position.key();
        if !position.has_move() {
            return Some(ply - WIN);
        } else if self.is_draw(position, key) {
            return Some(0);
        } else if ply >= MAX_PLY || depth <= 0 && !position.must_jump() {
            return Some(evaluate(position));
        }

        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth) {
            let score = shifted(entry.score.into(), -ply);
            match entry.bound {
                Bound::Upper if score > alpha => {}
                Bound::Lower if score < beta => {}
                _ => return Some(score),
            }
        }

        let first = self.moves.len();
        self.push_moves(position, known.map(|entry| entry.best));
        self.keys.push(key);
        let result = self.try_moves(position, first, depth, ply, alpha, beta);
        self.keys.pop();
        self.moves.truncate(first);

        let (score, best) = result?;
        let bound = match score {
            _ if score <= alpha => Bound::Upper,
            _ if score >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        self.table.put(Entry { key, score: shifted(score, ply) as i16, depth: depth as i16, best, bound });
        Some(score)
    }

    /// One repetition counts, since whatever was best the first time is best again.
    fn is_draw(&self, position: &Position, key: u64) -> bool {
        let mut reversible = self.keys.iter().rev().take(position.quiet_plies.into());
        position.quiet_plies >= QUIET_PLIES_TO_DRAW || reversible.any(|&earlier| earlier == key)
    }

    /// The table's move goes first, then the longest jumps, then the moves with the best history.
    fn push_moves(&mut self, position: &Position, favourite: Option<u16>) {
        let (first, moves) = (self.moves.len(), &mut self.moves);
        position.each_move(|mv| moves.push(Candidate { mv, place: (moves.len() - first) as u16 }));
        let history = &self.history[position.turn.index()];
        moves[first..].sort_unstable_by_key(|&Candidate { mv, place }| {
            let merit = history[usize::from(mv.from().number())][usize::from(mv.to().number())];
            (Some(place) != favourite, mv.captured.count_zeros(), -merit)
        });
    }

    /// Returns the best score and the place of its move.
    fn try_moves(
        &mut self,
        position: &Position,
        first: usize,
        depth: i32,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, u16)> {
        let count = self.moves.len() - first;
        // A forced move costs no depth, which is what finds long shots.
        let below = (depth - i32::from(count > 1)).max(0);
        let mut best = (-INFINITY, 0);
        for index in 0..count {
            let Candidate { mv, place } = self.moves[first + index];
            let next = position.after(mv);
            let is_late = index >= UNREDUCED_MOVES && depth >= REDUCTION_DEPTH && !mv.is_jump();
            let mut score = INFINITY;
            if index > 0 {
                score = -self.visit(&next, below - i32::from(is_late), ply + 1, -alpha - 1, -alpha)?;
            }
            if index == 0 || score > alpha && (is_late || score < beta) {
                score = -self.visit(&next, below, ply + 1, -beta, -alpha)?;
            }
            best = if score > best.0 { (score, place) } else { best };
            alpha = alpha.max(score);
            if alpha >= beta {
                let history = &mut self.history[position.turn.index()];
                let merit = &mut history[usize::from(mv.from().number())][usize::from(mv.to().number())];
                *merit = merit.saturating_add(depth * depth);
                break;
            }
        }
        Some(best)
    }
}
