//! The score sheet.

use leptos::html::Div;
use leptos::prelude::*;
use model::{Move, MoveKind, Note};

use super::introduction::{Opponent, RuleReminder};
use super::session::Session;
use crate::arena::{OmittedMoves, keep_current_move_in_view, visible_range};
use crate::board::speak_move;
use crate::flow::{For, Show, live};
use crate::widgets::Character;

/// The game's moves. Until there are a few, it also introduces the opponent or the sacrifice rule.
#[component]
pub fn History(session: Session, is_newcomer: bool) -> impl IntoView {
    let sheet = NodeRef::<Div>::new();
    let is_annotated = session.confirmed.read_untracked().notes.iter().any(|note| !note.text.is_empty());
    let shown = Memo::new(move |_| session.scene.read().ply);
    keep_current_move_in_view(sheet, move || shown.track());

    let visible = Memo::new(move |_| visible_range(session.ply_count(), shown.get()));
    let moves = move || {
        let game = session.confirmed.read();
        let pending = session.pending.read();
        let all = (1..).zip(game.history.iter().chain(pending.as_ref()));
        all.take(visible.get().end)
            .skip(visible.get().start)
            .map(|(ply, mv)| (ply, mv.clone()))
            .collect::<Vec<(usize, Move)>>()
    };
    let has_room = Memo::new(move |_| session.ply_count() < 4 && !session.confirmed.read().is_over());
    let opponent = session.confirmed.read_untracked().engine_opponent();
    let can_sacrifice =
        session.confirmed.read_untracked().legal.iter().any(|mv| mv.kind == MoveKind::Sacrifice);
    let introduction =
        move || match opponent.and_then(Character::of).filter(|_| !(is_newcomer && can_sacrifice)) {
            Some(character) => Some(view! { <Opponent character /> }.into_any()),
            None => can_sacrifice.then(|| view! { <RuleReminder /> }.into_any()),
        };
    let note = move |ply: usize| {
        let notes = &session.confirmed.read_untracked().notes;
        notes
            .binary_search_by_key(&ply, |note| note.ply)
            .map(|found| notes[found].clone())
            .unwrap_or_default()
    };
    let remark = |text: String| (!text.is_empty()).then(|| view! { <p class="remark">{text}</p> });
    let entry = move |(ply, mv): (usize, Move)| {
        let (number, is_first) = session.confirmed.read_untracked().start.number_of(ply - 1);
        let title = speak_move(&mv, &session.confirmed.read_untracked().start.numbering);
        let Note { glyphs, text, .. } = note(ply);
        let opens_row = is_first || ply == 1 || !note(ply - 1).text.is_empty();
        let is_current = move || shown.get() == ply;
        view! {
            {opens_row.then(|| view! { <span class="number">{number}{(!is_first && is_annotated).then_some("…")}</span> })}
            <button
                type="button"
                class=format!("move by-{}", mv.piece.color)
                class:reply=!is_first
                class:sacrifice=mv.kind == MoveKind::Sacrifice
                title=title
                aria-current=move || is_current().then_some("true")
                // One Tab stop for the whole sheet; the arrow keys do the rest.
                tabindex=move || if shown.get().max(1) == ply { "0" } else { "-1" }
                on:click=move |_| session.browse(ply)
            >
                {format!("{}{glyphs}", mv.notation)}
            </button>
            {remark(text)}
        }
    };
    view! {
        <div class="history" class:annotated=is_annotated role="group" aria-label="Moves" node_ref=sheet>
            <div class="sheet">
                {remark(note(0).text)}
                <Show when=move || { visible.get().start > 0 }>
                    <OmittedMoves label="Earlier moves" on_click=move || session.browse(visible.get().start) />
                </Show>
                <For each=moves key=|(ply, mv)| (*ply, mv.code.clone(), mv.after.fen.clone()) children=entry />
                <Show when=move || visible.get().end < session.ply_count()>
                    <OmittedMoves label="Later moves" on_click=move || session.browse(visible.get().end + 1) />
                </Show>
            </div>
            {live(move || has_room.get().then(introduction))}
        </div>
    }
}
