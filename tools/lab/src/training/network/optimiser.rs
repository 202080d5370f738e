//! AdamW, with factorised inputs: beside its own step, a row takes a step that it shares with the rest
//! of its plane, one with its rank and one with its file. So a knight on a square where knights are
//! seldom seen is still known to be a knight.

use engine::eval::tuning::{INPUTS, WIDTH, dispatch};

use super::model::{Model, ROWS, Row};

/// How slowly the gradient's mean and its mean square change.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// One for a plane, and one for each of its ranks and files.
const FACTORS_PER_PLANE: usize = 1 + 8 + 8;
const FACTORS: usize = INPUTS / 64 * FACTORS_PER_PLANE;

fn factors_of(input: usize) -> [usize; 3] {
    let plane = input / 64 * FACTORS_PER_PLANE;
    [plane, plane + 1 + input / 8 % 8, plane + 9 + input % 8]
}

pub struct Optimiser {
    /// For the model's rows, and then for the factors.
    moments: Vec<[Row; 2]>,
    steps: i32,
    weight_decay: f32,
}

impl Optimiser {
    pub fn new(weight_decay: f32) -> Optimiser {
        Optimiser { moments: vec![[Row::ZERO; 2]; ROWS + FACTORS], steps: 0, weight_decay }
    }

    pub fn step(&mut self, model: &mut Model, gradient: Model, rate: f32) {
        self.steps += 1;
        let [mean_bias, square_bias] = MOMENTUM.map(|momentum| 1.0 - momentum.powi(self.steps));
        let size = -rate * square_bias.sqrt() / mean_bias;
        let kept = 1.0 - rate * self.weight_decay;
        let mut rows = gradient.0;
        rows.resize(ROWS + FACTORS, Row::ZERO);
        dispatch(
            #[inline(always)]
            || {
                let (own, shared) = rows.split_at_mut(ROWS);
                for (input, row) in own[..INPUTS].iter().enumerate() {
                    for factor in factors_of(input) {
                        shared[factor].add(row);
                    }
                }
                for (row, moments) in rows.iter_mut().zip(&mut self.moments) {
                    turn_into_step(row, moments, size);
                }
                for (index, weights) in model.0.iter_mut().enumerate() {
                    weights.add(&rows[index]);
                    if index < INPUTS {
                        for factor in factors_of(index) {
                            weights.add(&rows[ROWS + factor]);
                        }
                    }
                    weights.0.iter_mut().for_each(|weight| *weight *= kept);
                }
            },
        );
        model.clip();
    }
}

#[inline(always)]
fn turn_into_step(gradient: &mut Row, [means, squares]: &mut [Row; 2], size: f32) {
    /// Keeps the moments of an unused input from fading into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;
    for i in 0..WIDTH {
        let slope = gradient.0[i] + FLOOR;
        means.0[i] = MOMENTUM[0] * means.0[i] + (1.0 - MOMENTUM[0]) * slope;
        squares.0[i] = MOMENTUM[1] * squares.0[i] + (1.0 - MOMENTUM[1]) * slope * slope;
        gradient.0[i] = size * means.0[i] / (squares.0[i].sqrt() + 1e-4);
    }
}
