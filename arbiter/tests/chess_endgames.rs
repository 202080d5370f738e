//! Checks the endgame tables of chess against published figures, against the move generator, and in play.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

use arbiter::endgames::{self, Folder, Request};
use arbiter::{Effort, EngineState, Game, GameMove, Query, ScoredLine, Spelling};
use engine::endgames::{Material, Table, Tables, Value};
use engine::search::{Level, Limits, Score, Signals};
use engine::{Color, Position};
use fastrand::Rng;
use model::{Outcome, Proof, Variant};

/// The folder of the tables. They take a minute to build, so they are kept until the solver changes.
fn folder() -> PathBuf {
    let solver = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src/endgames")).unwrap();
    let mut sources = Vec::from_iter(solver.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    sources.sort();
    let source = sources.concat();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("chess-endgames");
    let built_by = folder.join("solver.txt");
    if fs::read_to_string(&built_by).ok().as_ref() != Some(&source) {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(built_by, source).unwrap();
    }
    folder
}

/// Every table. The searches read them from the same folder.
static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let path = folder();
    // These positions share no table of four pieces, so two threads can split the work.
    let halves = ["4k3/8/8/8/8/8/3PP3/4K3 w", "4k3/4p3/8/8/8/8/4P3/4K3 w"].map(position);
    endgames::open_chess(&path, &Material::reachable_from(&halves[0], 3));
    thread::scope(|scope| {
        for half in &halves {
            scope.spawn(|| endgames::open_chess(&path, &Material::reachable_from(half, 4)));
        }
    });
    let tables = endgames::open_chess(&path, &Material::all());
    endgames::keep_in(Folder { path, pieces: endgames::MAX_PIECES, lower_priority: || {} });
    tables
});

fn position(fen: &str) -> Position {
    Position::from_fen(fen, engine::Variant::Chess).unwrap()
}

/// Sets a game up, and waits for its tables.
fn game_in(variant: Variant, fen: &str, moves: &str) -> Game {
    LazyLock::force(&TABLES);
    let start = Game::set_up(variant, Some(fen)).unwrap();
    let game = moves.split_whitespace().fold(start, |game, text| game.after(text).unwrap());
    let request = Request::for_game(&game);
    while !request.is_ready() {
        thread::sleep(Duration::from_millis(5));
    }
    game
}

fn chess(fen: &str) -> Game {
    game_in(Variant::Chess, fen, "")
}

/// The last lines that an analysis reports.
fn lines(game: &Game, only: &[GameMove], lines: usize) -> Vec<ScoredLine> {
    let query = Query { limits: Limits::nodes(50_000), only, lines, hash_megabytes: 1 };
    let mut reported = Vec::new();
    game.analyse(&query, &mut EngineState::default(), &Signals::default(), &mut |report| {
        reported.truncate(report.rank - 1);
        reported.push(report.line);
    });
    reported
}

fn best(game: &Game) -> ScoredLine {
    let query = Query { hash_megabytes: 1, ..Query::new(Limits::nodes(50_000)) };
    game.analyse(&query, &mut EngineState::default(), &Signals::default(), &mut |_| {}).line
}

fn proof_of(game: &Game, text: &str) -> Option<Proof> {
    lines(game, &[game.parse_move(text, Spelling::Any).unwrap()], 1)[0].proof
}

/// Lets the top level play both sides, with almost no search.
fn played_out(mut game: Game) -> Game {
    let effort = Effort { level: Some(Level::TOP), ..Effort::plain(Limits::depth(1)) };
    let mut state = EngineState::default();
    while game.result().0 == Outcome::Ongoing {
        game.play(game.choose(effort, &mut state, &Signals::default()).unwrap()).unwrap();
    }
    game
}

fn table(name: &str) -> &'static Table {
    TABLES.get(Material::all().into_iter().find(|material| material.to_string() == name).unwrap()).unwrap()
}

fn random_position(table: &Table, rng: &mut Rng) -> Position {
    std::iter::repeat_with(|| table.position(rng.usize(..table.bytes().len()))).flatten().next().unwrap()
}

fn with_count(position: &Position, plies: u32) -> Position {
    let fen = position.fen();
    let fields = Vec::from_iter(fen.split(' ').take(4));
    Position::from_fen(&format!("{} {plies} 60", fields.join(" ")), position.variant()).unwrap()
}

/// The value of a position's best move, or of the end of the game.
fn value_by_moves(position: &Position) -> Value {
    let moves = position.legal_moves();
    let values = moves.iter().map(|&mv| TABLES.probe(&position.play(mv).unwrap()).unwrap());
    let end = if position.is_check() { Value::MATED } else { Value::DRAW };
    values.map(Value::for_previous_mover).max().unwrap_or(end)
}

