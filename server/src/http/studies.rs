//! The files of a study: its PGN in both directions, and a position's picture.

use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use backend::{Caller, diagram, studies};
use model::{ApiError, ErrorKind, Picture, Shape, Variant};
use serde::Deserialize;

use super::guard::refuse;
use super::transfer::{self, malformed};

pub async fn download(Extension(caller): Extension<Caller>, Path(id): Path<String>) -> Response {
    match caller.run(move |caller| studies::pgn::export(caller, &id)).await {
        Ok(study) => transfer::download(&study.name, study.text.into()),
        Err(error) => refuse(&error),
    }
}

#[derive(Deserialize)]
pub struct UploadQuery {
    /// The study to add to.
    id: Option<String>,
}

pub async fn upload(
    Extension(caller): Extension<Caller>,
    query: Result<Query<UploadQuery>, QueryRejection>,
    body: Bytes,
) -> Response {
    let import = move |caller: &Caller| {
        studies::pgn::import(caller, query.map_err(|error| malformed(&error))?.0.id, &body)
    };
    caller.run(import).await.map_or_else(|error| refuse(&error), |study| Json(study).into_response())
}

#[derive(Deserialize)]
pub struct DiagramQuery {
    #[serde(default)]
    variant: Variant,
    fen: String,
    side: Option<String>,
    #[serde(default)]
    shapes: String,
}

impl DiagramQuery {
    fn picture(self) -> Result<Picture, ApiError> {
        let invalid =
            |text: &str, what: &str| ErrorKind::Invalid.because(format!("'{text:.24}' is not {what}."));
        let side =
            self.side.map(|side| side.parse().map_err(|_| invalid(&side, "a side: use 'white' or 'black'")));
        let shapes = self.shapes.split(',').filter(|text| !text.is_empty());
        let shapes =
            shapes.map(|text| Shape::read(text).ok_or_else(|| invalid(text, "a shape such as Ge2e4 or Rd5")));
        Ok(Picture {
            variant: self.variant,
            fen: self.fen,
            side: side.transpose()?.unwrap_or(self.variant.style().first_mover),
            shapes: shapes.collect::<Result<_, _>>()?,
        })
    }
}

pub async fn diagram(query: Result<Query<DiagramQuery>, QueryRejection>) -> Response {
    match query.map_err(|error| malformed(&error)).and_then(|query| diagram::svg(query.0.picture()?)) {
        Ok(svg) => ([(header::CONTENT_TYPE, "image/svg+xml")], svg).into_response(),
        Err(error) => refuse(&error),
    }
}
