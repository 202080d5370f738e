//! Positions in which it is known what a coach should say.

use arbiter::{Game, ScoredLine};
use coach::{Grade, Judge, NodeBudget, ReviewedGame, Verdict, explain, why_best, why_wrong};
use engine::search::{Score, Signals};
use model::Variant::{Checkers, Chess, Sacrifice};
use model::{Credit, Merit, Severity, Variant};

fn judge() -> Judge {
    Judge::new(NodeBudget { shallow_nodes: 20_000, deep_nodes: 80_000 })
}

fn game(variant: Variant, fen: Option<&str>, moves: &str) -> Game {
    moves.split_whitespace().fold(Game::set_up(variant, fen).unwrap(), |game, text| game.after(text).unwrap())
}

/// The verdict on a game's last move.
fn verdict(game: &Game) -> Verdict {
    judge().verdict(&game.up_to(game.ply() - 1), game.move_at(game.ply() - 1), &Signals::default())
}

/// The reason why a game's last move is a fault, without the advice.
fn reason(game: &Game) -> String {
    let verdict = verdict(game);
    let text = verdict.severity().map(|_| why_wrong(&game.up_to(game.ply() - 1), &verdict).text);
    text.unwrap_or_else(|| format!("No fault: {verdict:?}")).replace('\u{a0}', " ")
}

/// The reason why the first move of `played` is a fault, when the search has found exactly these two lines.
fn reason_from_lines(fen: &str, best: (i32, &str), played: (i32, &str)) -> String {
    let [best, played] = [best, played].map(|(centipawns, moves)| {
        let line = game(Chess, Some(fen), moves);
        let moves = Vec::from_iter((0..line.ply()).map(|ply| line.move_at(ply)));
        ScoredLine { score: Score::Centipawns(centipawns), proof: None, moves }
    });
    let verdict = Verdict::new(best, played, 20.0, Some(Grade::Fault(Severity::Blunder)));
    why_wrong(&game(Chess, Some(fen), ""), &verdict).text.replace('\u{a0}', " ")
}

fn hint(game: &Game) -> String {
    let (mut judge, signals) = (judge(), &Signals::default());
    let best = judge.best(game, signals);
    why_best(&mut judge, game, &best, signals).replace('\u{a0}', " ")
}

