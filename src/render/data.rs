//! What a page's script needs to run its programs. `site/page/data.ts` holds the other end of these types.

use std::collections::HashMap;

use serde::Serialize;

use super::badge::{Badges, Shown};
use crate::course::{Bundle, Conditions, Kind, Lesson, Program, Puzzle, Rival};
use crate::verify::{Exchange, Verdict};

/// The programs of one lesson.
#[derive(Default, Serialize)]
pub struct Data<'a> {
    /// Each text once, however many programs share it.
    pub sources: Vec<&'a str>,
    pub programs: Vec<ProgramData<'a>>,
    #[serde(skip)]
    numbers: HashMap<&'a str, usize>,
}

#[derive(Serialize)]
pub struct ProgramData<'a> {
    /// The program as written, then as each of its try-it edits leaves it.
    pub versions: Vec<Version<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<Tests<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blanks: Option<Blanks<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<&'a Rival>,
}

/// One state of a program's code.
#[derive(Serialize)]
pub struct Version<'a> {
    /// Its imports by path, each after what it imports; then `setup`, if it has any; then `main`.
    pub files: Vec<(&'a str, usize)>,
    /// Where its imports resolve from.
    path: &'a str,
    module: bool,
    throws: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Shown>,
}

#[derive(Serialize)]
struct Tests<'a> {
    code: &'a str,
    answers: &'a [Exchange],
}

#[derive(Serialize)]
struct Blanks<'a> {
    /// In UTF-16 units, as JavaScript counts.
    gaps: Vec<[usize; 2]>,
    decoys: &'a [String],
}

impl<'a> Data<'a> {
    pub fn new(lesson: &'a Lesson, verdicts: Option<&'a [Verdict]>, badges: &Badges) -> Self {
        let mut data = Self::default();
        for (index, program) in lesson.programs.iter().enumerate() {
            let program = data.program(program, verdicts.and_then(|verdicts| verdicts.get(index)), badges);
            data.programs.push(program);
        }
        data
    }

    fn program(
        &mut self,
        program: &'a Program,
        verdict: Option<&'a Verdict>,
        badges: &Badges,
    ) -> ProgramData<'a> {
        let seconds = badges.settings.limits.seconds;
        let mut own = self.version(&program.bundle, program.conditions, seconds);
        match program.kind {
            Kind::Run => {
                let found = verdict.and_then(|verdict| verdict.output.as_ref());
                own.output = Some(badges.output(found, program.output.as_ref(), program.conditions));
            }
            // The recorded answers of the reference were asked for with this seed.
            Kind::Exercise => own.seed = own.seed.or(Some(1)),
            _ => {}
        }
        let mut versions = vec![own];
        for (index, edit) in program.edits.iter().enumerate() {
            let found = verdict.and_then(|verdict| verdict.edits.get(index)?.as_ref());
            let output = Some(badges.output(found, edit.output.as_ref(), edit.conditions));
            versions.push(Version { output, ..self.version(&edit.bundle, edit.conditions, seconds) });
        }
        let answers =
            verdict.and_then(|verdict| verdict.exercise.as_ref()).map_or(&[][..], |found| &found.answers);
        let tests = program.tests.as_ref().map(|tests| Tests { code: &tests.code.text, answers });
        ProgramData { versions, tests, blanks: blanks(program), rival: program.rival.as_ref() }
    }

    fn version(&mut self, bundle: &'a Bundle, conditions: Conditions, seconds: f64) -> Version<'a> {
        let imports = bundle.modules.iter().map(|module| (&*module.path, &*module.code.text));
        let setup = Some(("setup", &*bundle.setup.text)).filter(|(_, text)| !text.is_empty());
        let files = imports.chain(setup).chain([("main", &*bundle.code.text)]);
        Version {
            files: files.map(|(name, text)| (name, self.number(text))).collect(),
            path: &bundle.main.path,
            module: bundle.is_module,
            throws: conditions.throws,
            seed: conditions.seed,
            seconds: conditions.timeout.unwrap_or(seconds),
            output: None,
        }
    }

    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.sources.push(text);
            self.sources.len() - 1
        })
    }
}

fn blanks(program: &Program) -> Option<Blanks<'_>> {
    let Some(Puzzle::Blanks { gaps, decoys }) = &program.puzzle else { return None };
    let units = |offset: usize| program.bundle.code.text[..offset].encode_utf16().count();
    Some(Blanks { gaps: gaps.iter().map(|gap| [units(gap.start), units(gap.end)]).collect(), decoys })
}
