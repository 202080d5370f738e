//! The library's search.

use serde_json::json;

use crate::each;
use crate::server::Server;

#[test]
fn a_search_matches_the_starts_of_words_and_reads_dates_as_people_type_them() {
    let server = Server::start();
    let games = [
        ("A", "Carlsen, Magnus", "Tal, Mikhail", "2023.04.09", "1. d4"),
        ("B", "Philidor", "Marshall, Frank", "1909.07.01", "1. d4"),
        ("C", "Timman, Jan", "Lasker", "1909.03.05", "1. e4 e5 2. Nf3 Nc6 3. Bc4"),
        ("D", "Caro", "O'Kelly", "3 OCT 2025", "1. e4 e5 2. Nf3 d6"),
        ("E", "Nobody", "Else", "09/04/2023", "1. e4 c6"),
    ];
    let pgn = games.map(|(event, white, black, date, moves)| {
        format!("[Event \"{event}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n\n{moves} *\n\n")
    });
    server.import(&pgn.concat());
    for (text, events) in [
        ("Tal", "A"),
        ("ital", "C"),
        ("kelly", "D"),
        ("Mar 1909", "C"),
        ("Marsh 1909", "B"),
        ("Jan 1909", "C"),
        ("Carlsen-Tal", "A"),
        ("Caro-Kann", "E"),
        ("9 Apr", "A"),
        ("April 9th", "A"),
        ("9th April 2023", "EA"),
        ("9/4/2023", "EA"),
        ("Tal 9 Apr 2023", "A"),
        ("2025.10.03", "D"),
        ("Oct 2025", "D"),
        // The player comes before the opening, although that game was stored later.
        ("Philidor", "BD"),
    ] {
        let list = server.call("games", json!({"filter": {"text": text}}));
        assert_eq!(each(&list["games"], "event").concat(), events, "{text}");
    }
    assert_eq!(server.call("games", json!({"filter": {"text": "Philidor"}}))["by_name"], 1);
}
