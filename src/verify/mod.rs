//! Lessons in, verdicts out.
//!
//! Each kind of block has a check in `blocks`, which plans jobs and then judges their answers. A `trial` runs jobs,
//! answers their questions to references and lets the `cache` stand in for earlier work. `explain` turns what went
//! wrong in a run into an error at the author's line. `claims` judges comments and `types` asks `tsc`. The `lock` stands in
//! for outside programs that are not installed.

mod answer;
mod blocks;
mod cache;
mod claims;
mod companions;
mod distortion;
mod explain;
mod lock;
mod output;
mod parity;
mod recorded;
mod report;
mod text;
mod trial;
mod types;
mod verdict;

use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use answer::Answer;
pub use cache::Cache;
pub use lock::{LOCK_FILE, Lock};
use lock::{Needed, Record};
pub use report::{Findings, LessonReport, Summary};
use types::{TSC, Tsc, Types};
pub use verdict::*;

use crate::compile::Artifact;
use crate::course::{Block, Conditions, Lesson, Program, Project};
use crate::diagnostic::Span;
use crate::reference::{Launch, References};
use crate::run::command::Commands;
use crate::run::duel::Duels;
use crate::run::{Budget, Chance, Job, Runner, Stage};

/// For each lesson of a course, the verdict on each of its blocks. None while a lesson is unchecked.
pub type Verdicts = Vec<Option<Arc<[Verdict]>>>;

/// The most lessons that have their jobs settled together.
const MAX_GROUP: usize = 16;

/// The seed of a program that may use chance and names none. Builds stay the same from one to the next.
pub const DEFAULT_SEED: u32 = 1;

/// Checks the lessons of one project.
#[derive(Clone)]
pub struct Checker {
    project: Arc<Project>,
    runner: Arc<Runner>,
    duels: Arc<Duels>,
    commands: Arc<Commands>,
    references: Arc<References>,
    cache: Arc<Cache>,
    pub lock: Arc<Lock>,
    tsc_turn: Arc<Mutex<()>>,
    /// What the work so far has for the lock, or took from it.
    records: Arc<Mutex<Vec<Record>>>,
    /// Whether every program is also run in Node, with Node's own console and timers.
    also_in_node: bool,
    /// Whether small changes to each solution must fail its exercise.
    tries_mutants: bool,
}

impl Checker {
    pub fn new(project: Arc<Project>, cache: Arc<Cache>, also_in_node: bool, tries_mutants: bool) -> Self {
        let (runner, commands) = (Arc::new(Runner::new()), Arc::new(Commands::new(project.dir.clone())));
        let (references, lock) = (Arc::new(references(&project)), Arc::new(Lock::open(&project.dir)));
        let (duels, records, tsc_turn) = Default::default();
        Self {
            project,
            runner,
            duels,
            commands,
            references,
            cache,
            lock,
            tsc_turn,
            records,
            also_in_node,
            tries_mutants,
        }
    }

    /// Whether the program that has this name in the lock is installed.
    pub fn has_tool(&self, tool: &str) -> bool {
        match tool {
            recorded::NODE => self.has_node(),
            recorded::BROWSER => self.runner.browser.is_usable(),
            TSC => Tsc::find(&self.project).is_none_or(|tsc| tsc.installed.is_some()),
            _ => {
                self.project.settings.runner(tool).is_none_or(|runner| self.commands.find(&runner).is_some())
            }
        }
    }

    pub fn has_node(&self) -> bool {
        self.runner.node_version().is_some()
    }

    /// Has `tsc` check these lessons in one run, so that checking each of them later finds its types in the cache.
    pub fn check_types(&self, lessons: &[&Lesson]) {
        Types::check(self, lessons);
    }

    /// Checks all that these lessons claim, and calls `progress` after each block.
    pub fn check(&self, lessons: &[&Lesson], progress: &(impl Fn() + Sync)) -> Vec<LessonReport> {
        let settle_group = |group: &[&Lesson]| -> Vec<Vec<Vec<_>>> {
            let plans: Vec<Vec<_>> = group.iter().map(|lesson| self.plan(lesson)).collect();
            let counts: Vec<Vec<_>> = plans.iter().map(|plan| plan.iter().map(Vec::len).collect()).collect();
            let mut answers = self.settle(plans.into_iter().flatten().flatten().collect()).into_iter();
            let mut take = |count: &usize| answers.by_ref().take(*count).collect();
            counts.iter().map(|plan| plan.iter().map(&mut take).collect()).collect()
        };
        let check_group = |group: &[&Lesson]| -> Vec<_> {
            let answers = group.par_iter().zip(settle_group(group));
            answers.map(|(lesson, answers)| self.judge(lesson, answers, progress)).collect()
        };
        let check_programs = || {
            let groups = groups(lessons, rayon::current_num_threads());
            groups.into_par_iter().with_max_len(1).flat_map_iter(check_group).collect::<Vec<_>>()
        };
        let (types, judged) = rayon::join(|| Types::check(self, lessons), check_programs);

        let report =
            |(position, (lesson, (mut verdicts, mut findings))): (usize, (&&Lesson, (Vec<Verdict>, _)))| {
                for (index, block) in lesson.blocks.iter().enumerate() {
                    verdicts[index].types = self.recording(
                        lesson,
                        &block.program.fence.span,
                        &mut findings,
                        |checker, findings| types.judge(checker, (position, index), block, findings),
                    );
                }
                LessonReport { verdicts: verdicts.into(), findings }
            };
        lessons.iter().zip(judged).enumerate().map(report).collect()
    }

