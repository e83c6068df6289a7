//! Which dollar signs are text. The parser pairs more of them into formulas than GitHub does, as in `$5-$10`.

use std::ops::Range;

use pulldown_cmark::Event;

use super::{Events, Mask};

/// Masks the opening of each line's first false formula. The line's other signs may then pair differently.
pub fn masks(text: &str, events: &Events) -> Vec<Mask> {
    let mut masks = Vec::new();
    let mut line_end = 0;
    for (event, range) in events {
        let sign = match event {
            Event::InlineMath(tex) if !is_formula(text, range, tex) => ",",
            Event::DisplayMath(tex) if tex.contains('`') || tex.trim().is_empty() => ",,",
            _ => continue,
        };
        if range.start >= line_end {
            masks.push((range.start, sign.into()));
            line_end = text[range.start..].find('\n').map_or(text.len(), |end| range.start + end);
        }
    }
    masks
}

fn is_formula(text: &str, range: &Range<usize>, tex: &str) -> bool {
    if tex.starts_with('`') && tex.ends_with('`') {
        return !tex.trim_matches('`').contains('`');
    }
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    let has_markup = ["\n", "`", "</", "<!--", "]("].iter().any(|markup| tex.contains(markup));
    // In `**$5**-$(5)`, the emphasis began before the sign.
    let ends_emphasis = tex.matches("**").count() % 2 == 1 && !tex.contains("{**}");
    !(has_markup
        || ends_emphasis
        || text[..range.start].ends_with(is_in_word)
        || text[range.end..].starts_with(is_in_word))
}
