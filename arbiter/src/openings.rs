//! The names of openings. They belong to positions, so a transposition gets its name.
//!
//! Each file in `arbiter/openings` has a line for each: the moves, the name, and if there are any the ECO
//! code and the plan, with tabs between them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use model::{Ballot, Opening, Variant};

use crate::{Game, Spelling};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedOpening {
    /// One way to reach it.
    pub moves: &'static str,
    pub name: &'static str,
    pub eco: Option<&'static str>,
    pub plan: Option<&'static str>,
}

pub fn table(variant: Variant) -> &'static str {
    match variant {
        Variant::Sacrifice => include_str!("../openings/sacrifice.tsv"),
        Variant::Chess => include_str!("../openings/chess.tsv"),
        Variant::Checkers => include_str!("../openings/checkers.tsv"),
    }
}

/// In the order of the file.
pub fn all(variant: Variant) -> impl Iterator<Item = NamedOpening> {
    table(variant).lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut fields = line.split('\t');
        let mut next = || fields.next().filter(|field| !field.is_empty());
        NamedOpening {
            moves: next().unwrap_or_default(),
            name: next().unwrap_or_default(),
            eco: next(),
            plan: next(),
        }
    })
}

impl NamedOpening {
    fn game(self, variant: Variant) -> Game {
        let mut game = Game::new(variant);
        for text in self.moves.split(' ') {
            game.play(text, Spelling::Any).expect("the named openings are legal");
        }
        game
    }
}

fn by_key(variant: Variant) -> HashMap<u64, NamedOpening> {
    all(variant).map(|opening| (opening.game(variant).now().key(), opening)).collect()
}

/// Whether the position with this key is on the way to a named one, or is one.
pub fn is_on_a_named_line(variant: Variant, key: u64) -> bool {
    fn keys(variant: Variant) -> HashSet<u64> {
        let games = all(variant).map(|opening| opening.game(variant));
        games.flat_map(|game| (0..=game.ply()).map(move |ply| game.position(ply).key())).collect()
    }
    static KEYS: LazyLock<[HashSet<u64>; 3]> = LazyLock::new(|| Variant::ALL.map(keys));
    KEYS[variant as usize].contains(&key)
}

/// The openings that a game may be given to begin with. Only checkers has any.
pub fn ballots(variant: Variant) -> &'static [Ballot] {
    static CHECKERS: LazyLock<Vec<Ballot>> = LazyLock::new(|| {
        let ballot = |moves: [checkers::Move; 3]| {
            let game = Game::new(Variant::Checkers).branch(0, &moves.map(|mv| mv.to_string()));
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
    if variant == Variant::Checkers { &CHECKERS } else { &[] }
}

impl Game {
    /// The name of the position after `ply` moves, if it has one of its own.
    pub fn opening_at(&self, ply: usize) -> Option<NamedOpening> {
        static TABLES: LazyLock<[HashMap<u64, NamedOpening>; 3]> = LazyLock::new(|| Variant::ALL.map(by_key));
        TABLES[self.variant() as usize].get(&self.position(ply).key()).copied()
    }

    /// The name of the last position that has one.
    pub fn opening(&self) -> Option<NamedOpening> {
        /// Twice the longest named line, which leaves room for lost tempi.
        const MAX_PLIES: usize = 40;
        (0..=self.ply().min(MAX_PLIES)).rev().find_map(|ply| self.opening_at(ply)).or_else(|| self.ballot())
    }

    fn ballot(&self) -> Option<NamedOpening> {
        let fen =
            (self.variant().style().has_ballots && !self.has_usual_start()).then(|| self.start_fen())?;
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
            assert_eq!(by_key(variant).len(), all(variant).count(), "{variant}");
            assert!(all(variant).all(|opening| opening.eco.is_some() == (variant == Variant::Chess)));
        }
        assert!(all(Variant::Chess).count() > 300);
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
