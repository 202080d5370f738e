//! Untidy files, as people have them. Each must give the same game as its clean form.

use super::tests::moves;
use super::*;

const CASTLING_IS_LEGAL: &str = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";
const NO_QUEEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1";

pub(super) fn warnings(text: &str) -> Vec<String> {
    let warning =
        |entry| if let Entry::GameWarning(warning) = entry { Some(warning.to_string()) } else { None };
    Reader::new(Lines::new(text.as_bytes(), None)).filter_map(warning).collect()
}

pub(super) fn assert_reads_as(clean: &str, spellings: &[&str]) {
    let clean = Document::parse(clean).unwrap().to_string();
    for text in spellings {
        assert_eq!(Document::parse(text).map(|game| game.to_string()), Ok(clean.clone()), "{text}");
    }
}

#[test]
fn a_forfeit_is_a_result_and_never_a_move_or_a_glyph() {
    for (written, result) in [
        ("0-0", "*"),
        ("+/-", "1-0"),
        ("-/+", "0-1"),
        ("+--", "1-0"),
        ("--+", "0-1"),
        ("-", "*"),
        ("1-O", "1-0"),
    ] {
        let game = format!("[Result \"{written}\"]\n{CASTLING_IS_LEGAL} {written}");
        assert_eq!(moves(&game), [format!("{CASTLING_IS_LEGAL} {result}")], "{written}");
    }
    assert_eq!(moves(&format!("{CASTLING_IS_LEGAL} 4. 0-0")), [format!("{CASTLING_IS_LEGAL} 4. O-O *")]);
    assert_eq!(moves("[Result \"0-1\"]\n1. e4 +/- 0-1"), ["1. e4 $16 0-1"]);
}

#[test]
fn move_numbers_are_a_hint() {
    let spellings = ["0. e4 e5 1. Nf3", "1. e4 2. e5 3. Nf3", "1. e4 1. e5 2. Nf3", "12. e4 e5 13. Nf3"];
    assert_reads_as("1. e4 e5 2. Nf3", &spellings);
    assert_reads_as("1. 9-13 22-18 2. 10-15", &["1... 9-13 2. 22-18 10-15", "1. 9-13 2. 22-18 3. 10-15"]);
}

#[test]
fn numbers_that_skip_are_reported_since_moves_may_be_lost() {
    assert!(warnings("1. e4 e5 3. Nf3 *")[0].contains("move 3 follows move 1"));
    assert_eq!(warnings("1. e4 2. e5 3. Nf3 *"), [""; 0]);
}

#[test]
fn odd_tags_neither_split_a_game_nor_lose_its_position() {
    let clean = format!("[FEN \"{NO_QUEEN}\"]\n1. d4 *");
    let unquoted = format!("[FEN {NO_QUEEN}]\n1. d4 *");
    let wrapped = format!("[pgn]{clean}[/pgn]");
    assert_reads_as(&clean, &[&unquoted, &wrapped, &clean.replace(NO_QUEEN, &NO_QUEEN.replace(' ', "_"))]);
    for tags in [
        "[Event \"A\"]\n[Round \"2\"]\n[Event \"B\"]",
        "[Black Club \"C\"]",
        "[Événement \"D\"]",
        "[Variant \"Odds Chess\"]",
    ] {
        assert_eq!(moves(&format!("{tags}\n\n1. d4 *")), ["1. d4 *"], "{tags}");
    }
    assert_eq!(moves("[Variant \"English\"]\n1. 9-13 *"), ["1. 9-13 *"]);
}

#[test]
fn a_tag_without_quotes_may_hold_brackets() {
    let spellings = ["[Site Wijk [NED]]\n[Round 3]\n1. d4 *", "[Site Wijk [NED]][Round 3] 1. d4 *"];
    assert_reads_as("[Site \"Wijk [NED]\"]\n[Round \"3\"]\n1. d4 *", &spellings);
}

#[test]
fn games_are_told_apart_however_they_are_joined() {
    assert_eq!(moves("1. c4 0-1[Event \"B\"]\n1. f4 *"), ["1. c4 0-1", "1. f4 *"]);
    assert_eq!(moves("[White \"A\"]\n\n[Event \"B\"]\n[White \"C\"]\n\n[White \"D\"]\n"), ["*"; 3]);
}

