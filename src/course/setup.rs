//! What `use=` stands for: the setup blocks of a lesson, and files.

use std::path::PathBuf;

use super::imports::language_of;
use super::info::Info;
use super::project::{Reader, normalize, relative};
use super::{Code, Fence};
use crate::compile::Language;
use crate::diagnostic::{Diagnostic, Span};

/// A piece of code that a program uses.
#[derive(Clone)]
pub struct Used {
    /// The name of its setup block, or the whole path of its file.
    pub name: String,
    pub code: Code,
    /// The file that it comes from, if it does.
    pub file: Option<PathBuf>,
    pub language: Language,
}

/// The `js setup` blocks of a lesson.
#[derive(Default)]
pub struct Setups(Vec<Setup>);

struct Setup {
    name: String,
    uses: Vec<String>,
    fence: Fence,
    file: Option<PathBuf>,
    language: Language,
}

impl Setups {
    pub fn add(&mut self, info: &Info, fence: &Fence, file: &Option<PathBuf>) -> Result<(), Diagnostic> {
        let name = info
            .text("name")
            .ok_or_else(|| fence.span.error("a setup block needs a name, as in `name=board`"))?;
        if let Some(first) = self.find(name) {
            let error = fence.span.error(format!("there are two setup blocks named `{name}`"));
            return Err(error.related(&first.fence.span, "the first"));
        }
        let uses = info.words("use").map(str::to_owned).collect();
        self.0.push(Setup {
            name: name.into(),
            uses,
            fence: fence.clone(),
            file: file.clone(),
            language: info.dialect(),
        });
        Ok(())
    }

    /// All that the block at `span` uses, after the `defaults`. Nothing comes twice, or again if it was `used_before`.
    pub fn gather(
        &self,
        (defaults, info): (&str, &Info),
        span: &Span,
        used_before: &[String],
        reader: &mut Reader,
    ) -> Result<Vec<Used>, Diagnostic> {
        let (mut seen, mut used) = (used_before.to_vec(), Vec::new());
        for name in defaults.split_whitespace() {
            let from_lesson = relative(&normalize(&reader.project.dir.join(name)), &reader.folder);
            let appended = self.append(
                self.find(name).map_or(&from_lesson, |_| name),
                span,
                reader,
                &mut seen,
                &mut used,
            );
            appended.map_err(|error| error.note(format!("`use` in the defaults names `{name}`")))?;
        }
        for name in info.words("use") {
            self.append(name, span, reader, &mut seen, &mut used)?;
        }
        Ok(used)
    }

    /// Appends the code that `use=name` stands for, after what that uses in turn.
    fn append(
        &self,
        name: &str,
        span: &Span,
        reader: &mut Reader,
        seen: &mut Vec<String>,
        used: &mut Vec<Used>,
    ) -> Result<(), Diagnostic> {
        let (setup, file) = (self.find(name), reader.locate(name));
        let key = setup.map_or_else(|| file.to_string_lossy().into(), |_| name.to_owned());
        if seen.contains(&key) {
            return Ok(());
        }
        seen.push(key.clone());
        if let Some(Setup { uses, fence, file, language, .. }) = setup {
            for inner in uses {
                self.append(inner, &fence.span, reader, seen, used)?;
            }
            used.push(Used { name: key, code: fence.code.clone(), file: file.clone(), language: *language });
            return Ok(());
        }
        let source = reader.read(&file).map_err(|problem| match name.contains(['.', '/']) {
            true => span.error(problem),
            false => span
                .error(format!("this lesson has no setup block named `{name}`"))
                .suggest(name, self.0.iter().map(|setup| &*setup.name)),
        })?;
        let language = language_of(&file).filter(|language| *language != Language::Json).unwrap_or_default();
        used.push(Used { name: key, code: Code::of_file(&source), file: Some(file), language });
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&Setup> {
        self.0.iter().find(|setup| setup.name == name)
    }
}
