//! What the coach says while a game is being played.

use arbiter::Game;
use engine::search::Signals;
use model::{Credit, Motif, MoveKind, Outcome, Remark, RemarkKind, Severity};

use crate::commentary::{what_it_does, why_wrong};
use crate::judge::Judge;
use crate::{checkers, chess};

/// Comments on the move that a player made at `ply`. The game may have gone on by the opponent's reply.
///
/// A mistake comes first, then a new threat, and then praise. Most moves get no remark.
pub fn remark(judge: &mut Judge, game: &Game, ply: usize, signals: &Signals) -> Option<Remark> {
    let before = game.up_to(ply);
    let verdict = judge.verdict(&before, game.move_at(ply), signals);
    if verdict.severity() >= Some(Severity::Mistake) {
        let reason = why_wrong(&before, &verdict);
        // The player may take the move back, so the better move is theirs to find.
        let (text, squares) = match reason.motif {
            Motif::SplitPair if game.played(ply).kind != MoveKind::Sacrifice => (
                "That pawn was half a rook: only two pawns side by side can become one.".into(),
                reason.squares,
            ),
            Motif::MissedMate => ("You had a forced mate there.".into(), Vec::new()),
            Motif::MissedWin | Motif::MissedShot => ("You could have won material there.".into(), Vec::new()),
            Motif::MissedSacrifice => {
                ("That was the moment to turn two pawns into a piece.".into(), Vec::new())
            }
            Motif::WrongPiece => ("That pair was worth more as the other piece.".into(), Vec::new()),
            _ if reason.names_better_move() => ("You had a much better move there.".into(), Vec::new()),
            _ => (reason.text, reason.squares),
        };
        return Some(Remark { kind: RemarkKind::Mistake, text, squares });
    }
    let is_players_turn = game.ply() == ply + 2 && game.result().0 == Outcome::Ongoing;
    let warning = threat(judge, game, signals).filter(|_| is_players_turn);
    if let Some((_, text)) =
        warning.filter(|(mv, _)| threat(judge, &before, signals).is_none_or(|(old, _)| old != *mv))
    {
        let text = format!("{} threatens {text}.", (!game.now().turn()).title());
        return Some(Remark { kind: RemarkKind::Threat, text, squares: Vec::new() });
    }
    let is_good = verdict.severity().is_none() && verdict.credit().is_some();
    let is_notable =
        verdict.credit() == Some(Credit::Only) || is_good && game.played(ply).kind == MoveKind::Sacrifice;
    is_notable.then(|| {
        let text = format!("Good move. {}", what_it_does(&before, &verdict.played));
        Remark { kind: RemarkKind::Praise, text, squares: Vec::new() }
    })
}

/// The first move of what the waiting side threatens, and the threat in words.
fn threat(judge: &mut Judge, game: &Game, signals: &Signals) -> Option<(String, String)> {
    match game {
        Game::Chess(game) => chess::threat(game.position(), judge, signals)
            .map(|blow| (blow.line.moves()[0].to_string(), blow.described())),
        Game::Checkers(game) => checkers::threat(game.position(), judge, signals)
            .map(|shot| (shot.line.moves()[0].to_string(), shot.described_as_threat())),
    }
}
