//! A reviewed game as a whole: its story in three sentences, and the moves that deserve praise.

use arbiter::{Game, ScoredLine};
use engine::Color;
use model::{Credit, GoodMove, Merit, Outcome, Severity};

use crate::commentary::{what_it_does, why_wrong};
use crate::grading::line_chances;
use crate::verdict::Verdict;
use crate::{chess, phrases};

/// With at least these winning chances a side is said to be better, and with the second it is winning.
const BETTER: f64 = 62.0;
const WINNING: f64 = 80.0;

/// A game with a verdict for each of its moves.
pub struct ReviewedGame<'a> {
    pub game: &'a Game,
    pub verdicts: &'a [Verdict],
    /// The slope of the curve of winning chances.
    pub slope: f64,
}

impl ReviewedGame<'_> {
    /// Tells how the game began, where it turned and how it ended. There must be at least one verdict.
    pub fn story(&self, (outcome, winner): (Outcome, Option<Color>)) -> [String; 3] {
        let turning_point = self.turning_point(winner);
        [self.beginning(turning_point), self.turn(turning_point), self.end(turning_point, outcome, winner)]
    }

    /// The moves that were hard to find, or that made use of the opponent's fault.
    pub fn good_moves(&self) -> Vec<GoodMove> {
        let praise = |(ply, verdict): (usize, &Verdict)| {
            let merit = self.merit(ply, verdict)?;
            let does = what_it_does(&self.game.up_to(ply), &verdict.played);
            let reason = match merit {
                Merit::OnlyMove => format!("{does} Any other move would have been a blunder."),
                Merit::Sacrifice => {
                    self.offer(ply, verdict).map_or(does.clone(), |offer| format!("{offer} {does}"))
                }
                Merit::Punishment => does,
            };
            Some(GoodMove { ply, merit, reason })
        };
        self.verdicts.iter().enumerate().filter_map(praise).collect()
    }

    /// Names the piece that a move offers, if it offers one.
    fn offer(&self, ply: usize, verdict: &Verdict) -> Option<String> {
        let arbiter::Position::Chess(position) = self.game.position(ply) else { return None };
        chess::offered_piece(position, &verdict.played)
            .map(|role| format!("It offers the {role}, and rightly."))
    }

    fn merit(&self, ply: usize, verdict: &Verdict) -> Option<Merit> {
        const NEGLIGIBLE: f64 = 1.5;
        let chances = line_chances(&verdict.played, self.slope);
        let is_sound = verdict.severity().is_none() && verdict.drop < NEGLIGIBLE && chances > 100.0 - BETTER;
        let is_best = matches!(verdict.credit(), Some(Credit::Best | Credit::Only));
        let follows_fault = ply > 0 && self.verdicts[ply - 1].severity() >= Some(Severity::Mistake);
        let is_sacrifice = match self.game.position(ply) {
            arbiter::Position::Chess(position) => {
                let makes_a_piece = self.game.move_at(ply).as_chess().is_some_and(engine::Move::is_sacrifice);
                // In the first moves nearly every move is such a sacrifice, so only a later one is remarkable.
                let is_remarkable = makes_a_piece
                    && is_best
                    && (follows_fault
                        || position.pawn_pairs(position.turn()) == 1 && position.fullmove_number() > 10);
                is_remarkable || chess::offered_piece(position, &verdict.played).is_some()
            }
            arbiter::Position::Checkers(_) => false,
        };
        match verdict.credit() {
            Some(Credit::Theory) => None,
            _ if is_sacrifice && is_sound => Some(Merit::Sacrifice),
            Some(Credit::Only) => Some(Merit::OnlyMove),
            _ => (is_best
                && follows_fault
                && chances >= BETTER
                && self.game.position(ply).legal_moves().len() > 1)
                .then_some(Merit::Punishment),
        }
    }

    fn mover(&self, ply: usize) -> Color {
        self.game.position(ply).turn()
    }

    /// The fault that cost most. In a game that was won, it is one of the loser's after which they never stood well
    /// again, if there is one. In a drawn game it is the last mistake that changed who was ahead.
    fn turning_point(&self, winner: Option<Color>) -> Option<usize> {
        let faults = || (0..self.verdicts.len()).filter(|&ply| self.verdicts[ply].severity().is_some());
        let by_drop = |a: &usize, b: &usize| self.verdicts[*a].drop.total_cmp(&self.verdicts[*b].drop);
        let decisive = winner.and_then(|winner| {
            let last_open = (0..self.verdicts.len())
                .rfind(|&ply| self.chances(winner, ply, &self.verdicts[ply].best) < BETTER);
            faults().filter(|&ply| self.mover(ply) != winner && Some(ply) >= last_open).max_by(by_drop)
        });
        let changes_standing = |&ply: &usize| {
            self.standing(ply, &self.verdicts[ply].best) != self.standing(ply, &self.verdicts[ply].played)
        };
        let last_swing = || {
            faults()
                .filter(|&ply| self.verdicts[ply].severity() > Some(Severity::Inaccuracy))
                .rfind(changes_standing)
        };
        decisive.or_else(|| last_swing().filter(|_| winner.is_none())).or_else(|| faults().max_by(by_drop))
    }

    /// One side's winning chances in a line that begins at `ply`.
    fn chances(&self, side: Color, ply: usize, line: &ScoredLine) -> f64 {
        let chances = line_chances(line, self.slope);
        if side == self.mover(ply) { chances } else { 100.0 - chances }
    }

    /// Says who is ahead in a line that begins at `ply`, as in "White was better".
    fn standing(&self, ply: usize, line: &ScoredLine) -> String {
        let leader = Color::ALL
            .into_iter()
            .map(|side| (side, self.chances(side, ply, line)))
            .find(|&(_, chances)| chances >= BETTER);
        match leader {
            Some((side, chances)) => {
                format!("{} was {}", side.title(), if chances >= WINNING { "winning" } else { "better" })
            }
            None => "the game was about level".into(),
        }
    }

    /// The ply at which the story's first sentence takes stock.
    fn opening_end(&self, turning_point: Option<usize>) -> usize {
        const OPENING_PLIES: usize = 20;
        turning_point.unwrap_or(usize::MAX).min(OPENING_PLIES).min(self.verdicts.len() - 1)
    }

    fn beginning(&self, turning_point: Option<usize>) -> String {
        let ply = self.opening_end(turning_point);
        let standing = self.standing(ply, &self.verdicts[ply].best);
        let number = self.game.position(ply).move_number();
        match self.game.opening() {
            _ if ply == 0 => format!("At the start, {standing}."),
            Some(opening) => {
                format!("The opening was the {}, and at move {number} {standing}.", opening.name)
            }
            None => format!("At move {number}, {standing}."),
        }
    }

    /// A move of the game with its number.
    fn written(&self, ply: usize) -> String {
        let is_reply = self.mover(ply) != self.game.variant().style().first_mover;
        phrases::numbered(self.game.position(ply).move_number(), is_reply, true, &self.game.notation(ply))
    }

    fn turn(&self, turning_point: Option<usize>) -> String {
        let Some(ply) = turning_point else { return "Neither side made a mistake.".into() };
        let verdict = &self.verdicts[ply];
        let motif = why_wrong(&self.game.up_to(ply), verdict).motif;
        let [before, after] = [&verdict.best, &verdict.played].map(|line| self.standing(ply, line));
        let (side, mv, deed) = (self.mover(ply).title(), self.written(ply), motif.deed());
        if before == after {
            format!("The costliest move was {mv}, with which {side} {deed}.")
        } else {
            let opening = self.opening_end(turning_point);
            let has_changed = self.standing(opening, &self.verdicts[opening].best) != before;
            let lead = if has_changed { format!("Later {before}, until") } else { "It turned on".into() };
            format!("{lead} {mv}, with which {side} {deed}, and then {after}.")
        }
    }

    fn end(&self, turning_point: Option<usize>, outcome: Outcome, winner: Option<Color>) -> String {
        let last = self.verdicts.len() - 1;
        let number = self.game.position(last).move_number();
        let standing = self.standing(last, &self.verdicts[last].played);
        let Some(winner) = winner else {
            let verb = if matches!(outcome, Outcome::Unfinished | Outcome::Aborted) {
                "stopped"
            } else {
                "was drawn"
            };
            return format!("The game {verb} on move {number}, when {}.", standing.replace("the game", "it"));
        };
        let name = winner.title();
        let later = turning_point.map_or(0, |ply| ply + 1)..=last;
        let slips = later
            .filter(|&ply| {
                self.mover(ply) == winner && self.verdicts[ply].severity() >= Some(Severity::Mistake)
            })
            .count();
        let finish = match outcome {
            Outcome::Checkmate => format!("gave mate with {}", self.written(last)),
            Outcome::Timeout => format!("won on time on move {number}"),
            _ => format!("won on move {number}"),
        };
        if self.chances(winner, last, &self.verdicts[last].played) < BETTER {
            format!("{name} {finish}, although {standing}.")
        } else if slips == 0 {
            format!("{name} made no mistake after that, and {finish}.")
        } else {
            format!("{name} made {} after that, but {finish}.", phrases::counted(slips, "mistake"))
        }
    }
}
