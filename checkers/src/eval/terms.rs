//! The hand-written evaluation. It plays the lower levels and explains positions. Its weights are estimates.

use engine::Color;

use crate::Position;
use crate::square::{BOARD, Direction, Square, back_row, set, squares};

const MAN: i32 = 100;
const KING: i32 = 135;
/// For a man, by the rows that it has advanced.
const ADVANCE: [i32; 8] = [0, 0, 1, 2, 4, 7, 11, 0];
/// For a man that nothing can stop from crowning, less a little for each row to go.
const RUNAWAY: i32 = 26;
const RUNAWAY_DELAY: i32 = 5;
/// For each man on the back row while the enemy has men to crown, and for the pair that closes it.
const GUARD: i32 = 7;
const BRIDGE: i32 = 8;
const CENTRAL_MAN: i32 = 5;
const CENTRAL_KING: i32 = 8;
const STEP: i32 = 2;
/// By the number of the mover's pieces that the enemy threatens. One can usually be saved.
const DANGER: [i32; 3] = [0, 12, 45];
/// A lead counts double once this few pieces are left, so the side ahead exchanges.
const DECISIVE_PIECES: i32 = 4;
/// For each step between a king of the side ahead and its nearest enemy.
const PURSUIT: i32 = 3;
/// For each king of the side behind that shelters in a double corner, where it cannot be trapped.
const REFUGE: i32 = 20;

const CENTRE: u64 = set(&[10, 11, 14, 15, 18, 19, 22, 23]);
const DOUBLE_CORNERS: u64 = set(&[1, 5, 28, 32]);
/// White's, then Black's.
const BRIDGES: [u64; 2] = [set(&[30, 32]), set(&[1, 3])];

#[inline(always)]
fn count(set: u64) -> i32 {
    set.count_ones() as i32
}

/// What the hand-written evaluation weighs.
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

    /// What one side has of it.
    pub fn score(self, position: &Position, color: Color) -> i32 {
        self.of_mover(&if color == position.turn { *position } else { position.passed() })
    }

    fn of_mover(self, position: &Position) -> i32 {
        let men = position.ours & !position.kings;
        let kings = position.ours & position.kings;
        match self {
            Topic::Material => MAN * count(men) + KING * count(kings),
            Topic::Crowning => crowning(position, men),
            Topic::BackRow => guard(position, men),
            Topic::Centre => CENTRAL_MAN * count(men & CENTRE) + CENTRAL_KING * count(kings & CENTRE),
            Topic::Mobility => STEP * position.count_steps() as i32,
        }
    }
}

/// For the side to move, which has no capture.
pub fn evaluate(position: &Position) -> i32 {
    let waiting = position.passed();
    let lead = material_lead(position);
    let urgency = lead * DECISIVE_PIECES / count(position.ours | position.theirs).max(DECISIVE_PIECES);
    let danger = DANGER[(count(position.threatened()) as usize).min(DANGER.len() - 1)];
    let topics: i32 =
        Topic::ALL.iter().map(|topic| topic.of_mover(position) - topic.of_mover(&waiting)).sum();
    topics + urgency + chase(position, lead) - chase(&waiting, -lead) - danger
}

/// For the side to move.
#[inline(always)]
pub fn material_lead(position: &Position) -> i32 {
    let Position { ours, theirs, kings, .. } = *position;
    MAN * (count(ours) - count(theirs)) + (KING - MAN) * (count(ours & kings) - count(theirs & kings))
}

/// The kings of the side ahead close in, and those of the side behind take shelter.
fn chase(position: &Position, lead: i32) -> i32 {
    let kings = position.ours & position.kings;
    match lead {
        _ if lead >= MAN / 2 => -PURSUIT * distance_to_the_enemy(position, kings),
        _ if lead <= -MAN / 2 => REFUGE * count(kings & DOUBLE_CORNERS),
        _ => 0,
    }
}

fn crowning(position: &Position, men: u64) -> i32 {
    let worth = |square: Square| {
        let advanced = if position.turn == Color::Black { square.row() } else { 7 - square.row() };
        let to_go = 7 - i32::from(advanced);
        let is_free = to_go <= 3 && cone(square.bit(), position.turn) & position.theirs == 0;
        ADVANCE[usize::from(advanced)] + if is_free { RUNAWAY - RUNAWAY_DELAY * to_go } else { 0 }
    };
    squares(men).map(worth).sum()
}

/// Every square that a man could still reach.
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

fn guard(position: &Position, men: u64) -> i32 {
    let bridge = BRIDGES[position.turn.index()];
    match position.theirs & !position.kings {
        0 => 0,
        _ => GUARD * count(men & back_row(position.turn)) + BRIDGE * i32::from(men & bridge == bridge),
    }
}

fn distance_to_the_enemy(position: &Position, kings: u64) -> i32 {
    let nearest = |king: Square| squares(position.theirs).map(|enemy| king.distance(enemy)).min();
    squares(kings).filter_map(nearest).map(i32::from).sum()
}
