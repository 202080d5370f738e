//! The training data format. A game is stored as its moves, so a position costs four bytes.
//!
//! A file is `MAGIC` and then games, with numbers in little-endian order:
//!
//! | Bytes | Field |
//! |---|---|
//! | 4 | The number of the opening |
//! | 1 | The variant: 0 for sacrifice chess, 1 for chess |
//! | 1 | White's result in half-points |
//! | 1, then that many | The start position's FEN |
//! | 2, then 4 for each | The moves: `from + 64 × to + 4096 × new role`, and the mover's score in centipawns |
//!
//! Squares count from a1 = 0. The new role is 0 for none, then knight, bishop, rook and queen.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::{Game, Move, MoveKind, Position, Role, Square, Variant};

const MAGIC: &[u8; 8] = b"HOPLITE1";
/// The extension by which files of games are recognised in a folder.
pub const EXTENSION: &str = "games";

/// A self-play game with its scores and result.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The number that the game's opening was drawn from.
    pub opening: u32,
    pub game: Game,
    /// The search's score for each move, from the mover's side.
    pub scores: Vec<i16>,
    pub white_half_points: u8,
}

impl Record {
    pub fn variant(&self) -> Variant {
        self.game.position().variant()
    }

    /// Returns White's result, from 0 to 1.
    pub fn result(&self) -> f32 {
        f32::from(self.white_half_points) / 2.0
    }

    /// Returns each position, with the move played in it and White's score.
    pub fn turns(&self) -> impl Iterator<Item = (&Position, Move, i32)> {
        let turns = self.game.positions().iter().zip(self.game.moves()).zip(&self.scores);
        turns.map(|((position, &mv), &score)| (position, mv, position.turn().sign() * i32::from(score)))
    }

    /// Appends the game in a single write, so that a killed process cuts short at most its last game.
    pub fn write(&self, file: &mut File) -> io::Result<()> {
        let fen = self.game.positions()[0].fen();
        let mut bytes = self.opening.to_le_bytes().to_vec();
        bytes.extend([self.variant() as u8, self.white_half_points, fen.len() as u8]);
        bytes.extend(fen.bytes().chain((self.scores.len() as u16).to_le_bytes()));
        for (mv, score) in self.game.moves().iter().zip(&self.scores) {
            let code =
                mv.from() as u16 | (mv.to() as u16) << 6 | mv.new_role().map_or(0, |role| role as u16) << 12;
            bytes.extend(code.to_le_bytes().into_iter().chain(score.to_le_bytes()));
        }
        file.write_all(&bytes)
    }
}

/// A game as it lies in a file. Reading one is cheap, because its moves have not been replayed.
pub struct RawRecord {
    /// Where in the file the game lies.
    pub bytes: Range<u64>,
    pub opening: u32,
    pub variant: Variant,
    white_half_points: u8,
    fen: Vec<u8>,
    turns: Vec<[u8; 4]>,
}

impl RawRecord {
    /// Reads the game that begins at byte `start`, where `input` must stand.
    fn read(input: &mut impl Read, start: u64) -> io::Result<RawRecord> {
        const FIXED_FIELDS: usize = 9;
        let opening = u32::from_le_bytes(take(input)?);
        let [variant, white_half_points, fen_length] = take(input)?;
        let variant = *Variant::ALL
            .get(usize::from(variant))
            .ok_or_else(|| io::Error::other("the variant is unknown"))?;
        let mut fen = vec![0; fen_length.into()];
        input.read_exact(&mut fen)?;
        let mut turns = vec![[0; 4]; u16::from_le_bytes(take(input)?).into()];
        input.read_exact(turns.as_flattened_mut())?;
        let length = FIXED_FIELDS + fen.len() + 4 * turns.len();
        Ok(RawRecord { bytes: start..start + length as u64, opening, variant, white_half_points, fen, turns })
    }

    pub fn plies(&self) -> usize {
        self.turns.len()
    }

