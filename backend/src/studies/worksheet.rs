//! A study as a worksheet: each chapter is a problem, and its main line is the answer.

use model::tree::{ROOT, Tree};
use model::{ApiError, Picture, Problem, Shape, Worksheet, with_signs, without_commands};

use crate::caller::Caller;
use crate::store::StoredChapter;

/// An answer has at most this many moves.
const MAX_PLIES: usize = 200;

pub fn of_study(caller: &Caller, id: &str) -> Result<Worksheet, ApiError> {
    let study = caller.store.study(id)?;
    let problems = study.chapters.iter().map(|chapter| problem(caller, chapter)).collect::<Result<_, _>>()?;
    Ok(Worksheet { title: study.name, problems })
}

fn problem(caller: &Caller, chapter: &StoredChapter) -> Result<Problem, ApiError> {
    let document = caller.store.get(&chapter.id)?.readable_document()?;
    let start = document.start.start();
    let tree = Tree::from_items(document.described());
    let first_child = |&id: &usize| tree[id].children.first().copied();
    // The pupil's position comes after the opponent's move, if the chapter begins with one.
    let posed = first_child(&ROOT).filter(|_| start.frame.turn != chapter.side).unwrap_or(ROOT);
    let frame = tree[posed].mv.as_ref().map_or(&start.frame, |mv| &mv.after);
    let mut words = Vec::new();
    let mut opens_line = true;
    for id in std::iter::successors(first_child(&posed), first_child).take(MAX_PLIES) {
        let node = &tree[id];
        let Some(mv) = &node.mv else { continue };
        words.push(with_signs(&start.numbered(node.ply - 1, &mv.notation, opens_line), &node.glyphs));
        let comment = without_commands(&node.comment);
        opens_line = !comment.is_empty();
        words.extend(opens_line.then(|| format!("({comment})")));
    }
    let earlier = if posed == ROOT { "" } else { &tree[ROOT].comment };
    let introduction = without_commands(&format!("{earlier} {}", tree[posed].comment));
    Ok(Problem {
        title: chapter.name.clone(),
        picture: Picture {
            variant: chapter.variant,
            fen: frame.fen.clone(),
            side: chapter.side,
            shapes: Shape::all_in(&tree[posed].comment),
        },
        task: format!("{} to play. {introduction}", frame.turn.title()).trim().into(),
        answer: words.join(" "),
    })
}
