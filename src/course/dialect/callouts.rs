//! Callouts: `> [!TIP] A title`, and `:::tip A title` down to `:::`.
//!
//! Each marker is masked as a heading's `#`. The parser then ends what stands above it, and reads the title as
//! inline Markdown. It has no tags for a title or a fold, so those take the tags of definition lists, which are off.

use std::sync::{Arc, LazyLock};

use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd};
use regex::Regex;

use super::{Events, Mask, prose};
use crate::diagnostic::{Diagnostic, Source, Span, nearest};

/// GitHub's kinds.
const ALERTS: [(&str, BlockQuoteKind); 5] = [
    ("NOTE", BlockQuoteKind::Note),
    ("TIP", BlockQuoteKind::Tip),
    ("IMPORTANT", BlockQuoteKind::Important),
    ("WARNING", BlockQuoteKind::Warning),
    ("CAUTION", BlockQuoteKind::Caution),
];

/// The quotes that are blocks of ours, and no callouts.
const TASKS: [&str; 2] = ["QUIZ", "HINT"];

const CONTAINERS: [&str; 9] =
    ["note", "info", "tip", "important", "warning", "caution", "danger", "details", "code-group"];

/// `[!KIND]`, unless it is the text of a link. Obsidian adds a sign to fold it.
static ALERT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\[!([A-Za-z]+)\][-+]?)(?:[^(\[]|$)").unwrap());

/// The colons, the kind, and a title that Docusaurus would put in brackets.
static CONTAINER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^:{3,}[ \t]*(?:([A-Za-z][-A-Za-z]*)(?:(\[).*(\])\s*$)?|$)").unwrap());

/// Where a callout starts or ends.
pub struct Marker {
    span: Span,
    role: Role,
    pub masks: Vec<Mask>,
}

enum Role {
    /// The first line of a quote.
    Alert(BlockQuoteKind),
    /// Without a tag, it only groups what is in it.
    Open(Option<Tag<'static>>),
    Close,
}

/// The markers, in order.
pub fn markers(source: &Arc<Source>, events: &Events, errors: &mut Vec<Diagnostic>) -> Vec<Marker> {
    let text = &source.text;
    let line = |start: usize| {
        source.span(start..start + text[start..].lines().next().map_or(0, |line| line.trim_end().len()))
    };
    let quotes = events.windows(2).filter_map(|pair| match pair {
        [(Event::Start(Tag::BlockQuote(None)), _), (Event::Start(Tag::Paragraph), range)] => {
            Some(range.start)
        }
        _ => None,
    });
    let mut markers: Vec<_> = quotes
        .filter(|&start| text[start..].starts_with("[!"))
        .filter_map(|start| alert(line(start), errors))
        .collect();
    let starts_line = |&start: &usize| {
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        before.chars().all(|c| c.is_ascii_digit() || " \t>-*+.)".contains(c))
            && (before.is_empty() || before.ends_with([' ', '\t', '>']))
    };
    let colons = prose(events).map(|range| range.start).filter(|&start| text[start..].starts_with(":::"));
    markers.extend(colons.filter(starts_line).filter_map(|start| container(line(start), errors)));
    markers.sort_by_key(|marker| marker.span.range.start);
    markers
}

fn alert(span: Span, errors: &mut Vec<Diagnostic>) -> Option<Marker> {
    let found = ALERT.captures(span.text())?;
    let name = found[2].to_uppercase();
    let Some(&(_, kind)) = ALERTS.iter().find(|(known, _)| *known == name) else {
        let hint = match nearest(&name, ALERTS.iter().map(|(name, _)| *name).chain(TASKS)) {
            Some(meant) if meant == name => return None,
            Some(meant) => format!("did you mean `[!{meant}]`?"),
            None => "write `[!NOTE]`, `[!TIP]`, `[!IMPORTANT]`, `[!WARNING]` or `[!CAUTION]`; to show the brackets, write `\\[!`".into(),
        };
        errors.push(span.error(format!("`[!{}]` is not a kind of quote", &found[2])).hint(hint));
        return None;
    };
    Some(Marker { masks: vec![heading(&span, found[1].len())], role: Role::Alert(kind), span: span.clone() })
}

fn container(span: Span, errors: &mut Vec<Diagnostic>) -> Option<Marker> {
    let found = CONTAINER.captures(span.text())?;
    let Some(name) = found.get(1) else {
        return Some(Marker {
            masks: vec![heading(&span, found[0].len())],
            role: Role::Close,
            span: span.clone(),
        });
    };
    let kind = name.as_str().to_lowercase();
    if !CONTAINERS.contains(&&*kind) {
        let error = span.error(format!("`:::{}` is not a kind of callout", name.as_str()));
        errors
            .push(error.hint(format!("the kinds are {}", CONTAINERS.join(", "))).suggest(&kind, CONTAINERS));
    }
    let tag = match &*kind {
        "details" => Some(Tag::DefinitionList),
        "info" => Some(Tag::BlockQuote(Some(BlockQuoteKind::Note))),
        "danger" => Some(Tag::BlockQuote(Some(BlockQuoteKind::Caution))),
        _ => ALERTS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&kind))
            .map(|&(_, kind)| Tag::BlockQuote(Some(kind))),
    };
    let brackets = [2, 3].into_iter().filter_map(|group| found.get(group));
    let brackets = brackets.map(|bracket| (span.range.start + bracket.start(), " ".into()));
    let masks = brackets.chain([heading(&span, name.end())]).collect();
    Some(Marker { masks, role: Role::Open(tag), span: span.clone() })
}

fn heading(span: &Span, length: usize) -> Mask {
    (span.range.start, format!("{:length$}", "#"))
}

/// Turns the headings that stand for markers into callouts. Whatever is wrong, all that is opened is closed.
pub fn apply<'a>(events: Events<'a>, markers: &[Marker], errors: &mut Vec<Diagnostic>) -> Events<'a> {
    if markers.is_empty() {
        return events;
    }
    let mut made: Events = Vec::with_capacity(events.len());
    // How each open element ends, with the marker of one that is a container.
    let mut open: Vec<(Option<TagEnd>, Option<&Marker>)> = Vec::new();
    let mut close_containers = |open: &mut Vec<(Option<TagEnd>, Option<&Marker>)>, made: &mut Events| {
        while let Some((end, Some(marker))) = open.pop_if(|(_, marker)| marker.is_some()) {
            let error = marker.span.error("this callout is not closed");
            errors.push(error.hint("end it with a line of `:::`, in the same list item or quote"));
            made.extend(end.map(|end| (Event::End(end), marker.span.range.clone())));
        }
    };
    let mut stray = Vec::new();
    let mut events = events.into_iter().peekable();
    while let Some((event, range)) = events.next() {
        let found = || markers.binary_search_by_key(&range.start, |marker| marker.span.range.start).ok();
        match &event {
            Event::Start(Tag::Heading { .. }) if let Some(index) = found() => {
                let marker = &markers[index];
                match &marker.role {
                    Role::Alert(kind) => {
                        if let (Some((Event::Start(Tag::BlockQuote(quote)), _)), Some((end, _))) =
                            (made.last_mut(), open.last_mut())
                        {
                            (*quote, *end) = (Some(*kind), Some(TagEnd::BlockQuote(Some(*kind))));
                        }
                    }
                    Role::Open(tag) => {
                        open.push((tag.as_ref().map(Tag::to_end), Some(marker)));
                        made.extend(tag.clone().map(|tag| (Event::Start(tag), range.clone())));
                    }
                    Role::Close => match open.pop_if(|(_, marker)| marker.is_some()) {
                        // The empty text keeps the tabs of one group apart from those of the next.
                        Some((end, _)) => {
                            made.push((end.map_or(Event::Text("".into()), Event::End), range.clone()))
                        }
                        None => stray.push(&marker.span),
                    },
                }
                if events.next_if(|(next, _)| matches!(next, Event::End(_))).is_none() {
                    open.push((Some(TagEnd::DefinitionListTitle), None));
                    made.push((Event::Start(Tag::DefinitionListTitle), range));
                }
            }
            Event::Start(tag) => {
                open.push((Some(tag.to_end()), None));
                made.push((event, range));
            }
            Event::End(_) => {
                close_containers(&mut open, &mut made);
                made.extend(open.pop().and_then(|(end, _)| end).map(|end| (Event::End(end), range)));
            }
            _ => made.push((event, range)),
        }
    }
    close_containers(&mut open, &mut made);
    errors.extend(stray.iter().map(|span| {
        span.error("this `:::` closes no callout")
            .hint("indent it as far as the line that opens the callout; to show the colons, write `\\:::`")
    }));
    made
}
