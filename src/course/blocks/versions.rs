//! `input`, `output` and `diff try`, which follow any block that prints.

use super::Reading;
use crate::course::companion::fill;
use crate::course::info::Role;
use crate::course::{Code, Fence, Program, edit};
use crate::diagnostic::Diagnostic;

/// What the lesson says that a program prints, as it is written and after each try-it edit.
#[derive(Default)]
pub struct Versions {
    pub output: Option<Fence>,
    pub edits: Vec<Edit>,
}

/// A `diff try` block.
pub struct Edit {
    /// The program with the edit made. Its fence is the edit's, and so are its `throws` and `timeout`.
    pub program: Program,
    pub title: Option<String>,
    pub same: bool,
    pub diverges: bool,
    pub output: Option<Fence>,
}

impl Versions {
    /// Each version of `program` with its shown output, the original first.
    pub fn all<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (&'a Program, Option<&'a Fence>)> {
        let edited = self.edits.iter().map(|edit| (&edit.program, edit.output.as_ref()));
        [(program, self.output.as_ref())].into_iter().chain(edited)
    }

    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        let Reading { info, fence, is_broken, .. } = *reading;
        match info.role {
            Role::Input => self
                .edits
                .last_mut()
                .map_or(&mut *reading.program, |edit| &mut edit.program)
                .take_input(fence)?,
            Role::Output => {
                let slot = self.edits.last_mut().map_or(&mut self.output, |edit| &mut edit.output);
                fill(slot, fence.clone(), info.role, |fence| fence)?
            }
            Role::Try => {
                // It is added before it can fail, so that its `output` block has an owner either way.
                let mut program = reading.program.clone();
                (program.fence, program.input, program.last) = (fence.clone(), None, None);
                let edit = self.edits.push_mut(Edit {
                    program,
                    title: info.text("title").map(str::to_owned),
                    same: info.has("same"),
                    diverges: info.has("diverges"),
                    output: None,
                });
                if !is_broken {
                    edit.program = compile_edit(reading)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn compile_edit(
    Reading { info, fence, program, parts, reader, .. }: &mut Reading,
) -> Result<Program, Diagnostic> {
    let mut parts = parts.clone();
    let mut targets: Vec<&mut Code> = Vec::new();
    if let Some(path) = info.text("file") {
        let file = reader.locate(path);
        let used = parts.setup.iter_mut().find(|used| used.file.as_ref() == Some(&file));
        let imported = program.imports.files.iter().any(|(imported, _)| *imported == file);
        targets.push(match (used, imported.then(|| reader.read(&file))) {
            (Some(used), _) => &mut used.code,
            (None, Some(Ok(source))) => &mut parts.edited.insert((file, Code::of_file(&source))).1,
            _ => return Err(fence.span.error(format!("the program neither imports nor uses `{path}`"))),
        });
    } else {
        targets.extend(parts.setup.iter_mut().map(|used| &mut used.code).chain([&mut parts.code]));
        targets.extend(parts.page.iter_mut().flat_map(|page| page.html.iter_mut().chain(&mut page.css)));
    }
    let what = info.text("file").map_or_else(|| "the program".into(), |path| format!("`{path}`"));
    edit::apply(fence, &mut targets, &what)?;
    Program::compile(fence, &parts, info.conditions(&program.conditions)?, reader)
}
