//! The icons.

use leptos::prelude::*;

/// Line drawings on a 24-unit square.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    First,
    Previous,
    Next,
    Last,
    Flip,
    Gauge,
    Undo,
    Hint,
    Flag,
    Restart,
    Pause,
    Resume,
    Step,
    Sliders,
    Speech,
    Person,
    People,
    Tick,
    Cross,
    Share,
    Download,
    Bin,
    Equal,
    Up,
    Down,
    List,
    Pencil,
    Folder,
    Pointer,
    Lens,
    Plus,
    Target,
    Chart,
    Book,
    Crown,
    Clock,
    Mate,
}

impl Icon {
    pub fn view(self) -> impl IntoView {
        let path = match self {
            Icon::First => "M7 6v12M17 6l-6 6 6 6",
            Icon::Previous => "M15 6l-6 6 6 6",
            Icon::Next => "M9 6l6 6-6 6",
            Icon::Last => "M17 6v12M7 6l6 6-6 6",
            Icon::Flip => "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
            Icon::Gauge => "M4 18a9 9 0 1 1 16 0M12 15l4-6",
            Icon::Undo => "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
            Icon::Hint => "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
            Icon::Flag => "M5 21V4c5-2 8 3 14 0v10c-6 3-9-2-14 0",
            Icon::Restart => "M19 9a8 8 0 1 0 0 7M20 4v5h-5",
            Icon::Pause => "M8 5v14M16 5v14",
            Icon::Resume => "M7 5v14l12-7z",
            Icon::Step => "M5 5v14l10-7zM19 5v14",
            Icon::Sliders => "M4 8h9M19 8h1M4 16h1M11 16h9M16 5a3 3 0 1 0 .01 0M8 13a3 3 0 1 0 .01 0",
            Icon::Speech => "M4 5h16v11h-9l-4 4v-4H4z",
            Icon::Person => "M12 4a4 4 0 1 0 .01 0M5 20c0-7 14-7 14 0",
            Icon::People => {
                "M9 5a3.5 3.5 0 1 0 .01 0M3 20c0-7 12-7 12 0M15.5 5.5a3 3 0 0 1 0 6M18 15c2 .8 3 2.5 3 5"
            }
            Icon::Tick => "M5 13l5 5 9-12",
            Icon::Cross => "M6 6l12 12M18 6L6 18",
            Icon::Share => "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
            Icon::Download => "M12 4v11M8 11l4 4 4-4M5 20h14",
            Icon::Bin => "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
            Icon::Equal => "M5 9h14M5 15h14",
            Icon::Up => "M12 20V5M6 11l6-6 6 6",
            Icon::Down => "M12 4v15M6 13l6 6 6-6",
            Icon::List => "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
            Icon::Pencil => "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
            Icon::Folder => "M3 6h6l2 3h10v10H3z",
            Icon::Pointer => "M6 3v16l4-4 3 6 3-1.5-3-5.5h6z",
            Icon::Lens => "M10 4a6 6 0 1 0 .01 0M15 15l6 6",
            Icon::Plus => "M12 5v14M5 12h14",
            Icon::Target => "M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12h.01",
            Icon::Chart => "M3 18l6-7 4 3 8-8M16 6h5v5",
            Icon::Book => "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
            Icon::Crown => "M5 18L3 8l5 4 4-7 4 7 5-4-2 10z",
            Icon::Clock => "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
            Icon::Mate => "M10 5L8 19M16 5l-2 14M5 9h15M4 15h15",
        };
        view! {
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d=path />
            </svg>
        }
    }
}
