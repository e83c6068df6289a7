//! Formulas and diagrams. They are drawn as a lesson is read, so that a mistake in one is an error with its line.

mod diagram;
mod flowchart;
mod formula;
mod mermaid;
mod sequence;
mod subset;
mod svg;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use xxhash_rust::xxh3::xxh3_128;

pub use svg::ID_PREFIX;

use crate::diagnostic::{Diagnostic, Span};

/// A formula or a diagram, ready for a page.
pub struct Figure {
    pub notation: Notation,
    /// MathML or SVG, with no script and no link.
    pub markup: String,
    /// What it says, for those who cannot see it and for search.
    pub text: String,
}

/// What a figure is written in.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub enum Notation {
    InlineTex,
    DisplayTex,
    Mermaid,
}

/// What is wrong with a figure.
#[derive(Clone)]
struct Mistake {
    /// In its own text, from 0.
    line: usize,
    message: String,
}

type Drawn = Result<Arc<Figure>, Mistake>;

/// Keeps diagrams from one run to the next, since laying one out takes far longer than reading a lesson.
pub trait Archive: Send + Sync {
    /// The markup and the text of a figure.
    fn find(&self, key: u128) -> Option<(String, String)>;
    fn keep(&self, key: u128, figure: (&str, &str));
}

/// The figures that a project has drawn, so that a save draws only those that it changed.
#[derive(Default)]
pub struct Figures {
    drawn: Mutex<HashMap<(Notation, String), Drawn>>,
    archive: OnceLock<Arc<dyn Archive>>,
}

impl Notation {
    pub fn of_fence(language: &str) -> Option<Self> {
        match language {
            "math" => Some(Self::DisplayTex),
            "mermaid" => Some(Self::Mermaid),
            _ => None,
        }
    }
}

impl Figures {
    pub fn keep_in(&self, archive: Arc<dyn Archive>) {
        self.archive.get_or_init(|| archive);
    }

    /// How many of them the archive has to hold.
    pub fn archived(&self) -> usize {
        self.drawn.lock().unwrap().keys().filter(|(notation, _)| *notation == Notation::Mermaid).count()
    }

    fn diagram(&self, source: &str) -> Result<Figure, Mistake> {
        let (key, archive) = (xxh3_128(source.as_bytes()), self.archive.get());
        if let Some((markup, text)) = archive.and_then(|archive| archive.find(key)) {
            return Ok(Figure { notation: Notation::Mermaid, markup, text });
        }
        let figure = diagram::draw(source)?;
        archive.inspect(|archive| archive.keep(key, (&figure.markup, &figure.text)));
        Ok(figure)
    }

    /// Draws `text`, which starts on `first_line` of the source of `span`.
    pub fn draw(
        &self,
        notation: Notation,
        text: &str,
        span: &Span,
        first_line: usize,
    ) -> Result<Arc<Figure>, Diagnostic> {
        let key = (notation, text.replace("\r\n", "\n"));
        let known = self.drawn.lock().unwrap().get(&key).cloned();
        let drawn = known.unwrap_or_else(|| {
            let drawn = match notation {
                Notation::Mermaid => self.diagram(&key.1),
                _ => formula::draw(&key.1, notation),
            };
            self.drawn.lock().unwrap().entry(key).or_insert(drawn.map(Arc::new)).clone()
        });
        drawn.map_err(|Mistake { line, message }| {
            let line = span.source.line(first_line + line);
            match notation {
                Notation::Mermaid => line.error(format!("this Mermaid diagram cannot be read: {message}")),
                _ => (if text.contains('\n') { &line } else { span })
                    .error(format!("this TeX formula cannot be read: {message}"))
                    .hint("correct the formula; if these are only dollar signs, write `\\$`"),
            }
        })
    }
}
