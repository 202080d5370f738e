//! Elo, its error bars, and the sequential probability ratio test (SPRT).
//!
//! The two games of a pair share an opening and are not independent, so the pair is the sample.

use std::str::FromStr;

use anyhow::{Context, Result};
use engine::Color;

use crate::referee::Verdict;

/// The result of one game, for the first player.
#[derive(Clone, Copy)]
pub struct Played {
    pub(super) half_points: usize,
    pub(super) is_forfeit: bool,
}

impl Played {
    /// The result of a game in which the first player had `color`.
    pub fn by(color: Color, verdict: Verdict) -> Played {
        Played { half_points: verdict.half_points(color).into(), is_forfeit: false }
    }
}

/// The results of a match, for the first player.
#[derive(Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u32; 3],
    /// The number of pairs that scored 0, 1, 2, 3 and 4 half-points.
    pairs: [u32; 5],
    /// The games forfeited by the first player, and by the opponent.
    forfeits: [u32; 2],
}

impl Tally {
    pub(super) fn add(&mut self, pair: [Played; 2]) {
        for game in pair {
            self.games[game.half_points] += 1;
            if game.is_forfeit {
                self.forfeits[game.half_points / 2] += 1;
            }
        }
        self.pairs[pair[0].half_points + pair[1].half_points] += 1;
    }

    fn pair_count(&self) -> f64 {
        self.pairs.iter().sum::<u32>().max(1).into()
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        let weighted = self
            .pairs
            .iter()
            .zip(0..)
            .map(|(&count, half_points)| f64::from(count) * of(f64::from(half_points) / 4.0));
        weighted.sum::<f64>() / self.pair_count()
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.average(|score| score)
    }

    fn variance_of_score(&self) -> f64 {
        let mean = self.score();
        self.average(|score| (score - mean).powi(2)) / self.pair_count()
    }

    pub fn summary(&self, sprt: Option<Sprt>) -> String {
        let [lost, drawn, won] = self.games;
        let score = self.score();
        let margin = 1.96 * self.variance_of_score().sqrt();
        let [low, middle, high] = [score - margin, score, score + margin].map(elo);
        let mut text = format!("+{won} ={drawn} -{lost}, Elo {middle:+.0} [{low:+.0}, {high:+.0}]");
        let [own, theirs] = self.forfeits;
        if own + theirs > 0 {
            text += &format!(", forfeits {own} own and {theirs} the opponent's");
        }
        if let Some(sprt) = sprt {
            let decision =
                sprt.decision(self).map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            text += &format!(", SPRT {decision} (LLR {:.2})", sprt.log_likelihood_ratio(self));
        }
        text
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).recip().log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A test between two Elo differences, with a 5% chance of each kind of error.
#[derive(Clone, Copy, Debug)]
pub struct Sprt(f64, f64);

impl Sprt {
    /// With fewer pairs than this, the variance is too poorly known for the normal approximation.
    const MIN_PAIRS: f64 = 20.0;

    fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        let low = expected_score(self.0);
        let high = expected_score(self.1);
        (high - low) * (2.0 * tally.score() - low - high) / (2.0 * tally.variance_of_score().max(1e-6))
    }

    /// Returns `true` once the games favour the higher difference, `false` once they favour the lower, and
    /// `None` while the test is undecided.
    pub fn decision(self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        (tally.pair_count() >= Sprt::MIN_PAIRS && ratio.abs() >= (0.95f64 / 0.05).ln()).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Sprt> {
        let bounds =
            text.split_once(',').and_then(|(low, high)| Some(Sprt(low.parse().ok()?, high.parse().ok()?)));
        bounds
            .filter(|bounds| bounds.0 < bounds.1)
            .context("expected two Elo differences, the lower first, such as 0,10")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: &[([usize; 2], usize)]) -> Tally {
        let mut tally = Tally::default();
        for &(pair, count) in pairs {
            (0..count)
                .for_each(|_| tally.add(pair.map(|half_points| Played { half_points, is_forfeit: false })));
        }
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        // The pairs score 1 and 0.5, so the standard error is 0.25 / 10.
        assert_eq!(tally(&[([2, 2], 50), ([2, 0], 50)]).summary(None), "+150 =0 -50, Elo +191 [+148, +240]");
    }

    #[test]
    fn the_test_waits_for_evidence_either_way() {
        let decision = |wins, losses| Sprt(0.0, 10.0).decision(&tally(&[([2, 1], wins), ([0, 1], losses)]));
        assert_eq!(decision(26, 24), None);
        assert_eq!(decision(300, 200), Some(true));
        assert_eq!(decision(200, 300), Some(false));
    }
}
