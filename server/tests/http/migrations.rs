//! Databases from earlier releases open with nothing lost.

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::each;
use crate::server::{Server, assert_fails, hoplite, run_sql};

#[test]
fn a_database_of_format_one_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), include_str!("../data/format-1.sql"));
    let server = Server::on(data, &[]);

    let resigned = server.game(&json!("resigned"));
    assert_eq!(each(&resigned["history"], "notation"), ["exd2=R", "e5"]);
    assert_eq!((&resigned["black"], &resigned["winner"]), (&json!({"level": 4}), &json!("black")));
    let paused = server.game(&json!("paused"));
    assert_eq!((&paused["variant"], &paused["paused"]), (&json!("chess"), &json!(true)));
    assert_eq!(paused["white"], json!({"custom": {"depth": 6, "millis": 500}}));
    assert_eq!(paused["fen"], "4k3/8/8/8/8/8/8/2KR4 b - - 4 20");

    let found = server.call("games", json!({"filter": {"text": "archer 2026.12", "kind": "engine"}}));
    assert_eq!(each(&found["games"], "id"), ["resigned"]);
    assert_eq!(server.call("undo", json!({"id": "resigned", "ply": 2}))["outcome"], "ongoing");
}

#[test]
fn a_database_of_format_two_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), include_str!("../data/format-2.sql"));
    let server = Server::on(data, &["--share"]);

    let cookie = [("cookie", "hoplite-visitor=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")];
    let (_, timed) = server.send("game", &cookie, r#"{"id": "timed"}"#);
    assert_eq!((&timed["seats"], &timed["names"]["black"]), (&json!(["black"]), &json!("Bo")));
    assert_eq!(
        (&timed["clock"]["millis"]["white"], &timed["friends"]["offers"][0]["by"]),
        (&json!(3_598_000), &json!("white"))
    );
    assert!(timed["clock"]["millis"]["black"].as_u64().unwrap() <= 3_590_000);
    assert_eq!(
        server.game(&json!("imported"))["notes"],
        json!([{"ply": 1, "glyphs": "!", "text": "best (1. d4)"}])
    );
    assert_eq!(server.owner().call("games", json!({}))["total"], 2);
}

#[test]
fn a_database_of_format_three_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), FORMAT_THREE);
    run_sql(data.path(), include_str!("../data/format-3-checkers.sql"));
    let server = Server::on(data, &[]);
    let checkers = server.game(&json!("checkers"));
    assert_eq!(
        [&checkers["fen"], &checkers["outcome"], &checkers["winner"]],
        ["B:W8,30:B", "no-moves", "white"]
    );
    assert_eq!(
        server.call("review", json!({"id": "imported"}))["report"]["faults"][0]["better"][0]["notation"],
        "d4"
    );
    assert_eq!(server.call("puzzle", json!({}))["training"]["all"]["solved"], 1);
}

#[test]
fn an_old_review_keeps_its_verdicts_until_it_is_redone_and_an_old_failed_puzzle_comes_back() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &[FORMAT_THREE, "INSERT INTO attempts VALUES ('', '037b3dbc', 0, 1, 1);"].concat());
    let server = Server::on(data, &[]);
    let old = crate::review::report(&server, &json!("imported"));
    assert_eq!(
        [&old["is_outdated"], &old["slope"], &old["faults"][0]["severity"], &old["faults"][0]["motif"]],
        [&json!(true), &json!(0.0087), &json!("blunder"), &json!("allowed-mate")]
    );
    server.call("review", json!({"id": "imported", "redo": true}));
    let new = crate::review::report(&server, &json!("imported"));
    assert_eq!((&new["is_outdated"], &new["faults"]), (&json!(false), &json!([])));
    assert_eq!(server.call("puzzle", json!({"set": "mistakes"}))["id"], "037b3dbc");
}

