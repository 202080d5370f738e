use serde_json::{Value, json};

use crate::client::Client;
use crate::review::{finished_game, report};
use crate::server::Server;
use crate::{each, human};

/// Starts a game as White against a level, and plays one move for each side.
fn begin(client: &Client, level: u8) -> Value {
    let id = client.new_game(human(), json!({"level": level}));
    client.play(&id, "e2e4");
    client.wait_for(&id, |game| game["ply"] == 2);
    id
}

fn resign(client: &Client, id: &Value) -> Value {
    client.call("resign", json!({"id": id, "color": "white"}))
}

fn progress(client: &Client) -> Value {
    client.call("progress", json!({}))
}

#[test]
fn a_result_is_rated_once_in_its_own_variant_and_outlives_its_game() {
    let server = Server::start();
    let id = begin(&server, 4);
    assert_eq!(server.call("rating_change", json!({"id": id})), Value::Null);
    assert_eq!(resign(&server, &id)["is_rated"], true);
    let change = server.call("rating_change", json!({"id": id}));
    assert_eq!([&change["before"], &change["after"]], [1_500, 1_325]);

    server.call("delete", json!({"id": id}));
    let found = progress(&server);
    assert_eq!(found["opponents"][4]["tally"], json!({"won": 0, "drawn": 0, "lost": 1}));
    assert_eq!([&found["rating"], &found["next_level"]], [1_325, 3]);
    assert_eq!(server.call("progress", json!({"variant": "chess"}))["history"], json!([]));
}

#[test]
fn help_or_another_start_makes_a_game_unrated() {
    let server = Server::start();
    let hinted = begin(&server, 0);
    let undone = begin(&server, 0);
    assert_eq!(server.call("unrate", json!({"id": hinted, "aid": "hint"}))["is_rated"], false);
    assert_eq!(server.call("undo", json!({"id": undone, "ply": 2}))["aid"], "undo");
    server.play(&undone, "d2d4");
    server.wait_for(&undone, |game| game["ply"] == 2);
    let set_up = json!({"variant": "sacrifice", "fen": "k7/8/8/8/8/8/PP6/K7 w", "white": "human", "black": {"level": 0}});
    assert_eq!(server.call("new_game", set_up)["is_rated"], false);
    for id in [&hinted, &undone, &server.new_game(human(), json!({"level": 0}))] {
        resign(&server, id);
    }
    assert_eq!(progress(&server)["history"], json!([]));

    // A loss cannot be unrated afterwards.
    let lost = begin(&server, 0);
    resign(&server, &lost);
    server.assert_refuses("unrate", json!({"id": lost, "aid": "hint"}), 409, "over");
    server.assert_refuses("unrate", json!({"id": lost, "aid": "luck"}), 400, "luck");
}

#[test]
fn undo_and_restart_keep_a_finished_game_with_its_result_and_its_review() {
    for (action, is_rated_again) in [("undo", false), ("restart", true)] {
        let server = Server::start();
        let id = begin(&server, 0);
        resign(&server, &id);
        report(&server, &id);
        let reopened = server.call(action, json!({"id": id, "ply": 2}));
        assert_eq!(
            (&reopened["outcome"], &reopened["is_rated"]),
            (&json!("ongoing"), &json!(is_rated_again))
        );

        let kept = server.call("games", json!({"filter": {"standing": "finished"}}))["games"][0].clone();
        assert_eq!([&kept["winner"], &kept["side"]], ["black", "white"]);
        assert!(kept["ply"] == 2 && kept["accuracy"]["white"].is_f64(), "{kept}");
        resign(&server, &id);
        assert_eq!(each(&progress(&server)["history"], "game"), [kept["id"].as_str().unwrap()]);
    }
}

