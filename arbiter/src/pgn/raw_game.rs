//! A game's words as they are gathered, and what its tags decide.

use model::{Item, Variant};

use super::header::{DERIVED_TAGS, Header, Tag};
use super::walk::Walk;
use super::{Document, MAX_GAME_BYTES, MAX_TAGS, ReadError, Score, Tags, variant, words};
use crate::{Game, Spelling};

pub enum Token {
    Number(u32),
    Move(String),
    Glyph(u8),
    Comment(String),
    /// Each has its place in the text of the side lines.
    Open(usize),
    Close(usize),
}

/// The last run of the main line, if it could be the result of a forfeit.
struct Ending {
    text: String,
    score: Score,
    line: u64,
    /// The tokens that it is if it is not.
    tokens: std::ops::Range<usize>,
}

/// A game as it was written, before its moves have met a position.
#[derive(Default)]
pub struct RawGame {
    pub header: Header,
    tokens: Vec<(u64, Token)>,
    /// All that stood in round brackets, in case some of it cannot be played and is to be kept as it is.
    side_text: String,
    pub score: Option<Score>,
    ending: Option<Ending>,
    error: Option<ReadError>,
    depth: usize,
    main_plies: usize,
    last_number: Option<u32>,
    has_moves: bool,
    /// Whether the brackets that are open hold words, in which `;` is only punctuation.
    is_in_prose: bool,
    annotation_bytes: usize,
    /// Writing spells moves and their numbers afresh, in far less than the limit.
    move_bytes: usize,
}

/// A game, and what its reader should know about it.
pub type Checked = (Document, Vec<ReadError>);

impl RawGame {
    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    pub fn has_movetext(&self) -> bool {
        self.has_moves || self.score.is_some() || self.ending.is_some()
    }

    /// Whether it holds nothing but a number, which was a heading and not the start of a game.
    pub fn is_a_heading(&self) -> bool {
        self.header.is_empty() && self.error.is_none() && !self.has_movetext()
    }

    pub fn is_past_move_one(&self) -> bool {
        self.depth == 0 && self.main_plies >= 2 && self.last_number != Some(0)
    }

    pub fn is_in_prose(&self) -> bool {
        self.is_in_prose
    }

    pub fn is_in_brackets(&self) -> bool {
        self.depth > 0
    }

    /// Whether a `;` here is punctuation. Checkers books put it between the moves and words of a note.
    pub fn is_in_note(&self) -> bool {
        let follows_numeric_move =
            matches!(self.tokens.last(), Some((_, Token::Move(text))) if words::is_numeric_move(text));
        self.is_in_prose || self.depth > 0 && follows_numeric_move
    }

    /// Whether its result has been read, so that what follows is not part of it.
    pub fn has_ended(&self) -> bool {
        self.score.is_some()
    }

    /// The same, or it ends in the forfeit that its tag gives. At the end of a line that may yet be a move.
    pub fn may_have_ended(&self) -> bool {
        let tagged = self.header.get("Result").and_then(|tag| words::forfeit(&tag.value));
        self.has_ended() || self.ending.as_ref().is_some_and(|ending| tagged == Some(ending.score))
    }

    pub fn add_tag(&mut self, tag: Tag) {
        self.annotation_bytes += tag.bytes();
        if self.is_within_limits(tag.line) {
            self.header.push(tag);
        }
    }

    pub fn push(&mut self, line: u64, token: Token) {
        match &token {
            Token::Number(number) => {
                self.move_bytes += 3;
                self.last_number = if self.depth == 0 { Some(*number) } else { self.last_number };
            }
            Token::Move(text) => {
                self.move_bytes += text.len() + 1;
                self.has_moves = true;
                self.main_plies += usize::from(self.depth == 0);
                self.is_in_prose |= self.depth > 0 && !words::looks_like_a_move(text);
            }
            Token::Comment(text) => self.annotation_bytes += text.len() + 1,
            _ => self.annotation_bytes += 3,
        }
        if !matches!(token, Token::Comment(_)) {
            self.ending = None;
        }
        if self.is_within_limits(line) {
            self.tokens.push((line, token));
        }
    }

