//! What goes to an engine.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{FailureKind, Part};
use crate::compile::{Artifact, Module};
use crate::process::Allowance;

/// A program, and all that is asked of it.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Job {
    pub artifact: Arc<Artifact>,
    pub probes: Vec<Probe>,
    pub chance: Chance,
    /// Whether the program is meant to end in an uncaught error.
    pub throws: bool,
    /// Whether nothing that it prints is compared, so that it may use what no seed pins.
    pub varies: bool,
    /// The answers to its dialogs, one on each line.
    pub input: Option<Arc<str>>,
    pub budget: Budget,
    /// The same for each of the artifact's earlier parts.
    pub earlier: Vec<Stage>,
    /// Unless it is 0, it moves the dice and the clock for code whose chance no seed of the author's pins: a package as it
    /// loads, and an earlier part that varies. An output that then changes depends on that chance.
    pub shift: u8,
    /// For a job that needs the browser, which one that is. A result is kept only for as long as it is the same.
    #[serde(skip)]
    pub browser: Option<String>,
}

/// How an earlier part of a program is run.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Stage {
    pub probes: Vec<Probe>,
    pub chance: Chance,
    pub throws: bool,
    pub varies: bool,
    pub input: Option<Arc<str>>,
}

/// What `Math.random` and the clock do.
#[derive(Clone, Copy, Hash, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Chance {
    /// Using either is a failure.
    Forbidden,
    /// They are the engine's own. Only the page runs programs so.
    #[expect(dead_code, reason = "the page makes these")]
    Free,
    #[serde(untagged)]
    Seed(u32),
}

/// Code that runs after the program and its timers, in a scope nested inside it.
#[derive(Clone, Hash, Serialize, TS)]
pub struct Probe {
    pub kind: ProbeKind,
    pub module: Arc<Module>,
    /// JSON for it to read.
    pub input: Option<String>,
}

/// How a probe is run. `site/engines/probes.ts` says what each gives back.
#[derive(Clone, Copy, Hash, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ProbeKind {
    Reference,
    Value,
    Replay,
    Parity,
    Tests,
    Play,
}

/// What one run may take.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
pub struct Budget {
    /// Of processor time.
    pub seconds: f64,
    pub memory_mb: f64,
    pub output_mb: f64,
}

/// Asks for a run in which the runtime watches for what engines do differently. It says which way to bend the
/// results of approximate maths.
#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Bend {
    Up,
    Down,
}

impl Job {
    /// The same program with other probes.
    pub fn with_probes(&self, probes: impl IntoIterator<Item = Probe>) -> Self {
        Self { probes: Vec::from_iter(probes), ..self.clone() }
    }

    /// Whether the program ended in a way that it should not have.
    pub fn has_failed(&self, program: &Part) -> bool {
        program.failure.as_ref().is_some_and(|failure| !self.throws || failure.kind != FailureKind::Uncaught)
    }

    /// Whether trying its comparators on more pairs cannot change what it does.
    pub(super) fn has_harmless_comparators(&self) -> bool {
        let modules = self.artifact.all_modules().chain(self.probes.iter().map(|probe| &probe.module));
        let mut comparators = modules.flat_map(|module| &module.features.comparators);
        comparators.all(|reads| self.artifact.is_unchanged_by(reads.as_ref()))
    }
}

impl Probe {
    pub fn new(kind: ProbeKind, module: &Arc<Module>) -> Self {
        Self { kind, module: module.clone(), input: None }
    }
}

impl Budget {
    pub fn allowance(self) -> Allowance {
        Allowance::new(self.seconds, self.memory_mb)
    }
}

impl Hash for Budget {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.seconds, self.memory_mb, self.output_mb].map(f64::to_bits).hash(state);
    }
}
