//! Cuts a lesson's Markdown into steps.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::anchors::Anchors;
use super::blocks::{Blocks, Fenced};
use super::html::{Token, TokenKind};
use super::lookalikes::Lookalikes;
use super::nesting::Nesting;
use super::pieces::{self, Piece, Pieces};
use super::project::Reader;
use super::value::{self, Setting};
use super::{
    Caption, Heading, Lesson, Link, Listing, Node, Notation, Place, Project, ProseValue, RawHtml, Step,
    front, hint, links, plain_text, quiz, raw, tabs,
};
use crate::diagnostic::{Diagnostic, Source, Span};

/// Loads a lesson. One that cannot be read comes back empty, with the reason.
pub fn load(project: &Project, place: Place) -> Lesson {
    let folder = place.file.parent().unwrap_or(&project.dir).to_owned();
    let mut reader = Reader::new(project, folder);
    let mut diagnostics = Vec::new();
    let source = reader.read(&place.file).unwrap_or_else(|problem| {
        let span = project.span(&place.file);
        diagnostics.push(span.error(problem));
        span.source
    });
    let (front, start) = front::parse(&source);
    let is_front_read = front.is_ok();
    let front = front.map_err(|error| diagnostics.push(error)).unwrap_or_default();

    let blocks = Blocks::new(front.defaults.or(&project.settings.defaults));
    let lesson = Lesson {
        source: source.clone(),
        title: front.title.clone().unwrap_or_default(),
        place,
        front,
        has_title: true,
        title_content: Vec::new(),
        cover: None,
        anchor: None,
        steps: vec![Step::default()],
        blocks: Vec::new(),
        values: Vec::new(),
        links: Vec::new(),
        anchors: BTreeSet::new(),
        reads: Vec::new(),
        search_entries: OnceLock::new(),
        diagnostics,
    };
    let mut cutter = Cutter {
        lesson,
        reader,
        blocks,
        nodes: Vec::new(),
        open: Vec::new(),
        nesting: Nesting::default(),
        anchors: Anchors::default(),
        lookalikes: Lookalikes::default(),
    };
    let pieces = pieces::parse(&source, start, &mut cutter.lesson.diagnostics);
    cutter.cut(&pieces);
    cutter.cover();
    // Front matter that cannot be read has its error already.
    let may_be_draft = cutter.lesson.front.draft || !is_front_read;
    cutter.lesson.diagnostics.extend(cutter.lookalikes.errors(&source, start, may_be_draft));
    cutter.finish()
}

struct Cutter<'a> {
    lesson: Lesson,
    reader: Reader<'a>,
    blocks: Blocks,
    /// The nodes of the step that is being read.
    nodes: Vec<Node>,
    /// Where in `nodes` each open element of Markdown's starts.
    open: Vec<usize>,
    nesting: Nesting,
    anchors: Anchors,
    lookalikes: Lookalikes,
}

