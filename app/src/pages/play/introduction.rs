//! What fills the score sheet until there are moves on it.

use leptos::prelude::*;

use crate::widgets::Character;

/// A character's portrait, name and description.
#[component]
pub fn Opponent(character: Character) -> impl IntoView {
    view! {
        <div class="opponent">
            {character.portrait()}
            <p><b>{character.name}</b>{character.description}</p>
        </div>
    }
}

/// A short, illustrated statement of the sacrifice rule.
#[component]
pub fn RuleReminder() -> impl IntoView {
    view! {
        <div class="rule">
            <div class="equation" aria-hidden="true">
                <span><i class="piece white pawn" /><i class="piece white pawn" /></span>
                "→"
                <span><i class="piece white rook" /></span>
                <small>"or"</small>
                <span><i class="piece white bishop" /></span>
            </div>
            <p>
                <b>"Chess, with one extra move. "</b>
                "A pawn may take your own pawn beside it, and become a rook or a bishop."
            </p>
            <p>"Pick a pawn marked " <span class="diamond" role="img" aria-label="can sacrifice" /> ", then the pawn beside it."</p>
        </div>
    }
}
