//! Dragging, zooming and clicking a map in the picture, by pointer or by keyboard.

use leptos::prelude::*;
use leptos::{ev, html};

use super::picture::{Point, point_in_picture};
use super::player::Player;
use crate::scene::Rect;
use crate::session::{MapRequest, MapTool, Request};
use crate::ui::translator::words;

const TOOLS: [(MapTool, &str); 3] =
    [(MapTool::Circle, "map.tool_circle"), (MapTool::Box, "map.tool_box"), (MapTool::Add, "map.tool_add")];
const ZOOM_STEP: f32 = 2.0;
const KEY_STEP: f32 = 40.0;
/// A press that moves less far than this is a click.
const CLICK_SLACK: f32 = 4.0;
const WHEEL_PIXELS_PER_LINE: f32 = 33.0;
const WHEEL_PIXELS_PER_DOUBLING: f32 = 200.0;

#[derive(Clone, Copy)]
struct Press {
    /// Where the pointer last was.
    at: Point,
    has_dragged: bool,
}

#[derive(Clone, Copy)]
pub struct MapControl {
    player: Player,
    /// The element that the picture fills.
    sheet: NodeRef<html::Div>,
    /// The part of the picture that is a map.
    area: Memo<Option<Rect>>,
    tool: RwSignal<MapTool>,
    press: StoredValue<Option<Press>>,
}

impl MapControl {
    pub fn new(player: Player, sheet: NodeRef<html::Div>) -> Self {
        Self {
            player,
            sheet,
            area: Memo::new(move |_| player.screen.read().picture.map.map(|map| map.area)),
            tool: RwSignal::new(MapTool::Circle),
            press: StoredValue::new(None),
        }
    }

    fn point_on_map(self, event: &ev::MouseEvent) -> Option<Point> {
        let area = self.area.get_untracked()?;
        point_in_picture(self.player, self.sheet, event).filter(|point| area.contains(*point))
    }

    fn middle(self) -> Point {
        self.area.get_untracked().map(Rect::centre).unwrap_or_default()
    }

    fn send(self, request: MapRequest) {
        self.player.send(Request::Map(request));
    }

    fn click(self, at: Point) {
        self.send(MapRequest::Click { tool: self.tool.get_untracked(), at });
    }

    fn zoom(self, factor: f32) {
        self.send(MapRequest::Zoom { factor, at: self.middle() });
    }

    pub fn press(self, event: &ev::PointerEvent) {
        let is_main_button = event.button() == 0;
        let Some(at) = self.point_on_map(event).filter(|_| is_main_button) else { return };
        self.press.set_value(Some(Press { at, has_dragged: false }));
        if let Some(sheet) = self.sheet.get_untracked() {
            _ = sheet.set_pointer_capture(event.pointer_id());
        }
    }

    pub fn drag(self, event: &ev::PointerEvent) {
        let Some(press) = self.press.get_value() else { return };
        let Some(at) = point_in_picture(self.player, self.sheet, event) else { return };
        let right = at.0 - press.at.0;
        let down = at.1 - press.at.1;
        if press.has_dragged || right.abs().max(down.abs()) > CLICK_SLACK {
            self.press.set_value(Some(Press { at, has_dragged: true }));
            self.send(MapRequest::Drag { right, down });
        }
    }

    pub fn release(self) {
        let press = self.press.write_value().take();
        if let Some(Press { at, has_dragged: false }) = press {
            self.click(at);
        }
    }

    pub fn cancel(self) {
        self.press.set_value(None);
    }

    pub fn wheel(self, event: &ev::WheelEvent) {
        let Some(at) = self.point_on_map(event) else { return };
        event.prevent_default();
        let is_in_pixels = event.delta_mode() == ev::WheelEvent::DOM_DELTA_PIXEL;
        let pixels = event.delta_y() as f32 * if is_in_pixels { 1.0 } else { WHEEL_PIXELS_PER_LINE };
        self.send(MapRequest::Zoom { factor: libm::exp2f(-pixels / WHEEL_PIXELS_PER_DOUBLING), at });
    }

    fn take_key(self, event: &ev::KeyboardEvent) {
        let is_on_tool = event.target() != event.current_target();
        if is_on_tool || event.ctrl_key() || event.meta_key() {
            return;
        }
        let drag = |right, down| self.send(MapRequest::Drag { right, down });
        match event.key().as_str() {
            "ArrowLeft" => drag(KEY_STEP, 0.0),
            "ArrowRight" => drag(-KEY_STEP, 0.0),
            "ArrowUp" => drag(0.0, KEY_STEP),
            "ArrowDown" => drag(0.0, -KEY_STEP),
            "+" | "=" => self.zoom(ZOOM_STEP),
            "-" => self.zoom(1.0 / ZOOM_STEP),
            "Enter" => self.click(self.middle()),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }
}

/// Lies over the map, and holds its buttons.
#[component]
pub fn MapOverlay(control: MapControl) -> impl IntoView {
    let area = move || control.area.get().unwrap_or_default();
    let across = move |units: f32| format!("{}%", 100.0 * units / control.player.screen.read().picture.width);
    let down = move |units: f32| format!("{}%", 100.0 * units / control.player.screen.read().picture.height);

    let option = move |(tool, name): (MapTool, &'static str)| {
        let is_chosen = tool == control.tool.get_untracked();
        view! { <option selected=is_chosen>{words(name)}</option> }
    };
    let choose_tool = move |event: ev::Event| {
        let nth = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        if let Some((tool, _)) = TOOLS.get(nth as usize) {
            control.tool.set(*tool);
        }
    };
    let button = move |name, glyph: &'static str, act: fn(MapControl)| {
        view! { <button aria-label=words(name) title=words(name) on:click=move |_| act(control)>{glyph}</button> }
    };
    view! {
        <Show when=move || control.area.read().is_some()>
            <div
                class="map"
                role="group"
                tabindex="0"
                aria-label=words("map.name")
                style:left=move || across(area().x)
                style:top=move || down(area().y)
                style:width=move || across(area().width)
                style:height=move || down(area().height)
                on:keydown=move |event| control.take_key(&event)
            >
                <div class="tools" on:pointerdown=|event| event.stop_propagation()>
                    <select aria-label=words("map.tool") on:change=choose_tool>{TOOLS.map(option)}</select>
                    {button("map.zoom_in", "+", |control| control.zoom(ZOOM_STEP))}
                    {button("map.zoom_out", "−", |control| control.zoom(1.0 / ZOOM_STEP))}
                    {button("map.fit", "⤢", |control| control.send(MapRequest::Fit))}
                </div>
            </div>
        </Show>
    }
}
