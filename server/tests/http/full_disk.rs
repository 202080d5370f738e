//! The server on a full disk, which a limit on the size of files simulates.

use serde_json::{Value, json};

use crate::human;
use crate::server::{Server, after_shell, hoplite};

fn server_with_small_disk() -> Server {
    Server::by(|usual| after_shell("ulimit -f 600", &usual))
}

/// Starts games until one is refused, and returns how many were stored.
fn fill(server: &Server) -> usize {
    let create = || server.post("new_game", json!({"variant": "chess", "white": "human", "black": "human"}));
    let (stored, (status, error)) =
        (0..900).map(|n| (n, create())).find(|(_, (status, _))| *status != 200).unwrap();
    assert!(status == 500 && error["message"].as_str().unwrap().contains("full"), "{error}");
    stored
}

#[test]
fn a_full_disk_fails_only_the_requests_that_write() {
    let mut server = server_with_small_disk();
    let id = server.new_game(human(), human());
    server.play(&id, "e2e4");
    let stored = fill(&server);
    assert_eq!(server.game(&id)["ply"], 1);
    server.kill_and_restart();
    assert_eq!(server.call("games", json!({}))["total"], 1 + stored);
    server.play(&id, "e7e5");
}

#[test]
fn a_refused_move_stops_the_clock_and_deleting_makes_room() {
    let server = server_with_small_disk();
    let setup = json!({"variant": "chess", "white": "human", "black": "human", "clock": {"base": 600}});
    let id = server.call("new_game", setup)["id"].clone();
    let spare = server.new_game(human(), human());
    server.play(&id, "e2e4 e7e5");
    fill(&server);
    // A move takes less room than a new game, so a few may still fit.
    let refusal = loop {
        let game = server.game(&id);
        match server.post("play", json!({"id": id, "ply": game["ply"], "code": game["legal"][0]["code"]})) {
            (200, _) => {}
            (_, refusal) => break refusal,
        }
    };
    assert!(refusal["message"].as_str().unwrap().contains("clock is stopped"), "{refusal}");
    let stopped = server.game(&id);
    assert_eq!(stopped["clock"]["running"], Value::Null);

    server.call("delete", json!({"id": spare}));
    assert!(server.play(&id, stopped["legal"][0]["code"].as_str().unwrap())["clock"]["running"].is_string());
}

#[test]
fn export_works_on_a_full_disk_after_a_clean_stop_or_a_crash() {
    for signal in ["-TERM", "-KILL"] {
        let mut server = Server::start();
        server.play(&server.new_game(human(), human()), "e2d2r");
        server.stop(signal);
        _ = std::fs::remove_file(server.data.path().join("hoplite.db-shm"));
        // Only the log's index has to be written, and on a real disk the reserve makes room for that.
        let output = after_shell("ulimit -f 64", hoplite(server.data.path()).arg("export")).output().unwrap();
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1. exd2=R"),
            "{output:?}"
        );
    }
}
