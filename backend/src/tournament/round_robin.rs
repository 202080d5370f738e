//! Pairing a round of a round robin.
//!
//! The players of the first round follow a Berger table, which also balances their colours. A latecomer, and
//! anyone whose opponent is away, is paired with someone else whom they have yet to meet. Rounds are added until
//! everyone has met everyone.

use super::history::{History, choose_colors};
use super::matching::cheapest_pairs;
use super::{Number, Pairing, PairingError, Tournament};

/// What a pair costs if the table does not have it. It outweighs all other costs of a round.
const OFF_THE_TABLE: i128 = 1 << 20;

/// One round of the Berger table for an even number of seats, as pairs of White's and Black's seat.
fn berger_round(seats: usize, round: usize) -> Vec<(usize, usize)> {
    // The last seat stays where it is, and the others turn half a circle in each round.
    let circle = seats - 1;
    let pivot = round * (seats / 2) % circle;
    let top_board = if round.is_multiple_of(2) { (pivot, circle) } else { (circle, pivot) };
    let others = (1..seats / 2).map(|step| ((pivot + step) % circle, (pivot + circle - step) % circle));
    [top_board].into_iter().chain(others).collect()
}

/// The number of remaining people whom an entrant has yet to meet.
fn games_left(remaining: &[Number], histories: &[History], number: Number) -> usize {
    let mut has_met = vec![false; histories.len()];
    for &opponent in &histories[number].opponents {
        has_met[opponent] = true;
    }
    remaining.iter().filter(|&&other| other != number && !has_met[other]).count()
}

/// The fewest rounds in which the remaining people could all meet.
pub fn rounds_left(tournament: &Tournament) -> usize {
    let remaining = tournament.remaining_people();
    let histories = tournament.histories();
    let each = Vec::from_iter(remaining.iter().map(|&number| games_left(&remaining, &histories, number)));
    let boards = (remaining.len() / 2).max(1);
    let for_all_games = (each.iter().sum::<usize>() / 2).div_ceil(boards);
    for_all_games.max(each.into_iter().max().unwrap_or(0))
}

/// The table's games for the next round, as White and Black. `players` begin the table, if this is the first round.
fn scheduled(tournament: &Tournament, players: &[Number]) -> Vec<(Number, Number)> {
    let mut table = match tournament.rounds.first() {
        Some(first) => first.iter().flat_map(Pairing::sides).map(|(_, number)| number).collect(),
        None => players.to_vec(),
    };
    table.sort_unstable();
    let seats = table.len().next_multiple_of(2);
    let games = berger_round(seats, tournament.rounds.len()).into_iter();
    games.filter_map(|(white, black)| Some((*table.get(white)?, *table.get(black)?))).collect()
}

pub fn pair(
    tournament: &Tournament,
    people: &[Number],
    engine: Option<Number>,
) -> Result<Vec<Pairing>, PairingError> {
    let players = Vec::from_iter(people.iter().copied().chain(engine));
    let histories = tournament.histories();
    let remaining = tournament.remaining_people();
    let left =
        Vec::from_iter(players.iter().map(|&number| games_left(&remaining, &histories, number) as i128));
    let scheduled = scheduled(tournament, &players);
    let in_table =
        |one, other| scheduled.iter().copied().find(|&game| game == (one, other) || game == (other, one));

    let pairs = cheapest_pairs(players.len(), |first, second| {
        let (one, other) = (players[first], players[second]);
        let is_allowed = !histories[one].opponents.contains(&other) && tournament.can_play(one, other);
        // Whoever has the most games left plays first, or the tournament would end with their games alone.
        is_allowed.then(|| in_table(one, other).map_or(OFF_THE_TABLE, |_| 0) - left[first] - left[second])
    });
    let game = |&(first, second): &(usize, usize)| {
        let (white, black, _) = choose_colors(&histories, players[first], players[second]);
        let (white, black) = in_table(white, black).unwrap_or((white, black));
        Pairing::new(white, Some(black))
    };
    let mut round = Vec::from_iter(pairs.iter().map(game));
    if round.is_empty() {
        let absent = remaining
            .iter()
            .find(|&&number| !people.contains(&number) && games_left(&remaining, &histories, number) > 0);
        let waiting_for =
            |&number: &Number| PairingError::WaitingFor(tournament.entrants[number].name.clone());
        return Err(absent.map_or(PairingError::NoPairing, waiting_for));
    }
    let is_paired = |number: &Number| round.iter().flat_map(Pairing::sides).any(|(_, own)| own == *number);
    let resting = Vec::from_iter(people.iter().copied().filter(|number| !is_paired(number)));
    round.extend(resting.into_iter().map(|number| Pairing::new(number, None)));
    Ok(round)
}