#[test]
fn a_name_goes_into_new_and_unfinished_games() {
    let server = Server::start();
    let earlier = begin(&server, 0);
    let saved = server.call("save_profile", json!({"name": " Al\n\"B\" ", "aliases": ["al_b", " ", "AL_B"]}));
    assert_eq!(saved, json!({"name": "Al \"B\"", "aliases": ["al_b"]}));
    for id in [earlier, begin(&server, 0)] {
        let pgn = server.get(&format!("/game/{}/pgn", id.as_str().unwrap()));
        assert!(pgn.body().contains(r#"[White "Al \"B\""]"#), "{}", pgn.body());
    }
    server.assert_refuses("save_profile", json!({"name": "n".repeat(41)}), 400, "40 letters");
    let many = Vec::from_iter((0..21).map(|number| number.to_string()));
    server.assert_refuses("save_profile", json!({"aliases": many}), 400, "at most 20");
    assert_eq!(server.call("profile", json!({})), saved);
}

#[test]
fn imported_games_count_once_the_player_says_who_they_are() {
    let server = Server::start();
    let game = |round: u8, moves: &str| {
        format!("[Round \"{round}\"]\n[White \"Di\"]\n[Black \"Cole, Al\"]\n{moves}\n\n")
    };
    let blunder = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0";
    server.import(
        &[game(1, "1. e4 c5 0-1"), game(2, "1. e4 c5 2. Nf3 d6 1/2-1/2"), game(3, blunder), game(4, blunder)]
            .concat(),
    );
    let progress = || server.call("progress", json!({"variant": "chess"}));
    assert_eq!(progress()["openings"], json!([]));

    server.call("save_profile", json!({"aliases": ["cole, al"]}));
    let last = server.call("games", json!({}))["games"][0].clone();
    assert_eq!(
        [&last["side"], &server.call("study", json!({"id": last["id"]}))["source"]["side"]],
        ["black"; 2]
    );
    let accuracy = report(&server, &last["id"])["accuracy"]["black"].clone();
    let found = progress();
    assert_eq!(
        found["openings"][0],
        json!({"name": "Sicilian Defence", "side": "black", "tally": {"won": 1, "drawn": 1, "lost": 0}})
    );
    assert_eq!(found["openings"][1]["tally"]["lost"], 2);
    assert_eq!(
        (&found["accuracies"], &found["mistakes"]),
        (&json!([accuracy]), &json!([["hanging-piece", 1]]))
    );
    assert_eq!((&found["history"], &server.call("home", json!({}))["mistakes_due"]), (&json!([]), &json!(1)));
}

#[test]
fn the_front_page_offers_what_was_left_unfinished() {
    let server = Server::start();
    assert_eq!(server.call("home", json!({}))["is_returning"], false);
    let finished = finished_game(&server, "chess", None, "e2e4 e7e5");
    let unfinished = begin(&server, 7);
    server.call(
        "new_game",
        json!({"variant": "chess", "white": "human", "black": {"level": 2}, "clock": {"base": 300}}),
    );
    let home = server.call("home", json!({}));
    assert_eq!(
        [&home["last_level"], &server.call("home", json!({"variant": "chess"}))["last_level"]],
        [7, 2]
    );
    assert_eq!(
        (each(&home["ongoing"], "id"), &home["last_finished"]["id"]),
        (vec![unfinished.as_str().unwrap()], &finished)
    );
    assert_eq!(
        home["last_choices"],
        json!({"variant": "chess", "players": {"white": "human", "black": {"level": 2}}, "clock": {"base": 300, "increment": 0}, "is_coached": false, "odds": null})
    );
}

#[test]
fn a_guest_has_progress_of_their_own_and_carries_it_by_a_private_link() {
    let server = Server::with(&["--share"]);
    let [guest, fresh, other] = [(); 3].map(|()| server.browser());
    resign(&guest, &begin(&guest, 4));
    other.call("save_profile", json!({"name": "Bo"}));
    assert_eq!([&other, &server.owner()].map(|client| progress(client)["rating"].clone()), [1_500; 2]);

    let link = guest.call("private_link", json!({}))["url"].as_str().unwrap().to_owned();
    let path = &link[link.find("/guest/").unwrap()..];
    assert_eq!(fresh.get(&path[..path.len() - 1]).status(), 404);
    fresh.get(path);
    assert_eq!(progress(&fresh), progress(&guest));

    // A browser that has progress of its own must confirm the switch, and another site cannot do that for it.
    assert!(other.get(path).headers()["location"].to_str().unwrap().starts_with("/progress?become="));
    assert_eq!(other.request(path, &[("origin", "http://example.com")], Some(b"")).unwrap().status(), 403);
    assert_eq!(progress(&other)["profile"]["name"], "Bo");
    other.request(path, &[], Some(b"")).unwrap();
    assert_eq!(progress(&other), progress(&guest));
    assert_eq!(server.owner().get(path).status(), 409);
}
