//! Takes one piece of code through the steps that make JavaScript of it.

use super::claims::{self, Claim};
use super::{Code, Syntax, sequel, typescript};
use crate::diagnostic::Span;

/// What a piece of code is written in.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Language {
    #[default]
    JavaScript,
    TypeScript,
    Json,
}

/// How a piece of code is to be read.
#[derive(Clone, Copy, Default)]
pub struct Form {
    pub language: Language,
    /// The byte from which its comments may be claims.
    pub claims_from: Option<usize>,
    /// How many programs it goes on from.
    pub depth: usize,
    /// Which of the scripts in a page's HTML it is, counted from 1. Otherwise 0.
    pub script: usize,
}

/// A piece of code as JavaScript, with its imports still to resolve.
#[derive(Clone)]
pub struct Compiled {
    pub source: Code,
    pub code: String,
    /// For each line of `code`, its line in the source. Empty if they are the same.
    pub lines: Vec<u32>,
    /// Of `code`.
    pub syntax: Syntax,
    pub claims: Vec<Claim>,
    /// What TypeScript imports in its source, each with whether the import says `type`. Some of it is not in `code`.
    pub specifiers: Vec<(String, bool)>,
}

impl Compiled {
    /// A syntax error ends up in `syntax`.
    pub fn new(source: Code, form: Form) -> Self {
        let (code, lines, claims, specifiers) = (source.text.clone(), Vec::new(), Vec::new(), Vec::new());
        let mut compiled = Self { source, code, lines, syntax: Syntax::default(), claims, specifiers };
        compiled.syntax = compiled.take_steps(form).unwrap_or_else(|error| {
            compiled.code.clone_from(&compiled.source.text);
            Syntax { error: Some(error), ..Syntax::default() }
        });
        compiled
    }

    /// Where the line that holds this byte of `code` was written.
    pub fn origin_of(&self, offset: usize) -> Option<Span> {
        let index = self.code.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.lines.get(index).or(self.lines.last()).map_or(index + 1, |&line| line as usize);
        self.source.origin(line.min(self.source.len()))
    }

    /// The error has its offset in the source.
    fn take_steps(
        &mut self,
        Form { language, claims_from, depth, script }: Form,
    ) -> Result<Syntax, (usize, String)> {
        if let Some((code, found)) =
            claims_from.and_then(|from| claims::watch(&self.code, language, from, depth + script))
        {
            (self.code, self.claims) =
                (code, found.into_iter().map(|claim| Claim { script, ..claim }).collect());
        }
        match language {
            Language::JavaScript => {}
            Language::TypeScript => {
                (self.code, self.lines, self.specifiers) = typescript::strip(&self.code)
                    .map_err(|(at, message)| (self.start_of_line(line_of(&self.code, at)), message))?;
            }
            Language::Json => {
                serde_json::from_str::<serde::de::IgnoredAny>(&self.code).map_err(|error| {
                    (self.start_of_line(error.line()), format!("this is not JSON: {error}"))
                })?;
                self.code = format!("export default JSON.parse({});\n", serde_json::Value::from(&*self.code));
            }
        }
        let syntax = Syntax::of(&self.code);
        if depth == 0 || !syntax.is_module || syntax.error.is_some() {
            return Ok(syntax);
        }
        self.code = sequel::without_declarations(&self.code);
        Ok(Syntax { is_module: true, ..Syntax::of(&self.code) })
    }

    fn start_of_line(&self, line: usize) -> usize {
        self.source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
