//! Endings that are played out against the best defence.

use std::sync::LazyLock;

use arbiter::{EngineState, Game, GameMove, Query, ScoredLine, chances};
use coach::{Judge, NodeBudget};
use engine::Color;
use engine::search::{Limits, Signals};
use model::{ApiError, EndingSummary, ErrorKind, Outcome, Practice, Proof, Role, Severity, Stage, Variant};

use super::{Answer, bare};
use crate::caller::Caller;
use crate::fair_play;
use crate::pool::wait_briefly_for_tables;

/// A draw counts as held after this many of the player's moves.
const MOVES_TO_HOLD: usize = 12;
/// Where the tables do not reach, a side with these winning chances is taken to be winning.
const WINNING_CHANCES: f64 = 75.0;
/// A solved ending is stored among the finished lessons, with this before its id.
const LESSON_PREFIX: &str = "ending ";

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
enum Goal {
    Win,
    Promote,
    Capture,
    Hold,
}

struct Ending {
    id: &'static str,
    group: &'static str,
    goal: Goal,
    /// The player has the move.
    start: Game,
    title: &'static str,
    idea: &'static str,
    /// The moves that show the idea, where the engine would choose others. Hints and replies follow them for as long
    /// as the player does.
    textbook: Game,
}

static ENDINGS: LazyLock<Vec<Ending>> = LazyLock::new(|| {
    let read = |line: &'static str| {
        let fields = Vec::from_iter(line.split('\t'));
        let (&[id, group, variant, goal, fen, title, idea], moves) = fields.split_first_chunk()?;
        let start = Game::set_up(variant.parse().ok()?, Some(fen)).ok()?;
        let textbook = moves
            .iter()
            .flat_map(|moves| moves.split(' '))
            .try_fold(start.clone(), |game, mv| game.after(mv))
            .ok()?;
        Some(Ending { id, group, goal: goal.parse().ok()?, start, title, idea, textbook })
    };
    let lines = include_str!("../../data/endings.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| read(line).expect("a test reads every ending")).collect()
});

pub fn list(caller: &Caller) -> Result<Vec<EndingSummary>, ApiError> {
    let finished = caller.store.finished_lessons(&caller.visitor().player)?;
    let summary = |ending: &Ending| EndingSummary {
        id: ending.id.into(),
        group: ending.group.into(),
        title: ending.title.into(),
        variant: ending.start.variant(),
        is_solved: finished.iter().any(|lesson| lesson.strip_prefix(LESSON_PREFIX) == Some(ending.id)),
    };
    Ok(ENDINGS.iter().map(summary).collect())
}

fn find(id: &str) -> Result<&'static Ending, ApiError> {
    let found = ENDINGS.iter().find(|ending| ending.id == id);
    found.ok_or_else(|| ErrorKind::NotFound.because(format!("There is no ending with the id '{id:.40}'.")))
}

pub(super) fn begin(id: &str) -> Answer {
    let ending = find(id)?;
    Ok(ending.describe(&ending.start, Stage::Begun))
}

pub(super) async fn play(caller: &Caller, id: &str, game: Game, after: Option<Game>) -> Answer {
    let ending = find(id)?;
    let is_own_turn = game.ply().is_multiple_of(2) && game.result().0 == Outcome::Ongoing;
    if game.up_to(0) != ending.start || !is_own_turn {
        return Err(
            ErrorKind::Conflict.because("The moves must begin at the ending's start, and leave you to move.")
        );
    }
    let own_game = game.clone();
    caller.run(move |caller| fair_play::require(caller, &own_game)).await?;
    wait_briefly_for_tables(after.as_ref().unwrap_or(&game)).await?;
    wait_briefly_for_tables(&game).await?;
    let search = caller.search(move |signals| {
        let mut judge = Judge::new(NodeBudget::FULL);
        let Some(after) = after else {
            let best =
                ending.textbook_move(&game).or_else(|| judge.best(&game, signals).moves.first().copied());
            let best = game.branch(game.ply(), best)?;
            let hint = best.history().first().map(model::Move::gesture);
            return Ok(Practice { hint, ..ending.describe(&game, Stage::Begun) });
        };
        ending.answer(&mut judge, &game, after, signals)
    });
    let practice: Practice = search.await.flatten()?;
    if practice.stage == Stage::Solved {
        let lesson = format!("{LESSON_PREFIX}{id}");
        caller.run(|caller| Ok(caller.store.finish_lesson(&caller.visitor().player, lesson)?)).await?;
    }
    Ok(practice)
}

/// Adds the opponent's reply to the reason against a move, unless the reason names it already.
fn with_refutation(reason: String, after: &Game, reply: &ScoredLine) -> String {
    const PLIES: usize = 3;
    let line =
        after.branch(after.ply(), reply.moves.iter().copied().take(PLIES)).map(|line| line.notations());
    match line {
        Ok(line) if line.first().is_some_and(|first| !reason.contains(first)) => {
            format!("{reason} Play would go on {}.", after.start().numbered_line(after.ply(), &line))
        }
        _ => reason,
    }
}

