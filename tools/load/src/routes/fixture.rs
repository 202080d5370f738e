//! A filled server, with the games and other things that the timed requests refer to.

use std::cell::RefCell;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};

use super::studies::Repertoire;
use super::{actions, fill};
use crate::client::{Client, string_at};
use crate::server::Server;

/// The PGN of a short game.
pub const PGN: &str = "[Variant \"Sacrifice\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n";

/// The time that the server is given to rebuild its position index, which it does in the background.
const INDEXING_TIME: Duration = Duration::from_millis(100);

pub struct Fixture {
    pub server: Server,
    pub owner: Client,
    /// A guest who has the same amount of data on every server.
    pub guest: Client,
    /// The id of the sample game: a finished, rated game of the owner's, with notes and a review.
    pub game: String,
    /// The code of the sample game's first move.
    pub first_move: String,
    /// The id of a puzzle.
    pub puzzle: String,
    /// The code of the first move of that puzzle's solution.
    pub puzzle_move: String,
    /// The id of a finished import.
    pub import: String,
    /// The id of a finished tournament.
    pub tournament: String,
    pub repertoire: Repertoire,
    /// The ids of the games that were made for the current route's requests.
    scratch_games: RefCell<Vec<String>>,
}

impl Fixture {
    /// Adds the samples to a server that has been filled with this many games.
    pub fn new(server: Server, owner: Client, games: usize) -> Result<Fixture> {
        let rng = &mut Rng::with_seed(0);
        let guest = server.client();
        fill::add_guest_data(&guest, rng)?;
        let import = string_at(&owner.import(PGN)?, "/id")?;

        let game = actions::play_engine(&owner, 2, rng)?;
        actions::resign(&owner, &game, "white")?;
        let first_move = actions::add_notes(&owner, &game)?;
        owner.review(&game)?;

        let puzzle = string_at(&owner.post_for_json("puzzle", json!({"set": "daily"}))?, "/id")?;
        let solution = owner.post_for_json("puzzle_solution", json!({"id": puzzle}))?;
        let puzzle_move = string_at(&solution, "/position/history/0/code")?;
        let tournament = super::club::add_club_night(&server, &owner)?;
        let scratch_games = RefCell::default();
        Ok(Fixture {
            repertoire: Repertoire::add(&owner, games)?,
            server,
            owner,
            guest,
            game,
            first_move,
            puzzle,
            puzzle_move,
            import,
            tournament,
            scratch_games,
        })
    }

    /// Starts a scratch game as the owner, and returns its id.
    pub fn new_game(&self, white: Value, black: Value) -> Result<String> {
        Ok(self.keep_as_scratch(self.owner.new_game(white, black, Value::Null)?.id))
    }

    /// Starts a scratch game in which the owner plays both sides, and plays 1. e4.
    pub fn board_game(&self) -> Result<String> {
        let id = self.new_game(json!("human"), json!("human"))?;
        self.owner.play(&id, 0, "e2e4")?;
        Ok(id)
    }

    /// Starts a rated scratch game and plays one move for each side.
    pub fn rated_game(&self) -> Result<String> {
        Ok(self.keep_as_scratch(actions::play_engine(&self.owner, 1, &mut Rng::with_seed(0))?))
    }

    /// Starts a scratch game, and plays it until the engine resigns.
    pub fn resigned_by_engine(&self) -> Result<String> {
        let fen = "8/1p1p1p2/4k3/8/8/q7/8/RR4K1 w";
        let setup = json!({"variant": "chess", "fen": fen, "white": "human", "black": {"level": 6}});
        let id = self.keep_as_scratch(self.owner.post_for_snapshot("new_game", setup)?.id);
        let mut socket = self.owner.follow(&id)?;
        for (code, ply) in ["a1a3", "g1h1", "h1h2"].into_iter().zip((0..).step_by(2)) {
            self.owner.play(&id, ply, code)?;
            socket.wait_for_ply(ply + 2)?;
        }
        self.owner.play(&id, 6, "h2g1")?;
        socket.wait_for_outcome()?;
        Ok(id)
    }

    /// Starts a scratch game between two engines.
    pub fn engine_game(&self) -> Result<String> {
        self.new_game(json!({"level": 3}), json!({"level": 3}))
    }

    pub fn paused_engine_game(&self) -> Result<String> {
        let id = self.engine_game()?;
        self.owner.post("pause", json!({"id": id, "paused": true}))?;
        Ok(id)
    }

    /// Starts a scratch game in which the owner waits for a friend.
    pub fn open_game(&self) -> Result<String> {
        self.new_game(json!("human"), json!("open"))
    }

    /// Starts a timed scratch game between the owner, as White, and the guest, and plays the moves.
    pub fn friend_game(&self, codes: &[&str]) -> Result<String> {
        let id = actions::play_friend([&self.owner, &self.guest], json!({"base": 3_600}), codes)?;
        Ok(self.keep_as_scratch(id))
    }

    /// Starts a scratch game in which the guest has offered the owner a draw.
    pub fn game_with_draw_offer(&self) -> Result<String> {
        let id = self.friend_game(&["e2e4", "e7e5"])?;
        self.guest.post("offer", json!({"id": id, "kind": "draw"}))?;
        Ok(id)
    }

    /// Imports one game, and returns the import's id.
    pub fn new_import(&self) -> Result<String> {
        let report = self.owner.import(PGN)?;
        self.keep_as_scratch(string_at(&report, "/first")?);
        string_at(&report, "/id")
    }

    /// Returns the path of the guest's private link.
    pub fn guest_link(&self) -> Result<String> {
        let url = string_at(&self.guest.post_for_json("private_link", json!({}))?, "/url")?;
        let start = url.find("/guest/").context("the private link has an unknown form")?;
        Ok(url[start..].into())
    }

    fn keep_as_scratch(&self, id: String) -> String {
        self.scratch_games.borrow_mut().push(id.clone());
        id
    }

    /// Deletes the scratch games that are left, so that the small data directory stays small.
    pub fn delete_scratch_games(&self) -> Result<()> {
        /// The most games that one filter may name.
        const MAX_IDS: usize = 240;
        for ids in self.scratch_games.take().chunks(MAX_IDS) {
            self.owner.post("delete_games", json!({"filter": {"ids": ids.join(",")}}))?;
            thread::sleep(INDEXING_TIME);
        }
        Ok(())
    }
}
