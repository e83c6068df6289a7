//! What is compared of an output.

use crate::run::Part;

/// What a run printed, and then its uncaught error.
pub fn printed_text(part: &Part) -> String {
    tidy(&format!("{}{}", part.output, part.failure.as_ref().map_or("", |failure| &failure.text)))
}

/// An output without what is not compared: the kind of its line endings, the last one, and spaces before them.
pub fn tidy(text: &str) -> String {
    // Markdown cannot hold a NUL.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{fffd}");
    text.lines().map(|line| line.trim_end_matches([' ', '\t'])).collect::<Vec<_>>().join("\n")
}
