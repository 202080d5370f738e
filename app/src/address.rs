//! A position in the address of the analysis board or the editor.

use leptos_router::location::Url;
use model::{ApiError, ErrorKind, Variant};

pub fn position_query(variant: Variant, fen: &str) -> String {
    format!("?variant={variant}&fen={}", Url::escape(fen))
}

pub fn variant_named(name: Option<String>) -> Result<Variant, ApiError> {
    let variant = name.map_or(Ok(Variant::default()), |name| name.parse());
    variant.map_err(|error| ErrorKind::Invalid.because(format!("{error}.")))?.require_analysis()
}
