//! `js exercise`

use tera::{Context, context};

use super::{Show, editing};
use crate::course::{Block, Exercise};
use crate::render::data::{KindData, Tests};
use crate::render::highlight::highlight;
use crate::render::notes::annotate;
use crate::render::web;
use crate::verify::{DEFAULT_SEED, Verdict};

impl Show for Exercise {
    fn template(&self, block: &Block, verdict: Option<&Verdict>) -> (&'static str, Context) {
        let grading = verdict.and_then(|verdict| verdict.grading.as_ref());
        let (tests, notes) = (grading.map(|it| &it.tests), grading.map_or(&[][..], |it| &it.notes));
        let solution =
            self.solution.as_ref().map(|it| annotate(highlight(&it.code.text, &it.language, &[]), notes));
        let solved = self.solution.as_ref().map(|solution| web::solved(block, &self.solved, solution, notes));
        let written = self.output.as_ref().map(|output| output.code.text.trim_end());
        let wanted = grading.and_then(|it| it.output.as_deref()).or(written);
        (
            "exercise.html",
            context! { task => "exercise", solution, solved, tests, wanted, is_checked => &grading.is_some(), can_step => &block.tabs.is_empty() },
        )
    }

    fn data<'a>(&'a self, _: &'a Block, verdict: Option<&'a Verdict>) -> KindData<'a> {
        let grading = verdict.and_then(|verdict| verdict.grading.as_ref());
        KindData::Exercise {
            tests: Tests { code: self.watched_tests(), answers: grading.map_or(&[], |it| &it.answers) },
            output: self.output.as_ref().map(|output| &*output.code.text),
            mistakes: grading.map_or(&[], |it| &it.mistakes),
        }
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        let needs_marking = self.output.is_some() || !self.wrong.is_empty();
        editing(&block.program)
            .chain(["grader", "stepper"].into_iter().filter(|_| block.tabs.is_empty()))
            .chain(needs_marking.then_some("marking"))
            .collect()
    }

    /// The recorded answers of the reference were asked for with this seed.
    fn default_seed(&self) -> Option<u32> {
        Some(DEFAULT_SEED)
    }
}
