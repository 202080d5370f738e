//! The kinds of level start, and how a candidate of each kind is made. A candidate need not be level.

use std::collections::HashSet;
use std::sync::LazyLock;

use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Color, Game, Move, Position, Role, Variant};
use fastrand::Rng;

use crate::adjudication::centipawns;

/// What a side must do with one of its moves.
#[derive(Clone, Copy)]
enum Step {
    /// Brings out a knight or a bishop.
    Develop,
    /// Sacrifices for this piece.
    Make(Role),
    PushPawn,
    /// Pushes a pawn to stand beside another.
    JoinPawn,
    /// Makes any move that captures nothing.
    Free,
}

use Step::{Develop, Free, JoinPawn, Make, PushPawn};

const ADVANCE_A_PAIR: &[Step] = &[PushPawn, JoinPawn, Develop];
const MAKE_A_BISHOP: &[Step] = &[Make(Role::Bishop), Free, Develop];
const MAKE_A_ROOK: &[Step] = &[Make(Role::Rook), Free, Develop];

pub struct Kind {
    pub family: &'static str,
    /// The two sides' steps, which are given to the colours by lot. With none, the moves are those of a named
    /// opening of standard chess.
    plans: Option<[&'static [Step]; 2]>,
}

pub const KINDS: [Kind; 6] = [
    Kind { family: "Chess opening", plans: None },
    Kind { family: "Advanced pairs", plans: Some([ADVANCE_A_PAIR, ADVANCE_A_PAIR]) },
    Kind { family: "Advanced pair against bishop", plans: Some([ADVANCE_A_PAIR, MAKE_A_BISHOP]) },
    Kind { family: "New bishops", plans: Some([MAKE_A_BISHOP, MAKE_A_BISHOP]) },
    Kind { family: "New rooks", plans: Some([MAKE_A_ROOK, MAKE_A_ROOK]) },
    Kind { family: "Rook against bishop", plans: Some([MAKE_A_ROOK, MAKE_A_BISHOP]) },
];

/// A line of play that may become a start. White is to move at its end.
pub struct Candidate {
    pub game: Game,
    /// The name of its chess opening, or else of its kind.
    pub title: &'static str,
}

impl Kind {
    /// Whether there may be candidates with this number or a higher one. Only the chess openings run out.
    pub fn has_candidates_from(&self, number: u64) -> bool {
        self.plans.is_some() || number < CHESS_LINES.len() as u64
    }

    /// Returns this kind's candidate with this number, which is always the same one. Some numbers have none.
    pub fn candidate(&self, number: u64, searcher: &mut Searcher) -> Option<Candidate> {
        let Some(mut plans) = self.plans else {
            let (moves, title) = CHESS_LINES.get(number as usize)?;
            return Some(Candidate { game: replay(moves).ok()?, title });
        };
        let rng = &mut Rng::with_seed(number);
        rng.shuffle(&mut plans);
        searcher.clear();
        let mut game = Game::new(Position::start(Variant::Sacrifice));
        for (&white, &black) in plans[0].iter().zip(plans[1]) {
            for step in [white, black] {
                let mv = step.choose(&game, searcher, rng)?;
                game.play(mv).ok()?;
            }
        }
        Some(Candidate { game, title: self.family })
    }
}

/// Plays moves, separated by spaces, from the usual start of sacrifice chess.
pub fn replay(moves: &str) -> anyhow::Result<Game> {
    let mut game = Game::new(Position::start(Variant::Sacrifice));
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text)?)?;
    }
    Ok(game)
}

/// The first two to six moves of each named chess opening, with the name that they have, shortest first.
static CHESS_LINES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let games = Vec::from_iter(
        arbiter::openings::all(model::Variant::Chess).map(|opening| opening.game(model::Variant::Chess)),
    );
    let mut seen = HashSet::new();
    let mut lines = Vec::new();
    for plies in (4..=12).step_by(2) {
        for game in games.iter().filter(|game| game.ply() >= plies).map(|game| game.up_to(plies)) {
            if let Some(opening) = game.opening()
                && seen.insert(game.now().key())
            {
                let family = opening.name.split_once(':').map_or(opening.name, |(family, _)| family);
                lines.push((game.notations().join(" "), family));
            }
        }
    }
    lines
});

impl Step {
    fn allows(self, position: &Position, mv: Move) -> bool {
        let us = position.turn();
        let role = position.piece_at(mv.from()).map(|piece| piece.role);
        let is_quiet = position.removed_by(mv).is_none();
        let is_push = is_quiet && role == Some(Role::Pawn);
        match self {
            Develop => {
                let home_rank = if us == Color::White { 0 } else { 7 };
                is_quiet && matches!(role, Some(Role::Knight | Role::Bishop)) && mv.from().rank() == home_rank
            }
            Make(role) => mv.is_sacrifice() && mv.new_role() == Some(role),
            PushPawn => is_push,
            JoinPawn => {
                is_push
                    && position.pieces().any(|(square, piece)| {
                        piece == Role::Pawn.of(us)
                            && square.rank() == mv.to().rank()
                            && (square.file() - mv.to().file()).abs() == 1
                    })
            }
            Free => is_quiet,
        }
    }

    /// Picks at random among the better moves that this step allows.
    fn choose(self, game: &Game, searcher: &mut Searcher, rng: &mut Rng) -> Option<Move> {
        const NODES: u64 = 2_000;
        /// The move is within this many centipawns of the best that the step allows.
        const SLACK: i32 = 120;
        let mut allowed = game.position().legal_moves().to_vec();
        allowed.retain(|&mv| self.allows(game.position(), mv));
        if allowed.is_empty() {
            return None;
        }
        let mut score = |only: &[Move]| {
            let mut request = Request::new(game, Limits::soft_nodes(NODES));
            request.only = only;
            centipawns(searcher.search(&request, &Signals::default(), |_| {}).score)
        };
        let best = score(&allowed);
        rng.shuffle(&mut allowed);
        allowed.into_iter().find(|&mv| score(&[mv]) >= best - SLACK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_candidate_is_repeatable_and_follows_its_plans() {
        let searcher = &mut Searcher::new(1);
        let kind = KINDS.iter().find(|kind| kind.family == "Rook against bishop").unwrap();
        let game = kind.candidate(1, searcher).unwrap().game;
        assert_ne!(kind.candidate(2, searcher).unwrap().game, game);
        assert_eq!(kind.candidate(1, searcher).unwrap().game, game);
        let made = HashSet::<_>::from_iter(game.moves().iter().filter_map(|mv| mv.new_role()));
        assert_eq!(made, [Role::Rook, Role::Bishop].into());
    }
}
