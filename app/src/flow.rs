//! The parts of a view that change: Leptos's `Show`, `For` and plain closures, with their types erased.
//!
//! Leptos compiles a copy of its rendering code for every closure type that it is given. These wrappers
//! always give it the same type, which keeps the wasm file within its budget.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use leptos::either::Either;
use leptos::prelude::*;

/// Wraps a part of a view that is drawn again whenever a signal that it reads changes.
pub fn live<V: IntoView + 'static>(draw: impl Fn() -> V + Send + 'static) -> AnyView {
    let erased: Box<dyn FnMut() -> AnyView + Send> = Box::new(move || draw().into_any());
    erased.into_any()
}

/// Draws its children while `when` is true, and `fallback` otherwise.
#[component]
pub fn Show(
    #[prop(into)] when: Signal<bool>,
    #[prop(optional, into)] fallback: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    let is_shown = Memo::new(move |_| when.get());
    move || if is_shown.get() { Either::Left(children()) } else { Either::Right(fallback.run()) }
}

/// Draws a keyed list. Each item is drawn once, and stays for as long as its key is in the list.
#[component]
pub fn For<I, K, V>(
    each: impl Fn() -> I + Send + 'static,
    key: fn(&I::Item) -> K,
    children: impl Fn(I::Item) -> V + Send + Sync + 'static,
) -> impl IntoView
where
    I: IntoIterator<Item: Send + 'static>,
    K: Hash + 'static,
    V: IntoView + 'static,
{
    let children = Arc::new(children);
    let row = move |item: I::Item| -> Row {
        let mut hash = DefaultHasher::new();
        let children = Arc::clone(&children);
        key(&item).hash(&mut hash);
        (hash.finish(), Box::new(move || children(item).into_any()))
    };
    rows(Box::new(move || each().into_iter().map(&row).collect()))
}

type Row = (u64, Box<dyn FnOnce() -> AnyView + Send>);

fn rows(each: Box<dyn Fn() -> Vec<Row> + Send>) -> AnyView {
    view! { <leptos::prelude::For each key=|row: &Row| row.0 children=|row: Row| row.1() /> }.into_any()
}
