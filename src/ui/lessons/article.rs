//! Turns the markup of a lesson or a note into elements.

use std::collections::BTreeMap;

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::html;
use leptos::prelude::*;

use super::links::{Image, Link};
use super::markup::{Article, Markup};
use super::question::Question;
use super::widget::LessonWidget;
use crate::ui::notices::Notices;
use crate::ui::storage::progress::Progress;
use crate::words::phrase;

#[component]
pub fn ArticleBody(
    /// Its id. A note has none, and keeps no progress.
    lesson: Option<String>,
    article: Article,
) -> impl IntoView {
    Builder { lesson, widgets: 0, questions: 0 }.all(article.body)
}

/// Numbers the widgets and questions in reading order, which is how their work and progress are stored.
struct Builder {
    lesson: Option<String>,
    widgets: usize,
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
                let on_solved = self.finisher("task".into());
                view! { <LessonWidget markup lesson=self.lesson.clone() number=self.widgets on_solved /> }
                    .into_any()
            }
            Markup::Question { answers, right, explanation } => {
                self.questions += 1;
                let part = format!("q{}", self.questions);
                let is_done = self.is_done(&part);
                let on_right = self.finisher(part);
                let answers = answers.into_iter().map(|answer| self.all(answer)).collect();
                let explanation = self.all(explanation);
                view! { <Question answers right explanation is_done on_right /> }.into_any()
            }
        }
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
