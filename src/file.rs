//! Writes files so that a kill or a full disk cannot leave half of one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

/// Starts the name of a file that is being written.
pub const DRAFT_PREFIX: &str = ".tickbook-tmp-";

/// What the file managers of macOS and Windows leave in the folders that they show.
pub const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Replaces or makes a file in one step, so that an interruption leaves the old one or the new one. It makes the
/// file's folder too.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    publish(draft(folder, bytes)?, path)
}

/// A file in `folder` that is removed unless it is published. Unlike most temporary files, it has the usual permissions.
pub fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Moves a draft to `path`. On Windows, `tempfile`'s own `persist` fails if anything has the old file open.
pub fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut draft = draft.into_temp_path();
    patiently(|| std::fs::rename(&draft, path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Tries again for a while where Windows refuses a file, as it does while that is scanned for viruses or being deleted.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let may_pass = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for doublings in 0..12 {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    attempt()
}
