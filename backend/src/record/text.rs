//! Converting between stored games and PGN documents.

use arbiter::pgn::{self, Document, ReadError, Score, Tags, WrittenMove};
use engine::Color;
use model::{ApiError, ErrorKind, Item, Note, Outcome, Sides, Snapshot, sign, without_commands};
use unicode_normalization::UnicodeNormalization;

use super::{Kind, Record, Transcript};
use crate::players::PlayerId;

/// The `Site` of a game that was played here.
pub const SITE: &str = "Hoplite";

/// Cuts a tag's value to as much as a list shows and searches, and joins accents to their letters so that names
/// compare equal. The game's text keeps the value as it was.
pub fn label(value: &str) -> String {
    const MAX_LETTERS: usize = 200;
    value.nfc().take(MAX_LETTERS).collect()
}

/// The players' ratings in the text of a stored game. Hoplite wrote that text, so each tag begins a line.
pub fn ratings(pgn: &str) -> Sides<Option<i32>> {
    Sides::from_fn(|color| {
        let start = format!("[{}Elo \"", color.title());
        let mut tags = pgn.lines().take_while(|line| line.starts_with('['));
        let value = tags.find_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]"))?;
        value.trim().parse().ok().filter(|&rating| rating > 0)
    })
}

/// The record of a game that exists as text. `kind` says whether it is an import or an analysis.
pub fn record(document: Document, player: PlayerId, kind: impl FnOnce(Transcript) -> Kind) -> Record {
    let pgn = document.to_string().into();
    let earlier_plies = document.length() - document.game.ply();
    let Document { tags, game, score, .. } = document;
    let (outcome, winner) = game.result();
    let ending = match score {
        Score::Unknown => Some((Outcome::Unfinished, None)),
        _ if outcome != Outcome::Ongoing && score == Score::of(game.variant(), winner) => None,
        _ => Some((Outcome::Recorded, score.winner(game.variant()))),
    };
    let opening =
        Vec::from_iter(["ECO", "Opening"].into_iter().filter_map(|name| tags.known(name).map(label)));
    let transcript =
        Transcript { pgn, event: tags.known("Event").map(label), opening: opening.join(" "), earlier_plies };
    let date = tags.known("Date").or(tags.known("UTCDate")).or(tags.get("Date")).unwrap_or_default();
    Record {
        names: Sides::from_fn(|color| tags.known(color.title()).map(label)),
        date: Some(label(date)),
        ending,
        ..Record::new(kind(transcript), game, player)
    }
}

pub fn damaged(error: &ReadError) -> ApiError {
    ErrorKind::Internal.because(format!("The game is damaged: {error}."))
}

impl Record {
    pub fn document(&self) -> Result<Document, ReadError> {
        self.transcript().map_or_else(|| Ok(document(self)), |transcript| Document::parse(&transcript.pgn))
    }

    /// The document, or the error for a request that needs it.
    pub fn readable_document(&self) -> Result<Document, ApiError> {
        self.document().map_err(|error| damaged(&error))
    }

    pub fn to_pgn(&self) -> String {
        self.transcript().map_or_else(|| document(self).to_string(), |transcript| transcript.pgn.to_string())
    }
}

/// A game that was played here, with each move's clock time as a comment.
pub fn document(record: &Record) -> Document {
    let mut tags = Tags::default();
    let other_event = if record.occasion.is_some() { "Club game" } else { "Casual game" };
    tags.push("Event", record.tournament().map_or(other_event, |tournament| &tournament.name));
    tags.push("Site", SITE);
    tags.push("Date", record.date.as_deref().unwrap_or("????.??.??"));
    tags.push(
        "Round",
        record.tournament().map_or("-".into(), |game| format!("{}.{}", game.round, game.board)),
    );
    for color in Color::ALL {
        tags.push(color.title(), record.title(color));
    }
    if let Some(clock) = record.clock() {
        tags.push("TimeControl", format!("{}+{}", clock.control.base, clock.control.increment));
    }
    match record.result().0 {
        Outcome::Timeout => tags.push("Termination", "time forfeit"),
        Outcome::Abandonment | Outcome::Forfeit => tags.push("Termination", "abandoned"),
        Outcome::Adjudication => tags.push("Termination", "adjudication"),
        _ => {}
    }
    let items = (0..record.ply()).flat_map(|ply| {
        let left = record.clock().and_then(|clock| clock.times.get(ply)).map(|millis| millis / 1000);
        let time = left.map(|left| format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60));
        [Item::Move(WrittenMove::of(&record.game, ply))].into_iter().chain(time.map(Item::Comment))
    });
    Document {
        tags,
        start: record.game.position(0).begin(),
        game: record.game.clone(),
        items: items.collect(),
        score: record.score(),
    }
}

/// The snapshot of a transcript. The main line comes from the text, as a record has only what follows a null
/// move.
pub fn snapshot(document: Document) -> Snapshot {
    let mut depth = 0;
    let on_the_main_line = |item: Item<_>| {
        match item {
            Item::Open => depth += 1,
            Item::Close => depth -= 1,
            _ => {}
        }
        if let (Item::Move(mv), 0) = (item, depth) { Some(mv) } else { None }
    };
    let history: Vec<_> = document.described().into_iter().filter_map(on_the_main_line).collect();
    Snapshot {
        start: document.start.start(),
        ply: history.len(),
        history,
        notes: annotations(&document),
        opening: document.main_line_parts()[0].opening().map(Into::into),
        tags: Some(document.tags.0),
        ..document.game.snapshot()
    }
}

/// What is written after each move of the main line.
fn annotations(document: &Document) -> Vec<Note> {
    let items = &document.items;
    let mut notes = vec![Note::default()];
    let mut depth = 0;
    let mut opened_at = 0;
    for (index, item) in items.iter().enumerate() {
        let ply = notes.len() - 1;
        let note = &mut notes[ply];
        match (item, depth) {
            (Item::Move(_), 0) => notes.push(Note { ply: ply + 1, ..Note::default() }),
            (Item::Glyph(number), 0) => note.glyphs += &sign(*number),
            (Item::Comment(text), 0) => note.text += &format!("{} ", without_commands(text)),
            (Item::Open, _) => {
                if depth == 0 {
                    opened_at = index + 1;
                }
                depth += 1;
            }
            (Item::Close, 1) => {
                let line = pgn::movetext(&items[opened_at..index], sign);
                note.text += &format!("({}) ", without_commands(&line).replace("{}", ""));
                depth = 0;
            }
            (Item::Close, _) => depth -= 1,
            _ => {}
        }
    }
    for note in &mut notes {
        note.text = note.text.trim().into();
    }
    notes.retain(|note| !note.glyphs.is_empty() || !note.text.is_empty());
    notes
}
