//! Each package that programs import is published once, as a script that hands its units to the page. So is each
//! file of a web program.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::ASSETS;
use crate::compile::{Artifact, Asset, Owner, Package, Unit};
use crate::course::Lesson;

/// The units of one package that a site needs, by id.
pub type Units = BTreeMap<String, Arc<Unit>>;

/// What a lesson's programs import.
pub fn imported(lesson: &Lesson) -> impl Iterator<Item = &Arc<Package>> {
    artifacts(lesson).flat_map(|artifact| &artifact.packages)
}

/// The files of a lesson's web programs, each with the address of its script.
pub fn files(lesson: &Lesson) -> impl Iterator<Item = (String, &Arc<Asset>)> {
    let pages = artifacts(lesson).flat_map(|artifact| &artifact.page);
    pages.flat_map(|page| page.files.values()).map(|file| (format!("{ASSETS}files/{}.js", file.id), file))
}

fn artifacts(lesson: &Lesson) -> impl Iterator<Item = &Artifact> {
    let edits =
        lesson.blocks.iter().filter_map(|block| block.kind.versions()).flat_map(|versions| &versions.edits);
    let programs = lesson.blocks.iter().map(|block| &block.program).chain(edits.map(|edit| &edit.program));
    programs.map(|program| &*program.artifact)
}

/// The units of these imports, by the address of their script.
pub fn by_address<'a>(packages: impl Iterator<Item = &'a Arc<Package>>) -> BTreeMap<String, Units> {
    let (mut scripts, mut seen) = (BTreeMap::<_, Units>::new(), HashSet::new());
    for (id, unit) in
        packages.filter(|package| seen.insert(&package.digest)).flat_map(|package| &package.units)
    {
        scripts.entry(address(&unit.owner)).or_default().insert(id.clone(), unit.clone());
    }
    scripts
}

pub fn address(Owner { name, version, .. }: &Owner) -> String {
    let name =
        format!("{name}-{version}").replace(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c), "_");
    format!("{ASSETS}packages/{}.js", name.trim_start_matches(['_', '.']))
}

pub fn script(units: &Units) -> String {
    let Owner { name, version, licence, .. } = &*units.values().next().expect("a package has a unit").owner;
    let notice = format!("{name} {version}\n\n{licence}").replace("*/", "* /");
    let codes: BTreeMap<_, _> = units.iter().map(|(id, unit)| (id, &unit.code)).collect();
    format!("/*! {notice} */\n{}", hand_over(json!(codes)))
}

pub fn file_script(file: &Asset) -> String {
    hand_over(json!({ &file.id: file.data_url }))
}

fn hand_over(units: Value) -> String {
    format!("Object.assign((globalThis.tickbook ??= {{}}).units ??= {{}}, {units});\n")
}
