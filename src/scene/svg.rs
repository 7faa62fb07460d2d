//! A picture as an SVG file. Its looks are attributes, which every viewer reads; the colours are the theme's.

use super::picture::{Anchor, Figure, Font, Picture, Shape, Tone};
use super::text::clip;

const THEME: &str = include_str!("../../www/css/1-theme.css");
const MARGIN: f32 = 12.0;
const CAPTION: Font = Font::sized(15.0).start();

struct Palette {
    is_dark: bool,
}

impl Palette {
    fn colour(&self, name: &str) -> &'static str {
        let pair = THEME
            .split_once(&format!("--{name}: light-dark("))
            .and_then(|(_, rest)| rest.split_once(')')?.0.split_once(", "));
        pair.map_or("none", |(light, dark)| if self.is_dark { dark } else { light })
    }

    /// The fill and the stroke.
    fn tone(&self, tone: Tone) -> [&'static str; 2] {
        match tone {
            Tone::Plain | Tone::Literal => ["fill", "line"].map(|name| self.colour(name)),
            Tone::Muted => ["card", "line"].map(|name| self.colour(name)),
            Tone::Meta => ["meta-fill", "line"].map(|name| self.colour(name)),
            Tone::Dot => ["soft-ink", "card"].map(|name| self.colour(name)),
            _ => [self.colour(&format!("{}-fill", tone.name())), self.colour(tone.name())],
        }
    }

    fn element(&self, Shape { x, y, figure, tone, dashed, .. }: &Shape) -> String {
        let ([fill, stroke], is_neutral) =
            (self.tone(*tone), matches!(tone, Tone::Plain | Tone::Muted | Tone::Meta | Tone::Dot));
        let dashes = if *dashed {
            "5 3"
        } else if *tone == Tone::Removed && matches!(figure, Figure::Box { .. }) {
            "2 2"
        } else {
            "none"
        };
        let line = format!(
            r#"stroke="{stroke}" stroke-width="{}" stroke-dasharray="{dashes}""#,
            if is_neutral { 1 } else { 2 + u8::from(*tone == Tone::Result) }
        );
        match figure {
            Figure::Land => String::new(),
            Figure::Band { width, height } => format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                if *tone == Tone::Muted { self.colour("fill") } else { fill }
            ),
            Figure::Box { width, height, radius } => format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" {line}/>"#
            ),
            Figure::Path(data) => format!(r#"<path d="{data}" fill="none" {line}/>"#),
            Figure::Area(data) if is_neutral => format!(
                r#"<path d="{data}" fill="{}"/>"#,
                self.colour(
                    ["line", "soft-ink", "ink"]
                        [usize::from(*tone != Tone::Meta) + usize::from(*tone == Tone::Plain)]
                )
            ),
            Figure::Area(data) => format!(r#"<path d="{data}" fill="{stroke}" fill-opacity="0.13" {line}/>"#),
            Figure::Text { text, font } => {
                let ink = match tone {
                    Tone::Muted => self.colour("soft-ink"),
                    Tone::Literal => self.colour("result"),
                    _ if is_neutral => self.colour("ink"),
                    _ => stroke,
                };
                text_element((*x, *y), text, *font, ink)
            }
        }
    }
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

fn text_element((x, y): (f32, f32), text: &str, font: Font, ink: &str) -> String {
    let anchor = match font.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (family, weight) = (
        if font.mono { "ui-monospace, Menlo, Consolas, monospace" } else { "system-ui, sans-serif" },
        if font.bold { 700 } else { 400 },
    );
    format!(
        r#"<text x="{x}" y="{}" font-size="{}" font-family="{family}" font-weight="{weight}" text-anchor="{anchor}" fill="{ink}">{}</text>"#,
        y + font.size * 0.35,
        font.size,
        escaped(text)
    )
}

impl Picture {
    /// With its title above and its sentence below. `land` is the coastline's path, or nothing.
    #[inline(never)]
    pub fn to_svg(&self, title: &str, sentence: &str, is_dark: bool, land: &str) -> String {
        let (palette, width, height) = (Palette { is_dark }, self.width + 2.0 * MARGIN, self.height + 80.0);
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -38 {width} {height}" role="img" xml:space="preserve" stroke-linecap="round" stroke-linejoin="round">"#
        );
        svg += &format!(
            r#"<title>{}</title><desc>{}</desc><rect x="-{MARGIN}" y="-38" width="{width}" height="{height}" fill="{}"/>"#,
            escaped(title),
            escaped(sentence),
            palette.colour("card")
        );
        for shape in
            (0..6).flat_map(|layer| self.shapes.iter().filter(move |shape| shape.figure.layer() == layer))
        {
            if let (Figure::Land, Some(map)) = (&shape.figure, &self.map) {
                let (area, fill) = (map.area, palette.colour("land"));
                svg += &format!(
                    r#"<svg x="{}" y="{}" width="{}" height="{}" viewBox="{}" preserveAspectRatio="none" fill="{fill}">"#,
                    area.x,
                    area.y,
                    area.width,
                    area.height,
                    map.land_view()
                );
                svg.extend(
                    [-3600, 0, 3600]
                        .map(|shift| format!(r#"<path transform="translate({shift})" d="{land}"/>"#)),
                );
                svg += "</svg>";
            }
            svg += &(palette.element(shape) + "\n");
        }
        let size = CAPTION.size.min(CAPTION.size * self.width / CAPTION.width(sentence)).max(10.0);
        svg += &text_element(
            (4.0, -20.0),
            &clip(title, self.width / 18.0),
            CAPTION.bold(),
            palette.colour("ink"),
        );
        svg + &text_element(
            (4.0, self.height + 20.0),
            &clip(sentence, self.width / size),
            Font { size, ..CAPTION },
            palette.colour("ink"),
        ) + "</svg>\n"
    }
}
