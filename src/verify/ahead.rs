//! Cheaper ways to run programs, tried before their checks, which then find the results in the cache.
//!
//! Only plain agreement between the embedded engines is kept. Whatever else happens, a program's own check runs it
//! again, so nothing here reports an error.

use rayon::prelude::*;

use super::task::Task;
use super::{Checker, credit, output};
use crate::course::{Fence, Kind, Lesson, Program};
use crate::script::{Budget, Role};

const BATCH: usize = 50;

/// A program that takes longer gains nothing from a batch, and ends it.
const SECONDS: f64 = 0.05;

/// Parts what a program prints from what its reference block does.
const MARK: &str = "\0reference\0";

/// Runs small programs in batches, which spares the engines most of their set-up.
pub fn in_batches(checker: &Checker, lessons: &[&Lesson]) {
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
            task.budget.seconds >= SECONDS && task.job.is_lone_script() && !output::is_known(checker, task)
        };
        let tasks: Vec<_> = tasks.filter(is_wanted).collect();
        let Some(first) = tasks.first() else { return };
        let scripts = tasks.iter().map(|task| &*task.job.code).collect();
        let agreed = checker.runner.agree_on_all(scripts, Budget { seconds: SECONDS, ..first.budget });
        for (task, printed) in tasks.iter().zip(agreed) {
            if let Some(printed) = printed {
                output::note_agreed(checker, task, &printed);
            }
        }
    });
}

/// A reference block runs after its program, so one run can tell what both print.
pub fn with_reference(checker: &Checker, program: &Task, block: &Fence) {
    if program.job.throws || output::is_known(checker, program) {
        return;
    }
    let task = program.clone().followed_by(Role::Reference, block);
    let mut both = program.clone().followed_by(Role::Both, block).with_input(MARK.into());
    // A program that never ends should not be waited for twice.
    both.budget.seconds /= 5.0;
    let _ = checker.remember(&task, output::REFERENCE, |trial| {
        let settled = trial.complete(&both)?;
        let parts: Vec<_> = settled.outcome.output.split(MARK).collect();
        let (&[printed, answered], false) = (&parts[..], settled.by_node) else {
            return Err(block.span.error("this is left to a run of its own"));
        };
        output::note_agreed(checker, program, printed);
        credit::trace(trial, &task, answered)
    });
}
