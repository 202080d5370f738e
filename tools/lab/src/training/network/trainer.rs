//! The training loop: load samples, shuffle them, and take one step for each batch.

use std::time::Instant;

use anyhow::{Result, ensure};
use engine::eval::tuning::Quantised;
use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::data::{Sample, Source};
use super::gradient::Workspace;
use super::model::{Model, Row, output_limit};
use super::optimiser::{Optimiser, Step};
use super::recipe::Recipe;
use crate::jobs::Progress;

const BATCH: usize = 8_192;
/// A training is divided into this many ticks. At each, the average and the progress bar are updated.
const TICKS: u32 = 5_000;
/// The average reaches back about this many ticks. Averaging removes the noise of single steps.
const AVERAGED_TICKS: f32 = 100.0;
/// The output weights are small integers in the file, so rounding them changes the scores. After this
/// share of the training they are rounded and frozen, and the hidden layer learns to make up the difference.
const UNROUNDED_SHARE: f64 = 0.9;

/// How far a training has come.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cursor {
    /// The next batch: its epoch, its load within the epoch, and its place in the load. All count from 0.
    epoch: u32,
    load: usize,
    batch: usize,
    pub steps: u32,
    ticks: u32,
    /// The summed loss and the number of samples so far in this epoch.
    epoch_loss: f64,
    epoch_samples: usize,
}

/// A training in progress.
pub struct Trainer {
    recipe: Recipe,
    model: Model,
    /// A running average of the model's weights, which becomes the trained network.
    average: Model,
    optimisers: Vec<Optimiser>,
    workspace: Workspace,
    pub cursor: Cursor,
}

impl Trainer {
    pub fn new(model: Model, recipe: Recipe) -> Trainer {
        Trainer {
            recipe,
            average: model.clone(),
            optimisers: model.slices.iter().map(|_| Optimiser::new(model.shape)).collect(),
            workspace: Workspace::new(&model, recipe.loss_power),
            model,
            cursor: Cursor::default(),
        }
    }

    /// Returns every row that a checkpoint must keep, in a fixed order.
    pub fn state(&mut self) -> impl Iterator<Item = &mut Row> {
        let weights = self.model.slices.iter_mut().chain(&mut self.average.slices).flatten();
        weights.chain(self.optimisers.iter_mut().flat_map(|optimiser| optimiser.moments.as_flattened_mut()))
    }

