//! Checks the opponent that plays at a rating between two levels, by matching it against both.

use anyhow::Result;
use arbiter::ladder;
use engine::{Color, Game, Position, Variant};

use super::{choose, levels};
use crate::jobs;
use crate::matches::{Played, play_pairs};
use crate::referee::{Choice, play_out};

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Games against each of the two levels
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// The lower level of each pair to measure
    #[arg(long, value_delimiter = ',', default_value = "2,4,6")]
    levels: Vec<u8>,
}

pub fn run(options: &Options) -> Result<()> {
    let variant = options.variant;
    let pairs = levels().zip(levels().skip(1));
    for (lower, upper) in pairs.filter(|(lower, _)| options.levels.contains(&lower.number())) {
        let rating_of = |level| ladder::rating(level, variant.into());
        let halfway = f64::midpoint(rating_of(lower), rating_of(upper));
        for opponent in [lower, upper] {
            let play = |pair: u64, color: Color| {
                let verdict = play_out(
                    &mut Game::new(Position::start(variant)),
                    |_, _| None,
                    |game| {
                        let between = ladder::level_for_move(
                            halfway as i32,
                            variant.into(),
                            pair ^ game.position().key(),
                        );
                        let level = if game.position().turn() == color { between } else { opponent };
                        Ok(Choice::unscored(choose(level, pair, game)?))
                    },
                );
                Ok(Played::by(color, verdict?))
            };
            let tally = play_pairs(0..options.games.div_ceil(2), jobs::all_cores(), None, play)?;
            let expected = halfway - rating_of(opponent);
            println!(
                "{halfway:.0} against level {}, expected {expected:+.0}: {}",
                opponent.number(),
                tally.summary(None)
            );
        }
    }
    Ok(())
}
