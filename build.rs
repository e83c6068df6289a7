//! Bundles `site/` into `OUT_DIR`, so that neither a bundle nor third-party code is committed. It also names this
//! version of the Rust sources, under which the cache keeps results.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const MANIFESTS: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];

fn main() {
    if let Err(problem) = prepare() {
        println!("cargo::error={problem}");
    }
}

fn prepare() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (tools, bundle) = (out.join("tools"), out.join("bundle"));
    println!("cargo::rustc-env=TICKBOOK_BUNDLE={}", bundle.display());
    println!("cargo::rustc-env=TICKBOOK_SOURCES={}", watch(&["src", "games", "Cargo.lock"])?);

    let packages = watch(&MANIFESTS)?;
    unless_done(&out.join("installed"), &packages, || {
        fs::create_dir_all(&tools)?;
        MANIFESTS.iter().try_for_each(|manifest| fs::copy(manifest, tools.join(manifest)).map(drop))?;
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm)
            .args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit"])
            .current_dir(&tools))
    })?;
    unless_done(&out.join("bundled"), &(packages + &watch(&["site"])?), || {
        if bundle.exists() {
            fs::remove_dir_all(&bundle)?;
        }
        fs::copy("site/bundle.mjs", tools.join("bundle.mjs"))?;
        let site = std::path::absolute("site")?;
        run(Command::new("node").arg("bundle.mjs").arg(site).arg(&bundle).current_dir(&tools))
    })
}

/// Has cargo run this script again when any of these changes, and gives a hash of what they hold.
fn watch(paths: &[&str]) -> io::Result<String> {
    fn add(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
        if !path.is_dir() {
            return fs::read(path).map(|bytes| (path, bytes).hash(hasher));
        }
        let mut entries =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| add(entry, hasher))
    }
    let mut hasher = DefaultHasher::new();
    for path in paths {
        println!("cargo::rerun-if-changed={path}");
        add(path.as_ref(), &mut hasher)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Does `work`, unless the file `stamp` says that it was done for this version.
fn unless_done(stamp: &Path, version: &str, work: impl FnOnce() -> Result) -> Result {
    if fs::read_to_string(stamp).is_ok_and(|done| done == version) {
        return Ok(());
    }
    fs::write(stamp, "")?;
    work()?;
    Ok(fs::write(stamp, version)?)
}

fn run(command: &mut Command) -> Result {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| {
        format!("compiling tickbook from a checkout needs Node 20.12 or later, and `{name}` did not start: {error}")
    })?;
    if output.status.success() {
        return Ok(());
    }
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    Err(format!("`{name}` failed while bundling site/").into())
}
