//! One piece of checking: runs tasks, answers their questions to references, and knows what its result rests on.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::task::Task;
use super::{Checker, Exchange};
use crate::course::Limits;
use crate::diagnostic::{Diagnostic, Span};
use crate::reference::{Outage, make_reply, open_reply};
use crate::script::{Ask, Budget, Engine, Halt, Outcome, Settled};

/// The runs and questions behind one result.
pub struct Trial<'a> {
    checker: &'a Checker,
    /// Each distinct question so far, in order.
    pub exchanges: Vec<Exchange>,
    asked: HashMap<(String, String), usize>,
    outage: Option<Outage>,
    /// Whether the result rests on Node, whose version no cache key covers.
    is_fleeting: bool,
    longest_run: Duration,
}

/// A result in the cache, with a hash of each answer that an author's reference gave for it.
#[derive(Deserialize, Serialize)]
struct Remembered<T> {
    value: T,
    answers: Vec<(String, String, u128)>,
}

impl Checker {
    pub(super) fn limits(&self) -> &Limits {
        &self.project.settings.limits
    }

    /// The hash of all that a result depends on, apart from references' answers.
    pub(super) fn key(&self, task: &Task, key: impl Serialize) -> u128 {
        // An author's reference can take the name of a built-in one.
        let externals: Vec<_> = self.project.settings.references.keys().collect();
        let mut hasher = Xxh3Default::new();
        task.job.hash(&mut hasher);
        serde_json::to_writer(&mut hasher, &(task.budget, key, externals)).expect("a key is JSON");
        hasher.digest128()
    }

    /// Does `work`, or recalls that it succeeded. It must depend on nothing but `task`, `key` and references.
    pub(super) fn remember<T: Serialize + DeserializeOwned>(
        &self,
        task: &Task,
        key: impl Serialize,
        work: impl FnOnce(&mut Trial) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let is_external = |call: &str| self.references.is_external(call);
        let key = self.key(task, key);
        let still_holds = |(call, args, hash): &(String, String, u128)| {
            self.references.ask(call, args).is_ok_and(|reply| xxh3_128(reply.as_bytes()) == *hash)
        };
        if let Some(known) =
            self.cache.get::<Remembered<T>>(key).filter(|known| known.answers.iter().all(still_holds))
        {
            return Ok(known.value);
        }

        let mut trial = Trial::new(self);
        let value = work(&mut trial)?;
        let external = trial.exchanges.into_iter().filter(|exchange| is_external(&exchange.call));
        let answers =
            external.map(|Exchange { call, args, reply }| (call, args, xxh3_128(reply.as_bytes()))).collect();
        let known = Remembered { value, answers };
        if !trial.is_fleeting {
            self.cache.put(key, &known);
        }
        Ok(known.value)
    }
}

impl<'a> Trial<'a> {
    pub fn new(checker: &'a Checker) -> Self {
        Self {
            checker,
            exchanges: Vec::new(),
            asked: HashMap::new(),
            outage: None,
            is_fleeting: false,
            longest_run: Duration::ZERO,
        }
    }

    /// Runs a task on more than one engine's word. An uncaught error is left in the outcome.
    pub fn settle(&mut self, task: &Task) -> Result<Settled, Diagnostic> {
        let (checker, started) = (self.checker, Instant::now());
        let settled = checker.runner.settle(&task.job, task.budget, &mut |call, args| self.reply(call, args));
        self.longest_run = self.longest_run.max(started.elapsed());
        self.check_outage(task.at)?;
        let settled = settled.map_err(|trouble| task.explain_trouble(&trouble))?;
        self.is_fleeting |= settled.by_node;
        Ok(settled)
    }

    /// Settles a task that must reach its end.
    pub fn complete(&mut self, task: &Task) -> Result<Settled, Diagnostic> {
        let settled = self.settle(task)?;
        settled
            .outcome
            .ending
            .failure
            .as_ref()
            .map_or(Ok(()), |failure| Err(task.explain_failure(failure)))?;
        Ok(settled)
    }

    /// Runs a task in one engine. The outer error is a reference's.
    pub fn run(&mut self, engine: Engine, task: &Task) -> Result<Result<Outcome, Halt>, Diagnostic> {
        let checker = self.checker;
        let run =
            checker.runner.run(engine, &task.job, task.budget, &mut |call, args| self.reply(call, args));
        self.check_outage(task.at).map(|()| run)
    }

    /// Runs a task in QuickJS alone, where no page will show what it printed, and gives its companion's result.
    pub fn result(&mut self, task: &Task) -> Result<Value, Diagnostic> {
        let ending = self.run(Engine::QuickJs, task)?.map_err(|halt| task.explain_halt(&halt))?.ending;
        ending.failure.map_or(Ok(ending.result), |failure| Err(task.explain_failure(&failure)))
    }

    /// Runs a task that was changed on purpose, and so may fail or never end. It is not waited for long.
    pub fn experiment(&mut self, task: &Task, ask: Ask) -> Option<Outcome> {
        let budget = Budget {
            seconds: (task.budget.seconds / 5.0).max(self.longest_run.as_secs_f64() * 2.0),
            ..task.budget
        };
        self.checker.runner.run(Engine::QuickJs, &task.job, budget, ask).ok()
    }

    /// Puts a question of the checker's own to a reference, and gives the answer as JSON text.
    pub fn ask(&mut self, call: &str, args: &str, at: &Span) -> Result<Result<String, String>, Diagnostic> {
        let reply = match self.checker.references.is_external(call) {
            true => self.reply(call, args),
            false => self.checker.references.ask(call, args).unwrap_or_default(),
        };
        self.check_outage(at).map(|()| open_reply(&reply).map(str::to_owned))
    }

    /// Each engine hears the same reply, and the reference is asked once.
    fn reply(&mut self, call: &str, args: &str) -> String {
        if let Some(&index) = self.asked.get(&(call.into(), args.into())) {
            return self.exchanges[index].reply.clone();
        }
        let reply = self
            .checker
            .references
            .ask(call, args)
            .unwrap_or_else(|outage| make_reply(Err(self.outage.get_or_insert(outage).message.clone())));
        self.asked.insert((call.into(), args.into()), self.exchanges.len());
        self.exchanges.push(Exchange { call: call.into(), args: args.into(), reply: reply.clone() });
        reply
    }

    fn check_outage(&self, at: &Span) -> Result<(), Diagnostic> {
        let Some(Outage { message, stderr }) = &self.outage else { return Ok(()) };
        let error = at
            .error(message)
            .hint("its `command` is under `[references]` in tickbook.toml, and starts in that file's folder");
        Err(if stderr.is_empty() { error } else { error.note(format!("its standard error:\n{stderr}")) })
    }
}
