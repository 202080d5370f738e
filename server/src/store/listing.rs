//! Finding games: the library's pages, and the order of an export.

use model::{Filter, GameKind, GameList, Outcome, Sides, Summary, Variant};
use rusqlite::OptionalExtension;

use super::filter::{Condition, order};
use super::row::{self, Stored};
use super::{Store, StoreError};
use crate::access::{Key, Visitor};
use crate::record::text::label;

const EXPORT_BATCH: usize = 64;

impl Store {
    pub fn count(&self, visitor: &Visitor, filter: &Filter) -> Result<usize, StoreError> {
        let counts =
            Condition::new(visitor, filter)
                .select(self, ("SELECT count(*) FROM games", ""), |row| row.get(0))?;
        Ok(counts.first().copied().unwrap_or(0))
    }

    /// How many games match, and a page of them.
    pub fn list(
        &self,
        visitor: &Visitor,
        filter: &Filter,
        offset: usize,
    ) -> Result<(usize, Vec<Summary>), StoreError> {
        let total = self.count(visitor, filter)?;
        if offset >= total {
            return Ok((total, Vec::new()));
        }
        // Sorting whole rows would take many times as long.
        let page = format!("ORDER BY {} LIMIT {} OFFSET {offset}", order(filter.sort), GameList::PAGE);
        let ids: Vec<String> =
            Condition::new(visitor, filter)
                .select(self, ("SELECT id FROM games", &page), |row| row.get(0))?;
        Ok((total, self.summaries(visitor, &ids)?))
    }

    /// With what is the visitor's own: their notes, and their side in an imported game.
    pub(super) fn summaries(&self, visitor: &Visitor, ids: &[String]) -> Result<Vec<Summary>, StoreError> {
        let profile = self.profile(visitor)?;
        let rows = self.read(|connection| {
            let mut query = connection.prepare_cached(&format!("{} WHERE id = ?", row::SELECT_MAIN_LINE))?;
            Ok(ids
                .iter()
                .filter_map(|id| query.query_row([id], Stored::read).optional().transpose())
                .collect::<Result<Vec<_>, _>>()?)
        })?;
        let personal = |row: &Stored| {
            let summary = summary(row, visitor);
            let named_side = || profile.side_in(&row.names()).filter(|_| !summary.kind.is_played_here());
            let side = summary.side.or_else(named_side);
            Ok(Summary { has_notes: self.notes(&summary.id, visitor)?.is_some(), side, ..summary })
        };
        rows.iter().map(personal).collect()
    }

    /// Some of the games that match and that a visitor may delete. `spares_changed` leaves out any that
    /// have changed since they were stored.
    pub fn deletable(
        &self,
        visitor: &Visitor,
        filter: &Filter,
        spares_changed: bool,
        most: usize,
    ) -> Result<Vec<String>, StoreError> {
        let mut condition =
            Condition::new(visitor, filter).and(if spares_changed { "revision = 0" } else { "true" });
        let guest = visitor.as_creator().map(|key| key.0);
        condition.add("creator = ? AND coalesce(white_seat, ?) = ? AND coalesce(black_seat, ?) = ?", guest);
        condition.select(self, ("SELECT id FROM games", &format!("LIMIT {most}")), |row| row.get(0))
    }

    /// The ids of a visitor's games that were played or reviewed here, and so download as a text that is not stored.
    pub fn played_or_reviewed(&self, visitor: &Visitor) -> Result<Vec<String>, StoreError> {
        Condition::new(visitor, &Filter::default())
            .and("(fingerprint IS NULL OR id IN (SELECT id FROM reviews))")
            .select(self, ("SELECT id FROM games", ""), |row| row.get(0))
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
        let mut condition = Condition::default().and("outcome = 'ongoing'");
        condition.add(
            "(white_seat = ? AND black_seat NOT NULL OR black_seat = ? AND white_seat NOT NULL)",
            Some(key.0.clone()),
        );
        condition.select(self, (row::SELECT, ""), Stored::read)
    }

    /// How many games guests have imported or saved, and the bytes of their text: one guest's, or all of theirs.
    pub fn guest_documents(&self, guest: Option<&Key>) -> Result<(u64, u64), StoreError> {
        let mut condition = Condition::default().and("creator NOT NULL");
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
pub(super) fn summary(row: &Stored, visitor: &Visitor) -> Summary {
    let bare = Summary {
        id: row.get("id").unwrap_or_default(),
        variant: Variant::default(),
        kind: serde_json::from_value(row.get::<String>("kind").unwrap_or_default().into())
            .unwrap_or(GameKind::Board),
        names: Sides::from_fn(|color| color.title().into()),
        event: Some("This game is damaged".into()),
        opening: None,
        date: label(&row.get::<String>("date").unwrap_or_default()),
        clock: None,
        outcome: Outcome::Unfinished,
        winner: None,
        ply: 0,
        pieces: Vec::new(),
        has_notes: false,
        side: None,
        accuracy: None,
        can_delete: row.may_be_deleted_by(visitor),
    };
    let Ok(record) = row.record() else { return bare };
    let (outcome, winner) = record.result();
    let side = record.only_seat_of(visitor).filter(|_| bare.kind.is_played_here());
    Summary {
        variant: record.game.variant(),
        names: Sides::from_fn(|color| match record.names[color] {
            None if side == Some(color) => "You".into(),
            _ => label(&record.title(color)),
        }),
        event: record.event.as_deref().map(label),
        opening: record.named_opening().map(Into::into),
        clock: record.clock.as_ref().map(|clock| clock.control),
        outcome,
        winner,
        ply: record.length(),
        pieces: record.game.now().pieces(),
        side,
        ..bare
    }
}
