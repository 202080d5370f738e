//! Tests that run `hoplite-uci` as a real process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_hoplite-uci");
const MATED: &str = "position startpos moves f2f3 e7e5 g2g4 d8h4";
const MATE_IN_ONE: &str = "position fen 8/pp6/8/8/8/6k1/5b2/7K b - -";

struct Engine {
    process: Child,
    lines: Receiver<String>,
}

impl Engine {
    fn start() -> Engine {
        Engine::with_arguments(&[])
    }

    fn with_arguments(arguments: &[&str]) -> Engine {
        let mut process = Command::new(BINARY)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Engine { process, lines }
    }

    fn send(&mut self, input: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[input.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The output up to and including the first line that starts with `last`.
    fn read_until(&mut self, last: &str) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            let line = self.lines.recv_timeout(Duration::from_secs(60));
            lines.push(line.unwrap_or_else(|_| panic!("no '{last}' after {lines:?}")));
        }
        lines
    }

    fn ask(&mut self, input: &str, last: &str) -> Vec<String> {
        self.send(input);
        self.read_until(last)
    }

    fn best_move(&mut self, input: &str) -> String {
        self.ask(input, "bestmove").pop().unwrap().split(' ').nth(1).unwrap().into()
    }

    fn fen(&mut self) -> String {
        self.ask("d", "Fen: ").pop().unwrap()["Fen: ".len()..].into()
    }

