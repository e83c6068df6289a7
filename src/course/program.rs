//! Joins a block's code with its setup, finds the files that it imports, and has it all compiled.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::project::{Reader, normalize, relative};
use super::setup::Used;
use super::{Code, Fence, Project};
use crate::compile::{Artifact, MAIN, Module, Syntax};
use crate::diagnostic::{Diagnostic, Span};

/// Code that can run: a block's own, its solution, or what a try-it edit makes of it.
#[derive(Clone)]
pub struct Program {
    pub fence: Fence,
    /// The code of its `use` attribute, joined. Its imports are rewritten to start from the program's folder.
    pub setup: Code,
    /// Its own code. The artifact's entry is `setup` and then this.
    pub code: Code,
    /// Where it stands among the paths of the artifact's modules.
    pub path: String,
    pub artifact: Arc<Artifact>,
    pub conditions: Conditions,
    /// The file of each of the artifact's modules.
    pub(super) files: Vec<PathBuf>,
    /// The path that each of the entry's specifiers leads to.
    pub(super) resolved: HashMap<String, String>,
}

/// How a program is run and what is expected of it.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub throws: bool,
    pub varies: bool,
    pub seed: Option<u32>,
    /// In seconds.
    pub timeout: Option<f64>,
}

/// The code of a program before it is compiled.
#[derive(Clone)]
pub struct Parts {
    pub setup: Used,
    pub code: Code,
    /// The folder from which its imports resolve.
    pub folder: PathBuf,
    /// An import that a try-it edit has changed.
    pub edited: Option<(PathBuf, Code)>,
}

impl Program {
    /// With `throws`, a syntax error is left for the engines.
    pub(super) fn compile(
        fence: &Fence,
        parts: &Parts,
        conditions: Conditions,
        reader: &mut Reader,
    ) -> Result<Self, Diagnostic> {
        let mut setup = Code::default();
        for (code, file) in &parts.setup {
            let home = file.as_deref().and_then(Path::parent).unwrap_or(&reader.folder);
            setup.append(&rebased(code, home, &parts.folder));
        }
        let mut whole = setup.clone();
        whole.append(&parts.code);
        let syntax = Syntax::of(&whole.text);
        let file = parts.folder.join("lesson.js");

        // Paths reach the site, which should not depend on what DIR is called unless an import spells that out.
        let Project { dir, root, .. } = reader.project;
        let mut resolver = Resolver::new(reader, parts, conditions.throws, &fence.span, dir);
        let mut paths = resolver.resolve(&whole, &syntax, &file)?;
        if resolver.leaves_base || !parts.folder.starts_with(dir) {
            resolver = Resolver::new(reader, parts, conditions.throws, &fence.span, root);
            paths = resolver.resolve(&whole, &syntax, &file)?;
        }
        let Resolver { modules, files, base, .. } = resolver;
        let resolved =
            syntax.requests.iter().map(|request| request.specifier.clone()).zip(paths.clone()).collect();
        let entry = Module::new(MAIN.into(), whole, &syntax, paths);
        let artifact = Arc::new(Artifact { entry, is_module: syntax.is_module, modules });
        let (fence, code) = (fence.clone(), parts.code.clone());
        Ok(Self { fence, setup, code, path: relative(&file, base), artifact, conditions, files, resolved })
    }

    /// Stands in for a program that could not be compiled, so that its page can still be previewed.
    pub(super) fn broken(fence: &Fence) -> Self {
        Self {
            fence: fence.clone(),
            setup: Code::default(),
            code: fence.code.clone(),
            path: "lesson.js".into(),
            artifact: Artifact::generated(String::new(), Vec::new()),
            conditions: Conditions::default(),
            files: Vec::new(),
            resolved: HashMap::new(),
        }
    }

    /// Its artifact with other code in the place of its own, as the page would compile a learner's answer.
    pub fn with_code(&self, code: &str) -> Arc<Artifact> {
        let text = format!("{}{code}", self.setup.text);
        let syntax = Syntax::of(&text);
        let paths = syntax.requests.iter().map(|request| self.resolved.get(&request.specifier).cloned());
        let entry = Module::new(
            MAIN.into(),
            Code::generated(text),
            &syntax,
            paths.map(Option::unwrap_or_default).collect(),
        );
        Arc::new(Artifact { entry, is_module: syntax.is_module, modules: self.artifact.modules.clone() })
    }
}

