//! Finds text that was meant as a claim, a link or a secret, but that Markdown would publish as plain text.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use pulldown_cmark::Event;
use regex::Regex;

use super::html::TokenKind;
use super::info::{Info, Role};
use super::pieces::Piece;
use super::value;
use crate::diagnostic::{Diagnostic, Source, nearest};

/// `[[Note]]` or `![[picture.png]]`, unless it is escaped or follows a name, as in `rows[[0]]`.
static WIKI_LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|[^\w\\.)\[\]])(!?\[\[([^\[\]]+)\]\])").unwrap());

/// How the front matter of other tools keeps a page back.
const OTHER_DRAFTS: [(&str, &str); 3] = [("published", "false"), ("publish", "false"), ("status", "draft")];

/// The stretches of a lesson that matter here, in order.
#[derive(Default)]
pub struct Lookalikes {
    /// Markdown's text outside code.
    prose: Vec<Range<usize>>,
    /// Code and comments. A value comment in one of them is an example, or has been read.
    quoted: Vec<Range<usize>>,
    /// What Markdown may have taken a fence to be a part of, each with what to do about that.
    unfenced: Vec<(Range<usize>, &'static str)>,
}

impl Lookalikes {
    /// `in_code` says whether the piece stands in an element such as `<code>`.
    pub fn note(&mut self, piece: &Piece, range: &Range<usize>, in_code: bool) {
        match piece {
            Piece::Markdown(Event::Text(_)) if !in_code => match self.prose.last_mut() {
                // The parser cuts text at every sign that might have been markup.
                Some(last) if last.end == range.start => last.end = range.end,
                _ => self.prose.push(range.clone()),
            },
            Piece::Block { info: Some(_), .. } => self.quoted.push(range.clone()),
            Piece::Block { info: None, .. } | Piece::Markdown(Event::Code(_)) => {
                self.quoted.push(range.clone());
                self.unfenced.push((
                    range.clone(),
                    "indent it less; to show it as an example, put it in a longer fence",
                ));
            }
            Piece::Html(token) => match token.kind {
                TokenKind::Comment | TokenKind::Unfinished => self.quoted.push(range.clone()),
                TokenKind::Text if !in_code => {
                    self.unfenced.push((range.clone(), "put a blank line between it and the HTML above it"));
                }
                _ => {}
            },
            Piece::Markdown(_) => {}
        }
    }

    /// `start` is where the Markdown starts, after any front matter.
    pub fn errors(&self, source: &Arc<Source>, start: usize, is_draft: bool) -> Vec<Diagnostic> {
        let mut errors = self.unread_values(source);
        errors.extend(
            self.unfenced.iter().filter_map(|(range, hint)| Some(unread_fence(source, range)?.hint(*hint))),
        );
        errors.extend(self.prose.iter().flat_map(|range| wiki_links(source, range)));
        errors.extend(self.private_notes(source));
        if !is_draft {
            let lines = self
                .prose
                .iter()
                .filter(|range| range.start == 0 || source.text[..range.start].ends_with('\n'))
                .cloned();
            errors.extend(unread_draft(source, 0..start, &OTHER_DRAFTS));
            errors.extend(lines.filter_map(|range| unread_draft(source, range, &[])));
        }
        errors
    }

    fn unread_values(&self, source: &Arc<Source>) -> Vec<Diagnostic> {
        let is_quoted = |at: usize| {
            let next = self.quoted.partition_point(|range| range.end <= at);
            self.quoted.get(next).is_some_and(|range| range.contains(&at))
                || source.text[..at].ends_with('\\')
        };
        let openings = source.text.match_indices('<').map(|(at, _)| at);
        let opens_value = |text: &str| value::expression(text).is_some() || text.starts_with("<--=");
        let unread = openings.filter(|&at| opens_value(&source.text[at..]) && !is_quoted(at));
        let report = |at| {
            source.span(at..at + 2).error("this value cannot be checked, since it is not read as a comment here").hint(
                "write it as `5<!--= n -->` in the lesson's text, not in front matter, a link's title or a tag; \
                 in a table, write `\\|` for `|`",
            )
        };
        unread.map(report).collect()
    }

