//! Keeps players' careers in memory, so that a request replays only the results that are new since the last.
//!
//! A player's results are only added to. A result's game may change or be deleted, so a career does not hold it.

use std::collections::HashMap;
use std::sync::Arc;

use model::Variant;
use parking_lot::Mutex;

use super::Career;
use crate::players::PlayerId;
use crate::store::{Store, StoreError};

/// The careers that have been asked for. A player with no results has no entry.
#[derive(Default)]
pub struct Careers(Mutex<HashMap<(PlayerId, &'static str), Arc<Career>>>);

impl Careers {
    /// Forgets every career, after results have moved from one player to another.
    pub fn clear(&self) {
        self.0.lock().clear();
    }

    /// Returns a player's career in one variant, with every result that is stored.
    pub fn get(&self, store: &Store, player: &PlayerId, variant: Variant) -> Result<Arc<Career>, StoreError> {
        let key = (player.clone(), variant.name());
        let known = self.0.lock().get(&key).cloned();
        let mut career = known.unwrap_or_else(|| Arc::new(Career::new(variant)));
        let results = store.results_after(player, variant, career.rowid_before_last(0))?;
        if !results.is_empty() {
            Arc::make_mut(&mut career).add(&results);
            // This may replace a later career that another request has stored. The next request catches up.
            self.0.lock().insert(key, Arc::clone(&career));
        }
        Ok(career)
    }
}

#[cfg(test)]
mod tests {
    use arbiter::Game;
    use engine::Color;
    use engine::search::Level;
    use model::{Outcome, Player, Sides};

    use super::*;
    use crate::players::Visitor;
    use crate::record::{EngineGame, Kind, Record};
    use crate::store::OpenedBy;

    #[test]
    fn a_kept_career_catches_up_and_outlives_its_games() {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::open(directory.path(), OpenedBy::Command).unwrap();
        let owner = Visitor::at_the_console(store.owner().clone());
        let variant = Variant::Chess;
        let kept = Careers::default();
        for (earlier, winner) in [Color::White, Color::Black, Color::White].into_iter().enumerate() {
            let game =
                ["e4", "e5", "d4", "d5"].iter().fold(Game::new(variant), |game, mv| game.after(mv).unwrap());
            let players = Sides { white: Player::Human, black: Player::Level(Level::MIDDLE) };
            let kind = Kind::Engine(EngineGame { players, clock: None, paused: false, aid: None });
            let mut record = Record::new(kind, game, owner.player.clone());
            record.ending = Some((Outcome::Resignation, Some(winner)));
            store.save([&record]).unwrap();

            let career = kept.get(&store, &owner.player, variant).unwrap();
            let replayed = Careers::default().get(&store, &owner.player, variant).unwrap();
            assert_eq!((career.rating(), &career.opponents), (replayed.rating(), &replayed.opponents));
            assert_eq!(store.last_finished_game(&owner).unwrap().unwrap().id, record.id);
            assert_eq!(store.last_level(&owner, variant).unwrap(), Some(Level::MIDDLE));

            store.delete(&[record.id]).unwrap();
            let mut last_two =
                store.results_after(&owner.player, variant, career.rowid_before_last(2)).unwrap();
            assert_eq!(last_two.len(), (earlier + 1).min(2));
            let change = career.change_by(last_two.pop().unwrap()).unwrap();
            assert_eq!((change.game, change.after), (None, career.rating()));
            assert_eq!(change.after > change.before, winner == Color::White);
        }
        assert!(!kept.get(&store, &owner.player, Variant::Checkers).unwrap().has_results());
        assert_eq!(kept.0.lock().len(), 1);
    }
}
