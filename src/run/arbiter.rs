//! Decides which result of one run stands: the one on which boa and the witness agree, or else Node's.
//!
//! The witness is QuickJS with a watch for what the standard leaves to the engine. A long computation goes to Node
//! with the same watch. Both ways give the same result, so it does not depend on whether Node is installed.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::browser::Browser;
use super::embedded::{Embedded, Engine, LONG_STEPS};
use super::node::{Node, NodeMode};
use super::{Ask, Backend, Bend, Halt, Job, Observations, Outcome, Part, Probe, ProbeKind};
use crate::process::Exceeded::{Memory, Time};

/// Browsers give a worker a small stack, and may overflow on more nested calls than this.
pub(super) const BROWSER_DEPTH: usize = 1500;
/// Below the depth at which Node's stack overflows, so that Node decides anything deeper.
const NODE_DEPTH: usize = 5000;

/// The embedded engines parse all of a file before they run any, so one of this size counts as a long computation.
const LONG_UNIT_BYTES: usize = 100_000;

/// A changed copy of a short program has gone astray after this many steps.
const ASTRAY_STEPS: u64 = 2_000_000;

/// How far a settled run can be relied on.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Standing {
    /// Whether the embedded engines could not have settled it.
    pub needs_node: bool,
    /// Whether it rests on something that the standard leaves to the engine, so that a browser may differ.
    pub engine_defined: bool,
    /// Whether it took the witness more than `LONG_STEPS`.
    pub is_long: bool,
    /// Whether Node ran it in the place of the embedded engines.
    in_node_realm: bool,
    /// Whether a browser ran it. If it is also engine-defined, its text has `…` for what may differ.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_browser: bool,
}

impl Standing {
    pub(super) fn in_browser(is_steady: bool) -> Self {
        Self { in_browser: true, engine_defined: !is_steady, ..Self::default() }
    }
}

/// Why a run has no result.
#[derive(Clone)]
pub enum Trouble {
    Halted(Halt),
    /// A program that it goes on from has failed, and has the error.
    Earlier,
    /// It needs a browser, and there is none for this reason.
    NoBrowser(String),
    /// The embedded engines cannot settle it, and there is no Node. Each one's last part is given.
    Undecided {
        doubts: Vec<String>,
        boa: Box<Result<Part, Halt>>,
        witness: Box<Result<Part, Halt>>,
    },
}

type Attempt = Result<Outcome, Halt>;
type Decision = Result<(Outcome, Standing), Trouble>;

/// The backends, at work on one run.
pub(super) struct Arbiter<'a> {
    pub embedded: &'a Embedded,
    pub node: Option<&'a Node>,
    pub browser: &'a Browser,
    pub job: &'a Job,
    pub ask: Ask<'a>,
    /// Whether Node has run the job, so that the result holds only for this version of Node.
    pub used_node: Cell<bool>,
}

