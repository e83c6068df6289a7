//! Markdown and settings in, a [`Course`] out, every part with its span. Nothing runs here.
//!
//! `discover` finds the lessons. For each, `markdown` cuts the text into steps and `blocks` gathers fenced code
//! into blocks, each with its `program`, that program's `setup`, and every `companion`.
//! `dead_links` and `translation` then check what spans lessons.

mod blocks;
mod companion;
mod dead_links;
mod discover;
mod edit;
mod fence;
mod front;
mod include;
mod info;
mod links;
mod markdown;
mod model;
mod program;
mod project;
mod quiz;
mod settings;
mod setup;
mod translation;
mod value;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

pub use blocks::*;
pub use companion::{Companion, ValueClaim};
pub use fence::Fence;
pub use links::url;
pub use model::*;
pub use program::{Conditions, Program};
pub use project::{Project, normalize};
pub use settings::{Limits, SETTINGS_FILE, Settings};
pub use value::read_number;

use crate::compile::Code;

/// Which of a project's lessons to load.
#[derive(Clone, Default)]
pub struct Selection {
    /// Files and folders in DIR. Empty for all of it.
    pub paths: Vec<PathBuf>,
    /// Whether to take drafts. One that is named in `paths` is taken anyway.
    pub drafts: bool,
}

impl Course {
    pub fn load(project: Arc<Project>, selection: &Selection) -> Self {
        Self::reload(project, selection, |_| None)
    }

    /// Loads a course, parsing only the lessons that `unchanged` does not supply.
    pub fn reload(
        project: Arc<Project>,
        selection: &Selection,
        unchanged: impl Fn(&Place) -> Option<Arc<Lesson>> + Sync,
    ) -> Self {
        let mut diagnostics = Vec::new();
        let places = discover::lessons(&project, &selection.paths, &mut diagnostics);
        let load = |place| unchanged(&place).unwrap_or_else(|| Arc::new(markdown::load(&project, place)));
        let all: Vec<_> = places.into_par_iter().map(load).collect();
        let hidden = |lesson: &Lesson| {
            lesson.front.draft && !selection.drafts && !selection.paths.contains(&lesson.place.file)
        };
        let hidden: HashSet<_> =
            all.iter().filter(|lesson| hidden(lesson)).map(|lesson| lesson.place.address.clone()).collect();
        let (drafts, lessons): (Vec<_>, Vec<_>) = all.into_iter().partition(|lesson| {
            let original = lesson.place.translation.as_ref().map(|translation| &translation.original);
            hidden.contains(&lesson.place.address)
                || original.is_some_and(|original| hidden.contains(original))
        });

        let mut files = discover::static_files(&project, &mut diagnostics);
        for link in lessons.iter().flat_map(|lesson| &lesson.links) {
            if let Target::File(file) = &link.target {
                files.insert(link.address.clone(), file.clone());
            }
        }
        diagnostics.extend(dead_links::check(&project, &lessons, &drafts, selection.paths.is_empty()));
        diagnostics.extend(translation::check(&lessons));
        diagnostics.extend(lessons.iter().flat_map(|lesson| lesson.diagnostics.iter().cloned()));
        Self { project, lessons, files, diagnostics }
    }
}
