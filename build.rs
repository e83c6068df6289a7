//! Bundles `site/` into `OUT_DIR`, so that neither a bundle nor third-party code is committed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const MANIFESTS: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];

fn main() {
    if let Err(problem) = bundle() {
        println!("cargo::error={problem}");
    }
}

fn bundle() -> Result<(), Box<dyn std::error::Error>> {
    let source = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (tools, bundle) = (out.join("tools"), out.join("bundle"));
    println!("cargo::rustc-env=TICKBOOK_BUNDLE={}", bundle.display());
    for watched in MANIFESTS.iter().chain(&["site"]) {
        println!("cargo::rerun-if-changed={watched}");
    }

    install(&source, &tools)?;
    if bundle.exists() {
        fs::remove_dir_all(&bundle)?;
    }
    fs::copy(source.join("site/bundle.mjs"), tools.join("bundle.mjs"))?;
    run(Command::new("node").arg("bundle.mjs").arg(source.join("site")).arg(&bundle).current_dir(&tools))
}

/// Installs the locked packages in `tools`, unless it has them already.
fn install(source: &Path, tools: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let lock = fs::read(source.join("package-lock.json"))?;
    let installed = tools.join("installed-lock.json");
    if fs::read(&installed).is_ok_and(|last| last == lock) {
        return Ok(());
    }
    fs::create_dir_all(tools)?;
    for manifest in MANIFESTS {
        fs::copy(source.join(manifest), tools.join(manifest))?;
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    run(Command::new(npm).args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit"]).current_dir(tools))?;
    Ok(fs::write(installed, lock)?)
}

fn run(command: &mut Command) -> Result<(), Box<dyn std::error::Error>> {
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
