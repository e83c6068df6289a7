//! `SUMMARY.md`: a course's table of contents, as mdBook and GitBook have it.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::project::{Reader, relative};
use super::{Lesson, Place, Project, Target, discover, front, links};
use crate::diagnostic::{Diagnostic, Span};

/// The order of a course's lessons.
pub struct Summary {
    /// From DIR. Empty, or it ends in `/`.
    pub folder: String,
    pub entries: Vec<Entry>,
}

/// A line of a summary.
pub enum Entry {
    /// A heading starts a unit. A rule starts one that has no name.
    Unit(Option<String>),
    /// A lesson by its address, or without one a label or a chapter that is not written yet.
    Item { title: String, depth: usize, address: Option<String> },
}

/// In capitals, since `summary.md` is a likely name for a lesson.
pub fn is_summary(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| stem == "SUMMARY") && discover::is_markdown(file)
}

/// Reads the summary at `place`. The `lessons` are those that are published.
pub fn load(
    project: &Project,
    place: &Place,
    lessons: &[Arc<Lesson>],
    errors: &mut Vec<Diagnostic>,
) -> Summary {
    let mut reader = Reader::new(project, place.file.with_file_name(""));
    let folder = place.path[..place.path.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
    let source = match reader.read(&place.file) {
        Ok(source) => source,
        Err(problem) => {
            errors.push(project.span(&place.file).error(problem));
            return Summary { folder, entries: Vec::new() };
        }
    };
    let addresses: HashMap<_, _> =
        lessons.iter().map(|lesson| (&*lesson.place.path, &lesson.place.address)).collect();
    // Asking the disk about every link would slow each save of a large book.
    let mut address_of = |url: &str, span: &Span| {
        let address = match addresses.get(&*relative(&reader.locate(url), &project.dir)) {
            Some(&address) => Some(address.clone()),
            None => resolve(&mut reader, place, url, span)?,
        };
        match address {
            Some(address) if !address.starts_with(&folder) => {
                Err(span.error("this lesson is not in this summary's folder"))
            }
            address => Ok(address),
        }
    };

    let start = front::parse(&source).1;
    let (mut entries, mut listed) = (Vec::new(), HashSet::new());
    let (mut depth, mut text, mut has_link) = (0_usize, String::new(), false);
    for (event, range) in Parser::new(&source.text[start..]).into_offset_iter() {
        let span = source.span(start + range.start..start + range.end);
        let mut title = || std::mem::take(&mut text).trim().to_owned();
        match event {
            Event::Text(piece) | Event::Code(piece) => text += &piece,
            Event::SoftBreak => text.push(' '),
            Event::Start(Tag::Link { dest_url, .. }) => {
                has_link = true;
                let address = address_of(&dest_url, &span).map_err(|error| errors.push(error)).ok().flatten();
                // Another site and a second link to a lesson get no line.
                let is_shown = dest_url.is_empty()
                    || address.as_ref().is_some_and(|address| listed.insert(address.clone()));
                let depth = depth.saturating_sub(1);
                entries.push(is_shown.then(|| Entry::Item { title: String::new(), depth, address }));
                text.clear();
            }
            Event::End(TagEnd::Link) => {
                if let Some(Some(Entry::Item { title: own, .. })) = entries.last_mut() {
                    *own = title();
                }
            }
            // The first heading names the file itself.
            Event::End(TagEnd::Heading(HeadingLevel::H1)) if entries.is_empty() => entries.push(None),
            Event::End(TagEnd::Heading(_)) if !has_link => entries.push(Some(Entry::Unit(Some(title())))),
            Event::Rule => entries.push(Some(Entry::Unit(None))),
            Event::Start(Tag::Item | Tag::Heading { .. }) => (text, has_link) = (String::new(), false),
            Event::Start(Tag::List(_)) | Event::End(TagEnd::Item) => {
                let title = title();
                if depth > 0 && !std::mem::replace(&mut has_link, true) && !title.is_empty() {
                    if title.contains("](") {
                        let error = source.line(span.line()).error("Markdown does not read this as a link");
                        errors.push(error.hint("write `%20` for each space in the path"));
                    }
                    entries.push(Some(Entry::Item { title, depth: depth - 1, address: None }));
                }
                depth += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(TagEnd::List(_)) => depth -= 1,
            _ => {}
        }
    }
    Summary { folder, entries: entries.into_iter().flatten().collect() }
}

/// The address of the page that a link leads to, unless that is another site's.
fn resolve(reader: &mut Reader, from: &Place, url: &str, span: &Span) -> Result<Option<String>, Diagnostic> {
    let Some((link, _)) = links::resolve(reader, from, url, span)? else { return Ok(None) };
    match link.target {
        Target::Lesson(_) | Target::Folder => Ok(Some(link.address)),
        Target::Here => Ok(None),
        Target::File(_) => Err(span.error("a summary lists lessons, and this file is not one")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const LESSONS: usize = 4;
    const PIECES: &str = "\n¦\n¦\r\n¦  ¦\t¦- ¦1. ¦> ¦# ¦## ¦---¦é¦`¦[¦]¦](¦)¦[a](0.md)¦[b](./0.md#é)¦[c]()¦[d](1 .md)¦[e](..)¦\
        [f](%ff)¦![g](1.md)¦<https://example.org>¦[h]: 1.md¦[h]";

    /// The title, depth and address of a line.
    type Item = (String, usize, Option<String>);

    /// What a summary lists of a book whose lessons are `0.md`, `1.md` and so on.
    fn items(text: &str) -> (Vec<Item>, Vec<Diagnostic>) {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::open(folder.path()).unwrap();
        let file = project.dir.join("SUMMARY.md");
        std::fs::write(&file, text).unwrap();
        (0..LESSONS).for_each(|number| std::fs::write(project.dir.join(format!("{number}.md")), "").unwrap());
        let mut errors = Vec::new();
        let summary = load(&project, &discover::place(&project, file), &[], &mut errors);
        let items = summary.entries.into_iter().filter_map(|entry| match entry {
            Entry::Item { title, depth, address } => Some((title, depth, address)),
            Entry::Unit(_) => None,
        });
        (items.collect(), errors)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, ..crate::seeded() })]
        #[test]
        fn no_summary_panics_or_lists_a_lesson_twice(text in jumble(PIECES, 20)) {
            let (items, errors) = items(&text);
            let addresses = Vec::from_iter(items.iter().filter_map(|(_, _, address)| address.as_ref()));
            prop_assert_eq!(HashSet::<_>::from_iter(&addresses).len(), addresses.len());
            prop_assert!(errors.iter().all(|error| error.span.source.text.get(error.span.range.clone()).is_some()));
        }

        #[test]
        fn a_nested_list_is_read_back(
            lines in prop::collection::vec(("[aé]( [aé])?", 0..3_usize, any::<bool>()), 0..=LESSONS),
            end in "\r?\n",
        ) {
            let (mut text, mut expected, mut deepest) = (String::new(), Vec::new(), 0);
            for (number, (title, depth, is_written)) in lines.into_iter().enumerate() {
                let depth = depth.min(deepest);
                let link = if is_written { format!("{number}.md") } else { String::new() };
                text += &format!("{}- [{title}]({link}){end}", "  ".repeat(depth));
                expected.push((title, depth, is_written.then(|| format!("{number}.html"))));
                deepest = depth + 1;
            }
            let (items, errors) = items(&text);
            prop_assert_eq!((items, errors.len()), (expected, 0));
        }
    }
}
