//! A lesson's steps as HTML.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd, html::push_html};
use serde::Serialize;
use serde_json::json;
use tera::{Context, context};

use super::badge::Badges;
use super::data::Data;
use super::html::escape;
use super::theme::Theme;
use crate::course::{Lesson, Node, Quiz, Step, url};
use crate::diagnostic::Diagnostic;
use crate::verify::Verdict;

/// One step, for templates. Its parts are HTML.
#[derive(Serialize)]
pub struct StepView<'a> {
    /// Names the step in stored progress, alike in every language.
    key: &'a str,
    anchor: Option<&'a str>,
    title: &'a str,
    heading: Option<String>,
    lead: String,
    /// What stands before its first program or quiz.
    prose: String,
    /// The rest.
    work: String,
}

/// Writes one lesson.
pub struct Body<'a> {
    theme: &'a Theme,
    pub lesson: &'a Lesson,
    verdicts: Option<&'a [Verdict]>,
    pub badges: Badges<'a>,
    pub data: Data<'a>,
    /// The link from the one-page view to the step that is being written.
    pub step_url: String,
    /// The sources that a fold has written out.
    pub written: HashSet<usize>,
    /// The footnotes by name, each with its number once it has been mentioned.
    notes: HashMap<String, (&'a [Node], Option<usize>)>,
    /// Those that have been, in that order.
    mentioned: Vec<&'a [Node]>,
    quizzes: usize,
}

impl<'a> Body<'a> {
    pub fn new(
        theme: &'a Theme,
        lesson: &'a Lesson,
        verdicts: Option<&'a [Verdict]>,
        badges: Badges<'a>,
    ) -> Self {
        let data = Data::new(lesson, verdicts, &badges);
        let notes = lesson
            .steps
            .iter()
            .flat_map(|step| [&step.lead, &step.nodes])
            .flat_map(|nodes| footnotes(nodes))
            .map(|(name, nodes)| (name, (nodes, None)))
            .collect();
        let (step_url, written, mentioned) = Default::default();
        Self { theme, lesson, verdicts, badges, data, step_url, written, notes, mentioned, quizzes: 0 }
    }

    /// The steps of the page at `own_url`, which translates `original` or is it.
    pub fn steps(&mut self, original: &'a Lesson, own_url: &str) -> Result<Vec<StepView<'a>>, Diagnostic> {
        let anchor = |step: &'a Step| step.heading.as_ref().map(|heading| &*heading.anchor);
        let mut views = Vec::new();
        for (index, step) in self.lesson.steps.iter().enumerate() {
            self.step_url = format!("{own_url}#{}", url(anchor(step).unwrap_or_default()));
            let noted = self.mentioned.len();
            let (prose, work) = step.nodes.split_at(start_of_work(&step.nodes));
            let mut view = StepView {
                key: original.steps.get(index).and_then(anchor).unwrap_or_default(),
                anchor: anchor(step),
                title: step.heading.as_ref().map_or(&self.lesson.title, |heading| &heading.text),
                lead: self.html(&step.lead)?,
                heading: step.heading.as_ref().map(|heading| self.html(&heading.content)).transpose()?,
                prose: self.html(prose)?,
                work: self.html(work)?,
            };
            *(if work.is_empty() { &mut view.prose } else { &mut view.work }) += &self.notes_from(noted)?;
            views.push(view);
        }
        Ok(views)
    }

    pub(super) fn verdict(&self, program: usize) -> Option<&'a Verdict> {
        self.verdicts?.get(program)
    }

    pub(super) fn block(&self, template: &str, mut context: Context) -> Result<String, Diagnostic> {
        context.insert_value("text", self.badges.text.for_templates.clone());
        self.theme.render(template, &context)
    }

    fn html(&mut self, nodes: &'a [Node]) -> Result<String, Diagnostic> {
        let mut events = Vec::with_capacity(nodes.len());
        let mut nodes = nodes.iter();
        while let Some(node) = nodes.next() {
            let block = match node {
                Node::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => {
                    nodes.find(|node| ends_footnote(node));
                    continue;
                }
                Node::Markdown(event) => {
                    self.markdown(event, &mut events);
                    continue;
                }
                Node::Html(raw) => {
                    events.push(Event::Html(raw.html.as_str().into()));
                    continue;
                }
                Node::Listing(listing) => self.listing(listing),
                Node::Block(index) => self.runnable(*index),
                Node::Edit { block, edit } => self.edit(*block, *edit),
                Node::Replay(program) => self.replay(*program),
                Node::Quiz(quiz) => self.quiz(quiz),
            };
            events.push(Event::Html(block?.into()));
        }
        let mut html = String::new();
        push_html(&mut html, events.into_iter());
        Ok(html)
    }

