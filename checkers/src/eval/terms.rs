//! The hand-written evaluation, which the lower levels play by and which explains positions. Its weights are
//! estimates, and have not been tuned.

use engine::Color;

use crate::Position;
use crate::square::{BOARD, Direction, Square, back_row, set, squares};

const MAN: i32 = 100;
const KING: i32 = 135;
/// The bonus for a man, by the number of rows that it has advanced.
const ADVANCE: [i32; 8] = [0, 0, 1, 2, 4, 7, 11, 0];
/// The bonus for a runaway: a man that no enemy can stop from crowning.
const RUNAWAY: i32 = 26;
/// The amount taken off that bonus for each row that the runaway still has to go.
const RUNAWAY_PER_ROW: i32 = 5;
/// The bonus for each man on its own back row, while the enemy still has men to crown.
const BACK_ROW_GUARD: i32 = 7;
/// The bonus for holding the bridge: the two back-row squares that best keep enemy men from crowning.
const BRIDGE: i32 = 8;
const CENTRAL_MAN: i32 = 5;
const CENTRAL_KING: i32 = 8;
/// The bonus for each step that a side could make.
const MOBILITY: i32 = 2;
/// The penalty for the side to move, by how many of its pieces are threatened. It can usually save one.
const THREATENED: [i32; 3] = [0, 12, 45];
/// A material lead grows as pieces leave the board, until it counts double with this many. That encourages
/// the side ahead to exchange.
const DECISIVE_PIECES: i32 = 4;
/// The penalty for each step between a king of the side ahead and its nearest enemy.
const PURSUIT: i32 = 3;
/// The bonus for each king of the side behind that shelters in a double corner, where it is hardest to trap.
const DOUBLE_CORNER_KING: i32 = 20;

const CENTRE: u64 = set(&[10, 11, 14, 15, 18, 19, 22, 23]);
const DOUBLE_CORNERS: u64 = set(&[1, 5, 28, 32]);
/// The bridge squares: White's, then Black's.
const BRIDGES: [u64; 2] = [set(&[30, 32]), set(&[1, 3])];

#[inline(always)]
fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

/// A group of related terms in the hand-written evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Topic {
    Material,
    Crowning,
    BackRow,
    Centre,
    Mobility,
}

impl Topic {
    /// Every topic.
    pub const ALL: [Topic; 5] =
        [Topic::Material, Topic::Crowning, Topic::BackRow, Topic::Centre, Topic::Mobility];

    /// One side's score for this topic.
    pub fn score(self, position: &Position, color: Color) -> i32 {
        self.of_mover(&if color == position.turn { *position } else { position.passed() })
    }

    fn of_mover(self, position: &Position) -> i32 {
        let men = position.ours & !position.kings;
        let kings = position.ours & position.kings;
        match self {
            Topic::Material => MAN * count(men) + KING * count(kings),
            Topic::Crowning => crowning(position, men),
            Topic::BackRow => back_row_guard(position, men),
            Topic::Centre => CENTRAL_MAN * count(men & CENTRE) + CENTRAL_KING * count(kings & CENTRE),
            Topic::Mobility => MOBILITY * position.count_steps() as i32,
        }
    }
}

/// The hand-written evaluation of a position, for the side to move. That side must have no capture.
pub fn evaluate(position: &Position) -> i32 {
    let waiting = position.passed();
    let lead = material_lead(position);
    let exchange_bonus = lead * DECISIVE_PIECES / count(position.ours | position.theirs).max(DECISIVE_PIECES);
    let threat_penalty = THREATENED[(count(position.threatened()) as usize).min(THREATENED.len() - 1)];
    let topics: i32 =
        Topic::ALL.iter().map(|topic| topic.of_mover(position) - topic.of_mover(&waiting)).sum();
    topics + exchange_bonus + king_pursuit(position, lead) - king_pursuit(&waiting, -lead) - threat_penalty
}

/// The material of the side to move minus its opponent's, in hundredths of a man.
#[inline(always)]
pub fn material_lead(position: &Position) -> i32 {
    let Position { ours, theirs, kings, .. } = *position;
    MAN * (count(ours) - count(theirs)) + (KING - MAN) * (count(ours & kings) - count(theirs & kings))
}

/// Rewards the side to move for closing in with its kings if it is ahead, or for sheltering them if it is
/// behind.
fn king_pursuit(position: &Position, lead: i32) -> i32 {
    let kings = position.ours & position.kings;
    match lead {
        _ if lead >= MAN / 2 => -PURSUIT * distance_to_the_enemy(position, kings),
        _ if lead <= -MAN / 2 => DOUBLE_CORNER_KING * count(kings & DOUBLE_CORNERS),
        _ => 0,
    }
}

fn crowning(position: &Position, men: u64) -> i32 {
    let worth = |square: Square| {
        let advanced = if position.turn == Color::Black { square.row() } else { 7 - square.row() };
        let to_go = 7 - i32::from(advanced);
        let is_free = to_go <= 3 && cone(square.bit(), position.turn) & position.theirs == 0;
        ADVANCE[usize::from(advanced)] + if is_free { RUNAWAY - RUNAWAY_PER_ROW * to_go } else { 0 }
    };
    squares(men).map(worth).sum()
}

/// Every square that a man on `front` could still reach by moving forward.
fn cone(mut front: u64, color: Color) -> u64 {
    let mut all = 0;
    while front != 0 {
        front =
            Direction::forward(color).into_iter().fold(0, |next, direction| next | direction.shift(front))
                & BOARD;
        all |= front;
    }
    all
}

fn back_row_guard(position: &Position, men: u64) -> i32 {
    let bridge = BRIDGES[position.turn.index()];
    match position.theirs & !position.kings {
        0 => 0,
        _ => {
            BACK_ROW_GUARD * count(men & back_row(position.turn)) + BRIDGE * i32::from(men & bridge == bridge)
        }
    }
}

fn distance_to_the_enemy(position: &Position, kings: u64) -> i32 {
    let nearest = |king: Square| squares(position.theirs).map(|enemy| king.distance(enemy)).min();
    squares(kings).filter_map(nearest).map(i32::from).sum()
}
