//! Playing through a lesson, a repertoire or an ending. Each request carries the moves so far, so nothing is kept
//! but the results.

pub mod departure;
pub mod endings;
mod lesson;
pub mod lines;
pub mod listing;
mod schedule;

use arbiter::Game;
use engine::Color;
use model::{ApiError, ErrorKind, Line, Practice, Stage, Subject};

use crate::caller::Caller;

type Answer = Result<Practice, ApiError>;

/// The first position of a lesson or an ending, or of a repertoire's next line.
pub fn begin(caller: &Caller, subject: &Subject) -> Answer {
    match subject {
        Subject::Lesson(id) => lesson::begin(caller, id),
        Subject::Repertoire(id) => lines::begin(caller, id),
        Subject::Ending(id) => endings::begin(id),
    }
}

/// Judges a move at the end of a line. With no `code`, it shows the right move, which counts as a slip.
pub async fn play(caller: &Caller, subject: Subject, line: Line, code: Option<String>) -> Answer {
    let read = caller.run(move |_| {
        let game = Game::replay(&line)?;
        Ok((code.map(|code| game.after(&code)).transpose()?, game))
    });
    let (after, game) = read.await?;
    match subject {
        Subject::Lesson(id) => lesson::play(caller, id, game, after).await,
        Subject::Repertoire(id) => caller.run(move |caller| lines::play(caller, &id, &game, after)).await,
        Subject::Ending(id) => endings::play(caller, &id, game, after).await,
    }
}

/// A position with nothing said about it yet.
fn bare(title: &str, side: Color, game: &Game, stage: Stage) -> Practice {
    Practice {
        title: title.into(),
        side,
        stage,
        position: game.snapshot(),
        task: String::new(),
        comment: String::new(),
        shapes: Vec::new(),
        hint: None,
        counts: None,
    }
}

fn changed() -> ApiError {
    ErrorKind::Conflict.because("The study no longer has this line. Start again.")
}
