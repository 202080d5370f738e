//! Bytes into lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::MAX_LINE_BYTES;

/// A file's lines, without their ends.
///
/// UTF-16 is known by its first bytes. Any other line is UTF-8 if it can be, so that files joined
/// from several sources come out right; if not, its encoding is the one given, or else is guessed.
pub struct Lines<R> {
    source: BufReader<Narrowed<R>>,
    given: Option<&'static Encoding>,
    detector: EncodingDetector,
    /// The last encoding that had to be guessed.
    pub guessed: Option<&'static Encoding>,
    /// The last line ended in a carriage return, so a line feed now is part of that end.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, given: Option<&'static Encoding>) -> Lines<R> {
        let source = BufReader::new(Narrowed { source, wide: None, ready: None, position: 0 });
        Lines { source, given, detector: EncodingDetector::new(), guessed: None, after_return: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<String>> {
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
        text.retain(|letter| !matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0'));
        text
    }

    /// The standard says Latin-1, and a lone accent is too little to overrule it. Whole words of other
    /// bytes are another alphabet.
    fn guess(&mut self, line: &[u8]) -> &'static Encoding {
        self.detector.feed(line, false);
        self.detector.feed(b"\n", false);
        let is_other_alphabet = line.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
        let encoding = match is_other_alphabet {
            true => self.detector.guess(None, false),
            false => self.guessed.unwrap_or(WINDOWS_1252),
        };
        self.guessed.insert(encoding)
    }
}

/// A source with any UTF-16 turned into UTF-8.
struct Narrowed<R> {
    source: R,
    wide: Option<Decoder>,
    /// `None` until the first bytes have been seen.
    ready: Option<Vec<u8>>,
    position: usize,
}

impl<R: Read> Narrowed<R> {
    const CHUNK: u64 = 16 * 1024;

    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        (&mut self.source).take(Self::CHUNK).read_to_end(&mut bytes)?;
        if self.ready.is_none() {
            self.wide = wide_encoding(&bytes)?.map(Encoding::new_decoder_without_bom_handling);
        }
        if let Some(decoder) = &mut self.wide {
            let mut text = String::with_capacity(2 * bytes.len() + 16);
            _ = decoder.decode_to_string(&bytes, &mut text, false);
            bytes = text.into_bytes();
        }
        (self.ready, self.position) = (Some(bytes), 0);
        Ok(())
    }
}

impl<R: Read> Read for Narrowed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.as_ref().is_none_or(|ready| self.position == ready.len()) {
            self.refill()?;
        }
        let count = (&self.ready.as_deref().unwrap_or_default()[self.position..]).read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

fn wide_encoding(start: &[u8]) -> io::Result<Option<&'static Encoding>> {
    let refuse = |cause: &str| Err(io::Error::other(cause));
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => refuse("this is UTF-32 text; save it as UTF-8"),
        [b'P', b'K', 3, 4, ..]
        | [0x1f, 0x8b, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', ..] => refuse("this is a compressed file; unpack it first"),
        [1..=255, 0, 1..=255, 0, ..] => Ok(Some(UTF_16LE)),
        [0, 1..=255, 0, 1..=255, ..] => Ok(Some(UTF_16BE)),
        _ => Ok(Encoding::for_bom(start).map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8)),
    }
}