    pub fn open(&mut self, line: u64) {
        self.push(line, Token::Open(self.side_text.len()));
        self.depth += 1;
    }

    pub fn close(&mut self, line: u64) {
        (self.depth, self.is_in_prose) = (self.depth.saturating_sub(1), false);
        self.push(line, Token::Close(self.side_text.len()));
    }

    /// Is given all the text as it is read.
    pub fn note_source(&mut self, text: &str) {
        if self.depth > 0 && self.error.is_none() && self.side_text.len() <= 4 * MAX_GAME_BYTES {
            self.side_text.push_str(text);
        }
    }

    /// Adds a promotion's piece to the last move, if that is what came last.
    pub fn promote(&mut self, piece: &str) -> bool {
        let Some((_, Token::Move(text))) = self.tokens.last_mut() else { return false };
        let may_promote =
            matches!(text.as_bytes(), [.., b'a'..=b'h', b'1' | b'8'] | [b'a'..=b'h', b'a'..=b'h']);
        text.extend(may_promote.then_some(piece));
        may_promote
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// Is given each run, after its words have been pushed from `first_token` on.
    pub fn note_run(&mut self, line: u64, run: &str, first_token: usize) {
        if let Some(score) = words::forfeit(run).filter(|_| self.depth == 0 && !self.has_ended()) {
            self.ending =
                Some(Ending { text: run.into(), score, line, tokens: first_token..self.tokens.len() });
        }
    }

    /// A result inside a variation says how that line would end, and does not end the game.
    pub fn end(&mut self, line: u64, score: Score) {
        if self.depth > 0 {
            return self.push(line, Token::Comment(score.to_string()));
        }
        // A forfeit may be followed by `*`, which only says that the writer had no other word for it.
        self.ending.take_if(|_| score != Score::Unknown);
        self.score = Some(score);
    }

    fn is_within_limits(&mut self, line: u64) -> bool {
        if self.annotation_bytes.max(self.move_bytes) > MAX_GAME_BYTES {
            self.fail(too_long(line));
        }
        self.error.is_none()
    }

    pub fn check(mut self) -> Result<Checked, ReadError> {
        self.error.take().map_or(Ok(()), Err)?;
        let mut tags = self.header.settle()?;
        let stated = variant::stated(&tags, self.first_move())
            .map_err(|(tag, cause)| self.error_in_tag(tag, cause))?;
        let (mut walk, mut walked) =
            self.walk(&tags, stated.unwrap_or_else(|| variant::apparent(&tags, self.first_move())))?;
        if let (None, Some(variant)) = (stated, walk.better_variant) {
            (walk, walked) = self.walk(&tags, variant)?;
        }
        let forfeit = walked?;
        let score = self.settle_score(&tags, forfeit, &walk.cursor.game)?;
        if let Some(score) = forfeit.or_else(|| words::forfeit(tags.get("Result")?))
            && tags.get("Termination").is_none()
            && tags.0.len() < MAX_TAGS
        {
            let termination = if score == Score::Unknown { "double forfeit" } else { "forfeit" };
            tags.push("Termination", termination);
        }
        let Walk { start, items, cursor, remarks, .. } = walk;
        let derived =
            DERIVED_TAGS.into_iter().chain(variant::tag(start.variant(), &tags).map(|(name, _)| name));
        tags.0.retain(|(name, _)| !derived.clone().any(|derived| derived.eq_ignore_ascii_case(name)));
        // Reading can add a tag, and turn moves into a comment.
        let added = tags
            .get("Termination")
            .filter(|_| self.header.get("Termination").is_none())
            .map_or(0, |value| 11 + value.len());
        let annotations = items.iter().map(|item| match item {
            Item::Move(_) => 0,
            Item::Comment(text) => text.len() + 1,
            _ => 3,
        });
        if self.header.bytes() + added + annotations.sum::<usize>() > MAX_GAME_BYTES {
            return Err(too_long(self.tokens.last().map_or(1, |(line, _)| *line)));
        }
        Ok((Document { tags, start, items, game: cursor.game, score }, remarks))
    }

    fn first_move(&self) -> Option<&str> {
        let mut moves = self.tokens.iter().filter_map(|(_, token)| match token {
            Token::Move(text) => Some(text.as_str()),
            _ => None,
        });
        moves.find(|text| words::looks_like_a_move(text))
    }

    fn error_in_tag(&self, name: &str, cause: String) -> ReadError {
        let line = self.header.get(name).map(|tag| tag.line).or(self.tokens.last().map(|(line, _)| *line));
        ReadError::at(line.unwrap_or(1), cause)
    }

    /// Plays the moves under some rules. If they are legal, it also gives the forfeit that they end with.
    fn walk(
        &self,
        tags: &Tags,
        variant: Variant,
    ) -> Result<(Walk<'_>, Result<Option<Score>, ReadError>), ReadError> {
        let fen = tags.known("FEN");
        let start = Game::set_up(variant, fen)
            .map_err(|cause| self.error_in_tag("FEN", format!("invalid FEN tag: {cause}")))?;
        let mut walk = Walk::new(start, fen.is_some(), &self.side_text, self.tokens.len());
        let before_ending = self.ending.as_ref().map_or(self.tokens.len(), |ending| ending.tokens.start);
        let walked = walk.through(&self.tokens[..before_ending]).and_then(|()| {
            let Some(ending) = &self.ending else { return Ok(None) };
            let is_result = self.is_result(ending, tags, &walk.cursor.game);
            if !is_result && ending.score != Score::Unknown && !self.has_ended() {
                let doubt = format!(
                    "the last '{}' is read as a sign; a Result tag would make it a forfeit",
                    ending.text
                );
                walk.remarks.push(ReadError::at(ending.line, doubt));
            }
            walk.through(&self.tokens[if is_result { ending.tokens.end } else { before_ending }..])?;
            Ok(is_result.then_some(ending.score))
        });
        Ok((walk, walked))
    }

    /// Whether a closing `+/-` or `0-0` is a result, and not a sign or a move in the position `before` it.
    fn is_result(&self, ending: &Ending, tags: &Tags, before: &Game) -> bool {
        let earlier = &self.tokens[..ending.tokens.start];
        let tag = tags.get("Result").unwrap_or_default();
        let has_move = |spelling: fn(&str) -> bool| {
            earlier.iter().any(|(_, token)| matches!(token, Token::Move(text) if spelling(text)))
        };
        let is_numbered = matches!(earlier.last(), Some((_, Token::Number(_))));
        if is_numbered || words::forfeit(tag) == Some(ending.score) || !has_move(|_| true) {
            return !is_numbered;
        } else if self.has_ended() {
            return false;
        }
        match self.tokens.get(ending.tokens.start).filter(|_| ending.tokens.len() == 1) {
            Some((_, Token::Glyph(_))) => {
                // Many a won game ends in `+-`, and is no forfeit.
                words::score(tag) == Some(ending.score) && ending.text.len() > 2
                    || ["+--", "--+"].contains(&&*ending.text)
            }
            Some((_, Token::Move(text))) if text == "0-0" => {
                let lacks_its_number =
                    self.last_number.is_some() && before.now().turn() == before.variant().style().first_mover;
                lacks_its_number
                    || has_move(|text| text.starts_with("O-O"))
                    || before.clone().play(text, Spelling::Any).is_err()
            }
            Some((_, Token::Move(text))) => !text.starts_with("--"),
            _ => true,
        }
    }

    /// The tag, the end of the moves and a win on the board may each give the result. They must agree.
    fn settle_score(&self, tags: &Tags, forfeit: Option<Score>, game: &Game) -> Result<Score, ReadError> {
        let win = game.result().1.map(|winner| Score::of(game.variant(), Some(winner)));
        let claims = [
            (
                tags.get("Result").and_then(|tag| words::score(tag).or_else(|| words::forfeit(tag))),
                "the Result tag says",
            ),
            (forfeit.or(self.score), "the moves end with"),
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

fn too_long(line: u64) -> ReadError {
    ReadError::at(line, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20))
}
