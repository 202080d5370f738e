//! One game on the screen: the board between its players, and the panel beside it.

use leptos::prelude::*;

use super::commentary::Commentary;
use super::controls::{Controls, Navigation};
use super::evaluation::{EngineLine, Gauge};
use super::history::History;
use super::move_entry::MoveEntry;
use super::new_game::NewGame;
use super::player_bar::PlayerBar;
use super::resize::ResizeHandle;
use super::session::Session;
use super::status::{Notices, Status};
use super::{connection, shortcuts};
use crate::board::Board;
use crate::model::{Gesture, Interest, Move, Snapshot};
use crate::settings::Settings;

#[component]
pub fn Table(snapshot: Snapshot, on_stored: Callback<String>) -> impl IntoView {
    let session = Session::new(snapshot, on_stored);
    let settings = Settings::current();
    let shows_evaluation = Memo::new(move |_| settings.get().evaluation);
    let analysis = RwSignal::new(None);
    let interest = Memo::new(move |_| {
        let game = session.confirmed.read();
        Interest {
            game: game.id.clone(),
            analyse: shows_evaluation.get().then(|| game.line(session.scene.read().ply)),
        }
    });
    connection::connect(session, interest, analysis);
    shortcuts::listen(session);

    let unless_browsing = move |gesture: Option<Gesture>| gesture.filter(|_| !session.is_browsing());
    view! {
        <main class="table" class:with-gauge=shows_evaluation>
            <h1 class="unseen">"Play against Hoplite"</h1>
            <div class="arena">
                <PlayerBar session color=move || !session.bottom.get() />
                <div class="board-frame">
                    <Show when=move || shows_evaluation.get()>
                        <Gauge session analysis />
                    </Show>
                    <Board
                        label="Chess board"
                        scene=session.scene
                        offer=Memo::new(move |_| session.offer())
                        bottom=session.bottom
                        hint=move || unless_browsing(session.hint.read().as_ref().map(Move::gesture))
                        premove=move || unless_browsing(session.premove.get())
                        on_move=move |gesture| session.make(gesture)
                        on_cancel=move || session.premove.set(None)
                    />
                    <ResizeHandle />
                </div>
                <PlayerBar session color=session.bottom />
            </div>
            <section class="panel card" aria-label="Game">
                <Status session />
                <Notices session />
                <Show when=move || shows_evaluation.get()>
                    <EngineLine session analysis />
                </Show>
                <History session />
                <Navigation session />
                <Controls session />
                <div class="panel-foot">
                    {session.confirmed.read_untracked().has_human().then(|| view! { <MoveEntry session /> })}
                    <NewGame session />
                </div>
            </section>
            <Commentary session />
        </main>
    }
}
