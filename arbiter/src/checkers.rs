//! Checkers behind [`Rules`].

use std::sync::LazyLock;

use checkers::eval::Network;
use checkers::search::{Report, Request, Searcher};
use checkers::{MoveError, Square, theory};
use engine::Color;
use engine::search::Signals;
use engine::theory::JudgedMove;
use model::{
    Change, Frame, Gesture, Hop, Move, MoveKind, Numbering, Outcome, Piece, Placement, Proof, Role, Variant,
};

use crate::rules::Remembers;
use crate::{
    Effort, EngineInfo, EngineMemory, Finding, Game, Position, Query, Refusal, RefusalKind, Rules,
    ScoredLine, Spelling, endgames,
};

pub fn set_up(fen: Option<&str>) -> Result<Game, String> {
    let start = fen.map_or(Ok(checkers::Position::START), checkers::Position::from_fen);
    start.map(|start| start.begin()).map_err(|error| error.to_string())
}

impl Remembers for Searcher {
    fn with_table(megabytes: usize) -> Searcher {
        Searcher::new(megabytes)
    }

    fn forget(&mut self) {
        self.clear();
    }
}

fn finding(report: &Report) -> Finding {
    let Report { depth, rank, nodes, elapsed, score, .. } = *report;
    let proof = report.proof.map(|proof| match proof {
        checkers::endgames::Proof::Loss => Proof::Loss,
        checkers::endgames::Proof::Draw => Proof::Draw,
        checkers::endgames::Proof::Win => Proof::Win,
    });
    let moves = report.line.iter().map(ToString::to_string).collect();
    Finding { depth, rank, nodes, elapsed, line: ScoredLine { score, proof, moves } }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        let kind = match error {
            MoveError::Unreadable => RefusalKind::Unreadable,
            MoveError::Ambiguous(_) => RefusalKind::Ambiguous,
            _ => RefusalKind::Illegal,
        };
        Refusal { kind, cause: error.to_string(), allowed_in: None }
    }
}

impl Rules for checkers::Game {
    fn variant(&self) -> Variant {
        Variant::Checkers
    }

    fn duplicate(&self) -> Game {
        self.clone().into()
    }

    fn ply(&self) -> usize {
        self.moves().len()
    }

    fn position(&self, ply: usize) -> &dyn Position {
        &self.positions()[ply]
    }

    fn code(&self, ply: usize) -> String {
        self.moves()[ply].to_string()
    }

    fn notation(&self, ply: usize) -> String {
        self.code(ply)
    }

    fn played(&self, ply: usize) -> Move {
        describe(&self.positions()[ply], self.moves()[ply])
    }

    /// Two jumps can share both ends, so this is the move's rank in the order of their paths.
    fn move_id(&self, ply: usize) -> u16 {
        let path = |mv: checkers::Move| {
            [mv.from(), mv.to()].into_iter().chain(mv.hops().map(|hop| hop.to)).map(Square::place)
        };
        let legal = self.positions()[ply].legal_moves();
        legal.into_iter().filter(|&other| path(other).lt(path(self.moves()[ply]))).count() as u16
    }

    fn result(&self) -> (Outcome, Option<Color>) {
        match self.outcome() {
            None => (Outcome::Ongoing, None),
            Some(checkers::Outcome::Win(winner)) => (Outcome::NoMoves, Some(winner)),
            Some(checkers::Outcome::Repetition) => (Outcome::Repetition, None),
            Some(checkers::Outcome::FortyMove) => (Outcome::FortyMove, None),
        }
    }

    fn play(&mut self, text: &str, _: Spelling) -> Result<(), Refusal> {
        Ok(checkers::Game::play(self, self.position().parse_move(text)?)?)
    }

    fn undo(&mut self) {
        checkers::Game::undo(self);
    }

    fn choose(&self, effort: Effort, memory: &mut EngineMemory, signals: &Signals) -> Option<Move> {
        let mv = memory.for_move(effort, |searcher: &mut Searcher| {
            searcher.tables = endgames::tables();
            match effort.level {
                Some(level) => searcher.play(level, effort.seed, self, effort.limits, signals),
                None => {
                    searcher.search(&Request::new(self, effort.limits), signals, |_| {}).line.first().copied()
                }
            }
        });
        mv.map(|mv| describe(self.position(), mv))
    }

