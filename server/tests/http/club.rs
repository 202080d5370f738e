//! The club: members, challenges, ratings, and what the owner may do.

use serde_json::{Value, json};

use crate::client::Client;
use crate::server::{Server, run_sql};
use crate::{each, human};

/// Joins the club in a new browser, and returns that browser with the member's id.
pub fn member(server: &Server, name: &str) -> (Client, Value) {
    let browser = server.browser();
    let id = browser.call("join_club", json!({"name": name}))["me"].clone();
    (browser, id)
}

fn club(client: &Client) -> Value {
    client.call("club", json!({}))
}

/// Starts a game between two members. Returns its id, White and Black.
fn challenge<'a>(from: &'a Client, to: &'a Client) -> (Value, &'a Client, &'a Client) {
    let made = from.call("challenge", json!({"variant": "chess", "clock": {"base": 600}}));
    let id = to.call("answer_challenge", json!({"id": made["id"], "accept": true}));
    if from.game(&id)["seats"][0] == "white" { (id, from, to) } else { (id, to, from) }
}

fn beat(winner: &Client, loser: &Client) -> Value {
    let (id, white, black) = challenge(winner, loser);
    white.play(&id, "e2e4");
    black.play(&id, "e7e5");
    loser.call("resign", json!({"id": id, "color": loser.game(&id)["seats"][0]}));
    id
}

#[test]
fn only_members_and_their_club_games_are_listed() {
    let server = Server::with(&["--share"]);
    let (ann, _) = member(&server, "Ann");
    let (bob, _) = member(&server, " Bob ");
    server.browser().call("save_profile", json!({"name": "Private"}));
    let private = ann.new_game(human(), json!("open"));
    bob.call("join", json!({"id": private}));
    let (id, ..) = challenge(&ann, &bob);

    let seen = club(&server.browser());
    assert_eq!((each(&seen["members"], "name"), &seen["games"]), (vec!["Ann", "Bob"], &json!([id])));
    assert_eq!((&seen["me"], &seen["members"][0]["game"]), (&Value::Null, &id));
    let boards = server.browser().listen(json!({"boards": true})).until("boards", |_| true);
    assert_eq!(each(&boards, "id"), [id.as_str().unwrap()]);
}

#[test]
fn bad_names_a_second_join_and_a_closed_club_are_refused() {
    let server = Server::with(&["--share"]);
    let (emile, id) = member(&server, "Émile");
    emile.assert_refuses("join_club", json!({"name": "Other"}), 409, "already joined the club, as Émile");
    let newcomer = server.browser();
    newcomer.assert_refuses("join_club", json!({"name": "e\u{301}mile"}), 409, "already taken");
    newcomer.assert_refuses("join_club", json!({"name": " \n"}), 400, "name is empty");
    newcomer.assert_refuses("join_club", json!({"name": "x".repeat(41)}), 400, "at most 40");
    newcomer.assert_refuses("challenge", json!({"variant": "chess"}), 403, "Join the club");
    for function in ["close_club", "rename_member", "seat_link"] {
        emile.assert_refuses(function, json!({"closed": true, "member": id, "name": "X"}), 403, "owner");
    }
    newcomer.assert_refuses("remove_member", json!({"member": id}), 403, "owner");

    server.owner().call("close_club", json!({"closed": true}));
    newcomer.assert_refuses("join_club", json!({"name": "New"}), 403, "closed");
    assert_eq!(
        [
            club(&newcomer)["members"].as_array().unwrap().len(),
            club(&emile)["members"].as_array().unwrap().len()
        ],
        [0, 1]
    );
}

#[test]
fn a_challenge_reaches_its_member_and_only_they_can_answer_it() {
    let server = Server::with(&["--share"]);
    let [(ann, ann_id), (bob, bob_id), (cat, _)] = ["Ann", "Bob", "Cat"].map(|name| member(&server, name));
    let mut news = bob.listen(json!({"news": true}));
    let request = json!({"to": bob_id, "variant": "checkers", "level_start": true});
    let made = ann.call("challenge", request.clone());
    assert_eq!(news.until("club-news", |news| news["challenges"] != json!([]))["challenges"][0], made);
    assert_eq!(club(&cat)["challenges"], json!([]));
    let accept = json!({"id": made["id"], "accept": true});
    cat.assert_refuses("answer_challenge", accept.clone(), 409, "no longer open");
    ann.assert_refuses("answer_challenge", accept.clone(), 409, "your own");

    bob.call("answer_challenge", json!({"id": made["id"], "accept": false}));
    assert_eq!(club(&ann)["challenges"][0]["is_declined"], true);
    bob.assert_refuses("answer_challenge", accept, 409, "no longer open");

    let again = ann.call("challenge", request);
    let id = bob.call("answer_challenge", json!({"id": again["id"], "accept": true}));
    news.until("club-news", |news| news["games"] == json!([id]));
    assert_eq!(ann.game(&id)["turn"], "white", "a ballot has three moves");

    ann.assert_refuses("challenge", json!({"to": ann_id, "variant": "chess"}), 400, "yourself");
    ann.assert_refuses("challenge", json!({"variant": "chess", "level_start": true}), 400, "no level starts");
    for base in 1..=3 {
        ann.call("challenge", json!({"variant": "chess", "clock": {"base": base}}));
    }
    ann.assert_refuses("challenge", json!({"variant": "chess"}), 429, "at most 3");
}

