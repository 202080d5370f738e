//! Telling whether a stored verdict came from this coach, or from one that judged differently.

use std::fmt::Write;

use arbiter::{EngineState, Game, Query};
use engine::search::{Limits, Signals};
use model::Variant;

use crate::judge::NodeBudget;

/// Raise this when the rules by which the judge grades a move change.
const JUDGE_VERSION: u32 = 2;

/// Describes everything that a verdict depends on. The search is described by what it does in a few positions,
/// since nearly any change to it alters the number of nodes that a depth takes.
pub fn signature(variant: Variant) -> String {
    const POSITIONS: usize = 4;
    const DEPTH: u32 = 10;
    let mut game = Game::new(variant);
    let mut text = format!("{JUDGE_VERSION} {:?} {}", NodeBudget::FULL, game.engine().network);
    for _ in 0..POSITIONS {
        let query = Query { hash_megabytes: 1, ..Query::new(Limits::depth(DEPTH)) };
        let report = game.analyse(&query, &mut EngineState::default(), &Signals::default(), &mut |_| {});
        _ = write!(text, " {} {:?}", report.nodes, report.line.score);
        for &mv in report.line.moves.iter().take(3) {
            game.play(mv).expect("the engine's lines are legal");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_is_repeatable_and_differs_between_engines() {
        let signatures = Variant::ALL.map(signature);
        assert_eq!(signatures, Variant::ALL.map(signature));
        assert!(signatures[0] != signatures[1] && signatures[1] != signatures[2]);
    }
}
