//! What the trainer needs from a game: samples, and a source that supplies them in loads that fit in memory.

use anyhow::Result;

/// A position and its target, stored compactly. Its inputs are built only when its batch comes up.
pub trait Sample: Copy + Send + Sync {
    /// Appends each input that is on, numbered as the mover sees it and as the opponent does.
    fn expand(&self, inputs: &mut Vec<[u16; 2]>) -> Label;
}

/// All that the trainer needs to know about a sample, apart from its inputs.
#[derive(Clone, Copy)]
pub struct Label {
    /// Which set of output weights applies.
    pub output: usize,
    /// What the engine adds to the network's output.
    pub offset: f32,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

/// Supplies the samples of a training.
pub trait Source: Sync {
    type Sample: Sample;

    /// Returns how many loads make an epoch. The loads should be of about equal size.
    fn loads(&self) -> usize;

    /// Appends the samples of one load, in any order. The same arguments must give the same list.
    fn load(&self, epoch: u32, index: usize, buffer: &mut Vec<Self::Sample>) -> Result<()>;

    /// Returns the samples that are kept out of training, in named groups whose losses are shown apart.
    fn held_out(&self) -> Vec<(&str, &[Self::Sample])>;
}

/// Whether a game is kept out of training, to show how well the network fits unseen games. Whole games
/// are held out, because the positions of one game are too alike to check each other.
pub fn is_held_out(game_number: u32) -> bool {
    game_number.is_multiple_of(50)
}

/// A source whose samples are all in memory.
pub struct InMemory<S> {
    pub training: Vec<S>,
    pub held_out: Vec<S>,
}

impl<S: Sample> Source for InMemory<S> {
    type Sample = S;

    fn loads(&self) -> usize {
        1
    }

    fn load(&self, _epoch: u32, _index: usize, buffer: &mut Vec<S>) -> Result<()> {
        buffer.extend_from_slice(&self.training);
        Ok(())
    }

    fn held_out(&self) -> Vec<(&str, &[S])> {
        vec![("Held out", &self.held_out)]
    }
}
