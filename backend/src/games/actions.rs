//! The actions that change a game, and who may take each.

use arbiter::{GameMove, Spelling};
use engine::Color;
use model::{Aid, ApiError, ErrorKind, Outcome, Proposal};

use crate::players::Visitor;
use crate::record::{Kind, Record};

/// Something that a visitor can do to a stored game. A `ply` is the number of moves that the visitor has
/// seen.
#[derive(Clone, Debug)]
pub enum Action {
    Play {
        ply: usize,
        code: String,
        revision: Option<u64>,
    },
    Undo {
        ply: usize,
        revision: Option<u64>,
    },
    Restart {
        ply: Option<usize>,
    },
    Unrate(Aid),
    Resign(Color),
    /// Ends the game in a draw that a person offered at `ply`, and that the engine has accepted.
    DrawWithEngine {
        ply: usize,
    },
    /// Takes up a game that the engine has resigned.
    PlayOn,
    Pause(bool),
    /// Lets two engines play one move, and then pauses them.
    Step,
    Join {
        name: Option<String>,
    },
    /// Moves the owner's seat to this browser, on a private server.
    TakeSeat,
    Offer {
        kind: Proposal,
        ply: Option<usize>,
    },
    Answer {
        kind: Proposal,
        accept: bool,
        ply: Option<usize>,
    },
    Abort,
    Claim {
        as_draw: bool,
    },
}

pub(super) fn require(condition: bool, otherwise: &str) -> Result<(), ApiError> {
    if condition { Ok(()) } else { Err(ErrorKind::Conflict.because(otherwise)) }
}

pub(super) fn permit(condition: bool, otherwise: &str) -> Result<(), ApiError> {
    if condition { Ok(()) } else { Err(ErrorKind::Forbidden.because(otherwise)) }
}

