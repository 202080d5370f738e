//! The state of a puzzle. The server checks every move.

use engine::Square;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{ApiError, Line, Move, Puzzle, Stage};

use crate::api;
use crate::arena::{PAUSE_MILLIS, Resolution, TentativeMove};
use crate::board::{MoveOptions, Scene};
use crate::storage::Storage;
use crate::task::spawn_for;

/// The key under which the tab keeps the puzzle that the user has left for the analysis board.
const FINISHED_KEY: &str = "hoplite-finished-puzzle";

/// How long the reply to a wrong move stays on the board.
const REFUTATION_MILLIS: u32 = 3 * PAUSE_MILLIS;

/// One puzzle being solved.
#[derive(Clone, Copy)]
pub struct PuzzleState {
    pub puzzle: RwSignal<Puzzle>,
    pub tentative: TentativeMove,
    /// How many moves are on the board, counting the opponent's that led to the puzzle.
    pub shown: RwSignal<usize>,
    /// Whether the board also shows the user's wrong move and the reply to it.
    pub is_refuting: RwSignal<bool>,
    pub hint: RwSignal<Option<Square>>,
    pub awaits_hint: RwSignal<bool>,
    pub notice: RwSignal<Option<String>>,
    pub scene: Memo<Scene>,
}

fn moves(puzzle: &Puzzle) -> impl Iterator<Item = &Move> {
    puzzle.lead_in.iter().map(|lead_in| &lead_in.played).chain(&puzzle.position.history)
}

impl PuzzleState {
    pub fn new(puzzle: Puzzle) -> PuzzleState {
        let shown = RwSignal::new(moves(&puzzle).count());
        let is_refuting = RwSignal::new(false);
        let puzzle = RwSignal::new(puzzle);
        let tentative = TentativeMove::default();
        let scene = Memo::new(move |_| {
            let puzzle = puzzle.read();
            let tried = tentative.shown();
            let start = puzzle.lead_in.as_ref().map_or(&puzzle.position.start, |lead_in| &lead_in.start);
            let refutation = puzzle.refutation.iter().filter(|_| is_refuting.get());
            Scene::replay(start, moves(&puzzle).take(shown.get()).chain(refutation).chain(&tried))
        });
        PuzzleState {
            puzzle,
            tentative,
            shown,
            is_refuting,
            hint: RwSignal::new(None),
            awaits_hint: RwSignal::new(false),
            notice: RwSignal::new(None),
            scene,
        }
    }

    pub fn remember(self) {
        Storage::Tab.store(FINISHED_KEY, &self.puzzle.get_untracked());
    }

    /// Shows the puzzle as [`PuzzleState::remember`] kept it, if that was this puzzle.
    pub fn restore(self) {
        let Puzzle { id, training, .. } = self.puzzle.get();
        if let Some(finished) = Storage::Tab.load::<Puzzle>(FINISHED_KEY).filter(|finished| finished.id == id)
        {
            self.advance(Puzzle { training, ..finished });
        }
    }

    pub fn is_over(self) -> bool {
        self.puzzle.read().stage.is_final()
    }

    pub fn length(self) -> usize {
        moves(&self.puzzle.read()).count()
    }

    pub fn can_move(self) -> bool {
        !self.is_over()
            && !self.tentative.is_shown()
            && !self.is_refuting.get()
            && self.shown.get() == self.length()
    }

    pub fn options(self) -> MoveOptions {
        if self.can_move() {
            MoveOptions::legal(&self.puzzle.read().position)
        } else {
            MoveOptions::default()
        }
    }

    /// Shows the position after `shown` moves. Does nothing while a move is being checked.
    pub fn go_to(self, shown: usize) {
        if !self.tentative.is_shown() {
            self.is_refuting.set(false);
            self.shown.set(shown.min(self.length()));
        }
    }

    /// Returns the puzzle's id and the moves played so far.
    fn id_and_line(self) -> (String, Line) {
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
        let (id, Line { mut moves, .. }) = self.id_and_line();
        moves.push(mv.code.clone());
        self.notice.set(None);
        self.tentative.begin(mv, api::puzzle_move(id, moves), move |answer| match answer {
            Ok(puzzle) if puzzle.stage == Stage::Right => {
                self.puzzle.write().stage = puzzle.stage;
                Resolution::Continue(Box::new(move || self.advance(puzzle)))
            }
            Ok(puzzle) if puzzle.stage == Stage::Wrong => {
                self.puzzle.set(puzzle);
                Resolution::Continue(Box::new(move || self.refute()))
            }
            Ok(puzzle) => {
                self.advance(puzzle);
                Resolution::Keep
            }
            Err(error) => {
                self.notice.set(Some(error.message));
                Resolution::TakeBack
            }
        });
    }

    fn advance(self, puzzle: Puzzle) {
        self.hint.set(None);
        self.tentative.show(None);
        self.puzzle.set(puzzle);
        self.go_to(usize::MAX);
    }

    /// Shows how the wrong move is answered, and then takes both back.
    fn refute(self) {
        let refutation = self.puzzle.read().refutation.clone();
        self.is_refuting.set(refutation.len() > 1);
        spawn_for(self.puzzle, async move {
            TimeoutFuture::new(REFUTATION_MILLIS).await;
            if self.puzzle.read().refutation == refutation {
                self.is_refuting.set(false);
            }
        });
    }

    /// Plays a typed move in the puzzle's latest position, even if an earlier one is on the board.
    pub fn play_text(self, text: String, on_accepted: Callback<()>) {
        if self.is_over() {
            return self.notice.set(Some("The puzzle is over.".into()));
        }
        let (_, Line { variant, fen, mut moves }) = self.id_and_line();
        moves.push(text);
        self.run(async move {
            let after = api::inspect(variant, fen, Some(moves)).await?;
            self.go_to(usize::MAX);
            // While the last move is still being answered, the text stays in its field.
            if let Some(mv) = after
                .history
                .last()
                .filter(|_| self.can_move() && after.ply == self.puzzle.read().position.ply + 1)
            {
                self.play(&mv.code);
                on_accepted.run(());
            }
            Ok(())
        });
    }

    pub fn ask_for_hint(self) {
        let (id, Line { variant, moves, .. }) = self.id_and_line();
        self.run(async move {
            self.awaits_hint.set(true);
            let hint = api::puzzle_hint(id, Some(moves)).await;
            self.awaits_hint.set(false);
            self.hint.set(Some(hint?));
            let training = api::training(Some(variant)).await?;
            self.puzzle.write().training = training;
            Ok(())
        });
    }

    /// Plays the rest of the solution move by move. It stops if the user steps through the moves by hand.
    pub fn reveal(self) {
        let (id, _) = self.id_and_line();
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
