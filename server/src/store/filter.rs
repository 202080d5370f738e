//! A [`Filter`] as SQL.

use model::{Date, Filter, Sort, Standing};
use rusqlite::{Connection, params_from_iter};

use super::row::name_of;
use super::{Store, StoreError};
use crate::access::Visitor;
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
    pub fn new(visitor: &Visitor, filter: &Filter) -> Condition {
        let mut condition = Condition::default();
        condition
            .add("(creator = ? OR white_seat = ? OR black_seat = ?)", visitor.as_creator().map(|key| key.0));
        condition.add("variant = ?", filter.variant.map(name_of));
        condition.add("kind = ?", filter.kind.map(name_of));
        condition.add("import = ?", filter.import.clone());
        let ids =
            filter.ids.as_ref().map(|ids| serde_json::json!(Vec::from_iter(ids.split(','))).to_string());
        condition.add("id IN (SELECT value FROM json_each(?))", ids);
        condition.add_search(&fold(&filter.text));
        condition.and(match filter.standing {
            None => "true",
            Some(Standing::Ongoing) => "outcome = 'ongoing'",
            Some(Standing::Finished) => FINISHED,
            Some(Standing::WhiteWon) => "winner = 'white'",
            Some(Standing::BlackWon) => "winner = 'black'",
            Some(Standing::Drawn) => "winner IS NULL AND outcome NOT IN ('ongoing', 'aborted', 'unfinished')",
        })
    }

    pub fn and(mut self, clause: &'static str) -> Condition {
        self.clauses.push(clause);
        self
    }

    /// A clause with a value for each of its `?`s.
    pub fn with(mut self, clause: &'static str, values: impl IntoIterator<Item = String>) -> Condition {
        self.values.extend(values);
        self.and(clause)
    }

    /// A clause counts only if it has a value, which goes to each of its `?`s.
    pub fn add(&mut self, clause: &'static str, value: Option<String>) {
        if let Some(value) = value {
            self.clauses.push(clause);
            self.values.extend(std::iter::repeat_n(value, clause.matches('?').count()));
        }
    }

    /// Each word must occur. Words that make a date match that date too, however the game spells it.
    fn add_search(&mut self, text: &str) {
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
                    self.clauses.push(
                        "(instr(played_on, ?) = 1 OR instr(keywords, ?) AND instr(keywords || played_on, ?))",
                    );
                    let first = phrase[0].into();
                    let others = phrase[1..].join(" ");
                    self.values.extend([date.key(), first, others]);
                    rest = &rest[phrase.len()..];
                }
                _ => {
                    self.add(
                        "(instr(keywords, ?) OR instr(opening_keywords, ?) OR instr(date, ?))",
                        Some((*word).into()),
                    );
                    rest = &rest[1..];
                }
            }
        }
    }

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
        let mut query =
            connection.prepare(&format!("{head} WHERE ({}) {tail}", self.clauses.join(") AND (")))?;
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
