//! The engine's characters: their names, strengths and portraits.

use engine::search::Level;
use leptos::prelude::*;
use model::Player;

/// How the pages present an engine that plays.
#[derive(Clone, PartialEq)]
pub struct Character {
    pub name: &'static str,
    /// A few words such as "Level 4".
    pub strength: String,
    pub description: &'static str,
    /// The name of the portrait's file, without its extension.
    pub picture: String,
}

impl Character {
    /// Returns `None` for a person or an open seat.
    pub fn of(player: Player) -> Option<Character> {
        Some(match player {
            Player::Human | Player::Open => return None,
            Player::Level(level) => Character::of_level(level),
            Player::Matched(rating) => Character {
                name: Player::MATCHED_NAME,
                strength: format!("Rated {rating}"),
                description: "Plays at your own rating, so the game should be close.",
                picture: "matched".into(),
            },
            Player::Custom { depth, millis } => Character {
                strength: format!("Depth {depth}, {} s", f64::from(millis) / 1000.0),
                description: "Plays at full strength, up to the depth or time limit.",
                ..Character::of_level(Level::TOP)
            },
        })
    }

    fn of_level(level: Level) -> Character {
        Character {
            name: level.name(),
            strength: format!("Level {}", level.number()),
            description: level.description(),
            picture: level.number().to_string(),
        }
    }

    pub fn title(&self) -> String {
        format!("{}: {}", self.strength, self.name)
    }

    /// The character's picture. It has no alt text, since the name is always beside it.
    pub fn portrait(&self) -> impl IntoView + use<> {
        view! { <img class="portrait" src=format!("/levels/{}.svg", self.picture) alt="" /> }
    }
}

/// The picture of the character who plays a level.
pub fn portrait(level: Level) -> impl IntoView {
    Character::of_level(level).portrait()
}
