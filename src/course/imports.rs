//! Finds and compiles what a program needs from other files: its imports, its packages and the data that it fetches.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::info::Role;
use super::program::Parts;
use super::project::{Reader, normalize, relative};
use super::{Code, Program};
use crate::compile::{Compiled, DataFiles, Form, Language, Module, PACKAGE, Package, Syntax};
use crate::diagnostic::{Diagnostic, Span};

/// The modules of Node's that the runtime has.
pub const BUILT_IN: [&str; 2] = ["node:assert", "node:assert/strict"];

/// Where a program's imports led.
#[derive(Clone, Default)]
pub struct Imports {
    /// The course's files that it imports or may fetch, each with its path in the artifact.
    pub files: Vec<(PathBuf, String)>,
    /// The path that each specifier of a package leads to.
    pub packages: BTreeMap<String, String>,
    /// Whether Node would refuse one, as it does JSON without `with { type: "json" }`.
    pub need_more_than_node: bool,
}

/// Follows the imports of one program.
pub struct Resolver<'a, 'p> {
    pub reader: &'a mut Reader<'p>,
    parts: &'a Parts,
    /// The program so far. Its artifact is still that of the program before it.
    program: &'a Program,
    /// The folder from which paths are written.
    pub base: &'p Path,
    pub leaves_base: bool,
    /// The chain of files that is being followed.
    open: Vec<PathBuf>,
    /// The strings that may name a file to fetch.
    addresses: Vec<(String, Span)>,
    pub modules: Vec<Arc<Module>>,
    pub packages: Vec<Arc<Package>>,
    pub data: Option<DataFiles>,
    pub imports: Imports,
}

impl<'a, 'p> Resolver<'a, 'p> {
    pub fn new(reader: &'a mut Reader<'p>, parts: &'a Parts, program: &'a Program, base: &'p Path) -> Self {
        let (open, addresses, modules) = Default::default();
        let (packages, data) = (program.artifact.packages.clone(), program.artifact.data.as_deref().cloned());
        let imports = parts.after.as_ref().map(|(_, before)| before.imports.clone()).unwrap_or_default();
        Self {
            reader,
            parts,
            program,
            base,
            leaves_base: false,
            open,
            addresses,
            modules,
            packages,
            data,
            imports,
        }
    }

    /// The path of each import of the program's own code, which counts as the file `file`.
    pub fn resolve_program(&mut self, compiled: &Compiled, file: &Path) -> Result<Vec<String>, Diagnostic> {
        let Program { artifact, fence, .. } = self.program;
        for (file, path) in self.imports.files.clone() {
            if artifact.modules.iter().any(|module| module.path == path) {
                self.load(file, &path, &fence.span)?;
            }
        }
        let paths = self.resolve(compiled, file)?;
        let all = self.modules.iter().chain(&artifact.earlier).map(|module| &module.features);
        let fetches = all.chain([&compiled.syntax.features]).any(|it| it.names().any(|name| name == "fetch"));
        if fetches && !self.runs_in_page() {
            for (address, span) in std::mem::take(&mut self.addresses) {
                self.carry(&address, &span, file)?;
            }
        }
        Ok(paths)
    }

    /// Whether it runs in the page itself, and not on our runtime.
    fn runs_in_page(&self) -> bool {
        matches!(self.parts.role, Role::Play | Role::Widget) || self.parts.page.is_some()
    }

