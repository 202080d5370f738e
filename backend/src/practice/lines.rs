//! Practising a repertoire. Each of the player's own moves has its own schedule, and Hoplite steers towards those
//! that are due or new.

use std::sync::Arc;

use arbiter::Game;
use model::{ApiError, ErrorKind, Practice, Shape, Stage, without_commands};

use super::schedule::{Reason, Schedule};
use super::{Answer, bare, changed};
use crate::caller::Caller;
use crate::repertoire::{Branch, PositionKey, Repertoire};

/// A player may practise this many studies at once. The front page reads them all.
const MAX_REPERTOIRES: usize = 50;

/// Takes a study off the caller's list of repertoires. Its moves keep their schedules.
pub fn stop(caller: &Caller, id: &str) -> Result<(), ApiError> {
    Ok(caller.store.set_practised(&caller.visitor().player, id, false)?)
}

/// One request's view of a repertoire.
struct Drill<'a> {
    caller: &'a Caller,
    repertoire: Arc<Repertoire>,
    schedule: Schedule,
}

impl Drill<'_> {
    fn load<'a>(caller: &'a Caller, id: &str) -> Result<Drill<'a>, ApiError> {
        let repertoire = caller.repertoires.get(&caller.store, &caller.store.study(id)?)?;
        Ok(Drill { caller, repertoire, schedule: Schedule::load(caller)? })
    }

    /// Describes a game in which `branch` is the player's next move, or was their last.
    fn describe(&self, game: &Game, branch: &Branch, stage: Stage) -> Practice {
        let (chapter, _) = &self.repertoire.chapters[branch.chapter];
        let position = PositionKey::new(game.variant(), chapter.side, &game.now().frame().fen);
        let choices = self.repertoire.branches_from(&position).count();
        let task = match self.schedule.reason(branch) {
            _ if stage.is_final() => String::new(),
            _ if choices > 1 => format!(
                "You have {choices} moves here for {}, and each is asked for in turn.",
                chapter.side.title()
            ),
            Some(Reason::New) => format!("Play your move for {}. This one is new.", chapter.side.title()),
            _ => format!("Play your move for {}.", chapter.side.title()),
        };
        let counts = Some(self.schedule.counts(&self.repertoire));
        Practice { task, counts, ..bare(&chapter.name, chapter.side, game, stage) }
    }

    /// Asks for `branch`. A slip from an earlier time no longer counts against it.
    fn ask(&self, game: &Game, branch: &Branch, stage: Stage) -> Practice {
        if let Some(id) = &branch.schedule_id {
            // On a full disk the line still opens, and the last try goes on.
            _ = self.caller.store.begin_try(&self.caller.visitor().player, id);
        }
        self.describe(game, branch, stage)
    }

    /// Stores how a move went, and brings the schedule up to date.
    fn record(&mut self, branch: &Branch, is_right: bool) -> Result<(), ApiError> {
        let (store, player) = (&self.caller.store, &self.caller.visitor().player);
        let Some(id) = branch.schedule_id.clone() else { return Ok(()) };
        let is_learned = is_right && !store.has_slipped(player, &id)?;
        if !is_right {
            store.record_slip(player, id.clone())?;
        } else if is_learned {
            if !self.schedule.moves.contains_key(&id) {
                store.schedule(player, id.clone())?;
            }
            store.record_success(player, id.clone())?;
        }
        self.schedule.moves.insert(id, (!is_learned).then_some(Reason::Slipped));
        Ok(())
    }
}

/// Begins a line at the first move that is due, or else at the first new one.
pub(super) fn begin(caller: &Caller, id: &str) -> Answer {
    let drill = Drill::load(caller, id)?;
    let branches = &drill.repertoire.branches;
    let first = branches.iter().find(|branch| branch.schedule_id.is_some()).ok_or_else(|| {
        ErrorKind::Invalid.because(
            "This study has no moves to practise. Add moves for the side that you play in a chapter. Lessons are left out.",
        )
    })?;
    let practised = caller.store.repertoires(&caller.visitor().player)?;
    if !practised.iter().any(|own| own == id) {
        if practised.len() >= MAX_REPERTOIRES {
            return Err(ErrorKind::TooMany.because(format!(
                "You can practise at most {MAX_REPERTOIRES} studies at once. Stop one on the Studies page."
            )));
        }
        caller.spend_new_game()?;
        caller.store.set_practised(&caller.visitor().player, id, true)?;
    }
    let next = drill.schedule.first(branches.iter());
    let game = Game::replay(&drill.repertoire.line_before(next.unwrap_or(first)))?;
    Ok(match next {
        Some(branch) => drill.ask(&game, branch, Stage::Begun),
        None => drill.describe(&game, first, Stage::Solved),
    })
}

pub(super) fn play(caller: &Caller, id: &str, game: &Game, after: Option<Game>) -> Answer {
    let mut drill = Drill::load(caller, id)?;
    let repertoire = Arc::clone(&drill.repertoire);
    let position = PositionKey::new(game.variant(), game.now().turn(), &game.now().frame().fen);
    let choices = repertoire.branches_from(&position);
    let waiting = drill.schedule.first(choices.clone());
    let expected = waiting.or(choices.clone().next()).ok_or_else(changed)?;
    let Some(after) = after else {
        drill.record(expected, false)?;
        let hint = Some(game.after(&expected.code)?.played(game.ply()).gesture());
        return Ok(Practice { hint, ..drill.describe(game, expected, Stage::Begun) });
    };
    let Some(played) = choices.clone().find(|branch| branch.code == after.code(game.ply())) else {
        drill.record(expected, false)?;
        let comment = format!("{} is not in your lines.", after.notation(game.ply()));
        return Ok(Practice { comment, ..drill.describe(game, expected, Stage::Wrong) });
    };
    if waiting.is_some() && drill.schedule.reason(played).is_none() {
        let comment = format!("{} is in your lines too. Now find your other move.", played.notation);
        return Ok(Practice { comment, ..drill.describe(game, expected, Stage::Begun) });
    }
    drill.record(played, true)?;
    let replies = repertoire.branches_from(&played.after).filter_map(|reply| {
        let next = drill.schedule.first(repertoire.branches_from(&reply.after))?;
        Some((drill.schedule.reason(next), reply, next))
    });
    let comment = without_commands(&played.comment);
    Ok(match replies.min_by_key(|&(reason, ..)| reason) {
        Some((_, reply, next)) => {
            Practice { comment, ..drill.ask(&after.after(&reply.code)?, next, Stage::Right) }
        }
        None => {
            let shapes = Shape::all_in(&played.comment);
            Practice { comment, shapes, ..drill.describe(&after, played, Stage::Solved) }
        }
    })
}
