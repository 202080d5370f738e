//! The clocks. The server keeps the time, and the page only counts down from the last snapshot.

use std::time::Duration;

use engine::Color;
use leptos::prelude::*;
use model::Outcome;

use super::session::Session;
use crate::sound::Sounds;
use crate::task::on_change;

const TICK: Duration = Duration::from_millis(50);
/// A clock shows tenths of a second when less time than this is left.
const TENTHS_MILLIS: u32 = 10_000;

/// Keeps `session.snapshot_age` up to date while a clock is running, or the wait for an absent friend or for a first
/// move is.
pub fn keep_time(session: Session) {
    Effect::new(move || {
        let is_counting = session.confirmed.with(|game| {
            game.clock.is_some_and(|clock| clock.running.is_some())
                || game.first_move_millis.is_some()
                || game.friends.as_ref().is_some_and(|friends| friends.abort_in_millis > Some(0))
        });
        let now = || window().performance().map_or(0.0, |performance| performance.now());
        let received = now();
        session.snapshot_age.set(0);
        // The countdown continues while the page is offline, as the server's clock does.
        let tick = move || session.snapshot_age.set((now() - received) as u32);
        if is_counting && let Ok(timer) = set_interval_with_handle(tick, TICK) {
            on_cleanup(move || timer.clear());
        }
    });
}

/// One side's clock. It plays a warning when the user's own time runs low.
#[component]
pub fn Clock(session: Session, color: Signal<Color>) -> impl IntoView {
    let clocks = Memo::new(move |_| session.confirmed.read().clock);
    let is_running = move || clocks.get().is_some_and(|clocks| clocks.running == Some(color.get()));
    let millis = Memo::new(move |_| {
        let used = if is_running() { session.snapshot_age.get() } else { 0 };
        clocks.get().map_or(0, |clocks| clocks.millis[color.get()].saturating_sub(used))
    });
    let text = Memo::new(move |_| format_time(millis.get()));
    let is_low = Memo::new(move |_| {
        clocks.get().is_some_and(|clocks| millis.get() < low_time_millis(clocks.control.base))
    });
    let sounds = Sounds::current();
    on_change(
        move || (is_low.get(), color.get()),
        move |&(is_low, side), &before| {
            if is_low && before == (false, side) && session.own_side() == Some(side) {
                sounds.play_low_time();
            }
        },
    );
    view! {
        <span
            class="clock"
            class:running=is_running
            class:low=is_low
            class:fallen=move || millis.get() == 0 && session.confirmed.read().outcome == Outcome::Timeout
            role="timer"
            aria-label=move || format!("{}'s clock", color.get().title())
        >
            {text}
        </span>
    }
}

/// Returns the milliseconds below which a clock counts as low. That is an eighth of the starting time, kept
/// between ten seconds and a minute, and never more than half of the starting time.
fn low_time_millis(base_seconds: u32) -> u32 {
    (125 * base_seconds).clamp(10_000, 60_000).min(500 * base_seconds)
}

fn format_time(millis: u32) -> String {
    match millis {
        ..TENTHS_MILLIS => format!("0:{:02}.{}", millis / 1000, millis / 100 % 10),
        _ => model::clock_reading(millis / 1000),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_clock_shows_hours_or_tenths_only_when_they_matter() {
        assert_eq!(
            [3_600_000, 300_000, 10_000, 9_999, 0].map(super::format_time),
            ["1:00:00", "5:00", "0:10", "0:09.9", "0:00.0"]
        );
    }
}
