//! The coach's knowledge of chess and sacrifice chess.

mod advice;
mod reason;
mod sequence;
mod tactic;
mod words;

use arbiter::ScoredLine;
use engine::Game;
use engine::eval::{self, Evaluation, Topic, TopicScore};
use engine::search::{Score, Signals};
use model::{Explanation, Severity, Term};

pub use sequence::{Sequence, is_capture, is_recapture};
pub use tactic::{Spot, Tactic};

use crate::commentary::{Commentator, Reason};
use crate::{Judge, Verdict};

impl Commentator for Game {
    fn why_wrong(&self, verdict: &Verdict) -> Reason {
        reason::why_wrong(self.position(), verdict)
    }

    fn why_best(&self, judge: &mut Judge, best: &ScoredLine, signals: &Signals) -> String {
        advice::why_best(judge, self, best, signals)
    }

    fn explain(&self) -> Explanation {
        let position = self.position();
        let explanation = eval::explain(self.position());
        let applies =
            |score: &TopicScore| score.topic != Topic::Sacrifices || position.variant().allows_sacrifice();
        let term = |TopicScore { topic, white, black }| Term {
            name: topic.label().into(),
            meaning: topic.meaning().into(),
            detail: words::difference(position, topic),
            white,
            black,
        };
        Explanation {
            terms: explanation.topics.into_iter().filter(applies).map(term).collect(),
            total: explanation.total,
            network: Evaluation::Network.score(position),
            uses_network: Evaluation::Network.uses_network(position),
        }
    }

    fn severity_when_decided(&self, best: &ScoredLine, played: &ScoredLine) -> Option<Severity> {
        const SHORT_MATE: i32 = 2;
        const PIECE: i32 = 3;
        const ROOK: i32 = 5;
        const CENTIPAWNS: i32 = 150;
        let gain = |line: &ScoredLine| Sequence::of(self.position(), &line.moves).gain();
        match (best.score, played.score) {
            (Score::Centipawns(_), Score::Mate(moves)) if (-SHORT_MATE..0).contains(&moves) => {
                Some(Severity::Mistake)
            }
            (Score::Mate(1..=SHORT_MATE), Score::Centipawns(_)) => Some(Severity::Inaccuracy),
            (Score::Centipawns(kept @ ..0), Score::Centipawns(left)) if kept - left < CENTIPAWNS => None,
            (Score::Centipawns(..0), Score::Centipawns(_) | Score::Mate(..0)) => {
                match gain(best).min(0) - gain(played) {
                    ROOK.. => Some(Severity::Blunder),
                    PIECE.. => Some(Severity::Mistake),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Getting out of check is, and so is taking something that a glance at the board shows.
    fn is_obvious(&self, code: &str) -> bool {
        let position = self.position();
        let line = Sequence::of(self.position(), &[code.into()]);
        let mv = line.moves()[0];
        position.is_check()
            || is_capture(position, mv)
                && (line.is_settled(1) || self.moves().last().is_some_and(|last| last.to() == mv.to()))
    }
}
