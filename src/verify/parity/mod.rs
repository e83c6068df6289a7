//! Parity: the lesson's game and the reference's must agree, frame by frame, on seeded scenarios.

mod compare;
mod shrink;

use rayon::prelude::*;
use serde_json::{Map, Value};

use super::Checker;
use super::explain::Blame;
use super::trial::Trial;
use crate::course::Parity;
use crate::diagnostic::{Diagnostic, Span};
use crate::run::{FailureKind, Job, Probe, ProbeKind, Question};
use compare::{Difference, compare};

/// How many scenarios share one run of the program.
const BATCH: usize = 50;

/// Once a disagreement is certain, this many batches are searched for the earliest.
const ROUND: usize = 4;

/// One parity block.
struct Match<'a> {
    job: Job,
    at: &'a Span,
    game: &'a str,
}

/// A scenario on which the lesson's game goes wrong.
struct Miss {
    scenario: Value,
    fault: Fault,
}

enum Fault {
    Differs(Difference),
    Throws(Diagnostic),
}

/// Why a batch of scenarios did not pass.
enum Stop {
    Miss(Box<Miss>),
    Error(Diagnostic),
}

/// Holds the game in `program`'s job against the reference's.
pub fn check(checker: &Checker, program: &Job, block: &Parity) -> Result<(), Diagnostic> {
    let Parity { companion, game, cases } = block;
    let job = program.with_probes([Probe::new(ProbeKind::Parity, &companion.module)]);
    let parity = Match { job, at: &companion.fence.span, game };
    let given = checker.remember(("given", &parity.job), |trial| trial.complete(&parity.job, parity.at))?;
    let given = given.result.as_object().cloned().unwrap_or_default();

    let seeds: Vec<usize> = (1..=*cases).collect();
    for round in seeds.chunks(BATCH * ROUND) {
        let batch = |seeds: &[usize]| {
            let agreed = checker.remember(("parity", &parity.job, game, &given, seeds), |trial| {
                let miss = parity.try_seeds(trial, &given, seeds).map_err(Stop::Error)?;
                miss.map_or(Ok(()), |miss| Err(Stop::Miss(Box::new(miss))))
            });
            match agreed {
                Ok(()) => Ok(None),
                Err(Stop::Miss(miss)) => Ok(Some(*miss)),
                Err(Stop::Error(error)) => Err(error),
            }
        };
        let misses: Vec<_> = round.par_chunks(BATCH).map(batch).collect::<Result<_, _>>()?;
        if let Some(miss) = misses.into_iter().flatten().min_by_key(Miss::ticks) {
            return Err(parity.explain(shrink::shrink(&parity, &Trial::new(checker), miss)));
        }
    }
    Ok(())
}

impl Miss {
    /// How many inputs it takes to get there.
    fn ticks(&self) -> usize {
        match &self.fault {
            Fault::Differs(difference) => difference.frame,
            Fault::Throws(_) => self.scenario["inputs"].as_array().map_or(0, Vec::len),
        }
    }
}

impl Match<'_> {
    /// The earliest miss among the scenarios of these seeds.
    fn try_seeds(
        &self,
        trial: &Trial,
        given: &Map<String, Value>,
        seeds: &[usize],
    ) -> Result<Option<Miss>, Diagnostic> {
        let sample = |&seed: &usize| {
            let mut args = given.clone();
            args.insert("seed".into(), seed.into());
            Ok(serde_json::from_str(&self.ask(trial, "sample", &Value::from(args))?).unwrap_or_default())
        };
        let scenarios = seeds.iter().map(sample).collect::<Result<Vec<_>, Diagnostic>>()?;
        self.try_scenarios(trial, &scenarios)
    }

    fn try_scenarios(&self, trial: &Trial, scenarios: &[Value]) -> Result<Option<Miss>, Diagnostic> {
        let mut job = self.job.clone();
        job.probes[0].input = Some(serde_json::to_string(scenarios).expect("they are JSON"));
        let (outcome, blame) = (trial.run_once(&job, self.at)?, Blame::last(&job, self.at));
        let failure = outcome.as_ref().ok().and_then(|part| part.failure.as_ref());
        let may_be_one = failure.is_some() || outcome.is_err();
        if may_be_one && scenarios.len() > 1 {
            // The limits are for one scenario, and an error does not say which one it came from.
            let singly = scenarios.chunks(1).find_map(|one| self.try_scenarios(trial, one).transpose());
            return singly
                .or_else(|| failure.map(|failure| Err(blame.failure(failure).note(LEAK))))
                .transpose();
        }
        if let Some(failure) = failure {
            let error = blame.failure(failure);
            let is_thrown = failure.kind == FailureKind::Uncaught;
            return if is_thrown {
                Ok(Some(Miss { scenario: scenarios[0].clone(), fault: Fault::Throws(error) }))
            } else {
                Err(error)
            };
        }
        let played =
            outcome.map_err(|halt| blame.halt(&halt).note(format!("the scenario: {}", scenarios[0])))?.result;

        let mut misses = Vec::new();
        for (index, scenario) in scenarios.iter().enumerate() {
            let ours = serde_json::from_str(played[index].as_str().unwrap_or("null")).unwrap_or_default();
            let theirs = self.ask(trial, "play", scenario)?;
            let difference = compare(&ours, &serde_json::from_str(&theirs).unwrap_or_default())
                .map_err(|problem| self.at.error(problem))?;
            misses.extend(
                difference
                    .map(|difference| Miss { scenario: scenario.clone(), fault: Fault::Differs(difference) }),
            );
        }
        Ok(misses.into_iter().min_by_key(Miss::ticks))
    }

    fn ask(&self, trial: &Trial, method: &str, args: &Value) -> Result<String, Diagnostic> {
        let answer = trial
            .ask(&Question { call: format!("{}.{method}", self.game), args: args.to_string() }, self.at)?;
        answer.map_err(|error| self.at.error(error))
    }

    fn explain(&self, (miss, repeats): (Miss, bool)) -> Diagnostic {
        let error = match miss.fault {
            Fault::Throws(error) => error,
            Fault::Differs(Difference { frame, field, ours, theirs, boards }) => {
                let message = format!(
                    "the lesson's game and the `{}` reference disagree at tick {frame}, in `{field}`",
                    self.game
                );
                let mut error = self.at.error(message);
                if field != "board" {
                    error.notes.push(format!("the lesson has {ours}, and the reference has {theirs}"));
                }
                error.notes.extend(boards);
                error
            }
        };
        let error = error.note(format!("the shortest scenario found: {}", miss.scenario));
        if repeats { error } else { error.note(LEAK) }
    }
}

const LEAK: &str = "this happens only after other scenarios, so `play` keeps state from one call to the next";
