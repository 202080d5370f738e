//! Games in other languages' piece letters, and checkers as other programs write it.

use model::Variant;

use super::tests::moves;
use super::tolerance_tests::{assert_reads_as, warnings};
use super::*;

#[test]
fn each_language_gives_the_same_game_and_is_named() {
    let english = "1. d4 Nf6 2. Bg5 e6 3. Qd3 Ke7 (3... Rg8 4. Nc3) 4. Nd2 Rg8";
    for (name, letters) in [
        ("German", ["K", "D", "T", "L", "S"]),
        ("French", ["R", "D", "T", "F", "C"]),
        ("Spanish or Italian", ["R", "D", "T", "A", "C"]),
        ("Dutch", ["K", "D", "T", "L", "P"]),
        ("Hungarian", ["K", "V", "B", "F", "H"]),
        ("Russian", ["Кр", "Ф", "Л", "С", "К"]),
        ("Russian", ["Kp", "Ф", "Л", "C", "K"]),
    ] {
        let translate =
            |letter: char| "KQRBN".find(letter).map_or(letter.to_string(), |at| letters[at].into());
        let text: String = english.chars().map(translate).collect();
        assert_reads_as(english, &[&text]);
        let remark = format!("line 1: the piece letters are read as {name}, so {}f6 is Nf6", letters[4]);
        assert_eq!(warnings(&text), [remark]);
    }
}

#[test]
fn a_new_piece_is_named_in_the_games_language() {
    let pawns = "1. a4 b5 2. axb5 a6 3. bxa6 h6 4. a7 h5 5. axb8";
    let spellings = ["=D", "D", "(D)", "Ф", "=V"].map(|piece| format!("{pawns}{piece}"));
    assert_reads_as(&format!("{pawns}=Q"), &spellings.each_ref().map(String::as_str));
    assert_reads_as("1. exd2=R Nf6 2. bxa2=B", &["1. exd2=T Sf6 2. bxa2=L", "1. е:d2Л Кf6 2. b:а2С"]);
}

#[test]
fn p_is_the_dutch_knight_before_it_is_a_pawn() {
    assert_reads_as(
        "1. e4 e5 2. Nf3 Nc6",
        &["1. e4 e5 2. Pf3 Pc6", "1. Pe4 Pe5 2. Nf3 Nc6", "1. ♙e4 ♟e5 2. ♘f3 ♞c6"],
    );
    assert_reads_as("1. e4 e5 (1... Nf6)", &["1. e4 e5 (1... Pf6)"]);
}

#[test]
fn english_comes_first_and_an_error_names_the_language() {
    let position = "[FEN \"k7/8/8/8/8/8/8/1R1K4 w\"]";
    assert_eq!(moves(&format!("{position} 1. Rc1")), ["1. Rc1 *"]);
    assert_eq!(moves(&format!("{position} 1. Re2")), ["1. Ke2 *"]);
    let error = &moves("1. Sf3 Sf6 2. Lc4")[0];
    assert!(error.contains("illegal move 2. Lc4") && error.ends_with("read as German"), "{error}");
    assert!(moves("1. Kf3")[0].contains("illegal move 1. Kf3"));
}

#[test]
fn two_languages_that_give_different_games_are_both_named() {
    // `C` is a knight in three languages, and looks like the Russian bishop.
    let error = &moves("[FEN \"k7/8/8/8/8/8/8/4KBN1 w\"] 1. Ce2 {Конь?} (1. Фd1) *")[0];
    assert!(error.contains("one game in French or Spanish or Italian, and another in Russian"), "{error}");
}

#[test]
fn a_lower_case_b_is_a_bishop_only_where_no_pawn_fits() {
    let clean = "1. e4 e5 2. Bc4 Nf6 3. Bb3 Bc5 4. Bxf7+";
    assert_reads_as(clean, &[&clean.to_lowercase(), "1. e4 e5 2. bf1-c4 Nf6 3. bb3 Bc5 4. Bxf7"]);
    let both = "1. e4 d6 2. Nf3 Nc6 3. Bb5 Bd7 4. Bxc6 bxc6";
    assert_eq!(moves(both), [format!("{both} *")]);
    assert!(moves(&both.to_lowercase())[0].ends_with("it could be bxc6 or Bxc6"));
    assert!(moves("1. d4 e6 2. c4 bb4+ 3. Nc3 Nf6 4. bd2 d5 5. a3 Bxc3 6. bxc3")[0].contains("ambiguous"));
    assert!(moves("1. ee4")[0].contains("unreadable"));
}

