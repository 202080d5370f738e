//! Playing through lessons, repertoires and endings.

use serde_json::{Value, json};

use crate::client::Client;
use crate::review::report;
use crate::server::{Server, run_sql};
use crate::studies::{FORKS, import};
use crate::{each, human};

/// One player's way through a subject.
struct Session<'a> {
    player: &'a Client,
    subject: Value,
    now: Value,
}

impl Session<'_> {
    fn begin(player: &Client, subject: Value) -> Session<'_> {
        Session { now: player.call("practice", json!({"subject": subject})), player, subject }
    }

    fn request(&self, code: Option<&str>) -> Value {
        let position = &self.now["position"];
        let moves = each(&position["history"], "code");
        let line =
            json!({"variant": position["variant"], "fen": position["start"]["frame"]["fen"], "moves": moves});
        json!({"subject": self.subject, "line": line, "code": code})
    }

    /// Plays a move, and returns the stage and the comment that it gets.
    fn play(&mut self, code: &str) -> (String, String) {
        self.now = self.player.call("practice_move", self.request(Some(code)));
        let [stage, comment] = ["stage", "comment"].map(|field| self.now[field].as_str().unwrap().to_owned());
        (stage, comment)
    }

    fn hint(&self) -> String {
        self.player.call("practice_move", self.request(None))["hint"]["code"].as_str().unwrap().into()
    }

    fn moves(&self) -> String {
        each(&self.now["position"]["history"], "notation").join(" ")
    }

    fn counts(&self) -> [u64; 3] {
        ["due", "new", "total"].map(|field| self.now["counts"][field].as_u64().unwrap())
    }
}

fn said(stage: &str, comment: &str) -> (String, String) {
    (stage.into(), comment.into())
}

#[test]
fn a_lesson_answers_a_wrong_move_with_the_authors_words_or_the_coachs_and_tells_the_author() {
    let server = Server::with(&["--share"]);
    let [author, pupil, other] = [(); 3].map(|()| server.browser());
    let study = import(&author, FORKS);
    let chapter = &study["chapters"][0]["id"];
    pupil.call("save_profile", json!({"name": "Pat"}));
    let mut lesson = Session::begin(&pupil, json!({"lesson": chapter}));
    assert_eq!(lesson.now["comment"], "Two pieces stand a knight's move from f7.");
    assert!(!lesson.now["task"].as_str().unwrap().contains("Nf7") && lesson.now["hint"].is_null());

    assert_eq!(lesson.play("e5c6"), said("wrong", "The queen just steps away."));
    let (stage, reason) = lesson.play("a1d1");
    assert!(stage == "wrong" && !reason.is_empty() && !reason.contains("Nf7"), "{reason}");
    assert_eq!(lesson.play("e5f7"), said("right", "Both are attacked."));
    assert_eq!((lesson.moves(), lesson.play("f7d8").0), ("Nf7+ Kg8".into(), "solved".into()));
    assert_eq!(Session::begin(&other, json!({"lesson": chapter})).hint(), "e5f7");

    let seen_by = |reader: &Client| reader.call("get_study", json!({"id": study["id"]}));
    let result =
        |is_solved: bool, slips: u32| json!([{"chapter": chapter, "is_solved": is_solved, "slips": slips}]);
    assert_eq!(
        seen_by(&author)["pupils"],
        json!([{"name": "Pat", "lessons": result(true, 2)}, {"name": null, "lessons": result(false, 1)}])
    );
    assert_eq!(
        (&seen_by(&pupil)["pupils"], &seen_by(&pupil)["chapters"][0]["is_solved"]),
        (&json!([]), &json!(true))
    );
}

/// White has six moves to learn. 2. c4 e6 3. Nf3 and 2. Nf3 e6 3. c4 reach one position, and 2. g4 is a warning.
const QUEENS_PAWN: &str =
    "1. d4 Nf6 (1... d5 2. c4 (2. g4?) e6 3. Nf3 Nf6 4. Nc3) 2. c4 e6 3. Nf3 d5 4. Nc3 *";

/// Plays every line that is due by the repertoire's own moves, and returns the lines.
fn drill(player: &Client, study: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let mut session = Session::begin(player, json!({"repertoire": study["id"]}));
        if session.now["stage"] == "solved" {
            return lines;
        }
        while session.now["stage"] != "solved" {
            let own_moves = ["d4", "c4", "Nf3", "Nc3"];
            session.play(own_moves[session.now["position"]["ply"].as_u64().unwrap() as usize / 2]);
        }
        lines.push(session.moves());
    }
}

#[test]
fn a_repertoire_covers_every_branch_once_and_keeps_its_progress_through_edits_and_a_restart() {
    let mut server = Server::start();
    let study = import(&server, QUEENS_PAWN);
    let subject = json!({"repertoire": study["id"]});
    assert_eq!(Session::begin(&server, subject.clone()).counts(), [0, 6, 6]);
    assert_eq!(drill(&server, &study), ["d4 Nf6 c4 e6 Nf3 d5 Nc3", "d4 d5 c4 e6 Nf3"]);
    let due = |server: &Server| server.call("home", json!({}))["repertoires_due"].clone();
    assert_eq!(due(&server), json!([]));

    // One move is changed and one is added. The other three keep their schedules.
    let moves = "d2d4 g8f6 c2c4 e7e6 g1f3 d7d5 g2g3 f8e7 f1g2".split(' ').map(|code| json!({"move": code}));
    let text = json!({"variant": "chess", "items": Vec::from_iter(moves)});
    server.call("save_study", json!({"id": study["chapters"][0]["id"], "revision": 0, "text": text}));
    server.kill_and_restart();
    assert_eq!(due(&server)[0]["practice"], json!({"due": 0, "new": 2, "total": 5}));
    assert_eq!(Session::begin(&server, subject.clone()).moves(), "d4 Nf6 c4 e6 Nf3 d5");

    run_sql(server.data.path(), "UPDATE repetitions SET due_at = 0");
    let mut session = Session::begin(&server, subject);
    assert_eq!((session.moves(), session.counts()), (String::new(), [3, 2, 5]));
    assert_eq!(session.play("e2e4"), said("wrong", "e4 is not in your lines."));
    session.play("d2d4");
    assert_eq!(session.counts(), [3, 2, 5], "a move that needed a second try is still due");
    session.play("c2c4");
    assert_eq!(session.counts(), [2, 2, 5]);
    assert_eq!(server.call("training", json!({"variant": "chess"}))["due"], 0);

    server.call("stop_practising", json!({"id": study["id"]}));
    assert_eq!(due(&server), json!([]));
}

