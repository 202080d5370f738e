//! Listing games: the library's pages, and the order of an export.

use arbiter::ladder;
use model::{Filter, GameId, GameKind, GameList, Outcome, Player, Profile, Sides, Sort, Summary, Variant};
use rusqlite::Row;

use super::filter::{Condition, order};
use super::row::{self, GameRow};
use super::{Store, StoreError};
use crate::players::Visitor;
use crate::record::text::{label, ratings};
use crate::record::title;

const EXPORT_BATCH: usize = 64;
/// A list looks for the players' ratings in this many letters at the start of a game's text.
const TAG_LETTERS: usize = 4_000;

/// One page of the games that match a filter.
#[derive(Default)]
pub struct Page {
    pub total: usize,
    /// How many of all the matching games are listed first, because the search found them by a player's name.
    pub by_name: usize,
    pub games: Vec<Summary>,
}

/// Reads the `id` column of a query's row.
pub(super) fn read_id(row: &Row) -> rusqlite::Result<GameId> {
    row.get::<_, String>("id").map(GameId::from)
}

impl Store {
    pub fn count(&self, visitor: &Visitor, filter: &Filter) -> Result<usize, StoreError> {
        Condition::new(visitor, filter).count(self, "games")
    }

    /// Returns one page of the games that match a filter. In the usual order, the games that a search finds by
    /// their players come before those that it finds by an opening or an event.
    pub fn list(&self, visitor: &Visitor, filter: &Filter, offset: usize) -> Result<Page, StoreError> {
        let total = self.count(visitor, filter)?;
        if offset >= total {
            return Ok(Page { total, ..Page::default() });
        }
        let all = || Condition::new(visitor, filter);
        // Only the ids are sorted, since sorting whole rows would take many times as long.
        let select = |condition: Condition, offset: usize, limit: usize| {
            let page = format!("ORDER BY {} LIMIT {limit} OFFSET {offset}", order(filter.sort));
            condition.select(self, ("SELECT id FROM games", &page), read_id)
        };
        let part = |is_by_name: bool| {
            all().by_names(&filter.text, is_by_name).filter(|_| filter.sort == Sort::default())
        };
        let by_name = part(true).map_or(Ok(0), |condition| condition.count(self, "games"))?;
        let ids = match (part(true), part(false)) {
            (Some(named), Some(others)) if (1..total).contains(&by_name) => {
                let mut ids = select(named, offset, GameList::PAGE)?;
                ids.extend(select(others, offset.saturating_sub(by_name), GameList::PAGE - ids.len())?);
                ids
            }
            _ => select(all(), offset, GameList::PAGE)?,
        };
        Ok(Page { total, by_name, games: self.summaries(visitor, &ids)? })
    }

    /// Summarises some games as one visitor sees them.
    pub(super) fn summaries(&self, visitor: &Visitor, ids: &[GameId]) -> Result<Vec<Summary>, StoreError> {
        let profile = self.profile(&visitor.player)?;
        let query = format!("{} WHERE id = ?", row::SELECT_MAIN_LINE);
        let mut summaries = Vec::new();
        for id in ids {
            // A game may have been deleted since its id was read.
            let Some(row) = self.select_one(&query, [id.as_str()], GameRow::read)? else { continue };
            let mut summary = summary(&row, visitor, &profile);
            let author = if summary.kind == GameKind::Friend { row.record().ok() } else { None }
                .map_or(&visitor.player, |record| record.author(visitor));
            let tags = "SELECT substr(pgn, 1, ?) FROM documents WHERE id = ?";
            if let Some(tags) =
                self.select_one(tags, (TAG_LETTERS, id.as_str()), |row| row.get::<_, String>(0))?
            {
                summary.ratings = ratings(&tags);
            }
            let chapter = "SELECT name FROM chapters WHERE game = ? AND name NOT NULL";
            summary.event = self.select_one(chapter, [id.as_str()], |row| row.get(0))?.or(summary.event);
            summary.has_notes = self.notes(id, author)?.is_some();
            if row.player != visitor.player && (summary.kind != GameKind::Friend || summary.side.is_none()) {
                summary.guest = Some(self.profile(&row.player)?.name.unwrap_or_default());
            }
            summaries.push(summary);
        }
        Ok(summaries)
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
}

/// Summarises a row of [`row::SELECT_MAIN_LINE`]. A damaged game is listed too, so that it can be deleted.
pub(super) fn summary(row: &GameRow, visitor: &Visitor, profile: &Profile) -> Summary {
    let damaged = Summary {
        id: row.id.clone(),
        variant: Variant::default(),
        kind: row.kind_name().unwrap_or(GameKind::Board),
        names: Sides::from_fn(|color| color.title().into()),
        ratings: Sides::default(),
        event: Some("This game is damaged".into()),
        opening: None,
        date: label(&row.date),
        clock: None,
        outcome: Outcome::Unfinished,
        winner: None,
        ply: 0,
        pieces: Vec::new(),
        has_notes: false,
        guest: None,
        is_replay: row.is_replay,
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
        summary.side = record.own_side(visitor);
        summary.names = Sides::from_fn(|color| match record.names[color] {
            None if summary.side == Some(color) => "You".into(),
            _ => label(&record.title(color)),
        });
        summary.ratings = Sides::from_fn(|color| match record.kind.players()?[color] {
            Player::Level(level) => Some(ladder::rating(level, record.game.variant()).round() as i32),
            _ => None,
        });
        summary.event =
            record.tournament().map(|tournament| format!("{}, round {}", tournament.name, tournament.round));
        summary.clock = record.clock().map(|clock| clock.control);
        vec![record.game]
    } else {
        summary.event = row.event.as_deref().map(label);
        summary.side = profile.side_in(&row.names);
        summary.names = Sides::from_fn(|color| label(&title(color, row.names[color].as_deref(), None)));
        row.main_line_parts()?
    };
    let first = &parts[0];
    let last = &parts[parts.len() - 1];
    let (outcome, winner) = row.result()?;
    Ok(Summary {
        variant: first.variant(),
        opening: first.opening().map(Into::into),
        outcome,
        winner,
        ply: row.length,
        pieces: last.now().pieces(),
        ..summary
    })
}
