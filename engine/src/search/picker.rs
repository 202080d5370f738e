//! Move ordering. Alpha-beta is only fast when the best move comes first, and an early cutoff
//! saves generating the rest, so moves are produced in stages.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History};
use crate::board::{Bitboard, Move, MoveKind, Position, Role, Sacrifice, attacks};
use crate::movegen::{MAX_MOVES, Scope, Sink, generate};

// Priorities, on the scale of the history scores.
const KILLER_BONUS: i32 = 60_000;
const CHECK_BONUS: i32 = 12_000;
/// A sacrifice for a rook is usually sound, and one for a bishop usually second best.
const ROOK_SACRIFICE_BONUS: i32 = 2_000;
const BISHOP_SACRIFICE_PENALTY: i32 = 12_000;
const PER_CENTIPAWN_CAPTURED: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateTactical,
    GoodTactical,
    Quiet,
    BadTactical,
    CheckingSacrifices,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Everything,
    Tactical,
    /// Captures and queenings that do not lose material.
    GoodTactical,
    GoodTacticalAndCheckingSacrifices,
}

/// A move in the low half and its priority in the high half, so that plain comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, priority: i32) -> Ranked {
        // Every priority is within four times the range of the half.
        Ranked((priority >> 2) << 16 | i32::from(mv.bits()))
    }

    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16).expect("the low half is a move")
    }
}

type Queue = ArrayVec<Ranked, MAX_MOVES>;

/// Ranks captures and promotions as the generator produces them.
struct TacticalRanker<'a> {
    queue: &'a mut Queue,
    position: &'a Position,
    history: &'a History,
}

impl Sink for TacticalRanker<'_> {
    /// The most valuable victim first, shaded by how such captures have fared.
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        let gain = exchange::gain(self.position, mv) - self.position.mover(mv).index() as i32;
        let priority = PER_CENTIPAWN_CAPTURED * gain + self.history.tactical_score(self.position, mv) / 2;
        self.queue.push(Ranked::new(mv, priority));
    }
}

struct QuietRanker<'a> {
    queue: &'a mut Queue,
    position: &'a Position,
    history: &'a History,
    killer: Option<Move>,
    context: Context,
    /// By role, where a piece would give check and no pawn could take it.
    checking_squares: [Bitboard; 6],
}

impl Sink for QuietRanker<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        let role = mv.new_role().unwrap_or(self.position.mover(mv));
        let bias = match mv.kind() {
            _ if Some(mv) == self.killer => KILLER_BONUS,
            _ if self.checking_squares[role.index()].contains(mv.to()) => CHECK_BONUS,
            MoveKind::Sacrifice(Sacrifice::Rook) => ROOK_SACRIFICE_BONUS,
            MoveKind::Sacrifice(Sacrifice::Bishop) => -BISHOP_SACRIFICE_PENALTY,
            _ => 0,
        };
        self.queue.push(Ranked::new(mv, bias + self.history.quiet_score(self.position, mv, self.context)));
    }
}

pub(super) struct Picker {
    stage: Stage,
    wanted: Wanted,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    /// The postponed bad tactical moves, then the moves of the current stage.
    queue: Queue,
    postponed: usize,
}

