//! What the trainer says about the puzzle, and the buttons for help.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Goal, MoveKind, Puzzle, PuzzleSet, Stage, StreakRun};

use super::PuzzleSource;
use super::state::PuzzleState;
use crate::address::Address;
use crate::flow::{Show, live};
use crate::paths;
use crate::widgets::busy;

fn task(Puzzle { goal, mistake, lead_in, position, .. }: &Puzzle) -> String {
    let may_sacrifice = position.legal.iter().any(|mv| mv.kind == MoveKind::Sacrifice);
    let aim = match (goal, mistake) {
        (_, Some((_, played))) => format!("In your game you played {}. Find a better move.", played.notation),
        (Goal::Hold, _) => {
            "The threat is to turn a pair of pawns into a piece. Find the only move that defends.".into()
        }
        _ => {
            format!(
                "Find the move that wins.{}",
                if may_sacrifice {
                    " It may be the sacrifice move, in which a pawn takes your own pawn beside it."
                } else {
                    ""
                }
            )
        }
    };
    let last = lead_in.as_ref().map(|lead_in| {
        format!("{} has played {}. ", lead_in.played.piece.color.title(), lead_in.played.notation)
    });
    last.unwrap_or_default() + &aim
}

/// The puzzle's task, the feedback on a move, and the buttons for a hint, the solution and the next puzzle.
#[component]
pub(super) fn Coach(
    state: PuzzleState,
    source: PuzzleSource,
    choose: Callback<PuzzleSource>,
) -> impl IntoView {
    let first = state.puzzle.get_untracked();
    let stage = Memo::new(move |_| state.puzzle.read().stage);
    let side = first.position.turn.title();
    let task = task(&first);
    let hint = move || state.hint.get().filter(|_| state.can_move());
    let headline = move || match stage.get() {
        _ if hint().is_some() => "A hint".into(),
        Stage::Begun => format!("{side} to play"),
        Stage::Right => "Best move".into(),
        Stage::Wrong => "That is not it".into(),
        Stage::Solved => "Solved".into(),
        Stage::Revealed => "The solution".into(),
    };
    let words = move || {
        let Puzzle { position, sequel, comment, refutation, .. } = &*state.puzzle.read();
        match (stage.get(), hint(), comment) {
            (_, Some(square), _) => format!("Move the piece on {}.", position.start.numbering.name(square)),
            (Stage::Begun, ..) => task.clone(),
            (Stage::Right, ..) => "Keep going.".into(),
            (_, _, Some(comment)) => comment.clone(),
            (Stage::Wrong, ..) => match &refutation[..] {
                [tried, reply] => {
                    format!("{} is met by {}. There is something stronger.", tried.notation, reply.notation)
                }
                _ => "Try something else.".into(),
            },
            _ if sequel.is_empty() => String::new(),
            _ => format!("Play might go on {}", position.start.numbered_line(position.ply, sequel)),
        }
    };
    let solution = move || {
        let Puzzle { position, lead_in, .. } = &*state.puzzle.read();
        let word = |(ply, mv): (usize, &model::Move)| {
            let shown = usize::from(lead_in.is_some()) + ply + 1;
            view! {
                <button type="button" class="move" aria-current=move || (state.shown.get() == shown).then_some("true") on:click=move |_| state.go_to(shown)>
                    {position.start.numbered(ply, &mv.notation, ply == 0)}
                </button>
            }
        };
        position.history.iter().enumerate().map(word).collect_view()
    };
    let themes = move || {
        state.puzzle.read().themes.iter().map(|theme| view! { <li>{theme.title()}</li> }).collect_view()
    };
    let run = move || state.puzzle.read().training.streak_run;
    let is_streak_over = move || source.set == Some(PuzzleSet::Streak) && run().is_over;
    let caption = match (&first.mistake, first.rating, source.set) {
        (Some((game, _)), ..) => {
            view! { "From "<a href=paths::review(game)>"one of your games"</a> }.into_any()
        }
        (_, _, Some(PuzzleSet::Streak)) => live(move || match run() {
            StreakRun { length, is_over: true, best } => {
                format!("Your streak ends at {length}. Your best is {best}.")
            }
            StreakRun { length, .. } => format!("Streak: {length}. One miss ends it."),
        }),
        (_, rating, set) => {
            let title = if set == Some(PuzzleSet::Daily) { "Today's puzzle" } else { "Puzzle" };
            format!("{title}, rated {}", rating.unwrap_or_default()).into_any()
        }
    };
    let navigate = use_navigate();
    let address = Address::of_this_page();
    let analyse = Callback::new(move |()| {
        let Puzzle { id, position, .. } = state.puzzle.get();
        // The back button then returns to this puzzle as it ended, and not to the next.
        state.remember();
        address.replace(source.address_of_finished(&id));
        let start = &position.start.frame;
        let board = paths::position(paths::ANALYSIS, position.variant, &start.fen);
        let moves = position.line(position.ply).moves.join(",");
        navigate(&format!("{board}&moves={moves}&ply=0&side={}", start.turn), Default::default());
    });
    let unless_waiting = move |action: fn(PuzzleState)| {
        state.go_to(usize::MAX);
        if state.can_move() {
            action(state);
        }
    };
    let next = move || {
        let has_more = match source.set {
            None | Some(PuzzleSet::Streak) => true,
            Some(PuzzleSet::Mistakes) => state.puzzle.read().training.due > 0,
            Some(PuzzleSet::Daily) => false,
        };
        choose.run(if has_more { source } else { source.rated() });
    };
    view! {
        <div class="coach" class:right=move || matches!(stage.get(), Stage::Right | Stage::Solved) class:wrong=move || stage.get() == Stage::Wrong && hint().is_none()>
            <small>{caption}</small>
            <div role="status"><h2>{live(headline)}</h2><p>{live(words)}</p></div>
            <div class="solution" role="group" aria-label="Moves">{live(solution)}</div>
            <ul class="themes" aria-label="Themes">{live(themes)}</ul>
            <div role="alert">{live(move || state.notice.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
            // The first button is never removed, so that it keeps the keyboard focus from the solution to the
            // next puzzle.
            <div class="actions">
                <button type="button" class="button" class:primary=move || state.is_over() on:click=move |_| if state.is_over() { next() } else { unless_waiting(PuzzleState::reveal) }>
                    {live(move || match (state.is_over(), is_streak_over()) { (false, _) => "Show solution", (true, true) => "New streak", (true, false) => "Next puzzle" })}
                </button>
                <Show when=move || !state.is_over() fallback=move || view! { <button type="button" class="button" on:click=move |_| analyse.run(())>"Analyse"</button> }>
                    <button type="button" class="button" aria-busy=move || busy(state.awaits_hint.get()) on:click=move |_| unless_waiting(PuzzleState::ask_for_hint)>"Hint"</button>
                </Show>
            </div>
        </div>
    }
}
