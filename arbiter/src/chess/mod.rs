//! Chess and sacrifice chess behind [`Rules`].

mod describe;

use std::sync::LazyLock;

use engine::eval::Network;
use engine::search::{Report, Request, Searcher, Signals, book_move};
use engine::theory::{self, JudgedMove};
use engine::{Color, IllegalMove, MoveError};
use model::{Frame, Gesture, Move, Outcome, Placement, Variant};

pub use describe::describe;

use crate::rules::Remembers;
use crate::{
    Effort, EngineInfo, EngineMemory, Finding, Game, Position, Query, Refusal, RefusalKind, Rules,
    ScoredLine, Spelling,
};

/// Each thread has tables of its own. Only this many outlast a move, so that a waiting game's memory has a limit.
const KEPT_THREADS: usize = 2;

pub(crate) fn set_up(variant: engine::Variant, fen: Option<&str>) -> Result<Game, String> {
    let start =
        fen.map_or(Ok(engine::Position::start(variant)), |fen| engine::Position::from_fen(fen, variant));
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
    let moves = report.line().iter().map(ToString::to_string).collect();
    Finding { depth, rank, nodes, elapsed, line: ScoredLine { score, proof: None, moves } }
}

/// A game as it stood after some of its moves.
pub fn up_to(game: &engine::Game, ply: usize) -> engine::Game {
    let mut game = game.clone();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

/// False only if every line, within a budget of positions, ends without a win or the material for one.
fn could_mate(game: &mut engine::Game, color: Color, budget: &mut u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(color);
    }
    game.position().could_mate(color)
        && game.position().legal_moves().iter().any(|&mv| {
            let Some(rest) = budget.checked_sub(1) else { return true };
            *budget = rest;
            game.play(mv).expect("the move is legal");
            let could = could_mate(game, color, budget);
            game.undo();
            could
        })
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        let kind = match error {
            MoveError::Illegal(_) => RefusalKind::Illegal,
            MoveError::Ambiguous(_) => RefusalKind::Ambiguous,
            _ => RefusalKind::Unreadable,
        };
        let allowed_in = (error == IllegalMove::SacrificeNotAllowed.into()).then_some(Variant::Sacrifice);
        Refusal { kind, cause: error.to_string(), allowed_in }
    }
}

impl Rules for engine::Game {
    fn variant(&self) -> Variant {
        self.position().variant().into()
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
        self.positions()[ply].san(self.moves()[ply]).expect("a game's moves are legal")
    }

    fn played(&self, ply: usize) -> Move {
        describe(&self.positions()[ply], self.moves()[ply])
    }

    fn move_id(&self, ply: usize) -> u16 {
        let mv = self.moves()[ply];
        mv.from() as u16 | (mv.to() as u16) << 6 | mv.new_role().map_or(0, |role| role as u16) << 12
    }

    fn result(&self) -> (Outcome, Option<Color>) {
        self.outcome().map_or((Outcome::Ongoing, None), |ending| (describe::outcome(ending), ending.winner()))
    }

    fn could_win(&self, color: Color) -> bool {
        const MAX_POSITIONS: u32 = 200;
        could_mate(&mut self.clone(), color, &mut { MAX_POSITIONS })
    }

    fn play(&mut self, text: &str, spelling: Spelling) -> Result<(), Refusal> {
        let mv = match spelling {
            Spelling::Code => self.position().parse_uci(text),
            Spelling::Any => self.position().parse_move(text),
        };
        Ok(engine::Game::play(self, mv?).map_err(MoveError::from)?)
    }

    fn undo(&mut self) {
        engine::Game::undo(self);
    }

    fn choose(&self, effort: Effort, memory: &mut EngineMemory, signals: &Signals) -> Option<Move> {
        let Effort { level, limits, seed, threads } = effort;
        let request = Request::new(self, limits);
        if let Some(report) = level.and_then(|level| book_move(level, seed, &request)) {
            return report.best_move().map(|mv| describe(self.position(), mv));
        }
        let threads = if effort.is_thorough() { threads } else { 1 };
        let report = memory.for_move(effort, |searcher: &mut Searcher| {
            searcher.set_threads(threads);
            let report = match level {
                Some(level) => searcher.play(level, seed, &request, signals, |_| {}),
                None => searcher.search(&request, signals, |_| {}),
            };
            searcher.set_threads(threads.min(KEPT_THREADS));
            report
        });
        report.best_move().map(|mv| describe(self.position(), mv))
    }

