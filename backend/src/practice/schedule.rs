//! Which moves of a repertoire a player should practise now.

use std::collections::HashMap;

use model::{ApiError, RepertoireCounts};

use crate::caller::Caller;
use crate::repertoire::{Branch, Repertoire, SCHEDULE_PREFIX};
use crate::store::Repetition;

/// Why a move is waiting to be practised, in the order in which moves are asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Due,
    Slipped,
    New,
}

/// The moves that a player has practised, by their ids. One that comes back later has no reason.
pub struct Schedule {
    pub moves: HashMap<String, Option<Reason>>,
}

impl Schedule {
    pub fn load(caller: &Caller) -> Result<Schedule, ApiError> {
        let repetitions = caller.store.repetitions_under(&caller.visitor().player, SCHEDULE_PREFIX)?;
        let entry = |Repetition { puzzle, is_due, has_slipped }| {
            (puzzle, is_due.then_some(if has_slipped { Reason::Slipped } else { Reason::Due }))
        };
        Ok(Schedule { moves: repetitions.into_iter().map(entry).collect() })
    }

    /// Why a branch is waiting, if it is a move of the player's that is due or new.
    pub fn reason(&self, branch: &Branch) -> Option<Reason> {
        self.moves.get(branch.schedule_id.as_ref()?).copied().unwrap_or(Some(Reason::New))
    }

    /// The branch that should be practised first, if any is due or new.
    pub fn first<'a>(&self, branches: impl Iterator<Item = &'a Branch>) -> Option<&'a Branch> {
        let waiting = branches.filter_map(|branch| Some((self.reason(branch)?, branch)));
        waiting.min_by_key(|&(reason, _)| reason).map(|(_, branch)| branch)
    }

    pub fn counts(&self, repertoire: &Repertoire) -> RepertoireCounts {
        let mut counts = RepertoireCounts::default();
        for branch in repertoire.branches.iter().filter(|branch| branch.schedule_id.is_some()) {
            counts.total += 1;
            match self.reason(branch) {
                Some(Reason::Due | Reason::Slipped) => counts.due += 1,
                Some(Reason::New) => counts.new += 1,
                None => {}
            }
        }
        counts
    }
}