    /// Replays the moves, and fails if any is illegal.
    pub fn replay(&self) -> Result<Record> {
        let replay = || {
            ensure!(self.white_half_points <= 2, "the result is out of range");
            let mut game = Game::new(Position::from_fen(str::from_utf8(&self.fen)?, self.variant)?);
            let mut scores = Vec::with_capacity(self.plies());
            for &[code_low, code_high, score_low, score_high] in &self.turns {
                let code = usize::from(u16::from_le_bytes([code_low, code_high]));
                let from = Square::ALL[code % 64];
                let to = Square::ALL[code / 64 % 64];
                let new_role = Role::ALL.get(code >> 12).copied().filter(|&role| role != Role::Pawn);
                game.play(game.position().find_move(from, to, new_role)?)?;
                scores.push(i16::from_le_bytes([score_low, score_high]));
            }
            Ok(Record { opening: self.opening, game, scores, white_half_points: self.white_half_points })
        };
        replay().with_context(|| format!("the game at byte {} is damaged", self.bytes.start))
    }
}

/// Whether no check, capture or promotion is pending. The evaluation is only trusted in such positions.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    !position.is_check()
        && !coach::chess::is_capture(position, best)
        && !matches!(best.kind(), MoveKind::Promotion(_))
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Visits each whole game within `bytes`, which must begin at zero or at a game. Returns where the last
/// one ends. A process that was killed, or is still writing, may have left part of another after it.
pub fn scan(path: &Path, bytes: Range<u64>, mut visit: impl FnMut(RawRecord) -> Result<()>) -> Result<u64> {
    let in_file = || format!("cannot read {}", path.display());
    let mut file = File::open(path).with_context(in_file)?;
    ensure!(
        take(&mut file).ok().as_ref() == Some(MAGIC),
        "{} is not a file of training games",
        path.display()
    );
    let mut end = bytes.start.max(MAGIC.len() as u64);
    file.seek(SeekFrom::Start(end)).with_context(in_file)?;
    let mut input = BufReader::new(file.take(bytes.end.saturating_sub(end)));
    loop {
        match RawRecord::read(&mut input, end) {
            Ok(raw) => {
                end = raw.bytes.end;
                visit(raw).with_context(in_file)?;
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(end),
            Err(error) => {
                return Err(error).with_context(|| format!("{} is damaged at byte {end}", path.display()));
            }
        }
    }
}

/// Replays and visits each whole game of a file. Returns where the last one ends.
pub fn read(path: &Path, mut visit: impl FnMut(Record) -> Result<()>) -> Result<u64> {
    scan(path, 0..u64::MAX, |raw| visit(raw.replay()?))
}

/// Lists the files of games in a folder, sorted by name. Empty files are left out: a process that is
/// killed just after creating a file leaves one.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) && path.metadata()?.len() > 0 {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Opens a file for more games, after visiting the games that it has. A game that was cut short is dropped.
pub fn resume(path: &Path, visit: impl FnMut(Record) -> Result<()>) -> Result<File> {
    let file = OpenOptions::new().append(true).create(true).open(path);
    let mut file = file.with_context(|| format!("cannot write {}", path.display()))?;
    if file.metadata()?.len() == 0 {
        file.write_all(MAGIC)?;
    }
    file.set_len(read(path, visit)?)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn games_come_back_whole_and_a_cut_off_one_is_dropped_on_resuming() {
        let mut game = Game::new(Position::start(Variant::Sacrifice));
        for text in ["exd2=B", "e5"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let record = Record { opening: 7, game, scores: vec![-120, 135], white_half_points: 1 };
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("games");

        let mut file = resume(&path, |_| bail!("the file is new")).unwrap();
        record.write(&mut file).unwrap();
        record.write(&mut file).unwrap();
        file.set_len(file.metadata().unwrap().len() - 3).unwrap();
        record.write(&mut resume(&path, |_| Ok(())).unwrap()).unwrap();

        let mut found = Vec::new();
        read(&path, |record| {
            found.push(record);
            Ok(())
        })
        .unwrap();
        assert_eq!(found, [record.clone(), record]);
    }
}
