//! Entries: what may be one, and how it is added and removed.
//!
//! Each has a folder under `entries/`. Its `entry.json` is written last, so an entry is either whole or not there.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{Folder, Standings};
use crate::course::check_bot;
use crate::label::is_label;

pub const MAX_BYTES: usize = 100_000;
const MAX_NAME: usize = 25;
const MAX_AUTHOR: usize = 60;

/// How many challengers may wait. It bounds what a visitor can make the organiser's computer store and play.
const MAX_WAITING: usize = 200;

/// A bot in the contest.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Counts the uploads from 1.
    pub order: usize,
    pub name: String,
    pub author: String,
    /// Of its code.
    pub hash: String,
    /// A removed entry keeps its name and number, so that no later one can take over its results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

/// Why an upload is not taken, in words for the command line. The server has phrases for them.
#[derive(Debug)]
pub enum Refusal {
    TooLarge,
    BadName,
    BadAuthor,
    /// Completes "The file ...".
    BadCode(String),
    Taken(String),
    QueueFull,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::TooLarge => write!(out, "the file is over the limit of 100,000 bytes"),
            Self::BadName => {
                write!(out, "a name is 1 to {MAX_NAME} of the characters A-Z, a-z, 0-9, _ and -")
            }
            Self::BadAuthor => write!(out, "an author is one line of 1 to {MAX_AUTHOR} characters"),
            Self::BadCode(problem) => write!(out, "the file {problem}"),
            Self::Taken(name) => {
                write!(out, "the name `{name}` is taken; an entry never changes, so choose a new name")
            }
            Self::QueueFull => write!(out, "{MAX_WAITING} challengers are waiting already; try again later"),
        }
    }
}

impl std::error::Error for Refusal {}

impl Entry {
    /// The name of its folder, such as `0007-mower`.
    pub fn id(&self) -> String {
        format!("{:04}-{}", self.order, self.name)
    }

    fn file(&self, name: &str) -> String {
        format!("entries/{}/{name}", self.id())
    }
}

/// An upload that breaks no rule by itself.
pub struct Upload<'a> {
    name: &'a str,
    author: &'a str,
    code: &'a str,
}

impl<'a> Upload<'a> {
    pub fn new(name: &'a str, author: &'a str, bytes: &'a [u8]) -> Result<Self, Refusal> {
        check_labels(name, author.trim())?;
        Ok(Self { name, author: author.trim(), code: check_code(bytes)? })
    }
}

impl Folder {
    /// Every entry that there has been, in the order of the uploads. Merged branches may share a number.
    pub(super) fn all_entries(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::<Entry>::new();
        let path = self.path.join("entries");
        for found in path.exists().then(|| fs::read_dir(&path)).transpose()?.into_iter().flatten() {
            let found = found?;
            let id = found.file_name().to_string_lossy().into_owned();
            let file = format!("entries/{id}/entry.json");
            let read = || self.read_json::<Entry>(&file);
            let Some(entry) = found.file_type()?.is_dir().then(read).transpose()?.flatten() else { continue };
            let wrong = || format!("`{}` is not a valid entry", self.path.join(&file).display());
            check_labels(&entry.name, &entry.author).with_context(wrong)?;
            ensure!(entry.id() == id, "{}: its folder should be named `{}`", wrong(), entry.id());
            if let Some(twin) = entries.iter().find(|other| other.name.eq_ignore_ascii_case(&entry.name)) {
                return Err(anyhow!("`{}` has the same name", twin.id()).context(wrong()));
            }
            entries.push(entry);
        }
        entries.sort_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
        Ok(entries)
    }

    /// An entry's code, if it is still what was uploaded.
    pub(super) fn code(&self, entry: &Entry) -> Result<String> {
        let path = self.path.join(entry.file("bot.js"));
        ensure!(!path.is_symlink(), "`{}` is a link, and an entry must be a file", path.display());
        let code = read_bot(&path)?;
        ensure!(
            hash(&code) == entry.hash,
            "`{}` has changed since its upload; restore it, or run `tickbook contest remove {}`",
            path.display(),
            entry.name
        );
        Ok(code)
    }

    /// Adds a challenger, and gives its place in the queue, from 1. The error is a [`Refusal`] if it is the sender's.
    pub fn submit(&self, Upload { name, author, code }: Upload) -> Result<usize> {
        let _lock = self.lock_entries()?;
        let (entries, standings) = (self.all_entries()?, Standings::load(self)?);
        let mut taken = entries.iter().map(|entry| &*entry.name).chain(standings.names());
        if let Some(taken) = taken.find(|taken| taken.eq_ignore_ascii_case(name)) {
            return Err(Refusal::Taken(taken.into()).into());
        }
        let waiting = standings.waiting().count();
        ensure!(waiting < MAX_WAITING, Refusal::QueueFull);
        let order = entries.last().map_or(0, |last| last.order).saturating_add(1);
        let entry =
            Entry { order, name: name.into(), author: author.into(), hash: hash(code), removed: false };
        self.write(&entry.file("bot.js"), code.as_bytes())?;
        self.write_json(&entry.file("entry.json"), &entry)?;
        Ok(waiting + 1)
    }

    /// Takes an entry out of the contest, and deletes its code.
    pub fn remove(&self, name: &str) -> Result<()> {
        let _lock = self.lock_entries()?;
        let entry = self
            .all_entries()?
            .into_iter()
            .find(|entry| !entry.removed && entry.name.eq_ignore_ascii_case(name));
        let entry = Entry { removed: true, ..entry.with_context(|| format!("there is no entry `{name}`"))? };
        self.write_json(&entry.file("entry.json"), &entry)?;
        let code = self.path.join(entry.file("bot.js"));
        if code.exists() {
            fs::remove_file(code)?;
        }
        Ok(())
    }
}

/// What a bot is called after its file.
pub fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Reads a file that could be uploaded.
pub fn read_bot(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read `{}`", path.display()))?;
    Ok(check_code(&bytes).with_context(|| format!("`{}` is not a bot", path.display()))?.into())
}

/// Git may change line endings, so they do not count.
pub fn hash(code: &str) -> String {
    format!("{:032x}", xxh3_128(code.replace('\r', "").as_bytes()))
}

fn check_code(bytes: &[u8]) -> Result<&str, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let code = str::from_utf8(bytes).map_err(|_| "is not UTF-8 text".to_owned());
    code.and_then(|code| check_bot(code).map(|()| code)).map_err(Refusal::BadCode)
}

fn check_labels(name: &str, author: &str) -> Result<(), Refusal> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(is_plain) {
        Err(Refusal::BadName)
    } else if author.is_empty() || !is_label(author, MAX_AUTHOR) {
        Err(Refusal::BadAuthor)
    } else {
        Ok(())
    }
}
