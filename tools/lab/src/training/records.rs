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
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine::{Game, Move, MoveKind, Position, Role, Square, Variant};

const MAGIC: &[u8; 8] = b"HOPLITE1";

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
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

    /// White's, from 0 to 1.
    pub fn result(&self) -> f32 {
        f32::from(self.white_half_points) / 2.0
    }

    /// Each position, with the move played in it and White's score.
    pub fn turns(&self) -> impl Iterator<Item = (&Position, Move, i32)> {
        let turns = self.game.positions().iter().zip(self.game.moves()).zip(&self.scores);
        turns.map(|((position, &mv), &score)| (position, mv, position.turn().sign() * i32::from(score)))
    }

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

    fn read(input: &mut impl Read) -> Result<Record> {
        let opening = u32::from_le_bytes(take(input)?);
        let [variant, white_half_points, fen_length] = take(input)?;
        ensure!(white_half_points <= 2, "the result is out of range");
        let variant = *Variant::ALL.get(usize::from(variant)).context("the variant is unknown")?;
        let mut fen = vec![0; fen_length.into()];
        input.read_exact(&mut fen)?;
        let mut game = Game::new(Position::from_fen(str::from_utf8(&fen)?, variant)?);
        let mut scores = Vec::new();
        for _ in 0..u16::from_le_bytes(take(input)?) {
            let code = usize::from(u16::from_le_bytes(take(input)?));
            let new_role = Role::ALL.get(code >> 12).copied().filter(|&role| role != Role::Pawn);
            game.play(game.position().find_move(
                Square::ALL[code % 64],
                Square::ALL[code / 64 % 64],
                new_role,
            )?)?;
            scores.push(i16::from_le_bytes(take(input)?));
        }
        Ok(Record { opening, game, scores, white_half_points })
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
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// Visits each whole game, and returns where the last one ends. An interrupted run may have left
/// part of another after it.
pub fn read(path: &Path, mut visit: impl FnMut(Record) -> Result<()>) -> Result<u64> {
    let mut input =
        BufReader::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?);
    ensure!(
        take(&mut input).ok().as_ref() == Some(MAGIC),
        "{} is not a file of training games",
        path.display()
    );
    loop {
        let end = input.stream_position()?;
        if input.fill_buf()?.is_empty() {
            return Ok(end);
        }
        match Record::read(&mut input) {
            Ok(record) => visit(record)?,
            Err(error)
                if error
                    .downcast_ref()
                    .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::UnexpectedEof) =>
            {
                return Ok(end);
            }
            Err(error) => bail!("{} is damaged at byte {end}: {error}", path.display()),
        }
    }
}

/// Opens a file for more games, after visiting those that it has.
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
        (0..2).for_each(|_| record.write(&mut file).unwrap());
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
