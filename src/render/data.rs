//! What a page's script needs to run its blocks.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use ts_rs::TS;

use super::badge::{Badges, Shown};
use super::blocks::show_of;
use crate::compile::{Import, MAIN};
use crate::course::{Block, Lesson, Program, Rival};
use crate::verify::{Exchange, Verdict};

/// What the page calls the code of a program's `use` attribute.
pub const SETUP: &str = "setup";

/// The blocks of one lesson.
#[derive(Default, Serialize, TS)]
pub struct Data<'a> {
    /// Each text once, however many programs share it.
    pub sources: Vec<&'a str>,
    pub blocks: Vec<BlockData<'a>>,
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
    Exercise { tests: Tests<'a> },
    Bot { rival: &'a Rival },
    Play,
    Widget,
}

/// One state of a program's code. `artifactOf` in `site/page/data.ts` puts its artifact together again.
#[derive(Serialize, TS)]
pub struct Version<'a> {
    /// Its imports by path, each after what it imports; then `setup`, if it has any; then `main`. Each has an index
    /// into `sources`.
    pub files: Vec<(&'a str, usize)>,
    /// The imports of each module of its artifact that has any.
    imports: BTreeMap<&'a str, &'a [Import]>,
    /// Where its imports resolve from.
    path: &'a str,
    module: bool,
    throws: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    seed: Option<u32>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub output: Option<Shown>,
}

/// An exercise's tests, with what the reference told them at build time.
#[derive(Serialize, TS)]
pub struct Tests<'a> {
    pub code: &'a str,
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
                output: Some(badges.output(found, written, program.conditions)),
                ..self.version(program, seconds)
            }
        });
        let mut versions: Vec<_> = shown.collect();
        if versions.is_empty() {
            let own = self.version(&block.program, seconds);
            versions.push(Version { seed: own.seed.or(show.default_seed()), ..own });
        }
        BlockData { versions, kind: show.data(block, verdict) }
    }

    fn version(&mut self, program: &'a Program, seconds: f64) -> Version<'a> {
        let Program { setup, code, path, artifact, conditions, .. } = program;
        let imported = artifact.modules.iter().map(|module| (&*module.path, &*module.code.text));
        let setup = Some((SETUP, &*setup.text)).filter(|(_, text)| !text.is_empty());
        let files = imported.chain(setup).chain([(MAIN, &*code.text)]);
        let importing = artifact.all_modules().filter(|module| !module.imports.is_empty());
        Version {
            files: files.map(|(name, text)| (name, self.number(text))).collect(),
            imports: importing.map(|module| (&*module.path, &*module.imports)).collect(),
            path,
            module: artifact.is_module,
            throws: conditions.throws,
            seed: conditions.seed,
            seconds: conditions.timeout.unwrap_or(seconds),
            output: None,
        }
    }

    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.sources.push(text);
            self.sources.len() - 1
        })
    }
}
