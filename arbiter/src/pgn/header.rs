//! Collects a game's tags. A tag that is given twice may be a mistake. It may also belong to the next game,
//! because a game need not have any moves.

use super::error::ReadError;
use super::limits::MAX_TAGS;
use super::tags::{ROSTER, Tags};

/// The tags that a document does not keep, because they are written from its other fields.
pub const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// The tags that say something about one game. Any others may be only the title above a list of games.
const GAME_TAGS: [&str; 8] = ["White", "Black", "Red", "P1", "Result", "FEN", "Variant", "GameType"];

#[derive(Clone)]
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
        is_derived(&self.name, &self.value)
    }

    fn is_about_a_game(&self) -> bool {
        GAME_TAGS.into_iter().any(|name| self.is(name))
    }

    fn is_unknown(&self) -> bool {
        self.value.trim_matches(['?', '.', '-', '*', ' ']).is_empty()
    }

    /// Whether this tag counts towards the limit on tags. The limits ignore everything that the writer adds
    /// to a game, so that any game that was read can be written and read again.
    fn is_extra(&self) -> bool {
        !self.is_derived() && !ROSTER.iter().any(|(name, _)| self.is(name))
    }

    pub fn bytes(&self) -> usize {
        tag_bytes(&self.name, &self.value)
    }
}

fn is_derived(name: &str, value: &str) -> bool {
    DERIVED_TAGS.into_iter().any(|derived| derived.eq_ignore_ascii_case(name))
        || name.eq_ignore_ascii_case("GameType") && value.len() <= 2
}

/// The bytes that a tag counts towards the limit on a game's size.
pub fn tag_bytes(name: &str, value: &str) -> usize {
    let is_added = is_derived(name, value)
        || ROSTER.iter().any(|&(listed, unknown)| listed.eq_ignore_ascii_case(name) && value == unknown);
    if is_added { 0 } else { name.len() + value.len() }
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

    pub fn is_title(&self) -> bool {
        !self.is_empty() && !self.tags.iter().any(Tag::is_about_a_game)
    }

    pub fn first(&self) -> Option<&Tag> {
        self.tags.first()
    }

    /// Copies every tag but those of one name.
    pub fn without(&self, name: &str) -> impl Iterator<Item = Tag> {
        self.tags.iter().filter(move |tag| !tag.is(name)).cloned()
    }

    pub fn remove(&mut self, name: &str) {
        let kept = Vec::from_iter(self.without(name));
        *self = Header::default();
        kept.into_iter().for_each(|tag| self.push(tag));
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
    /// - every earlier tag, unless those are only a title;
    /// - the event, if the earlier tags include a result or a FEN.
    pub fn split_off_next_game(&mut self) -> Option<Vec<Tag>> {
        let &(first_repeat, first) = self.repeats.first()?;
        let repeats = |name: &str| self.repeats.iter().find(|&&(at, _)| self.tags[at].is(name));
        let differs = |&(at, first): &(usize, usize)| self.tags[at].value != self.tags[first].value;
        let after_blank = (first + 1..=first_repeat).rfind(|&at| self.tags[at].follows_blank_line);
        let is_next_game = match after_blank {
            Some(start) => {
                ["White", "Black", "FEN"].into_iter().any(|name| repeats(name).is_some())
                    || self.repeats.len() >= start && self.tags[..start].iter().any(Tag::is_about_a_game)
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
        // A title ends at a blank line. Where the game's own tags repeat it, theirs is the first value.
        let first_of_game = self.tags.iter().position(Tag::is_about_a_game).unwrap_or(0);
        let title_end =
            (0..=first_of_game).rfind(|&at| self.tags.get(at).is_some_and(|tag| tag.follows_blank_line));
        for (at, first) in std::mem::take(&mut self.repeats) {
            if title_end.is_some_and(|end| first < end && end <= at) {
                self.tags.swap(first, at);
            }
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
