//! Turns the lines of the best move and of the move played into a verdict.

use arbiter::{Game, ScoredLine, chances};
use engine::search::Score;
use model::{Proof, Severity};

use crate::verdict::{Grade, Verdict, severity};
use crate::{checkers, chess};

pub fn compare_lines(game: &Game, best: ScoredLine, played: ScoredLine) -> Verdict {
    let drop = drop_between(game, &best, &played);
    let severity = match (best.proof, played.proof) {
        // The tables leave no doubt: a move is a fault only if it changes the result.
        (Some(_), Some(_)) => severity(drop),
        _ => certain_severity(game, &best, &played).max(severity_when_decided(game, &best, &played)),
    };
    Verdict::new(best, played, drop, severity.map(Grade::Fault))
}

/// The winning chances, from 0 to 100, of the side that plays a line.
pub fn line_chances(line: &ScoredLine, slope: f64) -> f64 {
    match line.proof {
        Some(Proof::Win) => 100.0,
        Some(Proof::Draw) => 50.0,
        Some(Proof::Loss) => 0.0,
        None => chances(line.score, slope),
    }
}

pub fn drop_between(game: &Game, best: &ScoredLine, other: &ScoredLine) -> f64 {
    let slope = game.engine().slope;
    (line_chances(best, slope) - line_chances(other, slope)).max(0.0)
}

/// The severity of a move, if it is still a fault after a margin of error is added to its score. The margin
/// grows with the lead, because in a won or lost position the engine gives different scores to equally good
/// moves.
fn certain_severity(game: &Game, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
    let score = match (best.score, played.score) {
        (Score::Centipawns(lead), Score::Centipawns(left)) => Score::Centipawns(left + lead.abs() / 8),
        (_, score) => score,
    };
    let forgiven = ScoredLine { score, proof: played.proof, moves: Vec::new() };
    severity(drop_between(game, best, &forgiven)).and(severity(drop_between(game, best, played)))
}

/// Once a game is decided, the winning chances hardly move. Giving material away is still marked as a fault.
fn severity_when_decided(game: &Game, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
    match game {
        _ if best.moves[0] == played.moves[0] => None,
        Game::Chess(game) => chess::severity_when_decided(game.position(), best, played),
        Game::Checkers(game) => checkers::severity_when_decided(game.position(), best, played),
    }
}

/// Whether the first move of `best` is too obvious to earn credit as the only good move.
pub fn is_obvious(game: &Game, best: &ScoredLine) -> bool {
    match game {
        Game::Chess(game) => chess::is_obvious(game, best),
        Game::Checkers(game) => checkers::is_obvious(game.position()),
    }
}

#[cfg(test)]
mod tests {
    use model::Variant;

    use super::*;

    #[test]
    fn giving_material_away_in_a_lost_game_is_marked_even_when_it_brings_a_mate_into_sight() {
        let game = Game::set_up(Variant::Chess, Some("1k1r3r/ppq2ppp/2n1bn2/8/8/8/5PPP/3Q2K1 w")).unwrap();
        let line = |score: Score, moves: &str| {
            let moves = moves.split(' ').fold(game.clone(), |game, text| game.after(text).unwrap()).moves();
            ScoredLine { score, proof: None, moves }
        };
        let severity = |moves: &str| {
            compare_lines(&game, line(Score::Centipawns(-900), "Qe1 h6"), line(Score::Mate(-6), moves))
                .severity()
        };
        assert_eq!([severity("Qxd8+ Rxd8 h3"), severity("Qf1 h6")], [Some(Severity::Mistake), None]);
    }

    #[test]
    fn a_later_loss_in_the_best_line_does_not_excuse_a_hanging_piece() {
        let game = Game::set_up(Variant::Chess, Some("3rr1k1/5ppp/8/8/8/5N1P/P4PP1/6K1 w")).unwrap();
        let line = |centipawns: i32, moves: &str| {
            let moves = moves.split(' ').fold(game.clone(), |game, text| game.after(text).unwrap()).moves();
            ScoredLine { score: Score::Centipawns(centipawns), proof: None, moves }
        };
        let severity = |left: i32| {
            let best = line(-700, "Kh2 Ra8 Kg3 Rxa2 Kf4 h6");
            compare_lines(&game, best, line(left, "Nd4 Rxd4 Kh2 h6")).severity()
        };
        assert_eq!([severity(-1_000), severity(-720)], [Some(Severity::Mistake), None]);
    }
}
