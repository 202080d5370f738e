//! A stored game, and the questions that can be asked of it. The rules of play are the arbiter's.

mod clock;
mod friend_game;
mod kind;
pub mod search;
pub mod text;
mod verdicts;

use arbiter::Game;
use arbiter::openings::NamedOpening;
use arbiter::pgn::Score;
use engine::Color;
use model::{GameId, Occasion, Odds, Outcome, Player, Profile, Sides, TournamentGame};

pub use clock::{Clock, FREE_PLIES};
pub use friend_game::FriendGame;
pub use kind::{EngineGame, Kind, Transcript};
pub use verdicts::{Method, StoredLine, Verdicts};

use crate::players::{PlayerId, Visitor, new_id};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: GameId,
    /// Rises by one with every change.
    pub revision: u64,
    /// The player who created, imported or saved the game.
    pub player: PlayerId,
    pub kind: Kind,
    pub game: Game,
    pub names: Sides<Option<String>>,
    /// An ending that the board does not show, such as a resignation, with the winner.
    pub ending: Option<(Outcome, Option<Color>)>,
    /// The date as PGN writes it. The store gives today's date to a game that has none.
    pub date: Option<String>,
    /// Whether the game was taken up again after its end. A copy keeps that end, and only the copy is counted.
    pub is_replay: bool,
    /// The ply at which a resignation was withdrawn, until a person next moves.
    pub resumed_ply: Option<usize>,
    /// The challenge or the tournament that the game belongs to, if it is a game of the club.
    pub occasion: Option<Occasion>,
}

/// What a list or a PGN tag calls a side: its name, or else a description of its player.
pub fn title(color: Color, name: Option<&str>, player: Option<Player>) -> String {
    match (name, player) {
        (Some(name), _) => name.into(),
        (None, None | Some(Player::Human)) => color.title().into(),
        (None, Some(Player::Open)) => "Open seat".into(),
        (None, Some(Player::Level(level))) => format!("{} (level {})", level.name(), level.number()),
        (None, Some(Player::Matched(rating))) => format!("{} (rated {rating})", Player::MATCHED_NAME),
        (None, Some(Player::Custom { depth, millis })) => {
            format!("Hoplite (depth {depth}, {} s)", f64::from(millis) / 1000.0)
        }
    }
}

impl Record {
    pub fn new(kind: Kind, game: Game, player: PlayerId) -> Record {
        Record {
            id: new_id(),
            revision: 0,
            player,
            kind,
            game,
            names: Sides::default(),
            ending: None,
            date: None,
            is_replay: false,
            resumed_ply: None,
            occasion: None,
        }
    }

    pub fn with_new_id(&self) -> Record {
        Record { id: new_id(), revision: 0, ..self.clone() }
    }

    pub fn friends(&self) -> Option<&FriendGame> {
        if let Kind::Friend(friends) = &self.kind { Some(friends) } else { None }
    }

    pub fn friends_mut(&mut self) -> Option<&mut FriendGame> {
        if let Kind::Friend(friends) = &mut self.kind { Some(friends) } else { None }
    }

    pub fn engine_game(&self) -> Option<&EngineGame> {
        if let Kind::Engine(game) = &self.kind { Some(game) } else { None }
    }

    /// The text of an imported game or a saved analysis. A game that was played here has none.
    pub fn transcript(&self) -> Option<&Transcript> {
        match &self.kind {
            Kind::Imported { transcript, .. } | Kind::Analysis(transcript) => Some(transcript),
            Kind::Engine(_) | Kind::Board { .. } | Kind::Friend(_) => None,
        }
    }

    pub fn tournament(&self) -> Option<&TournamentGame> {
        self.occasion.as_ref()?.tournament()
    }

    pub fn is_played_here(&self) -> bool {
        self.transcript().is_none()
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.kind.clock()
    }

    pub fn has_clock_started(&self) -> bool {
        self.clock().is_some_and(Clock::has_started)
    }

    pub fn is_paused(&self) -> bool {
        self.engine_game().is_some_and(|game| game.paused)
    }

