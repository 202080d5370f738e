use serde_json::json;

use crate::server::Server;
use crate::{human, slow_engine};

#[test]
fn a_bad_move_names_its_cause_and_changes_nothing() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let before = server.play(&id, "e2e4 e7e5");
    for (ply, code, status, cause) in [
        (2, "e4e5", 400, "the pawn on e4 cannot move to e5"),
        (2, "a2b2q", 400, "a sacrifice must name a rook or a bishop"),
        (2, "a7a6", 400, "it is White's turn"),
        (2, "<b>é", 400, "is not a move"),
        (2, "", 400, "is not a move"),
        (1, "e7e5", 409, "stale"),
        (3, "g1f3", 409, "stale"),
    ] {
        server.assert_refuses("play", json!({"id": id, "ply": ply, "code": code}), status, cause);
    }
    for ply in [1, 3] {
        server.assert_refuses("undo", json!({"id": id, "ply": ply}), 409, "stale");
        server.assert_refuses("restart", json!({"id": id, "ply": ply}), 409, "stale");
    }
    assert_eq!(server.game(&id), before);
}

#[test]
fn nobody_acts_for_the_engine_or_after_the_end() {
    let server = Server::start();
    let id = server.new_game(slow_engine(), human());
    server.assert_refuses("play", json!({"id": id, "ply": 0, "code": "e2e4"}), 409, "the engine's turn");
    server.assert_refuses("resign", json!({"id": id, "color": "white"}), 409, "Only a person");
    server.assert_refuses("step", json!({"id": id}), 409, "two engines");

    let drawn = server.new_game(human(), human());
    server.play(&drawn, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    server.assert_refuses("play", json!({"id": drawn, "ply": 8, "code": "e2e4"}), 409, "The game is over");
}

#[test]
fn a_bad_set_up_names_its_cause() {
    let server = Server::start();
    for (field, value, cause) in [
        ("variant", json!("atomic"), "'atomic' is not a variant"),
        ("fen", json!("8/8/8/8/8/8/8/K7 w"), "Black has no king"),
        ("clock", json!({"base": 0}), "base time in seconds must be from 1"),
        ("clock", json!({"base": 60, "increment": 999}), "increment"),
        ("clock", json!({"base": 60, "inc": 1}), "unknown field `inc`"),
        ("name", json!("x".repeat(41)), "at most 40 letters"),
        ("white", json!("robot"), "robot"),
        ("white", json!({"level": 99}), "there is no level 99"),
        ("white", json!({"level": -1}), "there is no level -1"),
        ("black", json!({"custom": {"depth": 0, "millis": 100}}), "depth must be from 1"),
        ("black", json!({"custom": {"depth": 5, "millis": 999_999}}), "thinking time"),
    ] {
        let mut request = json!({"variant": "chess", "white": "human", "black": "human"});
        request[field] = value;
        server.assert_refuses("new_game", request, 400, cause);
    }
    server.assert_refuses(
        "inspect",
        json!({"variant": "chess", "moves": ["e2d2r"]}),
        400,
        "has no sacrifice",
    );
    server.assert_refuses(
        "hint",
        json!({"variant": "chess", "fen": "k7/8/1Q6/8/8/8/8/7K b"}),
        409,
        "no legal move",
    );
}

#[test]
fn a_malformed_request_names_its_cause() {
    let server = Server::start();
    server.assert_refuses("play", json!({"id": "x", "code": "e2e4"}), 400, "missing field `ply`");
    server.assert_refuses("play", json!({"id": "x", "ply": -1, "code": "e2e4"}), 400, "-1");
    server.assert_refuses("game", json!({"id": "'; DROP TABLE games; --"}), 404, "no game with the id");
    server.assert_refuses("nonsense", json!({}), 404, "not an API function");
    server.assert_refuses("inspect", json!({"variant": "chess", "fen": "8".repeat(263_000)}), 413, "at most");
    for body in ["", "{", "[1"] {
        assert_eq!(server.send("game", &[("accept", "text/html")], body).0, 400, "{body}");
    }
}

#[test]
fn the_socket_reports_what_it_cannot_do() {
    let server = Server::start();
    for (subscription, kind) in [
        (json!({"game": "none"}), "not-found"),
        (json!({"analyse": {"variant": "chess", "fen": "x"}}), "invalid"),
        (json!(7), "invalid"),
    ] {
        assert_eq!(server.listen(subscription).until("error", |_| true)["kind"], kind);
    }
}

#[test]
fn of_moves_racing_for_one_ply_exactly_one_is_played() {
    let server = &Server::start();
    let id = &server.new_game(human(), human());
    let mut statuses = std::thread::scope(|scope| {
        let race =
            |code| scope.spawn(move || server.post("play", json!({"id": id, "ply": 0, "code": code})).0);
        ["e2e4", "d2d4", "a2b2r", "g1f3"].map(race).map(|racer| racer.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    assert_eq!(server.game(id)["ply"], 1);
}
