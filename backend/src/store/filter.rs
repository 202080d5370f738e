//! A [`Filter`] as SQL.

use model::{Date, Filter, Holder, Sort, Standing};
use rusqlite::{Connection, params_from_iter};

use super::search::{Term, terms};
use super::{Store, StoreError};
use crate::players::Visitor;
/// The games that a player has stored or has a seat in.
const IS_THEIRS: &str = "player = ? OR white_seat = ? OR black_seat = ?";
pub const FINISHED: &str = "outcome NOT IN ('ongoing', 'aborted', 'unfinished')";

/// A `WHERE` clause. Its text is all ours; whatever a user wrote is among the values.
#[derive(Default)]
pub struct Condition {
    clauses: Vec<&'static str>,
    values: Vec<String>,
}

impl Condition {
    /// The games that match a filter, among those that a visitor may list. The owner may list every game.
    pub fn new(visitor: &Visitor, filter: &Filter) -> Condition {
        let mut condition = Condition::default();
        if !visitor.is_owner() {
            condition = condition.with(IS_THEIRS, visitor.player.as_str());
        }
        condition = match filter.holder {
            Some(Holder::Me) => condition.with(IS_THEIRS, visitor.player.as_str()),
            Some(Holder::Guests) => condition
                .with("player != ? AND white_seat IS NOT ? AND black_seat IS NOT ?", visitor.player.as_str()),
            None => condition,
        };
        let list = |ids: &String| serde_json::json!(Vec::from_iter(ids.split(','))).to_string();
        for (clause, value) in [
            ("variant = ?", filter.variant.map(|variant| variant.to_string())),
            ("kind = ?", filter.kind.map(|kind| kind.to_string())),
            ("import = ?", filter.import.clone()),
            ("id IN (SELECT value FROM json_each(?))", filter.ids.as_ref().map(list)),
            ("id NOT IN (SELECT value FROM json_each(?))", filter.except.as_ref().map(list)),
        ] {
            if let Some(value) = value {
                condition = condition.with(clause, &value);
            }
        }
        let condition = terms(&filter.text).iter().fold(condition, Condition::with_term);
        match filter.standing {
            None => condition,
            Some(Standing::Ongoing) => condition.and("outcome = 'ongoing'"),
            Some(Standing::Finished) => condition.and(FINISHED),
            Some(Standing::WhiteWon) => condition.and("winner = 'white'"),
            Some(Standing::BlackWon) => condition.and("winner = 'black'"),
            Some(Standing::Drawn) => condition.and("winner IS NULL").and(FINISHED),
        }
    }

    pub fn and(mut self, clause: &'static str) -> Condition {
        self.clauses.push(clause);
        self
    }

    /// Adds a clause, with one value for all of its `?`s.
    pub fn with(self, clause: &'static str, value: &str) -> Condition {
        self.with_each(clause, std::iter::repeat_n(value, clause.matches('?').count()))
    }

    /// Adds a clause, with a value for each of its `?`s.
    pub fn with_each<'a>(
        mut self,
        clause: &'static str,
        values: impl IntoIterator<Item = &'a str>,
    ) -> Condition {
        self.values.extend(values.into_iter().map(String::from));
        self.and(clause)
    }

    fn with_term(self, term: &Term) -> Condition {
        match term {
            // `instr` is only there because it rules most games out sooner.
            Term::Word(word) => self.with(
                "instr(keywords, ?) AND starts_word(keywords, ?)
                 OR instr(opening_keywords, ?) AND starts_word(opening_keywords, ?)
                 OR instr(date, ?) AND starts_word(date, ?)",
                word,
            ),
            Term::Year(year) => {
                self.with("instr(played_on, ?) = 1 OR instr(keywords, ?) AND has_word(keywords, ?)", year)
            }
            Term::MonthOrName { word, date } => {
                let year = date.year.to_string();
                self.with_each(
                    "instr(played_on, ?) = 1 OR has_word(keywords, ?) AND has_word(keywords || ' ' || played_on, ?)",
                    [&*date.key(), word, &year],
                )
            }
            Term::Dates(dates) => {
                let pattern = |date: &Date| match date.year {
                    0 => format!("*.{:02}.{:02}", date.month, date.day),
                    _ => date.key() + "*",
                };
                let [first, last] = [&dates[0], &dates[dates.len() - 1]];
                // A stored date such as 9/4/2023 is itself ambiguous, and so has only its year in `played_on`.
                let as_written = format!("{}/{}/{}", first.day, first.month, first.year);
                self.with_each(
                    "played_on GLOB ? OR played_on GLOB ? OR instr(date, '/') AND ltrim(replace(date, '/0', '/'), '0') = ?",
                    [&*pattern(first), &pattern(last), &as_written],
                )
            }
        }
    }

    /// Narrows a search to the games whose players' names have all of its words or, with `is_by_name` false, to
    /// the other games. Returns `None` if the search has no words.
    pub fn by_names(self, text: &str, is_by_name: bool) -> Option<Condition> {
        let words = terms(text)
            .into_iter()
            .filter_map(|term| if let Term::Word(word) = term { Some(word) } else { None });
        let words = Vec::from_iter(words);
        let clause = if is_by_name {
            "names_have(white_name, black_name, ?)"
        } else {
            "NOT names_have(white_name, black_name, ?)"
        };
        (!words.is_empty()).then(|| self.with(clause, &words.join(" ")))
    }

    /// Counts the matching rows of a table.
    pub fn count(&self, store: &Store, table: &str) -> Result<usize, StoreError> {
        let select = format!("SELECT count(*) AS total FROM {table}");
        Ok(self.select(store, (&select, ""), |row| row.get("total"))?.pop().unwrap_or(0))
    }

    /// Runs the query that has this condition between `head` and `tail`, and turns each row into a value.
    pub fn select<T>(
        &self,
        store: &Store,
        (head, tail): (&str, &str),
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        store.read(|connection| self.select_in(connection, (head, tail), read))
    }

    pub fn select_in<T>(
        &self,
        connection: &Connection,
        (head, tail): (&str, &str),
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        // SQLite counts a table by whole pages, and not row by row, only if the query has no `WHERE`.
        let text = if self.clauses.is_empty() {
            format!("{head} {tail}")
        } else {
            format!("{head} WHERE ({}) {tail}", self.clauses.join(") AND ("))
        };
        let mut query = connection.prepare_cached(&text)?;
        Ok(query.query_map(params_from_iter(&self.values), read)?.collect::<Result<_, _>>()?)
    }
}

pub fn order(sort: Sort) -> &'static str {
    match sort {
        Sort::Changed => "updated_at DESC, rowid DESC",
        Sort::Newest => "played_on DESC, rowid DESC",
        Sort::Oldest => "played_on = '', played_on, rowid",
        // The keywords begin with the two names.
        Sort::Players => "keywords, rowid",
        Sort::Longest => "length DESC, rowid DESC",
        Sort::Shortest => "length, rowid DESC",
    }
}
