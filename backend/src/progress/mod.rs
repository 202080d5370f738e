//! Remembering a player: their profile, their rating and habits, and what the front page offers them.

mod career;
mod habits;
mod ladder;
pub mod profile;

use model::{ApiError, GameId, Home, Progress, RatingChange, Variant};

use crate::caller::Caller;
use crate::{puzzles, review};
use career::Career;

const OFFERED_GAMES: usize = 2;
/// How far back the progress page looks.
const RATED_GAMES: usize = 200;
const FINISHED_GAMES: usize = 500;
const REVIEWED_GAMES: usize = 50;

fn career(caller: &Caller, variant: Variant) -> Result<Career, ApiError> {
    Ok(Career::of(caller.store.results(&caller.visitor().player, variant)?, variant))
}

pub fn home(caller: &Caller, variant: Variant) -> Result<Home, ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let career = career(caller, variant)?;
    let training = puzzles::training(caller, variant)?;
    let (ongoing_total, ongoing) = store.ongoing_games(visitor, OFFERED_GAMES)?;
    Ok(Home {
        is_returning: store.has_data_of(visitor)?,
        name: store.profile(&visitor.player)?.name,
        rating: career.history.last().map(|change| change.after),
        next_level: career.next_level(),
        last_level: store.last_level(visitor, variant)?,
        last_choices: store.last_choices(visitor)?,
        ongoing,
        ongoing_total,
        last_finished: store
            .last_finished_game(visitor)?
            .map(|game| review::with_accuracy(store, game))
            .transpose()?,
        is_daily_done: training.is_daily_done,
        mistakes_due: training.due,
        finished_lessons: store.finished_lessons(&visitor.player)?,
    })
}

pub fn progress(caller: &Caller, variant: Variant) -> Result<Progress, ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let mut career = career(caller, variant)?;
    let games = store.finished_games(visitor, variant, FINISHED_GAMES)?;
    let reviews = games.iter().filter_map(|game| {
        let side = game.side?;
        review::report_on(store, game).map(|report| Some((side, report?))).transpose()
    });
    let reviews: Vec<_> = reviews.take(REVIEWED_GAMES).collect::<Result<_, _>>()?;
    Ok(Progress {
        variant,
        profile: store.profile(&visitor.player)?,
        is_guest: !visitor.is_owner(),
        rating: career.rating(),
        is_provisional: career.is_provisional(),
        next_level: career.next_level(),
        history: career.history.split_off(career.history.len().saturating_sub(RATED_GAMES)),
        opponents: career.opponents,
        accuracies: reviews.iter().rev().filter_map(|(side, report)| report.accuracy[*side]).collect(),
        mistakes: habits::mistakes(&reviews),
        openings: habits::openings(&games),
    })
}

/// What one of the caller's games did to their rating, if anything.
pub fn rating_change(caller: &Caller, id: &GameId) -> Result<Option<RatingChange>, ApiError> {
    let history = career(caller, caller.store.get(id)?.game.variant())?.history;
    Ok(history.into_iter().rfind(|change| change.game.as_ref() == Some(id)))
}

/// The ids of the lessons that the caller has finished.
pub fn finished_lessons(caller: &Caller) -> Result<Vec<String>, ApiError> {
    Ok(caller.store.finished_lessons(&caller.visitor().player)?)
}

pub fn finish_lesson(caller: &Caller, lesson: String) -> Result<(), ApiError> {
    Ok(caller.store.finish_lesson(&caller.visitor().player, lesson)?)
}
