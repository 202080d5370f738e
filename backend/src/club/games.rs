//! Making the records of the club's games.

use arbiter::{Game, openings};
use engine::search::Level;
use model::{ApiError, Ballot, ErrorKind, Occasion, Player, Sides, Terms};
use rand::seq::IndexedRandom;

use crate::games::check_clock;
use crate::players::PlayerId;
use crate::record::{Clock, EngineGame, FriendGame, Kind, Record};
use crate::tournament::Tournament;

/// Who sits on one side of a game.
#[derive(Clone)]
pub enum Participant {
    Person(PlayerId),
    Engine(Level),
}

pub fn check_terms(terms: Terms) -> Result<(), ApiError> {
    if terms.level_start && !terms.variant.style().has_ballots {
        return Err(ErrorKind::Invalid.because(format!("{} has no level starts.", terms.variant.title())));
    }
    check_clock(terms.clock)
}

/// Draws a ballot, if the terms ask for one. The ballots whose moves are in `used` stay out of the draw.
pub fn draw_ballot(terms: Terms, used: &[String]) -> Option<&'static Ballot> {
    let all = openings::ballots(terms.variant).iter().filter(|_| terms.level_start);
    Vec::from_iter(all.filter(|ballot| !used.contains(&ballot.moves))).choose(&mut rand::rng()).copied()
}

/// The ballot that a tournament drew for a round, counted from 1.
pub fn ballot_of(tournament: &Tournament, round: usize) -> Option<&'static Ballot> {
    let moves = tournament.starts.get(round.checked_sub(1)?)?;
    openings::ballots(tournament.settings.terms.variant).iter().find(|ballot| ballot.moves == *moves)
}

/// The game at a ballot's position, or at the usual start.
pub fn start(terms: Terms, ballot: Option<&Ballot>) -> Game {
    Game::set_up(terms.variant, ballot.map(|ballot| ballot.fen.as_str()))
        .expect("a ballot is a valid position")
}

/// Makes a game in which both seats are taken. Returns `None` if no person is in it.
pub fn record(
    game: Game,
    terms: Terms,
    participants: &Sides<Participant>,
    names: Sides<String>,
    occasion: Occasion,
) -> Option<Record> {
    let clock = terms.clock.map(Clock::new);
    let seats = Sides::from_fn(|color| match &participants[color] {
        Participant::Person(player) => Some(player.clone()),
        Participant::Engine(_) => None,
    });
    let players = Sides::from_fn(|color| match participants[color] {
        Participant::Person(_) => Player::Human,
        Participant::Engine(level) => Player::Level(level),
    });
    let player = seats.white.clone().or(seats.black.clone())?;
    let kind = if seats.find(Option::is_none).is_some() {
        Kind::Engine(EngineGame { players, clock, paused: false, aid: None })
    } else {
        Kind::Friend(FriendGame { seats, ..FriendGame::new(clock) })
    };
    let names = Sides { white: Some(names.white), black: Some(names.black) };
    Some(Record { names, occasion: Some(occasion), ..Record::new(kind, game, player) })
}