    /// The path of each import of code that counts as the file `file`.
    pub fn resolve(&mut self, compiled: &Compiled, file: &Path) -> Result<Vec<String>, Diagnostic> {
        let (Compiled { syntax, specifiers, .. }, at) = (compiled, &self.program.fence.span);
        let span = |offset| compiled.origin_of(offset).unwrap_or_else(|| at.clone());
        // Only `tsc` reads a `ts check` block, and it has its own say on all of this.
        let is_run = self.parts.role != Role::Check;
        if let Some((offset, message)) =
            syntax.error.as_ref().filter(|_| is_run && !self.program.conditions.throws)
        {
            let error = span(*offset).error(format!("SyntaxError: {message}"));
            return Err(
                error.hint("mend the code, or add `throws` to the block if the lesson is about this error")
            );
        }
        if let Some(offset) = syntax.computed_import.filter(|_| is_run) {
            let error = span(offset).error("`import()` needs a plain string here");
            return Err(
                error.hint("imports are resolved when the site is built, so that the page can carry them")
            );
        }
        if let Some(offset) = syntax.import_meta.filter(|_| is_run) {
            let error = span(offset).error("`import.meta` cannot be used here");
            return Err(
                error.hint("it says where a file is, which differs between the checker, Node and the page")
            );
        }
        let mut paths = Vec::new();
        for request in &syntax.requests {
            let (specifier, has_attributes) = (&request.specifier, request.has_attributes);
            self.imports.need_more_than_node |=
                specifier.ends_with(".json") && !has_attributes || specifier.ends_with("ts");
            let path = self.import(specifier, file, &span(request.literal.start));
            paths.push(if is_run { path? } else { path.unwrap_or_default() });
        }
        // TypeScript drops the imports that its code does not use. The types rest on them, and a learner's edit may.
        for (specifier, _) in
            specifiers.iter().filter(|(specifier, is_type)| is_relative(specifier) || !is_type)
        {
            let depth = self.open.len();
            let _ = self.import(specifier, file, at);
            self.open.truncate(depth);
        }
        self.addresses
            .extend(syntax.addresses.iter().map(|(address, offset)| (address.clone(), span(*offset))));
        Ok(paths)
    }

    /// Compiles what `specifier` names in the file `from`, and gives its path.
    fn import(&mut self, specifier: &str, from: &Path, span: &Span) -> Result<String, Diagnostic> {
        let folder = from.parent().unwrap_or(from);
        if !is_relative(specifier) {
            return self.import_package(specifier, folder, span);
        }
        let is_typescript = language_of(from) == Some(Language::TypeScript)
            || self.open.is_empty() && self.program.language == "ts";
        let mut file = self.locate(specifier, folder);
        if is_typescript && !file.is_file() {
            let stem = file.to_string_lossy().trim_end_matches(".js").to_owned();
            let mut meant = [".ts", ".d.ts", ".js", "/index.ts", "/index.js"]
                .into_iter()
                .map(|end| PathBuf::from(format!("{stem}{end}")));
            file = meant.find(|file| file.is_file()).unwrap_or(file);
        }
        self.load(file, specifier, span)
    }

    fn load(&mut self, file: PathBuf, specifier: &str, span: &Span) -> Result<String, Diagnostic> {
        if self.open.contains(&file) {
            let error = span.error(format!("`{specifier}` imports this file in turn"));
            return Err(
                error.hint("a page cannot load a cycle of imports: move what the files share into another")
            );
        }
        let path = self.path_of(&file);
        if self.modules.iter().any(|module| module.path == path) {
            return Ok(path);
        }
        let source = self.reader.read(&file).map_err(|problem| span.error(problem))?;
        let language = language_of(&file).ok_or_else(|| {
            span.error(format!(
                "cannot import `{specifier}`: it is not a `.js`, `.mjs`, `.ts` or `.json` file"
            ))
        })?;
        let form = Form { language, ..Form::default() };
        let compiled = match self.edited(&file) {
            Some(code) => Compiled::new(code.clone(), form),
            None => self.reader.compile(&source, form),
        };
        self.open.push(file.clone());
        let paths = self.resolve(&compiled, &file)?;
        self.open.pop();
        self.modules.push(Module::new(path.clone(), compiled, paths));
        self.keep(file, &path);
        Ok(path)
    }

