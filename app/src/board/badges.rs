//! Marks on squares: a review's verdict on a move, the squares that its reason speaks of, or how a game ended.

use engine::Square;
use leptos::prelude::*;
use model::sign;

use super::input::BoardInput;
use crate::flow::live;
use crate::widgets::Icon;

/// What a badge shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    /// A PGN annotation glyph, by its number, such as 4 for "??".
    Glyph(u8),
    /// A frame round the whole square.
    Frame,
    Winner,
    /// The icon shows how the game was lost.
    Loser(Icon),
    Draw,
}

/// Draws each round badge on the top right corner of its square.
#[component]
pub fn Badges(input: BoardInput, badges: Signal<Vec<(Square, Badge)>>) -> impl IntoView {
    let badges = Memo::new(move |_| badges.get());
    let draw = move |(square, badge): (Square, Badge)| {
        let at = input.orientation.get().centre(square);
        // The badge overlaps the square's corner, but is kept inside the board.
        let (x, y) = match badge {
            Badge::Frame => (at.x, at.y),
            _ => ((at.x + 0.42).min(7.76), (at.y - 0.42).max(0.24)),
        };
        let position = format!("left:{:.2}%;top:{:.2}%", 12.5 * x, 12.5 * y);
        let (class, glyph, content) = match badge {
            Badge::Glyph(glyph) => ("verdict-badge", Some(glyph), sign(glyph).into_any()),
            Badge::Frame => ("square-frame", None, ().into_any()),
            Badge::Winner => ("ending-badge winner", None, Icon::Crown.view().into_any()),
            Badge::Loser(icon) => ("ending-badge loser", None, icon.view().into_any()),
            Badge::Draw => ("ending-badge", None, "½".into_any()),
        };
        view! { <i class=class data-glyph=glyph style=position aria-hidden="true">{content}</i> }
    };
    live(move || badges.get().into_iter().map(draw).collect_view())
}
