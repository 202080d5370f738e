//! Each claim in a sentence about chess is checked on the board, without the coach's own code.

use std::collections::HashSet;

use coach::{Reason, why_wrong};
use engine::search::{Limits, Request, Score, Searcher, Signals};
use engine::{Color, Game, Move, Position, Role, Square};
use model::{Motif, Variant};

use crate::{Fault, Run, for_each_fault, is_advice};

/// A sentence, with the line that it speaks of.
struct Sentence<'a> {
    text: &'a str,
    line: Game,
    /// The ply of the move that the sentence describes.
    ply: usize,
    /// The plies whose captures the sentence counts.
    counted: std::ops::Range<usize>,
}

type Check = fn(&Sentence, &str) -> bool;

/// Each phrase that makes a claim, and the check of that claim. A check is given the text after its phrase.
const CLAIMS: &[(&str, Check)] = &[
    ("undefended", |s, _| {
        s.after().legal_moves().iter().all(|reply| reply.to() != s.mv().to()) || s.says("you lose")
    }),
    ("attacked by a ", |s, rest| rest.starts_with(s.role_on(1, s.line.moves()[1].from()).name())),
    (", where ", |s, rest| {
        let mv = rest.strip_suffix(" can take it. ").map(|notation| s.at(1).parse_san(notation).unwrap());
        mv.is_none_or(|mv| s.squares(s.text)[0] == mv.to())
    }),
    ("attacked more often", |s, _| s.is_outnumbered(1)),
    ("more attackers than", |s, _| s.is_outnumbered(s.ply)),
    ("a fork of ", |s, rest| s.squares(rest).iter().all(|&square| attacks(s.after(), s.mv().to(), square))),
    ("pins ", |s, rest| s.is_line_through(rest)),
    ("a skewer through ", |s, rest| s.is_line_through(rest)),
    ("a discovered attack by ", |s, rest| {
        let [from, to] = s.squares(rest)[..] else { return false };
        attacks(s.after(), from, to) && !attacks(s.before(), from, to)
    }),
    ("which traps ", |s, rest| {
        let flights = Vec::from_iter(
            s.after().legal_moves().iter().copied().filter(|mv| mv.from() == s.squares(rest)[0]),
        );
        flights
            .iter()
            .all(|&mv| s.after().play(mv).unwrap().legal_moves().iter().any(|reply| reply.to() == mv.to()))
    }),
    ("lose a", |s, rest| s.material(&format!("a{rest}"), -1)),
    ("loses a", |s, rest| s.material(&format!("a{rest}"), -1)),
    ("loses the queen", |s, rest| s.material(&format!("a queen{rest}"), -1)),
    ("This gives a", |s, rest| s.material(&format!("a{rest}"), -1)),
    ("which wins a", |s, rest| {
        s.says("more attackers") || s.says("discovered") || s.material(&format!("a{rest}"), 1)
    }),
    ("checkmate by", |s, _| s.after().is_checkmate()),
    ("mate in ", |s, rest| s.is_mate_in(rest[..1].parse().unwrap())),
    ("stalemate", |s, _| !s.after().is_check() && s.after().legal_moves().is_empty()),
    ("perpetual check", |s, _| (2..=s.ply).step_by(2).all(|ply| s.at(ply).is_check())),
    ("splits your last pair", |s, _| s.pairs(0) > 0 && s.pairs(1) == 0),
    ("splits a pair", |s, _| s.pairs(1) < s.pairs(0)),
    ("break up a pair", |s, _| s.pairs(2) < s.pairs(1)),
    ("side by side", |s, _| s.pairs(1) > s.pairs(0)),
    ("turns two pawns into a ", |s, rest| {
        s.mv().is_sacrifice() && rest.starts_with(s.mv().new_role().unwrap().name())
    }),
    ("a passed pawn on ", |s, rest| s.enemy_pawns_ahead(square(rest)).is_empty()),
    ("no pawn can chase it", |s, _| {
        s.enemy_pawns_ahead(s.mv().to()).iter().all(|pawn| pawn.file() == s.mv().to().file())
    }),
    ("doubles your pawns on the ", |s, rest| s.pawns_on(rest, s.us()) > 1),
    ("isolates your pawn on ", |s, rest| {
        s.pawns(s.us()).iter().all(|pawn| (pawn.file() - square(rest).file()).abs() != 1)
    }),
    (" the open ", |s, rest| Color::ALL.iter().all(|&color| s.pawns_on(rest, color) == 0)),
    ("half-open ", |s, rest| s.pawns_on(rest, s.us()) == 0 && s.pawns_on(rest, !s.us()) > 0),
    ("no right to castle", |s, _| {
        !s.after().fen().split(' ').nth(2).unwrap().contains(if s.us() == Color::White {
            ['K', 'Q']
        } else {
            ['k', 'q']
        })
    }),
    ("the pawn that stood on ", |s, rest| {
        s.role_on(0, square(rest)) == Role::Pawn && !s.pawns(s.us()).contains(&square(rest))
    }),
    ("the opposition", |s, _| {
        let [a, b] = Color::ALL.map(|color| s.after().king(color));
        [[0, 2], [2, 0]].contains(&[(a.file() - b.file()).abs(), (a.rank() - b.rank()).abs()])
    }),
    ("attacks the", |s, rest| attacks(s.after(), s.mv().to(), s.squares(rest)[0])),
    ("defends the", |s, rest| attacks(s.after(), s.mv().to(), s.squares(rest)[0])),
    ("adds a guard to the", |s, rest| attacks(s.after(), s.mv().to(), s.squares(rest)[0])),
    ("the pressure on the", |s, rest| {
        s.after().attackers_of(s.squares(rest)[0], s.before().turn()).count() > 1
    }),
    ("moves the attacked", |s, _| {
        s.before().attackers_of(s.mv().from(), !s.before().turn()).next().is_some()
    }),
    ("develops the ", |s, rest| {
        rest.starts_with(s.role_on(s.ply, s.mv().from()).name()) && [0, 7].contains(&s.mv().from().rank())
    }),
    ("gives check", |s, rest| s.after().is_check() && s.after().is_checkmate() == rest.starts_with("mate")),
    ("shields the", |s, rest| {
        let ward = s.squares(rest)[0];
        s.after()
            .attackers_of(s.mv().to(), s.after().turn())
            .any(|from| s.after().piece_behind(from, s.mv().to()) == Some(ward))
    }),
    (" trades ", |s, rest| rest.starts_with("the") || s.line.moves()[s.ply + 1].to() == s.mv().to()),
];

