//! `320<!--= points(rosa) -->`: a value in prose, and the expression that it must equal.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::pieces::{Piece, Pieces};
use super::shown::{Form, Shown};
use super::{Code, line, number};
use crate::diagnostic::{Diagnostic, Fix, Span, Subject};

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// A `<!--= expression -->` comment and the value before it.
pub struct ProseValue {
    pub expression: Code,
    /// The value, as it stands in the file.
    pub span: Span,
    shown: Shown,
    setting: Setting,
    has_word_after: bool,
}

/// What a value stands in, which decides how a new one is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Prose,
    /// Markdown's, where a bare `|` would end the cell.
    Table,
    /// An HTML block, where backticks are only text.
    Html,
}

impl Setting {
    /// The setting from this piece on.
    pub fn after(self, piece: &Piece) -> Self {
        match piece {
            Piece::Markdown(Event::Start(Tag::HtmlBlock)) => Self::Html,
            Piece::Markdown(Event::Start(Tag::TableCell)) => Self::Table,
            Piece::Markdown(Event::End(TagEnd::HtmlBlock | TagEnd::TableCell)) => Self::Prose,
            _ => self,
        }
    }
}

/// What follows the `=`, if `html` starts as a value comment does. An editor may have changed its dashes.
pub fn expression(html: &str) -> Option<&str> {
    let rest = html.strip_prefix("<!")?.trim_start_matches(['-', '–', '—']);
    // `<!-- ==== Part two ==== -->` is an ordinary comment.
    let spaced = || rest.trim_start().strip_prefix('=').filter(|rest| !rest.starts_with(['=', '>']));
    rest.strip_prefix('=').or_else(spaced)
}

impl ProseValue {
    /// Reads the comment at `span`, given the pieces before and after it.
    pub fn parse(
        comment: &str,
        span: &Span,
        (before, after): (&Pieces, &Pieces),
        setting: Setting,
    ) -> Result<Self, Diagnostic> {
        let expression =
            expression(comment).unwrap_or_default().trim_end_matches("-->").trim().trim_end_matches(';');
        let expression = if setting == Setting::Table { &expression.replace("\\|", "|") } else { expression };
        if expression.is_empty() {
            return Err(span
                .error("this comment has no expression")
                .hint("write it as in `5<!--= body.length -->`"));
        }
        let after = line::after(after);
        let shown = Shown::read(before, &after, &span.source.text).ok_or_else(|| {
            span.error("there is no value for this comment to check")
                .hint("put it straight after a number, a word or a code span, on the same line and inside any quotes or brackets")
        })?;
        let has_more_digits =
            after.strip_prefix(['.', ',']).unwrap_or(&after).starts_with(|c: char| c.is_ascii_digit());
        if shown.form == Form::Number && shown.unit.is_empty() && has_more_digits {
            return Err(span
                .error("this comment stands in the middle of a number")
                .hint("put it after the last digit"));
        }
        let expression = Code::new(expression, &span.source, span.line());
        let has_word_after = after.trim_start().starts_with(char::is_alphabetic);
        Ok(Self { expression, span: span.source.span(shown.range.clone()), shown, setting, has_word_after })
    }

    /// Compares it with what its expression gave: `kind` is as `typeof` says, and `text` as `console.log` prints.
    pub fn compare(&self, kind: &str, text: &str) -> Result<(), Diagnostic> {
        let shown = &self.shown;
        let equals = |number: String| number == text || kind == "number" && number::equal(&number, text);
        if shown.text == text || shown.ends_phrase(text) || number::plain(&shown.text).is_some_and(equals) {
            return Ok(());
        }
        let expression = self.expression.text.trim();
        let value = if text.is_empty() { "an empty string" } else { text };
        let error = self.span.error(format!("the text says {}, but `{expression}` is {value}", shown.text));
        // These are slips in the expression far more often than they are what the author wants to say.
        if matches!(text, "undefined" | "NaN" | "") || kind == "function" || text.contains('\n') {
            return Err(error.hint("check the expression"));
        }
        if let Some(reason) = self.reason_to_keep(text) {
            let error = error.note(format!("`tickbook update` leaves it alone, since {reason}"));
            return Err(error.hint(self.advice(kind)));
        }
        let fix = Fix { span: self.span.clone(), text: self.written_like(text), subject: Subject::Value };
        Err(error.hint("if the program is right, `tickbook update` rewrites the value").fix(fix))
    }

