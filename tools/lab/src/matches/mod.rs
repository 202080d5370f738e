//! Matches between UCI engines. Each opening is played twice with colours swapped, which cancels
//! most of its bias.

mod game;
mod player;
mod statistics;

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use anyhow::Result;
use engine::{Color, Variant};

pub use game::Pace;
pub use player::{Player, Spec};
use statistics::Sprt;
pub use statistics::{Played, Tally};

use crate::jobs::{self, Progress};
use crate::openings::Openings;

#[derive(clap::Args)]
pub struct Options {
    /// The engine being measured, as PATH[,Option=value...]
    engine: Spec,
    opponent: Spec,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The most games to play
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// SECONDS+INCREMENT for a game, or a number of nodes for a move
    #[arg(long, default_value = "4+0.04")]
    pace: Pace,
    /// A file of FEN or EPD lines [default: random, roughly level openings]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The number of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Stop when a sequential test tells these two Elo differences apart, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// End a game early once both engines agree that it is won
    #[arg(long)]
    adjudicate: bool,
    /// How many games to play at once
    #[arg(long, default_value_t = jobs::all_cores())]
    concurrency: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let contest = Match {
        players: [options.engine.clone(), options.opponent.clone()],
        variant: options.variant,
        openings: match &options.openings {
            Some(path) => Openings::read(path, options.variant)?,
            None => Openings::Random(options.variant),
        },
        pace: options.pace,
        adjudicate: options.adjudicate,
    };
    let first = u64::from(options.seed);
    let tally = contest.play(first..first + options.games.div_ceil(2), options.concurrency, options.sprt)?;
    println!("{}", tally.summary(options.sprt));
    Ok(())
}

pub struct Match {
    pub players: [Spec; 2],
    pub variant: Variant,
    pub openings: Openings,
    pub pace: Pace,
    pub adjudicate: bool,
}

impl Match {
    pub fn play(&self, openings: Range<u64>, concurrency: usize, sprt: Option<Sprt>) -> Result<Tally> {
        play_pairs(openings, concurrency, sprt, |opening, color| self.game(opening, color))
    }

    /// Plays one game with fresh processes, in which the first player has `color`.
    fn game(&self, opening: u64, color: Color) -> Result<Played> {
        let start =
            |side: Color| Player::start(&self.players[if side == color { 0 } else { 1 }], self.variant);
        let mut players = [start(Color::White)?, start(Color::Black)?];
        let ending = game::play(self.openings.get(opening), &mut players, self.pace, self.adjudicate);
        if let Some(forfeit) = &ending.forfeit {
            eprintln!("opening {opening}: {forfeit:#}");
        }
        Ok(Played { is_forfeit: ending.forfeit.is_some(), ..Played::by(color, ending.verdict) })
    }
}

/// Plays a game with each colour from each opening, and counts them for the first player.
pub fn play_pairs(
    openings: Range<u64>,
    concurrency: usize,
    sprt: Option<Sprt>,
    game: impl Fn(u64, Color) -> Result<Played> + Sync,
) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut progress = Progress::new(openings.end - openings.start);
    let collect = |pair: [Played; 2]| {
        tally.add(pair);
        progress.advance(tally.summary(sprt));
        let is_decided = sprt.is_some_and(|sprt| sprt.decision(&tally).is_some());
        Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    let pair = |(): &mut (), opening: u64| Ok([game(opening, Color::White)?, game(opening, Color::Black)?]);
    jobs::run(openings, concurrency, pair, collect)?;
    Ok(tally)
}
