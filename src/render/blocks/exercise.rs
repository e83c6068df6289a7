//! `js exercise`

use tera::{Context, context};

use super::{EDITING, Show};
use crate::course::{Block, Exercise};
use crate::render::data::{KindData, Tests};
use crate::render::highlight::highlight;
use crate::verify::{DEFAULT_SEED, Verdict};

impl Show for Exercise {
    fn template(&self, _: &Block, verdict: Option<&Verdict>) -> (&'static str, Context) {
        let solution = self.solution.as_ref().map(|solution| highlight(&solution.code.text, "js", &[]));
        let tests = verdict.and_then(|verdict| Some(&verdict.grading.as_ref()?.tests));
        ("exercise.html", context! { task => "exercise", solution, tests })
    }

    fn data<'a>(&'a self, _: &'a Block, verdict: Option<&'a Verdict>) -> KindData<'a> {
        let answers =
            verdict.and_then(|verdict| verdict.grading.as_ref()).map_or(&[][..], |found| &found.answers);
        let code = self.tests.as_ref().map_or("", |tests| &tests.module.code.text);
        KindData::Exercise { tests: Tests { code, answers } }
    }

    fn parts(&self, _: &Block) -> Vec<&'static str> {
        EDITING.into_iter().chain(["grader"]).collect()
    }

    /// The recorded answers of the reference were asked for with this seed.
    fn default_seed(&self) -> Option<u32> {
        Some(DEFAULT_SEED)
    }
}
