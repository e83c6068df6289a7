//! Code in, an [`Artifact`] out, which every engine and the page then run. No file is read here.
//!
//! `syntax` parses each piece of code once. From its tree, `features` notes what the code uses, `reads` whether it
//! could change anything, and `rewrite` how to make it report to the witness.

mod code;
mod features;
mod reads;
mod rewrite;
mod syntax;

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

pub use code::Code;
pub use features::Features;
pub use reads::Reads;
pub use syntax::{Request, Syntax};

/// The path of a program's own code. No import can have it, since imports have an extension.
pub const MAIN: &str = "main";

/// A program with all that it imports.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Artifact {
    pub entry: Arc<Module>,
    /// Whether the entry runs as a module. If not, it runs as a script in a function of its own.
    pub is_module: bool,
    /// Each comes after the ones that it imports. There are no cycles.
    pub modules: Vec<Arc<Module>>,
}

/// One piece of JavaScript, with its imports resolved.
#[derive(Hash, Serialize, TS)]
pub struct Module {
    /// With `/` between its parts, from a folder that holds the whole artifact.
    pub path: String,
    #[ts(type = "string")]
    pub code: Code,
    pub imports: Vec<Import>,
    /// The page leaves these out, and prepares for every feature.
    #[ts(as = "Option<Features>", optional)]
    pub features: Arc<Features>,
}

/// The place where a module imports another. Offsets count UTF-16 units, as JavaScript does.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Import {
    pub start: usize,
    pub end: usize,
    /// The path of the module that it leads to.
    pub path: String,
    /// Whether the place is a whole `import()` call. Otherwise it is the string in a declaration.
    pub is_dynamic: bool,
}

impl Module {
    /// `paths` has one path for each of the requests in `syntax`.
    pub fn new(path: String, code: Code, syntax: &Syntax, paths: Vec<String>) -> Arc<Self> {
        let import = |(request, path): (&Request, String)| Import { path, ..request.place.clone() };
        let imports = syntax.requests.iter().zip(paths).map(import).collect();
        Arc::new(Self { path, code, imports, features: syntax.features.clone() })
    }

    /// A module of code that no author wrote. It imports others by their paths.
    pub fn generated(path: &str, text: String) -> Arc<Self> {
        let syntax = Syntax::of(&text);
        let paths = syntax.requests.iter().map(|request| request.specifier.clone()).collect();
        Self::new(path.into(), Code::generated(text), &syntax, paths)
    }
}

impl Artifact {
    /// An artifact of code that no author wrote. It is a module if it imports any of `modules`.
    pub fn generated(text: String, modules: Vec<Arc<Module>>) -> Arc<Self> {
        let entry = Module::generated("generated", text);
        Arc::new(Self { is_module: !entry.imports.is_empty(), entry, modules })
    }

    /// Its modules and then its entry.
    pub fn all_modules(&self) -> impl Iterator<Item = &Arc<Module>> {
        self.modules.iter().chain([&self.entry])
    }

    /// Whether code that does no more than `reads` is sure to leave this program's state as it was.
    pub fn is_unchanged_by(&self, reads: Option<&Reads>) -> bool {
        reads.is_some_and(|reads| self.all_modules().all(|module| !module.features.hooks.may_run_for(reads)))
    }
}
