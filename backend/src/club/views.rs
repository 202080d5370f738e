//! The club and its tournaments, as one caller sees them.

use deunicode::deunicode;
use model::{
    ApiError, Challenge, Club, ClubNews, ClubNotice, Member, MemberId, Sides, TournamentSummary, Variant,
};

use super::challenges::is_open_to;
use super::games::{self, ballot_of};
use super::tournaments::is_organiser;
use crate::caller::Caller;
use crate::clubhouse::ClubState;
use crate::games::game_time;
use crate::players::Visitor;
use crate::store::StoredMember;
use crate::tournament::{Pairing, Tournament};

/// The club's page lists this many finished tournaments.
const FINISHED_TOURNAMENTS: usize = 20;

/// Whether a visitor may see the club's lists. A closed club keeps them from newcomers.
pub fn can_view_club(state: &ClubState, visitor: &Visitor) -> bool {
    !state.is_closed || visitor.is_owner() || state.member_of(visitor).is_some()
}

pub fn club(caller: &Caller, state: &ClubState) -> Club {
    let visitor = caller.visitor();
    let me = state.member_of(visitor).map(|member| member.id);
    let mut club = Club {
        is_closed: state.is_closed,
        is_owner: visitor.is_owner(),
        me,
        members: Vec::new(),
        challenges: Vec::new(),
        games: Vec::new(),
        tournaments: Vec::new(),
    };
    if can_view_club(state, visitor) {
        let is_visible = |challenge: &Challenge| {
            challenge.to.is_none() || me.is_some_and(|me| challenge.from == me || is_open_to(challenge, me))
        };
        club.members = state.current_members().map(|own| member(caller, state, own)).collect();
        club.members.sort_by_cached_key(|member| deunicode(&member.name).to_lowercase());
        club.challenges = challenges(caller, state, is_visible);
        club.games = state.games.iter().map(|game| game.id.clone()).collect();
        club.tournaments = summaries(state, me);
    }
    club
}

fn member(caller: &Caller, state: &ClubState, StoredMember { id, name, .. }: &StoredMember) -> Member {
    Member {
        id: *id,
        name: name.clone(),
        is_here: caller.clubhouse.lobby().is_here(*id),
        game: state.games_of(*id).last().cloned(),
        ratings: Variant::ALL.into_iter().filter_map(|variant| state.ratings.of(*id, variant)).collect(),
    }
}

/// The challenges that meet a condition, each under its maker's present name. A challenge is on hold while its maker
/// plays a tournament game.
fn challenges(caller: &Caller, state: &ClubState, condition: impl Fn(&Challenge) -> bool) -> Vec<Challenge> {
    let renamed =
        |old: &Challenge| Some(Challenge { from_name: state.member(old.from)?.name.clone(), ..old.clone() });
    caller
        .clubhouse
        .lobby()
        .challenges()
        .filter(|challenge| condition(challenge) && !state.is_in_tournament_game(challenge.from))
        .filter_map(renamed)
        .collect()
}

fn summaries(state: &ClubState, me: Option<MemberId>) -> Vec<TournamentSummary> {
    let summary = |tournament: &Tournament| TournamentSummary {
        id: tournament.id.clone(),
        name: tournament.name.clone(),
        settings: tournament.settings,
        players: tournament.entrants.len(),
        round: tournament.rounds.len(),
        is_over: state.is_over(tournament),
        has_joined: me.is_some_and(|me| tournament.number_of(me).is_some()),
    };
    let newest_first = state.tournaments.iter().rev().map(|stored| summary(&stored.tournament));
    let (finished, mut listed): (Vec<_>, Vec<_>) = newest_first.partition(|summary| summary.is_over);
    listed.extend(finished.into_iter().take(FINISHED_TOURNAMENTS));
    listed
}

