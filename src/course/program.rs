//! Joins a block's code with its setup and the program that it goes on from, and has it all compiled.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::companion::fill;
use super::imports::{Imports, Resolver, rebased};
use super::info::Role;
use super::project::{Reader, relative};
use super::setup::Used;
use super::web::PageParts;
use super::{Code, Fence, Project};
use crate::compile::claims::Claim;
use crate::compile::{Artifact, Compiled, Form, Language, MAIN, Module, declarations};
use crate::diagnostic::Diagnostic;

/// The most programs that one can go on from. Each adds a scope, and engines take only so many.
const MAX_CHAIN: usize = 500;

/// Code that can run: a block's own, its solution, or what a try-it edit makes of it.
#[derive(Clone)]
pub struct Program {
    pub fence: Fence,
    /// As in its info string, but `ts` if any of its setup is TypeScript.
    pub language: String,
    /// The code of its `use` attribute, joined. Its imports are rewritten to start from the program's folder.
    pub setup: Code,
    /// Its own code. The source of the artifact's entry is `setup` and then this.
    pub code: Code,
    /// The folder from which its imports resolve.
    pub folder: PathBuf,
    /// Where it stands among the paths of the artifact's modules.
    pub path: String,
    /// Empty for a language that does not become JavaScript.
    pub artifact: Arc<Artifact>,
    pub conditions: Conditions,
    /// Its own `input` block. A try-it edit without one has the answers of its program.
    pub input: Option<Fence>,
    /// The last of its parts, actions and input, if it has any. Its output goes after that.
    pub last: Option<Fence>,
    /// The lines of the entry's source that were written as JavaScript, counted from 0.
    pub untyped: Vec<Range<usize>>,
    pub claims: Vec<Claim>,
    /// The index of the block that it goes on from.
    pub after: Option<usize>,
    /// The conditions of each of the artifact's earlier parts.
    pub earlier: Vec<Conditions>,
    pub imports: Imports,
    /// What it and its earlier parts have in `use`.
    pub(super) used: Vec<String>,
    /// The path that each of the entry's specifiers leads to.
    resolved: BTreeMap<String, String>,
    has_syntax_error: bool,
}

/// How a program is run and what is expected of it.
#[derive(Clone, Default)]
pub struct Conditions {
    pub throws: bool,
    pub varies: bool,
    pub seed: Option<u32>,
    /// In seconds.
    pub timeout: Option<f64>,
    /// The text of its `input` block.
    pub input: Option<Arc<str>>,
}

/// The code of a program before it is compiled.
#[derive(Clone)]
pub struct Parts {
    pub role: Role,
    pub language: String,
    pub setup: Vec<Used>,
    pub code: Code,
    /// The folder from which its imports resolve.
    pub folder: PathBuf,
    /// An import that a try-it edit has changed.
    pub edited: Option<(PathBuf, Code)>,
    /// The block that it goes on from, and that block's program.
    pub after: Option<(usize, Arc<Program>)>,
    /// Only a web program has one.
    pub page: Option<PageParts>,
}