    #[track_caller]
    fn assert_no_best_move_yet(&mut self) {
        for _ in 0..20 {
            let lines = self.ask("isready", "readyok");
            assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{lines:?}");
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn is_white_move(code: &str) -> bool {
    matches!(code.as_bytes()[1], b'1' | b'2')
}

#[test]
fn the_handshake_names_the_engine_and_its_options() {
    let lines = Engine::start().ask("uci", "uciok");
    assert!(lines[0].starts_with("id name Hoplite") && lines[1].starts_with("id author "));
    assert!(lines.contains(
        &"option name UCI_Variant type combo default sacrifice var sacrifice var chess var standard".into()
    ));
    for name in ["Hash", "Threads", "MultiPV", "Clear Hash", "Ponder", "Move Overhead", "Skill Level"] {
        assert!(lines.iter().any(|line| line.starts_with(&format!("option name {name} type"))), "{name}");
    }
}

#[test]
fn go_needs_no_position_and_does_not_change_it() {
    let mut engine = Engine::start();
    let lines = engine.ask("go depth 2", "bestmove");
    assert!(
        lines[0].starts_with("info depth 1 ") && lines[1].starts_with("info depth 2 ") && lines.len() == 3
    );
    assert!(is_white_move(&engine.best_move("go depth 2")));
}

#[test]
fn positions_may_have_short_fens_and_empty_move_lists() {
    let mut engine = Engine::start();
    engine.send("position fen 4k3/P7/8/8/8/8/8/4K2R w K - moves e1g1 e8e7 a7a8q");
    assert_eq!(engine.fen(), "Q7/4k3/8/8/8/8/8/5RK1 b - - 0 2");
    engine.send("position startpos xyzzy moves");
    assert_eq!(engine.fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
}

#[test]
fn bad_input_is_explained_and_survived() {
    let mut engine = Engine::start();
    for (input, cause) in [
        ("position fen 8/8/8/8/8/8/8/8 w", "White has no king"),
        (
            "position startpos moves e2e4 e7d7q",
            "illegal move 'e7d7q': a sacrifice must name a rook or a bishop",
        ),
        ("position startpos e2e4", "'moves' before any moves"),
        ("position", "needs 'startpos' or 'fen FEN'"),
        ("setoption name Hash value lots", "Hash must be from 1 to"),
        ("setoption name UCI_Variant value atomic", "'atomic' is not a variant"),
        ("setoption name Colour value red", "unknown option 'Colour'"),
        ("go perft 0", "the depth must be"),
        ("xyzzy", "unknown command 'xyzzy'"),
    ] {
        let lines = engine.ask(input, "info string");
        assert!(lines[0].contains(cause), "{lines:?}");
    }
    engine.send(b"\xff\xfe");
    assert!(is_white_move(&engine.best_move("position startpos\ngo depth 2 nodes many")));
}

#[test]
fn go_after_a_refused_position_does_not_search_the_previous_one() {
    let mut engine = Engine::start();
    for refused in ["position startpos moves e2e5", "position fen 8/8 w", "position startpos e2e4"] {
        assert!(is_white_move(&engine.best_move("position startpos\ngo depth 1")));
        let lines = engine.ask(&format!("{refused}\ngo depth 1"), "bestmove");
        assert!(lines[1].contains("no position") && lines[2] == "bestmove 0000", "{lines:?}");
        assert_eq!(engine.ask("go perft 1", "Nodes searched")[1], "Nodes searched: 0");
    }
}

#[test]
fn standard_is_another_name_for_chess() {
    let lines =
        Engine::start().ask("setoption name UCI_Variant value standard\ngo perft 1", "Nodes searched");
    assert_eq!(lines.last().unwrap(), "Nodes searched: 20");
}

/// The word after `key`.
fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != key).nth(1).unwrap_or_else(|| panic!("no {key} in {line}"))
}

#[test]
fn the_last_lines_of_an_interrupted_search_are_different_moves_led_by_the_best() {
    let mut engine = Engine::start();
    engine.send("setoption name MultiPV value 3");
    for nodes in (1..40).map(|step| 1_000 * step) {
        let lines = engine.ask(&format!("ucinewgame\ngo nodes {nodes}"), "bestmove");
        let latest = |rank| lines.iter().rfind(|line| line.contains(&format!(" multipv {rank} "))).unwrap();
        let [first, second, third] = [1, 2, 3].map(|rank| field(latest(rank), "pv"));
        assert!(first != second && first != third && second != third, "{lines:?}");
        assert_eq!(first, field(lines.last().unwrap(), "bestmove"));
    }
}

#[test]
fn only_an_interrupted_fail_high_is_a_lower_bound() {
    let mut engine = Engine::start();
    let mut bounds = 0;
    for nodes in (1..100).map(|step| 500 * step) {
        let lines = engine.ask(&format!("ucinewgame\ngo nodes {nodes}"), "bestmove");
        let [finished @ .., last, _] = &lines[..] else { panic!("{lines:?}") };
        assert!(finished.iter().all(|line| !line.contains("lowerbound")), "{lines:?}");
        bounds += usize::from(last.contains(" lowerbound "));
    }
    assert!((1..50).contains(&bounds), "{bounds}");
}

#[test]
fn win_draw_and_loss_are_shown_on_request() {
    let mut engine = Engine::start();
    assert!(!engine.ask("go depth 1", "bestmove")[0].contains("wdl"));
    let lines =
        engine.ask(&format!("setoption name UCI_ShowWDL value true\n{MATE_IN_ONE}\ngo depth 1"), "bestmove");
    assert!(lines[0].contains("score mate 1 wdl 1000 0 0 "), "{lines:?}");
}

#[test]
fn a_board_full_of_queens_keeps_to_its_limits_and_finds_the_mate() {
    let mut engine = Engine::start();
    engine.send("position fen rnbqkbnr/qq2qqq1/2q3q1/8/4Q3/6q1/QQQQNQQQ/RNBQKB1R w - - 5 3");
    let nodes = |lines: &[String]| field(&lines[lines.len() - 2], "nodes").parse::<u64>().unwrap();
    assert!(nodes(&engine.ask("go nodes 10", "bestmove")) <= 10);
    let lines = engine.ask("ucinewgame\ngo depth 1", "bestmove");
    assert!(
        nodes(&lines) < 100_000 && lines[0].contains("mate 1") && lines[0].ends_with("d2d8"),
        "{lines:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_do_not_fit_in_memory_are_refused() {
    let script = r#"ulimit -v 1048576 && printf 'setoption name Threads value 256\ngo depth 3\n' | "$0""#;
    let output = Command::new("sh").args(["-c", script, BINARY]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("not enough memory for 256 threads") && said.contains("bestmove"), "{output:?}");
}

#[test]
fn unknown_words_odd_spacing_and_case_are_tolerated() {
    let mut engine = Engine::start();
    let input = "\r\n\nsetoption name hAsH value 2\r\nsetoption  name clear\thash\nxyzzy \t isready\r";
    assert_eq!(engine.ask(input, "readyok"), ["readyok"]);
}

#[test]
fn the_variant_option_turns_the_sacrifice_off() {
    let mut engine = Engine::start();
    let lines = engine.ask("go perft 1", "Nodes searched");
    assert!(lines.contains(&"e2d2r: 1".into()) && lines.contains(&"Nodes searched: 48".into()));
    engine.send("setoption name UCI_Variant value chess");
    assert_eq!(engine.ask("go perft 3", "Nodes searched").pop().unwrap(), "Nodes searched: 8902");
}

#[test]
fn perft_goes_deep_where_every_move_is_forced() {
    let input =
        "setoption name UCI_Variant value chess\nposition fen 5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w";
    let lines = Engine::start().ask(&format!("{input}\ngo perft 40"), "Nodes searched");
    assert_eq!(lines, ["a1b1: 1", "Nodes searched: 1"]);
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    for (position, limit, expected) in [(MATE_IN_ONE, "depth 2", "a7b7b"), (MATED, "", "0000")] {
        let mut engine = Engine::start();
        engine.ask(&format!("{position}\ngo infinite {limit}"), "info depth");
        engine.assert_no_best_move_yet();
        assert_eq!(engine.best_move("stop"), expected);
        engine.send("stop");
        engine.assert_no_best_move_yet();
    }
}

#[test]
fn pondering_waits_for_the_hit_and_then_keeps_time() {
    for position in ["position startpos", MATE_IN_ONE, MATED] {
        let mut engine = Engine::start();
        engine.ask(&format!("{position}\ngo ponder wtime 50 btime 50"), "info depth");
        engine.assert_no_best_move_yet();
        assert_eq!(engine.best_move("ponderhit") == "0000", position == MATED);
    }
}

#[test]
fn stop_with_no_search_running_does_not_affect_the_next_search() {
    let lines = Engine::start().ask("stop\nponderhit\ngo depth 5", "bestmove");
    assert!(lines[0].starts_with("info depth 1 ") && lines[4].starts_with("info depth 5 "), "{lines:?}");
}

#[test]
fn commands_in_one_write_keep_their_order() {
    let mut engine = Engine::start();
    assert!(is_white_move(&engine.best_move(&format!("go infinite\nstop\n{MATE_IN_ONE}\ngo depth 3"))));
    assert_eq!(engine.read_until("bestmove").pop().unwrap(), "bestmove a7b7b");
}

#[test]
fn an_empty_or_negative_clock_still_gets_a_move() {
    let mut engine = Engine::start();
    for limits in [
        "wtime -40 btime 900",
        "wtime 0 btime 0",
        "movetime 0",
        "wtime 90 btime -40",
        "depth 0",
        "movetime 20.5",
        "wtime soon",
    ] {
        assert!(is_white_move(&engine.best_move(&format!("go {limits}"))), "{limits}");
    }
    assert!(is_white_move(
        &engine.best_move(&format!("go depth 1 wtime {0} winc {0} movestogo {0}", i64::MAX))
    ));
}

#[test]
fn a_finished_game_gets_the_null_move_and_a_drawn_one_a_real_move() {
    let mut engine = Engine::start();
    assert_eq!(
        engine.ask(&format!("{MATED}\ngo depth 3"), "bestmove"),
        ["info depth 0 score mate 0", "bestmove 0000"]
    );
    let stalemate = "position fen k7/8/1Q6/8/8/8/8/7K b\ngo depth 3";
    assert_eq!(engine.ask(stalemate, "bestmove"), ["info depth 0 score cp 0", "bestmove 0000"]);
    for position in ["fen k7/8/8/8/8/8/8/7K w", "fen k7/8/8/8/8/8/8/6RK w - - 100 90"] {
        assert!(is_white_move(&engine.best_move(&format!("position {position}\ngo depth 3"))));
    }
}

#[test]
fn searchmoves_restricts_the_choice_wherever_it_stands() {
    let mut engine = Engine::start();
    assert!(["a2a3", "h2h3"].contains(&engine.best_move("go depth 3 searchmoves a2a3 h2h3").as_str()));
    assert_eq!(engine.best_move("go searchmoves a2a3 depth 3"), "a2a3");
}

#[test]
fn go_mate_stops_at_the_mate() {
    assert_eq!(Engine::start().best_move(&format!("{MATE_IN_ONE}\ngo mate 1")), "a7b7b");
}

#[test]
fn skill_level_one_grabs_a_defended_pawn() {
    let input = "setoption name Skill Level value 1\nposition fen 4k3/8/4p3/3p4/8/8/8/3QK3 w\ngo depth 9";
    assert_eq!(Engine::start().best_move(input), "d1d5");
}

#[test]
fn closing_the_input_exits_cleanly_even_in_a_search() {
    for input in ["", "go infinite", "go ponder"] {
        let mut engine = Engine::start();
        engine.send(input);
        drop(engine.process.stdin.take());
        assert!(engine.process.wait().unwrap().success());
    }
}

#[test]
fn eval_prints_named_terms() {
    let table = Engine::start().ask("eval", "Evaluation:").join("\n");
    for term in
        ["Material", "Piece squares", "King safety", "Pawn structure", "Mobility", "Sacrifices available"]
    {
        assert!(table.contains(term), "{table}");
    }
}

#[test]
fn eval_credits_the_ending_and_not_the_network_against_a_bare_king() {
    let mut engine = Engine::start();
    let mut extra_rows = |position: &str| {
        let lines = engine.ask(&format!("position {position}\neval"), "Evaluation:");
        ["Ending", "Network"].map(|name| lines.iter().any(|line| line.starts_with(name)))
    };
    assert_eq!(extra_rows("startpos moves e2e4"), [false, true]);
    assert_eq!(extra_rows("fen 8/8/8/4k3/8/8/8/1N2K1N1 b - - 0 1"), [true, false]);
}

#[test]
fn options_choose_the_evaluation_and_a_bad_network_changes_nothing() {
    const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
    let mut engine = Engine::start();
    engine.send("position startpos moves e2e4 a7b7r");
    let mut evaluate_with = |option: &str| {
        let lines = engine.ask(&format!("setoption name {option}\neval"), "Evaluation:");
        let search = engine.ask("ucinewgame\ngo depth 5", "bestmove");
        let last = &search[search.len() - 2];
        (lines, [field(last, "cp").to_owned(), field(last, "nodes").to_owned()])
    };
    let built_in = evaluate_with("Use NNUE value true");
    let hand_written = evaluate_with("Use NNUE value false");
    let names_network = |lines: &[String]| lines.iter().any(|line| line.starts_with("Network"));
    assert!(names_network(&built_in.0) && !names_network(&hand_written.0));
    assert_ne!(built_in.1, hand_written.1);

    evaluate_with("Use NNUE value true");
    assert_eq!(evaluate_with(&format!("EvalFile value {FOLDER}/networks/sacrifice.nnue")), built_in);
    let other = evaluate_with(&format!("EvalFile value {FOLDER}/networks/chess.nnue"));
    assert_ne!(other.1, built_in.1);
    for (name, cause) in [("Cargo.toml", "not a Hoplite network"), ("missing.nnue", "missing.nnue")] {
        let (lines, search) = evaluate_with(&format!("EvalFile value {FOLDER}/{name}"));
        assert!(lines[0].starts_with("info string") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(search, other.1);
    }
    assert_eq!(evaluate_with("EvalFile value <empty>"), built_in);
}

#[test]
fn multipv_reports_each_line_and_threads_give_one_answer() {
    let lines = Engine::start()
        .ask("setoption name MultiPV value 2\nsetoption name Threads value 2\ngo depth 4", "bestmove");
    for rank in 1..=2 {
        assert!(
            lines
                .iter()
                .any(|line| line.starts_with("info depth 4 ") && line.contains(&format!("multipv {rank} ")))
        );
    }
}

/// The node total of `bench`. Update it only with a change that is meant to alter the search or the
/// evaluation.
const BENCH_NODES: u64 = 279_626;

#[test]
fn bench_matches_its_signature_on_every_code_path() {
    Engine::start().ask("bench", &format!("{BENCH_NODES} nodes "));
    for flag in ["--portable", "--avx2"] {
        let output =
            String::from_utf8(Command::new(BINARY).args([flag, "bench"]).output().unwrap().stdout).unwrap();
        let words: Vec<_> = output.lines().last().unwrap().split(' ').collect();
        assert_eq!((words[0].parse(), words[1], words[3]), (Ok(BENCH_NODES), "nodes", "nps"), "{flag}");
    }
}

#[test]
fn perft_agrees_on_the_paths_for_older_processors() {
    for flag in ["--portable", "--avx2"] {
        let mut engine = Engine::with_arguments(&[flag]);
        assert_eq!(engine.ask("go perft 4", "Nodes searched").pop().unwrap(), "Nodes searched: 4479382");
    }
}

#[test]
fn an_endless_line_is_refused_and_the_next_is_read() {
    let lines = Engine::start().ask(&format!("{} quit\nisready", "x".repeat(3 << 20)), "readyok");
    assert!(matches!(&lines[..], [message, _] if message.contains("at most 1048576 bytes")), "{lines:?}");
}

#[test]
fn the_book_is_off_until_it_is_asked_for_and_analysis_ignores_it() {
    let mut engine = Engine::start();
    let mut is_searched =
        |input: &str| !engine.ask(input, "bestmove").iter().any(|line| line.contains(" nodes 0 "));
    assert!(is_searched("go depth 3"));
    assert!(!is_searched("setoption name OwnBook value true\ngo depth 3"));
    assert!(is_searched("go depth 3 mate 2"));
    assert!(is_searched("go depth 3 searchmoves e2e4"));
    assert!(is_searched("setoption name MultiPV value 2\ngo depth 3"));
}
