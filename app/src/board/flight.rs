//! Showing a multiple jump hop by hop. The style sheet slides the piece between these scenes.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::Scene;
use super::hand::Hand;
use crate::task::{on_change, spawn_for};

/// A little longer than a slide, so that each landing is seen.
pub const HOP_MILLIS: u32 = 230;

/// The scene to draw: the hand's, except while the last move of `scene` is still in the air.
pub fn shown(hand: Hand, scene: Memo<Scene>) -> Memo<Scene> {
    let midway = RwSignal::new(None);
    let flights = StoredValue::new(0_u32);
    let take_off = move |now: &Scene, before: &Scene| {
        *flights.write_value() += 1;
        let flight = flights.get_value();
        let has_carried = std::mem::take(&mut *hand.has_carried.write_value());
        let jump = now.last.as_ref().filter(|_| now.ply == before.ply + 1 && !has_carried);
        let stage = |jump: &model::Move, hops: usize| Scene {
            last: now.last.clone(),
            ..before.midway(jump.from, &jump.hops[..hops])
        };
        let stages =
            jump.into_iter().flat_map(|jump| (1..jump.hops.len()).map(move |hops| stage(jump, hops)));
        let mut stages = Vec::from_iter(stages).into_iter();
        midway.set(stages.next());
        spawn_for(midway, async move {
            while midway.read().is_some() {
                TimeoutFuture::new(HOP_MILLIS).await;
                if flights.get_value() != flight {
                    break;
                }
                midway.set(stages.next());
            }
        });
    };
    on_change(move || scene.get(), take_off);
    Memo::new(move |_| midway.get().unwrap_or_else(|| hand.scene.get()))
}