impl Arbiter<'_> {
    pub fn decide(&self) -> Decision {
        if self.job.artifact.page.is_some() {
            return self.browser.run(self.job);
        }
        let witness = self.unless_long(Some(Bend::Up));
        if !matches!(witness, Err(Halt::Long)) {
            return self.decide_embedded(witness);
        }
        let in_node = self.node(NodeMode::Realm(Some(Bend::Up)));
        let open = Standing { needs_node: true, engine_defined: true, is_long: true, ..Standing::default() };
        match in_node {
            Some(Err(halt @ (Halt::Exceeded(Time) | Halt::Flooded))) => Err(Trouble::Halted(halt)),
            Some(Ok(watched)) if !watched.seen.doubts.is_empty() => self.leave_to_node(open, None),
            Some(Ok(watched)) if self.is_watched_to_the_end(&watched) => {
                match self.survives_the_watch(&watched) {
                    true => {
                        Ok((watched, Standing { is_long: true, in_node_realm: true, ..Standing::default() }))
                    }
                    false => self.leave_to_node(open, None),
                }
            }
            // This Node may lack a feature, so the embedded engines decide if they can.
            _ => match self.quickjs(Some(Bend::Up), None) {
                Err(Halt::Exceeded(_)) if matches!(in_node, Some(Ok(_))) => self.leave_to_node(open, None),
                witness => self.decide_embedded(witness),
            },
        }
    }

    /// Runs the job in one engine, for a result that no page shows. It is what QuickJS gives, or would give.
    pub fn run_once(&self) -> Attempt {
        let short = self.unless_long(None);
        if !matches!(short, Err(Halt::Long)) {
            return short;
        }
        let is_reliable = |watched: &Outcome| {
            watched.seen.doubts.is_empty()
                && self.is_watched_to_the_end(watched)
                && self.survives_the_watch(watched)
        };
        match self.node(NodeMode::Realm(Some(Bend::Up))) {
            Some(Ok(watched)) if is_reliable(&watched) => Ok(watched),
            Some(Err(halt @ (Halt::Exceeded(Time) | Halt::Flooded))) => Err(halt),
            _ => self.quickjs(None, None),
        }
    }

    /// Runs a job that was changed on purpose, and so may never end. `original` is the standing before the change.
    pub fn experiment(&self, original: Standing) -> Attempt {
        let mode = match original {
            Standing { in_browser: true, .. } => return self.browser.run_once(self.job).or(Err(Halt::Long)),
            Standing { needs_node: true, .. } => Some(NodeMode::OwnConsole),
            Standing { in_node_realm, .. } => in_node_realm.then_some(NodeMode::Realm(None)),
        };
        let in_quickjs = || self.quickjs(None, (!original.is_long).then_some(ASTRAY_STEPS));
        mode.and_then(|mode| self.node(mode)).unwrap_or_else(in_quickjs)
    }

    /// None if there is no Node.
    pub fn node(&self, mode: NodeMode) -> Option<Attempt> {
        let node = self.node.filter(|node| node.version().is_some())?;
        self.used_node.set(true);
        Some(node.run(self.job, mode, self.ask))
    }

    fn decide_embedded(&self, witness: Attempt) -> Decision {
        // The witness is the faster engine, so what it cannot do within the limits is not tried again.
        if let Err(halt @ (Halt::Exceeded(Time | Memory) | Halt::Flooded)) = witness {
            return Err(Trouble::Halted(halt));
        }
        let boa = |max_depth| self.embedded.run(self.job, Engine::Boa { max_depth }, self.ask);
        let shallow = boa(BROWSER_DEPTH);
        let is_deep = matches!(shallow, Err(Halt::Deep));
        let boa = if is_deep { boa(NODE_DEPTH) } else { shallow };

        let seen = witness.as_ref().map(|outcome| outcome.seen.clone()).unwrap_or_default();
        let mut doubts = seen.doubts;
        doubts.extend(boa.iter().flat_map(|outcome| outcome.seen.doubts.clone()));
        if seen.bent && !self.agree(&witness, &self.quickjs(Some(Bend::Down), None)) {
            doubts.push("the last digits of `Math` functions or `**`".into());
        }
        doubts.sort();
        doubts.dedup();

        let engine_defined = is_deep || !doubts.is_empty();
        let standing = Standing { engine_defined, is_long: seen.long, ..Standing::default() };
        // boa cannot report a stack overflow. The block fails either way, and the witness can say where.
        let overflows = matches!((&witness, &boa), (Ok(witness), Err(Halt::Deep | Halt::Crashed(_))) if self.has_failed(witness));
        let has_node = || self.node.is_some_and(|node| node.version().is_some());
        let stands = doubts.is_empty() && (self.agree(&witness, &boa) || overflows && !has_node());
        match witness {
            Ok(witness) if stands => Ok((witness, standing)),
            witness if has_node() => self.leave_to_node(standing, witness.ok()),
            witness => {
                let last = |attempt: Attempt| {
                    Box::new(attempt.map(|mut outcome| outcome.parts.pop().unwrap_or_default()))
                };
                Err(Trouble::Undecided { doubts, boa: last(boa), witness: last(witness) })
            }
        }
    }

    /// Node prints with its own console here, so a fault in our runtime cannot decide.
    fn leave_to_node(&self, standing: Standing, witness: Option<Outcome>) -> Decision {
        let mut outcome = self.node(NodeMode::OwnConsole).expect("Node is there").map_err(Trouble::Halted)?;
        let witnessed = witness.unwrap_or_default();
        let engine_defined = standing.engine_defined || !self.is_same(&outcome, &witnessed);
        // Node cannot tell where a syntax error is, or where something other than an error was thrown.
        for (part, witnessed) in outcome.parts.iter_mut().zip(witnessed.parts) {
            if let Some((failure, witnessed)) = part.failure.as_mut().zip(witnessed.failure) {
                failure.frames.extend(witnessed.frames);
            }
        }
        Ok((outcome, Standing { needs_node: true, engine_defined, ..standing }))
    }

    /// Whether Node gives the same result without the changes that its watch made, and with the opposite ones.
    fn survives_the_watch(&self, watched: &Outcome) -> bool {
        let is_same = |watch| {
            let again = self.node(NodeMode::Realm(watch)).and_then(Result::ok);
            again.is_some_and(|again| self.is_same(&again, watched))
        };
        match watched.seen {
            Observations { bent: true, .. } => is_same(None) && is_same(Some(Bend::Down)),
            Observations { compared, .. } => {
                !compared || self.job.has_harmless_comparators() || is_same(None)
            }
        }
    }

    fn is_watched_to_the_end(&self, in_node: &Outcome) -> bool {
        !in_node.seen.unwatchable && !self.has_failed(in_node)
    }

    /// QuickJS gives a long computation up if there is a Node to take it.
    fn unless_long(&self, watch: Option<Bend>) -> Attempt {
        let mut units = self.job.artifact.packages.iter().flat_map(|package| package.units.values());
        match self.node {
            Some(_) if units.any(|unit| unit.code.len() > LONG_UNIT_BYTES) => Err(Halt::Long),
            node => self.quickjs(watch, node.map(|_| LONG_STEPS)),
        }
    }

    fn quickjs(&self, watch: Option<Bend>, max_steps: Option<u64>) -> Attempt {
        self.embedded.run(self.job, Engine::QuickJs { watch, max_steps }, self.ask)
    }

    fn has_failed(&self, outcome: &Outcome) -> bool {
        outcome.parts.iter().enumerate().any(|(index, part)| is_unexpected(index, part, self.job.throws))
    }

    fn agree(&self, a: &Attempt, b: &Attempt) -> bool {
        matches!((a, b), (Ok(a), Ok(b)) if self.is_same(a, b))
    }

    fn is_same(&self, a: &Outcome, b: &Outcome) -> bool {
        let Job { earlier, probes, throws, .. } = self.job;
        let mut stages = earlier.iter().zip(a.earlier.iter().zip(&b.earlier));
        a.earlier.len() == b.earlier.len()
            && stages.all(|(stage, (a, b))| are_same(a, b, &stage.probes, stage.throws))
            && are_same(&a.parts, &b.parts, probes, *throws)
    }
}

fn is_unexpected(index: usize, part: &Part, throws: bool) -> bool {
    part.failure.is_some() && (index > 0 || !throws)
}

/// Compares the parts of a program and its probes.
fn are_same(a: &[Part], b: &[Part], probes: &[Probe], throws: bool) -> bool {
    let is_same = |(index, (a, b)): (usize, (&Part, &Part))| {
        let last_line = |part: &Part| part.failure.as_ref().map(|failure| failure.text.clone());
        let same_result = match index.checked_sub(1).map(|probe| probes[probe].kind) {
            // Engines word the reason for a failed test in their own ways.
            Some(ProbeKind::Tests) => {
                let statuses = |part: &Part| part.tests().into_iter().map(|test| (test.name, test.status));
                statuses(a).eq(statuses(b))
            }
            _ => a.result == b.result && a.trace == b.trace,
        };
        is_unexpected(index, a, throws) && is_unexpected(index, b, throws)
            || a.output == b.output && last_line(a) == last_line(b) && same_result
    };
    a.len() == b.len() && a.iter().zip(b).enumerate().all(is_same)
}
