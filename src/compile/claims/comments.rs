//! Tells which comments may be claims, from their text alone.

use std::ops::Range;

use super::{Claim, literal};

const MARKERS: [&str; 4] = ["=>", "→", "output:", "expected output:"];

/// A quick look, which spares most programs a parse.
pub fn may_have_claims(code: &str) -> bool {
    let may_claim = |(at, _)| {
        let rest: &str = &code[at + 1..];
        let text = rest.get(1..).unwrap_or_default().lines().next().unwrap_or_default().trim();
        rest.starts_with('*')
            || rest.starts_with('/') && (marker(text).is_some() || literal::bare(text).is_some())
    };
    code.match_indices('/').any(may_claim)
}

/// The claims among these comments. A bare one still needs a print on its line.
pub fn read(code: &str, comments: &[Range<usize>]) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut comments =
        comments.iter().filter(|comment| line_after(code, comment.end).trim().is_empty()).peekable();
    while let Some(comment) = comments.next() {
        let mut lines = lines_of(code, comment).into_iter();
        let Some(first) = lines.next() else { continue };
        let written = &code[first.clone()];
        let marker = marker(written.trim_start());
        let rest = &written.trim_start()[marker.map_or(0, str::len)..];
        let (line, text) = (rest.strip_prefix(' ').unwrap_or(rest), rest.trim_start());
        let is_alone = line_before(code, comment.start).trim().is_empty();
        let mut claim = Claim {
            marker: marker.map(str::to_owned),
            lines: Vec::from_iter((!text.is_empty()).then(|| line.to_owned())),
            first_line: first.end - text.len()..first.end,
            whole: comment.clone(),
            site: None,
            awaits: false,
            script: 0,
        };
        if marker.is_none() {
            claims.extend((!is_alone && lines.len() == 0 && literal::bare(text).is_some()).then_some(claim));
            continue;
        }

        // Further lines of a claim stand under its text, and that much indentation is not theirs.
        let column = if text.is_empty() { 0 } else { written.chars().count() - line.chars().count() };
        let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let unindented = |line: &str| line[indentation(line).min(column)..].to_owned();
        claim.lines.extend(lines.map(|line| unindented(&code[line])));
        while let Some(next) = comments.next_if(|next| {
            let (between, line) = (&code[claim.whole.end..next.start], &code[next.start + 2..next.end]);
            let is_below = between.trim().is_empty() && between.matches('\n').count() == 1;
            let goes_on = indentation(line) >= column || literal::is_open(&claim.lines.join("\n"));
            is_below
                && goes_on
                && code[next.start..].starts_with("//")
                && self::marker(line.trim_start()).is_none()
        }) {
            claim.lines.push(unindented(code[next.start + 2..next.end].trim_end()));
            claim.whole.end = next.end;
        }
        // An `// Output:` with nothing under it is a heading for the code below.
        let is_heading = claim.lines.is_empty() && is_alone && written.ends_with(':');
        claims.extend((!is_heading).then_some(claim));
    }
    claims
}

/// The marker with which a comment's text starts, as it is written.
fn marker(text: &str) -> Option<&str> {
    MARKERS
        .iter()
        .find_map(|marker| text.get(..marker.len()).filter(|start| start.eq_ignore_ascii_case(marker)))
}

/// The bytes of each line of a comment's text, without its signs and the blank lines around it.
fn lines_of(code: &str, comment: &Range<usize>) -> Vec<Range<usize>> {
    let is_block = code[comment.start..].starts_with("/*");
    let mut start = comment.start + 2;
    let inside = &code[start..comment.end - if is_block { 2 } else { 0 }];
    let has_stars =
        is_block && inside.trim_end().lines().skip(1).all(|line| line.trim_start().starts_with('*'));
    let mut lines = Vec::new();
    for line in inside.split('\n') {
        let text = line.trim_start().strip_prefix('*').filter(|_| has_stars).unwrap_or(line);
        let from = start + line.len() - text.len();
        lines.push(from..from + text.trim_end().len());
        start += line.len() + 1;
    }
    let (first, last) =
        (lines.iter().position(|line| !line.is_empty()), lines.iter().rposition(|line| !line.is_empty()));
    first.zip(last).map_or(Vec::new(), |(first, last)| lines[first..=last].to_vec())
}

pub(super) fn line_before(code: &str, offset: usize) -> &str {
    code[..offset].rsplit('\n').next().unwrap_or_default()
}

fn line_after(code: &str, offset: usize) -> &str {
    code[offset..].split('\n').next().unwrap_or_default()
}
