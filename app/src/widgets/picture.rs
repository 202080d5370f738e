//! Downloading a position as a picture.

use leptos::html::{Canvas, Img};
use leptos::prelude::*;
use model::Picture;
use wasm_bindgen::JsCast;
use web_sys::CanvasRenderingContext2d;

use crate::paths;

/// A small copy of a picture, with links that download it. The server draws the SVG, and the browser makes the PNG
/// of it.
#[component]
pub fn PictureLinks(picture: RwSignal<Option<Picture>>) -> impl IntoView {
    let svg = Memo::new(move |_| picture.read().as_ref().map(paths::picture));
    let png = RwSignal::new(None::<String>);
    let image = NodeRef::<Img>::new();
    let canvas = NodeRef::<Canvas>::new();
    let convert = move || {
        let (image, canvas) = (image.get()?, canvas.get()?);
        let (width, height) = (image.natural_width(), image.natural_height());
        canvas.set_width(width);
        canvas.set_height(height);
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context
            .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into())
            .ok()?;
        canvas.to_data_url().ok()
    };
    view! {
        <div class="picture-links">
            <img src=svg alt="" node_ref=image on:load=move |_| png.set(convert()) />
            <canvas hidden node_ref=canvas />
            <span class="field">"This position as a picture"</span>
            <a class="button" href=svg download="position.svg">"SVG"</a>
            <a class="button" href=png download="position.png">"PNG"</a>
        </div>
    }
}