#[test]
fn a_database_of_format_eight_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &format_eight());
    let server = Server::on(data, &[]);
    assert!(server.get("/game/timed/pgn").body().contains("mine"));
    let report = crate::review::report(&server, &json!("imported"));
    assert_eq!(
        (&report["engine"], &report["faults"][0]["severity"]),
        (&json!("Hoplite 0.1.0, network 0"), &json!("mistake"))
    );
    assert_eq!(server.call("puzzle", json!({"set": "mistakes"}))["mistake"][1]["notation"], "e4");
    assert_eq!(server.call("lessons", json!({})), json!(["castling"]));
    let progress = server.call("progress", json!({}));
    assert_eq!(
        (&progress["profile"], &progress["next_level"]),
        (&json!({"name": "Al", "aliases": ["al_b"]}), &json!(7))
    );
}

#[test]
fn an_analysis_from_format_eight_becomes_a_study_of_one_chapter_at_its_old_address() {
    let data = TempDir::new().unwrap();
    let changes =
        "UPDATE games SET kind = 'analysis', event = 'My lines', white_name = NULL WHERE id = 'imported'";
    run_sql(data.path(), &(format_eight() + changes));
    let server = Server::on(data, &[]);
    assert_eq!(each(&server.call("studies", json!({})), "name"), ["My lines"]);
    let opened = server.call("study", json!({"id": "imported"}));
    let study = server.call("get_study", json!({"id": opened["source"]["study"]}));
    assert_eq!((each(&study["chapters"], "id"), &study["is_author"]), (vec!["imported"], &json!(true)));
    assert_eq!(opened["items"][0]["move"]["notation"], "e4");
    assert_eq!(server.get("/analysis/imported").status(), 200);
}

#[test]
fn format_eight_has_its_dates_read_again_and_its_failed_puzzles_not_counted_as_solved() {
    let data = TempDir::new().unwrap();
    let changes = "UPDATE games SET date = '3 OCT 2025', played_on = '' WHERE id = 'imported';
        INSERT INTO attempts VALUES ('', '037b3dbc', 0, 1, 1);";
    run_sql(data.path(), &(format_eight() + changes));
    let server = Server::on(data, &[]);
    let found = server.call("games", json!({"filter": {"text": "3 October 2025"}}));
    assert_eq!(each(&found["games"], "id"), ["imported"]);
    assert_eq!(server.call("puzzle", json!({}))["training"]["all"]["solved"], 1);

    // The mistake that was moved to its own table still goes with its game.
    server.call("delete", json!({"id": "imported"}));
    assert_eq!(server.call("training", json!({}))["due"], 0);
}

#[test]
fn a_checkers_game_from_format_eight_is_exported_as_pdn_three_and_is_still_known_as_a_duplicate() {
    let old = "[Result \"0-1\"]\n[GameType \"21\"]\n[FEN \"W:W22:B11,18\"]\n\n1... 22x15x8 0-1\n\n";
    let changes = format!(
        "UPDATE games SET variant = 'checkers', start_fen = 'W:W22:B11,18', moves = '22x15x8' WHERE id = 'imported';
        UPDATE documents SET pgn = '{old}' WHERE id = 'imported'; DELETE FROM reviews;"
    );
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &(format_eight() + &changes));
    let server = Server::on(data, &[]);
    assert!(server.get("/game/imported/pgn").body().ends_with("1... 22x8 *\n\n"));
    assert_eq!(server.import(old)["skipped"], 1);
}

#[test]
fn a_migration_that_is_tried_again_leaves_one_copy() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), FORMAT_THREE);
    std::fs::write(data.path().join("hoplite.db.format-3.migrating"), "left by a killed migration").unwrap();
    let server = Server::on(data, &[]);
    let names = std::fs::read_dir(server.data.path()).unwrap().map(|file| file.unwrap().file_name());
    let copies = Vec::from_iter(names.filter(|name| name.to_string_lossy().contains("format")));
    assert_eq!(copies, ["hoplite.db.format-3"]);
    let copy = Connection::open(server.data.path().join(&copies[0])).unwrap();
    assert_eq!(copy.query_row("SELECT count(*) FROM games", [], |row| row.get(0)), Ok(2));
}

