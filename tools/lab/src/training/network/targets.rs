//! A position's target: the expected result that the network should learn to give it.

use engine::Color;

use crate::training::curve::logistic;

/// How a position's target is blended from the scores and the result of its game.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Targets {
    /// TD(λ): the share of a position's target that comes from the next position's, and not from its own search
    #[arg(long, default_value_t = Targets::USUAL.lambda, value_parser = share)]
    pub lambda: f32,
    /// A change this large in the expected result, from one position to the next, halves --lambda there
    #[arg(long, default_value_t = Targets::USUAL.blunder, value_parser = above_zero)]
    pub blunder: f32,
    /// The share of the final target that comes straight from the game's result
    #[arg(long, default_value_t = Targets::USUAL.result_share, value_parser = share)]
    pub result_share: f32,
}

/// Parses a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

fn above_zero(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|&number| number > 0.0).ok_or("expected a number above 0")
}

impl Targets {
    pub const USUAL: Targets = Targets { lambda: 0.35, blunder: f32::INFINITY, result_share: 0.05 };

    /// Returns White's target in each position of a game, from 0 to 1. The next few searches see further
    /// than a position's own, and are much less noisy than the result.
    ///
    /// A sudden change of score is usually a blunder, which a longer search would have avoided. What follows
    /// it says little about the positions before it, so less of it is passed back to them.
    pub fn of(self, white_log_odds: impl DoubleEndedIterator<Item = f32>, result: f32) -> Vec<f32> {
        let mut targets = Vec::new();
        let mut next_expected = result;
        let mut later = result;
        for expected in white_log_odds.rev().map(logistic) {
            let lambda = self.lambda / (1.0 + ((next_expected - expected) / self.blunder).powi(2));
            later = lambda * later + (1.0 - lambda) * expected;
            next_expected = expected;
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
        let targets = |lambda, result_share| {
            Targets { lambda, result_share, ..Targets::USUAL }.of([0.0; 3].into_iter(), 1.0)
        };
        assert_eq!(targets(0.0, 0.0), [0.5; 3]);
        assert_eq!(targets(0.5, 0.0), [0.5625, 0.625, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.75; 3]);
    }

    #[test]
    fn a_slow_win_reaches_back_further_than_a_blunder() {
        let targets = Targets { lambda: 1.0, blunder: 0.1, result_share: 0.0 };
        let first_target = |log_odds: fn(u8) -> f32| targets.of((0..100).map(log_odds), 1.0)[0];
        assert!(first_target(|ply| f32::from(ply) / 20.0) > 0.8);
        assert!(first_target(|ply| if ply < 50 { 0.0 } else { 5.0 }) < 0.53);
    }
}
