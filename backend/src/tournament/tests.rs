//! Seeded tournaments, which are held to the pairing rules. The checks read only the rounds, and share no code
//! with the pairing.

use std::collections::HashSet;

use model::{Entry, Terms, Variant};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;

fn enter(tournament: &mut Tournament) {
    let number = tournament.entrants.len();
    let kind = EntrantKind::Member(MemberId(number as u32));
    tournament.entrants.push(Entrant {
        name: format!("Player {number}"),
        kind,
        seed: 1_500,
        attendance: Attendance::Playing,
    });
}

fn tournament(system: System, players: usize, rounds: usize) -> Tournament {
    let terms = Terms { variant: Variant::Chess, clock: None, level_start: false };
    let settings = TournamentSettings {
        terms,
        system,
        rounds: rounds as u32,
        pause: None,
        first_move: 60,
        filler: None,
        over_the_board: false,
    };
    let mut tournament = Tournament::new(String::new(), String::new(), settings);
    (0..players).for_each(|_| enter(&mut tournament));
    tournament
}

fn enter_results(tournament: &mut Tournament, mut result: impl FnMut(&Pairing) -> GameResult) {
    for pairing in tournament.rounds.last_mut().unwrap().iter_mut().filter(|pairing| pairing.black.is_some())
    {
        pairing.result = Some(result(pairing));
    }
}

fn played(rng: &mut SmallRng) -> GameResult {
    *[GameResult::WhiteWon, GameResult::BlackWon, GameResult::Drawn].choose(rng).unwrap()
}

/// Lets players enter late, sit out and withdraw.
fn come_and_go(tournament: &mut Tournament, rng: &mut SmallRng) {
    for entrant in tournament.entrants.iter_mut().filter(|entrant| !entrant.is_engine()) {
        match rng.random_range(0..40) {
            0 => entrant.attendance = Attendance::Withdrawn,
            1 | 2 if entrant.attendance == Attendance::Playing => entrant.attendance = Attendance::SittingOut,
            _ => {}
        }
    }
    if rng.random_bool(0.25) && tournament.rounds.len() < 6 {
        enter(tournament);
    }
}

/// Pairs a round, and checks that it has exactly the people who were ready, and no meeting for a second time.
fn pair_and_check(tournament: &mut Tournament) -> Result<(), PairingError> {
    let ready = tournament.people(|attendance| attendance == Attendance::Playing);
    let mut next = tournament.clone();
    next.pair_next_round()?;
    *tournament = next;
    let sides = tournament.rounds.last().unwrap().iter().flat_map(Pairing::sides);
    let mut paired = Vec::from_iter(
        sides.map(|(_, number)| number).filter(|&number| !tournament.entrants[number].is_engine()),
    );
    paired.sort_unstable();
    assert_eq!(paired, ready);
    let mut met = HashSet::new();
    for Pairing { white, black, .. } in tournament.rounds.iter().flatten() {
        assert!(
            black.is_none_or(|black| met.insert((black.min(*white), black.max(*white)))),
            "a second meeting"
        );
    }
    Ok(())
}

fn keeps_color_rules(rounds: &[Vec<Pairing>], entrants: usize) -> bool {
    let mut colors = vec![String::new(); entrants];
    for pairing in
        rounds.iter().flatten().filter(|pairing| pairing.result.is_some_and(GameResult::was_played))
    {
        for (color, number) in pairing.sides() {
            let own = &mut colors[number];
            own.push(if color == Color::White { 'w' } else { 'b' });
            if own.ends_with("www")
                || own.ends_with("bbb")
                || own.matches('w').count().abs_diff(own.matches('b').count()) > 2
            {
                return false;
            }
        }
    }
    true
}

fn check_byes(tournament: &Tournament) {
    let mut had_free_point = HashSet::new();
    for round in &tournament.rounds {
        assert!(round.iter().filter(|pairing| pairing.black.is_none()).count() <= 1);
        for Pairing { white, black, result, .. } in round {
            match (black, result) {
                (None, _) => assert!(had_free_point.insert(*white), "a bye after a free point"),
                (_, Some(GameResult::BlackForfeited)) => _ = had_free_point.insert(*white),
                (Some(black), Some(GameResult::WhiteForfeited)) => _ = had_free_point.insert(*black),
                _ => {}
            }
        }
    }
}

