//! The library's search: splitting what a user typed into terms, and the SQL functions that match them.

use model::Date;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};

use crate::record::search::{fold, has_word};

const MAX_WORDS: usize = 16;

/// One thing that a game must match.
#[derive(Debug, PartialEq)]
pub enum Term {
    /// The start of a word in a name, the event, the opening or the date.
    Word(String),
    /// A year, which may as well be part of an event's name.
    Year(String),
    /// A month and a year, such as `Jan 1985`. The word may as well be a whole name.
    MonthOrName { word: String, date: Date },
    /// Any of these dates. A day with no year has the year 0.
    Dates(Vec<Date>),
}

/// Splits a search into its terms.
pub fn terms(text: &str) -> Vec<Term> {
    let text = fold(text);
    let words = text.split([' ', ',', ';']).map(|word| word.trim_matches(['.', '"', '\'', '(', ')']));
    let words = Vec::from_iter(words.filter(|word| !matches!(*word, "" | "vs")).take(MAX_WORDS));
    let mut terms = Vec::new();
    let mut rest = &words[..];
    while let [word, ..] = rest {
        let mut phrases = (1..=rest.len().min(3)).rev().map(|length| &rest[..length]);
        if let Some((length, date)) = phrases.find_map(|phrase| Some((phrase.len(), date_term(phrase)?))) {
            terms.push(date);
            rest = &rest[length..];
        } else {
            // A hyphen joins two players' names, or the two parts of one name.
            terms.extend(word.split('-').filter(|part| !part.is_empty()).map(|part| Term::Word(part.into())));
            rest = &rest[1..];
        }
    }
    terms.truncate(MAX_WORDS);
    terms
}

/// Reads one to three words as a date.
fn date_term(words: &[&str]) -> Option<Term> {
    let text = words.join(" ");
    // Several words are one date only if they name its month, and none of them is a date in itself.
    if words.len() > 1 && (text.contains(['.', '-', '/']) || !text.contains(char::is_alphabetic)) {
        return None;
    }
    let day_in_any_year = || {
        let date = Date::read(&format!("{text} 2000")).filter(|date| words.len() == 2 && date.day > 0)?;
        Some(Date { year: 0, ..date })
    };
    let date = Date::read(&text).or_else(day_in_any_year)?;
    Some(match (words, date.month, date.day) {
        ([year], 0, _) if year.len() == 4 => Term::Year(text),
        // 9/4/2023 is in April in Europe, and in September in America.
        ([_], 0, _) => {
            let day_first = Date::read(&text.replace('/', ".")).filter(|date| date.day > 0)?;
            Term::Dates(vec![day_first, Date { month: day_first.day, day: day_first.month, ..day_first }])
        }
        (_, 0, _) => return None,
        ([first, second], _, 0) => {
            let word = if first.starts_with(char::is_alphabetic) { first } else { second };
            Term::MonthOrName { word: word.to_string(), date }
        }
        _ => Term::Dates(vec![date]),
    })
}

/// Adds the functions that our queries use to a connection.
pub fn add_functions(connection: &Connection) -> rusqlite::Result<()> {
    fn text<'a>(arguments: &'a Context, index: usize) -> &'a str {
        arguments.get_raw(index).as_str().unwrap_or_default()
    }
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    for (name, is_whole) in [("starts_word", false), ("has_word", true)] {
        connection.create_scalar_function(name, 2, flags, move |arguments| {
            Ok(has_word(text(arguments, 0), text(arguments, 1), is_whole))
        })?;
    }
    connection.create_scalar_function("names_have", 3, flags, |arguments| {
        let names = fold(&format!("{} {}", text(arguments, 0), text(arguments, 1)));
        Ok(text(arguments, 2).split(' ').all(|word| has_word(&names, word, false)))
    })?;
    // SQLite's own `lower` knows only ASCII.
    connection
        .create_scalar_function("name_key", 1, flags, |arguments| Ok(model::name_key(text(arguments, 0))))
}
