//! The guide to playing sacrifice chess well. `text` has its words; its lines and figures come from the data.

mod findings;
mod text;

use std::sync::LazyLock;

use arbiter::chess::describe;
use arbiter::{Game, evaluation, openings};
use engine::theory::{self, JudgedMove};
use engine::{Move, Position};
use model::{Evaluation, Example, Guide, GuideSection, Variant};

/// An example whose words name no sequel goes on with the best play until it is this long, and for at least two
/// plies.
const EXAMPLE_PLIES: usize = 8;

/// What an example says of the last move of its line. A test checks that the theory agrees.
#[derive(Clone, Copy, Debug)]
enum Assessment {
    Good,
    Playable,
    Poor,
    Trap,
}

struct Passage {
    title: &'static str,
    line: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "it is for the test"))]
    assessment: Assessment,
    text: String,
}

struct Section {
    title: &'static str,
    introduction: String,
    passages: Vec<Passage>,
}

pub fn guide() -> Guide {
    static GUIDE: LazyLock<Guide> = LazyLock::new(|| {
        let section = |Section { title, introduction, passages }: Section| GuideSection {
            title: title.into(),
            introduction,
            examples: passages.into_iter().map(example).collect(),
        };
        Guide {
            introduction: text::introduction(),
            start: Game::new(Variant::Sacrifice).start(),
            sections: text::sections().map(section).into(),
        }
    });
    GUIDE.clone()
}

fn example(Passage { title, line, text, .. }: Passage) -> Example {
    let mut turns = follow(line);
    let ply = turns.len();
    // The board plays the moves that the words name, so that the two cannot come apart.
    for (at, notation) in named_moves(&text) {
        if at == turns.len() {
            turns.push(next_turn(&turns, |position| {
                position.parse_move(notation).expect("the guide's moves are legal")
            }));
        }
    }
    for _ in 0..if turns.len() > ply { 0 } else { EXAMPLE_PLIES.saturating_sub(ply).max(2) } {
        let next = turns.last().and_then(|(position, last)| position.play(last.mv).ok());
        turns.extend(next.and_then(|next| theory::moves(&next).first().map(|&best| (next, best))));
    }
    Example {
        title: title.into(),
        text,
        moves: turns.iter().map(|(position, judged)| describe(position, judged.mv)).collect(),
        evaluations: turns.iter().map(for_white).collect(),
        ply,
    }
}

/// Lists the moves in a text, each with the number of plies before it. A move is written with its number, as in
/// `2.Nf3` or `2…Nc6`, or straight after White's.
fn named_moves(text: &str) -> Vec<(usize, &str)> {
    let mut moves = Vec::new();
    let mut reply_ply = None;
    for word in text.split(' ') {
        let bare = word.trim_end_matches([',', '.', ':']);
        let numbered = |mark: char, offset: usize| {
            let (number, notation) =
                bare.split_once(mark).filter(|(_, notation)| notation.starts_with(char::is_alphabetic))?;
            Some((2 * number.parse::<usize>().ok()?.checked_sub(1)? + offset, notation))
        };
        let reply = reply_ply
            .filter(|_| bare.starts_with(char::is_alphabetic) && bare.contains(char::is_numeric))
            .map(|ply| (ply, bare));
        let found = numbered('.', 0).or_else(|| numbered('…', 1)).or(reply);
        reply_ply = found.filter(|(ply, _)| ply % 2 == 0 && bare == word).map(|(ply, _)| ply + 1);
        moves.extend(found);
    }
    moves
}

/// A position, and the theory's judgement of the move played in it.
type Turn = (Position, JudgedMove);

fn follow(line: &str) -> Vec<Turn> {
    let mut turns = Vec::new();
    for text in line.split(' ') {
        turns.push(next_turn(&turns, |position| {
            position.parse_move(text).expect("the guide's lines are legal")
        }));
    }
    turns
}

fn next_turn(earlier: &[Turn], choose: impl Fn(&Position) -> Move) -> Turn {
    let after = |(position, judged): &Turn| position.play(judged.mv).expect("the theory's moves are legal");
    let position = earlier.last().map_or_else(|| Position::start(engine::Variant::Sacrifice), after);
    let mv = choose(&position);
    let judged = theory::moves(&position).into_iter().find(|judged| judged.mv == mv);
    let judged = judged.unwrap_or_else(|| panic!("the theory lacks {mv} in {}", position.fen()));
    (position, judged)
}

