use std::path::Path;

use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Server, command};
use crate::{each, human};

fn run_sql(data: &Path, sql: &str) {
    Connection::open(data.join("hoplite.db")).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let mut server = Server::start();
    let id = server.new_game(human(), human());
    let played = server.play(&id, "e2e4 c7d7b e4e5");
    server.kill_and_restart();
    assert_eq!(server.game(&id), played);
}

#[test]
fn a_database_of_format_one_opens_whole() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), include_str!("format-1.sql"));
    let server = Server::on(data);

    let resigned = server.game(&json!("resigned"));
    assert_eq!(each(&resigned["history"], "notation"), ["exd2=R", "e5"]);
    assert_eq!((&resigned["black"], &resigned["winner"]), (&json!({"level": 4}), &json!("black")));
    let paused = server.game(&json!("paused"));
    assert_eq!((&paused["variant"], &paused["paused"]), (&json!("chess"), &json!(true)));
    assert_eq!(paused["white"], json!({"custom": {"depth": 6, "millis": 500}}));
    assert_eq!(paused["fen"], "4k3/8/8/8/8/8/8/2KR4 b - - 4 20");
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
