//! Fitting the evaluation's weights by gradient descent.
//!
//! A logistic curve turns an evaluation into an expected result. The weights are moved to bring that
//! near a blend of how each game really ended and what the search thought at the time.

use std::ops::Range;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use engine::Variant;
use engine::eval::tuning::{self, Trace};

use super::curve::{fit_slope, logistic};
use super::{records, weights_file};
use crate::jobs::{self, Progress};

/// One game in this many is kept out of training, to show whether the fit holds for unseen games.
const HELD_OUT: u32 = 10;
const MAX_SCORE: i32 = 2_000;
const LEARNING_RATE: f32 = 1.5;

#[derive(clap::Args)]
pub struct Options {
    /// Files of self-play games, all of one variant
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The weights file to write [default: the variant's, in engine/src/eval/weights]
    #[arg(long)]
    output: Option<PathBuf>,
    #[arg(long, default_value_t = 400)]
    epochs: u32,
    /// The share of the target that comes from the game's result, and not from the search
    #[arg(long, default_value_t = 0.4)]
    result_share: f32,
    /// How strongly each weight is held to its present value, which protects those seldom seen
    #[arg(long, default_value_t = 2e-8)]
    inertia: f32,
    /// Terms to leave at zero while the others are fitted, in order to measure what they add
    #[arg(long, value_name = "TERM,...", value_delimiter = ',')]
    without: Vec<String>,
    /// The share of the way from the present weights to the fitted ones that is written
    #[arg(long, default_value_t = 1.0)]
    step: f32,
}

type Weights = Vec<[f32; 2]>;

struct Sample {
    trace: Trace,
    /// White's result, from 0 to 1.
    result: f32,
    score: f32,
}

struct Objective {
    /// The logistic curve's steepness, per centipawn.
    slope: f32,
    result_share: f32,
}

pub fn run(options: &Options) -> Result<()> {
    let (variant, mut training, mut held_out) = load(&options.files)?;
    // The slope fixes the weights' scale.
    let slope = fit_slope(training.iter().map(|sample| (sample.score, sample.result)));
    let objective = Objective { slope, result_share: options.result_share };
    let present: Weights =
        tuning::weights(variant).into_iter().map(|pair| pair.map(|weight| weight as f32)).collect();
    let mut start = present.clone();
    for term in &options.without {
        let places = places_of(term)?;
        start[places.clone()].fill([0.0; 2]);
        for sample in training.iter_mut().chain(&mut held_out) {
            sample.trace.counts.retain(|&(index, _)| !places.contains(&index.into()));
        }
    }
    let fitted = descend(&objective, &training, &start, options.epochs, options.inertia);

    println!("{} positions, slope {:.5} a centipawn", training.len(), objective.slope);
    for (name, samples) in [("training", &training), ("held-out", &held_out)] {
        println!(
            "{name} loss: {:.6} to {:.6}",
            objective.loss(samples, &start),
            objective.loss(samples, &fitted)
        );
    }
    let path =
        options.output.clone().unwrap_or_else(|| format!("engine/src/eval/weights/{variant}.rs").into());
    let step = |(old, new): (&[f32; 2], &[f32; 2])| {
        [0, 1].map(|phase| (old[phase] + options.step * (new[phase] - old[phase])).round() as i32)
    };
    let rounded: Vec<_> = present.iter().zip(&fitted).map(step).collect();
    std::fs::write(&path, weights_file::source(variant, &rounded))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Returns where a term's weights lie among all the weights.
fn places_of(term: &str) -> Result<Range<usize>> {
    let mut start = 0;
    for (name, len) in tuning::layout() {
        if name == term {
            return Ok(start..start + len);
        }
        start += len;
    }
    bail!("there is no term '{term}' in the weights file")
}

/// Returns the games' variant, the training samples and the held-out samples.
fn load(files: &[PathBuf]) -> Result<(Variant, Vec<Sample>, Vec<Sample>)> {
    let mut variant = None;
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    for file in files {
        records::read(file, |record| {
            ensure!(
                *variant.get_or_insert(record.variant()) == record.variant(),
                "the games are of two variants"
            );
            let samples = if record.opening % HELD_OUT == 0 { &mut held_out } else { &mut training };
            for (position, mv, score) in record.turns() {
                if records::is_quiet(position, mv) && score.abs() <= MAX_SCORE {
                    let result = record.result();
                    let score = score as f32;
                    samples.extend(tuning::trace(position).map(|trace| Sample { trace, result, score }));
                }
            }
            Ok(())
        })?;
    }
    Ok((variant.filter(|_| !training.is_empty()).context("there are too few games")?, training, held_out))
}

fn evaluate(trace: &Trace, weights: &[[f32; 2]]) -> f32 {
    let [middlegame, endgame] = trace.counts.iter().fold([0.0; 2], |sum, &(index, count)| {
        [0, 1].map(|phase| sum[phase] + f32::from(count) * weights[usize::from(index)][phase])
    });
    trace.shares[0] * middlegame + trace.shares[1] * endgame
}

impl Objective {
    /// Returns the expected result, and how far it is above the target.
    fn error(&self, sample: &Sample, weights: &[[f32; 2]]) -> (f32, f32) {
        let expected = logistic(self.slope * evaluate(&sample.trace, weights));
        let target = self.result_share * sample.result
            + (1.0 - self.result_share) * logistic(self.slope * sample.score);
        (expected, expected - target)
    }

    fn loss(&self, samples: &[Sample], weights: &[[f32; 2]]) -> f64 {
        samples.iter().map(|sample| f64::from(self.error(sample, weights).1).powi(2)).sum::<f64>()
            / samples.len() as f64
    }

    /// Returns the gradient of the samples' summed squared error.
    fn gradient(&self, samples: &[Sample], weights: &[[f32; 2]]) -> Weights {
        let mut gradient = vec![[0.0; 2]; weights.len()];
        for sample in samples {
            let (expected, error) = self.error(sample, weights);
            let push = 2.0 * error * self.slope * expected * (1.0 - expected);
            let shares = sample.trace.shares.map(|share| share * push);
            for &(index, count) in &sample.trace.counts {
                let slot = &mut gradient[usize::from(index)];
                *slot = [0, 1].map(|phase| slot[phase] + f32::from(count) * shares[phase]);
            }
        }
        gradient
    }
}

/// Fits the weights with the Adam optimiser. Each epoch is one step on all the samples, and the rate falls to zero.
fn descend(
    objective: &Objective,
    samples: &[Sample],
    start: &[[f32; 2]],
    epochs: u32,
    inertia: f32,
) -> Weights {
    const DECAY: [f32; 2] = [0.9, 0.99];
    let mut weights = start.to_vec();
    let mut moments = vec![[0.0_f32; 2]; 2 * weights.len()];
    let mut progress = Progress::new(epochs.into());
    for epoch in 1..=epochs {
        let parts: Vec<Weights> = thread::scope(|scope| {
            let shares = samples.chunks(samples.len().div_ceil(jobs::all_cores()));
            let threads: Vec<_> =
                shares.map(|share| scope.spawn(|| objective.gradient(share, &weights))).collect();
            threads.into_iter().map(|thread| thread.join().expect("the gradient does not panic")).collect()
        });
        let rate = LEARNING_RATE * (1.0 - (epoch - 1) as f32 / epochs as f32);
        for (index, (weight, [mean, square])) in
            weights.as_flattened_mut().iter_mut().zip(&mut moments).enumerate()
        {
            let slope = parts.iter().map(|part| part.as_flattened()[index]).sum::<f32>()
                / samples.len() as f32
                + inertia * (*weight - start.as_flattened()[index]);
            *mean = DECAY[0] * *mean + (1.0 - DECAY[0]) * slope;
            *square = DECAY[1] * *square + (1.0 - DECAY[1]) * slope * slope;
            let [warm_mean, warm_square] = DECAY.map(|decay| 1.0 - decay.powf(epoch as f32));
            *weight -= rate * (*mean / warm_mean) / ((*square / warm_square).sqrt() + 1e-12);
        }
        progress.advance(String::new());
    }
    weights
}

#[cfg(test)]
mod tests {
    use engine::{Position, eval};

    use super::*;
    use crate::openings::Openings;

    #[test]
    fn trace_times_weights_is_the_engines_evaluation() {
        for variant in Variant::ALL {
            let weights: Weights =
                tuning::weights(variant).into_iter().map(|pair| pair.map(|w| w as f32)).collect();
            let ending = Position::from_fen("8/5pk1/4b1p1/p6p/P2N3P/6P1/5PK1/8 b", variant).unwrap();
            for position in (0..10).map(|number| Openings::Random(variant).get(number)).chain([ending]) {
                let traced = evaluate(&tuning::trace(&position).unwrap(), &weights);
                assert!((traced - eval::explain(&position).total as f32).abs() < 2.0, "{position:?}");
            }
        }
    }

    #[test]
    fn descent_recovers_a_known_weight() {
        let sample = |count: i16| Sample {
            trace: Trace { counts: vec![(0, count)], shares: [1.0, 0.0] },
            result: 0.5,
            score: 80.0 * f32::from(count),
        };
        let objective = Objective { slope: 0.005, result_share: 0.0 };
        let fitted = descend(&objective, &[-2, 1, 3].map(sample), &[[20.0, 7.0]], 300, 0.0);
        assert_eq!(fitted[0].map(f32::round), [80.0, 7.0]);
    }
}