    /// Adds an event, with what the stock HTML for it lacks.
    fn markdown(&mut self, event: &Event<'a>, events: &mut Vec<Event<'a>>) {
        let raw = |html: String| Event::Html(html.into());
        let phrase = |key| escape(self.badges.text.get(key));
        match event {
            Event::Start(Tag::Table(_)) => {
                events.extend([raw("<div class=\"table\" tabindex=\"0\">".into()), event.clone()])
            }
            Event::End(TagEnd::Table) => events.extend([event.clone(), raw("</div>".into())]),
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                events
                    .extend([event.clone(), raw(format!("<p class=\"label\">{}</p>", phrase(alert(*kind))))]);
            }
            Event::TaskListMarker(done) => {
                let (label, checked) =
                    if *done { (phrase("done"), " checked") } else { (phrase("not_done"), "") };
                events.push(raw(format!(
                    "<input type=\"checkbox\" aria-label=\"{label}\" disabled{checked}> "
                )));
            }
            Event::FootnoteReference(name) => {
                let number = self.mention(name.to_lowercase());
                events.push(raw(format!("<sup><a href=\"#note.{number}\">{number}</a></sup>")));
            }
            _ => events.push(event.clone()),
        }
    }

    fn mention(&mut self, name: String) -> usize {
        let (nodes, number) = self.notes.entry(name).or_default();
        *number.get_or_insert_with(|| {
            self.mentioned.push(nodes);
            self.mentioned.len()
        })
    }

    /// The footnotes after the first `noted`. Each stands in the step that first mentions it.
    fn notes_from(&mut self, noted: usize) -> Result<String, Diagnostic> {
        let mut items = String::new();
        // A footnote can mention another, so the list may grow meanwhile.
        for index in noted.. {
            let Some(&nodes) = self.mentioned.get(index) else { break };
            items += &format!("<li id=\"note.{0}\" value=\"{0}\">{1}</li>", index + 1, self.html(nodes)?);
        }
        Ok(if items.is_empty() { items } else { format!("<ol class=\"notes\">{items}</ol>") })
    }

    fn quiz(&mut self, quiz: &'a Quiz) -> Result<String, Diagnostic> {
        self.quizzes += 1;
        let (index, question) = (self.quizzes, self.html(&quiz.question)?);
        let (mut choices, mut answer) = (Vec::new(), Vec::new());
        for (choice, letter) in quiz.choices.iter().zip(('A'..='Z').cycle()) {
            choices.push(
                json!({ "letter": letter, "right": choice.right, "content": self.html(&choice.content)? }),
            );
            answer.extend(choice.right.then_some(letter));
        }
        let explanation = self.html(&quiz.explanation)?;
        self.block("quiz.html", context! { index, question, choices, answer, explanation })
    }
}

/// Where the first program or quiz stands that is inside nothing else.
fn start_of_work(nodes: &[Node]) -> usize {
    let mut depth = 0;
    let is_start = |node: &Node| {
        depth += node.opens();
        depth == 0 && matches!(node, Node::Block(_) | Node::Quiz(_))
    };
    nodes.iter().position(is_start).unwrap_or(nodes.len())
}

fn footnotes(nodes: &[Node]) -> Vec<(String, &[Node])> {
    let mut notes = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        match node {
            Node::Markdown(Event::Start(Tag::FootnoteDefinition(name))) => {
                notes.extend(
                    nodes[index + 1..].split(ends_footnote).next().map(|note| (name.to_lowercase(), note)),
                );
            }
            Node::Quiz(quiz) => {
                notes.extend([&quiz.question, &quiz.explanation].into_iter().flat_map(|part| footnotes(part)))
            }
            _ => {}
        }
    }
    notes
}

fn ends_footnote(node: &Node) -> bool {
    matches!(node, Node::Markdown(Event::End(TagEnd::FootnoteDefinition)))
}

fn alert(kind: BlockQuoteKind) -> &'static str {
    match kind {
        BlockQuoteKind::Note => "note",
        BlockQuoteKind::Tip => "tip",
        BlockQuoteKind::Important => "important",
        BlockQuoteKind::Warning => "warning",
        BlockQuoteKind::Caution => "caution",
    }
}
