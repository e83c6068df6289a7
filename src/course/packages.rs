//! The packages in a project's `node_modules`. Each file of one is read, hashed and compiled once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use oxc_resolver::{ResolveError, ResolveOptions, Resolver};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3Default;

use super::project::{Reader, relative};
use crate::compile::{Owner, Package, Unit};
use crate::diagnostic::{Diagnostic, Span};

/// The id of a file that a package's `browser` field leaves out.
const EMPTY: &str = "empty";

/// What has been compiled so far.
#[derive(Default)]
pub struct Packages(Mutex<Option<Store>>);

struct Store {
    /// For `import`, and for `require`.
    resolvers: [Resolver; 2],
    /// By folder, each with when its `package.json` was written.
    owners: HashMap<PathBuf, (Arc<Owner>, Option<SystemTime>)>,
    units: HashMap<String, Arc<Unit>>,
    /// By the id of the unit that is imported.
    packages: HashMap<String, Arc<Package>>,
}

impl Packages {
    /// The id of the unit that `specifier` leads to from `folder`, and all that it may load.
    pub(super) fn import(
        &self,
        specifier: &str,
        folder: &Path,
        reader: &mut Reader,
        span: &Span,
    ) -> Result<(String, Arc<Package>), Diagnostic> {
        let cannot = |problem: &str| span.error(format!("cannot import `{specifier}`: {problem}"));
        let name = specifier
            .splitn(3, '/')
            .take(1 + usize::from(specifier.starts_with('@')))
            .collect::<Vec<_>>()
            .join("/");
        let manifests =
            folder.ancestors().map(|folder| folder.join("node_modules").join(&name).join("package.json"));
        let (inside, mut outside): (Vec<_>, Vec<_>) =
            manifests.partition(|file| file.starts_with(&reader.project.root));
        let mut store = self.0.lock().unwrap();
        let store = store.get_or_insert_with(Store::new);
        let resolved = store.resolvers[0].resolve(folder, specifier);
        let is_installed = !specifier.starts_with('/') && inside.iter().any(|file| file.is_file());
        reader.reads.extend(inside);
        outside.retain(|file| file.is_file());
        let file = match resolved {
            _ if specifier.contains("://") || specifier.starts_with('/') => {
                let hint =
                    "import a file by a path that starts with `./` or `../`, or install a package with npm";
                return Err(cannot("a page carries all the code that it runs").hint(hint));
            }
            Ok(resolution) if is_installed => resolution.into_path_buf(),
            Err(ResolveError::Builtin { .. }) => {
                return Err(cannot("it belongs to Node")
                    .hint("the learner's browser runs the program too, and has only `node:assert`"));
            }
            Err(ResolveError::NotFound(_)) if is_installed => {
                return Err(cannot(&format!("the package `{name}` has no such file")));
            }
            Err(_) if is_installed => {
                return Err(cannot(&format!("the package `{name}` does not export that to a browser")));
            }
            _ if !outside.is_empty() => {
                return Err(cannot("its `node_modules` is outside the project")
                    .hint("`root` in tickbook.toml can widen the project"));
            }
            _ if folder.join(specifier).exists() => {
                return Err(
                    cannot("there is no such package").hint(format!("for the file, write `./{specifier}`"))
                );
            }
            _ => {
                return Err(cannot(&format!("the package `{name}` is not installed"))
                    .hint(format!("run `npm install {name}` in the project")));
            }
        };
        let id = store.id_of(&file).0;
        if !store.packages.contains_key(&id) {
            store.compile(file).map_err(|problem| cannot(&problem))?;
            let package = Arc::new(store.gather(&id));
            store.packages.insert(id.clone(), package);
        }
        Ok((id.clone(), store.packages[&id].clone()))
    }

    /// Forgets what a later `npm install` has outdated.
    pub(super) fn refresh(&self) {
        let mut store = self.0.lock().unwrap();
        store.take_if(|store| store.owners.iter().any(|(folder, (_, time))| written(folder) != *time));
        store.iter().for_each(|store| store.resolvers[0].clear_cache());
    }
}

impl Store {
    fn new() -> Self {
        let words = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        let options = |kind| ResolveOptions {
            condition_names: words(&["browser", kind]),
            main_fields: words(&["browser", "main", "module"]),
            alias_fields: vec![words(&["browser"])],
            extensions: words(&[".js", ".json", ".mjs", ".cjs"]),
            builtin_modules: true,
            node_path: false,
            ..ResolveOptions::default()
        };
        let imports = Resolver::new(options("import"));
        let requires = imports.clone_with_options(options("require"));
        Self {
            resolvers: [imports, requires],
            owners: HashMap::new(),
            units: HashMap::new(),
            packages: HashMap::new(),
        }
    }