    fn private_notes(&self, source: &Arc<Source>) -> Vec<Diagnostic> {
        let marks = |range: &Range<usize>| {
            let start = range.start;
            source.text[range.clone()].match_indices('%').map(move |(at, _)| start + at)
        };
        let marks = self.prose.iter().flat_map(marks).filter(|&at| source.text[at..].starts_with("%%"));
        let mut marks = marks.filter(|&at| !source.text[..at].ends_with(['\\', '%']));
        let mut errors = Vec::new();
        // `100%%` is a format string, and opens no note.
        while let Some(at) = marks.find(|&at| !source.text[..at].ends_with(|c: char| c.is_ascii_digit()))
            && marks.next().is_some()
        {
            let error = source
                .span(at..at + 2)
                .error("Obsidian hides a note between `%%`, but the page would show it");
            errors.push(
                error.hint("remove the note; to show the signs, put them in backticks or write `\\%%`"),
            );
        }
        errors
    }
}

/// The error for a line in `range` that opens a block with a role.
fn unread_fence(source: &Arc<Source>, range: &Range<usize>) -> Option<Diagnostic> {
    let text = &source.text[range.clone()];
    let line = text.lines().next()?.trim_start();
    let info = line.strip_prefix("```").or(line.strip_prefix("~~~"))?.trim_start_matches(['`', '~']);
    let span = source.line(source.line_of(range.start));
    let role = Info::parse(info, &span).0.role;
    (role != Role::Listing && !info.contains('`')).then(|| {
        span.error(format!(
            "Markdown does not read this as a fence, so this `{}` block is not checked",
            role.name()
        ))
    })
}

fn wiki_links(source: &Arc<Source>, range: &Range<usize>) -> Vec<Diagnostic> {
    let text = &source.text[range.clone()];
    if !text.match_indices('[').any(|(at, _)| text[at..].starts_with("[[")) {
        return Vec::new();
    }
    let report = |found: regex::Captures| {
        let (link, name) = (found.get(1)?, found[2].split(['|', '#']).next()?);
        let start = range.start + link.start();
        let is_array = found[2].contains([',', '"', '\''])
            || found[2].trim().chars().count() < 2
            || serde_json::from_str::<serde_json::Value>(&found[2]).is_ok();
        let embeds = link.as_str().starts_with('!');
        let file = name.replace(' ', "%20");
        let markdown = if embeds { format!("![…]({file})") } else { format!("[{name}]({file}.md)") };
        ((embeds || !is_array) && !source.text[..start].ends_with('\\')).then(|| {
            let error = source
                .span(start..range.start + link.end())
                .error("this is a link in Obsidian, but not in Markdown");
            error.hint(format!(
                "write `{markdown}`; to show the brackets, put them in backticks or write `\\[[`"
            ))
        })
    };
    WIKI_LINK.captures_iter(text).filter_map(report).collect()
}

/// The error for a line in `range` such as `draft: true`, a slip for it, or one of the `others`.
fn unread_draft(source: &Arc<Source>, range: Range<usize>, others: &[(&str, &str)]) -> Option<Diagnostic> {
    let word = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let says_draft = |line: &str| {
        let setting = line.split_once(':').or_else(|| line.split_once('='));
        setting.filter(|(key, _)| !key.trim().contains(' ')).is_some_and(|(key, value)| {
            let (key, value) = (word(key), word(value.split('#').next().unwrap_or(value)));
            let is_draft = key.starts_with('d') && nearest(&key, ["draft"]).is_some();
            is_draft && matches!(&*value, "true" | "yes") || others.contains(&(&key, &value))
        })
    };
    let index = source.text[range.clone()].lines().position(says_draft)?;
    let line = source.line(source.line_of(range.start) + index);
    let error = line.error("this does not make the lesson a draft, so it would be published");
    Some(
        error.hint(
            "write `draft: true`, not indented, between two lines of `---` at the very top of the file",
        ),
    )
}
