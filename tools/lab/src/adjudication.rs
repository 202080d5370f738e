//! Ending a game early when it is clearly won, which saves playing out the mate.

use engine::Color;
use engine::search::Score;

/// Stands for any mate.
pub const MATE: i32 = 30_000;
/// A game is won when both players have seen this lead for this many plies in a row.
const WINNING_LEAD: i32 = 900;
const WINNING_PLIES: usize = 6;

pub fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-MATE, MATE),
        Score::Mate(moves) => MATE * moves.signum(),
    }
}

pub fn agreed_winner(white_scores: &[i32]) -> Option<Color> {
    let recent = white_scores.last_chunk::<WINNING_PLIES>()?;
    Color::ALL.into_iter().find(|color| recent.iter().all(|score| color.sign() * score >= WINNING_LEAD))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_must_agree_for_a_while() {
        assert_eq!(agreed_winner(&[0, -900, -900, -900, -900, -900, -900]), Some(Color::Black));
        assert_eq!(agreed_winner(&[900, 100, 900, 100, 900, 100]), None);
        assert_eq!(agreed_winner(&[900; 5]), None);
    }
}
