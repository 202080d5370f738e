use serde_json::{Value, json};

use crate::human;
use crate::review::{finished_game, report};
use crate::server::{Server, hoplite};

fn movetext(pgn: &str) -> String {
    Vec::from_iter(pgn.split_once("\n\n").unwrap().1.split_whitespace()).join(" ")
}

/// The moves of a game's download, with its notes and marks but not its scores.
fn download(server: &Server, id: &Value) -> String {
    let text = movetext(server.get(&format!("/game/{}/pgn", id.as_str().unwrap())).body());
    model::without_commands(&text).replace("{} ", "").replace("{ ", "{")
}

#[test]
fn notes_belong_to_their_game_and_leave_its_moves_its_result_and_its_review_alone() {
    let mut server = Server::start();
    let id = finished_game(&server, "chess", None, "e2e4 e7e5");
    let game = server.game(&id);
    let found = report(&server, &id);
    let items = json!([{"move": "e2e4"}, {"comment": "mine"}, {"move": "e7e5"}, {"move": "g1f3"}]);
    let saved = server.call("save_notes", json!({"id": id, "revision": 0, "items": items}));
    assert_eq!(
        [&saved["id"], &saved["notes_revision"], &saved["is_reviewed"]],
        [&id, &json!(1), &json!(true)]
    );
    server.assert_refuses(
        "save_notes",
        json!({"id": id, "revision": 0, "items": []}),
        409,
        "saved elsewhere",
    );
    server.assert_refuses(
        "save_notes",
        json!({"id": id, "revision": 1, "items": [{"move": "e2e5"}]}),
        400,
        "illegal",
    );

    server.kill_and_restart();
    let written = "1. e4 {mine} 1... e5 (1... e5 2. Nf3) 0-1";
    assert_eq!((server.game(&id), report(&server, &id), &*download(&server, &id)), (game, found, written));
    let list = server.call("games", json!({}));
    assert_eq!((&list["total"], &list["games"][0]["has_notes"]), (&json!(1), &json!(true)));
    let export =
        String::from_utf8(hoplite(server.data.path()).arg("export").output().unwrap().stdout).unwrap();
    assert_eq!((&*movetext(&export), &server.import(&export)["skipped"]), (written, &json!(1)));
}

#[test]
fn notes_follow_a_game_that_goes_on_and_are_private_to_their_author() {
    let server = Server::with(&["--share"]);
    let author = server.browser();
    let other = server.browser();
    let id = author.new_game(human(), human());
    author.play(&id, "e2e4");
    let notes =
        json!({"id": id, "revision": 0, "items": [{"move": "e2e4"}, {"glyph": 2}, {"move": "g7h7r"}]});
    other.assert_refuses("save_notes", notes.clone(), 403, "your own");
    author.call("save_notes", notes);
    author.call("play", json!({"id": id, "ply": 1, "code": "e7e5"}));
    let path = format!("/game/{}/pgn", id.as_str().unwrap());
    assert_eq!(
        [&author, &other].map(|reader| movetext(reader.get(&path).body())),
        ["1. e4 $2 e5 (1... gxh7=R) *", "1. e4 e5 *"]
    );
    assert_eq!(author.call("study", json!({"id": id}))["items"][1], json!({"glyph": 2}));
    author.call("restart", json!({"id": id}));
    assert_eq!(movetext(author.get(&path).body()), "*");
}

#[test]
fn a_download_has_the_review_beside_the_marks_that_the_game_came_with() {
    let server = Server::start();
    for (round, (mark, glyph)) in [("", "$4"), ("??", "$4"), ("!", "$1")].into_iter().enumerate() {
        let id =
            server.import(&format!("[Round \"{round}\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6{mark} 4. Qxf7# 1-0"))
                ["first"]
                .clone();
        let found = report(&server, &id);
        let better =
            found["faults"].as_array().unwrap().last().unwrap()["better"][0]["notation"].as_str().unwrap();
        let verdict = format!("Nf6 {glyph} {{Blunder. This ignores the threat of checkmate by 4. Qxf7#.");
        let text = download(&server, &id);
        assert!(text.contains(&verdict) && text.contains(&format!("}} (3... {better} ")), "{text}");
        assert_eq!(
            server.import(server.get(&format!("/game/{}/pgn", id.as_str().unwrap())).body())["skipped"],
            1
        );
    }
}
