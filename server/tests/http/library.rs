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

    assert_eq!(server.import(pgn)["skipped"], 1);
    let copy =
        server.game(&server.finish_import(server.send("import?keep_duplicates=true", &[], pgn).1)["first"]);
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

const THREE_GAMES: &str = "\
    [Event \"A\"][White \"Garry Kasparov\"][Date \"2023.04.09\"] 1. e4 -- 2. d4 d5 3. c4 *\n\
    [Event \"B\"][White \"Réti, Richard\"][Date \"2025-02-03\"] 1. Nf3 *\n\
    [Event \"C\"][White \"Reti 100%41\"][Date \"2025.02\"] 1. c4 e5 *\n";

#[test]
fn search_finds_what_people_type() {
    let server = Server::start();
    server.import(THREE_GAMES);
    for (text, events) in [
        ("Kasparov, Garry", "A"),
        ("Reti", "CB"),
        ("RÉTI", "CB"),
        ("%41", "C"),
        ("2023-04-09", "A"),
        ("9 Apr 2023", "A"),
        ("2025.02.03", "B"),
        ("february 2025", "CB"),
        ("reti 2023", ""),
    ] {
        let list = server.call("games", json!({"filter": {"text": text}}));
        assert_eq!(each(&list["games"], "event").concat(), events, "{text}");
    }
}

#[test]
fn games_are_sorted_and_a_null_move_does_not_shorten_one() {
    let server = Server::start();
    server.import(THREE_GAMES);
    for (sort, events) in
        [("newest", "BCA"), ("oldest", "ACB"), ("players", "ACB"), ("longest", "ACB"), ("shortest", "BCA")]
    {
        let list = server.call("games", json!({"filter": {"sort": sort}}));
        assert_eq!(each(&list["games"], "event").concat(), events, "{sort}");
    }
    assert_eq!(server.call("games", json!({}))["games"][2]["ply"], 5);
}

#[test]
fn many_games_are_downloaded_and_deleted_at_once() {
    let server = Server::start();
    server.import(THREE_GAMES);
    let list = server.call("games", json!({}));
    let ids = each(&list["games"], "id")[1..].join(",");
    assert_eq!(server.get(&format!("/games.pgn?ids={ids}")).body().matches("[Event ").count(), 2);
    server.assert_refuses(
        "delete_games",
        json!({"filter": {"text": "reti"}, "total": 1}),
        409,
        "now finds 2 games",
    );
    assert_eq!(server.call("delete_games", json!({"filter": {"text": "reti"}, "total": 2}))["deleted"], 2);
    assert_eq!(each(&server.call("games", json!({}))["games"], "event"), ["A"]);
}