#[test]
fn odd_moves_are_read() {
    assert_reads_as("1. e4 -- 2. d4", &["1. e4 <> 2. d4", "1. e4 --- 2. d4."]);
    assert_reads_as("1. e4 $5 $14 e5", &["1. e4!?+= e5", "1. e4!?⩲ e5."]);
    assert_reads_as(&format!("{CASTLING_IS_LEGAL} 4. O-O"), &[&format!("{CASTLING_IS_LEGAL} 4. e1h1")]);
    assert_reads_as("1. 9-14 22-18 2. 11-16 18x9", &["1. 9 - 14 22- 18 2. 11 -16 18x 9"]);
    assert_reads_as("1. 9-13 $1 22-18 $2 {A weak reply.}", &["1. 9-13(!) 22-18 (?) (A weak reply.)"]);
}

#[test]
fn a_bad_variation_is_kept_as_a_comment_and_reported() {
    let text = "1. d4 d5 (1... Nf6 2. Ke3) (1... f5) 2. c4 *";
    assert_eq!(moves(text), ["1. d4 d5 {1... Nf6 2. Ke3} (1... f5) 2. c4 *"]);
    assert!(warnings(text)[0].contains("illegal move 2. Ke3"));
}

#[test]
fn a_comment_keeps_its_paragraphs_and_lists_but_not_its_wrapping() {
    let laid_out = "{Two plans.\n\n- Castle long.\n- Push the h-pawn.}";
    let written = Document::parse(&format!("1. e4 {laid_out} *")).unwrap().to_string();
    assert!(written.contains(laid_out), "{written}");
    assert_eq!(Document::parse(&written).unwrap().to_string(), written);
    let half = "word ".repeat(14);
    assert_reads_as(&format!("1. e4 {{{half}{half}}}"), &[&format!("1. e4 {{{half}\n{half}}}")]);
}

#[test]
fn a_comment_past_the_limit_is_called_too_long() {
    let lines = format!("{}\n", "a".repeat(1 << 10)).repeat(MAX_GAME_BYTES >> 9);
    let games = moves(&format!("1. e4 {{{lines}}} *\n\n[Event \"B\"]\n1. d4 *"));
    assert!(games[0].contains("MiB") && !games[0].contains("never closed"), "{:.200}", games[0]);
    assert_eq!(games[1..], ["1. d4 *"]);
}

