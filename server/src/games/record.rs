//! A stored game, and who may do what to it. The rules of chess itself are the engine's.

use app::model::{ApiError, ErrorKind, Outcome, Player, Snapshot};
use app::service::Action;
use engine::{Color, Game, Position};

use crate::{describe, line};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: String,
    pub revision: u64,
    pub game: Game,
    /// White, then Black.
    pub players: [Player; 2],
    pub resigned: Option<Color>,
    pub paused: bool,
}

fn require(condition: bool, otherwise: &str) -> Result<(), ApiError> {
    if condition { Ok(()) } else { Err(ErrorKind::Conflict.because(otherwise)) }
}

impl Record {
    /// How the game stands, and who has won.
    pub fn result(&self) -> (Outcome, Option<Color>) {
        self.resigned
            .map_or_else(|| describe::result(&self.game), |loser| (Outcome::Resignation, Some(!loser)))
    }

    pub fn is_over(&self) -> bool {
        self.result().0 != Outcome::Ongoing
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> Player {
        self.player(self.game.position().turn())
    }

    fn player(&self, color: Color) -> Player {
        self.players[color.index()]
    }

    pub fn has_human(&self) -> bool {
        self.players.into_iter().any(Player::is_human)
    }

    fn ply(&self) -> usize {
        self.game.moves().len()
    }

    pub fn apply(&mut self, action: &Action) -> Result<(), ApiError> {
        match *action {
            Action::Play { ply, ref code } => self.play(ply, code),
            Action::Undo { ply } => self.undo(ply),
            Action::Restart { ply } => {
                ply.map_or(Ok(()), |seen| self.require_no_person_moved_since(seen))?;
                self.rewind_to(0);
                Ok(())
            }
            Action::Resign(color) => self.resign(color),
            Action::Pause(paused) => self.pause(paused),
            Action::Step => self.pause(true),
        }
    }

    fn require_ongoing(&self) -> Result<(), ApiError> {
        require(!self.is_over(), "The game is over.")
    }

    fn stale(&self, seen: usize) -> ApiError {
        ErrorKind::Conflict.because(format!(
            "That request is stale: it is for ply {seen}, and the game is at ply {}.",
            self.ply()
        ))
    }

    fn play(&mut self, seen: usize, code: &str) -> Result<(), ApiError> {
        if seen != self.ply() {
            return Err(self.stale(seen));
        }
        self.require_ongoing()?;
        require(self.mover().is_human(), "It is the engine's turn.")?;
        line::play(&mut self.game, code, Position::parse_uci)
    }

    /// The ply at which undo would leave the game: before a person's last move, or before the last
    /// move of all if no person is playing.
    fn undo_target(&self) -> Option<usize> {
        let movers = self.game.positions()[..self.ply()].iter().map(|position| self.player(position.turn()));
        movers.map(|mover| mover.is_human() || !self.has_human()).rposition(|counts| counts)
    }

    fn can_undo(&self) -> bool {
        self.resigned.is_some() || self.undo_target().is_some()
    }

    /// The engine may have replied since the caller looked, but no person may have moved.
    fn require_no_person_moved_since(&self, seen: usize) -> Result<(), ApiError> {
        let has_missed_a_move = self.has_human() && self.undo_target().is_some_and(|last| last >= seen);
        if seen > self.ply() || has_missed_a_move { Err(self.stale(seen)) } else { Ok(()) }
    }

    fn undo(&mut self, seen: usize) -> Result<(), ApiError> {
        self.require_no_person_moved_since(seen)?;
        require(self.can_undo(), "There is no move to take back.")?;
        self.rewind_to(self.undo_target().unwrap_or(self.ply()));
        // Two engines would otherwise play the move again at once.
        self.paused = !self.has_human();
        Ok(())
    }

    fn rewind_to(&mut self, ply: usize) {
        self.resigned = None;
        while self.ply() > ply {
            self.game.undo();
        }
    }

    fn resign(&mut self, color: Color) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(self.player(color).is_human(), "Only a person can resign.")?;
        self.resigned = Some(color);
        Ok(())
    }

    fn pause(&mut self, paused: bool) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(!self.has_human(), "Only a game between two engines can be paused.")?;
        self.paused = paused;
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        let (outcome, winner) = self.result();
        let mut snapshot = Snapshot {
            id: Some(self.id.clone()),
            revision: self.revision,
            white: self.player(Color::White),
            black: self.player(Color::Black),
            can_undo: self.can_undo(),
            outcome,
            winner,
            paused: self.paused,
            ..describe::game(&self.game)
        };
        if snapshot.is_over() {
            snapshot.legal.clear();
        } else if snapshot.lone_human() == Some(!snapshot.turn) {
            snapshot.premoves = describe::premoves(self.game.position());
        }
        snapshot
    }
}
