//! Formulas and diagrams. They are drawn as a lesson is read, so that a mistake in one is an error with its line.

mod diagram;
mod flowchart;
mod formula;
mod mermaid;
mod sequence;
mod svg;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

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

/// The figures that a project has drawn, so that a save draws only those that it changed.
#[derive(Default)]
pub struct Figures(Mutex<HashMap<(Notation, String), Drawn>>);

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
    /// Draws `text`, which starts on `first_line` of the source of `span`.
    pub fn draw(
        &self,
        notation: Notation,
        text: &str,
        span: &Span,
        first_line: usize,
    ) -> Result<Arc<Figure>, Diagnostic> {
        let key = (notation, text.replace("\r\n", "\n"));
        let known = self.0.lock().unwrap().get(&key).cloned();
        let drawn = known.unwrap_or_else(|| {
            let drawn = match notation {
                Notation::Mermaid => diagram::draw(&key.1),
                _ => formula::draw(&key.1, notation),
            };
            self.0.lock().unwrap().entry(key).or_insert(drawn.map(Arc::new)).clone()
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
