//! A network's file: `MAGIC`, and then 16-bit integers in little-endian order.
//!
//! | Count | Field |
//! |---|---|
//! | 1 | The width: the number of hidden neurons |
//! | width, for each input | What the input adds to each neuron |
//! | width | The neurons' biases |
//! | 2 × width + 1, for each stage | The output's weights for the mover's neurons and the opponent's, and its bias |
//!
//! A narrower network than the engine's is padded with neurons that do nothing, so that widening the
//! engine leaves every file playable, and training can carry on from it.

use std::array;

use super::{INPUTS, MAX_OUTPUT_WEIGHT, Network, Output, Row, STAGES, WIDTH};

const MAGIC: &[u8; 8] = b"HOPLNET1";

/// Why some bytes are not a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error("it is not a Hoplite network")]
    NotANetwork,
    #[error("it has {0} neurons, and this engine takes at most {WIDTH}")]
    TooWide(usize),
    #[error("it should be {0} bytes long")]
    WrongLength(usize),
    #[error("an output weight is beyond ±{MAX_OUTPUT_WEIGHT}")]
    WeightTooLarge,
}

const fn file_length(width: usize) -> usize {
    MAGIC.len() + 2 * (1 + (INPUTS + 1) * width + STAGES * (2 * width + 1))
}

impl Network {
    /// No network's file is longer than this.
    pub const MAX_BYTES: usize = file_length(WIDTH);

    /// Reads a file that `lab train` wrote.
    ///
    /// # Errors
    /// If it is anything else, or is cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (width, numbers) = rest.split_first_chunk().ok_or(NetworkError::NotANetwork)?;
        let width = usize::from(u16::from_le_bytes(*width));
        if width > WIDTH {
            return Err(NetworkError::TooWide(width));
        } else if bytes.len() != file_length(width) {
            return Err(NetworkError::WrongLength(file_length(width)));
        }
        Network::from_numbers(width, numbers.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    /// A number that tells this network from others, and is the same in every build.
    pub fn fingerprint(&self) -> u32 {
        const FNV: (u32, u32) = (0x811c_9dc5, 0x0100_0193);
        let weights = self.rows.iter().flat_map(|row| row.0);
        weights.fold(FNV.0, |hash, weight| (hash ^ u32::from(weight.cast_unsigned())).wrapping_mul(FNV.1))
    }

    fn from_numbers(width: usize, mut numbers: impl Iterator<Item = i16>) -> Result<Network, NetworkError> {
        let mut take = |count: usize| {
            let mut row = Row([0; WIDTH]);
            row.0[..count].iter_mut().zip(&mut numbers).for_each(|(slot, number)| *slot = number);
            row
        };
        let rows: Box<[Row]> = (0..INPUTS).map(|_| take(width)).collect();
        let network = Network {
            rows: rows.try_into().expect("the length is INPUTS"),
            biases: take(width),
            outputs: array::from_fn(|_| Output { weights: [take(width), take(width)], bias: take(1).0[0] }),
        };
        let mut weights = network.outputs.iter().flat_map(|output| output.weights).flat_map(|row| row.0);
        if weights.all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(&weight)) {
            Ok(network)
        } else {
            Err(NetworkError::WeightTooLarge)
        }
    }
}

/// What the trainer needs. It is not part of the stable interface.
#[cfg(feature = "tuning")]
impl Network {
    /// Every weight and bias, in the order of the file.
    pub fn numbers(&self) -> impl Iterator<Item = i16> {
        let outputs = self
            .outputs
            .iter()
            .flat_map(|output| output.weights.iter().flat_map(|row| row.0).chain([output.bias]));
        self.rows.iter().chain([&self.biases]).flat_map(|row| row.0).chain(outputs)
    }

    /// The file that holds these numbers, at the engine's width.
    pub fn file_of(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
        let numbers = [WIDTH as i16].into_iter().chain(numbers);
        MAGIC.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Variant};

    fn file(width: u16, number: i16) -> Vec<u8> {
        let numbers = number.to_le_bytes().into_iter().cycle();
        MAGIC
            .iter()
            .copied()
            .chain(width.to_le_bytes())
            .chain(numbers)
            .take(file_length(width.into()))
            .collect()
    }

    #[test]
    fn a_narrow_network_scores_as_its_own_neurons_say() {
        // Two kings and a bias make 255 in the one neuron, which counts for each side.
        let kings = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w", Variant::Chess).unwrap();
        assert_eq!(Network::from_bytes(&file(1, 85)).unwrap().evaluate(&kings), 2 * 85 * 200 / 64 + 85);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let good = file(2, 1);
        let cause = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err();
        assert_eq!(cause(b""), NetworkError::NotANetwork);
        assert_eq!(cause(MAGIC), NetworkError::NotANetwork);
        assert_eq!(cause(&good[..100]), NetworkError::WrongLength(good.len()));
        assert_eq!(cause(&file(999, 1)), NetworkError::TooWide(999));
        assert_eq!(cause(&file(2, i16::MIN)), NetworkError::WeightTooLarge);
    }
}
