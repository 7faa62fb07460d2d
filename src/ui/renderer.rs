//! Brings an SVG's elements in line with a picture.
//!
//! A shape keeps its element, and the element keeps its place in the document, for as long as its
//! id lasts. That is what lets CSS transitions do all of the animation.

use std::collections::BTreeMap;

use leptos::prelude::document;
use wasm_bindgen::intern;
use wasm_bindgen::prelude::*;
use web_sys::{Element, SvgElement};

use crate::scene::{Anchor, Figure, MapFrame, Picture, Shape};

/// From the back to the front: the tag and the class of each kind of figure.
const LAYERS: [(&str, &str); 6] = [
    ("rect", "bands"),
    ("svg", "land"),
    ("path", "areas"),
    ("path", "lines"),
    ("rect", "boxes"),
    ("text", "texts"),
];

/// When more shapes than this are new, fading each one in would only cost time.
const MOST_FADED: usize = 24;
/// When more than this are, and few stay, the picture cuts: nothing slides, and elements are reused by place.
const MOST_ADDED: usize = 60;

pub struct Renderer {
    layers: Vec<SvgElement>,
    drawn: BTreeMap<(usize, String), Drawn>,
    svg: Element,
    map: Option<MapFrame>,
}

struct Drawn {
    element: SvgElement,
    shape: Shape,
    /// Where its attributes put it. Only a shape that moves from there gets a transform, since
    /// each transform makes every later frame dearer to paint.
    home: (i32, i32),
}

#[wasm_bindgen]
extern "C" {
    /// An element, for handing it a number rather than text that must be decoded.
    type Numbered;
    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set(this: &Numbered, name: &str, value: f64);
}

fn set_numbers(element: &SvgElement, numbers: &[(&str, f32)]) {
    numbers
        .iter()
        .for_each(|(name, value)| element.unchecked_ref::<Numbered>().set(intern(name), (*value).into()));
}

fn create(tag: &str, parent: &Element) -> Result<SvgElement, JsValue> {
    let element = document().create_element_ns(Some(intern("http://www.w3.org/2000/svg")), intern(tag))?;
    parent.append_child(&element)?;
    Ok(element.unchecked_into())
}

impl Renderer {
    pub fn new(svg: &Element) -> Result<Self, JsValue> {
        let layer = |(_, class): &(&str, &str)| {
            create("g", svg).and_then(|group| group.set_attribute("class", class).map(|()| group))
        };
        Ok(Self {
            layers: LAYERS.iter().map(layer).collect::<Result<_, _>>()?,
            drawn: BTreeMap::new(),
            svg: svg.clone(),
            map: None,
        })
    }

    pub fn show(&mut self, picture: &Picture, land: impl Fn() -> Option<String>) -> Result<(), JsValue> {
        // The ground cannot slide, so when the map moves nothing on it may.
        self.svg
            .class_list()
            .toggle_with_force("still", std::mem::replace(&mut self.map, picture.map) != picture.map)?;
        self.svg.class_list().toggle_with_force("mapped", picture.map.is_some())?;
        let mut stale = std::mem::take(&mut self.drawn);
        let keys: Vec<_> =
            picture.shapes.iter().map(|shape| (shape.figure.layer(), shape.id.clone())).collect();
        let added = keys.iter().filter(|key| !stale.contains_key(key)).count();
        let is_cut = added > MOST_ADDED && 3 * added > keys.len() && picture.map.is_none();
        let mut spares = Vec::from_iter(is_cut.then(|| std::mem::take(&mut stale)).into_iter().flatten());
        let mut fresh = Vec::new();
        for (shape, key) in picture.shapes.iter().zip(keys) {
            let layer = key.0;
            let spare = spares.iter().position(|(_, drawn)| drawn.stands_in_for(shape));
            let drawn = match stale.remove(&key).or_else(|| Some(spares.swap_remove(spare?).1)) {
                Some(drawn) => drawn.update(shape)?,
                None => {
                    let drawn = Drawn::new(create(LAYERS[layer].0, &self.layers[layer])?, shape)?;
                    fresh.push(drawn.element.clone());
                    drawn
                }
            };
            if let (Figure::Land, Some(map)) = (&shape.figure, &picture.map) {
                place_land(&drawn.element, map, &land)?;
            }
            self.drawn.insert(key, drawn);
        }
        stale.into_iter().chain(spares).for_each(|(_, drawn)| drawn.element.remove());
        if !is_cut && fresh.len() <= MOST_FADED && !self.svg.class_list().contains("still") {
            fresh.iter().try_for_each(|element| element.set_attribute("data-fresh", ""))?;
        }
        Ok(())
    }
}

