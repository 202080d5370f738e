//! Ranking a tournament's entrants.

use std::cmp::Reverse;

use engine::Color;
use model::{Entry, System};

use super::Tournament;

/// An entrant's results, in units that are whole numbers.
#[derive(Clone, Copy, Default)]
struct Totals {
    half_points: u32,
    /// In half points.
    buchholz: u32,
    /// In quarter points.
    sonneborn_berger: u32,
    wins: usize,
}

impl Tournament {
    fn totals(&self) -> Vec<Totals> {
        let histories = self.histories();
        let mut totals = Vec::from_iter(
            histories.iter().map(|history| Totals { half_points: history.half_points, ..Totals::default() }),
        );
        for pairing in self.rounds.iter().flatten() {
            let (Some(black), Some(result)) = (pairing.black, pairing.result) else { continue };
            for (color, own, opponent) in
                [(Color::White, pairing.white, black), (Color::Black, black, pairing.white)]
            {
                totals[own].buchholz += histories[opponent].half_points;
                totals[own].sonneborn_berger += result.half_points(color) * histories[opponent].half_points;
                totals[own].wins += usize::from(result.winner() == Some(color));
            }
        }
        totals
    }

    /// The standings, the best first. A tie is broken by Buchholz in a Swiss, and then by Sonneborn-Berger and wins.
    pub fn standings(&self) -> Vec<Entry> {
        let is_swiss = self.settings.system == System::Swiss;
        let merit = |totals: &Totals| {
            (
                totals.half_points,
                if is_swiss { totals.buchholz } else { 0 },
                totals.sonneborn_berger,
                totals.wins,
            )
        };
        let mut ranked = Vec::from_iter(self.entrants.iter().zip(self.totals()));
        ranked.sort_by_key(|(entrant, totals)| Reverse((merit(totals), entrant.seed)));
        let entries = ranked.iter().map(|(entrant, totals)| Entry {
            rank: (!entrant.is_engine()).then(|| {
                let ahead = ranked.iter().take_while(|(_, other)| merit(other) > merit(totals));
                1 + ahead.filter(|(other, _)| !other.is_engine()).count()
            }),
            name: entrant.name.clone(),
            points: f64::from(totals.half_points) / 2.0,
            buchholz: f64::from(totals.buchholz) / 2.0,
            sonneborn_berger: f64::from(totals.sonneborn_berger) / 4.0,
            wins: totals.wins,
            attendance: entrant.attendance,
            is_engine: entrant.is_engine(),
        });
        entries.collect()
    }
}
