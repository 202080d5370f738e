//! Playing one game to its end, in chess or in checkers. Matches and self-play differ only in how they choose
//! moves and when they adjudicate.

use anyhow::Result;
use engine::Color;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Color),
    Draw,
}

impl Verdict {
    /// Returns a side's result: 0 for a loss, 1 for a draw and 2 for a win.
    pub fn half_points(self, color: Color) -> u8 {
        match self {
            Verdict::Win(winner) if winner == color => 2,
            Verdict::Win(_) => 0,
            Verdict::Draw => 1,
        }
    }
}

/// What the referee needs from a game.
pub trait Refereed {
    type Move;

    fn turn(&self) -> Color;

    /// Returns the verdict, if the rules have ended the game.
    fn verdict(&self) -> Option<Verdict>;

    fn play(&mut self, mv: Self::Move) -> Result<()>;
}

impl Refereed for engine::Game {
    type Move = engine::Move;

    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.outcome()?.winner().map_or(Verdict::Draw, Verdict::Win))
    }

    fn play(&mut self, mv: engine::Move) -> Result<()> {
        Ok(engine::Game::play(self, mv)?)
    }
}

impl Refereed for checkers::Game {
    type Move = checkers::Move;

    fn turn(&self) -> Color {
        self.position().turn()
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(match self.outcome()? {
            checkers::Outcome::Win(winner) => Verdict::Win(winner),
            _ => Verdict::Draw,
        })
    }

    fn play(&mut self, mv: checkers::Move) -> Result<()> {
        Ok(checkers::Game::play(self, mv)?)
    }
}

/// A player's move.
pub struct Choice<Move> {
    pub mv: Move,
    /// The player's score for its own side, if it has one.
    pub score: Option<i32>,
}

impl<Move> Choice<Move> {
    pub fn unscored(mv: Move) -> Choice<Move> {
        Choice { mv, score: None }
    }
}

/// Plays the moves that `choose` gives, until the rules end the game or `adjudicate` does. `adjudicate` is
/// given the players' scores so far, from White's side.
///
/// # Errors
/// If `choose` fails or gives an illegal move. The side at fault is then still to move in `game`.
pub fn play_out<Game: Refereed>(
    game: &mut Game,
    adjudicate: impl Fn(&Game, &[i32]) -> Option<Verdict>,
    mut choose: impl FnMut(&Game) -> Result<Choice<Game::Move>>,
) -> Result<Verdict> {
    let mut white_scores = Vec::new();
    loop {
        if let Some(verdict) = game.verdict().or_else(|| adjudicate(game, &white_scores)) {
            return Ok(verdict);
        }
        let choice = choose(game)?;
        white_scores.extend(choice.score.map(|score| game.turn().sign() * score));
        game.play(choice.mv)?;
    }
}

#[cfg(test)]
mod tests {
    use engine::{Game, Position, Variant};

    use super::*;

    /// Plays the fool's mate, with a score of 10 for the mover on each move.
    fn fools_mate(adjudicate: impl Fn(&Game, &[i32]) -> Option<Verdict>) -> (Verdict, usize) {
        let mut game = Game::new(Position::start(Variant::Chess));
        let verdict = play_out(&mut game, adjudicate, |game| {
            let mv = game.position().parse_move(["f3", "e5", "g4", "Qh4#"][game.moves().len()])?;
            Ok(Choice { mv, score: Some(10) })
        });
        (verdict.unwrap(), game.moves().len())
    }

    #[test]
    fn the_rules_outrank_adjudication() {
        let draw_after_four_plies =
            |game: &Game, _: &[i32]| (game.moves().len() == 4).then_some(Verdict::Draw);
        assert_eq!(fools_mate(draw_after_four_plies), (Verdict::Win(Color::Black), 4));
    }

    #[test]
    fn adjudication_sees_the_scores_from_whites_side() {
        assert_eq!(
            fools_mate(|_, scores| (scores == [10, -10]).then_some(Verdict::Draw)),
            (Verdict::Draw, 2)
        );
    }

    #[test]
    fn an_illegal_move_leaves_its_player_to_move() {
        let mut game = checkers::Game::new(checkers::Position::START);
        let mv = game.position().parse_move("11-15").unwrap();
        assert!(play_out(&mut game, |_, _| None, |_| Ok(Choice::unscored(mv))).is_err());
        assert_eq!((game.moves().len(), game.turn()), (1, Color::White));
    }
}
