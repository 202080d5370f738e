//! Parses one line of UCI input into a command.

use std::time::Duration;

use engine::search::{Clock, Limits, MAX_DEPTH};
use engine::{Color, Game, Position, Variant};

#[derive(Debug, PartialEq)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    /// A `position` command that cannot be parsed, with the reason.
    BadPosition(String),
    Go(Go),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Bench(Option<u32>),
    /// A blank line, or a valid command that this engine has no use for.
    Ignored,
}

/// The arguments of `go`. Times are in milliseconds, and signed because a GUI's clock can run out.
#[derive(Debug, Default, PartialEq)]
pub struct Go {
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<String>,
    /// A message for each argument that could not be parsed. The search goes ahead, since every `go` needs an
    /// answer.
    pub errors: Vec<String>,
    time: [Option<i64>; 2],
    increment: [Option<i64>; 2],
    moves_to_go: Option<i64>,
    move_time: Option<i64>,
    depth: Option<i64>,
    nodes: Option<i64>,
    mate: Option<i64>,
}

impl Command {
    /// Parses a line. Unknown words before a command are skipped, as the protocol requires.
    pub fn parse(line: &str) -> Result<Command, String> {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        match (0..words.len()).find_map(|at| Command::from_words(words[at], &words[at + 1..])) {
            Some(command) => command,
            None if words.is_empty() => Ok(Command::Ignored),
            None => Err(format!("unknown command '{:.40}'", words[0])),
        }
    }

    fn from_words(name: &str, arguments: &[&str]) -> Option<Result<Command, String>> {
        Some(match (name, arguments) {
            ("uci", _) => Ok(Command::Uci),
            ("isready", _) => Ok(Command::IsReady),
            ("ucinewgame", _) => Ok(Command::NewGame),
            ("setoption", _) => set_option(arguments),
            ("position", _) => Ok(position(arguments).unwrap_or_else(Command::BadPosition)),
            ("go", ["perft", rest @ ..]) => depth(rest.first().unwrap_or(&"")).map(Command::Perft),
            ("go", _) => Ok(Command::Go(Go::parse(arguments))),
            ("stop", _) => Ok(Command::Stop),
            ("ponderhit", _) => Ok(Command::PonderHit),
            ("quit", _) => Ok(Command::Quit),
            ("d", _) => Ok(Command::Display),
            ("eval", _) => Ok(Command::Eval),
            ("bench", []) => Ok(Command::Bench(None)),
            ("bench", [text, ..]) => depth(text).map(Some).map(Command::Bench),
            ("debug" | "register", _) => Ok(Command::Ignored),
            _ => return None,
        })
    }
}

fn depth(text: &str) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
    depth.ok_or_else(|| format!("the depth must be a number from 1 to {MAX_DEPTH}, not '{text}'"))
}

/// The words before and after the first `keyword`.
fn split_at<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|word| *word == keyword) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

fn set_option(arguments: &[&str]) -> Result<Command, String> {
    match split_at(arguments, "value") {
        (["name", name @ ..], value) => {
            Ok(Command::SetOption { name: name.join(" "), value: value.join(" ") })
        }
        _ => Err("setoption needs 'name'".into()),
    }
}

fn position(arguments: &[&str]) -> Result<Command, String> {
    let (start, moves) = split_at(arguments, "moves");
    let fen = match start {
        // Unknown words are skipped. But skipping moves that lack the `moves` keyword would set up the wrong
        // position.
        ["startpos", rest @ ..] if !rest.iter().any(|word| word.contains(char::is_numeric)) => None,
        ["fen", fields @ ..] => Some(fields.join(" ")),
        _ => return Err("position needs 'startpos' or 'fen FEN', and then 'moves' before any moves".into()),
    };
    Ok(Command::Position { fen, moves: moves.iter().map(|&text| text.into()).collect() })
}

/// Builds the game that a `position` command describes.
pub fn read_game(variant: Variant, fen: Option<&str>, moves: &[String]) -> Result<Game, String> {
    let mut game = Game::new(match fen {
        Some(fen) => Position::from_fen(fen, variant).map_err(|error| format!("invalid FEN: {error}"))?,
        None => Position::start(variant),
    });
    for text in moves {
        let played = game.position().parse_uci(text).and_then(|mv| Ok(game.play(mv)?));
        played.map_err(|error| format!("illegal move '{text:.24}': {error}"))?;
    }
    Ok(game)
}

impl Go {
    fn parse(arguments: &[&str]) -> Go {
        let mut go = Go::default();
        let mut is_listing_moves = false;
        let mut words = arguments.iter().copied().peekable();
        while let Some(word) = words.next() {
            if let Some(field) = go.numeric_field(word) {
                // Some bots send fractions. An unreadable limit counts as 0, so that the search cannot run
                // for ever.
                let number = words
                    .next_if(|text| text.parse::<f64>().is_ok())
                    .and_then(|text| text.parse::<f64>().ok());
                *field = Some(number.unwrap_or(0.0) as i64);
                if number.is_none() {
                    go.errors.push(format!("'{word}' needs a number"));
                }
            } else if word == "infinite" {
                go.infinite = true;
            } else if word == "ponder" {
                go.ponder = true;
            } else if is_listing_moves {
                go.search_moves.push(word.into());
                continue;
            }
            is_listing_moves = word == "searchmoves";
        }
        go
    }

    /// The field that a keyword sets, if the keyword takes a number.
    fn numeric_field(&mut self, keyword: &str) -> Option<&mut Option<i64>> {
        Some(match keyword {
            "wtime" => &mut self.time[Color::White.index()],
            "btime" => &mut self.time[Color::Black.index()],
            "winc" => &mut self.increment[Color::White.index()],
            "binc" => &mut self.increment[Color::Black.index()],
            "movestogo" => &mut self.moves_to_go,
            "movetime" => &mut self.move_time,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            _ => return None,
        })
    }

    /// The search limits for the side to move. `overhead` is the delay that the GUI may add to each move.
    pub fn limits(&self, mover: Color, overhead: Duration) -> Limits {
        let count = |number: i64| number.max(0).unsigned_abs();
        let small = |number: i64| u32::try_from(count(number)).unwrap_or(u32::MAX);
        let millis = |number: i64| Duration::from_millis(count(number));
        let mut limits = Limits::default();
        limits.depth = self.depth.map(small);
        limits.nodes = self.nodes.map(count);
        limits.mate = self.mate.map(small);
        limits.time = self.move_time.map(millis);
        limits.move_overhead = overhead;
        limits.clock = self.time[mover.index()].map(|time| Clock {
            remaining: millis(time),
            increment: self.increment[mover.index()].map_or(Duration::ZERO, millis),
            moves_to_go: self.moves_to_go.map(small).filter(|&moves| moves > 0),
        });
        limits
    }
}
