//! The layout of the analysis page.

use leptos::prelude::*;
use model::tree::ROOT;
use model::{AnnotatedGame, Gesture, MOVE_QUALITY_GLYPHS, Move, Shape, Study};

use super::chart::Chart;
use super::comment::AnalysisName;
use super::drill::DrillCard;
use super::engine::{Engine, EngineLines};
use super::explorer::{ExplorerTab, first_source};
use super::files::{EarlierDraft, Files};
use super::moves::{Editing, Moves};
use super::opened::OpenedGame;
use super::players::Player;
use super::request::Page;
use super::review::{Coaching, Reviewer};
use super::review_tab::ReviewTab;
use super::state::AnalysisState;
use super::study::ChapterBar;
use super::walkthrough::WalkthroughCard;
use super::whereabouts::Whereabouts;
use super::why::Why;
use crate::arena::{EvalBar, MoveEntry, ResizeHandle, Step, Stepper};
use crate::board::{Arrow, Badge, Board};
use crate::flow::{Show, live};
use crate::settings::Settings;
use crate::sound::Sounds;
use crate::task::on_change;
use crate::widgets::{OFFLINE, Segments, keep_arrow_keys};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Moves,
    Explorer,
    Why,
    Review,
}

/// One analysis board, with its players and its panel of tabs.
#[component]
pub(super) fn AnalysisView(opened: OpenedGame, study: Option<Study>, page: Page) -> impl IntoView {
    let request = page.request.get_untracked();
    let AnnotatedGame { source, start, variant, .. } = &opened.annotated;
    let chapter = study.as_ref().zip(source.as_ref()).and_then(|(study, source)| study.chapter(&source.id));
    let own_side = chapter.map(|chapter| chapter.side).or(source.as_ref().and_then(|source| source.side));
    let usual_side = if opened.game.is_empty() { start.frame.turn } else { variant.style().first_mover };
    let bottom = request.bookmark.side.or(own_side).unwrap_or(usual_side);
    let state = AnalysisState::new(opened, request.first_ply(), bottom);
    let whereabouts = Whereabouts::new(state, page);

    let reviewer = Reviewer::new(state, request.wants_review);
    let drill =
        move || if let Some(Coaching::Drill(drill)) = reviewer.coaching.get() { Some(drill) } else { None };
    let is_drilling = Memo::new(move |_| drill().is_some());
    let can_review =
        Memo::new(move |_| state.annotated.read().source.as_ref().is_some_and(|source| source.can_review));
    let tab = RwSignal::new(if request.wants_review && can_review.get_untracked() {
        Tab::Review
    } else if request.wants_explorer {
        Tab::Explorer
    } else {
        Tab::Moves
    });
    let source = RwSignal::new(first_source(state.annotated.read_untracked().variant));
    let hovered = RwSignal::new(None::<String>);
    // The engine's lines are hidden beside a review, since they would give away the answers to "Try again".
    let is_engine_hidden =
        Memo::new(move |_| is_drilling.get() || tab.get() == Tab::Review && can_review.get());
    let engine = Engine::new(state, is_engine_hidden);
    let tabs = move || {
        let options = [(Tab::Moves, "Moves"), (Tab::Explorer, "Explorer"), (Tab::Why, "Why?")]
            .into_iter()
            .chain(can_review.get().then_some((Tab::Review, "Review")));
        view! { <Segments legend="Show" options=Vec::from_iter(options) chosen=tab choose=move |chosen| tab.set(chosen) on:click=keep_arrow_keys /> }
    };

    let play = move |moves: &[Move]| match (drill(), moves) {
        (Some(drill), [mv]) => drill.try_move(mv.clone()),
        _ => state.play(moves),
    };
    let type_move = move |(text, on_accepted): (String, Callback<()>)| {
        state.inspect(vec![text], move |after| {
            play(&after.history);
            on_accepted.run(());
        });
    };
    let step = move |step: Step| {
        if step == Step::Flip || !is_drilling.get() {
            state.step(step);
        }
    };
    let sounds = Sounds::current();
    on_change(
        move || state.scene.read().ply,
        move |now, before| {
            if let Some(mv) = state.scene.read().last.as_ref().filter(|_| now > before) {
                sounds.play_move(mv);
            }
        },
    );

    let content = move || match (tab.get(), can_review.get()) {
        (Tab::Explorer, _) => view! { <ExplorerTab state source hovered /> }.into_any(),
        (Tab::Why, _) => view! { <Why state engine /> }.into_any(),
        (Tab::Review, true) => view! { <ReviewTab reviewer /> }.into_any(),
        _ => view! { <AnalysisName state /> }.into_any(),
    };
    let editing = move || (tab.get() == Tab::Moves).then(|| view! { <Editing state /> });
    let is_coached = Memo::new(move |_| reviewer.coaching.read().is_some());
    let panel = move || match reviewer.coaching.get() {
        Some(Coaching::Walkthrough(walkthrough)) => {
            view! { <WalkthroughCard walkthrough on_stop=move || reviewer.coaching.set(None) /> }.into_any()
        }
        Some(Coaching::Drill(drill)) => {
            view! { <DrillCard drill on_stop=move || reviewer.coaching.set(None) /> }.into_any()
        }
        None => view! { {tabs}{content}<Moves state />{editing} }.into_any(),
    };
    let arrows =
        move || match (reviewer.coaching.get(), hovered.get().and_then(|code| state.legal_move(&code))) {
            (Some(Coaching::Walkthrough(walkthrough)), _) => walkthrough.arrows(),
            (Some(Coaching::Drill(drill)), _) => drill.arrows(),
            (_, Some(mv)) => Arrow::hint(Some(mv.gesture())),
            // The engine's arrows would be taken for the author's.
            _ if !state.shapes().is_empty() => Vec::new(),
            _ => engine.arrows(),
        };
    let badges = move || {
        let node = &state.tree.read()[state.cursor.get()];
        let Some(mv) = node.mv.as_ref().filter(|_| !is_drilling.get()) else { return Vec::new() };
        let frames = node.mark.iter().flat_map(|mark| &mark.squares).map(|&square| (square, Badge::Frame));
        let glyph = node.glyphs_with_mark().into_iter().find(|glyph| MOVE_QUALITY_GLYPHS.contains(glyph));
        Vec::from_iter(frames.chain(glyph.map(|glyph| (mv.to, Badge::Glyph(glyph)))))
    };
    let draw = move |shape: Shape| {
        let mut shapes = state.shapes();
        shape.toggle_in(&mut shapes);
        state.set_shapes(&shapes);
    };
    let settings = Settings::current();
    let chances = Memo::new(move |_| {
        if engine.is_running.get() {
            Some(engine.chances.get())
        } else {
            reviewer.chances().filter(|_| is_engine_hidden.get())
        }
    });
    let notice = move || match (state.is_online.get(), state.notice.get(), state.save_failure.get()) {
        (false, ..) => Some(OFFLINE.into()),
        (_, notice, failure) => notice.or(failure),
    };
    let copy_notice = move |message: String| {
        view! { <p class="notice">{message}<button type="button" class="button" on:click=move |_| state.copy_notice.set(None)>"OK"</button></p> }
    };
    view! {
        <main class="board-page with-players with-gauge analysis" class:coached=is_coached>
            <h1 class="unseen">"Analysis board"</h1>
            <div class="arena">
                <Player state color=move || !state.bottom.get() />
                <div class="board-frame">
                    <Show when=move || chances.get().is_some()>
                        <EvalBar white=move || chances.get().unwrap_or(50.0) bottom=state.bottom />
                    </Show>
                    <Board
                        label="Analysis board"
                        scene=state.scene
                        options=Memo::new(move |_| state.options())
                        bottom=state.bottom
                        arrows
                        shapes=move || if is_coached.get() { Vec::new() } else { state.shapes() }
                        on_draw=draw
                        pen=move || state.pen.get().filter(|_| tab.get() == Tab::Moves)
                        badges
                        quick_rook=move || settings.get().quick_rook
                        on_move=move |gesture: Gesture| play(state.legal_move(&gesture.code).as_slice())
                        on_refusal=move |reason| state.notice.set(Some(reason))
                    />
                    <ResizeHandle />
                </div>
                <Player state color=state.bottom />
            </div>
            <section class="panel card" aria-label="Analysis">
                <div class="top">
                    <ChapterBar state study whereabouts />
                    <div class="notices" role="alert">{live(move || notice().map(|message| view! { <p class="notice">{message}</p> }))}{live(move || state.copy_notice.get().map(copy_notice))}</div>
                    <EarlierDraft state whereabouts />
                </div>
                {live(panel)}
                <div class="insight">
                    <Show when=move || reviewer.report.read().is_some() && !is_drilling.get()>
                        <Chart reviewer />
                    </Show>
                    <Show when=move || !is_engine_hidden.get() && !is_coached.get()>
                        <EngineLines state engine />
                    </Show>
                </div>
                <Stepper
                    on_step=step
                    has_earlier=move || state.cursor.get() != ROOT && !is_drilling.get()
                    has_later=move || !state.tree.read()[state.cursor.get()].children.is_empty() && !is_drilling.get()
                >
                    <MoveEntry on_submit=type_move />
                </Stepper>
                <Files state whereabouts />
            </section>
            <p class="unseen" aria-live="polite">{live(move || state.scene.read().spoken_move())}</p>
        </main>
    }
}
