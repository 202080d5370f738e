//! The games that a visitor played themselves, for the front page and the progress page.
//!
//! A library may hold far more games than those, so each query names the index that it must use. SQLite
//! refuses a query whose condition does not include that of its partial index.

use std::time::Duration;

use engine::search::Level;
use model::{Choices, GameId, Player, Sides, Summary, Variant};
use rusqlite::types::FromSql;
use serde_json::json;

use super::filter::{Condition, FINISHED};
use super::listing::read_id;
use super::row::{self, GameRow};
use super::{Store, StoreError};
use crate::players::Visitor;
use crate::record::Record;

const PLAYED_HERE: &str = "kind IN ('engine', 'friend', 'board')";
/// The game's creator plays at least one side, and no friend does.
const HOSTED: &str = r#"kind IN ('engine', 'board') AND '"human"' IN (white, black)"#;
const HAS_MOVES: &str = "length > 0";
// These two conditions must match the indexes' expression exactly.
const ONGOING: &str = "(outcome = 'ongoing') = 1";
const NOT_ONGOING: &str = "(outcome = 'ongoing') = 0";
const IS_NAMED: &str = "name_key(white_name) IN (SELECT value FROM json_each(?))
    OR name_key(black_name) IN (SELECT value FROM json_each(?))";

/// A set of games that one index finds.
struct Lookup {
    index: &'static str,
    condition: Condition,
}

impl Lookup {
    fn and(self, clause: &'static str) -> Lookup {
        Lookup { condition: self.condition.and(clause), ..self }
    }

    fn in_variant(self, variant: Variant) -> Lookup {
        Lookup { condition: self.condition.with("variant = ?", variant.name()), ..self }
    }
}

/// The games that a visitor created, imported or saved.
fn created_by(visitor: &Visitor, index: &'static str) -> Lookup {
    Lookup { index, condition: Condition::default().with("player = ?", visitor.player.as_str()) }
}

/// A visitor's games against friends, as White and as Black. No game is found twice.
fn against_friends(visitor: &Visitor) -> Vec<Lookup> {
    let seats = [
        ("games_by_white_seat", "white_seat = ?", "black_seat IS NOT ?"),
        ("games_by_black_seat", "black_seat = ?", "white_seat IS NOT ?"),
    ];
    let mut lookups = Vec::new();
    for id in visitor.ids() {
        for (index, holds_seat, lacks_other_seat) in seats {
            let mut condition = Condition::default().with(holds_seat, id.as_str());
            if *id != visitor.browser {
                condition = condition.with(lacks_other_seat, visitor.browser.as_str());
            }
            lookups.push(Lookup { index, condition });
        }
    }
    lookups
}

/// The games in which a visitor has a seat. A game with no move counts only if it is against a friend.
fn played_by(visitor: &Visitor) -> impl Iterator<Item = Lookup> {
    let hosted = created_by(visitor, "hosted_games_by_change").and(HOSTED).and(HAS_MOVES);
    [hosted].into_iter().chain(against_friends(visitor))
}

/// The games of one variant that a visitor set up here.
fn set_up_by(visitor: &Visitor, variant: Variant) -> Lookup {
    created_by(visitor, "played_games_by_creation").and(PLAYED_HERE).in_variant(variant)
}

/// A game and its place in an order. The derived order compares the fields from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortedGame<Time> {
    time: Time,
    rowid: i64,
    id: GameId,
}

impl Store {
    /// Returns the `limit` latest games that the lookups find, by the time in `column`. The latest comes
    /// first.
    fn latest<Time: FromSql + Ord>(
        &self,
        lookups: impl IntoIterator<Item = Lookup>,
        column: &str,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        let order = format!("ORDER BY {column} DESC, rowid DESC LIMIT {limit}");
        let mut found: Vec<SortedGame<Time>> = Vec::new();
        for Lookup { index, condition } in lookups {
            let select = format!("SELECT {column} AS time, rowid, id FROM games INDEXED BY {index}");
            found.extend(condition.select(self, (&select, &order), |row| {
                Ok(SortedGame { time: row.get("time")?, rowid: row.get("rowid")?, id: read_id(row)? })
            })?);
        }
        found.sort_unstable();
        Ok(found.into_iter().rev().take(limit).map(|game| game.id).collect())
    }

    /// Returns how many unfinished games a visitor has.
    pub fn count_ongoing_games(&self, visitor: &Visitor) -> Result<usize, StoreError> {
        let mut total = 0;
        for Lookup { index, condition } in played_by(visitor).map(|lookup| lookup.and(ONGOING)) {
            total += condition.count(self, &format!("games INDEXED BY {index}"))?;
        }
        Ok(total)
    }

    /// Returns the `limit` unfinished games of a visitor that changed last.
    pub fn ongoing_games(&self, visitor: &Visitor, limit: usize) -> Result<Vec<Summary>, StoreError> {
        let lookups = played_by(visitor).map(|lookup| lookup.and(ONGOING));
        self.summaries(visitor, &self.latest::<i64>(lookups, "updated_at", limit)?)
    }

