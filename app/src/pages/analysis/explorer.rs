//! The opening explorer: the theory's moves, or those of the visitor's own games.

use engine::Color;
use leptos::html::Div;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{
    ApiError, Date, ErrorKind, Exploration, ExploredGame, ExploredMove, ExplorerSource, Line, Results,
    Variant,
};

use super::state::AnalysisState;
use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::{Requests, Segments, keep_arrow_keys};
use crate::{api, paths};

/// A part of the results bar that is smaller than this is too narrow for its label.
const LEAST_LABELLED_PERCENT: usize = 15;

/// What the explorer asks the server for: a position, and where to look it up.
#[derive(Clone, PartialEq)]
struct Lookup {
    line: Line,
    source: ExplorerSource,
}

/// The state of the explorer tab.
#[derive(Clone, Copy)]
struct Explorer {
    state: AnalysisState,
    lookup: Memo<Lookup>,
    /// The latest answer. It stays until the next arrives, so that the panel does not flash.
    answer: RwSignal<Option<(Lookup, Result<Exploration, ApiError>)>>,
    panel: NodeRef<Div>,
    /// The code of the move under the pointer, which the board draws.
    hovered: RwSignal<Option<String>>,
}

fn has_theory(variant: Variant) -> bool {
    variant != Variant::Chess
}

pub fn first_source(variant: Variant) -> ExplorerSource {
    if has_theory(variant) { ExplorerSource::Theory } else { ExplorerSource::Library }
}

impl Explorer {
    /// Requests the position on the board. The next page of games is added after those in `shown`.
    fn ask(self, shown: Vec<ExploredGame>) {
        let lookup = self.lookup.get();
        spawn_for(self.answer, async move {
            let Line { variant, fen, moves } = lookup.line.clone();
            match api::explore(
                variant,
                fen,
                Some(moves),
                lookup.source,
                Some(shown.len()),
                self.state.advised_game(),
            )
            .await
            {
                _ if self.lookup.get() != lookup => {}
                Err(error) if error.kind == ErrorKind::Unreachable => self.state.show_error(&error),
                answer => {
                    let answer =
                        answer.map(|found| Exploration { games: [shown, found.games].concat(), ..found });
                    self.answer.set(Some((lookup, answer)));
                }
            }
        });
    }

    fn is_waiting(self) -> bool {
        self.answer.read().as_ref().is_none_or(|(lookup, _)| *lookup != *self.lookup.read())
    }

    fn play(self, code: &str) {
        if !self.is_waiting() {
            self.state.inspect(vec![code.into()], move |after| self.state.play(&after.history));
            // The clicked button is about to be removed, so the panel takes the keyboard focus.
            if let Some(panel) = self.panel.get() {
                _ = panel.focus();
                panel.set_scroll_top(0);
            }
        }
    }

    fn draw_exploration(self, source: ExplorerSource, found: Exploration) -> AnyView {
        let Exploration { name, eco, plan, moves, total, games } = found;
        let variant = self.state.annotated.read_untracked().variant;
        let empty_message = match source {
            _ if !moves.is_empty() => None,
            ExplorerSource::Theory if has_theory(variant) => Some("This position is out of book."),
            ExplorerSource::Theory => {
                Some("Hoplite has opening theory only for sacrifice chess and checkers.")
            }
            ExplorerSource::Library if total == 0 => Some("None of your games has reached this position."),
            ExplorerSource::Library => Some("None of your games went on from this position."),
        };
        let family =
            name.as_deref().and_then(|name| name.split(':').next()).map(|family| format!("{family}: "));
        let can_practise = source == ExplorerSource::Theory && name.is_some() && !moves.is_empty();
        let heading =
            name.map(|name| view! { <h2>{eco.map(|eco| view! { <span>{eco}" "</span> })}{name}</h2> });
        let shown = games.clone();
        let more = (games.len() < total).then(|| {
            view! { <button type="button" class="button" on:click=move |_| self.ask(shown.clone())>"More games"</button> }
        });
        let games = (total > 0).then(|| {
            view! {
                <h3>{model::counted(total, "game") + " reached this position"}</h3>
                <ul class="explored-games">{games.into_iter().map(|game| self.game(game)).collect_view()}</ul>
                {more}
            }
        });
        view! {
            {heading}
            {plan.map(|plan| view! { <p class="plan">{plan}</p> })}
            {empty_message.map(|text| view! { <p class="empty">{text}</p> })}
            <ol class="explored-moves" aria-label="Moves">{moves.into_iter().map(|mv| self.row(mv, family.as_deref())).collect_view()}</ol>
            {can_practise.then(|| view! { <PractiseOpening state=self.state /> })}
            {games}
        }
        .into_any()
    }

