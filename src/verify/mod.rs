//! A course in, verdicts out: runs what each lesson claims, with one file for each kind of check.
//!
//! A `task` is one job with the places that its lines came from. Checks run tasks through a `trial`, which
//! answers their questions to references and lets the `cache` stand in for work that was done before.

mod ahead;
mod bot;
mod cache;
mod credit;
mod exercise;
mod output;
mod parity;
mod puzzle;
mod report;
mod stage;
mod task;
mod text;
mod trial;
mod value;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

pub use cache::Cache;
pub use report::{Findings, LessonReport, Summary};
use task::Task;
pub use verdict::*;

use crate::course::{Kind, Lesson, Program, Project};
use crate::reference::{Launch, References};
use crate::script::Runner;

/// For each lesson of a course, the verdict on each of its programs. None while a lesson is unchecked.
pub type Verdicts = Vec<Option<Arc<[Verdict]>>>;

/// How many lessons share their batches.
const GROUP: usize = 5;

/// Checks the lessons of one project.
pub struct Checker {
    project: Arc<Project>,
    runner: Runner,
    references: References,
    pub cache: Arc<Cache>,
    /// Whether every program is also run in plain Node.
    pub also_in_node: bool,
}

impl Checker {
    pub fn new(project: Arc<Project>, cache: Arc<Cache>) -> Self {
        Self {
            references: references(&project),
            project,
            runner: Runner::default(),
            cache,
            also_in_node: false,
        }
    }

    pub fn has_node(&self) -> bool {
        self.runner.node().is_some()
    }

    /// Checks several lessons, sooner than one after another would.
    pub fn check_all(&self, lessons: &[&Lesson], progress: &(impl Fn() + Sync)) -> Vec<LessonReport> {
        let check = |group: &[&Lesson]| -> Vec<_> {
            ahead::in_batches(self, group);
            group.par_iter().map(|lesson| self.check(lesson, progress)).collect()
        };
        lessons.par_chunks(GROUP).with_max_len(1).flat_map_iter(check).collect()
    }

    /// Checks all that a lesson claims, and calls `progress` after each program.
    pub fn check(&self, lesson: &Lesson, progress: &(impl Fn() + Sync)) -> LessonReport {
        let check = |program| {
            let checked = self.check_program(program);
            progress();
            checked
        };
        let (verdicts, parts): (Vec<_>, Vec<_>) = lesson.programs.par_iter().map(check).unzip();
        let mut findings = Findings::default();
        findings.summary.lessons = usize::from(!lesson.place.is_index || !lesson.programs.is_empty());
        parts.into_iter().for_each(|part| findings.absorb(part));
        value::check(self, None, &lesson.values, &mut findings);
        LessonReport { verdicts: verdicts.into(), findings }
    }

    fn check_program(&self, program: &Program) -> (Verdict, Findings) {
        let mut verdict = Verdict::default();
        let mut findings = Findings::default();
        // What depends on a program that fails would only repeat its error.
        let holds = !program.is_broken
            && match program.kind {
                Kind::Run => {
                    if let Some(block) = &program.reference {
                        ahead::with_reference(self, &Task::of(program, self.limits()), block);
                    }
                    verdict.output = output::check_program(self, program, &mut findings);
                    verdict.output.is_some()
                }
                Kind::Exercise => {
                    findings.summary.exercises += 1;
                    verdict.exercise = findings.keep(exercise::check(self, program));
                    verdict.exercise.is_some()
                }
                Kind::Play => findings.keep(stage::check_play(self, program)).is_some(),
                Kind::Widget => findings.keep(stage::check_widget(self, program)).is_some(),
            };
        if holds {
            self.check_companions(program, &mut verdict, &mut findings);
        }
        verdict.edits.resize(program.edits.len(), None);
        (verdict, findings)
    }

    fn check_companions(&self, program: &Program, verdict: &mut Verdict, findings: &mut Findings) {
        for block in &program.parity {
            if findings.keep(parity::check(self, program, block)).is_none() {
                return findings.withhold_fixes();
            }
            findings.summary.parity_cases += block.cases;
            verdict.parity.push((block.game.clone(), block.cases));
        }
        if let Some(original) = &verdict.output {
            let check = |edit| {
                if let Some(block) = &program.reference {
                    ahead::with_reference(self, &Task::of_edit(edit, self.limits()), block);
                }
                let mut findings = Findings::default();
                (output::check_edit(self, program, edit, original, &mut findings), findings)
            };
            let parts: Vec<_>;
            (verdict.edits, parts) = program.edits.par_iter().map(check).unzip();
            parts.into_iter().for_each(|part| findings.absorb(part));
            findings.keep(puzzle::check(self, program, original));
        }
        verdict.replay = program
            .replay
            .as_ref()
            .and_then(|block| findings.keep(stage::record_replay(self, program, block)));
        value::check(self, Some(program), &program.values, findings);
    }
}

/// The references that a project's lessons can ask.
pub fn references(project: &Project) -> References {
    References::new(project.settings.references.iter().map(|(name, settings)| {
        let launch = Launch {
            command: settings.command.clone(),
            folder: project.dir.clone(),
            startup: Duration::from_secs_f64(settings.startup),
            patience: Duration::from_secs_f64(project.settings.limits.seconds),
        };
        (name.clone(), launch)
    }))
}
