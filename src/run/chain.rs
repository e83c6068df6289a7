//! Jobs whose programs go on from one another. The run of the last has the results of all.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Job, Outcome, Part};

/// The indices of the jobs in each chain of two or more, first to last.
pub fn find(jobs: &[&Job]) -> Vec<Vec<usize>> {
    let mut ends: Vec<_> = (0..jobs.len()).filter(|&index| !jobs[index].earlier.is_empty()).collect();
    if ends.is_empty() {
        return Vec::new();
    }
    ends.sort_by_key(|&index| std::cmp::Reverse(jobs[index].earlier.len()));
    let entry = |job: &Job| Arc::as_ptr(&job.artifact.entry);
    let mut free: HashMap<_, _> = jobs
        .iter()
        .zip(0..)
        .filter(|(job, _)| can_share(job))
        .map(|(job, index)| (entry(job), index))
        .collect();
    let chain = |end: usize| {
        free.remove(&entry(jobs[end]))?;
        let earlier =
            jobs[end].artifact.earlier.iter().filter_map(|module| free.get(&Arc::as_ptr(module)).copied());
        let mut chain: Vec<usize> = earlier.filter(|&index| is_part_of(jobs[index], jobs[end])).collect();
        chain.iter().for_each(|&index| _ = free.remove(&entry(jobs[index])));
        chain.push(end);
        Some(chain).filter(|chain| chain.len() > 1)
    };
    ends.into_iter().filter_map(chain).collect()
}

/// The last job, with the probes of each of the others after its part.
pub fn join(jobs: &[&Job]) -> Job {
    let (last, others) = jobs.split_last().expect("a chain has jobs");
    let mut joined = (*last).clone();
    others.iter().for_each(|job| joined.earlier[job.earlier.len()].probes.clone_from(&job.probes));
    joined
}

/// The parts of one of those jobs, in the outcome of their joint run.
pub fn parts_of<'a>(job: &Job, outcome: &'a Outcome) -> &'a [Part] {
    outcome.earlier.get(job.earlier.len()).unwrap_or(&outcome.parts)
}

/// Its probes must leave the state as it was for the next part. What it asks of references is noted for it alone.
fn can_share(job: &Job) -> bool {
    let mut features = job.probes.iter().map(|probe| &probe.module.features);
    features.all(|it| {
        job.artifact.is_unchanged_by(it.reads.as_ref()) && it.names().all(|name| name != "reference")
    })
}

/// A try-it edit of the later program may have changed a file that both use.
fn is_part_of(job: &Job, later: &Job) -> bool {
    let files = |job: &Job| job.artifact.data.as_ref().map(|data| data.files.clone()).unwrap_or_default();
    let has_same_data = files(job).iter().all(|(path, text)| files(later).get(path) == Some(text));
    let has_same_modules = job.artifact.modules.iter().all(|module| later.artifact.modules.contains(module));
    has_same_data && has_same_modules && job.budget == later.budget
}
