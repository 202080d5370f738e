//! Turns bytes into lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::limits::MAX_LINE_BYTES;

/// The first bytes of a source, which have been looked at, and then the rest.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// Reads a file's lines, without their line ends.
///
/// A UTF-16 file is recognised by its first bytes. In any other file each line is decoded by itself, so that
/// files joined from several sources come out right. A line is read as UTF-8 if that is valid. Otherwise it
/// is read in the encoding that the caller gave, or in a guessed one.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<Peeked<R>, Vec<u8>>>,
    failure: Option<io::Error>,
    given: Option<&'static Encoding>,
    detector: EncodingDetector,
    /// The last encoding that had to be guessed.
    pub guessed: Option<&'static Encoding>,
    /// Whether the last line ended in a carriage return. A line feed that follows belongs to the same line
    /// end.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R, given: Option<&'static Encoding>) -> Lines<R> {
        let mut start = Vec::new();
        let peeked = source.by_ref().take(8).read_to_end(&mut start);
        let failure = peeked.err().or_else(|| unsupported_format(&start).map(io::Error::other));
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&start))
            .utf8_passthru(true)
            .build(Cursor::new(start).chain(source));
        let source = BufReader::new(decoder);
        let detector = EncodingDetector::new();
        Lines { source, failure, given, detector, guessed: None, after_return: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| self.decode(line)));
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = buffer[skipped..]
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r'))
                .map(|at| at + skipped);
            line.extend_from_slice(&buffer[skipped..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other(format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20)));
            } else if end.is_some() {
                return Ok(Some(self.decode(line)));
            }
        }
    }

    fn decode(&mut self, line: Vec<u8>) -> String {
        let mut text = String::from_utf8(line).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let encoding = self.given.unwrap_or_else(|| self.guess(bytes));
            // Every byte means something in Latin-1, so one odd line never ends the file.
            let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
            text.unwrap_or_else(|| self.guessed.insert(WINDOWS_1252).decode_without_bom_handling(bytes).0)
                .into()
        });
        // Joined files carry byte order marks in the middle, and DOS ends a file with Ctrl-Z.
        if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            text.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0'));
        }
        text
    }

    /// Guesses a line's encoding. The PGN standard prescribes Latin-1, and a single accented letter is too
    /// little evidence against that. A whole word of non-ASCII bytes indicates another alphabet.
    fn guess(&mut self, line: &[u8]) -> &'static Encoding {
        self.detector.feed(line, false);
        self.detector.feed(b"\n", false);
        let is_other_alphabet = line.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
        let encoding = if is_other_alphabet {
            self.detector.guess(None, false)
        } else {
            self.guessed.unwrap_or(WINDOWS_1252)
        };
        self.guessed.insert(encoding)
    }
}

/// Returns a message if these first bytes show a kind of file that cannot be read.
fn unsupported_format(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("this is UTF-32 text; save it as UTF-8"),
        [b'P', b'K', 3, 4, ..]
        | [0x1f, 0x8b, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', ..] => Some("this is a compressed file; unpack it first"),
        _ => None,
    }
}

/// Recognises UTF-16 with no byte order mark. Some programs leave the mark out, and the decoder relies on it.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}