/// In a position that the tables know to be lost, the move that leaves the winner the fewest ways to win.
fn most_testing_move(game: &Game, signals: &Signals) -> Option<GameMove> {
    /// The tables give the results, so the search needs next to no nodes.
    const NODES: u64 = 100;
    let mut state = EngineState::default();
    game.now().legal_moves().into_iter().min_by_key(|&mv| {
        let mut after = game.clone();
        let mut wins = 0;
        if after.play(mv).is_ok() {
            let lines = after.now().legal_moves().len();
            let query = Query { lines, hash_megabytes: 1, ..Query::new(Limits::nodes(NODES)) };
            after.analyse(&query, &mut state, signals, &mut |report| {
                wins += usize::from(report.line.proof == Some(Proof::Win));
            });
        }
        wins
    })
}

impl Ending {
    fn side(&self) -> Color {
        self.start.now().turn()
    }

    fn textbook_move(&self, game: &Game) -> Option<GameMove> {
        self.textbook.moves().strip_prefix(&game.moves()[..])?.first().copied()
    }

    fn describe(&self, game: &Game, stage: Stage) -> Practice {
        let moves_left = model::counted(MOVES_TO_HOLD.saturating_sub(game.ply() / 2), "more move");
        let task = match self.goal {
            _ if stage.is_final() => String::new(),
            Goal::Win if game.variant() == Variant::Checkers => "Win the game.".into(),
            Goal::Win => "Give checkmate.".into(),
            Goal::Promote => "Promote a pawn, and keep the new piece.".into(),
            Goal::Capture => "Capture everything except the king.".into(),
            Goal::Hold => format!("Hold the draw for {moves_left}."),
        };
        Practice { task, comment: self.idea.into(), ..bare(self.title, self.side(), game, stage) }
    }

    /// Refuses a move that spoils the result, and answers any other with the best defence.
    fn answer(&self, judge: &mut Judge, game: &Game, mut after: Game, signals: &Signals) -> Answer {
        let wrong = |comment: String| Ok(Practice { comment, ..self.describe(game, Stage::Wrong) });
        if after.result().0 == Outcome::Ongoing {
            let reply = judge.best(&after, signals);
            if !self.keeps_result(&after, &reply) {
                let verdict = judge.verdict(game, after.move_at(game.ply()), signals);
                let is_fault = verdict.severity() >= Some(Severity::Mistake);
                if is_fault {
                    return wrong(with_refutation(coach::why_wrong(game, &verdict).text, &after, &reply));
                } else if reply.proof.is_some() {
                    return wrong(
                        if self.goal == Goal::Hold {
                            "That move loses."
                        } else {
                            "After that move there is no win left."
                        }
                        .into(),
                    );
                }
            }
            // The longest way to mate would often let the pawn through at once.
            let is_race = self.goal == Goal::Promote && reply.proof.is_some();
            let defence =
                if is_race { most_testing_move(&after, signals) } else { reply.moves.first().copied() };
            self.textbook_move(&after).or(defence).into_iter().try_for_each(|mv| after.play(mv))?;
        }
        let is_solved = match after.result() {
            (Outcome::Ongoing, _) => self.is_reached(&after),
            (_, Some(winner)) if winner != self.side() => {
                return wrong("That move loses the game at once.".into());
            }
            (Outcome::Stalemate, _) if self.goal != Goal::Hold => {
                return wrong("That is stalemate. Leave the king a square to move to.".into());
            }
            (_, None) if self.goal != Goal::Hold => {
                return wrong(
                    "That lets the game end in a draw. Find a move that makes progress, or start again."
                        .into(),
                );
            }
            _ => true,
        };
        Ok(self.describe(&after, if is_solved { Stage::Solved } else { Stage::Right }))
    }

    /// Whether the player still wins, or still draws, given the opponent's best line.
    fn keeps_result(&self, after: &Game, reply: &ScoredLine) -> bool {
        let opponents_chances = chances(reply.score, after.engine().slope);
        match (self.goal, reply.proof) {
            (Goal::Hold, Some(proof)) => proof != Proof::Win,
            (Goal::Hold, None) => opponents_chances < WINNING_CHANCES,
            (_, Some(proof)) => proof == Proof::Loss,
            (_, None) => 100.0 - opponents_chances >= WINNING_CHANCES,
        }
    }

    /// Whether the goal is reached in a game that goes on, once the opponent has replied.
    fn is_reached(&self, game: &Game) -> bool {
        let pieces = game.now().pieces();
        let is_king_alone = pieces.iter().filter(|at| at.piece.color != self.side()).count() == 1;
        match self.goal {
            Goal::Win => false,
            // The opponent has given up their last piece for the pawn.
            Goal::Promote if is_king_alone && pieces.iter().all(|at| at.piece.role != Role::Pawn) => true,
            Goal::Promote => {
                let last = game.played(game.ply().saturating_sub(2));
                last.becomes
                    .is_some_and(|piece| pieces.iter().any(|at| (at.square, at.piece) == (last.to, piece)))
            }
            Goal::Capture => is_king_alone,
            Goal::Hold => game.ply() / 2 >= MOVES_TO_HOLD,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_ending_has_its_own_id_and_a_game_to_play() {
        assert!(ENDINGS.len() >= 25);
        assert_eq!(HashSet::<_>::from_iter(ENDINGS.iter().map(|ending| ending.id)).len(), ENDINGS.len());
        assert!(ENDINGS.iter().all(|ending| ending.start.result().0 == Outcome::Ongoing));
    }
}
