//! Makes builds into one folder take turns.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::file::patiently;

/// It is in the folder only while a build writes there, or after one was killed.
pub const LOCK: &str = ".tickbook-lock";

/// The right to write in a folder. The system takes it back if its process dies.
pub struct Lock {
    _file: Handle,
    path: PathBuf,
}

impl Lock {
    pub fn wait(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(LOCK);
        loop {
            let file = patiently(|| File::options().create(true).truncate(false).write(true).open(&path))?;
            file.lock()?;
            // The build that had the lock has removed this file, unless the path still leads to it.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self { _file: file, path });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
