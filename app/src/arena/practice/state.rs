//! The state of a lesson, a repertoire's line or an ending. The server judges every move.

use leptos::prelude::*;
use model::{ApiError, Line, Move, Practice, Stage, Subject};

use crate::api;
use crate::arena::{Resolution, TentativeMove};
use crate::board::{MoveOptions, Scene};
use crate::widgets::Requests;

/// Why the user's last move was taken back.
#[derive(Clone, PartialEq)]
pub struct Refusal {
    pub text: String,
    pub is_mistake: bool,
}

#[derive(Clone, Copy)]
pub struct PracticeState {
    subject: StoredValue<Subject>,
    pub practice: RwSignal<Practice>,
    pub refusal: RwSignal<Option<Refusal>>,
    pub tentative: TentativeMove,
    /// How many of the moves so far are on the board.
    pub shown: RwSignal<usize>,
    pub scene: Memo<Scene>,
    pub requests: Requests,
}

impl PracticeState {
    pub fn new(subject: Subject, first: Practice) -> PracticeState {
        let shown = RwSignal::new(first.position.ply);
        let practice = RwSignal::new(first);
        let tentative = TentativeMove::default();
        let scene = Memo::new(move |_| {
            let position = &practice.read().position;
            Scene::replay(
                &position.start,
                position.history.iter().take(shown.get()).chain(&tentative.shown()),
            )
        });
        let subject = StoredValue::new(subject);
        PracticeState {
            subject,
            practice,
            refusal: RwSignal::new(None),
            tentative,
            shown,
            scene,
            requests: Requests::default(),
        }
    }

    pub fn length(self) -> usize {
        self.practice.read().position.ply
    }

    pub fn is_over(self) -> bool {
        self.practice.read().stage.is_final()
    }

    /// Whether the board shows the position that the server last described.
    pub fn is_current(self) -> bool {
        !self.tentative.is_shown() && self.shown.get() == self.length()
    }

    pub fn options(self) -> MoveOptions {
        if self.is_current() && !self.is_over() {
            MoveOptions::legal(&self.practice.read().position)
        } else {
            MoveOptions::default()
        }
    }

    pub fn go_to(self, shown: usize) {
        if !self.tentative.is_shown() {
            self.shown.set(shown.min(self.length()));
        }
    }

    fn line(self) -> Line {
        self.practice.read().position.line(self.length())
    }

    fn show(self, practice: Practice) {
        self.tentative.show(None);
        self.refusal.set(None);
        self.shown.set(practice.position.ply);
        self.practice.set(practice);
    }

    pub fn refuse(self, text: String, is_mistake: bool) {
        self.refusal.set(Some(Refusal { text, is_mistake }));
    }

    pub fn play(self, code: &str) {
        let found = self.practice.read().position.legal.iter().find(|mv| mv.code == code).cloned();
        let Some(mv) = found.filter(|_| self.is_current() && !self.is_over()) else { return };
        let request = api::practice_move(self.subject.get_value(), self.line(), Some(code.into()));
        self.refusal.set(None);
        self.tentative.begin(mv, request, move |answer| self.resolve(answer));
    }

    fn resolve(self, answer: Result<Practice, ApiError>) -> Resolution {
        match answer {
            Ok(next) if next.position.ply > self.length() + 1 => {
                Resolution::Continue(Box::new(move || self.show(next)))
            }
            Ok(next) if next.position.ply > self.length() => {
                self.show(next);
                Resolution::Keep
            }
            Ok(same) => {
                self.practice.write().counts = same.counts;
                self.refuse(same.comment, same.stage == Stage::Wrong);
                Resolution::TakeBack
            }
            Err(error) => {
                self.refuse(error.message, false);
                Resolution::TakeBack
            }
        }
    }

    pub fn play_text(self, text: String, on_accepted: Callback<()>) {
        let Line { variant, fen, mut moves } = self.line();
        moves.push(text);
        self.requests.send(async move {
            let after = api::inspect(variant, fen, Some(moves)).await?;
            self.go_to(usize::MAX);
            // While the last move is still being answered, the text stays in its field.
            if let Some(Move { code, .. }) =
                after.history.last().filter(|_| self.is_current() && after.ply == self.length() + 1)
            {
                self.play(code);
                on_accepted.run(());
            }
            Ok(())
        });
    }

    pub fn ask_for_hint(self) {
        let request = api::practice_move(self.subject.get_value(), self.line(), None);
        self.requests.send(async move {
            let Practice { hint, counts, position, .. } = request.await?;
            if position.fen == self.practice.read().position.fen {
                self.go_to(usize::MAX);
                self.practice.update(|practice| (practice.hint, practice.counts) = (hint, counts));
            }
            Ok(())
        });
    }

    /// Starts again or, in a repertoire, goes on to the next line.
    pub fn begin(self) {
        let request = api::begin_practice(self.subject.get_value());
        self.requests.send(async move { request.await.map(|practice| self.show(practice)) });
    }
}
