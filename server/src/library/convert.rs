//! Between stored games and PGN documents.

use app::model::{Item, Note, Outcome, Player, Sides, Snapshot, sign, without_commands};
use engine::Color;

use crate::access::Visitor;
use crate::describe;
use crate::games::Record;
use crate::pgn::{self, Document, Score, Step, Tags, Written};

pub fn record(document: Document, importer: &Visitor) -> Record {
    let text = document.to_string();
    let Document { tags, game, score, .. } = document;
    let verdict = match (score, describe::result(&game)) {
        (Score::Win(_), (Outcome::Checkmate, _)) => None,
        (Score::Draw, (outcome, None)) if outcome != Outcome::Ongoing => None,
        (Score::Win(winner), _) => Some((Outcome::Recorded, Some(winner))),
        (Score::Draw, _) => Some((Outcome::Recorded, None)),
        (Score::Unknown, _) => Some((Outcome::Unfinished, None)),
    };
    Record {
        names: Sides::from_fn(|color| tags.known(color.title()).map(String::from)),
        date: Some(tags.get("Date").unwrap_or_default().into()),
        event: tags.known("Event").map(String::from),
        opening: ["ECO", "Opening"]
            .into_iter()
            .filter_map(|name| tags.known(name))
            .collect::<Vec<_>>()
            .join(" "),
        verdict,
        pgn: Some(text.into()),
        ..Record::new(game, Sides::from_fn(|_| Player::Human), importer)
    }
}

/// A game that was played here, with each move's clock time as a comment.
pub fn document(record: &Record) -> Document {
    let mut tags = Tags::default();
    tags.push("Event", "Casual game");
    tags.push("Site", "Hoplite");
    tags.push("Date", record.date.as_deref().unwrap_or("????.??.??"));
    tags.push("Round", "-");
    for color in Color::ALL {
        tags.push(color.title(), record.title(color));
    }
    if let Some(clock) = &record.clock {
        tags.push("TimeControl", format!("{}+{}", clock.control.base, clock.control.increment));
    }
    match record.result().0 {
        Outcome::Timeout => tags.push("Termination", "time forfeit"),
        Outcome::Abandonment => tags.push("Termination", "abandoned"),
        _ => {}
    }
    let items = record.game.moves().iter().enumerate().flat_map(|(ply, &mv)| {
        let left = record.clock.as_ref().and_then(|clock| clock.times.get(ply)).map(|millis| millis / 1000);
        let time = left.map(|left| format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60));
        [Item::Move(Step::Move(mv))].into_iter().chain(time.map(Item::Comment))
    });
    Document {
        tags,
        start: record.game.positions()[0].clone(),
        game: record.game.clone(),
        items: items.collect(),
        score: record.score(),
    }
}

/// The whole main line comes from the text, since a stored game has only what follows a null move.
pub fn snapshot(document: Document) -> Snapshot {
    let mut depth = 0;
    let history: Vec<_> = (document.describe(|before, step| (before.clone(), step)).into_iter())
        .filter_map(|item| {
            depth += i32::from(item == Item::Open) - i32::from(item == Item::Close);
            let (Item::Move((before, step)), 0) = (item, depth) else { return None };
            Some(describe::step(&before, step))
        })
        .collect();
    Snapshot {
        start: describe::start(&document.start),
        ply: history.len(),
        history,
        notes: annotations(&document),
        tags: Some(document.tags.0),
        ..describe::game(&document.game)
    }
}

/// What is written after each move of the main line.
fn annotations(document: &Document) -> Vec<Note> {
    let items = document.describe(Written::of);
    let (mut notes, mut depth, mut opened_at) = (vec![Note::default()], 0, 0);
    for (index, item) in items.iter().enumerate() {
        let ply = notes.len() - 1;
        let note = &mut notes[ply];
        match (item, depth) {
            (Item::Move(_), 0) => notes.push(Note { ply: ply + 1, ..Note::default() }),
            (Item::Glyph(number), 0) => note.glyphs += &sign(*number),
            (Item::Comment(text), 0) => note.text += &format!("{} ", without_commands(text)),
            (Item::Open, _) => {
                (opened_at, depth) = (if depth == 0 { index + 1 } else { opened_at }, depth + 1);
            }
            (Item::Close, 1) => {
                let words = pgn::movetext(&items[opened_at..index], sign);
                note.text += &format!("({}) ", without_commands(&words.join(" ")).replace("{}", ""));
                depth = 0;
            }
            (Item::Close, _) => depth -= 1,
            _ => {}
        }
    }
    notes.iter_mut().for_each(|note| note.text = note.text.trim().into());
    notes.retain(|note| !note.glyphs.is_empty() || !note.text.is_empty());
    notes
}
