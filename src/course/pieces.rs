//! Parses a lesson's text, its Markdown and its raw HTML alike, into one list.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Tag};

use super::dialect;
use super::html::{self, Token};
use crate::diagnostic::{Diagnostic, Source};

pub enum Piece<'a> {
    /// Any event but raw HTML and code blocks. An HTML block keeps its start and its end.
    Markdown(Event<'a>),
    Html(Token),
    /// A code block. An indented one has no info string.
    Block {
        info: Option<CowStr<'a>>,
        body: String,
    },
}

/// Pieces in order, each with its bytes in the file.
pub type Pieces<'a> = [(Piece<'a>, Range<usize>)];

/// Parses a source from `start` on.
pub fn parse<'a>(
    source: &'a Arc<Source>,
    start: usize,
    errors: &mut Vec<Diagnostic>,
) -> Vec<(Piece<'a>, Range<usize>)> {
    let text = &source.text;
    let mut events = dialect::parse(source, start, errors).into_iter().peekable();
    let mut pieces = Vec::new();
    while let Some((event, range)) = events.next() {
        let is_line = |(event, _): &(Event, _)| matches!(event, Event::Text(_) | Event::Html(_));
        let lines = std::iter::from_fn(|| events.next_if(is_line));
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let body = Joined::new(lines).text;
                let info = if let CodeBlockKind::Fenced(info) = kind { Some(info) } else { None };
                pieces.push((Piece::Block { info, body }, range));
                events.next();
            }
            Event::Start(Tag::HtmlBlock) => {
                pieces.push((Piece::Markdown(event), range));
                pieces.extend(Joined::new(lines).tokens(text));
            }
            Event::InlineHtml(_) => pieces.extend(Joined::new([(event, range)].into_iter()).tokens(text)),
            _ => pieces.push((Piece::Markdown(event), range)),
        }
    }
    pieces
}

/// The text of some events. In the file, the prefixes of lists and quotes stand between them.
struct Joined {
    text: String,
    /// Where each event starts in `text`, and its bytes in the file.
    origins: Vec<(usize, Range<usize>)>,
}

impl Joined {
    fn new<'a>(events: impl Iterator<Item = (Event<'a>, Range<usize>)>) -> Self {
        let mut joined = Self { text: String::new(), origins: Vec::new() };
        for (event, range) in events {
            if let Event::Text(line) | Event::Html(line) | Event::InlineHtml(line) = event {
                joined.origins.push((joined.text.len(), range));
                joined.text += &line;
            }
        }
        joined
    }

    fn tokens<'a>(self, file: &str) -> impl Iterator<Item = (Piece<'a>, Range<usize>)> {
        html::tokens(&self.text).into_iter().map(move |(token, start)| {
            let (first, last) = (self.origin(start), self.origin(start + token.html.len() - 1));
            (Piece::Html(token), file.floor_char_boundary(first)..file.ceil_char_boundary(last + 1))
        })
    }

    /// Where a byte of `text` stands in the file.
    fn origin(&self, offset: usize) -> usize {
        let (start, range) = &self.origins[self.origins.partition_point(|(start, _)| *start <= offset) - 1];
        (range.start + offset - start).min(range.end)
    }
}
