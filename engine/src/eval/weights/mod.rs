//! The hand-written evaluation's weights, one set for each variant. `lab tune` writes both files, and
//! `terms.rs` says what each weight counts.

mod chess;
mod sacrifice;

use super::terms::Weights;
use crate::board::Variant;

#[inline(always)]
pub(super) fn of(variant: Variant) -> &'static Weights {
    match variant {
        Variant::Sacrifice => &sacrifice::WEIGHTS,
        Variant::Chess => &chess::WEIGHTS,
    }
}
