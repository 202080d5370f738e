//! Referees one game.

use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use engine::{Game, Move, Position};

use super::player::Player;
use crate::adjudication::agreed_winner;
use crate::referee::{Choice, Verdict, play_out};

/// An engine may overrun its clock by this much, to allow for delays in the pipes and the scheduler.
const GRACE: Duration = Duration::from_millis(50);
/// The longest wait for a move in a game with no clock.
const MOVE_TIMEOUT: Duration = Duration::from_secs(120);

/// How long the engines think.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Clock { base: Duration, increment: Duration },
    Nodes(u64),
}

impl FromStr for Pace {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Pace> {
        let seconds = |text: &str| {
            Duration::try_from_secs_f32(text.parse().ok()?).ok().filter(|time| time.as_secs() < 1 << 20)
        };
        let pace = match text.split_once('+') {
            Some((base, increment)) => {
                seconds(base).zip(seconds(increment)).map(|(base, increment)| Pace::Clock { base, increment })
            }
            None => text.parse().ok().map(Pace::Nodes),
        };
        pace.context("expected SECONDS+INCREMENT, such as 4+0.04, or a number of nodes")
    }
}

pub struct Ending {
    pub verdict: Verdict,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<anyhow::Error>,
}

/// Plays a game. The first of `players` has White.
pub fn play(start: Position, players: &mut [Player; 2], pace: Pace, adjudicate: bool) -> Ending {
    let mut game = Game::new(start);
    let mut clocks = [if let Pace::Clock { base, .. } = pace { base } else { Duration::ZERO }; 2];
    let played = play_out(
        &mut game,
        |_, white_scores| agreed_winner(white_scores).filter(|_| adjudicate).map(Verdict::Win),
        |game| take_turn(game, &mut players[game.position().turn().index()], pace, &mut clocks),
    );
    match played {
        Ok(verdict) => Ending { verdict, forfeit: None },
        Err(error) => Ending { verdict: Verdict::Win(!game.position().turn()), forfeit: Some(error) },
    }
}

/// Asks for a move, and charges its time to the mover's clock.
fn take_turn(
    game: &Game,
    player: &mut Player,
    pace: Pace,
    clocks: &mut [Duration; 2],
) -> Result<Choice<Move>> {
    let (mv, score) = match pace {
        Pace::Nodes(nodes) => player.choose(game, &format!("nodes {nodes}"), MOVE_TIMEOUT)?,
        Pace::Clock { increment, .. } => {
            let [white, black, extra] = [clocks[0], clocks[1], increment].map(|time| time.as_millis());
            let limits = format!("wtime {white} btime {black} winc {extra} binc {extra}");
            let clock = &mut clocks[game.position().turn().index()];
            let began = Instant::now();
            let choice = player.choose(game, &limits, *clock + Duration::from_secs(5))?;
            let used = began.elapsed();
            if used > *clock + GRACE {
                return Err(anyhow!("{} lost on time", player.name()));
            }
            *clock = clock.saturating_sub(used) + increment;
            choice
        }
    };
    // An engine that gives no score has not agreed that the game is won.
    Ok(Choice { mv, score: Some(score.unwrap_or(0)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_is_a_clock_or_a_node_count() {
        let clock = Pace::Clock { base: Duration::from_secs(4), increment: Duration::from_millis(500) };
        assert_eq!("4+0.5".parse::<Pace>().unwrap(), clock);
        assert_eq!("5000".parse::<Pace>().unwrap(), Pace::Nodes(5_000));
        assert!(["", "4+", "-1+0", "inf+0", "4.5"].iter().all(|text| text.parse::<Pace>().is_err()));
    }
}
