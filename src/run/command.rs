//! The backend for other languages. It saves a block in an empty folder, and has a runner's command run it there.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{fs, io};

use regex::Regex;

use super::Budget;
use crate::course::RunnerSettings;
use crate::process::{Allowance, Finished, Task, Unfinished, find_program};

/// Keeps an output the same from one machine to the next.
const ENVIRONMENT: [(&str, &str); 6] = [
    ("TZ", "UTC"),
    ("NO_COLOR", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHON_COLORS", "0"),
    ("RUST_BACKTRACE", "0"),
];

/// Rust's `main`, outside a comment or a string.
static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?m)^[^/"\n]*\bfn\s+main\s*\("#).unwrap());

/// What `rustc`, `tsc` and the like may use. The block's limits are for its own code.
pub const TOOL_ALLOWANCE: Allowance = Allowance::new(300.0, 8192.0);

/// A block for a runner.
pub struct Script<'a> {
    pub runner: &'a RunnerSettings,
    pub code: &'a str,
    pub input: &'a str,
    /// Whether it should fail. Its standard error is then kept apart.
    pub throws: bool,
    pub budget: Budget,
}

/// A runner's program, as it is installed.
#[derive(Clone, Hash)]
pub struct Installed {
    path: PathBuf,
    /// Changes when the program does.
    stamp: String,
}

/// Finds runners' programs, each once.
pub struct Commands {
    /// A program with a relative path is found from here.
    folder: PathBuf,
    found: Mutex<HashMap<String, Arc<OnceLock<Option<Installed>>>>>,
}

impl Commands {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, found: Mutex::default() }
    }

    pub fn find(&self, runner: &RunnerSettings) -> Option<Installed> {
        let program = &runner.command[0];
        let slot = self.found.lock().unwrap().entry(program.clone()).or_default().clone();
        let find = || {
            let path = find_program(program.as_ref(), &self.folder)?;
            let file = path.metadata().ok()?;
            // A version manager's shim stays the same while its version changes, and may have none to start.
            let version = match runner.built_in {
                Some(_) => {
                    task(vec![path.clone().into(), "--version".into()], &std::env::temp_dir(), 1.0)
                        .run(&[], TOOL_ALLOWANCE)
                        .ok()
                        .filter(|asked| asked.failure.is_none())?
                        .output
                }
                None => String::new(),
            };
            Some(Installed { stamp: format!("{:?} {} {version}", file.modified().ok(), file.len()), path })
        };
        slot.get_or_init(find).clone()
    }
}

impl Script<'_> {
    pub fn run(&self, program: &Installed) -> Result<Finished, Unfinished> {
        let Self { runner, throws, budget, .. } = *self;
        let not_started = |error: io::Error| Unfinished::NotStarted(error.to_string());
        let scratch = tempfile::Builder::new().prefix("tickbook-").tempdir().map_err(not_started)?;
        let (folder, input) = self.save(scratch.path()).map_err(not_started)?;
        let arguments = runner.command[1..].iter().map(OsString::from);
        let mut command: Vec<_> = [program.path.clone().into()].into_iter().chain(arguments).collect();
        let run = |task: Task, allowance| {
            let mut finished = Task { merges_streams: !throws, ..task }.run(&ENVIRONMENT, allowance)?;
            let place = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
            [&mut finished.output, &mut finished.errors]
                .into_iter()
                .for_each(|text| *text = text.replace(&place, ""));
            Ok(finished)
        };
        if runner.built_in == Some("rust") {
            let compiled = run(task(command, &folder, 16.0), TOOL_ALLOWANCE)?;
            if compiled.failure.is_some() {
                return Ok(compiled);
            }
            command = vec![folder.join("lesson").with_extension(std::env::consts::EXE_EXTENSION).into()];
        }
        // A loop that sleeps uses a little processor time, and must still count as hung.
        let allowance = Allowance { busy_ms: 300, ..budget.allowance() };
        let task = task(command, &folder, budget.output_mb);
        run(Task { input: Some(input), may_leave_children: false, ..task }, allowance)
    }

    /// Gives the folder that has the code, and the file that has the input.
    fn save(&self, scratch: &Path) -> io::Result<(PathBuf, PathBuf)> {
        let (folder, input) = (dunce::canonicalize(scratch)?.join("lesson"), scratch.join("input"));
        // As in rustdoc and mdBook, a few statements need no `main`.
        let needs_main = self.runner.built_in == Some("rust") && !MAIN.is_match(self.code);
        let code = if needs_main { &format!("fn main() {{ {}}}\n", self.code) } else { self.code };
        fs::create_dir(&folder)?;
        fs::write(folder.join(&self.runner.file), code)?;
        fs::write(&input, self.input).map(|()| (folder, input))
    }
}

/// A task for a tool such as a compiler. It has no input.
pub fn task(command: Vec<OsString>, folder: &Path, output_mb: f64) -> Task {
    let max_output = (output_mb * f64::from(1 << 20)) as u64;
    Task {
        command,
        folder: folder.into(),
        input: None,
        merges_streams: true,
        may_leave_children: true,
        max_output,
    }
}
