//! `file=path#region`: a block whose body is kept equal to a file.

use super::project::Reader;
use super::{Code, Fence};
use crate::diagnostic::{Diagnostic, Subject};

/// The code that `target` names, and the error to report if the block does not show it.
pub fn read(
    reader: &mut Reader,
    target: &str,
    fence: &Fence,
) -> Result<(Code, Option<Diagnostic>), Diagnostic> {
    let (path, name) = split(target);
    let source = reader.read(&reader.locate(path)).map_err(|problem| fence.span.error(problem))?;
    let file = Code::of_file(&source);
    let code = match name {
        Some(name) => region(&file, name).map_err(|problem| {
            let names = file.text.lines().filter_map(marker).filter_map(|marker| marker.opens());
            fence
                .span
                .error(format!("`{path}` {problem}"))
                .suggest(name, names.filter(|other| *other != name))
        })?,
        None => file,
    };
    let stale = (comparable(&code) != comparable(&fence.code)).then(|| {
        fence
            .span
            .error(format!("this block no longer matches `{target}`"))
            .diff(("lesson", &fence.code.text), ("file", &code.text))
            .hint("`tickbook update` copies the file into the lesson")
            .fix(fence.rewrite(&code.text, Subject::Include))
    });
    // Line marks count the lines that the lesson shows.
    let shown = if stale.is_none() && code.len() != fence.code.len() { fence.code.clone() } else { code };
    Ok((shown, stale))
}

/// The path and the region.
pub fn split(target: &str) -> (&str, Option<&str>) {
    target.rsplit_once('#').map_or((target, None), |(path, name)| (path, Some(name)))
}

/// The lines between a region's markers, dedented and without the markers of the regions inside it.
fn region(file: &Code, name: &str) -> Result<Code, String> {
    let markers: Vec<_> = file.text.lines().map(marker).collect();
    let mut starts = (0..markers.len()).filter(|&line| markers[line].and_then(Marker::opens) == Some(name));
    let start = starts.next().ok_or_else(|| format!("has no `#region {name}`"))?;
    if starts.next().is_some() {
        return Err(format!("has two regions named `{name}`"));
    }
    let is_anchor = markers[start] == Some(Marker::Anchor(name));
    let mut depth = 0;
    // Regions nest. Anchors name their ends, and may overlap.
    let closes = |&line: &usize| {
        match markers[line] {
            Some(Marker::Region(_)) => depth += 1,
            Some(Marker::RegionEnd) => depth -= 1,
            _ => {}
        }
        if is_anchor { markers[line] == Some(Marker::AnchorEnd(name)) } else { depth == 0 }
    };
    let ending = if is_anchor { "ANCHOR_END" } else { "#endregion" };
    let end = (start..markers.len()).find(closes).ok_or_else(|| format!("has no `{ending}` for `{name}`"))?;
    let inside = file
        .filter_map(|index, line| (start < index && index < end && markers[index].is_none()).then_some(line));
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = inside.text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    Ok(inside.filter_map(|_, line| Some(&line[least.min(indent(line))..])))
}

/// A comment that marks a part of a file: `#region`, or mdBook's `ANCHOR:`.
#[derive(Clone, Copy, PartialEq)]
enum Marker<'a> {
    Region(&'a str),
    RegionEnd,
    Anchor(&'a str),
    AnchorEnd(&'a str),
}

impl<'a> Marker<'a> {
    fn opens(self) -> Option<&'a str> {
        match self {
            Self::Region(name) | Self::Anchor(name) => Some(name),
            _ => None,
        }
    }
}

/// Reads a comment in any language.
fn marker(line: &str) -> Option<Marker<'_>> {
    let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let comment = &line[..line.len() - words.len()];
    if comment.trim().is_empty() || comment.contains(['"', '\'', '`']) {
        return None;
    }
    match words.split_once(':').map(|(word, rest)| (word, rest.split_whitespace().next())) {
        Some(("ANCHOR", Some(name))) => return Some(Marker::Anchor(name)),
        Some(("ANCHOR_END", Some(name))) => return Some(Marker::AnchorEnd(name)),
        _ => {}
    }
    let mut words = words.split_whitespace();
    match words.next().filter(|_| comment.ends_with('#'))? {
        "region" => Some(Marker::Region(words.next().unwrap_or_default())),
        "endregion" => Some(Marker::RegionEnd),
        _ => None,
    }
}

/// Editors trim the ends of lines and files, and markers are not code.
fn comparable(code: &Code) -> String {
    let lines: Vec<_> = code.text.lines().filter(|line| marker(line).is_none()).map(str::trim_end).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::diagnostic::Source;

    fn cut(text: &str, name: &str) -> Result<String, String> {
        region(&Code::of_file(&Source::new("a.js", text)), name).map(|code| code.text)
    }

    #[test]
    fn a_region_is_dedented_and_drops_the_markers_inside_it() {
        let file = "a\r\n  // #region all\r\n  b\r\n\r\n    /* #region part */\r\n    c\r\n  # #endregion\r\n  // #endregion\r\nd";
        assert_eq!(cut(file, "all").unwrap(), "b\n\n  c\n");
        assert_eq!(cut(file, "part").unwrap(), "c\n");
    }

    #[test]
    fn a_region_must_be_there_once_and_be_closed() {
        assert_eq!(cut("// #region ab\n// #endregion", "a").unwrap_err(), "has no `#region a`");
        assert_eq!(cut("// #region a\n// #region a", "a").unwrap_err(), "has two regions named `a`");
        assert_eq!(cut("// #region a\n", "a").unwrap_err(), "has no `#endregion` for `a`");
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_file_panics(text in "(#region|#endregion|[ a\t\r\né\u{a0}/]){0,24}") {
            let _ = cut(&format!("// #region a\n{text}"), "a");
        }
    }
}