/// Checks that each text has its words, and lists all that do not.
fn assert_all_contain(cases: impl IntoIterator<Item = (String, &'static str)>) {
    let wrong = Vec::from_iter(cases.into_iter().filter(|(text, words)| !text.contains(words)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_pattern_has_its_sentence() {
    let cases = [
        (
            "5rk1/7p/8/8/8/5N2/P3K3/R7 w",
            "Kd1",
            "This takes a guard away from the knight on f3, which is now undefended: 1… Rxf3 takes it.",
        ),
        ("r3k3/7p/8/1N6/8/8/7P/6K1 b", "h6", "2. Nc7+, a fork of the king and the rook on a8."),
        (
            "4k3/p1q4p/8/8/P7/8/7P/R4BK1 b",
            "Qc6",
            "This allows 2. Bb5, which pins the queen on c6 to the king.",
        ),
        (
            "8/7q/8/3k4/8/8/1K6/R7 b",
            "Qh5",
            "This allows 2. Ra5+, a skewer through the king to the queen on h5.",
        ),
        (
            "4q1k1/p4p1p/8/8/8/3B4/P4P1P/3R1K2 b",
            "Qd8",
            "2. Bxh7+, a discovered attack by the rook on d1 against the queen on d8, which wins",
        ),
        (
            "r7/6k1/8/7p/3PP3/8/7P/6K1 b",
            "Ra7",
            "This allows the sacrifice 2. exd4=B+, a fork of the king and the rook on a7.",
        ),
        ("r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b", "Ra2", "This allows checkmate by 2. Re8#."),
        ("6bk/7p/8/8/8/8/PP6/K7 w", "axb2=R", "This misses checkmate by the sacrifice 1. axb2=B#."),
        ("k7/8/8/1Q6/8/8/8/6K1 w", "Qb6", "This is stalemate: Black has no move, so the game is drawn."),
        (
            "6k1/5p1p/5p2/8/8/8/3PP3/4K3 w",
            "Kf1 Kf8 Kg1 Kg8 e4",
            "This splits your last pair, so you can no longer make a rook.",
        ),
        ("2q3k1/pp3p1p/6pb/3N4/8/8/PP3PPP/4R1K1 b", "a6", "a fork of the king and the queen on c8"),
    ];
    assert_all_contain(cases.map(|(fen, moves, words)| (reason(&game(Sacrifice, Some(fen), moves)), words)));
}

#[test]
fn a_fork_is_named_at_its_first_move_even_if_another_check_comes_before_the_capture() {
    let fen = "6k1/r5pp/8/8/8/8/6PP/3Q2K1 b";
    let text = reason_from_lines(fen, (-400, "Rf7"), (-900, "Ra2 Qb3+ Kf8 Qa3+ Ke8 Qxa2 Kd7"));
    assert!(text.contains("2. Qb3+, a fork of the king and the rook on a2"), "{text}");
}

#[test]
fn checks_that_end_in_a_trade_of_queens_are_no_attack() {
    let is_attack = |played| {
        let fen = "6k1/p1q3pp/8/8/8/8/P5PP/3Q2K1 b";
        reason_from_lines(fen, (0, "h6"), (-150, played)).contains("attack on your king")
    };
    assert!(is_attack("a6 Qd5+ Kf8 Qf5+ Ke8 Qe6+"));
    assert!(!is_attack("a6 Qd5+ Kf8 Qf5+ Qf7 Qxf7+ Kxf7"));
    assert!(!is_attack("a6 Qd5+ Qf7 Qxf7+ Kxf7 Kf2"));
}

#[test]
fn the_largest_forced_loss_comes_first() {
    let elephant_trap = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5";
    let cases = [
        (
            Sacrifice,
            "bxa2=R gxh7=R Nf3 Nc6 Nd4",
            "This puts the knight on d4, where it is undefended: 3… Nxd4 takes it.",
        ),
        (Sacrifice, "e3 gxh7=R Ba6", "This puts the bishop on a6"),
        (Chess, "e4 e5 Bc4 Nc6 Qh5 Nf6", "This ignores the threat of checkmate by 4. Qxf7#."),
        (Sacrifice, "e4", "This splits a pair of pawns"),
        (Chess, elephant_trap, "a knight for a pawn"),
        (Chess, elephant_trap, "Bxd8"),
        (Chess, "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 Ng5 O-O Nxf7", "two pieces do more work than a rook"),
    ];
    assert_all_contain(cases.map(|(variant, moves, words)| (reason(&game(variant, None, moves)), words)));
    assert!(!reason(&game(Sacrifice, None, "e3 gxh7=R Ba6")).contains("rook"));
}

#[test]
fn castling_into_a_greek_gift_is_told_what_happens_if_the_king_takes() {
    let fen = "rnbqk2r/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R b KQkq - 0 6";
    let castled = game(Chess, Some(fen), "O-O");
    let full =
        Judge::new(NodeBudget::FULL).verdict(&castled.up_to(0), castled.move_at(0), &Signals::default());
    for text in [reason(&castled), why_wrong(&castled.up_to(0), &full).text] {
        assert!(["Bxh7+", "Kxh7", "Ng5+"].iter().all(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn a_lost_game_still_has_faults() {
    let lost = "e4 axb7=R Nf3 gxh7=R Bc4 fxe7=R Bf7+ Rhxf7 Ng5 Rg7";
    assert_all_contain([
        (reason(&game(Sacrifice, None, &format!("{lost} Ne6"))), "knight"),
        (reason(&game(Sacrifice, None, &format!("{lost} Qg4 dxc7=R a3"))), "queen"),
        (
            reason(&game(Chess, Some("1k1r3r/ppq2ppp/2n1bn2/8/8/5NP1/4BPKP/3Q4 w"), "Qxd8+")),
            "the queen for a rook",
        ),
    ]);
}

#[test]
fn theory_is_never_a_fault_and_an_only_move_gets_its_credit() {
    let grade = |variant, fen, moves| verdict(&game(variant, fen, moves)).grade;
    let theory = Some(Grade::Credit(Credit::Theory));
    assert_eq!(grade(Chess, None, "e4 e5 Nf3 Nc6 Bb5 a6"), theory);
    assert_eq!(grade(Chess, None, "e4 e5 f4"), theory);
    assert_eq!(grade(Sacrifice, None, "bxa2=R"), theory);
    assert!(matches!(grade(Sacrifice, None, "e4"), Some(Grade::Fault(_))));
    assert_eq!(
        grade(Chess, Some("2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w"), "Ne7+"),
        Some(Grade::Credit(Credit::Only))
    );
}

#[test]
fn a_score_of_zero_is_no_draw() {
    assert!(!reason(&game(Sacrifice, None, "Nf3")).contains("draw"));
}

#[test]
fn a_hint_says_what_it_wins_or_prevents() {
    let cases = [
        (
            Chess,
            "2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w",
            "The point is 1. Ne7+, a fork of the king and the queen on c8.",
        ),
        (Chess, "6k1/5ppp/8/8/8/r7/5PPP/4R1K1 b", "It meets the threat of checkmate by 2. Re8#."),
        (Chess, "4k3/pp6/8/3n4/8/8/PP6/3RK3 w", "It wins the undefended knight on d5."),
        (Checkers, "W:W19,23,26,27:B4,10,11,12", "The point is 1… 19-15 2. 1"),
    ];
    assert_all_contain(cases.map(|(variant, fen, words)| (hint(&game(variant, Some(fen), "")), words)));
}

#[test]
fn a_shot_is_named_when_it_is_allowed_or_missed_and_a_king_is_no_man() {
    let cases = [
        ("B:W19,23,26,27:B4,7,11,12", "7-10", "This gives two for one after 1… 19-15 2. 1"),
        ("W:W19,23,26,27:B4,10,11,12", "26-22", "This misses 1… 19-15 2. 1"),
        ("B:WK2,K6,10,21:B12,13,K18", "18-14", "gives a king for a man after"),
    ];
    assert_all_contain(cases.map(|(fen, moves, words)| (reason(&game(Checkers, Some(fen), moves)), words)));
}

#[test]
fn an_explanation_begins_with_the_threat_and_has_a_plan_for_each_side() {
    let found = explain(&mut judge(), &game(Chess, None, "e4 e5 Bc4 Nc6 Qh5"), &Signals::default());
    assert_eq!(found.threats, ["White threatens checkmate by 4.\u{a0}Qxf7#."]);
    assert!(
        found.plans[0].starts_with("Black can play 3…") && found.plans[1].starts_with("White can answer 4.")
    );
}

#[test]
fn the_story_names_the_turning_point_and_a_sound_sacrifice_is_praised() {
    let legal_mate = game(Chess, None, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#");
    let verdicts = Vec::from_iter((1..=legal_mate.ply()).map(|ply| verdict(&legal_mate.up_to(ply))));
    assert_eq!(verdicts[9].severity(), Some(Severity::Blunder));
    let reviewed = ReviewedGame { game: &legal_mate, verdicts: &verdicts, slope: legal_mate.engine().slope };
    let story = reviewed.story(legal_mate.result()).join(" ").replace('\u{a0}', " ");
    assert_all_contain(
        ["Philidor", "with which Black", "gave mate with 7. Nd5#."].map(|words| (story.clone(), words)),
    );
    let good_moves = reviewed.good_moves();
    assert!(good_moves.iter().any(|good| (good.ply, good.merit) == (8, Merit::Sacrifice)), "{good_moves:?}");
}
