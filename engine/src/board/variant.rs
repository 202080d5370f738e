//! Which rules apply.

/// The rules in force.
///
/// ```
/// use engine::{Position, Variant};
///
/// let moves = Position::start(Variant::Sacrifice).legal_moves();
/// assert_eq!(moves.iter().filter(|mv| mv.is_sacrifice()).count(), 28);
/// assert_eq!(Position::start(Variant::Chess).legal_moves().len(), moves.len() - 28);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Standard chess plus the sacrifice.
    #[default]
    Sacrifice,
    /// Standard chess.
    Chess,
}

impl Variant {
    /// Both variants, the default first.
    pub const ALL: [Variant; 2] = [Variant::Sacrifice, Variant::Chess];

    /// Whether a pawn may capture the friendly pawn beside it.
    pub const fn allows_sacrifice(self) -> bool {
        matches!(self, Variant::Sacrifice)
    }
}
