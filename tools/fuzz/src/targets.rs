//! What each target does with its bytes. No input may cause a panic. An input that is accepted must
//! also be playable, and must read back the same after it has been written.

use std::cell::RefCell;
use std::time::Duration;

use arbiter::pgn::{Document, Entry, Lines, Reader};
use arbiter::{EngineState, Game, Query, Spelling};
use engine::search::{Limits, Signals};
use model::Variant;

use crate::command::{self, Command};
use crate::options::Setting;

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    Fen,
    San,
    Pgn,
    Pdn,
    Uci,
}

impl Target {
    pub fn run(self, bytes: &[u8]) {
        match self {
            Target::Fen => fen(bytes),
            Target::San => san(bytes),
            Target::Pgn => pgn(bytes),
            Target::Pdn => pdn(bytes),
            Target::Uci => uci(bytes),
        }
    }
}

const NODES: u64 = 60;

thread_local! {
    /// All inputs share one engine state, because making one takes longer than the search.
    static ENGINE_STATE: RefCell<EngineState> = RefCell::default();
}

/// Runs move generation, the FEN writer and a short search on a game's current position.
fn exercise(game: &Game, limits: Limits) {
    let fen = game.now().frame().fen;
    let legal = game.now().legal();
    assert_eq!(Game::set_up(game.variant(), Some(&fen)).map(|again| again.start_fen()), Ok(fen));
    game.now().premoves();
    game.result();
    let query = Query { hash_megabytes: 1, ..Query::new(limits.and(Limits::nodes(NODES))) };
    let found =
        ENGINE_STATE.with_borrow_mut(|state| game.analyse(&query, state, &Signals::default(), &mut |_| {}));
    let best = found.line.moves.into_iter().next();
    assert!(best.map_or(legal.is_empty(), |best| legal.iter().any(|mv| mv.code == best.to_string())));
}

fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for game in Variant::ALL.into_iter().filter_map(|variant| Game::set_up(variant, Some(&text)).ok()) {
        exercise(&game, Limits::default());
    }
}

/// Reads the first line as a FEN, if it is one, and tries each line as a move.
fn san(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let start = Game::set_up(Variant::Sacrifice, text.lines().next());
    let mut game = start.unwrap_or_else(|_| Game::new(Variant::Sacrifice));
    for word in text.lines() {
        let mut again = game.now().begin();
        if game.make(word, Spelling::Any).is_ok() {
            again.make(&game.notation(game.ply() - 1), Spelling::Any).expect("our own notation is read");
            assert_eq!(again.move_at(0), game.move_at(game.ply() - 1));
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

/// Runs the PGN target behind a checkers tag, so that the fuzzer does not drift back to chess.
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
