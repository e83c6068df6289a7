//! What only the other lessons can tell of a link: whether its page is published, and has its anchor.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::discover::{is_markdown, place};
use super::{Lesson, Link, Project, Target, markdown};
use crate::diagnostic::Diagnostic;

/// A course that is not `whole` has lessons that were not loaded.
pub fn check(
    project: &Project,
    lessons: &[Arc<Lesson>],
    drafts: &[Arc<Lesson>],
    whole: bool,
) -> Vec<Diagnostic> {
    let mut by_file: HashMap<_, _> =
        lessons.iter().map(|lesson| (&lesson.place.file, lesson.clone())).collect();
    let drafts: HashSet<_> = drafts.iter().map(|draft| &draft.place.file).collect();
    let mut errors = Vec::new();
    for (lesson, link) in
        lessons.iter().flat_map(|lesson| lesson.links.iter().map(move |link| (lesson, link)))
    {
        let target = match &link.target {
            Target::Here => Some(lesson.clone()),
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
                if whole && !lessons.iter().any(|lesson| lesson.place.address.starts_with(folder)) {
                    errors.push(link.span.error("dead link: that folder has no lessons, so it has no page"));
                }
                lessons.iter().find(|lesson| lesson.place.address == *address).cloned()
            }
        };
        errors.extend(target.and_then(|target| dead_anchor(link, &target)));
    }
    errors
}

fn dead_anchor(link: &Link, target: &Lesson) -> Option<Diagnostic> {
    let anchor =
        link.anchor.as_ref().filter(|anchor| *anchor != "top" && !target.anchors.contains(*anchor))?;
    let error =
        link.span.error(format!("dead link: `{}` has no heading `#{anchor}`", target.source.path.display()));
    Some(error.suggest(anchor, target.anchors.iter().map(String::as_str)))
}
