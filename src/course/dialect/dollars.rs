//! Which dollar signs are text. The parser pairs more of them into formulas than GitHub does, as in `$5-$10`.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::Event;
use regex::Regex;

use super::{Events, Mask, prose};

/// Masks the opening of each line's first false formula. The line's other signs may then pair differently.
pub fn masks(text: &str, events: &Events) -> Vec<Mask> {
    let mut masks = Vec::new();
    let mut line_end = 0;
    for (event, range) in events {
        let sign = match event {
            Event::InlineMath(tex) if !is_formula(text, range, tex) => ",",
            Event::DisplayMath(tex)
                if tex.contains('`')
                    || tex.trim().is_empty()
                    || is_prose(tex)
                    || text[range.end..].starts_with('$') =>
            {
                ",,"
            }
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
        || is_prose(tex)
        || ends_emphasis
        || text[..range.start].ends_with(is_in_word)
        || text[range.end..].starts_with(is_in_word))
}

/// Whether what stands between two signs has words or inside-out brackets, and nothing of TeX's.
fn is_prose(tex: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\)|\($|[a-z]{3} [a-z]{2}|[、。，\p{Hiragana}]").unwrap());
    !tex.contains(['\\', '{', '^', '_', '=']) && WORDS.is_match(tex)
}

/// Keeps the lines of a `$$` block from being read as Markdown, where one starts with a sign such as `+` or `=`.
pub fn block_masks(text: &str, events: &Events) -> Vec<Mask> {
    let (mut masks, mut end) = (Vec::new(), 0);
    for start in prose(events).map(|range| range.start).filter(|&start| text[start..].starts_with("$$")) {
        let margin = text[..start].rsplit('\n').next().unwrap_or_default();
        if start < end || !margin.chars().all(|c| " \t>".contains(c)) {
            continue;
        }
        let (mut at, mut found) = (start + 2, Vec::new());
        for (number, line) in text[at..].split_inclusive('\n').enumerate() {
            let quotes = margin.matches('>');
            let own =
                quotes.fold(line, |line, _| line.trim_start().strip_prefix('>').unwrap_or(line)).trim_start();
            if number > 0 && (own.is_empty() || own.starts_with("```")) {
                break;
            }
            let is_sign =
                number > 0 && own.starts_with(|c: char| c.is_ascii_digit() || "+-*=#>|<:_~".contains(c));
            found.extend(is_sign.then(|| (at + line.len() - own.len(), "x".into())));
            at += line.len();
            if line.contains("$$") {
                masks.append(&mut found);
                end = at;
                break;
            }
        }
    }
    masks
}
