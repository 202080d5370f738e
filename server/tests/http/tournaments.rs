//! Tournaments, played through the API. The pairing rules themselves are tested in the backend.

use serde_json::{Value, json};

use crate::client::Client;
use crate::each;
use crate::server::Server;

/// A tournament with its organiser, who does not play, and a browser for each player.
pub struct Evening {
    pub id: Value,
    pub organiser: Client,
    pub players: Vec<Client>,
}

/// A Swiss of standard chess, with the fields of `changes` in place of the usual ones.
fn settings(changes: &Value) -> Value {
    let mut settings =
        json!({"name": "Friday", "variant": "chess", "system": "swiss", "rounds": 1, "clock": {"base": 600}});
    settings.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    settings
}

impl Evening {
    pub fn new(server: &Server, changes: &Value, names: &[&str]) -> Evening {
        let organiser = server.browser();
        let id = organiser.call("new_tournament", settings(changes))["id"].clone();
        let mut evening = Evening { id, organiser, players: Vec::new() };
        names.iter().for_each(|name| evening.join(server, name));
        evening
    }

    fn join(&mut self, server: &Server, name: &str) {
        let player = server.browser();
        player.call("join_tournament", json!({"id": self.id, "name": name}));
        self.players.push(player);
    }

    pub fn seen_by(&self, client: &Client) -> Value {
        client.call("tournament", json!({"id": self.id}))
    }

    pub fn next_round(&self) -> Value {
        self.organiser.call("next_round", json!({"id": self.id}))
    }

    /// Ends every game of the round. Whoever joined later resigns.
    pub fn finish_round(&self) {
        for player in self.players.iter().rev() {
            let id = self.seen_by(player)["my_game"].clone();
            if !id.is_null() {
                player.call("resign", json!({"id": id, "color": player.game(&id)["seats"][0]}));
            }
        }
    }

    pub fn wait_until(&self, condition: impl Fn(&Value) -> bool) -> Value {
        self.organiser.listen(json!({"tournament": self.id})).until("tournament", condition)
    }

    fn download(&self, extension: &str) -> String {
        self.organiser.get(&format!("/tournament/{}/{extension}", self.id.as_str().unwrap())).into_body()
    }

    /// The first round's one game, with White and Black.
    fn only_game(&self) -> (Value, &Client, &Client) {
        let id = self.next_round()["rounds"][0][0]["game"].clone();
        let [first, second] = [&self.players[0], &self.players[1]];
        if first.game(&id)["seats"][0] == "white" { (id, first, second) } else { (id, second, first) }
    }
}

fn points(tournament: &Value) -> Vec<(&str, f64)> {
    let standings = tournament["standings"].as_array().unwrap().iter();
    standings.map(|entry| (entry["name"].as_str().unwrap(), entry["points"].as_f64().unwrap())).collect()
}

