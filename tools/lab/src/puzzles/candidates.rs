//! Finds positions that may be puzzles, at a small cost for each.
//!
//! The engine sacrifices its pairs early and seldom errs, so its own games hold few puzzles. The games here are
//! played as newcomers play them: a side thinks of the sacrifice mostly when it is behind.

use coach::chess::{Sequence, is_capture, is_recapture};
use engine::eval::Evaluation;
use engine::search::{Limits, Report, Request, Searcher, Signals};
use engine::{Game, Move, Position, Role, Square, Variant};
use fastrand::Rng;

use crate::adjudication::{MATE, centipawns};
use crate::training::records::Record;

const WINNING_LEAD: i32 = 180;
/// The mover's scores at which a mistake may make a puzzle. If the solver was ahead already, too many moves would win.
const UNDECIDED: std::ops::RangeInclusive<i32> = -50..=450;
/// In a recorded game, a score that rises this much in one move shows a combination that the search saw late.
const SURPRISE: i32 = 150;
const MAX_EARLIER_LEAD: i32 = 300;
const MAX_PLIES: usize = 110;
const MIN_PIECES: usize = 9;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Any,
    /// The solver makes a sacrifice
    Sacrifice,
    /// The solver makes a sacrifice for a bishop
    Bishop,
    /// One move alone meets the threat of a sacrifice
    Defence,
}

impl Kind {
    /// Whether the solver's moves in a line are of this kind.
    pub fn fits(self, line: &[Move]) -> bool {
        let mut made = line.iter().step_by(2).filter(|mv| mv.is_sacrifice()).map(|mv| mv.new_role());
        match self {
            Kind::Any | Kind::Defence => true,
            Kind::Sacrifice => made.next().is_some(),
            Kind::Bishop => made.any(|role| role == Some(Role::Bishop)),
        }
    }
}

/// Plays weak games, and picks out their candidate puzzles by short searches.
pub struct Scout {
    variant: Variant,
    /// One searcher for each variant, because a searcher clears its tables when the variant changes.
    searchers: [Searcher; 2],
    /// How far the players look ahead, in plies.
    depth: u32,
}

impl Scout {
    pub fn new(variant: Variant, depth: u32) -> Scout {
        Scout { variant, searchers: Variant::ALL.map(|_| Searcher::new(1)), depth }
    }

    /// Plays the game with this number, and returns the moves that may have left a puzzle, each as a game of one
    /// move. Some were played, and some were only possible. Later moves come first, because openings are much alike.
    pub fn candidates(&mut self, number: u64, kind: Kind) -> Vec<Game> {
        self.searchers.iter_mut().for_each(Searcher::clear);
        let mut rng = Rng::with_seed(number);
        let mut position = Position::start(self.variant);
        let mut found = Vec::new();
        let mut last: Option<Game> = None;
        for ply in 0..MAX_PLIES {
            // A stored puzzle has no move counters, so the position is searched without them.
            let game = Game::new(in_variant(&position, self.variant));
            let report = self.search(&game, &[], Limits::soft_nodes(250 * u64::from(self.depth)));
            let Some(best) = report.best_move().filter(|_| position.pieces().count() >= MIN_PIECES) else {
                break;
            };
            let score = centipawns(report.score);
            found.extend(
                last.take().filter(|lead_in| kind != Kind::Defence && is_promising(lead_in, &report, kind)),
            );
            if score.abs() > 2 * UNDECIDED.end() {
                break;
            } else if kind != Kind::Any
                && UNDECIDED.contains(&if kind == Kind::Defence { -score } else { score })
            {
                // The side that is to find a defence must have something to save.
                found.extend(self.tempting_moves(&game, kind, &mut rng));
            }
            let remembers_the_rule = score < *UNDECIDED.start() && ply > 6 || rng.u8(0..8) == 0;
            let mv = if remembers_the_rule {
                best
            } else {
                self.chess_move(&position, ply, &mut rng).unwrap_or(best)
            };
            let mut played = game;
            played.play(mv).expect("a move of chess is a move of sacrifice chess");
            position = played.position().clone();
            last = UNDECIDED.contains(&score).then_some(played);
        }
        found.reverse();
        found
    }

