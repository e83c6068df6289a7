//! What `build`, `check` and `update` share: load a course, check it, render it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::print::Progress;
use crate::course::{Course, Lesson, Project, Selection};
use crate::diagnostic::Diagnostic;
use crate::render::{Content, Site, Theme};
use crate::verify::{Cache, Checker, Findings, Verdicts};

/// The folder that commands work on unless told otherwise.
pub const DEFAULT_DIR: &str = "lessons";

/// How programs are run.
#[derive(clap::Args)]
pub struct Effort {
    /// Run every program, even those whose result is known
    #[arg(long)]
    no_cache: bool,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// One of several equal parts of the lessons.
#[derive(Clone, Copy)]
pub struct Shard {
    /// Counted from 0.
    pub index: usize,
    pub count: usize,
}

/// How a course is to be checked.
pub struct Checking<'a> {
    pub effort: &'a Effort,
    pub shard: Shard,
    pub also_in_node: bool,
}

/// A course that has been through its checks.
pub struct Checked {
    pub course: Arc<Course>,
    verdicts: Verdicts,
    /// None for part of a course, which has no site.
    theme: Option<Result<Theme, Diagnostic>>,
}

impl Shard {
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Whether the lesson at this position in its course is in the shard.
    fn has(self, position: usize) -> bool {
        position % self.count == self.index
    }

    pub fn lessons(self, course: &Course) -> impl Iterator<Item = &Lesson> {
        course
            .lessons
            .iter()
            .zip(0..)
            .filter_map(move |(lesson, position)| self.has(position).then_some(&**lesson))
    }
}

impl<'a> Checking<'a> {
    pub fn new(effort: &'a Effort) -> Result<Self> {
        let jobs = effort.jobs.map_or(0, NonZeroUsize::get);
        rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
        Ok(Self { effort, shard: Shard::ALL, also_in_node: false })
    }

    /// Checks some or all of the lessons in `dir`, and adds to `findings`. None if its settings cannot be read.
    pub fn run(&self, dir: &Path, selection: &Selection, findings: &mut Findings) -> Result<Option<Checked>> {
        let Some(project) = findings.keep(Project::open(dir)).map(Arc::new) else { return Ok(None) };
        let cache = || if self.effort.no_cache { Cache::default() } else { Cache::open(&project.dir) };
        let (course, cache) = rayon::join(|| Course::load(project.clone(), selection), cache);
        let place = selection.paths.first().map_or_else(|| dir.to_owned(), |path| project.display(path));
        ensure!(
            !course.lessons.is_empty() || !course.diagnostics.is_empty(),
            "there are no lessons in `{}`",
            place.display()
        );

        let mut checker = Checker::new(project, Arc::new(cache));
        checker.also_in_node = self.also_in_node;
        ensure!(!self.also_in_node || checker.has_node(), "`--node` needs Node, and `node` is not on PATH");
        let ours: Vec<_> = self.shard.lessons(&course).collect();
        let progress = Progress::new(ours.iter().map(|lesson| lesson.programs.len()).sum(), "programs");
        let mut checked = checker.check_all(&ours, &|| progress.step()).into_iter();
        let reports: Vec<_> =
            (0..course.lessons.len()).map(|index| self.shard.has(index).then(|| checked.next())?).collect();
        drop(progress);
        let is_whole = selection.paths.is_empty();

        // Each error in the sources goes to one shard: its lesson's, or else the first.
        let positions: BTreeMap<_, _> =
            course.lessons.iter().map(|lesson| &lesson.source.path).zip(0..).collect();
        let is_our_error = |error: &&Diagnostic| {
            self.shard.has(positions.get(&error.span.source.path).copied().unwrap_or(0))
        };
        findings.diagnostics.extend(course.diagnostics.iter().filter(is_our_error).cloned());

        let verdicts = reports.iter().map(|report| Some(report.as_ref()?.verdicts.clone())).collect();
        reports.into_iter().flatten().for_each(|report| findings.absorb(report.findings));
        if is_whole && self.shard.count == 1 {
            checker.cache.trim(findings.summary.results());
        }
        // The workers end with the checker.
        let finish = move || { checker }.cache.save();
        let (theme, ()) = rayon::join(|| is_whole.then(|| Theme::load(&course.project)), finish);
        Ok(Some(Checked { course: Arc::new(course), verdicts, theme }))
    }
}

impl Checked {
    /// Renders every file of the site.
    pub fn render(self, findings: &mut Findings) -> Vec<(String, Content)> {
        let Some(theme) = self.theme.and_then(|theme| findings.keep(theme)) else { return Vec::new() };
        let site = Site::new(self.course, Arc::new(theme), self.verdicts);
        findings.diagnostics.extend(site.collisions());
        let rendered: Vec<_> = site
            .addresses()
            .into_par_iter()
            .filter_map(|address| Some((site.get(&address)?, address)))
            .collect();
        // Nothing needs to wait while the course is freed.
        rayon::spawn(|| drop(site));
        rendered
            .into_iter()
            .filter_map(|(content, address)| Some((address, findings.keep(content)?)))
            .collect()
    }
}

/// Sorts the paths of a command line by the DIR that each belongs to.
pub fn select(paths: &[PathBuf], drafts: bool) -> Result<Vec<(PathBuf, Selection)>> {
    let mut by_dir = BTreeMap::<PathBuf, (PathBuf, Vec<PathBuf>)>::new();
    for path in paths {
        require(path)?;
        let dir = Project::dir_of(path)?;
        // A symlinked file keeps its own name, and so its place in the course.
        let absolute = match path.file_name().filter(|_| !path.is_dir()) {
            Some(name) => dunce::canonicalize(std::path::absolute(path)?.with_file_name(""))?.join(name),
            None => dunce::canonicalize(path)?,
        };
        by_dir.entry(dunce::canonicalize(&dir)?).or_insert((dir, Vec::new())).1.push(absolute);
    }
    let selection = |(real, (dir, paths)): (PathBuf, (_, Vec<_>))| {
        (dir, Selection { paths: if paths.contains(&real) { Vec::new() } else { paths }, drafts })
    };
    Ok(by_dir.into_iter().map(selection).collect())
}

/// Fails unless the path exists.
pub fn require(path: &Path) -> Result<()> {
    let hint = if path == Path::new(DEFAULT_DIR) {
        "; name a folder, or start a project with `tickbook init`"
    } else {
        ""
    };
    path.symlink_metadata().map(drop).ok().with_context(|| format!("there is no `{}`{hint}", path.display()))
}

/// Fails unless the path is a folder.
pub fn require_folder(path: &Path) -> Result<()> {
    require(path)?;
    ensure!(path.is_dir(), "`{}` is not a folder of lessons", path.display());
    Ok(())
}
