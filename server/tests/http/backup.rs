//! `hoplite backup` and `hoplite restore`.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::human;
use crate::server::{Server, assert_fails, hoplite};

#[track_caller]
fn run(data: &Path, command: &str, file: &Path) {
    let output = hoplite(data).arg(command).arg(file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn export(data: &Path) -> String {
    String::from_utf8(hoplite(data).arg("export").output().unwrap().stdout).unwrap()
}

#[test]
fn a_backup_of_a_running_server_is_restored_beside_an_old_log_and_nothing_is_lost() {
    let mut server = Server::start();
    let folder = TempDir::new().unwrap();
    let id = server.new_game(human(), human());
    let file = folder.path().join("my games?.db");
    let data = server.data.path().to_owned();
    server.play(&id, "e2e4");
    run(&data, "backup", &file);
    assert_fails(hoplite(&data).arg("backup").arg(&file), "exists already");
    assert_fails(hoplite(&data).arg("restore").arg(&file), "another Hoplite");

    server.play(&id, "e7e5");
    server.kill();
    run(&data, "restore", &file);
    assert!(export(&data).contains("1. e4 *"));
    run(&data, "restore", &data.join("hoplite.db.before-restore"));
    server.kill_and_restart();
    assert_eq!(server.game(&id)["ply"], 2);
}

#[test]
fn a_backup_that_is_copied_in_by_hand_is_not_ruined_by_an_old_log() {
    let mut server = Server::start();
    let folder = TempDir::new().unwrap();
    let id = server.new_game(human(), human());
    let file = folder.path().join("backup");
    run(server.data.path(), "backup", &file);
    server.import(&"1. d4 *\n".repeat(100));
    server.kill();
    fs::copy(file, server.data.path().join("hoplite.db")).unwrap();
    server.kill_and_restart();
    assert_eq!(server.call("games", json!({}))["total"], 1);
    server.play(&id, "e2e4");
}

#[test]
fn only_a_whole_backup_is_restored() {
    let mut server = Server::start();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("backup");
    let data = server.data.path().to_owned();
    server.import(&"1. d4 *\n".repeat(100));
    run(&data, "backup", &file);
    server.kill();
    let whole = fs::read(&file).unwrap();
    let before = export(&data);
    for (bytes, cause) in
        [(&whole[..whole.len() / 2], "damaged"), (b"1. e4 *", "not a"), (b"", "not a Hoplite")]
    {
        fs::write(&file, bytes).unwrap();
        assert_fails(hoplite(&data).arg("restore").arg(&file), cause);
    }
    assert_eq!(export(&data), before);
}

#[test]
fn only_the_owner_downloads_a_backup() {
    let server = Server::with(&["--share"]);
    assert_eq!(server.browser().get("/backup").status(), 403);
    assert!(server.owner().get("/backup").body().starts_with("SQLite format 3"));
}
