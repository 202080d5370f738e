//! The logistic curve that turns a score into an expected result.

pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// Returns the curve's steepness, per centipawn, at which scores best predict results. Each sample is a
/// score and a result from 0 to 1.
pub fn fit_slope(samples: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
    let loss = |slope: f32| {
        samples
            .clone()
            .map(|(score, result)| f64::from(logistic(slope * score) - result).powi(2))
            .sum::<f64>()
    };
    let candidates = (10..150).map(|step| step as f32 / 10_000.0).map(|slope| (loss(slope), slope));
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, slope)| slope)
}

/// Returns the share of draws in level positions. It assumes that draws grow rarer with a lead, in
/// proportion to (4 × expected × (1 − expected))².
pub fn fit_level_draws(samples: &[(f32, f32)], slope: f32) -> f64 {
    let expected = samples.iter().map(|(score, _)| f64::from(logistic(slope * score)));
    let draws = samples.iter().filter(|(_, result)| *result == 0.5).count();
    draws as f64 / expected.map(|expected| (4.0 * expected * (1.0 - expected)).powi(2)).sum::<f64>()
}
