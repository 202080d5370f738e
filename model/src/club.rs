//! The club: its members, their challenges and their ratings.

use serde::{Deserialize, Serialize};

use crate::{GameId, Tally, TimeControl, TournamentSummary, Variant};

/// The number by which others know a member. A member keeps it when they move to another browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MemberId(pub u32);

/// The club as one caller sees it. While the club is closed, its lists are empty for a newcomer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Club {
    /// Whether the club refuses newcomers.
    pub is_closed: bool,
    /// Whether the caller owns the server, and so runs the club.
    pub is_owner: bool,
    /// The caller, if they have joined.
    pub me: Option<MemberId>,
    /// The members, by name.
    pub members: Vec<Member>,
    /// The challenges that are open to anyone, and those from or to the caller.
    pub challenges: Vec<Challenge>,
    /// The club's games that are being played.
    pub games: Vec<GameId>,
    /// The unfinished tournaments, and then the latest finished ones.
    pub tournaments: Vec<TournamentSummary>,
}

impl Club {
    pub const PATH: &str = "/club";
    pub const MAX_MEMBERS: usize = 500;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// Whether the member has a page of the site open.
    pub is_here: bool,
    /// The club game that the member is playing.
    pub game: Option<GameId>,
    /// A rating for each variant in which the member has a rated game.
    pub ratings: Vec<ClubRating>,
}

impl Member {
    pub fn rating(&self, variant: Variant) -> Option<&ClubRating> {
        self.ratings.iter().find(|rating| rating.variant == variant)
    }
}

/// A member's rating from games against other members.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClubRating {
    pub variant: Variant,
    pub rating: i32,
    /// Whether the rating rests on too few games to mean much.
    pub is_provisional: bool,
    pub tally: Tally,
}

/// A member's rated results against one other member, in one variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadToHead {
    pub opponent: String,
    pub variant: Variant,
    pub tally: Tally,
}

/// What kind of game a challenge or a tournament is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub variant: Variant,
    pub clock: Option<TimeControl>,
    /// Whether play begins from a ballot that is drawn by lot.
    pub level_start: bool,
}

impl Terms {
    /// The terms in a few words, such as "Sacrifice chess · 5+3".
    pub fn summary(self) -> String {
        let clock = self.clock.map_or("no clock".into(), |clock| clock.to_string());
        let start = match self.variant {
            _ if !self.level_start => "",
            Variant::Checkers => " · ballot",
            Variant::Sacrifice | Variant::Chess => " · level start",
        };
        format!("{} · {clock}{start}", self.variant.title())
    }
}

/// One member's offer of a game, to another or to anyone. The colours are drawn by lot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub id: String,
    pub from: MemberId,
    pub from_name: String,
    /// The one member who may accept, or `None` if anyone may.
    pub to: Option<MemberId>,
    pub terms: Terms,
    /// Whether that member has said no. Only the challenger still sees the challenge.
    pub is_declined: bool,
}

/// What a member should hear about on any page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClubNews {
    /// The member's club games that are being played. A page opens each one once.
    pub games: Vec<GameId>,
    /// The challenges that the member can accept.
    pub challenges: Vec<Challenge>,
    pub notices: Vec<ClubNotice>,
}

/// Something that a member is told once, on whichever page they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClubNotice {
    pub id: String,
    pub text: String,
    /// The address of the page that says more.
    pub page: String,
}

/// How a game came to be played in the club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    /// A challenge, or a rematch after one.
    Challenge,
    Tournament(TournamentGame),
}

/// A game's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentGame {
    /// The tournament's id.
    pub id: String,
    /// The tournament's name.
    pub name: String,
    /// Rounds and boards are counted from 1.
    pub round: usize,
    pub board: usize,
    /// The seconds that each side has for its first move, before it forfeits.
    pub first_move: u32,
}

impl Occasion {
    pub fn tournament(&self) -> Option<&TournamentGame> {
        if let Occasion::Tournament(game) = self { Some(game) } else { None }
    }
}