#[test]
fn a_steady_swiss_field_plays_every_round_within_the_rules_even_if_everyone_must_meet() {
    for seed in 0..1_000 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let players = rng.random_range(2..=10_usize);
        let rounds = rng.random_range(1..players.next_multiple_of(2));
        let mut swiss = tournament(System::Swiss, players, rounds);
        while !swiss.is_over() {
            pair_and_check(&mut swiss)
                .unwrap_or_else(|error| panic!("seed {seed}, {players} players, {rounds} rounds: {error}"));
            enter_results(&mut swiss, |_| played(rng));
        }
        assert_eq!(swiss.rounds.len(), rounds);
        assert!(
            keeps_color_rules(&swiss.rounds[..rounds - 1], players),
            "seed {seed}, {players} players, {rounds} rounds"
        );
        check_byes(&swiss);
    }
}

#[test]
fn a_swiss_keeps_the_rules_with_forfeits_withdrawals_and_late_entries() {
    for seed in 0..1_500 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let rounds = rng.random_range(1..=6);
        let mut swiss = tournament(System::Swiss, rng.random_range(2 * rounds + 5..=2 * rounds + 14), rounds);
        swiss.settings.filler = (seed % 3 == 0).then_some(Level::MIDDLE);
        while !swiss.is_over() {
            come_and_go(&mut swiss, rng);
            pair_and_check(&mut swiss).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            let forfeits =
                [GameResult::WhiteForfeited, GameResult::BlackForfeited, GameResult::BothForfeited];
            enter_results(&mut swiss, |_| {
                if rng.random_bool(0.05) { *forfeits.choose(rng).unwrap() } else { played(rng) }
            });
        }
        assert!(keeps_color_rules(&swiss.rounds[..rounds - 1], swiss.entrants.len()), "seed {seed}");
        check_byes(&swiss);
        let has_bye = swiss.rounds.iter().flatten().any(|pairing| pairing.black.is_none());
        assert!(!has_bye || swiss.settings.filler.is_none(), "seed {seed}");
    }
}

#[test]
fn the_top_half_meets_the_bottom_half_and_then_equal_scores_meet() {
    let mut swiss = tournament(System::Swiss, 128, 7);
    swiss.pair_next_round().unwrap();
    assert_eq!(swiss.rounds[0][..2], [Pairing::new(0, Some(64)), Pairing::new(65, Some(1))]);
    loop {
        enter_results(&mut swiss, |pairing| {
            GameResult::of(Some(if Some(pairing.white) < pairing.black {
                Color::White
            } else {
                Color::Black
            }))
        });
        if swiss.is_over() {
            break;
        }
        pair_and_check(&mut swiss).unwrap();
    }
    for (round, points) in swiss.rounds.iter().zip(swiss.points_before_each_round()).take(4) {
        assert!(round.iter().all(|pairing| points[pairing.white] == points[pairing.black.unwrap()]));
    }
    assert_eq!(swiss.standings()[0].points, 7.0);
}

#[test]
fn the_bye_goes_to_the_last_player_and_is_worth_a_win_only_in_a_swiss() {
    for (system, points) in [(System::Swiss, 1.0), (System::RoundRobin, 0.0)] {
        let mut three = tournament(system, 3, 3);
        three.pair_next_round().unwrap();
        let resting = three.rounds[0][1].white;
        assert!(system == System::RoundRobin || resting == 2);
        let name = &three.entrants[resting].name;
        assert_eq!(three.standings().iter().find(|entry| entry.name == *name).unwrap().points, points);
    }
}