    /// Compiles a file and all that it needs.
    fn compile(&mut self, file: PathBuf) -> Result<(), String> {
        let (mut waiting, mut new) = (vec![file], HashMap::new());
        while let Some(file) = waiting.pop() {
            let (id, owner) = self.id_of(&file);
            if self.units.contains_key(&id) || new.contains_key(&id) {
                continue;
            }
            let mut resolve = |specifier: &str, is_require: bool| match self.resolvers
                [usize::from(is_require)]
            .resolve(file.parent()?, specifier)
            {
                Ok(found) => Some(self.id_of(waiting.push_mut(found.into_path_buf())).0),
                Err(error) => error.is_ignore().then(|| EMPTY.into()),
            };
            let is_json = file.extension().is_some_and(|extension| extension == "json");
            let text = fs::read_to_string(&file).map_err(|error| error.to_string());
            let unit = text.and_then(|text| {
                Unit::compile(text.trim_start_matches('\u{feff}'), is_json, owner, &mut resolve)
            });
            // A file that no program reaches, such as a native add-on, must not fail the rest.
            let unit = match unit {
                Err(problem) if new.is_empty() => {
                    return Err(format!("`{id}` cannot be read as JavaScript: {problem}"));
                }
                Err(_) => continue,
                Ok(unit) => unit,
            };
            new.insert(id, unit);
        }
        let unit = |id: &str| new.get(id).or_else(|| self.units.get(id).map(|unit| &**unit));
        let stars = |of: &Unit| {
            Vec::from_iter(of.stars.iter().map(|id| (id.clone(), exports(id, &unit, &mut Vec::new()))))
        };
        let mut stars: HashMap<_, _> = new.iter().map(|(id, unit)| (id.clone(), stars(unit))).collect();
        for (id, mut unit) in new {
            unit.spread(&stars.remove(&id).unwrap_or_default());
            self.units.insert(id, Arc::new(unit));
        }
        Ok(())
    }

    fn gather(&self, id: &str) -> Package {
        let (mut waiting, mut units) = (vec![id], BTreeMap::new());
        while let Some(id) = waiting.pop() {
            if let Some(unit) = self.units.get(id)
                && units.insert(id.to_owned(), unit.clone()).is_none()
            {
                waiting.extend(unit.needs.iter().map(String::as_str));
            }
        }
        let mut hasher = Xxh3Default::new();
        units.iter().for_each(|(id, unit)| (id, unit.digest).hash(&mut hasher));
        let names: BTreeSet<&str> = units.values().flat_map(|unit| &unit.names).map(String::as_str).collect();
        Package {
            names: format!(" {} ", Vec::from_iter(names).join(" ")),
            digest: format!("{:x}", hasher.digest128()),
            units,
        }
    }

    /// Such as `lodash-es@4.17.21/chunk.js`, which says nothing of where the project is.
    fn id_of(&mut self, file: &Path) -> (String, Arc<Owner>) {
        for folder in file.ancestors().skip(1) {
            if !self.owners.contains_key(folder)
                && let Some(owner) = read_owner(folder)
            {
                self.owners.insert(folder.into(), (Arc::new(owner), written(folder)));
            }
            if let Some((owner, _)) = self.owners.get(folder) {
                return (
                    format!("{}@{}/{}", owner.name, owner.version, relative(file, folder)),
                    owner.clone(),
                );
            }
        }
        (file.file_name().unwrap_or_default().to_string_lossy().into(), Arc::default())
    }
}

/// What an `export *` takes from a unit. None if only running it can tell.
fn exports<'a>(
    id: &str,
    unit: &impl Fn(&str) -> Option<&'a Unit>,
    seen: &mut Vec<String>,
) -> Option<Vec<String>> {
    if seen.iter().any(|known| known == id) {
        return Some(Vec::new());
    }
    seen.push(id.into());
    let found = unit(id)?;
    let mut names: Vec<_> =
        found.exports.as_ref()?.iter().filter(|name| *name != "default").cloned().collect();
    for star in &found.stars {
        names.extend(exports(star, unit, seen)?);
    }
    Some(names)
}

/// None unless the folder is the top of a package.
fn read_owner(folder: &Path) -> Option<Owner> {
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join("package.json")).ok()?).ok()?;
    let is_installed = folder.ancestors().skip(1).take(2).any(|above| above.ends_with("node_modules"));
    let version = manifest["version"].as_str().or(is_installed.then_some("0"))?;
    let mut files: Vec<_> = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).collect();
    files.sort();
    files.retain(|file| {
        file.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("licen"))
    });
    Some(Owner {
        name: manifest["name"].as_str()?.into(),
        version: version.into(),
        licence: files.iter().find_map(|file| fs::read_to_string(file).ok()).unwrap_or_default(),
        has_exports: !manifest["exports"].is_null(),
        is_pure: manifest["sideEffects"] == false,
    })
}

fn written(folder: &Path) -> Option<SystemTime> {
    folder.join("package.json").metadata().ok()?.modified().ok()
}
