//! Collects a game's tags. A tag that is given twice may be a mistake. It may also belong to the next game,
//! because a game need not have any moves.

use super::error::ReadError;
use super::limits::MAX_TAGS;
use super::tags::{ROSTER, Tags};

/// The tags that a document does not keep, because they are written from its other fields.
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

    /// Whether this tag counts towards the limit on tags. The limits ignore everything that the writer adds
    /// to a game, so that any game that was read can be written and read again.
    fn is_extra(&self) -> bool {
        !self.is_derived() && !ROSTER.iter().any(|(name, _)| self.is(name))
    }

    /// The bytes that this tag counts towards the limit on a game's size.
    pub fn bytes(&self) -> usize {
        let is_added =
            self.is_derived() || ROSTER.iter().any(|&(name, unknown)| self.is(name) && self.value == unknown);
        if is_added { 0 } else { self.name.len() + self.value.len() }
    }
}

#[derive(Default)]
pub struct Header {
    tags: Vec<Tag>,
    /// The index of each tag that repeats a name, with the index of the first tag of that name.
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

    /// Adds a tag. Some tags beyond the limit are kept, because they may turn out to be the next game's.
    pub fn push(&mut self, tag: Tag) {
        if self.tags.len() <= 3 * MAX_TAGS {
            let first = self.tags.iter().position(|own| own.is(&tag.name));
            if let Some(first) = first {
                self.repeats.push((self.tags.len(), first));
            }
            self.tags.push(tag);
        }
    }

    /// Removes and returns the last tags, if they belong to the next game.
    ///
    /// With no blank line before them, they must name both players again, or give another event and another
    /// FEN. After a blank line, it is enough that they repeat one of these:
    /// - a player or the FEN;
    /// - every earlier tag;
    /// - the event, if the earlier tags include a result or a FEN.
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
        if !is_next_game {
            return None;
        }
        let start = after_blank.unwrap_or(first_repeat);
        self.repeats.clear();
        Some(self.tags.split_off(start))
    }

    /// Returns the tags with one value for each name. A second value is kept under a name such as `Event2`.
    /// Two values for a tag that affects the game itself, such as `FEN`, are an error.
    pub fn resolve_repeats(&mut self) -> Result<Tags, ReadError> {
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
