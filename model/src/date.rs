//! A game's date, however it was spelled.

use std::fmt;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A date that may be partly unknown. An unknown month or day is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// Reads `2025.02.??`, `2025-02-03`, `20250203`, `3.2.2025`, `3 Feb 2025` and the like. With slashes,
    /// `3/2/2025` is February in Europe and March in America, so only its year is taken.
    pub fn read(text: &str) -> Option<Date> {
        // A `T` between digits begins the time of day.
        let is_time = |at: &usize| {
            text[..*at].ends_with(|c: char| c.is_ascii_digit())
                && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        let text =
            &text[..text.match_indices(['T', 't']).map(|(at, _)| at).find(is_time).unwrap_or(text.len())];
        let parts: Vec<&str> =
            text.split(['.', '-', '/', ',', ' ']).filter(|part| !part.is_empty()).take(3).collect();
        let number = |part: &str| {
            let ordinal = ["st", "nd", "rd", "th"]
                .into_iter()
                .find_map(|suffix| part.to_ascii_lowercase().strip_suffix(suffix)?.parse().ok());
            if part.bytes().all(|byte| byte == b'?') { Some(0) } else { ordinal.or(part.parse::<u8>().ok()) }
        };
        let month_by_name = |part: &str| {
            let starts_with_part = |name: &&str| {
                part.len() >= 3
                    && name.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part))
            };
            MONTHS.iter().position(starts_with_part).map(|index| index as u8 + 1)
        };
        let month = |part: &str| number(part).or_else(|| month_by_name(part));
        let (year, month, day) = match parts[..] {
            [all] if all.len() == 8 => (all.get(..4)?, number(all.get(4..6)?)?, number(&all[6..])?),
            [year] => (year, 0, 0),
            [year, second] if year.len() == 4 && month_by_name(year).is_none() => (year, month(second)?, 0),
            [first, year] => (year, month(first)?, 0),
            [year, second, day] if year.len() == 4 && month_by_name(year).is_none() => {
                (year, month(second)?, number(day)?)
            }
            [first, second, year] => match (month(first)?, month(second)?) {
                (month, day) if month_by_name(first).is_some() || day > 12 => (year, month, day),
                (day, month)
                    if text.contains('/') && month_by_name(second).is_none() && day <= 12 && day != month =>
                {
                    (year, 0, 0)
                }
                (day, month) => (year, month, day),
            },
            _ => return None,
        };
        let year = year.parse().ok().filter(|year| (1000..=9999).contains(year))?;
        (month <= 12 && day <= 31).then_some(Date { year, month, day: if month == 0 { 0 } else { day } })
    }

    /// Returns the date as `2025.02.03` or `2025.02`. These keys sort by date, and the key of a year or a
    /// month is a prefix of the keys of its days.
    pub fn key(self) -> String {
        let known = [self.month, self.day].into_iter().filter(|&part| part > 0);
        known.fold(self.year.to_string(), |key, part| format!("{key}.{part:02}"))
    }
}

/// Writes the date as `3 Feb 2025`, without the parts that are not known.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.day > 0 {
            write!(f, "{} ", self.day)?;
        }
        if self.month > 0 {
            write!(f, "{} ", &MONTHS[usize::from(self.month) - 1][..3])?;
        }
        write!(f, "{}", self.year)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_date_is_that_date() {
        let read = |text: &str| Date::read(text).map(|date| date.to_string());
        for text in [
            "2025.02.03",
            "2025-02-03",
            "2025/2/3",
            "20250203",
            "03.02.2025",
            "3 feb 2025",
            "3rd FEBRUARY 2025",
            "February 3, 2025",
            "2025-02-03T10:00",
        ] {
            assert_eq!(read(text).as_deref(), Some("3 Feb 2025"), "{text}");
        }
        assert_eq!(
            ["3 OCT 2025", "3 AUGUST 2025"].map(read).map(Option::unwrap),
            ["3 Oct 2025", "3 Aug 2025"]
        );
        for text in ["2025.06", "2025.06.??", "June 2025", "6/2025"] {
            assert_eq!(read(text).as_deref(), Some("Jun 2025"), "{text}");
        }
        assert_eq!(
            ["3/2/2025", "13/2/2025", "2/13/2025"].map(|text| Date::read(text).unwrap().key()),
            ["2025", "2025.02.13", "2025.02.13"]
        );
        assert_eq!(["????.??.??", "2025.13.01", "Réti", "123é567", ""].map(read), [const { None }; 5]);
    }
}
