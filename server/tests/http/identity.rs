//! One person is one player: across sharing, browsers and links.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::Client;
use crate::friends::Match;
use crate::server::Server;
use crate::{each, human};

fn path_of_private_link(guest: &Client) -> String {
    let link = guest.call("private_link", json!({}));
    format!("/guest/{}", link["url"].as_str().unwrap().rsplit('/').next().unwrap())
}

fn post(browser: &Client, path: &str) -> u16 {
    browser.request(path, &[], Some(b"")).unwrap().status().as_u16()
}

fn total(browser: &Client, filter: Value) -> Value {
    browser.call("games", json!({"filter": filter}))["total"].clone()
}

#[test]
fn the_browser_that_was_the_owners_stays_so_when_the_server_is_shared() {
    let mut server = Server::start();
    let mut host = server.browser();
    host.call("save_profile", json!({"name": "Olive"}));
    let invitation = host.new_game(human(), json!("open"));
    server.restart_with(&["--share"], &mut [&mut host]);
    assert_eq!(host.call("profile", json!({}))["name"], "Olive");
    assert!(!host.get("/games").body().contains("guest-badge"));
    assert!(server.browser().get("/games").body().contains("guest-badge"));
    for browser in [host, server.owner()] {
        assert_eq!(browser.game(&invitation)["seats"], json!(["white"]));
    }
}

#[test]
fn the_owners_link_asks_before_it_hides_a_guests_work_and_can_merge_it() {
    let server = Server::with(&["--share"]);
    let link = server.owner_path();
    let [merged, apart] = [(); 2].map(|()| server.browser());
    let lost = merged.new_game(human(), json!({"level": 0}));
    merged.play(&lost, "e2e4");
    merged.wait_for(&lost, |game| game["ply"] == 2);
    merged.call("resign", json!({"id": lost, "color": "white"}));
    merged.call("save_profile", json!({"name": "Olive", "aliases": ["O"]}));
    let running = merged.new_game(human(), human());
    let _page = merged.listen(json!({"game": running})).until("snapshot", |_| true);
    let rating = merged.call("progress", json!({}))["rating"].clone();
    assert_eq!(server.owner().call("progress", json!({}))["rating"], 1500);
    apart.new_game(human(), human());

    for browser in [&merged, &apart] {
        assert!(browser.get(&link).headers()["location"].to_str().unwrap().starts_with("/progress?owner="));
        assert_eq!(browser.call("games", json!({}))["is_guest"], true);
    }
    assert_eq!([post(&merged, &format!("{link}?merge")), post(&apart, &link)], [303, 303]);
    let owner = server.owner();
    let progress = owner.call("progress", json!({}));
    assert_eq!(
        (&progress["rating"], &progress["profile"]),
        (&rating, &json!({"name": "Olive", "aliases": ["O"]}))
    );
    owner.play(&running, "e2e4");
    assert_eq!(["me", "guests"].map(|holder| total(&apart, json!({"holder": holder}))), [2, 1]);
}

#[test]
fn the_owners_seat_follows_them_to_another_browser() {
    let server = Server::with(&["--share"]);
    let id = server.owner().new_game(human(), json!("open"));
    let friend = server.browser();
    friend.call("join", json!({"id": id}));
    assert_eq!(server.owner().play(&id, "e2e4")["seats"], json!(["white"]));
    friend.assert_refuses("take_seat", json!({"id": id}), 403, "no seat");

    // On a private server, a second browser may be a friend's or a spectator's, and so has to ask.
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    let second = server.browser();
    let seen = second.game(&game.id);
    assert_eq!((&seen["seats"], &seen["friends"]["can_take_seat"]), (&json!([]), &json!(true)));
    game.black.assert_refuses("take_seat", json!({"id": game.id}), 403, "no seat");
    second.call("take_seat", json!({"id": game.id}));
    second.play(&game.id, "e2e4");
    assert_eq!(game.white.game(&game.id)["seats"], json!([]));
}

