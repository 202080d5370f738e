//! What the user can do to a game. Each action is one request, and its failure becomes a notice.

use engine::Color;
use leptos::prelude::*;
use model::{ApiError, GameId, Gesture, Line, Move, Proposal};

use super::session::Session;
use crate::api;
use crate::task::spawn_for;

impl Session {
    /// Plays a gesture from the board, or keeps it as the premove.
    pub fn play_or_premove(self, gesture: Gesture) {
        if self.can_move() {
            self.play(&gesture.code);
        } else {
            self.premove.set(Some(gesture));
        }
    }

    /// Shows a move at once and then sends it. An illegal code, such as an outdated premove, is dropped. The
    /// user is told why if a capture is compulsory.
    pub fn play(self, code: &str) {
        let game = self.confirmed.read();
        let Some(mv) = game.legal.iter().find(|mv| mv.code == code).cloned() else {
            return self.notice.set(game.compulsion.clone());
        };
        drop(game);
        self.hint.set(None);
        self.send_move(mv);
    }

    /// Plays a typed move. Text that does not exactly match a legal move goes to the server, which parses it
    /// or explains the error.
    pub fn play_text(self, text: String, on_accepted: impl FnOnce() + 'static) {
        self.show_latest();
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
        self.query_position(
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
        self.show_latest();
        self.ask_for_advice(
            |Line { variant, fen, moves }, id| api::hint(variant, fen, Some(moves), Some(id)),
            move |mv| {
                self.hint_reason.set(None);
                self.hint.set(Some(mv));
            },
        );
    }

    pub fn ask_why(self) {
        self.ask_for_advice(
            |Line { variant, fen, moves }, id| api::hint_reason(variant, fen, Some(moves), Some(id)),
            move |reason| self.hint_reason.set(Some(reason)),
        );
    }

    /// Asks for advice on the current position. The request names the game, which the server then makes unrated.
    fn ask_for_advice<T: 'static, F>(
        self,
        ask: impl FnOnce(Line, GameId) -> F + 'static,
        on_answer: impl FnOnce(T) + 'static,
    ) where
        F: Future<Output = Result<T, ApiError>> + 'static,
    {
        if std::mem::replace(&mut self.awaits_advice.write(), true) {
            return;
        }
        let ask = move |line: Line| async move {
            let answer = async { ask(line, self.stored_id().await?).await }.await;
            self.awaits_advice.set(false);
            answer
        };
        self.query_position(ask, on_answer);
    }

    pub fn undo(self) {
        self.premove.set(None);
        self.request("undo", move |id, ply| api::undo(id, ply, Some(self.confirmed.read().revision)));
    }

    pub fn restart(self) {
        self.premove.set(None);
        self.request("restart", |id, ply| api::restart(id, Some(ply)));
    }

    pub fn resign(self, color: Color) {
        self.request("resign", move |id, _| api::resign(id, color));
    }

    pub fn play_on(self) {
        self.request("play on", |id, _| api::play_on(id));
    }

    /// Offers the engine a draw. It has declined if the game is still going on in the reply.
    pub fn offer_engine_a_draw(self) {
        self.request("offer draw", move |id, ply| async move {
            let reply = api::offer(id, Proposal::Draw, Some(ply)).await;
            self.is_draw_declined.set(reply.as_ref().is_ok_and(|game| !game.is_over()));
            reply
        });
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

    pub fn take_seat(self) {
        self.request("take seat", |id, _| api::take_seat(id));
    }

    pub fn propose(self, kind: Proposal) {
        let name = match kind {
            Proposal::Draw => "offer draw",
            Proposal::Takeback => "ask for takeback",
            Proposal::Rematch => "offer rematch",
        };
        self.request(name, move |id, ply| api::offer(id, kind, Some(ply)));
    }

    pub fn answer(self, kind: Proposal, accept: bool) {
        let name = match kind {
            Proposal::Draw => "answer draw",
            Proposal::Takeback => "answer takeback",
            Proposal::Rematch => "answer rematch",
        };
        self.request(name, move |id, ply| api::answer(id, kind, accept, Some(ply)));
    }

    pub fn abort(self) {
        self.request("abort", |id, _| api::abort(id));
    }

    /// Ends a game that the opponent has left, as a win or as a draw.
    pub fn claim(self, as_draw: bool) {
        self.request("claim", move |id, _| api::claim(id, Some(as_draw)));
    }

    /// Asks for the game again, which also restarts an engine that failed.
    pub fn refresh(self) {
        self.request("game", |id, _| api::game(id));
    }

    /// Asks about the current position. The answer is dropped if the game has moved on meanwhile.
    fn query_position<T, F>(self, ask: impl FnOnce(Line) -> F, on_answer: impl FnOnce(T) + 'static)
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
                Err(error) => self.show_error(&error),
            }
        });
    }
}
