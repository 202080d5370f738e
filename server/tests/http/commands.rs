//! `hoplite import` and `hoplite export`.

use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

use crate::server::hoplite;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn import(data: &TempDir, files: &[PathBuf]) -> (bool, Vec<String>, String) {
    let Output { status, stdout, stderr } =
        hoplite(data.path()).args(["import", "--keep-duplicates"]).args(files).output().unwrap();
    let fens = String::from_utf8(stdout)
        .unwrap()
        .lines()
        .map(|line| line.rsplit_once('\t').unwrap().1.into())
        .collect();
    let said = String::from_utf8(stderr).unwrap();
    (
        status.success(),
        fens,
        said.split_inclusive('\n')
            .filter(|line| !line.contains(" imported") && !line.contains("undo-import"))
            .collect(),
    )
}

fn export(data: &TempDir) -> Vec<u8> {
    hoplite(data.path()).arg("export").output().unwrap().stdout
}

#[test]
fn awkward_files_are_read_or_refused_for_the_right_cause_and_export_reads_back() {
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(sample("pgn.json")).unwrap()).unwrap();
    let data = TempDir::new().unwrap();
    let mut all = Vec::new();
    for case in &cases {
        let (is_ok, fens, complaints) = import(&data, &[sample(case["file"].as_str().unwrap())]);
        if let Some(cause) = case["cause"].as_str() {
            assert!(!is_ok && fens.is_empty(), "{case}");
            assert!(
                complaints.contains("game 1, line ") && complaints.contains(cause.split(':').next().unwrap()),
                "{complaints}"
            );
        } else {
            assert_eq!((is_ok, &*complaints), (true, ""), "{case}");
            assert_eq!((&case["games"], &case["final_fen"]), (&fens.len().into(), &fens[0].as_str().into()));
        }
        all.extend(fens);
    }
    assert_eq!(all.len(), 19);

    let copy = TempDir::new().unwrap();
    let file = data.path().join("all.pgn");
    std::fs::write(&file, export(&data)).unwrap();
    assert_eq!(import(&copy, &[file]), (true, all, String::new()));
    assert_eq!(export(&copy), export(&data));
}

#[test]
fn a_missing_empty_or_damaged_file_is_reported_and_the_others_are_kept() {
    let data = TempDir::new().unwrap();
    let [missing, empty, packed] =
        ["missing.pgn", "empty.pgn", "games.zip"].map(|name| data.path().join(name));
    std::fs::write(&empty, "Dear Al,\n").unwrap();
    std::fs::write(&packed, b"PK\x03\x04....").unwrap();
    let (is_ok, fens, complaints) = import(&data, &[missing, empty, packed, sample("pgn/pgn-crlf.pgn")]);
    assert_eq!((is_ok, fens.len()), (false, 2));
    for cause in ["missing.pgn: cannot be read", "empty.pgn: no game was found", "invalid Zip archive"] {
        assert!(complaints.contains(cause), "{complaints}");
    }
}

#[test]
fn an_import_skips_duplicates_says_so_and_can_be_undone() {
    let data = TempDir::new().unwrap();
    let run = |arguments: &[&str]| {
        let output = hoplite(data.path()).current_dir(data.path()).args(arguments).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    std::fs::write(data.path().join("a.pgn"), "1. e4 *\n").unwrap();
    std::fs::write(data.path().join("b.pgn"), "1. e4 *\n1. d4 *\n1. e5 *").unwrap();
    run(&["import", "a.pgn"]);
    let before = export(&data);
    let said = run(&["import", "b.pgn"]);
    assert!(said.contains("1 game imported, 1 skipped as already here, 1 refused"), "{said}");
    let id = said.split_once("undo-import ").unwrap().1.split(|c: char| !c.is_alphanumeric()).next().unwrap();
    run(&["undo-import", id]);
    assert_eq!(export(&data), before);
}

#[test]
fn files_and_fens_shaped_after_public_bug_reports_are_read_right() {
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(sample("reported.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 27);
    for case in &cases {
        let text = |field: &str| case[field].as_str();
        let Some(file) = text("file") else {
            let position = engine::Position::from_fen(text("fen").unwrap(), engine::Variant::Chess);
            assert_eq!(position.unwrap().fen(), case["final_fen"]);
            continue;
        };
        let data = TempDir::new().unwrap();
        let output = hoplite(data.path()).arg("import").arg(sample(file)).output().unwrap();
        let listing = String::from_utf8(output.stdout).unwrap();
        let games = Vec::from_iter(listing.lines().map(|line| Vec::from_iter(line.split('\t'))));
        assert!(output.status.success() && games.len() == case["games"], "{case}");
        assert_eq!(games[games.len() - 1][4], case["final_fen"], "{case}");
        assert!(text("result").is_none_or(|result| games[0][3] == result), "{case}");
        let exported = String::from_utf8(export(&data)).unwrap();
        assert!(text("export_contains").is_none_or(|part| exported.contains(part)), "{exported}");
        assert!(text("export_lacks").is_none_or(|part| !exported.contains(part)), "{exported}");
    }
}
