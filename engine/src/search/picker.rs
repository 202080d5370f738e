//! Move ordering. Alpha-beta is only fast when the best move comes first, and an early cutoff
//! saves generating the rest, so moves are produced in stages.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::History;
use crate::board::{Move, MoveKind, Position, Promotion, Sacrifice};
use crate::movegen::{MAX_MOVES, Scope, Sink, generate};

const KILLER_BONUS: i32 = 30_000;
/// A sacrifice for a rook is usually sound, and one for a bishop usually second best.
const ROOK_SACRIFICE_BONUS: i32 = 2_000;
const BISHOP_SACRIFICE_PENALTY: i32 = 8_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateTactical,
    GoodTactical,
    Quiet,
    BadTactical,
}

/// A move in the low half and its priority in the high half, so that plain comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    fn new(mv: Move, priority: i32) -> Ranked {
        Ranked(priority.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits()))
    }

    fn mv(self) -> Move {
        Move::from_bits(self.0 as u16).expect("the low half is a move")
    }
}

type Queue = ArrayVec<Ranked, MAX_MOVES>;

/// Ranks moves as the generator produces them.
struct Ranker<'a, F> {
    queue: &'a mut Queue,
    priority: F,
}

impl<F: Fn(Move) -> i32> Sink for Ranker<'_, F> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.queue.push(Ranked::new(mv, (self.priority)(mv)));
    }
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    only_good_tactical: bool,
    /// The postponed bad tactical moves, then the moves of the current stage.
    queue: Queue,
    postponed: usize,
}

impl Picker {
    /// Every legal move. The `killer` is the quiet move that last refuted a line at this ply.
    #[inline(always)]
    pub fn all(table_move: Option<Move>, killer: Option<Move>) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            killer,
            only_good_tactical: false,
            queue: Queue::new(),
            postponed: 0,
        }
    }

    /// From here on, only captures and queenings that do not lose material.
    pub fn keep_only_good_tactical(&mut self) {
        self.only_good_tactical = true;
    }

    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateTactical;
                    let is_wanted = |mv: Move| !self.only_good_tactical || is_tactical(position, mv);
                    self.table_move = self.table_move.filter(|&mv| is_wanted(mv) && position.is_legal(mv));
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateTactical => {
                    self.stage = Stage::GoodTactical;
                    let priority = |mv: Move| tactical_priority(position, mv);
                    generate(position, Scope::TACTICAL, &mut Ranker { queue: &mut self.queue, priority });
                }
                Stage::GoodTactical => match self.pop_best() {
                    Some(best) if is_good_tactical(position, best.mv()) => return Some(best.mv()),
                    Some(best) => self.postpone(best),
                    None if self.only_good_tactical => return None,
                    None => {
                        self.stage = Stage::Quiet;
                        let killer = self.killer;
                        let priority = |mv: Move| quiet_priority(position, mv, killer, history);
                        generate(position, Scope::QUIET, &mut Ranker { queue: &mut self.queue, priority });
                    }
                },
                Stage::Quiet | Stage::BadTactical if self.only_good_tactical => return None,
                Stage::Quiet => match self.pop_best() {
                    Some(best) => return Some(best.mv()),
                    None => (self.stage, self.postponed) = (Stage::BadTactical, 0),
                },
                Stage::BadTactical => return self.pop_best().map(Ranked::mv),
            }
        }
    }

    /// Selecting one move at a time beats sorting, since most nodes use only the first few.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<Ranked> {
        loop {
            let waiting = self.queue.iter().copied().enumerate().skip(self.postponed);
            let (index, best) = waiting.max_by_key(|&(_, ranked)| ranked)?;
            self.queue.swap_remove(index);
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

/// Whether a move captures an enemy piece or promotes.
#[inline(always)]
pub(super) fn is_tactical(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some() || matches!(mv.kind(), MoveKind::Promotion(_))
}

pub(super) fn is_underpromotion(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::Promotion(choice) if choice != Promotion::Queen)
}

fn is_good_tactical(position: &Position, mv: Move) -> bool {
    !is_underpromotion(mv) && exchange::gains_at_least(position, mv, 0)
}

/// The most valuable victim first, and then the least valuable attacker.
#[inline(always)]
fn tactical_priority(position: &Position, mv: Move) -> i32 {
    exchange::gain(position, mv) - position.mover(mv).index() as i32
}

#[inline(always)]
fn quiet_priority(position: &Position, mv: Move, killer: Option<Move>, history: &History) -> i32 {
    let bias = match mv.kind() {
        _ if Some(mv) == killer => KILLER_BONUS,
        MoveKind::Sacrifice(Sacrifice::Rook) => ROOK_SACRIFICE_BONUS,
        MoveKind::Sacrifice(Sacrifice::Bishop) => -BISHOP_SACRIFICE_PENALTY,
        _ => 0,
    };
    history.score(position.turn(), mv) + bias
}