#[test]
fn a_round_robin_is_played_to_its_end_and_downloaded_in_every_game_even_on_a_private_server() {
    for (variant, flags) in [("sacrifice", &["--share"][..]), ("chess", &[]), ("checkers", &["--share"])] {
        let server = Server::with(flags);
        let changes = json!({"variant": variant, "system": "round-robin", "level_start": variant != "chess"});
        let evening = Evening::new(&server, &changes, &["Ann", "=1+1", "Čapek, \"K\""]);
        for _ in 0..3 {
            evening.next_round();
            evening.finish_round();
        }
        let end = evening.seen_by(&evening.players[0]);
        assert_eq!(points(&end), [("Ann", 2.0), ("=1+1", 1.0), ("Čapek, \"K\"", 0.0)]);
        assert_eq!([&end["is_over"], &end["my_game"]], [&json!(true), &Value::Null]);
        assert_eq!(end["starts"].as_array().unwrap().len(), if variant == "chess" { 0 } else { 3 });
        evening.organiser.assert_refuses("next_round", json!({"id": evening.id}), 409, "no round left");

        let games = evening.download("pgn");
        assert_eq!(
            [games.matches("[Event \"Friday\"]").count(), games.matches("[FEN ").count()],
            [3, end["starts"].as_array().unwrap().len()]
        );
        assert_eq!(Server::start().import(&games)["stored"], 3);
        let table = evening.download("csv");
        assert!(
            table.contains("\n2,2,'=1+1,1,2,0,1,") && table.contains(",\"Čapek, \"\"K\"\"\","),
            "{table}"
        );
    }
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    let server = Server::with(&["--share"]);
    for (changes, cause) in [
        (json!({"rounds": 0}), "number of rounds must be from 1 to 20"),
        (json!({"rounds": 21}), "number of rounds must be from 1 to 20"),
        (json!({"name": " "}), "name is empty"),
        (json!({"system": "knockout"}), "knockout"),
        (json!({"clock": {"base": 0}}), "base time"),
        (json!({"pause": 9_999}), "pause"),
        (json!({"filler": 4, "over_the_board": true}), "real board"),
    ] {
        server.browser().assert_refuses("new_tournament", settings(&changes), 400, cause);
    }
    let mut evening = Evening::new(&server, &json!({"rounds": 2}), &[]);
    let id = json!({"id": evening.id});
    evening.organiser.assert_refuses("next_round", id.clone(), 409, "at least 2 players");
    evening.join(&server, "Ann");
    evening.join(&server, "Bob");
    evening.organiser.assert_refuses("next_round", id.clone(), 409, "too many rounds");
    let as_ann = json!({"id": evening.id, "name": "ANN", "round": 1, "board": 1, "result": "drawn", "attendance": "withdrawn"});
    server.browser().assert_refuses("join_tournament", as_ann.clone(), 409, "already taken");
    evening.players[0].assert_refuses("join_tournament", id.clone(), 409, "already joined");
    for function in
        ["next_round", "set_result", "add_player", "set_attendance", "end_tournament", "delete_tournament"]
    {
        evening.players[1].assert_refuses(function, as_ann.clone(), 403, "organiser");
    }
    evening.organiser.assert_refuses("set_result", as_ann, 404, "no game on board 1");
    server.assert_refuses("tournament", json!({"id": "nothing"}), 404, "no tournament");
    assert_eq!(each(&server.call("club", json!({}))["members"], "name"), ["Ann", "Bob"]);

    evening.join(&server, "Cat");
    server.owner().call("next_round", id.clone());
    evening.organiser.assert_refuses("next_round", id.clone(), 409, "not over");
    evening.organiser.assert_refuses("delete_tournament", id, 409, "being played");
}

#[test]
fn a_tournament_holds_128_players_and_a_guest_runs_at_most_five() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({"rounds": 9}), &[]);
    for number in 0..128 {
        evening.organiser.call("add_player", json!({"id": evening.id, "name": format!("Player {number}")}));
    }
    server.browser().assert_refuses(
        "join_tournament",
        json!({"id": evening.id, "name": "Late"}),
        409,
        "at most 128",
    );
    assert_eq!(evening.next_round()["rounds"][0].as_array().unwrap().len(), 64);
    for _ in 0..4 {
        evening.organiser.call("new_tournament", settings(&json!({})));
    }
    evening.organiser.assert_refuses("new_tournament", settings(&json!({})), 429, "at most 5 tournaments");
    evening.organiser.call("delete_tournament", json!({"id": evening.id}));
    evening.organiser.call("new_tournament", settings(&json!({})));
}

#[test]
fn rounds_follow_by_themselves_while_people_join_late_sit_out_and_withdraw() {
    let server = Server::with(&["--share"]);
    let mut evening =
        Evening::new(&server, &json!({"rounds": 3, "pause": 0}), &["Ann", "Bob", "Cat", "Dan", "Eve"]);
    let bye = evening.next_round()["rounds"][0][2].clone();
    assert_eq!([&bye["white"], &bye["black"]], [&json!("Eve"), &Value::Null]);
    evening.join(&server, "Fay");
    evening.players[0].call("set_attendance", json!({"id": evening.id, "attendance": "sitting-out"}));
    evening
        .organiser
        .call("set_attendance", json!({"id": evening.id, "attendance": "withdrawn", "name": "bob"}));
    let mut paired = Vec::new();
    for round in [2, 3] {
        // The last game to end is the organiser's, so that no game of the next round is resigned by mistake.
        for board in [1, 2] {
            evening.organiser.call(
                "set_result",
                json!({"id": evening.id, "round": round - 1, "board": board, "result": "drawn"}),
            );
        }
        let now = evening.wait_until(|tournament| tournament["rounds"].as_array().unwrap().len() == round);
        let games = now["rounds"][round - 1].as_array().unwrap().iter();
        let mut names =
            Vec::from_iter(games.flat_map(|game| [&game["white"], &game["black"]]).filter_map(Value::as_str));
        names.sort_unstable();
        paired.push(names.join(" "));
    }
    assert_eq!(paired, ["Cat Dan Eve Fay", "Ann Cat Dan Eve Fay"]);
    server.browser().assert_refuses(
        "join_tournament",
        json!({"id": evening.id, "name": "Gus"}),
        409,
        "last round",
    );
}