fn attacks(position: &Position, from: Square, to: Square) -> bool {
    position.attackers_of(to, position.piece_at(from).unwrap().color).any(|square| square == from)
}

fn square(text: &str) -> Square {
    text[..2].parse().unwrap()
}

/// The worth of the pieces in a phrase such as "a rook and two pawns".
fn points(phrase: &str) -> i32 {
    let words = Vec::from_iter(phrase.split([' ', ',', ':', '.']));
    let worth = |pair: &[&str]| {
        let count =
            ["a", "two", "three", "four"].iter().position(|&word| word == pair[0].replace("the", "a"))?;
        Some(
            (count as i32 + 1)
                * Role::ALL.into_iter().find(|role| pair[1].starts_with(role.name()))?.points(),
        )
    };
    words.windows(2).filter_map(worth).sum()
}

impl Sentence<'_> {
    fn says(&self, words: &str) -> bool {
        self.text.contains(words)
    }

    fn at(&self, ply: usize) -> &Position {
        &self.line.positions()[ply]
    }

    fn before(&self) -> &Position {
        self.at(self.ply)
    }

    fn after(&self) -> &Position {
        self.at(self.ply + 1)
    }

    fn mv(&self) -> Move {
        self.line.moves()[self.ply]
    }

    fn us(&self) -> Color {
        self.at(0).turn()
    }

    fn pairs(&self, ply: usize) -> usize {
        self.at(ply).pawn_pairs(self.us())
    }

    fn role_on(&self, ply: usize, square: Square) -> Role {
        self.at(ply).piece_at(square).unwrap().role
    }

    fn pawns(&self, color: Color) -> Vec<Square> {
        self.after()
            .pieces()
            .filter(|&(_, piece)| piece == Role::Pawn.of(color))
            .map(|(square, _)| square)
            .collect()
    }

    fn pawns_on(&self, file: &str, color: Color) -> usize {
        self.pawns(color).iter().filter(|pawn| pawn.to_string()[..1] == file[..1]).count()
    }

    fn enemy_pawns_ahead(&self, square: Square) -> Vec<Square> {
        let owner = self.after().piece_at(square).unwrap().color;
        let is_ahead = |pawn: &Square| i32::from(pawn.rank() - square.rank()) * owner.sign() > 0;
        self.pawns(!owner)
            .into_iter()
            .filter(is_ahead)
            .filter(|pawn| (pawn.file() - square.file()).abs() <= 1)
            .collect()
    }

    /// The squares of the pieces that the first clause of a text names.
    fn squares(&self, text: &str) -> Vec<Square> {
        let words = Vec::from_iter(text.split([',', '.']).next().unwrap().split(' ').chain(["", ""]));
        let named = words.windows(3).filter_map(|three| match three {
            ["king", ..] => Some(self.after().king(self.after().turn())),
            [_, "on", name] => name.parse().ok(),
            _ => None,
        });
        named.collect()
    }

    fn is_outnumbered(&self, ply: usize) -> bool {
        let count = |color| self.at(ply).attackers_of(self.line.moves()[ply].to(), color).count();
        count(self.at(ply).turn()) > count(!self.at(ply).turn())
    }

    fn is_line_through(&self, text: &str) -> bool {
        let [front, behind] = self.squares(text)[..] else { return false };
        attacks(self.after(), self.mv().to(), front)
            && self.after().piece_behind(self.mv().to(), front) == Some(behind)
    }

    /// Whether "X for Y" is exactly what the moves that are named win, or with a `sign` of -1 lose.
    fn material(&self, text: &str, sign: i32) -> bool {
        let phrase = text.split(" after ").next().unwrap().split(", since").next().unwrap();
        let (won, given) = phrase.split_once(" for ").unwrap_or((phrase, ""));
        let first = self.at(self.counted.start).turn();
        let captures = self
            .counted
            .clone()
            .filter(|&ply| !self.line.moves()[ply].is_sacrifice())
            .filter_map(|ply| self.at(ply).removed_by(self.line.moves()[ply]));
        let gain: i32 =
            captures.map(|(_, piece)| -piece.color.sign() * first.sign() * piece.role.points()).sum();
        gain == sign * (points(won) - points(given))
    }

    /// A line may be cut short of its mate, so a search checks the claim.
    fn is_mate_in(&self, moves: i32) -> bool {
        let game = Game::new(self.after().clone());
        let score = || {
            Searcher::new(1)
                .search(&Request::new(&game, Limits::nodes(1_000_000)), &Signals::default(), |_| {})
                .score
        };
        self.says("at the latest")
            || self.after().is_checkmate()
            || matches!(score(), Score::Mate(..=0) if moves > 1)
    }

    /// Whether each piece that is named stands on its square at some point of the moves that are named.
    fn names_real_pieces(&self) -> bool {
        Vec::from_iter(self.text.split([' ', ',', ':', '.'])).windows(3).all(|three| {
            let (Some(role), "on", Ok(square)) =
                (Role::ALL.into_iter().find(|role| role.name() == three[0]), three[1], three[2].parse())
            else {
                return true;
            };
            (0..=self.ply.max(self.counted.end - 1) + 1)
                .any(|ply| self.at(ply).piece_at(square).is_some_and(|piece| piece.role == role))
        })
    }
}

