//! How games end.

use crate::board::{Bitboard, Color, Position, Role};

/// The fifty-move rule draws the game after this many plies without a capture or a pawn move.
pub const FIFTY_MOVE_PLIES: u32 = 100;

/// A way in which a game ends by itself.
///
/// ```
/// use engine::{Color, Game, Outcome, Position, Variant};
///
/// let outcome = |fen, variant| Position::from_fen(fen, variant).map(|start| Game::new(start).outcome());
/// let mate = outcome("R3k3/8/4K3/8/8/8/8/8 b", Variant::Sacrifice)?;
/// assert_eq!(mate, Some(Outcome::Checkmate { winner: Color::White }));
///
/// // Only a sacrifice saves White from stalemate.
/// let cornered = "k7/bb6/8/8/8/7p/6PP/7K w";
/// assert_eq!(outcome(cornered, Variant::Chess)?, Some(Outcome::Stalemate));
/// assert_eq!(outcome(cornered, Variant::Sacrifice)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move, but is not in check.
    Stalemate,
    /// No series of legal moves could give mate with the pieces left.
    InsufficientMaterial,
    /// Fifty moves each have passed without a capture or a pawn move.
    FiftyMove,
    /// The same position has occurred three times.
    Repetition,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl Position {
    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_legal_moves() == 0
    }

    /// Whether a side has enough material to give mate, even if only with its opponent's help. If it has not,
    /// the game is drawn when its opponent runs out of time.
    ///
    /// ```
    /// use engine::{Color, Position, Variant};
    ///
    /// let bare_king = Position::from_fen("4k3/8/8/8/8/8/8/4KN2 w", Variant::Sacrifice)?;
    /// assert!(!bare_king.could_mate(Color::White));
    /// let with_pawn = Position::from_fen("4k3/p7/8/8/8/8/8/4KN2 w", Variant::Sacrifice)?;
    /// assert!(with_pawn.could_mate(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn could_mate(&self, color: Color) -> bool {
        let kings = self.all(Role::King);
        let knights = self.all(Role::Knight);
        let bishops = self.all(Role::Bishop);
        let ours = self.side(color) & !kings;
        let theirs = self.side(!color) & !kings;
        if ours.is_empty() {
            false
        } else if ours == ours & knights && !ours.has_several() {
            // A lone knight mates only a king that one of its own pieces hems in. A queen there could capture
            // the knight.
            (theirs & !self.all(Role::Queen)).any()
        } else if ours == ours & bishops {
            let on_light = bishops & Bitboard::LIGHT_SQUARES;
            (theirs & (knights | self.all(Role::Pawn))).any() || on_light.any() && on_light != bishops
        } else {
            true
        }
    }

    /// How the game has ended here, given the keys of the positions that came before, oldest first.
    pub(crate) fn outcome(&self, earlier_keys: &[u64]) -> Option<Outcome> {
        if self.is_checkmate() {
            Some(Outcome::Checkmate { winner: !self.turn() })
        } else if self.count_legal_moves() == 0 {
            Some(Outcome::Stalemate)
        } else if self.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if self.is_fifty_move_draw() {
            Some(Outcome::FiftyMove)
        } else if self.recurrences(earlier_keys).count() >= 2 {
            Some(Outcome::Repetition)
        } else {
            None
        }
    }

    /// Whether neither side can mate: besides the kings there is at most one knight, or only bishops on
    /// squares of one colour.
    pub(crate) fn has_insufficient_material(&self) -> bool {
        let pieces = self.occupied() ^ self.all(Role::King);
        let on_light = pieces & Bitboard::LIGHT_SQUARES;
        pieces == self.all(Role::Knight) && !pieces.has_several()
            || pieces == self.all(Role::Bishop) && (on_light.is_empty() || on_light == pieces)
    }

    pub(crate) fn is_fifty_move_draw(&self) -> bool {
        self.halfmove_clock() >= FIFTY_MOVE_PLIES && !self.is_checkmate()
    }

    /// For each earlier occurrence of this position, how many plies ago it was. The most recent comes first.
    pub(crate) fn recurrences(&self, earlier_keys: &[u64]) -> impl Iterator<Item = usize> {
        // Nothing repeats across a capture or a pawn move, or in fewer than four plies.
        let reach = earlier_keys.len().min(self.halfmove_clock() as usize);
        (4..reach + 1).step_by(2).filter(move |ago| earlier_keys[earlier_keys.len() - ago] == self.key())
    }
}
