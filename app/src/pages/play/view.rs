//! One game on the screen: the board between its players, and the panel beside it.

use leptos::prelude::*;
use leptos_meta::Title;
use model::{Choices, Gesture, Home, Move, Snapshot, Subscription, Update, Variant};

use super::announcer::Announcer;
use super::clock;
use super::coach::{Coach, CoachSays};
use super::confirm::Confirmer;
use super::controls::{Controls, Navigation};
use super::details::{Details, OwnSideChoice};
use super::ending::{self, Banner};
use super::evaluation::{EngineLine, EvalBarSwitch, chances};
use super::friend::FriendPrompts;
use super::history::History;
use super::invitation::Invitation;
use super::overview::Overview;
use super::player_bar::PlayerBar;
use super::post_game::PostGame;
use super::session::Session;
use super::status::{Notices, OpeningAndRating, Status};
use crate::arena::{EvalBar, MoveEntry, ResizeHandle, connect};
use crate::board::{Arrow, Board};
use crate::flow::{Show, live};
use crate::settings::Settings;
use crate::widgets::ErrorPage;

/// One game, or a message if it is deleted while on the screen. `home` is given only on the front page.
#[component]
pub fn GameView(snapshot: Snapshot, home: Option<Home>, on_stored: Callback<model::GameId>) -> impl IntoView {
    let session = Session::new(snapshot, on_stored);
    let gone = || view! { <ErrorPage message="This game has been deleted." status=404 /> };
    view! {
        <Show when=move || !session.is_deleted.get() fallback=gone>
            <LiveView session home=home.clone() />
        </Show>
    }
}

/// The board and the panel of a game, kept up to date over the WebSocket.
#[component]
fn LiveView(session: Session, home: Option<Home>) -> impl IntoView {
    let settings = Settings::current();
    let variant = session.confirmed.read_untracked().variant;
    let is_newcomer = home.as_ref().is_some_and(|home| !home.is_returning);
    let coach = Coach::new(session, is_newcomer);
    let bar = EvalBarSwitch::new(session);
    let shows_evaluation = bar.is_on;
    let confirmer = Confirmer::new(session, bar, coach);
    let analysis = RwSignal::new(None);
    let subscription = Memo::new(move |_| {
        let game = session.confirmed.read();
        Subscription {
            game: game.id.clone(),
            analyse: shows_evaluation.get().then(|| game.line(session.scene.read().ply)),
            ..Subscription::default()
        }
    });
    connect(subscription, session.is_online, move |update| match update {
        Update::Snapshot(snapshot) => session.receive(*snapshot),
        Update::Analysis(latest) => analysis.set(Some(latest)),
        Update::Error(error) => session.show_error(&error),
        _ => {}
    });
    let type_move = move |(text, on_accepted): (String, Callback<()>)| {
        session.play_text(text, move || _ = on_accepted.try_run(()));
    };
    clock::keep_time(session);
    let is_between_friends = session.confirmed.read_untracked().friends.is_some();
    let is_timed = session.confirmed.read_untracked().clock.is_some();
    let tags = session.confirmed.read_untracked().tags.clone();
    // `/` reuses the last game's choices whatever its variant was. `/checkers` reuses only those of a
    // checkers game.
    let suits_page = |last: &Choices| variant == Variant::default() || last.variant == variant;
    let last_choices = home.as_ref().and_then(|home| home.last_choices).filter(suits_page);
    let has_begun = Memo::new(move |_| session.ply_count() > 0 || session.confirmed.read().id.is_some());
    let choices = Memo::new(move |_| {
        last_choices.filter(|_| !has_begun.get()).unwrap_or_else(|| session.confirmed.with(Choices::of))
    });
    let is_seated = Memo::new(move |_| !session.confirmed.read().seats.is_empty());
    let open_seat = Memo::new(move |_| {
        session.confirmed.with(|game| {
            game.open_seat().filter(|_| !game.is_over() && (game.can_join() || !game.seats.is_empty()))
        })
    });

    let sheet = move || match (
        open_seat.get().map(|seat| (seat, is_seated.get())),
        home.clone().filter(|home| home.is_returning && !has_begun.get()),
    ) {
        (Some((seat, _)), _) => view! { <Invitation session seat /> }.into_any(),
        (_, Some(home)) => view! { <Overview home variant /> }.into_any(),
        _ => view! { <History session is_newcomer /> }.into_any(),
    };
    let unless_browsing = move |gesture: Option<Gesture>| gesture.filter(|_| !session.is_browsing());
    view! {
        <Title text=format!("Hoplite: {}", variant.title().to_ascii_lowercase()) />
        <main class="board-page with-players play" class:timed=is_timed class:finished=move || session.confirmed.read().is_over() class:with-gauge=shows_evaluation>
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
                        badges=move || if session.is_browsing() { Vec::new() } else { [coach.frames(), ending::badges(&session.confirmed.read())].concat() }
                        quick_rook=move || settings.get().quick_rook
                        on_move=move |gesture| session.play_or_premove(gesture)
                        on_cancel=move || session.premove.set(None)
                        on_refusal=move |reason| session.notice.set(Some(reason))
                        on_jumping=move |is_jumping| {
                            session.is_jumping.set(is_jumping);
                            if is_jumping {
                                session.notice.set(None);
                            }
                        }
                    />
                    <Banner session />
                    <ResizeHandle />
                </div>
                <PlayerBar session color=session.bottom />
            </div>
            <section class="panel card" aria-label="Game">
                <Status session />
                <PostGame session />
                <CoachSays coach />
                <Notices session has_bar=shows_evaluation />
                {is_between_friends.then(|| view! { <FriendPrompts session /> })}
                {tags.map(|tags| view! { <OwnSideChoice session /><Details tags /> })}
                <Show when=move || shows_evaluation.get()>
                    <EngineLine session analysis />
                </Show>
                <OpeningAndRating session has_bar=shows_evaluation />
                {live(sheet)}
                <Navigation session confirmer />
                <Controls session confirmer choices />
                {live(move || is_seated.get().then(|| view! { <MoveEntry examples=variant.style().move_examples on_submit=type_move /> }))}
            </section>
            <Announcer session />
        </main>
    }
}