/// Checks every sentence of a text, and returns the phrases of the claims that it has met.
fn check(fault: &Fault, text: &str) -> Vec<&'static str> {
    let mut met = Vec::new();
    for text in text.split_inclusive(". ") {
        let mut runs = fault.runs(text);
        let own = if text.starts_with("It ") && !text.contains("opposition after") {
            &fault.verdict.best
        } else {
            &fault.verdict.played
        };
        // A sentence about the better move goes on to name later moves.
        if is_advice(text)
            || text.contains("passes up")
            || text.starts_with("It ") && text.contains("prepares")
        {
            runs.clear();
        }
        let own = if is_advice(text) || text.contains("passes up") { &fault.verdict.best } else { own };
        let Run { line, first_ply, end } =
            runs.pop().unwrap_or(Run { line: fault.lay_out(own), first_ply: 0, end: 1 });
        let arbiter::Game::Chess(line) = line else { panic!("not chess") };
        let counted = if text.starts_with("The obvious") { first_ply..end } else { 0..end };
        let sentence = Sentence { text, line, ply: end - 1, counted };
        let context = || format!("{text} in {} after {:?}", fault.game.now().frame().fen, own.moves[0]);
        assert!(sentence.names_real_pieces(), "{}", context());
        for (phrase, holds) in CLAIMS {
            if let Some((_, rest)) = text.split_once(phrase) {
                assert!(holds(&sentence, rest), "'{phrase}' is false: {}", context());
                met.push(*phrase);
            }
        }
    }
    met
}

