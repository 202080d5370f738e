//! Where a game left the player's repertoires, and adding what followed to them.

use arbiter::Game;
use engine::Color;
use model::tree::{Purpose, Tree};
use model::{ApiError, Departure, ErrorKind, GameId, GameText};

use crate::caller::Caller;
use crate::record::{Kind, Verdicts};
use crate::repertoire::PositionKey;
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
    let side = record.side_of(visitor, &store.profile(&visitor.player)?);
    let is_eligible =
        !matches!(record.kind, Kind::Analysis(_)) && fair_play::require(caller, &record.game).is_ok();
    let Some(side) = side.filter(|_| is_eligible) else { return Ok(None) };
    let game = &record.game;
    let key = |ply: usize| PositionKey::new(game.variant(), side, &game.position(ply).frame().fen);
    let positions = Vec::from_iter((0..=game.ply()).map(key));
    let followed = store.repertoires(&visitor.player)?.into_iter().filter_map(|id| {
        let study = store.study(&id).ok()?;
        let repertoire = caller.repertoires.get(store, &study).ok()?;
        // A game may leave the lines and come back by another order of moves, so the last known position counts.
        let (ply, chapter) = positions.iter().enumerate().rev().find_map(|(ply, position)| {
            Some((ply, repertoire.branch_to(position).or(repertoire.branches_from(position).next())?.chapter))
        })?;
        Some((ply, repertoire.chapters[chapter].0.id.clone(), study, repertoire))
    });
    let longest = followed.max_by_key(|(ply, ..)| *ply).filter(|(ply, ..)| *ply < game.ply());
    let Some((ply, chapter, study, repertoire)) = longest else { return Ok(None) };

    let start = game.start();
    let played = start.numbered(ply, &game.notation(ply), true);
    let prepared =
        repertoire.branches_from(&positions[ply]).map(|branch| start.numbered(ply, &branch.notation, true));
    let prepared = Vec::from_iter(prepared).join(" or ");
    let text = if prepared.is_empty() {
        format!("Your preparation ended before {played}.")
    } else if game.position(ply).turn() == side {
        format!("You left your preparation with {played}. Your lines have {prepared}.")
    } else {
        format!("Your opponent left your preparation with {played}. Your lines have {prepared}.")
    };

    let verdicts = store.verdicts(&record)?;
    let line = sound_line(game, side, ply, verdicts.as_ref(), prepared.is_empty())?;
    let can_add = line.ply() > ply && verdicts.is_some() && study.author == caller.visitor().player;
    let departure = Departure {
        ply,
        text,
        study: study.id,
        study_name: study.name,
        chapter,
        addition: can_add.then(|| start.numbered_line(ply, &line.notations()[ply..])),
    };
    Ok(Some(Found { departure, line }))
}

/// The game for a few moves past `ply`. The first fault of `side` ends it, and the engine's move takes that fault's
/// place, unless the repertoire has a move there already.
fn sound_line(
    game: &Game,
    side: Color,
    ply: usize,
    verdicts: Option<&Verdicts>,
    is_unprepared: bool,
) -> Result<Game, ApiError> {
    let mut line = game.up_to(ply);
    for at in ply..game.ply().min(ply + ADDED_PLIES) {
        let verdict = verdicts.and_then(|verdicts| verdicts.moves.get(at));
        if let Some(fault) =
            verdict.filter(|verdict| game.position(at).turn() == side && verdict.severity().is_some())
        {
            if at > ply || is_unprepared {
                line.play(fault.best.moves[0])?;
            }
            break;
        }
        line.play(game.move_at(at))?;
    }
    Ok(line)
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
    studies::saving::save_over(caller, chapter, revision, None, text).await.map(drop)
}
