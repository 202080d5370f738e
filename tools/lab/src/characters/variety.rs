//! Counts the different openings that a level plays against an opponent who always makes the same moves.

use std::collections::HashSet;

use anyhow::Result;
use engine::search::Level;
use engine::{Color, Game, Position, Variant};
use rayon::prelude::*;

use super::{choose, levels};

const GAMES: u64 = 20;

/// An opponent who plays the same five moves, whatever the level does.
struct Routine {
    variant: Variant,
    color: Color,
    moves: [&'static str; 5],
}

const ROUTINES: [Routine; 6] = [
    Routine { variant: Variant::Chess, color: Color::White, moves: ["e4", "Nf3", "Nc3", "Bc4", "d3"] },
    Routine { variant: Variant::Chess, color: Color::White, moves: ["d4", "Nf3", "Bf4", "e3", "c3"] },
    Routine { variant: Variant::Chess, color: Color::Black, moves: ["e6", "d5", "Nf6", "Be7", "O-O"] },
    Routine { variant: Variant::Sacrifice, color: Color::White, moves: ["e4", "Nf3", "Nc3", "Bc4", "d3"] },
    Routine {
        variant: Variant::Sacrifice,
        color: Color::White,
        moves: ["bxa2=R", "Nf3", "gxh2=R", "Nc3", "cxd2=R"],
    },
    Routine {
        variant: Variant::Sacrifice,
        color: Color::Black,
        moves: ["gxh7=R", "Nc6", "Nf6", "bxa7=R", "cxd7=R"],
    },
];

#[derive(clap::Args)]
pub struct Options {
    /// How many sets of 20 games to average
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..10_000))]
    sets: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let numbers: String = levels().map(|level| format!(" {} |", level.number())).collect();
    println!("| Variant | The opponent's moves |{numbers}\n|---|---|{}", "--:|".repeat(levels().count()));
    for routine in &ROUTINES {
        let mut row = format!("| {} | {} |", routine.variant, routine.moves.join(" "));
        for level in levels() {
            let counts = (0..options.sets).into_par_iter().map(|set| routine.count_openings(level, set));
            row += &format!(" {:.1} |", counts.sum::<Result<usize>>()? as f64 / options.sets as f64);
        }
        println!("{row}");
    }
    Ok(())
}

impl Routine {
    /// Counts the different sequences of five moves in a set of games.
    fn count_openings(&self, level: Level, set: u64) -> Result<usize> {
        let openings =
            (set * GAMES..(set + 1) * GAMES).map(|seed| Ok(self.play(level, seed)?.moves().to_vec()));
        Ok(openings.collect::<Result<HashSet<_>>>()?.len())
    }

    fn play(&self, level: Level, seed: u64) -> Result<Game> {
        let mut game = Game::new(Position::start(self.variant));
        while game.moves().len() < 2 * self.moves.len() && game.outcome().is_none() {
            let position = game.position();
            let mv = if position.turn() == self.color {
                // When the routine's move is illegal, its replacement must add no variety of its own.
                position.parse_move(self.moves[game.moves().len() / 2]).unwrap_or(position.legal_moves()[0])
            } else {
                choose(level, seed, &game)?
            };
            game.play(mv)?;
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_plays_at_least_18_openings_in_20_games() {
        ROUTINES.par_iter().for_each(|routine| {
            for level in levels() {
                let count = routine.count_openings(level, 0).unwrap();
                assert!(count >= 18, "{level:?} played {count} in {} {:?}", routine.variant, routine.moves);
            }
        });
    }

    #[test]
    fn a_seed_repeats_its_game() {
        for routine in &ROUTINES {
            assert_eq!(routine.play(Level::MIDDLE, 7).unwrap(), routine.play(Level::MIDDLE, 7).unwrap());
        }
    }
}