    /// How the game stands, and who has won.
    pub fn result(&self) -> (Outcome, Option<Color>) {
        self.ending.unwrap_or_else(|| self.game.result())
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

    /// The plies of the whole main line, including any before a null move.
    pub fn length(&self) -> usize {
        self.transcript().map_or(0, |transcript| transcript.earlier_plies) + self.ply()
    }

    pub fn turn(&self) -> Color {
        self.game.now().turn()
    }

    pub fn is_engine(&self, color: Color) -> bool {
        self.engine_game().is_some_and(|game| game.players[color].is_engine())
    }

    pub fn is_between_engines(&self) -> bool {
        Color::ALL.into_iter().all(|color| self.is_engine(color))
    }

    /// The seat that a friend can still take.
    pub fn open_seat(&self) -> Option<Color> {
        self.friends()?.seats.find(Option::is_none).filter(|_| !self.is_over())
    }

    /// Whether someone who came by the id `link` must not learn the game's own id, which could take a seat.
    pub fn is_hidden_from(&self, link: &GameId) -> bool {
        self.id != *link && self.open_seat().is_some()
    }

    /// Whether the game's snapshot may take more than about a megabyte.
    pub fn is_long(&self) -> bool {
        const MAX_WORDS: usize = 2_000;
        const MAX_BYTES: usize = 64 << 10;
        match self.transcript() {
            Some(Transcript { pgn, .. }) => {
                pgn.len() > MAX_BYTES || pgn.split_whitespace().count() > MAX_WORDS
            }
            None => self.ply() > MAX_WORDS,
        }
    }

    /// Whether a visitor has the game to themselves, and so needs nobody's consent to undo or restart.
    pub fn is_hosted_by(&self, visitor: &Visitor) -> bool {
        matches!(self.kind, Kind::Engine(_) | Kind::Board { .. })
            && self.player == visitor.player
            && self.occasion.is_none()
    }

    /// The sides that a visitor may play.
    pub fn seats_of(&self, visitor: &Visitor) -> Vec<Color> {
        match self.friends() {
            Some(friends) => friends.seat_of(visitor).into_iter().collect(),
            None if self.is_hosted_by(visitor) => {
                Color::ALL.into_iter().filter(|&color| !self.is_engine(color)).collect()
            }
            // The engine is filling an odd seat in a tournament.
            None if self.occasion.is_some() && visitor.ids().any(|id| *id == self.player) => {
                Vec::from_iter(self.engine_side().map(|engine| !engine))
            }
            None => Vec::new(),
        }
    }

    /// The visitor's side in a game that was played here, if exactly one is theirs.
    pub fn own_side(&self, visitor: &Visitor) -> Option<Color> {
        match self.friends() {
            Some(friends) => friends.side_of(visitor),
            None if let [side] = self.seats_of(visitor)[..] => Some(side),
            None => None,
        }
    }

    /// The visitor's own side or, in a transcript, the side that has one of their names.
    pub fn side_of(&self, visitor: &Visitor, profile: &Profile) -> Option<Color> {
        if self.is_played_here() { self.own_side(visitor) } else { profile.side_in(&self.names) }
    }

    /// The player whom the visitor's notes and mistakes in this game belong to.
    pub fn author<'a>(&self, visitor: &'a Visitor) -> &'a PlayerId {
        if self.friends().is_some_and(|friends| friends.is_friend_in_owners_browser(visitor)) {
            &visitor.browser
        } else {
            &visitor.player
        }
    }

    /// Gives one player's part in the game to another, as `Store::transfer` does with the stored game.
    pub fn transfer(&mut self, from: &PlayerId, to: &PlayerId) {
        if self.player == *from {
            self.player = to.clone();
        }
        if let Some(friends) = self.friends_mut()
            && let Some(side) = friends.seats.find(|seat| seat.as_ref() == Some(from))
            && friends.seats[!side].as_ref() != Some(to)
        {
            friends.seats[side] = Some(to.clone());
        }
    }

    pub fn is_coached(&self) -> bool {
        self.engine_game().is_some_and(|game| game.aid == Some(model::Aid::Coach))
    }

    /// The engine's side, in a game between a person and the engine.
    pub fn engine_side(&self) -> Option<Color> {
        Some(!self.engine_game()?.players.find(|player| player.is_human())?)
    }

    /// The piece that the engine started without, in a game against a person.
    pub fn odds(&self) -> Option<Odds> {
        self.game.odds_given_by(self.engine_side()?)
    }

    /// The person's side and their opponent, in a game that counts towards a rating.
    pub fn rated_pairing(&self) -> Option<(Color, Player)> {
        let EngineGame { players, aid, .. } = self.engine_game()?;
        let side = !self.engine_side()?;
        let has_rating = matches!(players[!side], Player::Level(_) | Player::Matched(_));
        let is_rated = has_rating
            && aid.is_none()
            && self.occasion.is_none()
            && (self.game.has_usual_start() || self.has_level_start());
        is_rated.then_some((side, players[!side]))
    }

    /// Whether the game began at one of the level starts of sacrifice chess. The ballots of checkers are not level.
    fn has_level_start(&self) -> bool {
        let fen = self.game.start_fen();
        self.game.variant() == model::Variant::Sacrifice
            && arbiter::openings::ballots(model::Variant::Sacrifice).iter().any(|start| start.fen == fen)
    }

    /// What a list or a PGN tag calls one side.
    pub fn title(&self, color: Color) -> String {
        title(color, self.names[color].as_deref(), self.kind.players().map(|players| players[color]))
    }

    /// The words that the library's search looks through.
    pub fn keywords(&self) -> String {
        let titles = Sides::from_fn(|color| self.title(color));
        match self.transcript() {
            Some(Transcript { event, opening, .. }) => search::keywords(&titles, event.as_deref(), opening),
            None => {
                search::keywords(&titles, self.tournament().map(|tournament| tournament.name.as_str()), "")
            }
        }
    }

    /// The game's named opening. Moves after a null move are not considered.
    pub fn named_opening(&self) -> Option<NamedOpening> {
        if self.length() == self.ply() {
            self.game.opening()
        } else {
            self.document().ok()?.main_line_parts()[0].opening()
        }
    }

    /// The variant, the start and the moves as one text. A review holds only while this stays the same.
    pub fn review_key(&self) -> String {
        let start = vec![self.game.variant().to_string(), self.game.start_fen()];
        [start, self.game.codes()].concat().join(" ")
    }
}
