//! A line that wins pieces by force, which checkers players call a shot.

use checkers::{Game, Position};
use engine::search::Signals;

use super::line::{lay_out, numbered, passed};
use super::material::MaterialWon;
use crate::judge::Judge;

/// A line whose first mover wins material.
pub struct Shot {
    pub line: Game,
    pub won: MaterialWon,
}

impl Shot {
    pub fn of(line: Game, max_plies: usize) -> Option<Shot> {
        let won = MaterialWon::of(&line, line.positions()[0].turn(), max_plies)?;
        Some(Shot { line, won })
    }

    /// Describes the shot as a noun phrase: the moves, and then what they take.
    pub fn described(&self) -> String {
        format!("{}, which takes {}", numbered(&self.line, 0..self.won.plies), self.won.in_words())
    }

    /// Describes the shot without move numbers, for one that is only threatened.
    pub fn described_as_threat(&self) -> String {
        let moves = Vec::from_iter(self.line.moves()[..self.won.plies].iter().map(ToString::to_string));
        format!("{}, which takes {}", moves.join(" "), self.won.in_words())
    }
}

/// Returns a quick shot that the side to move has.
pub fn quick_shot(position: &Position, judge: &mut Judge, signals: &Signals) -> Option<Shot> {
    const QUICK_PLIES: usize = 3;
    Shot::of(lay_out(position, &judge.glance(&Game::new(*position).into(), signals)), QUICK_PLIES)
}

/// Returns the shot that the waiting side would play if it were its turn.
pub fn threat(position: &Position, judge: &mut Judge, signals: &Signals) -> Option<Shot> {
    quick_shot(&passed(position).filter(|_| !position.must_jump())?, judge, signals)
}
