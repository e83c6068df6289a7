//! What a page's script needs to run its blocks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::answers::Answerables;
use super::badge::{Badges, Shown};
use super::blocks::show_of;
use super::{packages, web};
use crate::compile::{Asset, Import, MAIN, Module, WebPage};
use crate::course::{Block, Lesson, Program, Rival};
use crate::verify::{Exchange, Mistake, Note, Verdict};

/// What the page calls the code of a program's `use` attribute.
pub const SETUP: &str = "setup";
/// What it calls the answers in its `input` block.
pub const INPUT: &str = "input";

/// The blocks of one lesson.
#[derive(Default, Serialize, TS)]
pub struct Data<'a> {
    /// Each text once, however many programs share it.
    pub sources: Vec<&'a str>,
    pub blocks: Vec<BlockData<'a>>,
    /// For the address of each package's script: what tells apart the versions of it that this page can work with.
    scripts: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<Answerables>", optional)]
    pub answerables: Answerables,
    #[serde(skip)]
    numbers: HashMap<&'a str, usize>,
}

#[derive(Serialize, TS)]
pub struct BlockData<'a> {
    /// The program as written, then as each of its try-it edits leaves it.
    #[ts(type = "[Version, ...Version[]]")]
    pub versions: Vec<Version<'a>>,
    #[serde(flatten)]
    kind: KindData<'a>,
}

/// What only one kind of block has.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum KindData<'a> {
    Run { blanks: Option<Blanks<'a>> },
    Exercise { tests: Tests<'a>, output: Option<&'a str>, mistakes: &'a [Mistake] },
    Bot { rival: &'a Rival },
    Still,
    Play,
    Widget,
}

/// One state of a program's code. `artifactOf` in `site/page/data.ts` puts its artifact together again.
#[derive(Serialize, TS)]
pub struct Version<'a> {
    /// Its imports and data by path; then `setup`, if it has any; then any `html` and `css`, `main`, and any
    /// `input`. Each has an index into `sources`.
    pub files: Vec<(&'a str, usize)>,
    /// The modules of its artifact, with `main` last.
    modules: Vec<ModuleData<'a>>,
    /// Where its imports resolve from.
    path: &'a str,
    language: &'a str,
    /// The index of the block that it goes on from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    after: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    packages: Option<PackageData<'a>>,
    /// The paths of the files that it may fetch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    data: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    page: Option<WebData<'a>>,
    throws: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    seed: Option<u32>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub output: Option<Shown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub notes: Option<Vec<Note>>,
}

/// A module, without what its file has already.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct ModuleData<'a> {
    path: &'a str,
    /// An index into `sources`, if its code is not its file's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<&'a [u32]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imports: Option<&'a [Import]>,
    is_module: bool,
}

/// The page of a web program, without its HTML and CSS.
#[derive(Serialize, TS)]
pub struct WebData<'a> {
    /// For each script in its HTML: its text, as an index into `sources`, and its module.
    scripts: Vec<(usize, ModuleData<'a>)>,
    actions: Option<&'a str>,
    #[ts(type = "Record<string, string>")]
    files: &'a BTreeMap<String, Arc<Asset>>,
}

#[derive(Serialize, TS)]
pub struct PackageData<'a> {
    /// The path that each specifier leads to.
    paths: &'a BTreeMap<String, String>,
    /// The addresses of the scripts that have their units.
    scripts: BTreeSet<String>,
    /// The names of those that have no `exports` field.
    unmapped: BTreeSet<&'a str>,
}

/// An exercise's tests, with what the reference told them at build time.
#[derive(Serialize, TS)]
pub struct Tests<'a> {
    pub code: String,
    pub answers: &'a [Exchange],
}

#[derive(Serialize, TS)]
pub struct Blanks<'a> {
    /// In UTF-16 units, as JavaScript counts.
    pub gaps: Vec<[usize; 2]>,
    pub decoys: &'a [String],
}

impl<'a> Data<'a> {
    pub fn new(lesson: &'a Lesson, verdicts: Option<&'a [Verdict]>, badges: &Badges) -> Self {
        let mut data = Self::default();
        for (address, units) in packages::by_address(packages::imported(lesson)) {
            data.scripts.insert(
                address,
                units.values().fold(0, |sum, unit| u32::wrapping_add(sum, unit.digest as u32)),
            );
        }
        for (index, block) in lesson.blocks.iter().enumerate() {
            let block = data.block(block, verdicts.and_then(|verdicts| verdicts.get(index)), badges);
            data.blocks.push(block);
        }
        data
    }