    /// Chooses a move as a weak player of standard chess would, who never thinks of the sacrifice.
    fn chess_move(&mut self, position: &Position, ply: usize, rng: &mut Rng) -> Option<Move> {
        let game = Game::new(in_variant(position, Variant::Chess));
        // Choosing from a random subset of the moves gives each game its own opening, and a weak player's oversights.
        let mut choices = game.position().legal_moves().to_vec();
        choices.retain(|&mv| is_capture(position, mv) || rng.u8(0..4) < if ply < 8 { 1 } else { 3 });
        self.search(&game, &choices, Limits::depth(self.depth)).best_move()
    }

    /// Returns the moves that look sound in standard chess but allow a winning sacrifice. For a puzzle of defence,
    /// returns the sound-looking moves that threaten a sacrifice.
    fn tempting_moves(&mut self, game: &Game, kind: Kind, rng: &mut Rng) -> Vec<Game> {
        let position = game.position();
        let is_threat = kind == Kind::Defence;
        if position.pawn_pairs(if is_threat { position.turn() } else { !position.turn() }) == 0 {
            return Vec::new();
        }
        let mut tempting_moves = Vec::new();
        let mut tried = Vec::<Move>::new();
        let mut moves = position.legal_moves().to_vec();
        rng.shuffle(&mut moves);
        for mv in moves.into_iter().filter(|mv| !mv.is_sacrifice()) {
            let after =
                position.play(mv).ok().and_then(|after| if is_threat { after.pass() } else { Some(after) });
            let Some(after) = after else { continue };
            // A threat that already exists would come up again after nearly every move.
            let is_new = |sacrifice: Move| tried.iter().filter(|&&old| old == sacrifice).count() < 2;
            let is_dangerous = |&sacrifice: &Move| {
                sacrifice.is_sacrifice()
                    && kind.fits(&[sacrifice])
                    && is_new(sacrifice)
                    && is_double_attack(&after, sacrifice)
            };
            let sacrifices = Vec::from_iter(after.legal_moves().iter().copied().filter(is_dangerous));
            if !sacrifices.is_empty() && self.is_natural(position, mv) {
                tried.extend(&sacrifices);
                let mut lead_in = game.clone();
                if lead_in.play(mv).is_ok() && (is_threat || self.wins_only_by(after, &sacrifices)) {
                    tempting_moves.push(lead_in);
                }
            }
        }
        tempting_moves
    }

    /// Whether one of these sacrifices wins by a combination, and no other move wins.
    fn wins_only_by(&mut self, position: Position, sacrifices: &[Move]) -> bool {
        let game = Game::new(position);
        let limits = Limits::soft_nodes(150);
        let report = self.search(&game, sacrifices, limits);
        let others = Vec::from_iter(
            game.position().legal_moves().iter().copied().filter(|&mv| Some(mv) != report.best_move()),
        );
        wins_by_combination(game.position(), report.line(), centipawns(report.score))
            && centipawns(self.search(&game, &others, limits).score) < WINNING_LEAD
    }

    /// Whether a move seems to lose little in standard chess, by a search of one ply.
    fn is_natural(&mut self, position: &Position, mv: Move) -> bool {
        const SLACK: i32 = 120;
        let game = Game::new(in_variant(position, Variant::Chess));
        let unmoved = position.turn().sign() * Evaluation::Network.score(game.position());
        centipawns(self.search(&game, &[mv], Limits::depth(1)).score) >= unmoved - SLACK
    }

    fn search(&mut self, game: &Game, only: &[Move], limits: Limits) -> Report {
        let mut request = Request::new(game, limits.and(Limits::nodes(2_500 * u64::from(self.depth))));
        request.only = only;
        self.searchers[game.position().variant() as usize].search(&request, &Signals::default(), |_| {})
    }
}

