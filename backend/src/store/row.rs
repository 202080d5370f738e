//! Reading a row of the `games` table.

use anyhow::Context;
use arbiter::Game;
use arbiter::pgn::Document;
use engine::Color;
use model::{GameId, GameKind, Line, Outcome, Sides};
use rusqlite::Row;
use serde::de::DeserializeOwned;

use crate::players::{PlayerId, Visitor};
use crate::record::{Clock, EngineGame, FriendGame, Kind, Record, Transcript};

/// Selects whole games.
pub const SELECT: &str = "SELECT * FROM games LEFT JOIN documents USING (id)";
/// Selects enough to know each game's whole main line. The `moves` column has only the moves after the last
/// null move, so the text is read too when `length` is more than the number of those moves.
pub const SELECT_MAIN_LINE: &str = "
    SELECT rowid, *, iif(length > (moves != '') + length(moves) - length(replace(moves, ' ', '')),
        (SELECT pgn FROM documents WHERE id = games.id), NULL) AS pgn
    FROM games";

/// A game's row, copied out so that replaying its moves does not hold a connection. Names and JSON are still
/// text, because one damaged game must not fail the query for a whole list.
pub struct GameRow {
    pub id: GameId,
    pub names: Sides<Option<String>>,
    pub event: Option<String>,
    pub date: String,
    pub length: usize,
    pub player: PlayerId,
    pub is_replay: bool,
    revision: u64,
    resumed_ply: Option<usize>,
    occasion: Option<String>,
    kind: String,
    variant: String,
    start_fen: String,
    moves: String,
    outcome: String,
    winner: Option<String>,
    players: Sides<String>,
    clock: Option<String>,
    spent: u32,
    paused: bool,
    aid: Option<String>,
    seats: Sides<Option<PlayerId>>,
    owner_browser: Option<PlayerId>,
    watch_id: Option<String>,
    offers: Option<String>,
    declined: Option<String>,
    rematch: Option<String>,
    opening: String,
    import: Option<String>,
    pgn: Option<String>,
}

fn from_json<T: DeserializeOwned>(column: &str, json: &str) -> anyhow::Result<T> {
    serde_json::from_str(json).with_context(|| format!("bad {column}"))
}

fn from_optional_json<T: DeserializeOwned>(column: &str, json: &Option<String>) -> anyhow::Result<Option<T>> {
    json.as_deref().map(|json| from_json(column, json)).transpose()
}

impl GameRow {
    pub fn read(row: &Row) -> rusqlite::Result<GameRow> {
        Ok(GameRow {
            id: row.get::<_, String>("id")?.into(),
            names: Sides { white: row.get("white_name")?, black: row.get("black_name")? },
            event: row.get("event")?,
            date: row.get("date")?,
            length: row.get("length")?,
            revision: row.get("revision")?,
            player: row.get("player")?,
            is_replay: row.get("is_replay")?,
            resumed_ply: row.get("resumed_ply")?,
            occasion: row.get("occasion")?,
            owner_browser: row.get("owner_browser")?,
            kind: row.get("kind")?,
            variant: row.get("variant")?,
            start_fen: row.get("start_fen")?,
            moves: row.get("moves")?,
            outcome: row.get("outcome")?,
            winner: row.get("winner")?,
            players: Sides { white: row.get("white")?, black: row.get("black")? },
            clock: row.get("clock")?,
            spent: row.get("spent")?,
            paused: row.get("paused")?,
            aid: row.get("aid")?,
            seats: Sides { white: row.get("white_seat")?, black: row.get("black_seat")? },
            watch_id: row.get("watch_id")?,
            offers: row.get("offers")?,
            declined: row.get("declined")?,
            rematch: row.get("rematch")?,
            opening: row.get("opening")?,
            import: row.get("import")?,
            pgn: row.get("pgn")?,
        })
    }

