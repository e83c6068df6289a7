//! A fenced block as it stands in the file, and how to rewrite one without disturbing what is around it.

use std::ops::Range;

use super::Code;
use crate::diagnostic::{Fix, Span, Subject};

/// A fenced code block.
#[derive(Clone)]
pub struct Fence {
    /// Its opening line, from the backticks on.
    pub span: Span,
    pub code: Code,
    /// The backticks that close it.
    closing: Option<Range<usize>>,
}

impl Fence {
    /// `whole` is the block's place, which has the prefixes of any list or quote inside it; `body` has none.
    pub fn new(whole: &Span, body: &str) -> Self {
        let text = whole.text().trim_end();
        let opening = text.lines().next().unwrap_or_default().trim_end();
        let start = whole.range.start + opening.find(['`', '~']).unwrap_or(0);
        let span = whole.source.span(start..whole.range.start + opening.len());
        let code = Code::new(body, &whole.source, span.line() + 1);
        let end = whole.range.start + text.len();
        let unmarked = text.trim_end_matches(marker(&span));
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let is_closed = breaks == code.len() + 1 && unmarked.len() < text.len();
        Self { span, code, closing: is_closed.then_some(whole.range.start + unmarked.len()..end) }
    }

    pub fn is_closed(&self) -> bool {
        self.closing.is_some()
    }

    /// The info strings of the lines inside it that look like the opening of another block.
    pub fn swallowed(&self) -> impl Iterator<Item = &str> {
        let lines = self.code.text.lines().filter(|line| line.starts_with(self.markers()));
        lines.map(|line| line.trim_start_matches(marker(&self.span)))
    }

    /// The fix that gives it this body.
    pub fn rewrite(&self, body: &str, subject: Subject) -> Fix {
        let closing = self.closing();
        let text = &self.span.source.text;
        let markers = long_enough(self.markers(), body);
        let info = &text[self.span.range.start + self.markers().len()..self.line().end];
        let last_line = text[..closing.start].rfind('\n').map_or(0, |at| at + 1);
        let closer = if markers.len() > closing.len() { &markers } else { &text[closing.clone()] };
        let lines = self.indented(body);
        let text = format!(
            "{markers}{info}{}{lines}{}{closer}",
            self.span.line_ending(),
            &text[last_line..closing.start]
        );
        Fix { span: self.span.source.span(self.span.range.start..closing.end), text, subject }
    }

    /// The fix that puts an `output` block after it.
    pub fn add_output(&self, body: &str) -> Fix {
        let source = &self.span.source;
        let end = source.line_range(source.line_of(self.closing().start)).end;
        let markers = long_enough(&self.markers()[..3], body);
        let block = self.indented(&format!("\n{markers}output\n{body}{markers}"));
        let text = format!("{}{}", self.span.line_ending(), block.trim_end());
        Fix { span: source.span(end..end), text, subject: Subject::Output }
    }

    fn closing(&self) -> Range<usize> {
        self.closing.clone().expect("a block that is not closed is an error, and is never rewritten")
    }

    fn markers(&self) -> &str {
        let text = self.span.text();
        &text[..text.len() - text.trim_start_matches(marker(&self.span)).len()]
    }

    fn line(&self) -> Range<usize> {
        self.span.source.line_range(self.span.line())
    }

    /// Lines as they must be written to stay inside the lists and quotes that hold this block.
    fn indented(&self, body: &str) -> String {
        let prefix = self.span.margin();
        let prefix_of = |line: &str| if line.is_empty() { prefix.trim_end() } else { &prefix };
        body.lines().flat_map(|line| [prefix_of(line), line, self.span.line_ending()]).collect()
    }
}

fn marker(opening: &Span) -> char {
    if opening.text().starts_with('~') { '~' } else { '`' }
}

/// `markers`, lengthened so that no run of them in `body` can close the block.
fn long_enough(markers: &str, body: &str) -> String {
    let marker = &markers[..1];
    let longest = body.split(|c| !marker.starts_with(c)).map(str::len).max().unwrap_or(0);
    marker.repeat(markers.len().max(longest + 1))
}
