//! Downloads and uploads: games as PGN or PDN, crosstables, and the backup. A library is streamed, and never held in
//! memory.

use std::time::Duration;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use backend::Caller;
use backend::club::export::{self, TournamentFile};
use backend::library::{self, Export, FileName, Upload};
use deunicode::deunicode;
use futures::{StreamExt, stream};
use model::{ApiError, ErrorKind, Filter, GameId, Import};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use super::guard::refuse;

/// An upload that is silent for this long gives up its slot.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(30);

pub fn malformed(query: &QueryRejection) -> ApiError {
    ErrorKind::Invalid.because(format!("{}.", query.body_text()))
}

pub fn download(FileName { stem, variant }: &FileName, body: Body) -> Response {
    let style = variant.style();
    attachment(&format!("{stem}.{}", style.format.to_lowercase()), style.media_type, body)
}

fn attachment(name: &str, media_type: &str, body: Body) -> Response {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    // The first name is for programs that know only ASCII.
    let disposition = format!(
        "attachment; filename=\"{}\"; filename*=UTF-8''{}",
        deunicode(name).replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-"),
        utf8_percent_encode(name, ESCAPED)
    );
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    (headers, body).into_response()
}

pub async fn one_game(Extension(caller): Extension<Caller>, Path(id): Path<GameId>) -> Response {
    match caller.run(move |caller| library::download(caller, &id)).await {
        Ok(game) => download(&game.name, game.text.into()),
        Err(error) => refuse(&error),
    }
}

pub async fn tournament_games(Extension(caller): Extension<Caller>, Path(id): Path<String>) -> Response {
    match caller.run(move |caller| export::games(caller, &id)).await {
        Ok(TournamentFile { stem, variant, text }) => download(&FileName { stem, variant }, text.into()),
        Err(error) => refuse(&error),
    }
}

pub async fn crosstable(Extension(caller): Extension<Caller>, Path(id): Path<String>) -> Response {
    match caller.run(move |caller| export::crosstable(caller, &id)).await {
        Ok(file) => attachment(&format!("{}.csv", file.stem), "text/csv", file.text.into()),
        Err(error) => refuse(&error),
    }
}

pub async fn all_games(
    Extension(caller): Extension<Caller>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Response {
    let filter = match filter {
        Ok(Query(filter)) => filter,
        Err(error) => return refuse(&malformed(&error)),
    };
    if let Err(error) = filter.check() {
        return refuse(&error);
    }
    let wanted = filter.clone();
    let name = match caller.run(move |caller| library::file_name(caller, &wanted)).await {
        Ok(name) => name,
        Err(error) => return refuse(&error),
    };
    let export = Export::new(caller.visitor().clone(), filter);
    let batches = stream::try_unfold(export, move |mut export| {
        caller.run(move |caller| {
            let text = export.next_batch(&caller.store)?;
            // The status is already sent, so damage is reported in a `%` line, which PGN readers skip.
            let warnings = export
                .damaged
                .drain(..)
                .map(|id| format!("% The game {id} is damaged, and is left out.\n\n"));
            let warnings: String = warnings.collect();
            Ok(text.map(|text| (text + &warnings, export)))
        })
    });
    download(&name, Body::from_stream(batches))
}

pub async fn backup(Extension(caller): Extension<Caller>) -> Response {
    if !caller.visitor().is_owner() {
        return refuse(&ErrorKind::Forbidden.because("Only the server's owner can download a backup."));
    }
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"hoplite-backup.db\""),
    ];
    match caller.run(|caller| Ok(caller.store.temporary_backup()?)).await {
        Ok(file) => {
            (headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)))).into_response()
        }
        Err(error) => refuse(&error),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ImportQuery {
    name: String,
    keep_duplicates: bool,
}

pub async fn import(
    Extension(caller): Extension<Caller>,
    query: Result<Query<ImportQuery>, QueryRejection>,
    body: Body,
) -> Response {
    let query = match query {
        Ok(Query(query)) => query,
        Err(error) => return refuse(&malformed(&error)),
    };
    match receive(caller, query, body).await {
        Ok(progress) => Json(progress).into_response(),
        Err(error) => refuse(&error),
    }
}

async fn receive(caller: Caller, query: ImportQuery, body: Body) -> Result<Import, ApiError> {
    let broken = || ErrorKind::Invalid.because("The file did not arrive whole, so nothing was imported.");
    let mut upload = Upload::begin(&caller)?;
    let mut chunks = body.into_data_stream();
    while let Some(chunk) = tokio::time::timeout(UPLOAD_TIMEOUT, chunks.next()).await.map_err(|_| broken())? {
        upload = upload.append(chunk.map_err(|_| broken())?).await?;
    }
    upload.import(&query.name, query.keep_duplicates).await
}
