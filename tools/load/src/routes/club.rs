//! The club's data for the benchmark of the routes.

use anyhow::Result;
use serde_json::{Value, json};

use super::fixture::Fixture;
use crate::client::{Client, string_at};
use crate::server::Server;

const PLAYERS: usize = 8;
const ROUNDS: usize = 5;

pub fn tournament_settings() -> Value {
    json!({"name": "Friday", "variant": "sacrifice", "system": "swiss", "rounds": 1})
}

/// Stores a club night of eight new members, and returns the tournament's id. It is played on real boards, so it
/// adds rated results but no games.
pub fn add_club_night(server: &Server, owner: &Client) -> Result<String> {
    let settings = json!({"name": "Friday", "variant": "sacrifice", "system": "swiss", "rounds": ROUNDS, "over_the_board": true});
    let id = string_at(&owner.post_for_json("new_tournament", settings)?, "/id")?;
    for number in 0..PLAYERS {
        server.client().post("join_tournament", json!({"id": id, "name": format!("Player {number}")}))?;
    }
    for round in 1..=ROUNDS {
        owner.post("next_round", json!({"id": id}))?;
        for board in 1..=PLAYERS / 2 {
            owner.post(
                "set_result",
                json!({"id": id, "round": round, "board": board, "result": "white-won"}),
            )?;
        }
    }
    Ok(id)
}

impl Fixture {
    /// Makes the guest a member, if they are not one, and returns their id.
    pub fn guest_as_member(&self) -> Result<Value> {
        member(&self.guest, "Guest")
    }

    /// Makes sure that the guest is no member.
    pub fn guest_leaves(&self) -> Result<()> {
        self.guest.post("remove_member", json!({"member": self.guest_as_member()?})).map(drop)
    }

    /// Returns the id of a challenge from the guest to the owner.
    pub fn challenge(&self) -> Result<String> {
        self.guest_as_member()?;
        let request = json!({"to": member(&self.owner, "Olive")?, "variant": "chess"});
        string_at(&self.guest.post_for_json("challenge", request)?, "/id")
    }

    /// Returns the id of a new tournament of the owner's, which has two players at a real board.
    pub fn new_tournament(&self) -> Result<String> {
        let id = string_at(&self.owner.post_for_json("new_tournament", tournament_settings())?, "/id")?;
        for name in ["Ann", "Bob"] {
            self.owner.post("add_player", json!({"id": id, "name": name}))?;
        }
        Ok(id)
    }

    pub fn seat_secret(&self) -> Result<String> {
        let link = self.owner.post_for_json("seat_link", json!({"member": self.guest_as_member()?}))?;
        Ok(string_at(&link, "/url")?.rsplit('=').next().unwrap_or_default().into())
    }
}

fn member(client: &Client, name: &str) -> Result<Value> {
    let me = client.post_for_json("club", json!({}))?["me"].take();
    Ok(if me.is_null() { client.post_for_json("join_club", json!({"name": name}))?["me"].take() } else { me })
}
