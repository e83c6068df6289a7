//! A scratch project, and the binary run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const TICKBOOK: &str = env!("CARGO_BIN_EXE_tickbook");

/// A file or folder of this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A fenced block and the blank line after it.
pub fn block(info: &str, body: &str) -> String {
    format!("```{info}\n{body}\n```\n\n")
}

pub struct Sandbox {
    folder: TempDir,
    /// The tool's PATH, if not ours.
    search_path: Option<PathBuf>,
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("project")).unwrap();
        Self { folder, search_path: None }
    }

    /// A project whose one lesson is `lessons/a.md`.
    pub fn lesson(text: impl AsRef<[u8]>) -> Self {
        Self::new().with("lessons/a.md", text)
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(path: &str) -> Self {
        let source = repository(path);
        files(&source).into_iter().fold(Self::new(), |sandbox, (name, bytes)| sandbox.with(&name, bytes))
    }

    pub fn with(self, path: &str, text: impl AsRef<[u8]>) -> Self {
        self.write(path, text);
        self
    }

    pub fn without_node(self) -> Self {
        Self { search_path: Some(PathBuf::new()), ..self }
    }

    /// Stands in for another version of Node: ours, which first runs `code` from `../bin/first.cjs`.
    pub fn with_node_that(self, code: &str) -> Self {
        Self { search_path: Some(self.path("../bin")), ..self.with_shim("../bin/node", code, &[]) }
    }

    /// Adds a program as npm would: a script for the system's shell that starts Node with `args` and its own. Node
    /// first runs `code` from `first.cjs` beside it.
    pub fn with_shim(self, path: &str, code: &str, args: &[&str]) -> Self {
        let first = format!("{}/first.cjs", path.rsplit_once('/').unwrap().0);
        self.write(&first, code);
        let (node, first) = (which::which("node").unwrap(), self.path(&first));
        let args = String::from_iter(args.iter().map(|arg| format!(" \"{arg}\"")));
        let command = format!("\"{}\" -r \"{}\"{args}", node.display(), first.display());
        #[cfg(windows)]
        self.write(&format!("{path}.cmd"), format!("@{command} %*\r\n"));
        #[cfg(unix)]
        {
            self.write(path, format!("#!/bin/sh\nexec {command} \"$@\""));
            fs::set_permissions(self.path(path), std::os::unix::fs::PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join("project").join(path)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The binary, to be run in the project with a cache of its own. The tests that need a browser are in `tests/browser`.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(TICKBOOK);
        command
            .args(args)
            .current_dir(self.path(""))
            .env("TICKBOOK_CACHE", self.path("../cache"))
            .env("TICKBOOK_BROWSER", "none")
            .env("NO_COLOR", "1");
        command.envs(self.search_path.iter().map(|path| ("PATH", path)));
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    pub fn check(&self) -> Run {
        self.run(&["check"])
    }
}

/// Every file under a folder, by its path from there. Build products of cargo are left out.
pub fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "target").map(Result::unwrap);
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap()))
        .collect()
}

/// A process that ends with the test, even one that fails.
#[cfg(target_os = "linux")]
pub struct Running(pub std::process::Child);

#[cfg(target_os = "linux")]
impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// How a command ended.
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text) || self.stdout.contains(text),
            "no `{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Expects exactly one error, which says this.
    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        self.exits(1).says("Found 1 error ").says(text)
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON:\n{}{}", self.stdout, self.stderr))
    }
}

/// Waits until something holds. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
