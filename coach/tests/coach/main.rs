//! The coach's verdicts and sentences. `examples` has known positions. The other modules play weak games, read each
//! sentence back, and check its claims on the board.
//!
//! `COACH_GAMES=1000` plays that many games of each variant, in place of a few.

mod checkers_claims;
mod chess_claims;
mod examples;

use arbiter::{Effort, EngineState, Game, ScoredLine};
use coach::{Judge, NodeBudget, Verdict, why_best};
use engine::search::{Level, Limits, Signals};
use model::{Outcome, Variant};

/// A fault in a weak game, and the hint in the same position.
struct Fault {
    /// The game before the move.
    game: Game,
    verdict: Verdict,
    hint: String,
}

/// Plays games between weak levels, and passes on each fault. It checks that the hint is the fault's better move,
/// and that this move is no fault itself.
fn for_each_fault(variant: Variant, mut visit: impl FnMut(&Fault)) {
    let games = std::env::var("COACH_GAMES").map_or(12, |count| count.parse().unwrap());
    let (mut judge, signals) = (Judge::new(NodeBudget::QUICK), &Signals::default());
    let mut player = EngineState::default();
    for seed in 0..games {
        let mut game = Game::new(variant);
        while game.result().0 == Outcome::Ongoing && game.ply() < 90 {
            let level = Level::try_from(2 + seed as i64 % 5).ok();
            let effort =
                Effort { level, seed: 1_000 * seed + game.ply() as u64, ..Effort::plain(Limits::default()) };
            let mv = game.choose(effort, &mut player, signals).unwrap();
            let verdict = judge.verdict(&game, mv, signals);
            if verdict.severity().is_some() {
                if game.ply().is_multiple_of(7) {
                    assert_eq!(judge.best(&game, signals).moves[0], verdict.best.moves[0]);
                    assert_eq!(judge.verdict(&game, verdict.best.moves[0], signals).severity(), None);
                }
                let hint = why_best(&mut judge, &game, &verdict.best, signals);
                visit(&Fault { game: game.clone(), verdict, hint });
            }
            game.play(mv).unwrap();
        }
    }
}

/// Whether a sentence recommends the better move.
fn is_advice(sentence: &str) -> bool {
    sentence.starts_with("Better was") || sentence.starts_with("The way to")
}

/// Moves that a sentence names one after another, and the line of the verdict that they are from.
struct Run {
    line: Game,
    first_ply: usize,
    /// The ply after the last move that is named.
    end: usize,
}

impl Fault {
    fn lay_out(&self, line: &ScoredLine) -> Game {
        self.game.branch(self.game.ply(), line.moves.iter().copied()).unwrap()
    }

    /// Finds every run of moves in a sentence. Each must be in one of the verdict's lines, under its right number.
    fn runs(&self, sentence: &str) -> Vec<Run> {
        let Verdict { best, played, evidence, .. } = &self.verdict;
        let is_about_best = ["misses", "Better was", "The way to", "You had", "passes up", "worth more"];
        let starts_with_best =
            sentence.starts_with("It ") || is_about_best.iter().any(|words| sentence.contains(words));
        let lines = if starts_with_best { [best, played] } else { [played, best] };
        let mut lines =
            Vec::from_iter(lines.into_iter().chain(&evidence.side_lines).map(|line| self.lay_out(line)));
        if sentence.starts_with("The obvious") {
            lines.rotate_left(2);
        }
        let words = Vec::from_iter(sentence.split(' ').map(|word| word.trim_end_matches([',', ':', '.'])));
        let mut runs = Vec::new();
        let mut at = 0;
        while at < words.len() {
            if !words[at].contains('\u{a0}') {
                at += 1;
                continue;
            }
            let matches = lines.iter().rev().flat_map(|line| {
                let (start, words) = (line.start(), &words[at..]);
                (0..line.ply()).map(move |first_ply| {
                    let written = (first_ply..line.ply())
                        .map(|ply| start.numbered(ply, &line.notation(ply), ply == first_ply));
                    let length = written.zip(words).take_while(|(own, word)| own == *word).count();
                    Run { line: line.clone(), first_ply, end: first_ply + length }
                })
            });
            let run = matches.max_by_key(|run| run.end - run.first_ply).unwrap();
            assert!(run.end > run.first_ply, "{} is in no line: {sentence}", words[at]);
            at += run.end - run.first_ply;
            runs.push(run);
        }
        runs
    }
}
