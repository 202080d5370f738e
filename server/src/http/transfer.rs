//! Files: PGN going out and coming in, and the backup. None is ever in memory whole.

use std::io::Write;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use futures::{StreamExt, stream};
use model::{ApiError, ErrorKind, Filter, Import, Variant};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use super::guard::refuse;
use crate::blocking::blocking;
use crate::caller::Caller;
use crate::library::{Export, Imports, notes};
use crate::record::text::label;
use crate::service::{RequestScope, require_few_ids};
use crate::store::ImportOptions;

const MAX_OWNER_UPLOAD: usize = 2 << 30;
const MAX_GUEST_UPLOAD: usize = 16 << 20;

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

pub async fn one_game(Extension(scope): Extension<RequestScope>, Path(id): Path<String>) -> Response {
    let write = scope.caller.run(move |caller| {
        let record = caller.store.get(&id)?;
        let pgn = notes::pgn_with_review(&caller.store, &record, &caller.visitor)?;
        Ok(download(&format!("hoplite-{}", record.id), record.game.variant(), pgn.into()))
    });
    write.await.unwrap_or_else(|error| refuse(&error))
}

pub async fn all_games(
    Extension(scope): Extension<RequestScope>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Response {
    let filter = filter
        .map_err(|error| malformed(&error))
        .and_then(|Query(filter)| require_few_ids(&filter).map(|()| filter));
    let (variant, export) = match filter {
        Ok(filter) => (filter.variant.unwrap_or_default(), Export::new(scope.caller.visitor.clone(), filter)),
        Err(error) => return refuse(&error),
    };
    let batches = stream::try_unfold(export, move |mut export| {
        scope.run(move |service, _| {
            let text = export.next_batch(&service.store)?;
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

pub async fn backup(Extension(scope): Extension<RequestScope>) -> Response {
    if !scope.caller.visitor.is_owner {
        return refuse(&ErrorKind::Forbidden.because("Only the server's owner can download a backup."));
    }
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"hoplite-backup.db\""),
    ];
    match scope.caller.run(|caller| Ok(caller.store.temporary_backup()?)).await {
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
    Extension(scope): Extension<RequestScope>,
    query: Result<Query<ImportQuery>, QueryRejection>,
    body: Body,
) -> Response {
    let query = match query {
        Ok(Query(query)) => query,
        Err(error) => return refuse(&malformed(&error)),
    };
    receive(scope, query, body).await.map_or_else(|error| refuse(&error), |begun| Json(begun).into_response())
}

async fn receive(scope: RequestScope, query: ImportQuery, body: Body) -> Result<Import, ApiError> {
    let RequestScope { service, caller: Caller { visitor, .. }, .. } = scope;
    service.limits.new_games.spend(visitor.client)?;
    let limit = if visitor.is_owner { MAX_OWNER_UPLOAD } else { MAX_GUEST_UPLOAD };
    let mut upload = service.imports.begin_upload(&visitor)?;
    let mut chunks = body.into_data_stream();
    let mut received = 0;
    let broken = || ErrorKind::Invalid.because("The file did not arrive whole, so nothing was imported.");
    while let Some(chunk) =
        tokio::time::timeout(Imports::PATIENCE, chunks.next()).await.map_err(|_| broken())?
    {
        let chunk = chunk.map_err(|_| broken())?;
        received += chunk.len();
        if received > limit {
            return Err(ErrorKind::TooLarge.because(format!("A file may have at most {} MiB.", limit >> 20)));
        }
        upload =
            blocking(move || upload.file.write_all(&chunk).map(|()| upload).map_err(Imports::cannot_keep))
                .await?;
    }
    let options =
        ImportOptions { importer: visitor, is_command: false, keeps_duplicates: query.keep_duplicates };
    service.imports.start(upload, Arc::clone(&service.store), label(&query.name), options)
}
