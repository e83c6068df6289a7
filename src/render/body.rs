//! A lesson's steps as HTML.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd, html::push_html};
use serde::Serialize;
use serde_json::json;
use tera::{Context, context};

use super::badge::Badges;
use super::data::Data;
use super::html::escape;
use super::inline;
use super::theme::Theme;
use crate::course::{Lesson, Node, Quiz, Step, url};
use crate::diagnostic::Diagnostic;
use crate::verify::Verdict;

const ALERT_TITLE: [&str; 2] = ["<p class=\"label\">", "</p>"];
const FOLD_TITLE: [&str; 2] = ["<summary>", "</summary>"];

/// One step, for templates. Its parts are HTML.
#[derive(Serialize)]
pub struct StepView {
    /// Names the step in stored progress, alike in every language.
    key: String,
    pub anchor: Option<String>,
    pub title: String,
    pub heading: Option<String>,
    pub lead: String,
    /// What stands before its first program or quiz.
    pub prose: String,
    /// The rest.
    pub work: String,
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
    /// How many it has written.
    pub diagrams: usize,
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
            .chain(lesson.blocks.iter().flat_map(|block| &block.hints))
            .flat_map(|nodes| footnotes(nodes))
            .map(|(name, nodes)| (name, (nodes, None)))
            .collect();
        let (step_url, written, mentioned) = Default::default();
        Self {
            theme,
            lesson,
            verdicts,
            badges,
            data,
            step_url,
            written,
            notes,
            mentioned,
            quizzes: 0,
            diagrams: 0,
        }
    }

    /// The `#` heading and the steps of the page at `own_url`, which translates `original` or is it.
    pub fn steps(
        &mut self,
        original: &'a Lesson,
        own_url: &str,
    ) -> Result<(Option<String>, Vec<StepView>), Diagnostic> {
        let anchor = |step: &'a Step| step.heading.as_ref().map(|heading| &*heading.anchor);
        let title = Some(self.html(&self.lesson.title_content)?).filter(|title| !title.is_empty());
        let (mut views, mut noted) = (Vec::new(), 0);
        for (index, step) in self.lesson.steps.iter().enumerate() {
            self.step_url = format!("{own_url}#{}", url(anchor(step).unwrap_or_default()));
            let (prose, work) = step.nodes.split_at(start_of_work(&step.nodes));
            let mut view = StepView {
                key: original.steps.get(index).and_then(anchor).unwrap_or_default().into(),
                anchor: anchor(step).map(str::to_owned),
                title: step.heading.as_ref().map_or(&self.lesson.title, |heading| &heading.text).clone(),
                lead: self.html(&step.lead)?,
                heading: step.heading.as_ref().map(|heading| self.html(&heading.content)).transpose()?,
                prose: self.html(prose)?,
                work: self.html(work)?,
            };
            *(if work.is_empty() { &mut view.prose } else { &mut view.work }) += &self.notes_from(noted)?;
            noted = self.mentioned.len();
            views.push(view);
        }
        Ok((title, views))
    }

    pub(super) fn verdict(&self, program: usize) -> Option<&'a Verdict> {
        self.verdicts?.get(program)
    }

    pub(super) fn block(&self, template: &str, mut context: Context) -> Result<String, Diagnostic> {
        context.insert_value("text", self.badges.text.for_templates.clone());
        self.theme.render(template, &context)
    }

    pub(super) fn html(&mut self, nodes: &'a [Node]) -> Result<String, Diagnostic> {
        let mut events = Vec::with_capacity(nodes.len());
        let mut title_tags = ALERT_TITLE;
        let mut nodes = nodes.iter().peekable();
        while let Some(node) = nodes.next() {
            let block = match node {
                Node::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => {
                    nodes.find(|node| ends_footnote(node));
                    continue;
                }
                Node::Markdown(event @ Event::Start(Tag::BlockQuote(Some(_)) | Tag::DefinitionList)) => {
                    let has_title =
                        matches!(nodes.peek(), Some(Node::Markdown(Event::Start(Tag::DefinitionListTitle))));
                    let (opening, label, title) = match event {
                        Event::Start(Tag::BlockQuote(Some(kind))) => {
                            (event.clone(), alert(*kind), ALERT_TITLE)
                        }
                        _ => (Event::Html("<details class=\"callout\">".into()), "details", FOLD_TITLE),
                    };
                    events.push(opening);
                    title_tags = title;
                    if has_title {
                        continue;
                    }
                    Ok([title[0], &escape(self.badges.text.get(label)), title[1]].concat())
                }
                Node::Markdown(Event::Start(Tag::DefinitionListTitle)) => Ok(title_tags[0].into()),
                Node::Markdown(Event::End(TagEnd::DefinitionListTitle)) => Ok(title_tags[1].into()),
                Node::Markdown(Event::End(TagEnd::DefinitionList)) => Ok("</details>".into()),
                Node::Markdown(event) => {
                    self.markdown(event, &mut events);
                    continue;
                }
                Node::Html(raw) => {
                    events.push(Event::InlineHtml(raw.html.as_str().into()));
                    continue;
                }
                Node::Listing(listing) => self.listing(listing),
                Node::Tabs(tabs) => self.tabs(tabs),
                Node::Figure(figure) => Ok(self.figure(figure)),
                Node::Block(index) => self.runnable(*index),
                Node::Edit { block, edit } => self.edit(*block, *edit),
                Node::Replay(program) => self.replay(*program),
                Node::Quiz(quiz) => self.quiz(quiz),
            };
            events.push(Event::Html(block?.into()));
        }
        let mut html = String::new();
        push_html(&mut html, inline::enrich(events).into_iter());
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
            Event::TaskListMarker(done) => {
                let (label, checked) =
                    if *done { (phrase("done"), " checked") } else { (phrase("not_done"), "") };
                events.push(raw(format!(
                    "<input type=\"checkbox\" aria-label=\"{label}\" disabled{checked}> "
                )));
            }
            Event::FootnoteReference(name) => {
                let known = self.mentioned.len();
                let number = self.mention(name.to_lowercase());
                let id =
                    if number > known { format!(" id=\"note.{number}.mention\"") } else { String::new() };
                events.push(raw(format!("<sup{id}><a href=\"#note.{number}\">{number}</a></sup>")));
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
            let (number, note) = (index + 1, self.html(nodes)?);
            let label = escape(self.badges.text.get("note_back"));
            let back = format!(" <a href=\"#note.{number}.mention\" aria-label=\"{label}\">↩\u{fe0e}</a>");
            let note = match note.trim_end().strip_suffix("</p>") {
                Some(start) => format!("{start}{back}</p>"),
                None => note + &back,
            };
            items += &format!("<li id=\"note.{number}\" value=\"{number}\">{note}</li>");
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

/// A lesson's title as HTML that can stand in a link, if it has code in it.
pub fn title_with_code(lesson: &Lesson) -> Option<String> {
    let part = |node: &Node| match node {
        Node::Markdown(Event::Code(code)) => format!("<code>{}</code>", escape(code)),
        Node::Markdown(Event::Text(text)) => escape(text),
        Node::Figure(figure) => figure.markup.clone(),
        _ => String::new(),
    };
    let has_code = lesson.title_content.iter().any(|node| matches!(node, Node::Markdown(Event::Code(_))));
    has_code.then(|| lesson.title_content.iter().map(part).collect())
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
