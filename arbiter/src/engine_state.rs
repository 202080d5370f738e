//! What the engine keeps between its searches of one game.

use engine::search::Level;

use crate::analysis::Effort;

/// The hash table and the move statistics that earlier searches of a game have filled. They speed up the next
/// search.
#[derive(Default)]
pub struct EngineState {
    pub(crate) chess: KeptSearcher<engine::search::Searcher>,
    pub(crate) checkers: KeptSearcher<checkers::search::Searcher>,
}

impl EngineState {
    /// Whether no search has left anything here.
    pub fn is_empty(&self) -> bool {
        let EngineState { chess, checkers } = self;
        chess.searcher.is_none() && checkers.searcher.is_none()
    }

    /// Makes the next search behave as if it were the first. The hash table's memory is reused.
    pub fn forget(&mut self) {
        let EngineState { chess, checkers } = self;
        chess.needs_clearing = true;
        checkers.needs_clearing = true;
    }
}

/// What [`KeptSearcher`] needs from each game's searcher.
pub(crate) trait GameSearcher {
    fn with_table(megabytes: usize) -> Self;
    fn clear_tables(&mut self);
}

/// One game's searcher, which is made on first use.
pub(crate) struct KeptSearcher<S> {
    searcher: Option<Box<S>>,
    needs_clearing: bool,
}

impl<S> Default for KeptSearcher<S> {
    fn default() -> KeptSearcher<S> {
        KeptSearcher { searcher: None, needs_clearing: false }
    }
}

impl<S: GameSearcher> KeptSearcher<S> {
    /// Returns the kept searcher, or keeps a new one with a hash table of this size.
    pub fn get_or_create(&mut self, megabytes: usize) -> &mut S {
        if std::mem::take(&mut self.needs_clearing)
            && let Some(searcher) = &mut self.searcher
        {
            searcher.clear_tables();
        }
        self.searcher.get_or_insert_with(|| Box::new(S::with_table(megabytes)))
    }

    /// Calls `choose` with a searcher for one move of a game. Only the top level keeps its searcher
    /// afterwards.
    pub fn for_move<T>(&mut self, effort: Effort, choose: impl FnOnce(&mut S) -> T) -> T {
        let megabytes = effort.hash_megabytes();
        if effort.level == Some(Level::TOP) && (effort.deserves_full_resources() || self.searcher.is_some()) {
            choose(self.get_or_create(megabytes))
        } else {
            choose(&mut S::with_table(megabytes))
        }
    }
}
