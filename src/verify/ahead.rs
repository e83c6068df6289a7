//! Runs small programs in batches before their checks, which then find the results in the cache.
//!
//! An engine is a third faster on many programs in a row than when it takes turns with the other, since the processor
//! stays warm to it. Only plain agreement is kept: whatever else happens, the program's own check runs it again.

use rayon::prelude::*;

use super::task::Task;
use super::{Checker, output};
use crate::course::{Kind, Lesson, Program};
use crate::script::Budget;

const BATCH: usize = 50;

/// A program that takes longer gains nothing from a batch, and ends it.
const SECONDS: f64 = 0.05;

pub fn run(checker: &Checker, lessons: &[&Lesson]) {
    let is_small = |program: &&Program| {
        matches!(program.kind, Kind::Run)
            && !program.is_broken
            && program.rival.is_none()
            && program.bundle.modules.is_empty()
    };
    let programs: Vec<_> = lessons.iter().flat_map(|lesson| &lesson.programs).filter(is_small).collect();
    programs.par_chunks(BATCH).for_each(|programs| {
        let tasks = programs.iter().map(|program| Task::of(program, checker.limits()));
        let is_wanted = |task: &Task| {
            task.budget.seconds >= SECONDS && task.job.is_tidy() && !output::is_known(checker, task)
        };
        let tasks: Vec<_> = tasks.filter(is_wanted).collect();
        let Some(first) = tasks.first() else { return };
        let jobs: Vec<_> = tasks.iter().map(|task| &task.job).collect();
        let agreed = checker.runner.agree_on_all(&jobs, Budget { seconds: SECONDS, ..first.budget });
        for (task, outcome) in tasks.iter().zip(agreed) {
            if let Some(outcome) = outcome {
                output::note_agreed(checker, task, &outcome);
            }
        }
    });
}