/// Returns the moves that turned an undecided game into a lost one, by the record's scores, and that the game went on
/// to punish with a combination. Later moves come first.
pub fn turning_points(record: &Record, kind: Kind) -> Vec<Game> {
    let positions = record.game.positions();
    let moves = record.game.moves();
    let turning_point = |(ply, scores): (usize, &[i16])| {
        let [before, now, later] = [-scores[0], scores[1], scores[3]].map(i32::from);
        let is_seen_at_once = UNDECIDED.contains(&-before) && now >= WINNING_LEAD;
        // The hardest puzzles are those whose first move the winner played without seeing how good it was.
        let is_seen_later = before <= MAX_EARLIER_LEAD && later >= WINNING_LEAD && later - now >= SURPRISE;
        let has_turned = is_seen_at_once || is_seen_later;
        if !has_turned || !kind.fits(&moves[ply + 1..moves.len().min(ply + 6)]) {
            return None;
        }
        let mut lead_in = Game::new(in_variant(&positions[ply], record.variant()));
        lead_in.play(moves[ply]).ok()?;
        let line = &moves[ply + 1..moves.len().min(ply + 12)];
        (!is_recapture(&lead_in, line[0]) && wins_by_combination(lead_in.position(), line, now.max(later)))
            .then_some(lead_in)
    };
    record.scores.windows(4).enumerate().rev().filter_map(turning_point).collect()
}

/// Returns the moves of a recorded game that made a new threat of a sacrifice, which the other side then met.
pub fn parried_threats(record: &Record) -> Vec<Game> {
    let positions = record.game.positions();
    let moves = record.game.moves();
    let threats = |position: &Position| {
        Vec::from_iter(position.legal_moves().iter().copied().filter(|mv| mv.is_sacrifice()))
    };
    let parried = |ply: usize| {
        let (before, after) = (&positions[ply], &positions[ply + 1]);
        let reply = moves[ply + 1];
        let is_parried = UNDECIDED.contains(&record.scores[ply + 1].into())
            && reply.to() != moves[ply].to()
            && !reply.is_sacrifice();
        if !is_parried || after.pawn_pairs(before.turn()) == 0 {
            return None;
        }
        let (old, passed) = (threats(before), after.pass()?);
        let is_new = |&threat: &Move| {
            old.is_empty() || is_double_attack(&passed, threat) && !is_double_attack(before, threat)
        };
        threats(&passed).into_iter().find(is_new)?;
        let mut lead_in = Game::new(in_variant(before, record.variant()));
        lead_in.play(moves[ply]).ok()?;
        Some(lead_in)
    };
    (0..moves.len().saturating_sub(1)).rev().filter_map(parried).collect()
}

fn in_variant(position: &Position, variant: Variant) -> Position {
    Position::from_fen(&engine::shared::without_counters(&position.fen()), variant)
        .expect("the variants have the same positions")
}

/// Whether the search of the position after `lead_in` found a winning combination of this kind.
fn is_promising(lead_in: &Game, report: &Report, kind: Kind) -> bool {
    let line = report.line();
    !is_recapture(lead_in, line[0])
        && kind.fits(&line[..line.len().min(5)])
        && wins_by_combination(lead_in.position(), line, centipawns(report.score))
}

/// Whether a sacrifice makes new attacks on two pieces, or gives a check with at most one answer. The second piece
/// may stand behind the first.
fn is_double_attack(position: &Position, mv: Move) -> bool {
    let Ok(after) = position.play(mv) else { return false };
    let us = position.turn();
    let is_target = |square: Square| {
        after.piece_at(square).filter(|piece| piece.color != us && piece.role != Role::Pawn).is_some_and(
            |piece| {
                let is_more_valuable =
                    piece.role == Role::King || Some(piece.role.points()) > mv.new_role().map(Role::points);
                is_more_valuable
                    || after.attackers_of(square, !us).count() < after.attackers_of(square, us).count().max(1)
            },
        )
    };
    let enemy_pieces = after.pieces().filter(|(_, piece)| piece.color != us && piece.role != Role::Pawn);
    let is_new_attack = |square: Square, from: Square| {
        from == mv.to() || position.attackers_of(square, us).all(|old| old != from)
    };
    let attacked = enemy_pieces.map(|(square, _)| square).filter(|&square| {
        after.attackers_of(square, us).any(|from| is_new_attack(square, from)) && is_target(square)
    });
    let targets: usize = attacked
        .map(|square| 1 + usize::from(after.piece_behind(mv.to(), square).is_some_and(is_target)))
        .sum();
    targets >= 2 || after.is_check() && after.legal_moves().len() <= 1
}

/// Whether a line with this score wins by a combination, rather than by taking a hanging piece.
fn wins_by_combination(position: &Position, line: &[Move], score: i32) -> bool {
    let line = Sequence::new(position, line);
    score == MATE || score >= WINNING_LEAD && line.gain() >= 2 && line.plies_to_show() >= 3
}
