//! A backtick in a fence's title. Markdown then reads no fence there, and takes the closing line for an opening one.

use std::sync::{Arc, LazyLock};

use pulldown_cmark::{Event, Tag};
use regex::Regex;

use super::{Events, Mask};
use crate::diagnostic::{Diagnostic, Source};

/// The opening line of a fence, with a backtick in a quoted value. What follows the fence's own is captured.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[-*+>0-9.) \t]*`{3,}([^`\n]+=(?:"[^"\n]*`[^"\n]*"|'[^'\n]*`[^'\n]*').*)"#).unwrap()
});

/// Reports the first such line that has not been masked. Masking its backticks lets the blocks be read as they were
/// meant, so that no other error follows from this one.
pub fn masks(source: &Arc<Source>, read: &str, events: &Events, errors: &mut Vec<Diagnostic>) -> Vec<Mask> {
    let is_markdown = |at: usize| {
        let mut around = events.iter().filter(|(_, range)| range.contains(&at)).peekable();
        around.peek().is_some()
            && !around.any(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)))
    };
    let mut infos = OPENING.captures_iter(read).filter_map(|line| line.get(1));
    let Some(info) = infos.find(|info| is_markdown(info.start())) else { return Vec::new() };
    let masks: Vec<Mask> =
        info.as_str().match_indices('`').map(|(at, _)| (info.start() + at, ",".into())).collect();
    let first = masks[0].0;
    errors.push(
        source
            .span(first..first + 1)
            .error("Markdown does not read this line as a fence, since it has a backtick in its attributes")
            .hint("a title is plain text, so leave its backticks out; to keep them, open and close the block with `~~~`"),
    );
    masks
}
