//! A widget in full screen or, where the browser refuses that, filling the window.

use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};

use crate::ui::browser::browser;

#[derive(Clone, Copy, PartialEq)]
enum Size {
    InPage,
    Screen,
    Window,
}

#[derive(Clone, Copy)]
pub struct FullScreen {
    pub root: NodeRef<html::Div>,
    size: RwSignal<Size>,
}

impl FullScreen {
    pub fn new() -> Self {
        Self { root: NodeRef::new(), size: RwSignal::new(Size::InPage) }
    }

    pub fn is_on(self) -> bool {
        self.size.get() != Size::InPage
    }

    pub fn fills_window(self) -> bool {
        self.size.get() == Size::Window
    }

    pub fn toggle(self) {
        let Some(root) = self.root.get_untracked() else { return };
        match self.size.get_untracked() {
            Size::InPage => spawn_local(async move {
                if browser().enter_full_screen(&root).await.is_truthy() {
                    self.size.try_set(Size::Screen);
                    return;
                }
                // As a popover it also rises above the site's own bars. An older browser goes without.
                _ = root.set_attribute("popover", "manual").and_then(|()| root.show_popover());
                self.size.try_set(Size::Window);
            }),
            Size::Screen => document().exit_fullscreen(),
            Size::Window => {
                _ = root.remove_attribute("popover");
                self.size.set(Size::InPage);
            }
        }
    }

    pub fn follow_browser(self) {
        if document().fullscreen_element().is_none() {
            self.size.set(Size::InPage);
        }
    }

    /// In true full screen the browser does this itself.
    pub fn take_escape(self, event: &ev::KeyboardEvent) {
        if event.key() == "Escape" && !event.default_prevented() && self.size.get_untracked() == Size::Window
        {
            event.prevent_default();
            self.toggle();
        }
    }
}
