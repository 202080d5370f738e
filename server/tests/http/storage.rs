use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, command, run_sql};
use crate::{each, human};

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let mut server = Server::start();
    let id = server.new_game(human(), human());
    let played = server.play(&id, "e2e4 c7d7b e4e5");
    server.kill_and_restart();
    assert_eq!(server.game(&id), played);
}

#[test]
fn no_acknowledged_move_is_lost_to_a_kill_at_any_moment() {
    let mut server = Server::start();
    let mut rng = fastrand::Rng::with_seed(3);
    let mut games: Vec<(Value, Vec<Value>)> =
        (0..3).map(|_| (server.new_game(human(), human()), Vec::new())).collect();
    for round in 0..10 {
        let client = server.browser();
        let (progress, acknowledgements) = mpsc::channel();
        thread::scope(|scope| {
            for (id, acknowledged) in &mut games {
                let client = &client;
                let progress = progress.clone();
                let mut rng = rng.fork();
                let mut game = server.game(id);
                scope.spawn(move || {
                    while let Some(mv) = rng.choice(game["legal"].as_array().unwrap()) {
                        let request = json!({"id": id, "ply": game["ply"], "code": mv["code"]}).to_string();
                        let Ok(response) = client.request("/api/play", &[], Some(request.as_bytes())) else {
                            break;
                        };
                        assert_eq!(response.status(), 200, "{}", response.body());
                        acknowledged.push(mv["code"].clone());
                        game = serde_json::from_str(response.body()).unwrap();
                        _ = progress.send(());
                    }
                });
            }
            drop(progress);
            acknowledgements.iter().take(rng.usize(1..10)).for_each(drop);
            thread::sleep(Duration::from_micros(rng.u64(0..5_000)));
            server.kill();
        });
        server.kill_and_restart();
        for (id, acknowledged) in &mut games {
            let stored: Vec<_> =
                each(&server.game(id)["history"], "code").into_iter().map(Value::from).collect();
            // One move may have been stored whose answer never arrived.
            assert!(
                stored.starts_with(acknowledged) && stored.len() <= acknowledged.len() + 1,
                "round {round}"
            );
            *acknowledged = stored;
        }
    }
    assert!(games.iter().map(|(_, moves)| moves.len()).sum::<usize>() >= 10);
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_untouched() {
    let newer: fn(&Path) = |data| run_sql(data, "PRAGMA user_version = 99");
    let damaged: fn(&Path) =
        |data| std::fs::write(data.join("hoplite.db"), "not a database ".repeat(20)).unwrap();
    for (prepare, cause) in [(newer, "newer Hoplite (format 99"), (damaged, "not a database")] {
        let data = TempDir::new().unwrap();
        prepare(data.path());
        let before = std::fs::read(data.path().join("hoplite.db")).unwrap();
        let output = command(data.path()).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(std::fs::read(data.path().join("hoplite.db")).unwrap(), before);
    }
}

#[test]
fn a_move_that_cannot_be_stored_is_not_played() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let mut watcher = server.listen(json!({"game": id}));
    watcher.until("snapshot", |_| true);
    run_sql(
        server.data.path(),
        "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'jammed'); END",
    );
    server.assert_refuses("play", json!({"id": id, "ply": 0, "code": "e2e4"}), 500, "jammed");
    assert_eq!(server.game(&id)["ply"], 0);
}

#[test]
fn an_engine_whose_move_cannot_be_stored_says_so_and_tries_again() {
    let server = Server::start();
    run_sql(
        server.data.path(),
        "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'jammed'); END",
    );
    let id = server.new_game(json!({"level": 0}), human());
    server.wait_for(&id, |game| game["fault"].as_str().is_some_and(|fault| fault.contains("jammed")));
    run_sql(server.data.path(), "DROP TRIGGER jam");
    assert!(server.wait_for(&id, |game| game["ply"] == 1)["fault"].is_null());
}
