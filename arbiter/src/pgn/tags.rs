//! Tag pairs, such as `[White "Réti"]`.

/// The tags that every game is written with, before `Result`, with their values for "unknown".
pub const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The value, unless it is one of PGN's ways of saying that nobody knows.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.trim_matches(['?', '.', '-', ' ']).is_empty())
    }

    pub fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter)
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_letter)
}

/// Whether a text begins as a tag pair does: a bracket, a name and a quote.
pub fn begins_tag(text: &str) -> bool {
    name_and_rest(text).is_some()
}

/// The name, the quote that will close the value, and the text after the opening quote.
fn name_and_rest(text: &str) -> Option<(&str, char, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|letter: char| !is_name_letter(letter))?);
    let mut rest = rest.trim_start().chars();
    // Word processors curl the quotes.
    let closing = match rest.next()? {
        '"' => '"',
        '“' | '”' => '”',
        '„' => '“',
        _ => return None,
    };
    (!name.is_empty()).then_some((name, closing, rest.as_str()))
}

/// Reads the tag pair at the start of a line, and returns its name, its value and the rest of the line.
///
/// Programs often forget to escape quotes and backslashes. So the value ends only at a quote before a
/// bracket, and an escaped one will do if there is no other.
pub fn read_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, closing, body) = name_and_rest(text)?;
    let mut value = String::new();
    let mut fallback = None;
    let mut letters = body.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        let after = |at: usize| body[at + closing.len_utf8()..].trim_start().strip_prefix(']');
        if letter == '\\'
            && let Some((at, escaped)) = letters.next_if(|(_, next)| matches!(next, '"' | '\\'))
        {
            if escaped == closing {
                fallback = after(at).map(|rest| (value.len(), rest)).or(fallback);
                if after(at).is_some_and(|rest| begins_tag(rest.trim_start())) {
                    break;
                }
            }
            value.push(escaped);
        } else if letter == closing
            && let Some(rest) = after(at)
        {
            return Some((name, value, rest));
        } else {
            value.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    fallback.map(|(length, rest)| (name, format!("{}\\", &value[..length]), rest))
}
