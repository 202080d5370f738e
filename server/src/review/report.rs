//! From the verdicts on a game's moves to its report. The accuracy formula is the one that lichess publishes.

use arbiter::{Game, white_chances};
use coach::Verdict;
use engine::search::Score;
use model::{CreditedMove, FaultyMove, MoveKind, Report, Sides};

use super::stored::Verdicts;

/// How much of a line is shown.
const LINE_PLIES: usize = 8;

/// There must be at least one verdict.
pub fn report(game: &Game, Verdicts { method, moves }: &Verdicts) -> Report {
    let turns = || moves.iter().enumerate().map(|(ply, verdict)| (ply, game.position(ply).turn(), verdict));
    let scores = turns().map(|(_, mover, verdict)| (mover, verdict.best.score));
    let last = turns().next_back().map(|(_, mover, verdict)| (mover, verdict.played.score));
    let chances =
        Vec::from_iter(scores.chain(last).map(|(mover, score)| white_chances(mover, score, method.slope)));
    let accuracy = Sides::from_fn(|color| {
        let own = turns().filter(|&(_, mover, _)| mover == color);
        game_accuracy(&Vec::from_iter(
            own.map(|(ply, _, verdict)| (move_accuracy(verdict.drop), sharpness(&chances, ply))),
        ))
    });
    let credits = turns()
        .filter_map(|(ply, color, verdict)| Some(CreditedMove { ply, color, credit: verdict.credit()? }));
    Report {
        chances,
        accuracy,
        faults: turns().filter_map(|(ply, _, verdict)| fault(game, ply, verdict)).collect(),
        credits: credits.collect(),
        opening: game.opening().map(Into::into),
        engine: method.engine.clone(),
        slope: method.slope,
        is_outdated: method.is_outdated(game),
    }
}

fn fault(game: &Game, ply: usize, verdict: &Verdict) -> Option<FaultyMove> {
    let severity = verdict.severity()?;
    let [mut better, mut refutation] =
        [&verdict.best, &verdict.played].map(|line| game.branch(ply, &line.moves).history());
    let reason = coach::why_wrong(&game.position(ply).begin(), verdict);
    let played = refutation.remove(0);
    better.truncate(LINE_PLIES);
    refutation.truncate(LINE_PLIES + 1);
    Some(FaultyMove {
        ply,
        severity,
        drop: verdict.drop,
        missed_sacrifice: better[0].kind == MoveKind::Sacrifice
            && (played.kind, played.becomes) != (better[0].kind, better[0].becomes),
        allows_mate: matches!(verdict.played.score, Score::Mate(..0)),
        reason: reason.text,
        motif: reason.motif,
        played,
        better,
        refutation,
    })
}

fn move_accuracy(drop: f64) -> f64 {
    (103.17 * (-0.04354 * drop).exp() - 2.17).clamp(0.0, 100.0)
}

/// How much the chances were swinging around a move.
fn sharpness(chances: &[f64], ply: usize) -> f64 {
    let width = (chances.len() / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(width)..][..width];
    let mean = window.iter().sum::<f64>() / width as f64;
    (window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / width as f64).sqrt().clamp(0.5, 12.0)
}

/// The harmonic mean punishes one bad move, and the weighted mean rewards accuracy when it mattered.
fn game_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let harmonic =
        moves.len() as f64 / moves.iter().map(|(accuracy, _)| accuracy.max(1.0).recip()).sum::<f64>();
    let weighted = moves.iter().map(|(accuracy, weight)| accuracy * weight).sum::<f64>()
        / moves.iter().map(|(_, weight)| weight).sum::<f64>();
    (!moves.is_empty()).then(|| harmonic.midpoint(weighted))
}

#[cfg(test)]
mod tests {
    use model::Evaluation::{self, Centipawns, Mate};
    use model::{Severity, Variant};
    use serde_json::json;

    use super::*;

    /// From the first release's form: each position's score for its mover, with the engine's move there.
    fn judge(moves: &str, found: &[(Evaluation, &str)]) -> Report {
        let game =
            moves.split(' ').fold(Game::new(Variant::Sacrifice), |game, text| game.after(text).unwrap());
        let lines = Vec::from_iter(found.iter().map(|(score, code)| json!({"score": score, "line": [code]})));
        let verdicts = Verdicts::read(&json!(lines).to_string(), &game).unwrap();
        report(&game, &verdicts)
    }

    #[test]
    fn in_an_old_review_a_drop_is_the_movers_fault_unless_it_was_the_engines_choice() {
        let report = judge(
            "e4 a5 d4",
            &[
                (Centipawns(0), "e2e4"),
                (Centipawns(300), "e7d7r"),
                (Centipawns(0), "d2d4"),
                (Centipawns(0), ""),
            ],
        );
        let [fault] = &report.faults[..] else { panic!("{:?}", report.faults) };
        assert_eq!(
            (fault.ply, fault.severity, fault.missed_sacrifice, &*fault.better[0].notation),
            (1, Severity::Blunder, true, "exd7=R")
        );
        assert!(
            report.chances[1] < 20.0
                && report.accuracy.white == Some(100.0)
                && report.accuracy.black < Some(30.0)
        );
    }

    #[test]
    fn a_slower_mate_is_no_error() {
        assert_eq!(judge("e4", &[(Mate(2), "d2d4"), (Mate(-7), "")]).faults, []);
    }

    #[test]
    fn accuracy_follows_the_published_curve() {
        assert_eq!([0.0, 10.0, 100.0].map(|drop| move_accuracy(drop).round()), [100.0, 65.0, 0.0]);
    }
}
