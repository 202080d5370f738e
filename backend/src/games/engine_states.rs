//! The engine's hash table and move history, for the few games in which it moved last. They outlive a
//! [`LiveGame`](super::LiveGame), which leaves memory between one request and the next.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arbiter::EngineState;
use model::GameId;
use parking_lot::Mutex;

const MAX_GAMES: usize = 4;
const LIFETIME: Duration = Duration::from_mins(5);

struct Entry {
    game: GameId,
    last_used: Instant,
    state: EngineState,
}

/// The states that are kept, the least recently used first.
#[derive(Default)]
pub struct EngineStates(Mutex<VecDeque<Entry>>);

impl EngineStates {
    /// Lends a game's state to a search. The lock is held neither during the search nor while a state is
    /// freed.
    pub fn with<T>(&self, game: &GameId, search: impl FnOnce(&mut EngineState) -> T) -> T {
        let mut state = self.remove(|entry| entry.game == *game).map(|entry| entry.state).unwrap_or_default();
        let result = search(&mut state);
        if !state.is_empty() {
            let mut entries = self.0.lock();
            entries.push_back(Entry { game: game.clone(), last_used: Instant::now(), state });
            let evicted = if entries.len() > MAX_GAMES { entries.pop_front() } else { None };
            drop(entries);
            drop(evicted);
        }
        result
    }

    pub fn expire(&self, now: Instant) {
        while self.remove(|entry| entry.last_used + LIFETIME <= now).is_some() {}
    }

    fn remove(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let mut entries = self.0.lock();
        let index = entries.iter().position(is_wanted)?;
        entries.remove(index)
    }
}

#[cfg(test)]
mod tests {
    use arbiter::{Effort, Game};
    use engine::search::{Level, Limits, Signals};
    use model::Variant;

    use super::*;

    #[test]
    fn only_the_latest_games_are_remembered_and_not_for_ever() {
        let states = EngineStates::default();
        let game = Game::new(Variant::Chess);
        let effort = Effort { level: Some(Level::TOP), ..Effort::plain(Limits::depth(1)) };
        for id in ["a", "b", "c", "d", "a", "e"] {
            states.with(&id.into(), |state| game.choose(effort, state, &Signals::default()));
        }
        let kept = || Vec::from_iter(states.0.lock().iter().map(|entry| entry.game.to_string()));
        states.expire(Instant::now());
        assert_eq!(kept(), ["c", "d", "a", "e"]);
        assert!(
            states.with(&"b".into(), |state| state.is_empty())
                && !states.with(&"c".into(), |state| state.is_empty())
        );
        states.expire(Instant::now() + LIFETIME);
        assert!(kept().is_empty());
    }
}
