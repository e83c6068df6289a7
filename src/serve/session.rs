//! Keeps a course in memory, and brings it up to date after each change. The text is published at once, and again
//! with its verdicts when they come.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use tokio::sync::watch::Sender;

use super::Snapshot;
use super::inbox::{Inbox, Message};
use super::queue::{Queue, Ticket};
use super::renames::Renames;
use super::watch::Watcher;
use crate::course::{Course, Lesson, Project, SETTINGS_FILE, Selection, is_summary};
use crate::diagnostic::Diagnostic;
use crate::driver::{Driver, Edition, Options};
use crate::render::Theme;
use crate::verify::{Findings, LOCK_FILE};

pub struct Session {
    /// DIR as it was typed, and as the watcher names it.
    typed: PathBuf,
    dir: PathBuf,
    inbox: Inbox,
    watcher: Watcher,
    queue: Queue,
    snapshots: Sender<Arc<Snapshot>>,
    announce: fn(Findings),

    /// The last that loaded. An error in the settings or the theme leaves the pages as they were.
    loaded: Option<Loaded>,
    settings_error: Option<Diagnostic>,
    theme: Option<Arc<Theme>>,
    theme_error: Option<Diagnostic>,
    assets: u64,
    renames: Renames,
    /// Whether anything was loaded anew since the checks were last announced.
    has_news: bool,
}

struct Loaded {
    course: Arc<Course>,
    driver: Arc<Driver>,
    /// One for each lesson.
    tickets: Vec<Arc<Ticket>>,
}

impl Session {
    pub fn start(
        typed: &Path,
        poll: bool,
        snapshots: Sender<Arc<Snapshot>>,
        announce: fn(Findings),
    ) -> Result<Self> {
        let dir = dunce::canonicalize(typed)?;
        let (changes, inbox) = Inbox::new();
        let verdicts = changes.clone();
        let mut session = Self {
            typed: typed.into(),
            inbox,
            watcher: Watcher::new(poll, dir.clone(), move |paths| {
                drop(changes.send(Message::Changed(paths)))
            })?,
            queue: Queue::new(move || drop(verdicts.send(Message::Checked)))?,
            snapshots,
            announce,
            loaded: None,
            settings_error: None,
            theme: None,
            theme_error: None,
            // Pages that outlived an earlier server cannot know what changed in between.
            assets: UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            renames: Renames::default(),
            has_news: true,
            dir,
        };
        session.update(vec![session.dir.clone()])?;
        Ok(session)
    }

    pub fn run(mut self) -> Result<()> {
        loop {
            let changed = self.inbox.gather(|| self.is_checking(), |path| self.looks_half_saved(path));
            if changed.is_empty() { self.publish() } else { self.update(changed)? }
        }
    }

    fn looks_half_saved(&self, path: &Path) -> bool {
        !path.metadata().is_ok_and(|found| found.len() > 0 || found.is_dir())
            && self.lessons().any(|lesson| lesson.reads.iter().any(|read| read == path))
    }

    fn update(&mut self, mut changed: Vec<PathBuf>) -> Result<()> {
        self.watcher.forget(&changed);
        changed.extend(self.renew_watches()?);
        // A lesson may now read from a folder that was not watched while it did so.
        while !changed.is_empty() {
            self.reload(&changed);
            self.publish();
            changed = self.renew_watches()?;
        }
        Ok(())
    }

    fn renew_watches(&mut self) -> Result<Vec<PathBuf>> {
        let course = self.loaded.as_ref().map(|loaded| &loaded.course);
        let mut trees = vec![self.dir.clone()];
        trees.extend(course.iter().flat_map(|course| reference_paths(&course.project)));
        let reads = course.iter().flat_map(|course| course.lessons.iter().flat_map(|lesson| &lesson.reads));
        self.watcher.watch(&trees, reads.chain(course.iter().flat_map(|course| course.files.values())))
    }

