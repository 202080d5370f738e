//! A chapter as a lesson: the pupil finds each move of its main line.

use arbiter::Game;
use coach::{Judge, NodeBudget};
use model::tree::{Node, NodeId, ROOT, Tree};
use model::{ApiError, GameId, MoveKind, Outcome, Practice, Shape, Stage, without_commands};

use super::{Answer, bare, changed};
use crate::caller::Caller;
use crate::pool::wait_briefly_for_tables;
use crate::store::StoredChapter;
use crate::{fair_play, studies};

struct Lesson {
    chapter: StoredChapter,
    start: Game,
    tree: Tree,
    /// The root, and then the main line as far as its first null move.
    steps: Vec<NodeId>,
}

impl Lesson {
    fn load(caller: &Caller, id: &GameId) -> Result<Lesson, ApiError> {
        let (_, chapter) = studies::with_chapter(caller, id)?;
        let document = caller.store.get(id)?.readable_document()?;
        let tree = Tree::from_items(document.described());
        let is_playable = |&id: &NodeId| tree[id].mv.as_ref().is_some_and(|mv| mv.kind != MoveKind::Pass);
        let next = |&id: &NodeId| tree[id].children.first().copied().filter(is_playable);
        Ok(Lesson {
            chapter,
            start: document.start,
            steps: std::iter::successors(Some(ROOT), next).collect(),
            tree,
        })
    }

    /// The node after `ply` moves of the main line.
    fn step(&self, ply: usize) -> Option<&Node> {
        Some(&self.tree[*self.steps.get(ply)?])
    }

    /// The code of the move that follows `ply` moves of the main line.
    fn code(&self, ply: usize) -> Option<&str> {
        Some(&self.step(ply + 1)?.mv.as_ref()?.code)
    }

    /// Whether a game follows the main line up to a move that the pupil has to find.
    fn awaits_move(&self, game: &Game) -> bool {
        game.start_fen() == self.start.start_fen()
            && game.now().turn() == self.chapter.side
            && self.code(game.ply()).is_some()
            && (0..game.ply()).all(|ply| self.code(ply) == Some(&game.code(ply)))
    }

    /// Plays the opponent's move if that comes next, and gathers what the author says from the game's last move on.
    fn go_on(&self, mut game: Game, stage: Stage) -> Answer {
        let first = game.ply();
        if let Some(reply) = self.code(first).filter(|_| game.now().turn() != self.chapter.side) {
            game = game.after(reply)?;
        }
        let comments =
            (first..=game.ply()).filter_map(|ply| self.step(ply)).map(|node| without_commands(&node.comment));
        let comment = Vec::from_iter(comments.filter(|text| !text.is_empty())).join("\n");
        let stage = if self.code(game.ply()).is_none() { Stage::Solved } else { stage };
        Ok(Practice { comment, ..self.describe(&game, stage) })
    }

    fn describe(&self, game: &Game, stage: Stage) -> Practice {
        let StoredChapter { name, side, .. } = &self.chapter;
        Practice {
            task: if stage.is_final() {
                String::new()
            } else {
                format!("Find the move for {}.", side.title())
            },
            shapes: self.step(game.ply()).map(|node| Shape::all_in(&node.comment)).unwrap_or_default(),
            ..bare(name, *side, game, stage)
        }
    }
}

pub fn begin(caller: &Caller, id: &GameId) -> Answer {
    let lesson = Lesson::load(caller, id)?;
    lesson.go_on(lesson.start.clone(), Stage::Begun)
}

pub async fn play(caller: &Caller, id: GameId, game: Game, after: Option<Game>) -> Answer {
    let own_game = game.clone();
    let tried = after.as_ref().map(|after| after.move_at(game.ply()));
    let (mut practice, right) = caller.run(move |caller| judge(caller, &id, &own_game, after)).await?;
    if let (Some(tried), Stage::Wrong, "") = (tried, practice.stage, practice.comment.as_str()) {
        let right = game.after(&right)?.move_at(game.ply());
        let own_game = game.clone();
        // The coach's reason is the engine's advice, so it is held back in a position of a running game.
        if caller.run(move |caller| fair_play::require(caller, &own_game)).await.is_ok() {
            wait_briefly_for_tables(&game).await?;
            let reason = caller.search(move |signals| {
                let verdict = Judge::new(NodeBudget::FULL).verdict_against(&game, right, tried, signals);
                coach::why_not(&game, &verdict).unwrap_or_else(|| match verdict.severity() {
                    Some(_) => "There is something stronger.".into(),
                    None => "That move is playable, but the lesson is about another one.".into(),
                })
            });
            practice.comment = reason.await?;
        }
    }
    Ok(practice)
}

/// Judges a move by the chapter alone and stores the result. It also returns the right move's code.
fn judge(
    caller: &Caller,
    id: &GameId,
    game: &Game,
    after: Option<Game>,
) -> Result<(Practice, String), ApiError> {
    let lesson = Lesson::load(caller, id)?;
    let ply = game.ply();
    let right = lesson.code(ply).filter(|_| lesson.awaits_move(game)).ok_or_else(changed)?;
    let is_hint = after.is_none();
    let practice = match after {
        None => Practice {
            hint: Some(game.after(right)?.played(ply).gesture()),
            ..lesson.describe(game, Stage::Begun)
        },
        Some(after) if after.code(ply) == right => lesson.go_on(after, Stage::Right)?,
        // Any mate will do.
        Some(after) if after.result().0 == Outcome::Checkmate => {
            Practice { shapes: Vec::new(), ..lesson.describe(&after, Stage::Solved) }
        }
        Some(after) => {
            let variation = lesson.tree.child(lesson.steps[ply], &after.code(ply)).map(|id| &lesson.tree[id]);
            let comment =
                variation.map(|node| without_commands(&format!("{} {}", node.preface, node.comment)));
            Practice { comment: comment.unwrap_or_default(), ..lesson.describe(game, Stage::Wrong) }
        }
    };
    if is_hint || practice.stage != Stage::Right {
        caller.spend_new_game()?;
        caller.store.record_lesson(id, &caller.visitor().player, practice.stage == Stage::Solved)?;
        caller.classroom.announce_change();
    }
    Ok((practice, right.into()))
}
