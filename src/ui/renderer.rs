//! Brings an SVG's elements in line with a picture.
//!
//! A shape keeps its element, and the element keeps its place in the document, for as long as its
//! id lasts. That is what lets CSS transitions do all of the animation.

use std::collections::BTreeMap;

use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, SvgElement};

use crate::scene::{Anchor, Figure, Picture, Shape, Tone};

/// From the back to the front: the tag and the class of each kind of figure.
const LAYERS: [(&str, &str); 4] =
    [("rect", "bands"), ("path", "lines"), ("rect", "boxes"), ("text", "texts")];

pub struct Renderer {
    layers: Vec<SvgElement>,
    drawn: BTreeMap<(usize, String), (SvgElement, Shape)>,
}

fn create(tag: &str, parent: &Element) -> Result<SvgElement, JsValue> {
    let element = document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag)?;
    parent.append_child(&element)?;
    Ok(element.unchecked_into())
}

impl Renderer {
    pub fn new(svg: &Element) -> Result<Self, JsValue> {
        let layer = |(_, class): &(&str, &str)| {
            create("g", svg).and_then(|group| group.set_attribute("class", class).map(|()| group))
        };
        Ok(Self { layers: LAYERS.iter().map(layer).collect::<Result<_, _>>()?, drawn: BTreeMap::new() })
    }

    pub fn show(&mut self, picture: &Picture) -> Result<(), JsValue> {
        let mut stale = std::mem::take(&mut self.drawn);
        for shape in &picture.shapes {
            let layer = match shape.figure {
                Figure::Band { .. } => 0,
                Figure::Path(_) => 1,
                Figure::Box { .. } => 2,
                Figure::Text { .. } => 3,
            };
            let key = (layer, shape.id.clone());
            let (element, old) = match stale.remove(&key) {
                Some((element, old)) => (element, Some(old)),
                None => (create(LAYERS[layer].0, &self.layers[layer])?, None),
            };
            update(&element, old.as_ref(), shape)?;
            self.drawn.insert(key, (element, shape.clone()));
        }
        stale.values().for_each(|(element, _)| element.remove());
        Ok(())
    }
}

fn update(element: &SvgElement, old: Option<&Shape>, shape: &Shape) -> Result<(), JsValue> {
    if old.is_none_or(|old| (old.x, old.y) != (shape.x, shape.y)) {
        element.style().set_property(
            "transform",
            &format!("translate({}px,{}px)", shape.x.round() as i32, shape.y.round() as i32),
        )?;
    }
    let is_reshaped = old.is_none_or(|old| (&old.figure, &old.hint) != (&shape.figure, &shape.hint));
    if is_reshaped || old.is_some_and(|old| (old.tone, old.dashed) != (shape.tone, shape.dashed)) {
        element.set_attribute("class", &classes(shape))?;
    }
    if is_reshaped {
        reshape(element, shape)?;
    }
    Ok(())
}

/// Users' text only ever goes in as text content.
fn reshape(element: &SvgElement, shape: &Shape) -> Result<(), JsValue> {
    let set = |name, value: f32| element.set_attribute(name, &value.to_string());
    let mut content = None;
    match &shape.figure {
        Figure::Path(data) => element.set_attribute("d", data)?,
        Figure::Band { width, height } => set("width", width.round()).and(set("height", height.round()))?,
        Figure::Box { width, height, radius } => {
            set("width", width.round()).and(set("height", height.round())).and(set("rx", *radius))?
        }
        Figure::Text { text, font } => {
            set("font-size", font.size)?;
            content = Some(&text[..]);
        }
    }
    element.set_text_content(content);
    if let Some(hint) = &shape.hint {
        create("title", element)?.set_text_content(Some(hint));
    }
    Ok(())
}

fn classes(shape: &Shape) -> String {
    let tone = match shape.tone {
        Tone::Plain => "plain",
        Tone::Muted => "muted",
        Tone::Meta => "meta",
        Tone::Visited => "visited",
        Tone::New => "new",
        Tone::Removed => "removed",
        Tone::Result => "result",
    };
    let mut flags = vec![(tone, true), ("dashed", shape.dashed)];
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
