//! Move ordering. Alpha-beta is only fast when the best move comes first, and an early cutoff
//! saves generating the rest, so moves are produced in stages.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::queue::Queue;
use super::see;
use crate::board::{Bitboard, Move, Position, Role, attacks};
use crate::cpu;
use crate::movegen::{MAX_MOVES, Scope, Sink, generate};

// Priorities, on the scale of the history scores.
const CHECK_BONUS: i32 = 12_000;
/// For leaving a square that a cheaper piece attacks. Entering one costs as much.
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

pub(super) struct Picker {
    stage: Stage,
    quiets: Quiets,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    queue: Queue,
    /// Captures that lose material, which wait until the end.
    postponed: ArrayVec<Move, MAX_MOVES>,
}

impl Picker {
    /// The `killer` is the quiet move that last refuted a line at this ply.
    #[inline(always)]
    pub fn new(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Picker {
        Picker {
            stage: Stage::TableMove,
            quiets: Quiets::All,
            table_move,
            killer,
            context,
            queue: Queue::new(),
            postponed: ArrayVec::new(),
        }
    }

    pub fn limit_quiet_moves(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.min(quiets);
    }

    /// Whether the last move was handed out as a capture or promotion that loses no material.
    pub fn gave_good_tactical(&self) -> bool {
        self.stage == Stage::GoodTactical
    }

    /// The table's move, and then the captures and queenings that lose no material. Those that
    /// `is_worth_a_look` rejects are dropped before their exchange is worked out.
    #[inline(always)]
    pub fn next_forcing(
        &mut self,
        position: &Position,
        history: &History,
        mut is_worth_a_look: impl FnMut(Move) -> bool,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateTactical;
            self.table_move = self.table_move.filter(|&mv| {
                (self.quiets == Quiets::All || position.is_tactical(mv))
                    && position.is_legal(mv)
                    && is_worth_a_look(mv)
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
            if Some(mv) == self.table_move || !is_worth_a_look(mv) {
                continue;
            } else if !mv.is_underpromotion() && see::gains_at_least(position, mv, 0) {
                return Some(mv);
            }
            self.postponed.push(mv);
        }
        None
    }

    /// Every legal move: the forcing ones, the killer, the other quiet ones, and the bad captures.
    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage <= Stage::GoodTactical {
            if let Some(mv) = self.next_forcing(position, history, |_| true) {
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
        if self.stage <= Stage::Quiet && self.quiets != Quiets::None {
            if self.stage == Stage::GenerateQuiet {
                self.stage = Stage::Quiet;
                queue_quiet(&mut self.queue, position, history, &self.context);
            }
            while let Some(mv) = self.queue.pop_best() {
                if Some(mv) != self.table_move && Some(mv) != self.killer && self.quiets.include(position, mv)
                {
                    return Some(mv);
                }
            }
        }
        if self.stage != Stage::BadTactical {
            self.stage = Stage::BadTactical;
            self.postponed.reverse();
        }
        self.postponed.pop()
    }

    /// Follows the last forcing move with the sacrifices onto pawns that the enemy king can see, and
    /// returns whether there are any.
    #[inline(always)]
    pub fn add_sacrifices_near_king(&mut self, position: &Position) -> bool {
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

/// The most valuable victim first, shaded by how such captures have fared.
fn queue_tactical(queue: &mut Queue, position: &Position, history: &History) {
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

/// By history, with a lift for escapes, and for checks that no pawn can answer by a capture.
fn queue_quiet(queue: &mut Queue, position: &Position, history: &History, context: &Context) {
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
