//! `js bot` blocks. QuickJS plays the games, and the engines that settle any program then confirm each bot's moves.

use contest::{Pace, Record, average};
use serde::{Deserialize, Serialize};

use super::task::Task;
use super::trial::Trial;
use super::{Checker, Output};
use crate::course::{Program, Rival};
use crate::diagnostic::Diagnostic;
use crate::script::{Duel, Engine, Rehearsal};

/// What the block's own bot is called in its output.
const YOU: &str = "you";

/// What the games of a block came to.
#[derive(Deserialize, Serialize)]
pub struct Series {
    pub output: Output,
    /// The fields of both bots in each game.
    fields: Vec<[u32; 2]>,
}

/// Plays the bot that is the code of `task`. With `throws`, a bot must be disqualified; without, none may be.
pub fn play(checker: &Checker, task: &Task, rival: &Rival) -> Result<Series, Diagnostic> {
    let Rival { name, code, seed, games } = rival;
    let (bots, names) = ([&*task.job.code, code], [YOU, name]);
    checker.remember(task, ("bot", name, code, seed, games, checker.also_in_node), |trial| {
        let (mut records, mut output) = (Vec::new(), Output::default());
        for seed in (0..*games).map(|game| seed.wrapping_add(game)) {
            let duel = Duel { bots, seed, pace: Pace::Alternate };
            let record = checker.runner.duel(duel).map_err(|problem| task.at.error(problem))?;
            check_conduct(task, &record, name)?;
            for (player, bot) in bots.into_iter().enumerate() {
                let rehearsal = Rehearsal::new(&record, player, bot);
                confirm(trial, task, rehearsal, checker.also_in_node, &mut output)?;
            }
            records.push(record);
        }
        if task.job.throws && records.iter().all(|record| record.fault.is_none()) {
            return Err(task.at.error("this block says `throws`, but no bot is disqualified"));
        }
        output.text = report(&records, names);
        Ok(Series { output, fields: records.iter().map(|record| record.fields).collect() })
    })
}

/// What the prose values after a program follow: that program, or for a bot the results of its games.
pub fn prelude<'a>(checker: &Checker, program: &'a Program) -> Task<'a> {
    let task = Task::of(program, checker.limits());
    let Some(Ok(Series { fields, .. })) = program.rival.as_ref().map(|rival| play(checker, &task, rival))
    else {
        return task;
    };
    let average = average(fields.iter().copied());
    let mut results = Task::empty(checker.limits(), task.at);
    results.job.code = format!("const fields = {fields:?}, average = {average:?};");
    results
}

fn check_conduct(task: &Task, record: &Record, rival: &str) -> Result<(), Diagnostic> {
    let Some(fault) = record.fault.as_ref().filter(|fault| fault.is_limit() || !task.job.throws) else {
        return Ok(());
    };
    let who = if fault.player == 0 { "this bot".into() } else { format!("its opponent `{rival}`") };
    let error = task.at.error(format!("with seed {}, {who} {fault}", record.seed));
    let hint = "if the lesson is about this disqualification, add `throws` to the block";
    Err(if fault.is_limit() { error } else { error.hint(hint) })
}

fn confirm(
    trial: &mut Trial,
    block: &Task,
    Rehearsal { job, expected }: Rehearsal,
    also_in_node: bool,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let task = block.instead(job);
    let settled = trial.complete(&task)?;
    output.by_node |= settled.by_node;
    output.engine_defined |= settled.engine_defined;
    let in_node = also_in_node.then(|| trial.run(Engine::Node, &task)).transpose()?;
    let in_node = in_node.transpose().map_err(|halt| task.explain_halt(&halt))?;
    if in_node.iter().chain([&settled.outcome]).all(|outcome| outcome.output.trim_end() == expected) {
        return Ok(());
    }
    let error = task.at.error("a bot in this game moves differently from one JavaScript engine to another");
    Err(error
        .hint("look for a sort with a random comparator, a locale, or the last digits of `Math` functions"))
}

/// The block's output. `report` in `site/contest/record.ts` prints the same in the page.
fn report(records: &[Record], names: [&str; 2]) -> String {
    let both = |[a, b]: [u32; 2]| format!("{} {a}, {} {b}", names[0], names[1]);
    let line = |record: &Record| {
        let fault = record.fault.as_ref();
        let fault = fault.map(|fault| format!(" (disqualified: {} {})", names[fault.player], fault.reason));
        format!("seed {}: {}{}", record.seed, both(record.fields), fault.unwrap_or_default())
    };
    let mut lines: Vec<_> = records.iter().map(line).collect();
    if records.len() > 1 {
        lines.push(format!("average: {}", both(average(records.iter().map(|record| record.fields)))));
    }
    lines.join("\n")
}
