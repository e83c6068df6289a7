//! The options and paths that `build`, `check` and `update` share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::print::Progress;
use crate::course::{Project, Selection};
use crate::driver::{Driver, Edition, Options};
use crate::verify::Findings;

/// Enough for the parser to take any lesson-sized program without a stack of its own. Little of it is ever touched.
const STACK_BYTES: usize = 64 << 20;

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

impl Effort {
    /// Starts the threads, and gives the options.
    pub fn start(&self) -> Result<Options> {
        let jobs = self.jobs.map_or(0, NonZeroUsize::get);
        rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build_global()?;
        Ok(Options { uses_cache: !self.no_cache, ..Options::default() })
    }
}

/// Checks some or all of the lessons in `dir`. None, with the reason in `findings`, if its settings cannot be read.
pub fn drive(
    dir: &Path,
    selection: &Selection,
    options: Options,
    findings: &mut Findings,
) -> Result<Option<Edition>> {
    findings.keep(Driver::open(dir, options)).map(|driver| driver.run::<Progress>(selection)).transpose()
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