    fn analyse(
        &self,
        query: &Query,
        memory: &mut EngineMemory,
        signals: &Signals,
        progress: &mut dyn FnMut(Finding),
    ) -> Finding {
        let only = Vec::from_iter(query.only.iter().filter_map(|code| self.position().parse_uci(code).ok()));
        let mut request = Request::new(self, query.limits);
        (request.only, request.lines) = (&only, query.lines);
        let searcher: &mut Searcher = memory.searcher(query.hash_megabytes);
        finding(&searcher.search(&request, signals, |report| progress(finding(report))))
    }

    fn engine(&self) -> EngineInfo {
        static NETWORKS: LazyLock<[u32; 2]> =
            LazyLock::new(|| engine::Variant::ALL.map(|variant| Network::built_in(variant).fingerprint()));
        // Lichess fitted 0.00368 to its players' games, for Stockfish's centipawns. `lab review` converts that to ours.
        // Nobody has people's games of sacrifice chess, so its slope keeps the proportion that the two have in self-play.
        let slope = match self.position().variant() {
            engine::Variant::Chess => 0.0059,
            engine::Variant::Sacrifice => 0.0053,
        };
        EngineInfo {
            network: NETWORKS[self.position().variant() as usize],
            slope,
            table_pieces: 0,
            building_tables: None,
        }
    }
}

impl Position for engine::Position {
    fn turn(&self) -> Color {
        self.turn()
    }

    fn move_number(&self) -> u32 {
        self.fullmove_number()
    }

    fn key(&self) -> u64 {
        self.key()
    }

    fn frame(&self) -> Frame {
        let turn = self.turn();
        let check = self.is_check().then(|| self.king(turn));
        Frame { fen: self.fen(), turn, check, balance: self.material_balance() }
    }

    fn pieces(&self) -> Vec<Placement> {
        self.pieces().map(describe::placement).collect()
    }

    fn legal(&self) -> Vec<Move> {
        self.legal_moves().iter().map(|&mv| describe(self, mv)).collect()
    }

    fn codes(&self) -> Vec<String> {
        self.legal_moves().iter().map(ToString::to_string).collect()
    }

    fn theory(&self) -> Vec<JudgedMove<String>> {
        theory::moves(self).into_iter().map(|judged| judged.map(|mv| mv.to_string())).collect()
    }

    fn premoves(&self) -> Vec<Gesture> {
        self.premoves().iter().map(|&mv| describe::gesture(mv, !self.turn(), false)).collect()
    }

    fn begin(&self) -> Game {
        engine::Game::new(self.clone()).into()
    }

    fn pass(&self) -> Result<(Move, Game), Refusal> {
        let next = self.pass().ok_or(MoveError::from(IllegalMove::KingExposed))?;
        Ok((describe::null_move(self, &next), next.begin()))
    }
}

#[cfg(test)]
mod tests {
    use engine::search::{Level, Limits};

    use super::*;

    #[test]
    fn only_the_top_level_remembers_its_last_search() {
        let game = set_up(engine::Variant::Chess, None).unwrap();
        let limits = Limits::depth(12);
        let memory_after = |level| {
            let effort = Effort { level: Some(level), ..Effort::plain(limits) };
            let mut memory = EngineMemory::default();
            game.choose(effort, &mut memory, &Signals::default()).unwrap();
            memory
        };
        assert!(memory_after(Level::MIDDLE).is_empty());

        let query = Query { hash_megabytes: 1, ..Query::new(Limits::depth(10)) };
        let nodes =
            |memory: &mut EngineMemory| game.analyse(&query, memory, &Signals::default(), &mut |_| {}).nodes;
        let warm = nodes(&mut memory_after(Level::TOP));
        let cold = nodes(&mut EngineMemory::default());
        assert!(2 * warm < cold, "{warm} nodes against {cold}");
    }
}
