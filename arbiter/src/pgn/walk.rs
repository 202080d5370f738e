//! Playing through a game's words, which turns them into legal moves or finds the flaw.

use model::{Item, Variant};

use super::{Cursor, MAX_MOVES, MAX_NESTING, ReadError, Token, Written};
use crate::{Game, MAX_PLIES, RefusalKind};

pub struct Walk {
    pub start: Game,
    pub items: Vec<Item<Written>>,
    pub cursor: Cursor,
    main_plies: usize,
    moves: usize,
    /// The lines that the open variations branch from, with the line of text on which each opened.
    outer: Vec<(Cursor, u64)>,
    /// How far the written move numbers are from the position's, which a FEN tag often shifts.
    /// It is `None` until the first number shows it.
    shift: Option<i64>,
    /// Another variant, which would have allowed the move that ended the walk.
    pub better_variant: Option<Variant>,
}

impl Walk {
    pub fn new(start: Game, shift: Option<i64>) -> Walk {
        let cursor = Cursor::at(start.clone());
        Walk {
            start,
            items: Vec::new(),
            cursor,
            main_plies: 0,
            moves: 0,
            outer: Vec::new(),
            shift,
            better_variant: None,
        }
    }

    pub fn through(&mut self, tokens: &[(u64, Token)]) -> Result<(), ReadError> {
        for (line, token) in tokens {
            match token {
                Token::Number(number) => self.count(*number),
                Token::Item(item) => self.step(*line, item),
            }
            .map_err(|cause| ReadError::at(*line, cause))?;
        }
        self.outer.last().map_or(Ok(()), |(_, line)| Err(ReadError::at(*line, "a variation is never closed")))
    }

    /// A lost pair of moves can leave a game that is legal and wrong. Only the numbers show it.
    fn count(&mut self, number: u32) -> Result<(), String> {
        let reached = i64::from(self.cursor.game.now().move_number());
        if !self.outer.is_empty() {
            return Ok(());
        }
        let expected = reached + *self.shift.get_or_insert(i64::from(number) - reached);
        match i64::from(number) == expected {
            true => Ok(()),
            false => Err(format!("move {number} stands where move {expected} should; is a move missing?")),
        }
    }

    fn step(&mut self, line: u64, item: &Item<String>) -> Result<(), String> {
        let item = match item {
            Item::Move(text) => Item::Move(self.play(text)?),
            // `e4! $1` says one thing twice.
            Item::Glyph(number) if !self.cursor.has_moved() || self.has_glyph(*number) => return Ok(()),
            Item::Glyph(number) => Item::Glyph(*number),
            Item::Comment(text) => Item::Comment(text.clone()),
            Item::Open if self.outer.len() == MAX_NESTING => {
                return Err(format!("variations are nested over {MAX_NESTING} deep"));
            }
            Item::Open => {
                let branch =
                    self.cursor.branch().ok_or("a variation comes before the move that it replaces")?;
                self.outer.push((std::mem::replace(&mut self.cursor, branch), line));
                Item::Open
            }
            Item::Close => {
                let (outer, _) = self.outer.pop().ok_or("a bracket closes no variation")?;
                if !std::mem::replace(&mut self.cursor, outer).has_moved() {
                    // With no move in them, the brackets go and any comments stay.
                    let open = self.items.iter().rposition(|item| *item == Item::Open).unwrap_or_default();
                    self.items.remove(open);
                    return Ok(());
                }
                Item::Close
            }
        };
        self.items.push(item);
        Ok(())
    }

    fn has_glyph(&self, number: u8) -> bool {
        let mut glyphs = self.items.iter().rev().take_while(|item| matches!(item, Item::Glyph(_)));
        glyphs.any(|item| *item == Item::Glyph(number))
    }

    fn play(&mut self, text: &str) -> Result<Written, String> {
        self.main_plies += usize::from(self.outer.is_empty());
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(format!("the game and its variations have over {MAX_MOVES} moves"));
        } else if self.main_plies > MAX_PLIES {
            return Err(format!("the game has over {MAX_PLIES} half-moves"));
        }
        let Err(refusal) = self.cursor.play(text) else { return Ok(self.cursor.written()) };
        self.better_variant = refusal.allowed_in;
        let place = Written::at(&self.cursor.game, self.cursor.game.ply(), String::new());
        let number = i64::from(place.number) + self.shift.unwrap_or(0);
        let dots = if place.is_first { "." } else { "..." };
        let verdict = match refusal.kind {
            RefusalKind::Illegal => "illegal",
            RefusalKind::Ambiguous => "ambiguous",
            RefusalKind::Unreadable => "unreadable",
        };
        Err(format!("{verdict} move {number}{dots} {text:.24}: {}", refusal.cause))
    }
}
