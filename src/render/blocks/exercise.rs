//! `js exercise`

use tera::{Context, context};

use super::{Show, editing};
use crate::course::{Block, Exercise};
use crate::render::data::{KindData, Tests};
use crate::render::highlight::highlight;
use crate::render::notes::annotate;
use crate::verify::{DEFAULT_SEED, Verdict};

impl Show for Exercise {
    fn template(&self, _: &Block, verdict: Option<&Verdict>) -> (&'static str, Context) {
        let grading = verdict.and_then(|verdict| verdict.grading.as_ref());
        let (tests, notes) = (grading.map(|it| &it.tests), grading.map_or(&[][..], |it| &it.notes));
        let solution =
            self.solution.as_ref().map(|it| annotate(highlight(&it.code.text, &it.language, &[]), notes));
        ("exercise.html", context! { task => "exercise", solution, tests })
    }

    fn data<'a>(&'a self, _: &'a Block, verdict: Option<&'a Verdict>) -> KindData<'a> {
        let answers =
            verdict.and_then(|verdict| verdict.grading.as_ref()).map_or(&[][..], |found| &found.answers);
        let code = self.tests.as_ref().map_or("", |tests| &tests.module.code);
        KindData::Exercise { tests: Tests { code, answers } }
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        editing(&block.program).chain(["grader"]).collect()
    }

    /// The recorded answers of the reference were asked for with this seed.
    fn default_seed(&self) -> Option<u32> {
        Some(DEFAULT_SEED)
    }
}
