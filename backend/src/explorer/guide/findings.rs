//! The figures that `lab findings` drew from the engine's own games.

const FINDINGS: &str = include_str!("../../../data/findings.tsv");

/// Each figure's name and value, and the ends of its interval.
pub fn all() -> impl Iterator<Item = (&'static str, [f64; 3])> {
    FINDINGS.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut fields = line.split('\t');
        let name = fields.next().unwrap_or_default();
        (name, [(); 3].map(|()| fields.next().and_then(|field| field.parse().ok()).expect("three numbers")))
    })
}

pub fn figure(name: &str) -> f64 {
    all().find(|(own, _)| *own == name).unwrap_or_else(|| panic!("no finding is called '{name}'")).1[0]
}

pub fn percent(of_what: &str) -> String {
    format!("{:.0}%", figure(&format!("Percent {of_what}")))
}

/// The value of a piece or a feature, in the units of the evaluation bar.
pub fn worth(thing: &str) -> String {
    format!("{:.1}", figure(&format!("Centipawns for {thing}")) / 100.0)
}
