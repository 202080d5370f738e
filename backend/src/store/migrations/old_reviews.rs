//! For format 9: turns the reviews of format 3, which hold a scored line for each position, into verdicts.

use arbiter::{Game, ScoredLine, chances};
use coach::{Grade, Verdict};
use engine::search::Score;
use model::{Line, Variant};
use rusqlite::Transaction;
use rusqlite_migration::HookResult;

use crate::record::{Method, StoredLine, Verdicts};

/// A review that cannot be read is left as it is, and counts as no review.
pub fn convert(transaction: &Transaction) -> HookResult {
    let mut select = transaction.prepare("SELECT id, key, verdicts FROM reviews WHERE verdicts LIKE '[%'")?;
    let reviews: Vec<(String, String, String)> =
        select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (id, key, json) in reviews {
        if let Some(verdicts) = reviewed_game(&key).and_then(|game| verdicts(&json, &game)) {
            transaction.execute("UPDATE reviews SET verdicts = ? WHERE id = ?", [verdicts.to_json(), id])?;
        }
    }
    Ok(())
}

/// A review's key is the variant, the six fields of a chess FEN and the moves. Format 3 reviewed no checkers.
fn reviewed_game(key: &str) -> Option<Game> {
    let words = Vec::from_iter(key.split(' ').map(String::from));
    let (variant, rest) = words.split_first()?;
    let (fen, moves) = rest.split_at_checked(6)?;
    Game::replay(&Line { variant: variant.parse().ok()?, fen: Some(fen.join(" ")), moves: moves.into() }).ok()
}

/// Judges each move as format 3 did: by the scores of the positions before and after it.
fn verdicts(json: &str, game: &Game) -> Option<Verdicts> {
    let stored: Vec<StoredLine> = serde_json::from_str(json).ok()?;
    let lines: Vec<ScoredLine> =
        stored.iter().zip(0..=game.ply()).map(|(line, ply)| line.read(game, ply)).collect::<Option<_>>()?;
    let slope = if game.variant() == Variant::Sacrifice { 0.0078 } else { 0.0087 };
    let verdict = |(ply, [before, after]): (usize, &[ScoredLine; 2])| {
        let mv = game.move_at(ply);
        let score = match after.score {
            Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
            Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
            Score::Mate(moves) => Score::Mate(-moves),
        };
        let played = ScoredLine { score, proof: None, moves: [&[mv], &after.moves[..]].concat() };
        let was_engines_choice = before.moves.first() == Some(&mv);
        let drop = if was_engines_choice {
            0.0
        } else {
            (chances(before.score, slope) - chances(score, slope)).max(0.0)
        };
        Verdict::new(before.clone(), played, drop, coach::severity(drop).map(Grade::Fault))
    };
    Some(Verdicts {
        method: Method { engine: "An earlier Hoplite".into(), slope, table_pieces: 0 },
        moves: lines.array_windows().enumerate().map(verdict).collect(),
    })
}

#[cfg(test)]
mod tests {
    use model::Evaluation::{self, Centipawns, Mate};
    use model::Severity;
    use serde_json::json;

    use super::*;

    /// `found` has each position's score for its mover, and the engine's move there.
    fn severities(moves: &str, found: &[(Evaluation, &[&str])]) -> Vec<Option<Severity>> {
        let game = reviewed_game(&format!("sacrifice {} {moves}", engine::START_FEN)).unwrap();
        let lines = Vec::from_iter(found.iter().map(|(score, line)| json!({"score": score, "line": line})));
        let converted = verdicts(&json!(lines).to_string(), &game).unwrap().to_json();
        Verdicts::read(&converted, &game).unwrap().moves.iter().map(Verdict::severity).collect()
    }

    #[test]
    fn a_drop_is_the_movers_fault_unless_the_move_was_the_engines_choice() {
        let found: [(_, &[_]); _] = [
            (Centipawns(0), &["e2e4"]),
            (Centipawns(300), &["e7d7r"]),
            (Centipawns(0), &["d2d4"]),
            (Centipawns(0), &[]),
        ];
        assert_eq!(severities("e2e4 a7a5 d2d4", &found), [None, Some(Severity::Blunder), None]);
    }

    #[test]
    fn a_slower_mate_is_no_fault() {
        assert_eq!(severities("e2e4", &[(Mate(2), &["d2d4"]), (Mate(-7), &[])]), [None]);
    }
}
