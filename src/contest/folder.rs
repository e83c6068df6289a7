//! The contest folder: its settings, its locks, and writes that survive being cut short.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use contest::Pace;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FORMAT: i64 = 1;
const SETTINGS: &str = "contest.toml";

const NEW_SETTINGS: &str = "\
format = 1
title = \"The Web Worker Contest\"
language = \"en\"          # or \"es\"
pace = \"race\"            # or \"alternate\", under which a ranking can be reproduced
uploads_per_minute = 60  # from one network address
";

/// Holds the locks and whatever is being written.
const WORK: &str = ".work";
const IGNORED: &str = "/.work/\n/games/\n";

/// `contest.toml`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: i64,
    pub title: String,
    /// Of the pages.
    pub language: String,
    pub pace: Pace,
    pub uploads_per_minute: usize,
    /// Where visitors find the server, if that is a domain name.
    pub url: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        let title = "The Web Worker Contest".into();
        Self {
            format: FORMAT,
            title,
            language: "en".into(),
            pace: Pace::Race,
            uploads_per_minute: 60,
            url: None,
        }
    }
}

/// One contest on disk.
pub struct Folder {
    pub path: PathBuf,
    pub settings: Settings,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let file = path.join(SETTINGS);
        ensure!(
            file.is_file(),
            "there is no contest in `{}`; `contest submit` or `contest serve` starts one, and `--dir` names another",
            path.display()
        );
        let unreadable = || format!("cannot read `{}`", file.display());
        let table: toml::Table =
            fs::read_to_string(&file).with_context(unreadable)?.parse().with_context(unreadable)?;
        let format = table.get("format").and_then(toml::Value::as_integer);
        ensure!(
            format == Some(FORMAT),
            "`{}` does not say `format = {FORMAT}`, which is the one that this tickbook reads",
            file.display()
        );
        Ok(Self { path: path.into(), settings: table.try_into().with_context(unreadable)? })
    }

    /// Opens a contest, or starts one if the folder is missing or has nothing to be seen in it.
    pub fn open_or_start(path: &Path) -> Result<Self> {
        let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        if !fs::read_dir(path).into_iter().flatten().flatten().any(is_visible) {
            let folder = Self { path: path.into(), settings: Settings::default() };
            if !path.join(".gitignore").exists() {
                folder.write(".gitignore", IGNORED.as_bytes())?;
            }
            folder.write(SETTINGS, NEW_SETTINGS.as_bytes())?;
        }
        ensure!(
            path.join(SETTINGS).is_file(),
            "`{}` holds other files and no contest; choose another folder with `--dir`",
            path.display()
        );
        Self::open(path)
    }

    /// Waits for the right to change the entries. The system takes a lock back when its process dies.
    pub(super) fn lock_entries(&self) -> Result<File> {
        let lock = self.lock_file("entries.lock")?;
        lock.lock()?;
        Ok(lock)
    }

    /// Takes the right to write results, which one process has at a time.
    pub(super) fn lock_results(&self) -> Result<File> {
        let lock = self.lock_file("results.lock")?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another `contest rank` or `contest serve` is ranking `{}`", self.path.display())
            }
            locked => Ok(locked.map(|()| lock)?),
        }
    }

    /// Replaces a file in one step, once its content is on the disk.
    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let write = || -> io::Result<()> {
            let draft = crate::file::draft(&self.work()?, bytes)?;
            draft.as_file().sync_all()?;
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            crate::file::publish(draft, &path)
        };
        write().with_context(|| format!("cannot write `{}`", path.display()))
    }

    pub(super) fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write(name, (serde_json::to_string_pretty(value)? + "\n").as_bytes())
    }

    /// None if there is no such file.
    pub(super) fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(self.path.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).with_context(|| self.unreadable(name)),
        }
    }

    pub(super) fn read_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).with_context(|| self.unreadable(name));
        self.read(name)?.map_or(Ok(None), parse)
    }

    fn unreadable(&self, name: &str) -> String {
        format!("cannot read `{}`", self.path.join(name).display())
    }

    fn lock_file(&self, name: &str) -> Result<File> {
        let open = || File::options().create(true).truncate(false).write(true).open(self.work()?.join(name));
        open().with_context(|| format!("cannot write in `{}`", self.path.display()))
    }

    fn work(&self) -> io::Result<PathBuf> {
        let work = self.path.join(WORK);
        fs::create_dir_all(&work).map(|()| work)
    }
}
