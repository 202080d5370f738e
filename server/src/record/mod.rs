//! A stored game, and what can be asked of it. The rules of play are the arbiter's.

mod clock;
mod friend_game;
pub mod search;
pub mod text;

use std::sync::Arc;

use arbiter::Game;
use arbiter::openings::NamedOpening;
use arbiter::pgn::{Document, ReadError, Score};
use engine::Color;
use engine::search::Level;
use model::{Aid, GameKind, Outcome, Player, Profile, Sides};

pub use clock::Clock;
pub use friend_game::FriendGame;

use crate::access::{ID_LENGTH, Key, Visitor, random_text};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: String,
    pub revision: u64,
    pub game: Game,
    pub players: Sides<Player>,
    pub names: Sides<Option<String>>,
    /// A guest's key, or `None` for the owner.
    pub creator: Option<Key>,
    /// Only in a game by invitation.
    pub friends: Option<FriendGame>,
    /// An ending that the board does not show, with the winner.
    pub verdict: Option<(Outcome, Option<Color>)>,
    pub clock: Option<Clock>,
    pub paused: bool,
    /// The first help that its player took, in a game that would otherwise be rated.
    pub aid: Option<Aid>,
    /// As PGN writes it. The store gives today's to a game that has none.
    pub date: Option<String>,
    pub event: Option<String>,
    /// What an imported game's tags call it.
    pub opening: String,
    /// The whole text of an imported game. Nobody plays on in one.
    pub pgn: Option<Arc<str>>,
    /// Whether that text came from the analysis board.
    pub is_analysis: bool,
    /// The id of the import that it came in by.
    pub import: Option<String>,
    /// The plies of its main line up to the last null move, after which `game` begins.
    pub earlier_plies: usize,
}

impl Record {
    pub fn new(game: Game, players: Sides<Player>, creator: &Visitor) -> Record {
        Record {
            id: random_text(ID_LENGTH),
            revision: 0,
            game,
            players,
            names: Sides::default(),
            creator: creator.as_creator(),
            friends: None,
            verdict: None,
            clock: None,
            paused: false,
            aid: None,
            date: None,
            event: None,
            opening: String::new(),
            pgn: None,
            is_analysis: false,
            import: None,
            earlier_plies: 0,
        }
    }

    /// How the game stands, and who has won.
    pub fn result(&self) -> (Outcome, Option<Color>) {
        self.verdict.unwrap_or_else(|| self.game.result())
    }

    pub fn score(&self) -> Score {
        match self.result() {
            (outcome, _) if !outcome.has_result() => Score::Unknown,
            (_, winner) => Score::of(self.game.variant(), winner),
        }
    }

    pub fn is_over(&self) -> bool {
        self.result().0 != Outcome::Ongoing
    }

    pub fn ply(&self) -> usize {
        self.game.ply()
    }

    /// The plies of the whole main line.
    pub fn length(&self) -> usize {
        self.earlier_plies + self.ply()
    }

    pub fn turn(&self) -> Color {
        self.game.now().turn()
    }

    pub fn has_human(&self) -> bool {
        self.players.find(|player| !player.is_engine()).is_some()
    }

    pub fn open_seat(&self) -> Option<Color> {
        self.players.find(|&player| player == Player::Open).filter(|_| !self.is_over())
    }

    /// Whether someone who came by this id must not learn the game's own, since that could take a seat.
    pub fn is_hidden_from(&self, link: &str) -> bool {
        self.id != link && self.open_seat().is_some()
    }

    /// Whether describing the game may take more than a megabyte or so.
    pub fn is_long(&self) -> bool {
        const MAX_WORDS: usize = 2_000;
        const MAX_BYTES: usize = 64 << 10;
        let is_long = |text: &str| text.len() > MAX_BYTES || text.split_whitespace().count() > MAX_WORDS;
        self.pgn.as_deref().map_or(self.ply() > MAX_WORDS, is_long)
    }

    pub fn kind(&self) -> GameKind {
        match (&self.pgn, &self.friends) {
            _ if self.is_analysis => GameKind::Analysis,
            (Some(_), _) => GameKind::Imported,
            (_, Some(_)) => GameKind::Friend,
            _ if self.players.find(|player| player.is_engine()).is_some() => GameKind::Engine,
            _ => GameKind::Board,
        }
    }

    /// Whether a visitor has the game to themselves, and so needs nobody's consent.
    pub fn is_hosted_by(&self, visitor: &Visitor) -> bool {
        self.friends.is_none() && self.pgn.is_none() && visitor.is_creator(self.creator.as_ref())
    }

    /// The sides that a visitor plays. A seat against a friend belongs to one browser, even on a
    /// private server, where two browsers would otherwise both be the owner.
    pub fn seats_of(&self, visitor: &Visitor) -> Vec<Color> {
        let holds = |&color: &Color| match &self.friends {
            Some(friends) => friends.seats[color].as_ref() == Some(&visitor.key),
            None => self.players[color].is_human() && self.is_hosted_by(visitor),
        };
        Color::ALL.into_iter().filter(holds).collect()
    }

    pub fn only_seat_of(&self, visitor: &Visitor) -> Option<Color> {
        if let [side] = self.seats_of(visitor)[..] { Some(side) } else { None }
    }

    /// The same, or in an imported game the side that has their name.
    pub fn side_of(&self, visitor: &Visitor, profile: &Profile) -> Option<Color> {
        if self.pgn.is_some() { profile.side_in(&self.names) } else { self.only_seat_of(visitor) }
    }

    /// The person's side and the level, in a game that counts towards a rating.
    pub fn rated_pairing(&self) -> Option<(Color, Level)> {
        let side = self.players.find(|player| player.is_human())?;
        let level = self.players[!side].level()?;
        (self.aid.is_none() && self.game.has_usual_start()).then_some((side, level))
    }

    pub fn with_new_id(&self) -> Record {
        Record { id: random_text(ID_LENGTH), revision: 0, ..self.clone() }
    }

    /// A player's name for a list or for PGN.
    pub fn title(&self, color: Color) -> String {
        self.names[color].clone().unwrap_or_else(|| match self.players[color] {
            Player::Human => color.title().into(),
            Player::Open => "Open seat".into(),
            Player::Level(level) => format!("{} (level {})", level.name(), level.number()),
            Player::Custom { depth, millis } => {
                format!("Hoplite (depth {depth}, {} s)", f64::from(millis) / 1000.0)
            }
        })
    }

    /// What the library's search looks through.
    pub fn keywords(&self) -> String {
        let [white, black] = Color::ALL.map(|color| self.title(color));
        search::fold(&format!(
            "{white} {black} {} {}",
            self.event.as_deref().unwrap_or_default(),
            self.opening
        ))
    }

    /// The main line as games, with a new one after each null move.
    pub fn main_line_parts(&self) -> Vec<Game> {
        let with_null_move = (self.earlier_plies > 0).then(|| self.document().ok()).flatten();
        with_null_move.map_or_else(|| vec![self.game.clone()], |document| document.main_line_parts())
    }

    pub fn named_opening(&self) -> Option<NamedOpening> {
        if self.earlier_plies == 0 { self.game.opening() } else { self.main_line_parts()[0].opening() }
    }

    pub fn document(&self) -> Result<Document, ReadError> {
        self.pgn.as_deref().map_or_else(|| Ok(text::document(self)), Document::parse)
    }

    pub fn to_pgn(&self) -> String {
        self.pgn.as_deref().map_or_else(|| text::document(self).to_string(), String::from)
    }
}
