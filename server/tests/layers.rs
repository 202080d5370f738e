//! Checks that `app`, `backend` and `server` keep to the layers in `docs/reference/architecture.md`, and that
//! nothing which ships depends on a tool.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// A crate's layers from the top, each with its modules. A module may use only modules in later layers.
const SERVER: &[&str] = &["commands", "config http", "sharing"];

const BACKEND: &[&str] = &[
    "startup",
    "progress",
    "practice",
    "studies",
    "library",
    "club",
    "advice diagram explorer links news play puzzles review",
    "fair_play",
    "caller",
    "career classroom clubhouse games jobs repertoire",
    "quota",
    "pool store",
    "record tournament",
    "players",
    "blocking limits rating",
];

const APP: &[&str] = &[
    "site",
    "pages::analysis pages::club pages::editor pages::learn pages::library pages::play pages::progress pages::puzzles pages::studies",
    "news",
    "arena new_game",
    "sound",
    "board",
    "settings",
    "widgets",
    "api drafts",
    "course",
    "address paths storage",
    "flow resource task",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        entries(&path).into_iter().flat_map(sources).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path]
    } else {
        Vec::new()
    }
}

/// Returns the name under which a module path appears in the layers: its top-level module, or its page.
fn layer_member(path: &[String]) -> Option<String> {
    Some(path.get(..if path.first()? == "pages" { 2 } else { 1 })?.join("::"))
}

/// Adds the modules named by every path that starts with `crate` or `super`, in macros too.
/// `prefix` is the path that the tokens continue, as they do inside `use crate::{…}`.
fn collect_uses(
    tokens: TokenStream,
    module: &[String],
    prefix: Option<&[String]>,
    used: &mut BTreeSet<String>,
) {
    let mut path = prefix.map(<[String]>::to_vec);
    let mut previous = [String::new(), String::new()];
    for token in tokens {
        let word = if let TokenTree::Group(_) = token { String::new() } else { token.to_string() };
        match (&token, word.as_str(), &mut path) {
            (_, "crate", _) => path = Some(Vec::new()),
            (_, "super", _) => _ = path.get_or_insert_with(|| module.to_vec()).pop(),
            (_, ":", _) => {}
            (TokenTree::Ident(_), _, Some(path)) => {
                path.push(word.clone());
                used.extend(layer_member(path));
            }
            (TokenTree::Group(group), ..) => {
                let inline = (previous[0] == "mod").then(|| previous[1].clone());
                let inner: Vec<_> = module.iter().cloned().chain(inline).collect();
                collect_uses(group.stream(), &inner, path.take().as_deref(), used);
            }
            _ => path = prefix.map(<[String]>::to_vec),
        }
        previous = [previous[1].clone(), word];
    }
}

fn violations(layers: &[&str], module: &[String], source: &str) -> Vec<String> {
    let depth = |name: &str| layers.iter().position(|layer| layer.split(' ').any(|own| own == name));
    let Some(own) = layer_member(module) else { return Vec::new() };
    let Some(own_depth) = depth(&own) else { return vec![format!("{own} is in no layer")] };
    let mut used = BTreeSet::new();
    collect_uses(source.parse().unwrap(), module, None, &mut used);
    used.retain(|other| *other != own && depth(other).is_none_or(|depth| depth <= own_depth));
    used.iter().map(|other| format!("{} uses {other}", module.join("::"))).collect()
}

#[test]
fn every_module_uses_only_the_layers_below_it() {
    for (name, layers) in [("app", APP), ("backend", BACKEND), ("server", SERVER)] {
        let folder = root().join(name).join("src");
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        for file in sources(folder.clone()) {
            let path = file.strip_prefix(&folder).unwrap().with_extension("");
            let mut module: Vec<_> = path.iter().map(|part| part.to_string_lossy().into_owned()).collect();
            module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
            found.extend(violations(layers, &module, &fs::read_to_string(file).unwrap()));
            seen.extend(layer_member(&module));
        }
        assert_eq!(found, [""; 0], "in {name}");
        assert_eq!(seen, layers.iter().flat_map(|layer| layer.split(' ')).map(String::from).collect());
    }
}

#[test]
fn a_violation_is_found_however_it_is_spelled() {
    let module = ["pages", "play", "view"].map(String::from);
    for source in [
        "use crate::pages::editor::Panel;",
        "use crate::{api, pages::{play, editor}};",
        "use super::super::editor;",
        "fn f() { view! { <a href=crate::pages::editor::PATH /> } }",
        "mod tests { use super::super::super::editor; }",
    ] {
        assert_eq!(violations(APP, &module, source), ["pages::play::view uses pages::editor"], "{source}");
    }
    assert_eq!(violations(APP, &module, "pub(super) use super::*; // crate::site"), [""; 0]);
}

#[test]
fn nothing_that_ships_depends_on_a_tool() {
    let manifests = entries(&root()).into_iter().map(|folder| folder.join("Cargo.toml"));
    let shipped: Vec<_> = manifests.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let workspace = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    assert!(shipped.len() >= 6);
    for manifest in shipped.iter().chain([&workspace]) {
        assert!(
            manifest.lines().all(|line| !(line.contains("path") && line.contains("tools/"))),
            "{manifest}"
        );
    }
}

#[test]
fn the_backend_knows_neither_leptos_nor_http_and_the_app_no_checkers() {
    for (name, forbidden) in
        [("backend", &["leptos", "axum", "http", "hyper", "app"][..]), ("app", &["checkers", "arbiter"])]
    {
        let manifest = fs::read_to_string(root().join(name).join("Cargo.toml")).unwrap();
        let is_forbidden = |line: &&str| forbidden.iter().any(|dependency| line.starts_with(dependency));
        assert_eq!(manifest.lines().find(is_forbidden), None, "in {name}");
    }
}
