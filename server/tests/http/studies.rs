//! Studies: their chapters, their files, their limits, and who may see and change them.

use serde_json::{Value, json};

use crate::client::Client;
use crate::each;
use crate::server::Server;

/// A study in the form that lichess exports.
pub const FORKS: &str = r#"[Event "Forks: The royal fork"]
[Result "*"]
[Variant "From Position"]
[StudyName "Forks"]
[ChapterName "The royal fork"]
[FEN "3q3k/6pp/8/4N3/8/8/P6P/R5K1 w - - 0 1"]
[SetUp "1"]
[ChapterMode "gamebook"]

{ Two pieces stand a knight's move from f7. } { [%csl Rh8,Rd8] }
1. Nf7+ $1 { Both are attacked. } { [%cal Gf7h8,Gf7d8] } (1. Nc6 $2 { The queen just steps away. }) 1... Kg8 2. Nxd8 *

[Event "Vienna"]
[White "Ann"]
[Black "Bob"]
[Result "*"]
[StudyName "Forks"]
[ChapterName "From the opening"]
[Orientation "black"]

1. e4 e5 2. Nc3 Nf6 3. Bc4 Nxe4 *
"#;

pub fn import(author: &Client, pgn: &str) -> Value {
    author.call("import_study", json!({"pgn": pgn}))
}

fn download(client: &Client, study: &Value) -> String {
    client.get(&format!("/study/{}/pgn", study["id"].as_str().unwrap())).into_body()
}

fn settings(study: &Value) -> Vec<Value> {
    let chapters = study["chapters"].as_array().unwrap().iter();
    chapters.map(|chapter| json!([chapter["name"], chapter["side"], chapter["is_lesson"]])).collect()
}

fn position(variant: &str, items: Value) -> Value {
    json!({"variant": variant, "items": items})
}

#[test]
fn a_lichess_study_imports_as_one_study_and_its_export_imports_the_same() {
    let server = Server::start();
    let study = import(&server, FORKS);
    assert_eq!(study["name"], "Forks");
    assert_eq!(
        settings(&study),
        [json!(["The royal fork", "white", true]), json!(["From the opening", "black", false])]
    );

    let exported = download(&server, &study);
    for part in [
        "[Event \"Forks: The royal fork\"]",
        "[Event \"Vienna\"]",
        "[ChapterMode \"gamebook\"]",
        "[Orientation \"black\"]",
        "[%csl Rh8,Rd8]",
        "[%cal Gf7h8,Gf7d8]",
        "Nc6 $2",
    ] {
        assert!(exported.replace('\n', " ").contains(part), "{part} in {exported}");
    }
    let again = import(&server, &exported);
    assert_eq!((settings(&again), download(&server, &again)), (settings(&study), exported));
}

#[test]
fn an_older_export_and_a_file_in_another_encoding_keep_their_names() {
    let server = Server::start();
    let older =
        import(&server, "[Event \"Traps: One: short\"]\n\n1. e4 *\n\n[Event \"Traps: Two\"]\n\n1. d4 *");
    assert_eq!(
        (&older["name"], each(&older["chapters"], "name")),
        (&json!("Traps"), vec!["One: short", "Two"])
    );

    let text = "\u{feff}[StudyName \"Réti\"]\r\n[ChapterName \"Début\"]\r\n\r\n1. Nf3 *\r\n";
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let (status, uploaded) = server.send("upload_study", &[], bytes);
    assert_eq!(
        (status, &uploaded["name"], &uploaded["chapters"][0]["name"]),
        (200, &json!("Réti"), &json!("Début"))
    );
}

#[test]
fn chapters_are_added_arranged_and_deleted_and_the_last_takes_the_study_with_it() {
    let server = Server::start();
    let saved = server.call("save_study", json!({"text": position("sacrifice", json!([{"move": "e2d2r"}]))}));
    let id = &saved["study"];
    let added = server
        .call("add_chapter", json!({"id": id, "name": " Shots ", "text": position("checkers", json!([]))}));
    assert_eq!(settings(&added), [json!(["Untitled", "white", false]), json!(["Shots", "black", false])]);

    let second = &added["chapters"][1]["id"];
    server.call("rename_study", json!({"id": id, "name": "Mixed"}));
    let change = json!({"name": "First", "side": "white", "is_lesson": true, "place": 0});
    let changed = server.call("change_chapter", json!({"id": second, "change": change}));
    assert_eq!(settings(&changed), [json!(["First", "white", true]), json!(["Chapter 2", "white", false])]);
    assert_eq!(settings(&import(&server, &download(&server, &changed))), settings(&changed));
    server.assert_refuses("rename_study", json!({"id": id, "name": " "}), 400, "The name is empty");

    server.call("delete", json!({"id": second}));
    assert_eq!(server.call("get_study", json!({"id": id}))["name"], "Mixed");
    server.call("delete", json!({"id": saved["id"]}));
    server.assert_refuses("get_study", json!({"id": id}), 404, "There is no study");
}

#[test]
fn what_is_past_a_limit_or_unreadable_is_refused_whole() {
    let server = Server::start();
    let games = |count: usize| json!({"pgn": "[Event \"A\"]\n\n1. e4 *\n\n".repeat(count)});
    server.assert_refuses("import_study", games(65), 413, "at most 64 chapters");
    server.assert_refuses("import_study", games(0), 400, "there is no game");
    server.assert_refuses(
        "import_study",
        json!({"pgn": "1. e4 *\n\n1. e5 *"}),
        400,
        "chapter 2, line 3: illegal move",
    );
    assert_eq!(server.call("studies", json!({})), json!([]));

    let full = server.call("import_study", games(64));
    let one_more = json!({"id": full["id"], "text": position("chess", json!([]))});
    server.assert_refuses("add_chapter", one_more, 413, "at most 64 chapters");

    let wordy = position("chess", json!([{"comment": "word ".repeat(500_000)}]));
    let large = server.call("add_chapter", json!({"text": wordy}));
    server.assert_refuses("add_chapter", json!({"id": large["id"], "text": wordy}), 413, "at most 4 MiB");
    let small = server.call("add_chapter", json!({"id": large["id"], "text": position("chess", json!([]))}));
    let grown = json!({"id": small["chapters"][1]["id"], "revision": 0, "text": wordy});
    server.assert_refuses("save_study", grown, 413, "at most 4 MiB");
}

#[test]
fn only_the_author_changes_a_study_and_a_stale_save_is_refused() {
    let server = Server::with(&["--share"]);
    let author = server.browser();
    let study = import(&author, FORKS);
    let (id, chapter) = (&study["id"], &study["chapters"][1]["id"]);
    let text = position("chess", json!([{"move": "d2d4"}]));
    for other in [server.browser(), server.owner()] {
        assert_eq!(other.call("get_study", json!({"id": id}))["is_author"], false);
        assert_eq!(other.call("studies", json!({})), json!([]));
        for (function, body) in [
            ("rename_study", json!({"id": id, "name": "Mine"})),
            ("add_chapter", json!({"id": id, "text": text})),
            ("import_study", json!({"id": id, "pgn": "1. e4 *"})),
            ("change_chapter", json!({"id": chapter, "change": {"is_lesson": true}})),
            ("delete_study", json!({"id": id})),
        ] {
            other.assert_refuses(function, body, 403, "Only its author");
        }
        other.assert_refuses(
            "save_study",
            json!({"id": chapter, "revision": 0, "text": text}),
            403,
            "Only your own",
        );
    }
    let save = json!({"id": chapter, "revision": 0, "text": text});
    author.call("save_study", save.clone());
    author.assert_refuses("save_study", save, 409, "saved elsewhere");
}

#[test]
fn a_save_whose_answer_was_lost_is_no_conflict_and_a_real_conflict_can_become_a_copy_beside_its_chapter() {
    let server = Server::start();
    let study = import(&server, FORKS);
    let chapter = &study["chapters"][1]["id"];
    let text = position("chess", json!([{"move": "d2d4"}]));
    let save = |series: &str, code: &str| json!({"id": chapter, "revision": 0, "series": series, "text": position("chess", json!([{"move": code}]))});
    assert_eq!(
        ["a2a3", "b2b3"].map(|code| server.call("save_study", save("mine", code))["revision"].clone()),
        [1, 2]
    );
    server.assert_refuses("save_study", save("another tab's", "c2c3"), 409, "saved elsewhere");
    assert_eq!(server.call("save_study", save("another tab's", "b2b3"))["revision"], 2);
    server.call("save_study", json!({"id": chapter, "revision": 2, "text": text}));
    server.assert_refuses("save_study", save("mine", "c2c3"), 409, "saved elsewhere");

    assert_eq!(server.call("save_study", json!({"copy_of": chapter, "text": text}))["study"], study["id"]);
    let with_copy = server.call("get_study", json!({"id": study["id"]}));
    assert_eq!(settings(&with_copy)[2], json!(["From the opening (copy)", "black", false]));
    server.call("save_study", json!({"text": text}));
    let plan = server.call("plan_deletion", json!({"filter": {}}));
    assert_eq!([&plan["games"], &plan["chapters"]], [4, 3]);
}

#[test]
fn an_import_says_when_it_has_kept_a_bad_variation_as_a_comment() {
    let remarks = import(&Server::start(), "1. e4 (1. e5 e6) e5 *")["remarks"].to_string();
    assert!(remarks.contains("Line 1") && remarks.contains("comment"), "{remarks}");
}

#[test]
fn a_class_follows_the_authors_board_and_saves_until_the_author_leaves() {
    let server = Server::with(&["--share"]);
    let [author, pupil] = [(); 2].map(|()| server.browser());
    let study = import(&author, FORKS);
    let chapter = &study["chapters"][1]["id"];
    let shown = json!({"chapter": chapter, "moves": ["e2e4"], "side": "black"});
    let present = json!({"study": study["id"], "present": shown});
    pupil.listen(present.clone()).until("error", |error| error["kind"] == "forbidden");

    let mut class = pupil.listen(json!({"study": study["id"]}));
    let board = author.listen(present);
    class.until("study", |study| study["presentation"] == shown);
    author.call("save_study", json!({"id": chapter, "revision": 0, "text": position("chess", json!([]))}));
    class.until("study", |study| study["chapters"][1]["revision"] == 1);
    drop(board);
    class.until("study", |study| study["presentation"].is_null());
}

#[test]
fn a_worksheet_poses_each_chapter_and_its_pictures_have_the_arrows() {
    let server = Server::start();
    let sheet = server.call("study_worksheet", json!({"id": import(&server, FORKS)["id"]}));
    let plain = |field: &str| {
        Vec::from_iter(each(&sheet["problems"], field).iter().map(|text| text.replace('\u{a0}', " ")))
    };
    assert_eq!(plain("task"), ["White to play. Two pieces stand a knight's move from f7.", "Black to play."]);
    assert_eq!(
        plain("answer"),
        ["1. Nf7+! (Both are attacked.) 1… Kg8 2. Nxd8", "1… e5 2. Nc3 Nf6 3. Bc4 Nxe4"]
    );
    assert_eq!(sheet["problems"][0]["picture"]["shapes"].as_array().unwrap().len(), 2);

    let picture =
        server.get("/diagram.svg?variant=chess&fen=7k/8/8/8/8/8/8/KR6+w&side=black&shapes=Rb1b8,Ga1");
    assert_eq!(picture.headers()["content-type"], "image/svg+xml");
    let svg = picture.body();
    // From Black's side, the rook on b1 is in the top row, and its arrow points down.
    assert!(
        svg.contains(r##"<use href="#white-rook-piece" x="600" y="0""##) && svg.matches("<use ").count() == 3,
        "{svg}"
    );
    assert!(svg.contains(r##"translate(6.5 0.5) rotate(90.0)" fill="#c0271a""##), "{svg}");
    let refused = server.get("/diagram.svg?fen=7k/8/8/8/8/8/8/KR6+w&shapes=%3Cb%3E");
    assert!(refused.status() == 400 && refused.body().contains("is not a shape"));
}
