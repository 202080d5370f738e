//! A [`Filter`] as SQL.

use model::{Date, Filter, Sort, Standing};
use rusqlite::{Connection, params_from_iter};

use super::{Store, StoreError};
use crate::players::Visitor;
use crate::record::search::fold;

const MAX_WORDS: usize = 16;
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
            let browser = visitor.browser.as_str();
            condition = condition.with_each(
                "player = ? OR white_seat = ? OR black_seat = ?",
                [visitor.player.as_str(), browser, browser],
            );
        }
        let ids =
            filter.ids.as_ref().map(|ids| serde_json::json!(Vec::from_iter(ids.split(','))).to_string());
        for (clause, value) in [
            ("variant = ?", filter.variant.map(|variant| variant.to_string())),
            ("kind = ?", filter.kind.map(|kind| kind.to_string())),
            ("import = ?", filter.import.clone()),
            ("id IN (SELECT value FROM json_each(?))", ids),
        ] {
            if let Some(value) = value {
                condition = condition.with(clause, &value);
            }
        }
        let condition = condition.with_search(&fold(&filter.text));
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

    /// Requires each word of a search to occur. Words that make a date match that date, however the game
    /// spells it.
    fn with_search(mut self, text: &str) -> Condition {
        let words = text.split([' ', ',', ';']).map(|word| word.trim_matches(['.', '"', '\'', '(', ')']));
        let words =
            Vec::from_iter(words.filter(|word| !matches!(*word, "" | "-" | "--" | "vs")).take(MAX_WORDS));
        let mut rest = &words[..];
        while let [word, ..] = rest {
            let is_whole = |phrase: &[&str]| {
                phrase.len() == 1
                    || !phrase.concat().contains(['.', '-', '/'])
                        && phrase.concat().contains(char::is_alphabetic)
            };
            let phrases =
                (1..=rest.len().min(3)).rev().map(|length| &rest[..length]).filter(|phrase| is_whole(phrase));
            let date = phrases.filter_map(|phrase| Some((phrase, Date::read(&phrase.join(" "))?))).next();
            match date {
                // A date such as 3/2/2025 says more than its year.
                Some((phrase, date)) if date.month > 0 || word.len() == 4 => {
                    // `Jan 1985` may as well be a name and a year.
                    let clause =
                        "instr(played_on, ?) = 1 OR instr(keywords, ?) AND instr(keywords || played_on, ?)";
                    self = self.with_each(clause, [&date.key(), phrase[0], &phrase[1..].join(" ")]);
                    rest = &rest[phrase.len()..];
                }
                _ => {
                    self =
                        self.with("instr(keywords, ?) OR instr(opening_keywords, ?) OR instr(date, ?)", word);
                    rest = &rest[1..];
                }
            }
        }
        self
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
