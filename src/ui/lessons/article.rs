//! Turns the markup of a lesson or a note into elements.

use std::collections::BTreeMap;

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::html;
use leptos::prelude::*;

use super::handing_in::Picks;
use super::links::{Image, Link};
use super::markup::{Article, Markup, QuestionMarkup};
use super::question::Question;
use super::widget::LessonWidget;
use crate::ui::notices::Notices;
use crate::ui::storage::progress::{self, Progress};
use crate::words::phrase;

#[component]
pub fn ArticleBody(
    /// Its id. A note has none, and keeps no progress.
    lesson: Option<String>,
    article: Article,
) -> impl IntoView {
    Builder { lesson, ..Builder::default() }.all(article.body)
}

/// A question on someone else's page.
pub fn lone_question(question: QuestionMarkup, on_right: Callback<()>) -> AnyView {
    let on_answer = Callback::new(move |(_, is_right)| {
        if is_right {
            on_right.run(());
        }
    });
    view! { <div class="lone-question">{Builder::default().question(question, Vec::new(), on_answer)}</div> }
        .into_any()
}

/// Numbers the widgets, tasks and questions in reading order, which is how their work and progress are stored.
#[derive(Default)]
struct Builder {
    lesson: Option<String>,
    widgets: usize,
    tasks: usize,
    questions: usize,
}

impl Builder {
    fn all(&mut self, nodes: Vec<Markup>) -> Vec<AnyView> {
        nodes.into_iter().map(|node| self.one(node)).collect()
    }

    fn one(&mut self, node: Markup) -> AnyView {
        match node {
            Markup::Text { text } => text.into_any(),
            Markup::Element { tag, attributes, children } => {
                html::custom(tag).child(self.all(children)).add_any_attr(as_attributes(attributes)).into_any()
            }
            Markup::Link { target, children } => {
                view! { <Link target content=self.all(children) /> }.into_any()
            }
            Markup::Image { source, description } => view! { <Image source description /> }.into_any(),
            Markup::Widget(markup) => {
                self.widgets += 1;
                self.tasks += usize::from(markup.attributes.contains_key("task"));
                let on_solved = self.finisher(progress::task_part(self.tasks));
                view! { <LessonWidget markup lesson=self.lesson.clone() number=self.widgets on_solved /> }
                    .into_any()
            }
            Markup::Question(question) => {
                self.questions += 1;
                let number = self.questions;
                let part = progress::question_part(number);
                let picks = self.lesson.is_none().then(expect_context::<Picks>);
                let earlier = match picks {
                    Some(picks) => picks.of(number),
                    None if self.is_done(&part) => question.right.clone(),
                    None => Vec::new(),
                };
                let on_right = self.finisher(part);
                let on_answer = Callback::new(move |(picked, is_right)| {
                    if let Some(picks) = picks {
                        picks.keep(number, picked);
                    } else if is_right {
                        on_right.run(());
                    }
                });
                self.question(question, earlier, on_answer)
            }
        }
    }

    fn question(
        &mut self,
        markup: QuestionMarkup,
        earlier: Vec<usize>,
        on_answer: Callback<(Vec<usize>, bool)>,
    ) -> AnyView {
        let answers = markup.answers.into_iter().map(|answer| self.all(answer)).collect();
        let explanation = self.all(markup.explanation);
        view! { <Question answers right=markup.right explanation earlier on_answer /> }.into_any()
    }

    fn is_done(&self, part: &String) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| expect_context::<Progress>().done(lesson).contains(part))
    }

    /// What marks a part of the lesson as done.
    fn finisher(&self, part: String) -> Callback<()> {
        let lesson = self.lesson.clone();
        let progress = expect_context::<Progress>();
        let notices = Notices::get();
        Callback::new(move |()| {
            let Some(lesson) = &lesson else { return };
            if progress.finish(lesson, &part).is_err() {
                notices.warn(phrase!("notice.progress_not_kept"));
            }
        })
    }
}

pub fn as_attributes(attributes: BTreeMap<String, String>) -> Vec<AnyAttribute> {
    attributes.into_iter().map(|(name, value)| custom_attribute(name, value).into_any_attr()).collect()
}