#[test]
fn a_revoked_link_leads_nowhere_and_its_guest_keeps_everything() {
    let server = Server::with(&["--share"]);
    let game = Match::begin(&server, json!({}));
    let mut friends_page = game.black.listen(json!({"game": game.id}));
    friends_page.until("snapshot", |_| true);
    let link = path_of_private_link(&game.white);
    let intruder = server.browser();
    assert_eq!(intruder.get(&link).status(), 303);

    // The answer to this request is lost, and with it the new cookie.
    let secret = link.rsplit('/').next().unwrap();
    let cookie = format!("hoplite-visitor={secret}");
    assert_eq!(server.request("/revoke-link", &[("cookie", &cookie)], Some(b"")).unwrap().status(), 303);
    assert_eq!(intruder.game(&game.id)["seats"], json!(["white"]));

    assert_eq!(post(&game.white, "/revoke-link"), 303);
    assert_eq!(game.white.call("profile", json!({}))["name"], "Al");
    assert_eq!(game.play("e2e4 e7e5")["ply"], 2);
    assert_eq!((&intruder.game(&game.id)["seats"], total(&intruder, json!({}))), (&json!([]), json!(0)));
    assert_eq!(server.browser().get(&link).status(), 404);
    assert_eq!(server.browser().get(&path_of_private_link(&game.white)).status(), 303);
    assert_eq!(post(&server.owner(), "/revoke-link"), 409);
}

#[test]
fn on_a_private_server_each_friend_has_their_own_notes() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.play("e2e4");
    let players = [(&game.white, "mine"), (&game.black, "theirs")];
    for (browser, comment) in players {
        let items = json!([{"move": "e2e4"}, {"comment": comment}]);
        browser.call("save_notes", json!({"id": game.id, "revision": 0, "items": items}));
    }
    for (browser, comment) in players {
        assert_eq!(browser.call("study", json!({"id": game.id}))["items"][1]["comment"], comment);
        assert_eq!(browser.call("home", json!({}))["ongoing_total"], 1);
    }
    assert!(!game.black.get("/games.pgn").body().contains("mine"));
}

#[test]
fn an_import_is_its_importers() {
    let server = Server::with(&["--share"]);
    let importer = server.browser();
    importer.call("profile", json!({}));
    let id = json!({"id": importer.import("1. e4 *")["id"]});
    for function in ["import_progress", "cancel_import", "undo_import"] {
        server.browser().assert_refuses(function, id.clone(), 404, "no such import");
    }
    assert_eq!(importer.call("undo_import", id)["deleted"], 1);
}

#[test]
fn a_private_server_refuses_the_http_that_only_a_proxy_speaks() {
    for (flags, status) in [(&[][..], "403"), (&["--share"], "200")] {
        let server = Server::on(tempfile::TempDir::new().unwrap(), flags);
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "GET /games.pgn HTTP/1.0\r\nHost: {}\r\n\r\n", server.address).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert_eq!(answer.split(' ').nth(1), Some(status), "{answer}");
    }
}

#[test]
fn names_match_in_any_case_and_however_their_accents_are_encoded() {
    let server = Server::start();
    server.call("save_profile", json!({"aliases": ["émile", "ÉMILE"]}));
    assert_eq!(server.call("profile", json!({}))["aliases"], json!(["émile"]));
    let games = ["Émile", "E\u{301}MILE"].map(|name| format!("[White \"{name}\"]\n\n1. e4 c5 1-0\n\n"));
    server.import(&games.concat());
    assert_eq!(each(&server.call("games", json!({}))["games"], "side"), ["white", "white"]);
    assert_eq!(server.call("progress", json!({"variant": "chess"}))["openings"][0]["tally"]["won"], 2);
}

#[test]
fn a_name_and_aliases_that_are_saved_at_once_are_both_kept() {
    let server = &Server::start();
    for round in 0..20 {
        let name = format!("Name {round}");
        std::thread::scope(|scope| {
            for change in [json!({"name": name}), json!({"aliases": [name]})] {
                scope.spawn(move || server.call("save_profile", change));
            }
        });
        assert_eq!(server.call("profile", json!({})), json!({"name": name, "aliases": [name]}));
    }
}

#[test]
fn the_owners_list_names_the_guest_whose_game_it_is() {
    let server = Server::with(&["--share"]);
    let owner = server.owner();
    owner.new_game(human(), human());
    assert_eq!(owner.call("games", json!({}))["has_guests"], false);
    let guest = server.browser();
    guest.call("save_profile", json!({"name": "Gus"}));
    guest.new_game(human(), human());
    let list = owner.call("games", json!({}));
    assert_eq!(
        [&list["has_guests"], &list["games"][0]["guest"], &list["games"][1]["guest"]],
        [&json!(true), &json!("Gus"), &Value::Null]
    );
    assert_eq!(guest.call("games", json!({}))["games"][0]["guest"], Value::Null);
    assert_eq!(owner.call("plan_deletion", json!({"filter": {}}))["of_guests"], 1);
}
