//! Text with its source map: it remembers where each of its lines came from.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Source, Span};

/// Whole lines, each ending in `\n`, which may come from several files.
#[derive(Clone, Default)]
pub struct Code {
    pub text: String,
    origins: Vec<(Arc<Source>, usize)>,
}

impl Code {
    /// Text that stands in `source` from `first_line` on.
    pub fn new(text: &str, source: &Arc<Source>, first_line: usize) -> Self {
        let mut code = Self { text: String::with_capacity(text.len() + 1), origins: Vec::new() };
        for (index, line) in text.lines().enumerate() {
            code.push(line, (source.clone(), first_line + index));
        }
        code
    }

    /// Text of tickbook's own, which no author wrote.
    pub fn generated(text: String) -> Self {
        Self { text, origins: Vec::new() }
    }

    pub fn of_file(source: &Arc<Source>) -> Self {
        Self::new(&source.text, source, 1)
    }

    /// How many lines it has.
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Where its line of this number, counted from 1, was written.
    pub fn origin(&self, line: usize) -> Option<Span> {
        let (source, line) = self.origins.get(line.checked_sub(1)?)?;
        Some(source.line(*line))
    }

    /// Where the line that holds this byte was written.
    pub fn origin_of(&self, offset: usize) -> Option<Span> {
        let breaks =
            self.text.as_bytes()[..offset.min(self.text.len())].iter().filter(|&&byte| byte == b'\n');
        self.origin((breaks.count() + 1).min(self.len()))
    }

    /// Where these bytes were written. What a list or a quote puts before its lines is not in the text, so each end is
    /// measured from the end of its line.
    pub fn span_of(&self, range: Range<usize>) -> Option<Span> {
        let place = |offset: usize| {
            let line = self.origin_of(offset)?;
            let rest = self.text[offset..].find('\n').unwrap_or(0);
            Some((line.range.end.checked_sub(rest)?, line.source))
        };
        let ((start, source), (end, _)) = (place(range.start)?, place(range.end)?);
        source.text.get(start..end).map(|_| source.span(start..end))
    }

    pub fn append(&mut self, other: &Self) {
        self.text += &other.text;
        self.origins.extend_from_slice(&other.origins);
    }

    /// The lines to which `change`, given each with its index, gives a text.
    pub fn filter_map<'a>(&'a self, mut change: impl FnMut(usize, &'a str) -> Option<&'a str>) -> Self {
        let mut code = Self::default();
        for (index, (line, origin)) in self.text.split_terminator('\n').zip(&self.origins).enumerate() {
            if let Some(line) = change(index, line) {
                code.push(line, origin.clone());
            }
        }
        code
    }

    /// `text` alone, on the lines and at the place where it would stand if it began at the byte `at`.
    pub fn only(&self, at: usize, text: &str) -> Self {
        let before = &self.text[..at];
        let (breaks, column) =
            (before.matches('\n').count(), at - before.rfind('\n').map_or(0, |end| end + 1));
        let rest = self.text.get(at + text.len()..).and_then(|rest| rest.find('\n')).unwrap_or(0);
        let text = format!("{}{:column$}{text}{:rest$}\n", "\n".repeat(breaks), "", "");
        Self { origins: self.origins.iter().take(text.matches('\n').count()).cloned().collect(), text }
    }

    /// The lines at these indices.
    pub fn slice(&self, lines: Range<usize>) -> Self {
        self.filter_map(|index, line| lines.contains(&index).then_some(line))
    }

    fn push(&mut self, line: &str, origin: (Arc<Source>, usize)) {
        self.text += line;
        self.text.push('\n');
        self.origins.push(origin);
    }
}