fn for_white((position, judged): &Turn) -> Evaluation {
    evaluation(judged.score, position.turn().sign())
}

/// The theory's score after a line.
fn score(line: &str) -> String {
    follow(line).last().map(for_white).expect("a line has a move").to_string().replace('-', "−")
}

/// A named opening, with its plan.
fn opening(name: &'static str) -> Passage {
    let named = openings::all(Variant::Sacrifice).find(|opening| opening.name == name);
    let named = named.unwrap_or_else(|| panic!("no opening is called '{name}'"));
    Passage {
        title: name,
        line: named.moves,
        assessment: Assessment::Playable,
        text: named.plan.unwrap_or_default().into(),
    }
}

#[cfg(test)]
mod tests {
    use engine::search::Score;

    use super::findings::figure;
    use super::*;

    #[test]
    fn the_theory_bears_out_every_example() {
        for passage in text::sections().into_iter().flat_map(|section| section.passages) {
            let (position, judged) = follow(passage.line).pop().unwrap();
            let best = theory::moves(&position)[0];
            let loss = match (best.score, judged.score) {
                (Score::Centipawns(best), Score::Centipawns(own)) => best - own,
                _ => i32::MAX,
            };
            let holds = match passage.assessment {
                Assessment::Good => loss <= 35,
                Assessment::Playable => loss < 100,
                Assessment::Poor => loss >= 100,
                Assessment::Trap => judged.is_trap(&best),
            };
            assert!(holds, "{} is not {:?}: it loses {loss}", passage.line, passage.assessment);
        }
        let examples = guide().sections.into_iter().flat_map(|section| section.examples);
        for example in examples {
            assert!(example.moves.len() > example.ply, "{} has no sequel", example.title);
        }
    }

    #[test]
    fn a_card_says_how_play_goes_on_and_its_board_shows_that_and_the_theory_agrees() {
        const TOLERANCE: i32 = 35;
        let Guide { sections, .. } = guide();
        for Example { title, text, moves, ply, .. } in
            sections.into_iter().skip(1).flat_map(|section| section.examples)
        {
            let shown = Vec::from_iter(moves.iter().map(|mv| &*mv.notation).enumerate().skip(ply));
            assert_eq!(named_moves(&text), shown, "{title}");
            let line = Vec::from_iter(moves.iter().map(|mv| &*mv.code)).join(" ");
            for (position, judged) in &follow(&line)[ply..] {
                let is_sound = match (theory::moves(position)[0].score, judged.score) {
                    (Score::Centipawns(best), Score::Centipawns(own)) => best - own <= TOLERANCE,
                    (best, own) => best == own,
                };
                assert!(is_sound, "{title}: the theory no longer plays {}", judged.mv);
            }
        }
    }

    #[test]
    fn every_named_opening_is_in_the_theory() {
        for named in openings::all(Variant::Sacrifice) {
            assert_eq!(follow(named.moves).len(), named.moves.split(' ').count());
            assert!(named.plan.is_some(), "{}", named.name);
        }
    }

    #[test]
    fn the_findings_bear_out_the_guides_comparisons() {
        let worth = |thing| figure(&format!("Centipawns for {thing}"));
        assert!(worth("a knight") < worth("a pair of pawns"));
        assert!((0.8..1.2).contains(&(worth("a pair of pawns") / worth("a rook"))));
        assert!(worth("one pawn of a pair") > 2.0 * worth("an isolated pawn"));
        assert!(figure("Percent of first sacrifices with the ab or gh pair") > 75.0);
        assert!(figure("Percent of later sacrifices with the cd or ef pair") > 50.0);
        assert!(
            figure("Percent for a bishop on b2, g2, b7 or g7")
                > 5.0 * figure("Percent for a bishop elsewhere")
        );
        assert!(figure("Percent of sacrifices made by move 10") > 66.0);
    }

    #[test]
    fn the_manual_has_the_same_findings() {
        let manual = include_str!("../../../../docs/reference/findings.md");
        for (name, [value, low, high]) in findings::all().filter(|(name, _)| *name != "Games") {
            let row = format!("| {name} | {value} | {low} to {high} |");
            assert!(manual.contains(&row), "{row}");
        }
    }
}
