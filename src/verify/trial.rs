//! Work whose result may be cached. A trial notes what that result rests on: authors' references, and Node.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::explain::{self, Blame};
use super::lock::Record;
use super::recorded::{self, NODE};
use super::{Answer, Checker};
use crate::diagnostic::{Diagnostic, Span};
use crate::reference::{Outage, make_reply, open_reply};
use crate::run::{Ask, Halt, Job, Part, Question, Ruling, Settled, Sourced, Standing};

/// The runs and questions behind one result.
pub struct Trial<'a> {
    checker: &'a Checker,
    /// Each engine hears the same reply, and the reference is asked once.
    replies: Mutex<HashMap<Question, Result<String, Outage>>>,
    used_node: AtomicBool,
}

/// A result in the cache.
#[derive(Deserialize, Serialize)]
struct Remembered<T> {
    value: T,
    /// A hash of each reply that an author's reference gave for it.
    replies: Vec<(Question, u128)>,
    /// The version of Node, if Node had a part in it.
    node: Option<String>,
    /// What it leaves for the lock.
    records: Vec<Record>,
}

impl Checker {
    /// Settles jobs for the block that is being judged.
    pub(super) fn answer(&self, jobs: Vec<Job>) -> Vec<Answer> {
        self.settle(jobs).into_iter().map(|answer| self.with_lock(answer)).collect()
    }

    /// Settles jobs, apart from those whose rulings are in the cache.
    pub(super) fn settle(&self, jobs: Vec<Job>) -> Vec<Answer> {
        let recall = |job: &Job| {
            let key = self.key(job);
            self.recall::<Vec<Settled>>(key).ok_or_else(|| (key, Trial::new(self)))
        };
        let known: Vec<_> = jobs.par_iter().map(recall).collect();
        let unknown =
            jobs.iter().zip(&known).filter_map(|(job, known)| Some((job, &known.as_ref().err()?.1)));
        let asks: Vec<_> =
            unknown.map(|(job, trial)| (job, move |question: &Question| trial.reply(question))).collect();
        let orders: Vec<_> = asks.iter().map(|(job, ask)| (*job, ask as Ask)).collect();
        let mut settled = self.runner.settle(&orders).into_iter();

        let answer = |(job, known): (Job, Result<Vec<Settled>, (u128, Trial)>)| match known {
            Ok(parts) => Answer { job, rulings: parts.into_iter().map(Ok).collect(), outages: Vec::new() },
            Err((key, trial)) => {
                let answer = trial.answer_with(job, settled.next().expect("each job was settled"));
                if let Ok(parts) = answer.rulings.iter().map(Ruling::as_ref).collect::<Result<Vec<_>, _>>() {
                    trial.store(key, &parts, &[]);
                }
                answer
            }
        };
        jobs.into_iter().zip(known).map(answer).collect()
    }

    /// Does `work`, or recalls that it succeeded. It must depend on nothing but `key` and what its trial does.
    pub(super) fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        key: impl Hash,
        work: impl FnOnce(&Trial) -> Result<T, E>,
    ) -> Result<T, E> {
        let key = self.key(key);
        if let Some(value) = self.recall(key) {
            return Ok(value);
        }
        let checker = self.with_own_records();
        let trial = Trial::new(&checker);
        let (result, records) = (work(&trial), checker.take_records());
        result.iter().for_each(|value| trial.store(key, value, &records));
        self.records.lock().unwrap().extend(records);
        result
    }

    pub(super) fn key(&self, key: impl Hash) -> u128 {
        // An author's reference can take the name of a built-in one.
        let externals: Vec<_> = self.project.settings.references.keys().collect();
        let mut hasher = Xxh3Default::new();
        (key, externals).hash(&mut hasher);
        hasher.digest128()
    }

    fn recall<T: DeserializeOwned>(&self, key: u128) -> Option<T> {
        let Remembered { value, replies, node, records } = self.cache.get(key)?;
        let is_same = |(question, hash): &(Question, u128)| {
            let reply = self.references.ask(&question.call, &question.args);
            reply.is_ok_and(|reply| xxh3_128(reply.as_bytes()) == *hash)
        };
        let has_same_node = node.is_none_or(|node| self.runner.node_version() == Some(&node));
        let value = (has_same_node && replies.iter().all(is_same)).then_some(value)?;
        self.records.lock().unwrap().extend(records);
        Some(value)
    }
}

