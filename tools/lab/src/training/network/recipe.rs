//! The settings of a training, which the chess and checkers commands share.

use std::f32::consts::PI;

use clap::builder::ArgPredicate;

use super::targets::{Targets, share};

/// The rate rises over this many batches, so that the first few do not disturb a trained network.
const WARM_UP_BATCHES: f32 = 50.0;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Recipe {
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    pub epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.003)]
    pub rate: f32,
    /// The rate falls along a cosine to this share of --rate. With 1 it stays steady
    #[arg(long, default_value_t = 0.1, value_parser = share)]
    pub final_rate_share: f32,
    /// How strongly weights are drawn towards zero, which holds back overfitting
    #[arg(long, default_value_t = 0.01)]
    pub weight_decay: f32,
    /// The loss is the error raised to this power. Below 2, the large errors that tactics cause count for less
    #[arg(long, default_value_t = 2.0, value_parser = loss_power)]
    pub loss_power: f32,
    #[command(flatten)]
    pub targets: Targets,
}

fn loss_power(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|power| (1.0..=4.0).contains(power)).ok_or("expected a number from 1 to 4")
}

impl Recipe {
    /// Returns the learning rate for a step, counted from 1, when a share of the training is `done`.
    pub fn rate_at(&self, step: u32, done: f32) -> f32 {
        let cosine = (1.0 + (PI * done).cos()) / 2.0;
        let warm_up = (step as f32 / WARM_UP_BATCHES).min(1.0);
        self.rate * warm_up * (self.final_rate_share + (1.0 - self.final_rate_share) * cosine)
    }
}

/// Sets the defaults that apply with `--from`. The usual rate would wipe out what a network learned from
/// games that are gone. A trained network also has most to learn from what happens much later in a game.
pub fn gentler_from_a_network(arg: clap::Arg) -> clap::Arg {
    let default = match arg.get_id().as_str() {
        "rate" => "0.0004",
        "epochs" => "2",
        "lambda" => "0.9",
        "blunder" => "0.1",
        "loss_power" => "1.5",
        _ => return arg,
    };
    let help = format!("{} [with --from: {default}]", arg.get_help().cloned().unwrap_or_default());
    arg.default_value_if("from", ArgPredicate::IsPresent, default).help(help)
}

/// Sets the weight decay for the commands that train on only a few million positions, which a network
/// overfits at the usual decay.
pub fn more_decay_for_few_games(arg: clap::Arg) -> clap::Arg {
    if arg.get_id() == "weight_decay" { arg.default_value("0.1") } else { arg }
}
