//! Links a program with its setup and with the files that it imports, once, for the engines and the page alike.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::project::{Reader, normalize, relative};
use super::setup::Used;
use super::syntax::module_outline;
use super::{Bundle, Code, Import, Module, Project};
use crate::diagnostic::{Diagnostic, Span};

/// The code of a program before it is linked.
#[derive(Clone)]
pub struct Parts {
    pub setup: Used,
    pub code: Code,
    /// The folder from which its imports resolve.
    pub folder: PathBuf,
    /// An import that a try-it edit has changed.
    pub edited: Option<(PathBuf, Code)>,
}

impl Bundle {
    /// `at` is blamed for what has no line of its own. With `throws`, a syntax error is left for the engines.
    pub(super) fn link(
        reader: &mut Reader,
        parts: &Parts,
        throws: bool,
        at: &Span,
    ) -> Result<Self, Diagnostic> {
        let mut bundle = Self::unlinked(&parts.code);
        for (code, file) in &parts.setup {
            let home = file.as_deref().and_then(Path::parent).unwrap_or(&reader.folder);
            bundle.setup.append(&rebased(code, home, &parts.folder));
        }
        let mut code = bundle.setup.clone();
        code.append(&parts.code);
        // Paths reach the site, which should not depend on what DIR is called unless an import spells that out.
        let Project { dir, root, .. } = reader.project;
        for base in [dir, root] {
            let mut linker = Linker {
                reader,
                parts,
                throws,
                at,
                base,
                leaves_base: false,
                open: Vec::new(),
                modules: Vec::new(),
            };
            (bundle.main, bundle.is_module) = linker.link(code.clone(), &parts.folder.join("lesson.js"))?;
            bundle.modules = linker.modules;
            if !linker.leaves_base && parts.folder.starts_with(base) {
                break;
            }
        }
        Ok(bundle)
    }

    /// Stands in for a program that could not be linked, so that its page can still be previewed.
    pub(super) fn unlinked(code: &Code) -> Self {
        let main = Module {
            path: "lesson.js".into(),
            file: PathBuf::new(),
            code: code.clone(),
            imports: Vec::new(),
        };
        Self { setup: Code::default(), code: code.clone(), main, is_module: false, modules: Vec::new() }
    }
}

struct Linker<'a, 'p> {
    reader: &'a mut Reader<'p>,
    parts: &'a Parts,
    throws: bool,
    at: &'a Span,
    /// The folder from which paths are written.
    base: &'a Path,
    leaves_base: bool,
    /// The chain of files that is being linked.
    open: Vec<PathBuf>,
    modules: Vec<Arc<Module>>,
}

impl Linker<'_, '_> {
    fn link(&mut self, code: Code, file: &Path) -> Result<(Module, bool), Diagnostic> {
        let outline =
            if self.open.is_empty() { module_outline(&code.text) } else { self.reader.outline(&code.text) };
        let at = self.at;
        let span = |offset| code.origin_of(offset).unwrap_or_else(|| at.clone());
        if let Some((offset, message)) = outline.error.filter(|_| !self.throws) {
            return Err(span(offset).error(format!("SyntaxError: {message}")));
        }
        if let Some(offset) = outline.computed_import {
            let error = span(offset).error("`import()` needs a plain string here");
            return Err(
                error.hint("imports are resolved when the site is built, so that the page can carry them")
            );
        }
        if let Some(offset) = outline.import_meta {
            let error = span(offset).error("`import.meta` cannot be used here");
            return Err(
                error.hint("it says where a file is, which differs between the checker, Node and the page")
            );
        }
        let mut imports = Vec::new();
        for literal in outline.imports {
            let specifier = &code.text[literal.start + 1..literal.end - 1];
            let path = self.import(specifier, file.parent().unwrap_or(file), &span(literal.start))?;
            imports.push(Import { literal, path });
        }
        Ok((Module { path: relative(file, self.base), file: file.into(), code, imports }, outline.is_module))
    }

    /// Links the file that `specifier` names, and gives its path.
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
        if self.modules.iter().any(|module| module.path == path) {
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
        self.open.push(file.clone());
        let (module, _) = self.link(code, &file)?;
        self.open.pop();
        self.modules.push(Arc::new(module));
        Ok(path)
    }
}

fn is_relative(specifier: &str) -> bool {
    specifier.starts_with("./") || specifier.starts_with("../")
}

/// Code written in the folder `home`, with its imports changed to lead to the same files from `folder`.
fn rebased(code: &Code, home: &Path, folder: &Path) -> Code {
    let mut code = code.clone();
    let imports = if home == folder { Vec::new() } else { module_outline(&code.text).imports };
    for literal in imports.into_iter().rev() {
        let inside = literal.start + 1..literal.end - 1;
        if is_relative(&code.text[inside.clone()]) {
            let way = relative(&normalize(&home.join(&code.text[inside.clone()])), folder);
            code.text.replace_range(inside, &if is_relative(&way) { way } else { format!("./{way}") });
        }
    }
    code
}
