//! Finds a project's TypeScript compiler, and runs it by its command line, which versions 5, 6 and 7 share.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use regex::Regex;
use serde_json::{Value, json};

use super::TypeError;
use super::files::Typing;
use crate::course::{BUILT_IN, Project, normalize};
use crate::process::Unfinished;
use crate::run::command::{TOOL_ALLOWANCE, task};

/// Its name in the lock.
pub const TSC: &str = "tsc";

/// `tsc` reports no type errors while any file has a syntax error. This file's error shows that it got past that.
const CANARY: (&str, &str) = ("canary.ts", "export const canary: number = \"\";\n");

static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?:(\S.*)\(([0-9]+),[0-9]+\): )?error TS([0-9]+): (.*(?:\n  .*)*)").unwrap()
});

/// The compiler that a project's `package.json` lists.
pub struct Tsc {
    dependencies: BTreeMap<String, Value>,
    config: Option<PathBuf>,
    /// The text of that `tsconfig.json`.
    pub settings: String,
    pub installed: Option<Installation>,
}

pub struct Installation {
    program: PathBuf,
    node_modules: PathBuf,
    /// Changes when a package does.
    pub stamp: String,
}

/// An error, with the file that it is in.
type Located = (Option<PathBuf>, TypeError);

impl Tsc {
    /// None unless a `package.json` between DIR and the project's root lists `typescript`.
    pub fn find(project: &Project) -> Option<Self> {
        let folders = || project.dir.ancestors().take_while(|folder| folder.starts_with(&project.root));
        let listing = |folder: &Path| {
            let manifest = project.read(&folder.join("package.json")).ok()?;
            // One that cannot be read must not turn the check off.
            let manifest = serde_json::from_str(&manifest.text).unwrap_or_else(|_| {
                match manifest.text.contains("\"typescript\"") {
                    true => json!({ "dependencies": { "typescript": "" } }),
                    false => Value::Null,
                }
            });
            let lists = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
            let all = lists.iter().filter_map(|list| manifest[list].as_object().cloned()).flatten();
            Some((folder.to_owned(), BTreeMap::from_iter(all)))
                .filter(|(_, all)| all.contains_key("typescript"))
        };
        let (home, dependencies) = folders().find_map(listing)?;
        let config = folders().map(|folder| folder.join("tsconfig.json")).find(|file| file.is_file());
        let settings = config
            .iter()
            .filter_map(|file| project.read(file).ok())
            .map(|it| it.text.replace("\r\n", "\n"))
            .collect();
        let installed = home.ancestors().find_map(|folder| {
            let node_modules = folder.join("node_modules");
            // It is a script for Node, in every version.
            let program = which::which("node")
                .and_then(|_| which::which_in(TSC, Some(node_modules.join(".bin")), folder))
                .ok()?;
            let written = |file: &Path| file.metadata().and_then(|file| file.modified()).ok();
            let names = dependencies.keys().map(|name| node_modules.join(name).join("package.json"));
            let stamp =
                format!("{:?}", Vec::from_iter(names.chain([program.clone()]).map(|file| written(&file))));
            Some(Installation { program, node_modules, stamp })
        });
        Some(Self { dependencies, config, settings, installed })
    }

