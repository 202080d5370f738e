//! What each target does with its bytes. Beyond not panicking, whatever is accepted must be playable,
//! and must read back the same once it has been written.

use std::cell::RefCell;
use std::time::Duration;

use arbiter::pgn::{Document, Entry, Lines, Reader};
use arbiter::{EngineMemory, Game, Query, Spelling};
use engine::search::{Limits, Signals};
use model::Variant;

use crate::command::{self, Command};
use crate::options::Setting;

type Target = fn(&[u8]);

pub const ALL: [(&str, Target); 5] = [("fen", fen), ("san", san), ("pgn", pgn), ("pdn", pdn), ("uci", uci)];

const NODES: u64 = 60;

thread_local! {
    /// One for all inputs, since making it would take longer than the search.
    static MEMORY: RefCell<EngineMemory> = RefCell::default();
}

/// Move generation, the FEN writer and a short search.
fn exercise(game: &Game, limits: Limits) {
    let fen = game.now().frame().fen;
    let legal = game.now().legal();
    assert_eq!(Game::set_up(game.variant(), Some(&fen)).map(|again| again.start_fen()), Ok(fen));
    game.now().premoves();
    game.result();
    let query = Query { hash_megabytes: 1, ..Query::new(limits.and(Limits::nodes(NODES))) };
    let found =
        MEMORY.with_borrow_mut(|memory| game.analyse(&query, memory, &Signals::default(), &mut |_| {}));
    let best = found.line.moves.into_iter().next();
    assert!(best.map_or(legal.is_empty(), |best| legal.iter().any(|mv| mv.code == best)));
}

fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for game in Variant::ALL.into_iter().filter_map(|variant| Game::set_up(variant, Some(&text)).ok()) {
        exercise(&game, Limits::default());
    }
}

/// A FEN on the first line, if that is one, and then a move on each line.
fn san(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let start = Game::set_up(Variant::Sacrifice, text.lines().next());
    let mut game = start.unwrap_or_else(|_| Game::new(Variant::Sacrifice));
    for word in text.lines() {
        let mut again = game.now().begin();
        if game.play(word, Spelling::Any).is_ok() {
            again.play(&game.notation(game.ply() - 1), Spelling::Any).expect("our own notation is read");
            assert_eq!(again.code(0), game.code(game.ply() - 1));
            exercise(&game, Limits::default());
        }
    }
}

fn pgn(bytes: &[u8]) {
    for entry in Reader::new(Lines::new(bytes, None)) {
        let Entry::Game(Ok(document)) = entry else { continue };
        document.described();
        exercise(&document.start, Limits::default());
        exercise(&document.game, Limits::default());
        let text = document.to_string();
        let again = Document::parse(&text).unwrap_or_else(|error| panic!("{error} in:\n{text}"));
        assert_eq!((&again.game, again.score), (&document.game, document.score), "{text}");
        assert_eq!(again.to_string(), text);
    }
}

/// The same reader, held to checkers so that the fuzzer does not drift back to chess.
fn pdn(bytes: &[u8]) {
    pgn(&[b"[GameType \"21\"]\n", bytes].concat());
}

fn uci(bytes: &[u8]) {
    let mut variant = engine::Variant::default();
    let mut game = Game::new(variant.into());
    for command in String::from_utf8_lossy(bytes).lines().filter_map(|line| Command::parse(line).ok()) {
        match command {
            Command::SetOption { name, value } => {
                if let Ok(Setting::Variant(chosen)) = Setting::parse(&name, &value) {
                    variant = chosen;
                }
            }
            Command::Position { fen, moves } => {
                if let Ok(read) = command::read_game(variant, fen.as_deref(), &moves) {
                    game = read.into();
                    exercise(&game, Limits::default());
                }
            }
            Command::Go(go) => exercise(&game, go.limits(game.now().turn(), Duration::from_millis(10))),
            _ => {}
        }
    }
}
