//! Has `tsc` check the types of every TypeScript block, all in one run.
//!
//! `files` makes a file of each block, and `tsc` finds the project's compiler and runs it.

mod files;
mod tsc;

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{Checker, Findings, Note, NoteKind, lock};
use crate::course::{Block, Kind, Lesson, Program};
use crate::diagnostic::Diagnostic;
use files::Typing;
pub use tsc::{TSC, Tsc};

/// What `tsc` found.
#[derive(Clone, Deserialize, Serialize)]
pub struct TypeError {
    /// The path in the artifact of the import that it is in. None if it is in the block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    line: usize,
    code: u32,
    message: String,
}

/// The types of some lessons.
#[derive(Default)]
pub struct Types {
    /// For each lesson, the key of each of its blocks that is TypeScript.
    keys: Vec<HashMap<usize, String>>,
    /// By key. A block has none if `tsc` is not installed, and an error if it failed.
    results: HashMap<String, Result<Vec<TypeError>, String>>,
}

impl Types {
    pub fn check(checker: &Checker, lessons: &[&Lesson]) -> Self {
        let has_typescript =
            lessons.iter().flat_map(|lesson| &lesson.blocks).any(|block| typed_program(block).is_some());
        let Some(tsc) = has_typescript.then(|| Tsc::find(&checker.project)).flatten() else {
            return Self::default();
        };
        let typings: Vec<_> =
            lessons.iter().map(|lesson| files::of_lesson(lesson, &tsc, &checker.project)).collect();
        let keys = typings
            .iter()
            .map(|all| all.iter().map(|(index, typing)| (*index, typing.key.clone())).collect())
            .collect();
        let mut results = HashMap::new();
        let Some(installed) = &tsc.installed else { return Self { keys, results } };

        // Whoever waits here may find in the cache what the run before it has checked.
        let _turn = checker.tsc_turn.lock().unwrap();
        let cache_key = |typing: &Typing| checker.key((TSC, &typing.key, &installed.stamp));
        let mut unknown = Vec::new();
        for (_, typing) in typings.iter().flatten() {
            match checker.cache.get(cache_key(typing)) {
                Some(errors) => drop(results.insert(typing.key.clone(), Ok(errors))),
                None => unknown.push(typing),
            }
        }
        for (typing, result) in unknown.iter().zip(tsc.check(installed, &unknown, &checker.project)) {
            result.iter().for_each(|errors| checker.cache.put(cache_key(typing), errors));
            results.insert(typing.key.clone(), result);
        }
        Self { keys, results }
    }

    /// The errors that the block has on purpose, if its types were checked and are as it says.
    pub fn judge(
        &self,
        checker: &Checker,
        (lesson, index): (usize, usize),
        block: &Block,
        findings: &mut Findings,
    ) -> Option<Vec<Note>> {
        let (program, at) = (typed_program(block)?, &block.program.fence.span);
        let Some(key) = self.keys.get(lesson).and_then(|keys| keys.get(&index)) else {
            let needs_tsc = matches!(block.kind, Kind::Check) || block.type_errors.is_some();
            let error = at
                .error("this block is about types, but no `package.json` of the project lists `typescript`");
            findings.diagnostics.extend(
                needs_tsc.then(|| error.hint("run `npm install --save-dev typescript` in the project")),
            );
            return None;
        };
        let errors = findings.keep(match self.results.get(key) {
            Some(Ok(errors)) => {
                checker.record(TSC, key.clone(), errors);
                Ok(errors.clone())
            }
            Some(Err(problem)) => Err(at.error("`tsc` could not check this block").note(problem)),
            None => checker.stand_in(key, |_| true).ok_or_else(|| {
                let error = at.error(
                    "`package.json` lists `typescript`, but `tsc` is not installed to check this block",
                );
                error.hint(format!("install Node and run `npm install`, {}", lock::OR_RECORD))
            }),
        })?;
        let wanted: BTreeSet<_> = block.type_errors.iter().flatten().copied().collect();
        let is_wanted = |error: &&TypeError| error.file.is_none() && wanted.contains(&error.code);
        let found: BTreeSet<_> = errors.iter().filter(is_wanted).map(|error| error.code).collect();
        let missing = wanted.difference(&found).map(|code| {
            at.error(format!("`@errors` lists {code}, but `tsc` finds no such error here"))
                .hint(format!("take {code} out of that line"))
        });
        let faults: Vec<_> = errors
            .iter()
            .filter(|error| !is_wanted(error))
            .map(|error| explain(error, program))
            .chain(missing)
            .collect();
        let note = |error: &TypeError| {
            let line = error.line.saturating_sub(program.setup.len()).clamp(1, program.code.len().max(1));
            Note {
                file: None,
                line,
                kind: NoteKind::Mistyped,
                text: format!("TS{}: {}", error.code, error.message),
            }
        };
        findings.summary.type_checked += 1;
        let notes = faults.is_empty().then(|| errors.iter().map(note).collect());
        findings.diagnostics.extend(faults);
        notes
    }
}

/// The program of a block whose types are checked. An exercise's starter may be unfinished, so there it is the solution.
fn typed_program(block: &Block) -> Option<&Program> {
    let program = match &block.kind {
        Kind::Exercise(exercise) => exercise.solution.as_ref()?,
        _ => &block.program,
    };
    let is_typed =
        program.language == "ts" && !program.untyped.iter().any(|lines| lines.contains(&program.setup.len()));
    (is_typed && !block.is_broken).then_some(program)
}

fn explain(TypeError { file, line, code, message }: &TypeError, program: &Program) -> Diagnostic {
    let artifact = &program.artifact;
    let module =
        artifact.modules.iter().find(|module| Some(&module.path) == file.as_ref()).unwrap_or(&artifact.entry);
    let span =
        module.source.origin(module.source.len().min(*line)).unwrap_or_else(|| program.fence.span.clone());
    let error = span.error(format!("TS{code}: {message}"));
    match file {
        Some(_) => error.related(&program.fence.span, "this block imports it"),
        None => error.hint(format!(
            "if the lesson is about this error, make `// @errors: {code}` the block's first line"
        )),
    }
}
