//! Code in, an [`Artifact`] out, which every engine and the page then run. No file is read here.
//!
//! `steps` makes JavaScript of a piece of code: `claims` has it report on the statements that comments speak of,
//! `typescript` takes its types away, and `sequel` fits it into an earlier program. `syntax` parses the result. From
//! that tree, `features` notes what the code uses, `reads` whether it could change anything, and `rewrite` how to make
//! it report to the witness. The files of a `package` take a path of their own, and a web program also has a `page`. For exercises, `calls` has
//! tests report what they call, and `mutants` finds small changes to a solution.

pub mod calls;
pub mod claims;
mod code;
mod features;
pub mod mutants;
mod package;
mod page;
mod reads;
mod rewrite;
mod sequel;
mod splice;
mod steps;
mod syntax;
mod typescript;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use serde::Serialize;
use ts_rs::TS;
use xxhash_rust::xxh3::Xxh3Default;

pub use code::Code;
pub use features::Features;
pub use package::{Owner, Package, Unit};
pub use page::{ACTIONS, Asset, CSS, HTML, Script, WebPage};
pub use reads::Reads;
pub use steps::{Compiled, Form, Language};
use syntax::Request;
pub use syntax::{Declared, Syntax, declarations, exports};

/// The path of a program's own code. No import can have it, since imports have an extension.
pub const MAIN: &str = "main";

/// Starts the path of an import that leads into a package. The id of one of its units follows.
pub const PACKAGE: &str = "package:";

/// A program with all that it needs.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Artifact {
    pub entry: Arc<Module>,
    /// The programs that it goes on from, first to last. Each runs in a scope nested in the one before.
    pub earlier: Vec<Arc<Module>>,
    /// The files that they import. Each comes after the ones that it imports. There are no cycles.
    pub modules: Vec<Arc<Module>>,
    pub packages: Vec<Arc<Package>>,
    pub data: Option<Arc<DataFiles>>,
    /// Only a web program has one, and only a browser can run that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub page: Option<Arc<WebPage>>,
}

/// One piece of JavaScript, with its imports resolved.
#[derive(Clone, Serialize, TS)]
pub struct Module {
    /// With `/` between its parts, from a folder that holds the whole artifact.
    pub path: String,
    pub code: String,
    /// What the author wrote.
    #[serde(skip)]
    pub source: Code,
    /// For each line of `code`, its line in the source. Empty if they are the same.
    pub lines: Vec<u32>,
    /// Whether it is strict and may `await`. If not, it runs as a script in a function of its own.
    pub is_module: bool,
    pub imports: Vec<Import>,
    /// The page leaves these out, and prepares for every feature.
    #[ts(as = "Option<Features>", optional)]
    pub features: Arc<Features>,
    /// A hash of the rest. Many jobs share a module, and each is hashed for the cache.
    #[serde(skip)]
    digest: u128,
}

/// The place where a module imports another. Offsets count UTF-16 units, as JavaScript does.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Import {
    pub start: usize,
    pub end: usize,
    /// The path of the module that it leads to.
    pub path: String,
    /// Whether the place is a whole `import()` call. Otherwise it is the string in a declaration, and its attributes.
    pub is_dynamic: bool,
    /// The exports that it takes. None if it may take any.
    pub names: Option<Vec<String>>,
}

/// The files that a program may `fetch`.
#[derive(Clone, Hash, Serialize, TS)]
pub struct DataFiles {
    /// The path from which their addresses resolve.
    pub home: String,
    /// The text at each path. None for a file that the program names and the course does not have.
    pub files: BTreeMap<String, Option<String>>,
}

impl Module {
    /// `paths` has one path for each of the requests in the compiled code.
    pub fn new(path: String, compiled: Compiled, paths: Vec<String>) -> Arc<Self> {
        let Compiled { source, code, lines, syntax, .. } = compiled;
        let import = |(request, path): (&Request, String)| Import { path, ..request.place.clone() };
        let imports: Vec<_> = syntax.requests.iter().zip(paths).map(import).collect();
        let (is_module, features) = (syntax.is_module, syntax.features);
        let mut hasher = Xxh3Default::new();
        (&path, &code, &lines, is_module, &imports).hash(&mut hasher);
        Arc::new(Self { path, code, source, lines, is_module, imports, features, digest: hasher.digest128() })
    }

    /// A module of code that no author wrote. It imports others by their paths.
    pub fn generated(path: &str, text: String) -> Arc<Self> {
        let compiled = Compiled::new(Code::generated(text), Form::default());
        let paths = compiled.syntax.requests.iter().map(|request| request.specifier.clone()).collect();
        Self::new(path.into(), compiled, paths)
    }
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Hash for Module {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Artifact {
    /// An artifact that needs nothing but its entry.
    pub fn of(entry: Arc<Module>) -> Self {
        Self { entry, earlier: Vec::new(), modules: Vec::new(), packages: Vec::new(), data: None, page: None }
    }

    /// An artifact that does nothing.
    pub fn empty() -> Arc<Self> {
        static EMPTY: LazyLock<Arc<Artifact>> = LazyLock::new(|| Artifact::generated(String::new()));
        EMPTY.clone()
    }

    /// An artifact of code that no author wrote.
    pub fn generated(text: String) -> Arc<Self> {
        Arc::new(Self::of(Module::generated("generated", text)))
    }

    /// An artifact of code that no author wrote, which can import this one's entry and these other modules.
    pub fn imported_by(&self, text: String, others: &[Arc<Module>]) -> Arc<Self> {
        let modules = others.iter().chain(self.all_modules()).cloned().collect();
        Arc::new(Self { entry: Module::generated("generated", text), modules, ..self.clone() })
    }

    /// Its imports, its earlier parts or the scripts in its page, and then its entry.
    pub fn all_modules(&self) -> impl Iterator<Item = &Arc<Module>> + Clone {
        let scripts = self.page.iter().flat_map(|page| &page.scripts).map(|script| &script.module);
        self.modules.iter().chain(&self.earlier).chain(scripts).chain([&self.entry])
    }

    /// The source of its entry, which is script 0, or of a script in its page.
    pub fn source_of(&self, script: usize) -> &Code {
        let in_page = self.page.as_ref().and_then(|page| page.scripts.get(script.checked_sub(1)?));
        &in_page.map_or(&self.entry, |script| &script.module).source
    }

    /// The id, digest and content of each unit of its packages, and of each file of its page.
    pub fn units(&self) -> impl Iterator<Item = (&str, u128, &str)> {
        let units = self.packages.iter().flat_map(|package| &package.units);
        let files = self.page.iter().flat_map(|page| page.files.values());
        let files = files.map(|file| (&*file.id, file.digest, &*file.data_url));
        units.map(|(id, unit)| (&**id, unit.digest, &*unit.code)).chain(files)
    }

    /// The code of a unit in one of its packages.
    pub fn unit(&self, id: &str) -> Option<&str> {
        self.packages.iter().find_map(|package| Some(&*package.units.get(id)?.code))
    }

    /// Whether code that does no more than `reads` is sure to leave this program's state as it was.
    pub fn is_unchanged_by(&self, reads: Option<&Reads>) -> bool {
        let is_safe = |reads| self.all_modules().all(|module| !module.features.hooks.may_run_for(reads));
        self.packages.is_empty() && reads.is_some_and(is_safe)
    }
}
