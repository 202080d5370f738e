//! What the checkers engine shares with this one: time allotment, the policy of the levels, the theory's
//! file and a network's layers. This module is not part of the stable interface.

pub use crate::cpu::{dispatch, dispatch_with_vectors};
pub use crate::nnue::{Accumulator, CENTIPAWNS_PER_UNIT, Features, Layers, Output, Quantised, STAGES};
pub use crate::search::limits::{Budget, Iteration};
pub use crate::search::policy::{Breadth, Handicap, Strength, choose_from_theory};
pub use crate::search::score::MATE;
pub use crate::theory::file::{Entry, TheoryFile, without_counters};