impl Program {
    /// With `throws`, a syntax error is left for the engines.
    pub(super) fn compile(
        fence: &Fence,
        parts: &Parts,
        conditions: Conditions,
        reader: &mut Reader,
    ) -> Result<Self, Diagnostic> {
        let mut program = Self::uncompiled(fence, parts, conditions);
        if parts.role == Role::Command {
            return Ok(program);
        }
        for Used { name, code, file, language } in &parts.setup {
            let home = file.as_deref().and_then(Path::parent).unwrap_or(&reader.folder);
            let start = program.setup.len();
            program.setup.append(&rebased(code, *language, home, &parts.folder));
            program.used.push(name.clone());
            match language {
                Language::TypeScript => program.language = "ts".into(),
                _ => program.untyped.push(start..program.setup.len()),
            }
        }
        program.untyped.extend((parts.language == "js").then(|| program.setup.len()..usize::MAX));
        if let Some((block, before)) = &parts.after {
            program.go_on_from(*block, before)?;
        }
        let mut whole = program.setup.clone();
        whole.append(&parts.code);
        let has_claims = matches!(parts.role, Role::Run | Role::Solution) && !program.conditions.varies;
        let claims_from = has_claims.then_some(program.setup.text.len());
        let mut compiled = Compiled::new(whole, Form { claims_from, ..program.form() });

        // Paths reach the site, which should not depend on what DIR is called unless an import spells that out.
        let (Project { dir, root, .. }, file) = (reader.project, parts.folder.join("lesson.js"));
        let resolve = |resolver: &mut Resolver| -> Result<_, Diagnostic> {
            let paths = resolver.resolve_program(&compiled, &file)?;
            let page = parts.page.as_ref().map(|page| page.compile(&compiled, has_claims, &file, resolver));
            Ok((paths, page.transpose()?.unzip()))
        };
        let mut resolver = Resolver::new(reader, parts, &program, dir);
        let mut resolved = resolve(&mut resolver)?;
        if resolver.leaves_base || !parts.folder.starts_with(dir) {
            resolver = Resolver::new(reader, parts, &program, root);
            resolved = resolve(&mut resolver)?;
        }
        let (paths, (page, page_claims)) = resolved;
        let Resolver { modules, packages, data, imports, base, .. } = resolver;
        let specifiers = compiled.syntax.requests.iter().map(|request| request.specifier.clone());
        program.resolved = specifiers.zip(paths.clone()).collect();
        (program.claims, program.has_syntax_error) =
            (std::mem::take(&mut compiled.claims), compiled.syntax.error.is_some());
        let (entry, earlier) = (Module::new(MAIN.into(), compiled, paths), program.artifact.earlier.clone());
        program.claims.extend(page_claims.into_iter().flatten());
        let (data, page) = (data.map(Arc::new), page.map(Arc::new));
        program.artifact = Arc::new(Artifact { entry, earlier, modules, packages, data, page });
        program.refuse_live_imports()?;
        Ok(Self { path: relative(&file, base), imports, ..program })
    }

    /// Stands for code in another language, and for a program that could not be compiled, whose page is still shown.
    pub(super) fn uncompiled(fence: &Fence, parts: &Parts, conditions: Conditions) -> Self {
        Self {
            fence: fence.clone(),
            language: parts.language.clone(),
            setup: Code::default(),
            code: parts.code.clone(),
            folder: parts.folder.clone(),
            path: "lesson.js".into(),
            artifact: parts.page.as_ref().map_or_else(Artifact::empty, PageParts::uncompiled),
            conditions,
            input: None,
            last: None,
            untyped: Vec::new(),
            claims: Vec::new(),
            after: None,
            earlier: Vec::new(),
            imports: Imports::default(),
            used: Vec::new(),
            resolved: BTreeMap::new(),
            has_syntax_error: false,
        }
    }

    /// Takes in an `input` block.
    pub(super) fn take_input(&mut self, fence: &Fence) -> Result<(), Diagnostic> {
        self.conditions.input = Some(fence.code.text.as_str().into());
        self.last = Some(fence.clone());
        fill(&mut self.input, fence.clone(), Role::Input, |fence| fence)
    }

    /// A syntax error hides a starter's imports, which the learner needs once it is mended. Its solution has them.
    pub(super) fn take_imports_if_unreadable(&mut self, solution: &Self) {
        if self.has_syntax_error {
            self.take_imports(solution);
        }
    }

