//! Writes a site into a folder, and deletes nothing there that an earlier build did not write.
//!
//! A list in the folder names the files that are ours. It grows before any file is written and shrinks after the
//! last is removed, so that whenever a build is interrupted, the next one knows all that it may touch.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::lock::{LOCK, Lock};
use crate::file::{DRAFT_PREFIX, LITTER, patiently, replace};
use crate::render::{Content, NO_JEKYLL};

const LIST: &str = ".tickbook-files";

/// What may be in a folder that was never ours, besides litter.
const GUESTS: [&str; 4] = [".git", "CNAME", NO_JEKYLL, LOCK];

/// A folder that is safe to build into.
pub struct OutputFolder {
    /// Absolute, with links resolved.
    path: PathBuf,
    /// As the user typed it.
    typed: PathBuf,
}

impl OutputFolder {
    /// Refuses a folder that overlaps the sources or holds someone else's files. Writes nothing.
    pub fn open(typed: &Path, sources: &Path) -> Result<Self> {
        let shown = typed.display();
        let path = resolve(&std::path::absolute(typed)?).with_context(|| format!("cannot use `{shown}`"))?;
        ensure!(
            !sources.starts_with(&path),
            "the output folder `{shown}` holds the sources; choose another with `--out`"
        );
        ensure!(
            !path.starts_with(sources),
            "the output folder `{shown}` is inside the sources; choose another with `--out`"
        );
        ensure!(!path.is_file(), "`{shown}` is a file, not a folder");

        let folder = Self { path, typed: typed.into() };
        folder.read_list()?;
        Ok(folder)
    }

    /// Makes the folder hold these files. Those that are right already are not touched.
    pub fn write(&self, files: &[(String, Content)]) -> Result<()> {
        let unwritable = || {
            format!(
                "cannot write in `{}`; allow that, or choose another folder with `--out`",
                self.typed.display()
            )
        };
        let _lock = Lock::wait(&self.path).with_context(unwritable)?;
        // Another build may have written here since the folder was opened.
        let ours = self.read_list()?;
        let is_users = |address: &str| {
            address == NO_JEKYLL && !ours.contains(address) && self.path.join(address).exists()
        };
        let files: Vec<_> = files.iter().filter(|(address, _)| !is_users(address)).collect();
        let wanted: BTreeSet<String> = files.iter().map(|(address, _)| address.clone()).collect();
        let folders: BTreeSet<&Path> =
            wanted.iter().chain(&ours).flat_map(|address| Path::new(address).ancestors().skip(1)).collect();
        for folder in &folders {
            ensure!(
                !self.path.join(folder).is_symlink(),
                "`{}` is a symlink, which could lead out of the site",
                self.path.join(folder).display()
            );
        }
        for path in wanted.difference(&ours).map(|address| self.path.join(address)) {
            let is_foreign = path.symlink_metadata().is_ok_and(|found| !found.is_dir())
                && !self.holds_in_other_case(&ours, &path);
            ensure!(
                !is_foreign,
                "the site has a file at `{}`, and one that tickbook did not write is there",
                path.display()
            );
        }

        folders
            .iter()
            .try_for_each(|folder| remove_drafts(&self.path.join(folder)))
            .with_context(unwritable)?;
        if !wanted.is_subset(&ours) {
            self.save_list(wanted.union(&ours))?;
        }
        ours.difference(&wanted).try_for_each(|address| self.remove(address))?;
        files.par_iter().with_max_len(1).try_for_each(|(address, content)| {
            let path = self.path.join(address);
            put(&path, content).with_context(|| format!("cannot write `{}`", path.display()))
        })?;
        if !ours.is_subset(&wanted) {
            self.save_list(wanted.iter())?;
        }
        Ok(())
    }

    /// The addresses that earlier builds wrote.
    fn read_list(&self) -> Result<BTreeSet<String>> {
        let shown = self.typed.display();
        // A build writes the list before any other file. So look for files first, or they may be newer than the list.
        let stranger = stranger(&self.path);
        match (fs::read(self.path.join(LIST)), stranger) {
            (Ok(list), _) => serde_json::from_slice::<BTreeSet<String>>(&list)
                .ok()
                .filter(|list| list.iter().all(|address| is_plain(address)))
                .with_context(|| {
                    format!("`{shown}/{LIST}` is damaged; empty the folder, or choose another with `--out`")
                }),
            (Err(_), Some(name)) => bail!(
                "`{shown}` holds `{name}`, which tickbook did not write; empty it, or choose another with `--out`"
            ),
            (Err(_), None) => Ok(BTreeSet::new()),
        }
    }

    /// Whether the file is one of ours whose lesson was renamed in letter case alone, where case does not count.
    fn holds_in_other_case(&self, ours: &BTreeSet<String>, path: &Path) -> bool {
        let real = dunce::canonicalize(path).ok().filter(|_| !path.is_symlink());
        real.is_some_and(|real| ours.iter().any(|address| self.path.join(address) == real))
    }

    fn save_list<'a>(&self, addresses: impl Iterator<Item = &'a String>) -> Result<()> {
        let (path, list) = (self.path.join(LIST), serde_json::to_vec_pretty(&addresses.collect::<Vec<_>>())?);
        replace(&path, &list).with_context(|| format!("cannot write `{}`", path.display()))
    }

    /// Removes one of our files, and the folders that this leaves empty.
    fn remove(&self, address: &str) -> Result<()> {
        let path = self.path.join(address);
        if path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
            patiently(|| fs::remove_file(&path))
                .with_context(|| format!("cannot remove `{}`", path.display()))?;
        }
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != self.path);
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }
}

fn put(path: &Path, content: &Content) -> io::Result<()> {
    let copied;
    let bytes: &[u8] = match content {
        Content::Bytes(bytes) => bytes,
        Content::File(source) => {
            copied = fs::read(source)?;
            &copied
        }
    };
    let may_match = path.symlink_metadata().is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
    if may_match && fs::read(path)? == bytes { Ok(()) } else { replace(path, bytes) }
}

/// Removes the files that a killed build was writing.
fn remove_drafts(folder: &Path) -> io::Result<()> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut drafts = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX));
    drafts.try_for_each(|entry| fs::remove_file(entry.path()))
}

/// An absolute path with its links resolved, though its end may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match (dunce::canonicalize(path), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) => Ok(resolve(parent)?.join(name)),
        (real, ..) => real,
    }
}

/// The name of something in the folder that has no business in a new site.
fn stranger(folder: &Path) -> Option<String> {
    let names =
        fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let is_guest =
        |name: &str| GUESTS.contains(&name) || LITTER.contains(&name) || name.starts_with(DRAFT_PREFIX);
    names.filter(|name| !is_guest(name)).min()
}

/// Whether an address stays inside the folder, and away from what only guests own.
fn is_plain(address: &str) -> bool {
    let path = Path::new(address);
    path.components().all(|part| matches!(part, Component::Normal(_))) && !path.starts_with(".git")
}
