//! The guide to sacrifice chess. The server writes it from the theory and the findings.

use engine::Color;
use leptos::html::Article;
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use leptos_router::location::Url;
use model::{Example, Gesture, Guide, GuideSection, Start};

use super::Tabs;
use crate::address::Address;
use crate::board::{Board, MoveOptions, Scene};
use crate::flow::live;
use crate::resource::resource;
use crate::sound::Sounds;
use crate::widgets::{Icon, Tool, failed_page};
use crate::{api, paths};

const TITLE: &str = "How to play sacrifice chess well";

/// The page `/learn/guide`. With `example` and `ply`, it opens at that example and move.
#[component]
pub fn GuidePage() -> impl IntoView {
    let guide = resource(|| (), |()| api::guide());
    let page = move || {
        guide
            .get()
            .map(|loaded| loaded.map_or_else(|error| failed_page(error, move || guide.refetch()), article))
    };
    view! {
        <Title text=format!("{TITLE}: Hoplite") />
        <Suspense>{live(page)}</Suspense>
    }
}

fn article(Guide { introduction, start, sections }: Guide) -> AnyView {
    let start = StoredValue::new(start);
    let section = move |GuideSection { title, introduction, examples }: GuideSection| {
        view! {
            <section>
                <h2>{title}</h2>
                <p class="introduction">{introduction}</p>
                <div class="lessons">
                    {examples.into_iter().map(|example| view! { <ExampleCard example start /> }).collect_view()}
                </div>
            </section>
        }
    };
    view! {
        <main class="chapter guide">
            <h1>{TITLE}</h1>
            <Tabs current=paths::LEARN_SACRIFICE />
            <p class="introduction">{introduction}" "<a href=paths::LEARN_SACRIFICE>"The lessons"</a>" let you try these ideas on a board."</p>
            {sections.into_iter().map(section).collect_view()}
            <a class="button primary onward" href=format!("{}?explore", paths::ANALYSIS)>"Explore the theory"</a>
        </main>
    }
    .into_any()
}

/// One example in the guide: its text, and a board that steps through its moves.
#[component]
fn ExampleCard(example: Example, start: StoredValue<Start>) -> impl IntoView {
    let Example { title, text, moves, evaluations, ply: first_ply } = example;
    let length = moves.len();
    let query = use_query_map().get_untracked();
    let is_asked_for = query.get_str("example") == Some(&title);
    let asked_ply =
        query.get_str("ply").and_then(|ply| ply.parse().ok()).filter(|&ply| is_asked_for && ply <= length);
    let ply = RwSignal::new(asked_ply.unwrap_or(first_ply));
    let card = NodeRef::<Article>::new();
    if is_asked_for {
        card.on_load(|card| request_animation_frame(move || card.scroll_into_view()));
    }
    // The back button then returns to this example, as it was left.
    let address = Address::of_this_page();
    let own_address = format!("{}?example={}", paths::LEARN_GUIDE, Url::escape(&title));
    let keep_place = move |_| address.replace(format!("{own_address}&ply={}", ply.get()));
    let sounds = Sounds::current();
    let line = paths::line(start.read_value().variant, &moves);
    let labels = Vec::from_iter(
        moves.iter().enumerate().map(|(at, mv)| start.read_value().numbered(at, &mv.notation, false)),
    );
    let moves = StoredValue::new(moves);
    let scene = Memo::new(move |_| Scene::replay(&start.read_value(), &moves.read_value()[..ply.get()]));
    let go_to = move |wanted: usize| {
        if wanted > ply.get_untracked() {
            sounds.play_move(&moves.read_value()[wanted - 1]);
        }
        ply.set(wanted);
    };
    let button = move |(label, after): (String, usize)| {
        view! {
            <button type="button" class="move" aria-current=move || (ply.get() == after).then_some("true") on:click=move |_| go_to(after)>
                {label}
            </button>
        }
    };
    let evaluation =
        move || evaluations.get(ply.get().checked_sub(1)?).map(|score| score.to_string().replace('-', "−"));
    view! {
        <article class="lesson example card" node_ref=card>
            <h3>{title.clone()}</h3>
            <p>{text}</p>
            <Board
                label=format!("Board: {title}")
                scene
                options=Memo::new(|_| MoveOptions::default())
                bottom=Color::White
                on_move=|_: Gesture| {}
            />
            <div>
                <div class="steps" data-repeats="">
                    <b title="The evaluation for White, in pawns">{live(evaluation)}</b>
                    <Tool icon=Icon::Previous label="Previous move" action=move || go_to(ply.get() - 1) enabled={move || ply.get() > 0} />
                    <Tool icon=Icon::Next label="Next move" action=move || go_to(ply.get() + 1) enabled={move || ply.get() < length} />
                    <a href=move || format!("{line}&ply={}&explore", ply.get()) on:click=keep_place>"Open in analysis"</a>
                </div>
                <div class="line">{labels.into_iter().zip(1..).map(button).collect_view()}</div>
            </div>
        </article>
    }
}
