//! Changes to many games at once are whole, and say what they take.

use serde_json::{Value, json};

use crate::review::report;
use crate::server::{Server, run_sql};

fn games(rounds: impl IntoIterator<Item = usize>) -> String {
    rounds.into_iter().map(|round| format!("[Round \"{round}\"]\n\n1. e4 e5 1-0\n\n")).collect()
}

fn list(server: &Server) -> Value {
    server.call("games", json!({}))
}

fn wait_until_empty(server: &Server) {
    let mut socket = server.listen(json!({}));
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while list(server)["total"] != 0 {
        assert!(std::time::Instant::now() < deadline, "the deletion was not finished");
        socket.heartbeat();
    }
}

#[test]
fn the_server_finishes_a_deletion_that_its_client_has_left() {
    let server = Server::start();
    server.import(&games(0..4_100));
    assert_eq!(server.call("delete_games", json!({"filter": {}}))["is_done"], false);
    wait_until_empty(&server);
}

#[test]
fn the_server_finishes_a_deletion_that_a_kill_has_cut_short() {
    let mut server = Server::start();
    server.import(&games(0..40));
    run_sql(server.data.path(), "INSERT INTO deletions SELECT id FROM games");
    assert_eq!(list(&server)["being_deleted"], 40);
    server.kill_and_restart();
    wait_until_empty(&server);
}

#[test]
fn undoing_an_import_keeps_reviewed_games_and_those_that_another_import_held() {
    let server = Server::start();
    let first = server.import(&games(0..5));
    let second = server.import(&games(3..7));
    report(&server, &first["first"]);
    let plan = server.call("plan_deletion", json!({"import": first["id"]}));
    assert_eq!(plan, json!({"games": 2, "with_work": 0, "chapters": 0, "of_guests": 0, "kept": 3}));
    assert_eq!(
        server.call("undo_import", json!({"id": first["id"]})),
        json!({"deleted": 2, "kept": 3, "is_done": true})
    );
    assert_eq!(server.call("undo_import", json!({"id": second["id"]}))["deleted"], 4);
    assert_eq!(list(&server)["games"][0]["id"], first["first"]);
    assert_eq!(server.call("plan_deletion", json!({"filter": {}}))["with_work"], 1);
}

#[test]
fn an_import_of_duplicates_alone_can_be_undone_once_it_is_handed_them() {
    let server = Server::start();
    let [first, again] = [(); 2].map(|()| server.import(&games(0..3))["id"].clone());
    assert_eq!(server.call("undo_import", json!({"id": first}))["deleted"], 0);
    assert_eq!(crate::each(&list(&server)["imports"], "id"), [again.as_str().unwrap()]);
    assert_eq!(server.call("undo_import", json!({"id": again}))["deleted"], 3);
}

#[test]
fn every_import_can_be_reached() {
    let server = Server::start();
    let ids = Vec::from_iter((0..27).map(|round| server.import(&games([round]))["id"].clone()));
    assert_eq!(list(&server)["has_more_imports"], true);
    let earliest = server.call("imports", json!({"offset": 25}));
    assert_eq!((&earliest["imports"][1]["id"], &earliest["has_more"]), (&ids[0], &json!(false)));
}

#[test]
fn a_filter_can_leave_games_out() {
    let server = Server::start();
    let spared = server.import(&games(0..30))["first"].clone();
    assert_eq!(
        server
            .get(&format!("/games.pgn?except={}", spared.as_str().unwrap()))
            .body()
            .matches("[Round")
            .count(),
        29
    );
    assert_eq!(
        server.call("delete_games", json!({"filter": {"except": spared}, "total": 29}))["deleted"],
        29
    );
    assert_eq!(list(&server)["games"][0]["id"], spared);
}
