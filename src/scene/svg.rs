//! A picture as an SVG file. Its styles are attributes, which every viewer reads; the colours are the theme's.

use super::map::MapFrame;
use super::picture::{Anchor, Figure, Font, Picture, Shape, Tone};

const THEME: &str = include_str!("../../www/css/theme.css");
const MARGIN: f32 = 12.0;
const TITLE_HEIGHT: f32 = 38.0;
const CAPTION: Font = Font::sized(15.0).start();
const CAPTION_INDENT: f32 = 4.0;
const CAPTION_PITCH: f32 = 22.0;
/// Once round the Earth, in the coastline's units.
const LAND_WIDTH: i32 = 3600;

/// One step, as a file shows it.
pub struct Still {
    pub title: String,
    pub picture: Picture,
    pub sentence: String,
}

/// The room for a picture with its title above and its sentence below. All the steps of an animation share one.
pub struct Sheet {
    width: f32,
    picture_height: f32,
    sentence_lines: usize,
    palette: Palette,
}

impl Sheet {
    pub fn to_fit(stills: &[Still], is_dark: bool) -> Self {
        let width = stills.iter().map(|still| still.picture.width).fold(0.0, f32::max);
        let lines = |still: &Still| CAPTION.wrap(&still.sentence, width - 2.0 * CAPTION_INDENT).len();
        Self {
            width,
            picture_height: stills.iter().map(|still| still.picture.height).fold(0.0, f32::max),
            sentence_lines: stills.iter().map(lines).max().unwrap_or(0),
            palette: if is_dark { Palette::Dark } else { Palette::Light },
        }
    }

    /// `land` is the coastline's path, or nothing.
    pub fn draw(&self, still: &Still, land: &str) -> String {
        let shapes = still.picture.back_to_front();
        let elements: String = shapes.iter().map(|shape| self.element(still, shape, land) + "\n").collect();
        self.wrap(still, &(elements + &self.captions(still)))
    }

    pub(super) fn wrap(&self, still: &Still, content: &str) -> String {
        let width = self.width + 2.0 * MARGIN;
        let height = TITLE_HEIGHT + self.picture_height + 20.0 + CAPTION_PITCH * self.sentence_lines as f32;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{TITLE_HEIGHT} {width} {height}" role="img" xml:space="preserve" stroke-linecap="round" stroke-linejoin="round">"#
        );
        svg += &format!("<title>{}</title><desc>{}</desc>", escaped(&still.title), escaped(&still.sentence));
        let card = self.palette.colour("card");
        svg += &format!(
            r#"<rect x="-{MARGIN}" y="-{TITLE_HEIGHT}" width="{width}" height="{height}" fill="{card}"/>"#
        );
        svg + content + "</svg>\n"
    }

    pub(super) fn element(&self, still: &Still, shape: &Shape, land: &str) -> String {
        match (&shape.figure, &still.picture.map) {
            (Figure::Land, Some(map)) => land_element(map, land, &self.palette.colour("land")),
            _ => self.palette.element(shape),
        }
    }

    pub(super) fn captions(&self, still: &Still) -> String {
        let width = self.width - 2.0 * CAPTION_INDENT;
        let ink = self.palette.colour("ink");
        let title = CAPTION.bold().fit(&still.title, width);
        let mut svg = text_element((CAPTION_INDENT, -20.0), &title, CAPTION.bold(), &ink);
        for (nth, line) in CAPTION.wrap(&still.sentence, width).iter().enumerate() {
            let y = self.picture_height + 20.0 + CAPTION_PITCH * nth as f32;
            svg += &text_element((CAPTION_INDENT, y), line, CAPTION, &ink);
        }
        svg
    }
}

impl Still {
    pub fn to_svg(&self, is_dark: bool, land: &str) -> String {
        Sheet::to_fit(std::slice::from_ref(self), is_dark).draw(self, land)
    }
}

impl Picture {
    /// For a place in the page, whose theme it follows. A map has no coastline.
    pub fn to_inline_svg(&self) -> String {
        let shapes = self.back_to_front();
        let elements: String = shapes.iter().map(|shape| Palette::OfPage.element(shape)).collect();
        let Self { width, height, .. } = self;
        format!(r#"<svg viewBox="0 0 {width} {height}" stroke-linecap="round">{elements}</svg>"#)
    }

    fn back_to_front(&self) -> Vec<&Shape> {
        let mut shapes: Vec<&Shape> = self.shapes.iter().collect();
        shapes.sort_by_key(|shape| shape.figure.layer());
        shapes
    }
}

enum Palette {
    Light,
    Dark,
    OfPage,
}

impl Palette {
    fn colour(&self, name: &str) -> String {
        match (theme_colours(name), self) {
            (Some((light, _)), Self::Light) => light.into(),
            (Some((_, dark)), Self::Dark) => dark.into(),
            (Some(_), Self::OfPage) => format!("var(--{name})"),
            (None, _) => "none".into(),
        }
    }

