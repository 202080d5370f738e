//! What a lesson is made of. The server's tests play through every one, and hold it against the engine.

use model::Variant;

pub struct Chapter {
    pub path: &'static str,
    pub title: &'static str,
    pub variant: Variant,
    pub sections: &'static [(&'static str, &'static [Lesson])],
    /// The path and label of the link at the end.
    pub next: (&'static str, &'static str),
}

pub struct Lesson {
    /// People's progress is stored under it.
    pub id: &'static str,
    pub title: &'static str,
    pub text: &'static str,
    pub fen: &'static str,
    pub steps: &'static [Step],
    pub praise: &'static str,
}

/// One move of the learner's.
pub struct Step {
    pub task: &'static str,
    /// Every move that does the task, as a score sheet has it but with no sign of check, the best first.
    pub answers: &'static str,
    /// Shown after a legal move that does not.
    pub nudge: &'static str,
    /// What the other side then plays: the first of these that is legal. The last step has none.
    pub replies: &'static str,
}

impl Chapter {
    pub fn lessons(&self) -> impl Iterator<Item = &'static Lesson> + use<> {
        self.sections.iter().flat_map(|(_, lessons)| lessons.iter())
    }

    /// The place of its first lesson whose id is not among these.
    pub fn first_unfinished(&self, finished: &[String]) -> Option<usize> {
        self.lessons().position(|lesson| !finished.iter().any(|id| id == lesson.id))
    }

    pub fn address_of(&self, lesson: &Lesson) -> String {
        format!("{}?lesson={}", self.path, lesson.id)
    }
}

fn place(list: &str, notation: &str) -> Option<usize> {
    list.split(' ').position(|own| own == notation.trim_end_matches(['+', '#']))
}

impl Step {
    /// A move's place among the answers, if it is one.
    pub fn answer(&self, notation: &str) -> Option<usize> {
        place(self.answers, notation)
    }

    /// The same among the replies.
    pub fn reply(&self, notation: &str) -> Option<usize> {
        place(self.replies, notation)
    }
}
