//! The folder of lessons, its settings, and the only way in which lessons reach other files.

use std::collections::HashMap;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use super::figure::Figures;
use super::names::Names;
use super::packages::Packages;
use super::settings::{SETTINGS_FILE, Settings};
use crate::compile::{Code, Compiled, Form};
use crate::diagnostic::{Diagnostic, Source, Span};

/// One DIR.
pub struct Project {
    /// Absolute, with links resolved.
    pub dir: PathBuf,
    /// Nothing outside it is read.
    pub root: PathBuf,
    pub settings: Settings,
    pub(super) packages: Packages,
    pub figures: Figures,
    /// DIR as the user typed it.
    typed: PathBuf,
    /// What is in each folder that has been looked into since the course was last loaded.
    folders: Mutex<HashMap<PathBuf, Arc<Names>>>,
}

impl Project {
    pub fn open(typed: &Path) -> Result<Self, Diagnostic> {
        let dir = dunce::canonicalize(typed).map_err(|error| Span::file(typed).error(error.to_string()))?;
        let root = dir.parent().unwrap_or(&dir).to_owned();
        let mut project = Self {
            dir,
            root,
            settings: Settings::default(),
            packages: Packages::default(),
            figures: Figures::default(),
            typed: typed.to_owned(),
            folders: Mutex::default(),
        };
        let file = project.dir.join(SETTINGS_FILE);
        if !file.exists() {
            return Ok(project);
        }
        let source = project.read(&file).map_err(|problem| project.span(&file).error(problem))?;
        project.settings = source.toml()?;
        if let Some(root) = &project.settings.root {
            let root =
                dunce::canonicalize(project.dir.join(root)).ok().filter(|root| project.dir.starts_with(root));
            let problem = "`root` must be a folder that holds the lessons, such as \"..\"";
            project.root = root.ok_or_else(|| project.span(&file).error(problem))?;
        }
        Ok(project)
    }

    /// The DIR that a file or folder belongs to: the nearest folder around it that has settings or is named
    /// `lessons`, else its own.
    pub fn dir_of(path: &Path) -> io::Result<PathBuf> {
        let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let own = if own.as_os_str().is_empty() { Path::new(".") } else { own };
        let absolute = dunce::canonicalize(own)?;
        let is_dir = |folder: &Path| folder.join(SETTINGS_FILE).is_file() || folder.ends_with("lessons");
        let levels = absolute.ancestors().position(is_dir).unwrap_or(0);
        Ok(normalize(&(0..levels).fold(own.to_owned(), |folder, _| folder.join(".."))))
    }

    /// A path as the user would type it.
    pub fn display(&self, path: &Path) -> PathBuf {
        let relative = pathdiff::diff_paths(path, &self.dir).unwrap_or_else(|| path.to_owned());
        with_slashes(&normalize(&self.typed.join(relative)))
    }

    /// A file as a whole, for an error about it.
    pub fn span(&self, path: &Path) -> Span {
        Span::file(self.display(path))
    }

    /// Where a path really leads, if that is inside the project.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf, String> {
        let shown = || self.display(path).display().to_string();
        let outside =
            || format!("`{}` is outside the project; `root` in {SETTINGS_FILE} can widen it", shown());
        match dunce::canonicalize(path) {
            Ok(real) if real.starts_with(&self.root) => Ok(real),
            Ok(_) => Err(outside()),
            Err(_) if !normalize(path).starts_with(&self.root) => Err(outside()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(match self.similar_file(path) {
                Some(name) => format!("`{}` does not exist; did you mean `{name}`?", shown()),
                None => format!("`{}` does not exist; add the file, or correct the path", shown()),
            }),
            Err(error) => Err(format!("cannot read `{}`: {error}", shown())),
        }
    }

    /// The names in a folder, as the disk has them.
    pub(super) fn names_in(&self, folder: &Path) -> Arc<Names> {
        let list = || {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            Arc::new(Names::new(entries.filter_map(|entry| entry.file_name().into_string().ok())))
        };
        self.folders.lock().unwrap().entry(folder.into()).or_insert_with(list).clone()
    }

    pub(super) fn forget_folders(&self) {
        self.folders.lock().unwrap().clear();
        self.packages.refresh();
    }

    /// A name beside `path` that may be the one that was meant.
    fn similar_file(&self, path: &Path) -> Option<String> {
        self.names_in(path.parent()?).meant_by(path.file_name()?.to_str()?).map(str::to_owned)
    }

