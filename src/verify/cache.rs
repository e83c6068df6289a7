//! Results of earlier runs, in memory and in one file for each project.
//!
//! The file starts with a checksum of the rest and of the checker that wrote it, so a damaged file and another
//! checker's file are both ignored. It is replaced by a rename, so two runs at once cannot mix their writes.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_128_with_seed};

/// Results by the hash of all that they depend on. The default keeps them in memory only.
#[derive(Default)]
pub struct Cache {
    /// Its path, and a hash of this checker.
    file: Option<(PathBuf, u64)>,
    store: Mutex<Store>,
}

#[derive(Default)]
struct Store {
    /// Each result as JSON, with when it was last used.
    entries: HashMap<u128, (Box<str>, usize)>,
    /// Counts uses. Entries from the file were last used at 0.
    clock: usize,
    is_changed: bool,
}

impl Cache {
    /// The cache of the project in `dir`. It is kept outside the project, so a pull request cannot bring its own.
    pub fn open(dir: &Path) -> Self {
        let folder = env::var_os("TICKBOOK_CACHE")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("tickbook")));
        let Some(folder) = folder else { return Self::default() };
        let checker = hash_checker();
        let path = folder.join(format!("{:016x}", xxh3_64(dir.as_os_str().as_encoded_bytes())));
        let entries =
            fs::read_to_string(&path).ok().and_then(|text| parse(&text, checker)).unwrap_or_default();
        Self { file: Some((path, checker)), store: Mutex::new(Store { entries, ..Store::default() }) }
    }

    pub fn get<T: DeserializeOwned>(&self, key: u128) -> Option<T> {
        let mut store = self.store.lock().unwrap();
        store.clock += 1;
        let now = store.clock;
        let (json, used) = store.entries.get_mut(&key)?;
        *used = now;
        serde_json::from_str(json).ok()
    }

    pub fn put(&self, key: u128, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("a result is JSON").into();
        let mut store = self.store.lock().unwrap();
        let now = store.clock;
        store.entries.insert(key, (json, now));
        store.is_changed = true;
    }

    /// Forgets all but the `count` results that were used last.
    pub fn trim(&self, count: usize) {
        let mut store = self.store.lock().unwrap();
        if store.entries.len() <= count {
            return;
        }
        let mut by_use: Vec<_> =
            store.entries.iter().map(|(key, (_, used))| (std::cmp::Reverse(*used), *key)).collect();
        by_use.sort_unstable();
        by_use.iter().skip(count).for_each(|(_, key)| drop(store.entries.remove(key)));
    }

    /// Writes the file if there is anything new. A cache that cannot be written costs only time.
    pub fn save(&self) {
        let mut store = self.store.lock().unwrap();
        let Some((path, checker)) = self.file.as_ref().filter(|_| std::mem::take(&mut store.is_changed))
        else {
            return;
        };
        let mut body = String::new();
        for (key, (json, _)) in &store.entries {
            let _ = writeln!(body, "{key:x} {json}");
        }
        let _ = crate::file::replace(
            path,
            format!("{:x}\n{body}", xxh3_128_with_seed(body.as_bytes(), *checker)).as_bytes(),
        );
    }
}

impl crate::course::Archive for Cache {
    fn find(&self, key: u128) -> Option<(String, String)> {
        self.get(key)
    }

    fn keep(&self, key: u128, figure: (&str, &str)) {
        self.put(key, &figure);
    }
}

fn parse(text: &str, checker: u64) -> Option<HashMap<u128, (Box<str>, usize)>> {
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    let (checksum, body) = text.split_once('\n')?;
    let entry = |line| str::split_once(line, ' ').and_then(|(key, json)| Some((hex(key)?, (json.into(), 0))));
    (hex(checksum)? == xxh3_128_with_seed(body.as_bytes(), checker))
        .then(|| body.lines().map(entry).collect())?
}

/// A hash of all that results come from: the Rust sources, and the code that the engines run. The page's scripts
/// and styles are not among that.
fn hash_checker() -> u64 {
    let mut hasher = Xxh3::new();
    let engines =
        ["boa.js", "quickjs.js", "node.js", "bot.js", "browser.js", "widget.js"].map(crate::bundled);
    engines.iter().chain([&env!("TICKBOOK_SOURCES")]).for_each(|text| hasher.update(text.as_bytes()));
    hasher.digest()
}
