//! Cuts an info string into words, and reads the attributes and line marks among them.

use std::ops::RangeInclusive;

/// Cuts at spaces and commas, except inside quotes or braces and around `=`. Also tells whether one was left open.
pub fn split(text: &str) -> (Vec<String>, bool) {
    let mut words = vec![String::new()];
    let mut closer = None;
    for (at, c) in text.char_indices() {
        let word = words.last_mut().expect("there is always a word");
        match (closer, c) {
            (Some(end), _) if c == end => closer = None,
            (Some(_), _) => word.push(c),
            (None, '"' | '\'' | '“') if word.ends_with('=') => {
                closer = Some(if c == '“' { '”' } else { c })
            }
            (None, '{') if !word.ends_with('=') => {
                words.push("{".into());
                closer = Some('}');
            }
            (None, _) if c != ',' && !c.is_whitespace() => word.push(c),
            (None, _) if text[at..].trim_start().starts_with('=') || text[..at].trim_end().ends_with('=') => {
            }
            (None, _) => words.push(String::new()),
        }
    }
    words.retain(|word| !word.is_empty());
    (words, closer.is_some())
}

pub fn attribute(word: String) -> (String, Option<String>) {
    match word.split_once('=') {
        Some((key, value)) => (key.to_lowercase(), Some(value.into())),
        None => (word.to_lowercase(), None),
    }
}

/// Reads `{3,5-7`, as `split` leaves it.
pub fn marks(braces: &str) -> Option<Vec<RangeInclusive<usize>>> {
    let range = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (1 <= first && first <= last).then_some(first..=last)
    };
    braces[1..].split(',').map(range).collect()
}
