//! Finds a program as a terminal would, so that the same settings work on every system.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// What Python 3 may be called on Windows. Most installations there have no `python3`.
const WINDOWS_PYTHONS: [&str; 3] = ["python3", "python", "py"];

/// A bare name is looked for on PATH, and a relative path from `folder`. On Windows, `npx` finds `npx.cmd`.
pub fn find_program(name: &OsStr, folder: &Path) -> Option<PathBuf> {
    let all =
        |name: &OsStr| which::which_in_all(name.to_owned(), std::env::var_os("PATH"), folder.to_owned());
    if cfg!(windows) && name == "python3" {
        return best_python(WINDOWS_PYTHONS.iter().flat_map(|name| all(name.as_ref())).flatten());
    }
    all(name).ok()?.next()
}

/// The first, unless it is in `WindowsApps`. Windows has programs of these names there that may only open its Store.
fn best_python(found: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    found.min_by_key(|path| path.parent().is_some_and(|folder| folder.ends_with("WindowsApps")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stores_python_is_the_last_choice() {
        let best = |found: &[&str]| best_python(found.iter().map(PathBuf::from)).unwrap();
        let store = "C:/Users/a/AppData/Local/Microsoft/WindowsApps/python3.exe";
        assert_eq!(
            best(&[store, "C:/Python/python.exe", "C:/Windows/py.exe"]),
            Path::new("C:/Python/python.exe")
        );
        assert_eq!(best(&[store]), Path::new(store));
    }
}
