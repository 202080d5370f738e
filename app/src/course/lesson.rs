//! What a lesson is made of. The server's tests play through every lesson, and check it against the engine.

use model::Variant;

pub struct Chapter {
    pub path: &'static str,
    /// The index of the lesson that a newcomer starts at. Those before it are for people who do not know chess.
    pub entry: usize,
    pub title: &'static str,
    pub variant: Variant,
    /// Each section's title and lessons.
    pub sections: &'static [(&'static str, &'static [Lesson])],
    /// The path and label of the link at the end.
    pub next: (&'static str, &'static str),
}

pub struct Lesson {
    /// The key under which players' progress is stored, so it must not change.
    pub id: &'static str,
    pub title: &'static str,
    pub text: &'static str,
    pub fen: &'static str,
    pub steps: &'static [Step],
    /// The text shown after the last step.
    pub praise: &'static str,
}

/// One move that the learner must find.
pub struct Step {
    pub task: &'static str,
    /// Every move that does the task, the best first. The moves are in notation without `+` or `#`, separated
    /// by spaces.
    pub answers: &'static str,
    /// The hint shown after a legal move that is not an answer.
    pub nudge: &'static str,
    /// The other side's replies, written like `answers`. The first legal one is played. The last step has
    /// none.
    pub replies: &'static str,
}

impl Chapter {
    pub fn lessons(&self) -> impl Iterator<Item = &'static Lesson> + use<> {
        self.sections.iter().flat_map(|(_, lessons)| lessons.iter())
    }

    /// Returns the index of the chapter's first lesson whose id is not in `finished`. The lessons before the entry
    /// count only for someone who has begun them.
    pub fn first_unfinished(&self, finished: &[String]) -> Option<usize> {
        let is_finished = |lesson: &Lesson| finished.iter().any(|id| id == lesson.id);
        let start = if self.lessons().take(self.entry).any(is_finished) { 0 } else { self.entry };
        self.lessons().skip(start).position(|lesson| !is_finished(lesson)).map(|index| start + index)
    }

    pub fn address_of(&self, lesson: &Lesson) -> String {
        format!("{}?lesson={}", self.path, lesson.id)
    }
}

fn index_in(list: &str, notation: &str) -> Option<usize> {
    list.split(' ').position(|listed| listed == notation.trim_end_matches(['+', '#']))
}

impl Step {
    /// Returns a move's index among the answers, if it is one.
    pub fn answer(&self, notation: &str) -> Option<usize> {
        index_in(self.answers, notation)
    }

    /// Returns a move's index among the replies, if it is one.
    pub fn reply(&self, notation: &str) -> Option<usize> {
        index_in(self.replies, notation)
    }
}
