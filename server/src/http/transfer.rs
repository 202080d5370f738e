//! Files: PGN going out and coming in, and the backup. None is ever in memory whole.

use std::time::Duration;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use backend::Caller;
use backend::library::{self, Export, Upload};
use futures::{StreamExt, stream};
use model::{ApiError, ErrorKind, Filter, GameId, Import, Variant};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use super::guard::refuse;

/// An upload that is silent for this long gives up its slot.
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(30);

fn malformed(query: &QueryRejection) -> ApiError {
    ErrorKind::Invalid.because(format!("{}.", query.body_text()))
}

fn download(name: &str, variant: Variant, body: Body) -> Response {
    let extension = variant.style().format.to_lowercase();
    let headers = [
        (header::CONTENT_TYPE, format!("{}; charset=utf-8", variant.style().media_type)),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{extension}\"")),
    ];
    (headers, body).into_response()
}

pub async fn one_game(Extension(caller): Extension<Caller>, Path(id): Path<GameId>) -> Response {
    match caller.run(move |caller| library::download(caller, &id)).await {
        Ok(game) => download(&format!("hoplite-{}", game.id), game.variant, game.text.into()),
        Err(error) => refuse(&error),
    }
}

pub async fn all_games(
    Extension(caller): Extension<Caller>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Response {
    let filter =
        filter.map_err(|error| malformed(&error)).and_then(|Query(filter)| filter.check().map(|()| filter));
    let (variant, export) = match filter {
        Ok(filter) => (filter.variant.unwrap_or_default(), Export::new(caller.visitor().clone(), filter)),
        Err(error) => return refuse(&error),
    };
    let batches = stream::try_unfold(export, move |mut export| {
        caller.run(move |caller| {
            let text = export.next_batch(&caller.store)?;
            // An escape line is the only way left to tell the user, and PGN readers skip it.
            let losses = export
                .damaged
                .drain(..)
                .map(|id| format!("% The game {id} is damaged, and is left out.\n\n"));
            let losses: String = losses.collect();
            Ok(text.map(|text| (text + &losses, export)))
        })
    });
    download("hoplite-games", variant, Body::from_stream(batches))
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
    receive(caller, query, body)
        .await
        .map_or_else(|error| refuse(&error), |begun| Json(begun).into_response())
}

async fn receive(caller: Caller, query: ImportQuery, body: Body) -> Result<Import, ApiError> {
    let broken = || ErrorKind::Invalid.because("The file did not arrive whole, so nothing was imported.");
    let mut upload = Upload::begin(&caller)?;
    let mut chunks = body.into_data_stream();
    while let Some(chunk) = tokio::time::timeout(UPLOAD_TIMEOUT, chunks.next()).await.map_err(|_| broken())? {
        upload = upload.append(chunk.map_err(|_| broken())?).await?;
    }
    upload.import(&query.name, query.keep_duplicates)
}
