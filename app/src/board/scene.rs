//! What the board shows at one moment, found by replaying the changes that the server sent.

use engine::Square;
use model::{Change, Frame, Hop, Move, Numbering, Piece, Placement, Start, Variant};

use super::speech::speak_move;

/// One physical piece. It keeps its place in [`Scene::tokens`] for the whole game, which is what
/// lets it slide, forwards or backwards, between any two scenes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub piece: Piece,
    pub square: Square,
    pub is_taken: bool,
}

/// Everything that the board draws for one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub tokens: Vec<Token>,
    pub frame: Frame,
    pub ply: usize,
    pub last: Option<Move>,
    /// The pieces that an opponent has captured. A sacrificed pawn is not among them.
    pub captured: Vec<Piece>,
    pub numbering: Numbering,
    pub variant: Variant,
}

impl Scene {
    /// A position with no history.
    pub fn still(tokens: Vec<Token>, frame: Frame) -> Scene {
        Scene {
            tokens,
            frame,
            ply: 0,
            last: None,
            captured: Vec::new(),
            numbering: Numbering::default(),
            variant: Variant::default(),
        }
    }

    /// Returns the scene after `moves` have been played from `start`.
    pub fn replay<'a>(start: &Start, moves: impl IntoIterator<Item = &'a Move>) -> Scene {
        let tokens =
            start.pieces.iter().map(|at| Token { piece: at.piece, square: at.square, is_taken: false });
        let mut scene = Scene {
            numbering: start.numbering.clone(),
            variant: start.variant,
            ..Scene::still(tokens.collect(), start.frame.clone())
        };
        if let Some(last) = moves.into_iter().inspect(|mv| scene.apply(mv)).last() {
            scene.frame = last.after.clone();
            scene.last = Some(last.clone());
        }
        scene
    }

    /// Returns this scene in the middle of a jump, after the piece on `from` has made `hops`.
    pub fn midway(&self, from: Square, hops: &[Hop]) -> Scene {
        let mut scene = self.clone();
        let jumper = self.token_at(from);
        for hop in hops {
            if let Some(victim) = self.token_at(hop.over) {
                scene.tokens[victim].is_taken = true;
            }
            if let Some(jumper) = jumper {
                scene.tokens[jumper].square = hop.to;
            }
        }
        scene
    }

    pub fn spoken_move(&self) -> Option<String> {
        self.last.as_ref().map(|last| speak_move(last, &self.numbering))
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.token_at(square).map(|index| self.tokens[index].piece)
    }

    fn token_at(&self, square: Square) -> Option<usize> {
        self.tokens.iter().position(|token| token.square == square && !token.is_taken)
    }

    fn apply(&mut self, mv: &Move) {
        self.ply += 1;
        for &change in &mv.changes {
            let (Change::Remove(Placement { square, .. })
            | Change::Become(Placement { square, .. })
            | Change::Slide { from: square, .. }) = change;
            let Some(index) = self.token_at(square) else { continue };
            let token = &mut self.tokens[index];
            match change {
                Change::Slide { to, .. } => token.square = to,
                Change::Become(new) => token.piece = new.piece,
                Change::Remove(_) => {
                    token.is_taken = true;
                    if token.piece.color != mv.piece.color {
                        self.captured.push(token.piece);
                    }
                }
            }
        }
    }
}
