//! What the server remembers of the caller.

use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use model::{ApiError, Home, Invitation, Profile, Progress, RatingChange, Variant};

use super::client::Browser;
#[cfg(feature = "ssr")]
use crate::service::service;

#[server(name = GetHome, endpoint = "home", input = Json, client = Browser)]
pub async fn home(variant: Option<Variant>) -> Result<Home, ApiError> {
    service()?.home(variant.unwrap_or_default()).await
}

#[server(name = GetProgress, endpoint = "progress", input = Json, client = Browser)]
pub async fn progress(variant: Option<Variant>) -> Result<Progress, ApiError> {
    service()?.progress(variant.unwrap_or_default()).await
}

#[server(name = GetRatingChange, endpoint = "rating_change", input = Json, client = Browser)]
pub async fn rating_change(id: String) -> Result<Option<RatingChange>, ApiError> {
    service()?.rating_change(id).await
}

#[server(name = GetProfile, endpoint = "profile", input = Json, client = Browser)]
pub async fn profile() -> Result<Profile, ApiError> {
    service()?.profile().await
}

/// Changes what is given. An empty name removes it.
#[server(endpoint = "save_profile", input = Json, client = Browser)]
pub async fn save_profile(name: Option<String>, aliases: Option<Vec<String>>) -> Result<Profile, ApiError> {
    service()?.save_profile(name, aliases).await
}

/// The link with which a guest becomes the same guest in another browser.
#[server(endpoint = "private_link", input = Json, client = Browser)]
pub async fn private_link() -> Result<Invitation, ApiError> {
    service()?.private_link().await
}
