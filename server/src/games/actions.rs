//! What can be done to a game, and by whom.

use app::service::Action;
use arbiter::Spelling;
use engine::Color;
use model::{Aid, ApiError, ErrorKind, Outcome};

use crate::access::Visitor;
use crate::record::Record;

pub(super) fn require(condition: bool, otherwise: &str) -> Result<(), ApiError> {
    if condition { Ok(()) } else { Err(ErrorKind::Conflict.because(otherwise)) }
}

pub(super) fn permit(condition: bool, otherwise: &str) -> Result<(), ApiError> {
    if condition { Ok(()) } else { Err(ErrorKind::Forbidden.because(otherwise)) }
}

impl Record {
    /// Returns the next game, if this action has agreed a rematch.
    pub(super) fn apply(&mut self, visitor: &Visitor, action: &Action) -> Result<Option<Record>, ApiError> {
        require(self.pgn.is_none(), "An imported game cannot be changed.")?;
        self.friends.iter_mut().for_each(|friends| friends.declined = None);
        match *action {
            Action::Offer { ply: Some(seen), .. } | Action::Answer { ply: Some(seen), .. }
                if seen != self.ply() =>
            {
                return Err(self.stale(seen));
            }
            Action::Play { ply, ref code, .. } => self.play(visitor, ply, code)?,
            Action::Undo { ply } => self.as_host(visitor)?.undo(ply)?,
            Action::Restart { ply } => self.as_host(visitor)?.restart(ply)?,
            Action::Unrate(aid) => self.as_host(visitor)?.require_ongoing().map(|()| self.unrate(aid))?,
            Action::Resign(color) => self.resign(visitor, color)?,
            Action::Pause(paused) => self.as_host(visitor)?.pause(paused)?,
            Action::Step => self.as_host(visitor)?.pause(true)?,
            Action::Join { ref name } => self.join(visitor, name.as_deref())?,
            Action::Offer { kind, .. } => return self.offer(self.side_against_friend(visitor)?, kind),
            Action::Answer { kind, accept, .. } => {
                return self.answer(self.side_against_friend(visitor)?, kind, accept);
            }
            Action::Abort => self.abort(visitor)?,
            Action::Claim { as_draw } => self.claim(self.side_against_friend(visitor)?, as_draw)?,
        }
        Ok(None)
    }

    fn as_host(&mut self, visitor: &Visitor) -> Result<&mut Record, ApiError> {
        permit(
            self.friends.is_none(),
            "Against a friend, that needs consent: offer a takeback or a rematch.",
        )?;
        permit(self.is_hosted_by(visitor), "Only the game's creator can do that.").map(|()| self)
    }

    fn require_seat(&self, visitor: &Visitor, color: Color) -> Result<(), ApiError> {
        permit(self.seats_of(visitor).contains(&color), &format!("You do not hold {}'s seat.", color.title()))
    }

    /// The side of a visitor who is playing a friend.
    pub(super) fn side_against_friend(&self, visitor: &Visitor) -> Result<Color, ApiError> {
        let side = self
            .seats_of(visitor)
            .pop()
            .ok_or_else(|| ErrorKind::Forbidden.because("You hold no seat in this game."))?;
        require(self.friends.is_some(), "That is only for a game against a friend.")?;
        require(self.players[!side].is_human(), "Nobody has taken the other seat yet.").map(|()| side)
    }

    pub(super) fn require_ongoing(&self) -> Result<(), ApiError> {
        require(!self.is_over(), "The game is over.")
    }

    fn stale(&self, seen: usize) -> ApiError {
        ErrorKind::Conflict.because(format!(
            "That request is stale: it is for ply {seen}, and the game is at ply {}.",
            self.ply()
        ))
    }

