//! `320<!--= points(rosa) -->`: a value in prose, and the expression that it must equal.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use super::{Code, ProseValue};
use crate::diagnostic::{Diagnostic, Span};

const OPENING: &str = "<!--=";

/// The last number or word of a text. A sign such as `%` may follow it.
static LAST_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"[-−–]?(?:(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+)?";
    Regex::new(&format!(r"(?:^|\W)({number}|\w+)[%°]?\s*$")).unwrap()
});

/// Text that ends in the middle of a number such as `0,5`, `1.2.3` or `1 993` with a no-break space.
static MID_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9][.,\u{a0}\u{2009}\u{202f}]$").unwrap());

pub fn is_comment(html: &str) -> bool {
    html.trim_start().starts_with(OPENING)
}

/// Reads the comment at `span`, given the events before it.
pub fn parse(html: &str, span: &Span, before: &[(Event, Range<usize>)]) -> Result<ProseValue, Diagnostic> {
    let expression =
        html.trim().trim_start_matches(OPENING).trim_end_matches("-->").trim().trim_end_matches(';');
    if expression.is_empty() {
        return Err(span.error("this comment has no expression"));
    }
    let source = &span.source;
    let is_passed = |(event, _): &&(Event, _)| match event {
        Event::End(end) => {
            matches!(end, TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Link)
        }
        Event::Text(text) => text.trim().is_empty(),
        _ => false,
    };
    let in_table = before.iter().rev().find_map(|(event, _)| match event {
        Event::Start(Tag::TableCell) => Some(true),
        Event::Start(Tag::Paragraph | Tag::Item | Tag::Heading { .. }) | Event::End(TagEnd::Table) => {
            Some(false)
        }
        _ => None,
    });
    let mut before = before.iter().rev().skip_while(is_passed).peekable();
    let found = match before.peek() {
        Some((Event::Code(code), range)) => Some((range.clone(), code.to_string(), true)),
        Some((Event::Text(_), last)) => {
            // The parser cuts text at every sign that might have been markup.
            let run = before.take_while(|(event, _)| matches!(event, Event::Text(_)));
            let start = run.last().map_or(last.start, |(_, first)| first.start);
            let value = LAST_VALUE.captures(&source.text[start..last.end]).and_then(|found| found.get(1));
            value.map(|value| (start + value.start()..start + value.end(), value.as_str().to_owned(), false))
        }
        _ => None,
    };
    let (range, shown, is_code) = found.ok_or_else(|| misplaced(span))?;
    if shown.starts_with(|c: char| c.is_ascii_digit())
        && !is_code
        && MID_NUMBER.is_match(&source.text[..range.start])
    {
        return Err(source
            .span(range)
            .error("this may be only the end of a number")
            .hint("write numbers as in `1,993.5`, or set the value apart in a code span"));
    }
    let expression = Code::new(expression, source, span.line());
    Ok(ProseValue { expression, span: source.span(range), shown, is_code, in_table: in_table == Some(true) })
}

pub fn misplaced(span: &Span) -> Diagnostic {
    span.error("there is no value for this comment to check")
        .hint("put it straight after a number, a word or a code span, on the same line")
}

/// A number as prose writes it, such as `1,993`.
pub fn read_number(shown: &str) -> Option<f64> {
    let whole = LAST_VALUE.captures(shown).is_some_and(|found| &found[1] == shown);
    shown
        .replace(',', "")
        .replace(['−', '–'], "-")
        .parse()
        .ok()
        .filter(|number: &f64| whole && number.is_finite())
}
