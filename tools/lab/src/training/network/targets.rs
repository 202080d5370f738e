//! A position's target: the expected result that the network should learn to give it.

use engine::Color;

use crate::training::curve::logistic;

/// How a position's target is blended from the scores and the result of its game.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Targets {
    /// TD(λ): the share of a position's target that comes from the next position's, and not from its own search
    #[arg(long, default_value_t = Targets::USUAL.lambda, value_parser = share)]
    pub lambda: f32,
    /// The share of the final target that comes straight from the game's result
    #[arg(long, default_value_t = Targets::USUAL.result_share, value_parser = share)]
    pub result_share: f32,
}

/// Parses a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

impl Targets {
    pub const USUAL: Targets = Targets { lambda: 0.35, result_share: 0.05 };

    /// Returns White's target in each position of a game, from 0 to 1. The next few searches see further
    /// than a position's own, and are much less noisy than the result.
    pub fn of(self, white_log_odds: impl DoubleEndedIterator<Item = f32>, result: f32) -> Vec<f32> {
        let mut targets = Vec::new();
        let mut later = result;
        for log_odds in white_log_odds.rev() {
            later = self.lambda * later + (1.0 - self.lambda) * logistic(log_odds);
            targets.push(self.result_share * result + (1.0 - self.result_share) * later);
        }
        targets.reverse();
        targets
    }
}

/// Turns White's target into the target of the side to move.
pub fn for_mover(white_target: f32, turn: Color) -> f32 {
    if turn == Color::White { white_target } else { 1.0 - white_target }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_looks_ahead_to_the_result() {
        let targets = |lambda, result_share| Targets { lambda, result_share }.of([0.0; 3].into_iter(), 1.0);
        assert_eq!(targets(0.0, 0.0), [0.5; 3]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.625, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.75; 3]);
    }
}
