//! Studies for the benchmark of the routes. The large server's repertoire is ten times the small one's.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::client::{Client, string_at};
use crate::script;

/// A repertoire has this many moves for each stored game, so 2,000 and 20,000 at the usual sizes.
const MOVES_PER_GAME: usize = 4;
const LINE_PLIES: usize = 20;

/// A lesson of one move, which is a mate.
pub const LESSON_PGN: &str =
    "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n[ChapterMode \"gamebook\"]\n\n1. Ra8# *";

/// A study that the owner practises. All its moves are in one chapter, which is the slowest case.
pub struct Repertoire {
    pub id: String,
    pub chapter: String,
    /// The chapter's moves, as `/api/save_study` takes them.
    pub text: Value,
    /// The id of a study's only chapter, which is [`LESSON_PGN`].
    pub lesson: String,
}

impl Repertoire {
    pub fn add(owner: &Client, games: usize) -> Result<Repertoire> {
        let mut pgn = "[Variant \"Sacrifice\"]\n\n1. e4 ".to_owned();
        for seed in 0..MOVES_PER_GAME * games / LINE_PLIES {
            _ = write!(pgn, "({}) ", script::moves(LINE_PLIES, seed as u64).join(" "));
        }
        let study = owner.post_for_json("import_study", json!({"pgn": pgn + "*"}))?;
        let (id, chapter) = (string_at(&study, "/id")?, string_at(&study, "/chapters/0/id")?);
        owner.post("practice", json!({"subject": {"repertoire": id}}))?;
        let mut items = owner.post_for_json("study", json!({"id": chapter}))?["items"].take();
        for mv in items.as_array_mut().into_iter().flatten().filter_map(|item| item.get_mut("move")) {
            *mv = mv["code"].take();
        }
        let lesson =
            string_at(&owner.post_for_json("import_study", json!({"pgn": LESSON_PGN}))?, "/chapters/0/id")?;
        Ok(Repertoire { id, chapter, text: json!({"variant": "sacrifice", "items": items}), lesson })
    }

    /// The request that saves the chapter again.
    pub fn save_request(&self, owner: &Client) -> Result<Value> {
        let revision =
            owner.post_for_json("get_study", json!({"id": self.id}))?["chapters"][0]["revision"].take();
        Ok(json!({"id": self.chapter, "revision": revision, "text": self.text}))
    }
}

/// Makes a small study, and returns its id.
pub fn new_study(owner: &Client) -> Result<String> {
    string_at(&owner.post_for_json("import_study", json!({"pgn": LESSON_PGN}))?, "/id")
}

/// Returns the id of a reviewed game of the owner's that goes on past the end of a repertoire.
pub fn game_past_repertoire(owner: &Client) -> Result<String> {
    const START: &str = "[FEN \"4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 1\"]\n";
    for study in owner.post_for_json("studies", json!({}))?.as_array().into_iter().flatten() {
        if study["name"] == "Short" {
            owner.post("delete_study", json!({"id": study["id"]}))?;
        }
    }
    let study = owner
        .post_for_json("import_study", json!({"pgn": format!("[StudyName \"Short\"]\n{START}\n1. Kd2 *")}))?;
    owner.post("practice", json!({"subject": {"repertoire": study["id"]}}))?;
    owner.import(&format!("[White \"Olive\"]\n[Black \"Visitor\"]\n{START}\n1. Kd2 Ke7 1-0"))?;
    let id =
        string_at(&owner.post_for_json("games", json!({"filter": {"text": "Visitor"}}))?, "/games/0/id")?;
    owner.review(&id)?;
    Ok(id)
}
