//! Making a study of the theory's lines in one opening, so that they can be practised.

use std::collections::VecDeque;

use arbiter::Game;
use engine::Color;
use engine::search::Score;
use model::tree::{Purpose, ROOT, Tree};
use model::{ApiError, ErrorKind, GameText, Line, Study};

use crate::caller::Caller;
use crate::fair_play;
use crate::repertoire::PositionKey;

/// The study gets about this many moves, the earliest first.
const MAX_MOVES: usize = 120;
/// The opponent's moves that are covered in one position.
const MAX_REPLIES: usize = 4;
/// A reply is covered if it is a natural move, or within this many centipawns of the best.
const REPLY_MARGIN: i32 = 50;

/// The lines that go on from a game's position: the best move for `side`, against every likely reply.
fn lines(opening: Game, side: Color) -> Result<Tree, ApiError> {
    let mut tree = Tree::from_items(Vec::new());
    let end = tree.graft(ROOT, &opening.history());
    let mut unvisited = VecDeque::from([(opening, end)]);
    let mut added = 0;
    while let Some((game, node)) = unvisited.pop_front() {
        let is_own = game.now().turn() == side;
        let judged = game.now().theory();
        // A line always ends with a move of the player's own.
        let Some(best) = judged.first().filter(|_| is_own || added < MAX_MOVES) else { continue };
        let is_close = |score| matches!((best.score, score), (Score::Centipawns(best), Score::Centipawns(own)) if best - own <= REPLY_MARGIN);
        let likely = judged.iter().filter(|own| own.mv == best.mv || own.is_natural || is_close(own.score));
        for own in likely.take(if is_own { 1 } else { MAX_REPLIES }) {
            let mut after = game.clone();
            after.play(own.mv)?;
            if is_own || !after.now().theory().is_empty() {
                let child = tree.graft(node, [&after.played(game.ply())]);
                unvisited.push_back((after, child));
                added += 1;
            }
        }
    }
    Ok(tree)
}

/// Returns the caller's study of the opening that a line has reached, and makes it if they have none.
pub fn study(caller: &Caller, line: &Line, side: Color) -> Result<Study, ApiError> {
    let game = Game::replay(line)?;
    fair_play::require(caller, &game)?;
    let opening =
        game.opening().ok_or_else(|| ErrorKind::Invalid.because("That line is in no named opening."))?;
    let origin = PositionKey::new(line.variant, side, &game.now().frame().fen).to_string();
    if let Some(id) = caller.store.study_from(&caller.visitor().player, &origin)? {
        return super::get(caller, &id);
    }
    let moves = game.start().numbered_line(0, &game.notations());
    let name = format!("{} for {}: {moves}", opening.name, side.title());
    let name = String::from_iter(name.chars().take(Study::MAX_NAME_LETTERS));
    let items = lines(game, side)?.written(Purpose::Notes, |mv| mv.code.clone());
    let text =
        GameText { variant: line.variant, fen: line.fen.clone(), tags: Vec::new(), result: None, items };
    let study = super::add_chapter(caller, None, Some(name), Some(side), text)?;
    caller.store.set_origin(&study.id, origin)?;
    Ok(study)
}
