//! One game on the screen: the board between its players, and the panel beside it.

use leptos::prelude::*;
use leptos_meta::Title;
use model::{Gesture, Move, Snapshot, Subscription, Update};

use super::clock;
use super::commentary::Commentary;
use super::controls::{Afterwards, Controls, Navigation};
use super::details::Details;
use super::evaluation::{EngineLine, chances};
use super::friend::BetweenFriends;
use super::history::History;
use super::invitation::Invitation;
use super::player_bar::PlayerBar;
use super::session::Session;
use super::status::{Notices, Status};
use crate::arena::{EvalBar, MoveEntry, ResizeHandle, connect};
use crate::board::{Arrow, Board};
use crate::flow::{Show, live};
use crate::new_game::NewGame;
use crate::settings::Settings;
use crate::widgets::Missing;

#[component]
pub fn GameView(snapshot: Snapshot, on_stored: Callback<String>) -> impl IntoView {
    let session = Session::new(snapshot, on_stored);
    let gone = || view! { <Missing message="This game has been deleted." status=404 /> };
    view! {
        <Show when=move || !session.is_deleted.get() fallback=gone>
            <LiveView session />
        </Show>
    }
}

#[component]
fn LiveView(session: Session) -> impl IntoView {
    let (settings, variant) = (Settings::current(), session.confirmed.read_untracked().variant);
    let shows_evaluation =
        Memo::new(move |_| settings.get().evaluation && session.confirmed.read().allows_analysis());
    let analysis = RwSignal::new(None);
    let subscription = Memo::new(move |_| {
        let game = session.confirmed.read();
        Subscription {
            game: game.id.clone(),
            analyse: shows_evaluation.get().then(|| game.line(session.scene.read().ply)),
            lines: None,
            echoes: true,
        }
    });
    connect(subscription, session.is_online, move |update| match update {
        Update::Snapshot(snapshot) => session.receive(*snapshot),
        Update::Analysis(latest) => analysis.set(Some(latest)),
        Update::Error(error) => session.complain(&error),
        Update::Heartbeat => {}
    });
    let type_move = move |(text, on_accepted): (String, Callback<()>)| {
        session.play_text(text, move || _ = on_accepted.try_run(()));
    };
    clock::keep_time(session);
    let (is_friendly, tags) =
        session.confirmed.with_untracked(|game| (game.friends.is_some(), game.tags.clone()));
    let is_seated = Memo::new(move |_| !session.confirmed.read().seats.is_empty());
    let open_seat = Memo::new(move |_| {
        session.confirmed.with(|game| {
            game.open_seat().filter(|_| !game.is_over() && (game.can_join() || !game.seats.is_empty()))
        })
    });

    let unless_browsing = move |gesture: Option<Gesture>| gesture.filter(|_| !session.is_browsing());
    view! {
        <Title text=format!("Hoplite: {}", variant.title().to_ascii_lowercase()) />
        <main class="board-page" class:with-gauge=shows_evaluation>
            <h1 class="unseen">"The game"</h1>
            <div class="arena">
                <PlayerBar session color=move || !session.bottom.get() />
                <div class="board-frame">
                    <Show when=move || shows_evaluation.get()>
                        <EvalBar white=move || chances(session, analysis) bottom=session.bottom />
                    </Show>
                    <Board
                        label=variant.style().board
                        scene=session.scene
                        options=Memo::new(move |_| session.options())
                        bottom=session.bottom
                        arrows=move || Arrow::hint(unless_browsing(session.hint.read().as_ref().map(Move::gesture)))
                        premove=move || unless_browsing(session.premove.get())
                        on_move=move |gesture| session.make(gesture)
                        on_cancel=move || session.premove.set(None)
                        on_refusal=move |reason| session.notice.set(Some(reason))
                        on_jumping=move |is_jumping| {
                            session.is_jumping.set(is_jumping);
                            session.notice.write().take_if(|_| is_jumping);
                        }
                    />
                    <ResizeHandle />
                </div>
                <PlayerBar session color=session.bottom />
            </div>
            <section class="panel card" aria-label="Game">
                <Status session />
                <Afterwards session />
                <Notices session />
                {is_friendly.then(|| view! { <BetweenFriends session /> })}
                {tags.map(|tags| view! { <Details tags /> })}
                <Show when=move || shows_evaluation.get()>
                    <EngineLine session analysis />
                </Show>
                <p class="opening">{live(move || session.confirmed.read().opening.as_ref().map(ToString::to_string))}</p>
                {live(move || match (open_seat.get(), is_seated.get()) {
                    (Some(seat), _) => view! { <Invitation session seat /> }.into_any(),
                    (None, _) => view! { <History session /> }.into_any(),
                })}
                <Navigation session />
                <Controls session />
                <div class="panel-foot">
                    {live(move || is_seated.get().then(|| view! { <MoveEntry examples=variant.style().move_examples on_submit=type_move /> }))}
                    <NewGame like=session.confirmed />
                </div>
            </section>
            <Commentary session />
        </main>
    }
}
