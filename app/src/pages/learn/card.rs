//! One lesson's board: it checks the learner's moves against the line, and plays the replies.

use leptos::prelude::*;
use model::{Gesture, Line, Move, Snapshot};

use super::Lesson;
use crate::api;
use crate::arena::{Trial, Verdict};
use crate::board::{Arrow, Board, MoveOptions, Scene, speak_move};
use crate::flow::live;
use crate::sound::Sounds;
use crate::widgets::Icon;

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
    trial: Trial,
    feedback: RwSignal<Feedback>,
    hint: RwSignal<Option<Gesture>>,
    sounds: Sounds,
}

impl Attempt {
    fn options(self) -> MoveOptions {
        if self.trial.is_shown() { MoveOptions::default() } else { MoveOptions::legal(&self.position.read()) }
    }

    fn find(self, is_wanted: impl Fn(&Move) -> bool) -> Option<Move> {
        self.position.read().legal.iter().find(|mv| is_wanted(mv)).cloned()
    }

    fn is_answer(self, mv: &Move) -> bool {
        self.lesson.answers(self.position.read().ply).any(|answer| answer == mv.notation)
    }

    fn play(self, gesture: &Gesture) {
        let Some(mv) = self.find(|mv| mv.code == gesture.code) else { return };
        self.sounds.play_move(&mv);
        self.hint.set(None);
        let reply = self.lesson.answers(self.position.read().ply + 1).next();
        match (self.is_answer(&mv), reply) {
            (true, None) => {
                self.trial.show(Some(mv));
                self.feedback.set(Feedback::Solved);
            }
            (true, Some(reply)) => self.answer(mv, reply),
            (false, _) => self.trial.begin(mv, async {}, move |()| self.reject(Feedback::Wrong)),
        }
    }

    fn answer(self, mv: Move, reply: &'static str) {
        let Line { variant, fen, mut moves } = self.position.with(|position| position.line(position.ply));
        moves.extend([mv.code.clone(), reply.into()]);
        self.trial.begin(mv, api::inspect(variant, fen, Some(moves)), move |answer| match answer {
            Ok(position) => Verdict::Continue(Box::new(move || self.show_reply(position))),
            Err(error) => self.reject(Feedback::Failed(error.message)),
        });
    }

    fn reject(self, feedback: Feedback) -> Verdict {
        self.feedback.set(feedback);
        Verdict::TakeBack
    }

    fn show_reply(self, position: Snapshot) {
        if let Some(reply) = position.history.last() {
            self.sounds.play_move(reply);
            self.feedback.set(Feedback::Continue(speak_move(reply, &position.start.numbering)));
        }
        self.position.set(position);
    }
}

#[component]
pub fn LessonCard(lesson: &'static Lesson, start: Snapshot) -> impl IntoView {
    let bottom = start.turn;
    let attempt = Attempt {
        lesson,
        position: RwSignal::new(start.clone()),
        trial: Trial::default(),
        feedback: RwSignal::new(Feedback::Task),
        hint: RwSignal::new(None),
        sounds: Sounds::current(),
    };
    let Attempt { position, trial, feedback, hint, .. } = attempt;
    let scene = Memo::new(move |_| {
        let (position, tried) = (position.read(), trial.shown());
        Scene::replay(&position.start, position.history.iter().chain(&tried))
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
            trial.show(None);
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
            options=Memo::new(move |_| attempt.options())
            bottom
            arrows=move || Arrow::hint(hint.get())
            on_move=move |gesture: Gesture| attempt.play(&gesture)
            on_refusal=move |reason| feedback.set(Feedback::Failed(reason))
        />
    }
}
