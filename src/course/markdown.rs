//! Cuts a lesson's Markdown into steps.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::blocks::{Blocks, Fenced};
use super::project::Reader;
use super::{
    Caption, Heading, Lesson, Listing, Node, Place, Project, Step, front, links, plain_text, quiz, value,
};
use crate::diagnostic::{Diagnostic, Source, Span};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM);

type Events<'a> = [(Event<'a>, Range<usize>)];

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
    let front = front.map_err(|error| diagnostics.push(error)).unwrap_or_default();
    let events = Parser::new_ext(&source.text[start..], OPTIONS).into_offset_iter();
    let events: Vec<_> =
        events.map(|(event, range)| (event, range.start + start..range.end + start)).collect();

    let lesson = Lesson {
        source: source.clone(),
        title: front.title.clone().unwrap_or_default(),
        place,
        front,
        anchor: None,
        steps: vec![Step::default()],
        blocks: Vec::new(),
        values: Vec::new(),
        links: Vec::new(),
        anchors: BTreeSet::new(),
        reads: Vec::new(),
        diagnostics,
    };
    let mut cutter = Cutter {
        lesson,
        reader,
        blocks: Blocks::default(),
        nodes: Vec::new(),
        open: Vec::new(),
        slugs: HashMap::new(),
    };
    cutter.cut(&events);
    cutter.finish()
}

struct Cutter<'a> {
    lesson: Lesson,
    reader: Reader<'a>,
    blocks: Blocks,
    /// The nodes of the step that is being read.
    nodes: Vec<Node>,
    /// Where in `nodes` each open element starts.
    open: Vec<usize>,
    /// The slugs so far, each with the last number that was added to it.
    slugs: HashMap<String, usize>,
}

