//! Phrases that the coach uses in every game.

use engine::Color;
use model::Proof;

/// Writes a move with its number, as in `12. e5`. A reply is plain `Nf6`, or `12… Nf6` if it opens a line.
pub fn numbered(number: u32, is_reply: bool, opens_line: bool, notation: &str) -> String {
    match (is_reply, opens_line) {
        (false, _) => format!("{number}.\u{a0}{notation}"),
        (true, true) => format!("{number}…\u{a0}{notation}"),
        (true, false) => notation.into(),
    }
}

/// Writes a count in words, such as "a rook" or "two pairs".
pub fn counted(count: usize, noun: &str) -> String {
    const NUMBERS: [&str; 9] = ["no", "a", "two", "three", "four", "five", "six", "seven", "eight"];
    let number = NUMBERS.get(count).map_or_else(|| count.to_string(), |&word| word.into());
    format!("{number} {noun}{}", if count > 1 { "s" } else { "" })
}

/// Joins words as in "a, b and c". Returns `None` if there are none.
pub fn listed(mut items: Vec<String>) -> Option<String> {
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}

/// Says how a move has changed the result of an ending that the tables know.
pub fn spoiled_ending(best: Option<Proof>, played: Option<Proof>) -> Option<&'static str> {
    Some(match (best, played?) {
        (Some(Proof::Win), Proof::Draw) => "This throws away the win: the ending is now a draw",
        (Some(Proof::Win), Proof::Loss) => "This turns a won ending into a lost one",
        (Some(Proof::Draw), Proof::Loss) => "This loses an ending that was a draw",
        (None, Proof::Loss) => "This leads to a lost ending",
        (None, Proof::Draw) => "This leads to an ending that is a draw",
        _ => return None,
    })
}

/// Recommends the better move. `purpose` is what that move does, as in "takes the open e-file".
pub fn advice(better: &str, proof: Option<Proof>, purpose: Option<String>) -> String {
    let claim = match proof {
        Some(Proof::Win) => "The way to win was",
        Some(Proof::Draw) => "The way to draw was",
        Some(Proof::Loss) | None => "Better was",
    };
    purpose
        .map_or_else(|| format!("{claim} {better}."), |purpose| format!("{claim} {better}, which {purpose}."))
}

/// Says what a side intends. Each step is a move, after the reply to the last step, and what that move does, if anything can be said of it.
pub fn plan(
    side: Color,
    moves_first: bool,
    steps: impl Iterator<Item = (String, Option<String>)>,
) -> Option<String> {
    let verb = if moves_first { "play" } else { "answer" };
    let mut sentences = steps.enumerate().map(|(index, (mv, purpose))| {
        let lead = if index == 0 { format!("{} can {verb}", side.title()) } else { "Then come".into() };
        purpose.map_or_else(|| format!("{lead} {mv}."), |purpose| format!("{lead} {mv}, which {purpose}."))
    });
    let first = sentences.next()?;
    Some(sentences.fold(first, |text, next| format!("{text} {next}")))
}