#[test]
fn games_from_format_three_are_rated_unless_they_had_an_undo() {
    let data = TempDir::new().unwrap();
    let lost = |id: &str, revision: u8, creator: &str| {
        format!(
            r#"INSERT INTO games (id, revision, variant, start_fen, moves, white, black, outcome, winner, paused, creator, updated_at)
               VALUES ('{id}', {revision}, 'sacrifice', '{}', 'e2e4 e7e5', '"human"', '{{"level":4}}', 'resignation', 'black', 0,
               {creator}, unixepoch('2026-01-02 12:00', 'utc'));"#,
            engine::START_FEN
        )
    };
    let games = [lost("clean", 3, "NULL"), lost("undone", 6, "NULL"), lost("guest", 3, "'key'")];
    run_sql(data.path(), &(FORMAT_THREE.to_owned() + &games.concat()));
    let server = Server::on(data, &[]);
    let progress = server.call("progress", json!({}));
    assert_eq!(
        progress["history"],
        json!([{"game": "clean", "date": "2026.01.02", "before": 1_500, "after": 1_325}])
    );
    assert_eq!(server.game(&json!("undone"))["aid"], "undo");
}

const FORMAT_THREE: &str =
    concat!(include_str!("../data/format-2.sql"), include_str!("../data/format-3.sql"));

#[test]
fn a_migration_keeps_a_copy_and_mends_what_format_three_could_not_open() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &[FORMAT_THREE, include_str!("../data/format-3-unreadable.sql")].concat());
    let server = Server::on(data, &[]);
    assert_eq!(server.call("study", json!({"id": "game-type"}))["items"][0]["move"]["notation"], "e4");
    assert_eq!(server.import(server.get("/game/game-type/pgn").body())["stored"], 1);
    assert_eq!(server.game(&json!("timed"))["friends"]["rematch"], Value::Null);
    let copy = Connection::open(server.data.path().join("hoplite.db.format-3")).unwrap();
    let facts = "SELECT user_version, count(*) FROM pragma_user_version, games";
    assert_eq!(copy.query_row(facts, [], |row| row.try_into()), Ok((3, 3)));
}

#[test]
fn a_database_of_format_four_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &[FORMAT_THREE, include_str!("../data/format-4.sql")].concat());
    let watched = Server::on(data, &[]).game(&json!("watching"));
    assert_eq!(
        (&watched["id"], each(&watched["friends"]["offers"], "kind")),
        (&json!("timed"), vec!["draw", "takeback"])
    );
}

#[test]
fn a_database_of_format_five_opens_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    let later = [include_str!("../data/format-4.sql"), include_str!("../data/format-5.sql")].concat();
    run_sql(data.path(), &[FORMAT_THREE, &later].concat());
    let list = Server::on(data, &[]).call("games", json!({"filter": {"import": "batch"}}));
    assert_eq!(
        (each(&list["games"], "id"), each(&list["imports"], "name")),
        (vec!["timed"], vec!["club.pgn"])
    );
}

#[test]
fn older_games_are_indexed_and_named_in_the_background() {
    let [four, five, six] = [
        include_str!("../data/format-4.sql"),
        include_str!("../data/format-5.sql"),
        include_str!("../data/format-6.sql"),
    ];
    for sql in [FORMAT_THREE.into(), [FORMAT_THREE, four, five, six].concat()] {
        let data = TempDir::new().unwrap();
        run_sql(data.path(), &sql);
        let server = Server::on(data, &[]);
        let search = || server.call("games", json!({"filter": {"text": "b00 king's pawn"}}));
        let found =
            (0..10_000).map(|_| search()).find(|found| found["total"] == 1).expect("the game is named");
        assert_eq!(each(&found["games"], "id"), ["imported"]);
        let explored = server.call("explore", json!({"variant": "chess", "source": "library"}));
        assert_eq!(each(&explored["moves"], "notation"), ["e4"]);
    }
}

#[test]
fn export_migrates_every_format_and_keeps_a_copy() {
    for (format, sql) in [
        (1, include_str!("../data/format-1.sql")),
        (2, include_str!("../data/format-2.sql")),
        (3, FORMAT_THREE),
    ] {
        let data = TempDir::new().unwrap();
        run_sql(data.path(), sql);
        let output = hoplite(data.path()).arg("export").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).matches("[Event ").count(), 2, "{output:?}");
        assert!(data.path().join(format!("hoplite.db.format-{format}")).exists());
    }
}