    fn analyse(
        &self,
        query: &Query,
        memory: &mut EngineMemory,
        signals: &Signals,
        progress: &mut dyn FnMut(Finding),
    ) -> Finding {
        let only = Vec::from_iter(query.only.iter().filter_map(|code| self.position().parse_move(code).ok()));
        let request = Request { game: self, limits: query.limits, only: &only, lines: query.lines };
        let searcher: &mut Searcher = memory.searcher(query.hash_megabytes);
        searcher.tables = endgames::tables();
        finding(&searcher.search(&request, signals, |report| progress(finding(report))))
    }

    fn engine(&self) -> EngineInfo {
        static NETWORK: LazyLock<u32> = LazyLock::new(|| Network::built_in().fingerprint());
        /// It is two thirds of the network's own, as in chess, which makes a man worth about 85%.
        const SLOPE: f64 = 0.017;
        let (table_pieces, building_tables) = endgames::progress();
        EngineInfo { network: *NETWORK, slope: SLOPE, table_pieces, building_tables }
    }
}

impl Position for checkers::Position {
    fn turn(&self) -> Color {
        self.turn()
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn key(&self) -> u64 {
        self.key()
    }

    fn frame(&self) -> Frame {
        Frame { fen: self.fen(), turn: self.turn(), check: None, balance: self.material_balance() }
    }

    fn pieces(&self) -> Vec<Placement> {
        self.pieces()
            .map(|(square, _)| Placement { square: square.place(), piece: piece(self, square) })
            .collect()
    }

    fn legal(&self) -> Vec<Move> {
        self.legal_moves().into_iter().map(|mv| describe(self, mv)).collect()
    }

    fn codes(&self) -> Vec<String> {
        self.legal_moves().iter().map(ToString::to_string).collect()
    }

    fn theory(&self) -> Vec<JudgedMove<String>> {
        theory::moves(self).into_iter().map(|judged| judged.map(|mv| mv.to_string())).collect()
    }

    fn premoves(&self) -> Vec<Gesture> {
        let gesture = |mv: checkers::Move| Gesture {
            code: mv.to_string(),
            ..Gesture::plain(mv.from().place(), mv.to().place())
        };
        self.premoves().into_iter().map(gesture).collect()
    }

    fn begin(&self) -> Game {
        checkers::Game::new(*self).into()
    }

    fn numbering(&self) -> Numbering {
        Numbering(Square::all().map(Square::place).collect())
    }

    fn compulsion(&self) -> Option<&'static str> {
        self.must_jump().then_some("Capture is compulsory: jump with a marked piece, as far as it can go.")
    }
}

/// The piece on a square that is known to have one.
fn piece(position: &checkers::Position, square: Square) -> Piece {
    let checkers::Piece { color, is_king } = position.piece_at(square).expect("the square is occupied");
    if is_king { Role::Crowned.of(color) } else { Role::Man.of(color) }
}

fn describe(position: &checkers::Position, mv: checkers::Move) -> Move {
    let after = position.play(mv).expect("the engine produces legal moves");
    let from = mv.from().place();
    let to = mv.to().place();
    let mover = piece(position, mv.from());
    let becomes = Some(piece(&after, mv.to())).filter(|&arrived| arrived != mover);
    let victim =
        |hop: checkers::Hop| Placement { square: hop.over.place(), piece: piece(position, hop.over) };
    let crowning = becomes.map(|piece| Change::Become(Placement { square: to, piece }));
    Move {
        code: mv.to_string(),
        notation: mv.to_string(),
        kind: match becomes {
            Some(_) => MoveKind::Promotion,
            None if mv.is_jump() => MoveKind::Capture,
            None => MoveKind::Move,
        },
        piece: mover,
        from,
        to,
        via: None,
        hops: mv.hops().map(|hop| Hop { over: hop.over.place(), to: hop.to.place() }).collect(),
        becomes,
        changes: mv
            .hops()
            .map(victim)
            .map(Change::Remove)
            .chain([Change::Slide { from, to }])
            .chain(crowning)
            .collect(),
        after: after.frame(),
    }
}