    /// How to write a value that `update` cannot mend.
    fn advice(&self, kind: &str) -> String {
        let code = if self.setting == Setting::Html { "`<code>` and `</code>`" } else { "backticks" };
        match (kind, self.shown.form) {
            ("number", Form::Word) => {
                "put the comment straight after the number, as in `5<!--= n --> cells`".into()
            }
            ("number", Form::Number) => format!(
                "make the expression give it as the text writes it, as `.toFixed(2)` or `/ 1000` do, or put the whole value in {code}"
            ),
            _ => {
                format!("put the whole value in {code}, or make the expression give it as the text writes it")
            }
        }
    }

    /// Why putting `text` in its place might change a true sentence, or leave a part of the old value behind.
    fn reason_to_keep(&self, text: &str) -> Option<&'static str> {
        let Shown { form, stands_alone, is_marked, .. } = self.shown;
        let is_number = number::plain(text).is_some();
        match form {
            Form::CodeSpan | Form::CodeElement => None,
            Form::Compound if self.shown.text.ends_with(|c: char| c.is_ascii_digit()) => {
                Some("its last digits may be only the end of a number or a date")
            }
            _ if !stands_alone => Some("the text beside it may be a part of the value"),
            Form::Number if is_number => {
                self.may_mean(text).then_some("it may be the same number, written in another way")
            }
            Form::Word if is_number => Some("it is a word and the value is a number"),
            Form::Word if self.shown.text.to_lowercase() == text.to_lowercase() => {
                Some("only their capitals differ")
            }
            Form::Word if is_word(text) => None,
            _ if is_marked => None,
            _ => Some("it is not clear where the value starts"),
        }
    }

    /// Whether it may be another way to write a number, as `50%` is for 0.5, `minus 5` for -5 and `1.993` for 1993.
    fn may_mean(&self, text: &str) -> bool {
        let Shown { text: shown, unit, is_marked, .. } = &self.shown;
        let swapped = shown.replace('.', "").replace(',', ".");
        let is_swapped = shown.rsplit_once(['.', ',']).is_some_and(|(_, last)| last.len() == 3)
            && number::equal(&swapped, text);
        let is_negated =
            || number::plain(shown).is_some_and(|shown| number::equal(&format!("-{shown}"), text));
        let is_fraction = || {
            let value = |number: &str| number.parse::<f64>().unwrap_or(f64::NAN);
            unit.contains('%') && (value(shown) - value(text) * 100.0).abs() < 1.0
        };
        is_swapped
            || !is_marked && is_negated()
            || is_fraction()
            || number::plain(shown)
                .is_some_and(|shown| number::may_stand_for(&shown, text, self.has_word_after))
    }

    /// `text` in the style of the value that it replaces, and in a form that reads back as itself.
    fn written_like(&self, text: &str) -> String {
        let is_number = number::start(text) == Some(0);
        match self.shown.form {
            Form::Number if number::plain(text).is_some_and(|plain| plain == text) => {
                let Shown { text: old, lead, unit, .. } = &self.shown;
                let is_padded = old.ends_with('0') || lead.ends_with(CURRENCIES) || unit.contains(CURRENCIES);
                number::written_like(
                    old,
                    &if is_padded { number::padded_like(old, text) } else { text.into() },
                )
            }
            Form::Number | Form::Word if is_number || is_word(text) => text.into(),
            Form::CodeElement => as_html(text),
            _ if self.setting == Setting::Html => format!("<code>{}</code>", as_html(text)),
            _ if self.setting == Setting::Table => code_span(&text.replace('|', "\\|")),
            _ => code_span(text),
        }
    }
}

fn is_word(text: &str) -> bool {
    text.split('_').all(|part| !part.is_empty() && part.chars().all(char::is_alphanumeric))
}

fn code_span(text: &str) -> String {
    let ticks = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let pad = if text.contains('`') || text.starts_with(' ') && text.ends_with(' ') { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// Text in which neither HTML nor Markdown finds any markup.
fn as_html(text: &str) -> String {
    let character =
        |c: char| if "&<>*_[`\\|~".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    text.chars().map(character).collect()
}
