//! Markdown as GitHub and book tools read it, where that is not how the parser does.
//!
//! The parser has no hooks. So it reads a copy of the text in which a few bytes are masked, such as the `$` of a
//! price. Every offset stays the same, and the events are then given the author's own text back.

mod callouts;
mod dollars;
mod emphasis;
mod fences;

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

use crate::diagnostic::{Diagnostic, Source};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// Events in order, each with its bytes in the file.
pub type Events<'a> = Vec<(Event<'a>, Range<usize>)>;

/// What the parser is to read at an offset, in place of as many bytes.
type Mask = (usize, String);

/// Parses a source from `start` on.
pub fn parse<'a>(source: &'a Arc<Source>, start: usize, errors: &mut Vec<Diagnostic>) -> Events<'a> {
    let text = &*source.text;
    let mut events = read(text, start).collect();
    let mut masked = None;
    // A fence that is read wrongly hides the next one.
    while mask(fences::masks(source, masked.as_deref().unwrap_or(text), &events, errors), text, &mut masked) {
        events = read_masked(masked.as_deref().unwrap_or(text), text, start);
    }
    if mask(dollars::block_masks(text, &events), text, &mut masked) {
        events = read_masked(masked.as_deref().unwrap_or(text), text, start);
    }
    // A `$` that is masked may leave the next one free to pair with another.
    while mask(dollars::masks(text, &events), text, &mut masked) {
        events = read_masked(masked.as_deref().unwrap_or(text), text, start);
    }
    let markers = callouts::markers(source, &events, errors);
    let masks = markers.iter().flat_map(|marker| marker.masks.clone()).chain(emphasis::masks(text, &events));
    if mask(masks.collect(), text, &mut masked) {
        events = read_masked(masked.as_deref().unwrap_or(text), text, start);
    }
    callouts::apply(events, &markers, errors)
}

fn read(text: &str, start: usize) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let events = Parser::new_ext(&text[start..], OPTIONS).into_offset_iter();
    events.map(move |(event, range)| (event, range.start + start..range.end + start))
}

/// Lays masks over the copy of `text`, which the first of them makes. False if there are none.
fn mask(masks: Vec<Mask>, text: &str, copy: &mut Option<String>) -> bool {
    for (at, mask) in &masks {
        copy.get_or_insert_with(|| text.into()).replace_range(*at..at + mask.len(), mask);
    }
    !masks.is_empty()
}

fn read_masked<'a>(masked: &str, text: &'a str, start: usize) -> Events<'a> {
    let unmask = |part: CowStr| match part {
        CowStr::Borrowed(part) if masked.as_bytes().as_ptr_range().contains(&part.as_ptr()) => {
            CowStr::Borrowed(&text[part.as_ptr().addr() - masked.as_ptr().addr()..][..part.len()])
        }
        made => made.into_static(),
    };
    let restore = |event, range: &Range<usize>| match event {
        // In a quote or a list, its lines have lost their margins.
        Event::DisplayMath(tex) => {
            let lines = text[range.start + 2..range.end - 2].split('\n').zip(tex.split('\n'));
            let own = |(written, read): (&'a str, &str)| {
                let (written, read) = (written.trim_end(), read.trim_end());
                written.get(written.len().saturating_sub(read.len())..).unwrap_or(written)
            };
            Event::DisplayMath(Vec::from_iter(lines.map(own)).join("\n").into())
        }
        Event::Text(part) => Event::Text(unmask(part)),
        Event::Code(part) => Event::Code(unmask(part)),
        Event::InlineHtml(part) => Event::InlineHtml(unmask(part)),
        Event::InlineMath(part) => Event::InlineMath(unmask(part)),
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => Event::Start(Tag::Link {
            link_type,
            dest_url: unmask(dest_url),
            title: unmask(title),
            id: unmask(id),
        }),
        other => other.into_static(),
    };
    read(masked, start).map(|(event, range)| (restore(event, &range), range)).collect()
}

/// The bytes of each piece of text outside code blocks.
fn prose<'a>(events: &'a Events) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut in_code = false;
    events.iter().filter_map(move |(event, range)| {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(_) if !in_code => return Some(range.clone()),
            _ => {}
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    /// The characters that masks are made of. The pieces have none of them.
    const MASKS: [char; 5] = [',', 'x', '#', '、', '字'];
    const PIECES: &str = "\n¦\n¦\n\n¦\r\n¦ ¦\t¦> ¦- ¦+ ¦1. ¦=¦$¦$¦$$¦$$\n¦5¦a¦é¦注¦：¦**¦`¦```¦\\¦{¦}¦[¦](a)¦<b>¦|¦|-|\n¦\
        :::¦:::\n¦:::tip¦:::details[¦]¦:::code-group¦> [!TIP]¦[!NOTE]-";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn whatever_is_opened_is_closed_and_no_mask_shows(text in jumble(PIECES, 16)) {
            let source = Source::new("a.md", &text);
            let mut open = Vec::new();
            for (event, range) in parse(&source, 0, &mut Vec::new()) {
                prop_assert!(source.text.get(range).is_some());
                match event {
                    Event::Start(tag) => open.push(tag.to_end()),
                    Event::End(end) => prop_assert_eq!(open.pop(), Some(end)),
                    Event::Text(shown) | Event::Code(shown) | Event::InlineMath(shown) | Event::DisplayMath(shown) => {
                        prop_assert!(!shown.contains(MASKS), "{}", shown);
                    }
                    _ => {}
                }
            }
            prop_assert_eq!(open, []);
        }

        #[test]
        fn prices_stay_text(text in r"(US)?\$[0-9]{1,3}((-|/| or |, )(US)?\$[0-9]{1,3}(\.50)?){0,5}") {
            let source = Source::new("a.md", &text);
            let shown = parse(&source, 0, &mut Vec::new()).into_iter().filter_map(|(event, _)| match event {
                Event::Text(piece) => Some(piece.into_string()),
                _ => None,
            });
            prop_assert_eq!(String::from_iter(shown), text);
        }

        #[test]
        fn callouts_nest_as_they_are_written(
            kinds in prop::collection::vec("tip|note A title|danger\\[A title\\]", 0..5),
            margin in "(> )?",
            gap in "\r?\n",
        ) {
            let opening = kinds.iter().map(|kind| format!(":::{kind}"));
            let lines = opening.chain(["é".into()]).chain(kinds.iter().map(|_| ":::".into()));
            let source = Source::new("a.md", &String::from_iter(lines.map(|line| format!("{margin}{line}{gap}"))));
            let mut errors = Vec::new();
            let events = parse(&source, 0, &mut errors);
            let before = events.iter().map(|(event, _)| event).take_while(|event| **event != Event::Text("é".into()));
            let depth = before.filter(|event| matches!(event, Event::Start(Tag::BlockQuote(Some(_))))).count();
            prop_assert_eq!((depth, errors.len()), (kinds.len(), 0));
        }
    }
}
