//! Collects one game's tags and tokens, and then checks them and turns them into a document.

use model::{Item, Variant};

use super::document::Document;
use super::error::ReadError;
use super::header::{DERIVED_TAGS, Header, Tag};
use super::limits::{MAX_GAME_BYTES, MAX_TAGS};
use super::replay::Replay;
use super::score::Score;
use super::tags::Tags;
use super::token::Token;
use super::{variant, words};
use crate::game::Game;
use crate::moves::Spelling;

/// A last run of the main line that could be the result of a forfeit, such as `+/-` or `0-0`.
struct PossibleForfeit {
    text: String,
    score: Score,
    line: u64,
    /// The tokens that the run stands for if it is not a result.
    tokens: std::ops::Range<usize>,
}

/// A game as it was written, before its moves have been checked.
#[derive(Default)]
pub struct RawGame {
    pub header: Header,
    tokens: Vec<(u64, Token)>,
    /// All the text that stood in round brackets. A variation that cannot be played is copied from here into
    /// a comment.
    bracketed_text: String,
    pub score: Option<Score>,
    possible_forfeit: Option<PossibleForfeit>,
    error: Option<ReadError>,
    /// The number of round brackets that are open.
    depth: usize,
    main_plies: usize,
    last_number: Option<u32>,
    has_moves: bool,
    /// Whether the open brackets hold prose, in which `;` is only punctuation.
    is_in_prose: bool,
    annotation_bytes: usize,
    /// Moves and their numbers are counted apart from the annotations, because the writer spells them afresh.
    move_bytes: usize,
}

/// A game, and the warnings about it.
pub type Checked = (Document, Vec<ReadError>);

impl RawGame {
    /// Records an error, unless the game has one already.
    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    pub fn has_movetext(&self) -> bool {
        self.has_moves || self.score.is_some() || self.possible_forfeit.is_some()
    }

    /// Whether nothing but a number has been read. That number was a heading, and not the start of a game.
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

    /// Whether the game's result has been read, so that the following text is not part of the game.
    pub fn has_ended(&self) -> bool {
        self.score.is_some()
    }

