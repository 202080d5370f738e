//! Splits lines into games. After an error the reader skips to the end of that game, so the next game is not
//! lost.

use std::collections::VecDeque;
use std::io::Read;

use model::{Item, Variant};

use super::check::Checked;
use super::comment;
use super::decode::Lines;
use super::document::Document;
use super::error::ReadError;
use super::header::Tag;
use super::limits::MAX_GAME_BYTES;
use super::raw_game::RawGame;
use super::tags::{Place, TagText, begins_tag, read_tag};
use super::token::Token;
use super::words::{self, Word};

/// One thing that a [`Reader`] has found.
pub enum Entry {
    /// A game, or the reason why it cannot be read.
    Game(Result<Box<Document>, ReadError>),
    /// A warning about the preceding game, which was read in spite of it.
    GameWarning(ReadError),
    /// A warning about the file's encoding, or about text between games.
    TextWarning(ReadError),
}

impl Entry {
    /// About how many bytes of text this entry was read from.
    pub fn rough_bytes(&self) -> usize {
        const ITEM_BYTES: usize = 6;
        let Entry::Game(Ok(document)) = self else { return 100 };
        let tags = document.tags.0.iter().map(|(name, value)| name.len() + value.len());
        let items = document
            .items
            .iter()
            .map(|item| if let Item::Comment(text) = item { text.len() } else { ITEM_BYTES });
        tags.chain(items).sum::<usize>() + 100
    }
}

#[derive(Clone)]
struct Line {
    number: u64,
    text: String,
}

/// An iterator over the games of a file, and the warnings about them.
pub struct Reader<R> {
    lines: Lines<R>,
    lines_read: u64,
    is_exhausted: bool,
    /// Lines that were read ahead, and are to be read again.
    unread: VecDeque<Line>,
    ready: VecDeque<Entry>,
    game: Option<RawGame>,
    /// The variant of the last game that did not name its own. A game with no moves is taken to be the same.
    usual_variant: Option<Variant>,
    /// Games with no moves that came before any game that shows the file's variant.
    waiting: Vec<RawGame>,
    /// Comments outside any game. They belong to the next game if that game has no tags.
    loose_comments: Vec<(u64, String)>,
    /// One warning covers all the stray text between two games.
    has_warned_of_stray_text: bool,
    follows_blank_line: bool,
    /// The later lines of a comment that began on the current line.
    comment_tail: String,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() {
            let Some(line) = self.next_line() else {
                self.finish_game();
                self.check_waiting_games();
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
            usual_variant: None,
            waiting: Vec::new(),
            loose_comments: Vec::new(),
            has_warned_of_stray_text: false,
            follows_blank_line: false,
            comment_tail: String::new(),
        }
    }

    /// Tells the reader the file's name. In a `.pdn` file, a game with no moves is checkers.
    pub fn named(self, name: &str) -> Reader<R> {
        let is_pdn = name.to_lowercase().split('.').skip(1).any(|extension| extension == "pdn");
        Reader { usual_variant: is_pdn.then_some(Variant::Checkers), ..self }
    }

    fn next_line(&mut self) -> Option<Line> {
        if self.is_exhausted || !self.unread.is_empty() {
            return self.unread.pop_front();
        }
        self.lines_read += 1;
        let number = self.lines_read;
        let guessed = self.lines.guessed;
        let text = self.lines.next_line().unwrap_or_else(|error| {
            // Only a game that has reached its result is known to be whole.
            self.game.take_if(|game| !game.has_ended());
            self.finish_game();
            self.check_waiting_games();
            self.ready
                .push_back(Entry::Game(Err(ReadError::at(number, format!("reading stopped: {error}")))));
            None
        });
        if let Some(encoding) = self.lines.guessed.filter(|&now| Some(now) != guessed) {
            self.warn_about_text(
                number,
                format!(
                    "the text is not UTF-8, and is taken to be {}; if that is wrong, save it as UTF-8",
                    encoding.name()
                ),
            );
        }
        self.is_exhausted = text.is_none();
        text.map(|text| Line { number, text })
    }

