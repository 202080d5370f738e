//! Glicko-2, as Mark Glickman describes it.

use std::f64::consts::{LN_10, PI};

/// Rating points to a unit of the system's own scale.
const SCALE: f64 = 400.0 / LN_10;
/// How fast the volatility may change.
const TAU: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// How uncertain the value is.
    pub deviation: f64,
    volatility: f64,
}

impl Rating {
    pub const fn new(value: f64, deviation: f64) -> Rating {
        Rating { value, deviation, volatility: 0.06 }
    }

    /// After a period's games, each an opponent and a score from 0 to 1. There must be at least one.
    pub fn after(self, games: &[(Rating, f64)]) -> Rating {
        let mut information = 0.0;
        let mut surprise = 0.0;
        for (opponent, score) in games {
            let weight = (1.0 + 3.0 * (opponent.deviation / SCALE / PI).powi(2)).sqrt().recip();
            let expected = 1.0 / (1.0 + (weight * (opponent.value - self.value) / SCALE).exp());
            information += weight * weight * expected * (1.0 - expected);
            surprise += weight * (score - expected);
        }
        let volatility = self.next_volatility(information.recip(), surprise / information);
        let variance =
            (((self.deviation / SCALE).powi(2) + volatility.powi(2)).recip() + information).recip();
        Rating {
            value: self.value + SCALE * variance * surprise,
            deviation: SCALE * variance.sqrt(),
            volatility,
        }
    }

    /// The root of Glickman's equation, by bisection.
    fn next_volatility(self, variance: f64, improvement: f64) -> f64 {
        let now = self.volatility.powi(2).ln();
        let spread = (self.deviation / SCALE).powi(2) + variance;
        let excess = |x: f64| {
            x.exp() * (improvement.powi(2) - spread - x.exp()) / (2.0 * (spread + x.exp()).powi(2))
                - (x - now) / TAU.powi(2)
        };
        let mut low = now - 2.0;
        let mut high = now + 2.0;
        while high - low > 1e-6 {
            let middle = low.midpoint(high);
            *(if excess(middle) > 0.0 { &mut low } else { &mut high }) = middle;
        }
        (low / 2.0).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_published_example() {
        let games = [(1_400.0, 30.0, 1.0), (1_550.0, 100.0, 0.0), (1_700.0, 300.0, 0.0)];
        let after = Rating::new(1_500.0, 200.0)
            .after(&games.map(|(value, deviation, score)| (Rating::new(value, deviation), score)));
        assert!(
            (after.value - 1_464.06).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.02,
            "{after:?}"
        );
        assert!((after.volatility - 0.059_99).abs() < 1e-5, "{after:?}");
    }
}
