//! The SVG, kept at the size of its frame.

use leptos::prelude::*;
use leptos::{html, svg};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

use super::Speaker;
use super::land::Land;
use super::map::{MapControl, MapOverlay};
use super::player::Player;
use super::renderer::Renderer;
use crate::session::Request;
use crate::words::phrase;

/// The size at which one unit of the picture is one pixel. A larger frame magnifies it, for projectors.
const NATURAL_SIZE: (f32, f32) = (1100.0, 330.0);
/// In a narrower frame the picture shrinks, unless the page has stacked, in which case it pans.
const LEAST_WIDTH: f32 = 880.0;
/// Must match the container query in layout.css.
const STACKED_BELOW: i32 = 860;
/// From here on a stacked page shrinks a wide picture rather than pan it.
const SHRUNK_FROM: f32 = 560.0;
/// At 1080p this makes the smallest type 24 px.
const PRESENTED_SIZE: (f32, f32) = (860.0, 330.0);
const LONGEST_MOVE_MILLIS: f64 = 450.0;

fn picture_size(frame: &Element) -> (f32, f32) {
    let (width, height) = (frame.client_width() as f32, frame.client_height() as f32);
    let is_in = |selector| frame.closest(selector).ok().flatten();
    if is_in(".presenting").is_some() {
        let zoom = (width / PRESENTED_SIZE.0).min(height / PRESENTED_SIZE.1).max(0.1);
        return (width / zoom, height / zoom);
    } else if is_in(".zscope").is_some_and(|root| root.client_width() < STACKED_BELOW) {
        let is_shrunk = width >= SHRUNK_FROM && is_in(".lab").is_some();
        return (
            if is_shrunk { LEAST_WIDTH } else { width },
            if is_shrunk || is_in(".compact").is_none() { NATURAL_SIZE.1 } else { 0.0 },
        );
    }
    let zoom =
        (width / NATURAL_SIZE.0).min(height / NATURAL_SIZE.1).max((width / LEAST_WIDTH).min(1.0)).max(0.1);
    (width / zoom, height / zoom)
}

#[component]
pub fn PictureView(player: Player) -> impl IntoView {
    let (frame, canvas, speaker) = (NodeRef::<html::Div>::new(), NodeRef::<svg::Svg>::new(), Speaker::get());

    let (sheet, land) = (NodeRef::<html::Div>::new(), expect_context::<Land>());
    let map = MapControl::new(player, sheet);
    // Kept, because asking the frame in the middle of a step would force a layout.
    let frame_width = StoredValue::new(0.0);
    let measure = move |frame: &Element| {
        let (width, height) = picture_size(frame);
        frame_width.set_value(width);
        player.send(Request::Resize { width, height });
    };

    let watcher = StoredValue::new_local(None::<ResizeObserver>);
    on_cleanup(move || {
        _ = watcher.try_with_value(|observer| observer.as_ref().map(ResizeObserver::disconnect))
    });
    frame.on_load(move |frame| {
        let measured = frame.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            if measured.is_connected() {
                measure(&measured);
            }
        });
        if let Ok(observer) = ResizeObserver::new(on_resize.into_js_value().unchecked_ref()) {
            observer.observe(&frame);
            watcher.try_set_value(Some(observer));
        }
    });

    Effect::new(move |renderer: Option<Option<Renderer>>| {
        let (frame, canvas) = (frame.get()?, canvas.get()?);
        let mut renderer = renderer.flatten().or_else(|| {
            // Measured before the first drawing, so that nothing slides in from a guessed size.
            untrack(|| measure(&frame));
            Renderer::new(&canvas).ok()
        })?;
        let picture = &player.screen.read().picture;
        renderer.show(picture, || land.path()).ok()?;
        if let Some(x) = picture.focus_x.filter(|_| frame_width.get_value() < picture.width) {
            frame.set_scroll_left((x - frame_width.get_value() / 2.0) as i32);
        }
        Some(renderer)
    });

    let size = Memo::new(move |_| player.screen.with(|screen| (screen.picture.width, screen.picture.height)));
    let label = Memo::new(move |_| {
        player.screen.with(|screen| {
            speaker.say(&phrase!("page.picture", title = &screen.title, badges = screen.badges.join(", ")))
        })
    });
    let move_millis = move || {
        if player.is_playing.get() {
            (player.rest_millis() * 0.8).min(LONGEST_MOVE_MILLIS)
        } else {
            LONGEST_MOVE_MILLIS
        }
    };

    view! {
        <div class="picture" tabindex=move || (size.get().0 > frame_width.get_value()).then_some("0") node_ref=frame style=("--move", move || format!("{}ms", move_millis() as u32))>
            <div
                class="sheet"
                node_ref=sheet
                style:aspect-ratio=move || format!("{} / {}", size.get().0, size.get().1)
                on:pointerdown=move |event| _ = map.press(&event)
                on:pointermove=move |event| _ = map.drag(&event)
                on:pointerup=move |_| map.release(false)
                on:pointercancel=move |_| map.release(true)
                on:wheel=move |event| map.wheel(&event)
            >
                <svg
                    node_ref=canvas
                    role="img"
                    aria-label=label
                    viewBox=move || format!("0 0 {} {}", size.get().0, size.get().1)
                    width=move || size.get().0
                    height=move || size.get().1
                ></svg>
                <MapOverlay control=map />
            </div>
        </div>
    }
}
