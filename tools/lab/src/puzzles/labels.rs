//! Gives a solution its themes.

use coach::StoredPuzzle;
use coach::chess::{Tactic, is_capture};
use engine::{Game, MoveKind, Role};
use model::Theme;

use super::candidates::Kind;
use super::rating::rate;
use super::solution::Solution;

/// An endgame has at most this many pieces, not counting kings and pawns.
const MAX_ENDGAME_PIECES: usize = 5;

pub fn puzzle(lead_in: Option<Game>, solution: Solution) -> StoredPuzzle {
    let themes = themes(&solution);
    let solution = solution.game.into();
    let rating = rate(&solution);
    StoredPuzzle::new(lead_in.map(Into::into), solution, themes, rating)
}

fn themes(Solution { game, line, is_defence, .. }: &Solution) -> Vec<Theme> {
    let start = line.at(0);
    let moves = game.moves();
    let is_mate = game.position().is_checkmate();
    let pieces = start.pieces().filter(|(_, piece)| !matches!(piece.role, Role::Pawn | Role::King)).count();
    let gives_up_material = |ply: usize| {
        let [won, given] = [ply, ply + 1].map(|ply| line.taken(ply).map_or(0, Role::points));
        ply + 1 < moves.len() && moves[ply + 1].to() == moves[ply].to() && given >= won + 2
    };
    let wins_material = !is_mate && !is_defence;
    let facts = [
        (Theme::Sacrifice, Kind::Sacrifice.fits(moves)),
        (Theme::Bishop, Kind::Bishop.fits(moves)),
        (Theme::Defence, *is_defence),
        (Theme::Mate, is_mate),
        (Theme::BackRank, is_mate && is_on_the_back_rank(game)),
        (Theme::Material, wins_material),
        (Theme::PieceSacrifice, (0..moves.len()).step_by(2).any(gives_up_material)),
        (Theme::Quiet, !is_defence && !is_capture(start, moves[0]) && !line.at(1).is_check()),
        (Theme::Promotion, moves.iter().step_by(2).any(|mv| matches!(mv.kind(), MoveKind::Promotion(_)))),
        (Theme::Endgame, pieces <= MAX_ENDGAME_PIECES),
    ];
    let motif =
        Tactic::of(line).filter(|&(_, ply)| wins_material && ply < moves.len()).and_then(|(tactic, _)| {
            match tactic {
                Tactic::Fork(_) => Some(Theme::Fork),
                Tactic::Pin { .. } | Tactic::AttackOnPinned { .. } | Tactic::DefenderIsPinned { .. } => {
                    Some(Theme::Pin)
                }
                Tactic::Skewer { .. } => Some(Theme::Skewer),
                Tactic::Discovery { .. } => Some(Theme::Discovery),
                Tactic::Trap(_) => Some(Theme::Trap),
                _ => None,
            }
        });
    facts.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).chain(motif).collect()
}

/// Whether a rook or a queen has mated along the king's first rank.
fn is_on_the_back_rank(game: &Game) -> bool {
    let end = game.position();
    let last = game.moves()[game.moves().len() - 1].to();
    let king = end.king(end.turn());
    let is_home = king.rank() == if end.turn() == engine::Color::White { 0 } else { 7 };
    is_home
        && last.rank() == king.rank()
        && (last.file() - king.file()).abs() > 1
        && end.attackers_of(king, !end.turn()).any(|from| from == last)
}
