//! Everything that Hoplite's server does, apart from speaking HTTP and rendering pages.
//!
//! A [`Backend`] holds what all requests share. Each request gets a [`Caller`], which is the backend together
//! with who is asking. A feature is a module of functions that take a caller, and the app's server functions
//! call those directly.

pub mod advice;
pub mod blocking;
mod caller;
mod career;
mod classroom;
pub mod club;
mod clubhouse;
pub mod diagram;
pub mod explorer;
mod fair_play;
pub mod games;
mod jobs;
pub mod library;
pub mod limits;
pub mod links;
pub mod news;
pub mod play;
pub mod players;
mod pool;
pub mod practice;
pub mod progress;
pub mod puzzles;
mod quota;
mod rating;
mod record;
mod repertoire;
pub mod review;
mod startup;
mod store;
pub mod studies;
mod tournament;

pub use caller::{Backend, Caller, Origin, Sender};
pub use record::text::label;
pub use startup::Settings;
pub use store::{Backup, Doomed, ImportOptions, Lock, OpenedBy, Store, StoreError};
