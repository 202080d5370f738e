//! Splitting lines into games. After a flaw it reads on to the end of that game, so the next is kept.

use std::collections::VecDeque;
use std::io::Read;

use model::Item;

use super::raw_game::{RawGame, Token};
use super::tags::{begins_tag, read_tag};
use super::words::{self, Word};
use super::{Document, Lines, MAX_GAME_BYTES, ReadError};

pub enum Entry {
    Game(Result<Box<Document>, ReadError>),
    /// Something that the user should know, though no game is lost by it.
    Remark(ReadError),
}

#[derive(Clone)]
struct Line {
    number: u64,
    text: String,
}

pub struct Reader<R> {
    lines: Lines<R>,
    lines_read: u64,
    is_exhausted: bool,
    /// Lines that were read ahead, and are to be read again.
    unread: VecDeque<Line>,
    ready: VecDeque<Entry>,
    game: Option<RawGame>,
    /// Comments outside any game. They belong to the next one if that has no tags.
    loose_comments: Vec<(u64, String)>,
    /// One remark covers all the stray text between two games.
    has_remarked: bool,
    follows_blank_line: bool,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() {
            let Some(line) = self.next_line() else {
                self.finish_game();
                self.drop_loose_comments();
                break;
            };
            self.read_line(line);
        }
        self.ready.pop_front()
    }
}

impl<R: Read> Reader<R> {
    pub fn new(lines: Lines<R>) -> Reader<R> {
        Reader {
            lines,
            lines_read: 0,
            is_exhausted: false,
            unread: VecDeque::new(),
            ready: VecDeque::new(),
            game: None,
            loose_comments: Vec::new(),
            has_remarked: false,
            follows_blank_line: false,
        }
    }

    fn next_line(&mut self) -> Option<Line> {
        if self.is_exhausted || !self.unread.is_empty() {
            return self.unread.pop_front();
        }
        self.lines_read += 1;
        let (number, guessed) = (self.lines_read, self.lines.guessed);
        let text = self.lines.next_line().unwrap_or_else(|error| {
            // Only a game that has reached its result is known to be whole.
            self.game.take_if(|game| game.score.is_none());
            self.finish_game();
            self.ready
                .push_back(Entry::Game(Err(ReadError::at(number, format!("reading stopped: {error}")))));
            None
        });
        if let Some(encoding) = self.lines.guessed.filter(|&now| Some(now) != guessed) {
            self.remark(number, format!("the text is not UTF-8, and is taken to be {}", encoding.name()));
        }
        self.is_exhausted = text.is_none();
        text.map(|text| Line { number, text })
    }

    fn read_line(&mut self, line: Line) {
        let mut rest = line.text.trim();
        if rest.is_empty() {
            self.follows_blank_line = true;
            if self.game.as_ref().is_some_and(|game| game.score.is_some()) {
                self.finish_game();
            }
            return;
        } else if line.text.starts_with('%') {
            return;
        }
        while !rest.is_empty() {
            rest = self
                .read_token(line.number, rest)
                .trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            self.follows_blank_line = false;
        }
    }

