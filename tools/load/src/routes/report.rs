//! Formats the measurements as a table.

/// One route's result on one server.
pub struct Measurement {
    pub median_millis: f64,
    pub fastest_millis: f64,
    /// The size of the answer.
    pub bytes: usize,
}

/// One route's results on the small and the large data directory.
pub struct Comparison {
    pub name: String,
    pub output_grows: bool,
    pub small: Measurement,
    pub large: Measurement,
}

impl Comparison {
    fn ratio(&self) -> f64 {
        self.large.median_millis / self.small.median_millis
    }
}

/// Returns a table with the worst ratio first. `sizes` are the numbers of games on the two servers.
pub fn table(mut comparisons: Vec<Comparison>, sizes: [usize; 2]) -> String {
    comparisons.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    let [few, many] = sizes;
    let mut text = format!("Median times and sizes of answers, with {few} games and with {many}.\n");
    text += "A * marks a route whose output itself grows with the data.\n";
    text +=
        "\"fastest\" is the ratio of the shortest times, which other work on the machine disturbs less.\n\n";
    text += " ratio    small ms   large ms  fastest   small kB   large kB  route\n";
    for comparison in &comparisons {
        let Comparison { name, output_grows, small, large } = comparison;
        text += &format!(
            "{:6.1} {}{:10.2} {:10.2} {:8.1} {:10.1} {:10.1}  {name}\n",
            comparison.ratio(),
            if *output_grows { '*' } else { ' ' },
            small.median_millis,
            large.median_millis,
            large.fastest_millis / small.fastest_millis,
            small.bytes as f64 / 1e3,
            large.bytes as f64 / 1e3,
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_ratio_comes_first_and_growing_output_is_marked() {
        let comparison = |name: &str, output_grows, small, large| Comparison {
            name: name.into(),
            output_grows,
            small: Measurement { median_millis: small, fastest_millis: 0.5, bytes: 100 },
            large: Measurement { median_millis: large, fastest_millis: 2.0, bytes: 900 },
        };
        let comparisons = vec![comparison("slow", false, 50.0, 100.0), comparison("export", true, 1.0, 9.0)];
        let text = table(comparisons, [500, 5_000]);
        let rows = Vec::from_iter(text.lines().skip(5).map(|row| Vec::from_iter(row.split_whitespace())));
        assert_eq!(rows[0], ["9.0", "*", "1.00", "9.00", "4.0", "0.1", "0.9", "export"]);
        assert_eq!(rows[1], ["2.0", "50.00", "100.00", "4.0", "0.1", "0.9", "slow"]);
    }
}
