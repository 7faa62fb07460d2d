//! Brings an SVG's elements in line with a picture.
//!
//! A shape keeps its element, and the element keeps its place in the document, for as long as its
//! id lasts. So it can move from where it was to where it is, and no motion is scripted.

mod drawn;

use std::collections::BTreeMap;
use std::time::Duration;

use wasm_bindgen::JsValue;
use web_sys::{Element, SvgElement};

use crate::scene::{Figure, MapFrame, Picture, Shape};
use drawn::{Drawn, append};

struct Layer {
    /// Of the elements in it.
    tag: &'static str,
    class: &'static str,
}

/// From the back to the front, in the order of [`Figure::layer`].
const LAYERS: [Layer; 6] = [
    Layer { tag: "rect", class: "bands" },
    Layer { tag: "svg", class: "land" },
    Layer { tag: "path", class: "areas" },
    Layer { tag: "path", class: "lines" },
    Layer { tag: "rect", class: "boxes" },
    Layer { tag: "text", class: "texts" },
];

/// When more shapes than this are new, fading each one in would only cost time.
const MOST_FADED: usize = 12;
/// When more than this are, and few stay, the picture cuts: only members slide, and elements are reused by place.
const MOST_ADDED: usize = 60;
/// Setting more shapes than this in motion takes much of a frame, so they wait until the picture is painted.
const MOST_MOVED_AT_ONCE: usize = 12;

/// A shape's layer and its id.
type Key = (usize, String);

fn key_of(shape: &Shape) -> Key {
    (shape.figure.layer(), shape.id.clone())
}

/// A shape of the new picture, and its element if the old picture had it too.
struct Pair<'a> {
    shape: &'a Shape,
    key: Key,
    drawn: Option<Drawn>,
}

impl<'a> Pair<'a> {
    fn take(shape: &'a Shape, old: &mut BTreeMap<Key, Drawn>) -> Self {
        let key = key_of(shape);
        Self { shape, drawn: old.remove(&key), key }
    }

    fn must_move(&self) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| drawn.must_move_for(self.shape))
    }
}

pub struct Renderer {
    svg: Element,
    /// One group for each of [`LAYERS`], from the first picture on.
    groups: Vec<SvgElement>,
    drawn: BTreeMap<Key, Drawn>,
    map: Option<MapFrame>,
    /// Shapes that have yet to leave their old places.
    waiting: Vec<Shape>,
}

impl Renderer {
    pub fn new(svg: Element) -> Self {
        Self { svg, groups: Vec::new(), drawn: BTreeMap::new(), map: None, waiting: Vec::new() }
    }

    /// `motion` is how long lines take to reach their new places. CSS moves the other shapes.
    /// With one, [`Self::start_moves`] must follow once the picture is painted.
    pub fn show(
        &mut self,
        picture: &Picture,
        motion: Option<Duration>,
        coastline: impl Fn() -> Option<String>,
    ) -> Result<(), JsValue> {
        self.add_groups()?;
        self.start_moves(motion)?;
        // The ground cannot slide, so when the map moves nothing on it may.
        let is_still = std::mem::replace(&mut self.map, picture.map) != picture.map;
        self.svg.class_list().toggle_with_force("still", is_still)?;
        self.svg.class_list().toggle_with_force("mapped", picture.map.is_some())?;

        let mut old = std::mem::take(&mut self.drawn);
        let mut pairs: Vec<Pair> = picture.shapes.iter().map(|shape| Pair::take(shape, &mut old)).collect();
        let added = pairs.iter().filter(|pair| pair.drawn.is_none()).count();
        let moved = pairs.iter().filter(|pair| pair.must_move()).count();
        // So much is new that it is another picture, rather than the next step of this one.
        let is_cut = added > MOST_ADDED && 3 * added > pairs.len() && picture.map.is_none();
        let fades = !is_still && added <= MOST_FADED;
        let motion = motion.filter(|_| !is_still && !is_cut);
        let moves_later = motion.is_some() && moved > MOST_MOVED_AT_ONCE;

        // Making and removing elements is dear. So a text that is gone takes the words of a new one in its place.
        let is_spare = |_: &Key, gone: &mut Drawn| is_cut || (gone.is_text() && !fades && !is_still);
        let mut spares: Vec<Drawn> = old.extract_if(.., is_spare).map(|(_, drawn)| drawn).collect();
        if is_cut {
            // Members outlast a cut, so that they travel from one level to the next.
            spares.extend(pairs.iter_mut().filter_map(|pair| pair.drawn.take_if(|drawn| !drawn.is_member())));
        }

        for Pair { shape, key, drawn } in pairs {
            let drawn = match drawn.or_else(|| take_spare(&mut spares, shape)) {
                Some(mut drawn) if moves_later && drawn.must_move_for(shape) => {
                    drawn.update_in_place(shape)?;
                    self.waiting.push(shape.clone());
                    drawn
                }
                Some(mut drawn) => {
                    drawn.update(shape, motion)?;
                    drawn
                }
                None => self.add(shape, fades)?,
            };
            if let (Figure::Land, Some(map)) = (&shape.figure, &picture.map) {
                drawn.place_land(map, &coastline)?;
            }
            self.drawn.insert(key, drawn);
        }

        for gone in old.into_values().chain(spares) {
            gone.remove();
        }
        Ok(())
    }

    pub fn has_waiting_moves(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Sets off the shapes that [`Self::show`] has left at their old places.
    pub fn start_moves(&mut self, motion: Option<Duration>) -> Result<(), JsValue> {
        for shape in std::mem::take(&mut self.waiting) {
            if let Some(drawn) = self.drawn.get_mut(&key_of(&shape)) {
                drawn.update(&shape, motion)?;
            }
        }
        Ok(())
    }

    fn add_groups(&mut self) -> Result<(), JsValue> {
        for layer in &LAYERS[self.groups.len()..] {
            let group = append("g", &self.svg)?;
            group.set_attribute("class", layer.class)?;
            self.groups.push(group);
        }
        Ok(())
    }

    fn add(&self, shape: &Shape, fades: bool) -> Result<Drawn, JsValue> {
        let layer = shape.figure.layer();
        let element = append(LAYERS[layer].tag, &self.groups[layer])?;
        if fades {
            element.set_attribute("data-fresh", "")?;
        }
        Drawn::new(element, shape)
    }
}

fn take_spare(spares: &mut Vec<Drawn>, shape: &Shape) -> Option<Drawn> {
    let place = spares.iter().position(|spare| spare.can_stand_in_for(shape))?;
    Some(spares.swap_remove(place))
}
