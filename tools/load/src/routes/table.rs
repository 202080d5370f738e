//! Every route and page that the benchmark times. A test fails if a server function has no row here.

use serde_json::json;

use super::actions::LESSON;
use super::club::tournament_settings;
use super::fixture::PGN;
use super::route::{Route, api, api_with, get, get_with, socket, upload};
use super::studies::{LESSON_PGN, game_past_repertoire, new_study};

/// White mates in one, so a search ends at once and does not hide the rest of a request's time.
const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Returns the rows in the order in which they are timed. `f` is the [`Fixture`](super::fixture::Fixture).
#[rustfmt::skip]
pub fn routes() -> Vec<Route> {
    let study_text = json!({"variant": "sacrifice", "items": [{"move": "e2e4"}, {"comment": "best"}]});
    vec![
        // Pages
        get("/"),
        get("/").by_guest(),
        get("/checkers"),
        get("/game/ID"),
        get("/games"),
        get("/games").by_guest(),
        get("/games?text=Keeper"),
        get("/progress"),
        get("/progress").by_guest(),
        get("/editor"),
        get("/analysis"),
        get("/analysis?explore=library"),
        get("/analysis/ID"),
        get("/puzzles"),
        get("/puzzles?set=mistakes"),
        get("/learn"),
        get("/learn/tactics"),
        get("/learn/sacrifice"),
        get("/learn/checkers"),
        get("/learn/guide"),

        // Downloads, links and the WebSocket
        get("/favicon.svg"),
        get("/game/ID/pgn"),
        get("/game/ID/pdn"),
        get("/games.pgn").output_grows(),
        get("/games.pgn").by_guest(),
        get("/backup").output_grows(),
        get_with("/owner/SECRET", |f| Ok(format!("/owner/{}", f.server.owner_secret()?))),
        get_with("/guest/SECRET", |f| f.guest_link()).by_guest(),
        socket(),

        // The player
        api("profile", json!({})),
        api("save_profile", json!({"name": "Olive"})),
        api("home", json!({})),
        api("home", json!({})).by_guest(),
        api("progress", json!({})),
        api("progress", json!({})).by_guest(),
        api_with("rating_change", |f| Ok(json!({"id": f.game}))),
        api("private_link", json!({})).by_guest(),

        // Reading the library
        api("games", json!({})),
        api("games", json!({})).by_guest(),
        api("games", json!({"offset": 72})).label("fourth page"),
        api("games", json!({"filter": {"text": "Keeper"}})).label("search with many matches"),
        api("games", json!({"filter": {"text": "nobody"}})).label("search with no match"),
        api("games", json!({"filter": {"kind": "friend"}})).label("by kind"),
        api("games", json!({"filter": {"standing": "ongoing"}})).label("ongoing"),
        api("games", json!({"filter": {"sort": "players"}})).label("sorted by players"),
        api("games", json!({"filter": {"sort": "longest"}})).label("sorted by length"),
        api("imports", json!({})),
        api("plan_deletion", json!({"filter": {"text": "Keeper"}})),
        api_with("import_progress", |f| Ok(json!({"id": f.import}))),
        api_with("cancel_import", |f| Ok(json!({"id": f.import}))),

        // Positions and openings
        api("inspect", json!({"variant": "sacrifice", "moves": ["e2e4"]})),
        api("edit_position", json!({"variant": "chess", "input": {"fen": "4k3/8/8/8/8/8/8/4K3 w"}})),
        api("refusal", json!({"variant": "chess", "fen": MATE_IN_ONE, "from": "a1", "to": "b3"})),
        api("hint", json!({"variant": "chess", "fen": MATE_IN_ONE})),
        api("hint_reason", json!({"variant": "chess", "fen": MATE_IN_ONE})),
        api("explain", json!({"variant": "chess", "fen": MATE_IN_ONE})),
        api("explore", json!({"variant": "sacrifice", "source": "theory"})).label("theory"),
        api("explore", json!({"variant": "sacrifice", "source": "library"})).label("library, at the start"),
        api("explore", json!({"variant": "sacrifice", "source": "library", "moves": ["e2e4", "e7e5"]}))
            .label("library, after two plies"),
        api("ballots", json!({"variant": "checkers"})),
        api("guide", json!({})),

        // Analysis and review
        api_with("study", |f| Ok(json!({"id": f.game}))),
        api("study_pgn", json!({"text": study_text})),
        api_with("review", |f| Ok(json!({"id": f.game}))),
        api_with("review_games", |f| Ok(json!({"filter": {"ids": f.game}}))),
        api("review_queue", json!({})),
        api_with("retry", |f| Ok(json!({"id": f.game, "ply": 0, "code": f.first_move}))),
        api_with("save_notes", |f| {
            Ok(json!({"id": f.board_game()?, "revision": 0, "items": [{"move": "e2e4"}, {"glyph": 1}]}))
        }),

        // Puzzles and lessons
        api("puzzle", json!({})).label("next"),
        api("puzzle", json!({"set": "daily"})).label("daily"),
        api("puzzle", json!({"set": "mistakes"})).label("mistakes"),
        api_with("puzzle_move", |f| Ok(json!({"id": f.puzzle, "moves": [f.puzzle_move]}))),
        api_with("puzzle_hint", |f| Ok(json!({"id": f.puzzle}))),
        api_with("puzzle_solution", |f| Ok(json!({"id": f.puzzle}))),
        api("training", json!({})),
        api("lessons", json!({})),
        api("finish_lesson", json!({"id": LESSON})),

        api("puzzle_worksheet", json!({"variant": "chess"})),

        // Studies and practice
        get("/studies"),
        get("/learn/endings"),
        get("/diagram.svg?fen=4k3/8/8/8/8/8/8/R3K3+w&shapes=Ga1a8"),
        get_with("/study/ID", |f| Ok(format!("/study/{}", f.repertoire.id))),
        get_with("/study/ID/practice", |f| Ok(format!("/study/{}/practice", f.repertoire.id))),
        get_with("/study/ID/pgn", |f| Ok(format!("/study/{}/pgn", f.repertoire.id))).output_grows(),
        api("studies", json!({})).output_grows(),
        api("endings", json!({})),
        api_with("get_study", |f| Ok(json!({"id": f.repertoire.id}))),
        api_with("study_link", |f| Ok(json!({"id": f.repertoire.id}))),
        api_with("study", |f| Ok(json!({"id": f.repertoire.chapter}))).label("repertoire").output_grows(),
        api_with("save_study", |f| f.repertoire.save_request(&f.owner)).label("repertoire"),
        api_with("study_worksheet", |f| Ok(json!({"id": f.repertoire.id}))),
        api_with("practice", |f| Ok(json!({"subject": {"repertoire": f.repertoire.id}}))).label("repertoire"),
        api_with("practice", |f| {
            f.owner.post("save_study", f.repertoire.save_request(&f.owner)?)?;
            Ok(json!({"subject": {"repertoire": f.repertoire.id}}))
        }).label("repertoire, after an edit"),
        api_with("practice_move", |f| {
            Ok(json!({"subject": {"repertoire": f.repertoire.id}, "line": {"variant": "sacrifice"}, "code": "e2e4"}))
        }).label("repertoire"),
        api_with("practice_move", |f| {
            Ok(json!({"subject": {"lesson": f.repertoire.lesson}, "line": {"variant": "chess", "fen": MATE_IN_ONE}, "code": "a1a8"}))
        }).label("lesson"),
        api_with("departure", |f| Ok(json!({"id": f.game}))),
        api_with("add_line", |f| Ok(json!({"id": game_past_repertoire(&f.owner)?}))),
        api_with("rename_study", |f| Ok(json!({"id": f.repertoire.id, "name": "Lines"}))),
        api_with("change_chapter", |f| Ok(json!({"id": f.repertoire.lesson, "change": {"name": "Mate"}}))),
        api_with("stop_practising", |f| Ok(json!({"id": new_study(&f.owner)?}))),
        api_with("delete_study", |f| Ok(json!({"id": new_study(&f.owner)?}))),
        api("theory_study", json!({"line": {"variant": "checkers", "moves": ["11-15"]}, "side": "white"})),

        // Playing
        api_with("game", |f| Ok(json!({"id": f.game}))),
        api_with("play", |f| Ok(json!({"id": f.board_game()?, "ply": 1, "code": "e7e5"}))),
        api_with("undo", |f| Ok(json!({"id": f.board_game()?, "ply": 1}))),
        api_with("restart", |f| Ok(json!({"id": f.board_game()?}))),
        api_with("remark", |f| {
            let id = f.rated_game()?;
            f.owner.post("unrate", json!({"id": id, "aid": "coach"}))?;
            Ok(json!({"id": id, "ply": 0}))
        }),
        api_with("unrate", |f| Ok(json!({"id": f.rated_game()?, "aid": "hint"}))),
        api_with("pause", |f| Ok(json!({"id": f.engine_game()?, "paused": true}))),
        api_with("step", |f| Ok(json!({"id": f.paused_engine_game()?}))),

        // Against a friend
        api("origin", json!({})),
        api_with("invitation", |f| Ok(json!({"id": f.open_game()?}))),
        api_with("join", |f| Ok(json!({"id": f.open_game()?}))).by_guest(),
        api_with("offer", |f| Ok(json!({"id": f.friend_game(&[])?, "kind": "draw"}))),
        api_with("answer", |f| Ok(json!({"id": f.game_with_draw_offer()?, "kind": "draw", "accept": true}))),
        api_with("claim", |f| Ok(json!({"id": f.friend_game(&["e2e4", "e7e5"])?}))),
        api_with("abort", |f| Ok(json!({"id": f.friend_game(&[])?}))),

        // The club. Its lists grow with its members.
        get("/club").output_grows(),
        api("club", json!({})).output_grows(),
        api("club_link", json!({})),
        api("head_to_head", json!({"member": 1})),
        api("rename_member", json!({"member": 1, "name": "First"})).output_grows(),
        api("close_club", json!({"closed": false})).output_grows(),
        api("seat_link", json!({"member": 1})),
        api_with("join_club", |f| f.guest_leaves().map(|()| json!({"name": "Guest"}))).by_guest().output_grows(),
        api_with("remove_member", |f| Ok(json!({"member": f.guest_as_member()?}))).output_grows(),
        api_with("take_back_seat", |f| Ok(json!({"secret": f.seat_secret()?}))).by_guest().output_grows(),
        api_with("challenge", |f| f.guest_as_member().map(|_| json!({"variant": "chess"}))).by_guest(),
        api_with("answer_challenge", |f| Ok(json!({"id": f.challenge()?, "accept": false}))),

        // Tournaments
        get_with("/tournament/ID", |f| Ok(format!("/tournament/{}", f.tournament))),
        get_with("/tournament/ID/wall", |f| Ok(format!("/tournament/{}/wall", f.tournament))),
        get_with("/tournament/ID/pgn", |f| Ok(format!("/tournament/{}/pgn", f.tournament))),
        get_with("/tournament/ID/csv", |f| Ok(format!("/tournament/{}/csv", f.tournament))),
        api_with("tournament", |f| Ok(json!({"id": f.tournament}))),
        api_with("set_result", |f| Ok(json!({"id": f.tournament, "round": 1, "board": 1, "result": "drawn"}))),
        api("new_tournament", tournament_settings()),
        api_with("join_tournament", |f| Ok(json!({"id": f.new_tournament()?, "name": "Guest"}))).by_guest(),
        api_with("add_player", |f| Ok(json!({"id": f.new_tournament()?, "name": "Cat"}))),
        api_with("set_attendance", |f| Ok(json!({"id": f.new_tournament()?, "name": "Ann", "attendance": "sitting-out"}))),
        api_with("set_rounds", |f| Ok(json!({"id": f.new_tournament()?, "rounds": 3}))),
        api_with("next_round", |f| Ok(json!({"id": f.new_tournament()?}))),
        api_with("end_tournament", |f| Ok(json!({"id": f.new_tournament()?}))),
        api_with("delete_tournament", |f| Ok(json!({"id": f.new_tournament()?}))),

        // Deleting
        api_with("delete", |f| Ok(json!({"id": f.board_game()?}))),
        api_with("delete_games", |f| Ok(json!({"filter": {"ids": f.board_game()?}}))),
        api_with("undo_import", |f| Ok(json!({"id": f.new_import()?}))),

        // These requests leave a game or a rated result behind, so they come last.
        api_with("resign", |f| Ok(json!({"id": f.rated_game()?, "color": "white"}))),
        api_with("play_on", |f| Ok(json!({"id": f.resigned_by_engine()?}))),
        api("new_game", json!({"variant": "sacrifice", "white": "human", "black": {"level": 1}})),
        api("save_study", json!({"text": study_text})),
        api("add_chapter", json!({"text": study_text})),
        api("import_study", json!({"pgn": LESSON_PGN})),
        upload("upload_study", LESSON_PGN),
        upload("import?keep_duplicates=true", PGN),
    ]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fs;

    use super::*;

    /// Returns the name in each `endpoint = "..."` of the app's server functions.
    fn declared_functions() -> Vec<String> {
        let mut functions = Vec::new();
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/src/api")).unwrap() {
            let source = fs::read_to_string(file.unwrap().path()).unwrap();
            for rest in source.split("endpoint = \"").skip(1) {
                functions.push(rest.split_once('"').unwrap().0.to_owned());
            }
        }
        functions
    }

    #[test]
    fn every_server_function_has_a_row() {
        let names = Vec::from_iter(routes().iter().map(Route::name));
        let paths: HashSet<&str> = names.iter().filter_map(|name| name.split([' ', '?']).next()).collect();
        let mut missing = declared_functions();
        assert!(!missing.is_empty(), "no server function was found in app/src/api");
        missing.retain(|function| !paths.contains(format!("/api/{function}").as_str()));
        // Only a private server lets the owner take a seat, and the benchmark's servers are shared.
        missing.retain(|function| function != "take_seat");
        assert!(missing.is_empty(), "add rows to tools/load/src/routes/table.rs for {missing:?}");
    }

    #[test]
    fn no_two_rows_have_the_same_name() {
        let mut names = HashSet::new();
        for route in routes() {
            assert!(names.insert(route.name()), "give one of the rows named {} a label", route.name());
        }
    }
}
