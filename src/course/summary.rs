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
