//! Checks a game as it was written, and turns it into a document.

use model::{Item, Variant};

use super::dialect::{self, Dialect};
use super::document::Document;
use super::error::ReadError;
use super::header::DERIVED_TAGS;
use super::limits::{MAX_GAME_BYTES, MAX_TAGS};
use super::raw_game::{PossibleForfeit, RawGame, too_long};
use super::replay::Replay;
use super::score::Score;
use super::tags::Tags;
use super::token::Token;
use super::{variant, words};
use crate::game::Game;
use crate::moves::Spelling;

const CHESS960: &str = "the FEN's castling rights are those of Chess960, which Hoplite does not play";

/// A game that has passed its checks.
pub struct Checked {
    pub document: Document,
    pub warnings: Vec<ReadError>,
    /// Whether a tag names the game's variant.
    pub states_variant: bool,
}

/// One attempt to play through a game's tokens.
struct Attempt<'a> {
    replay: Replay<'a>,
    /// The forfeit that the moves end with, if any, or else what is wrong with the main line.
    outcome: Result<Option<Score>, ReadError>,
}

impl Attempt<'_> {
    /// Of two attempts, the one with the greater merit has understood more of the game.
    fn merit(&self) -> (bool, usize) {
        (self.outcome.is_ok(), self.replay.legal_moves)
    }
}

