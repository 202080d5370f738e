//! Listing games: the library's pages, and the order of an export.

use model::{Filter, GameId, GameKind, GameList, Outcome, Profile, Sides, Summary, Variant};
use rusqlite::Row;

use super::filter::{Condition, order};
use super::row::{self, GameRow};
use super::{Store, StoreError};
use crate::players::{BrowserKey, Visitor};
use crate::record::text::label;
use crate::record::{Record, title};

const EXPORT_BATCH: usize = 64;

/// Reads the `id` column of a query's row.
pub(super) fn read_id(row: &Row) -> rusqlite::Result<GameId> {
    row.get::<_, String>("id").map(GameId::from)
}

impl Store {
    pub fn count(&self, visitor: &Visitor, filter: &Filter) -> Result<usize, StoreError> {
        Condition::new(visitor, filter).count(self, "games")
    }

    /// Returns how many games match a filter, and one page of them.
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
        // Only the ids are sorted, since sorting whole rows would take many times as long.
        let page = format!("ORDER BY {} LIMIT {} OFFSET {offset}", order(filter.sort), GameList::PAGE);
        let ids = Condition::new(visitor, filter).select(self, ("SELECT id FROM games", &page), read_id)?;
        Ok((total, self.summaries(visitor, &ids)?))
    }

    /// Summarises some games as one visitor sees them.
    pub(super) fn summaries(&self, visitor: &Visitor, ids: &[GameId]) -> Result<Vec<Summary>, StoreError> {
        let profile = self.profile(&visitor.player)?;
        let query = format!("{} WHERE id = ?", row::SELECT_MAIN_LINE);
        let mut summaries = Vec::new();
        for id in ids {
            // A game may have been deleted since its id was read.
            let Some(row) = self.select_one(&query, [id.as_str()], GameRow::read)? else { continue };
            let has_notes = self.notes(id, &visitor.player)?.is_some();
            summaries.push(Summary { has_notes, ..summary(&row, visitor, &profile) });
        }
        Ok(summaries)
    }

    /// Returns at most `limit` games that match a filter and that the visitor may delete. With
    /// `spares_changed`, games that have changed since they were first stored are left out.
    pub fn deletable(
        &self,
        visitor: &Visitor,
        filter: &Filter,
        spares_changed: bool,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        let mut condition = Condition::new(visitor, filter);
        if spares_changed {
            condition = condition.and("revision = 0");
        }
        if !visitor.is_owner() {
            condition = condition.with("player = ?", visitor.player.as_str()).with(
                "coalesce(white_seat, ?) = ? AND coalesce(black_seat, ?) = ?",
                visitor.browser.as_str(),
            );
        }
        condition.select(self, ("SELECT id FROM games", &format!("LIMIT {limit}")), read_id)
    }

    /// The visitor's games that were played or reviewed here. Their downloads are texts that are not stored.
    pub fn played_or_reviewed(&self, visitor: &Visitor) -> Result<Vec<GameId>, StoreError> {
        Condition::new(visitor, &Filter::default())
            .and("fingerprint IS NULL OR id IN (SELECT id FROM reviews)")
            .select(self, ("SELECT id FROM games", ""), read_id)
    }

    /// The next few games after a rowid, in the order of storing, each with its own rowid.
    pub fn ids_after(
        &self,
        rowid: i64,
        visitor: &Visitor,
        filter: &Filter,
    ) -> Result<Vec<(i64, GameId)>, StoreError> {
        let tail = format!("ORDER BY rowid LIMIT {EXPORT_BATCH}");
        Condition::new(visitor, filter).with("rowid > CAST(? AS INTEGER)", &rowid.to_string()).select(
            self,
            ("SELECT rowid, id FROM games", &tail),
            |row| Ok((row.get("rowid")?, read_id(row)?)),
        )
    }

    /// The games against friends that a browser has yet to finish, apart from any that are damaged.
    pub fn unfinished_with_friends(&self, browser: &BrowserKey) -> Result<Vec<Record>, StoreError> {
        let rows = Condition::default()
            .and("outcome = 'ongoing'")
            .with(
                "white_seat = ? AND black_seat NOT NULL OR black_seat = ? AND white_seat NOT NULL",
                browser.as_str(),
            )
            .select(self, (row::SELECT, ""), GameRow::read)?;
        Ok(rows.iter().filter_map(|row| row.record().ok()).collect())
    }
}

/// Summarises a row of [`row::SELECT_MAIN_LINE`]. A damaged game is listed too, so that it can be deleted.
pub(super) fn summary(row: &GameRow, visitor: &Visitor, profile: &Profile) -> Summary {
    let damaged = Summary {
        id: row.id.clone(),
        variant: Variant::default(),
        kind: row.kind_name().unwrap_or(GameKind::Board),
        names: Sides::from_fn(|color| color.title().into()),
        event: Some("This game is damaged".into()),
        opening: None,
        date: label(&row.date),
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
    fill_in(damaged.clone(), row, visitor, profile).unwrap_or(damaged)
}

/// Adds all that can be known only if the row is whole.
fn fill_in(
    mut summary: Summary,
    row: &GameRow,
    visitor: &Visitor,
    profile: &Profile,
) -> anyhow::Result<Summary> {
    let parts = if row.kind_name()?.is_played_here() {
        let record = row.record()?;
        summary.side = record.only_seat_of(visitor);
        summary.names = Sides::from_fn(|color| match record.names[color] {
            None if summary.side == Some(color) => "You".into(),
            _ => label(&record.title(color)),
        });
        summary.clock = record.clock().map(|clock| clock.control);
        vec![record.game]
    } else {
        summary.side = profile.side_in(&row.names);
        summary.names = Sides::from_fn(|color| label(&title(color, row.names[color].as_deref(), None)));
        row.main_line_parts()?
    };
    let first = &parts[0];
    let last = &parts[parts.len() - 1];
    let (outcome, winner) = row.result()?;
    Ok(Summary {
        variant: first.variant(),
        event: row.event.as_deref().map(label),
        opening: first.opening().map(Into::into),
        outcome,
        winner,
        ply: row.length,
        pieces: last.now().pieces(),
        ..summary
    })
}
