//! Adds to highlighted code what the checks found on its lines. `site/page/program/notes.ts` does so later on.

use super::html::escape;
use crate::verify::{Note, NoteKind};

const LINE: &str = "<span class=\"l";

/// A note's text is an attribute, so that it is no part of the code when that is copied.
pub fn annotate(html: String, notes: &[Note]) -> String {
    if notes.is_empty() {
        return html;
    }
    let mut pieces = html.split(LINE);
    let mut annotated = pieces.next().unwrap_or_default().to_owned();
    for (line, piece) in (1..).zip(pieces) {
        let here = || notes.iter().filter(|note| note.line == line);
        let errors =
            Vec::from_iter(here().filter(|note| note.kind == NoteKind::Mistyped).map(|note| &*note.text));
        let (classes, rest) = piece.split_once('"').unwrap_or_default();
        let claimed = if here().any(|note| note.kind == NoteKind::Claimed) { " claimed" } else { "" };
        let note = if errors.is_empty() {
            String::new()
        } else {
            format!(" mistyped\" data-note=\"{}", escape(&errors.join("\n")))
        };
        annotated.extend([LINE, classes, claimed, &note, "\"", rest]);
    }
    annotated
}
