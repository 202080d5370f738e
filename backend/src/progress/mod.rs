//! A player's progress: their profile, their rating and habits, and the front page's suggestions.

mod habits;
pub mod profile;

use std::sync::Arc;

use arbiter::ladder;
use model::{ApiError, GameId, Home, Progress, RatingChange, Variant};

use crate::caller::Caller;
use crate::career::Career;
use crate::practice::listing;
use crate::{club, puzzles, review};

const OFFERED_GAMES: usize = 2;
/// How far back the progress page looks.
const RATED_GAMES: usize = 200;
const FINISHED_GAMES: usize = 500;
const REVIEWED_GAMES: usize = 50;

fn career(caller: &Caller, variant: Variant) -> Result<Arc<Career>, ApiError> {
    Ok(caller.careers.get(&caller.store, &caller.visitor().player, variant)?)
}

pub fn home(caller: &Caller, variant: Variant) -> Result<Home, ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let career = career(caller, variant)?;
    let (weakest, strongest) = ladder::range(variant).into_inner();
    Ok(Home {
        is_returning: store.has_data_of(&visitor.player)?,
        name: store.profile(&visitor.player)?.name,
        rating: career.has_results().then(|| career.rating()),
        matched_rating: career.rating().clamp(weakest, strongest),
        next_level: career.next_level(),
        last_level: store.last_level(visitor, variant)?,
        last_choices: store.last_choices(visitor)?,
        ongoing: store.ongoing_games(visitor, OFFERED_GAMES)?,
        ongoing_total: store.count_ongoing_games(visitor)?,
        last_finished: store
            .last_finished_game(visitor)?
            .map(|game| review::with_accuracy(store, game))
            .transpose()?,
        is_daily_done: puzzles::is_daily_done(caller, variant)?,
        mistakes_due: puzzles::count_due_mistakes(caller, variant)?,
        repertoires_due: listing::practised(caller)?
            .into_iter()
            .filter(|study| study.practice.is_some_and(model::RepertoireCounts::is_waiting))
            .collect(),
        finished_lessons: store.finished_lessons(&visitor.player)?,
    })
}

pub fn progress(caller: &Caller, variant: Variant) -> Result<Progress, ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    let career = career(caller, variant)?;
    let results = store.results_after(&visitor.player, variant, career.rowid_before_last(RATED_GAMES))?;
    let games = store.finished_games(visitor, variant, false, FINISHED_GAMES)?;
    let reviewed = store.finished_games(visitor, variant, true, REVIEWED_GAMES)?;
    let reviews = reviewed.iter().filter_map(|game| {
        let side = game.side?;
        review::report_on(store, game).map(|report| Some((side, report?))).transpose()
    });
    let reviews: Vec<_> = reviews.collect::<Result<_, _>>()?;
    Ok(Progress {
        variant,
        profile: store.profile(&visitor.player)?,
        is_guest: !visitor.is_owner(),
        rating: career.rating(),
        is_provisional: career.is_provisional(store.today()?),
        next_level: career.next_level(),
        history: results.into_iter().filter_map(|result| career.change_by(result)).collect(),
        opponents: career.opponents.clone(),
        accuracies: reviews.iter().rev().filter_map(|(side, report)| report.accuracy[*side]).collect(),
        mistakes: habits::mistakes(&reviews),
        openings: habits::openings(&games),
    })
}

/// What one of the caller's games did to their rating, if anything.
pub fn rating_change(caller: &Caller, id: &GameId) -> Result<Option<RatingChange>, ApiError> {
    let record = caller.store.get(id)?;
    if record.occasion.is_some() {
        return club::rating_change(caller, &record);
    }
    let variant = record.game.variant();
    let Some(result) = caller.store.result_of(&caller.visitor().player, id)? else { return Ok(None) };
    Ok(career(caller, variant)?.change_by(result))
}

/// The ids of the lessons that the caller has finished.
pub fn finished_lessons(caller: &Caller) -> Result<Vec<String>, ApiError> {
    Ok(caller.store.finished_lessons(&caller.visitor().player)?)
}

pub fn finish_lesson(caller: &Caller, lesson: String) -> Result<(), ApiError> {
    Ok(caller.store.finish_lesson(&caller.visitor().player, lesson)?)
}
