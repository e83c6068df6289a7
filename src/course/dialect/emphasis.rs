//! Emphasis in Chinese, Japanese and Korean. CommonMark wants a space after the end of `**注意：**`, and these
//! languages write none.

use super::{Events, Mask, prose};

/// Lets each run of asterisks that has punctuation on one side and a letter on the other both open and close, if
/// either is of these scripts.
pub fn masks(text: &str, events: &Events) -> Vec<Mask> {
    let mut masks = Vec::new();
    for range in prose(events).filter(|range| !text[range.clone()].is_ascii()) {
        let mut characters = text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c));
        let (Some(first), last) = (characters.next(), characters.next_back()) else { continue };
        // The parser cuts text at asterisks, so a character beside them is at one end of its piece.
        let before =
            text[..range.start].strip_suffix('*').map(|rest| rest.trim_end_matches('*').chars().next_back());
        let after =
            text[range.end..].strip_prefix('*').map(|rest| rest.trim_start_matches('*').chars().next());
        for ((at, own), beyond) in [(first, before), (last.unwrap_or(first), after)] {
            let Some(Some(other)) = beyond else { continue };
            match (is_cjk(own), own.is_alphanumeric(), other.is_alphanumeric()) {
                (true, true, false) if !other.is_whitespace() => masks.push((at, "、".into())),
                (true, false, true) if !is_cjk(other) => masks.push((at, "字".into())),
                _ => {}
            }
        }
    }
    masks
}

/// Each of these takes three bytes, as the masks do.
fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ffef}')
}
