//! The current move and orientation of an analysis board. They are kept in the address, so that a reload, the
//! back button or a link returns to them.

use engine::Color;
use leptos::prelude::*;
use leptos_router::params::ParamsMap;
use model::tree::{NodeId, ROOT};
use serde::{Deserialize, Serialize};

use super::state::AnalysisState;
/// A longer variation is left out of the address, which then names the move that it branches from.
const MAX_LINE: usize = 300;

/// A move on an analysis board, and the side at the bottom.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The number of moves on the board.
    pub ply: Option<usize>,
    /// The codes of the moves after the point where the board leaves the game.
    line: Vec<String>,
    pub side: Option<Color>,
}

impl Bookmark {
    pub fn read(query: &ParamsMap) -> Bookmark {
        Bookmark {
            ply: query.get("ply").and_then(|ply| ply.parse().ok()),
            line: query
                .get_str("line")
                .into_iter()
                .flat_map(|line| line.split(','))
                .take(MAX_LINE)
                .map(String::from)
                .collect(),
            side: query.get("side").and_then(|side| side.parse().ok()),
        }
    }

    pub fn of(state: AnalysisState) -> Bookmark {
        let tree = state.tree.read();
        let game = state.game.read_value();
        let shown = tree.moves_to(state.cursor.get());
        let shared =
            shown.iter().zip(game.iter()).take_while(|(shown, played)| shown.code == played.code).count();
        // The main line of a draft with no stored game exists only in this tab, so its address needs every
        // move.
        let is_known_only_here = state.annotated.read().source.is_none() && state.is_changed.get();
        let shared = if is_known_only_here && shown.len() <= MAX_LINE { 0 } else { shared };
        let line = Some(&shown[shared..]).filter(|line| line.len() <= MAX_LINE).unwrap_or_default();
        Bookmark {
            ply: Some(shared + line.len()),
            line: line.iter().map(|mv| mv.code.clone()).collect(),
            side: Some(state.bottom.get()),
        }
    }

    /// The number of moves before the board leaves the game.
    pub fn branch(&self) -> Option<usize> {
        Some(self.ply?.saturating_sub(self.line.len()))
    }

    pub fn query(&self) -> String {
        let line =
            if self.line.is_empty() { String::new() } else { format!("&line={}", self.line.join(",")) };
        format!("ply={}{line}&side={}", self.ply.unwrap_or(0), self.side.unwrap_or(Color::White))
    }

    /// Shows this bookmark. On a stored game, a line that is not among the variations is only previewed. On any
    /// other board, the line is the user's work.
    pub fn go_to(self, state: AnalysisState) {
        let branch = self.branch().unwrap_or(0);
        if let Some(side) = self.side {
            state.bottom.set(side);
        }
        let known = |tree: &model::tree::Tree| -> Option<NodeId> {
            let start = tree.follow(ROOT, state.game.read_value().iter().take(branch))?;
            self.line.iter().try_fold(start, |cursor, code| tree.child(cursor, code))
        };
        match state.tree.with(known) {
            Some(node) => state.cursor.set(node),
            None if self.line.is_empty() => {}
            None => {
                state.go_to_ply(branch);
                state.inspect(self.line, move |after| {
                    if state.annotated.read().source.is_some() {
                        state.preview(branch, &after.history);
                    } else {
                        state.play(&after.history);
                    }
                });
            }
        }
    }
}
