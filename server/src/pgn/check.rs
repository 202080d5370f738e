//! Playing through a game's text, which turns its words into legal moves or finds the flaw.

use app::model::Item;
use engine::{Color, Game, IllegalMove, MoveError, Position, Variant};

use super::{Document, Flaw, MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, Score, Step, Tags, words};

/// The tags that say what the other fields of a [`Document`] do.
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];
const MAX_TAGS: usize = 200;

pub enum Token {
    Number(u32),
    Item(Item<String>),
}

/// A game as it was written, before its moves have met a position.
#[derive(Default)]
pub struct Draft {
    pub tags: Tags,
    /// The line of each tag.
    tag_lines: Vec<u64>,
    tokens: Vec<(u64, Token)>,
    pub score: Option<Score>,
    flaw: Option<Flaw>,
    depth: usize,
    main_plies: usize,
    has_moves: bool,
    bytes: usize,
}

impl Draft {
    pub fn fail(&mut self, flaw: Flaw) {
        self.flaw.get_or_insert(flaw);
    }

    pub fn has_moves_or_score(&self) -> bool {
        self.has_moves || self.score.is_some()
    }

    /// Whether it holds nothing but a number, which was a heading and not the start of a game.
    pub fn is_a_heading(&self) -> bool {
        self.tags.0.is_empty() && self.flaw.is_none() && !self.has_moves_or_score()
    }

    pub fn is_past_move_one(&self) -> bool {
        self.depth == 0 && self.main_plies >= 2
    }

    pub fn add_tag(&mut self, line: u64, name: &str, value: String) {
        match self.tags.get(name).map(|earlier| earlier == value) {
            Some(true) => {}
            Some(false) => {
                self.fail(Flaw::at(line, format!("the tag {name:.40} is given twice, with two values")));
            }
            None if self.tags.0.len() == MAX_TAGS => {
                self.fail(Flaw::at(line, format!("there are over {MAX_TAGS} tags")));
            }
            None if self.has_room(line, name.len() + value.len()) => {
                self.tags.push(name, value);
                self.tag_lines.push(line);
            }
            None => {}
        }
    }

    pub fn push(&mut self, line: u64, token: Token) {
        let is_move = matches!(token, Token::Item(Item::Move(_)));
        self.has_moves |= is_move;
        self.main_plies += usize::from(is_move && self.depth == 0);
        let length =
            if let Token::Item(Item::Move(text) | Item::Comment(text)) = &token { text.len() } else { 2 };
        if self.has_room(line, length + 1) {
            self.tokens.push((line, token));
        }
    }

    fn has_room(&mut self, line: u64, bytes: usize) -> bool {
        self.bytes += bytes;
        if self.bytes > MAX_GAME_BYTES {
            self.fail(Flaw::at(line, format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20)));
        }
        self.flaw.is_none()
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

    pub fn check(mut self) -> Result<Document, Flaw> {
        self.flaw.take().map_or(Ok(()), Err)?;
        let stated = self.variant()?;
        let shift = self.tags.known("FEN").is_none().then_some(0);
        let mut walk = Walk::new(self.start(stated.unwrap_or(Variant::Chess))?, shift);
        let mut walked = walk.through(&self.tokens);
        if stated.is_none() && walk.met_sacrifice {
            walk = Walk::new(self.start(Variant::Sacrifice)?, shift);
            walked = walk.through(&self.tokens);
        }
        walked?;
        let score = self.settle_score(&walk.game)?;
        self.tags
            .0
            .retain(|(name, _)| !DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name)));
        Ok(Document { tags: self.tags, start: walk.start, items: walk.items, game: walk.game, score })
    }

    fn flaw_in_tag(&self, name: &str, cause: String) -> Flaw {
        let place = self.tags.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        let line = place.map(|place| self.tag_lines[place]).or(self.tokens.last().map(|(line, _)| *line));
        Flaw::at(line.unwrap_or(1), cause)
    }

    fn variant(&self) -> Result<Option<Variant>, Flaw> {
        let Some(name) = self.tags.known("Variant") else { return Ok(None) };
        match name.trim().to_lowercase().as_str() {
            "sacrifice" | "sacrifice chess" => Ok(Some(Variant::Sacrifice)),
            "standard" | "chess" | "normal" | "classical" | "from position" => Ok(Some(Variant::Chess)),
            _ => Err(self
                .flaw_in_tag("Variant", format!("the variant '{name:.40}' is not one that Hoplite plays"))),
        }
    }

    fn start(&self, variant: Variant) -> Result<Position, Flaw> {
        match self.tags.known("FEN") {
            Some(fen) => Position::from_fen(fen, variant)
                .map_err(|error| self.flaw_in_tag("FEN", format!("invalid FEN tag: {error}"))),
            None => Ok(Position::start(variant)),
        }
    }

    /// The tag, the end of the moves and a mate on the board may each give the result. They must agree.
    fn settle_score(&self, game: &Game) -> Result<Score, Flaw> {
        let mate = game.position().is_checkmate().then(|| Score::Win(!game.position().turn()));
        let claims = [
            (self.tags.get("Result").and_then(words::score), "the Result tag says"),
            (self.score, "the moves end with"),
            (mate, "the checkmate makes it"),
        ];
        let mut claims = claims
            .into_iter()
            .filter_map(|(score, source)| Some((score.filter(|&s| s != Score::Unknown)?, source)));
        let Some((score, source)) = claims.next() else { return Ok(Score::Unknown) };
        match claims.find(|&(other, _)| other != score) {
            Some((other, rival)) => {
                Err(self.flaw_in_tag("Result", format!("{source} {score}, but {rival} {other}")))
            }
            None => Ok(score),
        }
    }
}

