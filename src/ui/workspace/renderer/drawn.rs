//! One shape and its SVG element.

use std::time::Duration;

use leptos::prelude::document;
use wasm_bindgen::intern;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Node, SvgAnimationElement, SvgElement};

use crate::scene::{Anchor, Figure, MapFrame, Shape};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// CSS's `ease-in-out`, so that lines keep pace with the boxes that they join.
const EASING: &str = "0.42 0 0.58 1";
/// In the coastline's units, which are tenths of a degree.
const FULL_CIRCLE: i32 = 3600;

pub struct Drawn {
    element: SvgElement,
    shape: Shape,
    /// Where its attributes put it. Only a shape that moves from there gets a transform, since
    /// each transform makes every later frame dearer to paint.
    home: (i32, i32),
    /// What last moved a line.
    animation: Option<SvgElement>,
}

pub fn append(tag: &str, parent: &Element) -> Result<SvgElement, JsValue> {
    let element = document().create_element_ns(Some(intern(SVG_NAMESPACE)), intern(tag))?;
    parent.append_child(&element)?;
    Ok(element.unchecked_into())
}

fn pixel(shape: &Shape) -> (i32, i32) {
    (shape.x.round() as i32, shape.y.round() as i32)
}

fn is_text(shape: &Shape) -> bool {
    matches!(shape.figure, Figure::Text { .. })
}

fn path_of(shape: &Shape) -> Option<&str> {
    match &shape.figure {
        Figure::Path(path) | Figure::Area(path) => Some(path),
        _ => None,
    }
}

impl Drawn {
    pub fn new(element: SvgElement, shape: &Shape) -> Result<Self, JsValue> {
        let drawn = Self { element, shape: shape.clone(), home: pixel(shape), animation: None };
        if path_of(shape).is_none() {
            drawn.set_number("x", shape.x.round())?;
            drawn.set_number("y", shape.y.round())?;
        }
        drawn.set_classes()?;
        drawn.set_figure()?;
        Ok(drawn)
    }

    pub fn is_member(&self) -> bool {
        self.shape.is_member()
    }

    pub fn is_text(&self) -> bool {
        is_text(&self.shape)
    }

    pub fn remove(self) {
        self.element.remove();
    }

    /// Whether it can become that shape without moving.
    pub fn can_stand_in_for(&self, shape: &Shape) -> bool {
        let is_alike = self.shape.figure == shape.figure || (self.is_text() && is_text(shape));
        is_alike && self.shape.x == shape.x && self.shape.y == shape.y
    }

    pub fn must_move_for(&self, shape: &Shape) -> bool {
        pixel(&self.shape) != pixel(shape) || (!is_text(shape) && self.shape.figure != shape.figure)
    }

    /// Takes the shape's words and tone, but not yet its place or size.
    pub fn update_in_place(&mut self, shape: &Shape) -> Result<(), JsValue> {
        let figure = if is_text(shape) { &shape.figure } else { &self.shape.figure }.clone();
        self.update(&Shape { x: self.shape.x, y: self.shape.y, figure, ..shape.clone() }, None)
    }

    pub fn update(&mut self, shape: &Shape, motion: Option<Duration>) -> Result<(), JsValue> {
        if self.shape == *shape {
            return Ok(());
        }
        let old = std::mem::replace(&mut self.shape, shape.clone());
        if pixel(&old) != pixel(shape) {
            let (x, y) = pixel(shape);
            let shift = format!("translate({}px,{}px)", x - self.home.0, y - self.home.1);
            self.element.style().set_property("transform", &shift)?;
        }
        if classes(&old) != classes(shape) {
            self.set_classes()?;
        }
        if old.figure == shape.figure && old.hint == shape.hint {
            return Ok(());
        }
        if let (Figure::Text { font: old_font, .. }, Figure::Text { text, font }) =
            (&old.figure, &shape.figure)
            && old_font.size == font.size
            && old.hint == shape.hint
            && let Some(words) =
                self.element.first_child().filter(|child| child.node_type() == Node::TEXT_NODE)
        {
            // A new text node would need a new box in the layout too.
            words.set_node_value(Some(text));
            return Ok(());
        }
        if old.hint.is_some() {
            self.element.set_text_content(None);
        }
        if let Some(animation) = self.animation.take() {
            animation.remove();
        }
        self.set_figure()?;
        if let (Some(from), Some(to), Some(duration)) = (path_of(&old), path_of(shape), motion) {
            self.bend(from, to, duration)?;
        }
        Ok(())
    }

