//! Finds the files that a linked HTML page or style sheet needs, and those that they need in turn.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::html::{self, TokenKind};
use super::project::Reader;
use super::{Link, Project, Target, links, urls};
use crate::diagnostic::{Diagnostic, Source};

/// A URL in a file.
struct Mention {
    url: String,
    range: Range<usize>,
    is_script: bool,
}

/// The links in the files that `links` lead to. Each file is read once, however many lessons link to it.
pub fn follow<'a>(
    project: &Project,
    links: impl Iterator<Item = &'a Link>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Link> {
    let mut waiting: Vec<_> = links.filter(|link| matches!(link.target, Target::File(_))).cloned().collect();
    let (mut read, mut found) = (HashSet::new(), Vec::new());
    while let Some(from) = waiting.pop() {
        let Target::File(file) = &from.target else { continue };
        let extension = Path::new(&from.address).extension().unwrap_or_default().to_ascii_lowercase();
        let find: fn(&str) -> Vec<Mention> = match extension.to_str() {
            _ if from.is_script => |code| mentions(code, urls::in_script(code), 0, true),
            Some("html" | "htm") => in_page,
            Some("css") => |css| mentions(css, urls::in_css(css), 0, false),
            _ => continue,
        };
        if !read.insert(from.address.clone()) {
            continue;
        }
        let source = Source::new(
            project.display(file),
            &String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()),
        );
        let mut reader = Reader::new(project, links::folder_of(project, &from.address));
        // `static/` is published as it is, with any dead links that it has.
        let is_checked = !from.address.starts_with("static/");
        for Mention { url, range, is_script } in find(&source.text) {
            match links::resolve_as_written(&mut reader, &from.address, &url, &source.span(range)) {
                Ok(Some(link)) if is_checked || matches!(link.target, Target::File(_)) => {
                    let link = Link { is_script, ..link };
                    waiting.push(link.clone());
                    found.push(link);
                }
                Err(error) if is_checked => {
                    errors.push(error.related(&from.span, "this link publishes that file"))
                }
                _ => {}
            }
        }
    }
    found
}

fn in_page(page: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    for (token, start) in html::tokens(page) {
        match &token.kind {
            TokenKind::Start(tag) => {
                for attribute in &tag.attributes {
                    found.extend(urls::in_attribute(tag, attribute).into_iter().map(|url| Mention {
                        url: attribute.value[url].into(),
                        range: start + attribute.range.start..start + attribute.range.end,
                        is_script: tag.name == "script",
                    }));
                }
            }
            TokenKind::Content(tag) => {
                let urls = urls::in_content(tag, &token.html);
                found.extend(mentions(&token.html, urls, start, tag.name == "script"));
            }
            _ => {}
        }
    }
    found
}

/// The URLs of a text that stands at `start` in its file.
fn mentions(text: &str, urls: Vec<Range<usize>>, start: usize, is_script: bool) -> Vec<Mention> {
    let mention = |url: Range<usize>| Mention {
        range: start + url.start..start + url.end,
        url: text[url].into(),
        is_script,
    };
    urls.into_iter().map(mention).collect()
}
