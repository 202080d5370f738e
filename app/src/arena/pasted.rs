//! Telling a pasted FEN from pasted games.

use model::Variant;

pub enum Pasted {
    /// A position, which is the variant's usual start if there is no FEN.
    Position { variant: Variant, fen: Option<String> },
    /// PGN or PDN.
    Games(String),
}

impl Pasted {
    /// `chosen` is the variant that the user has chosen beside the text.
    pub fn read(text: &str, chosen: Variant) -> Pasted {
        let text = text.trim();
        let mut letters = text.chars().filter(|letter| !letter.is_whitespace() && *letter != '"');
        let is_checkers =
            matches!((letters.next(), letters.next()), (Some('W' | 'B' | 'w' | 'b'), Some(':')));
        let is_chess = text
            .split_whitespace()
            .next()
            .is_some_and(|first| first.matches('/').count() >= 3 && !first.contains(':'));
        // Moves with no tags would be read as standard chess, until one of them is a sacrifice.
        let has_chess_move =
            text.split_whitespace().take(2).any(|word| word.contains(|letter| ('a'..='h').contains(&letter)));
        let is_bare_sacrifice_game = chosen == Variant::Sacrifice
            && text.starts_with(char::is_alphanumeric)
            && has_chess_move
            && !text.contains('"');
        // A FEN shows whether it is checkers or chess, but not whether sacrifices are allowed.
        let variant = match chosen {
            _ if text.is_empty() => return Pasted::Position { variant: chosen, fen: None },
            _ if is_checkers => Variant::Checkers,
            _ if !is_chess && is_bare_sacrifice_game => {
                return Pasted::Games(format!("[Variant \"Sacrifice\"] {text}"));
            }
            _ if !is_chess => return Pasted::Games(text.into()),
            Variant::Checkers => Variant::default(),
            chosen => chosen,
        };
        Pasted::Position { variant, fen: Some(text.into()) }
    }
}