#[test]
fn both_of_two_own_moves_are_asked_for() {
    let server = Server::start();
    let subject = json!({"repertoire": import(&server, "1. e4 (1. d4) *")["id"]});
    assert_eq!(Session::begin(&server, subject.clone()).play("d2d4").0, "solved");
    let mut session = Session::begin(&server, subject);
    assert_eq!(session.play("d2d4"), said("begun", "d4 is in your lines too. Now find your other move."));
    assert_eq!((session.play("e2e4").0, session.counts()), ("solved".into(), [0, 0, 2]));
}

#[test]
fn a_named_opening_of_the_theory_becomes_one_repertoire() {
    let server = Server::start();
    for (variant, first_move, side) in [("sacrifice", "b2a2r", "black"), ("checkers", "11-15", "black")] {
        let request = json!({"line": {"variant": variant, "moves": [first_move]}, "side": side});
        let study = server.call("theory_study", request.clone());
        assert_eq!(server.call("theory_study", request)["id"], study["id"]);
        let session = Session::begin(&server, json!({"repertoire": study["id"]}));
        assert!(session.now["side"] == side && session.counts()[2] >= 5, "{}", session.now["counts"]);
    }
}

#[test]
fn a_review_says_who_left_the_repertoire_and_adds_the_line_without_the_players_fault() {
    let server = Server::start();
    server.call("save_profile", json!({"name": "Me"}));
    let study = import(&server, QUEENS_PAWN);
    let departure = |moves: &str| {
        server.import(&format!("[White \"Me\"]\n[Black \"Other\"]\n\n{moves} 0-1"));
        let id = server.call("games", json!({"filter": {"kind": "imported"}}))["games"][0]["id"].clone();
        report(&server, &id);
        let found = server.call("departure", json!({"id": id}));
        (
            id,
            ["text", "addition"]
                .map(|field| found[field].as_str().unwrap_or_default().replace('\u{a0}', " ")),
        )
    };
    assert_eq!(departure("1. d4 Nf6 2. Bf4 d5").1, ["", ""], "the study is not practised yet");
    Session::begin(&server, json!({"repertoire": study["id"]}));
    assert_eq!(
        departure("1. d4 Nf6 2. Bg5 e6").1,
        ["You left your preparation with 2. Bg5. Your lines have 2. c4.", "2. Bg5 e6"]
    );
    Session::begin(&server, json!({"repertoire": import(&server, "1. e4 e5 2. Nf3 *")["id"]}));
    assert_eq!(departure("1. e4 e5").1, ["", ""], "the game never left the other repertoire");
    let transposed = departure("1. Nf3 Nf6 2. c4 e6 3. d4 d5 4. Nc3 Be7").1;
    assert_eq!(transposed[0], "Your preparation ended before 4… Be7.");

    let (id, [text, addition]) = departure("1. d4 Nf6 2. c4 g6 3. Bh6 Bxh6");
    assert_eq!(text, "Your opponent left your preparation with 2… g6. Your lines have 2… e6.");
    assert!(addition.starts_with("2… g6 3. ") && !addition.contains("Bh6"), "{addition}");
    server.call("add_line", json!({"id": id}));
    assert_eq!(Session::begin(&server, json!({"repertoire": study["id"]})).counts(), [0, 7, 7]);
    let own_game = server.new_game(human(), human());
    server.assert_refuses("add_line", json!({"id": own_game}), 409, "no line to add");
}

#[test]
fn an_ending_catches_a_spoiling_move_and_is_solved_by_right_ones() {
    let mut server = Server::start();
    let mut win = Session::begin(&server, json!({"ending": "key-squares"}));
    let (stage, reason) = win.play("e3d2");
    assert!(
        stage == "wrong" && reason.starts_with("This throws away the win") && win.moves().is_empty(),
        "{reason}"
    );
    let (stage, reason) = Session::begin(&server, json!({"ending": "square"})).play("g5g4");
    assert!(stage == "wrong" && reason.contains("draw"), "{reason}");

    for id in ["rook", "key-squares", "opposition", "two-kings"] {
        let mut session = Session::begin(&server, json!({"ending": id}));
        while session.now["stage"] != "solved" {
            assert_ne!(session.play(&session.hint()).0, "wrong", "{id} after {}", session.moves());
        }
    }
    server.kill_and_restart();
    let mut endings = server.call("endings", json!({}));
    endings.as_array_mut().unwrap().retain(|ending| ending["is_solved"] == true);
    assert_eq!(each(&endings, "id"), ["rook", "key-squares", "opposition", "two-kings"]);

    let elsewhere = json!({"subject": {"ending": "rook"}, "line": {"variant": "chess"}, "code": "e2e4"});
    server.assert_refuses("practice_move", elsewhere, 409, "must begin at the ending's start");
}