    fn block(&mut self, block: &'a Block, verdict: Option<&'a Verdict>, badges: &Badges) -> BlockData<'a> {
        let (show, seconds) = (show_of(block), badges.settings.limits.seconds);
        let printed = block.kind.versions().into_iter().flat_map(|versions| versions.all(&block.program));
        let shown = printed.enumerate().map(|(index, (program, written))| {
            let found = verdict.and_then(|verdict| verdict.outputs.get(index)?.as_ref());
            Version {
                output: show.prints().then(|| badges.output(found, written, &program.conditions)),
                notes: found.map(|found| found.notes.clone()).filter(|notes| !notes.is_empty()),
                ..self.version(block, program, seconds)
            }
        });
        let mut versions: Vec<_> = shown.collect();
        if versions.is_empty() {
            let own = self.version(block, &block.program, seconds);
            // A starter's error is one for the learner to mend, so the page does not expect it.
            versions.push(Version { seed: own.seed.or(show.default_seed()), throws: false, ..own });
        }
        if let Some(errors) =
            verdict.and_then(|verdict| verdict.types.clone()).filter(|errors| !errors.is_empty())
        {
            versions[0].notes.get_or_insert_default().extend(errors);
        }
        BlockData { versions, kind: show.data(block, verdict) }
    }

    fn version(&mut self, block: &Block, program: &'a Program, seconds: f64) -> Version<'a> {
        let Program { setup, code, path, artifact, conditions, language, after, imports, .. } = program;
        let imported = artifact.modules.iter().map(|module| (&*module.path, &*module.source.text));
        let data = artifact.data.iter().flat_map(|data| &data.files);
        let fetched = data.filter(|(path, _)| artifact.modules.iter().all(|module| module.path != **path));
        let fetched = fetched.filter_map(|(path, text)| Some((&**path, text.as_deref()?)));
        let setup = Some((SETUP, &*setup.text)).filter(|(_, text)| !text.is_empty());
        let input = conditions.input.as_deref().map(|input| (INPUT, input));
        let own = block.tabs.iter().map(|(file, _)| (*file, web::text_of(file, program)));
        let own = own.chain(block.tabs.is_empty().then_some((MAIN, &*code.text)));
        let files = imported.chain(fetched).chain(setup).chain(own).chain(input);
        let owners =
            artifact.packages.iter().flat_map(|package| package.units.values().map(|unit| &unit.owner));
        let mut owners: Vec<_> = owners.collect();
        owners.dedup_by_key(|owner| Arc::as_ptr(owner));
        let unmapped = owners.iter().filter(|owner| !owner.has_exports).map(|owner| &*owner.name).collect();
        let scripts = owners.into_iter().map(|owner| packages::address(owner)).collect();
        Version {
            files: files.map(|(name, text)| (name, self.number(text))).collect(),
            modules: artifact
                .modules
                .iter()
                .chain([&artifact.entry])
                .map(|module| self.module(module))
                .collect(),
            path,
            language,
            after: *after,
            packages: Some(PackageData { paths: &imports.packages, scripts, unmapped })
                .filter(|it| !it.paths.is_empty()),
            data: artifact.data.as_ref().map(|data| data.files.keys().map(String::as_str).collect()),
            page: artifact.page.as_ref().map(|page| self.page(page)),
            throws: conditions.throws,
            seed: conditions.seed,
            seconds: conditions.timeout.unwrap_or(seconds),
            output: None,
            notes: None,
        }
    }

    fn page(&mut self, WebPage { scripts, actions, files, .. }: &'a WebPage) -> WebData<'a> {
        let script = |script: &'a crate::compile::Script| {
            let code = Some(self.number(&script.module.code));
            (self.number(&script.text), ModuleData { code, ..self.module(&script.module) })
        };
        WebData {
            scripts: scripts.iter().map(script).collect(),
            actions: actions.as_ref().map(|it| &*it.code),
            files,
        }
    }

    fn module(
        &mut self,
        Module { path, code, source, lines, imports, is_module, .. }: &'a Module,
    ) -> ModuleData<'a> {
        ModuleData {
            path,
            code: (*code != source.text).then(|| self.number(code)),
            lines: Some(&lines[..]).filter(|lines| !lines.is_empty()),
            imports: Some(&imports[..]).filter(|imports| !imports.is_empty()),
            is_module: *is_module,
        }
    }

    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.sources.push(text);
            self.sources.len() - 1
        })
    }
}
