//! Takes a project through the stages. `build`, `check` and `update` do so once, and `serve` after every save.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::course::{Course, Lesson, Project, Selection};
use crate::diagnostic::Diagnostic;
use crate::render::{Content, Site, Theme, introductions};
use crate::verify::{Cache, Checker, Findings, LessonReport, Summary};

/// How lessons are checked.
#[derive(Clone, Copy)]
pub struct Options {
    pub uses_cache: bool,
    /// Whether every program is also run in Node, with Node's own console and timers.
    pub also_in_node: bool,
    /// Whether small changes to each solution must fail its exercise.
    pub tries_mutants: bool,
    pub shard: Shard,
    pub lock: LockUse,
}

/// What is done with the lock, besides letting it stand in for programs that are not installed.
#[derive(Clone, Copy)]
pub enum LockUse {
    Read,
    /// Records that are missing or outdated are errors.
    Audit,
    /// The edition has its new text.
    Rewrite,
}

/// One of several equal parts of the lessons.
#[derive(Clone, Copy)]
pub struct Shard {
    /// Counted from 0.
    pub index: usize,
    pub count: usize,
}

/// Hears how far a check has come.
pub trait Progress: Sync {
    fn start(blocks: usize) -> Self;
    fn step(&self);
}

/// One project, with the processes and the cache that check it.
pub struct Driver {
    pub project: Arc<Project>,
    options: Options,
    cache: Arc<Cache>,
    checker: Checker,
}

/// A course as it stands after its checks so far.
pub struct Edition {
    pub course: Arc<Course>,
    /// None without a theme, as for a part of a course.
    pub site: Option<Site>,
    pub findings: Findings,
    /// What the lock should say, if it was to be rewritten and there is or needs to be one.
    pub lock: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            uses_cache: true,
            also_in_node: false,
            tries_mutants: false,
            shard: Shard { index: 0, count: 1 },
            lock: LockUse::Read,
        }
    }
}

impl Shard {
    /// Whether the lesson at this position in its course is in the shard.
    fn has(self, position: usize) -> bool {
        position % self.count == self.index
    }

    pub fn lessons(self, course: &Course) -> impl Iterator<Item = &Lesson> {
        course.lessons.iter().skip(self.index).step_by(self.count).map(|lesson| &**lesson)
    }
}

impl Driver {
    /// Fails if the settings cannot be read.
    pub fn open(dir: &Path, options: Options) -> Result<Self, Diagnostic> {
        let project = Arc::new(Project::open(dir)?);
        let cache = if options.uses_cache { Cache::open(&project.dir) } else { Cache::default() };
        Ok(Self::new(project, Arc::new(cache), options))
    }

    /// A driver for the same project, whose references start anew.
    pub fn restarted(&self) -> Self {
        Self::new(self.project.clone(), self.cache.clone(), self.options)
    }

    fn new(project: Arc<Project>, cache: Arc<Cache>, options: Options) -> Self {
        project.figures.keep_in(cache.clone());
        let checker =
            Checker::new(project.clone(), cache.clone(), options.also_in_node, options.tries_mutants);
        Self { project, options, cache, checker }
    }

    /// Takes some or all of the lessons through every stage.
    pub fn run<P: Progress>(self, selection: &Selection) -> Result<Edition> {
        let Self { project, options: Options { shard, also_in_node, .. }, checker, .. } = &self;
        let course = Arc::new(Course::load(project.clone(), selection));
        let place = project.display(selection.paths.first().unwrap_or(&project.dir));
        let is_empty = course.lessons.is_empty() && course.diagnostics.is_empty();
        ensure!(!is_empty, "there are no lessons in `{}`", place.display());
        ensure!(!also_in_node || checker.has_node(), "`--node` needs Node, and `node` is not on PATH");

        let ours: Vec<_> = shard.lessons(&course).collect();
        let progress = P::start(ours.iter().map(|lesson| lesson.blocks.len()).sum());
        let is_whole = selection.paths.is_empty();
        let load_theme = || (is_whole && shard.index == 0).then(|| Theme::load(project));
        let (checked, theme) = rayon::join(|| self.check(&ours, &|| progress.step()), load_theme);
        drop(progress);

        let mut checked = checked.iter();
        let reports: Vec<_> =
            (0..course.lessons.len()).map(|index| shard.has(index).then(|| checked.next())?).collect();
        let theme_error = theme.as_ref().and_then(|theme| theme.as_ref().err().cloned());
        let mut edition = self.assemble(course, theme.and_then(Result::ok).map(Arc::new), &reports);
        edition.findings.diagnostics.extend(theme_error);
        let records = &edition.findings.records;
        match self.options.lock {
            LockUse::Read => {}
            LockUse::Audit => edition.findings.diagnostics.extend(checker.lock.audit(records)),
            LockUse::Rewrite => edition.lock = self.rewrite_lock(&edition),
        }
        self.save_cache((is_whole && shard.count == 1).then_some(&edition.findings.summary));
        Ok(edition)
    }

