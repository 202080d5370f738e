//! Round marks on the corners of squares: a review's verdict on a move, or how a game ended.

use engine::Square;
use leptos::prelude::*;
use model::sign;

use super::hand::Hand;
use crate::flow::live;
use crate::widgets::Icon;

#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    Glyph(u8),
    Winner,
    /// With the reason.
    Loser(Icon),
    Draw,
}

#[component]
pub fn Badges(hand: Hand, badges: Signal<Vec<(Square, Badge)>>) -> impl IntoView {
    let badges = Memo::new(move |_| badges.get());
    let draw = move |(square, badge): (Square, Badge)| {
        let at = hand.orientation.get().centre(square);
        // It sits on the square's corner, but stays on the board.
        let place =
            format!("left:{:.1}%;top:{:.1}%", 12.5 * (at.x + 0.42).min(7.76), 12.5 * (at.y - 0.42).max(0.24));
        let (class, glyph, content) = match badge {
            Badge::Glyph(glyph) => ("verdict-badge", Some(glyph), sign(glyph).into_any()),
            Badge::Winner => ("ending-badge winner", None, Icon::Crown.view().into_any()),
            Badge::Loser(icon) => ("ending-badge loser", None, icon.view().into_any()),
            Badge::Draw => ("ending-badge", None, "½".into_any()),
        };
        view! { <i class=class data-glyph=glyph style=place aria-hidden="true">{content}</i> }
    };
    live(move || badges.get().into_iter().map(draw).collect_view())
}