    /// The versions that the project asks for of the packages that these texts may import, and of their types.
    pub fn dependencies_of<'a>(
        &self,
        texts: impl Iterator<Item = &'a str> + Clone,
    ) -> Vec<(&String, &Value)> {
        let is_named = |name: &str| {
            texts.clone().any(|text| ["\"", "'"].iter().any(|quote| text.contains(&format!("{quote}{name}"))))
        };
        self.dependencies
            .iter()
            .filter(|(name, _)| *name != "typescript" && is_named(name.trim_start_matches("@types/")))
            .collect()
    }

    /// The errors of each block. It starts once, and once more if some have syntax errors.
    pub fn check(
        &self,
        installed: &Installation,
        typings: &[&Typing],
        project: &Project,
    ) -> Vec<Result<Vec<TypeError>, String>> {
        let mut results: Vec<_> = typings.iter().map(|_| None).collect();
        while results.iter().any(Option::is_none) {
            let open: Vec<_> = (0..typings.len()).filter(|&index| results[index].is_none()).collect();
            let run = self.run(installed, &Vec::from_iter(open.iter().map(|&index| typings[index])), project);
            let (errors, is_complete) =
                run.as_ref().map_or((&[][..], false), |(errors, is_complete)| (errors, *is_complete));
            for &index in &open {
                let own = errors_of(typings[index], errors, project);
                results[index] = (is_complete || !own.is_empty()).then_some(Ok(own));
            }
            if open.iter().all(|&index| results[index].is_none()) {
                let listed = || {
                    Vec::from_iter(errors.iter().map(|(_, it)| format!("TS{}: {}", it.code, it.message)))
                        .join("\n")
                };
                let problem = run.as_ref().err().cloned().unwrap_or_else(listed);
                open.iter().for_each(|&index| results[index] = Some(Err(problem.clone())));
            }
        }
        results.into_iter().flatten().collect()
    }

    /// The errors, and whether it got as far as the types.
    fn run(
        &self,
        installed: &Installation,
        typings: &[&Typing],
        project: &Project,
    ) -> Result<(Vec<Located>, bool), String> {
        // From here, packages resolve as they do for the lessons.
        let cache = installed.node_modules.join(".cache");
        let scratch = fs::create_dir_all(&cache)
            .and_then(|()| tempfile::Builder::new().prefix("tickbook-").tempdir_in(&cache));
        let scratch = scratch
            .map_err(|error| format!("cannot write to `{}`: {error}", project.display(&cache).display()))?;
        let folder = dunce::canonicalize(scratch.path()).map_err(|error| error.to_string())?;
        self.write(&folder, installed, typings, project).map_err(|error| error.to_string())?;
        let command =
            [installed.program.as_os_str(), "--pretty".as_ref(), "false".as_ref()].map(ToOwned::to_owned);
        let finished =
            task(command.into(), &folder, 32.0).run(&[], TOOL_ALLOWANCE).map_err(|unfinished| {
                match unfinished {
                    Unfinished::NotStarted(reason) => format!("it did not start: {reason}"),
                    _ => "it did not finish".into(),
                }
            })?;

        let output = finished.output;
        let located = |found: regex::Captures| {
            let file = found.get(1).map(|path| normalize(&folder.join(path.as_str())));
            let line = found.get(2).map_or(0, |line| line.as_str().parse().unwrap_or(0));
            let hidden = [&folder, &project.root]
                .map(|place| format!("{}/", place.to_string_lossy().replace('\\', "/")));
            let message = found[4].replace(&hidden[0], "").replace(&hidden[1], "");
            let file = file.map(|file| {
                file.strip_prefix(folder.join("src"))
                    .map_or_else(|_| file.clone(), |own| project.root.join(own))
            });
            (file, TypeError { file: None, line, code: found[3].parse().unwrap_or(0), message })
        };
        let mut errors: Vec<_> = ERROR.captures_iter(&output).map(located).collect();
        let canaries = errors.extract_if(.., |(file, _)| *file == Some(folder.join(CANARY.0))).count();
        let is_general =
            |(file, _): &Located| file.as_ref().is_none_or(|file| file.ends_with("tsconfig.json"));
        match finished.failure {
            Some(status) if errors.iter().any(is_general) || errors.len() + canaries == 0 => {
                Err(format!("it ended with {status}\n{}", output.trim()))
            }
            failure => Ok((errors, canaries > 0 || failure.is_none())),
        }
    }

    fn write(
        &self,
        folder: &Path,
        installed: &Installation,
        typings: &[&Typing],
        project: &Project,
    ) -> io::Result<()> {
        let (mut waiting, mut files) =
            (Vec::from_iter(typings.iter().map(|typing| &typing.file)), HashSet::new());
        while let Some(file) = waiting.pop() {
            let path = folder.join("src").join(&file.path);
            if files.insert(path.clone()) {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, &file.text)?;
                waiting.extend(&file.needs);
            }
        }
        let has_node_types = installed.node_modules.join("@types/node").is_dir();
        let untyped: String = BUILT_IN
            .iter()
            .filter(|_| !has_node_types)
            .map(|name| format!("declare module \"{name}\";\n"))
            .collect();
        for (name, text) in [CANARY, ("built-in.d.ts", &untyped)] {
            fs::write(folder.join(name), text)?;
            files.insert(folder.join(name));
        }
        let types: &[&str] = if has_node_types { &["node"] } else { &[] };
        let defaults = json!({ "compilerOptions": { "strict": true, "target": "esnext", "types": types, "skipLibCheck": true } });
        fs::write(folder.join("defaults.json"), defaults.to_string())?;
        // These say how tickbook runs a block, so they are not the project's to choose.
        let options = json!({
            "noEmit": true, "emitDeclarationOnly": false, "declaration": false, "declarationMap": false,
            "composite": false, "incremental": false, "isolatedModules": false, "verbatimModuleSyntax": false,
            "module": "esnext", "moduleResolution": "bundler", "moduleDetection": "force", "allowJs": true,
            "allowImportingTsExtensions": true, "resolveJsonModule": true, "esModuleInterop": true,
            "rootDir": folder.ancestors().last(), "rootDirs": [folder.join("src"), project.root],
        });
        let extends = Vec::from_iter([folder.join("defaults.json")].into_iter().chain(self.config.clone()));
        let config = json!({ "extends": extends, "compilerOptions": options, "files": files, "include": [] });
        fs::write(folder.join("tsconfig.json"), config.to_string())
    }
}

/// The errors in a block and in the files that it imports.
fn errors_of(
    Typing { file: own, offset, program, .. }: &Typing,
    errors: &[Located],
    project: &Project,
) -> Vec<TypeError> {
    let own = normalize(&project.root.join(&own.path));
    let claim = |(file, error): &Located| {
        let imported = program.imports.files.iter().find(|(imported, _)| Some(imported) == file.as_ref());
        if file.as_ref() != Some(&own) {
            return Some(TypeError { file: Some(imported?.1.clone()), ..error.clone() });
        }
        let index = error.line.checked_sub(offset + 1)?;
        let is_untyped = program.untyped.iter().any(|lines| lines.contains(&index));
        (!is_untyped).then(|| TypeError { line: index + 1, ..error.clone() })
    };
    errors.iter().filter_map(claim).collect()
}