    fn play(&mut self, visitor: &Visitor, seen: usize, code: &str) -> Result<(), ApiError> {
        if seen != self.ply() {
            return Err(self.stale(seen));
        }
        self.require_ongoing()?;
        require(!self.players[self.turn()].is_engine(), "It is the engine's turn.")?;
        self.require_seat(visitor, self.turn())?;
        self.advance(code)
    }

    /// Makes a move, for a person or for the engine.
    pub(super) fn advance(&mut self, code: &str) -> Result<(), ApiError> {
        let mover = self.turn();
        self.game.make(code, Spelling::Code)?;
        self.clock.iter_mut().for_each(|clock| clock.press());
        self.friends.iter_mut().for_each(|friends| friends.note_move(mover));
        Ok(())
    }

    /// The ply before the last move by a side that counts.
    pub(super) fn before_last_move(&self, counts: impl Fn(Color) -> bool) -> Option<usize> {
        (0..self.ply()).rfind(|&ply| counts(self.game.position(ply).turn()))
    }

    /// Undo goes back to before a person's last move, or before the last of all if no person is playing.
    fn undo_target(&self) -> Option<usize> {
        self.before_last_move(|color| self.players[color].is_human() || !self.has_human())
    }

    pub(super) fn can_undo(&self) -> bool {
        self.verdict.is_some() || self.undo_target().is_some()
    }

    /// The engine may have replied since the caller looked, but no person may have moved.
    fn require_no_person_moved_since(&self, seen: usize) -> Result<(), ApiError> {
        let has_missed_a_move = self.has_human() && self.undo_target().is_some_and(|last| last >= seen);
        if seen > self.ply() || has_missed_a_move { Err(self.stale(seen)) } else { Ok(()) }
    }

    fn undo(&mut self, seen: usize) -> Result<(), ApiError> {
        self.require_no_person_moved_since(seen)?;
        require(self.can_undo(), "There is no move to take back.")?;
        // A resignation is the last thing that the player did, and so is all that is undone.
        if self.verdict.take_if(|(outcome, _)| *outcome == Outcome::Resignation).is_none() {
            self.rewind_to(self.undo_target().unwrap_or(self.ply()));
        }
        self.unrate(Aid::Undo);
        // Two engines would otherwise play the move again at once.
        self.paused = !self.has_human();
        Ok(())
    }

    fn restart(&mut self, seen: Option<usize>) -> Result<(), ApiError> {
        seen.map_or(Ok(()), |seen| self.require_no_person_moved_since(seen))?;
        self.rewind_to(0);
        self.aid = None;
        Ok(())
    }

    fn unrate(&mut self, aid: Aid) {
        if self.rated_pairing().is_some() {
            self.aid = Some(aid);
        }
    }

    /// Whether a change takes up again a game that a person has finished, whose result must then be kept.
    pub(super) fn is_reopened_by(&self, changed: &Record) -> bool {
        self.is_over() && !changed.is_over() && self.has_human() && self.ply() > 0
    }

    pub(super) fn rewind_to(&mut self, ply: usize) {
        self.verdict = None;
        self.clock.iter_mut().for_each(|clock| clock.rewind_to(ply));
        while self.ply() > ply {
            self.game.undo();
        }
    }

    fn resign(&mut self, visitor: &Visitor, color: Color) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(!self.players[color].is_engine(), "Only a person can resign.")?;
        self.require_seat(visitor, color)?;
        self.forfeit(Outcome::Resignation, color);
        Ok(())
    }

    pub(super) fn end(&mut self, outcome: Outcome, winner: Option<Color>) {
        self.verdict = Some((outcome, winner));
    }

    /// Ends the game against a side that resigns, is out of time or has left. It is drawn if the other could never win.
    pub(super) fn forfeit(&mut self, outcome: Outcome, loser: Color) {
        self.end(outcome, self.game.could_win(!loser).then_some(!loser));
    }

    fn pause(&mut self, paused: bool) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(!self.has_human(), "Only a game between two engines can be paused.")?;
        self.paused = paused;
        Ok(())
    }
}
