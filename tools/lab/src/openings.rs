//! Start positions for games. Without variety, two engines would play the same game every time.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine::eval::Evaluation;
use engine::search::{Limits, Request, Score, Searcher, Signals};
use engine::{Game, Move, Position, Variant};
use fastrand::Rng;

use crate::adjudication::centipawns;

const SOUND_PLIES: usize = 8;

/// A kind of random opening.
struct Randomness {
    plies: RangeInclusive<usize>,
    /// An opening is kept if a search of this many nodes puts it within `max_imbalance` centipawns of level.
    judge_nodes: u64,
    max_imbalance: i32,
}

const LEVEL: Randomness = Randomness { plies: 8..=9, judge_nodes: 3_000, max_imbalance: 150 };
const VARIED: Randomness = Randomness { plies: 4..=11, judge_nodes: 1_000, max_imbalance: 300 };

/// A numbered series of openings. The same number always gives the same opening.
pub enum Openings {
    /// The usual start position, for players that vary their play by themselves.
    Start(Variant),
    /// Eight or nine random plies that leave the game about level.
    Random(Variant),
    /// Four to eleven random plies that may leave one side well ahead, which teaches a network more.
    Varied(Variant),
    /// Seven to ten random plies of which few lose much, so that the pawns stand as they do in real games.
    Plausible(Variant),
    /// Eight plies that the engine thinks nearly best. They are not balanced, so they keep White's edge.
    Sound(Variant),
    /// Positions from a file.
    Listed(Vec<Position>),
}

impl Openings {
    /// Reads a FEN or an EPD record from each line that is not blank or a `#` comment.
    pub fn read(path: &Path, variant: Variant) -> Result<Openings> {
        let text =
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut positions = Vec::new();
        for (line, number) in text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                let fen = line.split_whitespace().take(4).collect::<Vec<_>>().join(" ");
                let position = Position::from_fen(fen.trim_end_matches(';'), variant);
                positions.push(position.with_context(|| format!("{}, line {number}", path.display()))?);
            }
        }
        ensure!(!positions.is_empty(), "{} has no positions", path.display());
        Rng::with_seed(1).shuffle(&mut positions);
        Ok(Openings::Listed(positions))
    }

    /// Returns a game that stands at the opening, and the mover's score for each of its moves. Only a
    /// sound opening has moves; the others are start positions.
    ///
    /// `judge` searches the candidates, and is cleared first. The caller supplies it because a new
    /// searcher takes longer to allocate than an opening takes to choose.
    pub fn lead_in(&self, number: u64, judge: &mut Searcher) -> (Game, Vec<i16>) {
        let rng = &mut Rng::with_seed(number);
        let start = match self {
            Openings::Start(variant) => Position::start(*variant),
            Openings::Random(variant) => random(*variant, &LEVEL, judge, rng),
            Openings::Varied(variant) => random(*variant, &VARIED, judge, rng),
            Openings::Plausible(variant) => plausible(*variant, judge, rng),
            Openings::Sound(variant) => return sound(*variant, judge, rng),
            Openings::Listed(positions) => positions[(number % positions.len() as u64) as usize].clone(),
        };
        (Game::new(start), Vec::new())
    }

    /// Returns the position of the opening with this number.
    pub fn get(&self, number: u64) -> Position {
        let (game, _) = self.lead_in(number, &mut Searcher::new(1));
        game.position().clone()
    }
}

/// Chooses a legal move at random, if there is one.
pub fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    // Most legal moves are sacrifices. A fair choice would strip every game of its pawns.
    let may_sacrifice = rng.u8(0..4) == 0;
    let mut moves = position.legal_moves().to_vec();
    moves.retain(|mv| may_sacrifice || !mv.is_sacrifice());
    rng.choice(moves)
}

/// Makes a searcher behave as a new one with this evaluation would.
pub fn reset(searcher: &mut Searcher, evaluation: Evaluation) {
    searcher.set_evaluation(evaluation);
    searcher.clear();
}

