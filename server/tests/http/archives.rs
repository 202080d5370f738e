//! Compressed files are imported as they were downloaded, and a download is named for its game.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::server::{Server, assert_fails, hoplite};

const GAME: &str = "[White \"Réti\"]\n[Black \"Bo\"]\n[Date \"1924.03.16\"]\n\n1. Nf3 d5 1-0\n\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn packed(bytes: &[u8]) -> [Vec<u8>; 3] {
    [gzip(bytes), zstd::encode_all(bytes, 1).unwrap(), zip(&[("games.pgn", bytes)])]
}

#[test]
fn each_kind_of_archive_is_read_by_the_command_and_by_upload() {
    for file in packed(GAME.as_bytes()) {
        let server = Server::start();
        assert_eq!(server.import(&file)["stored"], 1);
        let path = server.data.path().join("download");
        std::fs::write(&path, &file).unwrap();
        let output =
            hoplite(server.data.path()).args(["import", "--keep-duplicates"]).arg(&path).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("\tRéti\tBo\t1-0\t"), "{output:?}");
    }
}

#[test]
fn a_zip_gives_its_games_and_names_the_file_of_a_bad_one() {
    let files: [(&str, &[u8]); 5] = [
        ("README.txt", b"1. a3 *"),
        ("__MACOSX/._a.pgn", b"\0\x05"),
        ("week/a.PGN", GAME.as_bytes()),
        ("b.pgn", b"1. e5 *"),
        ("forfeits.pdn", b"[Black \"Al\"] 1-0"),
    ];
    let server = Server::start();
    let report = server.import(&zip(&files));
    assert_eq!((&report["stored"], &report["refused"]), (&json!(2), &json!(1)));
    assert!(
        report["messages"][0].as_str().unwrap().starts_with("b.pgn: game 1, line 1: illegal"),
        "{report}"
    );
    assert_eq!(server.call("games", json!({"filter": {"variant": "checkers"}}))["total"], 1);
}

#[test]
fn a_damaged_or_unknown_archive_is_refused_with_its_cause() {
    let data = tempfile::TempDir::new().unwrap();
    let path = data.path().join("download");
    let [gzipped, _, zipped] = packed(GAME.as_bytes());
    for (bytes, cause) in [
        (&gzipped[..gzipped.len() / 2], "cannot be read"),
        (&zipped[..zipped.len() / 2], "invalid Zip archive"),
        (&zip(&[("games.cbv", b"")]), "holds no file whose name ends in .pgn"),
        (b"7z\xbc\xaf\x27\x1c and so on", "this is a .7z file"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_fails(hoplite(data.path()).arg("import").arg(&path), cause);
    }
}

#[test]
fn a_guests_limit_applies_to_the_unpacked_size() {
    let server = Server::with(&["--share"]);
    let guest = server.browser();
    for file in packed((GAME.to_owned() + &"\n".repeat(16 << 20)).as_bytes()) {
        let (status, answer) = guest.send("import", &[], &file);
        assert!(status == 413 && answer.to_string().contains("16 MiB once it is unpacked"), "{answer}");
    }
    assert_eq!(guest.call("games", json!({}))["total"], 0);
}

#[test]
fn a_download_is_named_for_its_game_and_its_format() {
    let server = Server::start();
    let name = |path: &str| server.get(path).headers()["content-disposition"].to_str().unwrap().to_owned();
    let chess = server.import(GAME)["first"].as_str().unwrap().to_owned();
    server.import("[Event \"Cup\"] 1. 11-15 *\n[Event \"Cup\"] 1. 9-14 *");
    let expected = "filename=\"Reti-vs-Bo-1924-03-16.pgn\"; filename*=UTF-8''R%C3%A9ti";
    assert!(name(&format!("/game/{chess}/pgn")).contains(expected));
    assert!(name(&format!("/games.pgn?ids={chess}")).contains(expected));
    assert!(name("/games.pgn?text=Cup").contains("\"hoplite-games.pdn\""));
    assert!(name("/games.pgn").contains("\"hoplite-games.pgn\""));
}

#[test]
fn a_reviewed_game_is_downloaded_with_its_scores_and_keeps_those_that_it_came_with() {
    let server = Server::start();
    let id = server.import("1. f3 {[%eval -9.99]} e5 2. g4 Qh4# 0-1")["first"].clone();
    crate::review::report(&server, &id);
    let text = server.get(&format!("/game/{}/pgn", id.as_str().unwrap())).body().replace('\n', " ");
    assert_eq!(text.matches("[%eval").count(), 3, "{text}");
    assert!(text.contains("[%eval -9.99]") && text.contains("[%eval #-1]"), "{text}");
}
