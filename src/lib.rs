//! tickbook turns Markdown lessons into a site on which what a page shows is true.
//!
//! 1. `course` reads the lessons and settings, and has `compile` make an artifact of each program.
//! 2. `verify` plans jobs for what the lessons claim. `run` settles them, asking a `reference` where they say so,
//!    and `verify` judges the results.
//! 3. `render` makes the site of the course and the verdicts.
//! 4. `disk` writes it, or `serve` shows it.
//!
//! The `driver` takes a project through these stages. `contest` runs a tournament of bots with the same templates.
//! The `relay` joins the browsers of players.
//! Every stage reports through `diagnostic`, and only `cli` prints.

pub mod cli;
mod compile;
mod contest;
mod course;
mod diagnostic;
mod disk;
mod driver;
mod file;
#[cfg(test)]
mod generated;
mod label;
mod process;
mod reference;
mod relay;
mod render;
mod run;
mod serve;
mod verify;

/// `site/`, as `build.rs` bundled it.
static BUNDLE: include_dir::Dir = include_dir::include_dir!("$TICKBOOK_BUNDLE");

/// The text of a file in the bundle.
fn bundled(name: &str) -> &'static str {
    BUNDLE
        .get_file(name)
        .and_then(|file| file.contents_utf8())
        .expect("the bundle has the files that the code names")
}

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: 2000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Texts of up to `most` pieces in any order. A `¦` parts the pieces.
#[cfg(test)]
fn jumble(pieces: &'static str, most: usize) -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::prelude::*;
    let piece = prop::sample::select(Vec::from_iter(pieces.split('¦')));
    prop::collection::vec(piece, 0..=most).prop_map(|pieces| pieces.concat())
}