    /// The jobs of each block.
    fn plan(&self, lesson: &Lesson) -> Vec<Vec<Job>> {
        let plan = |block: &Block| {
            if block.is_broken { Vec::new() } else { blocks::check_of(block).plan(self, block) }
        };
        lesson.blocks.iter().map(plan).collect()
    }

    fn judge(
        &self,
        lesson: &Lesson,
        answers: Vec<Vec<Answer>>,
        progress: &(impl Fn() + Sync),
    ) -> (Vec<Verdict>, Findings) {
        let judge = |(block, answers): (&Block, Vec<Answer>)| {
            let mut findings = Findings::default();
            let verdict =
                self.recording(lesson, &block.program.fence.span, &mut findings, |checker, findings| {
                    let answers: Vec<_> =
                        answers.into_iter().map(|answer| checker.with_lock(answer)).collect();
                    (!block.is_broken)
                        .then(|| blocks::check_of(block).judge(checker, block, &answers, findings))?
                });
            progress();
            (verdict.unwrap_or_default(), findings)
        };
        let (verdicts, parts): (Vec<_>, Vec<_>) =
            lesson.blocks.par_iter().zip(answers).with_max_len(1).map(judge).unzip();
        let mut findings = Findings::default();
        parts.into_iter().for_each(|part| findings.absorb(part));
        if let Some(first) = lesson.values.first() {
            self.recording(lesson, &first.prose.span, &mut findings, |checker, findings| {
                companions::check_values_after(checker, String::new(), &lesson.values, findings)
            });
        }
        (verdicts, findings)
    }

    /// Does `work`, and adds the records that it made or used to the findings.
    fn recording<T>(
        &self,
        lesson: &Lesson,
        at: &Span,
        findings: &mut Findings,
        work: impl FnOnce(&Self, &mut Findings) -> T,
    ) -> T {
        let checker = self.with_own_records();
        let result = work(&checker, findings);
        for record in checker.take_records() {
            findings.summary.recorded += usize::from(record.stood_in);
            findings.records.push(Needed { lesson: lesson.place.path.clone(), at: at.clone(), record });
        }
        result
    }

    fn with_own_records(&self) -> Self {
        Self { records: Arc::default(), ..self.clone() }
    }

    fn take_records(&self) -> Vec<Record> {
        std::mem::take(&mut self.records.lock().unwrap())
    }

    /// The job of running a program as its block says.
    fn job(&self, program: &Program) -> Job {
        let stage = |it: &Conditions| Stage {
            probes: Vec::new(),
            chance: chance(it),
            throws: it.throws,
            varies: it.varies,
            input: it.input.clone(),
        };
        Job {
            earlier: program.earlier.iter().map(stage).collect(),
            ..self.job_under(&program.conditions, program.artifact.clone())
        }
    }

    /// The same for a program whose printing no page shows, and which may therefore use chance.
    fn unshown_job(&self, program: &Program) -> Job {
        self.job_under(&Conditions { varies: true, ..program.conditions.clone() }, program.artifact.clone())
    }

    fn job_under(&self, conditions: &Conditions, artifact: Arc<Artifact>) -> Job {
        let (Conditions { throws, varies, timeout, input, .. }, limits) =
            (conditions.clone(), self.project.settings.limits);
        let seconds = timeout.unwrap_or(limits.seconds);
        let budget = Budget { seconds, memory_mb: limits.memory_mb, output_mb: limits.output_mb };
        let (probes, earlier) = Default::default();
        let browser = artifact.page.as_ref().and_then(|_| self.runner.browser.stamp()).map(str::to_owned);
        Job {
            artifact,
            probes,
            chance: chance(conditions),
            throws,
            varies,
            input,
            budget,
            earlier,
            shift: 0,
            browser,
        }
    }
}

/// Groups of nearly one size and, if there are enough, as many for each thread, so that the threads end together.
fn groups<T>(all: &[T], threads: usize) -> Vec<&[T]> {
    let count = match all.len().div_ceil((all.len() / (4 * threads)).clamp(4, MAX_GROUP)) {
        few if few < threads => few,
        many => many.next_multiple_of(threads),
    };
    (0..count).map(|index| &all[index * all.len() / count..(index + 1) * all.len() / count]).collect()
}

fn chance(conditions: &Conditions) -> Chance {
    conditions.seed.or(conditions.varies.then_some(DEFAULT_SEED)).map_or(Chance::Forbidden, Chance::Seed)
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

#[cfg(test)]
mod tests {
    #[test]
    fn groups_hold_each_lesson_once_and_differ_by_at_most_one() {
        for (count, threads) in (0..300).flat_map(|count| [1, 2, 3, 16, 64].map(|threads| (count, threads))) {
            let all = Vec::from_iter(0..count);
            let groups = super::groups(&all, threads);
            assert_eq!(groups.concat(), all);
            let fair = count / groups.len().max(1);
            assert!(groups.iter().all(|group| (fair.max(1)..=fair + 1).contains(&group.len())));
            assert!(groups.iter().all(|group| group.len() <= super::MAX_GROUP));
        }
    }
}