    /// Trains to the end, printing the losses after each epoch, and returns the trained network.
    /// `after_step` may save a checkpoint.
    pub fn run(
        &mut self,
        source: &impl Source,
        threads: usize,
        mut after_step: impl FnMut(&mut Trainer) -> Result<()> + Send,
    ) -> Result<Quantised> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build()?;
        pool.install(|| self.run_in_pool(source, &mut after_step))
    }

    fn run_in_pool(
        &mut self,
        source: &impl Source,
        after_step: &mut impl FnMut(&mut Trainer) -> Result<()>,
    ) -> Result<Quantised> {
        let held_out = source.held_out();
        ensure!(
            held_out.iter().any(|(_, samples)| !samples.is_empty()),
            "there are too few games to hold some out"
        );
        let names = String::from_iter(held_out.iter().map(|(name, _)| format!("{name:>11}")));
        let losses = self.held_out_losses(source)?;
        println!("  Epoch   Training{names}\n{:>7}{:>11}{losses}", "start", "");

        let mut progress = Progress::new((TICKS - self.cursor.ticks).into());
        let began = Instant::now();
        let mut trained = 0;
        let mut buffer = Vec::new();
        while self.cursor.epoch < self.recipe.epochs {
            let Cursor { epoch, load, .. } = self.cursor;
            let loads_done = epoch as usize * source.loads() + load;
            let all_loads = self.recipe.epochs as usize * source.loads();
            buffer.clear();
            source.load(epoch, load, &mut buffer)?;
            Rng::with_seed(loads_done as u64).shuffle(&mut buffer);

            let batches = buffer.len().div_ceil(BATCH);
            let share_done =
                |batch: usize| (loads_done as f64 + batch as f64 / batches as f64) / all_loads as f64;
            for batch in buffer.chunks(BATCH).skip(self.cursor.batch) {
                self.step(batch, share_done(self.cursor.batch));
                self.cursor.batch += 1;
                trained += batch.len();
                for _ in 0..self.update_average(share_done(self.cursor.batch)) {
                    let speed = trained as f64 / began.elapsed().as_secs_f64();
                    progress.advance(format!("epoch {}, {speed:.0} samples a second", epoch + 1));
                }
                after_step(self)?;
            }
            self.cursor.batch = 0;
            self.cursor.load += 1;
            if self.cursor.load == source.loads() {
                progress.print(&self.end_epoch(source)?);
            }
        }
        let speed = trained as f64 / began.elapsed().as_secs_f64();
        let network = self.finish();
        progress.print(&format!("{:>7}{:>11}{}", "rounded", "", self.held_out_losses(source)?));
        progress.print(&format!("Trained on {trained} samples, {speed:.0} a second"));
        Ok(network)
    }

    /// Learns from one batch, when a share of the training is `done`.
    fn step(&mut self, batch: &[impl Sample], done: f64) {
        let is_frozen = done >= UNROUNDED_SHARE;
        if is_frozen {
            self.model.round_output_weights();
        }
        self.cursor.epoch_loss += self.workspace.backpropagate(&self.model, batch);
        self.cursor.epoch_samples += batch.len();
        self.cursor.steps += 1;
        let step = Step {
            number: self.cursor.steps,
            rate: self.recipe.rate_at(self.cursor.steps, done as f32),
            weight_decay: self.recipe.weight_decay,
            output_limit: if is_frozen { None } else { Some(output_limit(self.model.output_one)) },
        };
        let slices = self.workspace.gradients().zip(&mut self.model.slices).zip(&mut self.optimisers);
        slices.for_each(|((gradient, weights), optimiser)| optimiser.step(weights, gradient, step));
    }

    /// Brings the average up to date, and returns how many ticks have passed since it last was.
    fn update_average(&mut self, done: f64) -> u32 {
        let ticks = (done * f64::from(TICKS)) as u32 - self.cursor.ticks;
        if ticks > 0 {
            self.average.move_towards(&self.model, (ticks as f32 / AVERAGED_TICKS).min(1.0));
            self.cursor.ticks += ticks;
        }
        ticks
    }

    /// Moves the cursor to the next epoch, and returns the finished one's line of losses.
    fn end_epoch(&mut self, source: &impl Source) -> Result<String> {
        let Cursor { epoch, steps, ticks, epoch_loss, epoch_samples, .. } = self.cursor;
        ensure!(epoch_samples > 0, "there are too few games to hold some out");
        self.cursor = Cursor { epoch: epoch + 1, steps, ticks, ..Cursor::default() };
        let training_loss = epoch_loss / epoch_samples as f64;
        Ok(format!("{:>7}{training_loss:>11.6}{}", epoch + 1, self.held_out_losses(source)?))
    }

    /// Rounds the average to a file's integers, and returns them.
    fn finish(&mut self) -> Quantised {
        let network = self.average.to_quantised();
        self.average = Model::from_quantised(self.model.shape, network.width, Some(&network));
        network
    }

    /// Returns the average's loss on each group of held-out samples, as columns of text.
    fn held_out_losses(&mut self, source: &impl Source) -> Result<String> {
        let mut columns = String::new();
        for (_, samples) in source.held_out() {
            let loss = self.workspace.loss(&self.average, samples);
            ensure!(loss.is_finite() || samples.is_empty(), "the training broke down: try a lower --rate");
            columns += &format!("{loss:>11.6}");
        }
        Ok(columns)
    }
}
