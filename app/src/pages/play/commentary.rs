//! Following the game by ear: sounds for everyone, and words for a screen reader.

use leptos::prelude::*;
use model::Move;

use super::session::Session;
use crate::board::speak_move;
use crate::flow::For;
use crate::sound::Sounds;
use crate::task::on_change;

/// How many remarks stay in the log. A premove follows a reply at once, and both must be heard.
const REMARKS_KEPT: usize = 4;

#[component]
pub fn Commentary(session: Session) -> impl IntoView {
    let sounds = Sounds::current();
    let remarks = RwSignal::new(Vec::<(usize, String)>::new());
    let remark = move |text: String| {
        let mut remarks = remarks.write();
        let number = remarks.last().map_or(0, |(number, _)| number + 1);
        remarks.push((number, text));
        remarks.retain(|(kept, _)| kept + REMARKS_KEPT > number);
    };

    let speak = move |mv: &Move| speak_move(mv, &session.confirmed.read().start.numbering);
    let announce = move |mv: &Move| {
        remark(speak(mv));
        sounds.play_move(mv);
    };
    // New moves are announced even while an earlier position is on the board.
    let on_step = move |&(length, shown): &(usize, usize),
                        &(length_before, shown_before): &(usize, usize)| {
        if length > length_before {
            let game = session.confirmed.read();
            let pending = session.pending.read();
            let unheard = length_before.max(length.saturating_sub(REMARKS_KEPT));
            game.history.iter().chain(pending.as_ref()).skip(unheard).for_each(announce);
        } else if shown != shown_before {
            match &session.scene.read().last {
                Some(last) if shown > shown_before => announce(last),
                Some(last) => remark(format!("Back to: {}", speak(last))),
                None => remark("Start position.".into()),
            }
        }
    };
    on_change(move || (session.length(), session.scene.read().ply), on_step);

    let is_over = Memo::new(move |_| session.confirmed.read().is_over());
    let on_end = move |&is_over: &bool, _: &bool| {
        if is_over {
            sounds.play_ending();
        }
    };
    on_change(move || is_over.get(), on_end);

    view! {
        <div class="unseen" role="log" aria-label="Moves as they are played">
            <For each=move || remarks.get() key=|(number, _)| *number let:remark>
                <p>{remark.1}</p>
            </For>
        </div>
    }
}
