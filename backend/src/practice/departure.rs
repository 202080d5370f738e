//! Where a game left the player's repertoires, and adding what followed to them.

use arbiter::Game;
use model::tree::{Purpose, Tree};
use model::{ApiError, Departure, ErrorKind, GameId, GameText};

use crate::caller::Caller;
use crate::library::analysis;
use crate::record::{Kind, Record};
use crate::repertoire::{PositionKey, Repertoire};
use crate::store::StoredStudy;
use crate::{fair_play, studies};

/// An added line has at most this many moves.
const ADDED_PLIES: usize = 6;

/// A departure, with the game as the chapter could have it.
struct Found {
    departure: Departure,
    line: Game,
}

pub fn find(caller: &Caller, id: &GameId) -> Result<Option<Departure>, ApiError> {
    Ok(latest(caller, id)?.map(|found| found.departure))
}

/// The departure from the repertoire that the game followed longest.
fn latest(caller: &Caller, id: &GameId) -> Result<Option<Found>, ApiError> {
    let (store, visitor) = (&caller.store, caller.visitor());
    let record = store.get(id)?;
    let mut found = Vec::new();
    if !matches!(record.kind, Kind::Analysis(_)) && fair_play::require(caller, &record.game).is_ok() {
        for id in store.repertoires(&visitor.player)? {
            let study = store.study(&id)?;
            found.extend(from_repertoire(caller, &record, &study, &*caller.repertoires.get(store, &study)?)?);
        }
    }
    Ok(found.into_iter().max_by_key(|found| found.departure.ply))
}

fn from_repertoire(
    caller: &Caller,
    record: &Record,
    study: &StoredStudy,
    repertoire: &Repertoire,
) -> Result<Option<Found>, ApiError> {
    let game = &record.game;
    let Some(side) = record.side_of(caller.visitor(), &caller.store.profile(&caller.visitor().player)?)
    else {
        return Ok(None);
    };
    let key = |ply: usize| PositionKey::new(game.variant(), side, &game.position(ply).frame().fen);
    // A game may leave the lines and come back by another order of moves, so the last known position counts.
    let known = (0..=game.ply()).rev().find_map(|ply| {
        let position = key(ply);
        let branch = repertoire.branch_to(&position).or(repertoire.branches_from(&position).next())?;
        Some((ply, branch.chapter))
    });
    let Some((ply, chapter)) = known.filter(|&(ply, _)| ply < game.ply()) else { return Ok(None) };
    let start = game.start();
    let played = start.numbered(ply, &game.notation(ply), true);
    let position = key(ply);
    let prepared =
        repertoire.branches_from(&position).map(|branch| start.numbered(ply, &branch.notation, true));
    let prepared = Vec::from_iter(prepared).join(" or ");
    let text = if prepared.is_empty() {
        format!("Your preparation ended before {played}.")
    } else if game.position(ply).turn() == side {
        format!("You left your preparation with {played}. Your lines have {prepared}.")
    } else {
        format!("Your opponent left your preparation with {played}. Your lines have {prepared}.")
    };

    // The player's first fault ends the line, and the engine's move takes its place.
    let verdicts = caller.store.verdicts(record)?;
    let mut line = game.up_to(ply);
    for at in ply..game.ply().min(ply + ADDED_PLIES) {
        let verdict = verdicts.as_ref().and_then(|verdicts| verdicts.moves.get(at));
        let fault =
            verdict.filter(|verdict| game.position(at).turn() == side && verdict.severity().is_some());
        if let Some(fault) = fault {
            if at > ply || prepared.is_empty() {
                line.play(fault.best.moves[0])?;
            }
            break;
        }
        line.play(game.move_at(at))?;
    }
    let can_add = line.ply() > ply && verdicts.is_some() && study.author == caller.visitor().player;
    let departure = Departure {
        ply,
        text,
        study: study.id.clone(),
        study_name: study.name.clone(),
        chapter: repertoire.chapters[chapter].0.id.clone(),
        addition: can_add.then(|| start.numbered_line(ply, &line.notations()[ply..])),
    };
    Ok(Some(Found { departure, line }))
}

/// Adds the line that [`find`] offers to its chapter.
pub async fn add_line(caller: &Caller, id: GameId) -> Result<(), ApiError> {
    let prepare = caller.run(move |caller| {
        let nothing = || ErrorKind::Conflict.because("This game has no line to add to your repertoires.");
        let Found { departure, line } =
            latest(caller, &id)?.filter(|found| found.departure.addition.is_some()).ok_or_else(nothing)?;
        let (_, chapter) = studies::with_chapter(caller, &departure.chapter)?;
        let record = caller.store.get(&chapter.id)?;
        let document = record.readable_document()?;
        let start = document.start.start_fen();
        let mut tree = Tree::from_items(document.described());
        let key = |fen: &str| PositionKey::new(chapter.variant, chapter.side, fen);
        let wanted = key(&line.position(departure.ply).frame().fen);
        let node = tree.find(|node| key(node.mv.as_ref().map_or(&start, |mv| &mv.after.fen)) == wanted);
        tree.graft(node.ok_or_else(nothing)?, &line.history()[departure.ply..]);
        let text = GameText {
            variant: chapter.variant,
            fen: Some(start),
            tags: document.tags.0,
            result: None,
            items: tree.written(Purpose::Notes, |mv| mv.code.clone()),
        };
        Ok((chapter.id, record.revision, text))
    });
    let (chapter, revision, text) = prepare.await?;
    analysis::save_over(caller, chapter, revision, text).await.map(drop)
}
