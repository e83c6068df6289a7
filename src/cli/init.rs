//! `tickbook init`

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Holds, print};
use crate::course::with_slashes;

/// Each file of a new project. The hidden ones are kept under plain names, so that they do not act on this repository.
const STARTER: [(&str, &str); 8] = [
    ("lessons/tickbook.toml", include_str!("../../starter/lessons/tickbook.toml")),
    ("lessons/index.md", include_str!("../../starter/lessons/index.md")),
    ("lessons/01-first-program.md", include_str!("../../starter/lessons/01-first-program.md")),
    ("lessons/02-your-turn.md", include_str!("../../starter/lessons/02-your-turn.md")),
    (".gitignore", include_str!("../../starter/gitignore")),
    (".prettierrc", include_str!("../../starter/prettierrc")),
    (".prettierignore", include_str!("../../starter/prettierignore")),
    (".github/workflows/tickbook.yml", include_str!("../../starter/workflow.yml")),
];

/// Start a project: a small course, and a workflow that publishes it to GitHub Pages
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tickbook init demo\n  tickbook init .")]
pub struct Init {
    /// Made if it does not exist. Files that are there already are kept
    dir: PathBuf,
}

impl Init {
    pub fn run(self) -> Result<Holds> {
        for (name, text) in STARTER {
            let path = with_slashes(&self.dir.join(name));
            match create(&path, text).with_context(|| format!("cannot create `{}`", path.display()))? {
                true => print::status("Created", &path.display().to_string()),
                false => print::status("Kept", &format!("{}, which was there already", path.display())),
            }
        }
        print::status("Next", &format!("run `tickbook serve --open` in `{}`", self.dir.display()));
        Ok(true)
    }
}

/// Whether the file was made. It is not if anything has its name.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}
