//! Imports from the browser: who gets a slot, how much they may store, duplicates, and stopping or undoing
//! one.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::ops::Range;

use rusqlite::Connection;
use serde_json::json;

use crate::server::Server;

fn games(rounds: Range<u32>) -> String {
    rounds.flat_map(|round| ["[Round \"".into(), round.to_string(), "\"]\n1. e4 e5 *\n\n".into()]).collect()
}

/// Begins an upload that goes no further. The server asks for the body only once the upload has a slot.
fn hold_a_slot(server: &Server) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let headers = "Host: localhost\r\nContent-Length: 99\r\nExpect: 100-continue";
    write!(stream, "POST /api/import HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    assert_eq!(BufReader::new(&stream).lines().next().unwrap().unwrap(), "HTTP/1.1 100 Continue");
    stream
}

#[test]
fn guests_cannot_take_the_owners_slot() {
    let server = Server::with(&["--share"]);
    let _held = [hold_a_slot(&server), hold_a_slot(&server)];
    assert_eq!(server.browser().import("1. e4 *")["kind"], "busy");
    assert_eq!(server.owner().import("1. e4 *")["stored"], 1);
}

/// Keeps the server from storing anything until the result is dropped.
fn block_writes(server: &Server) -> Connection {
    let database = Connection::open(server.data.path().join("hoplite.db")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    database
}

#[test]
fn a_guest_has_a_quota_and_the_owner_has_none() {
    let server = Server::with(&["--share"]);
    let guest = server.browser();
    let large = |rounds: Range<u32>| games(rounds).replace('*', &format!("{{{}}} *", "a".repeat(3 << 20)));
    assert_eq!(guest.import(&large(0..4))["stored"], 4);
    let second = guest.import(&large(4..7));
    assert_eq!((&second["stored"], &second["refused"]), (&json!(1), &json!(1)));
    assert!(second["messages"][0].as_str().unwrap().contains("at most 16 MiB"), "{second}");
    guest.call("delete", json!({"id": second["first"]}));
    assert_eq!(guest.import(&large(7..8))["stored"], 1);
    assert_eq!(server.owner().import(&large(0..6))["stored"], 6);
}

#[test]
fn a_cancelled_import_keeps_what_it_has_stored() {
    let server = Server::start();
    let lock = block_writes(&server);
    let begun = server.send("import", &[], games(0..5_000)).1;
    let cancelled = server.call("cancel_import", json!({"id": begun["id"]}));
    drop(lock);
    let ended = server.finish_import(cancelled);
    assert!(
        ended["is_cancelled"] == true && ended["refused"] == 0 && ended["stored"].as_u64() < Some(5_000),
        "{ended}"
    );
    assert_eq!(server.call("games", json!({}))["total"], ended["stored"]);
}

#[test]
fn stopping_in_the_middle_of_an_import_says_so() {
    let mut server = Server::start();
    // An upload that never ends keeps its import unfinished.
    let _upload = hold_a_slot(&server);
    let (_, said) = server.stop("-INT");
    assert!(said.contains("in the middle of an import") && !said.contains("Every move"), "{said}");
}

#[test]
fn a_page_stays_small_whatever_the_game() {
    let server = Server::start();
    let name = format!("[White \"{}\"]\n1. e4 *", "W".repeat(1 << 20));
    let moves = format!("1. e4 ({}) *", "Nf3 Nf6 Ng1 Ng8 ".repeat(2_000));
    for text in [format!("1. e4 {} *", "{a} ".repeat(250_000)), name, moves] {
        let id = server.import(&text)["first"].as_str().unwrap().to_owned();
        for path in [format!("/analysis/{id}"), format!("/game/{id}"), "/games".into()] {
            let page = server.get(&path);
            assert!(page.status() == 200 && page.body().len() < 100_000, "{path}: {}", page.body().len());
        }
        server.call("study", json!({"id": id}));
    }
}

#[test]
fn a_duplicate_is_skipped_unless_duplicates_are_wanted() {
    let server = Server::with(&["--share"]);
    let owner = server.owner();
    owner.import(&games(0..3));
    let again = owner.import(&games(1..5).replace('\n', "\r\n").replace("1. e4", "1.e2-e4"));
    assert_eq!((&again["stored"], &again["skipped"]), (&json!(2), &json!(2)));
    assert_eq!(owner.import(&games(0..1).replace('*', "{With a note.} *"))["stored"], 1);
    let kept = owner.finish_import(owner.send("import?keep_duplicates=true", &[], games(0..2)).1);
    assert_eq!(kept["stored"], 2);
    assert_eq!(server.browser().import(&games(0..2))["stored"], 2, "a guest cannot see the owner's copies");
}

#[test]
fn one_import_is_undone_and_only_by_whoever_may_delete_its_games() {
    let server = Server::with(&["--share"]);
    let owner = server.owner();
    let first = owner.import(&games(0..40));
    let second = owner.import(&games(30..50));
    server.browser().assert_refuses("undo_import", json!({"id": first["id"]}), 404, "no such import");
    assert_eq!(owner.call("undo_import", json!({"id": second["id"]}))["deleted"], 10);
    let left = owner.call("games", json!({}));
    assert_eq!((&left["total"], left["imports"].as_array().unwrap().len()), (&json!(40), 1));
}

#[test]
fn an_import_cut_short_by_a_crash_says_so_and_is_completed_without_duplicates() {
    let mut server = Server::start();
    let text = games(0..2_000);
    // Storing the thousandth game takes for ever, so the import is under way when the server is killed.
    let database = Connection::open(server.data.path().join("hoplite.db")).unwrap();
    database.execute_batch("CREATE TRIGGER stall AFTER INSERT ON games WHEN new.rowid = 1000 BEGIN
             SELECT count(*) FROM (WITH RECURSIVE forever(n) AS (SELECT 1 UNION ALL SELECT n FROM forever) SELECT n FROM forever);
         END").unwrap();
    let begun = server.send("import", &[], &text).1;
    while server.call("import_progress", json!({"id": begun["id"]}))["stored"] == 0 {}
    server.kill();
    database.execute_batch("DROP TRIGGER stall").unwrap();
    server.kill_and_restart();
    let list = server.call("games", json!({}));
    assert_eq!(
        (&list["imports"][0]["is_interrupted"], &list["imports"][0]["stored"]),
        (&json!(true), &list["total"])
    );
    assert_eq!(server.import(&text)["skipped"], list["total"]);
    assert_eq!(server.call("games", json!({}))["total"], 2_000);
}
