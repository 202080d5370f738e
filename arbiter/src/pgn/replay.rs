//! Plays through a game's tokens, which turns them into legal moves or finds the first error.

use model::{Item, Variant, sign};

use super::cursor::Cursor;
use super::dialect::{self, Dialect};
use super::error::ReadError;
use super::limits::{MAX_MOVES, MAX_NESTING};
use super::token::Token;
use super::written_move::WrittenMove;
use super::{comment, words};
use crate::game::{Game, MAX_PLIES};
use crate::moves::Spelling;
use crate::refusal::{Refusal, RefusalKind};

/// A variation whose closing bracket has not been reached.
struct OpenVariation {
    /// The line of play that this variation branches from.
    outer: Cursor,
    line: u64,
    /// The index of the variation's first item.
    first_item: usize,
    /// The offset of the variation in the bracketed text.
    source: usize,
    /// Why the variation cannot be played. Once this is set, the rest of the variation is skipped.
    error: Option<ReadError>,
    /// Whether the brackets hold ordinary words rather than moves.
    is_prose: bool,
}

pub struct Replay<'a> {
    pub start: Game,
    pub items: Vec<Item<WrittenMove>>,
    pub cursor: Cursor,
    pub warnings: Vec<ReadError>,
    /// Another variant, which would have allowed a move that was refused.
    pub suggested_variant: Option<Variant>,
    pub dialect: Dialect,
    /// Whether the game writes a piece's letter in lower case, so that `bxc6` may be a bishop's move.
    pub is_lower_case: bool,
    /// Whether the game writes its checkers moves with no separator, so that `95` may be one.
    pub is_packed: bool,
    pub legal_moves: usize,
    pub has_bad_variation: bool,
    bracketed_text: &'a str,
    variations: Vec<OpenVariation>,
    /// The glyphs before a line's first move. They are about that move, as in `($142 2... Nc6)`.
    early_glyphs: Vec<u8>,
    main_plies: usize,
    moves: usize,
    /// The last move number of the main line, and the number of plies before it.
    last_number: Option<(u32, usize)>,
    /// The written move number minus the position's own move number.
    number_offset: i64,
}