    fn read_line(&mut self, line: Line) {
        let mut rest = line.text.trim();
        if rest.is_empty() {
            self.follows_blank_line = true;
            if self.game.as_ref().is_some_and(RawGame::has_ended) {
                self.finish_game();
            }
            return;
        } else if line.text.starts_with('%') {
            return;
        }
        let goes_on = || words::begins_moves(rest) && !rest.starts_with("1.");
        if self.follows_blank_line && self.game.as_ref().is_some_and(RawGame::may_have_ended) && !goes_on() {
            self.finish_game();
        }
        let end = line.text.trim_end().len();
        while !rest.is_empty() {
            let text = rest;
            let column = end - rest.len();
            rest = self.read_token(line.number, column, text).trim_start_matches(words::is_gap);
            if let Some(game) = &mut self.game {
                game.record_source(&text[..text.len() - rest.len()]);
            }
            self.follows_blank_line = false;
        }
        let tail = std::mem::take(&mut self.comment_tail) + " ";
        if let Some(game) = &mut self.game {
            game.record_source(&tail);
        }
    }

    /// Reads what stands at the start of `text`, and returns the rest of the line.
    fn read_token<'a>(&mut self, line: u64, column: usize, text: &'a str) -> &'a str {
        let is_in_note = self.game.as_ref().is_some_and(RawGame::is_in_note);
        let is_in_brackets = self.game.as_ref().is_some_and(RawGame::is_in_brackets);
        if let Some(rest) = after_wrapper(text) {
            // Tags may stand before the wrapper that holds their moves.
            if text.starts_with("[/") || self.game.as_ref().is_some_and(RawGame::has_movetext) {
                self.finish_game();
            }
            return rest;
        } else if let Some(rest) = self.read_tag(line, column, text) {
            return rest;
        } else if let Some(comment) = text.strip_prefix(';').filter(|_| !is_in_note) {
            self.add_comment(line, comment, column);
            return "";
        } else if let Some(opened) = text.strip_prefix('{') {
            return self.read_comment(line, column + 1, opened);
        } else if let Some((fen, rest)) = words::set_up(text).filter(|_| !is_in_brackets) {
            self.set_up(line, fen);
            return rest;
        }
        if self.game.as_ref().is_none_or(RawGame::has_ended) {
            if !words::begins_moves(text) {
                return self.skip_stray_text(line, text);
            }
            self.finish_game();
            self.begin_game_without_tags();
        }
        self.read_bracket(line, text).unwrap_or_else(|| self.read_run(line, text))
    }

    /// Reads PDN's set-up command. After some moves it begins a new game, since a game has only one start.
    fn set_up(&mut self, line: u64, fen: &str) {
        if self.game.as_ref().is_some_and(RawGame::has_ended) {
            self.finish_game();
        } else if let Some(game) = self.game.as_mut().filter(|game| game.has_movetext()) {
            let sequel = game.split_off_sequel();
            self.finish_game();
            self.warn_about_text(
                line,
                "a position is set up among the moves, so the rest is a game of its own".into(),
            );
            self.game = Some(sequel);
        }
        let game = self.game.get_or_insert_default();
        game.header.remove("FEN");
        game.add_tag(Tag { line, name: "FEN".into(), value: fen.into(), follows_blank_line: false });
    }

    /// Round brackets hold a promotion's piece, as in `e8(Q)`; a sign, as in `11-15(!)`; or a variation.
    fn read_bracket<'a>(&mut self, line: u64, text: &'a str) -> Option<&'a str> {
        let game = self.game.get_or_insert_default();
        if let Some(rest) = text.strip_prefix(')') {
            game.close(line);
            return Some(rest);
        }
        let opened = text.strip_prefix('(')?;
        let short = opened[..opened.floor_char_boundary(8)]
            .find(')')
            .map(|end| (opened[..end].trim(), &opened[end + 1..]));
        match short {
            Some((piece, rest)) if piece.parse().is_ok_and(char::is_uppercase) && game.promote(piece) => {
                Some(rest)
            }
            // `(=)` is an offer of a draw.
            Some((signs, rest))
                if signs != "=" && words::split(signs).all(|word| matches!(word, Word::Glyph(_))) =>
            {
                words::split(signs).for_each(|word| self.add_word(line, word, signs, ""));
                Some(rest)
            }
            _ => {
                game.open(line);
                Some(opened)
            }
        }
    }

    fn read_run<'a>(&mut self, line: u64, text: &'a str) -> &'a str {
        // This spelling of a draw is the only run that may contain a comma.
        let (run, rest) =
            text.strip_prefix("0,5-0,5").map_or_else(|| words::first_run(text), |rest| ("1/2", rest));
        if let Some(rest) = self.read_closing_words(line, run, text) {
            return rest;
        }
        let first_token = self.game.as_ref().map_or(0, |game| game.tokens.len());
        words::split(run).for_each(|word| self.add_word(line, word, run, rest.trim_start()));
        if let Some(game) = &mut self.game {
            game.record_run(line, run, first_token);
        }
        rest
    }

    /// Keeps words such as `Black resigns` as a comment, if `run` is the first of them.
    fn read_closing_words<'a>(&mut self, line: u64, run: &str, text: &'a str) -> Option<&'a str> {
        let is_number = |letter: char| letter.is_ascii_digit() || letter == '.';
        let word = run.trim_start_matches(is_number);
        if word.is_empty() || word.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let game = self.game.as_mut().filter(|game| !game.is_in_brackets())?;
        let text = text.trim_start_matches(is_number);
        let (prose, rest) = text.split_at(words::closing_words(text)?);
        game.push(line, Token::Comment(comment::tidy(prose, 0)?));
        Some(rest)
    }

    /// Adds one word of `run` to the game. `next` is the text that follows the run on its line.
    fn add_word(&mut self, line: u64, word: Word, run: &str, next: &str) {
        // With no tags and no result, only the numbers show where the next game begins.
        let may_end =
            |game: &RawGame| game.is_past_move_one() && (game.header.is_empty() || self.follows_blank_line);
        let is_reply = || run.contains("..") || run.contains('…') || next.starts_with(['.', '…']);
        if matches!(word, Word::Number(1) | Word::BareNumber(1))
            && !is_reply()
            && self.game.as_ref().is_some_and(may_end)
        {
            self.finish_game();
        }
        let game = self.game.get_or_insert_default();
        match word {
            Word::Glyph(words::NOVELTY)
                if run.ends_with('N')
                    && next.starts_with(|c: char| c.is_ascii_lowercase())
                    && !game.is_in_prose() =>
            {
                if game.is_in_brackets() {
                    game.push(line, Token::Move(run.into()));
                } else {
                    game.fail(ReadError::at(line, "an N before a square could be a knight or a novelty"));
                }
            }
            Word::Number(number) => game.push(line, Token::Number(number)),
            Word::BareNumber(number) => game.push(line, Token::BareNumber(number)),
            Word::Move(text) => game.push(line, Token::Move(text)),
            Word::Glyph(number) => game.push(line, Token::Glyph(number)),
            Word::Score(score) => game.end(line, score),
            Word::Filler => {}
        }
    }

    fn read_tag<'a>(&mut self, line: u64, column: usize, text: &'a str) -> Option<&'a str> {
        let place = match &self.game {
            Some(game) if !game.has_movetext() && !game.header.is_empty() => Some(Place::AfterTags),
            // Among the moves, `[White resigns]` is no tag.
            Some(game) if !game.has_ended() && (column > 0 || !self.follows_blank_line) => None,
            _ => Some(Place::Elsewhere),
        };
        let tag = read_tag(text, place)?;
        if self.game.as_ref().is_some_and(RawGame::has_movetext) {
            self.finish_game();
        }
        self.game.take_if(|game| game.is_a_heading());
        self.drop_loose_comments();
        let game = self.game.get_or_insert_default();
        let TagText::Whole(name, value, rest) = tag else {
            game.fail(ReadError::at(line, format!("the tag '{text:.40}' is never closed")));
            return Some("");
        };
        game.add_tag(Tag { line, name, value, follows_blank_line: self.follows_blank_line });
        if let Some(tags) = game.header.split_off_next_game() {
            self.finish_game();
            tags.into_iter().for_each(|tag| self.game.get_or_insert_default().add_tag(tag));
        }
        Some(rest)
    }

    fn read_comment<'a>(&mut self, line: u64, column: usize, opened: &'a str) -> &'a str {
        match opened.split_once('}') {
            Some((comment, rest)) => {
                self.add_comment(line, comment, column);
                rest
            }
            None => {
                self.comment_tail = self.read_long_comment(line, column, opened);
                ""
            }
        }
    }

    /// Reads a comment of several lines, and returns its lines after the first.
    ///
    /// An unclosed comment would swallow the games after it. So if a comment runs over a tag, and then meets
    /// another opening brace, the size limit or the end of the file, its game fails and reading resumes at
    /// that tag.
    fn read_long_comment(&mut self, first_line: u64, column: usize, opened: &str) -> String {
        let mut comment = opened.to_owned();
        let mut since_tag = Vec::new();
        while let Some(line) = self.next_line() {
            if !since_tag.is_empty() || begins_tag(line.text.trim_start()) {
                since_tag.push(line.clone());
            }
            let (inside, after) =
                line.text.split_once('}').map_or((&*line.text, None), |(a, b)| (a, Some(b)));
            let is_too_long = comment.len() > MAX_GAME_BYTES;
            if !since_tag.is_empty() && (inside.contains('{') || is_too_long) {
                break;
            } else if !is_too_long {
                comment.extend(["\n", inside]);
            }
            let Some(after) = after else { continue };
            if comment.len() > MAX_GAME_BYTES {
                let cause = format!("a comment is longer than {} MiB", MAX_GAME_BYTES >> 20);
                self.game.get_or_insert_default().fail(ReadError::at(first_line, cause));
            }
            self.add_comment(first_line, &comment, column);
            if !after.trim().is_empty() {
                // The rest of the line keeps its column, which shows whether the next comment was wrapped.
                self.unread
                    .push_front(Line { number: line.number, text: " ".repeat(inside.len() + 1) + after });
            }
            return comment.split_off(opened.len());
        }
        since_tag.into_iter().rev().for_each(|line| self.unread.push_front(line));
        self.game.get_or_insert_default().fail(ReadError::at(first_line, "a comment is never closed"));
        self.finish_game();
        String::new()
    }

    fn add_comment(&mut self, line: u64, text: &str, column: usize) {
        const MAX_LOOSE_COMMENTS: usize = 100;
        let Some(text) = comment::tidy(text, column) else { return };
        match &mut self.game {
            Some(game) => game.push(line, Token::Comment(text)),
            None if self.loose_comments.len() < MAX_LOOSE_COMMENTS => self.loose_comments.push((line, text)),
            None => self.drop_loose_comments(),
        }
    }

    fn begin_game_without_tags(&mut self) {
        let game = self.game.insert(RawGame::default());
        for (line, comment) in self.loose_comments.drain(..) {
            game.push(line, Token::Comment(comment));
        }
    }

    fn drop_loose_comments(&mut self) {
        if let Some((line, comment)) = std::mem::take(&mut self.loose_comments).first() {
            self.skip_stray_text(*line, comment);
        }
    }

    /// Skips text that is not part of a game. Returns the rest of the line, from where a game may begin.
    fn skip_stray_text<'a>(&mut self, line: u64, text: &'a str) -> &'a str {
        self.finish_game();
        let mut brackets = text.match_indices('[').map(|(at, _)| at).filter(|&at| at > 0);
        let end = brackets.find(|&at| begins_tag(&text[at..]) || after_wrapper(&text[at..]).is_some());
        let (stray, rest) = text.split_at(end.unwrap_or(text.len()));
        if !std::mem::replace(&mut self.has_warned_of_stray_text, true) {
            self.warn_about_text(line, format!("skipped text that is not part of a game: '{stray:.40}'"));
        }
        rest
    }

    fn warn_about_text(&mut self, line: u64, text: String) {
        self.ready.push_back(Entry::TextWarning(ReadError::at(line, text)));
    }

    fn finish_game(&mut self) {
        const MAX_WAITING: usize = 32;
        let Some(game) = self.game.take() else { return };
        self.has_warned_of_stray_text = false;
        if let Some(Tag { line, name, .. }) = game.header.first().filter(|_| game.is_only_a_title()) {
            return self.warn_about_text(*line, format!("skipped the tag {name:.40}, which no game follows"));
        }
        let hides_its_variant = game.hides_its_variant();
        if hides_its_variant && self.usual_variant.is_none() && self.waiting.len() < MAX_WAITING {
            return self.waiting.push(game);
        }
        let checked = game.check(self.usual_variant.unwrap_or(Variant::Chess));
        if let Ok(Checked { document, states_variant: false, .. }) = &checked
            && !hides_its_variant
        {
            let is_checkers = document.start.variant() == Variant::Checkers;
            self.usual_variant = Some(if is_checkers { Variant::Checkers } else { Variant::Chess });
        }
        self.check_waiting_games();
        self.add_entries(checked);
    }

    fn check_waiting_games(&mut self) {
        for game in std::mem::take(&mut self.waiting) {
            self.add_entries(game.check(self.usual_variant.unwrap_or(Variant::Chess)));
        }
    }

    fn add_entries(&mut self, checked: Result<Checked, ReadError>) {
        match checked {
            Ok(Checked { document, warnings, .. }) => {
                self.ready.push_back(Entry::Game(Ok(Box::new(document))));
                self.ready.extend(warnings.into_iter().map(Entry::GameWarning));
            }
            Err(error) => self.ready.push_back(Entry::Game(Err(error))),
        }
    }
}