impl Cutter<'_> {
    fn cut(&mut self, events: &Events) {
        let source = self.lesson.source.clone();
        let mut fenced = self.read_blocks(events, &source).into_iter();
        let mut index = 0;
        while let Some((event, range)) = events.get(index) {
            let span = source.span(range.clone());
            index += 1;
            match event {
                Event::Start(tag @ (Tag::CodeBlock(_) | Tag::HtmlBlock)) => {
                    let (text, length) = body(&events[index..]);
                    index += length + 1;
                    let node = match tag {
                        Tag::HtmlBlock => Some(Node::Markdown(Event::Html(self.html(&text, &span).into()))),
                        Tag::CodeBlock(CodeBlockKind::Indented) => Some(Node::Listing(Listing {
                            language: String::new(),
                            text,
                            caption: Caption::default(),
                        })),
                        _ => fenced.next().and_then(|block| self.blocks.add(block, &mut self.reader)),
                    };
                    self.nodes.extend(node);
                }
                Event::InlineHtml(html) if value::is_comment(html) => {
                    let value = value::parse(html, &span, &events[..index - 1]);
                    let value = self.report(value);
                    self.blocks.add_value(value);
                }
                _ => self.add(event.clone().into_static(), &span),
            }
        }
    }

    /// Reads the fenced blocks ahead of the rest, since a program may use a setup block below it.
    fn read_blocks(&mut self, events: &Events, source: &Arc<Source>) -> Vec<Fenced> {
        let mut blocks = Vec::new();
        for (index, (event, range)) in events.iter().enumerate() {
            if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
                let (text, _) = body(&events[index + 1..]);
                blocks.push(self.blocks.read(info, &source.span(range.clone()), &text, &mut self.reader));
            }
        }
        blocks
    }

    fn add(&mut self, mut event: Event<'static>, span: &Span) {
        match &mut event {
            Event::Start(tag) => {
                if let Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } = tag
                    && *link_type != LinkType::Email
                    && let Some(url) = self.link(dest_url, span)
                {
                    *dest_url = url.into();
                }
                self.open.push(self.nodes.len());
            }
            Event::End(end) => {
                let start = self.open.pop().expect("the parser closes only what it opened");
                match *end {
                    TagEnd::Heading(level) => return self.heading(level, start),
                    TagEnd::BlockQuote(None) if self.report(quiz::is_quiz(span)) == Some(true) => {
                        let (quiz, problem) = quiz::parse(self.nodes.drain(start..).skip(1).collect(), span);
                        self.lesson.diagnostics.extend(problem);
                        return self.nodes.push(Node::Quiz(quiz));
                    }
                    _ => {}
                }
            }
            Event::InlineHtml(html) => *html = self.html(html, span).into(),
            _ => {}
        }
        self.nodes.push(Node::Markdown(event));
    }

    /// Ends the heading that starts at this node. It may be the title, or the start of a step.
    fn heading(&mut self, level: HeadingLevel, start: usize) {
        let mut content: Vec<_> = self.nodes.drain(start..).skip(1).collect();
        let chosen = take_anchor(&mut content);
        let text = plain_text(&content);
        let anchor = chosen.unwrap_or_else(|| self.slug(&text));
        let lesson = &mut self.lesson;
        lesson.anchors.insert(anchor.clone());
        match level {
            HeadingLevel::H1 if self.open.is_empty() && lesson.anchor.is_none() => {
                lesson.anchor = Some(anchor);
                lesson.title = lesson.front.title.clone().unwrap_or(text);
            }
            HeadingLevel::H2 if self.open.is_empty() => {
                let nodes = std::mem::take(&mut self.nodes);
                let heading = Some(Heading { text, anchor, content });
                let last = lesson.steps.last_mut().expect("a lesson has a step");
                if last.heading.is_none() {
                    *last = Step { heading, lead: nodes, nodes: Vec::new() };
                } else {
                    last.nodes = nodes;
                    lesson.steps.push(Step { heading, ..Step::default() });
                    self.blocks.end_step();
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

    /// Notes the ids in raw HTML, and gives it back with its links resolved.
    fn html(&mut self, html: &str, span: &Span) -> String {
        if value::is_comment(html) {
            self.lesson.diagnostics.push(value::misplaced(&span.source.line(span.line())));
        }
        let (mut line, mut counted) = (span.line(), 0);
        let replaced = links::HTML_ATTRIBUTE.replace_all(html, |found: &regex::Captures| {
            let Some(value) = found.get(2).or(found.get(3)) else { return found[0].to_owned() };
            let url = if matches!(&*found[1].to_lowercase(), "id" | "name") {
                self.lesson.anchors.insert(value.as_str().into());
                None
            } else {
                line += html[counted..value.start()].matches('\n').count();
                counted = value.start();
                self.link(value.as_str(), &span.source.line(line))
            };
            url.map_or_else(|| found[0].to_owned(), |url| found[0].replace(value.as_str(), &url))
        });
        replaced.into_owned()
    }

    /// Notes a link into the project, and gives its URL in the site.
    fn link(&mut self, url: &str, span: &Span) -> Option<String> {
        let resolved = links::resolve(&mut self.reader, &self.lesson.place, url, span);
        let (link, url) = self.report(resolved)??;
        self.lesson.links.push(link);
        Some(url)
    }

    fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.lesson.diagnostics.push(error)).ok()
    }

    fn finish(mut self) -> Lesson {
        let mut lesson = self.lesson;
        lesson.steps.last_mut().expect("a lesson has a step").nodes = self.nodes;
        self.blocks.finish(&mut lesson);
        if lesson.title.is_empty() {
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

/// The text of the code or HTML block that these events are inside, and how many events it takes.
fn body(events: &Events) -> (String, usize) {
    let piece = |(event, _): &'_ (Event, _)| matches!(event, Event::Text(_) | Event::Html(_));
    let length = events.iter().take_while(|entry| piece(entry)).count();
    let mut text = String::new();
    for (event, _) in &events[..length] {
        if let Event::Text(piece) | Event::Html(piece) = event {
            text += piece;
        }
    }
    (text, length)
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
        [!QUIZ]|[x] |[ ] |[a](|#|)|](a.md#é)|[^1]|[^1]: |<!--=|-->|<a href=\"|\">|{#a}|`|**|\\|&amp;|é|a|a: b|1,0|+a|-a|import ";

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
            // Spans must lie on whole characters, or printing them would panic.
            prop_assert!(lesson.diagnostics.iter().all(|error| error.span.source.text.get(error.span.range.clone()).is_some()));
        }
    }
}
