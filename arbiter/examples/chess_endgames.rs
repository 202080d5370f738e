//! Builds every endgame table of chess, and prints what they hold.
//!
//! ```sh
//! cargo run --release -p arbiter --example chess_endgames -- FOLDER [EPD]
//! ```
//!
//! The optional EPD file is a list of known results in standard chess, to compare the tables with. Its
//! lines look like `8/K7/4k3/8/1P6/8/8/8 w - - sm Ka8; c0 "win"; c1 "draw";`. `c0` is the mover's result with
//! best play, and `c1` is the result after the move `sm`.

use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use engine::endgames::{Material, Table, Tables, Value};
use engine::{Position, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("usage: chess_endgames FOLDER [EPD]")?;
    let materials = Material::all();
    let started = Instant::now();
    let tables = arbiter::endgames::open_chess(Path::new(&folder), &materials);
    println!("{} tables are ready after {:.1?}", materials.len(), started.elapsed());
    for table in materials.iter().filter_map(|&material| tables.get(material)) {
        println!("{}: the longest is a {:?}", table.material(), table.longest_win().unwrap_or(Value::DRAW));
    }
    compare_variants(&tables);
    env::args().nth(2).map_or(Ok(()), |path| compare_with_epd(&tables, &fs::read_to_string(path)?))
}

fn result(value: Value) -> &'static str {
    match value {
        Value::DRAW => "draw",
        _ if value.is_win() => "win",
        _ => "loss",
    }
}

/// Counts the positions of two pawns against a bare king in which the sacrifice makes a difference.
fn compare_variants(tables: &Tables) {
    let [standard, sacrifice] = ["KPPvK", "KPPvK-sacrifice"].map(|name| {
        let material = Material::all().into_iter().find(|material| material.to_string() == name);
        material.and_then(|material| tables.get(material)).expect("every table is built")
    });
    let mut positions = 0;
    let mut other_values = 0;
    let mut other_results = 0;
    let mut sacrifices = 0;
    let mut won_anyway = 0;
    for index in 0..Table::length(standard.material()) {
        let Some(pair) = standard.position(index).zip(sacrifice.position(index)) else { continue };
        let [without, with] = [&pair.0, &pair.1].map(|own| tables.probe(own).expect("every table is built"));
        let can_sacrifice = pair.1.legal_moves().iter().any(|mv| mv.is_sacrifice());
        positions += 1;
        other_values += u32::from(without != with);
        other_results += u32::from(result(without) != result(with));
        sacrifices += u32::from(can_sacrifice);
        won_anyway += u32::from(can_sacrifice && without.is_win());
    }
    println!(
        "Of {positions} positions, the sacrifice changes {other_values} values and {other_results} results"
    );
    println!("It is legal in {sacrifices} positions, of which {won_anyway} are won without it");
}

fn compare_with_epd(tables: &Tables, epd: &str) -> Result<(), Box<dyn Error>> {
    let mut total = 0;
    let mut agreed = 0;
    for line in epd.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (fen, operations) = line.split_once(" sm ").ok_or("a line has no move")?;
        let (mv, expected) = operations.split_once("; ").ok_or("a line has no results")?;
        let position = Position::from_fen(fen, Variant::Chess)?;
        let next = position.play(position.parse_move(mv)?)?;
        let (best, after) =
            tables.probe(&position).zip(tables.probe(&next)).ok_or("no table has a position")?;
        let found = format!(r#"c0 "{}"; c1 "{}";"#, result(best), result(after.for_previous_mover()));
        total += 1;
        if found == expected {
            agreed += 1;
        } else {
            println!("{line} but the tables say {found}");
        }
    }
    println!("{agreed} of {total} lines agree");
    if agreed == total { Ok(()) } else { Err("the tables disagree with the file".into()) }
}
