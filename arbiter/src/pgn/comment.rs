//! The layout of a comment. Programs wrap long comments, and people break them into paragraphs and lists.
//! Reading undoes the wrapping, but keeps every line break of a comment that a person has laid out.

use super::tags::begins_tag;
use super::words::begins_moves;

/// No program wraps lines at less than this width. A line that had room for the next word was ended on
/// purpose.
const NARROWEST_WRAP: usize = 60;

/// Returns a comment in the form that is stored, or `None` if it is blank. `column` is the comment's byte
/// offset in its first line.
pub fn tidy(text: &str, column: usize) -> Option<String> {
    let mut lines: Vec<(String, usize)> = Vec::new();
    for (line, index) in text.split('\n').zip(0_usize..) {
        let words =
            line.split(|c: char| c.is_ascii_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        // PGN cannot escape a closing brace, so it becomes a full-width one. A `;` comment could hold a real
        // brace, but other programs do not read those comments.
        let tidied = words.collect::<Vec<_>>().join(" ").replace('}', "｝");
        let width =
            line.len() + if index == 0 { column } else { 0 } - usize::from(is_indented_for_safety(line));
        // A command such as `[%clk 0:05:00]` is no line of prose. A tag that a brace follows would be read back
        // as the start of the next game.
        let cannot_begin_line = model::without_commands(&tidied).len() < tidied.len()
            && tidied.starts_with("[%")
            || begins_tag(&tidied) && text.contains('{');
        if cannot_begin_line {
            lines.pop_if(|(last, _)| last.is_empty());
        }
        match lines.last_mut() {
            Some((last, last_width)) if cannot_begin_line => {
                last.extend([" ", &tidied]);
                *last_width += 1 + width;
            }
            None if tidied.is_empty() => {}
            Some((last, _)) if last.is_empty() && tidied.is_empty() => {}
            _ => lines.push((tidied, width)),
        }
    }
    lines.pop_if(|(last, _)| last.is_empty());
    let ends_early = |pair: &[(String, usize)]| {
        pair[0].0.is_empty()
            || pair[0].1 + 1 + pair[1].0.split(' ').next().map_or(0, str::len) < NARROWEST_WRAP
    };
    let is_laid_out =
        lines.windows(2).any(ends_early) || lines.iter().filter(|(line, _)| is_list_item(line)).count() > 1;
    let lines = Vec::from_iter(lines.into_iter().map(|(line, _)| line));
    Some(lines.join(if is_laid_out { "\n" } else { " " })).filter(|text| !text.is_empty())
}

/// At the start of a line, other programs take `[` for a tag, and `%` for a line to ignore.
pub const UNSAFE_LINE_STARTS: [char; 2] = ['[', '%'];

/// Whether a line begins with the space that the writer puts before an unsafe start.
fn is_indented_for_safety(line: &str) -> bool {
    line.strip_prefix(' ').is_some_and(|rest| rest.starts_with(UNSAFE_LINE_STARTS))
}

fn is_list_item(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(first, _)| is_list_marker(first)) && !begins_moves(line)
}

/// Whether a word marks an item of a list, as `-`, `2.`, `b)` and `[1]` do.
pub fn is_list_marker(word: &str) -> bool {
    let is_label = |label: &str| label.parse::<u8>().is_ok() || label.len() == 1;
    matches!(word, "-" | "–" | "*" | "•")
        || word.trim_start_matches('[').strip_suffix(['.', ')', ']']).is_some_and(is_label)
}
