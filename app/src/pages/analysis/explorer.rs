//! The opening explorer: the theory's moves, or those of the visitor's own games.

use leptos::html::Div;
use leptos::prelude::*;
use model::{
    ApiError, Date, ErrorKind, Exploration, ExploredGame, ExploredMove, ExplorerSource, Line, Results,
    Variant,
};

use super::state::AnalysisState;
use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::{Segments, keep_arrow_keys};
use crate::{api, paths};

/// A share of the results that is too narrow for its figure.
const LEAST_LABELLED_PERCENT: usize = 15;

#[derive(Clone, PartialEq)]
struct Question {
    line: Line,
    source: ExplorerSource,
}

#[derive(Clone, Copy)]
struct Explorer {
    state: AnalysisState,
    question: Memo<Question>,
    /// The last one stays until the next arrives, so that the panel does not flash.
    answer: RwSignal<Option<(Question, Result<Exploration, ApiError>)>>,
    panel: NodeRef<Div>,
    /// The code of the move under the pointer, which the board draws.
    pointed: RwSignal<Option<String>>,
}

fn has_theory(variant: Variant) -> bool {
    variant != Variant::Chess
}

pub fn first_source(variant: Variant) -> ExplorerSource {
    if has_theory(variant) { ExplorerSource::Theory } else { ExplorerSource::Library }
}

impl Explorer {
    /// Asks about the position on the board. The games that are `shown` stay, and the next page follows them.
    fn ask(self, shown: Vec<ExploredGame>) {
        let question = self.question.get();
        spawn_for(self.answer, async move {
            let Line { variant, fen, moves } = question.line.clone();
            match api::explore(variant, fen, Some(moves), question.source, Some(shown.len())).await {
                _ if self.question.get() != question => {}
                Err(error) if error.kind == ErrorKind::Unreachable => self.state.complain(&error),
                answer => {
                    let answer =
                        answer.map(|found| Exploration { games: [shown, found.games].concat(), ..found });
                    self.answer.set(Some((question, answer)));
                }
            }
        });
    }

    fn is_waiting(self) -> bool {
        self.answer.read().as_ref().is_none_or(|(question, _)| *question != *self.question.read())
    }

    fn play(self, code: &str) {
        if !self.is_waiting() {
            self.state.inspect(vec![code.into()], move |after| self.state.play(&after.history));
            // The button is about to go, and the keyboard must not lose its place.
            if let Some(panel) = self.panel.get() {
                _ = panel.focus();
                panel.set_scroll_top(0);
            }
        }
    }

    fn findings(self, source: ExplorerSource, found: Exploration) -> AnyView {
        let Exploration { name, eco, plan, moves, total, games } = found;
        let variant = self.state.study.read_untracked().variant;
        let nothing = match source {
            _ if !moves.is_empty() => None,
            ExplorerSource::Theory if has_theory(variant) => Some("This position is outside the theory."),
            ExplorerSource::Theory => {
                Some("Hoplite's theory is of sacrifice chess and checkers, and has no moves for this game.")
            }
            ExplorerSource::Library if total == 0 => Some("None of your games has reached this position."),
            ExplorerSource::Library => Some("None of your games went on from this position."),
        };
        let family =
            name.as_deref().and_then(|name| name.split(':').next()).map(|family| format!("{family}: "));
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
            {nothing.map(|text| view! { <p class="empty">{text}</p> })}
            <ol class="explored-moves" aria-label="Moves">{moves.into_iter().map(|mv| self.row(mv, family.as_deref())).collect_view()}</ol>
            {games}
        }
        .into_any()
    }

    /// A variation of the opening in the heading goes without its `family` name.
    fn row(self, explored: ExploredMove, family: Option<&str>) -> impl IntoView + use<> {
        let ExploredMove { code, notation, name, evaluation, line, is_trap, games, results } = explored;
        let ply = self.state.scene.read_untracked().ply;
        let start = &self.state.study.read_untracked().start;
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
        let own = code.clone();
        let point = move |_| self.pointed.set(Some(own.clone()));
        view! {
            <li on:pointerenter=point on:pointerleave=move |_| self.pointed.set(None)>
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
        // The game that is on the board is not opened again.
        let go_there = move |_| _ = (game.id == self.state.id()).then(|| self.state.go_to_ply(ply));
        view! {
            <li>
                <a href=address on:click=go_there>
                    <span><bdi>{first}</bdi>" – "<bdi>{second}</bdi></span>" "
                    <small>{date}</small>" "
                    <b>{game.outcome.score(game.winner, game.variant).unwrap_or("*")}</b>
                </a>
            </li>
        }
    }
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

#[component]
pub fn ExplorerTab(
    state: AnalysisState,
    source: RwSignal<ExplorerSource>,
    pointed: RwSignal<Option<String>>,
) -> impl IntoView {
    let question = Memo::new(move |_| Question { line: state.line.get(), source: source.get() });
    let explorer = Explorer { state, question, answer: RwSignal::new(None), panel: NodeRef::new(), pointed };
    Effect::new(move || {
        state.is_online.track();
        pointed.set(None);
        explorer.ask(Vec::new());
    });
    on_cleanup(move || _ = pointed.try_set(None));
    let content = move || {
        explorer.answer.get().map(|(question, answer)| match answer {
            Ok(found) => explorer.findings(question.source, found),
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
