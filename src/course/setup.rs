//! What `use=` stands for: the setup blocks of a lesson, and files.

use std::path::PathBuf;

use super::info::Info;
use super::project::Reader;
use super::{Code, Fence};
use crate::diagnostic::{Diagnostic, Span};

/// The code that a program uses, in order, each piece with the file that it is if it is one.
pub type Used = Vec<(Code, Option<PathBuf>)>;

/// The `js setup` blocks of a lesson.
#[derive(Default)]
pub struct Setups(Vec<Setup>);

struct Setup {
    name: String,
    uses: Vec<String>,
    fence: Fence,
    file: Option<PathBuf>,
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
        self.0.push(Setup { name: name.into(), uses, fence: fence.clone(), file: file.clone() });
        Ok(())
    }

    /// All that the block at `span` uses. Nothing comes twice.
    pub fn gather(&self, info: &Info, span: &Span, reader: &mut Reader) -> Result<Used, Diagnostic> {
        let (mut seen, mut used) = (Vec::new(), Vec::new());
        for name in info.words("use") {
            self.append(name, span, reader, &mut seen, &mut used)?;
        }
        Ok(used)
    }

    /// Appends the code that `use=name` stands for, after what that uses in turn.
    fn append<'a>(
        &'a self,
        name: &'a str,
        span: &Span,
        reader: &mut Reader,
        seen: &mut Vec<&'a str>,
        used: &mut Used,
    ) -> Result<(), Diagnostic> {
        if seen.contains(&name) {
            return Ok(());
        }
        seen.push(name);
        if let Some(setup) = self.find(name) {
            for inner in &setup.uses {
                self.append(inner, &setup.fence.span, reader, seen, used)?;
            }
            used.push((setup.fence.code.clone(), setup.file.clone()));
            return Ok(());
        }
        let file = reader.locate(name);
        let source = reader.read(&file).map_err(|problem| match name.contains(['.', '/']) {
            true => span.error(problem),
            false => span
                .error(format!("this lesson has no setup block named `{name}`"))
                .suggest(name, self.0.iter().map(|setup| &*setup.name)),
        })?;
        used.push((Code::of_file(&source), Some(file)));
        Ok(())
    }

    fn find(&self, name: &str) -> Option<&Setup> {
        self.0.iter().find(|setup| setup.name == name)
    }
}