    fn reload(&mut self, changed: &[PathBuf]) {
        let touches = |path: &Path| changed.iter().any(|change| path.starts_with(change));
        let mut old = self.loaded.take();
        let before = old.as_ref().map(|old| old.course.clone());
        let restart = |old: &Loaded| match is_reference_touched(&old.driver.project, changed) {
            true => Arc::new(old.driver.restarted()),
            false => old.driver.clone(),
        };
        let mut driver = old.as_ref().map(restart);
        if [SETTINGS_FILE, LOCK_FILE].iter().any(|name| touches(&self.dir.join(name))) {
            let opened = Driver::open(&self.typed, Options::default());
            self.settings_error = opened.as_ref().err().cloned();
            self.has_news = true;
            if let Ok(opened) = opened {
                (driver, old) = (Some(Arc::new(opened)), None);
            }
        }
        let Some(driver) = driver else { return };
        let project = &driver.project;

        let theme = self.dir.join("theme");
        if old.is_none() || touches(&theme) || changed.iter().any(|change| change.starts_with(&theme)) {
            let loaded = Theme::load(project);
            self.theme_error = loaded.as_ref().err().cloned();
            self.theme = loaded.ok().map(Arc::new).or(self.theme.take());
            self.assets += 1;
            self.has_news = true;
        }

        let known: HashMap<_, _> = old
            .iter()
            .flat_map(|old| &old.tickets)
            .map(|ticket| (&ticket.lesson.place.file, ticket))
            .collect();
        let course =
            Course::reload(project.clone(), &Selection { drafts: true, ..Selection::default() }, |place| {
                // What a lesson could not find may be any new file.
                let is_current = |lesson: &&Arc<Lesson>| {
                    lesson.place == *place
                        && lesson.diagnostics.is_empty()
                        && !lesson.reads.iter().any(|read| touches(read))
                };
                known.get(&place.file).map(|ticket| &ticket.lesson).filter(is_current).cloned()
            });
        self.assets += u64::from(course.files.values().any(|file| touches(file)));
        if changed.iter().any(|change| is_summary(change)) {
            self.assets += 1;
            self.has_news = true;
        }

        if let Some(before) = before {
            self.renames.note(&before.lessons, &course.lessons);
        }

        let course = Arc::new(course);
        if old.is_none() {
            self.queue.prepare(&driver, &course);
        }
        let is_same_driver = old.as_ref().is_some_and(|old| Arc::ptr_eq(&old.driver, &driver));
        self.has_news |= known.len() != course.lessons.len();
        let ticket = |lesson: &Arc<Lesson>| match known.get(&lesson.place.file) {
            Some(&ticket) if is_same_driver && Arc::ptr_eq(&ticket.lesson, lesson) => ticket.clone(),
            _ => {
                self.has_news = true;
                self.queue.start(&driver, lesson)
            }
        };
        let tickets = course.lessons.iter().map(ticket).collect();
        self.loaded = Some(Loaded { course, driver, tickets });
    }

    fn publish(&mut self) {
        // Asked first, since a check that ends meanwhile has no report in this edition.
        let is_checking = self.is_checking();
        let (site, mut findings) = self.loaded.as_ref().map_or_else(Default::default, |loaded| {
            let reports: Vec<_> = loaded.tickets.iter().map(|ticket| ticket.report()).collect();
            let Edition { site, findings, .. } =
                loaded.driver.assemble(loaded.course.clone(), self.theme.clone(), &reports);
            (site.map(Arc::new), findings)
        });
        findings.diagnostics.extend(self.settings_error.iter().chain(&self.theme_error).cloned());
        findings.sort();
        let (errors, moved) = (findings.diagnostics.clone(), self.renames.moved.clone());
        self.snapshots.send_replace(Arc::new(Snapshot { site, errors, assets: self.assets, moved }));
        if !is_checking && std::mem::take(&mut self.has_news) {
            self.loaded.iter().for_each(|loaded| loaded.driver.save_cache(Some(&findings.summary)));
            (self.announce)(findings);
        }
    }

    fn is_checking(&self) -> bool {
        self.loaded.iter().flat_map(|loaded| &loaded.tickets).any(|ticket| ticket.report().is_none())
    }

    fn lessons(&self) -> impl Iterator<Item = &Arc<Lesson>> {
        self.loaded.iter().flat_map(|loaded| &loaded.course.lessons)
    }
}

/// The `watch` paths of a project's references.
fn reference_paths(project: &Project) -> impl Iterator<Item = PathBuf> {
    let paths = project.settings.references.values().flat_map(|reference| &reference.watch);
    paths
        .map(|path| project.dir.join(path))
        .map(|path| dunce::canonicalize(&path).unwrap_or_else(|_| crate::course::normalize(&path)))
}

/// What a reference's own compiler writes does not count, or starting it would start it again.
fn is_reference_touched(project: &Project, changed: &[PathBuf]) -> bool {
    let is_product = |name: &std::ffi::OsStr| {
        name.to_str().is_some_and(|name| {
            name.starts_with('.') || matches!(name, "target" | "node_modules" | "__pycache__")
        })
    };
    reference_paths(project).any(|watched| {
        changed.iter().any(|change| {
            watched.starts_with(change)
                || change.strip_prefix(&watched).is_ok_and(|rest| !rest.iter().any(is_product))
        })
    })
}
