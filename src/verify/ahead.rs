//! Runs small programs in batches before their checks, which then find the results in the cache.
//!
//! A batch spares the engines most of their set-up, and keeps the processor warm to each. Only plain agreement is
//! kept: whatever else happens, the program's own check runs it again.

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
