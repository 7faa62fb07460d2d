//! Dragging, zooming and clicking a map in the picture, by pointer or by keyboard.

use leptos::prelude::*;
use leptos::{ev, html};

use super::player::Player;
use super::words;
use crate::scene::Rect;
use crate::session::{MapRequest, MapTool, Request};

const TOOLS: [(MapTool, &str); 3] =
    [(MapTool::Circle, "map.tool_circle"), (MapTool::Box, "map.tool_box"), (MapTool::Add, "map.tool_add")];
const ZOOM_STEP: f32 = 2.0;
const KEY_STEP: f32 = 40.0;
/// A press that moves less far than this is a click.
const CLICK_SLACK: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct MapControl {
    player: Player,
    /// The element that the picture fills.
    sheet: NodeRef<html::Div>,
    area: Memo<Option<Rect>>,
    tool: RwSignal<usize>,
    /// Where the pointer last was while pressed, and whether it has dragged.
    press: StoredValue<Option<((f32, f32), bool)>>,
}

impl MapControl {
    pub fn new(player: Player, sheet: NodeRef<html::Div>) -> Self {
        let area = Memo::new(move |_| player.screen.read().picture.map.map(|map| map.area));
        Self { player, sheet, area, tool: RwSignal::new(0), press: StoredValue::new(None) }
    }

    /// In the picture's units.
    fn point(self, event: &ev::MouseEvent) -> Option<(f32, f32)> {
        let bounds = self.sheet.get_untracked()?.get_bounding_client_rect();
        let scale = self.player.screen.read_untracked().picture.width / bounds.width() as f32;
        Some((
            (event.client_x() as f32 - bounds.x() as f32) * scale,
            (event.client_y() as f32 - bounds.y() as f32) * scale,
        ))
    }

    fn point_on_map(self, event: &ev::MouseEvent) -> Option<(f32, f32)> {
        let area = self.area.get_untracked()?;
        self.point(event).filter(|point| area.contains(*point))
    }

    fn send(self, request: MapRequest) {
        self.player.send(Request::Map(request));
    }

    fn click(self, at: (f32, f32)) {
        self.send(MapRequest::Click { tool: TOOLS[self.tool.get_untracked()].0, at });
    }

    fn middle(self) -> (f32, f32) {
        self.area.get_untracked().map(Rect::centre).unwrap_or_default()
    }

    pub fn press(self, event: &ev::PointerEvent) -> Option<()> {
        self.press.set_value(Some((self.point_on_map(event).filter(|_| event.button() == 0)?, false)));
        self.sheet.get_untracked()?.set_pointer_capture(event.pointer_id()).ok()
    }

    pub fn drag(self, event: &ev::PointerEvent) -> Option<()> {
        let ((from, has_dragged), to) = (self.press.get_value()?, self.point(event)?);
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        (has_dragged || right.abs().max(down.abs()) > CLICK_SLACK).then(|| {
            self.press.set_value(Some((to, true)));
            self.send(MapRequest::Drag { right, down });
        })
    }

    pub fn release(self, is_cancelled: bool) {
        let press = self.press.write_value().take();
        if let Some((at, false)) = press.filter(|_| !is_cancelled) {
            self.click(at);
        }
    }

    pub fn wheel(self, event: &ev::WheelEvent) {
        if let Some(at) = self.point_on_map(event) {
            event.prevent_default();
            let pixels = event.delta_y() as f32 * if event.delta_mode() == 0 { 1.0 } else { 33.0 };
            self.send(MapRequest::Zoom { factor: libm::exp2f(-pixels / 200.0), at });
        }
    }

    fn key(self, event: &ev::KeyboardEvent) {
        let drag = |right, down| self.send(MapRequest::Drag { right, down });
        match &event.key()[..] {
            _ if event.target() != event.current_target() || event.ctrl_key() || event.meta_key() => return,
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

    fn zoom(self, factor: f32) {
        self.send(MapRequest::Zoom { factor, at: self.middle() });
    }
}

/// Lies over the map, and holds its buttons.
#[component]
pub fn MapOverlay(control: MapControl) -> impl IntoView {
    let share = move |side: fn(Rect) -> (f32, f32)| {
        move || {
            let (across, down) = control.area.get().map(side).unwrap_or_default();
            control.player.screen.with(|screen| {
                format!("{}%", 100.0 * (across / screen.picture.width + down / screen.picture.height))
            })
        }
    };
    let option = move |(nth, (_, name)): (usize, &(MapTool, &'static str))| {
        view! { <option value=nth selected={nth == control.tool.get_untracked()}>{words(name)}</option> }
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
                style:left=share(|area| (area.x, 0.0))
                style:top=share(|area| (0.0, area.y))
                style:width=share(|area| (area.width, 0.0))
                style:height=share(|area| (0.0, area.height))
                on:keydown=move |event| control.key(&event)
            >
                <div class="tools" on:pointerdown=|event| event.stop_propagation()>
                    <select aria-label=words("map.tool") on:change=move |event| control.tool.set(event_target_value(&event).parse().unwrap_or(0))>
                        {TOOLS.iter().enumerate().map(option).collect_view()}
                    </select>
                    {button("map.zoom_in", "+", |control| control.zoom(ZOOM_STEP))}
                    {button("map.zoom_out", "−", |control| control.zoom(1.0 / ZOOM_STEP))}
                    {button("map.fit", "⤢", |control| control.send(MapRequest::Fit))}
                </div>
            </div>
        </Show>
    }
}
