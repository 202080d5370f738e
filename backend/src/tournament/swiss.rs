//! Pairing a Swiss round, by FIDE's basic rules (C.04.1).
//!
//! Two rules are absolute: nobody meets twice, and nobody who has had a free point gets a bye. Every pair that they
//! allow has a cost, and the round is the cheapest set of pairs. A small field can pair itself into a corner, so a
//! round is first checked to leave a way of pairing all the later ones.

use std::cmp::Reverse;

use model::System;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::history::{History, add_round, choose_colors};
use super::matching::cheapest_pairs;
use super::{Number, Pairing, PairingError, Tournament};

// Each of these costs outweighs the sum of the later ones over a whole round.
const BROKEN_COLOR_RULE: i128 = 1 << 60;
/// For each squared half point between two players.
const SCORE_GAP: i128 = 1 << 36;
const COLOR_DISCOMFORT: i128 = 1 << 20;

/// The number of random ways in which the look-ahead tries to pair the later rounds.
const ATTEMPTS: u64 = 6;
/// The most pairs of the cheapest round that are banned in turn, to find another round that is nearly as good.
const ALTERNATIVES: usize = 6;

/// What a round is paired by, beside the rules.
#[derive(Clone, Copy)]
enum Aim {
    /// Equal scores. The `banned` two must not meet.
    Scores { banned: Option<(Number, Option<Number>)> },
    /// Nothing but the random numbers of this seed. Such a round does not depend on any result.
    Random(u64),
}

struct Round {
    pairings: Vec<Pairing>,
    breaks_color_rule: bool,
}

/// The entrants to pair, and what they have had so far.
#[derive(Clone)]
struct Field<'a> {
    tournament: &'a Tournament,
    players: Vec<Number>,
    histories: Vec<History>,
    rounds_left: usize,
}

/// Pairs the people, with the `engine` if that is possible and otherwise with a bye.
pub fn pair(
    tournament: &Tournament,
    people: &[Number],
    engine: Option<Number>,
) -> Result<Vec<Pairing>, PairingError> {
    let rounds = tournament.total_rounds();
    let players = tournament.remaining_people().len();
    let most = players.next_multiple_of(2) - 1;
    if tournament.rounds.is_empty() && rounds > most {
        return Err(PairingError::TooManyRounds { players, most, rounds });
    }
    let pair_with = |extra: Option<Number>| {
        let players = people.iter().copied().chain(extra).collect();
        let rounds_left = rounds - tournament.rounds.len();
        Field { tournament, players, histories: tournament.histories(), rounds_left }.best_round()
    };
    engine
        .and_then(|engine| pair_with(Some(engine)))
        .or_else(|| pair_with(None))
        .ok_or(PairingError::NoPairing)
}

