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

/// In numbers of shapes.
struct Change {
    added: usize,
    moved: usize,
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

        let change = self.change_to(picture);
        // So much is new that it is another picture, rather than the next step of this one.
        let is_cut =
            change.added > MOST_ADDED && 3 * change.added > picture.shapes.len() && picture.map.is_none();
        let motion = motion.filter(|_| !is_still && !is_cut);
        let moves_later = motion.is_some() && change.moved > MOST_MOVED_AT_ONCE;
        let mut old = std::mem::take(&mut self.drawn);
        // Members outlast a cut, so that they travel from one level to the next.
        let is_spare = |_: &Key, drawn: &mut Drawn| is_cut && !drawn.is_member();
        let mut spares: Vec<Drawn> = old.extract_if(.., is_spare).map(|(_, drawn)| drawn).collect();
        let mut added = Vec::new();

        for shape in &picture.shapes {
            let key = key_of(shape);
            let drawn = match old.remove(&key).or_else(|| take_spare(&mut spares, shape)) {
                Some(mut drawn) if moves_later && drawn.must_move_for(shape) => {
                    drawn.update_in_place(shape)?;
                    self.waiting.push(shape.clone());
                    drawn
                }
                Some(mut drawn) => {
                    drawn.update(shape, motion)?;
                    drawn
                }
                None => {
                    let layer = shape.figure.layer();
                    let element = append(LAYERS[layer].tag, &self.groups[layer])?;
                    added.push(element.clone());
                    Drawn::new(element, shape)?
                }
            };
            if let (Figure::Land, Some(map)) = (&shape.figure, &picture.map) {
                drawn.place_land(map, &coastline)?;
            }
            self.drawn.insert(key, drawn);
        }

        for gone in old.into_values().chain(spares) {
            gone.remove();
        }
        if !is_cut && !is_still && added.len() <= MOST_FADED {
            for element in added {
                element.set_attribute("data-fresh", "")?;
            }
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

    fn change_to(&self, picture: &Picture) -> Change {
        let mut change = Change { added: 0, moved: 0 };
        for shape in &picture.shapes {
            match self.drawn.get(&key_of(shape)) {
                Some(drawn) => change.moved += usize::from(drawn.must_move_for(shape)),
                None => change.added += 1,
            }
        }
        change
    }
}

fn take_spare(spares: &mut Vec<Drawn>, shape: &Shape) -> Option<Drawn> {
    let place = spares.iter().position(|spare| spare.can_stand_in_for(shape))?;
    Some(spares.swap_remove(place))
}
