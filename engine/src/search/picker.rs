//! Move ordering.
//!
//! Alpha-beta is only fast when the best move comes first. The picker yields the transposition table's move,
//! then good captures and promotions, the killer move, the other quiet moves, and finally bad captures. Each
//! group is generated only when it is needed, since a cutoff often comes first.
//!
//! *Tactical* moves are captures of enemy pieces and promotions. All others are *quiet*, including
//! sacrifices.

use arrayvec::ArrayVec;

use super::history::{History, HistoryContext};
use super::queue::MoveQueue;
use super::see;
use crate::board::{Bitboard, Move, Position, Role, attacks};
use crate::cpu;
use crate::movegen::{MAX_MOVES, Scope, Sink, generate};

// Ordering bonuses, on the same scale as history scores.
const CHECK_BONUS: i32 = 12_000;
/// The bonus for leaving a square that a cheaper piece attacks, and the penalty for entering one.
const ESCAPE_BONUS: i32 = 9_000;
/// A sacrifice for a rook is usually sound, and one for a bishop usually second best.
const ROOK_SACRIFICE_BONUS: i32 = 2_000;
const BISHOP_SACRIFICE_PENALTY: i32 = 12_000;
const PER_CENTIPAWN_CAPTURED: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TableMove,
    GenerateTactical,
    GoodTactical,
    GenerateQuiet,
    Quiet,
    /// The rest of the quiet moves, once only checks are wanted.
    QuietChecks,
    BadTactical,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quiets {
    None,
    Checks,
    All,
}

impl Quiets {
    #[inline(always)]
    fn include(self, position: &Position, mv: Move) -> bool {
        self == Quiets::All || self == Quiets::Checks && position.checks_directly(mv)
    }
}

pub(super) struct MovePicker {
    stage: Stage,
    quiets: Quiets,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: HistoryContext,
    queue: MoveQueue,
    /// Captures that lose material, and underpromotions. They are searched last.
    bad_tactical: ArrayVec<Move, MAX_MOVES>,
}

impl MovePicker {
    /// `killer` is the quiet move that most recently caused a cutoff at this ply. It often works in sibling
    /// positions too.
    #[inline(always)]
    pub fn new(table_move: Option<Move>, killer: Option<Move>, context: HistoryContext) -> MovePicker {
        MovePicker {
            stage: Stage::TableMove,
            quiets: Quiets::All,
            table_move,
            killer,
            context,
            queue: MoveQueue::new(),
            bad_tactical: ArrayVec::new(),
        }
    }

    pub fn limit_quiet_moves(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.min(quiets);
    }

    /// Whether the move just yielded came from the stage of captures and promotions that lose no material.
    pub fn is_in_good_tactical_stage(&self) -> bool {
        self.stage == Stage::GoodTactical
    }

    /// Yields the table's move, then the captures and queen promotions that lose no material. Moves that
    /// `is_wanted` rejects are dropped before the costlier static exchange evaluation.
    #[inline(always)]
    pub fn next_good_tactical(
        &mut self,
        position: &Position,
        history: &History,
        mut is_wanted: impl FnMut(Move) -> bool,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateTactical;
            // The table's move may belong to another position whose key collides, so check that it is legal.
            self.table_move = self.table_move.filter(|&mv| {
                (self.quiets == Quiets::All || position.is_tactical(mv))
                    && position.is_legal(mv)
                    && is_wanted(mv)
            });
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateTactical {
            self.stage = Stage::GoodTactical;
            queue_tactical(&mut self.queue, position, history);
        }
        while let Some(mv) = self.queue.pop_best() {
            if Some(mv) == self.table_move || !is_wanted(mv) {
                continue;
            } else if !mv.is_underpromotion() && see::gains_at_least(position, mv, 0) {
                return Some(mv);
            }
            self.bad_tactical.push(mv);
        }
        None
    }

