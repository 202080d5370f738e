//! The names of openings. A name belongs to a position, so every move order that reaches it gets the name.
//!
//! A variant's file in `arbiter/openings` has one line for each opening. Its fields are separated by tabs:
//! the moves, the name, an optional ECO code and an optional plan.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use model::{Ballot, Opening, Variant};

use crate::game::Game;
use crate::moves::{GameMove, Spelling};

/// The level starts of sacrifice chess, which `lab starts find` writes.
const LEVEL_STARTS: &str = include_str!("../openings/sacrifice-starts.tsv");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedOpening {
    /// One move order that reaches the opening, separated by spaces.
    pub moves: &'static str,
    pub name: &'static str,
    pub eco: Option<&'static str>,
    /// What the opening aims at, in words.
    pub plan: Option<&'static str>,
}

/// The text of a variant's file of openings.
pub fn table(variant: Variant) -> &'static str {
    match variant {
        Variant::Sacrifice => include_str!("../openings/sacrifice.tsv"),
        Variant::Chess => include_str!("../openings/chess.tsv"),
        Variant::Checkers => include_str!("../openings/checkers.tsv"),
    }
}

/// A variant's named openings, in the order of its file.
pub fn all(variant: Variant) -> impl Iterator<Item = NamedOpening> {
    rows(table(variant)).map(|mut fields| {
        let mut next = || fields.next().filter(|field| !field.is_empty());
        NamedOpening {
            moves: next().unwrap_or_default(),
            name: next().unwrap_or_default(),
            eco: next(),
            plan: next(),
        }
    })
}

/// The fields of each line of a file in `arbiter/openings`, apart from its comments.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t'))
}

/// Plays a built-in line of moves from the usual start.
pub(crate) fn replay(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    for text in moves.split_whitespace() {
        game.play_text(text, Spelling::Any).expect("the built-in openings are legal");
    }
    game
}

impl NamedOpening {
    /// Plays the opening's moves.
    ///
    /// # Panics
    /// If they are not legal in this variant.
    pub fn game(self, variant: Variant) -> Game {
        replay(variant, self.moves)
    }
}

/// One variant's named openings, by the keys of their positions.
struct Index {
    openings: HashMap<u64, NamedOpening>,
    /// Every position that is named, or is on the way to a named one.
    on_named_lines: HashSet<u64>,
}

impl Index {
    fn of(variant: Variant) -> &'static Index {
        static SACRIFICE: LazyLock<Index> = LazyLock::new(|| Index::build(Variant::Sacrifice));
        static CHESS: LazyLock<Index> = LazyLock::new(|| Index::build(Variant::Chess));
        static CHECKERS: LazyLock<Index> = LazyLock::new(|| Index::build(Variant::Checkers));
        match variant {
            Variant::Sacrifice => &SACRIFICE,
            Variant::Chess => &CHESS,
            Variant::Checkers => &CHECKERS,
        }
    }

    fn build(variant: Variant) -> Index {
        let mut index = Index { openings: HashMap::new(), on_named_lines: HashSet::new() };
        for opening in all(variant) {
            let game = opening.game(variant);
            index.openings.insert(game.now().key(), opening);
            index.on_named_lines.extend((0..=game.ply()).map(|ply| game.position(ply).key()));
        }
        index
    }
}

/// Whether the position with this key has a name, or is on the way to a position that has one.
pub fn is_on_a_named_line(variant: Variant, key: u64) -> bool {
    Index::of(variant).on_named_lines.contains(&key)
}

/// The openings that may be drawn by lot to start a game. They are the three-move ballots of checkers, and
/// the level starts of sacrifice chess. Standard chess has none.
pub fn ballots(variant: Variant) -> &'static [Ballot] {
    static SACRIFICE: LazyLock<Vec<Ballot>> = LazyLock::new(|| {
        let ballots = rows(LEVEL_STARTS).map(|mut fields| {
            let [moves, family, title] = std::array::from_fn(|_| fields.next().unwrap_or_default());
            Ballot {
                name: format!("{title}: level start {moves}"),
                family: family.into(),
                moves: moves.into(),
                fen: replay(Variant::Sacrifice, moves).now().frame().fen,
            }
        });
        ballots.collect()
    });
    static CHECKERS: LazyLock<Vec<Ballot>> = LazyLock::new(|| {
        let ballot = |moves: [checkers::Move; 3]| {
            let game = Game::new(Variant::Checkers)
                .branch(0, moves.map(GameMove::Checkers))
                .expect("the ballots are legal");
            let moves = game.codes().join(" ");
            let family = game.opening().map_or("", |opening| opening.name);
            Ballot {
                name: format!("{family}: ballot {moves}"),
                family: family.into(),
                moves,
                fen: game.now().frame().fen,
            }
        };
        checkers::theory::ballots().into_iter().map(ballot).collect()
    });
    match variant {
        Variant::Sacrifice => &SACRIFICE,
        Variant::Chess => &[],
        Variant::Checkers => &CHECKERS,
    }
}

impl Game {
    /// The opening that names exactly the position after `ply` moves, if there is one.
    pub fn opening_at(&self, ply: usize) -> Option<NamedOpening> {
        Index::of(self.variant()).openings.get(&self.position(ply).key()).copied()
    }

