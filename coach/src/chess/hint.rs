//! What the engine's move does, for a hint.

use arbiter::ScoredLine;
use engine::search::{Score, Signals};
use engine::{Game, theory};
use model::Proof;

use super::purpose::purpose;
use super::reason::side_line;
use super::sequence::{Sequence, is_recapture};
use super::tactic::Tactic;
use super::win::{Blow, Prize, quick_blow, threat};
use crate::judge::Judge;

/// `best` must have a first move. `if_taken` is the line in which the opponent answers in the obvious way.
pub fn why_best(
    game: &Game,
    best: &ScoredLine,
    if_taken: Option<&ScoredLine>,
    judge: &mut Judge,
    signals: &Signals,
) -> String {
    let line = Sequence::of(game.position(), &best.moves);
    let mut text = what_it_does(game, best);
    if best.proof.is_none()
        && line.taken(0).is_none()
        && Blow::of(&line, best.score).is_none()
        && !line.at(1).is_check()
    {
        let met =
            threat(line.at(0), judge, signals).filter(|_| quick_blow(line.at(1), judge, signals).is_none());
        // The move's own sentence already speaks of a piece that it saves.
        let is_told = |threat: &Blow| {
            matches!(
                threat.tactic(),
                Some((Tactic::Undefended(_) | Tactic::TakenByCheaper(_) | Tactic::Outnumbered(_), _))
            )
        };
        if let Some(threat) = met.filter(|threat| !is_told(threat)) {
            text = format!(
                "It meets the threat of {}. {}",
                threat.described(),
                text.replacen("It ", "It also ", 1)
            );
        } else if let Some(threat) = threat(line.at(1), judge, signals).filter(|threat| !is_told(threat)) {
            text = format!("{text} The threat is {}.", threat.described());
        }
    }
    let is_theory = !theory::moves(game.position()).is_empty();
    let source = if is_theory { " It is the theory's first choice." } else { "" };
    format!(
        "{text}{}{source}",
        side_line(game.position(), if_taken.map_or(&[], std::slice::from_ref), &line, 0)
    )
}

/// Says what a line's first move does. Whatever it takes is named.
pub fn what_it_does(game: &Game, best: &ScoredLine) -> String {
    let line = Sequence::of(game.position(), &best.moves);
    let mv = line.moves()[0];
    let does = purpose(&line).map(|purpose| format!("It {purpose}."));
    let blow = Blow::of(&line, best.score);
    let result = match (best.proof, best.score) {
        _ if blow.as_ref().is_some_and(|blow| matches!(blow.prize, Prize::MateIn(_))) => None,
        (_, Score::Mate(moves @ 1..)) => Some(format!("That wins, with mate in {moves} at the latest.")),
        (Some(Proof::Draw), _) => Some("The ending is a draw with the best play.".into()),
        (Some(Proof::Loss), Score::Mate(moves)) => {
            Some(format!("The ending is lost, and no move delays mate beyond {} moves.", -moves))
        }
        _ => None,
    };
    let takes_back = line.taken(0).filter(|_| is_recapture(game, mv));
    let point = match (&blow, takes_back) {
        (Some(blow @ Blow { prize: Prize::MateIn(_), .. }), _) => {
            let capture = does.filter(|_| line.taken(0).is_some() && !line.at(1).is_checkmate());
            Some(format!(
                "{}There is {}.",
                capture.map_or(String::new(), |text| text + " "),
                blow.described()
            ))
        }
        (_, Some(role)) => Some(format!("It takes back the {role} on {}.", mv.to())),
        (Some(blow), _) => Some(match (blow.tactic(), does) {
            (Some((Tactic::Undefended(victim), _)), _) => {
                format!("It wins the undefended {} on {}.", victim.role, victim.square)
            }
            (Some((Tactic::TakenByCheaper(victim), _)), _) => {
                format!("It takes {victim} with a {}.", line.mover(0))
            }
            (Some((Tactic::Outnumbered(victim), _)), _) => {
                format!("It takes {victim}, which has more attackers than defenders.")
            }
            (_, Some(does)) if line.taken(0).is_some() => {
                format!("{does} The point is {}.", blow.described())
            }
            _ => format!("The point is {}.", blow.described()),
        }),
        (None, None) => does,
    };
    let continuation = || format!("It leads to {}.", line.numbered(1..5));
    match (point, result) {
        (Some(point), Some(result)) => format!("{point} {result}"),
        (point, result) => point.or(result).unwrap_or_else(|| match line.moves().len() {
            1 => format!("It moves the {} to {}.", line.mover(0), mv.to()),
            _ => continuation(),
        }),
    }
}
