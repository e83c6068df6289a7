//! `becomes=`: an exercise whose answer takes the place of a file in the course's games.

use std::path::PathBuf;

use crate::compile::{Language, exports};
use crate::course::imports::language_of;
use crate::course::info::Info;
use crate::course::project::Reader;
use crate::course::{Code, Fence, Program};
use crate::diagnostic::Diagnostic;

/// The file that is an exercise's solution.
pub struct Becomes {
    pub file: PathBuf,
    /// Its path as the lesson has it.
    pub written: String,
    pub code: Code,
    /// The names that it exports, which an answer must export too.
    pub exports: Vec<String>,
}

impl Becomes {
    /// Reads the file that a block names, if it names one.
    pub(super) fn read(info: &Info, fence: &Fence, reader: &mut Reader) -> Result<Option<Self>, Diagnostic> {
        let Some(written) = info.text("becomes") else { return Ok(None) };
        let (file, at) = (reader.locate(written), &fence.span);
        let source = reader.read(&file).map_err(|problem| at.error(problem))?;
        match language_of(&file) {
            Some(language) if language == info.dialect() => {}
            None | Some(Language::Json) => {
                return Err(at.error(format!("`{written}` is not a `.js`, `.mjs` or `.ts` file")));
            }
            Some(language) => {
                let meant = if language == Language::TypeScript { "ts" } else { "js" };
                let error = at.error(format!("this exercise is not in the language of `{written}`"));
                return Err(error.hint(format!("write `{meant} exercise`")));
            }
        }
        let code = Code::of_file(&source);
        let exports = exports(&code.text, info.dialect()).unwrap_or_default();
        Ok(Some(Self { file, written: written.into(), code, exports }))
    }

    /// Makes sure that a completed starter could stand where the file does.
    pub(super) fn check_starter(&self, starter: &Program, solution: &Program) -> Result<(), Diagnostic> {
        let (Self { written, exports: wanted, .. }, at) = (self, &starter.fence.span);
        if wanted.is_empty() {
            let error = at.error(format!("`{written}` exports nothing, so no game could use an answer"));
            return Err(error.hint("export what the exercise is about"));
        }
        let (own, its) = (&starter.imports, &solution.imports);
        let files = own.files.iter().filter(|(file, _)| its.files.iter().all(|(other, _)| other != file));
        let packages = own.packages.keys().filter(|name| !its.packages.contains_key(*name));
        if let Some(extra) = files.map(|(_, path)| path).chain(packages).next() {
            let error = at.error(format!("the starter imports `{extra}`, and `{written}` does not"));
            return Err(error.hint(
                "a game has only what the file imports; put what the tests need in a setup block, and name it in `use=`",
            ));
        }
        // A starter with a syntax error may be meant to have one, and then its exports cannot be read.
        let found = exports(&starter.code.text, starter.form().language).filter(|found| found != wanted);
        found.map_or(Ok(()), |found| {
            Err(at
                .error(format!("the starter does not export the same names as `{written}`"))
                .diff(("file", &(wanted.join("\n") + "\n")), ("starter", &(found.join("\n") + "\n")))
                .hint("an answer takes the place of the whole file, so the starter needs all of its exports"))
        })
    }
}
