//! Collects one game's tags and tokens.

use super::error::ReadError;
use super::header::{Header, Tag};
use super::limits::MAX_GAME_BYTES;
use super::score::Score;
use super::token::Token;
use super::words;

/// A last run of the main line that could be the result of a forfeit, such as `+/-` or `0-0`.
pub struct PossibleForfeit {
    pub text: String,
    pub score: Score,
    pub line: u64,
    /// The tokens that the run stands for if it is not a result.
    pub tokens: std::ops::Range<usize>,
}

/// A game as it was written, before its moves have been checked.
#[derive(Default)]
pub struct RawGame {
    pub header: Header,
    pub tokens: Vec<(u64, Token)>,
    /// All the text that stood in round brackets. A variation that cannot be played is copied from here into
    /// a comment.
    pub bracketed_text: String,
    pub score: Option<Score>,
    pub possible_forfeit: Option<PossibleForfeit>,
    pub error: Option<ReadError>,
    /// The number of round brackets that are open.
    depth: usize,
    main_plies: usize,
    pub last_number: Option<u32>,
    has_moves: bool,
    /// Whether the open brackets hold prose, in which `;` is only punctuation.
    is_in_prose: bool,
    annotation_bytes: usize,
    /// Moves and their numbers are counted apart from the annotations, because the writer spells them afresh.
    move_bytes: usize,
}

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

    /// Whether there is nothing but a few tags that say nothing about a game, such as a lone `Event`.
    pub fn is_only_a_title(&self) -> bool {
        self.header.is_title() && self.tokens.is_empty() && self.error.is_none() && !self.has_movetext()
    }

    /// Whether neither a move nor a tag shows which variant this is, as in most forfeits.
    pub fn hides_its_variant(&self) -> bool {
        let forfeit_start =
            self.possible_forfeit.as_ref().map_or(self.tokens.len(), |last| last.tokens.start);
        !self.tokens[..forfeit_start].iter().any(|(_, token)| matches!(token, Token::Move(_)))
            && ["Variant", "GameType", "FEN", "Red"].into_iter().all(|name| self.header.get(name).is_none())
    }

    /// Ends this game with no result, and returns a new game with its tags, the position apart.
    pub fn split_off_sequel(&mut self) -> RawGame {
        let mut sequel = RawGame::default();
        self.header.without("FEN").for_each(|tag| sequel.add_tag(tag));
        self.header.remove("Result");
        sequel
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
            Token::Number(number) | Token::BareNumber(number) => {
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
            matches!(text.as_bytes(), [b'a'..=b'h', .., b'1' | b'8'] | [b'a'..=b'h', b'a'..=b'h']);
        if may_promote {
            text.push_str(piece);
        }
        may_promote
    }

    /// Notes whether a run could be a forfeit. The run's words are the tokens from `first_token` on.
    pub fn record_run(&mut self, line: u64, run: &str, first_token: usize) {
        // A move number may be joined to the forfeit, as in `2.0-0`.
        let (run, first_token) = match self.tokens.get(first_token) {
            Some((_, Token::Number(_))) => (run.rsplit('.').next().unwrap_or(run), first_token + 1),
            _ => (run, first_token),
        };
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
}

pub fn too_long(line: u64) -> ReadError {
    ReadError::at(line, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20))
}
