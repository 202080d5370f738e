//! A network's file: the text `HOPLNET2`, and then 16-bit integers in little-endian order.
//!
//! | Count | Field |
//! |---|---|
//! | 1 | The width: the number of hidden neurons |
//! | 1 | The integer that stands for 1 in the output weights |
//! | width, for each input | What the input adds to each neuron |
//! | width | The neurons' biases |
//! | 2 × width + 1, for each stage | The output weights for the mover's view and the opponent's, and the bias |
//!
//! A file that begins with `HOPLNET1` lacks the second field, and its output weights are in 64ths.

use super::{Layers, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_SCALES, SLICE_WIDTH, STAGES};
use crate::cpu::Row;

const MAGIC: &[u8; 8] = b"HOPLNET2";
const FIXED_SCALE_MAGIC: &[u8; 8] = b"HOPLNET1";
const FIXED_SCALE: i16 = 64;

/// Why some bytes are not a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error("it is not a Hoplite network")]
    NotANetwork,
    #[error("it has {0} neurons, and this engine takes at most {MAX_WIDTH}")]
    TooWide(usize),
    #[error("it should be {0} bytes long")]
    WrongLength(usize),
    #[error("an output weight is beyond ±{MAX_OUTPUT_WEIGHT}")]
    WeightTooLarge,
    #[error("the scale of its output weights is {0}, and must be one of {OUTPUT_SCALES:?}")]
    UnknownScale(i16),
}

/// A network's weights as the integers of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantised {
    /// The number of hidden neurons.
    pub width: usize,
    /// The integer that stands for 1 in the output weights.
    pub output_one: i16,
    /// Every weight and bias, in the order of the file.
    pub numbers: Vec<i16>,
}

/// Returns the size in bytes of a file without its header.
const fn body_length(inputs: usize, width: usize) -> usize {
    2 * ((inputs + 1) * width + STAGES * (2 * width + 1))
}

impl Quantised {
    fn from_bytes(bytes: &[u8], inputs: usize) -> Result<Quantised, NetworkError> {
        let (magic, rest) = bytes.split_first_chunk::<8>().ok_or(NetworkError::NotANetwork)?;
        let (width, output_one, body) = match (magic, rest.as_chunks::<2>().0) {
            (MAGIC, [width, scale, body @ ..]) => (width, i16::from_le_bytes(*scale), body),
            (FIXED_SCALE_MAGIC, [width, body @ ..]) => (width, FIXED_SCALE, body),
            _ => return Err(NetworkError::NotANetwork),
        };
        let width = usize::from(u16::from_le_bytes(*width));
        let header_length = MAGIC.len() + if magic == MAGIC { 4 } else { 2 };
        let length = header_length + body_length(inputs, width);
        if width > MAX_WIDTH {
            Err(NetworkError::TooWide(width))
        } else if bytes.len() != length {
            Err(NetworkError::WrongLength(length))
        } else if !OUTPUT_SCALES.contains(&output_one) {
            Err(NetworkError::UnknownScale(output_one))
        } else {
            let numbers = body.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
            Ok(Quantised { width, output_one, numbers })
        }
    }

    /// Returns the bytes of the file.
    #[cfg(any(test, feature = "shared"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [self.width as i16, self.output_one];
        let numbers = header.iter().chain(&self.numbers).flat_map(|number| number.to_le_bytes());
        MAGIC.iter().copied().chain(numbers).collect()
    }
}

impl<const WORDS: usize> Layers<WORDS> {
    /// The length of the longest valid file.
    pub const MAX_BYTES: usize = MAGIC.len() + 4 + body_length(Self::INPUTS, MAX_WIDTH);

    /// Reads a network's file.
    ///
    /// # Errors
    /// If the bytes are anything else, or are cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let Quantised { width, output_one, numbers } = Quantised::from_bytes(bytes, Self::INPUTS)?;
        let slices = width.div_ceil(SLICE_WIDTH).max(1);
        let (hidden_numbers, output_numbers) = numbers.split_at((Self::INPUTS + 1) * width);

