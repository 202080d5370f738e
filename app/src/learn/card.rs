//! One lesson's board: it checks the learner's moves against the line, and plays the replies.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{Gesture, Line, Move, Snapshot};

use super::Lesson;
use crate::api;
use crate::board::{Arrow, Board, Offer, Scene, speak_move};
use crate::flow::live;
use crate::settings::Settings;
use crate::sound;
use crate::task::spawn_for;
use crate::widgets::Icon;

/// How long a move stays on the board before it is answered or taken back.
const BEAT_MILLIS: u32 = 600;

#[derive(Clone, PartialEq)]
enum Feedback {
    Task,
    /// The reply, in words.
    Continue(String),
    Wrong,
    Solved,
    Failed(String),
}

#[derive(Clone, Copy)]
struct Attempt {
    lesson: &'static Lesson,
    position: RwSignal<Snapshot>,
    /// The learner's move, while it waits for its answer.
    pending: RwSignal<Option<Move>>,
    feedback: RwSignal<Feedback>,
    hint: RwSignal<Option<Gesture>>,
    settings: RwSignal<Settings>,
}

impl Attempt {
    fn offer(self) -> Offer {
        if self.pending.read().is_some() { Offer::default() } else { Offer::legal(&self.position.read()) }
    }

    fn find(self, is_wanted: impl Fn(&Move) -> bool) -> Option<Move> {
        self.position.read().legal.iter().find(|mv| is_wanted(mv)).cloned()
    }

    fn is_answer(self, mv: &Move) -> bool {
        self.lesson.answers(self.position.read().ply).any(|answer| answer == mv.notation)
    }

    fn sound(self, mv: &Move) {
        if self.settings.get().sound {
            sound::play_move(mv);
        }
    }

    fn play(self, gesture: &Gesture) {
        let Some(mv) = self.find(|mv| mv.code == gesture.code) else { return };
        self.sound(&mv);
        self.hint.set(None);
        self.pending.set(Some(mv.clone()));
        let reply = self.lesson.answers(self.position.read().ply + 1).next();
        match (self.is_answer(&mv), reply) {
            (true, None) => self.feedback.set(Feedback::Solved),
            (true, Some(reply)) => spawn_for(self.position, self.answer(mv, reply)),
            (false, _) => {
                self.feedback.set(Feedback::Wrong);
                spawn_for(self.position, async move {
                    TimeoutFuture::new(BEAT_MILLIS).await;
                    self.pending.set(None);
                });
            }
        }
    }

    async fn answer(self, mv: Move, reply: &'static str) {
        let Line { variant, fen, mut moves } = self.position.with(|position| position.line(position.ply));
        moves.extend([mv.code, reply.into()]);
        let (result, ()) =
            futures::join!(api::inspect(variant, fen, Some(moves)), TimeoutFuture::new(BEAT_MILLIS));
        self.pending.set(None);
        match result {
            Ok(position) => {
                if let Some(reply) = position.history.last() {
                    self.sound(reply);
                    self.feedback.set(Feedback::Continue(speak_move(reply, &position.start.numbering)));
                }
                self.position.set(position);
            }
            Err(error) => self.feedback.set(Feedback::Failed(error.message)),
        }
    }
}

#[component]
pub fn LessonCard(lesson: &'static Lesson, start: Snapshot) -> impl IntoView {
    let bottom = start.turn;
    let attempt = Attempt {
        lesson,
        position: RwSignal::new(start.clone()),
        pending: RwSignal::new(None),
        feedback: RwSignal::new(Feedback::Task),
        hint: RwSignal::new(None),
        settings: Settings::current(),
    };
    let Attempt { position, pending, feedback, hint, .. } = attempt;
    let scene = Memo::new(move |_| {
        let (position, pending) = (position.read(), pending.read());
        Scene::replay(&position.start, position.history.iter().chain(pending.as_ref()))
    });
    let is_solved = move || feedback.get() == Feedback::Solved;
    let words = move || match feedback.get() {
        Feedback::Task => lesson.task.into(),
        Feedback::Continue(reply) => format!("{reply} Your move again."),
        Feedback::Wrong => lesson.nudge.into(),
        Feedback::Solved => lesson.praise.into(),
        Feedback::Failed(reason) => reason,
    };
    let help_or_reset = move |_| {
        if is_solved() {
            position.set(start.clone());
            pending.set(None);
            feedback.set(Feedback::Task);
        } else {
            hint.set(attempt.find(|mv| attempt.is_answer(mv)).map(|mv| mv.gesture()));
        }
    };
    view! {
        <div class="task" class:solved=is_solved class:wrong=move || feedback.get() == Feedback::Wrong>
            {Icon::Tick.view()}
            <p role="status">{live(words)}</p>
            <button type="button" class="button" on:click=help_or_reset>
                {live(move || if is_solved() { "Again" } else { "Show me" })}
            </button>
        </div>
        <Board
            label=format!("Board: {}", lesson.title)
            scene
            offer=Memo::new(move |_| attempt.offer())
            bottom
            arrows=move || Arrow::hint(hint.get())
            on_move=move |gesture: Gesture| attempt.play(&gesture)
            on_refusal=move |reason| feedback.set(Feedback::Failed(reason))
        />
    }
}