#[test]
fn club_games_have_a_rating_of_their_own_which_outlives_them() {
    let mut server = Server::with(&["--share"]);
    let [(mut ann, ann_id), (bob, _)] = ["Ann", "Bob"].map(|name| member(&server, name));
    let id = beat(&ann, &bob);
    let change = ann.call("rating_change", json!({"id": id}));
    assert_eq!([&change["before"], &change["after"]], [1_500, 1_662]);
    assert_eq!(ann.call("progress", json!({"variant": "chess"}))["history"], json!([]));

    // A rematch counts too, but a game that is given up before both have moved does not.
    for player in [&ann, &bob] {
        player.call("offer", json!({"id": id, "kind": "rematch"}));
    }
    let rematch = ann.game(&id)["friends"]["rematch"].clone();
    assert_eq!(club(&ann)["games"], json!([rematch]));
    ann.call("resign", json!({"id": rematch, "color": ann.game(&rematch)["seats"][0]}));
    beat(&ann, &bob);

    ann.assert_refuses("delete", json!({"id": id}), 403, "not yours alone");
    server.owner().call("delete", json!({"id": id}));
    server.restart_with(&["--share"], &mut [&mut ann]);
    let tally = json!({"won": 2, "drawn": 0, "lost": 0});
    assert_eq!(club(&ann)["members"][0]["ratings"][0]["tally"], tally);
    let records = ann.call("head_to_head", json!({"member": ann_id}));
    assert_eq!(records, json!([{"opponent": "Bob", "variant": "chess", "tally": tally}]));
}

#[test]
fn the_owner_renames_and_removes_a_member_who_keeps_their_rating_on_coming_back() {
    let server = Server::with(&["--share"]);
    let [(ann, ann_id), (bob, _)] = ["Ann", "Bob"].map(|name| member(&server, name));
    beat(&ann, &bob);
    let owner = server.owner();
    owner.assert_refuses("rename_member", json!({"member": ann_id, "name": "BOB"}), 409, "already taken");
    assert_eq!(
        each(&owner.call("rename_member", json!({"member": ann_id, "name": "Zoe"}))["members"], "name"),
        ["Bob", "Zoe"]
    );
    assert_eq!(each(&owner.call("remove_member", json!({"member": ann_id}))["members"], "name"), ["Bob"]);
    assert_eq!(club(&ann)["me"], Value::Null);
    assert_eq!(ann.call("join_club", json!({"name": "Ann"}))["members"][0]["ratings"][0]["rating"], 1_662);
}

#[test]
fn a_lost_seat_moves_to_a_new_phone_in_the_middle_of_a_game_and_nothing_private_moves_with_it() {
    let server = Server::with(&["--share"]);
    let [(ann, ann_id), (bob, _)] = ["Ann", "Bob"].map(|name| member(&server, name));
    ann.new_game(human(), human());
    let (id, white, black) = challenge(&ann, &bob);
    white.play(&id, "e2e4");
    black.play(&id, "e7e5");
    let seats = ann.game(&id)["seats"].clone();

    let (new_phone, _) = member(&server, "Ann again");
    let link = server.owner().call("seat_link", json!({"member": ann_id}));
    let secret = json!({"secret": link["url"].as_str().unwrap().split_once("seat=").unwrap().1});
    bob.assert_refuses("take_back_seat", secret.clone(), 409, "has played in the club as Bob");
    let seen = new_phone.call("take_back_seat", secret.clone());
    assert_eq!((&seen["me"], each(&seen["members"], "name")), (&ann_id, vec!["Ann", "Bob"]));
    assert_eq!([&new_phone.game(&id)["seats"], &ann.game(&id)["seats"]], [&seats, &json!([])]);
    assert_eq!(new_phone.call("games", json!({}))["total"], 1);
    server.browser().assert_refuses("take_back_seat", secret, 404, "has been used");
}

#[test]
fn a_guest_may_keep_only_so_many_played_games() {
    let server = Server::with(&["--share"]);
    let (guest, _) = member(&server, "Ann");
    guest.new_game(human(), human());
    run_sql(
        server.data.path(),
        "CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5000)
             SELECT games.* FROM games, numbers;
         UPDATE copies SET id = 'copy' || rowid;
         INSERT INTO games SELECT * FROM copies",
    );
    let setup = json!({"variant": "chess", "white": "human", "black": "human"});
    guest.assert_refuses("new_game", setup.clone(), 429, "at most 5000 played games");
    guest.assert_refuses("challenge", json!({"variant": "chess"}), 429, "at most 5000 played games");
    server.browser().call("new_game", setup);
}
