//! Changes to a text, which are gathered in any order and then made at once.

use oxc_span::Span;

const REPORT: &str = "/*<*/";

#[derive(Default)]
pub struct Splices(Vec<Splice>);

struct Splice {
    span: Span,
    /// Orders the changes at one place.
    rank: i64,
    text: String,
}

impl Splices {
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.0.push(Splice { span, rank: i64::MAX, text: text.into() });
    }

    /// Puts text on both sides of a span. Of two pairs around the same span, the first is the outer one.
    pub fn surround(&mut self, span: Span, before: String, after: String) {
        let depth = (i64::from(u32::MAX - span.size()) << 24) + self.0.len() as i64 + 1;
        self.0.push(Splice { span: Span::empty(span.start), rank: depth, text: before });
        self.0.push(Splice { span: Span::empty(span.end), rank: -depth, text: after });
    }

    /// The same, between marks by which the runtime can take the text out again.
    pub fn report(&mut self, span: Span, before: String, after: String) {
        self.surround(span, format!("{REPORT}{before}/*>*/"), format!("{REPORT}{after}/*>*/"));
    }

    /// Every line keeps its number. A change inside replaced text is dropped.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|splice| (splice.span.start, splice.rank, std::cmp::Reverse(splice.span.end)));
        let (mut changed, mut copied) = (String::with_capacity(text.len()), 0);
        for Splice { span, text: added, .. } in self.0 {
            let Some(before) = text.get(copied..span.start as usize) else { continue };
            // Straight after a slash, the mark would make a comment of the rest of the line. A form feed
            // keeps them apart, and is taken out with the mark.
            let is_after_slash = added.starts_with(REPORT) && text[..span.start as usize].ends_with('/');
            let gap = if is_after_slash { "\x0c" } else { "" };
            changed.extend([before, gap, &added].into_iter().chain(span.source_text(text).matches('\n')));
            copied = span.end as usize;
        }
        changed + &text[copied..]
    }
}
