use serde_json::json;

use crate::friends::Match;
use crate::server::Server;
use crate::{each, human};

#[test]
fn games_are_filtered_paged_and_deleted() {
    let server = Server::start();
    let many: String =
        (0..30).map(|round| format!("[Event \"Cup {round}\"]\n[White \"RÉTI\"]\n1. e4 1-0\n")).collect();
    assert_eq!(server.import(&many)["stored"], 30);
    let own = server.new_game(human(), json!({"level": 2}));
    for (filter, total) in [
        (json!({}), 31),
        (json!({"text": "réti  29"}), 1),
        (json!({"text": "%' OR 1=1 --"}), 0),
        (json!({"text": "recruit", "standing": "ongoing", "variant": "sacrifice"}), 1),
        (json!({"kind": "imported", "standing": "white-won"}), 30),
        (json!({"standing": "drawn"}), 0),
    ] {
        assert_eq!(server.call("games", json!({"filter": filter}))["total"], total, "{filter}");
    }
    assert_eq!(server.call("games", json!({}))["games"][0]["id"], own);
    assert_eq!(each(&server.call("games", json!({"offset": 29}))["games"], "event"), ["Cup 1", "Cup 0"]);

    let mut watcher = server.listen(json!({"game": own}));
    watcher.until("snapshot", |_| true);
    server.call("delete", json!({"id": own}));
    assert_eq!(watcher.until("error", |_| true)["kind"], "not-found");
    server.assert_refuses("play", json!({"id": own, "ply": 0, "code": "e2e4"}), 404, "no game");
    assert_eq!(server.call("games", json!({}))["total"], 30);
}

#[test]
fn an_import_keeps_the_good_games_with_their_notes_and_reports_the_bad() {
    let server = Server::start();
    let done =
        server.import("1. e5 *\n\n[White \"A\"]\n{Intro} 1. e4! {[%clk 0:01:00] fine} (1. d4 {or} d5) e5 *");
    assert_eq!((&done["stored"], &done["refused"]), (&json!(1), &json!(1)));
    assert!(done["messages"][0].as_str().unwrap().starts_with("game 1, line 1: illegal move 1. e5"));
    let game = server.game(&done["first"]);
    assert_eq!(
        game["notes"],
        json!([
            {"ply": 0, "glyphs": "", "text": "Intro"},
            {"ply": 1, "glyphs": "!", "text": "fine (1. d4 {or} 1... d5)"},
        ])
    );
    assert_eq!((&game["outcome"], &game["seats"]), (&json!("unfinished"), &json!([])));
    server.assert_refuses("restart", json!({"id": game["id"]}), 409, "imported");
}

#[test]
fn a_played_game_with_hostile_names_comes_back_from_its_own_pgn() {
    let server = Server::start();
    let name = r#"x"] [Result "1-0"] <b>\"#;
    let game = Match::begin(&server, json!({"name": name, "clock": {"base": 600}}));
    let mated = game.play("f2g2b e7e5 h2h3 d8h4");
    let download = server.get(&format!("/game/{}/pgn", game.id.as_str().unwrap()));
    let pgn = download.body();
    assert!(
        pgn.contains(
            "[Variant \"Sacrifice\"]\n[TimeControl \"600+0\"]\n\n1. fxg2=B {[%clk 0:10:00]} 1... e5"
        ),
        "{pgn}"
    );

    let copy = server.game(&server.import(pgn)["first"]);
    for field in ["names", "variant", "history", "outcome", "winner"] {
        assert_eq!(copy[field], mated[field], "{field}");
    }
    assert_eq!(server.get("/games.pgn").body(), &pgn.repeat(2));
    assert_eq!(server.get("/games.pgn?kind=imported").body(), pgn);
}

#[test]
fn a_damaged_game_hides_no_other() {
    let server = Server::start();
    let ids = [(); 2].map(|()| server.new_game(human(), human()));
    let database = rusqlite::Connection::open(server.data.path().join("hoplite.db")).unwrap();
    database.execute("UPDATE games SET moves = 'e2e9' WHERE id = ?", [ids[0].as_str()]).unwrap();
    assert_eq!(server.call("games", json!({}))["games"][1]["event"], "This game is damaged");
    let all = server.get("/games.pgn").into_body();
    assert!(all.matches("[Event ").count() == 1 && all.contains("is damaged, and is left out"), "{all}");
    server.call("delete", json!({"id": ids[0]}));
}
