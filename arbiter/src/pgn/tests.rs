use engine::Color;
use model::{Item, Variant};

use super::*;
use crate::Game;

const CLEAN: &str = "[White \"Réti\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 {a note} Nc6 1-0\n";

fn read_bytes(bytes: &[u8]) -> Vec<Result<Document, String>> {
    let games = Reader::new(Lines::new(bytes, None)).filter_map(|entry| match entry {
        Entry::Game(game) => Some(game.map(|game| *game).map_err(|error| error.to_string())),
        Entry::GameWarning(_) | Entry::TextWarning(_) => None,
    });
    games.collect()
}

/// Returns each game's moves as they are written back, or its error.
pub(super) fn moves(text: &str) -> Vec<String> {
    let written = |game: Document| game.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    read_bytes(text.as_bytes()).into_iter().map(|game| game.map_or_else(|error| error, written)).collect()
}

#[test]
fn encodings_and_line_ends_give_the_same_game() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', " ").into_bytes(),
        CLEAN.replace(' ', "\u{a0}").replace("a\u{a0}note", "a note").into_bytes(),
        CLEAN.replace(" \"", " “").replace("\"]", "”]").into_bytes(),
        format!("From: a friend\n1. Round of the club cup\n{{sent on Monday}}\nGame1\n2.\n\n{CLEAN}\u{1a}")
            .into_bytes(),
    ] {
        assert_eq!(read_bytes(&bytes), read_bytes(CLEAN.as_bytes()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_code_page_is_recognised_from_one_name() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, name) in [
        (WINDOWS_1251, "Ботвинник, Михаил"),
        (WINDOWS_1250, "Wojtaszek, Radosław"),
        (WINDOWS_1252, "Hübner, Robert"),
        (WINDOWS_1252, "Muñoz, José"),
    ] {
        let text = format!("[White \"{name}\"]\n1. e4 *");
        assert_eq!(read_bytes(&encoding.encode(&text).0)[0].as_ref().unwrap().tags.get("White"), Some(name));
    }
}

#[test]
fn a_later_line_settles_the_code_page_of_an_earlier_one() {
    let text = "[White \"Ljubojević\"]\n[Black \"Radosław Żółć\"]\n1. e4 {Białe zaczynają partię.} *";
    let games = read_bytes(&encoding_rs::WINDOWS_1250.encode(text).0);
    assert_eq!(games[0].as_ref().unwrap().tags.get("White"), Some("Ljubojević"));
}

#[test]
fn a_line_that_is_not_in_the_given_encoding_loses_no_game() {
    let lines = Lines::new(&b"[White \"R\xe9ti\"]\n1. e4 *\n1. d4 *"[..], Some(encoding_rs::UTF_8));
    let entries: Vec<_> = Reader::new(lines).collect();
    assert!(matches!(entries[..], [Entry::TextWarning(_), Entry::Game(Ok(_)), Entry::Game(Ok(_))]));
}

#[test]
fn a_long_run_of_signs_is_refused_without_being_read_again_and_again() {
    assert!(moves(&format!("1. e4 {}", "=".repeat(1 << 20)))[0].contains("unreadable"));
}

#[test]
fn every_spelling_of_a_move_is_the_same_move() {
    let clean = "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Bb4 5. cxb8=Q O-O 1/2-1/2";
    for text in [
        "1.e2-e4 Ng8-f6 2.e4-e5 d7-d5 3.e5xd6 e.p. e7-e6 4.d6:c7 Bf8–b4 5.c7×b8(Q) 0-0 ½–½",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8b4 c7b8q e8g8 1/2 - 1/2",
        "1 Pe4 ♞f6 2 e5 d5 3 ed6ep e6 4 dc7 ♝ b4 5 cb8/Q o-o 1/2",
        "1. e4, 1… nf6, 2. e5 2. ... d5 3. exd6e.p. e6 4. dXc7 Bb4+ 5. cxb8♕ O‑O 0.5-0.5",
    ] {
        assert_eq!(moves(text), [clean], "{text}");
    }
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    assert_eq!(
        moves(
            "{first} 1. e4!? {best \t by test} (1. d4 d5± (1... f5 ;a } here\n) 1-0) ({none}) e5+- 1-0 {resigned}"
        ),
        [
            "{first} 1. e4 $5 {best by test} (1. d4 d5 $16 (1... f5 {a ｝ here}) {1-0}) {none} 1... e5 $18 {resigned} 1-0"
        ]
    );
}

#[test]
fn games_without_tags_or_results_are_told_apart() {
    assert_eq!(
        moves("1. e4 e5\n1. d4 d5\n\n[White \"A\"]\n1. c4\n[White \"B\"]\n\n[White \"C\"]\n1. f4 * 1. g3"),
        ["1. e4 e5 *", "1. d4 d5 *", "1. c4 *", "*", "1. f4 *", "1. g3 *"]
    );
}

#[test]
fn a_sacrifice_or_the_tag_decides_the_variant() {
    let variant = |text: &str| Document::parse(text).map(|document| document.game.variant());
    assert_eq!(variant("1. e4 *"), Ok(Variant::Chess));
    assert_eq!(variant("[Variant \"Sacrifice\"] 1. e4 *"), Ok(Variant::Sacrifice));
    assert_eq!(variant("1. e4 exd7=R *"), Ok(Variant::Sacrifice));
    assert_eq!(variant("1. e4 (1. e2d2b) *"), Ok(Variant::Sacrifice));
    assert!(variant("[Variant \"Standard\"] 1. exd2=R *").unwrap_err().cause.contains("has no sacrifice"));
}

#[test]
fn a_bad_game_names_its_line_and_cause_and_the_next_is_kept() {
    let deep = format!("1. e4 {}*", "(1. d4 ".repeat(MAX_NESTING + 1));
    for (bad, error) in [
        ("1. e4\ne4 *", "line 3: illegal move 1... e4"),
        ("1. Zf3 *", "line 2: unreadable move 1. Zf3"),
        ("1. e4 {open\n2. d4 *", "line 2: a comment is never closed"),
        ("1. e4 (1. d4 *", "line 2: a variation is never closed"),
        ("1. e4 ) *", "line 2: a bracket closes no variation"),
        ("1. e4 } *", "line 2: unreadable move"),
        ("1. e4 N f6 *", "line 2: an N before a square"),
        ("1. e4 f5 2. Qh5 -- *", "line 2: illegal move 2... --"),
        ("[Variant \"Atomic\"]\n*", "line 2: the variant 'Atomic'"),
        ("[Site \"open\n*", "line 2: the tag"),
        ("[Result \"0-1\"]\n1. e4 1-0", "line 2: the Result tag says 0-1, but the moves end with 1-0"),
        ("1. f3 e5 2. g4 Qh4 1-0", "line 2: the moves end with 1-0, but the last position makes it 0-1"),
        (&deep, "line 2: variations are nested over"),
    ] {
        let games = moves(&format!("[Event \"bad\"]\n{bad}\n[Event \"good\"]\n1. d4 {{fine}} *"));
        assert!(games[0].starts_with(error), "{games:?}");
        assert_eq!(games[1..], ["1. d4 {fine} *"]);
    }
}

#[test]
fn a_null_move_passes_the_turn() {
    let text = "1. e4 Z0 (1... e5 2. -- {threat} Qh4) 2. Nf3 Nf6 *";
    assert_eq!(moves(text), ["1. e4 -- (1... e5 2. -- {threat} 2... Qh4) 2. Nf3 Nf6 *"]);
    let fen = Document::parse(text).unwrap().game.now().frame().fen;
    assert_eq!(fen, "rnbqkb1r/pppppppp/5n2/8/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 3 3");
}

#[test]
fn a_tag_inside_a_closed_comment_is_text() {
    assert_eq!(
        moves("1. e4 {see\n\n[Event \"x\"]\nthere} e5 *"),
        ["1. e4 {see   [Event \"x\"] there} 1... e5 *"]
    );
}

#[test]
fn quotes_in_tags_survive_whether_or_not_they_were_escaped() {
    for (written, value) in [
        (r#""a \"b\" \\ c""#, r#"a "b" \ c"#),
        (r#""Tal "the Magician"""#, r#"Tal "the Magician""#),
        (r#""x\"] [Black \"y""#, r#"x"] [Black "y"#),
        (r#""C:\games\""#, r"C:\games\"),
    ] {
        let document = Document::parse(&format!("[White {written}]\n*")).unwrap();
        assert_eq!(document.tags.get("White"), Some(value));
        assert_eq!(Document::parse(&document.to_string()).unwrap().tags.get("White"), Some(value));
    }
}

#[test]
fn random_annotated_games_are_read_back_as_they_were_written() {
    const COMMENTS: [&str; 6] = [
        "a\u{a0} \u{2003}b \u{a0} c",
        "% [Event \"x\"]",
        "a ｝ b { c",
        "1-0 ; (",
        "<b>é</b> \\",
        "[%clk 0:01:00]",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for variant in Variant::ALL.repeat(30) {
        let mut game = Game::new(variant);
        let mut items = Vec::new();
        while game.ply() < 60 && game.result().0 == model::Outcome::Ongoing {
            let [other, played] = [(); 2].map(|()| {
                let mut next = game.clone();
                next.play(rng.choice(game.now().legal_moves()).unwrap()).unwrap();
                next
            });
            let comment = Item::Comment(rng.choice(COMMENTS).unwrap().into());
            let other = WrittenMove::of(&other, game.ply());
            items.push(Item::Move(WrittenMove::of(&played, game.ply())));
            game = played;
            match rng.u8(0..6) {
                0 => items.extend([Item::Glyph(rng.u8(..)), comment]),
                1 => items.extend([Item::Open, comment.clone(), Item::Move(other), comment, Item::Close]),
                _ => {}
            }
        }
        let score = Score::of(variant, game.result().1);
        let text = Document {
            tags: Tags::default(),
            start: Game::new(variant),
            game: game.clone(),
            items: items.clone(),
            score,
        }
        .to_string();
        let read = Document::parse(&text).unwrap();
        assert_eq!((&read.game, &read.items, read.score), (&game, &items, score), "{text}");
        assert_eq!(read.to_string(), text);
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let mut rng = fastrand::Rng::with_seed(8);
    let sample =
        "[White “é\\\"”]\n[FEN \"4k3/P7/8/8/8/8/3PP3/4K3 w\"]\n1. a8(Q)+!? {x} (1. exd2=R± $3) 1… ♚e7 ½–½\n";
    let mut read = 0;
    for _ in 0..3_000 {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..rng.usize(0..4) {
            let at = rng.usize(..bytes.len());
            let other = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() { bytes[other] } else { rng.u8(..) };
        }
        for game in read_bytes(&bytes).into_iter().flatten() {
            assert_eq!(Document::parse(&game.to_string()).unwrap().items, game.items);
            read += 1;
        }
    }
    assert!(read > 700, "{read}");
}

#[test]
fn pdn_is_read_in_its_usual_spellings_with_or_without_tags() {
    for text in [
        "[GameType \"21,B,8,8,N1,0\"]\n1. 11-15 22-18 2. 15x22 25x18 3. 9-13?? 0-1",
        "1.11-15 22–18 2.15×22 25:18 3.09-13?? 0-2",
        "11-15, 22-18, 15-22, 25-18, 9-13 $4 0-1",
    ] {
        assert_eq!(moves(text), ["1. 11-15 22-18 2. 15x22 25x18 3. 9-13 $4 *"], "{text}");
        assert_eq!(Document::parse(text).unwrap().score, Score::SecondWins);
        assert!(Document::parse(text).unwrap().to_string().contains("[GameType \"21\"]\n\n"));
    }
}

#[test]
fn in_pdn_black_is_the_first_side() {
    assert_eq!(Document::parse("[FEN \"W:W22:B11,18.\"]\n1. 22x8 *").unwrap().score, Score::SecondWins);
    assert_eq!(Score::FirstWins.winner(Variant::Checkers), Some(Color::Black));
}

#[test]
fn one_file_can_hold_both_games_and_other_draughts_are_refused() {
    let games = moves(
        "1. e4 e5\n1. 9-14 22-18\n\n[GameType \"20\"]\n1. 32-28 *\n1. 11-15 22-18 2. 9-14 *\n[GameType \"Blitz\"]\n1. d4 *",
    );
    assert_eq!(
        games,
        [
            "1. e4 e5 *",
            "1. 9-14 22-18 *",
            "line 4: the game type 20 is not English draughts, which is 21",
            "line 6: illegal move 2. 9-14: capture is compulsory, so play 15x22",
            "1. d4 *"
        ]
    );
}

#[test]
fn a_star_on_a_move_does_not_end_the_game_and_a_stray_score_does_not_begin_one() {
    assert_eq!(moves("1. 11-15* 23-19 2. 8-11 *"), ["1. 11-15 $7 23-19 2. 8-11 *"]);
    assert_eq!(moves("3-2\n10:30\n\n1. e4 *\n12-05-20\n"), ["1. e4 *"]);
}

#[test]
fn endless_variations_are_refused() {
    let text = format!("[FEN \"B:WK32:BK1\"] 1. 1-6 ({}) *", "1-5 32-28 5-1 28-32 ".repeat(MAX_MOVES / 4));
    assert_eq!(moves(&text), ["line 1: the game and its variations have over 50000 moves"]);
}

#[test]
fn whatever_is_read_is_written_so_that_it_reads_back_the_same() {
    const TAGS: [&str; 12] = [
        "[GameType \"21\"]",
        "[GameType \"20\"]",
        "[gametype \"21,B,8,8,N1,0\"]",
        "[Variant \"Standard\"]",
        "[Variant \"Sacrifice\"]",
        "[Variant \"Checkers\"]",
        "[Event \"a \"quoted\" \\ name\\\"]",
        "[DATE \"\"]",
        "[SetUp \"0\"]",
        "[Result \"0-1\"]",
        "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 99 4294967295\"]",
        "[FEN \"B:W21-32:B1-12\"]",
    ];
    const MOVES: [&str; 6] =
        ["", "e4 e5 Nf3", "e4 -- (d5 1-0) d4", "exd2=R ({a}) $3", "11-15 22-18 15x22", "{[Event \"x\"] %}"];
    let mut rng = fastrand::Rng::with_seed(4);
    let mut read = 0;
    for _ in 0..2_000 {
        let tags: String = TAGS.iter().filter(|_| rng.u8(0..6) == 0).map(|tag| format!("{tag}\n")).collect();
        let extras: String =
            (0..rng.choice([0, 0, 0, 194, 197, 200]).unwrap()).map(|n| format!("[T{n} \"\"]\n")).collect();
        let text = format!("[Site \"?\"]\n{tags}{extras}\n{} *", rng.choice(MOVES).unwrap());
        read += usize::from(Document::parse(&text).inspect(assert_reads_back).is_ok());
    }
    assert!(read > 700, "{read}");
}

#[track_caller]
fn assert_reads_back(game: &Document) {
    let written = game.to_string();
    let again = Document::parse(&written).unwrap_or_else(|error| panic!("{error} in {written:.300}"));
    assert!(
        again.to_string() == written && again.game == game.game && again.items == game.items,
        "{written:.300}"
    );
}

#[test]
fn a_game_at_the_size_limit_reads_back_and_one_past_it_is_refused() {
    let comment = |bytes: usize| format!("1. e4 {{{}}} e5 *", "a".repeat(bytes - 1));
    let tag = |bytes: usize| format!("[Note \"{}\"]\ne4 *", "\"".repeat(bytes - 4));
    for text in [comment, tag] {
        assert_reads_back(&Document::parse(&text(MAX_GAME_BYTES)).unwrap());
        assert!(Document::parse(&text(MAX_GAME_BYTES + 1)).unwrap_err().cause.contains("longer than 4 MiB"));
    }
}
