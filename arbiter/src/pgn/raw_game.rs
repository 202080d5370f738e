//! A game's words as they are gathered, and what its tags decide.

use model::{Item, Variant};

use super::tags::ROSTER;
use super::walk::Walk;
use super::{Document, MAX_GAME_BYTES, ReadError, Score, Tags, variant, words};
use crate::Game;

/// The tags that say what the other fields of a [`Document`] do.
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];
const MAX_TAGS: usize = 200;

pub enum Token {
    Number(u32),
    Item(Item<String>),
}

/// A game as it was written, before its moves have met a position.
#[derive(Default)]
pub struct RawGame {
    pub tags: Tags,
    /// The line of each tag.
    tag_lines: Vec<u64>,
    tokens: Vec<(u64, Token)>,
    pub score: Option<Score>,
    error: Option<ReadError>,
    depth: usize,
    main_plies: usize,
    has_moves: bool,
    /// The limits leave out all that writing a game adds to it, so whatever is read can be read again.
    extra_tags: usize,
    annotation_bytes: usize,
    /// Writing spells moves and their numbers afresh, in far less than the limit.
    move_bytes: usize,
}

impl RawGame {
    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    pub fn has_moves_or_score(&self) -> bool {
        self.has_moves || self.score.is_some()
    }

    /// Whether it holds nothing but a number, which was a heading and not the start of a game.
    pub fn is_a_heading(&self) -> bool {
        self.tags.0.is_empty() && self.error.is_none() && !self.has_moves_or_score()
    }

    pub fn is_past_move_one(&self) -> bool {
        self.depth == 0 && self.main_plies >= 2
    }

    pub fn add_tag(&mut self, line: u64, name: &str, value: String) {
        if let Some(earlier) = self.tags.get(name) {
            if earlier != value {
                self.fail(ReadError::at(line, format!("the tag {name:.40} is given twice, with two values")));
            }
            return;
        }
        let is_named = |own: &str| own.eq_ignore_ascii_case(name);
        let unknown = ROSTER.into_iter().find(|(own, _)| is_named(own)).map(|(_, unknown)| unknown);
        let is_derived = DERIVED_TAGS.into_iter().any(is_named) || is_named("GameType") && value.len() <= 2;
        self.extra_tags += usize::from(unknown.is_none() && !is_derived);
        if !is_derived && unknown != Some(&value) {
            self.annotation_bytes += name.len() + value.len();
        }
        if self.is_within_limits(line) {
            self.tags.push(name, value);
            self.tag_lines.push(line);
        }
    }

    pub fn push(&mut self, line: u64, token: Token) {
        let is_move = matches!(token, Token::Item(Item::Move(_)));
        self.has_moves |= is_move;
        self.main_plies += usize::from(is_move && self.depth == 0);
        match &token {
            Token::Number(_) => self.move_bytes += 3,
            Token::Item(Item::Move(text)) => self.move_bytes += text.len() + 1,
            Token::Item(Item::Comment(text)) => self.annotation_bytes += text.len() + 1,
            Token::Item(_) => self.annotation_bytes += 3,
        }
        if self.is_within_limits(line) {
            self.tokens.push((line, token));
        }
    }

    fn is_within_limits(&mut self, line: u64) -> bool {
        if self.extra_tags > MAX_TAGS {
            self.fail(ReadError::at(line, format!("there are over {MAX_TAGS} tags")));
        } else if self.annotation_bytes.max(self.move_bytes) > MAX_GAME_BYTES {
            self.fail(ReadError::at(line, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20)));
        }
        self.error.is_none()
    }

    /// Reads a round bracket at the start of `text`, if there is one, and returns the rest.
    pub fn take_bracket<'a>(&mut self, line: u64, text: &'a str) -> Option<&'a str> {
        if let [b'(', piece @ (b'Q' | b'R' | b'B' | b'N'), b')', ..] = text.as_bytes()
            && let Some((_, Token::Item(Item::Move(promotion)))) = self.tokens.last_mut()
        {
            promotion.push(char::from(*piece));
            return Some(&text[3..]);
        }
        let (item, depth) = match text.as_bytes().first()? {
            b'(' => (Item::Open, self.depth + 1),
            b')' => (Item::Close, self.depth.saturating_sub(1)),
            _ => return None,
        };
        self.depth = depth;
        self.push(line, Token::Item(item));
        Some(&text[1..])
    }

    /// A result inside a variation says how that line would end, and does not end the game.
    pub fn end(&mut self, score: Score) {
        if self.depth == 0 {
            self.score = Some(score);
        } else if let Some(&(line, _)) = self.tokens.last() {
            self.push(line, Token::Item(Item::Comment(score.to_string())));
        }
    }

    pub fn check(mut self) -> Result<Document, ReadError> {
        self.error.take().map_or(Ok(()), Err)?;
        let stated = variant::stated(&self.tags).map_err(|(tag, cause)| self.error_in_tag(tag, cause))?;
        let mut walk =
            self.walk(stated.unwrap_or_else(|| variant::apparent(&self.tags, self.first_move())))?;
        let mut walked = walk.through(&self.tokens);
        if let (None, Some(variant)) = (stated, walk.better_variant) {
            walk = self.walk(variant)?;
            walked = walk.through(&self.tokens);
        }
        walked?;
        let Walk { start, items, cursor, .. } = walk;
        let score = self.settle_score(&cursor.game)?;
        let derived =
            DERIVED_TAGS.into_iter().chain(variant::tag(start.variant(), &self.tags).map(|(name, _)| name));
        self.tags.0.retain(|(name, _)| !derived.clone().any(|derived| derived.eq_ignore_ascii_case(name)));
        Ok(Document { tags: self.tags, start, items, game: cursor.game, score })
    }

    fn first_move(&self) -> Option<&str> {
        self.tokens.iter().find_map(|(_, token)| match token {
            Token::Item(Item::Move(text)) => Some(text.as_str()),
            _ => None,
        })
    }

    fn error_in_tag(&self, name: &str, cause: String) -> ReadError {
        let place = self.tags.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        let line = place.map(|place| self.tag_lines[place]).or(self.tokens.last().map(|(line, _)| *line));
        ReadError::at(line.unwrap_or(1), cause)
    }

    fn walk(&self, variant: Variant) -> Result<Walk, ReadError> {
        let fen = self.tags.known("FEN");
        let start = Game::set_up(variant, fen)
            .map_err(|cause| self.error_in_tag("FEN", format!("invalid FEN tag: {cause}")))?;
        Ok(Walk::new(start, fen.is_none().then_some(0)))
    }

    /// The tag, the end of the moves and a win on the board may each give the result. They must agree.
    fn settle_score(&self, game: &Game) -> Result<Score, ReadError> {
        let win = game.result().1.map(|winner| Score::of(game.variant(), Some(winner)));
        let claims = [
            (self.tags.get("Result").and_then(words::score), "the Result tag says"),
            (self.score, "the moves end with"),
            (win, "the last position makes it"),
        ];
        let mut claims = claims
            .into_iter()
            .filter_map(|(score, source)| Some((score.filter(|&s| s != Score::Unknown)?, source)));
        let Some((score, source)) = claims.next() else { return Ok(Score::Unknown) };
        match claims.find(|&(other, _)| other != score) {
            Some((other, rival)) => {
                Err(self.error_in_tag("Result", format!("{source} {score}, but {rival} {other}")))
            }
            None => Ok(score),
        }
    }
}
