//! A tournament's downloads: its games, and its crosstable.

use arbiter::pgn::Score;
use model::{ApiError, GameResult, Occasion, Sides, TournamentGame, Variant, file_stem};

use super::games::ballot_of;
use super::tournaments;
use crate::caller::Caller;
use crate::record::{Kind, Record, text};

/// A file's text, and what its name is made from.
pub struct TournamentFile {
    pub stem: String,
    pub variant: Variant,
    pub text: String,
}

fn file(tournament: &model::Tournament, text: String) -> TournamentFile {
    let stem = file_stem([None, None], Some(&tournament.name), None);
    TournamentFile { stem, variant: tournament.settings.terms.variant, text }
}

/// Every game as PGN or PDN, with the result that counts. A game on a real board has no moves.
pub fn games(caller: &Caller, id: &str) -> Result<TournamentFile, ApiError> {
    let tournament = tournaments::get(caller, id)?;
    let variant = tournament.settings.terms.variant;
    let state = caller.clubhouse.state()?;
    let stored_tournament = &state.tournament(id)?.tournament;
    let mut all = String::new();
    for (pairings, round) in tournament.rounds.iter().zip(1..) {
        for (pairing, board) in pairings.iter().zip(1..).filter(|(pairing, _)| pairing.black.is_some()) {
            // A damaged game still has its result.
            let stored = pairing.game.as_ref().and_then(|game| caller.store.load(game).ok().flatten());
            let mut record = stored.unwrap_or_else(|| {
                let place = TournamentGame {
                    id: id.into(),
                    name: tournament.name.clone(),
                    round,
                    board,
                    first_move: 0,
                };
                let blank = Record::new(
                    Kind::Board { clock: None },
                    super::games::start(tournament.settings.terms, ballot_of(stored_tournament, round)),
                    caller.store.owner().clone(),
                );
                let date = stored_tournament.dates.get(round - 1).cloned();
                Record { occasion: Some(Occasion::Tournament(place)), date, ..blank }
            });
            record.names = Sides { white: Some(pairing.white.clone()), black: pairing.black.clone() };
            let mut document = text::document(&record);
            document.score = match pairing.result {
                None | Some(GameResult::BothForfeited) => Score::Unknown,
                Some(result) => Score::of(variant, result.winner()),
            };
            all += &document.to_string();
        }
    }
    Ok(file(&tournament, all))
}

/// The crosstable as CSV, with a row for each player.
pub fn crosstable(caller: &Caller, id: &str) -> Result<TournamentFile, ApiError> {
    /// A spreadsheet reads the file as UTF-8 only if it begins with this.
    const BYTE_ORDER_MARK: &str = "\u{feff}";
    let tournament = tournaments::get(caller, id)?;
    let rounds = (1..=tournament.rounds.len()).map(|round| format!("Round {round}"));
    let headings = ["No", "Rank", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Wins"].map(String::from);
    let mut rows = vec![Vec::from_iter(headings.into_iter().chain(rounds))];
    for ((entry, cells), row) in tournament.standings.iter().zip(tournament.crosstable()).zip(1_usize..) {
        let place = [
            row.to_string(),
            entry.rank.map(|rank| rank.to_string()).unwrap_or_default(),
            as_text(&entry.name),
        ];
        let figures = [entry.points, entry.buchholz, entry.sonneborn_berger].map(|points| points.to_string());
        rows.push(place.into_iter().chain(figures).chain([entry.wins.to_string()]).chain(cells).collect());
    }
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("the rows have one length, and are in memory");
    let bytes = writer.into_inner().expect("the rows are in memory");
    Ok(file(&tournament, String::from_utf8_lossy(&bytes).into()))
}

/// Keeps a spreadsheet from reading a name as a formula, a number or a date. An apostrophe marks a cell as text.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.into() } else { format!("'{name}") }
}
