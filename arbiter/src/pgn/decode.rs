//! Turns bytes into lines, whatever the encoding and the line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::limits::MAX_LINE_BYTES;

/// How many lines are read ahead for a guess of the encoding. One accented name is little evidence.
const SAMPLE_LINES: usize = 5_000;

/// The first bytes of a source, which have been looked at, and then the rest.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// Reads a file's lines, without their line ends.
///
/// A line that is valid UTF-8 is read as that, so that files joined from several sources come out right. Any
/// other line is read in the encoding that the caller gave, or else in the one that `chardetng` guesses.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<Peeked<R>, Vec<u8>>>,
    /// The lines that have been read ahead, and the error that came after them.
    ahead: VecDeque<io::Result<Vec<u8>>>,
    given: Option<&'static Encoding>,
    /// The last encoding that had to be guessed.
    pub guessed: Option<&'static Encoding>,
    is_guess_current: bool,
    detector: EncodingDetector,
    /// Whether the last line ended in a carriage return. A line feed that follows belongs to the same line
    /// end.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R, given: Option<&'static Encoding>) -> Lines<R> {
        let mut start = Vec::new();
        let failure = source.by_ref().take(4).read_to_end(&mut start).err();
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&start))
            .utf8_passthru(true)
            .build(Cursor::new(start).chain(source));
        Lines {
            source: BufReader::new(decoder),
            ahead: failure.into_iter().map(Err).collect(),
            // The option is for text that is not Unicode, which is read without it.
            given: given.filter(|given| given.output_encoding() != encoding_rs::UTF_8),
            guessed: None,
            is_guess_current: false,
            detector: EncodingDetector::new(),
            after_return: false,
        }
    }

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        self.is_guess_current &= !self.ahead.is_empty();
        let Some(line) = self.ahead.pop_front().or_else(|| self.read_line().transpose()) else {
            return Ok(None);
        };
        let mut text = String::from_utf8(line?).unwrap_or_else(|error| {
            let encoding = self.given.unwrap_or_else(|| self.guess(error.as_bytes()));
            encoding.decode_without_bom_handling(error.as_bytes()).0.into()
        });
        // Joined files carry byte order marks in the middle, and DOS ends a file with Ctrl-Z.
        if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            text.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0'));
        }
        Ok(Some(text))
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &buffer[skipped..]).map(|at| at + skipped);
            line.extend_from_slice(&buffer[skipped..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other(format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20)));
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// Guesses the encoding of a line, and of the lines that follow it.
    fn guess(&mut self, line: &[u8]) -> &'static Encoding {
        if let Some(encoding) = self.guessed.filter(|_| self.is_guess_current) {
            return encoding;
        }
        let mut bytes = 0;
        while self.ahead.len() < SAMPLE_LINES && bytes < MAX_LINE_BYTES {
            let Some(next) = self.read_line().transpose() else { break };
            bytes += next.as_ref().map_or(MAX_LINE_BYTES, Vec::len);
            self.ahead.push_back(next);
        }
        let sample = self.ahead.iter().flatten().map(Vec::as_slice);
        for line in [line].into_iter().chain(sample).filter(|line| str::from_utf8(line).is_err()) {
            self.detector.feed(line, false);
            self.detector.feed(b"\n", false);
        }
        self.is_guess_current = true;
        self.guessed.insert(self.detector.guess(None, false))
    }
}

/// The manual promises UTF-16 with no byte order mark, which `chardetng` never guesses.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
        _ => None,
    }
}
