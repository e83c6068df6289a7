//! Settles many jobs in as few runs as will give each its right result.

use std::cell::Cell;
use std::collections::HashSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::arbiter::Arbiter;
use super::browser::Browser;
use super::embedded::Embedded;
use super::node::{Node, NodeMode};
use super::{Ask, Chance, Halt, Job, Part, Probe, Question, Standing, Trouble, chain};

const BATCH: usize = 100;

/// The call with which an engine asks for the code of a unit in a package.
const UNIT_CALL: &str = "#unit";

/// A script that names one of these needs more than a batch gives it, or could spoil boa's realm for the next. It must
/// not make that realm as rigid as the witness's, either.
const BEYOND_A_BATCH: [&str; 15] = [
    "freeze",
    "seal",
    "preventExtensions",
    "defineProperty",
    "defineProperties",
    "prototype",
    "__proto__",
    "global",
    "globalThis",
    "Date",
    "Proxy",
    "performance",
    "random",
    "async",
    "fromAsync",
];

/// What the program did, or one probe, as more than one engine has found.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Settled {
    pub part: Part,
    pub standing: Standing,
}

pub type Ruling = Result<Settled, Trouble>;

/// A result, and whether it holds only for the version of Node that is installed.
pub struct Sourced<T> {
    pub value: T,
    pub used_node: bool,
}

/// Runs jobs. Its processes start when they are first needed, and end with it.
pub struct Runner {
    embedded: Embedded,
    node: Option<Node>,
    pub browser: Browser,
}

impl Runner {
    pub fn new() -> Self {
        Self { embedded: Embedded::default(), node: Node::find(), browser: Browser::default() }
    }

    /// None if there is no Node that starts.
    pub fn node_version(&self) -> Option<&str> {
        self.node.as_ref()?.version()
    }

