//! What a lesson is made of. The server's tests play through every one.

use model::Variant;

pub struct Chapter {
    pub path: &'static str,
    pub title: &'static str,
    pub variant: Variant,
    pub introduction: &'static str,
    pub sections: &'static [(&'static str, &'static [Lesson])],
    /// The path and label of the link at the end.
    pub next: (&'static str, &'static str),
}

pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    pub fen: &'static str,
    /// The moves as a score sheet has them, the learner's and the replies in turn, with `|` between alternatives.
    pub line: &'static str,
    pub task: &'static str,
    /// Shown after a legal move that is not the one asked for.
    pub nudge: &'static str,
    pub praise: &'static str,
}

impl Lesson {
    /// The moves that may be played after `ply` others; none once the lesson is done.
    pub fn answers(&self, ply: usize) -> impl Iterator<Item = &'static str> + use<> {
        self.line.split(' ').nth(ply).into_iter().flat_map(|step| step.split('|'))
    }
}
