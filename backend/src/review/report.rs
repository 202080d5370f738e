//! From the verdicts on a game's moves to its report. The accuracy formula is the one that lichess publishes.

use arbiter::{Game, ScoredLine, evaluation};
use coach::{ReviewedGame, Verdict, line_chances};
use engine::Color;
use model::{CreditedMove, FaultyMove, MoveKind, Report, Sides};

use crate::record::{Record, Verdicts};

/// How much of a line is shown.
const LINE_PLIES: usize = 8;

/// Makes the report on a finished review, with its story and its good moves.
pub fn full_report(record: &Record, verdicts: &Verdicts) -> Report {
    let reviewed =
        ReviewedGame { game: &record.game, verdicts: &verdicts.moves, slope: verdicts.method.slope };
    Report {
        story: reviewed.story(record.result()).into(),
        good_moves: reviewed.good_moves(),
        ..report(&record.game, verdicts)
    }
}

/// Makes the part of a report that lists and downloads need too. There must be at least one verdict.
pub fn report(game: &Game, Verdicts { method, moves }: &Verdicts) -> Report {
    let turns = || moves.iter().enumerate().map(|(ply, verdict)| (ply, game.position(ply).turn(), verdict));
    let last = turns().next_back().map(|(_, mover, verdict)| (mover, &verdict.played));
    let lines = Vec::from_iter(turns().map(|(_, mover, verdict)| (mover, &verdict.best)).chain(last));
    let for_white = |&(mover, line): &(Color, &ScoredLine)| {
        50.0 + f64::from(mover.sign()) * (line_chances(line, method.slope) - 50.0)
    };
    let chances = Vec::from_iter(lines.iter().map(for_white));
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
        scores: lines.iter().map(|(mover, line)| evaluation(line.score, mover.sign())).collect(),
        accuracy,
        faults: turns().filter_map(|(ply, _, verdict)| fault(game, ply, verdict)).collect(),
        credits: credits.collect(),
        good_moves: Vec::new(),
        story: Vec::new(),
        opening: game.opening().map(Into::into),
        engine: method.engine.clone(),
        slope: method.slope,
        is_outdated: method.is_outdated(game),
    }
}

fn fault(game: &Game, ply: usize, verdict: &Verdict) -> Option<FaultyMove> {
    let severity = verdict.severity()?;
    let describe = |line: &ScoredLine| {
        game.branch(ply, line.moves.iter().copied()).expect("a verdict's lines are legal").history()
    };
    let mut better = describe(&verdict.best);
    let mut refutation = describe(&verdict.played);
    let reason = coach::why_wrong(&game.up_to(ply), verdict);
    let played = refutation.remove(0);
    better.truncate(LINE_PLIES);
    refutation.truncate(LINE_PLIES + 1);
    Some(FaultyMove {
        ply,
        severity,
        drop: verdict.drop,
        missed_sacrifice: better[0].kind == MoveKind::Sacrifice
            && (played.kind, played.becomes) != (better[0].kind, better[0].becomes),
        reason: reason.in_full(),
        squares: reason.squares,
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
    use coach::Grade;
    use engine::search::Score;
    use model::{Severity, Variant};

    use super::*;
    use crate::record::Method;

    #[test]
    fn a_blunder_costs_its_mover_accuracy_and_names_the_missed_sacrifice() {
        let game = Game::new(Variant::Sacrifice).after("e4").unwrap().after("a5").unwrap();
        let line = |ply: usize, text: &str, centipawns: i32| ScoredLine {
            score: Score::Centipawns(centipawns),
            proof: None,
            moves: vec![game.up_to(ply).after(text).unwrap().move_at(ply)],
        };
        let moves = vec![
            Verdict::new(line(0, "e4", 0), line(0, "e4", 0), 0.0, None),
            Verdict {
                evidence: coach::Evidence::default(),
                best: line(1, "exd7=R", 300),
                played: line(1, "a5", 0),
                drop: 41.0,
                grade: Some(Grade::Fault(Severity::Blunder)),
            },
        ];
        let report = report(&game, &Verdicts { method: Method::current(&game), moves });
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
    fn accuracy_follows_the_published_curve() {
        assert_eq!([0.0, 10.0, 100.0].map(|drop| move_accuracy(drop).round()), [100.0, 65.0, 0.0]);
    }
}
