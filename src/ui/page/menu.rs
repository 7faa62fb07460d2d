//! The dialog that Share and File open in.

use leptos::html;
use leptos::prelude::*;

use super::animation_menu::AnimationMenu;
use super::file_menu::FileMenu;
use super::router::Router;
use crate::ui::downloads::download_text;
use crate::ui::link_box::LinkBox;
use crate::ui::translator::words;
use crate::ui::{link, route};

#[derive(Clone, Copy)]
pub enum MenuKind {
    Share,
    File,
    Animation,
}

#[derive(Clone, Copy)]
pub struct Menus {
    shown: RwSignal<Option<MenuKind>>,
    dialog: NodeRef<html::Dialog>,
}

impl Menus {
    pub fn provide() {
        provide_context(Self { shown: RwSignal::new(None), dialog: NodeRef::new() });
    }

    pub fn show(self, kind: MenuKind) {
        self.shown.set(Some(kind));
    }

    pub fn close(self) {
        // Closed before it is removed, which gives the focus back to its button.
        if let Some(dialog) = self.dialog.get_untracked() {
            dialog.close();
        }
        self.shown.set(None);
    }
}

#[component]
pub fn OpenMenu() -> impl IntoView {
    let menus = expect_context::<Menus>();
    let router = Router::get();
    move || {
        let kind = menus.shown.get()?;
        let player = untrack(|| router.player())?;
        let (title, content) = match kind {
            MenuKind::Share => {
                let link = link::to_work(&route::page_address(), &player.saved_text());
                let save = Callback::new(move |()| download_text("zscope", &player.saved_text()));
                ("share.title", view! { <LinkBox link label="share.title" save /> }.into_any())
            }
            MenuKind::File => ("page.file", view! { <FileMenu player /> }.into_any()),
            MenuKind::Animation => ("animation.title", view! { <AnimationMenu player /> }.into_any()),
        };
        Effect::new(move || {
            if let Some(dialog) = menus.dialog.get() {
                _ = dialog.show_modal();
            }
        });
        Some(view! {
            <dialog class="menu card" aria-label=words(title) node_ref=menus.dialog on:close=move |_| menus.close()>
                <h2>{words(title)}</h2>
                {content}
                <button on:click=move |_| menus.close()>{words("editor.close")}</button>
            </dialog>
        })
    }
}
