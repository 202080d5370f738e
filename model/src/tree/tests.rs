use engine::{Color, Square};

use super::*;
use crate::{Frame, Item, MoveKind, Role};

fn mv(code: &str) -> Move {
    let code = code.into();
    let notation = String::new();
    let kind = MoveKind::Move;
    let piece = Role::Pawn.of(Color::White);
    let after = Frame { fen: String::new(), turn: Color::White, check: None, balance: 0 };
    Move {
        code,
        notation,
        kind,
        piece,
        from: Square::A1,
        to: Square::A1,
        via: None,
        hops: vec![],
        becomes: None,
        changes: vec![],
        after,
    }
}

/// Parses a short form of PGN, in which a capitalised word is a comment and any other word is a move.
fn items(text: &str) -> Vec<Item<Move>> {
    let item = |word: &str| match word {
        "(" => Item::Open,
        ")" => Item::Close,
        "!" => Item::Glyph(1),
        _ if word.starts_with(char::is_uppercase) => Item::Comment(word.into()),
        _ => Item::Move(mv(word)),
    };
    text.split(' ').map(item).collect()
}

#[test]
fn a_tree_is_written_as_it_was_read() {
    let written = items("Intro a ! Good ( Or b c ( d ) e ) ( a f ) g");
    assert_eq!(Tree::from_items(written.clone()).written(Purpose::Notes, Move::clone), written);
}

#[test]
fn a_variation_is_promoted_one_level_at_a_time_and_can_be_removed() {
    let mut tree = Tree::from_items(items("a ( b c ( d ) ) g"));
    let d = tree.graft(ROOT, &[mv("b"), mv("d")]);
    tree.promote(d);
    assert_eq!(tree.written(Purpose::Notes, Move::clone), items("a ( b d ( c ) ) g"));
    tree.promote(d);
    assert_eq!(
        (tree.written(Purpose::Notes, Move::clone), tree.branch_of(d)),
        (items("b ( a g ) d ( c )"), None)
    );
    tree.remove(d);
    assert_eq!(tree.written(Purpose::Notes, Move::clone), items("b ( a g ) c"));
}

fn notes(tree: &Tree) -> Vec<Item<Move>> {
    tree.written(Purpose::Notes, Move::clone)
}

#[test]
fn a_promoted_variation_keeps_the_comment_that_came_before_it() {
    let mut tree = Tree::from_items(items("a b ( Better c )"));
    tree.promote(tree.follow(ROOT, &[mv("a"), mv("c")]).unwrap());
    assert_eq!(notes(&tree), items("a c Better ( b )"));
}

#[test]
fn a_move_past_the_end_of_a_game_is_a_variation_and_comes_back_as_one() {
    let mut tree = Tree::from_items(items("a b End"));
    let game = [mv("a"), mv("b")];
    tree.fix_game(&game);
    let later = tree.graft(ROOT, &[mv("a"), mv("b"), mv("c")]);
    assert_eq!((tree.main_line(), tree.branch_of(later)), (game.to_vec(), Some(later)));
    assert_eq!(notes(&tree), items("a b End ( b c )"));

    let mut reopened = Tree::from_items(notes(&tree));
    reopened.fix_game(&[mv("a"), mv("b"), mv("d")]);
    assert_eq!(notes(&reopened), items("a b End d ( c )"));
    reopened.fix_game(&[mv("a")]);
    assert_eq!(notes(&reopened), items("a ( a b End d ( c ) )"));
}

#[test]
fn a_review_is_shown_and_exported_but_is_no_part_of_the_notes_until_it_is_built_on() {
    let mut tree = Tree::from_items(items("a b ! Mine"));
    let game = [mv("a"), mv("b")];
    let fault = crate::FaultyMove {
        ply: 1,
        played: mv("b"),
        severity: crate::Severity::Blunder,
        drop: 20.0,
        better: vec![mv("c"), mv("d")],
        refutation: vec![],
        reason: "Why.".into(),
        squares: vec![],
        motif: crate::Motif::Position,
        missed_sacrifice: false,
    };
    // The second marking must replace the first.
    for _ in 0..2 {
        tree.mark(&game, std::slice::from_ref(&fault), &[]);
    }
    let verdict = vec![Item::Comment("Blunder. Why.".into())];
    assert_eq!(
        tree.written(Purpose::Export, Move::clone),
        [items("a b ! Mine"), verdict, items("( c d )")].concat()
    );
    assert_eq!(notes(&tree), items("a b ! Mine"));
    tree.graft(ROOT, &[mv("a"), mv("c"), mv("e")]);
    assert_eq!(notes(&tree), items("a b ! Mine ( c e )"));
}
