//! The opening tree in memory. Transpositions share a node, so it is really a graph.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use arbiter::{Game, GameMove, Spelling};
use engine::search::Score;
use engine::shared::TheoryFile;
use model::Variant;

use crate::adjudication::MATE;

const HEADING: &str = "# Opening theory. Nodes searched: ";

pub type Entry = engine::shared::Entry<GameMove>;
pub type JudgedMove = engine::theory::JudgedMove<GameMove>;

/// The entry of a position that has not been searched.
pub const EMPTY_ENTRY: Entry = Entry { moves: Vec::new(), other_moves: None };

struct Node {
    /// The position, as a game with no moves.
    position: Game,
    entry: Entry,
}

pub struct Tree {
    pub variant: Variant,
    /// The nodes, by the keys of their positions.
    nodes: HashMap<u64, Node>,
    /// The total of search nodes that have gone into this tree.
    pub nodes_searched: u64,
}

/// Returns a copy of a game with one more move, which must be legal.
pub fn after(game: &Game, mv: GameMove) -> Game {
    let mut game = game.clone();
    game.play(mv).expect("the tree's moves are legal");
    game
}

/// A number that orders scores, with quicker mates first.
pub fn value(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => MATE * moves.signum() - moves,
    }
}

/// The score of a move, given the score of the best reply.
fn before_reply(reply: Score) -> Score {
    match reply {
        Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
        Score::Mate(moves) if moves > 0 => Score::Mate(-moves),
        Score::Mate(moves) => Score::Mate(1 - moves),
    }
}

impl Tree {
    pub fn new(variant: Variant) -> Tree {
        Tree { variant, nodes: HashMap::new(), nodes_searched: 0 }
    }

    pub fn read(variant: Variant, path: &Path) -> Result<Tree> {
        let text = std::fs::read_to_string(path).map_err(anyhow::Error::from);
        let context = || format!("cannot read {} as a theory of {variant}", path.display());
        text.and_then(|text| Tree::parse(variant, &text)).with_context(context)
    }