impl Picker {
    /// Every legal move. The `killer` is the quiet move that last refuted a line at this ply.
    #[inline(always)]
    pub fn all(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Picker {
        let (stage, wanted) = (Stage::TableMove, Wanted::Everything);
        Picker { stage, wanted, table_move, killer, context, queue: Queue::new(), postponed: 0 }
    }

    pub fn skip_quiet_moves(&mut self) {
        self.wanted = Wanted::Tactical;
    }

    pub fn keep_only_forcing_moves(&mut self, with_sacrifices: bool) {
        self.wanted =
            if with_sacrifices { Wanted::GoodTacticalAndCheckingSacrifices } else { Wanted::GoodTactical };
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateTactical;
                    let is_wanted = |mv: Move| self.wanted == Wanted::Everything || position.is_tactical(mv);
                    self.table_move = self.table_move.filter(|&mv| is_wanted(mv) && position.is_legal(mv));
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateTactical => {
                    self.stage = Stage::GoodTactical;
                    generate(
                        position,
                        Scope::TACTICAL,
                        &mut TacticalRanker { queue: &mut self.queue, position, history },
                    );
                }
                Stage::GoodTactical => match (self.pop_best(), self.wanted) {
                    (Some(best), _) if is_good_tactical(position, best.mv()) => return Some(best.mv()),
                    (Some(best), _) => self.postpone(best),
                    (None, Wanted::Everything) => self.generate_quiet(position, history),
                    (None, Wanted::Tactical) => self.stage = Stage::Quiet,
                    (None, Wanted::GoodTactical) => return None,
                    (None, Wanted::GoodTacticalAndCheckingSacrifices) => self.generate_sacrifices(position),
                },
                Stage::Quiet => {
                    match (self.wanted == Wanted::Everything).then(|| self.pop_best()).flatten() {
                        Some(best) => return Some(best.mv()),
                        None => {
                            self.queue.truncate(self.postponed);
                            (self.stage, self.postponed) = (Stage::BadTactical, 0);
                        }
                    }
                }
                Stage::BadTactical => return self.pop_best().map(Ranked::mv),
                Stage::CheckingSacrifices => {
                    let mv = self.pop_best()?.mv();
                    if position.checks_directly(mv) && !exchange::loses_more_than(position, mv, 0) {
                        return Some(mv);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn generate_quiet(&mut self, position: &Position, history: &History) {
        self.stage = Stage::Quiet;
        let (queue, killer, context) = (&mut self.queue, self.killer, self.context);
        let (them, occupied) = (!position.turn(), position.occupied());
        let safe = !attacks::pawns(them, position.pieces_of(them, Role::Pawn));
        let mut checking_squares = [Bitboard::EMPTY; 6];
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            checking_squares[role.index()] = attacks::of(role.of(them), position.king(them), occupied) & safe;
        }
        let mut ranker = QuietRanker { queue, position, history, killer, context, checking_squares };
        generate(position, Scope::QUIET, &mut ranker);
    }

    /// The sacrifices onto pawns that the enemy king can see.
    #[inline(always)]
    fn generate_sacrifices(&mut self, position: &Position) {
        self.stage = Stage::CheckingSacrifices;
        let (us, pawns) = (position.turn(), position.pieces_of(position.turn(), Role::Pawn));
        if position.variant().allows_sacrifice() {
            let victims = pawns
                & pawns.beside()
                & attacks::of(Role::Queen.of(us), position.king(!us), position.occupied());
            if victims.any() {
                let moves = position.legal_moves_between(pawns, victims);
                self.queue.extend(moves.iter().map(|&mv| Ranked::new(mv, exchange::gain(position, mv))));
            }
        }
    }

    /// Selecting one move at a time beats sorting, since most nodes use only the first few.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<Ranked> {
        loop {
            // Two plain passes are quicker than one that tracks the index, as they use vector instructions.
            let waiting = &self.queue[self.postponed..];
            let best = Ranked(waiting.iter().map(|ranked| ranked.0).max()?);
            let index = waiting.iter().position(|&ranked| ranked == best)?;
            self.queue.swap_remove(self.postponed + index);
            if Some(best.mv()) != self.table_move {
                return Some(best);
            }
        }
    }

    fn postpone(&mut self, ranked: Ranked) {
        let last = self.queue.len();
        self.queue.push(ranked);
        self.queue.swap(self.postponed, last);
        self.postponed += 1;
    }
}

#[inline(always)]
fn is_good_tactical(position: &Position, mv: Move) -> bool {
    !mv.is_underpromotion() && exchange::gains_at_least(position, mv, 0)
}