    /// The game's opening: the last named position that it reached, or else the ballot that it started from.
    pub fn opening(&self) -> Option<NamedOpening> {
        /// Twice the longest named line, since a game may reach a position by a slower route.
        const MAX_PLIES: usize = 40;
        (0..=self.ply().min(MAX_PLIES)).rev().find_map(|ply| self.opening_at(ply)).or_else(|| self.ballot())
    }

    /// The ballot that this game starts from, if it starts from one.
    fn ballot(&self) -> Option<NamedOpening> {
        if !self.variant().style().has_ballots || self.has_usual_start() {
            return None;
        }
        let fen = self.start_fen();
        let Ballot { moves, name, .. } = ballots(self.variant()).iter().find(|ballot| ballot.fen == fen)?;
        Some(NamedOpening { moves, name, eco: None, plan: None })
    }
}

impl From<NamedOpening> for Opening {
    fn from(NamedOpening { name, eco, .. }: NamedOpening) -> Opening {
        Opening { name: name.into(), eco: eco.map(String::from) }
    }
}

#[cfg(test)]
mod tests {
    use model::Line;

    use super::*;

    fn name(variant: Variant, moves: &str) -> Option<String> {
        let moves = moves.split_whitespace().map(String::from).collect();
        let game = Game::replay(&Line { variant, fen: None, moves }).unwrap();
        game.opening().map(|opening| Opening::from(opening).to_string())
    }

    #[test]
    fn every_line_is_legal_and_no_position_is_named_twice() {
        for variant in Variant::ALL {
            assert_eq!(Index::of(variant).openings.len(), all(variant).count(), "{variant}");
            assert!(all(variant).all(|opening| opening.eco.is_some() == (variant == Variant::Chess)));
        }
        assert!(all(Variant::Chess).count() > 300);
    }

    #[test]
    fn the_level_starts_are_many_distinct_and_level() {
        let starts = ballots(Variant::Sacrifice);
        let keys = starts.iter().map(|start| replay(Variant::Sacrifice, &start.moves).now().key());
        assert_eq!(HashSet::<_>::from_iter(keys).len(), starts.len());
        assert!(starts.len() >= 300);
        assert!(HashSet::<_>::from_iter(starts.iter().map(|start| &start.family)).len() >= 5);
        for mut fields in rows(LEVEL_STARTS) {
            assert!(fields.nth(3).unwrap().parse::<i32>().unwrap().abs() <= 30);
        }
    }

    #[test]
    fn a_game_from_a_level_start_has_its_name_and_white_to_move() {
        for start in ballots(Variant::Sacrifice) {
            let game = Game::set_up(Variant::Sacrifice, Some(&start.fen)).unwrap();
            assert_eq!(game.opening().unwrap().name, start.name);
            assert!(start.fen.contains(" w "), "{}", start.name);
        }
    }

    #[test]
    fn the_common_transpositions_change_the_family() {
        for (moves, family) in [
            ("d4 Nf6 c4 g6 Nf3 Bg7 Nc3 d5 cxd5 Nxd5 e4", "D85 Grünfeld"),
            ("d4 Nf6 c4 g6 g3 Bg7 Bg2 d5", "Neo-Grünfeld"),
            ("d4 Nf6 Nf3 d5 c4 c6 cxd5", "Slav"),
            ("d4 Nf6 Nf3 d5 c4 dxc4 e3 e6", "Queen's Gambit Accepted"),
            ("d4 Nf6 Nf3 e6 g3 d5 Bg2 Be7 O-O O-O c4", "Catalan"),
            ("d4 e6 c4 f5 g3 Nf6 Bg2 Be7", "Dutch"),
            ("Nf3 Nf6 c4 e6 Nc3 Bb4", "English"),
            ("Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O e4 d6 h3", "King's Indian Defence"),
            ("d4 Nf6 c4 e6 Nf3 c5 d5 exd5 cxd5 d6 Nc3 g6 Bf4", "Modern Benoni"),
            ("e4 g6 d4 Bg7 Nc3 d6 f4 Nf6", "B09 Pirc"),
            ("d4 Nf6 Nf3 g6 c4", "E60"),
            ("e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3", "C18"),
            ("d4 d5 c4 e6 Nf3 Nf6 Nc3 Be7 Bg5 O-O e3", "D55"),
            ("e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Bc5", "Pianissimo"),
        ] {
            assert!(name(Variant::Chess, moves).unwrap().contains(family), "{moves}");
        }
    }

    #[test]
    fn a_game_keeps_the_name_of_its_last_named_position_in_any_move_order() {
        let nimzo_indian = Some("E20 Nimzo-Indian Defence".into());
        assert_eq!(name(Variant::Chess, "d4 Nf6 c4 e6 Nc3 Bb4"), nimzo_indian);
        assert_eq!(name(Variant::Chess, "c4 e6 Nc3 Bb4 d4 Nf6 h4 h5"), nimzo_indian);
        assert_eq!(name(Variant::Chess, ""), None);
        assert_ne!(name(Variant::Sacrifice, "d4 Nf6 c4 e6 Nc3 Bb4"), nimzo_indian);
    }
}