    pub fn kind_name(&self) -> anyhow::Result<GameKind> {
        self.kind.parse().context("bad kind")
    }

    /// How the game stands, and who has won.
    pub fn result(&self) -> anyhow::Result<(Outcome, Option<Color>)> {
        let winner = self.winner.as_deref().map(str::parse).transpose().context("bad winner")?;
        Ok((self.outcome.parse().context("bad outcome")?, winner))
    }

    /// A guest may delete only a game that is theirs alone.
    pub fn may_be_deleted_by(&self, visitor: &Visitor) -> bool {
        let is_anothers =
            |seat: &Option<PlayerId>| seat.as_ref().is_some_and(|holder| *holder != visitor.player);
        visitor.is_owner()
            || self.player == visitor.player
                && self.occasion.is_none()
                && self.seats.find(is_anothers).is_none()
    }

    /// The main line as games, with a new game after each null move. The row must come from
    /// [`SELECT_MAIN_LINE`].
    pub fn main_line_parts(&self) -> anyhow::Result<Vec<Game>> {
        match &self.pgn {
            Some(pgn) => Ok(Document::parse(pgn)?.main_line_parts()),
            None => Ok(vec![self.game()?]),
        }
    }

    /// The whole game. For an imported game or an analysis, the row must come from [`SELECT`].
    pub fn record(&self) -> anyhow::Result<Record> {
        let game = self.game()?;
        let (outcome, winner) = self.result()?;
        let is_shown_by_the_board = outcome == Outcome::Ongoing || outcome.is_by_the_rules();
        Ok(Record {
            id: self.id.clone(),
            revision: self.revision,
            player: self.player.clone(),
            kind: self.kind(&game)?,
            game,
            names: self.names.clone(),
            ending: (!is_shown_by_the_board).then_some((outcome, winner)),
            date: Some(self.date.clone()),
            is_replay: self.is_replay,
            resumed_ply: self.resumed_ply,
            occasion: from_optional_json("occasion", &self.occasion)?,
        })
    }

    fn game(&self) -> anyhow::Result<Game> {
        let variant = self.variant.parse().map_err(anyhow::Error::msg)?;
        let moves = self.moves.split_whitespace().map(String::from).collect();
        Ok(Game::replay(&Line { variant, fen: Some(self.start_fen.clone()), moves })?)
    }

    fn kind(&self, game: &Game) -> anyhow::Result<Kind> {
        let clock =
            from_optional_json("clock", &self.clock)?.map(|clock| Clock { spent: self.spent, ..clock });
        Ok(match self.kind_name()? {
            GameKind::Engine => Kind::Engine(EngineGame {
                players: Sides {
                    white: from_json("white", &self.players.white)?,
                    black: from_json("black", &self.players.black)?,
                },
                clock,
                paused: self.paused,
                aid: self.aid.as_deref().map(str::parse).transpose().context("bad aid")?,
            }),
            GameKind::Board => Kind::Board { clock },
            GameKind::Friend => Kind::Friend(FriendGame {
                seats: self.seats.clone(),
                owner_browser: self.owner_browser.clone(),
                clock,
                watch_id: self.watch_id.clone().context("no watch_id")?.into(),
                offers: from_optional_json("offers", &self.offers)?.unwrap_or_default(),
                declined: from_optional_json("declined", &self.declined)?,
                rematch: self.rematch.clone().map(GameId::from),
            }),
            GameKind::Imported => {
                Kind::Imported { transcript: self.transcript(game)?, import: self.import.clone() }
            }
            GameKind::Analysis => Kind::Analysis(self.transcript(game)?),
        })
    }

    fn transcript(&self, game: &Game) -> anyhow::Result<Transcript> {
        Ok(Transcript {
            pgn: self.pgn.as_deref().context("its text is missing")?.into(),
            event: self.event.clone(),
            opening: self.opening.clone(),
            earlier_plies: self.length.saturating_sub(game.ply()),
        })
    }
}
