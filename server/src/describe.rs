//! Describing the engine's games to a browser that knows no rules.

use app::model::{
    Change, Evaluation, Frame, Gesture, Move, MoveKind, Outcome, Placement, Player, Sides, Snapshot, Start,
};
use engine::search::Score;
use engine::{Color, Game, Position, Role, Square};

use crate::pgn::Step;

/// The snapshot of a game that is not stored, and that has a person on each side.
pub fn game(game: &Game) -> Snapshot {
    let position = game.position();
    let Frame { fen, turn, check, .. } = frame(position);
    let (outcome, winner) = result(game);
    Snapshot {
        id: None,
        revision: 0,
        variant: position.variant(),
        white: Player::Human,
        black: Player::Human,
        names: Sides::default(),
        seats: Color::ALL.into(),
        is_host: true,
        clock: None,
        friends: None,
        tags: None,
        notes: Vec::new(),
        fen,
        ply: game.moves().len(),
        turn,
        check,
        pieces: placements(position),
        outcome,
        winner,
        start: start(&game.positions()[0]),
        history: game
            .positions()
            .iter()
            .zip(game.moves())
            .map(|(before, &mv)| legal_move(before, mv))
            .collect(),
        legal: position.legal_moves().iter().map(|&mv| legal_move(position, mv)).collect(),
        premoves: Vec::new(),
        can_undo: false,
        thinking: false,
        paused: false,
        fault: None,
    }
}

pub fn start(position: &Position) -> Start {
    Start { pieces: placements(position), move_number: position.fullmove_number(), frame: frame(position) }
}

/// How the rules have ended a game, if they have, and who has won.
pub fn result(game: &Game) -> (Outcome, Option<Color>) {
    game.outcome().map_or((Outcome::Ongoing, None), |ending| (outcome(ending), ending.winner()))
}

/// A score for the side to move, or with a `sign` of -1 for the other.
pub fn evaluation(score: Score, sign: i32) -> Evaluation {
    match score {
        Score::Centipawns(centipawns) => Evaluation::Centipawns(sign * centipawns),
        Score::Mate(moves) => Evaluation::Mate(sign * moves),
    }
}

/// A line of the engine's in SAN.
pub fn notation(start: &Position, line: &[engine::Move]) -> impl Iterator<Item = String> {
    line.iter().scan(start.clone(), |position, &mv| {
        let san = position.san(mv).ok()?;
        *position = position.play(mv).ok()?;
        Some(san)
    })
}

pub fn premoves(position: &Position) -> Vec<Gesture> {
    position.premoves().iter().map(|&mv| gesture(mv, !position.turn(), false)).collect()
}

/// Describes a move that the engine has produced for this position.
pub fn legal_move(position: &Position, mv: engine::Move) -> Move {
    const LEGAL: &str = "the engine produces legal moves";
    let removed = position.removed_by(mv).map(|(square, piece)| Placement { square, piece });
    let Gesture { code, kind, from, to, via, becomes } = gesture(mv, position.turn(), removed.is_some());
    let slide = |(from, to): (Square, Square)| Change::Slide { from, to };
    let changes = [
        removed.map(Change::Remove),
        Some(slide((from, to))),
        mv.castling_rook().map(slide),
        becomes.map(|piece| Change::Become(Placement { square: to, piece })),
    ];
    Move {
        code,
        notation: position.san(mv).expect(LEGAL),
        kind,
        piece: position.piece_at(from).expect(LEGAL),
        from,
        to,
        via,
        becomes,
        changes: changes.into_iter().flatten().collect(),
        after: frame(&position.play(mv).expect(LEGAL)),
    }
}

/// A null move is described as the king's staying where it is.
pub fn step(position: &Position, step: Step) -> Move {
    if let Step::Move(mv) = step {
        return legal_move(position, mv);
    }
    let king = position.king(position.turn());
    Move {
        code: Step::PASS_CODE.into(),
        notation: Step::PASS_NOTATION.into(),
        kind: MoveKind::Pass,
        piece: Role::King.of(position.turn()),
        from: king,
        to: king,
        via: None,
        becomes: None,
        changes: Vec::new(),
        after: frame(&step.play(position).expect("the null move was checked when it was read")),
    }
}

fn gesture(mv: engine::Move, mover: Color, is_capture: bool) -> Gesture {
    Gesture {
        code: mv.to_string(),
        kind: match mv.kind() {
            engine::MoveKind::Normal if is_capture => MoveKind::Capture,
            engine::MoveKind::Normal | engine::MoveKind::DoubleStep => MoveKind::Move,
            engine::MoveKind::Castle => MoveKind::Castle,
            engine::MoveKind::EnPassant => MoveKind::EnPassant,
            engine::MoveKind::Promotion(_) => MoveKind::Promotion,
            engine::MoveKind::Sacrifice(_) => MoveKind::Sacrifice,
        },
        from: mv.from(),
        to: mv.to(),
        via: mv.castling_rook().map(|(rook, _)| rook),
        becomes: mv.new_role().map(|role| role.of(mover)),
    }
}

fn frame(position: &Position) -> Frame {
    let turn = position.turn();
    let check = position.is_check().then(|| position.king(turn));
    Frame { fen: position.fen(), turn, check, balance: position.material_balance() }
}

pub fn placements(position: &Position) -> Vec<Placement> {
    position.pieces().map(|(square, piece)| Placement { square, piece }).collect()
}

fn outcome(outcome: engine::Outcome) -> Outcome {
    match outcome {
        engine::Outcome::Checkmate { .. } => Outcome::Checkmate,
        engine::Outcome::Stalemate => Outcome::Stalemate,
        engine::Outcome::InsufficientMaterial => Outcome::InsufficientMaterial,
        engine::Outcome::FiftyMove => Outcome::FiftyMove,
        engine::Outcome::Repetition => Outcome::Repetition,
    }
}
