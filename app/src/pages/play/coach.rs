//! The coach in a coached game: its switch, and what it says. It never holds the game up.

use engine::Square;
use leptos::prelude::*;
use model::{Aid, Remark, RemarkKind, Variant};

use super::session::Session;
use crate::api;
use crate::board::Badge;
use crate::flow::live;
use crate::settings::Settings;
use crate::task::spawn_for;

const GREETING: &str = "I will speak up after a mistake or a threat. You can take any move back.";
const SACRIFICE_GREETING: &str = "Chess tactics carry over to this game, but chess openings do not.";

#[derive(Clone, Copy)]
pub struct Coach {
    session: Session,
    pub is_on: Memo<bool>,
    set_preference: Callback<bool>,
    /// The remark on the user's last move, once the opponent has answered that move.
    remark: RwSignal<Option<Remark>>,
}

impl Coach {
    /// A newcomer's first game is coached, unless they have switched the coach off.
    pub fn new(session: Session, is_newcomer: bool) -> Coach {
        let settings = Settings::current();
        let is_on = Memo::new(move |_| {
            settings.get().coach
                && session.confirmed.with(|game| game.aid == Some(Aid::Coach) && !game.seats.is_empty())
        });
        let set_preference = Callback::new(move |is_on: bool| settings.change(|own| own.coach = is_on));
        let coach = Coach { session, is_on, set_preference, remark: RwSignal::new(None) };
        if is_newcomer && settings.get_untracked().coach {
            coach.mark_fresh_game(true);
        }
        // The position tells a move from the one that is played in its place after an undo.
        let subject = Memo::new(move |_| {
            let game = session.confirmed.read();
            let own = game.own_side()?;
            let ply = game.history.iter().rposition(|mv| mv.piece.color == own)?;
            let is_answered = (game.turn == own || game.is_over()) && session.pending.read().is_none();
            (is_on.get() && is_answered).then_some((game.id.clone()?, ply, game.fen.clone()))
        });
        Effect::new(move || {
            coach.remark.set(None);
            let Some((id, ply, fen)) = subject.get() else { return };
            spawn_for(coach.remark, async move {
                // The game goes on well enough without a remark, so a failure is not shown.
                let remark = api::remark(id.clone(), ply).await.ok().flatten();
                if subject.get() == Some((id, ply, fen)) {
                    coach.remark.set(remark);
                }
            });
        });
        coach
    }

    /// Marks a game that is not stored yet. The server learns of it with the first move.
    fn mark_fresh_game(self, is_coached: bool) {
        self.session.confirmed.update(|game| {
            game.aid = is_coached.then_some(Aid::Coach);
            game.is_rated = !is_coached;
        });
    }

    pub fn toggle(self) {
        let turns_on = !self.is_on.get();
        self.set_preference.run(turns_on);
        if self.session.confirmed.read().id.is_none() {
            self.mark_fresh_game(turns_on);
        } else if turns_on && self.session.confirmed.read().aid != Some(Aid::Coach) {
            self.session.request("coach", |id, _| api::unrate(id, Aid::Coach));
        }
    }

    pub fn frames(self) -> Vec<(Square, Badge)> {
        self.remark
            .read()
            .iter()
            .flat_map(|remark| &remark.squares)
            .map(|&square| (square, Badge::Frame))
            .collect()
    }
}

/// What the coach is saying.
#[component]
pub fn CoachSays(coach: Coach) -> impl IntoView {
    let session = coach.session;
    let is_greeting =
        Memo::new(move |_| coach.is_on.get() && !session.has_moved() && !session.confirmed.read().is_over());
    let says = move || {
        let is_sacrifice = session.confirmed.read_untracked().variant == Variant::Sacrifice;
        let greeting = (if is_sacrifice { SACRIFICE_GREETING } else { GREETING }).to_owned();
        let (text, is_mistake) = match coach.remark.get() {
            Some(Remark { kind, text, .. }) => (text, kind == RemarkKind::Mistake),
            None => is_greeting.get().then_some((greeting, false))?,
        };
        let take_back = is_mistake.then(|| view! { <button type="button" class="button" on:click=move |_| session.undo()>"Take it back"</button> });
        Some(view! { <p class="caution" class:mistake=is_mistake><b>"Coach: "</b>{text}" "{take_back}</p> })
    };
    view! { <div class="remarks coach-says" aria-live="polite">{live(says)}</div> }
}