#[test]
fn a_player_who_makes_no_first_move_forfeits_and_an_offer_does_not_put_that_off() {
    let server = Server::with(&["--share"]);
    let absent = Evening::new(&server, &json!({"first_move": 1}), &["Ann", "Bob"]);
    absent.next_round();
    let end = absent.wait_until(|tournament| tournament["is_over"] == true);
    assert_eq!(
        (&end["rounds"][0][0]["result"], points(&end)),
        (&json!("white-forfeited"), vec![("Bob", 1.0), ("Ann", 0.0)])
    );
    assert_eq!(server.call("club", json!({}))["members"][1]["ratings"], json!([]));

    let evening = Evening::new(&server, &json!({"first_move": 600}), &["Ann", "Bob"]);
    let (id, white, black) = evening.only_game();
    white.play(&id, "e2e4");
    black.listen(json!({})).let_pass(std::time::Duration::from_millis(300));
    let before = black.game(&id)["first_move_millis"].as_u64().unwrap();
    assert!(
        black.call("offer", json!({"id": id, "kind": "draw"}))["first_move_millis"].as_u64().unwrap()
            <= before
    );
    assert_eq!(black.play(&id, "e7e5")["first_move_millis"], Value::Null);
}

#[test]
fn the_organiser_ends_a_game_corrects_its_result_and_enters_one_from_a_real_board() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({"rounds": 3}), &["Ann", "Bob", "Cat"]);
    evening.organiser.call("add_player", json!({"id": evening.id, "name": "Dan"}));
    let round = evening.next_round()["rounds"][0].clone();
    assert_eq!([&round[1]["white"], &round[1]["game"]], [&json!("Dan"), &Value::Null]);
    let set = |board: u32, result: &str| {
        evening
            .organiser
            .call("set_result", json!({"id": evening.id, "round": 1, "board": board, "result": result}))
    };
    set(1, "white-won");
    assert_eq!(server.game(&round[0]["game"])["outcome"], "adjudication");
    set(2, "drawn");
    assert_eq!(points(&set(1, "black-won")), [("Cat", 1.0), ("Bob", 0.5), ("Dan", 0.5), ("Ann", 0.0)]);
    assert_eq!(server.call("club", json!({}))["members"][2]["ratings"][0]["rating"], 1_662);
    let games = evening.download("pgn");
    assert!(
        games.contains("[Result \"0-1\"]") && games.contains("[Round \"1.2\"]\n[White \"Dan\"]"),
        "{games}"
    );
    assert_eq!(evening.organiser.call("end_tournament", json!({"id": evening.id}))["is_over"], true);
}

#[test]
fn the_engine_fills_an_odd_seat_and_gives_no_takeback() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({"filler": 2}), &["Ann", "Bob", "Cat"]);
    let board = evening.next_round()["rounds"][0][1].clone();
    assert_eq!([&board["white"], &board["black"]], ["Recruit (level 2)", "Bob"]);
    let (id, bob) = (&board["game"], &evening.players[1]);
    let game = bob.wait_for(id, |game| game["ply"] == 1);
    assert_eq!([&game["is_host"], &game["is_rated"]], [false, false]);
    bob.play(id, "g8f6");
    for function in ["undo", "restart", "unrate"] {
        bob.assert_refuses(function, json!({"id": id, "ply": 2, "aid": "coach"}), 403, "tournament game");
    }
    bob.assert_refuses("delete", json!({"id": id}), 403, "not yours alone");
    evening.finish_round();
    assert!(points(&evening.seen_by(bob)).contains(&("Recruit (level 2)", 1.0)));
}

