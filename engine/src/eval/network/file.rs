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

use super::{INPUTS, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, OUTPUT_SCALES, Row, SLICE_WIDTH, STAGES, Slice};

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
const fn body_length(width: usize) -> usize {
    2 * ((INPUTS + 1) * width + STAGES * (2 * width + 1))
}

impl Quantised {
    fn from_bytes(bytes: &[u8]) -> Result<Quantised, NetworkError> {
        let (magic, rest) = bytes.split_first_chunk::<8>().ok_or(NetworkError::NotANetwork)?;
        let (width, output_one, body) = match (magic, rest.as_chunks::<2>().0) {
            (MAGIC, [width, scale, body @ ..]) => (width, i16::from_le_bytes(*scale), body),
            (FIXED_SCALE_MAGIC, [width, body @ ..]) => (width, FIXED_SCALE, body),
            _ => return Err(NetworkError::NotANetwork),
        };
        let width = usize::from(u16::from_le_bytes(*width));
        let header_length = MAGIC.len() + if magic == MAGIC { 4 } else { 2 };
        let length = header_length + body_length(width);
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
    #[cfg(any(test, feature = "tuning"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [self.width as i16, self.output_one];
        let numbers = header.iter().chain(&self.numbers).flat_map(|number| number.to_le_bytes());
        MAGIC.iter().copied().chain(numbers).collect()
    }

    /// Returns a stage's output weights for both views, followed by its bias.
    fn output(&self, stage: usize) -> &[i16] {
        let length = 2 * self.width + 1;
        &self.numbers[(INPUTS + 1) * self.width + stage * length..][..length]
    }

    /// Gathers the weights of one slice. Neurons beyond the width get zeros, and so do nothing.
    fn slice(&self, index: usize) -> Slice {
        let neurons = index * SLICE_WIDTH..self.width.min((index + 1) * SLICE_WIDTH);
        let row = |numbers: &[i16]| {
            let mut row = Row::ZERO;
            row.0[..neurons.len()].copy_from_slice(&numbers[neurons.clone()]);
            row
        };
        let rows: Box<[Row]> = (0..INPUTS).map(|input| row(&self.numbers[input * self.width..])).collect();
        Slice {
            rows: rows.try_into().expect("the length is INPUTS"),
            biases: row(&self.numbers[INPUTS * self.width..]),
            outputs: std::array::from_fn(|stage| {
                let output = self.output(stage);
                [row(output), row(&output[self.width..])]
            }),
        }
    }
}

impl Network {
    /// The length of the longest valid network file.
    pub const MAX_BYTES: usize = MAGIC.len() + 4 + body_length(MAX_WIDTH);

    /// Reads a file that `lab train` wrote.
    ///
    /// # Errors
    /// If the bytes are anything else, or are cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let file = Quantised::from_bytes(bytes)?;
        let mut output_weights = (0..STAGES).flat_map(|stage| &file.output(stage)[..2 * file.width]);
        if !output_weights.all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(NetworkError::WeightTooLarge);
        }
        Ok(Network {
            slices: (0..file.width.div_ceil(SLICE_WIDTH).max(1)).map(|index| file.slice(index)).collect(),
            output_biases: std::array::from_fn(|stage| file.output(stage)[2 * file.width]),
            output_step: OUTPUT_SCALES[0] / file.output_one,
        })
    }

    /// Returns a hash that tells this network from others, and is the same in every build.
    pub fn fingerprint(&self) -> u32 {
        const FNV_OFFSET: u32 = 0x811c_9dc5;
        const FNV_PRIME: u32 = 0x0100_0193;
        let rows = self
            .slices
            .iter()
            .flat_map(|slice| slice.rows.iter().chain([&slice.biases]).chain(slice.outputs.iter().flatten()));
        let weights = rows.flat_map(|row| row.0).chain(self.output_biases).map(i32::from);
        weights.fold(FNV_OFFSET, |hash, weight| (hash ^ weight.cast_unsigned()).wrapping_mul(FNV_PRIME))
    }

    /// Returns the weights, for the trainer. This is not part of the stable interface.
    #[cfg(feature = "tuning")]
    pub fn to_quantised(&self) -> Quantised {
        let mut numbers = Vec::new();
        for input in 0..INPUTS {
            numbers.extend(self.slices.iter().flat_map(|slice| slice.rows[input].0));
        }
        numbers.extend(self.slices.iter().flat_map(|slice| slice.biases.0));
        for (stage, bias) in self.output_biases.into_iter().enumerate() {
            for view in 0..2 {
                numbers.extend(self.slices.iter().flat_map(|slice| slice.outputs[stage][view].0));
            }
            numbers.push(bias);
        }
        let width = self.slices.len() * SLICE_WIDTH;
        Quantised { width, output_one: OUTPUT_SCALES[0] / self.output_step, numbers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Variant};

    /// Returns a file in which every weight and bias is `number`.
    fn file_at_scale(width: usize, output_one: i16, number: i16) -> Vec<u8> {
        Quantised { width, output_one, numbers: vec![number; body_length(width) / 2] }.to_bytes()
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
            numbers.resize(body_length(width) / 2, 1);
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