/// Where a line of play stands, and where it stood before its last move.
struct Cursor {
    now: Position,
    before: Option<Position>,
}

struct Walk {
    start: Position,
    game: Game,
    main_plies: usize,
    items: Vec<Item<Step>>,
    cursor: Cursor,
    /// The lines that the open variations branch from, with the line of text on which each opened.
    outer: Vec<(Cursor, u64)>,
    /// How far the written move numbers are from the position's, which a FEN tag often shifts.
    /// It is `None` until the first number shows it.
    shift: Option<i64>,
    met_sacrifice: bool,
}

impl Walk {
    fn new(start: Position, shift: Option<i64>) -> Walk {
        let cursor = Cursor { now: start.clone(), before: None };
        Walk {
            game: Game::new(start.clone()),
            start,
            main_plies: 0,
            items: Vec::new(),
            cursor,
            outer: Vec::new(),
            shift,
            met_sacrifice: false,
        }
    }

    fn through(&mut self, tokens: &[(u64, Token)]) -> Result<(), Flaw> {
        for (line, token) in tokens {
            match token {
                Token::Number(number) => self.count(*number),
                Token::Item(item) => self.step(*line, item),
            }
            .map_err(|cause| Flaw::at(*line, cause))?;
        }
        self.outer.last().map_or(Ok(()), |(_, line)| Err(Flaw::at(*line, "a variation is never closed")))
    }

    /// A lost pair of moves can leave a game that is legal and wrong. Only the numbers show it.
    fn count(&mut self, number: u32) -> Result<(), String> {
        let reached = i64::from(self.cursor.now.fullmove_number());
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
            Item::Glyph(number) if self.cursor.before.is_none() || self.has_glyph(*number) => return Ok(()),
            Item::Glyph(number) => Item::Glyph(*number),
            Item::Comment(text) => Item::Comment(text.clone()),
            Item::Open if self.outer.len() == MAX_NESTING => {
                return Err(format!("variations are nested over {MAX_NESTING} deep"));
            }
            Item::Open => {
                let now =
                    self.cursor.before.clone().ok_or("a variation comes before the move that it replaces")?;
                self.outer.push((std::mem::replace(&mut self.cursor, Cursor { now, before: None }), line));
                Item::Open
            }
            Item::Close => {
                let (outer, _) = self.outer.pop().ok_or("a bracket closes no variation")?;
                if std::mem::replace(&mut self.cursor, outer).before.is_none() {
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

    fn play(&mut self, text: &str) -> Result<Step, String> {
        let position = &self.cursor.now;
        let played = Step::read(position, text).and_then(|step| Ok((step, step.play(position)?)));
        let (step, next) = played.map_err(|error| {
            self.met_sacrifice = error == IllegalMove::SacrificeNotAllowed.into();
            let number = i64::from(position.fullmove_number()) + self.shift.unwrap_or(0);
            let dots = if position.turn() == Color::White { "." } else { "..." };
            let verdict = match error {
                MoveError::Illegal(_) => "illegal",
                MoveError::Ambiguous(_) => "ambiguous",
                _ => "unreadable",
            };
            format!("{verdict} move {number}{dots} {text:.24}: {error}")
        })?;
        self.cursor.before = Some(std::mem::replace(&mut self.cursor.now, next));
        if self.outer.is_empty() {
            self.main_plies += 1;
            match step {
                _ if self.main_plies > MAX_PLIES => {
                    return Err(format!("the game has over {MAX_PLIES} half-moves"));
                }
                Step::Move(mv) => self.game.play(mv).map_err(|error| error.to_string())?,
                Step::Pass => self.game = Game::new(self.cursor.now.clone()),
            }
        }
        Ok(step)
    }
}
