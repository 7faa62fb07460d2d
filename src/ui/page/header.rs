//! The bar at the top of the page.

use leptos::prelude::*;

use super::menu::{MenuKind, Menus};
use super::router::Router;
use super::theme::Theme;
use crate::ui::notices::Notices;
use crate::ui::presenting::Presentation;
use crate::ui::route::{self, Route};
use crate::ui::translator::{Translator, words};

#[component]
pub fn Header() -> impl IntoView {
    let router = Router::get();
    let translator = Translator::get();
    let theme = expect_context::<Theme>();
    let menus = expect_context::<Menus>();
    let presentation = expect_context::<Presentation>();

    let has_no_work = move || !matches!(router.route(), Route::Playground | Route::Lab(_));
    let has_no_figures = move || matches!(router.route(), Route::Gallery | Route::Lessons);
    let notices = Notices::get();
    let switch_language = move |_| {
        let other = translator.language.get_untracked().other();
        route::remember_language(other);
        translator.choose(other, Some(notices));
    };
    view! {
        <header>
            <h1>"zscope"</h1>
            <nav aria-label=words("page.sections")>
                <Tab to=Route::Gallery name="page.labs" />
                <Tab to=Route::Playground name="page.playground" />
                <Tab to=Route::Lessons name="page.lessons" />
                {move || router.route().lab().map(|lab| view! { <Tab to=Route::Lab(lab.id) name=lab.name /> })}
            </nav>
            <Show when=move || router.is_lost.get()>
                <p class="problem" role="alert">{words("page.unknown")}</p>
            </Show>
            <div class="commands">
                <button hidden=has_no_work on:click=move |_| menus.show(MenuKind::Share)>{words("page.share")}</button>
                <button hidden=has_no_work on:click=move |_| menus.show(MenuKind::File)>{words("page.file")}</button>
                <button hidden=has_no_figures on:click=move |_| presentation.start()>{words("page.present")}</button>
            </div>
            <button on:click=switch_language>{words("page.other_language")}</button>
            <button
                aria-label=words("page.theme")
                aria-pressed=move || theme.is_dark().to_string()
                on:click=move |_| theme.toggle()
            >
                "◐"
            </button>
        </header>
    }
}

#[component]
fn Tab(
    to: Route,
    /// A translation key.
    name: &'static str,
) -> impl IntoView {
    let router = Router::get();
    let href = to.href();
    let is_current = move || {
        let route = router.route();
        route == to || (to == Route::Lessons && route.is_in_course())
    };
    view! { <a href=href aria-current=move || is_current().then_some("page")>{words(name)}</a> }
}
