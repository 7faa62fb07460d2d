//! The SVG, kept at the size of its frame.

use leptos::prelude::*;
use leptos::{ev, html, svg};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

use super::handles::Handles;
use super::map::{MapControl, MapOverlay};
use super::player::Player;
use super::renderer::Renderer;
use super::rings::Rings;
use crate::session::Request;
use crate::ui::browser::{after_next_paint, prefers_stillness};
use crate::ui::coastline::Coastline;
use crate::ui::translator::Translator;
use crate::words::phrase;

/// The size at which one unit of the picture is one pixel. A larger frame magnifies it, for projectors.
const NATURAL_WIDTH: f32 = 1100.0;
const NATURAL_HEIGHT: f32 = 330.0;
/// In a narrower frame the picture shrinks, unless the page has stacked.
const LEAST_WIDTH: f32 = 880.0;
/// Must match the container query in layout.css.
const STACKED_BELOW: i32 = 860;
/// From here on a stacked page shrinks a lab's wide picture rather than pan it.
const SHRUNK_FROM: f32 = 560.0;
/// At 1080p this makes the smallest type 24 px.
const PRESENTED_WIDTH: f32 = 860.0;
/// For a frame that is hidden, and so has no size.
const LEAST_ZOOM: f32 = 0.1;

/// In the picture's units.
pub type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    width: f32,
    height: f32,
}

/// The room that the frame gives the picture, in the picture's units.
fn room_in(frame: &Element) -> Size {
    let width = frame.client_width() as f32;
    let height = frame.client_height() as f32;
    let around = |selector| frame.closest(selector).ok().flatten();
    let zoomed =
        |zoom: f32| Size { width: width / zoom.max(LEAST_ZOOM), height: height / zoom.max(LEAST_ZOOM) };

    if around(".presenting").is_some() {
        return zoomed((width / PRESENTED_WIDTH).min(height / NATURAL_HEIGHT));
    }
    if around(".brief").is_some() && around(".lab").is_none() {
        return Size { width, height: 0.0 };
    }
    let is_stacked = around(".zscope").is_some_and(|root| root.client_width() < STACKED_BELOW);
    if !is_stacked {
        let filling = (width / NATURAL_WIDTH).min(height / NATURAL_HEIGHT);
        return zoomed(filling.max((width / LEAST_WIDTH).min(1.0)));
    }
    if around(".lab").is_some() {
        return Size {
            width: if width >= SHRUNK_FROM { LEAST_WIDTH } else { width },
            height: NATURAL_HEIGHT,
        };
    }
    // A widget is only as tall as its picture needs.
    Size { width, height: if around(".compact").is_some() { 0.0 } else { NATURAL_HEIGHT } }
}

/// `sheet` is the element that the picture fills.
pub fn point_in_picture(player: Player, sheet: NodeRef<html::Div>, event: &ev::MouseEvent) -> Option<Point> {
    let bounds = sheet.get_untracked()?.get_bounding_client_rect();
    let scale = player.screen.read_untracked().picture.width / bounds.width() as f32;
    let x = event.client_x() as f32 - bounds.x() as f32;
    let y = event.client_y() as f32 - bounds.y() as f32;
    Some((x * scale, y * scale))
}

/// Calls back whenever the frame changes size, for as long as the calling component is on the page.
fn watch_size(frame: NodeRef<html::Div>, on_resize: impl Fn(&Element) + 'static) {
    let callback = Closure::<dyn Fn()>::new(move || {
        if let Some(frame) = frame.try_get_untracked().flatten().filter(|frame| frame.is_connected()) {
            on_resize(&frame);
        }
    });
    let Ok(observer) = ResizeObserver::new(callback.into_js_value().unchecked_ref()) else { return };
    let observer = StoredValue::new_local(observer);
    frame.on_load(move |frame| observer.read_value().observe(&frame));
    on_cleanup(move || _ = observer.try_with_value(ResizeObserver::disconnect));
}

#[component]
pub fn PictureView(player: Player) -> impl IntoView {
    let translator = Translator::get();
    let coastline = expect_context::<Coastline>();
    let frame = NodeRef::<html::Div>::new();
    let sheet = NodeRef::<html::Div>::new();
    let canvas = NodeRef::<svg::Svg>::new();
    let map = MapControl::new(player, sheet);

    // Kept, because asking the frame in the middle of a step would force a layout.
    let room_width = RwSignal::new(0.0);
    let measure = move |frame: &Element| {
        let Size { width, height } = room_in(frame);
        room_width.set(width);
        player.send(Request::Resize { width, height });
    };
    watch_size(frame, measure);

    let stored_renderer = StoredValue::new_local(None::<Renderer>);
    Effect::new(move || {
        let (Some(frame), Some(canvas)) = (frame.get(), canvas.get()) else { return };
        let mut renderer = stored_renderer.write_value();
        let renderer = renderer.get_or_insert_with(|| {
            // Measured before the first drawing, so that nothing slides in from a guessed size.
            untrack(|| measure(&frame));
            Renderer::new(canvas.into())
        });
        let picture = &player.screen.read().picture;
        let motion = if prefers_stillness() { None } else { Some(untrack(|| player.move_duration())) };
        _ = renderer.show(picture, motion, || coastline.path());
        if renderer.has_waiting_moves() {
            after_next_paint(move || {
                stored_renderer.try_update_value(|renderer| renderer.as_mut()?.start_moves(motion).ok());
            });
        }

        let room = room_width.get_untracked();
        if let Some(x) = picture.focus_x.filter(|_| room < picture.width) {
            frame.set_scroll_left((x - room / 2.0) as i32);
        }
    });

    let size = Memo::new(move |_| {
        let picture = &player.screen.read().picture;
        Size { width: picture.width, height: picture.height }
    });
    // A widget does not shrink as it steps, or its buttons would move from under the pointer.
    let tallest = Memo::new(move |before: Option<&Size>| {
        let width = room_width.get();
        let so_far = before.filter(|before| before.width == width).map_or(0.0, |before| before.height);
        Size { width, height: size.get().height.max(so_far) }
    });
    let label = Memo::new(move |_| {
        let screen = player.screen.read();
        let title = match player.scenario() {
            Some(scenario) if screen.title.is_empty() => translator.say(&phrase!(scenario.name)),
            _ => screen.title.clone(),
        };
        translator.say(&phrase!("page.picture", title, badges = screen.badges.join(", ")))
    });
    let pans = move || size.get().width > room_width.get();
    view! {
        <div
            class="picture"
            node_ref=frame
            tabindex=move || if pans() { "0" } else { "-1" }
            style=("--tallest", move || format!("{}px", tallest.get().height))
            style=("--move", move || format!("{}ms", player.move_duration().as_millis()))
        >
            <div
                class="sheet"
                node_ref=sheet
                style:aspect-ratio=move || format!("{} / {}", size.get().width, size.get().height)
                on:pointerdown=move |event| map.press(&event)
                on:pointermove=move |event| map.drag(&event)
                on:pointerup=move |_| map.release()
                on:pointercancel=move |_| map.cancel()
                on:wheel=move |event| map.wheel(&event)
            >
                <svg
                    node_ref=canvas
                    role="img"
                    aria-label=label
                    viewBox=move || format!("0 0 {} {}", size.get().width, size.get().height)
                    width=move || size.get().width
                    height=move || size.get().height
                ></svg>
                <MapOverlay control=map />
                <Rings player />
                <Handles player size />
            </div>
        </div>
    }
}
