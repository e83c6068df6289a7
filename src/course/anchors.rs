//! The ids on a lesson's page. A step is reached by its heading's id, so that must lead nowhere else.

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::{Diagnostic, Span};

/// For the first heading that has no letters or digits. No slug has a dot, so it takes no other heading's id.
const UNNAMED: &str = "heading.0";

/// How the ids that the page makes for itself start.
const RESERVED: [&str; 9] =
    ["edit.", "figure.", "heading.", "icon.", "note.", "page.", "part.", "quiz.", "step."];

#[derive(Default)]
pub struct Anchors {
    /// Each id so far, with the place and the step that first had it.
    ids: HashMap<String, (Span, usize)>,
    /// The names of `<a>` elements, which links can lead to as well.
    names: Vec<String>,
    /// The slugs so far, each with the last number that was added to it.
    slugs: HashMap<String, usize>,
    footnotes: HashMap<String, Span>,
    step: usize,
    pub errors: Vec<Diagnostic>,
}

impl Anchors {
    pub fn end_step(&mut self) {
        self.step += 1;
    }

    /// The id of a heading: the one that it has `chosen` with `{#name}`, or else its slug.
    pub fn heading(&mut self, text: &str, chosen: Option<String>, starts_step: bool, span: &Span) -> String {
        let is_chosen = chosen.is_some();
        let id = chosen.unwrap_or_else(|| self.slug(text));
        if let Some((first, step)) = self.ids.get(&id)
            && (is_chosen || starts_step && *step < self.step)
        {
            let error = span.error(format!("`#{id}` would not lead to this heading, since the id is taken"));
            let hint = "remove the other id, or end this heading with an id of its own, as in `{#name}`";
            self.errors.push(error.related(first, "it leads here").hint(hint));
        }
        let id = if id.is_empty() { UNNAMED.into() } else { self.allowed(id, span) };
        self.ids.entry(id.clone()).or_insert((span.clone(), self.step));
        id
    }

    /// Notes an `id` in raw HTML.
    pub fn id(&mut self, id: &str, span: &Span) {
        let id = self.allowed(id.into(), span);
        self.ids.entry(id).or_insert((span.clone(), self.step));
    }

    pub fn name(&mut self, name: &str) {
        self.names.push(name.into());
    }

    pub fn footnote(&mut self, name: &str, span: &Span) {
        if let Some(first) = self.footnotes.insert(name.to_lowercase(), span.clone()) {
            let error = span.error(format!("the footnote `[^{name}]` is defined twice"));
            let hint = "give this one another name: all the steps of a lesson share their footnotes";
            self.errors.push(error.related(&first, "it is also defined here").hint(hint));
        }
    }

    /// All that a link can lead to.
    pub fn all(self) -> BTreeSet<String> {
        self.ids.into_keys().chain(self.names).collect()
    }

    fn allowed(&mut self, id: String, span: &Span) -> String {
        if let Some(start) = RESERVED.iter().find(|start| id.starts_with(*start)) {
            let error = span.error(format!("the page keeps the ids that start with `{start}` for itself"));
            self.errors.push(error.hint(format!("write `{}`", id.replace('.', "-"))));
        }
        id
    }

    /// GitHub's anchor for a heading. The library's own numbering starts from 1 for each repeat, which is quadratic.
    fn slug(&mut self, text: &str) -> String {
        let base = github_slugger::slug(text);
        let mut slug = base.clone();
        while self.slugs.contains_key(&slug) {
            slug = format!(
                "{base}-{}",
                self.slugs.entry(base.clone()).and_modify(|last| *last += 1).or_default()
            );
        }
        self.slugs.insert(slug.clone(), 0);
        slug
    }
}
