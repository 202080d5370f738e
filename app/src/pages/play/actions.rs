//! What the user can do to a game. Each action is one request, and its failure becomes a notice.

use engine::Color;
use leptos::prelude::*;
use model::{Aid, ApiError, Gesture, Line, Move, Proposal};

use super::session::Session;
use crate::api;
use crate::task::spawn_for;

impl Session {
    /// Plays a gesture from the board, or keeps it as the premove.
    pub fn make(self, gesture: Gesture) {
        if self.can_move() {
            self.play(&gesture.code);
        } else {
            self.premove.set(Some(gesture));
        }
    }

    /// Shows a move at once and then sends it. A code that is not legal, as a premove may turn out
    /// to be, is dropped, with the reason if a rule compels another.
    pub fn play(self, code: &str) {
        let game = self.confirmed.read();
        let Some(mv) = game.legal.iter().find(|mv| mv.code == code).cloned() else {
            return self.notice.set(game.compulsion.clone());
        };
        drop(game);
        self.hint.set(None);
        self.send_move(mv);
    }

    /// Plays a typed move. What is not spelled exactly as in the list, the server reads or explains.
    pub fn play_text(self, text: String, on_accepted: impl FnOnce() + 'static) {
        self.follow_the_game();
        if !self.can_move() {
            let reason =
                if self.confirmed.read().is_over() { "The game is over." } else { "It is not your turn." };
            return self.notice.set(Some(reason.into()));
        }
        let is_meant = |mv: &&Move| mv.code == text || mv.notation.trim_end_matches(['+', '#']) == text;
        let listed = self.confirmed.read().legal.iter().find(is_meant).map(|mv| mv.code.clone());
        if let Some(code) = listed {
            self.play(&code);
            return on_accepted();
        }
        self.consult(
            |Line { variant, fen, moves }| api::inspect(variant, fen, Some([moves, vec![text]].concat())),
            move |after| {
                if let Some(mv) = after.history.last() {
                    self.play(&mv.code);
                    on_accepted();
                }
            },
        );
    }

    pub fn ask_for_hint(self) {
        self.follow_the_game();
        self.consult(
            |Line { variant, fen, moves }| api::hint(variant, fen, Some(moves)),
            move |mv| {
                self.hint_reason.set(None);
                self.hint.set(Some(mv));
                self.unrate(Aid::Hint);
            },
        );
    }

    pub fn ask_why(self) {
        self.consult(
            |Line { variant, fen, moves }| api::hint_reason(variant, fen, Some(moves)),
            move |reason| self.hint_reason.set(Some(reason)),
        );
    }

    pub fn unrate(self, aid: Aid) {
        if self.is_at_stake() {
            self.request("unrate", move |id, _| api::unrate(id, aid));
        }
    }

    pub fn undo(self) {
        self.premove.set(None);
        self.request("undo", api::undo);
    }

    pub fn restart(self) {
        self.premove.set(None);
        self.request("restart", |id, ply| api::restart(id, Some(ply)));
    }

    pub fn resign(self, color: Color) {
        self.request("resign", move |id, _| api::resign(id, color));
    }

    pub fn pause(self, paused: bool) {
        self.request("pause", move |id, _| api::pause(id, paused));
    }

    pub fn step(self) {
        self.request("step", |id, _| api::step(id));
    }

    pub fn join(self, name: String) {
        self.request("join", move |id, _| api::join(id, Some(name)));
    }

    pub fn propose(self, kind: Proposal) {
        self.request(["offer draw", "ask for takeback", "offer rematch"][kind as usize], move |id, ply| {
            api::offer(id, kind, Some(ply))
        });
    }

    pub fn answer(self, kind: Proposal, accept: bool) {
        self.request(["answer draw", "answer takeback", "answer rematch"][kind as usize], move |id, ply| {
            api::answer(id, kind, accept, Some(ply))
        });
    }

    pub fn abort(self) {
        self.request("abort", |id, _| api::abort(id));
    }

    pub fn claim(self, as_draw: bool) {
        self.request("claim", move |id, _| api::claim(id, Some(as_draw)));
    }

    /// Asks for the game again, which also restarts an engine that failed.
    pub fn refresh(self) {
        self.request("game", |id, _| api::game(id));
    }

    /// Asks about the current position. The answer is dropped if the game has moved on meanwhile.
    fn consult<T, F>(self, ask: impl FnOnce(Line) -> F, on_answer: impl FnOnce(T) + 'static)
    where
        F: Future<Output = Result<T, ApiError>> + 'static,
    {
        let position = move || self.confirmed.with(|game| game.line(game.ply));
        let asked_about = position();
        let question = ask(position());
        self.notice.set(None);
        spawn_for(self.confirmed, async move {
            let answer = question.await;
            match answer {
                _ if position() != asked_about || !self.can_move() => {}
                Ok(answer) => on_answer(answer),
                Err(error) => self.complain(&error),
            }
        });
    }
}