        let mut hidden = Vec::with_capacity((Self::INPUTS + 1) * slices);
        for input in 0..=Self::INPUTS {
            hidden.extend(padded_rows(&hidden_numbers[input * width..][..width], slices));
        }
        let mut outputs = Vec::new();
        let mut output_biases = [0; STAGES];
        for (stage, numbers) in output_numbers.chunks(2 * width + 1).enumerate() {
            let weights = &numbers[..2 * width];
            if weights.iter().any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
                return Err(NetworkError::WeightTooLarge);
            }
            outputs.extend(padded_rows(&weights[..width], slices));
            outputs.extend(padded_rows(&weights[width..], slices));
            output_biases[stage] = numbers[2 * width];
        }
        Ok(Layers { slices, hidden, outputs, output_biases, output_step: OUTPUT_SCALES[0] / output_one })
    }

    /// Returns a hash that tells this network from others, and is the same in every build.
    pub fn fingerprint(&self) -> u32 {
        const FNV_OFFSET: u32 = 0x811c_9dc5;
        const FNV_PRIME: u32 = 0x0100_0193;
        let rows = self.hidden.iter().chain(&self.outputs);
        let weights = rows.flat_map(|row| row.0).chain(self.output_biases).map(i32::from);
        weights.fold(FNV_OFFSET, |hash, weight| (hash ^ weight.cast_unsigned()).wrapping_mul(FNV_PRIME))
    }

    /// Returns the weights as the integers of a file.
    #[cfg(feature = "shared")]
    pub fn to_quantised(&self) -> Quantised {
        let mut numbers = Vec::from_iter(self.hidden.iter().flat_map(|row| row.0));
        for (rows, bias) in self.outputs.chunks(2 * self.slices).zip(self.output_biases) {
            numbers.extend(rows.iter().flat_map(|row| row.0));
            numbers.push(bias);
        }
        Quantised {
            width: self.slices * SLICE_WIDTH,
            output_one: OUTPUT_SCALES[0] / self.output_step,
            numbers,
        }
    }
}

/// Cuts a number for each neuron into a row for each slice. Neurons beyond the width get zeros, and so do
/// nothing.
fn padded_rows(numbers: &[i16], slices: usize) -> impl Iterator<Item = Row> {
    let mut chunks = numbers.chunks(SLICE_WIDTH);
    (0..slices).map(move |_| {
        let chunk = chunks.next().unwrap_or_default();
        let mut row = Row::ZERO;
        row.0[..chunk.len()].copy_from_slice(chunk);
        row
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Network;
    use crate::eval::network::INPUTS;
    use crate::{Position, Variant};

    /// Returns a file in which every weight and bias is `number`.
    fn file_at_scale(width: usize, output_one: i16, number: i16) -> Vec<u8> {
        Quantised { width, output_one, numbers: vec![number; body_length(INPUTS, width) / 2] }.to_bytes()
    }

    fn file(width: usize, number: i16) -> Vec<u8> {
        file_at_scale(width, 64, number)
    }

    /// With weights of 85, two kings and a bias make 255, or 1, in each neuron of each view.
    fn score_of_two_kings(file: &[u8]) -> i32 {
        let kings = Position::from_fen("4k3/8/8/8/8/8/8/4K3 w", Variant::Chess).unwrap();
        Network::from_bytes(file).unwrap().evaluate(&kings)
    }

    #[test]
    fn a_narrow_network_scores_as_its_own_neurons_say() {
        assert_eq!(score_of_two_kings(&file(1, 85)), 2 * 85 * 200 / 64 + 85);
        assert_eq!(score_of_two_kings(&file_at_scale(1, 256, 85)), 2 * 85 * 200 / 256 + 85);
        assert_eq!(score_of_two_kings(&file(0, 85)), 85);
    }

    #[test]
    fn a_file_without_a_scale_has_output_weights_in_64ths() {
        let with_scale = file(3, 85);
        let without_scale = [&FIXED_SCALE_MAGIC[..], &with_scale[8..10], &with_scale[12..]].concat();
        assert_eq!(Network::from_bytes(&without_scale), Network::from_bytes(&with_scale));
    }

    #[test]
    fn every_neuron_of_a_wide_network_counts() {
        for width in [129, 256, MAX_WIDTH] {
            let mut numbers = vec![85; (INPUTS + 1) * width];
            numbers.resize(body_length(INPUTS, width) / 2, 1);
            let file = Quantised { width, output_one: 256, numbers }.to_bytes();
            assert!(file.len() <= Network::MAX_BYTES);
            assert_eq!(score_of_two_kings(&file), 2 * width as i32 * 200 / 256 + 1);
        }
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
        assert_eq!(cause(&file_at_scale(2, 0, 1)), NetworkError::UnknownScale(0));
    }
}
