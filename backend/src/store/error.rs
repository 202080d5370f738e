//! The store's errors. Each message tells the user what to do.

use std::io;

use model::{ApiError, ErrorKind};
use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "the folder or its database cannot be written ({0}); check its permissions, or choose another with --data-dir"
    )]
    Unwritable(String),
    #[error(
        "the disk is full; nothing that was saved is lost, and saving will work again once there is room"
    )]
    Full,
    #[error("the disk failed, or is full ({0})")]
    Disk(String),
    #[error(
        "hoplite.db is damaged ({0}), and has been left as it is; use `hoplite restore`, or move it away to start afresh"
    )]
    Corrupt(String),
    #[error(
        "they were saved by a newer Hoplite (format {found}; this one reads up to {known}), and have been left as they are"
    )]
    Newer { found: usize, known: usize },
    #[error("another Hoplite is using them{0}")]
    InUse(String),
    #[error("the server is stopping")]
    Closed,
    #[error("it was interrupted")]
    Interrupted,
    #[error("the game is damaged: {0}")]
    Damaged(String),
    #[error("another program changed the game")]
    Changed,
    #[error("{0}")]
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        let cause = error.to_string();
        match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                StoreError::Unwritable(cause)
            }
            Some(ErrorCode::DiskFull) => StoreError::Full,
            Some(ErrorCode::OperationInterrupted) => StoreError::Interrupted,
            Some(ErrorCode::SystemIoFailure) => StoreError::Disk(cause),
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => StoreError::Corrupt(cause),
            _ => StoreError::Other(cause),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> StoreError {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                StoreError::Full
            }
            _ => StoreError::Unwritable(error.to_string()),
        }
    }
}

impl StoreError {
    /// SQLite reports some kinds of full disk as a failure.
    pub fn may_be_lack_of_room(&self) -> bool {
        matches!(self, StoreError::Full | StoreError::Disk(_))
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        if let StoreError::Changed = error {
            return ErrorKind::Conflict.because("This was saved or deleted elsewhere after you opened it.");
        }
        tracing::error!(%error, "the store failed");
        ErrorKind::Internal.because(format!("The game could not be saved or read: {error}."))
    }
}
