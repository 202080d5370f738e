//! What can go wrong with the store, in words that say what to do about it.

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
        "hoplite.db is damaged ({0}), and has been left as it is; restore a copy, or move it away to start afresh"
    )]
    Corrupt(String),
    #[error(
        "they were saved by a newer Hoplite (format {found}; this one reads up to {known}), and have been left as they are"
    )]
    Newer { found: usize, known: usize },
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
            Some(ErrorCode::SystemIoFailure) => StoreError::Disk(cause),
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => StoreError::Corrupt(cause),
            _ => StoreError::Other(cause),
        }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        tracing::error!(%error, "the store failed");
        ErrorKind::Internal.because(format!("The game could not be saved or read: {error}."))
    }
}