    /// For each job: the ruling on its program and then, unless that fails, on each of its probes.
    pub fn settle(&self, jobs: &[(&Job, Ask)]) -> Vec<Sourced<Vec<Ruling>>> {
        let chains = chain::find(&Vec::from_iter(jobs.iter().map(|(job, _)| *job)));
        let chained: HashSet<_> = chains.iter().flatten().collect();
        let others: Vec<_> = (0..jobs.len()).filter(|index| !chained.contains(index)).collect();
        let pick = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&index| jobs[index]));
        let in_chains = chains
            .par_iter()
            .with_max_len(1)
            .flat_map_iter(|chain| chain.iter().zip(self.settle_chain(&pick(chain), Standing::default())));
        let apart = others
            .par_chunks(BATCH)
            .with_max_len(1)
            .flat_map_iter(|some| some.iter().zip(self.settle_apart(&pick(some))));
        let mut settled: Vec<_> = in_chains.chain(apart).collect();
        settled.sort_by_key(|(index, _)| **index);
        settled.into_iter().map(|(_, rulings)| rulings).collect()
    }

    /// Runs a job in one engine, for a result that no page shows. Gives the part with which it ended.
    pub fn run_once(&self, job: &Job, ask: Ask) -> Sourced<Result<Part, Halt>> {
        self.arbitrate(job, ask, |arbiter| Ok(last_part(arbiter.run_once()?.parts)))
    }

    /// The same for a job that was changed on purpose, and so may never end. `original` is its standing before.
    pub fn experiment(&self, job: &Job, original: Standing, ask: Ask) -> Sourced<Result<Part, Halt>> {
        self.arbitrate(job, ask, |arbiter| Ok(last_part(arbiter.experiment(original)?.parts)))
    }

    /// Runs a job that has no probes in Node, with Node's own console and timers.
    pub fn run_in_node(&self, job: &Job) -> Result<Part, Halt> {
        let run = self.arbitrate(job, &|_| String::new(), |arbiter| arbiter.node(NodeMode::OwnTimers)).value;
        Ok(last_part(run.expect("Node was found at the start")?.parts))
    }

    fn settle_apart(&self, jobs: &[(&Job, Ask)]) -> Vec<Sourced<Vec<Ruling>>> {
        let printed = self.run_small_scripts(jobs.iter().map(|(job, _)| *job));
        let settle = |(&(job, ask), printed)| match printed {
            Some(part) => {
                Sourced { value: vec![Ok(Settled { part, ..Settled::default() })], used_node: false }
            }
            None => self.settle_one(job, ask),
        };
        jobs.par_iter().zip(printed).with_max_len(1).map(settle).collect()
    }

    /// One run stands for a whole chain, unless it fails or is less sure than the parts `before` it were. That may be
    /// due to any part, so each half of the chain is then settled in turn.
    fn settle_chain(&self, links: &[(&Job, Ask)], before: Standing) -> Vec<Sourced<Vec<Ruling>>> {
        if let [(job, ask)] = links {
            return vec![self.settle_one(job, ask)];
        }
        let jobs: Vec<_> = links.iter().map(|(job, _)| *job).collect();
        let joined = chain::join(&jobs);
        let Sourced { value, used_node } = self.arbitrate(&joined, links[0].1, |arbiter| arbiter.decide());
        if let Ok((outcome, standing)) = value
            && !joined.has_failed(&outcome.parts[0])
            && outcome.earlier.len() == joined.earlier.len()
            && (standing.needs_node, standing.engine_defined) == (before.needs_node, before.engine_defined)
        {
            let settled = |part: &Part| Ok(Settled { part: part.clone(), standing });
            let rulings = |job| Sourced {
                value: chain::parts_of(job, &outcome).iter().map(settled).collect(),
                used_node,
            };
            return jobs.into_iter().map(rulings).collect();
        }
        let (first, second) = links.split_at(links.len() / 2);
        let mut settled = self.settle_chain(first, before);
        let trouble = match settled[first.len() - 1].value[0].clone() {
            Ok(last) if !jobs[first.len() - 1].has_failed(&last.part) => {
                settled.extend(self.settle_chain(second, last.standing));
                return settled;
            }
            Err(undecided @ Trouble::Undecided { .. }) => undecided,
            _ => Trouble::Earlier,
        };
        settled.extend(second.iter().map(|_| Sourced { value: vec![Err(trouble.clone())], used_node }));
        settled
    }

    /// What each job does, if it is a small script on which both engines agree and neither throws.
    fn run_small_scripts<'j>(&self, jobs: impl Iterator<Item = &'j Job>) -> Vec<Option<Part>> {
        let mut budget = None;
        let chosen: Vec<_> = jobs
            .map(|job| {
                Some(job)
                    .filter(|job| is_small_script(job) && *budget.get_or_insert(job.budget) == job.budget)
            })
            .collect();
        let scripts = chosen.iter().flatten().map(|job| &*job.artifact.entry).collect();
        let mut printed = budget.map(|budget| self.embedded.run_batch(scripts, budget)).into_iter().flatten();
        chosen.iter().map(|job| job.and_then(|_| printed.next()?)).collect()
    }

    /// No probe may see what another has changed. So those that only read share the program's run, with at most one
    /// other after them, and each of the rest runs the program again.
    fn settle_one(&self, job: &Job, ask: Ask) -> Sourced<Vec<Ruling>> {
        let only_reads =
            |&index: &usize| job.artifact.is_unchanged_by(job.probes[index].module.features.reads.as_ref());
        let (mut shared, others): (Vec<_>, Vec<_>) = (0..job.probes.len()).partition(only_reads);
        shared.extend(others.first());
        let decide = |probes: Vec<Probe>| {
            self.arbitrate(&job.with_probes(probes), ask, |arbiter| {
                arbiter.decide().map(|(outcome, standing)| (outcome.parts, standing))
            })
        };
        let together = decide(shared.iter().map(|&index| job.probes[index].clone()).collect());
        let mut used_node = together.used_node;

        // A doubt or a failure of the whole run may be due to any part, so then each is run on its own.
        let program = match together.value {
            Ok((parts, standing))
                if shared.is_empty()
                    || parts.len() > shared.len() && !standing.needs_node && !standing.engine_defined =>
            {
                Ok((parts, standing))
            }
            Err(trouble) if shared.is_empty() => Err(trouble),
            _ => {
                shared.clear();
                let alone = decide(Vec::new());
                used_node |= alone.used_node;
                alone.value
            }
        };
        let (parts, standing) = match program {
            Ok(decided) => decided,
            Err(trouble) => return Sourced { value: vec![Err(trouble)], used_node },
        };
        let settled = |part: &Part| Ok(Settled { part: part.clone(), standing });
        let probes = if job.has_failed(&parts[0]) { &[] } else { &job.probes[..] };
        let rule = |(index, probe): (usize, &Probe)| match shared.iter().position(|&other| other == index) {
            Some(position) => (settled(&parts[position + 1]), false),
            None => {
                let Sourced { value, used_node } = decide(vec![probe.clone()]);
                (value.map(|(parts, standing)| Settled { part: last_part(parts), standing }), used_node)
            }
        };
        let (rulings, in_node): (Vec<_>, Vec<_>) = probes.par_iter().enumerate().map(rule).unzip();
        Sourced {
            value: [settled(&parts[0])].into_iter().chain(rulings).collect(),
            used_node: used_node || in_node.contains(&true),
        }
    }

    fn arbitrate<T>(&self, job: &Job, ask: Ask, work: impl FnOnce(&Arbiter) -> T) -> Sourced<T> {
        let (embedded, node) = (&self.embedded, self.node.as_ref());
        let ask = &|question: &Question| match question.call == UNIT_CALL {
            true => serde_json::json!(job.artifact.unit(&question.args)).to_string(),
            false => ask(question),
        };
        let arbiter =
            Arbiter { embedded, node, browser: &self.browser, job, ask, used_node: Cell::new(false) };
        Sourced { value: work(&arbiter), used_node: arbiter.used_node.get() }
    }
}

fn is_small_script(job: &Job) -> bool {
    let (artifact, features) = (&job.artifact, &job.artifact.entry.features);
    let is_script = !artifact.entry.is_module && artifact.entry.imports.is_empty() && artifact.page.is_none();
    let is_alone = is_script && artifact.all_modules().count() == 1 && job.probes.is_empty();
    let is_plain = job.chance == Chance::Forbidden && !job.throws && !features.has_doubts();
    is_alone && is_plain && !features.names().any(|name| BEYOND_A_BATCH.contains(&name))
}

/// The probe's part or, if the run ended before it, the program's.
fn last_part(mut parts: Vec<Part>) -> Part {
    parts.pop().unwrap_or_default()
}
