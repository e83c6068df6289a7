//! Writes files so that a kill or a full disk cannot leave half of one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Starts the name of a file that is being written.
pub const DRAFT_PREFIX: &str = ".tickbook-tmp-";

/// Replaces or makes a file in one step, so that an interruption leaves the old one or the new one. It makes the
/// file's folder too.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    draft(folder, bytes)?.persist(path)?;
    Ok(())
}

/// A file in `folder` that is removed unless it is persisted. Unlike most temporary files, it has the usual permissions.
pub fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
