//! Finding the texts in a file as it was downloaded: plain, compressed with gzip or Zstandard, or in a zip.

use std::io::{self, BufReader, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

/// The most files in a zip.
const MAX_ZIPPED_FILES: usize = 10_000;
/// How many of a file's first bytes show its kind.
const SIGNATURE_BYTES: u64 = 512;

pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// The text of one file of games, or the reason why it cannot be read.
pub struct Text<'a> {
    /// The file's name inside a zip.
    pub member: Option<String>,
    pub source: io::Result<Source<'a>>,
}

/// Passes each text in a file to `visit`, unpacking it as it is read. Only a zip needs to seek.
///
/// # Errors
/// The first error that `visit` returns.
pub fn for_each_text<E>(
    mut file: impl Read + Seek + Send,
    mut visit: impl FnMut(Text) -> Result<(), E>,
) -> Result<(), E> {
    let mut start = Vec::new();
    if let Err(error) = file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start) {
        return visit(Text { member: None, source: Err(error) });
    }
    if !infer::archive::is_zip(&start) {
        return visit(Text { member: None, source: decompress(Cursor::new(start).chain(file)) });
    }
    let (mut archive, members) = match open_zip(file) {
        Ok(opened) => opened,
        Err(error) => return visit(Text { member: None, source: Err(error) }),
    };
    for (index, name) in members {
        let source = archive.by_index(index).map_err(io::Error::from).and_then(decompress);
        visit(Text { member: Some(name), source })?;
    }
    Ok(())
}

/// Returns the size of a file's texts, or `None` as soon as that passes a limit. A damaged text counts as far
/// as it can be read.
pub fn unpacked_bytes(file: impl Read + Seek + Send, limit: u64) -> Option<u64> {
    let mut left = limit + 1;
    let count = |text: Text| {
        if let Ok(source) = text.source {
            let mut source = source.take(left);
            _ = io::copy(&mut source, &mut io::sink());
            left = source.limit();
        }
        if left == 0 { Err(()) } else { Ok(()) }
    };
    for_each_text(file, count).ok().map(|()| limit + 1 - left)
}

/// A file's index in its zip, and its name.
type Member = (usize, String);

/// Opens a zip, and lists its files of games.
fn open_zip<R: Read + Seek>(mut file: R) -> io::Result<(ZipArchive<BufReader<R>>, Vec<Member>)> {
    file.rewind().map_err(|_| io::Error::other("a zip cannot come through a pipe; give its file's name"))?;
    let archive = ZipArchive::new(BufReader::new(file))?;
    if archive.len() > MAX_ZIPPED_FILES {
        return Err(io::Error::other(format!("a zip may hold at most {MAX_ZIPPED_FILES} files")));
    }
    let with_extension = |extensions: &[&str]| {
        let is_wanted = |name: &str| {
            let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
            // macOS adds a hidden file of attributes for each real one.
            !file_name.starts_with('.') && file_name.split('.').skip(1).any(|part| extensions.contains(&part))
        };
        let names = (0..archive.len()).filter_map(|index| Some((index, archive.name_for_index(index)?)));
        Vec::from_iter(
            names.filter(|(_, name)| is_wanted(name)).map(|(index, name)| (index, name.to_owned())),
        )
    };
    // A text file beside the games is a letter to the reader.
    let members = [with_extension(&["pgn", "pdn", "zip"]), with_extension(&["txt"])];
    match members.into_iter().find(|members| !members.is_empty()) {
        Some(members) => Ok((archive, members)),
        None => Err(io::Error::other("the zip holds no file whose name ends in .pgn, .pdn or .txt")),
    }
}

/// Undoes gzip or Zstandard. Any other kind of archive or document is refused by its name.
fn decompress<'a>(source: impl Read + Send + 'a) -> io::Result<Source<'a>> {
    let (kind, source) = peek(Box::new(source))?;
    let (kind, source) = match kind {
        Some("gz") => peek(Box::new(MultiGzDecoder::new(source)))?,
        Some("zst") => peek(Box::new(zstd::Decoder::new(source)?))?,
        _ => (kind, source),
    };
    match kind {
        None => Ok(source),
        Some(kind) => Err(io::Error::other(format!("this is a .{kind} file; unpack it, or save it as text"))),
    }
}

/// Returns the usual extension of an archive or a document, and the source with nothing taken from it.
fn peek(mut source: Source) -> io::Result<(Option<&'static str>, Source)> {
    let mut start = Vec::new();
    source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    let kind = infer::get(&start)
        .filter(|kind| matches!(kind.matcher_type(), infer::MatcherType::Archive | infer::MatcherType::Doc));
    Ok((kind.map(|kind| kind.extension()), Box::new(Cursor::new(start).chain(source))))
}