    /// Yields each legal move once, best first, except the quiet moves that `limit_quiet_moves` has ruled
    /// out.
    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage <= Stage::GoodTactical {
            if let Some(mv) = self.next_good_tactical(position, history, |_| true) {
                return Some(mv);
            }
            self.stage = Stage::GenerateQuiet;
            self.killer = self.killer.filter(|&mv| {
                self.quiets != Quiets::None
                    && Some(mv) != self.table_move
                    && !position.is_tactical(mv)
                    && position.is_legal(mv)
                    && self.quiets.include(position, mv)
            });
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.stage <= Stage::QuietChecks && self.quiets != Quiets::None {
            if self.stage == Stage::GenerateQuiet {
                self.stage = Stage::Quiet;
                queue_quiet(&mut self.queue, position, history, &self.context);
            }
            if self.quiets == Quiets::Checks && self.stage == Stage::Quiet {
                // One sweep is much faster than popping and rejecting the other moves in turn.
                self.stage = Stage::QuietChecks;
                self.queue.retain(
                    #[inline(always)]
                    |mv| position.checks_directly(mv),
                );
            }
            while let Some(mv) = self.queue.pop_best() {
                if Some(mv) != self.table_move && Some(mv) != self.killer {
                    return Some(mv);
                }
            }
        }
        if self.stage != Stage::BadTactical {
            self.stage = Stage::BadTactical;
            self.bad_tactical.reverse();
        }
        self.bad_tactical.pop()
    }

    /// Queues the sacrifices that give direct check without losing the new piece, for `next_good_tactical` to
    /// yield once the captures have run out. Returns `false` if no paired pawn is in line with the enemy
    /// king.
    #[inline(always)]
    pub fn queue_checking_sacrifices(&mut self, position: &Position) -> bool {
        let us = position.turn();
        let pawns = position.pieces_of(position.turn(), Role::Pawn);
        let victims =
            pawns & pawns.beside() & attacks::of(Role::Queen.of(us), position.king(!us), position.occupied());
        if victims.any() {
            self.queue.clear();
            for &mv in position.legal_moves_between(pawns, victims).iter() {
                if position.checks_directly(mv) && !see::loses_more_than(position, mv, 0) {
                    self.queue.push(mv);
                }
            }
            self.queue.rank(|mv| see::gain(position, mv));
        }
        victims.any()
    }
}

/// Queues the captures and promotions by most valuable victim, then least valuable attacker (MVV-LVA),
/// adjusted by capture history.
fn queue_tactical(queue: &mut MoveQueue, position: &Position, history: &History) {
    cpu::dispatch(
        #[inline(always)]
        || {
            generate(position, Scope::TACTICAL, queue);
            queue.rank(
                #[inline(always)]
                |mv| {
                    let gain = see::gain(position, mv) - position.mover(mv).index() as i32;
                    PER_CENTIPAWN_CAPTURED * gain + history.tactical_score(position, mv) / 2
                },
            );
        },
    );
}

/// Queues the quiet moves by history score, with bonuses for escaping a threat and for checking from a square
/// that no enemy pawn attacks.
fn queue_quiet(queue: &mut MoveQueue, position: &Position, history: &History, context: &HistoryContext) {
    cpu::dispatch(
        #[inline(always)]
        || {
            let them = !position.turn();
            let occupied = position.occupied();
            let safe = !context.threats.by_pawn();
            let endangered = context.threats.by_cheaper();
            let king = position.king(them);
            let diagonal = attacks::bishop(king, occupied);
            let straight = attacks::rook(king, occupied);
            let by_pawn = attacks::pawns(them, king.bit());
            let checking_squares =
                [by_pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
            queue.clear();
            generate(position, Scope::QUIET, queue);
            queue.rank(
                #[inline(always)]
                |mv| {
                    let (role, bias) = match mv.new_role() {
                        None => (position.mover(mv), 0),
                        Some(Role::Rook) => (Role::Rook, ROOK_SACRIFICE_BONUS),
                        Some(role) => (role, -BISHOP_SACRIFICE_PENALTY),
                    };
                    let is_check = (checking_squares[role.index()] & safe).contains(mv.to());
                    let danger = |square| i32::from(endangered[role.index()].contains(square));
                    let escape =
                        ESCAPE_BONUS * (danger(mv.from()) * i32::from(mv.is_plain()) - danger(mv.to()));
                    history.quiet_score(position, mv, context)
                        + escape
                        + if is_check { CHECK_BONUS } else { bias }
                },
            );
        },
    );
}
