//! A puzzle from the book or from the player's own game, and the judging of a move that is not its solution.

use arbiter::{Game, GameMove, chances};
use coach::{Judge, NodeBudget, Verdict};
use engine::search::{Score, Signals};
use model::{ApiError, ErrorKind, GameId, Goal, Move, Theme};

use super::book;
use crate::caller::Caller;
use crate::store::OwnFault;

/// A move other than the solution also wins if it is not a fault and keeps these winning chances. In chess,
/// they equal a lead of a pawn and a half.
const WINNING_CHANCES: f64 = 68.85;

#[derive(Clone)]
pub struct Exercise {
    pub id: String,
    pub rating: Option<u32>,
    pub themes: Vec<Theme>,
    pub lead_in: Option<Game>,
    pub solution: Game,
    /// The id of the solver's game, and what they played.
    pub mistake: Option<(GameId, Move)>,
}

/// The quality of a move that is not the solution's move.
pub enum Alternative {
    AlsoGood,
    /// The move mates, but later than the solution does.
    Slower,
    Wrong(Verdict),
}

impl Exercise {
    pub fn find(caller: &Caller, id: &str) -> Result<Exercise, ApiError> {
        if let Some(puzzle) = book::find(id).cloned() {
            let coach::StoredPuzzle { id, rating, themes, lead_in, solution } = puzzle;
            return Ok(Exercise { id, rating: Some(rating), themes, lead_in, solution, mistake: None });
        }
        let found = caller.store.own_fault(&caller.visitor().player, id)?;
        let (game, OwnFault { lead_in, played, better }) = found.ok_or_else(|| {
            ErrorKind::NotFound.because(format!("There is no puzzle with the id '{id:.40}'."))
        })?;
        let lead_in = Game::replay(&lead_in)?;
        let start = lead_in.now().begin();
        Ok(Exercise {
            id: id.into(),
            rating: None,
            themes: Vec::new(),
            mistake: Some((game, start.after(&played)?.played(0))),
            solution: start.after(&better)?,
            lead_in: Some(lead_in).filter(|game| game.ply() > 0),
        })
    }

    pub fn goal(&self) -> Goal {
        match self.mistake {
            Some(_) => Goal::Improve,
            None if self.themes.contains(&Theme::Defence) => Goal::Hold,
            None => Goal::Win,
        }
    }

    /// The game after some moves, which must be the solution's and leave the solver to move.
    pub fn follow(&self, moves: &[String]) -> Result<Game, ApiError> {
        let game = moves
            .iter()
            .take(self.solution.ply())
            .try_fold(self.solution.up_to(0), |game, text| game.after(text));
        if game.is_ok_and(|game| {
            self.solution.codes().starts_with(&game.codes())
                && game.ply() == moves.len()
                && game.ply() % 2 == 0
        }) {
            Ok(self.solution.up_to(moves.len()))
        } else {
            Err(ErrorKind::Conflict.because("The earlier moves must be the puzzle's own, with its replies."))
        }
    }

    /// Judges a move that is not the solution's. `game` must be the start of the solution.
    pub fn judge(&self, game: &Game, mv: GameMove, signals: &Signals) -> Alternative {
        let mut judge = Judge::new(NodeBudget::FULL);
        let right = self.solution.move_at(game.ply());
        // One's own mistake is judged as the review and "Try again" judge it.
        let verdict = match self.goal() {
            Goal::Improve => judge.verdict(game, mv, signals),
            _ => judge.verdict_against(game, right, mv, signals),
        };
        match (self.goal(), verdict.best.score, verdict.played.score) {
            _ if verdict.severity().is_some() => Alternative::Wrong(verdict),
            (Goal::Win, _, left) if chances(left, game.engine().slope) < WINNING_CHANCES => {
                Alternative::Wrong(verdict)
            }
            (Goal::Win, Score::Mate(least), Score::Mate(moves)) if moves <= least => Alternative::AlsoGood,
            (Goal::Win, ..) if self.themes.contains(&Theme::Mate) => Alternative::Slower,
            _ => Alternative::AlsoGood,
        }
    }
}