#[test]
fn a_running_game_has_no_takeback_and_nobody_gets_help_with_it() {
    let server = Server::with(&["--share", "--grace", "0"]);
    let evening = Evening::new(&server, &json!({}), &["Ann", "Bob"]);
    let (id, white, black) = evening.only_game();
    white.assert_refuses("abort", json!({"id": id}), 403, "cannot be aborted");
    let moves = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5a4"];
    let hint = |plies: usize| json!({"variant": "chess", "moves": moves[..plies]});
    white.play(&id, moves[0]);
    black.assert_refuses("hint", hint(1), 403, "tournament game");
    server.browser().call("explore", json!({"variant": "chess", "moves": ["e4"], "source": "theory"}));
    for (ply, code) in moves.iter().enumerate().skip(1) {
        [white, black][ply % 2].play(&id, code);
    }
    for function in ["offer", "claim"] {
        white.assert_refuses(function, json!({"id": id, "kind": "takeback"}), 403, "tournament game");
    }
    let stranger = server.browser();
    for (client, plies) in [(black, 7), (black, 5), (&stranger, 7), (&stranger, 6), (&server.owner(), 7)] {
        client.assert_refuses("hint", hint(plies), 403, "tournament game");
    }
    let candidate_line = [&moves[..], &["g8f6"]].concat();
    let after_a_candidate = server.call("inspect", json!({"variant": "chess", "moves": candidate_line}));
    stranger.assert_refuses(
        "hint",
        json!({"variant": "chess", "fen": after_a_candidate["fen"]}),
        403,
        "tournament game",
    );
    let mirror =
        json!({"variant": "chess", "fen": black.game(&id)["fen"], "white": "human", "black": {"level": 9}});
    let mirror = stranger.call("new_game", mirror)["id"].clone();
    assert_eq!(stranger.wait_for(&mirror, |game| game["fault"].is_string())["ply"], 0);
    let refusal = stranger.listen(json!({"analyse": hint(7)})).until("error", |_| true);
    assert!(refusal["message"].as_str().unwrap().contains("tournament game"));
    evening.finish_round();
    stranger.call("hint", hint(7));
    stranger.wait_for(&mirror, |game| game["ply"] == 1);
}

#[test]
fn a_game_that_returns_to_the_start_does_not_silence_the_engine_for_others() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({}), &["Ann", "Bob"]);
    let (id, white, black) = evening.only_game();
    for (ply, code) in "g1f3 g8f6 f3d4 f6d5 d4f3 d5f6 f3g1 f6g8".split(' ').enumerate() {
        [white, black][ply % 2].play(&id, code);
    }
    server.browser().call("explore", json!({"variant": "chess", "moves": ["e4", "e5"], "source": "theory"}));
}

#[test]
fn a_member_who_is_removed_before_the_first_round_leaves_the_standings_and_a_challenge_waits_for_the_round() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({"rounds": 5}), &["Ann", "Bob", "Rude"]);
    server.owner().call("remove_member", json!({"member": 3}));
    let shortened = evening.organiser.call("set_rounds", json!({"id": evening.id, "rounds": 1}));
    assert_eq!(each(&shortened["standings"], "name"), ["Ann", "Bob"]);
    let challenge = evening.players[0].call("challenge", json!({"variant": "chess"}));
    evening.next_round();
    evening.organiser.assert_refuses("set_rounds", json!({"id": evening.id, "rounds": 2}), 409, "fixed");

    let (cat, _) = crate::club::member(&server, "Cat");
    let accept = json!({"id": challenge["id"], "accept": true});
    cat.assert_refuses("answer_challenge", accept.clone(), 409, "Ann is playing a tournament game");
    evening.finish_round();
    cat.call("answer_challenge", accept);
}

#[test]
fn one_socket_brings_every_board_of_each_round_and_a_players_socket_brings_their_game() {
    let server = Server::with(&["--share"]);
    let evening = Evening::new(&server, &json!({"rounds": 2}), &["Ann", "Bob", "Cat", "Dan"]);
    let mut wall = server.browser().listen(json!({"tournament": evening.id, "boards": true}));
    let mut news = evening.players[0].listen(json!({"news": true}));
    for round in 0..2 {
        let first_board = evening.next_round()["rounds"][round][0].clone();
        let id = &first_board["game"];
        assert_eq!(
            wall.until("boards", |boards| each(boards, "id").contains(&id.as_str().unwrap()))
                .as_array()
                .unwrap()
                .len(),
            2
        );
        let own_game = evening.seen_by(&evening.players[0])["my_game"].clone();
        news.until("club-news", |news| news["games"] == json!([own_game]));
        evening
            .players
            .iter()
            .find(|player| player.game(id)["seats"] == json!(["white"]))
            .unwrap()
            .play(id, "e2e4");
        let board = wall.until("boards", |boards| boards[0]["ply"] == 1)[0].clone();
        assert_eq!(
            [&board["names"]["white"], &board["last_move"]],
            [&first_board["white"], &json!(["e2", "e4"])]
        );
        assert!(board["squares"].as_str().unwrap().starts_with("RNBQKBNRPPPP.PPP............P..."));
        evening.finish_round();
    }
}
