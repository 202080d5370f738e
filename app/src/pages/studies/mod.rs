//! The pages around studies: their list, practising a study's lines, and worksheets. A study itself opens on the
//! analysis board.

mod list;
mod repertoire;
mod worksheet;

pub use list::StudiesPage;
pub use repertoire::RepertoirePage;
pub use worksheet::WorksheetPage;
