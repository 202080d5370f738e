//! From what the engine found in each position to a verdict on each move. The thresholds and the
//! accuracy formula are those that lichess publishes; the curve behind the winning chances is our own.

use arbiter::chess;
use engine::Game;
use model::{Evaluation, FaultyMove, MoveKind, Report, Severity, Sides};

use super::Finding;

/// The least drop in winning chances for each severity.
const THRESHOLDS: [(Severity, f64); 3] =
    [(Severity::Blunder, 15.0), (Severity::Mistake, 10.0), (Severity::Inaccuracy, 5.0)];

pub fn severity(drop: f64) -> Option<Severity> {
    THRESHOLDS.into_iter().find(|&(_, least)| drop >= least).map(|(severity, _)| severity)
}

/// There is a finding for each of the game's positions.
pub fn report(game: &Game, findings: &[Finding]) -> Report {
    let (positions, moves) = (game.positions(), game.moves());
    let movers: Vec<f64> = findings.iter().map(|finding| finding.chances(game)).collect();
    let for_white = |ply: usize| 50.0 + f64::from(positions[ply].turn().sign()) * (movers[ply] - 50.0);
    let chances: Vec<f64> = (0..movers.len()).map(for_white).collect();
    // The next search sees a move further, which must not be held against the engine's own choice.
    let drop = |ply: usize| match findings[ply].line.first() == Some(&moves[ply].to_string()) {
        true => 0.0,
        false => (movers[ply] - (100.0 - movers[ply + 1])).max(0.0),
    };
    let fault = |ply: usize| {
        let (severity, mut position) = (severity(drop(ply))?, positions[ply].clone());
        let better = findings[ply].line.iter().map_while(|code| {
            let mv = position.parse_uci(code).ok()?;
            let described = chess::describe(&position, mv);
            position = position.play(mv).ok()?;
            Some(described)
        });
        let better: Vec<_> = better.collect();
        let played = chess::describe(&positions[ply], moves[ply]);
        let best = better.first()?;
        let missed_sacrifice =
            best.kind == MoveKind::Sacrifice && (played.kind, played.becomes) != (best.kind, best.becomes);
        Some(FaultyMove {
            ply,
            played,
            severity,
            drop: drop(ply),
            better,
            missed_sacrifice,
            allows_mate: matches!(findings[ply + 1].score, Evaluation::Mate(1..)),
        })
    };
    let accuracy = Sides::from_fn(|color| {
        let own = (0..moves.len()).filter(|&ply| positions[ply].turn() == color);
        game_accuracy(
            &own.map(|ply| (move_accuracy(drop(ply)), sharpness(&chances, ply))).collect::<Vec<_>>(),
        )
    });
    let opening = arbiter::Game::from(game.clone()).opening().map(Into::into);
    Report { faults: (0..moves.len()).filter_map(fault).collect(), chances, accuracy, opening }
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
    use engine::{Position, Variant};
    use model::Evaluation::{Centipawns, Mate};

    use super::*;

    /// Each position's score for its mover, with the engine's move there.
    fn judge(moves: &str, found: &[(Evaluation, &str)]) -> Report {
        let mut game = Game::new(Position::start(Variant::Sacrifice));
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        report(
            &game,
            &found
                .iter()
                .map(|&(score, code)| Finding { score, line: vec![code.into()] })
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn a_drop_is_the_movers_fault_unless_it_was_the_engines_choice() {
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
