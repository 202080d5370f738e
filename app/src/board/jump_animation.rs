//! Animates a checkers move of several jumps, one hop at a time. The style sheet slides the piece from each
//! scene to the next.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::Scene;
use super::input::BoardInput;
use crate::task::{on_change, spawn_for};

/// A little longer than a slide, so that each landing is seen.
pub const HOP_MILLIS: u32 = 230;

/// Returns the scene to draw. That is the input's scene, except while the last move of `scene` is being
/// animated.
pub fn animated_scene(input: BoardInput, scene: Memo<Scene>) -> Memo<Scene> {
    let midway = RwSignal::new(None);
    let animations = StoredValue::new(0_u32);
    let animate = move |now: &Scene, before: &Scene| {
        *animations.write_value() += 1;
        let animation = animations.get_value();
        let skips_animation = std::mem::take(&mut *input.skips_animation.write_value());
        let jump = now.last.as_ref().filter(|_| now.ply == before.ply + 1 && !skips_animation);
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
                if animations.get_value() != animation {
                    break;
                }
                midway.set(stages.next());
            }
        });
    };
    on_change(move || scene.get(), animate);
    Memo::new(move |_| midway.get().unwrap_or_else(|| input.scene.get()))
}
