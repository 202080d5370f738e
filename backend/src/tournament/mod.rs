//! A tournament as it is stored, with its rules: who is paired with whom, and how the players rank. Nothing here
//! reads the store or the time.

mod history;
mod matching;
mod round_robin;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

use engine::Color;
use engine::search::Level;
use model::{Attendance, GameId, GameResult, MemberId, System, TournamentSettings, name_key};
use serde::{Deserialize, Serialize};

/// An entrant's place in the tournament's list of entrants.
pub type Number = usize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub id: String,
    pub name: String,
    pub settings: TournamentSettings,
    /// Everyone who has ever entered, in the order of their entry.
    pub entrants: Vec<Entrant>,
    /// The moves of each round's ballot, if the rounds have ballots.
    pub starts: Vec<String>,
    /// The day on which each round began, as PGN writes it.
    #[serde(default)]
    pub dates: Vec<String>,
    /// Whether the organiser has said that no further round is played.
    pub is_cut_short: bool,
    /// The store keeps each pairing in a row of its own, which a game's last move updates.
    #[serde(skip)]
    pub rounds: Vec<Vec<Pairing>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub kind: EntrantKind,
    /// The entrant's club rating on entry. It orders the players who are on the same score.
    pub seed: i32,
    pub attendance: Attendance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntrantKind {
    Member(MemberId),
    /// A player with no device, whom the organiser entered by name. They play on a real board.
    Offline,
    /// The level that fills an odd seat.
    Engine(Level),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    pub white: Number,
    /// `None` for a bye.
    pub black: Option<Number>,
    pub game: Option<GameId>,
    pub result: Option<GameResult>,
}

/// Why a round cannot be paired.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PairingError {
    #[error("The tournament has no round left to play.")]
    NoRoundLeft,
    #[error("The round is not over: {0} of its games have no result yet.")]
    RoundNotOver(usize),
    #[error("A round needs at least 2 players, and this tournament has {0} ready to play.")]
    TooFewPlayers(usize),
    #[error(
        "There are too many rounds for the players: {players} players can play {most} at most, not {rounds}."
    )]
    TooManyRounds { players: usize, most: usize, rounds: usize },
    #[error(
        "The players cannot be paired without a second meeting or a second bye. Wait for more, or end the tournament."
    )]
    NoPairing,
    #[error("Every game that is left needs {0}, who is sitting out. Let them play, or withdraw them.")]
    WaitingFor(String),
}

impl Entrant {
    pub fn member(&self) -> Option<MemberId> {
        if let EntrantKind::Member(id) = self.kind { Some(id) } else { None }
    }

    pub fn is_engine(&self) -> bool {
        matches!(self.kind, EntrantKind::Engine(_))
    }
}

impl Pairing {
    fn new(white: Number, black: Option<Number>) -> Pairing {
        Pairing { white, black, game: None, result: None }
    }

    pub fn is_awaited(&self) -> bool {
        self.black.is_some() && self.result.is_none()
    }

    /// Each side with its entrant. A bye has only one.
    pub fn sides(&self) -> impl Iterator<Item = (Color, Number)> {
        [(Color::White, self.white)].into_iter().chain(self.black.map(|black| (Color::Black, black)))
    }
}

impl Tournament {
    pub fn new(id: String, name: String, settings: TournamentSettings) -> Tournament {
        Tournament {
            id,
            name,
            settings,
            entrants: Vec::new(),
            starts: Vec::new(),
            dates: Vec::new(),
            is_cut_short: false,
            rounds: Vec::new(),
        }
    }

    pub fn number_of(&self, member: MemberId) -> Option<Number> {
        self.entrants.iter().position(|entrant| entrant.member() == Some(member))
    }

    /// The entrant who has this name, whatever its capitals.
    pub fn named(&self, name: &str) -> Option<Number> {
        self.entrants.iter().position(|entrant| name_key(&entrant.name) == name_key(name))
    }

