use serde_json::json;

use crate::server::Server;
use crate::{each, human};

const INSPECT: &str = r#"{"variant": "chess"}"#;

#[test]
fn another_website_can_neither_call_nor_read() {
    let server = Server::start();
    let own = format!("http://{}", server.address);
    let status = |headers: &[(&str, &str)]| server.send("inspect", headers, INSPECT).0;
    assert_eq!(status(&[("origin", &own), ("sec-fetch-site", "same-origin")]), 200);
    for headers in [
        &[("origin", "https://example.com")][..],
        &[("origin", "null")],
        &[("origin", "http://127.0.0.1:1")],
        &[("sec-fetch-site", "cross-site")],
        // A site that has pointed its own name at this computer.
        &[("origin", "http://example.com"), ("host", "example.com")],
    ] {
        assert_eq!(status(headers), 403, "{headers:?}");
        assert_eq!(server.request("/games.pgn", headers, None).unwrap().status(), 403, "{headers:?}");
    }
    let linked = server
        .request("/games.pgn", &[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")], None)
        .unwrap();
    assert_eq!(linked.status(), 200);
    assert_eq!(linked.headers()["x-frame-options"], "DENY");
    assert!(!linked.headers().contains_key("access-control-allow-origin"));
}

#[test]
fn a_private_server_refuses_to_be_proxied() {
    let (status, answer) = Server::start().send("games", &[("x-forwarded-for", "192.0.2.7")], "{}");
    assert!(status == 403 && answer["message"].as_str().unwrap().contains("--public-url"), "{answer}");
}

#[test]
fn on_a_shared_server_earlier_games_belong_to_the_owner_and_loopback_is_a_guest() {
    let mut server = Server::start();
    let earlier = server.new_game(human(), human());
    server.restart_with(&["--share"], &mut []);
    let guest = server.browser();
    let owner = server.owner();
    let stranger = server.browser();
    assert_eq!(stranger.get("/owner/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA").status(), 403);

    assert_eq!(guest.game(&earlier)["seats"], json!([]));
    guest.assert_refuses("play", json!({"id": earlier, "ply": 0, "code": "e2e4"}), 403, "seat");
    guest.assert_refuses("restart", json!({"id": earlier}), 403, "creator");
    guest.assert_refuses("delete", json!({"id": earlier}), 403, "owner");
    owner.play(&earlier, "e2e4");

    let own = guest.new_game(human(), human());
    owner.assert_refuses("play", json!({"id": own, "ply": 0, "code": "e2e4"}), 403, "seat");
    stranger.assert_refuses("delete", json!({"id": own}), 403, "owner");
    assert_eq!(each(&guest.call("games", json!({}))["games"], "id"), [own.as_str().unwrap()]);
    let totals = [&owner, &guest, &stranger].map(|who| {
        (
            who.call("games", json!({}))["total"].clone(),
            who.get("/games.pgn").body().matches("[Event ").count(),
        )
    });
    assert_eq!(totals, [(json!(2), 2), (json!(1), 1), (json!(0), 0)]);
    guest.call("delete", json!({"id": own}));
}

#[test]
fn a_guest_cannot_delete_a_game_that_a_friend_has_played_in() {
    let server = Server::with(&["--share"]);
    let game = crate::friends::Match::begin(&server, json!({}));
    for player in [&game.white, &game.black] {
        assert_eq!(player.call("games", json!({}))["games"][0]["can_delete"], false);
        player.assert_refuses("delete", json!({"id": game.id}), 403, "not yours alone");
    }
}

#[test]
fn behind_a_proxy_links_use_the_public_address_and_cookies_are_secure() {
    let server = Server::with(&["--public-url", "https://chess.example.org"]);
    let proxied = [
        ("host", "chess.example.org"),
        ("origin", "https://chess.example.org"),
        ("x-forwarded-for", "192.0.2.7"),
    ];
    let response = server.request("/api/inspect", &proxied, Some(INSPECT.as_bytes())).unwrap();
    let mut attributes: Vec<_> =
        response.headers()["set-cookie"].to_str().unwrap().split("; ").skip(1).collect();
    attributes.sort_unstable();
    assert_eq!(attributes, ["HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=Lax", "Secure"]);

    let id = server.browser().new_game(human(), json!("open"));
    let invitation = server.call("invitation", json!({"id": id}));
    assert_eq!(invitation["url"], format!("https://chess.example.org/game/{}", id.as_str().unwrap()));
    assert!(invitation["qr"]["size"].as_u64().unwrap() >= 21);
}

#[test]
fn no_secret_is_stored_or_sent_in_a_snapshot() {
    let server = Server::start();
    let setup = json!({"variant": "chess", "white": "human", "black": "open"}).to_string();
    let response = server.request("/api/new_game", &[], Some(setup.as_bytes())).unwrap();
    let secret = response.headers()["set-cookie"].to_str().unwrap().split([';', '=']).nth(1).unwrap();
    let database = rusqlite::Connection::open(server.data.path().join("hoplite.db")).unwrap();
    let key: String = database.query_row("SELECT white_seat FROM games", [], |row| row.get(0)).unwrap();
    assert!(secret.len() >= 32 && !key.contains(secret));
    assert!(!response.body().contains(secret) && !response.body().contains(&key));
}
