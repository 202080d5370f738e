//! The server functions for the caller's profile and progress.

use leptos::server;
use model::{ApiError, GameId, Home, Invitation, Profile, Progress, RatingChange, Variant};

use super::client::Browser;
use super::protocol::JsonApi;
#[cfg(feature = "ssr")]
use super::server::*;

#[server(name = GetHome, endpoint = "home", protocol = JsonApi, client = Browser)]
pub async fn home(variant: Option<Variant>) -> Result<Home, ApiError> {
    caller()?.run(move |caller| progress::home(caller, variant.unwrap_or_default())).await
}

#[server(name = GetProgress, endpoint = "progress", protocol = JsonApi, client = Browser)]
pub async fn progress(variant: Option<Variant>) -> Result<Progress, ApiError> {
    caller()?.run(move |caller| progress::progress(caller, variant.unwrap_or_default())).await
}

#[server(name = GetRatingChange, endpoint = "rating_change", protocol = JsonApi, client = Browser)]
pub async fn rating_change(id: GameId) -> Result<Option<RatingChange>, ApiError> {
    caller()?.run(move |caller| progress::rating_change(caller, &id)).await
}

#[server(name = GetProfile, endpoint = "profile", protocol = JsonApi, client = Browser)]
pub async fn profile() -> Result<Profile, ApiError> {
    caller()?.run(progress::profile::load).await
}

/// Changes the parts of the caller's profile that are given. An empty name removes the name.
#[server(endpoint = "save_profile", protocol = JsonApi, client = Browser)]
pub async fn save_profile(name: Option<String>, aliases: Option<Vec<String>>) -> Result<Profile, ApiError> {
    progress::profile::save(&caller()?, name, aliases).await
}

/// Returns the link with which a guest becomes the same guest in another browser.
#[server(endpoint = "private_link", protocol = JsonApi, client = Browser)]
pub async fn private_link() -> Result<Invitation, ApiError> {
    caller()?.run(links::private_link).await
}
