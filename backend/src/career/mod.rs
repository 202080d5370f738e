//! A player's career: their rating and their results against the levels, in one variant.

mod cache;
use arbiter::ladder;

use engine::search::Level;
use model::{Opponent, RatingChange, Tally, Variant};

pub use cache::Careers;

use crate::rating::{
    MAX_DEVIATION, PROVISIONAL_DEVIATION, Rating, after_game, after_rest, new_rating, outcome,
};
use crate::store::RatedResult;

const NEWCOMER: Rating = new_rating(ladder::MIDDLE, MAX_DEVIATION);
/// A level's rating is uncertain, since the ladder was measured between the levels and not against people.
const LEVEL_DEVIATION: f64 = 60.0;

/// What one result did to the rating.
#[derive(Clone)]
struct Step {
    rowid: i64,
    before: i32,
    after: i32,
}

#[derive(Clone)]
pub struct Career {
    rating: Rating,
    /// The day of the last result, counted from 1970.
    last_played: Option<u64>,
    /// A step for each result, the earliest first.
    steps: Vec<Step>,
    pub opponents: Vec<Opponent>,
}

fn whole(rating: f64) -> i32 {
    rating.round() as i32
}

impl Career {
    /// The career of a player who has no results yet.
    pub fn new(variant: Variant) -> Career {
        let opponent = |level| Opponent {
            level,
            rating: whole(ladder::rating(level, variant)),
            tally: Tally::default(),
        };
        Career {
            rating: NEWCOMER,
            last_played: None,
            steps: Vec::new(),
            opponents: Level::all().map(opponent).collect(),
        }
    }

    /// Adds the results that follow those already added, the earliest first.
    pub fn add(&mut self, results: &[RatedResult]) {
        for &RatedResult { rowid, level, matched_rating, side, winner, day, .. } in results {
            self.rating = after_rest(self.rating, self.last_played, day);
            self.last_played = day;
            let before = self.rating();
            let opponent = &mut self.opponents[usize::from(level.number())];
            if matched_rating.is_none() {
                opponent.tally.count(side, winner);
            }
            let opponents_rating = matched_rating.unwrap_or(opponent.rating);
            self.rating = after_game(
                self.rating,
                new_rating(opponents_rating.into(), LEVEL_DEVIATION),
                outcome(side, winner),
            );
            self.steps.push(Step { rowid, before, after: self.rating() });
        }
    }

    pub fn has_results(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The rowid of the result just before the last `count`, or 0 if there is no such result.
    pub fn rowid_before_last(&self, count: usize) -> i64 {
        self.steps.iter().nth_back(count).map_or(0, |step| step.rowid)
    }

    /// What a result did to the rating. Returns `None` if the result has not been added.
    pub fn change_by(&self, result: RatedResult) -> Option<RatingChange> {
        let place = self.steps.binary_search_by_key(&result.rowid, |step| step.rowid).ok()?;
        let Step { before, after, .. } = self.steps[place];
        Some(RatingChange { game: result.game, date: result.date, before, after })
    }

    pub fn rating(&self) -> i32 {
        whole(self.rating.rating)
    }

    /// Whether the rating rests on too few games, or too old ones, to mean much.
    pub fn is_provisional(&self, today: u64) -> bool {
        after_rest(self.rating, self.last_played, Some(today)).deviation > PROVISIONAL_DEVIATION
    }

    /// The level above the best that the player has beaten. Until they have won, it is the nearest to their
    /// rating.
    pub fn next_level(&self) -> Level {
        let nearest = || self.opponents.iter().min_by_key(|opponent| opponent.rating.abs_diff(self.rating()));
        let best_beaten = self.opponents.iter().rposition(|opponent| opponent.tally.won > 0);
        best_beaten
            .map_or_else(nearest, |best| self.opponents.get(best + 1))
            .map_or(Level::TOP, |next| next.level)
    }
}

#[cfg(test)]
mod tests {
    use engine::Color::{self, Black, White};

    use super::*;

    fn career(games: &[(i64, Option<Color>)]) -> Career {
        let result = |&(level, winner): &(i64, Option<Color>)| RatedResult {
            rowid: 0,
            game: None,
            level: level.try_into().unwrap(),
            matched_rating: None,
            side: White,
            winner,
            date: String::new(),
            day: Some(0),
        };
        let mut career = Career::new(Variant::Sacrifice);
        career.add(&Vec::from_iter(games.iter().map(result)));
        career
    }

    #[test]
    fn an_even_score_against_a_level_leads_to_its_rating() {
        let career = career(&[(6, Some(White)), (6, None), (6, Some(Black))].repeat(20));
        assert!(career.rating().abs_diff(career.opponents[6].rating) < 25 && !career.is_provisional(0));
        assert!(!career.is_provisional(30) && career.is_provisional(400));
        assert_eq!(career.opponents[6].tally, Tally { won: 20, drawn: 20, lost: 20 });
    }

    #[test]
    fn losses_to_the_lowest_level_stop_at_the_floor() {
        assert_eq!(career(&[(0, Some(Black))].repeat(3)).rating(), 100);
    }

    #[test]
    fn a_game_after_a_long_rest_moves_the_rating_further() {
        let settled = career(&[(4, Some(White)), (4, Some(Black))].repeat(30));
        let gain = |day| {
            let mut career = settled.clone();
            let date = String::new();
            career.add(&[RatedResult {
                rowid: 0,
                game: None,
                level: Level::MIDDLE,
                matched_rating: None,
                side: White,
                winner: Some(White),
                date,
                day: Some(day),
            }]);
            career.rating() - settled.rating()
        };
        assert!(gain(730) > 2 * gain(0), "{} and {}", gain(730), gain(0));
    }

    #[test]
    fn the_next_opponent_is_within_reach() {
        let next = |games: &[(i64, Option<Color>)]| career(games).next_level().number();
        assert_eq!([next(&[]), next(&[(4, Some(Black))]), next(&[(10, Some(White))])], [4, 3, 10]);
        assert_eq!(next(&[(6, Some(White)), (2, Some(White)), (7, Some(Black))]), 7);
    }
}