    /// Whether an entrant has this name, or the engine may yet enter under it.
    pub fn is_name_taken(&self, name: &str) -> bool {
        self.named(name).is_some()
            || self.engine_name().is_some_and(|engine| name_key(&engine) == name_key(name))
    }

    /// The people, without the engine, whose attendance `counts` accepts.
    fn people(&self, counts: impl Fn(Attendance) -> bool) -> Vec<Number> {
        let is_counted = |entrant: &Entrant| !entrant.is_engine() && counts(entrant.attendance);
        (0..self.entrants.len()).filter(|&number| is_counted(&self.entrants[number])).collect()
    }

    /// The people who have not withdrawn.
    pub fn remaining_people(&self) -> Vec<Number> {
        self.people(|attendance| attendance != Attendance::Withdrawn)
    }

    /// The name under which the engine plays, if it fills odd seats.
    fn engine_name(&self) -> Option<String> {
        self.settings.filler.map(|level| format!("{} (level {})", level.name(), level.number()))
    }

    /// Whether two entrants have a way to play. The engine cannot sit at a real board.
    fn can_play(&self, one: Number, other: Number) -> bool {
        let [one, other] = [&self.entrants[one], &self.entrants[other]];
        !(one.is_engine() && other.kind == EntrantKind::Offline
            || other.is_engine() && one.kind == EntrantKind::Offline)
    }

    pub fn awaited_results(&self) -> usize {
        self.rounds.last().into_iter().flatten().filter(|pairing| pairing.is_awaited()).count()
    }

    pub fn total_rounds(&self) -> usize {
        match self.settings.system {
            _ if self.is_cut_short => self.rounds.len(),
            System::Swiss => self.settings.rounds as usize,
            System::RoundRobin => self.rounds.len() + round_robin::rounds_left(self),
        }
    }

    pub fn has_round_left(&self) -> bool {
        self.rounds.is_empty() && !self.is_cut_short || self.rounds.len() < self.total_rounds()
    }

    pub fn is_over(&self) -> bool {
        self.awaited_results() == 0 && !self.has_round_left()
    }

    /// Whether a new entrant could still play. A round robin adds rounds for them.
    pub fn takes_entries(&self) -> bool {
        self.has_round_left()
            || self.settings.system == System::RoundRobin && !self.is_cut_short && !self.is_over()
    }

    /// Before the first round nothing refers to an entrant, so one who withdraws is taken off the list.
    pub fn set_attendance(&mut self, number: Number, attendance: Attendance) {
        if attendance == Attendance::Withdrawn && self.rounds.is_empty() {
            self.entrants.remove(number);
        } else {
            self.entrants[number].attendance = attendance;
        }
    }

    /// Adds the next round's pairings, which have no games yet. After an error, the tournament must be discarded.
    pub fn pair_next_round(&mut self) -> Result<(), PairingError> {
        if self.awaited_results() > 0 {
            return Err(PairingError::RoundNotOver(self.awaited_results()));
        } else if !self.has_round_left() {
            return Err(PairingError::NoRoundLeft);
        }
        let people = self.people(|attendance| attendance == Attendance::Playing);
        if people.len() < 2 {
            return Err(PairingError::TooFewPlayers(people.len()));
        }
        let engine = if people.len() % 2 == 1 { self.enter_engine() } else { None };
        let round = match self.settings.system {
            System::Swiss => swiss::pair(self, &people, engine)?,
            System::RoundRobin => round_robin::pair(self, &people, engine)?,
        };
        self.rounds.push(round);
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.attendance == Attendance::SittingOut)
        {
            entrant.attendance = Attendance::Playing;
        }
        Ok(())
    }

    /// Returns the engine's number, if it fills odd seats. It enters when it is first needed.
    fn enter_engine(&mut self) -> Option<Number> {
        let kind = EntrantKind::Engine(self.settings.filler?);
        if !self.entrants.iter().any(Entrant::is_engine) {
            self.entrants.push(Entrant {
                name: self.engine_name()?,
                kind,
                seed: 0,
                attendance: Attendance::Playing,
            });
        }
        self.entrants.iter().position(Entrant::is_engine)
    }
}
