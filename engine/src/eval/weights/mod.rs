//! The weights, one set for each variant. `lab tune` writes both files; `terms.rs` says what each counts.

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
