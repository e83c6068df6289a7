//! Changes the user's files with care: `site` fills the output folder, and `patch` rewrites lessons.

mod patch;
mod site;

use std::io::Write;
use std::path::Path;

pub use patch::patch;
pub use site::OutputFolder;

/// Replaces a file in one step, so that an interruption leaves the old one or the new one. Its permissions stay.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file =
        tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

/// Starts the name of a file that is being written.
const SCRATCH_PREFIX: &str = ".tickbook-tmp-";
