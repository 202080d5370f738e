//! Figures with 95% intervals. The positions of one game are correlated, so each game counts as one sample.

const Z_95: f64 = 1.96;

/// The games' observations of one figure.
#[derive(Clone)]
pub enum Evidence {
    /// A part and a whole from each game. The figure is the ratio of their sums, times the factor.
    Ratio(f64, Vec<(f64, f64)>),
    Median(Vec<f64>),
}

impl Evidence {
    pub fn percent(part: usize, whole: usize) -> Evidence {
        Evidence::Ratio(100.0, vec![(part as f64, whole as f64)])
    }

    pub fn median(value: Option<i32>) -> Evidence {
        Evidence::Median(value.map(f64::from).into_iter().collect())
    }

    pub fn merge(&mut self, other: Evidence) {
        match (self, other) {
            (Evidence::Ratio(_, own), Evidence::Ratio(_, more)) => own.extend(more),
            (Evidence::Median(own), Evidence::Median(more)) => own.extend(more),
            _ => unreachable!("a figure is of one kind"),
        }
    }

    /// Returns the figure and the two ends of its interval, or `None` if there are no observations.
    pub fn estimate(&mut self) -> Option<[f64; 3]> {
        match self {
            Evidence::Ratio(factor, games) => {
                let (parts, wholes) =
                    games.iter().fold((0.0, 0.0), |sums, game| (sums.0 + game.0, sums.1 + game.1));
                if wholes == 0.0 {
                    return None;
                }
                let ratio = parts / wholes;
                let spread: f64 = games.iter().map(|(part, whole)| (part - ratio * whole).powi(2)).sum();
                if spread == 0.0 && (ratio == 0.0 || ratio == 1.0) {
                    // The statistical rule of three gives the interval of something that always or never
                    // happened.
                    let margin = 3.0 / games.iter().filter(|(_, whole)| *whole > 0.0).count() as f64;
                    return Some(
                        [ratio, ratio - margin, ratio + margin].map(|value| *factor * value.clamp(0.0, 1.0)),
                    );
                }
                let margin = Z_95 * spread.sqrt() / wholes;
                Some([ratio, ratio - margin, ratio + margin].map(|value| *factor * value))
            }
            Evidence::Median(values) => {
                values.sort_unstable_by(f64::total_cmp);
                // The number of values below the true median is binomial.
                let last = values.len().checked_sub(1)?;
                let margin = Z_95 * (values.len() as f64).sqrt() / 2.0;
                let middle = last as f64 / 2.0;
                Some(
                    [middle, middle - margin, middle + margin]
                        .map(|rank| values[(rank.round() as usize).min(last)]),
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(mut evidence: Evidence) -> Option<[f64; 3]> {
        evidence.estimate().map(|figures| figures.map(|figure| (10.0 * figure).round() / 10.0))
    }

    #[test]
    fn more_positions_from_the_same_games_do_not_narrow_an_interval() {
        for positions in [1.0, 50.0] {
            let games = [(positions, positions), (0.0, positions)].repeat(50);
            assert_eq!(rounded(Evidence::Ratio(100.0, games)), Some([50.0, 40.2, 59.8]));
        }
        assert_eq!(rounded(Evidence::Ratio(100.0, vec![(0.0, 2.0); 100])), Some([0.0, 0.0, 3.0]));
        assert_eq!(rounded(Evidence::percent(0, 0)), None);
    }

    #[test]
    fn a_median_has_the_interval_of_its_ranks() {
        assert_eq!(
            rounded(Evidence::Median((0..=100).rev().map(f64::from).collect())),
            Some([50.0, 40.0, 60.0])
        );
        assert_eq!(rounded(Evidence::median(Some(7))), Some([7.0; 3]));
        assert_eq!(rounded(Evidence::median(None)), None);
    }
}
