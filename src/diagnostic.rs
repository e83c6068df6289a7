//! What is wrong, and where. Diagnostics are data: only `cli` prints them.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;

/// A text file as it was read.
#[derive(Debug)]
pub struct Source {
    /// As the user would type it.
    pub path: PathBuf,
    /// Without a byte order mark, and otherwise at the same offsets as the file.
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, saved: &str) -> Arc<Self> {
        let mut text = saved.strip_prefix('\u{feff}').unwrap_or(saved).to_owned();
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        Arc::new(Self { path: path.into(), text, line_starts: OnceLock::new() })
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span { source: self.clone(), range }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, without its ending.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts().get(line.saturating_sub(1)).map_or(self.text.len(), |&start| start);
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    /// A line without its indentation.
    pub fn line(self: &Arc<Self>, line: usize) -> Span {
        let range = self.line_range(line);
        self.span(range.end - self.text[range.clone()].trim_start().len()..range.end)
    }

    pub fn toml<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Diagnostic> {
        toml::from_str(&self.text)
            .map_err(|error| self.span(error.span().unwrap_or(0..0)).error(error.message()))
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
        self.line_starts.get_or_init(|| [0].into_iter().chain(after_breaks()).collect())
    }
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// A file as a whole, when there is no text of it to show.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Source::new(path, "").span(0..0)
    }

    pub fn line(&self) -> usize {
        self.source.line_of(self.range.start)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// What must start a new line for it to stand under this span, inside the same lists and quotes.
    pub fn margin(&self) -> String {
        let before = &self.source.text[self.source.line_range(self.line()).start..self.range.start];
        let margin: String = before.chars().map(|c| if matches!(c, '>' | '\t') { c } else { ' ' }).collect();
        if margin.ends_with('>') { margin + " " } else { margin }
    }

    /// How its first line ends.
    pub fn line_ending(&self) -> &'static str {
        if self.source.text[self.source.line_range(self.line()).end..].starts_with('\r') {
            "\r\n"
        } else {
            "\n"
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details {
            span: self.clone(),
            message: message.into(),
            related: None,
            notes: Vec::new(),
            diffs: Vec::new(),
            hint: None,
            fix: None,
        }))
    }
}

/// One error in a course.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// What a diagnostic says.
#[derive(Clone, Debug)]
pub struct Details {
    pub span: Span,
    pub message: String,
    /// A second place, with what it has to do with the first.
    pub related: Option<(Span, String)>,
    pub notes: Vec<String>,
    pub diffs: Vec<Diff>,
    /// What to do about it.
    pub hint: Option<String>,
    /// How `update` mends it, if it can.
    pub fix: Option<Fix>,
}

/// Two texts that should be one, each with the name of where it came from.
#[derive(Clone, Debug)]
pub struct Diff {
    pub old: (&'static str, String),
    pub new: (&'static str, String),
}

/// A replacement of bytes in a lesson.
#[derive(Clone, Debug)]
pub struct Fix {
    pub span: Span,
    pub text: String,
    pub subject: Subject,
}

/// What a fix rewrites.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Output,
    Include,
    Value,
    Claim,
}

impl Diagnostic {
    pub fn related(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.related = Some((span.clone(), label.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn diff(mut self, old: (&'static str, &str), new: (&'static str, &str)) -> Self {
        self.diffs.push(Diff { old: (old.0, old.1.into()), new: (new.0, new.1.into()) });
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fix = Some(fix);
        self
    }

    /// Hints at the candidate that `word` is a slip for, if there is one.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(meant) => self.hint(format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

/// One line, for a command that has no report to put it in.
impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.span.source.path.display(), self.span.line(), self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// The candidate closest to `word`, if it is close enough to be what was meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    let best = candidates.into_iter().min_by_key(|candidate| distance(candidate))?;
    (distance(best) <= (word.chars().count() / 3).max(1)).then_some(best)
}