    /// Reads what stands at the start of `text`, and returns the rest of the line.
    fn read_token<'a>(&mut self, line: u64, text: &'a str) -> &'a str {
        if begins_tag(text) {
            return self.read_tag(line, text);
        } else if let Some(comment) = text.strip_prefix(';') {
            self.add_comment(line, comment);
            return "";
        } else if let Some(opened) = text.strip_prefix('{') {
            return self.read_comment(line, opened);
        }
        if self.game.as_ref().is_none_or(|game| game.score.is_some()) {
            if !words::begins_moves(text) {
                self.skip_stray_text(line, text);
                return "";
            }
            self.finish_game();
            self.begin_game_without_tags();
        }
        let game = self.game.get_or_insert_default();
        if let Some(rest) = game.take_bracket(line, text) {
            return rest;
        }
        // A result may be spelled with spaces.
        if let Some(score) = words::score(text) {
            game.end(score);
            return "";
        }
        let run_end = |from: usize| {
            text[from..]
                .find(|c: char| c.is_whitespace() || "{}();,".contains(c))
                .map_or(text.len(), |at| from + at)
        };
        let mut end = run_end(0).max(text.ceil_char_boundary(1));
        if words::ends_in_loose_figurine(&text[..end]) {
            end = run_end(text.len() - text[end..].trim_start_matches(' ').len());
        }
        let (run, rest) = text.split_at(end);
        words::split(run).into_iter().for_each(|word| self.add_word(line, word, run, rest.trim_start()));
        rest
    }

    /// The word comes from `run`, and `next` is what follows that on its line.
    fn add_word(&mut self, line: u64, word: Word, run: &str, next: &str) {
        // With no tags and no result, only the numbers show where the next game begins.
        let may_end =
            |game: &RawGame| game.is_past_move_one() && (game.tags.0.is_empty() || self.follows_blank_line);
        if word == Word::Number(1, false)
            && !next.starts_with(['.', '…'])
            && self.game.as_ref().is_some_and(may_end)
        {
            self.finish_game();
        }
        let game = self.game.get_or_insert_default();
        match word {
            Word::Glyph(words::NOVELTY)
                if run.ends_with('N') && next.starts_with(|c: char| c.is_ascii_lowercase()) =>
            {
                game.fail(ReadError::at(line, "an N before a square could be a knight or a novelty"));
            }
            Word::Number(number, _) => game.push(line, Token::Number(number)),
            Word::Move(text) => game.push(line, Token::Item(Item::Move(text))),
            Word::Glyph(number) => game.push(line, Token::Item(Item::Glyph(number))),
            Word::Score(score) => game.end(score),
            Word::Filler => {}
        }
    }

    fn read_tag<'a>(&mut self, line: u64, text: &'a str) -> &'a str {
        let tag = read_tag(text);
        let begins_another = |game: &RawGame| {
            let repeats = tag.as_ref().is_some_and(|(name, ..)| {
                game.tags.get(name).is_some()
                    && (self.follows_blank_line || name.eq_ignore_ascii_case("Event"))
            });
            game.has_moves_or_score() || repeats
        };
        if self.game.as_ref().is_some_and(begins_another) {
            self.finish_game();
        }
        self.game.take_if(|game| game.is_a_heading());
        self.drop_loose_comments();
        let game = self.game.get_or_insert_default();
        let Some((name, value, rest)) = tag else {
            game.fail(ReadError::at(line, format!("the tag '{text:.40}' is never closed")));
            return "";
        };
        game.add_tag(line, name, value);
        rest
    }

    fn read_comment<'a>(&mut self, line: u64, opened: &'a str) -> &'a str {
        match opened.split_once('}') {
            Some((comment, rest)) => {
                self.add_comment(line, comment);
                rest
            }
            None => {
                self.read_long_comment(line, opened);
                ""
            }
        }
    }

    /// A comment that is never closed would swallow the games after it. So if it runs over a tag, and
    /// then meets another opening brace or the end, it is given up and reading resumes at that tag.
    fn read_long_comment(&mut self, first_line: u64, opened: &str) {
        let (mut comment, mut since_tag) = (opened.to_owned(), Vec::new());
        while comment.len() <= MAX_GAME_BYTES
            && let Some(line) = self.next_line()
        {
            if !since_tag.is_empty() || begins_tag(line.text.trim_start()) {
                since_tag.push(line.clone());
            }
            let (inside, after) =
                line.text.split_once('}').map_or((&*line.text, None), |(a, b)| (a, Some(b)));
            if inside.contains('{') && !since_tag.is_empty() {
                break;
            }
            comment.extend([" ", inside]);
            if let Some(after) = after {
                self.add_comment(first_line, &comment);
                if !after.trim().is_empty() {
                    // The space keeps the rest from being taken for a line that begins with `%`.
                    self.unread.push_front(Line { number: line.number, text: format!(" {after}") });
                }
                return;
            }
        }
        since_tag.into_iter().rev().for_each(|line| self.unread.push_front(line));
        self.game.get_or_insert_default().fail(ReadError::at(first_line, "a comment is never closed"));
        self.finish_game();
    }

    fn add_comment(&mut self, line: u64, text: &str) {
        const MAX_LOOSE_COMMENTS: usize = 100;
        let Some(text) = words::comment(text) else { return };
        match &mut self.game {
            Some(game) => game.push(line, Token::Item(Item::Comment(text))),
            None if self.loose_comments.len() < MAX_LOOSE_COMMENTS => self.loose_comments.push((line, text)),
            None => self.drop_loose_comments(),
        }
    }

    fn begin_game_without_tags(&mut self) {
        let game = self.game.insert(RawGame::default());
        for (line, comment) in self.loose_comments.drain(..) {
            game.push(line, Token::Item(Item::Comment(comment)));
        }
    }

    fn drop_loose_comments(&mut self) {
        if let Some((line, comment)) = std::mem::take(&mut self.loose_comments).first() {
            self.skip_stray_text(*line, comment);
        }
    }

    fn skip_stray_text(&mut self, line: u64, text: &str) {
        self.finish_game();
        if !std::mem::replace(&mut self.has_remarked, true) {
            self.remark(line, format!("skipped text that is not part of a game: '{text:.40}'"));
        }
    }

    fn remark(&mut self, line: u64, text: String) {
        self.ready.push_back(Entry::Remark(ReadError::at(line, text)));
    }

    fn finish_game(&mut self) {
        if let Some(game) = self.game.take() {
            self.has_remarked = false;
            self.ready.push_back(Entry::Game(game.check().map(Box::new)));
        }
    }
}
