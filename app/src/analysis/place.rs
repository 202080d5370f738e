//! Where the reader was on a board.

use engine::Color;
use leptos::prelude::*;

use super::desk::Desk;
use super::storage;
use super::tree::ROOT;
use crate::task::on_change;

/// Returns to the move and the side at which this address was last left.
pub fn keep_place(desk: Desk) {
    let key = || format!("hoplite-place {}", window().location().href().unwrap_or_default());
    Effect::new(move || {
        let Some((codes, bottom)) = storage::load::<(Vec<String>, Color)>(&key()) else { return };
        if let Some(node) = codes.iter().try_fold(ROOT, |at, code| desk.tree.read_untracked().child(at, code))
        {
            desk.at.set(node);
            desk.bottom.set(bottom);
        }
    });
    on_change(
        move || (desk.at.get(), desk.bottom.get()),
        move |&(at, bottom), _| {
            let codes: Vec<_> = desk.tree.read().moves_to(at).iter().map(|mv| mv.code.clone()).collect();
            storage::store(&key(), &(codes, bottom));
        },
    );
}
