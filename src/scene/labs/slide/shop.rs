//! A shop's page, with buttons to click.

use super::tone;
use crate::reports::gesture::Gesture;
use crate::reports::shop::{Product, Shop};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::{phrase, yuan};

const WIDEST: f32 = 560.0;
const MOST_PITCH: f32 = 56.0;
const BUTTON: f32 = 30.0;
const PADDING: f32 = 8.0;

struct Page<'a> {
    canvas: &'a mut Canvas,
    takes_clicks: bool,
}

pub fn draw(canvas: &mut Canvas, area: Rect, shop: &Shop) {
    let mut rest = Rect { width: area.width.min(WIDEST), ..area };
    let pitch = (area.height / (shop.products.len() + 1) as f32).min(MOST_PITCH);
    let mut page = Page { canvas, takes_clicks: shop.takes_clicks };
    for product in &shop.products {
        page.draw_product(Rect { height: pitch - 5.0, ..rest }, product);
        rest = rest.split_top(pitch).1;
    }
    page.draw_till(Rect { height: pitch - 5.0, ..rest }, shop);
}

impl Page<'_> {
    fn button(&mut self, id: &str, at: Rect, text: &str, gesture: &Gesture) {
        let (face, ink) =
            if self.takes_clicks { (Tone::Visited, Tone::Plain) } else { (Tone::Muted, Tone::Muted) };
        let font = if at.width > BUTTON { Font::SMALL.bold() } else { Font::MEMBER };
        self.canvas.rect(id, at, 7.0, face);
        self.canvas.text(format!("{id}:text"), at.centre(), text, font, ink);
        if self.takes_clicks {
            self.canvas.button(at, gesture);
        }
    }

    fn draw_product(&mut self, at: Rect, product: &Product) {
        let id = |part: &str| format!("{}:{part}", product.name);
        let y = at.centre().1;
        let square = |x: f32| Rect::new(x, y - BUTTON / 2.0, BUTTON, BUTTON);
        self.canvas.rect(id("row"), at, 8.0, tone(product.mark));
        let mut x = at.x + PADDING;
        if let Some(tick) = &product.tick {
            if product.count > 0 {
                self.button(&id("tick"), square(x), if product.is_ticked { "✓" } else { "" }, tick);
            }
            x += BUTTON;
        }
        self.canvas.text(id("name"), (x + PADDING, y), product.name, Font::MEMBER.start(), Tone::Plain);
        let price_end = at.x + at.width * 0.5;
        self.canvas.text(id("price"), (price_end, y), yuan(product.price), Font::NOTE.end(), Tone::Plain);
        if let Some(reprice) = &product.reprice {
            self.button(&id("reprice"), Rect { width: 38.0, ..square(price_end + 6.0) }, "+¥5", reprice);
        }

        let more = square(at.right() - PADDING - BUTTON);
        let fewer = square(more.x - 2.0 * BUTTON - 4.0);
        let ink = if product.count == 0 { Tone::Muted } else { Tone::Plain };
        self.button(&id("fewer"), fewer, "−", &product.fewer);
        self.canvas.text(
            id("count"),
            (fewer.right().midpoint(more.x), y),
            product.count.to_string(),
            Font::MEMBER,
            ink,
        );
        self.button(&id("more"), more, "+", &product.more);
    }

    fn draw_till(&mut self, at: Rect, shop: &Shop) {
        const WIDTH: f32 = 84.0;
        let y = at.centre().1;
        let mut right = at.right() - PADDING;
        if let Some((select_all, check_out)) = shop.select_all.as_ref().zip(shop.check_out.as_ref()) {
            right -= WIDTH;
            for (gesture, x) in [(select_all, at.x + PADDING), (check_out, right)] {
                let text = self.canvas.say(&gesture.label);
                self.button(gesture.label.key, Rect::new(x, y - BUTTON / 2.0, WIDTH, BUTTON), &text, gesture);
            }
        }
        let total = phrase!("cart.to_pay", sum = yuan(shop.to_pay));
        let room = right - at.x - WIDTH - 2.0 * PADDING;
        self.canvas.caption((right - 6.0, y), &total, room, Font::CHIP.end(), Tone::Plain);
    }
}