    /// Refuses a path whose letter case is not the disk's. Some disks would find the file, but most hosts would not.
    fn check_case(&self, path: &Path) -> Result<(), String> {
        let misspelled = |part: &Path| {
            let (names, written) = (self.names_in(part.parent()?), part.file_name()?.to_str()?);
            let real = names.spelling(written).filter(|real| *real != written)?;
            Some(format!(
                "`{}` has the wrong letter case; did you mean `{real}`?",
                self.display(part).display()
            ))
        };
        let path = normalize(path);
        let mut parts =
            path.ancestors().take_while(|part| part.starts_with(&self.root) && *part != self.root);
        parts.find_map(misspelled).map_or(Ok(()), Err)
    }

    /// Reads a text file of the project, or says why not.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, String> {
        match String::from_utf8(self.read_bytes(path)?) {
            Ok(text) if !text.contains('\0') => Ok(Source::new(self.display(path), &text)),
            _ => Err(self.unreadable(path, "it is not UTF-8 text; save it as UTF-8")),
        }
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, String> {
        let real = self.resolve(path)?;
        let metadata = fs::metadata(&real).map_err(|error| self.unreadable(path, error))?;
        let limit = self.settings.limits.file_mb;
        if !metadata.is_file() {
            return Err(self.unreadable(path, "it is not a file"));
        }
        if metadata.len() as f64 > limit * 1024.0 * 1024.0 {
            let problem = format!("it is over the size limit of {limit} MB (`file_mb` under `[limits]`)");
            return Err(self.unreadable(path, problem));
        }
        fs::read(&real).map_err(|error| self.unreadable(path, error))
    }

    fn unreadable(&self, path: &Path, problem: impl std::fmt::Display) -> String {
        format!("cannot read `{}`: {problem}", self.display(path).display())
    }
}

/// Reads for one lesson, and remembers what it looked at.
pub struct Reader<'a> {
    pub project: &'a Project,
    /// The lesson's folder.
    pub folder: PathBuf,
    pub reads: Vec<PathBuf>,
    /// A lesson's programs mostly share their imports, so each is read and parsed once.
    sources: HashMap<PathBuf, Arc<Source>>,
    compiled: HashMap<PathBuf, Compiled>,
}

impl<'a> Reader<'a> {
    pub fn new(project: &'a Project, folder: PathBuf) -> Self {
        Self { project, folder, reads: Vec::new(), sources: HashMap::new(), compiled: HashMap::new() }
    }

    /// Compiles a file that is imported.
    pub fn compile(&mut self, source: &Arc<Source>, form: Form) -> Compiled {
        self.compiled
            .entry(source.path.clone())
            .or_insert_with(|| Compiled::new(Code::of_file(source), form))
            .clone()
    }

    pub fn resolve(&mut self, path: &Path) -> Result<PathBuf, String> {
        self.reads.push(path.to_owned());
        self.project.check_case(path)?;
        let real = self.project.resolve(path)?;
        self.reads.push(real.clone());
        Ok(real)
    }

    pub fn read(&mut self, path: &Path) -> Result<Arc<Source>, String> {
        if !self.sources.contains_key(path) {
            self.resolve(path)?;
            self.sources.insert(path.into(), self.project.read(path)?);
        }
        Ok(self.sources[path].clone())
    }

    pub fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.resolve(path)?;
        self.project.read_bytes(path)
    }

    /// The path that the lesson means by `relative`. What was written with `\` on Windows works elsewhere too.
    pub fn locate(&self, relative: &str) -> PathBuf {
        normalize(&self.folder.join(relative.replace('\\', "/")))
    }
}

/// Takes `.` and `..` out of a path without asking the file system.
pub fn normalize(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { ".".into() } else { parts.iter().collect() }
}

/// The same path with `/` between its parts, so that a message is the same on every system.
pub fn with_slashes(path: &Path) -> PathBuf {
    match path.to_str() {
        // After this prefix, Windows takes no `/`.
        Some(text) if !text.starts_with(r"\\?\") => text.replace(MAIN_SEPARATOR, "/").into(),
        _ => path.into(),
    }
}

/// The way from the folder `base` to `path`, with `/` between its parts on every platform.
pub fn relative(path: &Path, base: &Path) -> String {
    let way = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    way.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