    /// Lets a starter import all that its solution does, which must be no less than it imports itself.
    pub(super) fn take_imports(&mut self, solution: &Self) {
        let mut entry = self.artifact.entry.clone();
        // Paths start from the project's root if any import leaves DIR, so the two may not write them alike.
        if self.path != solution.path {
            let renamed = |path: &String| {
                let (file, _) = self.imports.files.iter().find(|(_, own)| own == path)?;
                Some(solution.imports.files.iter().find(|(other, _)| other == file)?.1.clone())
            };
            let paths = entry.imports.iter().map(|it| renamed(&it.path).unwrap_or_else(|| it.path.clone()));
            entry =
                Module::new(MAIN.into(), Compiled::new(entry.source.clone(), self.form()), paths.collect());
        }
        self.artifact =
            Arc::new(Artifact { entry, page: self.artifact.page.clone(), ..(*solution.artifact).clone() });
        (self.imports, self.path) = (solution.imports.clone(), solution.path.clone());
    }

    /// How its code is read, apart from claims.
    pub fn form(&self) -> Form {
        let language = if self.language == "ts" { Language::TypeScript } else { Language::JavaScript };
        Form { language, depth: self.earlier.len(), ..Form::default() }
    }

    /// Its artifact with other code in the place of its own, as the page would compile a learner's answer.
    pub fn with_code(&self, code: &str) -> Arc<Artifact> {
        let compiled = Compiled::new(Code::generated(format!("{}{code}", self.setup.text)), self.form());
        let paths =
            compiled.syntax.requests.iter().map(|request| self.resolved.get(&request.specifier).cloned());
        let paths = paths.map(Option::unwrap_or_default).collect();
        Arc::new(Artifact { entry: Module::new(MAIN.into(), compiled, paths), ..(*self.artifact).clone() })
    }

    /// Whether `node lesson.js`, with the files that it imports beside it, prints what it prints here.
    pub fn runs_in_node(&self) -> bool {
        let Artifact { earlier, packages, data, page, .. } = &*self.artifact;
        let is_plain = |module: &Arc<Module>| !module.features.has_dialogs;
        let is_alone = earlier.is_empty() && packages.is_empty() && data.is_none() && page.is_none();
        let is_javascript = self.language == "js" && !self.imports.need_more_than_node;
        is_alone && is_javascript && self.artifact.all_modules().all(is_plain)
    }

    fn go_on_from(&mut self, block: usize, before: &Self) -> Result<(), Diagnostic> {
        let refuse = |problem: &str| {
            let error = self.fence.span.error(format!("this program goes on from another, {problem}"));
            Err(error.related(&before.fence.span, "that program").hint("write `js run fresh` to start anew"))
        };
        if before.has_syntax_error && before.conditions.throws {
            return refuse("which has a syntax error and so never runs");
        }
        if before.earlier.len() >= MAX_CHAIN {
            return refuse(&format!("which ends a chain of more than {MAX_CHAIN}"));
        }
        self.after = Some(block);
        self.used.extend_from_slice(&before.used);
        self.earlier = before.earlier.iter().chain([&before.conditions]).cloned().collect();
        let earlier = before.artifact.earlier.iter().chain([&before.artifact.entry]).cloned().collect();
        self.artifact = Arc::new(Artifact { earlier, ..(*before.artifact).clone() });
        Ok(())
    }

    /// A program that goes on from another gets the values of its imports, and would not see a variable change.
    fn refuse_live_imports(&self) -> Result<(), Diagnostic> {
        let Artifact { entry, earlier, modules, .. } = &*self.artifact;
        let taken: Vec<_> = entry.imports.iter().flat_map(|import| import.names.iter().flatten()).collect();
        let modules = modules.iter().filter(|_| !earlier.is_empty() && !taken.is_empty());
        let mut declared = modules.flat_map(|module| declarations(&module.code, Language::JavaScript));
        declared.find(|it| it.is_reassigned && taken.contains(&&it.name)).map_or(Ok(()), |it| {
            let message = format!(
                "`{}` changes in its own file, which a program that goes on from another cannot see",
                it.name
            );
            Err(self
                .fence
                .span
                .error(message)
                .hint("write `js run fresh`, or import the file with `import * as`"))
        })
    }
}
