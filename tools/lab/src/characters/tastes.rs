//! Measures the levels' tastes. Every level moves in the same positions, so only its choices differ.

use anyhow::Result;
use engine::search::{Level, Taste};
use engine::{Game, Move, Position, Variant};
use rayon::prelude::*;

use super::{choose, levels};

/// The positions come from the first forty moves of a game, where most pieces are still on the board.
const PLIES: usize = 80;
/// One position in this many is used. The number is odd, so that both colours get a turn.
const SPACING: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The games that the positions come from
    #[arg(long, default_value_t = 48)]
    games: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let games = sample_positions(options.variant, options.games)?;
    let tastes = Vec::from_iter(levels().filter_map(Level::taste));
    let titles: String = tastes.iter().map(|taste| format!(" {taste:?} |")).collect();
    println!("{} positions\n\n| Level |{titles}\n|---|{}", games.len(), "--:|".repeat(tastes.len()));
    for level in levels() {
        let moves = choices(level, &games)?;
        let cells = tastes.iter().map(|&taste| {
            let mark = if level.taste() == Some(taste) { "**" } else { "" };
            format!(" {mark}{:.0}{mark} |", percent_liked(taste, &games, &moves))
        });
        println!("| {} {} |{}", level.number(), level.name(), String::from_iter(cells));
    }
    Ok(())
}

/// Returns positions, with their histories, from games in which the levels take turns at playing both sides.
fn sample_positions(variant: Variant, games: u64) -> Result<Vec<Game>> {
    let mut samples = Vec::new();
    for (seed, level) in (0..games).zip(Vec::from_iter(levels()).into_iter().cycle()) {
        let mut game = Game::new(Position::start(variant));
        while game.moves().len() < PLIES && game.outcome().is_none() {
            if (game.moves().len() + seed as usize).is_multiple_of(SPACING) {
                samples.push(game.clone());
            }
            game.play(choose(level, seed, &game)?)?;
        }
    }
    Ok(samples)
}

fn choices(level: Level, games: &[Game]) -> Result<Vec<Move>> {
    games.par_iter().enumerate().map(|(seed, game)| choose(level, seed as u64, game)).collect()
}

/// The percentage of moves that suit a taste, in the positions where some legal moves do and some do not.
fn percent_liked(taste: Taste, games: &[Game], moves: &[Move]) -> f64 {
    let mut chances = 0;
    let mut taken = 0;
    for (position, &chosen) in games.iter().map(Game::position).zip(moves) {
        let is_liked = taste.likes(position, chosen);
        if position.legal_moves().iter().any(|&other| taste.likes(position, other) != is_liked) {
            chances += 1;
            taken += u32::from(is_liked);
        }
    }
    100.0 * f64::from(taken) / f64::from(chances.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_follows_its_taste_more_than_the_others_do_on_average() {
        let games = sample_positions(Variant::Sacrifice, 10).unwrap();
        let moves = Vec::from_iter(levels().map(|level| choices(level, &games).unwrap()));
        for (taste, own_moves) in levels().filter_map(Level::taste).zip(&moves) {
            let total: f64 = moves.iter().map(|moves| percent_liked(taste, &games, moves)).sum();
            assert!(percent_liked(taste, &games, own_moves) > total / moves.len() as f64, "{taste:?}");
        }
    }
}
