//! Ending a game early when its result is clear, which saves playing it out.

use engine::search::Score;
use engine::{Color, Position, Role};

/// The score in centipawns that stands for any mate.
pub const MATE: i32 = 30_000;
/// A game is won when both players have seen this lead for this many plies in a row.
const WINNING_LEAD: i32 = 900;
const WINNING_PLIES: usize = 6;
/// A rook or queen against a bare king needs only this lead, which shows that the piece is not about to be
/// lost.
const LEAD_OVER_BARE_KING: i32 = 400;
/// A game is drawn when, for this many plies, no piece is captured, no pawn moves and no lead exceeds
/// `LEVEL`.
const IDLE_PLIES: usize = 12;
const LEVEL: i32 = 15;
/// Before this move, a quiet and level game still has much to teach.
const EARLIEST_DRAW: u32 = 30;

/// Converts a score to centipawns, with ±[`MATE`] for a mate.
pub fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-MATE, MATE),
        Score::Mate(moves) => MATE * moves.signum(),
    }
}

/// Returns the side that both players have seen as winning for several plies.
pub fn agreed_winner(white_scores: &[i32]) -> Option<Color> {
    steady_leader(white_scores, WINNING_LEAD)
}

/// Returns the side that has safely kept a rook or a queen against a bare king. A very short search
/// often fails to find the mate, and would then record a won game as a draw.
pub fn winner_over_bare_king(position: &Position, white_scores: &[i32]) -> Option<Color> {
    let leader = steady_leader(white_scores, LEAD_OVER_BARE_KING)?;
    let pieces = || position.pieces().map(|(_, piece)| piece);
    let is_bare = pieces().all(|piece| piece.color == leader || piece.role == Role::King);
    let has_major = pieces().any(|piece| matches!(piece.role, Role::Rook | Role::Queen));
    (is_bare && has_major).then_some(leader)
}

/// Whether the game is level and neither player is making progress.
pub fn is_dead_draw(position: &Position, white_scores: &[i32]) -> bool {
    position.fullmove_number() >= EARLIEST_DRAW
        && position.halfmove_clock() as usize >= IDLE_PLIES
        && stays_level(white_scores, IDLE_PLIES, LEVEL)
}

/// Whether there are at least `plies` scores, and none of the last `plies` gives either side more than
/// `lead`.
pub fn stays_level(white_scores: &[i32], plies: usize, lead: i32) -> bool {
    white_scores.len() >= plies && white_scores.iter().rev().take(plies).all(|score| score.abs() <= lead)
}

/// Returns the side that has had at least this lead in each of the last few scores.
pub fn steady_leader(white_scores: &[i32], lead: i32) -> Option<Color> {
    let recent = white_scores.last_chunk::<WINNING_PLIES>()?;
    Color::ALL.into_iter().find(|color| recent.iter().all(|score| color.sign() * score >= lead))
}

#[cfg(test)]
mod tests {
    use engine::Variant;

    use super::*;

    fn position(fen: &str) -> Position {
        Position::from_fen(fen, Variant::Chess).unwrap()
    }

    #[test]
    fn a_draw_needs_level_scores_and_no_progress_late_in_the_game() {
        let rooks = |counters| position(&format!("r3k3/8/8/8/8/8/8/1R2K3 w - - {counters}"));
        assert!(is_dead_draw(&rooks("12 50"), &[5; 12]));
        assert!(!is_dead_draw(&rooks("12 50"), &[50; 12]));
        assert!(!is_dead_draw(&rooks("3 50"), &[5; 12]));
        assert!(!is_dead_draw(&rooks("12 20"), &[5; 12]));
    }

    #[test]
    fn a_rook_beats_a_bare_king() {
        let winner = |fen| winner_over_bare_king(&position(fen), &[500; 6]);
        assert_eq!(winner("4k3/8/8/8/8/8/8/1R2K3 w"), Some(Color::White));
        assert_eq!(winner("4k3/p7/8/8/8/8/8/1R2K3 w"), None);
        assert_eq!(winner("k7/8/8/P7/8/8/8/2B1K3 w"), None);
    }

    #[test]
    fn both_players_must_agree_for_a_while() {
        assert_eq!(agreed_winner(&[0, -900, -900, -900, -900, -900, -900]), Some(Color::Black));
        assert_eq!(agreed_winner(&[900, 100, 900, 100, 900, 100]), None);
        assert_eq!(agreed_winner(&[900; 5]), None);
    }
}
