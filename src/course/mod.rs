//! Markdown and settings in, a [`Course`] out, every part with its span. Nothing runs here.
//!
//! `discover` finds the lessons, and a `summary` may order them. `dialect` and `figure` read what books add to Markdown.
//! For each lesson, `pieces` parses the Markdown and the raw HTML, `markdown` cuts that into
//! steps, and `nesting`, `anchors` and `lookalikes` find what would break or mislead. `blocks` gathers fenced code
//! into blocks, each with its `program`, that program's `setup`, `imports` and `packages`, every `companion`, and the page of a `web` program.
//! Then `linked` follows links into files, and `dead_links` and `translation` check what spans lessons.

mod aliases;
mod anchors;
mod blocks;
mod companion;
mod dead_links;
mod defaults;
mod dialect;
mod discover;
mod edit;
mod fence;
mod figure;
mod front;
mod hint;
mod html;
mod imports;
mod include;
mod info;
mod line;
mod linked;
mod links;
mod lookalikes;
mod markdown;
mod model;
mod names;
mod nesting;
mod number;
mod packages;
mod pieces;
mod program;
mod project;
mod quiz;
mod raw;
mod settings;
mod setup;
mod shown;
mod summary;
mod tabs;
mod translation;
mod urls;
mod value;
mod web;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

pub use blocks::*;
pub use companion::{Companion, ValueClaim};
pub use fence::Fence;
pub use figure::{Archive, Figure, ID_PREFIX, Notation};
pub use imports::BUILT_IN;
pub use links::{url, way};
pub use model::*;
pub use program::{Conditions, Program};
pub use project::{Project, normalize, relative, with_slashes};
pub use raw::with_urls_in;
pub use settings::{RunnerSettings, SETTINGS_FILE, Settings, View};
pub use summary::{Entry, Summary, is_summary};
pub use value::ProseValue;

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
        project.forget_folders();
        let mut diagnostics = Vec::new();
        let places = discover::lessons(&project, &selection.paths, &mut diagnostics);
        let (summaries, places): (Vec<_>, Vec<_>) =
            places.into_iter().partition(|place| is_summary(&place.file));
        let load = |place| unchanged(&place).unwrap_or_else(|| Arc::new(markdown::load(&project, place)));
        let all: Vec<_> = places.into_par_iter().with_max_len(1).map(load).collect();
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

        let summaries = summaries
            .iter()
            .map(|place| summary::load(&project, place, &lessons, &mut diagnostics))
            .collect();
        let aliases = aliases::gather(&lessons, &mut diagnostics);
        let mut files = discover::static_files(&project, &mut diagnostics);
        let links = || lessons.iter().flat_map(|lesson| &lesson.links);
        let further = linked::follow(&project, links(), &mut diagnostics);
        for link in links().chain(&further) {
            if let Target::File(file) = &link.target {
                files.insert(link.address.clone(), file.clone());
            }
        }
        diagnostics.extend(dead_links::check(
            &project,
            &lessons,
            &further,
            &drafts,
            selection.paths.is_empty(),
        ));
        diagnostics.extend(translation::check(&lessons));
        diagnostics.extend(lessons.iter().flat_map(|lesson| lesson.diagnostics.iter().cloned()));
        Self { project, lessons, summaries, aliases, files, diagnostics }
    }
}
