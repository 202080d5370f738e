//! What the user can do to a game. Each action is one request, and its failure becomes a notice.

use leptos::prelude::*;
use model::{ApiError, ErrorKind, Gesture, Line, Move, Proposal, Snapshot};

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
        let (ply, code) = (game.ply, mv.code.clone());
        drop(game);
        self.pending.set(Some(mv));
        self.hint.set(None);
        self.request(move |id, _| api::play(id, ply, code));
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
            move |mv| self.hint.set(Some(mv)),
        );
    }

    pub fn undo(self) {
        self.premove.set(None);
        self.request(api::undo);
    }

    pub fn restart(self) {
        self.premove.set(None);
        self.request(|id, ply| api::restart(id, Some(ply)));
    }

    pub fn resign(self) {
        let color = self.resigner();
        self.request(move |id, _| api::resign(id, color));
    }

    pub fn pause(self, paused: bool) {
        self.request(move |id, _| api::pause(id, paused));
    }

    pub fn step(self) {
        self.request(|id, _| api::step(id));
    }

    pub fn join(self, name: String) {
        self.request(move |id, _| api::join(id, Some(name)));
    }

    pub fn propose(self, kind: Proposal) {
        self.request(move |id, _| api::offer(id, kind));
    }

    pub fn answer(self, kind: Proposal, accept: bool) {
        self.request(move |id, _| api::answer(id, kind, accept));
    }

    pub fn claim(self, as_draw: bool) {
        self.request(move |id, _| api::claim(id, Some(as_draw)));
    }

    /// Asks for the game again, which also restarts an engine that failed.
    pub fn refresh(self) {
        self.request(|id, _| api::game(id));
    }

    /// Asks about the current position. The answer is dropped if the game has moved on meanwhile.
    fn consult<T, F>(self, ask: impl FnOnce(Line) -> F, on_answer: impl FnOnce(T) + 'static)
    where
        F: Future<Output = Result<T, ApiError>> + 'static,
    {
        let (revision, line) = self.confirmed.with(|game| (game.revision, game.line(game.ply)));
        let question = ask(line);
        self.notice.set(None);
        spawn_for(self.confirmed, async move {
            let answer = question.await;
            match answer {
                _ if self.confirmed.read().revision != revision || !self.can_move() => {}
                Ok(answer) => on_answer(answer),
                Err(error) => self.complain(&error),
            }
        });
    }

    /// Sends a change, giving `call` the game's id and ply.
    fn request<F>(self, call: impl FnOnce(String, usize) -> F + 'static)
    where
        F: Future<Output = Result<Snapshot, ApiError>>,
    {
        self.notice.set(None);
        self.follow_the_game();
        let requests = self.requests.get_value();
        spawn_for(self.confirmed, async move {
            let _turn = requests.lock().await;
            let result = async {
                let id = self.stored_id().await?;
                let ply = self.confirmed.read().ply;
                call(id, ply).await
            };
            match result.await {
                Ok(snapshot) => self.receive(snapshot),
                Err(error) => self.recover(&error).await,
            }
        });
    }

    async fn stored_id(self) -> Result<String, ApiError> {
        if let Some(id) = self.confirmed.with(|game| game.id.clone()) {
            return Ok(id);
        }
        let Snapshot { variant, white, black, fen, .. } = self.confirmed.get();
        let stored = api::new_game(variant, Some(fen), white, black, None, None).await?;
        let id = stored.id.clone().unwrap_or_default();
        self.receive(stored);
        self.on_stored.run(id.clone());
        Ok(id)
    }

    /// Snaps a refused move back, says why, and catches up if the page was behind.
    async fn recover(self, error: &ApiError) {
        self.pending.set(None);
        self.complain(error);
        if error.kind == ErrorKind::Conflict
            && let Some(id) = self.confirmed.with(|game| game.id.clone())
            && let Ok(snapshot) = api::game(id).await
        {
            self.receive(snapshot);
        }
    }

    pub fn complain(self, error: &ApiError) {
        match error.kind {
            ErrorKind::Unreachable => self.is_online.set(false),
            _ => self.notice.set(Some(error.message.clone())),
        }
    }
}
