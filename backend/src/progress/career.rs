//! What a player's rated games in one variant add up to.

use engine::search::Level;
use model::{Opponent, RatingChange, Tally, Variant};
use skillratings::Outcomes;

use super::ladder;
use crate::rating::{Rating, after_game, new_rating};
use crate::store::RatedResult;

const NEWCOMER: Rating = new_rating(ladder::MIDDLE, 350.0);
/// The ladder was measured between the levels, and not against people.
const LEVEL_DEVIATION: f64 = 60.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;

pub struct Career {
    rating: Rating,
    /// The earliest first.
    pub history: Vec<RatingChange>,
    pub opponents: Vec<Opponent>,
}

fn whole(rating: f64) -> i32 {
    rating.round() as i32
}

impl Career {
    pub fn of(results: Vec<RatedResult>, variant: Variant) -> Career {
        let opponent = |level| Opponent {
            level,
            rating: whole(ladder::rating(level, variant)),
            tally: Tally::default(),
        };
        let mut career =
            Career { rating: NEWCOMER, history: Vec::new(), opponents: Level::all().map(opponent).collect() };
        for RatedResult { game, level, side, winner, date } in results {
            let before = career.rating();
            let opponent = &mut career.opponents[usize::from(level.number())];
            opponent.tally.count(side, winner);
            let outcome = match winner {
                Some(winner) if winner == side => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
                None => Outcomes::DRAW,
            };
            career.rating =
                after_game(career.rating, new_rating(opponent.rating.into(), LEVEL_DEVIATION), outcome);
            career.history.push(RatingChange { game, date, before, after: career.rating() });
        }
        career
    }

    pub fn rating(&self) -> i32 {
        whole(self.rating.rating)
    }

    pub fn is_provisional(&self) -> bool {
        self.rating.deviation > PROVISIONAL_DEVIATION
    }

    /// The one above the best that they have beaten. Until they have beaten one, the nearest to their rating.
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
            game: None,
            level: level.try_into().unwrap(),
            side: White,
            winner,
            date: String::new(),
        };
        Career::of(games.iter().map(result).collect(), Variant::Sacrifice)
    }

    #[test]
    fn an_even_score_against_a_level_leads_to_its_rating() {
        let career = career(&[(6, Some(White)), (6, None), (6, Some(Black))].repeat(20));
        assert!(career.rating().abs_diff(career.opponents[6].rating) < 25 && !career.is_provisional());
        assert_eq!(career.opponents[6].tally, Tally { won: 20, drawn: 20, lost: 20 });
    }

    #[test]
    fn the_next_opponent_is_within_reach() {
        let next = |games: &[(i64, Option<Color>)]| career(games).next_level().number();
        assert_eq!([next(&[]), next(&[(4, Some(Black))]), next(&[(10, Some(White))])], [4, 3, 10]);
        assert_eq!(next(&[(6, Some(White)), (2, Some(White)), (7, Some(Black))]), 7);
    }
}