#[test]
fn checkers_moves_may_be_packed_or_name_their_squares() {
    let spellings = [
        "1. 913 2218 2. 1115 1811 3. 815",
        "1. 0913 2218 2. 1115 1811 3. 0815",
        "[Variant \"American/English\"] 1. g3-h4 f6-e5 2. c3-d4 e5xc3 3. b2xd4",
        "[GameType \"21\"] 1. b6-a5 c3-d4 2. f6-e5 d4xf6 3. g7xe5",
    ];
    assert_reads_as("1. 9-13 22-18 2. 11-15 18x11 3. 8x15", &spellings);
    assert_reads_as("1. 9-13 22-18 2. 5-9", &["[GameType \"21\"] 1 913 2218 2 59"]);
    assert_reads_as("1. 11-15 23-19 2. 9-13", &["1. 11-15 23-19 2. 913"]);
    assert!(moves("1. 1115 2211")[0].contains("illegal move 1... 2211"));
    assert!(moves("1. e4 5755")[0].contains("unreadable move 1... 5755"));
}

#[test]
fn the_sides_may_have_other_names() {
    let clean = "[Black \"A\"][White \"B\"][BlackElo \"1\"][Result \"1-0\"] 1. 11-15 *";
    let spellings = [
        "[Red \"A\"][White \"B\"][RedElo \"1\"] 1. 11-15 1-0",
        "[Black \"?\"][Red \"A\"][White \"B\"][RedElo \"1\"] 1. 11-15 1-0",
        "[Red \"A\"][White \"B\"][RedElo \"1\"][Result \"Red wins\"] 1. 11-15 *",
        "[Black \"A\"][Red \"B\"][BlackElo \"1\"] 1. 11-15 1-0",
        "[P1 \"A\"][P2 \"B\"][P1Elo \"1\"][Variant \"American/English\"] 1. c3-d4 1-0",
    ];
    assert_reads_as(clean, &spellings);
    assert_reads_as("[White \"A\"][Black \"B\"] 1. e4", &["[P1 \"A\"][P2 \"B\"] 1. e4"]);
    let turned = "[P1 \"A\"][Variant \"American/English\"][FEN \"W:W22,K30:B5:H0:F1\"] 1. c3-d4";
    assert_reads_as("[Black \"A\"][FEN \"B:W28:BK3,11\"] 1. 11-15", &[turned]);
}

#[test]
fn a_game_with_no_moves_is_of_the_same_kind_as_its_neighbours() {
    let variants = |name: &str, text: &str| {
        let games = Reader::new(Lines::new(text.as_bytes(), None)).named(name);
        let variant =
            |entry| if let Entry::Game(game) = entry { Some(game.unwrap().start.variant()) } else { None };
        Vec::from_iter(games.filter_map(variant))
    };
    let forfeit = "[White \"A\"]\n\n1-0\n\n";
    let (checkers, chess) = (Variant::Checkers, Variant::Chess);
    assert_eq!(variants("", &format!("{forfeit}[White \"B\"] 1. 11-15 *\n{forfeit}")), [checkers; 3]);
    assert_eq!(variants("cup.PDN.gz", forfeit), [checkers]);
    assert_eq!(variants("", "[Red \"A\"] 0-0"), [checkers]);
    // An export names the variant of each checkers game, and of no game of standard chess.
    assert_eq!(variants("", &format!("[GameType \"21\"] 1. 11-15 *\n{forfeit}")), [checkers, chess]);
}

#[test]
fn a_set_up_command_begins_a_game() {
    let set_up = "/FEN \"W:W22:B5\"/ 1... 22-18";
    assert_reads_as("[FEN \"W:W22:B5\"] 1... 22-18", &[set_up, &format!("[GameType \"21\"]\n\n{set_up}")]);
    let games = Vec::from_iter(Document::parse_all(&format!("[Result \"1-0\"] 1. 11-15 {set_up}")).flatten());
    let facts = games.iter().map(|game| (game.game.codes(), game.score));
    assert!(facts.eq([(vec!["11-15".into()], Score::Unknown), (vec!["22-18".into()], Score::FirstWins)]));
}

#[test]
fn pdn_ends_in_a_star_and_writes_a_jump_in_full_only_where_it_must() {
    let written = Document::parse("[FEN \"W:W22:B11,18\"] 1... 22x15x8 0-1").unwrap().to_string();
    assert!(written.contains("[Result \"0-1\"]") && written.ends_with("1... 22x8 *\n\n"), "{written}");
    assert_eq!(moves("[FEN \"W:W26:B14,15,22,23\"] 1... 26x17x10"), ["1... 26x17x10 *"]);
}
