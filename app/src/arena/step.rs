//! The commands that the navigation buttons and the keyboard shortcuts share.

/// A step through the moves, or a flip of the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Flip,
    First,
    Previous,
    Next,
    Last,
}