impl RawGame {
    /// Plays through the game. A game that shows no sign of its variant is taken to be of `usual_variant`.
    pub fn check(mut self, usual_variant: Variant) -> Result<Checked, ReadError> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        let mut tags = self.header.resolve_repeats()?;
        let stated = variant::stated(&tags, self.first_move())
            .map_err(|(tag, cause)| self.error_in_tag(tag, cause))?;
        let variant = stated.or_else(|| variant::apparent(&tags, self.first_move())).unwrap_or(usual_variant);
        let fen = tags.known("FEN").map(|fen| match variant {
            // PlayStrategy calls the sides P1 and P2, and writes no GameType.
            Variant::Checkers if tags.get("P1").is_some() && tags.get("GameType").is_none() => {
                dialect::unturned_fen(fen)
            }
            _ => fen.into(),
        });
        let Attempt { mut replay, outcome } =
            self.best_attempt(&tags, variant, stated.is_some(), fen.as_deref())?;
        let is_chess960 = fen.is_some_and(|fen| crate::chess::has_chess960_castling(&fen));
        let forfeit = outcome.map_err(|error| {
            if is_chess960 {
                ReadError::at(error.line, format!("{}; {CHESS960}", error.cause))
            } else {
                error
            }
        })?;
        if is_chess960 {
            replay.warnings.push(self.error_in_tag("FEN", format!("{CHESS960}, so they are dropped")));
        }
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
        tags.name_sides_by_color(start.variant());
        let document = Document { tags, start, items, game: cursor.game, score };
        self.check_size(&document)?;
        Ok(Checked { document, warnings, states_variant: stated.is_some() })
    }

    /// Checks the size again, because reading can add a tag, lengthen one, and turn moves into a comment.
    fn check_size(&self, document: &Document) -> Result<(), ReadError> {
        let tags = document.tags.0.iter().map(|(name, value)| super::header::tag_bytes(name, value));
        let annotations = document.items.iter().map(|item| match item {
            Item::Move(_) => 0,
            Item::Comment(text) => text.len() + 1,
            _ => 3,
        });
        if tags.chain(annotations).sum::<usize>() > MAX_GAME_BYTES {
            return Err(too_long(self.tokens.last().map_or(1, |(line, _)| *line)));
        }
        Ok(())
    }

    fn moves(&self) -> impl Iterator<Item = &str> + Clone {
        self.tokens.iter().filter_map(|(_, token)| match token {
            Token::Move(text) => Some(text.as_str()),
            _ => None,
        })
    }

    fn first_move(&self) -> Option<&str> {
        self.moves().find(|text| words::looks_like_a_move(text))
    }

    fn error_in_tag(&self, name: &str, cause: String) -> ReadError {
        let line = self.header.get(name).map(|tag| tag.line).or(self.tokens.last().map(|(line, _)| *line));
        ReadError::at(line.unwrap_or(1), cause)
    }

    /// Plays the moves as they are written. If one fails, it takes the dialect in which the most moves are
    /// legal. The error is an invalid FEN, or two dialects that give different games.
    fn best_attempt(
        &self,
        tags: &Tags,
        variant: Variant,
        is_stated: bool,
        fen: Option<&str>,
    ) -> Result<Attempt<'_>, ReadError> {
        let attempt = |dialect: Dialect| {
            let first = self.attempt(tags, variant, fen, dialect)?;
            match first.replay.suggested_variant.filter(|_| !is_stated) {
                Some(suggested) => self.attempt(tags, suggested, fen, dialect),
                None => Ok(first),
            }
        };
        let mut best = attempt(Dialect::Standard)?;
        if best.outcome.is_ok() && !best.replay.has_bad_variation {
            return Ok(best);
        }
        let mut languages = Vec::new();
        let mut rival = None;
        for dialect in Dialect::others(variant, self.moves()) {
            let other = attempt(dialect)?;
            if other.merit() > best.merit() {
                (best, languages, rival) = (other, Vec::from_iter(dialect.language()), None);
            } else if other.merit() == best.merit() && !languages.is_empty() && dialect != Dialect::PawnLetter
            {
                if other.replay.items == best.replay.items {
                    languages.extend(dialect.language());
                } else {
                    rival = rival.or(dialect.language());
                }
            }
        }
        if languages.is_empty() {
            return Ok(best);
        }
        let (line, languages) = (self.tokens.first().map_or(1, |(line, _)| *line), languages.join(" or "));
        let remark = format!("the piece letters are read as {languages}");
        // A slip in an English game may happen to be legal in another language, so the user is shown a move.
        let example = self.moves().find_map(|text| {
            let english = best
                .replay
                .dialect
                .translate(text)
                .filter(|english| english != text.trim_end_matches(['+', '#']))?;
            Some(format!(", so {text:.12} is {english:.12}"))
        });
        match (&mut best.outcome, rival) {
            (Err(error), _) => error.cause += &format!("; {remark}"),
            (Ok(_), None) => {
                best.replay.warnings.insert(0, ReadError::at(line, remark + &example.unwrap_or_default()));
            }
            (Ok(_), Some(rival)) => {
                let cause = format!("the piece letters give one game in {languages}, and another in {rival}");
                return Err(ReadError::at(line, cause));
            }
        }
        Ok(best)
    }

    /// Plays the moves under one variant's rules, in one dialect. The error is an invalid FEN.
    fn attempt(
        &self,
        tags: &Tags,
        variant: Variant,
        fen: Option<&str>,
        dialect: Dialect,
    ) -> Result<Attempt<'_>, ReadError> {
        let start = Game::set_up(variant, fen)
            .map_err(|cause| self.error_in_tag("FEN", format!("invalid FEN tag: {cause}")))?;
        let mut replay = Replay::new(start, fen.is_some(), &self.bracketed_text, self.tokens.len());
        replay.dialect = dialect;
        replay.is_lower_case = variant != Variant::Checkers && words::are_in_lower_case(self.moves());
        replay.is_packed = variant == Variant::Checkers && words::are_packed(self.moves());
        let before_forfeit =
            self.possible_forfeit.as_ref().map_or(self.tokens.len(), |candidate| candidate.tokens.start);
        let outcome = replay.play_tokens(&self.tokens[..before_forfeit]).and_then(|()| {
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
        replay.finish();
        Ok(Attempt { replay, outcome })
    }

    /// Whether a closing `+/-` or `0-0` is a result, and not a sign or a move in the position `before` it.
    fn is_forfeit(&self, candidate: &PossibleForfeit, tags: &Tags, before: &Game) -> bool {
        let earlier = &self.tokens[..candidate.tokens.start];
        let tag = tags.get("Result").unwrap_or_default();
        let has_move = |spelling: fn(&str) -> bool| {
            earlier.iter().any(|(_, token)| matches!(token, Token::Move(text) if spelling(text)))
        };
        let is_legal_move = || before.parse_move(&candidate.text, Spelling::Any).is_ok();
        let is_expected = words::forfeit(tag) == Some(candidate.score) || !has_move(|_| true);
        if matches!(earlier.last(), Some((_, Token::Number(_) | Token::BareNumber(_)))) {
            // A move number announces a move, so it takes more to make this a result.
            return is_expected && !is_legal_move() && (candidate.text != "--" || tag == "--");
        } else if is_expected || self.has_ended() {
            return is_expected;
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
                lacks_its_number || has_move(|text| text.starts_with("O-O")) || !is_legal_move()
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
                tags.get("Result").and_then(|tag| {
                    words::score(tag)
                        .or_else(|| words::forfeit(tag))
                        .or_else(|| words::score_in_words(tag, game.variant(), tags))
                }),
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
                let note = match game.variant() {
                    Variant::Checkers => "; in checkers, 1-0 is a win for Black, who moves first",
                    Variant::Chess | Variant::Sacrifice => "",
                };
                Err(self
                    .error_in_tag("Result", format!("{source} {score}, but {other_source} {other}{note}")))
            }
            None => Ok(score),
        }
    }
}
