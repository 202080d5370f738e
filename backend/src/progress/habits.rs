//! Statistics on how a player plays, drawn from their games.

use engine::Color;
use model::{Motif, OpeningRecord, Report, Severity, Summary, Tally};

/// One game says nothing about an opening.
const LEAST_GAMES: usize = 2;

/// Counts a player's mistakes and blunders by motif, the commonest first. Each review comes with the player's
/// side.
pub fn mistakes(reviews: &[(Color, Report)]) -> Vec<(Motif, usize)> {
    let mut counts: Vec<(Motif, usize)> = Vec::new();
    for (side, report) in reviews {
        let own = report.faults.iter().filter(|fault| fault.played.piece.color == *side);
        for fault in own.filter(|fault| fault.severity >= Severity::Mistake) {
            match counts.iter_mut().find(|(motif, _)| *motif == fault.motif) {
                Some((_, count)) => *count += 1,
                None => counts.push((fault.motif, 1)),
            }
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// A player's results in each opening, the best first. The variations of an opening count as one.
pub fn openings(games: &[Summary]) -> Vec<OpeningRecord> {
    let mut records: Vec<OpeningRecord> = Vec::new();
    for game in games {
        let Some((side, opening)) = game.side.zip(game.opening.as_ref()) else { continue };
        let name = opening.name.split_once(':').map_or(&*opening.name, |(family, _)| family);
        let place = records.iter().position(|record| record.side == side && record.name == name);
        let place = place.unwrap_or_else(|| {
            records.push(OpeningRecord { name: name.into(), side, tally: Tally::default() });
            records.len() - 1
        });
        records[place].tally.count(side, game.winner);
    }
    records.retain(|record| record.tally.games() >= LEAST_GAMES);
    // With two draws added, 2 of 2 does not outrank 9 of 10.
    let merit = |tally: Tally| Tally { drawn: tally.drawn + 2, ..tally }.score();
    records.sort_by(|a, b| merit(b.tally).total_cmp(&merit(a.tally)));
    records
}
