//! Small boards with their clocks, for watching many games at once.

use std::collections::HashMap;
use std::time::Duration;

use engine::Color;
use leptos::prelude::*;
use model::{GameId, GameResult, WallBoard, clock_reading};

use crate::board::small_board;
use crate::flow::live;
use crate::paths;

const TICK: Duration = Duration::from_millis(200);

/// A board, with the time at which it arrived.
type Received = ArcRwSignal<Option<(WallBoard, f64)>>;

/// The boards that a socket has sent. Each has a signal of its own, so that a move redraws only its own board.
#[derive(Clone, Copy)]
pub struct Boards {
    received: StoredValue<HashMap<GameId, Received>>,
    now: RwSignal<f64>,
}

fn milliseconds() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

fn outcome_for(result: GameResult, side: Color) -> &'static str {
    match result.half_points(side) {
        _ if result.was_played() => result.sign(side),
        0 => "Absent",
        _ => "1",
    }
}

impl Boards {
    pub fn new() -> Boards {
        let now = RwSignal::new(0.0);
        Effect::new(move || {
            if let Ok(timer) = set_interval_with_handle(move || now.set(milliseconds()), TICK) {
                on_cleanup(move || timer.clear());
            }
        });
        Boards { received: StoredValue::default(), now }
    }

    pub fn receive(self, boards: Vec<WallBoard>) {
        for board in boards {
            self.slot(&board.id).set(Some((board, milliseconds())));
        }
    }

    /// The signal for a game's board. The board may arrive before or after the page lists its game.
    fn slot(self, id: &GameId) -> Received {
        self.received.write_value().entry(id.clone()).or_default().clone()
    }

    /// Draws a game as a link to its own page. `result` takes the place of the clocks.
    pub fn view(
        self,
        id: &GameId,
        number: Option<usize>,
        result: Option<GameResult>,
    ) -> impl IntoView + use<> {
        let slot = self.slot(id);
        let board = Memo::new(move |_| slot.get());
        let variant = Memo::new(move |_| board.read().as_ref().map(|(board, _)| board.variant));
        let player = move |color: Color, number: Option<usize>| {
            let name = move || board.read().as_ref().map(|(board, _)| board.names[color].clone());
            let is_running =
                move || board.read().as_ref().and_then(|(board, _)| board.clock?.running) == Some(color);
            let time = Memo::new(move |_| {
                let board = board.read();
                let (WallBoard { clock, .. }, received) = board.as_ref()?;
                let used = if is_running() { (self.now.get() - received) as u32 } else { 0 };
                Some(clock_reading((*clock)?.millis[color].saturating_sub(used) / 1000))
            });
            let reading =
                move || result.map(|result| outcome_for(result, color).into()).or_else(|| time.get());
            view! {
                <span class="seat" data-color=color.name()>
                    {number.map(|number| view! { <small title="The board's number">{number}</small> })}
                    <bdi>{live(name)}</bdi>
                    <b class:running=is_running>{live(reading)}</b>
                </span>
            }
        };
        let position = move |bottom: Color| {
            board.read().as_ref().map(|(board, _)| {
                small_board(&board.pieces(), board.last_move.as_ref().map_or(&[], |squares| squares), bottom)
            })
        };
        let content = move || {
            let [bottom, top] = variant.get().unwrap_or_default().sides();
            view! { {player(top, number)}<span class="mini-board">{live(move || position(bottom))}</span>{player(bottom, None)} }
        };
        let ply = move || board.read().as_ref().map(|(board, _)| board.ply);
        view! { <a class="mini" class:decided=result.is_some() href=paths::game(id) data-ply=ply aria-label=move || board.read().is_none().then_some("A game")>{live(content)}</a> }
    }
}
