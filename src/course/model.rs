//! The parts of a course, each with the place that it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pulldown_cmark::Event;
use serde::{Deserialize, Serialize};

use super::aliases::Alias;
use super::{Block, Figure, Project, Summary, ValueClaim, View};
use crate::diagnostic::{Diagnostic, Source, Span};

/// The page that hosts show, at any depth, for an address that they do not have.
pub const NOT_FOUND: &str = "404.html";

/// Everything under one DIR, which may be one course or a folder of them.
pub struct Course {
    pub project: Arc<Project>,
    /// In natural order of their paths, introductions and translations among them.
    pub lessons: Vec<Arc<Lesson>>,
    /// One for each folder that has a `SUMMARY.md`.
    pub summaries: Vec<Summary>,
    /// Old addresses of lessons.
    pub aliases: BTreeMap<String, Alias>,
    /// The files that are published as they are, by address: those that lessons link or embed, and `static/`.
    pub files: BTreeMap<String, PathBuf>,
    /// What is wrong with the sources, before anything has run.
    pub diagnostics: Vec<Diagnostic>,
}

/// One Markdown file.
pub struct Lesson {
    pub source: Arc<Source>,
    pub place: Place,
    pub front: FrontMatter,
    /// From the front matter, else the first `#` heading, else the file name. That heading is in no step.
    pub title: String,
    /// Whether the title is more than the file's name.
    pub has_title: bool,
    /// The inline Markdown of the `#` heading, if that is the title.
    pub title_content: Vec<Node>,
    /// The address of its `cover` picture.
    pub cover: Option<String>,
    /// The anchor of the `#` heading.
    pub anchor: Option<String>,
    /// At least one.
    pub steps: Vec<Step>,
    pub blocks: Vec<Block>,
    /// Prose values in steps that have no block.
    pub values: Vec<ValueClaim>,
    pub links: Vec<Link>,
    /// Every `id` on the page.
    pub anchors: BTreeSet<String>,
    /// The other files that it was made from or looked for, so that a change to one reloads it.
    pub reads: Vec<PathBuf>,
    /// Kept here by `render`, so that a save in `serve` makes the entries of the saved lesson only.
    pub search_entries: OnceLock<Box<serde_json::value::RawValue>>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where a lesson stands in the site. Paths are relative to DIR, with `/` between their parts, not URL-encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: PathBuf,
    /// Such as `snake/07-body.es.md`.
    pub path: String,
    /// Such as `snake/07-body.es.html`. A folder's `README.md` is its `index.html`.
    pub address: String,
    /// Whether it introduces its folder.
    pub is_index: bool,
    pub translation: Option<Translation>,
}

/// What a lesson translates.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    pub language: String,
    /// The address of the original.
    pub original: String,
}

/// The keys at the top of a lesson.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct FrontMatter {
    #[serde(deserialize_with = "super::front::text")]
    pub title: Option<String>,
    #[serde(deserialize_with = "super::front::text")]
    pub unit: Option<String>,
    #[serde(deserialize_with = "super::front::text")]
    pub description: Option<String>,
    pub draft: bool,
    pub defaults: super::defaults::Defaults,
    pub view: Option<View>,
    #[serde(deserialize_with = "super::front::texts")]
    pub aliases: Vec<String>,
    /// A picture for the card of the course that it introduces.
    #[serde(deserialize_with = "super::front::text")]
    pub cover: Option<String>,
    /// How long it takes. Without it, that is estimated.
    pub minutes: Option<u32>,
    /// The other keys, for templates.
    #[serde(flatten)]
    pub extra: serde_json::Map<String, serde_json::Value>,
}

/// What stands under one `##` heading.
#[derive(Default)]
pub struct Step {
    /// None in a lesson with no `##`.
    pub heading: Option<Heading>,
    /// The text before the lesson's first `##`. Empty in later steps.
    pub lead: Vec<Node>,
    pub nodes: Vec<Node>,
}

/// A step's `##` heading.
pub struct Heading {
    pub text: String,
    pub anchor: String,
    /// Its inline Markdown.
    pub content: Vec<Node>,
}

/// A piece of a page. Blocks can stand between the start and the end of a list item or a quote.
pub enum Node {
    /// Headings have their `id`, and links to course files have their final URL. A definition list stands for a
    /// `:::details` fold, and its title for that of any callout.
    Markdown(Event<'static>),
    Html(RawHtml),
    Listing(Listing),
    /// Listings of which one is shown at a time, each with its name.
    Tabs(Vec<(String, Listing)>),
    Figure(Arc<Figure>),
    /// An index into `Lesson::blocks`.
    Block(usize),
    Edit {
        block: usize,
        edit: usize,
    },
    /// Where the player of this block's `replay` block goes.
    Replay(usize),
    Quiz(Quiz),
}

/// A tag, a comment or some text of raw HTML.
pub struct RawHtml {
    /// With the URLs that its links have in the site.
    pub html: String,
    /// What a reader sees of it.
    pub text: String,
    /// 1 if it opens an element that needs an end tag, -1 if it closes one, and otherwise 0.
    pub opens: isize,
}

impl Node {
    /// By how many elements the page is deeper after it than before it.
    pub fn opens(&self) -> isize {
        match self {
            Self::Markdown(Event::Start(_)) => 1,
            Self::Markdown(Event::End(_)) => -1,
            Self::Html(raw) => raw.opens,
            _ => 0,
        }
    }
}

/// The text of nodes, without their markup.
pub fn plain_text(nodes: &[Node]) -> String {
    fn text(node: &Node) -> &str {
        match node {
            Node::Markdown(Event::Text(text) | Event::Code(text)) => text,
            Node::Figure(figure) => &figure.text,
            Node::Markdown(Event::SoftBreak | Event::HardBreak) => " ",
            _ => "",
        }
    }
    nodes.iter().map(text).collect::<String>().trim().to_owned()
}

/// A code block that is only shown.
pub struct Listing {
    pub language: String,
    pub text: String,
    pub caption: Caption,
}

/// How a block is labelled.
#[derive(Clone, Default)]
pub struct Caption {
    pub title: Option<String>,
    /// Lines counted from 1.
    pub marks: Vec<RangeInclusive<usize>>,
    /// The `file=` path, as written and without its region.
    pub file: Option<String>,
}

/// A multiple-choice question.
pub struct Quiz {
    pub question: Vec<Node>,
    pub choices: Vec<Choice>,
    pub explanation: Vec<Node>,
}

/// One answer to a quiz.
pub struct Choice {
    pub right: bool,
    pub content: Vec<Node>,
}

/// A link to, or an embedding of, something in the project.
#[derive(Clone)]
pub struct Link {
    pub span: Span,
    pub target: Target,
    /// The address of its target in the site.
    pub address: String,
    pub anchor: Option<String>,
    /// Whether a page runs its target, and so needs what that imports.
    pub is_script: bool,
}

/// What a link leads to.
#[derive(Clone)]
pub enum Target {
    /// The lesson that it stands in.
    Here,
    /// A Markdown file.
    Lesson(PathBuf),
    /// The index page of a folder.
    Folder,
    /// A file that is published as it is.
    File(PathBuf),
}