    /// Draws one move. The opening's `family` name is already in the heading, so it is cut from the move's
    /// name.
    fn row(self, explored: ExploredMove, family: Option<&str>) -> impl IntoView + use<> {
        let ExploredMove { code, notation, name, evaluation, line, is_trap, games, results } = explored;
        let ply = self.state.scene.read_untracked().ply;
        let start = &self.state.annotated.read_untracked().start;
        let figure =
            evaluation.map(|evaluation| evaluation.to_string()).or(games.map(|games| games.to_string()));
        let about = match results {
            Some(results) => results_bar(results),
            None => view! {
                <span class="sequel">
                    {is_trap.then(|| view! { <em>"Trap"</em>" " })}
                    {name.as_ref().map(|name| view! { <i>{name.trim_start_matches(family.unwrap_or_default()).to_owned()}</i>" " })}
                    {start.numbered_line(ply + 1, &line)}
                </span>
            }
            .into_any(),
        };
        let hovered_code = code.clone();
        let hover = move |_| self.hovered.set(Some(hovered_code.clone()));
        view! {
            <li on:pointerenter=hover on:pointerleave=move |_| self.hovered.set(None)>
                <button type="button" title=name on:click=move |_| self.play(&code)>
                    <b>{notation}</b>" "<span class="figure">{figure}</span>" "{about}
                </button>
            </li>
        }
    }

    fn game(self, ExploredGame { game, ply }: ExploredGame) -> impl IntoView {
        let [first, second] = game.variant.sides().map(|color| game.names[color].clone());
        let date = Date::read(&game.date).map(|date| date.to_string());
        let address = format!("{}?ply={ply}&explore", paths::analysis(&game.id));
        view! {
            <li>
                <a href=address >
                    <span><bdi>{first}</bdi>" – "<bdi>{second}</bdi></span>" "
                    <small>{date}</small>" "
                    <b>{game.outcome.score(game.winner, game.variant).unwrap_or("*")}</b>
                </a>
            </li>
        }
    }
}

/// The buttons that make a study of the theory's lines from here on, and begin to practise it.
#[component]
fn PractiseOpening(state: AnalysisState) -> impl IntoView {
    let requests = Requests::default();
    let navigate = StoredValue::new(use_navigate());
    let button = move |side: Color| {
        let practise = move |_| {
            let navigate = navigate.get_value();
            let request = api::theory_study(state.line.get(), side);
            requests.send(async move {
                request.await.map(|study| navigate(&paths::repertoire(&study.id), Default::default()))
            });
        };
        view! { <button type="button" class="chip" on:click=practise>{format!("as {}", side.title())}</button> }
    };
    let sides = state.annotated.read_untracked().variant.sides();
    view! { <p class="practise" role="group" aria-label="Practise these lines">"Practise these lines"{sides.map(button)}</p>{requests.notice()} }
}

fn results_bar(Results { white, draws, black }: Results) -> AnyView {
    let finished = white + draws + black;
    let share = |(class, count): (&'static str, usize)| {
        let percent = (100 * count + finished / 2).checked_div(finished).filter(|_| count > 0)?;
        let label = (percent >= LEAST_LABELLED_PERCENT).then(|| format!("{percent}%"));
        Some(view! { <span class=class style=format!("flex:{count}")>{label}</span> })
    };
    let words = format!("White won {white}, drawn {draws}, Black won {black}");
    view! {
        <span class="results" role="img" aria-label=words.clone() title=words>
            {[("white", white), ("drawn", draws), ("black", black)].map(share)}
            {(finished == 0).then_some("No result yet")}
        </span>
    }
    .into_any()
}

/// The "Explorer" tab. It sets `hovered` to the code of the move under the pointer.
#[component]
pub fn ExplorerTab(
    state: AnalysisState,
    source: RwSignal<ExplorerSource>,
    hovered: RwSignal<Option<String>>,
) -> impl IntoView {
    let lookup = Memo::new(move |_| Lookup { line: state.line.get(), source: source.get() });
    let explorer = Explorer { state, lookup, answer: RwSignal::new(None), panel: NodeRef::new(), hovered };
    Effect::new(move || {
        state.is_online.track();
        hovered.set(None);
        explorer.ask(Vec::new());
    });
    on_cleanup(move || _ = hovered.try_set(None));
    let content = move || {
        explorer.answer.get().map(|(lookup, answer)| match answer {
            Ok(found) => explorer.draw_exploration(lookup.source, found),
            Err(error) => view! { <p class="empty">{error.message}</p> }.into_any(),
        })
    };
    let sources = vec![(ExplorerSource::Theory, "Theory"), (ExplorerSource::Library, "Library")];
    view! {
        <div
            class="explorer"
            tabindex="0"
            role="group"
            aria-label="Explorer"
            aria-busy=move || explorer.is_waiting().to_string()
            node_ref=explorer.panel
        >
            <Segments legend="Source" options=sources chosen=source choose=move |chosen| source.set(chosen) on:click=keep_arrow_keys />
            {live(content)}
        </div>
    }
}