/// The path is in tenths of a degree east and south. Three copies side by side make the map go round.
fn place_land(
    element: &SvgElement,
    map: &MapFrame,
    path: impl Fn() -> Option<String>,
) -> Result<(), JsValue> {
    let area = map.area;
    element.set_attribute("aria-hidden", "true")?;
    element.set_attribute("viewBox", &map.land_view())?;
    set_numbers(element, &[("x", area.x), ("y", area.y), ("width", area.width), ("height", area.height)]);
    if !element.has_child_nodes()
        && let Some(path) = path()
    {
        element.set_attribute("preserveAspectRatio", "none")?;
        for shift in [-3600, 0, 3600] {
            let copy = create("path", element)?;
            copy.set_attribute("d", &path)
                .and(copy.set_attribute("transform", &format!("translate({shift})")))?;
        }
    }
    Ok(())
}

fn pixel(shape: &Shape) -> (i32, i32) {
    (shape.x.round() as i32, shape.y.round() as i32)
}

impl Drawn {
    fn new(element: SvgElement, shape: &Shape) -> Result<Self, JsValue> {
        let home = pixel(shape);
        if !matches!(shape.figure, Figure::Path(_) | Figure::Area(_)) {
            set_numbers(&element, &[("x", home.0 as f32), ("y", home.1 as f32)]);
        }
        element.set_attribute(intern("class"), intern(&classes(shape)))?;
        reshape(&element, shape, false)?;
        Ok(Self { element, shape: shape.clone(), home })
    }

    /// Whether it can become that shape without moving.
    fn stands_in_for(&self, shape: &Shape) -> bool {
        let is_text = |shape: &Shape| matches!(shape.figure, Figure::Text { .. });
        (self.shape.x, self.shape.y) == (shape.x, shape.y)
            && (is_text(&self.shape) && is_text(shape) || self.shape.figure == shape.figure)
    }

    fn update(self, shape: &Shape) -> Result<Self, JsValue> {
        let Self { element, shape: old, home } = &self;
        if old == shape {
            return Ok(self);
        }
        if pixel(old) != pixel(shape) {
            let (x, y) = pixel(shape);
            element
                .style()
                .set_property("transform", &format!("translate({}px,{}px)", x - home.0, y - home.1))?;
        }
        if classes(old) != classes(shape) {
            element.set_attribute(intern("class"), intern(&classes(shape)))?;
        }
        if (&old.figure, &old.hint) != (&shape.figure, &shape.hint) {
            reshape(element, shape, old.hint.is_some())?;
        }
        Ok(Self { shape: shape.clone(), ..self })
    }
}

/// Users' text only ever goes in as text content.
fn reshape(element: &SvgElement, shape: &Shape, had_hint: bool) -> Result<(), JsValue> {
    let mut content = None;
    match &shape.figure {
        Figure::Land => {}
        Figure::Path(data) | Figure::Area(data) => element.set_attribute(intern("d"), data)?,
        Figure::Band { width, height } => {
            set_numbers(element, &[("width", width.round()), ("height", height.round())])
        }
        Figure::Box { width, height, radius } => {
            set_numbers(element, &[("width", width.round()), ("height", height.round()), ("rx", *radius)])
        }
        Figure::Text { text, font } => {
            set_numbers(element, &[("font-size", font.size)]);
            content = Some(&text[..]);
        }
    }
    if content.is_some() || had_hint {
        element.set_text_content(content);
    }
    if let Some(hint) = &shape.hint {
        create("title", element)?.set_text_content(Some(hint));
    }
    Ok(())
}

fn classes(shape: &Shape) -> String {
    let mut flags =
        vec![(shape.tone.name(), true), ("dashed", shape.dashed), ("hinted", shape.hint.is_some())];
    if let Figure::Text { font, .. } = shape.figure {
        flags.extend([
            ("bold", font.bold),
            ("mono", font.mono),
            ("start", font.anchor == Anchor::Start),
            ("end", font.anchor == Anchor::End),
        ]);
    }
    flags.into_iter().filter_map(|(class, applies)| applies.then_some(class)).collect::<Vec<_>>().join(" ")
}
