//! Playing through a game's words, which turns them into legal moves or finds the error.

use model::{Item, Variant};

use super::{Cursor, MAX_MOVES, MAX_NESTING, ReadError, Token, Written, comment, words};
use crate::{Game, MAX_PLIES, RefusalKind};

/// A variation that is open.
struct SideLine {
    /// The line of play that it leaves.
    outer: Cursor,
    line: u64,
    /// Where it begins among the items, and in the text of the side lines.
    first_item: usize,
    source: usize,
    /// Why it cannot be played, if it cannot. The rest of it is then skipped.
    error: Option<ReadError>,
    is_prose: bool,
}

pub struct Walk<'a> {
    pub start: Game,
    pub items: Vec<Item<Written>>,
    pub cursor: Cursor,
    pub remarks: Vec<ReadError>,
    /// Another variant, which would have allowed a move that was refused.
    pub better_variant: Option<Variant>,
    side_text: &'a str,
    side_lines: Vec<SideLine>,
    main_plies: usize,
    moves: usize,
    /// The last move number of the main line, and the plies before it.
    last_number: Option<(u32, usize)>,
    /// How far the written numbers are from the position's.
    shift: i64,
}

impl<'a> Walk<'a> {
    pub fn new(start: Game, is_set_up: bool, side_text: &'a str, tokens: usize) -> Walk<'a> {
        Walk {
            cursor: Cursor::at(start.clone()),
            start,
            items: Vec::with_capacity(tokens),
            remarks: Vec::new(),
            better_variant: None,
            side_text,
            side_lines: Vec::new(),
            main_plies: 0,
            moves: 0,
            last_number: (!is_set_up).then_some((0, 0)),
            shift: 0,
        }
    }

    pub fn through(&mut self, tokens: &[(u64, Token)]) -> Result<(), ReadError> {
        for &(line, ref token) in tokens {
            let is_skipped = self.side_lines.iter().any(|side| side.error.is_some());
            let at_line = |cause: String| ReadError::at(line, cause);
            match token {
                Token::Open(source) => self.open(line, *source).map_err(at_line)?,
                Token::Close(source) => self.close(*source).map_err(at_line)?,
                _ if is_skipped => {}
                Token::Number(number) => self.count(line, *number),
                Token::Move(text) => self.play(line, text).map_err(at_line)?,
                // `e4! $1` says one thing twice.
                Token::Glyph(number) if !self.cursor.has_moved() || self.has_glyph(*number) => {}
                Token::Glyph(number) => self.items.push(Item::Glyph(*number)),
                Token::Comment(text) => self.items.push(Item::Comment(text.clone())),
            }
        }
        self.side_lines
            .last()
            .map_or(Ok(()), |side| Err(ReadError::at(side.line, "a variation is never closed")))
    }

    /// Numbers are only a hint, since people count in many ways. But a lost pair of moves can leave a game
    /// that is legal and wrong, and only they show it.
    fn count(&mut self, line: u64, number: u32) {
        if !self.side_lines.is_empty() {
            return;
        }
        self.shift = i64::from(number) - i64::from(self.cursor.game.now().move_number());
        let Some((last, plies_then)) = self.last_number.replace((number, self.main_plies)) else { return };
        let most = (self.main_plies - plies_then).div_ceil(2).max(1);
        if number < last || (number - last) as usize > most {
            let place =
                if self.main_plies == 0 { "comes first".into() } else { format!("follows move {last}") };
            self.remarks.push(ReadError::at(
                line,
                format!("move {number} {place}; the moves are legal, but some may be missing"),
            ));
        }
    }

    fn open(&mut self, line: u64, source: usize) -> Result<(), String> {
        if self.side_lines.len() == MAX_NESTING {
            return Err(format!("variations are nested over {MAX_NESTING} deep"));
        }
        let branch = self.cursor.branch();
        let error = branch
            .is_none()
            .then(|| ReadError::at(line, "a variation comes before the move that it replaces"));
        let branch = branch.unwrap_or_else(|| Cursor::at(self.start.clone()));
        let outer = std::mem::replace(&mut self.cursor, branch);
        self.side_lines.push(SideLine {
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

    /// A side line with no move, or with one that cannot be played, is kept as a comment.
    fn close(&mut self, end: usize) -> Result<(), String> {
        let side = self.side_lines.pop().ok_or("a bracket closes no variation")?;
        if std::mem::replace(&mut self.cursor, side.outer).has_moved() && side.error.is_none() {
            self.items.push(Item::Close);
            return Ok(());
        }
        // What came as a list of items has no text to keep in their place.
        if self.side_text.is_empty() {
            self.items.remove(side.first_item);
            return side.error.map_or(Ok(()), |error| Err(error.cause));
        }
        self.items.truncate(side.first_item);
        if self.side_lines.iter().any(|outer| outer.error.is_some()) {
            return Ok(());
        }
        let text = self.side_text[side.source..end].replacen('(', "", 1).replace(['{', '}'], "");
        if let Some(error) =
            side.error.filter(|_| !side.is_prose && (self.cursor.has_moved() || words::begins_moves(&text)))
        {
            self.remarks.push(ReadError::at(
                error.line,
                format!("{}; that variation is kept as a comment", error.cause),
            ));
        }
        self.items.extend(comment::tidy(&text.replace('\n', " "), 0).map(Item::Comment));
        Ok(())
    }

    fn has_glyph(&self, number: u8) -> bool {
        let mut glyphs = self.items.iter().rev().take_while(|item| matches!(item, Item::Glyph(_)));
        glyphs.any(|item| *item == Item::Glyph(number))
    }

    fn play(&mut self, line: u64, text: &str) -> Result<(), String> {
        self.main_plies += usize::from(self.side_lines.is_empty());
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(format!("the game and its variations have over {MAX_MOVES} moves"));
        } else if self.main_plies > MAX_PLIES {
            return Err(format!("the game has over {MAX_PLIES} half-moves"));
        }
        let Err(refusal) = self.cursor.play(text) else {
            self.items.push(Item::Move(self.cursor.written()));
            return Ok(());
        };
        self.better_variant = self.better_variant.or(refusal.allowed_in);
        let place = Written::at(&self.cursor.game, self.cursor.game.ply(), String::new());
        let number = i64::from(place.number) + self.shift;
        let dots = if place.is_first { "." } else { "..." };
        let verdict = match refusal.kind {
            RefusalKind::Illegal => "illegal",
            RefusalKind::Ambiguous => "ambiguous",
            RefusalKind::Unreadable => "unreadable",
        };
        let cause = format!("{verdict} move {number}{dots} {text:.24}: {}", refusal.cause);
        let Some(side) = self.side_lines.last_mut() else { return Err(cause) };
        side.is_prose = !self.cursor.has_moved() && !words::looks_like_a_move(text);
        side.error = Some(ReadError::at(line, cause));
        Ok(())
    }
}
