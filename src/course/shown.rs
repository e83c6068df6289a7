//! Which characters before a value comment are the value, and how sure that is.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::line::{self, COMMENT, Line};
use super::number;
use super::pieces::Pieces;

/// Letters and digits, but not those of the scripts that put no spaces between words and numbers.
const LETTER: &str = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]";

/// Text after which digits are not a number by themselves, as in `v2`, `0,5`, `3/5`, `1:05` and `2024-01-15`.
static MID_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?:{LETTER}|[.√]|[0-9][,:/⁄'’^·]|[0-9][-–][0-9]+[-–])$")).unwrap()
});

/// The value that a lesson shows.
pub struct Shown {
    pub text: String,
    /// Its bytes in the file.
    pub range: Range<usize>,
    pub form: Form,
    /// False if the text beside it may belong to it, as in `2 + 3` or `New York`. It is then never rewritten.
    pub stands_alone: bool,
    /// Whether the author has shown where it starts: with markup, or by putting nothing before it.
    pub is_marked: bool,
    /// What stands before it in its line.
    pub lead: String,
    /// A sign such as `%` after it.
    pub unit: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    CodeSpan,
    CodeElement,
    Number,
    Word,
    /// Such as `3/5` or `well-known`. It can only be compared as it is written.
    Compound,
}

impl Shown {
    /// Reads the value that ends the pieces `before` a comment. `after` is how the line goes on.
    pub fn read(before: &Pieces, after: &str, file: &str) -> Option<Self> {
        if let Some(code) = line::code_before(before) {
            let sign = number::minus_at_end(file[..code.range.start].trim_end_matches("<code>"));
            let (text, form) = match sign.filter(|_| number::plain(&code.text).is_some()) {
                Some(sign) => (format!("{sign}{}", code.text), Form::Compound),
                None => (code.text, if code.is_element { Form::CodeElement } else { Form::CodeSpan }),
            };
            let (lead, unit, range) = (String::new(), String::new(), code.range);
            return Some(Self { text, range, form, stands_alone: true, is_marked: true, lead, unit });
        }
        let line = Line::before(before, file);
        let text = line.text.trim_end_matches(['%', '°', '€', '£', '¥', '¢', '$']).trim_end();
        let (start, form) = find(text, &line.marks)?;
        let (lead, shown, unit) = (&text[..start], &text[start..], &line.text[text.len()..]);
        let (mut range, is_unbroken) = line.origin(start..text.len());
        if file[..range.start].ends_with('\\') && shown.starts_with(|c: char| c.is_ascii_punctuation()) {
            range.start -= 1;
        }
        let is_marked = line.marks.contains(&start) && unit.is_empty() && !continues(after);
        let may_run_on = may_belong(lead, shown, form) && !line.marks.contains(&start) || continues(after);
        let stands_alone = is_unbroken && form != Form::Compound && !may_run_on;
        Some(Self {
            text: shown.into(),
            range,
            form,
            stands_alone,
            is_marked,
            lead: lead.into(),
            unit: unit.into(),
        })
    }

    /// Whether the line ends in all of `text`, as `in New York` ends in `New York`.
    pub fn ends_phrase(&self, text: &str) -> bool {
        let text = text.replace(char::is_whitespace, " ");
        let more = text.strip_suffix(&*self.unit).unwrap_or(&text).strip_suffix(&*self.text);
        more.and_then(|more| self.lead.strip_suffix(more).filter(|rest| more.is_empty() || ends_at_gap(rest)))
            .is_some()
    }
}

/// Where the value that ends `text` starts. None if it ends in neither a number nor a word.
fn find(text: &str, marks: &[usize]) -> Option<(usize, Form)> {
    if let Some(mut start) = number::start(text) {
        let (sign, digits) = number::split(&text[start..]);
        // The dash of `3-5` is no sign.
        let is_joined =
            text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '%' | COMMENT));
        if is_joined && !marks.contains(&start) {
            start += sign.len();
        }
        if marks.contains(&start) {
            return Some((start, Form::Number));
        }
        if let Some(start) = number::spaced_start(text) {
            return Some((start, Form::Compound));
        }
        let is_padded =
            is_joined && digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit());
        if !is_padded && (text[..start].ends_with(' ') || !MID_NUMBER.is_match(&text[..start])) {
            return Some((start, Form::Number));
        }
    }
    let word = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || is_accent(c)).len();
    let mark = marks.iter().copied().rfind(|mark| (word..text.len()).contains(mark));
    match mark.or(ends_at_gap(&text[..word]).then_some(word)) {
        _ if word == text.len() => None,
        Some(start) => Some((start, Form::Word)),
        None => Some((text.trim_end_matches(|c| !is_gap(c)).len(), Form::Compound)),
    }
}

/// Whether the end of `lead` may be a part of the value after it.
fn may_belong(lead: &str, shown: &str, form: Form) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic);
    let last_word = lead.trim_end().rsplit(is_gap).next().unwrap_or_default();
    let is_calculated = last_word.ends_with(|c: char| c.is_ascii_digit() || "-−–+±*×÷/^·√".contains(c));
    match form {
        Form::Word => {
            is_name(shown) && is_name(last_word) || last_word.ends_with(|c: char| c.is_ascii_digit())
        }
        _ => is_calculated || lead.ends_with(':') && lead.contains(COMMENT),
    }
}

/// Whether more digits follow a comment, as in `1<!--= n --> 993` or `3<!--= n -->/5`.
fn continues(after: &str) -> bool {
    after
        .strip_prefix([' ', '\u{a0}', '\u{202f}', '/', ':'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn ends_at_gap(text: &str) -> bool {
    // An apostrophe is a quote, unless it follows a letter.
    text.trim_end_matches('\'').chars().next_back().is_none_or(is_gap)
}

/// Whether a word can start after this character.
fn is_gap(c: char) -> bool {
    c == COMMENT || " ([{\"“‘«„¿¡=—→…：，、（「".contains(c)
}

/// An accent that is written after its letter.
fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}
