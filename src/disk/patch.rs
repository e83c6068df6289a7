//! Rewrites parts of a lesson in place.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::diagnostic::{Fix, Source};

/// Applies fixes to the file that `source` was read from, unless it has changed since.
pub fn patch(source: &Source, fixes: &[&Fix]) -> Result<()> {
    let shown = source.path.display();
    let context = || format!("cannot update `{shown}`");
    let path = &source.path;
    let mut saved = fs::read_to_string(path).with_context(context)?;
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
    overwrite(path, patched.as_bytes()).with_context(context)
}

/// Writes into the file itself, since a new file in its place would lose its hard links, owner and permissions.
///
/// The file is a whole lesson between any two calls here, at worst with blank lines at its end. Should the one write
/// of the text be cut short, there is a copy in the system's temporary folder.
fn overwrite(path: &Path, text: &[u8]) -> Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let mut copy = tempfile::Builder::new().prefix("tickbook-").suffix(".md").tempfile()?;
    copy.write_all(text)?;

    // Take the room first, so that a full disk stops this before any text has changed.
    let length = file.seek(std::io::SeekFrom::End(0))?;
    let blank_lines = |count: u64| vec![b'\n'; count as usize];
    if let Err(error) = file.write_all(&blank_lines((text.len() as u64).saturating_sub(length))) {
        file.set_len(length)?;
        return Err(error.into());
    }
    file.rewind()?;
    if let Err(error) =
        file.write_all(&[text, &blank_lines(length.saturating_sub(text.len() as u64))].concat())
    {
        let (_, copy) = copy.keep()?;
        return Err(error).context(format!("it may be damaged; its whole text is in `{}`", copy.display()));
    }
    Ok(file.set_len(text.len() as u64)?)
}
