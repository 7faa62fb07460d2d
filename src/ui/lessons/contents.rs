//! The list of lessons, each with how much of it is done.

use leptos::prelude::*;

use super::markup::Lesson;
use super::note::NoteBox;
use crate::ui::route::Route;
use crate::ui::storage::progress::Progress;
use crate::ui::translator::{translated, words};
use crate::words::phrase;

#[component]
pub fn Contents(
    lessons: Vec<Lesson>,
    /// The address names a lesson that there is not.
    is_lost: bool,
) -> impl IntoView {
    let problem = is_lost.then(|| view! { <p class="problem" role="alert">{words("course.unknown")}</p> });
    view! {
        <article>
            {problem}
            <h2>{words("course.title")}</h2>
            <p>{words("course.intro")}</p>
            <ol class="contents">{lessons.into_iter().map(card).collect_view()}</ol>
            <NoteBox />
        </article>
    }
}

fn card(lesson: Lesson) -> impl IntoView {
    let done = expect_context::<Progress>().done(&lesson.id).len();
    let all = lesson.exercises;
    let is_finished = done >= all;
    view! {
        <li>
            <a class="card" href=Route::Lesson(lesson.id).href()>
                <b>{lesson.title}</b>
                <small class:solved=is_finished>{translated(phrase!("course.progress", done, all))}</small>
            </a>
        </li>
    }
}
