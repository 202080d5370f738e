//! The settings cookie: `key:value` pairs joined by `&`. Unknown keys and values are ignored.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

use super::Settings;

const NAME: &str = "hoplite-settings";
/// Browsers keep a cookie for 400 days at most.
const LIFETIME_SECONDS: u32 = 400 * 24 * 60 * 60;

/// Returns `settings` with the cookie's values applied. Values that the cookie lacks stay as they are.
pub fn load(settings: Settings) -> Settings {
    parse(&all_cookies().unwrap_or_default(), settings)
}

pub fn save(settings: Settings) {
    let cookie = format!("{NAME}={}; Path=/; Max-Age={LIFETIME_SECONDS}; SameSite=Lax", format(settings));
    // With cookies turned off, the settings last as long as the page.
    _ = document().unchecked_into::<HtmlDocument>().set_cookie(&cookie);
}

#[cfg(feature = "ssr")]
fn all_cookies() -> Option<String> {
    let request = use_context::<http::request::Parts>()?;
    Some(String::from_utf8_lossy(request.headers.get(http::header::COOKIE)?.as_bytes()).into())
}

#[cfg(not(feature = "ssr"))]
fn all_cookies() -> Option<String> {
    document().unchecked_into::<HtmlDocument>().cookie().ok()
}

fn format(settings: Settings) -> String {
    let Settings {
        theme,
        board,
        pieces,
        size,
        sound,
        evaluation,
        engine,
        lines,
        quick_rook,
        random_color,
        numbers,
        coach,
        table,
    } = settings;
    format!(
        "theme:{}&board:{}&size:{size}&sound:{sound}&evaluation:{evaluation}&engine:{engine}&lines:{lines}\
         &pieces:{}&quick-rook:{quick_rook}&random-color:{random_color}&numbers:{numbers}&coach:{coach}\
         &table:{table}",
        theme.name(),
        board.name(),
        pieces.name()
    )
}

fn parse(cookies: &str, mut settings: Settings) -> Settings {
    let ours = cookies
        .split(';')
        .find_map(|cookie| cookie.trim().strip_prefix(NAME)?.strip_prefix('='))
        .unwrap_or_default();
    for (key, value) in ours.split('&').filter_map(|pair| pair.split_once(':')) {
        match key {
            "theme" => settings.theme = value.parse().unwrap_or(settings.theme),
            "board" => settings.board = value.parse().unwrap_or(settings.board),
            "size" => settings.resize(value.parse().unwrap_or(settings.size)),
            "sound" => settings.sound = value.parse().unwrap_or(settings.sound),
            "evaluation" => settings.evaluation = value.parse().unwrap_or(settings.evaluation),
            "engine" => settings.engine = value.parse().unwrap_or(settings.engine),
            "lines" => settings.set_lines(value),
            "pieces" => settings.pieces = value.parse().unwrap_or(settings.pieces),
            "quick-rook" => settings.quick_rook = value.parse().unwrap_or(settings.quick_rook),
            "random-color" => settings.random_color = value.parse().unwrap_or(settings.random_color),
            "numbers" => settings.numbers = value.parse().unwrap_or(settings.numbers),
            "coach" => settings.coach = value.parse().unwrap_or(settings.coach),
            "table" => settings.table = value.parse().unwrap_or(settings.table),
            _ => {}
        }
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::super::{BoardColors, Theme};
    use super::*;

    #[test]
    fn the_stored_form_is_fixed() {
        let stored = "hoplite-settings=theme:dark&board:olive&size:80&sound:false&evaluation:true";
        let settings = Settings {
            theme: Theme::Dark,
            board: BoardColors::Olive,
            size: 80,
            sound: false,
            evaluation: true,
            ..Settings::default()
        };
        assert_eq!(parse(&format!("other=1; {stored}"), Settings::default()), settings);
        assert_eq!(
            format!("{NAME}={}", format(settings)),
            format!(
                "{stored}&engine:true&lines:3&pieces:classic&quick-rook:false&random-color:false&numbers:true\
                 &coach:true&table:false"
            )
        );
    }

    #[test]
    fn nonsense_falls_back_to_the_defaults() {
        assert_eq!(
            parse("hoplite-settings=theme:<b>&size:9000&sound&future:1", Settings::default()),
            Settings::default()
        );
    }
}
