//! The members' ratings, which follow from their results against each other.

use std::collections::HashMap;

use arbiter::ladder;
use engine::Color;
use model::{ClubRating, GameId, MemberId, Sides, Tally, Variant};

use crate::rating::{
    MAX_DEVIATION, PROVISIONAL_DEVIATION, Rating, after_game, after_rest, new_rating, outcome,
};
use crate::store::MembersResult;

#[derive(Clone, Copy)]
struct Standing {
    rating: Rating,
    last_played: Option<u64>,
    tally: Tally,
}

#[derive(Default)]
pub struct Ratings {
    standings: HashMap<(MemberId, &'static str), Standing>,
    /// A member's rating before and after a game.
    changes: HashMap<(GameId, MemberId), [i32; 2]>,
}

impl Ratings {
    /// A member's rating before their first game.
    pub const NEWCOMER: i32 = ladder::MIDDLE as i32;

    /// Works the ratings out from the start, so that a corrected result changes all that followed it.
    pub fn new(results: &[MembersResult]) -> Ratings {
        let newcomer = Standing {
            rating: new_rating(ladder::MIDDLE, MAX_DEVIATION),
            last_played: None,
            tally: Tally::default(),
        };
        let mut ratings = Ratings::default();
        for MembersResult { game, variant, members, winner, day } in results {
            let before = Sides::from_fn(|color| {
                let own = *ratings.standings.get(&(members[color], variant.name())).unwrap_or(&newcomer);
                Standing { rating: after_rest(own.rating, own.last_played, Some(*day)), ..own }
            });
            for color in Color::ALL {
                let Standing { rating: old, mut tally, .. } = before[color];
                let rating = after_game(old, before[!color].rating, outcome(color, *winner));
                tally.count(color, *winner);
                ratings.standings.insert(
                    (members[color], variant.name()),
                    Standing { rating, last_played: Some(*day), tally },
                );
                if let Some(game) = game {
                    ratings.changes.insert((game.clone(), members[color]), [old, rating].map(whole));
                }
            }
        }
        ratings
    }

    pub fn of(&self, member: MemberId, variant: Variant) -> Option<ClubRating> {
        let Standing { rating, tally, .. } = *self.standings.get(&(member, variant.name()))?;
        Some(ClubRating {
            variant,
            rating: whole(rating),
            is_provisional: rating.deviation > PROVISIONAL_DEVIATION,
            tally,
        })
    }

    /// A member's rating before and after a game, if that was rated.
    pub fn change(&self, game: &GameId, member: MemberId) -> Option<[i32; 2]> {
        self.changes.get(&(game.clone(), member)).copied()
    }
}

fn whole(rating: Rating) -> i32 {
    rating.rating.round() as i32
}
