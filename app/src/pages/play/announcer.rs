//! Announces the game: sounds for everyone, and words for a screen reader.

use leptos::prelude::*;
use model::Move;

use super::session::Session;
use crate::board::speak_move;
use crate::flow::For;
use crate::sound::Sounds;
use crate::task::on_change;

/// How many announcements stay in the log. A premove follows a reply at once, and both must be heard.
const ANNOUNCEMENTS_KEPT: usize = 4;

/// Plays the sound of each move, and writes the move to a hidden log that screen readers read out.
#[component]
pub fn Announcer(session: Session) -> impl IntoView {
    let sounds = Sounds::current();
    let announcements = RwSignal::new(Vec::<(usize, String)>::new());
    let log = move |text: String| {
        let mut announcements = announcements.write();
        let number = announcements.last().map_or(0, |(number, _)| number + 1);
        announcements.push((number, text));
        announcements.retain(|(kept, _)| kept + ANNOUNCEMENTS_KEPT > number);
    };

    let speak = move |mv: &Move| speak_move(mv, &session.confirmed.read().start.numbering);
    let announce = move |mv: &Move| {
        log(speak(mv));
        sounds.play_move(mv);
    };
    // New moves are announced even while an earlier position is on the board.
    let on_step = move |&(length, shown): &(usize, usize),
                        &(length_before, shown_before): &(usize, usize)| {
        if length > length_before {
            let game = session.confirmed.read();
            let pending = session.pending.read();
            let unheard = length_before.max(length.saturating_sub(ANNOUNCEMENTS_KEPT));
            game.history.iter().chain(pending.as_ref()).skip(unheard).for_each(announce);
        } else if shown != shown_before {
            match &session.scene.read().last {
                Some(last) if shown > shown_before => announce(last),
                Some(last) => log(format!("Back to: {}", speak(last))),
                None => log("Start position.".into()),
            }
        }
    };
    on_change(move || (session.ply_count(), session.scene.read().ply), on_step);

    let is_over = Memo::new(move |_| session.confirmed.read().is_over());
    let on_end = move |&is_over: &bool, _: &bool| {
        if is_over {
            sounds.play_ending();
        }
    };
    on_change(move || is_over.get(), on_end);

    view! {
        <div class="unseen" role="log" aria-label="Moves as they are played">
            <For each=move || announcements.get() key=|(number, _)| *number let:announcement>
                <p>{announcement.1}</p>
            </For>
        </div>
    }
}