    /// Checks all that these lessons claim, and calls `progress` after each block.
    pub fn check(&self, lessons: &[&Lesson], progress: &(impl Fn() + Sync)) -> Vec<LessonReport> {
        self.checker.check(lessons, progress)
    }

    /// Does ahead of time what is cheaper for a whole course than lesson by lesson.
    pub fn prepare(&self, course: &Course) {
        self.checker.check_types(&Vec::from_iter(self.options.shard.lessons(course)));
    }

    /// Puts a course together with the report on each of its lessons that has one.
    pub fn assemble(
        &self,
        course: Arc<Course>,
        theme: Option<Arc<Theme>>,
        reports: &[Option<&LessonReport>],
    ) -> Edition {
        // Each error in the sources goes to one shard: its lesson's, or else the first.
        let positions: HashMap<_, _> =
            course.lessons.iter().map(|lesson| &lesson.source.path).zip(0..).collect();
        let is_ours = |error: &&Diagnostic| {
            self.options.shard.has(positions.get(&error.span.source.path).copied().unwrap_or(0))
        };
        let mut findings = Findings::default();
        findings.diagnostics.extend(course.diagnostics.iter().filter(is_ours).cloned());
        reports.iter().flatten().for_each(|report| findings.absorb(report.findings.clone()));
        let checked =
            course.lessons.iter().zip(reports).filter_map(|(lesson, report)| report.and(Some(&**lesson)));
        findings.summary.lessons = {
            let introduces = introductions(&course);
            checked.filter(|lesson| !introduces(lesson) || !lesson.blocks.is_empty()).count()
        };

        let verdicts = reports.iter().map(|report| report.map(|report| report.verdicts.clone())).collect();
        let site = theme.map(|theme| Site::new(course.clone(), theme, verdicts));
        findings.diagnostics.extend(site.iter().flat_map(Site::collisions));
        Edition { course, site, findings, lock: None }
    }

    /// An old record goes if its lesson has, or if that was checked whole with the program at hand and did not need it.
    fn rewrite_lock(&self, Edition { course, findings, .. }: &Edition) -> Option<String> {
        let whole = course.lessons.iter().filter(|lesson| lesson.blocks.iter().all(|block| !block.is_broken));
        let visited: HashSet<_> = whole.map(|lesson| &*lesson.place.path).collect();
        let keeps = |lesson: &str, tool: &str| {
            self.project.dir.join(lesson).exists()
                && !(visited.contains(lesson) && self.checker.has_tool(tool))
        };
        let lock = &self.checker.lock;
        Some(lock.rewritten(&findings.records, keeps)).filter(|text| lock.exists || !text.is_empty())
    }

    /// With the summary of the `whole` course, results that it can no longer need are dropped first.
    pub fn save_cache(&self, whole: Option<&Summary>) {
        whole.inspect(|summary| self.cache.trim(summary.results() + self.project.figures.archived()));
        self.cache.save();
    }
}

impl Edition {
    /// For a command that is about to end. Freeing the course would take a while, so it is left to the system.
    pub fn into_findings(self) -> Findings {
        let Self { course, site, findings, .. } = self;
        std::mem::forget((course, site));
        findings
    }

    /// Renders every file of the site, and adds any error of its templates to the findings.
    pub fn render(&mut self) -> Vec<(String, Content)> {
        let Some(site) = &self.site else { return Vec::new() };
        let render = |address: String| Some((site.get(&address)?, address));
        let rendered: Vec<_> = site.addresses().into_par_iter().with_max_len(1).filter_map(render).collect();
        rendered
            .into_iter()
            .filter_map(|(content, address)| Some((address, self.findings.keep(content)?)))
            .collect()
    }
}