    pub fn parse(variant: Variant, text: &str) -> Result<Tree> {
        let nodes_searched = text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.parse().ok());
        let mut tree = Tree {
            nodes_searched: nodes_searched.context("it is not a file of theory")?,
            ..Tree::new(variant)
        };
        let file = TheoryFile::new(text);
        let mut waiting = vec![tree.start()];
        while let Some(game) = waiting.pop() {
            let entry =
                file.entry(&game.now().frame().fen, |code| game.parse_move(code, Spelling::Code).ok());
            let entry = entry.map_err(|word| anyhow!("'{word:.40}' is not a scored move"))?;
            if !entry.moves.is_empty() && tree.entry(&game).is_none() {
                waiting.extend(entry.moves.iter().map(|judged| after(&game, judged.mv)));
                tree.insert(&game, entry);
            }
        }
        // Unreachable lines are an error, because saving the tree would lose them.
        let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty()).count();
        ensure!(tree.len() == lines, "{} of its lines cannot be reached from the start", lines - tree.len());
        Ok(tree)
    }

    /// The lines are sorted, so that a change to the tree is a small change to the file.
    pub fn to_text(&self) -> String {
        let mut lines =
            Vec::from_iter(self.nodes.values().map(|node| node.entry.line(&node.position.start_fen())));
        lines.sort_unstable();
        format!("{HEADING}{}\n{}", self.nodes_searched, lines.concat())
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn start(&self) -> Game {
        Game::new(self.variant)
    }

    /// Returns the entry of a game's current position.
    pub fn entry(&self, game: &Game) -> Option<&Entry> {
        self.nodes.get(&game.now().key()).map(|node| &node.entry)
    }

    /// Returns the judged moves of a game's current position. They are best first once the scores have been
    /// backed up.
    pub fn moves(&self, game: &Game) -> &[JudgedMove] {
        self.entry(game).map_or(&[], |entry| &entry.moves)
    }

    pub fn insert(&mut self, game: &Game, entry: Entry) {
        self.nodes.insert(game.now().key(), Node { position: game.now().begin(), entry });
    }

    /// Adds the best moves to a game, until the tree ends or a position repeats.
    pub fn main_line(&self, mut game: Game) -> Game {
        let mut seen = HashSet::new();
        while let Some(best) = self.moves(&game).first().filter(|_| seen.insert(game.now().key())) {
            game = after(&game, best.mv);
        }
        game
    }

    /// Minimax: a move that leads to another node takes the score of the best reply there.
    pub fn back_up(&mut self) {
        self.back_up_from(self.start().now().key(), &mut HashMap::new());
    }

    fn back_up_from(&mut self, key: u64, scores: &mut HashMap<u64, Score>) -> Option<Score> {
        if let Some(&score) = scores.get(&key) {
            return Some(score);
        }
        let mut node = self.nodes.remove(&key)?;
        // A line that comes back here before the score is known is a draw by repetition.
        scores.insert(key, Score::Centipawns(0));
        for judged in &mut node.entry.moves {
            let reply = self.back_up_from(after(&node.position, judged.mv).now().key(), scores);
            judged.score = reply.map_or(judged.score, before_reply);
        }
        node.entry.moves.sort_by_key(|judged| -value(judged.score));
        let best = node.entry.moves[0].score;
        scores.insert(key, best);
        self.nodes.insert(key, node);
        Some(best)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    const VARIANT: Variant = Variant::Sacrifice;

    pub fn position_after(line: &str) -> Game {
        line.split_whitespace().fold(Game::new(VARIANT), |game, text| game.after(text).unwrap())
    }

    /// Each node is the line that reaches it, and its moves as the file has them.
    pub fn tree_of(nodes: &[(&str, &str)]) -> Tree {
        let line = |(line, moves): &(&str, &str)| {
            format!(
                "{}{moves}\n",
                EMPTY_ENTRY.line(&position_after(line).now().frame().fen).trim_end_matches('\n')
            )
        };
        let mut tree =
            Tree::parse(VARIANT, &format!("{HEADING}7\n{}", String::from_iter(nodes.iter().map(line))))
                .unwrap();
        tree.back_up();
        tree
    }

    fn scores(tree: &Tree, line: &str) -> Vec<String> {
        let moves = tree.moves(&position_after(line));
        moves.iter().map(|judged| format!("{} {:?}", judged.mv, judged.score)).collect()
    }

    #[test]
    fn a_score_is_backed_up_along_both_sides_of_a_transposition() {
        let tree = tree_of(&[
            ("", "g1f3:50 b1c3:40 ~e2e4:10 *:0"),
            ("Nf3", "e7e6:-50"),
            ("Nc3", "e7e6:-40"),
            ("Nf3 e6", "b1c3:50"),
            ("Nc3 e6", "g1f3:40"),
            ("Nf3 e6 Nc3", "d7d5:30"),
        ]);
        assert_eq!(
            scores(&tree, ""),
            ["e2e4 Centipawns(10)", "g1f3 Centipawns(-30)", "b1c3 Centipawns(-30)"]
        );
        assert_eq!(Tree::parse(VARIANT, &tree.to_text()).unwrap().to_text(), tree.to_text());
        assert!(tree.to_text().contains("\t~e2e4:10 g1f3:-30 b1c3:-30 *:0\n"));
    }

    #[test]
    fn mates_count_their_moves_and_a_repetition_is_a_draw() {
        let tree = tree_of(&[
            ("", "f2f3:0 g1f3:90"),
            ("f3", "e7e5:0"),
            ("f3 e5", "g2g4:0"),
            ("f3 e5 g4", "d8h4:#1"),
            ("Nf3", "g8f6:-90"),
            ("Nf3 Nf6", "f3g1:90"),
            ("Nf3 Nf6 Ng1", "f6g8:-90"),
        ]);
        assert_eq!(scores(&tree, ""), ["g1f3 Centipawns(0)", "f2f3 Mate(-2)"]);
        assert_eq!(scores(&tree, "f3"), ["e7e5 Mate(2)"]);
        assert_eq!(tree.main_line(tree.start()).ply(), 4);
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        let text = tree_of(&[("", "e2e4:10"), ("e4", "e7e5:0")]).to_text();
        let cause = |text: &str| Tree::parse(VARIANT, text).err().unwrap().to_string();
        assert_eq!(cause("[Event]"), "it is not a file of theory");
        assert_eq!(cause(&text.replace("e7e5", "e7e4")), "'e7e4:0' is not a scored move");
        assert_eq!(cause(&text.replace("e2e4", "d2d4")), "1 of its lines cannot be reached from the start");
    }
}