impl<'a> Replay<'a> {
    pub fn new(start: Game, is_set_up: bool, bracketed_text: &'a str, tokens: usize) -> Replay<'a> {
        Replay {
            cursor: Cursor::at(start.clone()),
            start,
            items: Vec::with_capacity(tokens),
            warnings: Vec::new(),
            suggested_variant: None,
            dialect: Dialect::Standard,
            is_lower_case: false,
            is_packed: false,
            legal_moves: 0,
            has_bad_variation: false,
            bracketed_text,
            variations: Vec::new(),
            early_glyphs: Vec::new(),
            main_plies: 0,
            moves: 0,
            last_number: (!is_set_up).then_some((0, 0)),
            number_offset: 0,
        }
    }

    pub fn play_tokens(&mut self, tokens: &[(u64, Token)]) -> Result<(), ReadError> {
        for &(line, ref token) in tokens {
            let is_skipped = self.variations.iter().any(|variation| variation.error.is_some());
            let at_line = |cause: String| ReadError::at(line, cause);
            match token {
                Token::Open(source) => self.open(line, *source).map_err(at_line)?,
                Token::Close(source) => self.close(*source).map_err(at_line)?,
                _ if is_skipped => {}
                Token::BareNumber(number) if self.is_packed_move(*number) => {
                    self.play(line, &number.to_string()).map_err(at_line)?;
                }
                Token::Number(number) | Token::BareNumber(number) => self.check_number(line, *number),
                Token::Move(text) => self.play(line, text).map_err(at_line)?,
                Token::Glyph(number) if !self.cursor.has_moved() => self.early_glyphs.push(*number),
                Token::Glyph(number) => self.add_glyph(*number),
                Token::Comment(text) => self.items.push(Item::Comment(text.clone())),
            }
        }
        self.variations
            .last()
            .map_or(Ok(()), |variation| Err(ReadError::at(variation.line, "a variation is never closed")))
    }

    /// Keeps the glyphs that no move has followed, as a comment.
    pub fn finish(&mut self) {
        let signs: String = self.early_glyphs.drain(..).map(sign).collect();
        self.items.extend(comment::tidy(&signs.replace('\u{a0}', " "), 0).map(Item::Comment));
    }

    fn is_packed_move(&self, number: u32) -> bool {
        let move_number = i64::from(self.cursor.game.now().move_number()) + self.number_offset;
        let may_be_a_move =
            self.is_packed && number > 10 || self.start.variant() == Variant::Checkers && number > 100;
        may_be_a_move && i64::from(number) != move_number
    }

    /// Warns if the move numbers skip. People number moves in many ways, so a wrong number is no error. But a
    /// game that has lost a pair of moves can still be legal, and then only its numbers show the gap.
    fn check_number(&mut self, line: u64, number: u32) {
        if !self.variations.is_empty() {
            return;
        }
        self.number_offset = i64::from(number) - i64::from(self.cursor.game.now().move_number());
        let Some((last, plies_then)) = self.last_number.replace((number, self.main_plies)) else { return };
        let most = (self.main_plies - plies_then).div_ceil(2).max(1);
        if number < last || (number - last) as usize > most {
            let place =
                if self.main_plies == 0 { "comes first".into() } else { format!("follows move {last}") };
            self.warnings.push(ReadError::at(
                line,
                format!("move {number} {place}; the moves are legal, but some may be missing"),
            ));
        }
    }

    fn open(&mut self, line: u64, source: usize) -> Result<(), String> {
        if self.variations.len() == MAX_NESTING {
            return Err(format!("variations are nested over {MAX_NESTING} deep"));
        }
        self.finish();
        let branch = self.cursor.branch();
        let error = branch
            .is_none()
            .then(|| ReadError::at(line, "a variation comes before the move that it replaces"));
        let branch = branch.unwrap_or_else(|| Cursor::at(self.start.clone()));
        let outer = std::mem::replace(&mut self.cursor, branch);
        self.variations.push(OpenVariation {
            outer,
            line,
            first_item: self.items.len(),
            source,
            error,
            is_prose: false,
        });
        self.items.push(Item::Open);
        Ok(())
    }

    /// Closes a variation. If it has no move, or has a move that cannot be played, it is kept as a comment.
    fn close(&mut self, end: usize) -> Result<(), String> {
        let variation = self.variations.pop().ok_or("a bracket closes no variation")?;
        self.early_glyphs.clear();
        if std::mem::replace(&mut self.cursor, variation.outer).has_moved() && variation.error.is_none() {
            self.items.push(Item::Close);
            return Ok(());
        }
        // A game that came as a list of items has no source text to keep as a comment.
        if self.bracketed_text.is_empty() {
            self.items.remove(variation.first_item);
            return variation.error.map_or(Ok(()), |error| Err(error.cause));
        }
        self.items.truncate(variation.first_item);
        if self.variations.iter().any(|outer| outer.error.is_some()) {
            return Ok(());
        }
        let text = self.bracketed_text[variation.source..end].replacen('(', "", 1).replace(['{', '}'], "");
        if let Some(error) = variation
            .error
            .filter(|_| !variation.is_prose && (self.cursor.has_moved() || words::begins_moves(&text)))
        {
            self.has_bad_variation = true;
            self.warnings.push(ReadError::at(
                error.line,
                format!("{}; that variation is kept as a comment", error.cause),
            ));
        }
        self.items.extend(comment::tidy(&text.replace('\n', " "), 0).map(Item::Comment));
        Ok(())
    }

    fn add_glyph(&mut self, number: u8) {
        let mut glyphs = self.items.iter().rev().take_while(|item| matches!(item, Item::Glyph(_)));
        // `e4! $1` says one thing twice.
        if !glyphs.any(|item| *item == Item::Glyph(number)) {
            self.items.push(Item::Glyph(number));
        }
    }

    /// Plays a move that is written in the game's dialect. Some texts have two readings, of which only one
    /// may be legal.
    fn play_written(&mut self, text: &str) -> Result<(), Refusal> {
        // Nearly every move of a file takes this path.
        if self.dialect == Dialect::Standard
            && !self.is_lower_case
            && !text.starts_with(|c: char| c.is_ascii_digit())
        {
            return self.cursor.play(text);
        }
        let unknown =
            || Refusal::new(RefusalKind::Unreadable, text, "it is not written like the other moves");
        let standard = self.dialect.translate(text).ok_or_else(unknown)?;
        let readings = if self.is_lower_case && text.starts_with('b') {
            vec![standard.to_string(), standard.replacen('b', "B", 1)]
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) && self.start.variant() == Variant::Checkers
        {
            dialect::unpacked(text)
        } else {
            return self.cursor.play(&standard);
        };
        let game = &self.cursor.game;
        let mut legal = Vec::from_iter(
            readings
                .iter()
                .filter_map(|reading| Some((reading, game.parse_move(reading, Spelling::Any).ok()?))),
        );
        legal.dedup_by_key(|(_, mv)| *mv);
        match legal[..] {
            [] => self.cursor.play(&readings[0]),
            [(reading, _)] => self.cursor.play(reading),
            _ => Err(Refusal::new(
                RefusalKind::Ambiguous,
                text,
                format!("it could be {}", readings.join(" or ")),
            )),
        }
    }

    fn play(&mut self, line: u64, text: &str) -> Result<(), String> {
        if self.variations.is_empty() {
            self.main_plies += 1;
        }
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(format!("the game and its variations have over {MAX_MOVES} moves"));
        } else if self.main_plies > MAX_PLIES {
            return Err(format!("the game has over {MAX_PLIES} half-moves"));
        }
        let Err(refusal) = self.play_written(text) else {
            self.legal_moves += 1;
            self.items.push(Item::Move(self.cursor.written()));
            for number in std::mem::take(&mut self.early_glyphs) {
                self.add_glyph(number);
            }
            return Ok(());
        };
        self.suggested_variant = self.suggested_variant.or(refusal.allowed_in);
        let place = WrittenMove::at(&self.cursor.game, self.cursor.game.ply(), String::new());
        let number = i64::from(place.number) + self.number_offset;
        let dots = if place.is_first { "." } else { "..." };
        let cause = format!("{} move {number}{dots} {text:.24}: {}", refusal.kind, refusal.cause);
        let Some(variation) = self.variations.last_mut() else { return Err(cause) };
        variation.is_prose = !self.cursor.has_moved() && !words::looks_like_a_move(text);
        variation.error = Some(ReadError::at(line, cause));
        Ok(())
    }
}