    /// Whether the game has ended, or its last run is the forfeit that its `Result` tag gives. That run may
    /// still turn out to be a move.
    pub fn may_have_ended(&self) -> bool {
        let tagged = self.header.get("Result").and_then(|tag| words::forfeit(&tag.value));
        self.has_ended()
            || self.possible_forfeit.as_ref().is_some_and(|candidate| tagged == Some(candidate.score))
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
                if self.depth == 0 {
                    self.last_number = Some(*number);
                }
            }
            Token::Move(text) => {
                self.move_bytes += text.len() + 1;
                self.has_moves = true;
                if self.depth == 0 {
                    self.main_plies += 1;
                } else if !words::looks_like_a_move(text) {
                    self.is_in_prose = true;
                }
            }
            Token::Comment(text) => self.annotation_bytes += text.len() + 1,
            _ => self.annotation_bytes += 3,
        }
        if !matches!(token, Token::Comment(_)) {
            self.possible_forfeit = None;
        }
        if self.is_within_limits(line) {
            self.tokens.push((line, token));
        }
    }

    pub fn open(&mut self, line: u64) {
        self.push(line, Token::Open(self.bracketed_text.len()));
        self.depth += 1;
    }

    pub fn close(&mut self, line: u64) {
        self.depth = self.depth.saturating_sub(1);
        self.is_in_prose = false;
        self.push(line, Token::Close(self.bracketed_text.len()));
    }

    /// Keeps the text if it stands in round brackets. The reader passes all of its text through here.
    pub fn record_source(&mut self, text: &str) {
        if self.depth > 0 && self.error.is_none() && self.bracketed_text.len() <= 4 * MAX_GAME_BYTES {
            self.bracketed_text.push_str(text);
        }
    }

    /// Appends a promotion's piece to the last token, if that is a move that could promote. Returns whether
    /// it did.
    pub fn promote(&mut self, piece: &str) -> bool {
        let Some((_, Token::Move(text))) = self.tokens.last_mut() else { return false };
        let may_promote =
            matches!(text.as_bytes(), [.., b'a'..=b'h', b'1' | b'8'] | [b'a'..=b'h', b'a'..=b'h']);
        if may_promote {
            text.push_str(piece);
        }
        may_promote
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// Notes whether a run could be a forfeit. The run's words are the tokens from `first_token` on.
    pub fn record_run(&mut self, line: u64, run: &str, first_token: usize) {
        if let Some(score) = words::forfeit(run).filter(|_| self.depth == 0 && !self.has_ended()) {
            self.possible_forfeit = Some(PossibleForfeit {
                text: run.into(),
                score,
                line,
                tokens: first_token..self.tokens.len(),
            });
        }
    }

    /// Records a result. A result inside a variation says how that line would end, and does not end the game.
    pub fn end(&mut self, line: u64, score: Score) {
        if self.depth > 0 {
            return self.push(line, Token::Comment(score.to_string()));
        }
        // A forfeit may be followed by `*`, which only says that the writer had no other word for it.
        self.possible_forfeit.take_if(|_| score != Score::Unknown);
        self.score = Some(score);
    }

    fn is_within_limits(&mut self, line: u64) -> bool {
        if self.annotation_bytes.max(self.move_bytes) > MAX_GAME_BYTES {
            self.fail(too_long(line));
        }
        self.error.is_none()
    }

    /// Plays through the game, and returns it as a document.
    pub fn check(mut self) -> Result<Checked, ReadError> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        let mut tags = self.header.resolve_repeats()?;
        let stated = variant::stated(&tags, self.first_move())
            .map_err(|(tag, cause)| self.error_in_tag(tag, cause))?;
        let (mut replay, mut replayed) =
            self.replay(&tags, stated.unwrap_or_else(|| variant::apparent(&tags, self.first_move())))?;
        if let (None, Some(variant)) = (stated, replay.suggested_variant) {
            (replay, replayed) = self.replay(&tags, variant)?;
        }
        let forfeit = replayed?;
        let score = self.agreed_score(&tags, forfeit, &replay.cursor.game)?;
        if let Some(score) = forfeit.or_else(|| words::forfeit(tags.get("Result")?))
            && tags.get("Termination").is_none()
            && tags.0.len() < MAX_TAGS
        {
            let termination = if score == Score::Unknown { "double forfeit" } else { "forfeit" };
            tags.push("Termination", termination);
        }
        let Replay { start, items, cursor, warnings, .. } = replay;
        let derived =
            DERIVED_TAGS.into_iter().chain(variant::tag(start.variant(), &tags).map(|(name, _)| name));
        tags.0.retain(|(name, _)| !derived.clone().any(|derived| derived.eq_ignore_ascii_case(name)));
        // The size is checked again, because reading can add a tag and turn moves into a comment.
        let added = tags
            .get("Termination")
            .filter(|_| self.header.get("Termination").is_none())
            .map_or(0, |value| "Termination".len() + value.len());
        let annotations = items.iter().map(|item| match item {
            Item::Move(_) => 0,
            Item::Comment(text) => text.len() + 1,
            _ => 3,
        });
        if self.header.bytes() + added + annotations.sum::<usize>() > MAX_GAME_BYTES {
            return Err(too_long(self.tokens.last().map_or(1, |(line, _)| *line)));
        }
        Ok((Document { tags, start, items, game: cursor.game, score }, warnings))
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

    /// Plays the moves under one variant's rules. The outer error is an invalid FEN, and the inner error is a
    /// problem with the moves. The inner value is the forfeit that the moves end with, if any.
    fn replay(
        &self,
        tags: &Tags,
        variant: Variant,
    ) -> Result<(Replay<'_>, Result<Option<Score>, ReadError>), ReadError> {
        let fen = tags.known("FEN");
        let start = Game::set_up(variant, fen)
            .map_err(|cause| self.error_in_tag("FEN", format!("invalid FEN tag: {cause}")))?;
        let mut replay = Replay::new(start, fen.is_some(), &self.bracketed_text, self.tokens.len());
        let before_forfeit =
            self.possible_forfeit.as_ref().map_or(self.tokens.len(), |candidate| candidate.tokens.start);
        let replayed = replay.play_tokens(&self.tokens[..before_forfeit]).and_then(|()| {
            let Some(candidate) = &self.possible_forfeit else { return Ok(None) };
            let is_forfeit = self.is_forfeit(candidate, tags, &replay.cursor.game);
            if !is_forfeit && candidate.score != Score::Unknown && !self.has_ended() {
                let warning = format!(
                    "the last '{}' is read as a sign; a Result tag would make it a forfeit",
                    candidate.text
                );
                replay.warnings.push(ReadError::at(candidate.line, warning));
            }
            replay.play_tokens(
                &self.tokens[if is_forfeit { candidate.tokens.end } else { before_forfeit }..],
            )?;
            Ok(is_forfeit.then_some(candidate.score))
        });
        Ok((replay, replayed))
    }

    /// Whether a closing `+/-` or `0-0` is a result, and not a sign or a move in the position `before` it.
    fn is_forfeit(&self, candidate: &PossibleForfeit, tags: &Tags, before: &Game) -> bool {
        let earlier = &self.tokens[..candidate.tokens.start];
        let tag = tags.get("Result").unwrap_or_default();
        let has_move = |spelling: fn(&str) -> bool| {
            earlier.iter().any(|(_, token)| matches!(token, Token::Move(text) if spelling(text)))
        };
        let is_numbered = matches!(earlier.last(), Some((_, Token::Number(_))));
        if is_numbered || words::forfeit(tag) == Some(candidate.score) || !has_move(|_| true) {
            return !is_numbered;
        } else if self.has_ended() {
            return false;
        }
        match self.tokens.get(candidate.tokens.start).filter(|_| candidate.tokens.len() == 1) {
            Some((_, Token::Glyph(_))) => {
                // Many won games end in the sign `+-` without being forfeits.
                words::score(tag) == Some(candidate.score) && candidate.text.len() > 2
                    || ["+--", "--+"].contains(&&*candidate.text)
            }
            Some((_, Token::Move(text))) if text == "0-0" => {
                let lacks_its_number =
                    self.last_number.is_some() && before.now().turn() == before.variant().style().first_mover;
                lacks_its_number
                    || has_move(|text| text.starts_with("O-O"))
                    || before.parse_move(text, Spelling::Any).is_err()
            }
            Some((_, Token::Move(text))) => !text.starts_with("--"),
            _ => true,
        }
    }

    /// Returns the result. The tag, the end of the moves and a win on the board may each give one, and they
    /// must agree.
    fn agreed_score(&self, tags: &Tags, forfeit: Option<Score>, game: &Game) -> Result<Score, ReadError> {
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
            Some((other, other_source)) => {
                Err(self.error_in_tag("Result", format!("{source} {score}, but {other_source} {other}")))
            }
            None => Ok(score),
        }
    }
}

fn too_long(line: u64) -> ReadError {
    ReadError::at(line, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20))
}
