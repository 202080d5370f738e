//! A game's tags as they are gathered. One that is given twice may be a slip, or may belong to the next
//! game, since a game need have no moves.

use super::tags::{ROSTER, Tags};
use super::{MAX_TAGS, ReadError};

/// The tags that say what the other fields of a [`Document`](super::Document) do.
pub const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

pub struct Tag {
    pub line: u64,
    pub name: String,
    pub value: String,
    pub follows_blank_line: bool,
}

impl Tag {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn is_derived(&self) -> bool {
        DERIVED_TAGS.into_iter().any(|name| self.is(name)) || self.is("GameType") && self.value.len() <= 2
    }

    fn is_unknown(&self) -> bool {
        self.value.trim_matches(['?', '.', '-', '*', ' ']).is_empty()
    }

    /// What counts towards the limits. They leave out all that writing a game adds to it, so whatever is
    /// read can be read again.
    fn is_extra(&self) -> bool {
        !self.is_derived() && !ROSTER.iter().any(|(name, _)| self.is(name))
    }

    pub fn bytes(&self) -> usize {
        let is_added =
            self.is_derived() || ROSTER.iter().any(|&(name, unknown)| self.is(name) && self.value == unknown);
        if is_added { 0 } else { self.name.len() + self.value.len() }
    }
}

#[derive(Default)]
pub struct Header {
    tags: Vec<Tag>,
    /// The place of each tag whose name came before, with the place of that first one.
    repeats: Vec<(usize, usize)>,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name))
    }

    pub fn bytes(&self) -> usize {
        self.tags.iter().map(Tag::bytes).sum()
    }

    /// Past the limit a few more are kept, in case they turn out to be the next game's.
    pub fn push(&mut self, tag: Tag) {
        if self.tags.len() <= 3 * MAX_TAGS {
            let first = self.tags.iter().position(|own| own.is(&tag.name));
            self.repeats.extend(first.map(|first| (self.tags.len(), first)));
            self.tags.push(tag);
        }
    }

    /// Takes away the last tags, if they are another game's: they name both players again, or another event
    /// and position. After a blank line less will do: one player, the position, all that came before, or
    /// the event of a game that has its result or position.
    pub fn split_off_next_game(&mut self) -> Option<Vec<Tag>> {
        let &(first_repeat, first) = self.repeats.first()?;
        let repeats = |name: &str| self.repeats.iter().find(|&&(at, _)| self.tags[at].is(name));
        let differs = |&(at, first): &(usize, usize)| self.tags[at].value != self.tags[first].value;
        let after_blank = (first + 1..=first_repeat).rfind(|&at| self.tags[at].follows_blank_line);
        let is_next_game = match after_blank {
            Some(start) => {
                ["White", "Black", "FEN"].into_iter().any(|name| repeats(name).is_some())
                    || self.repeats.len() >= start
                    || repeats("Event").is_some()
                        && self.tags[..start].iter().any(|tag| tag.is("Result") || tag.is("FEN"))
            }
            None => {
                repeats("White").and(repeats("Black")).is_some() && self.repeats.iter().any(differs)
                    || ["Event", "FEN"].into_iter().all(|name| repeats(name).is_some_and(differs))
            }
        };
        let start = is_next_game.then(|| after_blank.unwrap_or(first_repeat))?;
        self.repeats.clear();
        Some(self.tags.split_off(start))
    }

    /// One value for each name. A second is kept under a name such as `Event2`, unless it would make
    /// another game of the moves.
    pub fn settle(&mut self) -> Result<Tags, ReadError> {
        for (at, first) in std::mem::take(&mut self.repeats) {
            let earlier = &self.tags[first];
            let later = &self.tags[at];
            let name = if later.is_unknown() || earlier.value == later.value {
                String::new()
            } else if earlier.is_unknown() {
                self.tags[first].value = later.value.clone();
                String::new()
            } else if later.is_derived() || later.is("GameType") {
                let cause = format!("the tag {:.40} is given twice, with two values", later.name);
                return Err(ReadError::at(later.line, cause));
            } else {
                let mut names = (2..).map(|number: usize| format!("{}{number}", later.name));
                names.find(|name| self.get(name).is_none()).unwrap_or_default()
            };
            self.tags[at].name = name;
        }
        self.tags.retain(|tag| !tag.name.is_empty());
        match self.tags.iter().filter(|tag| tag.is_extra()).nth(MAX_TAGS) {
            Some(surplus) => Err(ReadError::at(surplus.line, format!("there are over {MAX_TAGS} tags"))),
            None => Ok(Tags(self.tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect())),
        }
    }
}