fn random(variant: Variant, kind: &Randomness, judge: &mut Searcher, rng: &mut Rng) -> Position {
    // With the hand-written evaluation, a number gives the same opening whatever network ships.
    reset(judge, Evaluation::HandWritten);
    loop {
        let mut game = Game::new(Position::start(variant));
        for _ in 0..rng.usize(kind.plies.clone()) {
            if let Some(mv) = random_move(game.position(), rng) {
                game.play(mv).expect("the move is legal");
            }
        }
        let verdict =
            judge.search(&Request::new(&game, Limits::nodes(kind.judge_nodes)), &Signals::default(), |_| {});
        if game.outcome().is_none()
            && matches!(verdict.score, Score::Centipawns(lead) if lead.abs() <= kind.max_imbalance)
        {
            return game.position().clone();
        }
    }
}

fn plausible(variant: Variant, judge: &mut Searcher, rng: &mut Rng) -> Position {
    /// The opening's length. With fewer plies, millions of games would repeat many openings.
    const PLIES: RangeInclusive<usize> = 7..=10;
    /// One move in this many is chosen with no search, so that the network also sees the mistakes that people
    /// make.
    const LAPSE: u32 = 30;
    /// Any other move is within this many centipawns of the best.
    const SLACK: i32 = 110;
    const NODES: u64 = 60;
    reset(judge, Evaluation::Network);
    let mut game = Game::new(Position::start(variant));
    for _ in 0..rng.usize(PLIES) {
        let mut score = |only: &[Move], nodes: u64| {
            let mut request = Request::new(&game, Limits::soft_nodes(nodes));
            request.only = only;
            judge.search(&request, &Signals::default(), |_| {})
        };
        let best = score(&[], 3 * NODES);
        let mut moves = game.position().legal_moves().to_vec();
        rng.shuffle(&mut moves);
        let is_lapse = rng.u32(..LAPSE) == 0;
        let is_near_best =
            |&mv: &Move| is_lapse || centipawns(score(&[mv], NODES).score) >= centipawns(best.score) - SLACK;
        if let Some(mv) = moves.into_iter().find(is_near_best).or(best.best_move()) {
            game.play(mv).expect("the move is legal");
        }
    }
    // A game must have a move to start with.
    while game.outcome().is_some() {
        game.undo();
    }
    game.position().clone()
}

fn sound(variant: Variant, judge: &mut Searcher, rng: &mut Rng) -> (Game, Vec<i16>) {
    const CHOICES: usize = 5;
    const SLACK: i32 = 50;
    const NODES: u64 = 30_000;
    reset(judge, Evaluation::Network);
    let mut game = Game::new(Position::start(variant));
    let mut scores = Vec::new();
    for _ in 0..SOUND_PLIES {
        let mut request = Request::new(&game, Limits::soft_nodes(NODES));
        let mut lines = Vec::new();
        request.lines = CHOICES;
        judge.search(&request, &Signals::default(), |report| {
            lines.truncate(report.rank - 1);
            lines.extend(report.best_move().map(|mv| (centipawns(report.score), mv)));
        });
        let near_best = lines.partition_point(|&(score, _)| score >= lines[0].0 - SLACK);
        if let Some(&(score, mv)) = rng.choice(&lines[..near_best]) {
            scores.push(score as i16);
            game.play(mv).expect("the move is legal");
        }
    }
    (game, scores)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_openings_differ_and_repeat() {
        let openings = Openings::Random(Variant::Sacrifice);
        assert_eq!(openings.get(1), openings.get(1));
        assert_ne!(openings.get(1), openings.get(2));
    }

    #[test]
    fn an_opening_does_not_depend_on_what_the_judge_searched_before() {
        let mut judge = Searcher::new(1);
        for number in 0..10 {
            for openings in [Openings::Plausible(Variant::Chess), Openings::Varied(Variant::Sacrifice)] {
                assert_eq!(*openings.lead_in(number, &mut judge).0.position(), openings.get(number));
            }
        }
    }
}