impl Field<'_> {
    /// The cheapest round, unless that leads to a dead end and another does not.
    fn best_round(&self) -> Option<Vec<Pairing>> {
        let cheapest = self.round(Aim::Scores { banned: None })?;
        // With over twice as many players as rounds, each player always has many others left to meet.
        let is_roomy = self.players.len() > 2 * self.tournament.total_rounds() + 4;
        if is_roomy || self.can_be_finished_after(&cheapest) {
            return Some(cheapest.pairings);
        }
        let bottom_boards = cheapest.pairings.iter().rev().take(ALTERNATIVES);
        let near = bottom_boards.map(|pairing| Aim::Scores { banned: Some((pairing.white, pairing.black)) });
        // The previous round's look-ahead succeeded with one of these seeds, so that seed still leads to the end.
        let mut others = near.chain((0..ATTEMPTS).map(Aim::Random)).filter_map(|aim| self.round(aim));
        Some(others.find(|round| self.can_be_finished_after(round)).unwrap_or(cheapest).pairings)
    }

    fn can_be_finished_after(&self, first: &Round) -> bool {
        (0..ATTEMPTS).any(|seed| {
            let mut later = self.after(first);
            while let Some(field) = later.as_ref().filter(|field| field.rounds_left > 0) {
                later = field.round(Aim::Random(seed)).and_then(|round| field.after(&round));
            }
            later.is_some()
        })
    }

    /// The field after a round. Returns `None` if the round breaks a rule on colours, which only the last may.
    fn after(&self, round: &Round) -> Option<Self> {
        let mut next = Field { rounds_left: self.rounds_left - 1, ..self.clone() };
        add_round(&mut next.histories, &round.pairings, System::Swiss);
        (!round.breaks_color_rule || next.rounds_left == 0).then_some(next)
    }

    /// The cheapest round for an aim, with its top board first. Returns `None` if someone cannot be paired.
    fn round(&self, aim: Aim) -> Option<Round> {
        let mut ranked = self.players.clone();
        let mut lots = None;
        match aim {
            Aim::Scores { .. } => ranked.sort_by_key(|&number| self.rank_key(number)),
            Aim::Random(seed) => lots = Some(SmallRng::seed_from_u64(seed << 8 | self.rounds_left as u64)),
        }
        // With an odd number of players, whoever is paired with the extra seat has the bye.
        let seats = ranked.len().next_multiple_of(2);
        let pairs = cheapest_pairs(seats, |upper, lower| {
            let (one, other) = (ranked[upper], ranked.get(lower).copied());
            if let Aim::Scores { banned: Some(banned) } = aim
                && (banned == (one, other) || other.is_some_and(|other| banned == (other, Some(one))))
            {
                return None;
            }
            let preference = match &mut lots {
                Some(lots) => lots.random_range(0..1_000),
                None => self.score_cost(&ranked, upper, lower),
            };
            Some(self.rule_cost(one, other)? + preference)
        });
        (2 * pairs.len() == seats).then(|| self.seat(&ranked, &pairs))
    }

    fn rank_key(&self, number: Number) -> impl Ord + use<> {
        (Reverse(self.histories[number].half_points), Reverse(self.tournament.entrants[number].seed), number)
    }

    /// What the colours of a pair cost. Returns `None` if the rules forbid the pair, or the bye.
    fn rule_cost(&self, one: Number, other: Option<Number>) -> Option<i128> {
        let Some(other) = other else { return (!self.histories[one].has_free_point).then_some(0) };
        if self.histories[one].opponents.contains(&other) || !self.tournament.can_play(one, other) {
            return None;
        }
        let (_, _, costs) = choose_colors(&self.histories, one, other);
        let costs = costs.map(|cost| {
            i128::from(cost.breaks_rule) * BROKEN_COLOR_RULE + i128::from(cost.discomfort) * COLOR_DISCOMFORT
        });
        Some(costs.iter().sum())
    }

    /// What it costs to pair the players at two places of the ranking. On one score, the top half meets the bottom
    /// half. Otherwise the last of a group meets the first of the next, and the last of all has the bye.
    fn score_cost(&self, ranked: &[Number], upper: usize, lower: usize) -> i128 {
        let score = |number: &Number| i128::from(self.histories[*number].half_points);
        let below_everyone = score(&ranked[ranked.len() - 1]) - 2;
        let gap = score(&ranked[upper]) - ranked.get(lower).map_or(below_everyone, score);
        let group = ranked.iter().filter(|number| gap == 0 && score(number) == score(&ranked[upper])).count();
        gap * gap * SCORE_GAP + (lower - upper).abs_diff(group / 2).pow(2) as i128
    }

    /// Gives each pair of places its colours and its board.
    fn seat(&self, ranked: &[Number], pairs: &[(usize, usize)]) -> Round {
        let mut round = Round { pairings: Vec::new(), breaks_color_rule: false };
        for (board, &(upper, lower)) in pairs.iter().enumerate() {
            let Some(&other) = ranked.get(lower) else {
                round.pairings.push(Pairing::new(ranked[upper], None));
                continue;
            };
            // Where nothing else decides, the higher-ranked player has White on every second board.
            let (first, second) =
                if board % 2 == 0 { (ranked[upper], other) } else { (other, ranked[upper]) };
            let (white, black, costs) = choose_colors(&self.histories, first, second);
            round.breaks_color_rule |= costs.iter().any(|cost| cost.breaks_rule);
            round.pairings.push(Pairing::new(white, Some(black)));
        }
        round.pairings.sort_by_cached_key(|pairing| {
            (pairing.black.is_none(), pairing.sides().map(|(_, number)| self.rank_key(number)).min())
        });
        round
    }
}
