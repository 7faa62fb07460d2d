//! A lesson or a note at a projector, figure by figure.

use std::rc::Rc;

use leptos::prelude::*;

use super::markup::Article;
use crate::session::{Move, Request};
use crate::ui::lazy_labs::WithLab;
use crate::ui::presenting::{Bar, Pages, Presentation};
use crate::ui::widget::Block;
use crate::ui::workspace::{Home, NoKeeper, Player, Workspace};

#[component]
pub fn Slides(article: Article) -> impl IntoView {
    let presentation = expect_context::<Presentation>();
    move || {
        let figures = presentation.is_on().then(|| article.figures())?;
        if figures.is_empty() {
            presentation.leave();
            return None;
        }
        let pages = Pages { shown: RwSignal::new(0), count: figures.len() };
        let slide = move |nth: usize| {
            let (heading, block) = figures[nth].clone();
            let id = block.attribute("lab").map(String::from);
            view! { <WithLab id><Slide heading=heading.clone() block=block.clone() pages /></WithLab> }
        };
        Some(view! { <For each=move || [pages.shown.get()] key=|nth| *nth children=slide /> })
    }
}

#[component]
fn Slide(heading: String, block: Block, pages: Pages) -> impl IntoView {
    let (session, _) = block.session();
    let player = Player::new(session, Home::Page, Rc::new(NoKeeper));
    player.steer(Request::Move(Move::ToStep(0)));
    view! {
        <div class="slide">
            <h2 hidden=player.lab.is_some()>{heading}</h2>
            <Workspace player />
        </div>
        <Bar player pages=Some(pages) />
    }
}
