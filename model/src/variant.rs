//! The games that can be played, and what a page needs to know to present each.

use engine::Color;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::Role;

/// A set of rules that can be played: sacrifice chess, standard chess or checkers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = unknown_variant)]
pub enum Variant {
    #[default]
    Sacrifice,
    Chess,
    Checkers,
}

/// How the pages present a variant.
pub struct Style {
    /// The board's name in words.
    pub board: &'static str,
    pub first_mover: Color,
    /// The piece that stands for a side.
    pub emblem: Role,
    /// The name of the file format for games.
    pub format: &'static str,
    pub media_type: &'static str,
    /// A hint on how to type a move.
    pub move_examples: &'static str,
    /// The kinds of piece, in the order in which the editor offers them.
    pub roles: &'static [Role],
    /// The unit in which a lead in material is counted.
    pub units: &'static str,
    /// What someone who knows standard chess must be told before they accept a game.
    pub rule: Option<&'static str>,
    /// Whether a game may begin with an opening that is drawn by lot.
    pub has_ballots: bool,
}

const CHESS: Style = Style {
    board: "Chess board",
    first_mover: Color::White,
    emblem: Role::King,
    format: "PGN",
    media_type: "application/x-chess-pgn",
    move_examples: "In either notation: Nf3, exd2=R, g1f3 or e2d2r",
    roles: &[Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King],
    units: "pawns",
    rule: None,
    has_ballots: false,
};

const SACRIFICE: Style = Style {
    has_ballots: true,
    rule: Some(
        "It is chess with one extra move: a pawn may take your own pawn beside it, and become a rook or a bishop.",
    ),
    ..CHESS
};

const CHECKERS: Style = Style {
    board: "Checkers board",
    first_mover: Color::Black,
    emblem: Role::Man,
    format: "PDN",
    media_type: "application/x-draughts-pdn",
    move_examples: "By the squares' numbers: 11-15, or 22x15x8",
    roles: &[Role::Man, Role::Crowned],
    units: "men",
    rule: Some("It is English draughts: Black moves first, and you must jump when you can."),
    has_ballots: true,
};

impl Variant {
    pub const ALL: [Variant; Variant::VARIANTS.len()] = *Variant::VARIANTS.first_chunk().unwrap();

    /// Returns the variant's name in JSON and in addresses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the variant's name on screen.
    pub fn title(self) -> &'static str {
        match self {
            Variant::Sacrifice => "Sacrifice chess",
            Variant::Chess => "Standard chess",
            Variant::Checkers => "Checkers",
        }
    }

    pub fn style(self) -> &'static Style {
        match self {
            Variant::Sacrifice => &SACRIFICE,
            Variant::Chess => &CHESS,
            Variant::Checkers => &CHECKERS,
        }
    }

    /// Both sides, in the order of play, which is also their order in a result such as 1–0.
    pub fn sides(self) -> [Color; 2] {
        [self.style().first_mover, !self.style().first_mover]
    }

    /// Whether two variants have the same pieces, so that a position of one is a position of the other.
    pub fn shares_board_with(self, other: Variant) -> bool {
        self.style().roles == other.style().roles
    }
}

impl From<engine::Variant> for Variant {
    fn from(variant: engine::Variant) -> Variant {
        match variant {
            engine::Variant::Sacrifice => Variant::Sacrifice,
            engine::Variant::Chess => Variant::Chess,
        }
    }
}

fn unknown_variant(name: &str) -> String {
    format!("'{name:.24}' is not a variant: use 'sacrifice', 'chess' or 'checkers'")
}

impl TryFrom<String> for Variant {
    type Error = String;

    fn try_from(name: String) -> Result<Variant, String> {
        name.parse()
    }
}
