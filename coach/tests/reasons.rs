//! Each sentence is read back and checked on the board, by legal moves alone.

use std::collections::HashSet;

use arbiter::{GameMove, ScoredLine};
use coach::chess::Sequence;
use coach::{Grade, Judge, NodeBudget, Verdict, why_best, why_wrong};
use engine::search::{Level, Limits, Request, Score, Searcher, Signals};
use engine::{Color, Game, Move, Position, Role, Square, Variant};
use model::{Credit, Motif, Severity};

fn game(variant: Variant, fen: Option<&str>, moves: &str) -> Game {
    let start = fen.map_or(Position::start(variant), |fen| Position::from_fen(fen, variant).unwrap());
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

/// Returns the verdict on the game's last move, and the game before that move.
fn judge(mut game: Game) -> (Verdict, arbiter::Game) {
    let mv = GameMove::Chess(game.undo().unwrap());
    let game = game.into();
    (
        Judge::new(NodeBudget { shallow_nodes: 10_000, deep_nodes: 40_000 }).verdict(
            &game,
            mv,
            &Signals::default(),
        ),
        game,
    )
}

#[test]
fn each_motif_has_its_sentence() {
    for (fen, played, sentence) in [
        ("5rk1/7p/8/8/8/5N2/P3K3/R7 w", "Kd1", "This leaves the knight on f3 undefended: Rxf3 wins it."),
        ("r3k3/7p/8/1N6/8/8/7P/6K1 b", "h6", "This allows Nc7+, a fork of the king and the rook on a8."),
        ("4k3/p1q4p/8/8/P7/8/7P/R4BK1 b", "Qc6", "This allows Bb5, which pins the queen on c6 to the king."),
        ("8/7q/8/3k4/8/8/1K6/R7 b", "Qh5", "This allows Ra5+, a skewer through the king to the queen on h5."),
        (
            "4q1k1/p4p1p/8/8/8/3B4/P4P1P/3R1K2 b",
            "Qd8",
            "This allows Bxh7+, a discovered attack by the rook on d1 against the queen on d8.",
        ),
        (
            "r7/6k1/8/7p/3PP3/8/7P/6K1 b",
            "Ra7",
            "This allows the sacrifice exd4=B+, a fork of the king and the rook on a7.",
        ),
        ("r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b", "Ra2", "This allows checkmate by Re8#."),
        ("6bk/7p/8/8/8/8/PP6/K7 w", "axb2=R", "This misses checkmate by the sacrifice axb2=B#."),
        ("k7/8/8/1Q6/8/8/8/6K1 w", "Qb6", "This is stalemate: Black has no move, so the game is drawn."),
        (
            "6k1/5p1p/5p2/8/8/8/3PP3/4K3 w",
            "Kf1 Kf8 Kg1 Kg8 e4",
            "This splits your last pair, so you can no longer make a rook.",
        ),
    ] {
        let (verdict, before) = judge(game(Variant::Sacrifice, Some(fen), played));
        assert!(verdict.severity().is_some(), "{fen}: {verdict:?}");
        assert_eq!(why_wrong(&before, &verdict).text, sentence);
    }
}

#[test]
fn a_player_who_is_lost_still_hears_of_a_queen_given_for_a_rook() {
    let (verdict, before) =
        judge(game(Variant::Chess, Some("1k1r3r/ppq2ppp/2n1bn2/8/8/5NP1/4BPKP/3Q4 w"), "Qxd8+"));
    assert!(verdict.drop < 5.0 && verdict.severity() >= Some(Severity::Mistake), "{verdict:?}");
    let text = why_wrong(&before, &verdict).text;
    assert!(text.starts_with("This gives up the queen for a rook"), "{text}");
}

#[test]
fn theory_is_never_a_fault_and_an_only_move_gets_its_credit() {
    let grade = |variant, fen, moves| judge(game(variant, fen, moves)).0.grade;
    let theory = Some(Grade::Credit(Credit::Theory));
    assert_eq!(grade(Variant::Chess, None, "e4 e5 Nf3 Nc6 Bb5 a6"), theory);
    assert_eq!(grade(Variant::Chess, None, "e4 e5 f4"), theory);
    assert_eq!(grade(Variant::Sacrifice, None, "bxa2=R"), theory);
    assert!(matches!(grade(Variant::Sacrifice, None, "e4"), Some(Grade::Fault(_))));
    assert_eq!(
        grade(Variant::Chess, Some("2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w"), "Ne7+"),
        Some(Grade::Credit(Credit::Only))
    );
}

#[test]
fn a_hint_says_what_it_wins_or_prevents() {
    for (fen, sentence) in [
        ("2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w", "The point is Ne7+, a fork of the king and the queen on c8."),
        ("6k1/5ppp/8/8/8/r7/5PPP/4R1K1 b", "It meets the threat of checkmate by Re8#."),
    ] {
        let game = game(Variant::Chess, Some(fen), "").into();
        let mut judge = Judge::new(NodeBudget::QUICK);
        let signals = Signals::default();
        let best = judge.best(&game, &signals);
        assert_eq!(why_best(&mut judge, &game, &best, &signals), sentence);
    }
}

/// Plays games between weak levels, and returns each fault with the game before it.
fn faults() -> Vec<(Game, Verdict)> {
    let mut judge = Judge::new(NodeBudget::QUICK);
    let mut player = Searcher::new(1);
    let signals = Signals::default();
    let mut faults = Vec::new();
    for seed in 0..48 {
        let level = Level::try_from(2 + seed as i64 % 3).unwrap();
        let mut game = Game::new(Position::start(Variant::ALL[seed as usize % 2]));
        while game.outcome().is_none() && game.moves().len() < 70 {
            let request = Request::new(&game, Limits::default());
            let mv = player
                .play(level, 100 * seed + game.moves().len() as u64, &request, &signals, |_| {})
                .line()[0];
            let verdict = judge.verdict(&game.clone().into(), GameMove::Chess(mv), &signals);
            faults.extend(verdict.severity().map(|_| (game.clone(), verdict)));
            game.play(mv).unwrap();
        }
    }
    faults
}

fn positions(start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut game = Game::new(start.clone());
    moves.iter().for_each(|&mv| game.play(mv).unwrap());
    game.positions().to_vec()
}

/// Whether the piece on `from` attacks `to`, ignoring pins and checks.
fn attacks(position: &Position, from: Square, to: Square) -> bool {
    position.attackers_of(to, position.piece_at(from).unwrap().color).any(|square| square == from)
}

/// A sentence, with the line that it speaks of.
struct Claim {
    text: String,
    us: Color,
    moves: Vec<Move>,
    positions: Vec<Position>,
    /// The ply at which the sentence's last move is played.
    ply: usize,
    /// The squares of the pieces that the sentence names, after that move or else before it.
    squares: Vec<Square>,
}

impl Claim {
    fn first(line: &ScoredLine) -> Move {
        line.moves[0].as_chess().unwrap()
    }

    fn read(text: &str, start: &Position, moves: &[GameMove], first_ply: usize) -> Claim {
        let line = Sequence::of(start, moves);
        let moves = line.moves();
        let positions = positions(start, moves);
        let words = Vec::from_iter(text.split([' ', ',', ':', '.']));
        let written =
            Vec::from_iter(positions.iter().zip(moves).map(|(position, &mv)| position.san(mv).unwrap()));
        let begins = (0..words.len())
            .find(|&at| written.get(first_ply).is_some_and(|san| san == words[at]) && words[at - 1] != "on");
        let shown = begins.map_or(0, |at| {
            words[at..].iter().zip(&written[first_ply..]).take_while(|(word, san)| *word == *san).count()
        });
        let ply = (first_ply + shown).max(1) - 1;
        let victim = !positions[ply].turn();
        let named = words.windows(3).filter_map(|three| match three {
            ["the", "king", _] => Some(positions[ply + 1].king(victim)),
            [role, "on", square] => {
                let role = Role::ALL.into_iter().find(|own| own.name() == *role)?;
                let square = square.parse().ok()?;
                let stands =
                    |position: &Position| position.piece_at(square).is_some_and(|piece| piece.role == role);
                assert!(positions[ply..=ply + 1].iter().any(stands), "{text} {}", start.fen());
                Some(square)
            }
            _ => None,
        });
        let squares = named.collect();
        Claim { text: text.into(), us: start.turn(), moves: moves.to_vec(), positions, ply, squares }
    }

    fn says(&self, words: &str) -> bool {
        self.text.contains(words)
    }

    /// The mover's largest gain and largest loss of material along the line. A sacrifice itself counts as no
    /// gain.
    fn material(&self) -> (i32, i32) {
        let changes = self.positions.windows(2).zip(&self.moves).scan(0, |sum, (pair, mv)| {
            *sum += i32::from(!mv.is_sacrifice())
                * self.us.sign()
                * (pair[1].material_balance() - pair[0].material_balance());
            Some(*sum)
        });
        changes.fold((0, 0), |(most, least), sum| (sum.max(most), sum.min(least)))
    }

    fn holds(&self, motif: Motif, verdict: &Verdict) -> bool {
        let before = &self.positions[self.ply];
        let after = &self.positions[self.ply + 1];
        let mv = self.moves[self.ply];
        let takes_later =
            |square: Square| self.moves.get(self.ply + 2).is_some_and(|later| later.to() == square);
        let is_pinned = |front: Square, behind: Square| {
            after
                .attackers_of(front, before.turn())
                .any(|from| after.piece_behind(from, front) == Some(behind))
        };
        let pattern = match self.squares[..] {
            [square] if self.says("undefended") => {
                mv.to() == square && after.legal_moves().iter().all(|reply| reply.to() != square)
            }
            [square] if self.says("cheaper") => {
                let points = |square| before.piece_at(square).unwrap().role.points();
                mv.to() == square && points(mv.from()) < points(square)
            }
            [square] if self.says("more often") || self.says("more attackers") => {
                let count = |color| before.attackers_of(square, color).count();
                mv.to() == square && count(before.turn()) > count(!before.turn())
            }
            [one, other] if self.says("fork") => {
                attacks(after, mv.to(), one)
                    && attacks(after, mv.to(), other)
                    && (takes_later(one) || takes_later(other))
            }
            [front, behind] if self.says("skewer") => is_pinned(front, behind) && takes_later(behind),
            [front, behind] if self.says("pins") || self.says("pinned to") => {
                attacks(after, mv.to(), front) && is_pinned(front, behind)
            }
            [victim, defender] if self.says("is pinned") => {
                mv.to() == victim && is_pinned(defender, after.king(after.turn()))
            }
            [attacker, target] if self.says("discovered") => {
                attacks(after, attacker, target) && !attacks(before, attacker, target)
            }
            [prey] if self.says("traps") => {
                after.legal_moves().iter().filter(|flight| flight.from() == prey).all(|&flight| {
                    after.play(flight).unwrap().legal_moves().iter().any(|reply| reply.to() == flight.to())
                })
            }
            _ => self.squares.is_empty(),
        };
        let pairs = |ply: usize| self.positions[ply].pawn_pairs(self.us);
        pattern
            && match motif {
                Motif::AllowedMate | Motif::MissedMate => self.is_mate(),
                Motif::Draw if self.says("stalemate") => self.positions[1].legal_moves().is_empty(),
                Motif::Draw => verdict.played.score == Score::Centipawns(0),
                Motif::BadTrade => {
                    let [given, won] =
                        [1, 0].map(|ply| self.positions[ply].removed_by(self.moves[ply]).unwrap().1.role);
                    self.says(&format!("the {given} for a {won}"))
                        && given.points() > won.points()
                        && mv.to() == self.moves[0].to()
                }
                Motif::LostMaterial if self.says("This loses") => {
                    self.material().1 < 0 && self.names_what_is_lost()
                }
                Motif::MissedWin => self.material().0 > 0,
                Motif::SplitPair => {
                    pairs(1) + usize::from(self.moves[0].is_sacrifice()) < pairs(0)
                        && self.says("last") == (pairs(1) == 0 && !self.says("strands"))
                }
                Motif::LostPair => self.ply == 1 && pairs(2) < pairs(1),
                Motif::WrongPiece | Motif::MissedSacrifice => {
                    let pair = |mv: Move| HashSet::from([mv.from(), mv.to()]);
                    (motif == Motif::WrongPiece)
                        == (pair(mv) == pair(Claim::first(&verdict.played))
                            && Claim::first(&verdict.played).is_sacrifice())
                        && mv.is_sacrifice()
                        && self.says(&format!("a {}", mv.new_role().unwrap()))
                }
                Motif::Position => {
                    let (Score::Centipawns(kept), Score::Centipawns(left)) =
                        (verdict.best.score, verdict.played.score)
                    else {
                        return false;
                    };
                    let better = self.positions[0].san(Claim::first(&verdict.best)).unwrap();
                    self.says(&format!("about {:.1} pawns", f64::from(kept - left) / 100.0))
                        && self.says(&better)
                }
                _ => self.ply > 0 && self.material().1 < 0,
            }
    }

    /// Each kind of piece that is said to be lost is taken from the mover more often than from the opponent.
    fn names_what_is_lost(&self) -> bool {
        let lost = self.text.split(" for ").next().unwrap().split(" after ").next().unwrap();
        Role::ALL.into_iter().filter(|role| lost.contains(role.name())).all(|role| {
            let taken = (0..=self.ply)
                .filter(|&ply| !self.moves[ply].is_sacrifice())
                .filter_map(|ply| self.positions[ply].removed_by(self.moves[ply]));
            taken
                .filter(|(_, piece)| piece.role == role)
                .map(|(_, piece)| piece.color.sign() * self.us.sign())
                .sum::<i32>()
                > 0
        })
    }

    /// A line may be cut short of its mate, so a search checks the claim.
    fn is_mate(&self) -> bool {
        let moves = self
            .text
            .split_once("mate in ")
            .map_or(1, |(_, rest)| rest.split(',').next().unwrap().parse().unwrap());
        let game = Game::new(self.positions[self.ply + 1].clone());
        let report = Searcher::new(1).search(
            &Request::new(&game, Limits::nodes(200_000)),
            &Signals::default(),
            |_| {},
        );
        matches!(report.score, Score::Mate(left) if (1 - moves..=0).contains(&left))
    }
}

#[test]
fn every_reason_in_many_games_is_true_on_the_board_and_the_better_move_is_no_fault() {
    let mut motifs = HashSet::new();
    let mut judge = Judge::new(NodeBudget::QUICK);
    for (game, verdict) in faults() {
        let reason = why_wrong(&game.clone().into(), &verdict);
        let claim = match reason.motif {
            Motif::MissedMate | Motif::MissedWin | Motif::WrongPiece | Motif::MissedSacrifice => {
                Claim::read(&reason.text, game.position(), &verdict.best.moves, 0)
            }
            _ => Claim::read(&reason.text, game.position(), &verdict.played.moves, 1),
        };
        assert!(
            claim.holds(reason.motif, &verdict),
            "{} in {}: {verdict:?}",
            reason.text,
            game.position().fen()
        );
        if motifs.insert(reason.motif) {
            let better = verdict.best.moves[0];
            let game = game.into();
            assert_eq!(judge.best(&game, &Signals::default()).moves[0], better);
            assert_eq!(judge.verdict(&game, better, &Signals::default()).severity(), None);
        }
    }
    assert!(motifs.len() >= 13, "{motifs:?}");
}
