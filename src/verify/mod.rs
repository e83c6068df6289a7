//! Lessons in, verdicts out.
//!
//! Each kind of block has a check in `blocks`, which plans jobs and then judges their answers. A `trial` runs jobs,
//! answers their questions to references and lets the `cache` stand in for earlier work. `explain` turns what went
//! wrong in a run into an error at the author's line.

mod answer;
mod blocks;
mod cache;
mod companions;
mod distortion;
mod explain;
mod output;
mod parity;
mod report;
mod text;
mod trial;
mod verdict;

use std::sync::Arc;

use rayon::prelude::*;

use answer::Answer;
pub use cache::Cache;
pub use report::{Findings, LessonReport, Summary};
pub use verdict::*;

use crate::compile::Artifact;
use crate::course::{Block, Conditions, Lesson, Program, Project};
use crate::reference::{Launch, References};
use crate::run::duel::Duels;
use crate::run::{Budget, Chance, Job, Runner};

/// For each lesson of a course, the verdict on each of its blocks. None while a lesson is unchecked.
pub type Verdicts = Vec<Option<Arc<[Verdict]>>>;

/// The most lessons that have their jobs settled together.
const MAX_GROUP: usize = 16;

/// The seed of a program that may use chance and names none. Builds stay the same from one to the next.
pub const DEFAULT_SEED: u32 = 1;

/// Checks the lessons of one project.
pub struct Checker {
    project: Arc<Project>,
    runner: Runner,
    duels: Duels,
    references: References,
    cache: Arc<Cache>,
    /// Whether every program is also run in Node, with Node's own console and timers.
    also_in_node: bool,
}

impl Checker {
    pub fn new(project: Arc<Project>, cache: Arc<Cache>, also_in_node: bool) -> Self {
        let (runner, duels) = (Runner::new(), Duels::default());
        Self { references: references(&project), project, runner, duels, cache, also_in_node }
    }

    pub fn has_node(&self) -> bool {
        self.runner.node_version().is_some()
    }

    /// Checks all that these lessons claim, and calls `progress` after each block.
    pub fn check(&self, lessons: &[&Lesson], progress: &(impl Fn() + Sync)) -> Vec<LessonReport> {
        let check_group = |group: &[&Lesson]| -> Vec<_> {
            let plans: Vec<Vec<_>> = group.iter().map(|lesson| self.plan(lesson)).collect();
            let mut answers = self.answer(plans.iter().flatten().flatten().cloned().collect()).into_iter();
            let mut take = |jobs: &Vec<Job>| answers.by_ref().take(jobs.len()).collect();
            let answers: Vec<Vec<_>> =
                plans.iter().map(|plan| plan.iter().map(&mut take).collect()).collect();
            group
                .par_iter()
                .zip(answers)
                .map(|(lesson, answers)| self.judge(lesson, &answers, progress))
                .collect()
        };
        let group = (lessons.len() / (4 * rayon::current_num_threads())).clamp(4, MAX_GROUP);
        lessons.par_chunks(group).with_max_len(1).flat_map_iter(check_group).collect()
    }

    /// The jobs of each block.
    fn plan(&self, lesson: &Lesson) -> Vec<Vec<Job>> {
        let plan = |block: &Block| {
            if block.is_broken { Vec::new() } else { blocks::check_of(block).plan(self, block) }
        };
        lesson.blocks.iter().map(plan).collect()
    }

    fn judge(&self, lesson: &Lesson, answers: &[Vec<Answer>], progress: &(impl Fn() + Sync)) -> LessonReport {
        let judge = |(block, answers): (&Block, &Vec<Answer>)| {
            let mut findings = Findings::default();
            let verdict = (!block.is_broken)
                .then(|| blocks::check_of(block).judge(self, block, answers, &mut findings));
            progress();
            (verdict.flatten().unwrap_or_default(), findings)
        };
        let (verdicts, parts): (Vec<_>, Vec<_>) =
            lesson.blocks.par_iter().zip(answers).with_max_len(1).map(judge).unzip();
        let mut findings = Findings::default();
        findings.summary.lessons = usize::from(!lesson.place.is_index || !lesson.blocks.is_empty());
        parts.into_iter().for_each(|part| findings.absorb(part));
        companions::check_values_after(self, String::new(), &lesson.values, &mut findings);
        LessonReport { verdicts: verdicts.into(), findings }
    }

    /// The job of running a program as its block says.
    fn job(&self, program: &Program) -> Job {
        self.job_under(program.conditions, program.artifact.clone())
    }

    /// The same for a program whose printing no page shows, and which may therefore use chance.
    fn unshown_job(&self, program: &Program) -> Job {
        self.job_under(Conditions { varies: true, ..program.conditions }, program.artifact.clone())
    }

    fn job_under(
        &self,
        Conditions { throws, varies, seed, timeout }: Conditions,
        artifact: Arc<Artifact>,
    ) -> Job {
        let limits = self.project.settings.limits;
        let chance = seed.or(varies.then_some(DEFAULT_SEED)).map_or(Chance::Forbidden, Chance::Seed);
        let seconds = timeout.unwrap_or(limits.seconds);
        let budget = Budget { seconds, memory_mb: limits.memory_mb, output_mb: limits.output_mb };
        Job { artifact, probes: Vec::new(), chance, throws, varies, budget }
    }
}

/// The references that a project's lessons can ask.
pub fn references(project: &Project) -> References {
    References::new(project.settings.references.iter().map(|(name, settings)| {
        let launch = Launch {
            command: settings.command.clone(),
            folder: project.dir.clone(),
            startup: settings.startup,
            seconds: project.settings.limits.seconds,
        };
        (name.clone(), launch)
    }))
}
