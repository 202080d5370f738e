//! How a game ended: in words, and marked on the board.

use engine::{Color, Square};
use leptos::prelude::*;
use model::{Outcome, Role, Snapshot};

use super::session::Session;
use crate::board::Badge;
use crate::flow::live;
use crate::task::on_change;
use crate::widgets::Icon;

/// A headline and a second line.
pub type StatusText = (String, String);

/// Whether the user won, if they played one side of a game that has a winner.
pub fn has_won(game: &Snapshot) -> Option<bool> {
    Some(game.winner? == game.own_side()?)
}

/// Describes the end of a game to this user. Returns `None` while the game is going on.
pub fn words(game: &Snapshot) -> Option<StatusText> {
    let (headline, detail) = for_anyone(game)?;
    Some(match has_won(game) {
        Some(has_won) => {
            (if has_won { "You won" } else { "You lost" }.into(), format!("{headline} · {detail}"))
        }
        None => (headline, detail),
    })
}

/// Describes the end of a game without regard to who is reading.
fn for_anyone(game: &Snapshot) -> Option<StatusText> {
    let wins = game.winner.map(|winner| format!("{} wins", winner.title())).unwrap_or_default();
    let loser = game.winner.map_or(game.turn, |winner| !winner).title();
    let is_drawn = game.winner.is_none();
    let (headline, detail) = match game.outcome {
        Outcome::Ongoing => return None,
        Outcome::Resignation if is_drawn => ("Draw", "Resigned, but the other side could not mate".into()),
        Outcome::Aborted if game.open_seat().is_some() => {
            ("Invitation cancelled", "Its link no longer works".into())
        }
        Outcome::Aborted => ("Game aborted", "It has no result".into()),
        Outcome::Resignation => return Some((format!("{loser} resigned"), wins)),
        Outcome::Timeout if is_drawn => {
            return Some((
                format!("{loser} ran out of time"),
                format!("Draw: {} cannot mate", (!game.turn).title()),
            ));
        }
        Outcome::Timeout => return Some((format!("{loser} ran out of time"), wins)),
        Outcome::Abandonment if is_drawn => ("Draw", "Claimed after a player left".into()),
        Outcome::Abandonment => return Some((format!("{loser} left the game"), wins)),
        Outcome::Forfeit => return Some((format!("{loser} did not turn up"), wins)),
        Outcome::Adjudication if is_drawn => ("Draw", "Entered by the organiser".into()),
        Outcome::Adjudication => return Some((wins, "Entered by the organiser".into())),
        Outcome::Recorded if is_drawn => ("Draw", game.variant.title().into()),
        Outcome::Recorded => return Some((wins, game.variant.title().into())),
        Outcome::Unfinished => ("No result", game.variant.title().into()),
        Outcome::Agreement => ("Draw", "By agreement".into()),
        Outcome::Checkmate => ("Checkmate", wins),
        Outcome::Stalemate => ("Stalemate", format!("Draw: {} has no legal move", game.turn.title())),
        Outcome::Repetition => ("Draw", "By threefold repetition".into()),
        Outcome::FiftyMove => ("Draw", "By the fifty-move rule".into()),
        Outcome::FortyMove => ("Draw", "By the forty-move rule".into()),
        Outcome::NoMoves if game.pieces.iter().any(|at| at.piece.color == game.turn) => {
            return Some((wins, format!("{loser} has no legal move")));
        }
        Outcome::NoMoves => return Some((wins, format!("{loser} has no pieces left"))),
        Outcome::InsufficientMaterial => ("Draw", "By insufficient material".into()),
    };
    Some((headline.into(), detail))
}

/// Returns the badges that mark the result, one on each king. In a game with no kings, the last move gets the
/// badge.
pub fn badges(game: &Snapshot) -> Vec<(Square, Badge)> {
    let cause = match game.outcome {
        Outcome::Checkmate => Icon::Mate,
        Outcome::Timeout => Icon::Clock,
        _ => Icon::Flag,
    };
    let badge = |color: Color| {
        game.winner
            .map_or(Badge::Draw, |winner| if winner == color { Badge::Winner } else { Badge::Loser(cause) })
    };
    let kings = game.pieces.iter().filter(|at| at.piece.role == Role::King);
    let mut marked = Vec::from_iter(kings.map(|at| (at.square, badge(at.piece.color))));
    if marked.is_empty() {
        marked.extend(game.history.last().map(|mv| (mv.to, badge(mv.piece.color))));
    }
    marked.retain(|_| game.outcome.has_result());
    marked
}

/// A banner that covers the board for a moment when the game ends. The status line says the same, and stays.
#[component]
pub fn Banner(session: Session) -> impl IntoView {
    let ending = Memo::new(move |_| words(&session.confirmed.read()));
    let shown = RwSignal::new(None);
    on_change(move || ending.get(), move |now, _| shown.set(now.clone()));
    // The style sheet draws the text from attributes, so that it is not in the page twice.
    live(move || {
        shown.get().map(|(headline, detail)| view! { <div class="banner" aria-hidden="true" data-headline=headline data-detail=detail /> })
    })
}
