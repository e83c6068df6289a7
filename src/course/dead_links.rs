//! What only the other lessons can tell of a link: whether its page is published, and has its anchor.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::discover::{is_markdown, place};
use super::names::Names;
use super::{Lesson, Link, Project, Target, markdown};
use crate::diagnostic::Diagnostic;

/// `further` are the links in linked files. A course that is not `whole` has lessons that were not loaded.
pub fn check(
    project: &Project,
    lessons: &[Arc<Lesson>],
    further: &[Link],
    drafts: &[Arc<Lesson>],
    whole: bool,
) -> Vec<Diagnostic> {
    let mut by_file: HashMap<_, _> =
        lessons.iter().map(|lesson| (&lesson.place.file, lesson.clone())).collect();
    let drafts: HashSet<_> = drafts.iter().map(|draft| &draft.place.file).collect();
    let by_address: BTreeMap<_, _> = lessons.iter().map(|lesson| (&*lesson.place.address, lesson)).collect();
    let mut anchors = HashMap::new();
    let mut errors = Vec::new();
    let own = lessons.iter().flat_map(|lesson| lesson.links.iter().map(move |link| (Some(lesson), link)));
    for (lesson, link) in own.chain(further.iter().map(|link| (None, link))) {
        let target = match &link.target {
            Target::Here => lesson.cloned(),
            Target::Lesson(file) if drafts.contains(file) => {
                errors.push(link.span.error("dead link: that lesson is a draft, and is not published"));
                None
            }
            Target::Lesson(file) | Target::File(file) => {
                (link.anchor.is_some() && is_markdown(file)).then(|| {
                    let load = || Arc::new(markdown::load(project, place(project, file.clone())));
                    by_file.entry(file).or_insert_with(load).clone()
                })
            }
            Target::Folder => {
                let address = &link.address;
                let folder = address.trim_end_matches("index.html");
                if whole
                    && !by_address.range(folder..).next().is_some_and(|(first, _)| first.starts_with(folder))
                {
                    errors.push(link.span.error("dead link: that folder has no lessons, so it has no page"));
                }
                by_address.get(&**address).map(|&lesson| lesson.clone())
            }
        };
        errors.extend(target.and_then(|target| dead_anchor(link, &target, &mut anchors)));
    }
    errors
}

/// `anchors` keeps those of each lesson that a dead link has led to.
fn dead_anchor(link: &Link, target: &Lesson, anchors: &mut HashMap<PathBuf, Names>) -> Option<Diagnostic> {
    let anchor =
        link.anchor.as_ref().filter(|anchor| *anchor != "top" && !target.anchors.contains(*anchor))?;
    let error =
        link.span.error(format!("dead link: `{}` has no heading `#{anchor}`", target.source.path.display()));
    let anchors = anchors
        .entry(target.place.file.clone())
        .or_insert_with(|| Names::new(target.anchors.iter().cloned()));
    Some(error.suggest(anchor, anchors.meant_by(anchor)))
}
