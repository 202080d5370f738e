//! The UCI options: how they are announced and read.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use engine::Variant;
use engine::eval::Network;
use engine::search::Level;

/// An option that holds a whole number.
struct Spin {
    name: &'static str,
    default: i64,
    min: i64,
    max: i64,
}

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

/// Another name for the `chess` variant. Cute Chess sets the variant only if the engine lists this name.
const STANDARD: &str = "standard";

/// How UCI writes an empty string.
const NO_FILE: &str = "<empty>";

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MEGABYTES as i64, min: 1, max: 16_384 };
const OVERHEAD: Spin =
    Spin { name: "Move Overhead", default: DEFAULT_OVERHEAD.as_millis() as i64, min: 0, max: 5_000 };
const THREADS: Spin = Spin { name: "Threads", default: 1, min: 1, max: 256 };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 256 };
const TOP_LEVEL: i64 = Level::TOP.number() as i64;
const SKILL: Spin = Spin { name: "Skill Level", default: TOP_LEVEL, min: 0, max: TOP_LEVEL };

impl Spin {
    fn announcement(&self) -> String {
        format!(
            "option name {} type spin default {} min {} max {}",
            self.name, self.default, self.min, self.max
        )
    }

    fn read(&self, text: &str) -> Result<i64, String> {
        let number = text.parse().ok().filter(|number| (self.min..=self.max).contains(number));
        number.ok_or_else(|| format!("{} must be from {} to {}, not '{text}'", self.name, self.min, self.max))
    }
}

/// The `option` lines that answer the `uci` command.
pub fn announcements() -> Vec<String> {
    let variants: String = Variant::ALL.iter().map(|variant| format!(" var {variant}")).collect();
    vec![
        format!("option name UCI_Variant type combo default {}{variants} var {STANDARD}", Variant::default()),
        HASH.announcement(),
        THREADS.announcement(),
        MULTI_PV.announcement(),
        "option name Clear Hash type button".into(),
        "option name Ponder type check default false".into(),
        OVERHEAD.announcement(),
        SKILL.announcement(),
        "option name OwnBook type check default false".into(),
        "option name UCI_ShowWDL type check default false".into(),
        "option name Use NNUE type check default true".into(),
        format!("option name EvalFile type string default {NO_FILE}"),
    ]
}

/// The option and value of a valid `setoption` command.
pub enum Setting {
    Variant(Variant),
    HashMegabytes(usize),
    ClearHash,
    Threads(usize),
    Lines(usize),
    /// Changes nothing. The option exists to tell the GUI that it may send `go ponder`.
    Ponder,
    Overhead(Duration),
    Skill(Level),
    OwnBook(bool),
    ShowWdl(bool),
    UseNetwork(bool),
    /// The network from `EvalFile`, or `None` for the built-in networks.
    Network(Option<Arc<Network>>),
}

impl Setting {
    pub fn parse(name: &str, value: &str) -> Result<Setting, String> {
        Ok(match name.to_lowercase().as_str() {
            "ownbook" => Setting::OwnBook(read_bool("OwnBook", value)?),
            "uci_showwdl" => Setting::ShowWdl(read_bool("UCI_ShowWDL", value)?),
            "use nnue" => Setting::UseNetwork(read_bool("Use NNUE", value)?),
            "evalfile" if value.is_empty() || value == NO_FILE => Setting::Network(None),
            "evalfile" => Setting::Network(Some(Arc::new(
                read_network(value).map_err(|error| format!("cannot use the EvalFile '{value}': {error}"))?,
            ))),
            "uci_variant" if value.eq_ignore_ascii_case(STANDARD) => Setting::Variant(Variant::Chess),
            "uci_variant" => {
                Setting::Variant(value.to_lowercase().parse().map_err(|error| format!("{error}"))?)
            }
            "hash" => Setting::HashMegabytes(HASH.read(value)? as usize),
            "clear hash" => Setting::ClearHash,
            "threads" => Setting::Threads(THREADS.read(value)? as usize),
            "multipv" => Setting::Lines(MULTI_PV.read(value)? as usize),
            "ponder" => Setting::Ponder,
            "move overhead" => Setting::Overhead(Duration::from_millis(OVERHEAD.read(value)? as u64)),
            "skill level" => {
                Setting::Skill(SKILL.read(value)?.try_into().map_err(|error| format!("{error}"))?)
            }
            _ => return Err(format!("unknown option '{name}'")),
        })
    }
}

fn read_bool(name: &str, value: &str) -> Result<bool, String> {
    value.to_lowercase().parse().map_err(|_| format!("{name} must be true or false, not '{value}'"))
}

fn read_network(path: &str) -> Result<Network, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Network::from_bytes(&bytes)?)
}