/// The piece that a line's move at `ply` takes, if it cannot be taken back.
fn free_capture(line: &arbiter::Game, ply: usize) -> Option<Role> {
    let arbiter::Game::Chess(line) = line else { return None };
    let mv = *line.moves().get(ply).filter(|mv| !mv.is_sacrifice())?;
    let is_free = line.positions()[ply + 1].legal_moves().iter().all(|reply| reply.to() != mv.to());
    line.positions()[ply].removed_by(mv).filter(|_| is_free).map(|(_, piece)| piece.role)
}

fn check_games(variant: Variant) {
    let (mut met, mut faults) = (HashSet::new(), 0);
    for_each_fault(variant, |fault| {
        faults += 1;
        let reason = why_wrong(&fault.game, &fault.verdict);
        met.extend(check(fault, &reason.in_full()));
        let Reason { motif, text, .. } = &reason;
        let [best, played] = [&fault.verdict.best, &fault.verdict.played].map(|line| fault.lay_out(line));
        let context = || format!("{text} in {}", fault.game.now().frame().fen);

        // A piece that is simply put where it is taken comes before anything that was missed.
        let is_given_away = played.ply() > 4
            && free_capture(&played, 1).is_some_and(|role| role != Role::Pawn)
            && played.played(1).to == played.played(0).to
            && [0, 2, 4].iter().all(|&ply| !played.notation(ply).contains(['x', '+', '=']))
            && !best.notations().iter().skip(1).step_by(2).any(|mv| mv.contains(['x', '=']));
        assert!(!is_given_away || !matches!(motif, Motif::MissedWin | Motif::Position), "{}", context());
        assert!(
            !text.contains("draw") || matches!(motif, Motif::Draw | Motif::Ending | Motif::Opposition),
            "{}",
            context()
        );

        // A hint's threat and side line are not in the verdict, so only its first sentence can be checked.
        let first = fault
            .hint
            .split_inclusive(". ")
            .find(|sentence| !sentence.contains("threat") && !sentence.contains("only legal"));
        met.extend(
            first
                .filter(|first| !first.starts_with("The obvious"))
                .map(|first| check(fault, first))
                .unwrap_or_default(),
        );
        if let Some(role) = free_capture(&best, 0).filter(|_| !best.notation(0).ends_with('#')) {
            assert!(fault.hint.contains(role.name()), "{} in {}", fault.hint, fault.game.now().frame().fen);
        }
    });
    println!(
        "{faults} faults; never claimed: {:?}",
        Vec::from_iter(CLAIMS.iter().map(|claim| claim.0).filter(|phrase| !met.contains(phrase)))
    );
    assert!(3 * met.len() > CLAIMS.len(), "{met:?}");
}

#[test]
fn every_claim_in_weak_games_of_chess_is_true() {
    check_games(Variant::Chess);
}

#[test]
fn every_claim_in_weak_games_of_sacrifice_chess_is_true() {
    check_games(Variant::Sacrifice);
}
