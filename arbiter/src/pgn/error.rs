//! The error type of the PGN reader.

/// A problem at one line of a file: why a game cannot be read, or a warning.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub line: u64,
    pub cause: String,
}

impl ReadError {
    pub(super) fn at(line: u64, cause: impl Into<String>) -> ReadError {
        ReadError { line, cause: cause.into() }
    }
}
