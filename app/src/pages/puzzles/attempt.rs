//! One puzzle being solved. The server judges every move.

use engine::Square;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{ApiError, Line, Puzzle, Stage};

use crate::api;
use crate::arena::{PAUSE_MILLIS, Trial, Verdict};
use crate::board::{MoveOptions, Scene};
use crate::task::spawn_for;

#[derive(Clone, Copy)]
pub struct Attempt {
    pub puzzle: RwSignal<Puzzle>,
    pub trial: Trial,
    /// How many moves are on the board.
    pub shown: RwSignal<usize>,
    pub hint: RwSignal<Option<Square>>,
    pub notice: RwSignal<Option<String>>,
    pub scene: Memo<Scene>,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        let (puzzle, trial, shown) = (RwSignal::new(puzzle), Trial::default(), RwSignal::new(0));
        let scene = Memo::new(move |_| {
            let (position, tried) = (&puzzle.read().position, trial.shown());
            Scene::replay(&position.start, position.history.iter().take(shown.get()).chain(&tried))
        });
        Attempt { puzzle, trial, shown, hint: RwSignal::new(None), notice: RwSignal::new(None), scene }
    }

    pub fn is_over(self) -> bool {
        self.puzzle.read().stage.is_final()
    }

    pub fn length(self) -> usize {
        self.puzzle.read().position.ply
    }

    pub fn can_move(self) -> bool {
        !self.is_over() && !self.trial.is_shown() && self.shown.get() == self.length()
    }

    pub fn options(self) -> MoveOptions {
        let position = &self.puzzle.read().position;
        match self.can_move() {
            true => MoveOptions::legal(position),
            false => MoveOptions::default(),
        }
    }

    fn progress(self) -> (String, Line) {
        self.puzzle.with(|puzzle| (puzzle.id.clone(), puzzle.position.line(puzzle.position.ply)))
    }

    fn run(self, task: impl Future<Output = Result<(), ApiError>> + 'static) {
        self.notice.set(None);
        spawn_for(self.puzzle, async move {
            if let Err(error) = task.await {
                self.notice.set(Some(error.message));
            }
        });
    }

    pub fn play(self, code: &str) {
        let found = self.puzzle.read().position.legal.iter().find(|mv| mv.code == code).cloned();
        let Some(mv) = found.filter(|_| self.can_move()) else { return };
        let (id, Line { mut moves, .. }) = self.progress();
        moves.push(mv.code.clone());
        self.notice.set(None);
        self.trial.begin(mv, api::puzzle_move(id, moves), move |answer| match answer {
            Ok(puzzle) if puzzle.stage.is_final() => {
                self.advance(puzzle);
                Verdict::Keep
            }
            Ok(puzzle) => {
                self.puzzle.write().stage = puzzle.stage;
                Verdict::Continue(Box::new(move || self.advance(puzzle)))
            }
            Err(error) => {
                self.notice.set(Some(error.message));
                Verdict::TakeBack
            }
        });
    }

    fn advance(self, puzzle: Puzzle) {
        if puzzle.stage != Stage::Wrong {
            self.hint.set(None);
        }
        self.trial.show(None);
        self.shown.set(puzzle.position.ply);
        self.puzzle.set(puzzle);
    }

    pub fn play_text(self, text: String, on_accepted: Callback<()>) {
        let (_, Line { variant, fen, mut moves }) = self.progress();
        moves.push(text);
        self.run(async move {
            if let Some(mv) = api::inspect(variant, fen, Some(moves)).await?.history.last() {
                self.play(&mv.code);
                on_accepted.run(());
            }
            Ok(())
        });
    }

    pub fn ask_for_hint(self) {
        let (id, Line { moves, .. }) = self.progress();
        self.run(
            async move { api::puzzle_hint(id, Some(moves)).await.map(|square| self.hint.set(Some(square))) },
        );
    }

    /// Plays the rest of the solution, unless the user takes over the stepping.
    pub fn reveal(self) {
        let (id, _) = self.progress();
        self.run(async move {
            self.puzzle.set(api::puzzle_solution(id).await?);
            self.hint.set(None);
            for ply in self.shown.get()..self.length() {
                self.shown.set(ply + 1);
                TimeoutFuture::new(2 * PAUSE_MILLIS).await;
                if self.shown.get() != ply + 1 {
                    break;
                }
            }
            Ok(())
        });
    }
}