impl Cutter<'_> {
    fn cut(&mut self, pieces: &Pieces) {
        let source = self.lesson.source.clone();
        let mut fenced = self.read_blocks(pieces, &source).into_iter();
        let mut setting = Setting::Prose;
        for (index, (piece, range)) in pieces.iter().enumerate() {
            let span = source.span(range.clone());
            setting = setting.after(piece);
            self.lookalikes.note(piece, range, self.nesting.in_code());
            match piece {
                Piece::Block { info: Some(info), .. } => {
                    match fenced.next().and_then(|block| self.blocks.add(block, &mut self.reader)) {
                        Some(Node::Listing(listing)) => self.listing(listing, info, &span),
                        node => self.nodes.extend(node),
                    }
                }
                Piece::Block { info: None, body } => {
                    let listing =
                        Listing { language: String::new(), text: body.clone(), caption: Caption::default() };
                    self.nodes.push(Node::Listing(listing));
                }
                Piece::Html(Token { html, kind: TokenKind::Comment })
                    if value::expression(html).is_some() =>
                {
                    let value =
                        ProseValue::parse(html, &span, (&pieces[..index], &pieces[index + 1..]), setting);
                    let value = self.report(value);
                    self.blocks.add_value(value);
                }
                Piece::Html(token) => self.html(token, &span),
                Piece::Markdown(Event::InlineMath(_) | Event::DisplayMath(_)) if self.nesting.in_code() => {
                    self.nodes.push(Node::Markdown(Event::Text(span.text().to_owned().into())))
                }
                Piece::Markdown(Event::InlineMath(tex)) => {
                    self.figure(Notation::InlineTex, tex.trim_matches('`'), &span, span.line())
                }
                Piece::Markdown(Event::DisplayMath(tex)) => {
                    self.figure(Notation::DisplayTex, tex, &span, span.line())
                }
                Piece::Markdown(event) => self.add(event.clone().into_static(), &span),
            }
        }
    }

    /// Reads the fenced blocks ahead of the rest, since a program may use a setup block below it.
    fn read_blocks(&mut self, pieces: &Pieces, source: &Arc<Source>) -> Vec<Fenced> {
        let mut blocks = Vec::new();
        for (piece, range) in pieces {
            if let Piece::Block { info: Some(info), body } = piece {
                blocks.push(self.blocks.read(info, &source.span(range.clone()), body, &mut self.reader));
            }
        }
        blocks
    }

    /// Adds fenced code that is only shown: as a figure, as a tab, or as it is.
    fn listing(&mut self, listing: Listing, info: &str, span: &Span) {
        match (Notation::of_fence(&listing.language), tabs::name(info, span)) {
            (Some(notation), _) => self.figure(notation, &listing.text, span, span.line() + 1),
            (None, Some(name)) => tabs::add(&mut self.nodes, name, listing),
            (None, None) => self.nodes.push(Node::Listing(listing)),
        }
    }

    fn figure(&mut self, notation: Notation, text: &str, span: &Span, first_line: usize) {
        let drawn = self.reader.project.figures.draw(notation, text, span, first_line);
        let figure = self.report(drawn);
        self.nodes.extend(figure.map(Node::Figure));
    }

    /// Publishes the picture that the front matter names.
    fn cover(&mut self) {
        let (Some(path), source) = (self.lesson.front.cover.clone(), self.lesson.source.clone()) else {
            return;
        };
        let span = source.line(source.line_of(source.text.find(&path).unwrap_or(0)));
        let published = self.link(&path, &span, false).and(self.lesson.links.last());
        self.lesson.cover = published.map(|link| link.address.clone());
    }

    fn add(&mut self, mut event: Event<'static>, span: &Span) {
        if matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })) && self.open.is_empty()
        {
            self.start_step();
        }
        self.nesting.markdown(&event);
        match &mut event {
            Event::Start(tag) => {
                match tag {
                    Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }
                        if *link_type != LinkType::Email =>
                    {
                        if let Some(url) = self.link(dest_url, span, false) {
                            *dest_url = url.into();
                        }
                    }
                    Tag::FootnoteDefinition(name) => self.anchors.footnote(name, span),
                    _ => {}
                }
                self.open.push(self.nodes.len());
            }
            Event::End(end) => {
                let start = self.open.pop().expect("the parser closes only what it opened");
                match *end {
                    TagEnd::Heading(level) => return self.heading(level, start, span),
                    TagEnd::BlockQuote(None) if quiz::is_quiz(span) => {
                        let (quiz, problem) = quiz::parse(self.nodes.drain(start..).skip(1).collect(), span);
                        self.lesson.diagnostics.extend(problem);
                        return self.nodes.push(Node::Quiz(quiz));
                    }
                    TagEnd::BlockQuote(None) if hint::is_hint(span) => {
                        let at = span.source.line(span.line());
                        let hint = hint::parse(self.nodes.drain(start..).skip(1).collect(), &at);
                        let added = hint.and_then(|hint| self.blocks.add_hint(hint, &at));
                        return self.lesson.diagnostics.extend(added.err());
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        self.nodes.push(Node::Markdown(event));
    }

    /// Ends the step above a `##`, before anything in the heading is read. Text above the first one is no step.
    fn start_step(&mut self) {
        self.nesting.end_step();
        if self.lesson.steps[0].heading.is_some() {
            self.blocks.end_step();
            self.anchors.end_step();
        }
    }

    /// Ends the heading that starts at this node. It may be the title, or the start of a step.
    fn heading(&mut self, level: HeadingLevel, start: usize, span: &Span) {
        let mut content: Vec<_> = self.nodes.drain(start..).skip(1).collect();
        let chosen = take_anchor(&mut content);
        let text = plain_text(&content);
        let starts_step = level == HeadingLevel::H2 && self.open.is_empty();
        let anchor = self.anchors.heading(&text, chosen, starts_step, span);
        let lesson = &mut self.lesson;
        match level {
            HeadingLevel::H1 if self.open.is_empty() && lesson.anchor.is_none() => {
                lesson.anchor = Some(anchor);
                if lesson.front.title.is_none() {
                    (lesson.title, lesson.title_content) = (text, content);
                }
            }
            _ if starts_step => {
                let nodes = std::mem::take(&mut self.nodes);
                let heading = Some(Heading { text, anchor, content });
                let last = lesson.steps.last_mut().expect("a lesson has a step");
                if last.heading.is_none() {
                    *last = Step { heading, lead: nodes, nodes: Vec::new() };
                } else {
                    last.nodes = nodes;
                    lesson.steps.push(Step { heading, ..Step::default() });
                }
            }
            _ => {
                let tag =
                    Tag::Heading { level, id: Some(anchor.into()), classes: Vec::new(), attrs: Vec::new() };
                self.nodes.push(Node::Markdown(Event::Start(tag)));
                self.nodes.extend(content);
                self.nodes.push(Node::Markdown(Event::End(TagEnd::Heading(level))));
            }
        }
    }

    /// Adds a token of raw HTML, and notes its ids and links.
    fn html(&mut self, token: &Token, span: &Span) {
        if let TokenKind::Start(tag) = &token.kind {
            for attribute in &tag.attributes {
                match &*attribute.name {
                    "id" => self.anchors.id(&attribute.value, span),
                    "name" if tag.name == "a" => self.anchors.name(&attribute.value),
                    _ => {}
                }
            }
        }
        let is_script =
            matches!(&token.kind, TokenKind::Start(tag) | TokenKind::Content(tag) if tag.name == "script");
        let html = raw::with_urls(token, |url, offset| {
            let place = match token.html[..offset].matches('\n').count() {
                0 => span.clone(),
                lines => span.source.line(span.line() + lines),
            };
            self.link(url, &place, is_script)
        });
        let opens = self.nesting.html(token, span);
        self.nodes.push(Node::Html(RawHtml { html, text: token.text(), opens }));
    }

    /// Notes a link into the project, and gives its URL in the site.
    fn link(&mut self, url: &str, span: &Span, is_script: bool) -> Option<String> {
        let resolved = links::resolve(&mut self.reader, &self.lesson.place, url, span);
        let (link, url) = self.report(resolved)??;
        self.lesson.links.push(Link { is_script, ..link });
        Some(url)
    }

    fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.lesson.diagnostics.push(error)).ok()
    }

    fn finish(mut self) -> Lesson {
        let mut lesson = self.lesson;
        lesson.steps.last_mut().expect("a lesson has a step").nodes = self.nodes;
        self.blocks.finish(&mut lesson);
        self.nesting.end_step();
        lesson.diagnostics.extend(self.nesting.errors.into_iter().chain(self.anchors.errors.drain(..)));
        lesson.anchors = self.anchors.all();
        if lesson.title.is_empty() {
            lesson.has_title = false;
            let file = &lesson.place.file;
            let named = if lesson.place.is_index {
                file.parent().and_then(|folder| folder.file_name())
            } else {
                file.file_stem()
            };
            let is_root = lesson.place.is_index && !lesson.place.path.contains('/');
            // DIR's own name is no part of the sources, so it must not reach the site.
            let site = self.reader.project.settings.title.as_deref().unwrap_or("Lessons");
            lesson.title =
                if is_root { site.into() } else { named.unwrap_or_default().to_string_lossy().into() };
        }
        self.reader.reads.sort();
        self.reader.reads.dedup();
        Lesson { reads: self.reader.reads, ..lesson }
    }
}