/// Follows the imports of one program.
struct Resolver<'a, 'p> {
    reader: &'a mut Reader<'p>,
    parts: &'a Parts,
    throws: bool,
    /// Is blamed for what has no line of its own.
    at: &'a Span,
    /// The folder from which paths are written.
    base: &'p Path,
    leaves_base: bool,
    /// The chain of files that is being followed.
    open: Vec<PathBuf>,
    modules: Vec<Arc<Module>>,
    files: Vec<PathBuf>,
}

impl<'a, 'p> Resolver<'a, 'p> {
    fn new(reader: &'a mut Reader<'p>, parts: &'a Parts, throws: bool, at: &'a Span, base: &'p Path) -> Self {
        let (open, modules, files) = Default::default();
        Self { reader, parts, throws, at, base, leaves_base: false, open, modules, files }
    }

    /// The path of each import of the code in `file`.
    fn resolve(&mut self, code: &Code, syntax: &Syntax, file: &Path) -> Result<Vec<String>, Diagnostic> {
        let at = self.at;
        let span = |offset| code.origin_of(offset).unwrap_or_else(|| at.clone());
        if let Some((offset, message)) = syntax.error.as_ref().filter(|_| !self.throws) {
            let error = span(*offset).error(format!("SyntaxError: {message}"));
            return Err(
                error.hint("mend the code, or add `throws` to the block if the lesson is about this error")
            );
        }
        if let Some(offset) = syntax.computed_import {
            let error = span(offset).error("`import()` needs a plain string here");
            return Err(
                error.hint("imports are resolved when the site is built, so that the page can carry them")
            );
        }
        if let Some(offset) = syntax.import_meta {
            let error = span(offset).error("`import.meta` cannot be used here");
            return Err(
                error.hint("it says where a file is, which differs between the checker, Node and the page")
            );
        }
        let folder = file.parent().unwrap_or(file);
        let requests = syntax.requests.iter();
        requests
            .map(|request| self.import(&request.specifier, folder, &span(request.literal.start)))
            .collect()
    }

    /// Compiles the file that `specifier` names, and gives its path.
    fn import(&mut self, specifier: &str, folder: &Path, span: &Span) -> Result<String, Diagnostic> {
        if !is_relative(specifier) {
            let error = span.error(format!("cannot import `{specifier}`"));
            return Err(error.hint(
                "a program can import only the course's own files, by a path that starts with `./` or `../`",
            ));
        }
        let file = normalize(&folder.join(specifier));
        let path = relative(&file, self.base);
        let steps = Path::new(specifier).ancestors();
        self.leaves_base |=
            steps.map(|step| normalize(&folder.join(step))).any(|place| !place.starts_with(self.base));
        if self.files.contains(&file) {
            return Ok(path);
        }
        if self.open.contains(&file) {
            let error = span.error(format!("`{specifier}` imports this file in turn"));
            return Err(
                error.hint("a page cannot load a cycle of imports: move what the files share into another")
            );
        }
        let source = self.reader.read(&file).map_err(|problem| span.error(problem))?;
        if !file.extension().is_some_and(|extension| extension == "js" || extension == "mjs") {
            return Err(span.error(format!("cannot import `{specifier}`: it is not a `.js` or `.mjs` file")));
        }
        let edited = self.parts.edited.as_ref().filter(|(edited, _)| *edited == file);
        let code = edited.map_or_else(|| Code::of_file(&source), |(_, code)| code.clone());
        let syntax = self.reader.syntax(&code.text);
        self.open.push(file.clone());
        let paths = self.resolve(&code, &syntax, &file)?;
        self.open.pop();
        self.modules.push(Module::new(path.clone(), code, &syntax, paths));
        self.files.push(file);
        Ok(path)
    }
}

fn is_relative(specifier: &str) -> bool {
    specifier.starts_with("./") || specifier.starts_with("../")
}

/// Code written in the folder `home`, with its imports changed to lead to the same files from `folder`.
fn rebased(code: &Code, home: &Path, folder: &Path) -> Code {
    let mut code = code.clone();
    let requests = if home == folder { Vec::new() } else { Syntax::of(&code.text).requests };
    for request in requests.into_iter().rev().filter(|request| is_relative(&request.specifier)) {
        let way = relative(&normalize(&home.join(&request.specifier)), folder);
        let inside = request.literal.start + 1..request.literal.end - 1;
        code.text.replace_range(inside, &if is_relative(&way) { way } else { format!("./{way}") });
    }
    code
}
