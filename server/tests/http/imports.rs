//! Imports from the browser: who gets a place, how much they may store, and stopping one.

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use crate::server::Server;

/// An upload that has begun and goes no further.
fn hold_a_place(server: &Server) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(stream, "POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n1. e4")
        .unwrap();
    stream
}

#[test]
fn guests_cannot_take_the_owners_place() {
    let server = Server::with(&["--share"]);
    let _held = [(); 8].map(|()| hold_a_place(&server));
    assert!((0..1_000).any(|_| server.browser().import("1. e4 *")["kind"] == "busy"));
    assert_eq!(server.owner().import("1. e4 *")["stored"], 1);
}

#[test]
fn a_guest_has_a_quota_and_the_owner_has_none() {
    let server = Server::with(&["--share"]);
    let (guest, large) = (server.browser(), format!("1. e4 {{{}}} *\n\n", "a".repeat(3 << 20)));
    assert_eq!(guest.import(&large.repeat(4))["stored"], 4);
    let second = guest.import(&large.repeat(3));
    assert_eq!((&second["stored"], &second["refused"]), (&json!(1), &json!(1)));
    assert!(second["messages"][0].as_str().unwrap().contains("at most 16 MiB"), "{second}");
    guest.call("delete", json!({"id": second["first"]}));
    assert_eq!(guest.import(&large)["stored"], 1);
    assert_eq!(server.owner().import(&large.repeat(6))["stored"], 6);
}

#[test]
fn a_cancelled_import_keeps_what_it_has_stored() {
    let server = Server::start();
    let begun = server.send("import", &[], &"1. e4 e5 *\n".repeat(1_000_000)).1;
    let ended = server.finish_import(server.call("cancel_import", json!({"id": begun["id"]})));
    assert!(
        ended["is_cancelled"] == true && ended["refused"] == 0 && ended["stored"].as_u64() < Some(1_000_000),
        "{ended}"
    );
    assert_eq!(server.call("games", json!({}))["total"], ended["stored"]);
}

#[test]
fn stopping_in_the_middle_of_an_import_says_so() {
    let mut server = Server::start();
    server.send("import", &[], &"1. e4 e5 *\n".repeat(1_000_000));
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
