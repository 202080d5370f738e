//! A tournament across kills of the server.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::server::{Server, run_sql};
use crate::tournaments::Evening;

fn restart(server: &mut Server, evening: &mut Evening, flags: &'static [&'static str]) {
    let mut browsers = Vec::from_iter(evening.players.iter_mut().chain([&mut evening.organiser]));
    server.restart_with(flags, &mut browsers);
}

#[test]
fn a_kill_at_any_moment_of_pairing_leaves_every_round_and_game_exactly_once() {
    const ROUNDS: usize = 12;
    let mut server = Server::with(&["--share"]);
    let names = Vec::from_iter((0..16).map(|number| format!("Player {number}")));
    let mut evening =
        Evening::new(&server, &json!({"rounds": ROUNDS}), &Vec::from_iter(names.iter().map(String::as_str)));
    for round in 1..=ROUNDS {
        let request = json!({"id": evening.id}).to_string();
        thread::scope(|scope| {
            scope.spawn(|| evening.organiser.request("/api/next_round", &[], Some(request.as_bytes())));
            // The kill comes a little later in each round, so that it meets every step of the work.
            thread::sleep(Duration::from_micros(60 * (round * round) as u64));
            server.process.kill().unwrap();
        });
        restart(&mut server, &mut evening, &["--share"]);
        let paired = evening.seen_by(&evening.organiser)["rounds"].as_array().unwrap().len();
        assert_eq!(server.owner().call("games", json!({}))["total"], 8 * paired, "round {round}");
        if paired < round {
            evening.next_round();
        }
        evening.finish_round();
    }
    restart(&mut server, &mut evening, &["--share"]);
    let end = evening.seen_by(&evening.organiser);
    let points: f64 =
        end["standings"].as_array().unwrap().iter().map(|entry| entry["points"].as_f64().unwrap()).sum();
    assert_eq!((&end["is_over"], points), (&json!(true), 8.0 * ROUNDS as f64));
}

#[test]
fn after_a_restart_a_wall_starts_no_clock_but_an_abandoned_game_still_ends() {
    let mut server = Server::with(&["--share"]);
    let mut evening = Evening::new(
        &server,
        &json!({"rounds": 2, "pause": 0, "clock": {"base": 3}}),
        &["Ann", "Bob", "Cat"],
    );
    let id = evening.next_round()["rounds"][0][0]["game"].clone();
    evening.players[0].play(&id, "e2e4");
    evening.players[1].play(&id, "e7e5");

    restart(&mut server, &mut evening, &["--share"]);
    let clock = || {
        server.listen(json!({"tournament": evening.id, "boards": true})).until("boards", |_| true)[0]["clock"]
            .clone()
    };
    let first = clock();
    server.listen(json!({})).let_pass(Duration::from_millis(400));
    assert_eq!([&first["running"], &clock()], [&Value::Null, &first]);

    restart(&mut server, &mut evening, &["--share", "--grace", "0"]);
    let next = evening.wait_until(|tournament| tournament["rounds"].as_array().unwrap().len() == 2);
    assert_eq!(next["rounds"][0][0]["result"], "black-won");
}

#[test]
fn a_result_that_was_stored_just_before_a_kill_ends_its_game() {
    let mut server = Server::with(&["--share"]);
    let mut evening = Evening::new(&server, &json!({}), &["Ann", "Bob"]);
    let id = evening.next_round()["rounds"][0][0]["game"].clone();
    run_sql(server.data.path(), "UPDATE pairings SET result = 'drawn'");
    restart(&mut server, &mut evening, &["--share"]);
    server.wait_for(&id, |game| game["outcome"] == "adjudication");
}
