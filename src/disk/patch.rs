//! Rewrites parts of a lesson in place.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::diagnostic::{Fix, Source};

/// Applies fixes to the file that `source` was read from, unless it has changed since.
pub fn patch(source: &Source, fixes: &[&Fix]) -> Result<()> {
    let shown = source.path.display();
    let context = || format!("cannot update `{shown}`");
    // Through a symlink, so that the link stays one.
    let path = fs::canonicalize(&source.path).with_context(context)?;
    let mut saved = fs::read_to_string(&path).with_context(context)?;
    ensure!(
        Source::new("", &saved).text == source.text,
        "`{shown}` changed while it was being checked, and was left alone"
    );
    ensure!(!path.metadata()?.permissions().readonly(), "cannot update `{shown}`: it is read-only");

    let mark = saved.len() - source.text.len();
    let ends_lines_with_cr = !saved.contains('\n') && saved.contains('\r');
    let mut fixes = fixes.to_vec();
    fixes.sort_by_key(|fix| fix.span.range.start);
    let mut patched = String::with_capacity(saved.len());
    let mut copied = 0;
    for Fix { span, text, .. } in fixes {
        // Two comments can stand after one value. The first has its way, and the second is then an error.
        if mark + span.range.start >= copied {
            patched += &saved[copied..mark + span.range.start];
            patched += &if ends_lines_with_cr { text.replace('\n', "\r") } else { text.clone() };
            copied = mark + span.range.end;
        }
    }
    patched += &saved.split_off(copied);
    super::replace(&path, patched.as_bytes()).with_context(context)
}