    /// Safari does not animate a path from CSS, but every browser has SVG's own animation.
    fn bend(&mut self, from: &str, to: &str, duration: Duration) -> Result<(), JsValue> {
        let commands = |path: &str| path.chars().filter(char::is_ascii_alphabetic).collect::<String>();
        if commands(from) != commands(to) {
            return Ok(());
        }
        let animation = append("animate", &self.element)?;
        let attributes = [
            ("begin", "indefinite"),
            ("attributeName", "d"),
            ("values", &format!("{from};{to}")),
            ("dur", &format!("{}ms", duration.as_millis())),
            ("calcMode", "spline"),
            ("keyTimes", "0;1"),
            ("keySplines", EASING),
        ];
        for (name, value) in attributes {
            animation.set_attribute(intern(name), value)?;
        }
        animation.unchecked_ref::<SvgAnimationElement>().begin_element()?;
        self.animation = Some(animation);
        Ok(())
    }

    /// Three copies of the coastline side by side make the map go round.
    pub fn place_land(&self, map: &MapFrame, coastline: impl Fn() -> Option<String>) -> Result<(), JsValue> {
        self.element.set_attribute("aria-hidden", "true")?;
        self.element.set_attribute("preserveAspectRatio", "none")?;
        self.element.set_attribute("viewBox", &map.land_view())?;
        self.set_number("x", map.area.x)?;
        self.set_number("y", map.area.y)?;
        self.set_size(map.area.width, map.area.height)?;
        if self.element.has_child_nodes() {
            return Ok(());
        }
        let Some(path) = coastline() else { return Ok(()) };
        for shift in [-FULL_CIRCLE, 0, FULL_CIRCLE] {
            let copy = append("path", &self.element)?;
            copy.set_attribute("d", &path)?;
            copy.set_attribute("transform", &format!("translate({shift})"))?;
        }
        Ok(())
    }

    /// Users' text only ever goes in as text content.
    fn set_figure(&self) -> Result<(), JsValue> {
        match &self.shape.figure {
            Figure::Land => {}
            Figure::Path(path) | Figure::Area(path) => self.element.set_attribute(intern("d"), path)?,
            Figure::Band { width, height } => self.set_size(width.round(), height.round())?,
            Figure::Box { width, height, radius } => {
                self.set_size(width.round(), height.round())?;
                self.set_number("rx", *radius)?;
            }
            Figure::Text { text, font } => {
                self.set_number("font-size", font.size)?;
                self.element.set_text_content(Some(text));
            }
        }
        if let Some(hint) = &self.shape.hint {
            append("title", &self.element)?.set_text_content(Some(hint));
        }
        Ok(())
    }

    fn set_classes(&self) -> Result<(), JsValue> {
        self.element.set_attribute(intern("class"), intern(&classes(&self.shape)))
    }

    fn set_size(&self, width: f32, height: f32) -> Result<(), JsValue> {
        self.set_number("width", width)?;
        self.set_number("height", height)
    }

    fn set_number(&self, name: &str, value: f32) -> Result<(), JsValue> {
        self.element.unchecked_ref::<TakesNumbers>().set_attribute(intern(name), value)
    }
}

#[wasm_bindgen]
extern "C" {
    /// An element. Handing it a number is quicker than handing it text, which must be decoded.
    type TakesNumbers;

    #[wasm_bindgen(method, catch, js_name = setAttribute)]
    fn set_attribute(this: &TakesNumbers, name: &str, value: f32) -> Result<(), JsValue>;
}

fn classes(shape: &Shape) -> String {
    let mut flags =
        vec![(shape.tone.name(), true), ("dashed", shape.dashed), ("hinted", shape.hint.is_some())];
    if let Figure::Text { font, .. } = shape.figure {
        flags.push(("bold", font.bold));
        flags.push(("mono", font.mono));
        flags.push(("start", font.anchor == Anchor::Start));
        flags.push(("end", font.anchor == Anchor::End));
    }
    let names: Vec<&str> = flags.into_iter().filter(|(_, applies)| *applies).map(|(name, _)| name).collect();
    names.join(" ")
}
