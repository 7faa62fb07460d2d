//! The list of lessons, a lesson, and a note of the reader's own.

mod article;
mod contents;
mod handing_in;
mod links;
mod markup;
mod note;
mod question;
mod slides;
mod teaching;
mod widget;

use std::sync::Arc;

use leptos::prelude::*;
use tsify::Tsify;

use super::browser::browser;
use super::lazy_labs;
use super::route::Route;
use super::translator::{Translator, words};
use crate::homework;
use crate::words::Language;
use article::ArticleBody;
pub use article::lone_question;
use contents::Contents;
use handing_in::{HandInBox, Picks};
pub use markup::{Article, QuestionMarkup};
use markup::{Course, Lesson};
pub use note::OwnNote;
use slides::Slides;
pub use teaching::HandIns;
use teaching::{Marks, TeachersBar};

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

async fn fetch_course(language: Language, id: Option<String>) -> Option<Arc<Course>> {
    let course = browser().lessons(language.tag(), id).await.ok()?;
    Course::from_js(course).ok().map(Arc::new)
}

async fn parse_note(source: String) -> Option<Article> {
    let article = Article::from_js(browser().parse_note(&source).await.ok()?).ok()?;
    // Marking needs it, whether or not the task's widget has started.
    if article.assignment().tasks.iter().any(|(task, _)| task.is_race()) {
        lazy_labs::fetch(homework::RACE_LAB).await.ok()?;
    }
    Some(article)
}

#[component]
fn LessonPage(
    /// With none, or an unknown one, it lists the lessons.
    id: Option<String>,
) -> impl IntoView {
    let translator = Translator::get();
    let is_lost = id.is_some();
    let course = LocalResource::new(move || fetch_course(translator.language.get(), id.clone()));
    let show = move |course: &Course| {
        let mut lessons = course.lessons.iter().enumerate();
        let Some((place, lesson, article)) =
            lessons.find_map(|(place, lesson)| Some((place, lesson, lesson.article.clone()?)))
        else {
            return view! { <Contents lessons=course.lessons.clone() is_lost /> }.into_any();
        };
        let previous = place.checked_sub(1).map(|previous| &course.lessons[previous]);
        let next = course.lessons.get(place + 1);
        view! {
            <article>
                <ArticleBody lesson=Some(lesson.id.clone()) article=article.clone() />
                <div class="turn">
                    {turn(previous, |title| format!("← {title}"))}
                    {turn(next, |title| format!("{title} →"))}
                </div>
            </article>
            <Slides article />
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
    let source = StoredValue::new(source);
    let parsed = LocalResource::new(move || parse_note(source.get_value()));
    Picks::provide();
    let show = move |article: Article| {
        let assignment = article.assignment();
        let title = assignment.title.clone();
        let questions = assignment.questions.len();
        let has_exercises = questions + assignment.tasks.len() > 0;
        view! {
            <article>
                <TeachersBar source=source.get_value() title=title.clone() has_exercises />
                <Marks assignment />
                <ArticleBody lesson=None article=article.clone() />
                {has_exercises.then(|| view! { <HandInBox title questions /> })}
                <div class="turn">{turn(None, str::to_owned)}</div>
            </article>
            <Slides article />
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