#[test]
fn the_longest_mates_are_the_known_ones() {
    let three_pieces = [("KQvK", 10), ("KRvK", 16), ("KPvK", 28)];
    let bare_king = [("KBBvK", 19), ("KBNvK", 33), ("KNNvK", 1), ("KBPvK", 31), ("KPPvK", 32)];
    let piece_each =
        [("KQvKQ", 13), ("KQvKR", 35), ("KRvKB", 29), ("KRvKN", 40), ("KRvKP", 43), ("KPvKP", 33)];
    for (name, moves) in three_pieces.into_iter().chain(bare_king).chain(piece_each) {
        assert_eq!(table(name).longest_win().map(Value::score), Some(Score::Mate(moves)), "{name}");
    }
}

#[test]
fn an_entry_has_the_value_of_its_best_move() {
    let mut rng = Rng::with_seed(1);
    for material in Material::all() {
        for _ in 0..3_000 {
            let position = random_position(TABLES.get(material).unwrap(), &mut rng);
            assert_eq!(TABLES.probe(&position), Some(value_by_moves(&position)), "{position:?}");
        }
    }
}

#[test]
fn a_result_agrees_with_its_best_move_at_any_fifty_move_count() {
    let mut rng = Rng::with_seed(2);
    let mut forbidden = 0;
    for name in ["KRvK", "KPvK", "KQvKR", "KPvKP", "KPPvK-sacrifice"] {
        for _ in 0..500 {
            let fresh = random_position(table(name), &mut rng);
            let position = with_count(&fresh, rng.u32(70..100));
            let value = TABLES.probe(&position).unwrap();
            let result = |value: Value| value.cmp(&Value::DRAW);
            assert_eq!(result(value), result(value_by_moves(&position)), "{position:?}");
            forbidden += usize::from(Some(value) != TABLES.probe(&fresh));
        }
    }
    assert!(forbidden > 100, "{forbidden}");
}

#[test]
fn pawn_endings_are_exact_in_both_variants() {
    for variant in [Variant::Chess, Variant::Sacrifice] {
        let dead_draw = game_in(variant, "8/8/8/4k3/8/4K3/4P3/8 w", "");
        assert_eq!([best(&dead_draw).proof, proof_of(&dead_draw, "Kd3")], [Some(Proof::Draw); 2]);

        let won = game_in(variant, "8/8/3k4/8/8/2PK4/8/8 w", "");
        assert_eq!([best(&won).proof, proof_of(&won, "Kc2")], [Some(Proof::Win), Some(Proof::Draw)]);

        let wrong_bishop = best(&game_in(variant, "k7/8/PK6/8/8/8/8/2B5 w", ""));
        assert_eq!((wrong_bishop.score, wrong_bishop.proof), (Score::Centipawns(0), Some(Proof::Draw)));
    }
}

#[test]
fn the_sacrifice_mates_sooner() {
    let [standard, sacrifice] = [Variant::Chess, Variant::Sacrifice]
        .map(|variant| best(&game_in(variant, "k7/2K5/8/8/8/8/PP6/8 w", "")));
    assert!(matches!(standard.score, Score::Mate(2..)), "{standard:?}");
    assert_eq!((sacrifice.score, sacrifice.moves[0].to_string()), (Score::Mate(1), "b2a2r".into()));
}

#[test]
fn en_passant_counts() {
    let [with, without] =
        ["b6", "-"].map(|square| best(&chess(&format!("8/8/8/Pp6/1k6/8/8/7K w - {square}"))));
    assert_eq!((with.proof, with.moves[0].to_string()), (Some(Proof::Win), "a5b6".into()));
    assert_eq!(without.proof, Some(Proof::Win));
    assert_ne!(with.score, without.score);
    // The double step would win the race if it could not be captured.
    let race = chess("8/8/8/8/1p6/8/P6k/5K2 w");
    assert_eq!(proof_of(&race, "a4"), Some(Proof::Loss));
}

#[test]
fn castling_counts() {
    let fen = |rights: &str| format!("8/8/8/8/8/8/6R1/k3K2R w {rights}");
    let game = chess(&fen("K"));
    assert_eq!(TABLES.probe(&position(&fen("K"))), None);
    let castles = lines(&game, &[game.parse_move("O-O", Spelling::Any).unwrap()], 1);
    assert_eq!((castles[0].score, castles[0].proof), (Score::Mate(1), Some(Proof::Win)));
    assert_eq!(best(&chess("4k3/8/8/8/8/8/8/4K2R b K")).proof, Some(Proof::Loss));
}

