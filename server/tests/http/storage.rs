use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, command, hoplite};
use crate::{each, human};

fn run_sql(data: &Path, sql: &str) {
    Connection::open(data.join("hoplite.db")).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let mut server = Server::start();
    let id = server.new_game(human(), human());
    let played = server.play(&id, "e2e4 c7d7b e4e5");
    server.kill_and_restart();
    assert_eq!(server.game(&id), played);
}

#[test]
fn a_database_of_format_one_opens_whole() {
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
fn a_database_of_format_two_opens_whole() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), include_str!("../data/format-2.sql"));
    let server = Server::on(data, &["--share"]);

    let cookie = [("cookie", "hoplite-visitor=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")];
    let (_, timed) = server.send("game", &cookie, r#"{"id": "timed"}"#);
    assert_eq!((&timed["seats"], &timed["names"]["black"]), (&json!(["black"]), &json!("Bo")));
    assert_eq!(
        (&timed["clock"]["millis"]["white"], &timed["friends"]["offer"]["by"]),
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
fn a_database_of_format_three_opens_whole() {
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
fn an_old_review_keeps_its_verdicts_until_it_is_redone_and_an_old_failure_comes_back() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &[FORMAT_THREE, "INSERT INTO attempts VALUES ('', '037b3dbc', 0, 1, 1);"].concat());
    let server = Server::on(data, &[]);
    let old = crate::review::report(&server, &json!("imported"));
    assert_eq!(
        [&old["is_outdated"], &old["slope"], &old["faults"][0]["severity"], &old["faults"][0]["allows_mate"]],
        [&json!(true), &json!(0.0087), &json!("blunder"), &json!(true)]
    );
    server.call("review", json!({"id": "imported", "redo": true}));
    let new = crate::review::report(&server, &json!("imported"));
    assert_eq!((&new["is_outdated"], &new["faults"]), (&json!(false), &json!([])));
    assert_eq!(server.call("puzzle", json!({"set": "mistakes"}))["id"], "037b3dbc");
}

#[test]
fn a_database_of_format_eight_opens_whole() {
    let data = TempDir::new().unwrap();
    let later = [
        include_str!("../data/format-4.sql"),
        include_str!("../data/format-5.sql"),
        include_str!("../data/format-6.sql"),
        include_str!("../data/format-7.sql"),
        include_str!("../data/format-8.sql"),
    ];
    run_sql(data.path(), &(FORMAT_THREE.to_owned() + &later.concat()));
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
fn a_database_of_format_four_opens_whole() {
    let data = TempDir::new().unwrap();
    run_sql(data.path(), &[FORMAT_THREE, include_str!("../data/format-4.sql")].concat());
    let watched = Server::on(data, &[]).game(&json!("watching"));
    assert_eq!(
        (&watched["id"], each(&watched["friends"]["offers"], "kind")),
        (&json!("timed"), vec!["draw", "takeback"])
    );
}

#[test]
fn a_database_of_format_five_opens_whole() {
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
fn export_reads_every_format_and_changes_none() {
    for sql in [include_str!("../data/format-1.sql"), include_str!("../data/format-2.sql"), FORMAT_THREE] {
        let data = TempDir::new().unwrap();
        run_sql(data.path(), sql);
        let before = std::fs::read(data.path().join("hoplite.db")).unwrap();
        let output = hoplite(data.path()).arg("export").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).matches("[Event ").count(), 2, "{output:?}");
        assert_eq!(std::fs::read(data.path().join("hoplite.db")).unwrap(), before);
    }
}

#[test]
fn no_acknowledged_move_is_lost_to_a_kill_at_any_moment() {
    let mut server = Server::start();
    let mut rng = fastrand::Rng::with_seed(3);
    let mut games: Vec<(Value, Vec<Value>)> =
        (0..3).map(|_| (server.new_game(human(), human()), Vec::new())).collect();
    for round in 0..10 {
        let client = server.browser();
        let (progress, acknowledgements) = mpsc::channel();
        thread::scope(|scope| {
            for (id, acknowledged) in &mut games {
                let client = &client;
                let progress = progress.clone();
                let mut rng = rng.fork();
                let mut game = server.game(id);
                scope.spawn(move || {
                    while let Some(mv) = rng.choice(game["legal"].as_array().unwrap()) {
                        let request = json!({"id": id, "ply": game["ply"], "code": mv["code"]}).to_string();
                        let Ok(response) = client.request("/api/play", &[], Some(request.as_bytes())) else {
                            break;
                        };
                        assert_eq!(response.status(), 200, "{}", response.body());
                        acknowledged.push(mv["code"].clone());
                        game = serde_json::from_str(response.body()).unwrap();
                        _ = progress.send(());
                    }
                });
            }
            drop(progress);
            acknowledgements.iter().take(rng.usize(1..10)).for_each(drop);
            thread::sleep(Duration::from_micros(rng.u64(0..5_000)));
            server.kill();
        });
        server.kill_and_restart();
        for (id, acknowledged) in &mut games {
            let stored: Vec<_> =
                each(&server.game(id)["history"], "code").into_iter().map(Value::from).collect();
            // One move may have been stored whose answer never arrived.
            assert!(
                stored.starts_with(acknowledged) && stored.len() <= acknowledged.len() + 1,
                "round {round}"
            );
            *acknowledged = stored;
        }
    }
    assert!(games.iter().map(|(_, moves)| moves.len()).sum::<usize>() >= 10);
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_untouched() {
    let newer: fn(&Path) = |data| run_sql(data, "PRAGMA user_version = 99");
    let damaged: fn(&Path) =
        |data| std::fs::write(data.join("hoplite.db"), "not a database ".repeat(20)).unwrap();
    for (prepare, cause) in [(newer, "newer Hoplite (format 99"), (damaged, "not a database")] {
        let data = TempDir::new().unwrap();
        prepare(data.path());
        let before = std::fs::read(data.path().join("hoplite.db")).unwrap();
        let output = command(data.path()).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(std::fs::read(data.path().join("hoplite.db")).unwrap(), before);
    }
}

#[test]
fn a_move_that_cannot_be_stored_is_not_played() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let mut watcher = server.listen(json!({"game": id}));
    watcher.until("snapshot", |_| true);
    run_sql(
        server.data.path(),
        "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'jammed'); END",
    );
    server.assert_refuses("play", json!({"id": id, "ply": 0, "code": "e2e4"}), 500, "jammed");
    assert_eq!(server.game(&id)["ply"], 0);
}

#[test]
fn an_engine_whose_move_cannot_be_stored_says_so_and_tries_again() {
    let server = Server::start();
    run_sql(
        server.data.path(),
        "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'jammed'); END",
    );
    let id = server.new_game(json!({"level": 0}), human());
    server.wait_for(&id, |game| game["fault"].as_str().is_some_and(|fault| fault.contains("jammed")));
    run_sql(server.data.path(), "DROP TRIGGER jam");
    assert!(server.wait_for(&id, |game| game["ply"] == 1)["fault"].is_null());
}