fn format_eight() -> String {
    [
        FORMAT_THREE,
        include_str!("../data/format-4.sql"),
        include_str!("../data/format-5.sql"),
        include_str!("../data/format-6.sql"),
        include_str!("../data/format-7.sql"),
        include_str!("../data/format-8.sql"),
    ]
    .concat()
}

#[test]
fn a_command_does_not_migrate_a_database_that_a_server_is_using() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), FORMAT_THREE);
    let older_server = rusqlite::Connection::open(data.path().join("hoplite.db")).unwrap();
    older_server.execute_batch("PRAGMA journal_mode = WAL; UPDATE games SET id = id").unwrap();
    assert_fails(hoplite(data.path()).arg("export"), "another Hoplite is using them");

    assert!(!data.path().join("hoplite.db.format-3").exists());
}

/// The cookie of the guest in the format 8 sample, which holds the data of an owner and of this guest.
const GUEST_COOKIE: [(&str, &str); 1] = [("cookie", "hoplite-visitor=GGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGG")];

#[test]
fn the_owner_and_a_guest_each_keep_what_they_stored_before_players_had_ids() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), include_str!("../data/format-8-players.sql"));
    let server = Server::on(data, &["--share"]);
    let owner = server.owner();
    let as_owner = |function: &str, body: Value| owner.call(function, body);
    let as_guest = |function: &str, body: Value| server.send(function, &GUEST_COOKIE, body.to_string()).1;
    type ApiCall<'a> = &'a dyn Fn(&str, Value) -> Value;
    let people: [(ApiCall, _, _); 2] = [(&as_owner, "Olive", "castling"), (&as_guest, "Gus", "promotion")];
    for (call, name, lesson) in people {
        assert_eq!(call("profile", json!({})), json!({"name": name, "aliases": [format!("{name}_1")]}));
        assert_eq!(call("lessons", json!({})), json!([lesson]));
        let training = call("training", json!({}));
        assert_eq!(
            (training["history"].as_array().unwrap().len(), &training["due"]),
            (1, &json!(1)),
            "{name}"
        );

        let history = call("progress", json!({}))["history"].clone();
        assert_eq!((history.as_array().unwrap().len(), &history[0]["after"]), (1, &json!(1_325)), "{name}");
        let rated = json!({"id": history[0]["game"]});
        assert_eq!(call("game", rated.clone())["seats"], json!(["white"]));
        assert!(call("study", rated)["items"].to_string().contains(&format!("{name}'s note")));

        let imported = call("games", json!({"filter": {"kind": "imported", "text": name}}));
        assert_eq!(
            (&imported["games"][0]["side"], each(&imported["imports"], "name")),
            (&json!("white"), vec![name])
        );
    }
    assert_eq!(
        [as_owner("games", json!({}))["total"].clone(), as_guest("games", json!({}))["total"].clone()],
        [5, 3]
    );
    assert_eq!(as_guest("home", json!({}))["ongoing"][0]["side"], "black");

    // A guest's imported game is still known as theirs when it is imported again, here through their private
    // link.
    let guest = server.browser();
    assert_eq!(guest.get("/guest/GGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGG").status(), 303);
    assert_eq!(guest.import("[White \"Gus_1\"]\n1. d4 d5 1-0")["skipped"], 1);
    assert_eq!(owner.import("[White \"Olive_1\"]\n1. d4 d5 1-0")["skipped"], 1);
    assert_eq!(server.browser().call("home", json!({}))["is_returning"], false);
}

#[test]
fn a_name_in_a_cookie_moves_to_a_profile_that_has_none() {
    let server = Server::start();
    for name in ["%C3%89mile%20Z", "Other"] {
        let cookie = format!("{}; hoplite-name={name}", GUEST_COOKIE[0].1);
        let page = server.request("/", &[("cookie", &cookie)], None).unwrap();

        let mut cookies = page.headers().get_all("set-cookie").iter();
        assert!(cookies.any(|cookie| cookie.to_str().unwrap().starts_with("hoplite-name=;")));
        assert_eq!(server.call("profile", json!({}))["name"], "Émile Z");
    }
}