    pub fn last_finished_game(&self, visitor: &Visitor) -> Result<Option<Summary>, StoreError> {
        let lookups = played_by(visitor).map(|lookup| lookup.and(NOT_ONGOING).and(FINISHED).and(HAS_MOVES));
        Ok(self.summaries(visitor, &self.latest::<i64>(lookups, "updated_at", 1)?)?.pop())
    }

    /// The latest `limit` finished games that a visitor played here, or imported under one of their names.
    /// The latest comes first. A replay is left out, since the copy of its first ending stands for it.
    pub fn finished_games(
        &self,
        visitor: &Visitor,
        variant: Variant,
        only_reviewed: bool,
        limit: usize,
    ) -> Result<Vec<Summary>, StoreError> {
        let mut lookups = vec![created_by(visitor, "hosted_games_by_date").and(HOSTED)];
        lookups.extend(against_friends(visitor));
        let profile = self.profile(&visitor.player)?;
        let names = Vec::from_iter(profile.names().map(|name| model::name_key(name)));
        if !names.is_empty() {
            // This reads all of the visitor's games, since indexes on the names would slow every import.
            let mut imported = created_by(visitor, "games_by_player").and("kind = 'imported'");
            imported.condition = imported.condition.with(IS_NAMED, &json!(names).to_string());
            lookups.push(imported);
        }
        let counts =
            if only_reviewed { "id IN (SELECT id FROM reviews) AND NOT is_replay" } else { "NOT is_replay" };
        let lookups = lookups.into_iter().map(|lookup| lookup.and(counts).and(FINISHED).in_variant(variant));
        self.summaries(visitor, &self.latest::<String>(lookups, "played_on", limit)?)
    }

    /// The games against friends in which the visitor may play, and which are still going on.
    pub fn unfinished_with_friends(&self, visitor: &Visitor) -> Result<Vec<Record>, StoreError> {
        self.with_friends(visitor, ONGOING, Duration::MAX)
    }

    /// The visitor's games against friends that changed within `age`, and have just begun or have a rematch
    /// on offer.
    pub fn news_with_friends(&self, visitor: &Visitor, age: Duration) -> Result<Vec<Record>, StoreError> {
        let mut games = self.with_friends(visitor, "(outcome = 'ongoing') = 1 AND length <= 2", age)?;
        games.extend(self.with_friends(
            visitor,
            "(outcome = 'ongoing') = 0 AND instr(offers, 'rematch')",
            age,
        )?);
        Ok(games)
    }

    /// Loads games in which both seats are taken, one of them in the visitor's browser. A damaged game is
    /// left out.
    fn with_friends(
        &self,
        visitor: &Visitor,
        clause: &'static str,
        age: Duration,
    ) -> Result<Vec<Record>, StoreError> {
        let age = age.as_secs().min(u32::MAX.into()).to_string();
        let mut games = Vec::new();
        for Lookup { condition, .. } in against_friends(visitor) {
            let condition = condition.with("updated_at >= unixepoch() - ?", &age).and(clause);
            let rows = condition.and("white_seat NOT NULL AND black_seat NOT NULL").select(
                self,
                (row::SELECT, ""),
                GameRow::read,
            )?;
            games.extend(rows.iter().filter_map(|row| row.record().ok()));
        }
        games.retain(|game| !game.seats_of(visitor).is_empty());
        Ok(games)
    }

    /// The level that a visitor last played in a variant.
    pub fn last_level(&self, visitor: &Visitor, variant: Variant) -> Result<Option<Level>, StoreError> {
        let Lookup { index, condition } = set_up_by(visitor, variant).and(HOSTED).and("level NOT NULL");
        let select = format!(
            "SELECT coalesce(white ->> 'level', black ->> 'level') AS level FROM games INDEXED BY {index}"
        );
        let order = "ORDER BY created_at DESC, rowid DESC LIMIT 1";
        let last: Vec<i64> = condition.select(self, (&select, order), |row| row.get("level"))?;
        Ok(last.first().and_then(|&number| number.try_into().ok()))
    }

    /// What a visitor chose for the last game that they set up.
    pub fn last_choices(&self, visitor: &Visitor) -> Result<Option<Choices>, StoreError> {
        let lookups = Variant::ALL.map(|variant| set_up_by(visitor, variant).and("occasion IS NULL"));
        let Some(id) = self.latest::<i64>(lookups, "created_at", 1)?.pop() else { return Ok(None) };
        let record = match self.load(&id) {
            Ok(Some(record)) => record,
            Ok(None) | Err(StoreError::Damaged(_)) => return Ok(None),
            Err(error) => return Err(error),
        };
        let variant = record.game.variant();
        let players = if record.friends().is_some() {
            let own = record.own_side(visitor).unwrap_or(variant.style().first_mover);
            Some(Sides::from_fn(|color| if color == own { Player::Human } else { Player::Open }))
        } else {
            record.kind.players()
        };
        Ok(players.map(|players| Choices {
            variant,
            players,
            clock: record.clock().map(|clock| clock.control),
            is_coached: false,
            odds: record.odds(),
        }))
    }
}
