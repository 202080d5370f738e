//! Builds a document from the list of items that the analysis board sends.

use model::{GameText, Item};

use super::document::Document;
use super::error::ReadError;
use super::header::Tag;
use super::raw_game::RawGame;
use super::token::Token;
use super::{comment, tags};

impl Document {
    /// Checks a game that comes as a list of items, by the same rules as a game that comes as text.
    pub fn assemble(GameText { variant, fen, tags, result, items }: GameText) -> Result<Document, ReadError> {
        let mut game = RawGame::default();
        let derived = [("Variant", Some(variant.to_string())), ("FEN", fen), ("Result", result)];
        for (name, value) in
            derived.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).chain(tags)
        {
            if !tags::is_name(&name) {
                return Err(ReadError::at(1, format!("'{name:.40}' cannot be the name of a tag")));
            }
            game.add_tag(Tag { line: 1, name, value, follows_blank_line: false });
        }
        for item in items {
            match item {
                Item::Move(text) => game.push(1, Token::Move(text)),
                Item::Glyph(number) => game.push(1, Token::Glyph(number)),
                Item::Comment(text) => {
                    if let Some(text) = comment::tidy(&text, 1) {
                        game.push(1, Token::Comment(text));
                    }
                }
                Item::Open => game.open(1),
                Item::Close => game.close(1),
            }
        }
        game.check(variant).map(|checked| checked.document)
    }
}