/// A member's news. Someone who is playing hears only of the challenges that are made to them by name, and in a
/// tournament game of none.
pub fn news(caller: &Caller, state: &ClubState, me: MemberId) -> ClubNews {
    let games = Vec::from_iter(state.games_of(me).cloned());
    let is_in_tournament_game = state.is_in_tournament_game(me);
    let is_news = |challenge: &Challenge| {
        is_open_to(challenge, me) && (challenge.to.is_some() || games.is_empty()) && !is_in_tournament_game
    };
    let declined = challenges(caller, state, |challenge| challenge.from == me && challenge.is_declined);
    let refusals = declined.into_iter().filter_map(|challenge| {
        let text = format!("{} declined your challenge.", state.member(challenge.to?)?.name);
        Some(ClubNotice { id: format!("{} declined", challenge.id), text, page: Club::PATH.into() })
    });
    let seats = state.tournaments.iter().filter_map(|stored| seat_at_real_board(&stored.tournament, me));
    ClubNews {
        challenges: challenges(caller, state, is_news),
        games,
        notices: seats.chain(refusals).collect(),
    }
}

/// Tells a member where to sit, if their game in the current round is on a real board.
fn seat_at_real_board(tournament: &Tournament, me: MemberId) -> Option<ClubNotice> {
    let me = tournament.number_of(me)?;
    let mut awaited = tournament.rounds.last()?.iter().zip(1..).filter(|(pairing, _)| pairing.is_awaited());
    let (pairing, board) = awaited.find(|(pairing, _)| pairing.sides().any(|(_, number)| number == me))?;
    let (color, opponent) =
        pairing.sides().find(|&(_, number)| number != me).filter(|_| pairing.game.is_none())?;
    let round = tournament.rounds.len();
    let opponent = &tournament.entrants[opponent].name;
    Some(ClubNotice {
        id: format!("{} round {round}", tournament.id),
        text: format!("Round {round}: you play {} against {opponent} on board {board}.", (!color).title()),
        page: model::Tournament::path(&tournament.id),
    })
}

pub fn tournament(caller: &Caller, state: &ClubState, id: &str) -> Result<model::Tournament, ApiError> {
    let stored = state.tournament(id)?;
    let tournament = &stored.tournament;
    let me = state.member_of(caller.visitor()).and_then(|member| tournament.number_of(member.id));
    let name = |number: usize| tournament.entrants[number].name.clone();
    let round = |(pairings, points): (&Vec<Pairing>, Vec<f64>)| {
        let describe = |pairing: &Pairing| model::Pairing {
            white: name(pairing.white),
            black: pairing.black.map(name),
            points: Sides {
                white: points[pairing.white],
                black: pairing.black.map_or(0.0, |black| points[black]),
            },
            game: pairing.game.clone(),
            result: pairing.result,
        };
        pairings.iter().map(describe).collect()
    };
    let is_mine =
        |pairing: &&Pairing| pairing.is_awaited() && pairing.sides().any(|(_, number)| Some(number) == me);
    let countdown = caller
        .clubhouse
        .lobby()
        .countdowns
        .get(id)
        .filter(|own| own.rounds == tournament.rounds.len())
        .cloned();
    let running_countdown = countdown.as_ref().filter(|countdown| countdown.problem.is_none());
    let terms = tournament.settings.terms;
    let usual_start = games::start(terms, None).start();
    let numbered =
        |moves: &String| usual_start.numbered_line(0, &Vec::from_iter(moves.split(' ').map(String::from)));
    Ok(model::Tournament {
        id: tournament.id.clone(),
        name: tournament.name.clone(),
        settings: tournament.settings,
        standings: tournament.standings(),
        rounds: tournament.rounds.iter().zip(tournament.points_before_each_round()).map(round).collect(),
        starts: tournament.starts.iter().map(numbered).collect(),
        start_pieces: ballot_of(tournament, tournament.rounds.len())
            .map(|ballot| games::start(terms, Some(ballot)).start().pieces)
            .unwrap_or_default(),
        total_rounds: tournament.total_rounds(),
        is_over: state.is_over(tournament),
        is_in_last_round: !tournament.has_round_left(),
        takes_entries: tournament.takes_entries(),
        is_organiser: is_organiser(stored, caller.visitor()),
        my_name: me.map(name),
        my_game: tournament
            .rounds
            .last()
            .into_iter()
            .flatten()
            .find(is_mine)
            .and_then(|pairing| pairing.game.clone()),
        next_round_in: running_countdown
            .map(|countdown| game_time::until(countdown.ends_at).as_secs_f64().ceil() as u32),
        problem: countdown.and_then(|countdown| countdown.problem),
    })
}