impl Record {
    /// Applies an action to the record. Returns the next game, if the action has agreed a rematch.
    pub(super) fn apply(&mut self, visitor: &Visitor, action: &Action) -> Result<Option<Record>, ApiError> {
        require(self.is_played_here(), "An imported game cannot be changed.")?;
        if let Some(friends) = self.friends_mut() {
            friends.declined = None;
        }
        match *action {
            Action::Offer { ply: Some(seen), .. } | Action::Answer { ply: Some(seen), .. }
                if seen != self.ply() =>
            {
                return Err(self.stale(seen));
            }
            Action::Play { ply, ref code, .. } => self.play(visitor, ply, code)?,
            Action::Undo { ply, revision } => self.as_host(visitor)?.undo(ply, revision.is_some())?,
            Action::TakeSeat => self.take_seat(visitor)?,
            Action::Restart { ply } => self.as_host(visitor)?.restart(ply)?,
            Action::Unrate(aid) => {
                self.as_host(visitor)?.require_ongoing()?;
                self.unrate(aid);
            }
            Action::Resign(color) => self.resign(visitor, color)?,
            Action::DrawWithEngine { ply } => {
                self.require_draw_can_be_offered(visitor, ply)?;
                self.end(Outcome::Agreement, None);
            }
            Action::PlayOn => self.as_host(visitor)?.play_on()?,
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
        permit(self.tournament().is_none(), "A tournament game has no takebacks, restarts or help.")?;
        permit(
            self.friends().is_none(),
            "Against a friend, that needs consent: offer a takeback or a rematch.",
        )?;
        permit(self.is_hosted_by(visitor), "Only the game's creator can do that.")?;
        Ok(self)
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
        require(self.friends().is_some(), "That is only for a game against a friend.")?;
        let is_seated = self.friends().is_some_and(|friends| friends.seats[!side].is_some());
        require(is_seated, "Nobody has taken the other seat yet.")?;
        Ok(side)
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
        require(!self.is_engine(self.turn()), "It is the engine's turn.")?;
        self.require_seat(visitor, self.turn())?;
        let mv = self.game.parse_move(code, Spelling::Code)?;
        self.resumed_ply = None;
        self.advance(mv)
    }

    /// Makes a move, for a person or for the engine.
    pub(super) fn advance(&mut self, mv: GameMove) -> Result<(), ApiError> {
        let mover = self.turn();
        self.game.play(mv)?;
        if let Some(clock) = self.kind.clock_mut() {
            clock.press();
        }
        if let Some(friends) = self.friends_mut() {
            friends.record_move(mover);
        }
        Ok(())
    }

    /// The ply before the last move of a side that `counts` accepts.
    pub(super) fn before_last_move(&self, counts: impl Fn(Color) -> bool) -> Option<usize> {
        (0..self.ply()).rfind(|&ply| counts(self.game.position(ply).turn()))
    }

    /// Undo goes back to before a person's last move, or before the last of all if no person is playing.
    fn undo_target(&self) -> Option<usize> {
        self.before_last_move(|color| !self.is_engine(color) || self.is_between_engines())
    }

    pub(super) fn can_undo(&self) -> bool {
        self.ending.is_some() || self.undo_target().is_some()
    }

    /// Refuses a request if a person has moved since the ply `seen`. The engine may have replied since then.
    fn require_no_person_moved_since(&self, seen: usize) -> Result<(), ApiError> {
        let has_missed_a_move =
            !self.is_between_engines() && self.undo_target().is_some_and(|last| last >= seen);
        if seen > self.ply() || has_missed_a_move { Err(self.stale(seen)) } else { Ok(()) }
    }

    /// With `knows_revision`, the live game checks that the request is no repeat of an earlier one.
    fn undo(&mut self, seen: usize, knows_revision: bool) -> Result<(), ApiError> {
        self.require_no_person_moved_since(seen)?;
        require(self.can_undo(), "There is no move to take back.")?;
        self.is_replay |= self.has_ending_to_keep();
        // A person's resignation is the last thing that they did, and so is all that is undone.
        if self.result().0 == Outcome::Resignation && !self.has_engine_resigned() {
            self.ending = None;
            self.resumed_ply = Some(self.ply());
        } else {
            require(
                knows_revision || self.resumed_ply != Some(seen),
                "That request is stale: the resignation has been withdrawn. To take back a move too, send the revision.",
            )?;
            self.rewind_to(self.undo_target().unwrap_or(self.ply()));
        }
        self.unrate(Aid::Undo);
        // Two engines would otherwise play the move again at once.
        self.set_paused(self.is_between_engines());
        Ok(())
    }

    /// Refuses a draw offer to the engine, unless its opponent makes it and has seen their own last move.
    pub(crate) fn require_draw_can_be_offered(&self, visitor: &Visitor, seen: usize) -> Result<(), ApiError> {
        permit(!self.seats_of(visitor).is_empty(), "You hold no seat in this game.")?;
        self.require_ongoing()?;
        self.require_no_person_moved_since(seen)
    }

    fn has_engine_resigned(&self) -> bool {
        self.engine_side().is_some_and(|engine| self.result() == (Outcome::Resignation, Some(!engine)))
    }

    /// The win is kept in a copy. The game goes on as a replay, in which the engine does not resign.
    fn play_on(&mut self) -> Result<(), ApiError> {
        require(self.has_engine_resigned(), "You can play on only after the engine has resigned.")?;
        self.ending = None;
        self.is_replay = true;
        self.unrate(Aid::PlayOn);
        Ok(())
    }

    fn restart(&mut self, seen: Option<usize>) -> Result<(), ApiError> {
        if let Some(seen) = seen {
            self.require_no_person_moved_since(seen)?;
        }
        self.rewind_to(0);
        // A coached game stays coached when it starts again.
        self.set_aid(self.is_coached().then_some(Aid::Coach));
        self.is_replay = false;
        Ok(())
    }

    fn unrate(&mut self, aid: Aid) {
        if self.rated_pairing().is_some() || aid == Aid::Coach && !self.is_between_engines() {
            self.set_aid(Some(aid));
        }
    }

    /// Whether a person has finished the game, so that an undo or a restart must first keep a copy of it.
    pub(super) fn has_ending_to_keep(&self) -> bool {
        self.is_over() && !self.is_between_engines() && self.ply() > 0
    }

    /// Whether some help would cost the visitor this game's rating. `plies` is the length of the line that the
    /// help is for. The evaluation is free until the player's first move.
    pub(super) fn is_unrated_by(&self, visitor: &Visitor, aid: Aid, plies: usize) -> bool {
        let Some((side, _)) = self.rated_pairing() else { return false };
        let plies_before_first_move = usize::from(self.game.position(0).turn() != side);
        let has_moved = plies.max(self.ply()) > plies_before_first_move;
        self.is_hosted_by(visitor) && !self.is_over() && (aid != Aid::Evaluation || has_moved)
    }

    pub(super) fn rewind_to(&mut self, ply: usize) {
        self.ending = None;
        self.resumed_ply = None;
        if let Some(clock) = self.kind.clock_mut() {
            clock.rewind_to(ply);
        }
        while self.ply() > ply {
            self.game.undo();
        }
    }

    fn resign(&mut self, visitor: &Visitor, color: Color) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(!self.is_engine(color), "Only a person can resign.")?;
        self.require_seat(visitor, color)?;
        self.forfeit(Outcome::Resignation, color);
        Ok(())
    }

    pub(super) fn end(&mut self, outcome: Outcome, winner: Option<Color>) {
        self.ending = Some((outcome, winner));
    }

    /// Ends the game against a side that resigns, is out of time or has left. If the other could never win,
    /// it is a draw.
    pub(super) fn forfeit(&mut self, outcome: Outcome, loser: Color) {
        self.end(outcome, self.game.could_win(!loser).then_some(!loser));
    }

    fn pause(&mut self, paused: bool) -> Result<(), ApiError> {
        self.require_ongoing()?;
        require(self.is_between_engines(), "Only a game between two engines can be paused.")?;
        self.set_paused(paused);
        Ok(())
    }

    fn set_paused(&mut self, paused: bool) {
        if let Kind::Engine(game) = &mut self.kind {
            game.paused = paused;
        }
    }

    fn set_aid(&mut self, aid: Option<Aid>) {
        if let Kind::Engine(game) = &mut self.kind {
            game.aid = aid;
        }
    }
}
