//! Why the engine's move is good, for a hint.

use arbiter::ScoredLine;
use checkers::{Position, theory};
use model::Proof;

use super::line::{lay_out, plies_to_crown, written};
use super::material::MaterialWon;

pub fn why_best(position: &Position, best: &ScoredLine) -> String {
    const MAX_PLIES_TO_WIN: usize = 7;
    let line = lay_out(position, best);
    let crown = plies_to_crown(&line, position.turn());
    match (MaterialWon::of(&line, position.turn(), MAX_PLIES_TO_WIN), best.proof) {
        (Some(exchange), _) if !position.must_jump() => {
            format!(
                "The point is {}, which takes {}.",
                written(&line, 0..exchange.plies),
                exchange.in_words()
            )
        }
        (_, Some(Proof::Win)) => "It wins by force.".into(),
        (_, Some(Proof::Draw)) => "It keeps the draw. The endgame tables show that no move wins.".into(),
        (_, Some(Proof::Loss)) => {
            "The game is lost against the best play, and this holds out longest.".into()
        }
        _ if position.must_jump() => "Capture is compulsory, and this is the best of the jumps.".into(),
        _ if crown == Some(1) => "It crowns a man.".into(),
        _ if !theory::moves(position).is_empty() => "It is the theory's first choice.".into(),
        _ => format!("It wins nothing at once. The engine expects {}.", written(&line, 0..4)),
    }
}
