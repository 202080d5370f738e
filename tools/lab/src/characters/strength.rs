//! Checks that the levels have kept their strength, by playing each against the same level of another build.

use std::time::Duration;

use anyhow::Result;
use engine::search::Level;
use engine::{Color, Game, Position, Variant};

use super::{choose, levels};
use crate::adjudication::agreed_winner;
use crate::jobs;
use crate::matches::{Played, Player, Spec, play_pairs};
use crate::referee::{Choice, Verdict, play_out};

const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Options {
    /// The path of the other build's hoplite-uci
    opponent: String,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Games for each level
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The levels to measure, such as 8,9 [default: 2 to 9]
    #[arg(long, value_delimiter = ',')]
    levels: Vec<u8>,
}

pub fn run(options: &Options) -> Result<()> {
    for level in
        levels().filter(|level| options.levels.is_empty() || options.levels.contains(&level.number()))
    {
        let opponent: Spec =
            format!("{},Hash=1,OwnBook=true,Skill Level={}", options.opponent, level.number()).parse()?;
        let game = |pair: u64, color: Color| {
            let opponent = Player::start(&opponent, options.variant)?;
            Ok(Played::by(color, play(level, pair, color, opponent, options.variant)?))
        };
        let tally = play_pairs(0..options.games.div_ceil(2), jobs::all_cores(), None, game)?;
        println!("Level {}: {}", level.number(), tally.summary(None));
    }
    Ok(())
}

/// Plays a game from the usual start, in which this build has `color`.
fn play(level: Level, seed: u64, color: Color, mut opponent: Player, variant: Variant) -> Result<Verdict> {
    // Only the opponent gives scores, so its view alone ends a game that is clearly won.
    let adjudicate = |_: &Game, scores: &[i32]| agreed_winner(scores).map(Verdict::Win);
    play_out(&mut Game::new(Position::start(variant)), adjudicate, |game| {
        if game.position().turn() == color {
            return Ok(Choice::unscored(choose(level, seed, game)?));
        }
        // The level stops by itself, long before this limit.
        let (mv, score) = opponent.choose(game, "nodes 1000000", MOVE_TIMEOUT)?;
        Ok(Choice { mv, score })
    })
}
