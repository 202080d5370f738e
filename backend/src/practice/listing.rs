//! Listing a player's studies, each with their progress in its lines.

use model::{ApiError, RepertoireCounts, StudySummary};

use super::schedule::Schedule;
use crate::caller::Caller;
use crate::store::StoredStudy;

/// The studies that the caller practises, with their progress.
pub fn practised(caller: &Caller) -> Result<Vec<StudySummary>, ApiError> {
    let ids = caller.store.repertoires(&caller.visitor().player)?;
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let schedule = Schedule::load(caller)?;
    // A study that is damaged, or has just been deleted, must not fail the whole list.
    let summaries = ids.iter().filter_map(|id| {
        let study = caller.store.study(id).ok()?;
        let counts = schedule.counts(&*caller.repertoires.get(&caller.store, &study).ok()?);
        Some(summary(caller, study, Some(counts)))
    });
    Ok(summaries.collect())
}

/// The studies that the caller practises, and then the rest of their own.
pub fn all_studies(caller: &Caller) -> Result<Vec<StudySummary>, ApiError> {
    let mut summaries = practised(caller)?;
    let mut own = caller.store.studies_by(&caller.visitor().player)?;
    own.retain(|id| summaries.iter().all(|listed| listed.id != *id));
    summaries.extend(own.iter().filter_map(|id| Some(summary(caller, caller.store.study(id).ok()?, None))));
    Ok(summaries)
}

fn summary(caller: &Caller, study: StoredStudy, practice: Option<RepertoireCounts>) -> StudySummary {
    let is_author = study.author == caller.visitor().player;
    StudySummary { id: study.id, name: study.name, is_author, chapters: study.chapters.len(), practice }
}
