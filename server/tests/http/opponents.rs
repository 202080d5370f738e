//! Games at odds, and the opponent that plays at a given rating.

use serde_json::json;

use crate::server::Server;

#[test]
fn the_engine_gives_odds_with_either_colour_in_an_unrated_game() {
    let server = Server::start();
    let game = server.call(
        "new_game",
        json!({"variant": "sacrifice", "white": "human", "black": {"level": 4}, "odds": "rook"}),
    );
    assert_eq!(game["fen"], "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
    assert_eq!((&game["odds"], &game["is_rated"]), (&json!("rook"), &json!(false)));
    let game = server.call(
        "new_game",
        json!({"variant": "chess", "white": {"level": 4}, "black": "human", "odds": "knight"}),
    );
    assert_eq!(game["start"]["frame"]["fen"], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1");
    assert_eq!(server.call("home", json!({}))["last_choices"]["odds"], "knight");
}

#[test]
fn odds_and_ratings_that_cannot_be_given_are_refused() {
    let server = Server::start();
    for (change, cause) in [
        (json!({"odds": "rook", "variant": "checkers"}), "Checkers cannot"),
        (json!({"odds": "rook", "black": "open"}), "who plays the engine"),
        (json!({"odds": "rook", "fen": "k7/8/8/8/8/8/PP6/K7 w"}), "either the odds or the position"),
        (json!({"odds": "king"}), "king"),
        (json!({"black": {"rating": 9000}}), "rating must be from"),
    ] {
        let mut setup = json!({"variant": "chess", "white": "human", "black": {"level": 4}});
        setup.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        server.assert_refuses("new_game", setup, 400, cause);
    }
}

#[test]
fn a_game_against_a_rating_is_rated_by_it_and_counts_for_no_level() {
    let mut server = Server::start();
    let lose_to = |server: &Server, rating| {
        let id = server.new_game(json!("human"), json!({"rating": rating}));
        server.play(&id, "e2e4");
        server.wait_for(&id, |game| game["ply"] == 2);
        server.call("resign", json!({"id": id, "color": "white"}));
        server.call("rating_change", json!({"id": id}))["after"].as_i64().unwrap()
    };
    // A newcomer who loses to level 4, at 1,500, falls to 1,325.
    assert_eq!(lose_to(&Server::start(), 1_500), 1_325);
    let after = lose_to(&server, 1_620);
    assert!((1_340..1_400).contains(&after), "{after}");

    server.kill_and_restart();
    let progress = server.call("progress", json!({}));
    assert_eq!(progress["opponents"][4]["tally"]["lost"], 0);
    assert_eq!([&progress["rating"], &server.call("home", json!({}))["matched_rating"]], [after, after]);
}