    fn fill(&self, tone: Tone) -> String {
        match tone {
            Tone::Plain | Tone::Literal => self.colour("fill"),
            Tone::Muted => self.colour("card"),
            Tone::Dot => self.colour("soft-ink"),
            _ => self.colour(&format!("{}-fill", tone.name())),
        }
    }

    fn stroke(&self, tone: Tone) -> String {
        match tone {
            Tone::Plain | Tone::Literal | Tone::Muted | Tone::Meta => self.colour("line"),
            Tone::Dot => self.colour("card"),
            _ => self.colour(tone.name()),
        }
    }

    fn ink(&self, tone: Tone) -> String {
        match tone {
            Tone::Muted => self.colour("soft-ink"),
            Tone::Literal => self.colour("result"),
            _ if is_neutral(tone) => self.colour("ink"),
            _ => self.stroke(tone),
        }
    }

    /// The attributes of a shape's outline. Its width and dashes tell the tones apart without colour.
    fn outline(&self, shape: &Shape) -> String {
        let stroke = self.stroke(shape.tone);
        let width = match shape.tone {
            tone if is_neutral(tone) => 1,
            Tone::Result => 3,
            _ => 2,
        };
        let dashes = match shape.figure {
            _ if shape.dashed => "5 3",
            Figure::Box { .. } if shape.tone == Tone::Removed => "2 2",
            _ => "none",
        };
        format!(r#"stroke="{stroke}" stroke-width="{width}" stroke-dasharray="{dashes}""#)
    }

    fn element(&self, shape: &Shape) -> String {
        let Shape { x, y, tone, .. } = *shape;
        let outline = self.outline(shape);
        match &shape.figure {
            Figure::Land => String::new(),
            Figure::Band { width, height } => {
                let fill = self.fill(if tone == Tone::Muted { Tone::Plain } else { tone });
                format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
            }
            Figure::Box { width, height, radius } => {
                let fill = self.fill(tone);
                format!(
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" {outline}/>"#
                )
            }
            Figure::Path(data) => format!(r#"<path d="{data}" fill="none" {outline}/>"#),
            Figure::Area(data) if is_neutral(tone) => {
                let fill = self.colour(match tone {
                    Tone::Meta => "line",
                    Tone::Plain => "ink",
                    _ => "soft-ink",
                });
                format!(r#"<path d="{data}" fill="{fill}"/>"#)
            }
            Figure::Area(data) => {
                let fill = self.stroke(tone);
                let outline = if shape.dashed { "" } else { &outline };
                format!(r#"<path d="{data}" fill="{fill}" fill-opacity="0.13" {outline}/>"#)
            }
            Figure::Text { text, font } => text_element((x, y), text, *font, &self.ink(tone)),
        }
    }
}

/// Reads the stylesheet's `--name: light-dark(light, dark)`.
fn theme_colours(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, rest) = THEME.split_once(&format!("--{name}: light-dark("))?;
    let (pair, _) = rest.split_once(')')?;
    pair.split_once(", ")
}

fn is_neutral(tone: Tone) -> bool {
    matches!(tone, Tone::Plain | Tone::Muted | Tone::Meta | Tone::Dot)
}

/// The coastline is drawn three times side by side, for a map that crosses the date line.
fn land_element(map: &MapFrame, land: &str, fill: &str) -> String {
    let super::Rect { x, y, width, height } = map.area;
    let view = map.land_view();
    let mut svg = format!(
        r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{view}" preserveAspectRatio="none" fill="{fill}">"#
    );
    for shift in [-LAND_WIDTH, 0, LAND_WIDTH] {
        svg += &format!(r#"<path transform="translate({shift})" d="{land}"/>"#);
    }
    svg + "</svg>"
}

fn text_element((x, middle): (f32, f32), text: &str, font: Font, ink: &str) -> String {
    let size = font.size;
    let baseline = middle + size * 0.35;
    let family = if font.mono { "ui-monospace, Menlo, Consolas, monospace" } else { "system-ui, sans-serif" };
    let weight = if font.bold { 700 } else { 400 };
    let anchor = match font.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    format!(
        r#"<text x="{x}" y="{baseline}" font-size="{size}" font-family="{family}" font-weight="{weight}" text-anchor="{anchor}" fill="{ink}">{}</text>"#,
        escaped(text)
    )
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
