//! Turning games into samples: a position's inputs, and the value that the network should give it.

use std::path::Path;

use anyhow::{Result, ensure};
use engine::Variant;
use engine::eval::tuning::{ActiveInputs, CENTIPAWNS_PER_UNIT};
use engine::search::Score;

use crate::training::curve::{fit_slope, logistic};
use crate::training::records::{self, Record, is_quiet};

/// One game in this many is kept out of training, to show whether the fit holds for unseen games.
const HELD_OUT: u32 = 50;
/// Beyond this the score is a mate, which is the search's to find.
const MAX_SCORE: i32 = 3_000;
/// How many positions of a file show what its centipawns are worth.
const CALIBRATION_POSITIONS: usize = 300_000;

/// What a position's target is made of.
#[derive(Clone, Copy, clap::Args)]
pub struct Targets {
    /// TD(λ): the share of a position's target that comes from the next position's, and not from its own search
    #[arg(long, default_value_t = Targets::USUAL.lambda, value_parser = share)]
    pub lambda: f32,
    /// The share that then comes straight from the game's result
    #[arg(long, default_value_t = Targets::USUAL.result_share, value_parser = share)]
    pub result_share: f32,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

impl Targets {
    pub const USUAL: Targets = Targets { lambda: 0.35, result_share: 0.05 };

    /// White's target in each position, from 0 to 1. The next few searches see further than a
    /// position's own, and are much less noisy than the result.
    pub fn of(self, white_log_odds: impl DoubleEndedIterator<Item = f32>, result: f32) -> Vec<f32> {
        let mut later = result;
        let backwards = white_log_odds.rev().map(|log_odds| {
            later = self.lambda * later + (1.0 - self.lambda) * logistic(log_odds);
            self.result_share * result + (1.0 - self.result_share) * later
        });
        let mut targets: Vec<f32> = backwards.collect();
        targets.reverse();
        targets
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// Where its inputs lie in [`Samples::inputs`].
    start: usize,
    count: u16,
    pub stage: u8,
    pub to_opponent: u16,
    /// For the side to move, from 0 to 1.
    pub target: f32,
    /// What the engine adds to the network's output.
    pub offset: f32,
}

impl Sample {
    pub fn new(active: &ActiveInputs, start: usize, target: f32) -> Sample {
        Sample {
            start,
            count: active.inputs.len() as u16,
            stage: active.stage,
            to_opponent: active.to_opponent,
            target,
            offset: 0.0,
        }
    }
}

/// The inputs are kept in one list, which makes a sample about 80 bytes.
#[derive(Default)]
pub struct Samples {
    pub list: Vec<Sample>,
    inputs: Vec<u16>,
}

impl Samples {
    pub fn inputs(&self, sample: Sample) -> &[u16] {
        &self.inputs[sample.start..][..sample.count.into()]
    }

    /// Becomes a copy of some of `all`. Fetching them in one go overlaps the waits for memory.
    pub fn gather(&mut self, all: &Samples, chosen: &[Sample]) {
        self.list.clear();
        self.inputs.clear();
        for &sample in chosen {
            self.list.push(Sample { start: self.inputs.len(), ..sample });
            self.inputs.extend_from_slice(all.inputs(sample));
        }
    }

    pub fn push(&mut self, active: &ActiveInputs, target: f32, offset: f32) {
        self.list.push(Sample { offset, ..Sample::new(active, self.inputs.len(), target) });
        self.inputs.extend_from_slice(&active.inputs);
    }

    fn add(&mut self, record: &Record, scale: f32, targets: Targets) {
        let scores: Vec<f32> =
            record.turns().map(|(_, _, score)| scale * score as f32 / CENTIPAWNS_PER_UNIT as f32).collect();
        for ((position, mv, score), target) in
            record.turns().zip(targets.of(scores.into_iter(), record.result()))
        {
            if is_quiet(position, mv) && score.abs() <= MAX_SCORE {
                let active = ActiveInputs::of(position);
                let target = 0.5 + position.turn().sign() as f32 * (target - 0.5);
                self.push(&active, target, 0.0);
            }
        }
    }
}

#[derive(Default)]
pub struct Data {
    pub variant: Option<Variant>,
    pub training: Samples,
    pub held_out: Samples,
}

impl Data {
    pub fn add_file(&mut self, path: &Path, targets: Targets) -> Result<()> {
        let mut first_games = Vec::new();
        let mut positions = 0;
        let mut scale = None;
        records::read(path, |record| {
            ensure!(
                *self.variant.get_or_insert(record.variant()) == record.variant(),
                "the games are of two variants"
            );
            if let Some(scale) = scale {
                self.add_game(&record, scale, targets);
            } else {
                positions += record.scores.len();
                first_games.push(record);
                scale = (positions >= CALIBRATION_POSITIONS).then(|| calibrate(&first_games));
            }
            Ok(())
        })?;
        let scale = scale.unwrap_or_else(|| calibrate(&first_games));
        first_games.iter().for_each(|record| self.add_game(record, scale, targets));
        Ok(())
    }

    fn add_game(&mut self, record: &Record, scale: f32, targets: Targets) {
        self.part_for(record.opening).add(record, scale, targets);
    }

    /// Where the positions of the game with this number go.
    pub fn part_for(&mut self, game: u32) -> &mut Samples {
        if game.is_multiple_of(HELD_OUT) { &mut self.held_out } else { &mut self.training }
    }
}

/// The factor that puts these games' scores on the curve of [`Score::winning_chances`]. Without it
/// each generation would inflate the scores of the one before.
fn calibrate(games: &[Record]) -> f32 {
    let Some(first) = games.first() else { return 1.0 };
    let forecasts =
        games.iter().flat_map(|record| record.turns().map(|(_, _, score)| (score as f32, record.result())));
    let chances = Score::Centipawns(100).winning_chances(first.variant()) as f32;
    fit_slope(forecasts.collect::<Vec<_>>().iter().copied()) / ((chances / (100.0 - chances)).ln() / 100.0)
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