#[test]
fn every_line_is_exact_in_order_and_leads_to_its_result() {
    let mut rng = Rng::with_seed(3);
    for material in Material::all() {
        let position = random_position(TABLES.get(material).unwrap(), &mut rng);
        let game = game_in(position.variant().into(), &position.fen(), "");
        let lines = lines(&game, &[], 5);
        assert_eq!(lines.len(), position.legal_moves().len().min(5));
        assert_eq!(best(&game).score, TABLES.probe(&position).unwrap().score());
        assert!(lines.is_sorted_by(|a, b| a.proof >= b.proof));
        for ScoredLine { score, proof, moves } in lines {
            let end = game.branch(0, moves).unwrap();
            match score {
                Score::Mate(moves) => {
                    let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                    assert_eq!((end.result().0, end.ply()), (Outcome::Checkmate, plies as usize));
                    assert_eq!(proof, Some(if moves > 0 { Proof::Win } else { Proof::Loss }));
                }
                Score::Centipawns(lead) => {
                    assert_eq!((lead, proof, best(&end).proof), (0, Some(Proof::Draw), Some(Proof::Draw)));
                }
            }
        }
    }
}

#[test]
fn the_top_level_wins_exactly_when_the_fifty_move_count_allows() {
    let mut rng = Rng::with_seed(4);
    for name in ["KRvK", "KPvK", "KQvKR", "KBNvK"].repeat(8) {
        let is_won = |position: &Position| TABLES.probe(position).unwrap().is_win();
        let fresh = std::iter::repeat_with(|| random_position(table(name), &mut rng)).find(is_won).unwrap();
        let last = (0..100).rfind(|&count| is_won(&with_count(&fresh, count))).unwrap();
        for count in [last.saturating_sub(8), last] {
            let game = played_out(chess(&with_count(&fresh, count).fen()));
            assert_eq!(game.result(), (Outcome::Checkmate, Some(fresh.turn())), "{fresh:?} at {count}");
        }
        assert_eq!(best(&chess(&with_count(&fresh, last + 1).fen())).proof, Some(Proof::Draw), "{fresh:?}");
    }
}

#[test]
fn a_third_repetition_is_a_draw() {
    let game = game_in(Variant::Chess, "8/8/8/4k3/8/8/8/R3K3 w", "Ra2 Ke6 Ra1 Ke5 Ra2 Ke6");
    assert_eq!([proof_of(&game, "Ra1"), best(&game).proof], [Some(Proof::Draw), Some(Proof::Win)]);
    assert_eq!(played_out(game).result(), (Outcome::Checkmate, Some(Color::White)));
}

#[test]
fn with_five_pieces_a_capture_into_the_tables_is_exact() {
    // Taking the knight leaves a bishop that does not control the pawn's queening square.
    let game = chess("k7/8/PK6/8/8/8/3n4/2B5 w");
    assert_eq!(proof_of(&game, "Bxd2"), Some(Proof::Draw));
    assert!(lines(&game, &[], 3).len() == 3 && best(&game).proof != Some(Proof::Win));

    // The skewer wins the rook after any reply.
    let skewer = chess("8/8/8/r3k3/8/8/6P1/5K1R w");
    let line = best(&skewer);
    assert_eq!((line.proof, line.moves[0].to_string()), (Some(Proof::Win), "h1h5".into()));
    assert_eq!(played_out(skewer).result(), (Outcome::Checkmate, Some(Color::White)));
}

#[test]
fn the_lower_levels_do_not_use_the_tables() {
    let game = chess("8/8/8/4k3/8/8/8/2B1KN2 w");
    let effort = Effort { level: Some(Level::MIDDLE), ..Effort::plain(Limits::default()) };
    let choice = game.choose(effort, &mut EngineState::default(), &Signals::default());
    let plain = engine::Game::new(position(&game.start_fen()));
    let request = engine::search::Request::new(&plain, Limits::default());
    let alone =
        engine::search::Searcher::new(0).play(Level::MIDDLE, 0, &request, &Signals::default(), |_| {});
    assert_eq!(choice, alone.best_move().map(GameMove::Chess));
}

#[test]
fn a_game_far_from_the_tables_has_nothing_to_wait_for() {
    LazyLock::force(&TABLES);
    let game = Game::new(Variant::Sacrifice);
    assert!(Request::for_game(&game).is_ready());
    assert_eq!((game.engine().table_pieces, best(&game).proof), (0, None));
}
