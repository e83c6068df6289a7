//! Tells when anything that the build read has changed.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Watches folders, since editors often save by putting a new file in the place of the old.
pub struct Watcher {
    inner: Box<dyn notify::Watcher>,
    folders: BTreeMap<PathBuf, RecursiveMode>,
    /// Errors after which some changes would go unseen for good.
    failures: Receiver<notify::Error>,
}

impl Watcher {
    /// Calls `changed` with paths at or under which something changed. If events were lost, that is `everything`.
    pub fn new(
        poll: bool,
        everything: PathBuf,
        changed: impl Fn(Vec<PathBuf>) + Send + 'static,
    ) -> Result<Self> {
        let (failed, failures) = mpsc::channel();
        let handler = handler(everything, changed, failed);
        let inner: Box<dyn notify::Watcher> = match poll {
            true => Box::new(PollWatcher::new(handler, Config::default().with_poll_interval(POLL_INTERVAL))?),
            false => Box::new(
                <RecommendedWatcher as notify::Watcher>::new(handler, Config::default()).context(ADVICE)?,
            ),
        };
        Ok(Self { inner, folders: BTreeMap::new(), failures })
    }

    /// Watches all of `trees` and each of `files`, whether or not they exist yet. Gives the folders that were not
    /// watched until now, in which something may have changed unseen.
    pub fn watch<'a>(
        &mut self,
        trees: &'a [PathBuf],
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Vec<PathBuf>> {
        if let Ok(failure) = self.failures.try_recv() {
            return Err(failure).context(ADVICE);
        }
        let is_covered = |path: &Path| trees.iter().any(|tree| path.starts_with(tree) && path != tree);
        let around =
            |path: &Path| path.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned);
        let outer = files.chain(trees).filter(|path| !is_covered(path)).filter_map(|path| around(path));
        let mut wanted: BTreeMap<_, _> = outer.map(|folder| (folder, RecursiveMode::NonRecursive)).collect();
        let trees = trees.iter().filter(|tree| tree.is_dir() && !is_covered(tree));
        wanted.extend(trees.map(|tree| (tree.clone(), RecursiveMode::Recursive)));

        self.unwatch(|folder, mode| wanted.get(folder) != Some(&mode));
        wanted.retain(|folder, _| !self.folders.contains_key(folder));
        for (folder, mode) in &wanted {
            match self.inner.watch(folder, *mode) {
                Ok(()) => drop(self.folders.insert(folder.clone(), *mode)),
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(error).context(ADVICE);
                }
                // It has just gone, which is an event in the folder around it.
                Err(_) => {}
            }
        }
        Ok(wanted.into_keys().filter(|folder| self.folders.contains_key(folder)).collect())
    }

    /// Drops the watches on folders that may have been replaced, as `git checkout` does. `watch` renews them.
    pub fn forget(&mut self, replaced: &[PathBuf]) {
        self.unwatch(|folder, _| replaced.iter().any(|path| folder.starts_with(path)));
    }

    fn unwatch(&mut self, mut is_stale: impl FnMut(&PathBuf, RecursiveMode) -> bool) {
        for (folder, _) in self.folders.extract_if(.., |folder, mode| is_stale(folder, *mode)) {
            let _ = self.inner.unwatch(&folder);
        }
    }
}

fn handler(
    everything: PathBuf,
    changed: impl Fn(Vec<PathBuf>),
    failures: Sender<notify::Error>,
) -> impl FnMut(notify::Result<Event>) {
    let mut seen = HashSet::new();
    move |event| match event {
        Ok(event) if event.need_rescan() => changed(vec![everything.clone()]),
        // Reading is an event too, and the build would wake itself.
        Ok(Event { kind: EventKind::Access(access), .. })
            if access != AccessKind::Close(AccessMode::Write) => {}
        // Windows reports a folder along with each file that is saved in it, and all its lessons would be read again.
        Ok(Event { kind: EventKind::Modify(ModifyKind::Any), paths, .. })
            if paths.iter().all(|path| path.is_dir()) => {}
        Ok(event) => changed(event.paths),
        // Polling repeats an error at every round, for as long as its cause is there.
        Err(error) if !seen.insert(error.to_string()) => {}
        // Events may have been lost. Reading everything again finds them, and reports what cannot be read.
        Err(error) => {
            if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) {
                let _ = failures.send(error);
            }
            changed(vec![everything.clone()]);
        }
    }
}

const ADVICE: &str = "cannot watch the files; `--poll` works without the system's help";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_whose_files_have_changed_is_no_change_itself() {
        let (folder, (changed, changes)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let mut handle = handler("lessons".into(), |paths| changed.send(paths).unwrap(), mpsc::channel().0);
        let file = folder.path().join("a.md");
        for path in [folder.path(), &file] {
            handle(Ok(Event::new(EventKind::Modify(ModifyKind::Any)).add_path(path.into())));
        }
        assert_eq!(changes.try_iter().collect::<Vec<_>>(), [[file]]);
    }

    #[test]
    fn an_error_reloads_everything_once_and_running_out_of_watches_stops_the_server() {
        let ((changed, changes), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let mut handle = handler("lessons".into(), |paths| changed.send(paths).unwrap(), failed);
        let mut watcher =
            Watcher { inner: Box::new(notify::NullWatcher), folders: BTreeMap::new(), failures };

        handle(Err(notify::Error::generic("lost")));
        handle(Err(notify::Error::generic("lost")));
        assert_eq!(changes.try_iter().collect::<Vec<_>>(), [[Path::new("lessons")]]);
        assert!(watcher.watch(&[], [].iter()).is_ok());

        handle(Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch)));
        assert_eq!(changes.try_iter().count(), 1);
        assert_eq!(watcher.watch(&[], [].iter()).unwrap_err().to_string(), ADVICE);
    }
}