impl<'a> Trial<'a> {
    pub fn new(checker: &'a Checker) -> Self {
        Self { checker, replies: Mutex::default(), used_node: AtomicBool::new(false) }
    }

    /// Runs a job in more than one engine, and gives what they settle on.
    pub fn settle(&self, job: Job) -> Answer {
        let settled = self.checker.runner.settle(&[(&job, &|question| self.reply(question))]).remove(0);
        self.checker.with_lock(self.answer_with(job, settled))
    }

    /// Runs a job in one engine, for a result that no page shows. The outer error is a reference's.
    pub fn run_once(&self, job: &Job, at: &Span) -> Result<Result<Part, Halt>, Diagnostic> {
        let run = self.note(self.checker.runner.run_once(job, &|question| self.reply(question)));
        self.outages().first().map_or(Ok(run), |(_, outage)| Err(explain::outage(outage, at)))
    }

    /// The same for a job that must reach its end.
    pub fn complete(&self, job: &Job, at: &Span) -> Result<Part, Diagnostic> {
        let blame = Blame::last(job, at);
        let part = self.run_once(job, at)?.map_err(|halt| blame.halt(&halt))?;
        part.failure.as_ref().map(|failure| blame.failure(failure)).map_or(Ok(part), Err)
    }

    /// Runs a job that was changed on purpose. None if it never ends. `variant` tells the lock how `ask` differs.
    pub fn experiment(&self, job: &Job, original: Standing, variant: &str, ask: Ask) -> Option<Part> {
        let run = || self.note(self.checker.runner.experiment(job, original, ask)).ok();
        if !original.needs_node {
            return run();
        }
        let key = recorded::job_key(job, &format!("changed {variant}"));
        if !self.checker.has_node() {
            return self.checker.stand_in(&key, |_| true).unwrap_or_else(run);
        }
        let part = run();
        self.checker.record(NODE, key, &part.as_ref().map(|part| recorded::steady(part, job)));
        part
    }

    /// Puts a question of the checker's own to a reference, and gives the answer as JSON text.
    pub fn ask(&self, question: &Question, at: &Span) -> Result<Result<String, String>, Diagnostic> {
        let references = &self.checker.references;
        // Only what the cache needs is kept, since these replies can be whole games.
        let reply = match references.is_external(&question.call) {
            true => self.try_reply(question),
            false => references.ask(&question.call, &question.args),
        };
        let reply = reply.map_err(|outage| explain::outage(&outage, at))?;
        Ok(open_reply(&reply).map(str::to_owned))
    }

    /// The line with which a program's `reference(…)` is answered.
    pub fn reply(&self, question: &Question) -> String {
        self.try_reply(question).unwrap_or_else(|outage| make_reply(Err(outage.message)))
    }

    fn try_reply(&self, question: &Question) -> Result<String, Outage> {
        let ask = || self.checker.references.ask(&question.call, &question.args);
        self.replies.lock().unwrap().entry(question.clone()).or_insert_with(ask).clone()
    }

    fn answer_with(&self, job: Job, settled: Sourced<Vec<Ruling>>) -> Answer {
        Answer { job, rulings: self.note(settled), outages: self.outages() }
    }

    fn note<T>(&self, Sourced { value, used_node }: Sourced<T>) -> T {
        self.used_node.fetch_or(used_node, Ordering::Relaxed);
        value
    }

    fn outages(&self) -> Vec<(String, Outage)> {
        let replies = self.replies.lock().unwrap();
        replies
            .iter()
            .filter_map(|(question, reply)| Some((question.call.clone(), reply.clone().err()?)))
            .collect()
    }

    /// Keeps a result, unless a reference failed on the way to it, or it rests on the lock.
    fn store(&self, key: u128, value: &impl Serialize, records: &[Record]) {
        let Checker { references, runner, cache, .. } = self.checker;
        let replies = self.replies.lock().unwrap();
        let external = replies.iter().filter(|(question, _)| references.is_external(&question.call));
        let hashed = external
            .map(|(question, reply)| Some((question.clone(), xxh3_128(reply.as_ref().ok()?.as_bytes()))));
        let node = self.used_node.load(Ordering::Relaxed).then(|| runner.node_version().map(str::to_owned));
        if let Some(replies) = hashed.collect()
            && !records.iter().any(|record| record.stood_in)
        {
            cache.put(key, &Remembered { value, replies, node: node.flatten(), records: records.to_vec() });
        }
    }
}
