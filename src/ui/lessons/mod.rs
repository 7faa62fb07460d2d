//! The list of lessons, a lesson, and a note of the reader's own.

mod article;
mod contents;
mod links;
mod markup;
mod note;
mod question;
mod widget;

use std::sync::Arc;

use leptos::prelude::*;
use tsify::Tsify;

use super::browser::browser;
use super::route::Route;
use super::translator::{Translator, words};
use crate::words::Language;
use article::ArticleBody;
use contents::Contents;
use markup::{Article, Course, Lesson};
pub use note::OwnNote;

#[component]
pub fn CoursePage(route: Route) -> impl IntoView {
    let note = expect_context::<OwnNote>();
    let content = move || match (&route, note.source()) {
        (Route::Note, Some(source)) => view! { <NotePage source /> }.into_any(),
        (Route::Lesson(id), _) => view! { <LessonPage id=Some(id.clone()) /> }.into_any(),
        _ => view! { <LessonPage id=None /> }.into_any(),
    };
    view! { <main class="course" tabindex="0">{content}</main> }
}

async fn fetch_course(language: Language) -> Option<Arc<Course>> {
    let course = browser().lessons(language.tag()).await.ok()?;
    Course::from_js(course).ok().map(Arc::new)
}

async fn parse_note(source: String) -> Option<Article> {
    Article::from_js(browser().parse_note(&source).await.ok()?).ok()
}

#[component]
fn LessonPage(
    /// With none, or an unknown one, it lists the lessons.
    id: Option<String>,
) -> impl IntoView {
    let translator = Translator::get();
    let course = LocalResource::new(move || fetch_course(translator.language.get()));
    let show = move |course: &Course| {
        let Some(place) = course.lessons.iter().position(|lesson| Some(&lesson.id) == id.as_ref()) else {
            return view! { <Contents lessons=course.lessons.clone() is_lost=id.is_some() /> }.into_any();
        };
        let lesson = &course.lessons[place];
        let previous = place.checked_sub(1).map(|previous| &course.lessons[previous]);
        let next = course.lessons.get(place + 1);
        view! {
            <article>
                <ArticleBody lesson=Some(lesson.id.clone()) article=lesson.article.clone() />
                <div class="turn">
                    {turn(previous, |title| format!("← {title}"))}
                    {turn(next, |title| format!("{title} →"))}
                </div>
            </article>
        }
        .into_any()
    };
    move || {
        Some(match course.get()? {
            Some(fetched) => afresh(show(&fetched)),
            None => view! { <NotFetched retry=move || course.refetch() /> }.into_any(),
        })
    }
}

#[component]
fn NotePage(source: String) -> impl IntoView {
    let parsed = LocalResource::new(move || parse_note(source.clone()));
    let show = |article| {
        view! {
            <article>
                <ArticleBody lesson=None article />
                <div class="turn">{turn(None, str::to_owned)}</div>
            </article>
        }
    };
    move || {
        Some(match parsed.get()? {
            Some(article) => afresh(show(article).into_any()),
            None => view! { <NotFetched retry=move || parsed.refetch() /> }.into_any(),
        })
    }
}

/// Builds new elements rather than patch those of the text before, whose widgets hold other work.
fn afresh(content: AnyView) -> AnyView {
    let key = getrandom::u64().unwrap_or_default();
    leptos::tachys::view::keyed::keyed([content], move |_| key, |_, content| (|_| (), content)).into_any()
}

/// A link to a neighbouring lesson or, with none, to the list.
fn turn(to: Option<&Lesson>, label: fn(&str) -> String) -> impl IntoView + use<> {
    let (route, text) = match to {
        Some(lesson) => (Route::Lesson(lesson.id.clone()), Signal::stored(label(&lesson.title))),
        None => (Route::Lessons, words("course.title")),
    };
    view! { <a href=route.href()>{text}</a> }
}

#[component]
fn NotFetched(retry: impl Fn() + 'static) -> impl IntoView {
    view! {
        <article>
            <p class="problem" role="alert">{words("notice.offline")}</p>
            <button on:click=move |_| retry()>{words("notice.retry")}</button>
        </article>
    }
}