#[test]
fn a_steady_round_robin_takes_the_fewest_rounds_and_balances_the_colours() {
    for players in 2..=24_usize {
        let mut all = tournament(System::RoundRobin, players, 0);
        let rounds = players.next_multiple_of(2) - 1;
        while !all.is_over() {
            assert_eq!(all.total_rounds(), rounds);
            pair_and_check(&mut all).unwrap();
            enter_results(&mut all, |_| GameResult::WhiteWon);
        }
        assert!(all.rounds.len() == rounds && keeps_color_rules(&all.rounds, players), "{players} players");
        assert!(
            all.standings().iter().all(|entry| (2 * entry.wins).abs_diff(players - 1) <= 1),
            "{players} players"
        );
    }
}

#[test]
fn in_a_round_robin_everyone_who_stays_meets_everyone_however_people_come_and_go() {
    for seed in 0..1_000 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let mut all = tournament(System::RoundRobin, rng.random_range(4..=9), 0);
        all.settings.filler = (seed % 3 == 0).then_some(Level::MIDDLE);
        while !all.is_over() {
            if pair_and_check(&mut all).is_ok() {
                enter_results(&mut all, |_| played(rng));
                come_and_go(&mut all, rng);
                continue;
            }
            // The only games left are those of someone who is sitting out.
            let absent = all.people(|attendance| attendance == Attendance::SittingOut);
            assert!(!absent.is_empty(), "seed {seed}");
            absent.into_iter().for_each(|number| all.entrants[number].attendance = Attendance::Playing);
        }
        let stayers = all.remaining_people();
        let games = all
            .rounds
            .iter()
            .flatten()
            .filter(|pairing| pairing.sides().filter(|(_, own)| stayers.contains(own)).count() == 2);
        assert_eq!(games.count(), stayers.len() * stayers.len().saturating_sub(1) / 2, "seed {seed}");
    }
}

#[test]
fn ties_are_broken_by_buchholz_in_a_swiss_and_by_sonneborn_berger_in_a_round_robin() {
    let game = |white, black, result| Pairing { result: Some(result), ..Pairing::new(white, Some(black)) };
    let rounds = vec![
        vec![
            game(0, 1, GameResult::WhiteWon),
            game(2, 3, GameResult::WhiteWon),
            game(4, 5, GameResult::WhiteWon),
        ],
        vec![
            game(0, 4, GameResult::BlackWon),
            game(2, 5, GameResult::Drawn),
            game(1, 3, GameResult::WhiteWon),
        ],
    ];
    let standings = |system| Tournament { rounds: rounds.clone(), ..tournament(system, 6, 2) }.standings();
    let line = |entry: &Entry| {
        (entry.rank.unwrap(), entry.name.clone(), entry.points, entry.buchholz, entry.sonneborn_berger)
    };
    let swiss = Vec::from_iter(standings(System::Swiss).iter().map(line));
    assert_eq!(swiss[0], (1, "Player 4".into(), 2.0, 1.5, 1.5));
    assert_eq!(swiss[2..4], [(3, "Player 0".into(), 1.0, 3.0, 1.0), (4, "Player 1".into(), 1.0, 1.0, 0.0)]);
    assert_eq!(standings(System::RoundRobin)[2].name, "Player 0");
    assert!(tournament(System::Swiss, 4, 2).standings().iter().all(|entry| entry.rank == Some(1)));
}

#[test]
fn a_round_that_cannot_be_paired_says_why() {
    assert_eq!(tournament(System::RoundRobin, 0, 0).pair_next_round(), Err(PairingError::TooFewPlayers(0)));
    let too_many = PairingError::TooManyRounds { players: 4, most: 3, rounds: 4 };
    assert_eq!(tournament(System::Swiss, 4, 4).pair_next_round(), Err(too_many));
    let mut swiss = tournament(System::Swiss, 4, 3);
    swiss.pair_next_round().unwrap();
    assert_eq!(swiss.clone().pair_next_round(), Err(PairingError::RoundNotOver(2)));
    enter_results(&mut swiss, |_| GameResult::Drawn);
    for (_, number) in swiss.rounds[0][0].sides() {
        swiss.entrants[number].attendance = Attendance::Withdrawn;
    }
    assert_eq!(swiss.pair_next_round(), Err(PairingError::NoPairing));
}