/// Takes a `{#name}` from the end of a heading, as books write it.
fn take_anchor(content: &mut [Node]) -> Option<String> {
    let Node::Markdown(Event::Text(text)) = content.last_mut()? else { return None };
    let (before, anchor) = text.strip_suffix('}')?.rsplit_once('{')?;
    let anchor = anchor.trim().strip_prefix('#')?.split_whitespace().next()?.to_owned();
    *text = before.trim_end().to_owned().into();
    Some(anchor)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::course::discover::place;

    /// What lessons are made of, to be put together in any order.
    const PIECES: &str = "\n|\n|\n|\r\n|\r|\t| |  |> |- |1. |```|~~~|````|```js run\n|```output\n|```diff try\n|```js exercise\n|\
        ```js run blanks=a decoys=b\n|```js setup name=a use=a\n|```js run use=a\n|```js file=a.md#a\n|```\n|# |## |---|+++|\
        [!QUIZ]|[!HINT]|[x] |[ ] |[a](|#|)|](a.md#é)|[^1]|[^1]: |<!--=|-->|<a href=\"|\">|{#a}|`|**|\\|&amp;|é|a|a: b|1,0|+a|-a|import |\
        <div>|</div>|<p>|<li>|<ul>|<code>|</code>|<style>|<script>|<noscript>|<svg>|<![CDATA[|]]>|<|</|url(|<img srcset=|[[|]]|%%|<!--= 1 -->|−|%|\
        $|$$|:::|:::tip |:::details[|[!TIP]|字|：|*|```sh tab=a\n";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_lesson_panics_the_parser_or_a_rewrite(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..40)
        ) {
            let folder = tempfile::tempdir().unwrap();
            let project = Project::open(folder.path()).unwrap();
            let file = project.dir.join("a.md");
            std::fs::write(&file, pieces.concat()).unwrap();
            let lesson = load(&project, place(&project, file));
            for block in lesson.blocks.iter().filter(|block| !block.is_broken) {
                block.program.fence.add_output("```\n");
                block.kind.versions().iter().flat_map(|versions| &versions.output).for_each(|output| drop(output.rewrite("a\n", crate::diagnostic::Subject::Output)));
            }
            for value in &lesson.values {
                let _ = (value.prose.compare("number", "-1000"), value.prose.compare("string", "é b"), value.prose.span.text());
            }
            // Spans must lie on whole characters, or printing them would panic.
            prop_assert!(lesson.diagnostics.iter().all(|error| error.span.source.text.get(error.span.range.clone()).is_some()));
        }
    }
}
