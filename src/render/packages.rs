//! Each package that programs import is published once, as a script that hands its units to the page.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::ASSETS;
use crate::compile::{Owner, Package, Unit};
use crate::course::Lesson;

/// The units of one package that a site needs, by id.
pub type Units = BTreeMap<String, Arc<Unit>>;

/// What a lesson's programs import.
pub fn imported(lesson: &Lesson) -> impl Iterator<Item = &Arc<Package>> {
    let edits =
        lesson.blocks.iter().filter_map(|block| block.kind.versions()).flat_map(|versions| &versions.edits);
    let programs = lesson.blocks.iter().map(|block| &block.program).chain(edits.map(|edit| &edit.program));
    programs.flat_map(|program| &program.artifact.packages)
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
    format!(
        "/*! {notice} */\nObject.assign((globalThis.tickbook ??= {{}}).units ??= {{}}, {});\n",
        serde_json::json!(codes)
    )
}