#[test]
fn a_fen_is_read_as_other_programs_write_it() {
    let with_fen = |fen: &str| format!("[FEN \"{fen}\"]\n1. O-O *");
    let spellings =
        ["r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - bm Rh8; id 7;"];
    let spellings = spellings.map(with_fen);
    assert_reads_as(&with_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"), &[&spellings[0], &spellings[1]]);
}

#[test]
fn what_only_looks_like_the_end_of_a_game_is_not() {
    assert_eq!(moves("[Result \"1-0\"]\n1. e4 f6 +-"), ["1. e4 f6 $18 1-0"]);
    let castled = format!("{CASTLING_IS_LEGAL} 4. d3");
    assert_eq!(
        moves(&format!("[Result \"0-0\"]\n{castled} 0-0\n\n5. c4 0-0")),
        [format!("{castled} O-O 5. c4 *")]
    );
    let fen = format!("[FEN \"{NO_QUEEN}\"]\n");
    assert_reads_as(&format!("{fen}1. d4 *"), &[&format!("{fen}[pgn]1. d4 *[/pgn]")]);
    assert_reads_as("[Variant \"Standard\"] 1. e4 e5 2. d4", &["[Variant \"Odds game\"] 0 e4 e5 1 d4"]);
    for tag in ["[site Paris]", "[White's Elo \"5\"]"] {
        assert_eq!(moves(&format!("[Event \"A\"]\n{tag}\n[White \"B\"]\n1. d4 *")), ["1. d4 *"], "{tag}");
    }
}

#[test]
fn a_game_with_no_moves_gives_nothing_to_the_next() {
    assert_eq!(moves("[Event \"A\"]\n[Result \"1-0\"]\n\n[Event \"B\"]\n1. e4 *"), ["1-0", "1. e4 *"]);
    let positions = format!("[Event \"A\"][FEN \"{NO_QUEEN}\"][Event \"B\"][FEN \"k7/8/8/8/8/8/8/KR6 w\"]");
    assert_eq!(moves(&positions), ["*"; 2]);
}

#[test]
fn a_note_in_round_brackets_never_costs_the_game() {
    for (text, kept) in [
        ("1. 11-15 (B) 23-19 *", "{B}"),
        ("1. 11-15 23-19 (22-18; Single Corner) 2. 8-11 *", "Single Corner}"),
        ("1. 11-15 (N is good) 23-19 *", "{N is good}"),
        ("1. e4 e5 (1... c5 2. N f3) *", "2. N f3}"),
    ] {
        let games = moves(text);
        assert!(games.len() == 1 && games[0].contains(kept), "{games:?}");
    }
}

#[test]
fn wrapping_is_undone_in_a_comment_that_begins_on_the_last_line_of_another() {
    let clean = "1. e4 {White takes the centre at once, as most players have done for centuries, \
        and frees both the queen and the king's bishop.} e5 {Black does the same.} *";
    assert_reads_as(clean, &[&clean.replace(" centuries", "\ncenturies").replace(" the same", "\nthe same")]);
}

#[test]
fn a_glyph_before_a_lines_first_move_belongs_to_that_move() {
    assert_reads_as(
        "1. e4 (1. d4 $142)",
        &["1. e4 ($142 1. d4)", "1. e4 (⌓1. d4)", "1. e4 (1. ⌓d4)", "1. e4 (>= d4)"],
    );
    assert_eq!(moves(&format!("[FEN \"{NO_QUEEN}\"] $19 *")), ["{-+} *"]);
}

#[test]
fn a_title_is_no_game() {
    let game = "[Event \"Round 1\"]\n[White \"A\"]\n\n1. d4 *";
    let titled = Document::parse(&format!("[Event \"Cup\"]\n\n{game}")).unwrap();
    assert_eq!((titled.tags.get("Event"), titled.tags.get("Event2")), (Some("Round 1"), Some("Cup")));
    assert_eq!(moves(&format!("[Event \"Cup\"]\n\n{game}\n\n[Event \"Next week\"]")), ["1. d4 *"]);
}

#[test]
fn a_name_of_two_words_is_recognised_without_quotes() {
    let clean = "[White \"A B\"][WhiteElo \"2000\"][TimeControl \"60\"] 1. d4";
    assert_reads_as(clean, &["[White Elo 2000]\n[White A B]\n[Time Control 60]\n1. d4"]);
}

#[test]
fn a_comments_line_may_begin_with_a_bracket_or_a_percent_sign() {
    let game = Document::parse("1. e4 {Sources:\n[1] a book\n% of wins: 60} *").unwrap();
    assert_eq!(game.items[1], model::Item::Comment("Sources:\n[1] a book\n% of wins: 60".into()));
    assert!(game.to_string().contains("\n [1] a book\n % of wins"), "other programs must not see a tag");
    assert_eq!(Document::parse(&game.to_string()).unwrap().items, game.items);
}

#[test]
fn words_before_the_result_are_a_comment_but_a_broken_move_is_not() {
    for words in ["Black resigns", "and White wins on time.", "aufgegeben", "checkmate in 3", "Нет хода"]
    {
        let games = moves(&format!("1. e4 {words} 1-0"));
        assert!(
            games.len() == 1 && games[0].starts_with("1. e4 {") && games[0].ends_with("} 1-0"),
            "{games:?}"
        );
    }
    assert_reads_as("1. e4 e5 {Resigns} 0-1", &["1. e4 e5 2. Resigns 0-1", "1. e4 e5 2.Resigns\n0-1"]);
    for broken in ["Nf", "Nbxd", "PxP", "castles"] {
        assert!(moves(&format!("1. e4 {broken} 1-0"))[0].contains("unreadable"), "{broken}");
    }
}

#[test]
fn a_double_forfeit_may_follow_a_move_number() {
    for ending in ["2. 0-0", "2.0-0", "2. -/-"] {
        assert_eq!(moves(&format!("[Result \"0-0\"] 1. e4 e5 {ending}")), ["1. e4 e5 *"], "{ending}");
    }
    assert!(moves("[Result \"1-0\"] 1. e4 e5 2. 0-0")[0].contains("illegal"));
}

#[test]
fn castling_rights_of_chess960_get_a_remark() {
    let shuffled = "[FEN \"rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq - 0 1\"]";
    assert!(warnings(&format!("{shuffled} 1. e4 *"))[0].contains("Chess960"));
    assert!(moves(&format!("{shuffled} 1. O-O-O *"))[0].contains("Chess960"));
    assert_eq!(warnings("[FEN \"4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1\"] 1. O-O *"), [""; 0]);
}
