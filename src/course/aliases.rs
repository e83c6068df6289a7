//! `aliases` in front matter: old addresses that lead on to a lesson.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::Lesson;
use super::discover::is_markdown;
use crate::diagnostic::{Diagnostic, Span};

/// An old address of a lesson.
pub struct Alias {
    /// The lesson's address.
    pub target: String,
    pub span: Span,
}

/// The aliases of all lessons, by address.
pub fn gather(lessons: &[Arc<Lesson>], errors: &mut Vec<Diagnostic>) -> BTreeMap<String, Alias> {
    let mut aliases = BTreeMap::<String, Alias>::new();
    for lesson in lessons {
        for written in &lesson.front.aliases {
            let (source, target) = (&lesson.source, lesson.place.address.clone());
            let key = source.text.find("aliases").unwrap_or(0);
            let span = source.line(source.line_of(key + source.text[key..].find(written).unwrap_or(0)));
            let Some(address) = address(written) else {
                let error = span.error(format!("the alias `{written}` is not an address in the site"));
                errors.push(error.hint("write a path from the top of the site, such as `old/name.html`"));
                continue;
            };
            match aliases.get(&address) {
                Some(first) if first.target != target => {
                    let error = span.error(format!("two lessons have the alias `{written}`"));
                    errors.push(error.related(&first.span, "this is the other"));
                }
                _ if address == target => {}
                _ => drop(aliases.insert(address, Alias { target, span })),
            }
        }
    }
    aliases
}

/// The file that a host serves for an alias.
fn address(written: &str) -> Option<String> {
    let decoded = percent_decode_str(written.trim()).decode_utf8_lossy();
    let parts: Vec<_> = decoded.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let path = parts.join("/");
    if path.is_empty()
        || parts.contains(&"..")
        || path.contains(|c: char| c.is_control() || "\\:?#*\"<>|".contains(c))
    {
        return None;
    }
    Some(match path.rsplit_once('.') {
        Some((_, "html" | "htm")) => path,
        Some((stem, _)) if is_markdown(Path::new(&path)) => format!("{stem}.html"),
        _ => format!("{path}/index.html"),
    })
}
