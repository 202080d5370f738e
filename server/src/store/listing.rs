//! Finding games: the library's pages, and the order of an export.

use model::{Filter, GameKind, GameList, Outcome, Sides, Standing, Summary, Variant};
use rusqlite::params_from_iter;

use super::row::{self, Stored, name_of};
use super::{Store, StoreError};
use crate::access::{Key, Visitor};
use crate::record::text::label;

const EXPORT_BATCH: usize = 64;
const MAX_WORDS: usize = 16;

/// A `WHERE` clause. Its text is all ours; whatever a user wrote is among the values.
#[derive(Default)]
struct Condition {
    clauses: Vec<&'static str>,
    values: Vec<String>,
}

impl Condition {
    fn new(visitor: &Visitor, filter: &Filter) -> Condition {
        let mut condition = Condition::default();
        if !visitor.is_owner {
            condition
                .add("(creator = ?1 OR white_seat = ?1 OR black_seat = ?1)", Some(visitor.key.0.clone()));
        }
        condition.add("variant = ?", filter.variant.map(name_of));
        condition.add("kind = ?", filter.kind.map(name_of));
        for word in filter.text.to_lowercase().split_whitespace().take(MAX_WORDS) {
            condition.add("instr(keywords || ' ' || date, ?)", Some(word.into()));
        }
        condition.clauses.push(match filter.standing {
            None => "true",
            Some(Standing::Ongoing) => "outcome = 'ongoing'",
            Some(Standing::Finished) => "outcome NOT IN ('ongoing', 'aborted', 'unfinished')",
            Some(Standing::WhiteWon) => "winner = 'white'",
            Some(Standing::BlackWon) => "winner = 'black'",
            Some(Standing::Drawn) => "winner IS NULL AND outcome NOT IN ('ongoing', 'aborted', 'unfinished')",
        });
        condition
    }

    fn add(&mut self, clause: &'static str, value: Option<String>) {
        self.clauses.extend(value.is_some().then_some(clause));
        self.values.extend(value);
    }

    fn select<T>(
        &self,
        store: &Store,
        (head, tail): (&str, &str),
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        store.read(|connection| {
            let mut query =
                connection.prepare(&format!("{head} WHERE {} {tail}", self.clauses.join(" AND ")))?;
            Ok(query.query_map(params_from_iter(&self.values), read)?.collect::<Result<_, _>>()?)
        })
    }
}

impl Store {
    pub fn list(&self, visitor: &Visitor, filter: &Filter, offset: usize) -> Result<GameList, StoreError> {
        let condition = Condition::new(visitor, filter);
        let total = condition
            .select(self, ("SELECT count(*) FROM games", ""), |row| row.get::<_, usize>(0))?
            .into_iter()
            .sum();
        let page = format!(
            "ORDER BY updated_at DESC, rowid DESC LIMIT {} OFFSET {}",
            GameList::PAGE,
            offset.min(total)
        );
        let rows = condition.select(self, (row::SELECT, &page), Stored::read)?;
        Ok(GameList {
            total,
            games: rows.iter().map(|row| summary(row, visitor)).collect(),
            is_guest: !visitor.is_owner,
        })
    }

    /// The next few games after a place in the order of storing, each with its own place.
    pub fn ids_after(
        &self,
        place: i64,
        visitor: &Visitor,
        filter: &Filter,
    ) -> Result<Vec<(i64, String)>, StoreError> {
        let query = (
            "SELECT rowid, id FROM games",
            &*format!("AND rowid > {place} ORDER BY rowid LIMIT {EXPORT_BATCH}"),
        );
        Condition::new(visitor, filter).select(self, query, |row| row.try_into())
    }

    /// The games against friends that a browser has yet to finish.
    pub fn unfinished_with_friends(&self, key: &Key) -> Result<Vec<Stored>, StoreError> {
        let clause = "(white_seat = ?1 AND black_seat NOT NULL OR black_seat = ?1 AND white_seat NOT NULL)";
        let condition =
            Condition { clauses: vec![clause, "outcome = 'ongoing'"], values: vec![key.0.clone()] };
        condition.select(self, (row::SELECT, ""), Stored::read)
    }

    /// How many games guests have imported or saved, and the bytes of their text: one guest's, or all of theirs.
    pub fn guest_documents(&self, guest: Option<&Key>) -> Result<(u64, u64), StoreError> {
        let mut condition = Condition { clauses: vec!["creator NOT NULL"], values: Vec::new() };
        condition.add("creator = ?", guest.map(|key| key.0.clone()));
        let head =
            "SELECT count(*), coalesce(sum(octet_length(pgn)), 0) FROM games JOIN documents USING (id)";
        Ok(condition.select(self, (head, ""), |row| row.try_into())?.pop().unwrap_or_default())
    }
}

impl Stored {
    /// A guest may delete only what is theirs alone.
    pub fn may_be_deleted_by(&self, visitor: &Visitor) -> bool {
        let is_alone = ["white_seat", "black_seat"]
            .into_iter()
            .filter_map(|seat| self.key(seat))
            .all(|key| key == visitor.key);
        visitor.is_owner || visitor.is_creator(self.key("creator").as_ref()) && is_alone
    }
}

/// A damaged game is listed too, so that it can be deleted and does not hide the others.
fn summary(row: &Stored, visitor: &Visitor) -> Summary {
    let bare = Summary {
        id: row.get("id").unwrap_or_default(),
        variant: Variant::default(),
        kind: serde_json::from_value(row.get::<String>("kind").unwrap_or_default().into())
            .unwrap_or(GameKind::Board),
        names: Sides::from_fn(|color| color.title().into()),
        event: Some("This game is damaged".into()),
        date: label(&row.get::<String>("date").unwrap_or_default()),
        clock: None,
        outcome: Outcome::Unfinished,
        winner: None,
        ply: 0,
        pieces: Vec::new(),
        can_delete: row.may_be_deleted_by(visitor),
    };
    let Ok(record) = row.record() else { return bare };
    let (outcome, winner) = record.result();
    let is_own = |color| {
        !matches!(bare.kind, GameKind::Imported | GameKind::Analysis) && record.seats_of(visitor) == [color]
    };
    Summary {
        variant: record.game.variant(),
        names: Sides::from_fn(|color| match record.names[color] {
            None if is_own(color) => "You".into(),
            _ => label(&record.title(color)),
        }),
        event: record.event.as_deref().map(label),
        clock: record.clock.as_ref().map(|clock| clock.control),
        outcome,
        winner,
        ply: record.ply(),
        pieces: record.game.now().pieces(),
        ..bare
    }
}
