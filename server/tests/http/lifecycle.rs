//! Starting and stopping, and a page's headers.

use serde_json::json;
use tempfile::TempDir;
use tokio::signal::unix::{SignalKind, signal};

use crate::human;
use crate::server::{Server, after_shell, assert_fails, command, hoplite};

#[test]
fn a_taken_port_or_an_unwritable_folder_is_named() {
    let server = Server::start();
    let data = TempDir::new().unwrap();
    assert_fails(hoplite(data.path()).args(["--addr", &server.address]), "is already in use");
    std::fs::write(data.path().join("file"), "").unwrap();
    assert_fails(&mut command(&data.path().join("file/games")), "cannot be written");
}

#[track_caller]
fn assert_stops_cleanly(server: &mut Server, signal: &str) {
    let (is_clean, said) = server.stop(signal);
    assert!(is_clean && said.ends_with("Stopped. Every move is saved.\n"), "{said}");
}

#[test]
fn a_server_that_was_never_used_stops_cleanly() {
    assert_stops_cleanly(&mut Server::start(), "-INT");
}

#[tokio::test]
async fn a_signal_stops_the_server_cleanly_with_every_game_in_one_file() {
    // A child inherits a signal that is ignored, as under `nohup`, but not one that is caught.
    let _caught = signal(SignalKind::hangup()).unwrap();
    for signal in ["-INT", "-TERM", "-HUP"] {
        let mut server = Server::start();
        let id = server.new_game(human(), crate::slow_engine());
        server.play(&id, "e2e4");
        let _open_socket = server.listen(json!({"game": id}));
        assert_stops_cleanly(&mut server, signal);

        let copy = TempDir::new().unwrap();
        std::fs::copy(server.data.path().join("hoplite.db"), copy.path().join("hoplite.db")).unwrap();
        assert_eq!(Server::on(copy, &[]).game(&id)["history"][0]["code"], "e2e4");
    }
}

#[test]
fn damage_deep_in_the_database_is_found_at_the_start_and_left_untouched() {
    let data = TempDir::new().unwrap();
    assert!(hoplite(data.path()).arg("export").status().unwrap().success());
    let file = data.path().join("hoplite.db");
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[4096..8192].fill(0xa5);
    std::fs::write(&file, &bytes).unwrap();
    assert_fails(&mut command(data.path()), "hoplite.db is damaged");
    assert_eq!(std::fs::read(&file).unwrap(), bytes);
}

#[test]
fn under_nohup_the_server_outlives_its_terminal() {
    let mut server = Server::by(|usual| after_shell("trap '' HUP", &usual));
    server.signal("-HUP");
    server.play(&server.new_game(human(), human()), "e2e4 e7e5");
    assert_stops_cleanly(&mut server, "-TERM");
}

#[test]
fn the_server_does_not_claim_that_all_is_saved_if_the_log_cannot_be_merged() {
    let mut server = Server::start();
    let id = server.new_game(human(), human());
    let reader = rusqlite::Connection::open(server.data.path().join("hoplite.db")).unwrap();
    reader.execute_batch("BEGIN; CREATE TEMP TABLE seen AS SELECT * FROM games").unwrap();
    server.play(&id, "e2e4");
    let (is_clean, said) = server.stop("-INT");
    assert!(!is_clean && !said.contains("Every move"), "{said}");
}

#[test]
fn a_second_server_is_refused_and_told_where_the_first_is() {
    let mut server = Server::start();
    assert_fails(&mut command(server.data.path()), &format!("at http://{}", server.address));
    server.kill_and_restart();
    server.new_game(human(), human());
}

#[test]
fn the_bundled_sqlite_is_safe_with_two_writers() {
    assert!(rusqlite::version_number() >= 3_051_003);
}

#[test]
fn a_server_built_without_its_site_says_so_and_shows_no_page() {
    let server = Server::by(|mut usual| {
        usual.env("LEPTOS_SITE_ROOT", env!("CARGO_MANIFEST_DIR"));
        usual
    });
    let page = server.get("/");
    assert!(page.status() == 503 && page.body().contains("built without its site"), "{page:?}");
    server.new_game(human(), human());
}

#[test]
fn every_page_has_a_policy_that_names_its_own_scripts_and_no_others() {
    let server = Server::start();
    for path in ["/", "/checkers", "/games", "/analysis", "/puzzles", "/learn", "/game/none", "/nowhere"] {
        let page = server.get(path);
        let policy = page.headers()["content-security-policy"].to_str().unwrap();
        let nonce = policy.split_once("'nonce-").unwrap().1.split('\'').next().unwrap();
        let scripts: Vec<_> =
            page.body().split("<script").skip(1).map(|rest| rest.split('>').next().unwrap()).collect();
        assert!(!scripts.is_empty() && scripts.iter().all(|tag| tag.contains(nonce)), "{path}: {scripts:?}");
        assert!(policy.starts_with("default-src 'self';"));
    }
}