impl Document {
    /// Reads every game of a text, and ignores the warnings.
    pub fn parse_all(text: &str) -> impl Iterator<Item = Result<Document, ReadError>> {
        Reader::new(Lines::new(text.as_bytes(), None)).filter_map(|entry| match entry {
            Entry::Game(game) => Some(game.map(|document| *document)),
            Entry::GameWarning(_) | Entry::TextWarning(_) => None,
        })
    }

    /// Reads the first game of a text.
    pub fn parse(text: &str) -> Result<Document, ReadError> {
        Document::parse_all(text)
            .next()
            .unwrap_or_else(|| Err(ReadError::at(1, "there is no game in this text")))
    }
}

/// Returns the text after a wrapper such as `[pgn]` or `[/pgn]`, which forums put around a game.
fn after_wrapper(text: &str) -> Option<&str> {
    const MAX_OPTIONS_BYTES: usize = 200;
    let (name, rest) = text.strip_prefix('[')?.trim_start_matches('/').split_at_checked(3)?;
    let is_wrapper =
        ["pgn", "pdn"].iter().any(|own| own.eq_ignore_ascii_case(name)) && rest.starts_with([']', ' ', '=']);
    let end = rest[..rest.floor_char_boundary(MAX_OPTIONS_BYTES)]
        .find(']')
        .filter(|_| is_wrapper && !begins_tag(text))?;
    Some(&rest[end + 1..])
}
