//! The club's pages: `/club`, a tournament, and a tournament's wall.
//!
//! Each page is drawn from what its socket pushes. A request's own answer is dropped, since a newer push may have
//! overtaken it.

mod boards;
mod challenges;
mod forms;
mod invitation;
mod leaderboard;
mod lobby;
mod member_card;
mod new_tournament;
mod tournament;

pub use lobby::ClubPage;
pub use tournament::{TournamentPage, WallPage};
