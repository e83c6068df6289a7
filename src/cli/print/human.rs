//! A diagnostic as rustc would write it.

use std::time::Duration;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use crate::diagnostic::{Diagnostic, Diff, Span};

/// What is shown of a long diff or note.
const MAX_LINES: usize = 40;
const MAX_COLUMNS: usize = 400;

pub fn render(error: &Diagnostic, in_colour: bool) -> String {
    let mut group = Group::with_title(Level::ERROR.primary_title(clipped(&error.message)));
    group = with_excerpt(group, &error.span, AnnotationKind::Primary, None);
    if let Some((span, label)) = &error.related {
        group = with_excerpt(group, span, AnnotationKind::Context, Some(label));
    }
    let diffs =
        error.diffs.iter().map(|diff| Level::NOTE.with_name("diff").message(render_diff(diff, in_colour)));
    let notes = error.notes.iter().map(|note| Level::NOTE.message(clipped(note)));
    let hint = error.hint.iter().map(|hint| Level::HELP.message(harmless(hint)));
    let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group.elements(diffs).elements(notes).elements(hint)])
}

/// Adds the first line of a span.
fn with_excerpt<'a>(
    group: Group<'a>,
    span: &'a Span,
    kind: AnnotationKind,
    label: Option<&'a String>,
) -> Group<'a> {
    let path = harmless(&span.source.path.to_string_lossy());
    if span.source.text.is_empty() {
        return group.element(Origin::path(path));
    }
    let line = span.source.line_range(span.line());
    let within = |offset: usize| offset.clamp(line.start, line.end) - line.start;
    let annotation: Annotation = kind.span(within(span.range.start)..within(span.range.end)).label(label);
    group.element(
        Snippet::source(&span.source.text[line]).path(path).line_start(span.line()).annotation(annotation),
    )
}

fn render_diff(diff: &Diff, in_colour: bool) -> String {
    let paint = |colour: AnsiColor| if in_colour { colour.on_default() } else { Style::new() };
    let (red, green) = (paint(AnsiColor::Red), paint(AnsiColor::Green));
    let ((old_name, old), (new_name, new)) = (&diff.old, &diff.new);
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let changes = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&old, &new);
    let mut lines = Vec::new();
    for hunk in changes.grouped_ops(3) {
        if hunk.first().is_some_and(|first| first.old_range().start > 0) {
            lines.push(format!("… from line {}", hunk[0].old_range().start + 1));
        }
        for change in hunk.iter().flat_map(|op| changes.iter_changes(op)) {
            let text = clipped(change.value());
            lines.push(match change.tag() {
                ChangeTag::Delete => format!("{red}- {text}{red:#}"),
                ChangeTag::Insert => format!("{green}+ {text}{green:#}"),
                ChangeTag::Equal => format!("  {text}"),
            });
        }
    }
    format!("{red}- {old_name}{red:#}, {green}+ {new_name}{green:#}\n{}", first_lines(lines))
}

/// Text of a size that a terminal can take.
fn clipped(text: &str) -> String {
    let clip = |line: &str| match line.char_indices().nth(MAX_COLUMNS) {
        Some((end, _)) => harmless(&line[..end]) + "…",
        None => harmless(line),
    };
    first_lines(text.split('\n').map(clip).collect())
}

fn first_lines(mut lines: Vec<String>) -> String {
    if lines.len() > MAX_LINES {
        let more = lines.split_off(MAX_LINES).len();
        lines.push(format!("… and {more} more lines"));
    }
    lines.join("\n")
}

/// Shows the characters that a terminal would obey, and those that look like a space or like nothing.
pub fn harmless(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{a0}' | '\u{200b}' | '\u{202a}'..='\u{202f}' | '\u{feff}')
    };
    text.chars().map(|c| if is_hidden(c) { c.escape_unicode().to_string() } else { c.into() }).collect()
}
