//! The state of a lesson. It checks the learner's moves against the lesson's steps, and plays the replies.

use leptos::prelude::*;
use model::{ApiError, Gesture, Line, Move, Snapshot};

use crate::api;
use crate::arena::{Resolution, TentativeMove};
use crate::board::{MoveOptions, speak_move};
use crate::course::{Lesson, Step};
use crate::sound::Sounds;

/// What the lesson tells the learner at the moment.
#[derive(Clone, PartialEq)]
pub enum Feedback {
    /// The current step's task. It holds the opponent's last reply in words, if there was one.
    Task(Option<String>),
    Wrong(String),
    Solved,
}

/// One lesson being played.
#[derive(Clone, Copy)]
pub struct LessonState {
    pub lesson: &'static Lesson,
    pub position: RwSignal<Snapshot>,
    pub tentative: TentativeMove,
    pub feedback: RwSignal<Feedback>,
    pub hint: RwSignal<Option<Gesture>>,
    sounds: Sounds,
}

impl LessonState {
    pub fn new(lesson: &'static Lesson, start: Snapshot) -> LessonState {
        LessonState {
            lesson,
            position: RwSignal::new(start),
            tentative: TentativeMove::default(),
            feedback: RwSignal::new(Feedback::Task(None)),
            hint: RwSignal::new(None),
            sounds: Sounds::current(),
        }
    }

    pub fn restart(self, start: Snapshot) {
        self.position.set(start);
        self.tentative.show(None);
        self.feedback.set(Feedback::Task(None));
    }

    pub fn step(self) -> &'static Step {
        &self.lesson.steps[self.position.read().ply / 2]
    }

    pub fn options(self) -> MoveOptions {
        if self.tentative.is_shown() {
            MoveOptions::default()
        } else {
            MoveOptions::legal(&self.position.read())
        }
    }

    pub fn show_answer(self) {
        self.hint.set(
            first(&self.position.read().legal, |notation| self.step().answer(notation))
                .map(|mv| mv.gesture()),
        );
    }

    pub fn play(self, gesture: &Gesture) {
        let Some(mv) = self.position.read().legal.iter().find(|mv| mv.code == gesture.code).cloned() else {
            return;
        };
        let step = self.step();
        self.sounds.play_move(&mv);
        self.hint.set(None);
        if step.answer(&mv.notation).is_none() {
            let words = format!("Not {}. {}", mv.notation, step.nudge);
            self.tentative.begin(mv, async {}, move |()| self.reject(words));
        } else if step.replies.is_empty() {
            self.tentative.show(Some(mv));
            self.feedback.set(Feedback::Solved);
        } else {
            self.tentative.begin(mv.clone(), with_reply(self.line_with(mv.code), step), move |answer| {
                match answer {
                    Ok(position) => Resolution::Continue(Box::new(move || self.show_reply(position))),
                    Err(error) => self.reject(error.message),
                }
            });
        }
    }

    fn line_with(self, code: String) -> Line {
        let mut line = self.position.with(|position| position.line(position.ply));
        line.moves.push(code);
        line
    }

    fn reject(self, words: String) -> Resolution {
        self.feedback.set(Feedback::Wrong(words));
        Resolution::TakeBack
    }

    fn show_reply(self, position: Snapshot) {
        if let Some(reply) = position.history.last() {
            self.sounds.play_move(reply);
        }
        self.feedback.set(Feedback::Task(
            position.history.last().map(|reply| speak_move(reply, &position.start.numbering)),
        ));
        self.position.set(position);
    }
}

/// Returns the legal move that comes earliest in a list. `index` looks a move's notation up in that list.
fn first(legal: &[Move], index: impl Fn(&str) -> Option<usize>) -> Option<Move> {
    legal
        .iter()
        .filter_map(|mv| Some((index(&mv.notation)?, mv)))
        .min_by_key(|(index, _)| *index)
        .map(|(_, mv)| mv.clone())
}

/// Returns the position after a line and the step's reply to it.
async fn with_reply(Line { variant, fen, mut moves }: Line, step: &Step) -> Result<Snapshot, ApiError> {
    let after = api::inspect(variant, fen.clone(), Some(moves.clone())).await?;
    moves.extend(first(&after.legal, |notation| step.reply(notation)).map(|reply| reply.code));
    api::inspect(variant, fen, Some(moves)).await
}