    fn import_package(&mut self, specifier: &str, folder: &Path, span: &Span) -> Result<String, Diagnostic> {
        let built_in = BUILT_IN.into_iter().find(|name| *name == specifier || name[5..] == *specifier);
        let id = match built_in {
            Some(_) if self.runs_in_page() => {
                return Err(span.error(format!("a block that draws cannot import `{specifier}`")));
            }
            Some(id) => id.to_owned(),
            None => {
                let project = self.reader.project;
                let (id, package) = project.packages.import(specifier, folder, self.reader, span)?;
                if !self.packages.iter().any(|known| known.digest == package.digest) {
                    self.packages.push(package);
                }
                id
            }
        };
        self.imports.packages.insert(specifier.into(), format!("{PACKAGE}{id}"));
        Ok(format!("{PACKAGE}{id}"))
    }

    /// Adds the file at an address to those that the program can fetch.
    fn carry(&mut self, address: &str, span: &Span, from: &Path) -> Result<(), Diagnostic> {
        let file = self.locate(address, from.parent().unwrap_or(from));
        let text = match (self.edited(&file), self.reader.read(&file)) {
            (Some(code), _) => Some(code.text.clone()),
            (_, Ok(source)) => Some(source.text.replace("\r\n", "\n")),
            (_, Err(problem)) if is_relative(address) && file.exists() => return Err(span.error(problem)),
            _ if file.exists() => return Ok(()),
            _ => None,
        };
        let path = self.path_of(&file);
        if text.is_some() {
            self.keep(file, &path);
        }
        let home = relative(from, self.base);
        self.data.get_or_insert(DataFiles { home, files: BTreeMap::new() }).files.insert(path, text);
        Ok(())
    }

    /// The file of the project that an address in the file `from` leads to, if there is one, and its path.
    pub fn find_file(&mut self, address: &str, from: &Path) -> Option<(PathBuf, String)> {
        let folder = from.parent().unwrap_or(from);
        self.reader.resolve(&normalize(&folder.join(address))).ok().filter(|real| real.is_file())?;
        let file = self.locate(address, folder);
        Some((file.clone(), self.path_of(&file)))
    }

    fn locate(&mut self, specifier: &str, folder: &Path) -> PathBuf {
        let mut steps = Path::new(specifier).ancestors().map(|step| normalize(&folder.join(step)));
        self.leaves_base |= steps.any(|place| !place.starts_with(self.base));
        normalize(&folder.join(specifier))
    }

    fn edited(&self, file: &Path) -> Option<&'a Code> {
        self.parts.edited.as_ref().filter(|(edited, _)| edited == file).map(|(_, code)| code)
    }

    /// A file keeps the path that an earlier part of the program knows it by.
    fn path_of(&self, file: &Path) -> String {
        let known = self.imports.files.iter().find(|(known, _)| known == file);
        known.map_or_else(|| relative(file, self.base), |(_, path)| path.clone())
    }

    fn keep(&mut self, file: PathBuf, path: &str) {
        if !self.imports.files.iter().any(|(known, _)| *known == file) {
            self.imports.files.push((file, path.into()));
        }
    }
}

/// None for a file that cannot be imported.
pub fn language_of(file: &Path) -> Option<Language> {
    match file.extension()?.to_str()? {
        "js" | "mjs" => Some(Language::JavaScript),
        "ts" | "mts" => Some(Language::TypeScript),
        "json" => Some(Language::Json),
        _ => None,
    }
}

fn is_relative(specifier: &str) -> bool {
    specifier.starts_with("./") || specifier.starts_with("../")
}

/// Code written in the folder `home`, with its imports changed to lead to the same files from `folder`.
pub fn rebased(code: &Code, language: Language, home: &Path, folder: &Path) -> Code {
    let mut code = code.clone();
    let requests =
        if home == folder { Vec::new() } else { Syntax::in_language(&code.text, language).requests };
    for request in requests.into_iter().rev().filter(|request| is_relative(&request.specifier)) {
        let way = relative(&normalize(&home.join(&request.specifier)), folder);
        let inside = request.literal.start + 1..request.literal.end - 1;
        code.text.replace_range(inside, &if is_relative(&way) { way } else { format!("./{way}") });
    }
    code
}
